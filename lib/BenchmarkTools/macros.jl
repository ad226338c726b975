# The macros. As in BenchmarkTools, the code runs in global scope: it sees local variables only through `$`,
# whose operand is evaluated once, when the benchmark is made.

# Replaces each `$x` by a new name, and adds `name => x` to `found`.
function extract_interpolations!(found::Vector{Pair{Symbol,Any}}, ex)
    ex isa Expr && ex.head !== :quote || return ex
    ex.head === :$ && return last(push!(found, gensym("value") => ex.args[1])).first
    copied = copy(ex)
    copied.args = Any[extract_interpolations!(found, arg) for arg in ex.args]
    copied
end

function assigned_names!(names::Vector{Symbol}, ex; is_target::Bool=false)
    if is_target
        ex isa Symbol && ex !== :_ && !(ex in names) && push!(names, ex)
        isexpr(ex, :(::)) && assigned_names!(names, ex.args[1]; is_target)
        (isexpr(ex, :tuple) || isexpr(ex, :parameters)) &&
            foreach(arg -> assigned_names!(names, arg; is_target), ex.args)
    elseif isexpr(ex, :(=))
        assigned_names!(names, ex.args[1]; is_target=true)
        assigned_names!(names, ex.args[2])
    elseif isexpr(ex, :block) || isexpr(ex, :local)
        foreach(arg -> assigned_names!(names, arg), ex.args)
    end
    names
end

# A function of the number of evaluations and the interpolated values, which takes one sample.
function sampler_expression(body, setup, teardown, interpolated::Vector{Symbol})
    variables = [interpolated; assigned_names!(Symbol[], setup)]
    timed, evals, sample = gensym("timed"), gensym("evals"), gensym("sample")
    quote
        let $timed = ($(variables...),) -> $body
            function ($evals, $(interpolated...))
                $setup
                $sample = $take_sample($timed, ($(variables...),), $evals)
                $teardown
                $sample
            end
        end
    end
end

function make_benchmark(home::Module, definition::Expr, values::Tuple; settings...)
    sampler = Core.eval(home, definition)
    Benchmark(evals -> invokelatest(sampler, evals, values...), Parameters(; settings...))
end

function benchmark_expression(home::Module, body, arguments::Tuple)
    if isexpr(body, :parameters) # as in `@btime(f(); samples=3)`
        return benchmark_expression(home, arguments[1], (arguments[2:end]..., (arg isa Symbol ? Expr(:kw, arg, arg) : arg for arg in body.args)...))
    end
    found, phases, settings = Pair{Symbol,Any}[], Dict{Symbol,Any}(:setup => nothing, :teardown => nothing), Any[]
    for argument in arguments
        isexpr(argument, :(=)) || isexpr(argument, :kw) ||
            throw(ArgumentError("expected `name=value` after the benchmark's code, not `$argument`"))
        name, value = argument.args
        haskey(phases, name) ? (phases[name] = extract_interpolations!(found, value)) :
        push!(settings, Expr(:kw, name, esc(isexpr(value, :$) ? value.args[1] : value)))
    end
    timed = extract_interpolations!(found, body)
    definition = sampler_expression(timed, phases[:setup], phases[:teardown], Symbol[name for (name, _) in found])
    values = Expr(:tuple, (esc(value) for (_, value) in found)...)
    Expr(:call, make_benchmark, Expr(:parameters, settings...), home, QuoteNode(definition), values)
end

measure(b::Benchmark) = run_with_value(tune!(b); warmup=b.params.evals_set)

function print_fastest((trial, value))
    println("  ", prettytime(time(trial)), " (", trial.allocs, trial.allocs == 1 ? " allocation: " : " allocations: ",
            prettymemory(trial.memory), ')')
    value
end

timed_result((trial, value)) = (; value, time=time(trial) / 1e9, bytes=trial.memory, alloc=trial.allocs, gctime=0.0)

"A benchmark to `tune!` and `run` later."
macro benchmarkable(body, arguments...)
    benchmark_expression(__module__, body, arguments)
end

"Runs the code many times, and gives the Trial. Takes `setup`, `teardown`, `samples`, `evals` and `seconds`."
macro benchmark(body, arguments...)
    :(measure($(benchmark_expression(__module__, body, arguments)))[1])
end

"Prints the shortest time and what was allocated, and gives the code's value."
macro btime(body, arguments...)
    :(print_fastest(measure($(benchmark_expression(__module__, body, arguments)))))
end

macro btimed(body, arguments...)
    :(timed_result(measure($(benchmark_expression(__module__, body, arguments)))))
end

"The shortest time, in seconds."
macro belapsed(body, arguments...)
    :(time(measure($(benchmark_expression(__module__, body, arguments)))[1]) / 1e9)
end

macro ballocated(body, arguments...)
    :(memory(measure($(benchmark_expression(__module__, body, arguments)))[1]))
end

macro ballocations(body, arguments...)
    :(allocs(measure($(benchmark_expression(__module__, body, arguments)))[1]))
end
