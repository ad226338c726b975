# NVIDIA's libraries, each opened when it is first needed.

import Libdl

struct VendorError <: Exception
    call::Symbol
    code::Int
end

Base.showerror(io::IO, e::VendorError) = print(io, "VendorError: ", e.call, " failed with status ", e.code)

mutable struct VendorLibrary
    const name::String
    const versions::Tuple{Vararg{Int}}      # of its file, in CUDA 13 and in CUDA 12
    const out_of_memory::Int                # the status that says so
    handle::Handle
    const functions::Dict{Symbol,Handle}
    const contexts::Dict{Int,Handle}        # its own handle for each device that has used it
end

VendorLibrary(name::String, versions::Tuple, out_of_memory::Int) =
    VendorLibrary(name, versions, out_of_memory, C_NULL, Dict{Symbol,Handle}(), Dict{Int,Handle}())

const LIBCUBLAS = VendorLibrary("cublas", (13, 12), 3)
const LIBCUSOLVER = VendorLibrary("cusolver", (12, 11), 2)
const LIBCUFFT = VendorLibrary("cufft", (12, 11), 2)

function open_library(library::VendorLibrary)
    roots = (get(ENV, "CUDA_HOME", nothing), get(ENV, "CUDA_PATH", nothing), "", "/usr/local/cuda", "/opt/cuda")
    versions = driver_version().major == 12 ? library.versions[2:end] : library.versions  # it can't run CUDA 13's
    for root in roots, version in versions
        root === nothing && continue
        handle = Libdl.dlopen(string(root, isempty(root) ? "" : "/lib64/", "lib", library.name, ".so.", version);
            throw_error=false)
        handle === nothing || return handle
    end
    error("this operation needs lib$(library.name).so.$(join(versions, " or ")), which was not found: ",
        "install the CUDA toolkit, or set CUDA_HOME to it")
end

function function_pointer(library::VendorLibrary, name::Symbol)
    return get!(library.functions, name) do
        library.handle == C_NULL && (library.handle = open_library(library))
        return Libdl.dlsym(library.handle, name)
    end
end

# A `long long` argument. Other integers are passed as `int`. Sizes are `Int`s, and enumerations are not.
struct Wide
    value::Int64
end

is_past_32_bits(x) = x isa Int && x > typemax(Cint)
widened(x) = x isa Int ? Wide(x) : x

c_argument(x::Integer) = Cint(x)
c_argument(x::Wide) = x.value
c_argument(x::Char) = Cchar(x)
c_argument(x::Union{Ptr,Base.RefValue,Array}) = Base.unsafe_convert(Handle, x)
c_argument(a::StridedCuArray) = Base.unsafe_convert(CuPtr{Cvoid}, a).address

@generated call_pointer(f::Handle, args...) =
    Expr(:call, :ccall, :f, :Cint, Expr(:tuple, args...), Any[:(args[$k]) for k in 1:length(args)]...)

function vendor_call(library::VendorLibrary, name::Symbol, args...)
    status = GC.@preserve args call_pointer(function_pointer(library, name), map(c_argument, args)...)
    status == library.out_of_memory && throw(OutOfGPUMemoryError("$name could not allocate its work space"))
    status == 0 || throw(VendorError(name, status))
    return nothing
end

# The libraries work in the thread's current context.
activate_device() = checked(@native device_activate(device()::Handle)::Bool)

# The library's handle for this task's device, set to this task's stream.
function library_context(library::VendorLibrary, create::Symbol, set_stream::Symbol)
    activate_device()
    context = get!(library.contexts, device().ordinal) do
        created = Ref{Handle}(C_NULL)
        vendor_call(library, create, created)
        return created[]
    end
    vendor_call(library, set_stream, context, native_handle(stream()))
    return context
end

# The name of a routine for an element type, such as `cublasDgemm_v2`.
@generated typed_name(::Val{prefix}, ::Type{T}, ::Val{name}) where {prefix,T,name} =
    QuoteNode(Symbol(prefix, uppercase(String(LinearAlgebra.type_letter(T))), name))
