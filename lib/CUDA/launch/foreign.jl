# Kernels that were compiled elsewhere, such as by nvcc. They need a GPU.

"""
    CuModule(image)
    CuModuleFile(path)

Load PTX, a cubin or a fatbin onto the current device.
"""
struct CuModule
    handle::Handle

    function CuModule(image::Union{String,Vector{UInt8}})
        bytes = push!(Vector{UInt8}(image isa String ? codeunits(image) : image), 0x00)
        return new(checked(@native device_load_module(device()::Handle, bytes::Handle)::Handle))
    end
end

CuModuleFile(path::AbstractString) = CuModule(read(path))

CuFunction(mod::CuModule, name::String) = CuFunction(checked(@native module_function(mod.handle::Handle, name::Cstring)::Handle), name)

"""
    CuGlobal{T}(mod, name)

A module's global variable, read by `g[]` and written by `g[] = x`.
"""
struct CuGlobal{T}
    cell::CuArray{T,0,DeviceMemory}

    function CuGlobal{T}(mod::CuModule, name::String) where {T}
        bytes = Ref{Csize_t}(0)
        address = checked(@native module_global(mod.handle::Handle, name::Cstring, bytes::Ref{Csize_t})::Handle)
        bytes[] == sizeof(T) || throw(ArgumentError("the global `$name` has $(bytes[]) bytes, and $T has $(sizeof(T))"))
        return new{T}(unsafe_wrap(CuArray, CuPtr{T}(address), ()))
    end
end

Base.eltype(::Type{CuGlobal{T}}) where {T} = T
Base.getindex(g::CuGlobal) = Array(g.cell)[]
Base.setindex!(g::CuGlobal{T}, x) where {T} = (copy_dense!(g.cell, T[x]); g)

"Launch a foreign kernel with arguments that are already the plain bits that it takes."
function launch(fun::CuFunction, args...; threads=1, blocks=1, shmem::Integer=0, stream::CuStream=stream(), cooperative::Bool=false)
    all(isbits, args) || throw(ArgumentError("a foreign kernel's arguments must be plain bits; `cudacall` converts arrays"))
    cells = map(Ref, args)
    params = Handle[C_NULL, map(cell -> Base.unsafe_convert(Handle, cell), cells)...]
    shape = Ref(launch_shape(blocks, threads, shmem, stream, cooperative))
    timer = begin_activity(stream)
    GC.@preserve cells checked(@native function_launch(fun.handle::Handle, shape::Ref{LaunchShape}, params::Handle)::Bool)
    end_activity(timer, fun.name)
end

"""
    cudacall(fun, (types...), args...; threads, blocks, shmem, stream)

Launch a foreign kernel, converting the arguments to `types` as `ccall` would. An array's type is `CuPtr{T}`.
"""
function cudacall(fun::CuFunction, types::Tuple, args...; stream::CuStream=stream(), options...)
    length(types) == length(args) || throw(ArgumentError("cudacall has $(length(types)) types for $(length(args)) arguments"))
    held = map(Base.cconvert, types, args)
    GC.@preserve held stream!(() -> launch(fun, map(Base.unsafe_convert, types, held)...; options...), stream)
end

cudacall(fun::CuFunction, ::Type{TT}, args...; options...) where {TT<:Tuple} = cudacall(fun, Tuple(TT.parameters), args...; options...)
