# The exceptions of the device and its kernels, and calling the C functions that may cause them.

const Handle = Ptr{Cvoid}

"A failure of the device or its driver. `code` is the driver's number for it, on the CPU too."
struct CuError <: Exception
    code::Int
    message::String
end

struct OutOfGPUMemoryError <: Exception
    message::String
end

"""
    KernelException

Thrown at the first synchronisation after a kernel's thread threw. `cause` is what the thread threw, and `thread` and
`block` are its indices. The device remains usable.
"""
struct KernelException <: Exception
    cause::Any
    kernel::Symbol
    thread::NTuple{3,Int}
    block::NTuple{3,Int}
    place::String
end

"A finding of `kiln --check`. It is thrown as a `KernelException` is, and fails the program even if it is caught."
struct KernelCheckError <: Exception
    message::String
end

const InvalidIRError = Core.KernelCompileError
const KernelError = Core.KernelCompileError

Base.showerror(io::IO, e::CuError) = print(io, "CUDA error: ", e.message, " (code ", e.code, ")")
Base.showerror(io::IO, e::OutOfGPUMemoryError) = print(io, "OutOfGPUMemoryError: ", e.message)

Base.showerror(io::IO, e::KernelCheckError) = print(io, "KernelCheckError: ", e.message)

function Base.showerror(io::IO, e::KernelException)
    print(io, "KernelException: ")
    showerror(io, e.cause)
    print(io, "\nThrown by thread ", e.thread, " of block ", e.block, " in the kernel `", e.kernel, "`")
    isempty(e.place) || print(io, ",\n", chomp(e.place))
    hint = way_out(e.cause)
    isempty(hint) || print(io, "\n", hint)
    print(io, "\nIt was noticed at the next synchronisation.")
end

# What most often lies behind an exception in a kernel.
way_out(_) = ""
way_out(::InexactError) = "To convert with loss, use `round(T, x)` or `trunc(T, x)`, or `x % T` for an integer. `÷` divides integers."

function way_out(e::BoundsError)
    isdefined(e, :i) && e.i isa Tuple{Vararg{Integer}} && e.a isa AbstractArray || return ""
    any(==(0), e.i) && return "Indices count from 1, and so do threadIdx() and blockIdx()."
    return any(<(0), e.i) ? "" : "If the launch has more threads than there are elements, guard the access, as in `if i <= length(a)`."
end

function way_out(e::ArgumentError)
    startswith(e.msg, "invalid index") || return ""
    occursin("NamedTuple", e.msg) && return "Pick one component, as in `threadIdx().x`."
    return occursin("Float", e.msg) ? "An index must be an integer: `÷` divides integers, where `/` gives a float." : ""
end

# Calls a function of src/device/device.h, written as for @ccall.
macro native(call)
    name, args = call.args[1].args[1], call.args[1].args[2:end]
    types = Expr(:tuple, Any[arg.args[2] for arg in args]...)
    return esc(Expr(:call, :ccall, Expr(:tuple, QuoteNode(name), QuoteNode(:kiln)), call.args[2], types,
                    Any[arg.args[1] for arg in args]...))
end

const ERROR_OUT_OF_MEMORY = 2
const ERROR_GRAPH_EXEC_UPDATE_FAILURE = 910

last_error_code() = Int(@native devices_error_code(all_devices()::Handle)::Cint)

@noinline function throw_device_error()
    code = last_error_code()
    message = unsafe_string(@native devices_error_message(all_devices()::Handle)::Cstring)
    throw(code == ERROR_OUT_OF_MEMORY ? OutOfGPUMemoryError(message) : CuError(code, message))
end

# The C functions fail by giving `false` or a null pointer.
checked(ok::Bool) = ok ? nothing : throw_device_error()
checked(handle::Ptr) = handle == C_NULL ? throw_device_error() : handle

# The start of a KilnFault.
struct FaultHeader
    is_set::Int32
    site::Int32
    thread::NTuple{3,Int32}
    block::NTuple{3,Int32}
end

function throw_finding(device::Handle, finding::KernelCheckError)
    checked(@native device_clear_fault(device::Handle)::Bool)
    PROCESS.finding = something(PROCESS.finding, finding)
    throw(finding)
end

@noinline function throw_kernel_exception(device::Handle, fault::Ptr{Int32})
    header, finding = unsafe_load(Ptr{FaultHeader}(fault)), Core.kernel_finding(fault)
    finding === nothing || throw_finding(device, KernelCheckError(finding))
    cause, kernel, place = Core.kernel_fault(fault)
    checked(@native device_clear_fault(device::Handle)::Bool)
    from_one(index) = map(i -> i + 1, index)
    throw(KernelException(cause, kernel, from_one(header.thread), from_one(header.block), place))
end

refuse(what) = error(LazyString("Kiln does not support ", what))
