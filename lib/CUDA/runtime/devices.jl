# Finding, choosing and describing devices.

ndevices() = Int(@native devices_count(all_devices()::Handle)::Cint)

"Whether kernels can run. That holds without a GPU too, since the CPU then stands in for one."
function functional(show_reason::Bool=false)
    show_reason && ndevices() == 0 && throw_device_error()
    return ndevices() > 0
end

has_cuda(show_reason::Bool=false) = functional(show_reason)
has_cuda_gpu(show_reason::Bool=false) = functional(show_reason)

struct DeviceIterator end

devices() = DeviceIterator()
Base.length(::DeviceIterator) = ndevices()
Base.eltype(::Type{DeviceIterator}) = CuDevice
Base.iterate(::DeviceIterator, ordinal::Int=0) = ordinal < ndevices() ? (CuDevice(ordinal), ordinal + 1) : nothing

function Base.show(io::IO, ::MIME"text/plain", list::DeviceIterator)
    print(io, "CUDA.DeviceIterator() for ", length(list), " devices:")
    foreach(d -> print(io, "\n", d.ordinal, ". ", name(d)), list)
end

Base.show(io::IO, d::CuDevice) = print(io, "CuDevice(", d.ordinal, ")")
Base.show(io::IO, ::MIME"text/plain", d::CuDevice) = print(io, d, ": ", name(d))

"The running task's device."
device() = task_state().stream.device
current_device() = device()
deviceid(d::CuDevice=device()) = d.ordinal

"""
    device!(d)
    device!(f, d)

Make `d`, a `CuDevice` or its number, the running task's device: from now on, or while `f()` runs.
"""
device!(ordinal::Integer) = device!(CuDevice(ordinal))

function device!(d::CuDevice)
    PROCESS.default_ordinal = d.ordinal
    switch_device(task_state(), d)
    return d
end

function device!(f::Function, d::Union{CuDevice,Integer})
    state, before = task_state(), device()
    switch_device(state, d isa CuDevice ? d : CuDevice(d))
    try
        return f()
    finally
        switch_device(state, before)
    end
end

function switch_device(state::TaskState, d::CuDevice)
    state.stream.device == d && return
    at = findfirst(s -> s.device == d, state.streams)
    next = at === nothing ? first_stream(d) : popat!(state.streams, at)
    push!(state.streams, state.stream)
    state.stream = next
    return
end

device_reset!(::CuDevice=device()) = nothing

function attribute(d::CuDevice, which::Union{CUdevice_attribute,Integer})
    value = Ref{Cint}(0)
    checked(@native device_attribute(d::Handle, Integer(which)::Cint, value::Ref{Cint})::Bool)
    return value[]
end

name(d::CuDevice) = unsafe_string(@native device_name(d::Handle)::Cstring)
totalmem(d::CuDevice) = Int(memory_use(d).total)
warpsize(d::CuDevice) = attribute(d, DEVICE_ATTRIBUTE_WARP_SIZE)

capability(d::CuDevice) = VersionNumber(attribute(d, DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
                                        attribute(d, DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR))

"The device's UUID, as text in the usual form."
function uuid(d::CuDevice)
    digits = bytes2hex(unsafe_wrap(Array, (@native device_uuid(d::Handle)::Ptr{UInt8}), 16))
    return join((digits[part] for part in (1:8, 9:12, 13:16, 17:20, 21:32)), '-')
end

as_version(number::Integer) = VersionNumber(number ÷ 1000, number % 1000 ÷ 10)

"The newest CUDA version that the driver supports; 0.0 on the CPU backend."
driver_version() = as_version(@native devices_driver_version(all_devices()::Handle)::Cint)

"The version of NVRTC, which compiles GPU kernels; 0.0 if it is missing."
runtime_version() = as_version(@native devices_compiler_version(all_devices()::Handle)::Cint)

function access_limit(which::CUlimit, is_set::Bool, value::Integer)
    cell = Ref{Csize_t}(value)
    checked(@native device_limit(device()::Handle, Integer(which)::Cint, is_set::Bool, cell::Ref{Csize_t})::Bool)
    return Int(cell[])
end

limit(which::CUlimit) = access_limit(which, false, 0)
limit!(which::CUlimit, value::Integer) = (access_limit(which, true, value); nothing)

"Under `FAST_MATH`, kernels that are compiled from now on get `fastmath=true` by default."
math_mode!(mode::MathMode; precision=nothing) = (PROCESS.fast_math = mode == FAST_MATH; nothing)
math_mode() = PROCESS.fast_math ? FAST_MATH : DEFAULT_MATH

"A device's primary context, which is the only one that Kiln uses."
struct CuContext
    device::CuDevice
end

context(d::CuDevice=device()) = CuContext(d)
current_context() = context()
context!(c::CuContext) = (before = context(); device!(c.device); before)
context!(f::Function, c::CuContext) = device!(f, c.device)
CuContext(f::Function, d::CuDevice) = device!(() -> f(context()), d)
device(c::CuContext) = c.device

"The driver's `CUcontext`, made current for the calling thread. It is null on the CPU backend."
function native_handle(c::CuContext)
    checked(@native device_activate(c.device::Handle)::Bool)
    return @native device_context(c.device::Handle)::Handle
end
