# Meters around loops, comprehensions and maps.

meter_for(steps::Integer, args...; options...) = Progress(steps, args...; options...)
meter_for(::Nothing, args...; options...) = ProgressUnknown(filter(arg -> arg isa AbstractString, args)...; options...)

step_count(items) = Base.IteratorSize(items) isa Union{Base.HasLength,Base.HasShape} ? length(items) : nothing
step_count(items, more...) = (counts = map(step_count, (items, more...)); nothing in counts ? nothing : prod(counts))

counted(meter::AbstractProgress, value) = (next!(meter); value)

"`mapfun(f, collections...)`, with a step of `progress` for each call of `f`."
function progress_map(f, collections...; mapfun=map, progress::AbstractProgress=meter_for(step_count(collections[end])), options...)
    result = mapfun((args...) -> counted(progress, f(args...)), collections...; options...)
    finish!(progress)
    return result
end

# Makes the `x in items` among `clauses` read variables, whose definitions it gives.
function bind_sources!(clauses::Vector{Any})
    bindings = Any[]
    for clause in clauses
        isexpr(clause, :(=)) || throw(ArgumentError("@showprogress cannot count the steps of a filtered or nested comprehension"))
        push!(bindings, :($(gensym()) = $(clause.args[2])))
        clause.args[2] = bindings[end].args[1]
    end
    return bindings
end

# A loop with several ranges counts its first, since the others may depend on it. A step is counted when the next one
# begins, so that `continue` does not skip it.
function instrument_loop!(loop::Expr, meter::Symbol)
    clauses = isexpr(loop.args[1], :block) ? loop.args[1].args : Any[loop.args[1]]
    bindings = bind_sources!(clauses[1:1])
    started = gensym()
    step = :($started[] ? $next!($meter) : ($started[] = true))
    if length(clauses) == 1
        loop.args[2] = Expr(:block, step, loop.args[2])
    else
        clauses[2].args[2] = Expr(:block, step, clauses[2].args[2])
    end
    return bindings, Any[:($started = $Ref(false))]
end

function instrument!(ex, meter::Symbol)
    isexpr(ex, :macrocall) && return instrument!(ex.args[end], meter)
    isexpr(ex, :for) && return instrument_loop!(ex, meter)
    if isexpr(ex, (:comprehension, :typed_comprehension)) && isexpr(ex.args[end], :generator)
        generator = ex.args[end]
        generator.args[1] = :($counted($meter, $(generator.args[1])))
        return bind_sources!(generator.args[2:end]), Any[]
    end
    throw(ArgumentError("@showprogress needs a `for` loop, a comprehension, or a call such as `map`; got `$ex`"))
end

# `map(f, items)`, with or without `do`.
function map_with_progress(ex::Expr, settings::Vector{Any})
    call = isexpr(ex, :do) ? ex.args[1] : ex
    is_keyword(arg) = isexpr(arg, (:kw, :parameters))
    args = Any[(isexpr(ex, :do) ? ex.args[2:2] : ())..., filter(!is_keyword, call.args[2:end])...]
    items = gensym()
    progress = Expr(:kw, :progress, :($meter_for($step_count($items), $(settings...))))
    return :(let $items = $(args[end])
        $progress_map($(filter(is_keyword, call.args)...), $(args[1:end-1]...), $items, $(Expr(:kw, :mapfun, call.args[1])), $progress)
    end)
end

"""
    @showprogress [dt] [desc] [options...] for ... end

Show a meter for a loop, a comprehension, or a call of `map`, `foreach` or `reduce`.
"""
macro showprogress(args...)
    isempty(args) && throw(ArgumentError("@showprogress needs a loop"))
    settings = Any[isexpr(arg, :(=)) ? Expr(:kw, arg.args...) : arg for arg in args[1:end-1]]
    isexpr(args[end], (:call, :do)) && return esc(map_with_progress(args[end], settings))
    ex, meter, result = args[end] isa Expr ? copy(args[end]) : args[end], gensym(), gensym()
    bindings, state = instrument!(ex, meter)
    steps = :($step_count($((binding.args[1] for binding in bindings)...)))
    definitions = map(binding -> Expr(:local, binding), Any[bindings..., state..., :($meter = $meter_for($steps, $(settings...)))])
    return esc(Expr(:block, definitions..., :(local $result = $ex), :($finish!($meter)), result))
end
