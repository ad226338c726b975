# Starting tasks, and waiting for all that a block started.

# The variable in which `@sync` gathers the tasks that are started lexically inside it.
const sync_varname = Symbol("#sync#")

# Replaces each `$x` by a variable, and adds its definition to `bindings`.
function lift_interpolations!(bindings::Vector{Any}, ex)
    (ex isa Expr && ex.head !== :quote && ex.head !== :macrocall) || return ex
    ex.head === :$ || return Expr(ex.head, (lift_interpolations!(bindings, arg) for arg in ex.args)...)
    name = gensym()
    push!(bindings, :($name = $(ex.args[1])))
    return name
end

function task_expression(ex)
    bindings = Any[]
    body = lift_interpolations!(bindings, ex)
    return esc(Expr(:let, Expr(:block, bindings...), :($Task(() -> $(isempty(bindings) ? ex : body)))))
end

function start_expression(task)
    group = esc(sync_varname)
    return :(let task = $task
        $(Expr(:islocal, group)) && push!($group, task)
        schedule(task)
    end)
end

macro task(ex)
    return task_expression(ex)
end

macro async(ex)
    return start_expression(task_expression(ex))
end

# More tasks may join while it waits.
function sync_end(group::Vector{Any})
    failures = CompositeException()
    while !isempty(group)
        try
            wait(popfirst!(group))
        catch e
            e isa InterruptException ? rethrow() : push!(failures, e)
        end
    end
    isempty(failures) || throw(failures)
end

macro sync(block)
    group = esc(sync_varname)
    return :(let $group = Any[]
        result = $(esc(block))
        sync_end($group)
        result
    end)
end

function asyncmap(f, collections...; ntasks::Integer=0)
    slots = Semaphore(ntasks > 0 ? ntasks : 100)
    tasks = map((args...) -> @async(acquire(() -> f(args...), slots)), collections...)
    return map(tasks) do task
        wait(task; throw=false)
        istaskfailed(task) ? throw(CapturedException(task.result, task.backtrace)) : task.result
    end
end

asyncmap!(f, results, collections...; options...) = copyto!(results, asyncmap(f, collections...; options...))
