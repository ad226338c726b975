# Names from earlier versions of CUDA.jl, and from the packages that it replaced.

pow(x, y) = x^y
atan2(y, x) = atan(y, x)
lgamma(x::Base.NativeFloat) = Core.math(:lgamma, x)
tgamma(x::Base.NativeFloat) = Core.math(:tgamma, x)

const erf, erfc, erfinv, erfcinv, erfcx =
    SpecialFunctions.erf, SpecialFunctions.erfc, SpecialFunctions.erfinv, SpecialFunctions.erfcinv, SpecialFunctions.erfcx

using Base.FastMath: sin_fast, cos_fast, tan_fast, exp_fast, exp10_fast, log_fast, log2_fast, log10_fast, pow_fast, div_fast

for name in (:shfl, :shfl_up, :shfl_down, :shfl_xor, :vote_all, :vote_any, :vote_ballot)
    @eval @inline $name(args...) = $(Symbol(name, :_sync))(FULL_MASK, args...)
end

const cuzeros, cuones, cufill, curand, curandn = zeros, ones, fill, rand, randn
const memory_status, available_memory = pool_status, free_memory
const CuCurrentContext, CuDefaultStream = current_context, default_stream
const DeviceBuffer, UnifiedBuffer, HostBuffer = DeviceMemory, UnifiedMemory, HostMemory
version() = driver_version()
const system_driver_version, toolkit_version = driver_version, runtime_version

struct MemoryInfo
    free_bytes::Int
    total_bytes::Int
    pool_reserved_bytes::Int
    pool_used_bytes::Int
end

MemoryInfo() = (use = memory_use(); MemoryInfo(use.free, use.total, use.cached, use.used))

scan!(op, output::AbstractArray, input::AbstractArray; dims::Integer=1, init=nothing, neutral=nothing) =
    init === nothing ? accumulate!(op, output, input; dims) : accumulate!(op, output, input; dims, init=something(init))

cuStreamSynchronize(s::CuStream) = synchronize(s)
cuCtxSynchronize() = device_synchronize()

# There is no runtime library to compile or download; NVRTC is whichever is installed.
precompile_runtime() = nothing
set_runtime_version!(version=nothing; options...) =
    @warn "Kiln uses the CUDA toolkit that is installed. To choose another, set CUDA_HOME or KILN_NVRTC."

# A profiler that started the process sees all of it.
module Profile
start() = nothing
stop() = nothing
end
const start_profiler, stop_profiler = Profile.start, Profile.stop

const query, DevicePtr = isdone, LLVMPtr
const CuDim = Union{Integer,Tuple{Vararg{Integer}},CuDim3}

for (name, order) in (:eq => ==, :lt => <, :le => <=, :gt => >, :ge => >=)
    @eval @inline $(Symbol(:lanemask_, name))() = lanemask($order)
end

# Before Julia 1.0, sizes needed no `undef`.
CuArray{T}(n::Integer, dims::Integer...) where {T} = CuArray{T}(undef, n, dims...)
CuArray{T}(dims::Sizes) where {T} = CuArray{T}(undef, dims)
CuArray{T,N}(n::Integer, dims::Integer...) where {T,N} = CuArray{T,N}(undef, n, dims...)
CuArray(::Type{T}, dims::Union{Integer,Sizes}...) where {T} = CuArray{T}(undef, dims...)

# Contexts and memory are released by themselves.
destroy!(::CuContext) = nothing

# Every function can be called from a kernel as it is.
macro cufunc(definition)
    return esc(definition)
end

"Define a method that only kernels see, and that wins there."
macro device_override(definition)
    return Base.mark_definition(definition, :device)
end

macro device_function(definition)
    return Base.mark_definition(definition, :device)
end

module Mem
import ..CUDA
using ..CUDA: DeviceBuffer, UnifiedBuffer, HostBuffer, pin
const Device, Unified, Host, info = DeviceBuffer, UnifiedBuffer, HostBuffer, CUDA.memory_info
total() = CUDA.total_memory()
used() = total() - CUDA.free_memory()
for name in (:alloc, :free, :register, :unregister)
    @eval $name(args...; options...) = CUDA.$name(args...; options...)
end
end

# Gives a legacy package CUDA's names, apart from those that it has defined itself, and exports some of them.
function share_names(package::Module, exported::Vector{Symbol})
    paths = Any[Expr(:., name) for name in Core.module_names(CUDA) if is_shared(name, package)]
    Core.eval(package, Expr(:import, Expr(:(:), Expr(:., :CUDA), paths...)))
    Core.eval(package, Expr(:export, exported...))
end

function is_shared(name::Symbol, package::Module)
    is_ours = Core.binding_is(CUDA, name, :owned) || Core.binding_is(CUDA, name, :imported) || Base.ispublic(CUDA, name)
    return is_ours && isdefined(CUDA, name) && name !== :__init__ && !startswith(String(name), '#') &&
           !Core.binding_is(package, name, :owned)
end
