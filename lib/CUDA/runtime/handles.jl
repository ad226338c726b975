# The objects that stand for the device layer's. Each `Core.Resource` frees its handle when its last user goes.

"""
    CuDevice(ordinal)

One of the devices, which count from 0.
"""
struct CuDevice
    ordinal::Int
    handle::Handle
    fault::Ptr{Int32} # not zero once a kernel has thrown
end

function CuDevice(ordinal::Integer)
    handle = checked(@native devices_get(all_devices()::Handle, ordinal::Cint)::Handle)
    return CuDevice(Int(ordinal), handle, @native device_fault(handle::Handle)::Ptr{Int32})
end

check_kernels(d::CuDevice) = unsafe_load(d.fault) == 0 ? nothing : throw_kernel_exception(d.handle, d.fault)

struct CuStream
    resource::Core.Resource
    device::CuDevice
    priority::Int
end

struct CuEvent
    resource::Core.Resource
    device::CuDevice
end

struct CuGraph
    resource::Core.Resource
end

struct CuGraphExec
    resource::Core.Resource
end

const Owner = Union{CuStream,CuEvent,CuGraph,CuGraphExec}

# ccall keeps its arguments alive, so these are passed whole.
Base.unsafe_convert(::Type{Handle}, x::Owner) = x.resource.handle
Base.unsafe_convert(::Type{Handle}, d::CuDevice) = d.handle

owning(destroy::Handle, handle::Handle) = Core.new(Core.Resource, destroy, checked(handle))
owning(destroy::Symbol, handle::Handle) = owning(cglobal((destroy, :kiln)), handle)

Base.:(==)(a::CuStream, b::CuStream) = a.resource.handle == b.resource.handle
Base.hash(s::CuStream, h::UInt) = hash(UInt(s.resource.handle), h)
Base.show(io::IO, x::Owner) = print(io, nameof(typeof(x)), "(", repr(UInt(x.resource.handle)), ")")
