# Timers. They are looked at whenever a task waits.

mutable struct Timer
    const timeout::Float64
    const interval::Float64
    due::Float64 # on the monotonic clock, in seconds
    isopen::Bool
    set::Bool    # it has fired since the last `wait`
    const waiting::Condition

    function Timer(timeout::Real; interval::Real=0)
        timeout >= 0 || throw(ArgumentError("timer cannot have negative timeout of $timeout seconds"))
        interval >= 0 || throw(ArgumentError("timer cannot have negative repeat interval of $interval seconds"))
        return start_timer(new(timeout, interval, monotonic_seconds() + timeout, true, false, Condition()))
    end
end

function Timer(callback::Function, timeout::Real; spawn=nothing, options...)
    timer = Timer(timeout; options...)
    errormonitor(schedule(Task(() -> while has_fired(timer)
        callback(timer)
    end)))
    return timer
end

monotonic_seconds() = time_ns() / 1e9

function start_timer(timer::Timer)
    timers = scheduler().timers
    insert!(timers, searchsortedfirst(timers, timer; by=t -> -t.due), timer)
    return timer
end

function fire_timers(s::Scheduler)
    now = monotonic_seconds()
    while !isempty(s.timers) && last(s.timers).due <= now
        timer = pop!(s.timers)::Timer
        timer.set, timer.isopen = true, timer.interval > 0
        timer.due = nextfloat(now) + timer.interval
        timer.isopen && start_timer(timer)
        notify(timer.waiting)
    end
end

# A signal cuts this short, so Ctrl-C is noticed.
function idle_until(due::Float64)
    flush(stdout)
    ccall(:usleep, Cint, (Cuint,), ceil(Cuint, clamp(due - monotonic_seconds(), 0.0, 0.5) * 1e6))
    return nothing
end

isopen(timer::Timer) = timer.isopen

function close(timer::Timer)
    timer.isopen && filter!(other -> other !== timer, scheduler().timers)
    timer.isopen = false
    notify(timer.waiting)
    return nothing
end

# Waits for the next firing. False if the timer is closed first.
function has_fired(timer::Timer)
    timer.set || !timer.isopen || wait(timer.waiting)
    fired, timer.set = timer.set, false
    return fired
end

wait(timer::Timer) = has_fired(timer) ? nothing : throw(EOFError())

function show(io::IO, timer::Timer)
    print(io, "Timer (", timer.isopen ? "open" : "closed", ", timeout: ", timer.timeout, " s")
    timer.interval > 0 && print(io, ", interval: ", timer.interval, " s")
    print(io, ") @0x", string(objectid(timer); base=16, pad=16))
end

function sleep(seconds::Real)
    seconds >= 0 || throw(ArgumentError("cannot sleep for $seconds seconds"))
    timer = Timer(seconds)
    try
        wait(timer)
    finally
        close(timer)
    end
end

function timedwait(is_done, timeout::Real; pollint::Real=0.1)
    pollint >= 1e-3 || throw(ArgumentError("pollint must be ≥ 1 millisecond"))
    deadline = monotonic_seconds() + timeout
    while !is_done()
        monotonic_seconds() > deadline && return :timed_out
        sleep(pollint)
    end
    return :ok
end
