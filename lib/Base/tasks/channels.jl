# Channels. Without a buffer, `put!` waits for a taker and then runs it at once.

abstract type AbstractChannel{T} end

mutable struct Channel{T} <: AbstractChannel{T}
    const data::Vector{T}
    const sz_max::Int
    const cond_take::Condition
    const cond_put::Condition
    const cond_wait::Condition
    state::Symbol # :open or :closed
    excp::Union{Nothing,Exception}

    function Channel{T}(size::Integer=0) where {T}
        size >= 0 || throw(ArgumentError("Channel size must be either 0, a positive integer or Inf"))
        return new(T[], size, Condition(), Condition(), Condition(), :open, nothing)
    end
end

Channel{T}(size::Float64) where {T} = Channel{T}(size == Inf ? typemax(Int) : Int(size))
Channel(size::Real=0) = Channel{Any}(size)
Channel(producer::Function, args...; options...) = Channel{Any}(producer, args...; options...)

function Channel{T}(producer::Function, size::Real=0; taskref=nothing, spawn::Bool=false, threadpool=nothing) where {T}
    channel = Channel{T}(size)
    task = Task(() -> producer(channel))
    bind(channel, task)
    taskref === nothing || (taskref[] = task)
    spawn ? schedule(task) : yield(task)
    return channel
end

eltype(::Type{<:AbstractChannel{T}}) where {T} = T
IteratorSize(::Type{<:AbstractChannel}) = SizeUnknown()
push!(channel::AbstractChannel, x) = (put!(channel, x); channel)
append!(channel::AbstractChannel, items) = (foreach(x -> put!(channel, x), items); channel)
popfirst!(channel::AbstractChannel) = take!(channel)

isbuffered(c::Channel) = c.sz_max > 0
n_avail(c::Channel) = length(c.data) + length(c.cond_put.waitq)
isopen(c::Channel) = c.state === :open
isready(c::Channel) = n_avail(c) > 0
isempty(c::Channel) = !isready(c)
isfull(c::Channel) = length(c.data) >= c.sz_max
check_open(c::Channel) = isopen(c) || throw(c.excp)

function close(c::Channel, reason::Exception=InvalidStateException("Channel is closed.", :closed))
    c.state, c.excp = :closed, reason
    foreach(waiting -> notify(waiting, reason; error=true), (c.cond_take, c.cond_wait, c.cond_put))
end

# The channel is closed when the task ends, and passes on its failure.
function bind(c::Channel, task::Task)
    when_done(task) do _
        isopen(c) && (istaskfailed(task) ? close(c, TaskFailedException(task)) : close(c))
    end
    return c
end

function put!(c::Channel{T}, x) where {T}
    check_open(c)
    item = convert(T, x)
    while isbuffered(c) ? isfull(c) : isempty(c.cond_take)
        check_open(c)
        notify(c.cond_wait)
        wait(c.cond_put)
    end
    check_open(c)
    if isbuffered(c)
        push!(c.data, item)
        notify(c.cond_take)
        notify(c.cond_wait)
    else
        wake(dequeue!(c.cond_take.waitq), item, false)
        yield()
    end
    return item
end

function wait_for_data(c::Channel)
    while isempty(c.data)
        check_open(c)
        wait(c.cond_take)
    end
end

function take!(c::Channel{T}) where {T}
    isbuffered(c) ? wait_for_data(c) : check_open(c)
    notify(c.cond_put; all=false)
    return isbuffered(c) ? popfirst!(c.data) : wait(c.cond_take)::T
end

function fetch(c::Channel)
    isbuffered(c) || error("`fetch` is not supported on an unbuffered Channel.")
    wait_for_data(c)
    return first(c.data)
end

function wait(c::Channel)
    while !isready(c)
        check_open(c)
        wait(c.cond_wait)
    end
end

function empty!(c::Channel)
    empty!(c.data)
    notify(c.cond_put)
    return c
end

function iterate(c::Channel, _=nothing)
    try
        return take!(c), nothing
    catch e
        e isa InvalidStateException && e.state === :closed ? nothing : rethrow()
    end
end

show(io::IO, c::Channel) = print(io, typeof(c), '(', c.sz_max, ')')

function show(io::IO, ::MIME"text/plain", c::Channel)
    count = n_avail(c)
    get(io, :compact, false) && return show(io, c)
    print(io, c, " (", !isopen(c) ? "closed" : count == 0 ? "empty" : "$count item$(count == 1 ? "" : "s") available", ')')
end
