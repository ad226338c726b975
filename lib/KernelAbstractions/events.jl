# The interface from before 0.9, in which a launch gives an event. Loading CUDAKernels turns it on.

const Device = Backend
const get_device = get_backend

gives_events::Bool = false
give_events() = (global gives_events = true; nothing)

abstract type Event end

struct NoneEvent <: Event end

struct StreamEvent <: Event
    event::CUDA.CuEvent
end

struct MultiEvent{T<:Tuple} <: Event
    events::T
end
MultiEvent(event::Event) = MultiEvent((event,))
MultiEvent(events::AbstractVector) = MultiEvent(Tuple(events))
MultiEvent(::Nothing=nothing) = MultiEvent(())

# Marks the work that the backend has been given so far.
Event(::CPU) = NoneEvent()

function Event(::CUDABackend)
    event = CUDA.CuEvent(CUDA.EVENT_DISABLE_TIMING)
    CUDA.record(event)
    return StreamEvent(event)
end

Base.wait(event::Event, progress=nothing) = wait(CPU(), event)
Base.wait(::Backend, ::NoneEvent, progress=nothing) = nothing
Base.wait(backend::Backend, all::MultiEvent, progress=nothing) = foreach(event -> wait(backend, event), all.events)
Base.wait(backend::Backend, e::StreamEvent, progress=nothing) = (backend isa GPU ? CUDA.wait(e.event) : synchronize(e.event); nothing)

isdone(::NoneEvent) = true
isdone(e::StreamEvent) = CUDA.isdone(e.event)
isdone(all::MultiEvent) = Base.all(isdone, all.events)

# Runs `f(args...)` once the dependencies are done.
function Event(f::Function, args...; dependencies=nothing, progress=nothing)
    wait(CPU(), MultiEvent(dependencies))
    f(args...)
    return NoneEvent()
end

function async_copy!(backend::Backend, dest, source; dependencies=nothing, progress=nothing)
    wait(backend, MultiEvent(dependencies))
    copyto!(backend, dest, source)
    return Event(backend)
end
