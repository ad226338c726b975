# Whose turn it is. There is no scheduling task: one that stops picks the next, and switches straight to it.

mutable struct Scheduler
    root::Task
    running::Task
    ready::Vector{Task}
    timers::Vector{Any} # the next one due last
end

the_scheduler::Union{Nothing,Scheduler} = nothing

scheduler() = the_scheduler === nothing ? start_scheduler() : the_scheduler::Scheduler

@noinline function start_scheduler()
    root = Task(nothing, nothing)
    root.fiber = Core.fiber_current()
    root.is_started = true
    return global the_scheduler = Scheduler(root, root, Task[], Any[])
end

current_task() = scheduler().running

function enqueue!(queue::Vector{Task}, task::Task)
    task.queue = queue
    push!(queue, task)
    return task
end

function dequeue!(queue::Vector{Task})
    task = popfirst!(queue)
    task.queue = nothing
    return task
end

function leave_queue!(task::Task)
    queue = task.queue
    queue === nothing || deleteat!(queue, findfirst(other -> other === task, queue)::Int)
    task.queue = nothing
    return task
end

# With `error`, the value is thrown in the task, wherever it is waiting.
function schedule(task::Task, value=nothing; error::Bool=false)
    istaskdone(task) && Base.error("schedule: Task not runnable")
    task.queue === nothing || error || Base.error("schedule: Task not runnable")
    return wake(leave_queue!(task), value, error)
end

function wake(task::Task, value, must_throw::Bool)
    task.result, task.must_throw = value, must_throw
    return enqueue!(scheduler().ready, task)
end

# Where Julia would hang, the main task gets an error.
function next_task(s::Scheduler)
    while true
        isempty(s.timers) || fire_timers(s)
        isempty(s.ready) || return dequeue!(s.ready)
        if isempty(s.timers)
            schedule(s.root, ErrorException("deadlock: every task is waiting, and nothing is left to wake one"); error=true)
        else
            idle_until(last(s.timers).due)
        end
    end
end

# Makes `task` the running one, and gives the fiber to switch to.
function hand_over(s::Scheduler, task::Task)
    task.is_started || (task.fiber = Core.fiber_new(run_current_task))
    task.is_started = true
    s.running = task
    return task.fiber
end

function woken_value(task::Task)
    value, must_throw = task.result, task.must_throw
    task.result, task.must_throw = nothing, false
    return must_throw ? throw(value) : value
end

function finish!(task::Task, state::Symbol, result)
    task.state, task.result, task.code = state, result, nothing
    while !isempty(task.when_done)
        popfirst!(task.when_done)(task)
    end
end

function run_current_task()
    s = scheduler()
    task = s.running
    try
        woken_value(task)
        finish!(task, :done, task.code())
    catch e
        task.backtrace = Core.current_exception()[2]
        finish!(task, :failed, e)
    end
    task.fiber = C_NULL
    try
        return hand_over(s, next_task(s))
    catch e # an interrupt while idle, or no memory for a stack
        s.root.result, s.root.must_throw = e, true
        return hand_over(s, leave_queue!(s.root))
    end
end

function switch_to(s::Scheduler, next::Task)
    task = s.running
    Core.fiber_switch(hand_over(s, next))
    return woken_value(task)
end

# Stops until something schedules this task again.
function wait()
    s = scheduler()
    return switch_to(s, isempty(s.timers) && !isempty(s.ready) ? dequeue!(s.ready) : await_next_task(s))
end

# Idling may end in an interrupt, after which the task is no longer waiting for anything.
function await_next_task(s::Scheduler)
    try
        return next_task(s)
    catch
        leave_queue!(s.running)
        rethrow()
    end
end

function yield()
    wake(current_task(), nothing, false)
    wait()
    return nothing
end

function yieldto(task::Task, value=nothing)
    istaskdone(task) && return istaskfailed(task) ? throw(task.result) : value
    task.result = value
    return switch_to(scheduler(), leave_queue!(task))
end

throwto(task::Task, exception) = (task.must_throw = !istaskdone(task); yieldto(task, exception))

function yield(task::Task, value=nothing)
    (istaskdone(task) || task.queue !== nothing) && throw(ConcurrencyViolationError("yield: Task not runnable"))
    schedule(current_task())
    return yieldto(task, value)
end

when_done(f, task::Task) = (istaskdone(task) ? f(task) : push!(task.when_done, f); task)

function wait_until_any(tasks)
    finished = Condition()
    report(_) = notify(finished)
    foreach(task -> when_done(report, task), tasks)
    try
        wait(finished)
    finally
        foreach(task -> filter!(f -> f !== report, task.when_done), tasks)
    end
end

function wait(task::Task; throw::Bool=true)
    task === current_task() && Core.throw(ConcurrencyViolationError("deadlock detected: cannot wait on current task"))
    istaskdone(task) || wait_until_any((task,))
    throw && istaskfailed(task) && Core.throw(TaskFailedException(task))
    return nothing
end

fetch(task::Task) = (wait(task); task.result)
fetch(x) = x

function throw_failures(tasks)
    failures = Any[TaskFailedException(task) for task in tasks if istaskfailed(task)]
    isempty(failures) || throw(CompositeException(failures))
    return nothing
end

# Gives the tasks that are done, and the others.
function wait_for_tasks(is_enough, given, must_throw::Bool)
    tasks = collect(Task, given)
    while !all(istaskdone, tasks) && !is_enough(tasks)
        wait_until_any(filter(!istaskdone, tasks))
    end
    must_throw && throw_failures(tasks)
    return filter(istaskdone, tasks), filter(!istaskdone, tasks)
end

waitany(tasks; throw::Bool=true) = wait_for_tasks(all -> any(istaskdone, all), tasks, throw)
waitall(tasks; failfast::Bool=true, throw::Bool=true) =
    wait_for_tasks(all -> failfast && any(istaskfailed, all), tasks, throw)

function report_failure(task::Task)
    istaskfailed(task) || return
    print(stderr, "Unhandled Task ")
    report_uncaught(stderr, task.result, task.backtrace)
end

errormonitor(task::Task) = when_done(report_failure, task)
