# A task's state, and the exceptions that report its failure.

mutable struct Task
    code::Any
    state::Symbol # :runnable, :done or :failed
    result::Any   # what it returned or threw; before that, what it is woken with
    must_throw::Bool
    backtrace::Any
    fiber::Ptr{UInt8}                      # null before its first turn and after its last
    is_started::Bool
    queue::Union{Nothing,Vector{Task}}     # that it is waiting in
    when_done::Vector{Any}                 # functions of the task
    storage::Union{Nothing,IdDict{Any,Any}}
    scope::Any                             # for ScopedValues
    thread::Int
    sticky::Bool

    Task(f, parent::Union{Task,Nothing}) = new(f, :runnable, nothing, false, nothing, C_NULL, false, nothing, Any[], nothing,
                                               parent === nothing ? nothing : parent.scope, 1, true)
end

Task(f) = Task(f, current_task())
Task(f, stack_size::Integer) = Task(f)

@inline function getproperty(task::Task, name::Symbol)
    name === :exception || return getfield(task, name)
    return istaskfailed(task) ? getfield(task, :result) : nothing
end

istaskstarted(task::Task) = task.is_started
istaskdone(task::Task) = task.state !== :runnable
istaskfailed(task::Task) = task.state === :failed

function show(io::IO, task::Task)
    state = task.state === :runnable && task.is_started ? "runnable, started" : task.state
    print(io, "Task (", state, ") @0x", string(objectid(task); base=16, pad=16))
end

function task_local_storage()
    task = current_task()
    task.storage === nothing && (task.storage = IdDict{Any,Any}())
    return task.storage::IdDict{Any,Any}
end

task_local_storage(key) = task_local_storage()[key]
task_local_storage(key, value) = (task_local_storage()[key] = value)

function task_local_storage(body::Function, key, value)
    storage = task_local_storage()
    old = get(storage, key, NotGiven())
    storage[key] = value
    try
        return body()
    finally
        old isa NotGiven ? delete!(storage, key) : (storage[key] = old)
    end
end

# The exceptions that are being handled, outermost first. A task that has failed has only its last.
function current_exceptions(task::Task=current_task(); backtrace::Bool=true)
    task === current_task() || istaskdone(task) || error("only the running task and finished ones have exceptions to show")
    stack = task === current_task() ? Core.exception_stack() : istaskfailed(task) ? Any[task.result, task.backtrace] : Any[]
    return [(exception=stack[i], backtrace=backtrace ? stack[i+1] : nothing) for i in length(stack)-1:-2:1]
end

struct TaskFailedException <: Exception
    task::Task
end

function showerror(io::IO, e::TaskFailedException)
    print(io, "TaskFailedException\n\n    nested task error: ")
    report = sprint(showerror, e.task.result, something(e.task.backtrace, ()); context=io)
    print(io, replace(report, "\n" => "\n    "))
end

struct CompositeException <: Exception
    exceptions::Vector{Any}
end
CompositeException() = CompositeException(Any[])

length(e::CompositeException) = length(e.exceptions)
isempty(e::CompositeException) = isempty(e.exceptions)
iterate(e::CompositeException, state...) = iterate(e.exceptions, state...)
eltype(::Type{CompositeException}) = Any
push!(e::CompositeException, inner) = push!(e.exceptions, inner)
pushfirst!(e::CompositeException, inner) = pushfirst!(e.exceptions, inner)

function showerror(io::IO, e::CompositeException)
    isempty(e) && return println(io, "CompositeException()")
    showerror(io, first(e.exceptions))
    more = length(e) - 1
    more > 0 && print(io, "\n\n...and ", more, " more exception", more > 1 ? "s" : "", ".\n")
    return nothing
end

struct CapturedException <: Exception
    ex
    processed_bt
end

showerror(io::IO, e::CapturedException) = showerror(io, e.ex, e.processed_bt)

struct InvalidStateException <: Exception
    msg::String
    state::Symbol
end

showerror(io::IO, e::InvalidStateException) = print(io, "InvalidStateException: ", e.msg)

struct ConcurrencyViolationError <: Exception
    msg::String
end
