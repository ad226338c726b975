# Locks.

mutable struct ReentrantLock <: AbstractLock
    locked_by::Union{Nothing,Task}
    depth::Int
    const waiting::Condition
    ReentrantLock() = new(nothing, 0, Condition())
end

islocked(l::ReentrantLock) = l.depth > 0

function trylock(l::ReentrantLock)
    task = current_task()
    l.locked_by === nothing || l.locked_by === task || return false
    l.locked_by = task
    l.depth += 1
    return true
end

function lock(l::ReentrantLock)
    while !trylock(l)
        wait(l.waiting)
    end
end

function unlock(l::ReentrantLock)
    islocked(l) || error("unlock count must match lock count")
    l.locked_by === current_task() || error("unlock from wrong thread")
    l.depth > 1 ? (l.depth -= 1) : unlockall(l)
    return nothing
end

function assert_havelock(l::ReentrantLock)
    l.locked_by === current_task() || throw(ConcurrencyViolationError("lock must be held"))
    return nothing
end

function unlockall(l::ReentrantLock)
    depth = l.depth
    l.locked_by, l.depth = nothing, 0
    notify(l.waiting; all=false)
    return depth
end

relockall(l::ReentrantLock, depth::Int) = (lock(l); l.depth = depth; nothing)

show(io::IO, ::ReentrantLock) = print(io, "ReentrantLock()")

macro lock(l, body)
    return quote
        held = $(esc(l))
        lock(held)
        try
            $(esc(body))
        finally
            unlock(held)
        end
    end
end

lock(f, l::AbstractLock) = @lock l f()

function trylock(f, l::AbstractLock)
    trylock(l) || return false
    try
        return f()
    finally
        unlock(l)
    end
end

# A value that may be reached only while its lock is held.
struct Lockable{T,L<:AbstractLock}
    value::T
    lock::L
end
Lockable(value) = Lockable(value, ReentrantLock())

getindex(l::Lockable) = (assert_havelock(l.lock); l.value)
lock(l::Lockable) = lock(l.lock)
unlock(l::Lockable) = unlock(l.lock)
trylock(l::Lockable) = trylock(l.lock)
lock(f, l::Lockable) = @lock l f(l.value)
