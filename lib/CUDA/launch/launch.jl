# Compiling a kernel for its arguments, and launching it.

# As in device.h. Zero leaves an option to the compiler.
struct CompileOptions
    fast_math::Int32
    max_registers::Int32
    max_threads::Int32
    blocks_per_processor::Int32
    scratch_bytes::Int32
end

struct LaunchShape
    grid::NTuple{3,Int}
    block::NTuple{3,Int}
    shared_bytes::Int
    stream::Handle
    is_cooperative::Bool
end

default_options() = Core.new(CompileOptions, Int32(PROCESS.fast_math), Int32(0), Int32(0), Int32(0), Int32(DEFAULT_SCRATCH_BYTES))

# `name`, `always_inline`, `minthreads` and the choice of instruction set change no result, and are left to the compiler.
function compile_options(; fastmath::Bool=PROCESS.fast_math, maxregs=nothing, maxthreads=nothing, blocks_per_sm=nothing,
                         scratch::Integer=DEFAULT_SCRATCH_BYTES, minthreads=nothing, name=nothing, always_inline::Bool=false,
                         arch=nothing, cap=nothing, ptx=nothing, kernel::Bool=true)
    count(option::Symbol, x, most::Int) =
        x === nothing ? 0 : 1 <= prod(x) <= most ? prod(x) : throw(ArgumentError("$option must be from 1 to $most, not $x"))
    return CompileOptions(fastmath, count(:maxregs, maxregs, 255), count(:maxthreads, maxthreads, 1024),
                          count(:blocks_per_sm, blocks_per_sm, 32), count(:scratch, scratch, MAX_SCRATCH_BYTES))
end

"The extents of a block or a grid along x, y and z."
struct CuDim3
    x::Cuint
    y::Cuint
    z::Cuint
end

CuDim3(dims) = CuDim3(extents(dims)...)

@inline extents(x::Integer) = (Int(x), 1, 1)
@inline extents(dims::Tuple{Integer}) = (Int(dims[1]), 1, 1)
@inline extents(dims::Tuple{Integer,Integer}) = (Int(dims[1]), Int(dims[2]), 1)
@inline extents(dims::Tuple{Integer,Integer,Integer}) = (Int(dims[1]), Int(dims[2]), Int(dims[3]))
extents(dims::CuDim3) = (Int(dims.x), Int(dims.y), Int(dims.z))
extents(dims) = throw(ArgumentError(
    "threads and blocks must each be an integer or a tuple of up to three, not $(repr(dims)). To divide and round up, use cld"))

@inline launch_shape(blocks, threads, shmem, s::CuStream, cooperative::Bool) =
    Core.new(LaunchShape, extents(blocks), extents(threads), Int(shmem), s.resource.handle, cooperative)

"A kernel's code on a device, which `launch_configuration` and `attributes` describe."
struct CuFunction
    handle::Handle
    name::Any
end

"""
    HostKernel{F,TT}

The function `F` compiled for the argument types `TT`. Call it with arguments and `@cuda`'s launch options.
"""
struct HostKernel{F,TT}
    f::F
    name::Any
    loaded::Handle
    options::CompileOptions
end

# A large launch runs a variant that is specialised for it, so the general code is compiled only when it is asked for.
@inline function Base.getproperty(k::HostKernel, field::Symbol)
    field === :fun || return getfield(k, field)
    return CuFunction(Handle(Core.kernel_function(getfield(k, :loaded))::Ptr{UInt8}), getfield(k, :name))
end
Base.propertynames(::HostKernel) = (:f, :fun)

Base.show(io::IO, k::HostKernel{F,TT}) where {F,TT} = print(io, "CUDA.HostKernel for ", k.f, "(", join(TT.parameters, ", "), ")")

@generated signature_of(args...) = Tuple{args...}

@inline function host_kernel(f::F, ::Type{TT}, loaded::Handle, name, options::CompileOptions) where {F,TT}
    return Core.new(HostKernel{F,TT}, f, name, loaded, options)
end

# `call` is `(f, args...)` after conversion. A failure names the types that the caller passed.
@inline function compile_call(d::CuDevice, options::CompileOptions, call::Tuple, f, args::Tuple)
    PROCESS.on_compile === nothing || PROCESS.on_compile(options, map(Core.Typeof, call))
    loaded = Handle(Core.kernel_compile(d.handle, options, call...)::Ptr{UInt8})
    return loaded == C_NULL ? throw(MethodError(f, args)) : loaded
end

@inline function launch_call(loaded::Handle, shape::LaunchShape, s::CuStream, call::Tuple, name)
    PROCESS.profile === nothing ? checked(Core.kernel_launch(loaded, shape, call...)) : launch_profiled(loaded, shape, s, call, name)
    return nothing
end

@noinline function launch_profiled(loaded::Handle, shape::LaunchShape, s::CuStream, call::Tuple, name)
    Core.kernel_prepare(loaded, shape, call...)
    timer = begin_activity(s)
    checked(Core.kernel_launch(loaded, shape, call...))
    end_activity(timer, name)
end

# What `@cuda` expands to, without and with `launch=false`. `name` is `nothing` unless it was given.
function compile_and_launch(options::CompileOptions, name, blocks, threads, shmem, s::CuStream, cooperative::Bool, f, args...)
    shape = launch_shape(blocks, threads, shmem, s, cooperative)
    converted = convert_arguments(KernelAdaptor(s), (f, args...))
    call = frozen(converted)
    loaded = compile_call(s.device, options, call, f, args)
    label = name === nothing ? f : name
    launch_call(loaded, shape, s, call, label)
    Core.keep_alive(f, args)
    return host_kernel(f, signature_of(tail(converted)...), loaded, label, options)
end

function compile_only(options::CompileOptions, name, f, args...)
    call = convert_arguments(KernelAdaptor(), (f, args...))
    loaded = compile_call(device(), options, frozen(call), f, args)
    return host_kernel(f, signature_of(tail(call)...), loaded, name === nothing ? f : name, options)
end

"""
    cufunction(f, Tuple{types...}; options...)

Compile `f` as a kernel for the given device types, with `@cuda`'s compile options.
"""
function cufunction(f, ::Type{TT}=Tuple{}; name=nothing, options...) where {TT<:Tuple}
    chosen, types = compile_options(; options...), (Core.Typeof(cudaconvert(f)), TT.parameters...)
    PROCESS.on_compile === nothing || PROCESS.on_compile(chosen, types)
    loaded = Handle(Core.kernel_compile_types(device().handle, chosen, types...))
    loaded == C_NULL && throw(MethodError(f, TT))
    return host_kernel(f, TT, loaded, name === nothing ? f : name, chosen)
end

@generated function as_signature(::Type{TT}, args::Tuple) where {TT}
    fieldcount(TT) == fieldcount(args) ||
        return :(throw(ArgumentError($("the kernel takes $(fieldcount(TT)) arguments, and is given $(fieldcount(args))"))))
    return Expr(:tuple, Any[:(as_parameter($(fieldtype(TT, i)), getfield(args, $i))) for i in 1:fieldcount(TT)]...)
end

@inline function as_parameter(::Type{T}, x) where {T}
    x isa T || x isa Number || throw(ArgumentError("the kernel was compiled for a $T, and is given a $(typeof(x))"))
    return x isa T ? x : convert(T, x)
end

function (k::HostKernel{F,TT})(args...; threads=1, blocks=1, shmem::Integer=0, stream::CuStream=stream(),
                               cooperative::Bool=false, convert=nothing) where {F,TT}
    to = KernelAdaptor(stream)
    call = (convert_argument(to, k.f), as_signature(TT, convert_arguments(to, args))...)
    launched = frozen(call)
    loaded = needs_freezing(call) ? compile_call(stream.device, k.options, launched, k.f, args) : k.loaded
    launch_call(loaded, launch_shape(blocks, threads, shmem, stream, cooperative), stream, launched, k.name)
    Core.keep_alive(k, args)
    return nothing
end

# The older `config=` option: a function from the kernel to its launch options.
function launch_configured(k::HostKernel, config, args...; options...)
    k(args...; options..., config(k)...)
    return k
end
