# Tasks. They take turns on one thread, and a task runs until it waits.

export Task, TaskFailedException, CompositeException, CapturedException, InvalidStateException, ConcurrencyViolationError,
    current_task, current_exceptions, istaskstarted, istaskdone, istaskfailed, task_local_storage, schedule, yield,
    yieldto, wait, fetch, waitany, waitall, errormonitor, Condition, notify, ReentrantLock, lock, unlock, trylock,
    islocked, @lock, OncePerProcess, OncePerTask, OncePerThread,
    Timer, sleep, timedwait, AbstractChannel, Channel, put!, take!, isready, isfull, bind, asyncmap, asyncmap!,
    @task, @async, @sync, @atomic, @atomicswap, @atomicreplace, @atomiconce,
    modifyproperty!, swapproperty!, replaceproperty!, setpropertyonce!,
    modifyfield!, swapfield!, replacefield!, setfieldonce!, Threads, ScopedValues

include("task.jl")
include("scheduler.jl")
include("conditions.jl")
include("locks.jl")
include("once.jl")
include("timers.jl")
include("channels.jl")
include("sync.jl")
include("atomic_fields.jl")
include("Threads.jl")
include("ScopedValues.jl")
