# Things to wait for: conditions, events and semaphores.

abstract type AbstractLock end

# Tasks that share a thread need no lock around a condition.
struct AlwaysLocked <: AbstractLock end

lock(::AlwaysLocked) = nothing
unlock(::AlwaysLocked) = nothing
trylock(::AlwaysLocked) = true
islocked(::AlwaysLocked) = true
assert_havelock(::AlwaysLocked) = nothing
unlockall(::AlwaysLocked) = nothing
relockall(::AlwaysLocked, _) = nothing

struct GenericCondition{L<:AbstractLock}
    waitq::Vector{Task}
    lock::L
end

GenericCondition(lock::AbstractLock) = GenericCondition(Task[], lock)
GenericCondition{L}(lock::L=L()) where {L<:AbstractLock} = GenericCondition{L}(Task[], lock)

const Condition = GenericCondition{AlwaysLocked}

lock(c::GenericCondition) = lock(c.lock)
unlock(c::GenericCondition) = unlock(c.lock)
trylock(c::GenericCondition) = trylock(c.lock)
islocked(c::GenericCondition) = islocked(c.lock)
lock(f, c::GenericCondition) = lock(f, c.lock)
isempty(c::GenericCondition) = isempty(c.waitq)

show(io::IO, ::Condition) = print(io, "Condition()")

function wait(c::Condition; first::Bool=false)
    enqueue!(c.waitq, current_task())
    first && pushfirst!(c.waitq, pop!(c.waitq))
    return wait()
end

function wait(c::GenericCondition; first::Bool=false)
    assert_havelock(c.lock)
    depth = unlockall(c.lock)
    try
        return wait(Condition(c.waitq, AlwaysLocked()); first)
    finally
        relockall(c.lock, depth)
    end
end

# Gives the number of tasks woken.
function notify(c::GenericCondition, value=nothing; all::Bool=true, error::Bool=false)
    assert_havelock(c.lock)
    count = all ? length(c.waitq) : min(1, length(c.waitq))
    for _ in 1:count
        wake(dequeue!(c.waitq), value, error)
    end
    return count
end

# Once notified it stays set. With `autoreset`, each notification lets one task through.
mutable struct Event
    const waiting::Condition
    const autoreset::Bool
    set::Bool
    Event(autoreset::Bool=false) = new(Condition(), autoreset, false)
end

function wait(event::Event)
    event.set ? (event.set = !event.autoreset) : wait(event.waiting)
    return nothing
end

function notify(event::Event)
    woken = notify(event.waiting; all=!event.autoreset)
    event.set = !event.autoreset || woken == 0
    return nothing
end

reset(event::Event) = (event.set = false; nothing)

mutable struct Semaphore
    const sem_size::Int
    curr_cnt::Int
    const waiting::Condition
    Semaphore(size::Integer) = size > 0 ? new(size, 0, Condition()) : throw(ArgumentError("Semaphore size must be > 0"))
end

function acquire(s::Semaphore)
    while s.curr_cnt >= s.sem_size
        wait(s.waiting)
    end
    s.curr_cnt += 1
    return nothing
end

function release(s::Semaphore)
    s.curr_cnt > 0 || error("release count must match acquire count")
    s.curr_cnt -= 1
    notify(s.waiting; all=false)
    return nothing
end

function acquire(f, s::Semaphore)
    acquire(s)
    try
        return f()
    finally
        release(s)
    end
end
