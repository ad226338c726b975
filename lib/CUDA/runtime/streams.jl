# Streams and events. Every wait also raises the error of a kernel that has thrown.

"""
    CuStream(; flags=CUDA.STREAM_DEFAULT, priority=0)

A queue of work on the current device. Work in different streams may overlap.
"""
function CuStream(; flags::Integer=STREAM_DEFAULT, priority::Union{Nothing,Integer}=nothing)
    priority === nothing || priority in priority_range() ||
        throw(ArgumentError("a stream's priority must be in $(priority_range()), not $priority"))
    return new_stream(device(), flags, something(priority, 0))
end

function new_stream(d::CuDevice, flags::Integer, priority::Integer)
    handle = @native stream_new(d::Handle, flags::Cuint, priority::Cint)::Handle
    return CuStream(owning(:stream_free, handle), d, priority)
end

"The stream with the driver's handle `handle`, which its owner must keep alive."
function unsafe_stream(handle::Ptr)
    return CuStream(owning(:stream_free, @native stream_wrap(device()::Handle, handle::Handle)::Handle), device(), 0)
end

"The driver's `CUstream`."
native_handle(s::CuStream) = @native stream_handle(s::Handle)::Handle

default_stream() = unsafe_stream(Handle(0))
legacy_stream() = unsafe_stream(Handle(1))
per_thread_stream() = unsafe_stream(Handle(2))

"The running task's stream, which gets its work unless another is named."
stream() = task_state().stream

function stream!(s::CuStream)
    state = task_state()
    switch_device(state, s.device)
    state.stream = s
    return nothing
end

function stream!(f::Function, s::CuStream)
    before = stream()
    stream!(s)
    try
        return f()
    finally
        stream!(before)
    end
end

device(s::Union{CuStream,CuEvent}) = s.device
priority(s::CuStream) = s.priority

function priority_range()
    least, greatest = Ref{Cint}(0), Ref{Cint}(0)
    checked(@native device_priority_range(device()::Handle, least::Ref{Cint}, greatest::Ref{Cint})::Bool)
    return Int(least[]):-1:Int(greatest[])
end

"""
    synchronize([stream or event])

Wait for the work in a stream, by default the task's, or for the work before an event.
"""
synchronize(; blocking::Bool=false) = synchronize(stream())

function synchronize(s::CuStream; blocking::Bool=false)
    checked(@native stream_synchronize(s::Handle)::Bool)
    check_kernels(s.device)
end

function synchronize(e::CuEvent; blocking::Bool=false)
    checked(@native event_synchronize(e::Handle)::Bool)
    check_kernels(e.device)
end

synchronize(c::CuContext) = device_synchronize(c.device)

"Wait for the work in every stream of a device."
function device_synchronize(d::CuDevice=device(); blocking::Bool=false)
    checked(@native device_synchronize(d::Handle)::Bool)
    check_kernels(d)
end

"""
    CUDA.@sync expression

Evaluate `expression`, wait for the task's stream, and give the expression's value.
"""
macro sync(args...)
    for option in Base.front(args)
        isexpr(option, :(=)) && option.args[1] === :blocking || error("CUDA.@sync has no option `$option`")
    end
    return quote
        local result = $(esc(args[end]))
        synchronize()
        result
    end
end

function CuEvent(flags::Integer=EVENT_DEFAULT)
    return CuEvent(owning(:event_free, @native event_new(device()::Handle, flags::Cuint)::Handle), device())
end

record(e::CuEvent, s::CuStream=stream()) = checked(@native event_record(e::Handle, s::Handle)::Bool)

"Make later work in the stream wait for the event. The host does not wait."
wait(e::CuEvent, s::CuStream=stream()) = checked(@native stream_wait(s::Handle, e::Handle)::Bool)

function isdone(s::CuStream)
    done = Ref(false)
    checked(@native stream_query(s::Handle, done::Ref{Bool})::Bool)
    return done[]
end

function isdone(e::CuEvent)
    done = Ref(false)
    checked(@native event_query(e::Handle, done::Ref{Bool})::Bool)
    return done[]
end

"The seconds between two recorded events, as a `Float32`."
function elapsed(start::CuEvent, stop::CuEvent)
    seconds = Ref(0.0f0)
    checked(@native event_elapsed(start::Handle, stop::Handle, seconds::Ref{Cfloat})::Bool)
    return seconds[]
end
