# Test sets, which record results and report them when the outermost one ends.

abstract type AbstractTestSet end

# Outside any test set, the first failure ends the program.
struct FallbackTestSet <: AbstractTestSet end

record(::FallbackTestSet, result::Union{Pass,Broken}) = result

function record(::FallbackTestSet, result::Union{Fail,Error})
    println(result, '\n')
    throw(FallbackTestSetException("There was an error during testing"))
end

mutable struct DefaultTestSet <: AbstractTestSet
    const description::String
    const results::Vector{Any} # all but the passes
    n_passed::Int
    const verbose::Bool
    const showtiming::Bool
    const failfast::Bool
    const time_start::Float64
    time_end::Float64
end

function DefaultTestSet(description::AbstractString; verbose::Bool=false, showtiming::Bool=true,
                        failfast::Union{Bool,Nothing}=nothing)
    outer = get_testset()
    DefaultTestSet(description, [], 0, verbose, showtiming,
                   something(failfast, outer isa DefaultTestSet && outer.failfast), time(), NaN)
end

struct FailFastError <: Exception end

record(set::DefaultTestSet, result::Pass) = (set.n_passed += 1; result)
record(set::DefaultTestSet, result::Union{Broken,AbstractTestSet}) = (push!(set.results, result); result)

function record(set::DefaultTestSet, result::Union{Fail,Error})
    println(set.description, ": ", result, '\n')
    push!(set.results, result)
    set.failfast ? throw(FailFastError()) : result
end

function finish(set::DefaultTestSet)
    set.time_end = time()
    get_testset_depth() > 0 && return record(get_testset(), set)
    print_test_results(set)
    passes, fails, errors, broken = counts(set)
    fails + errors == 0 ? set : throw(TestSetException(passes, fails, errors, broken, problems(set)))
end

const OPEN_SETS = AbstractTestSet[]

get_testset() = isempty(OPEN_SETS) ? FallbackTestSet() : OPEN_SETS[end]
get_testset_depth() = length(OPEN_SETS)

function open_testset(T::Union{Type,Nothing}, description; options...)
    kind = something(T, isempty(OPEN_SETS) ? DefaultTestSet : typeof(OPEN_SETS[end]))
    last(push!(OPEN_SETS, kind(description; options...)))
end

function record_exception(set::AbstractTestSet, e, source::LineNumberNode)
    e isa InterruptException && rethrow()
    e isa FailFastError && return get_testset_depth() > 1 ? rethrow() : nothing
    record(set, Error(:nontest_error, nothing, "  Got exception outside of a @test\n" * exception_text(e), source))
end

# Runs `body` in a new set, and passes the finished set to `keep`. The body may leave by `break` or `continue`.
function testset_expression(opening::Expr, body, source::LineNumberNode, keep::Function)
    quote
        local set = $opening
        local generator = copy(Base.default_rng())
        try
            let
                $(esc(body))
            end
        catch e
            record_exception(set, e, $(QuoteNode(source)))
        finally
            # Every set starts from the same random state, so that one can be rerun alone.
            copy!(Base.default_rng(), generator)
            pop!(OPEN_SETS)
            $(keep(:(finish(set))))
        end
    end
end

function opening_expression(arguments::Tuple, default_description)
    T, description, options = nothing, default_description, Any[]
    for argument in arguments
        if isexpr(argument, :(=))
            push!(options, Expr(:kw, argument.args[1], esc(argument.args[2])))
        elseif argument isa String || isexpr(argument, :string)
            description = argument
        else
            T = esc(argument)
        end
    end
    Expr(:call, open_testset, Expr(:parameters, options...), T, esc(description))
end

function loop_description(header::Expr)
    variables = [binding.args[1] for binding in (isexpr(header, :block) ? header.args : [header]) if binding isa Expr]
    Expr(:string, (part for (i, name) in enumerate(variables) for part in (i > 1 ? ", $name = " : "$name = ", name))...)
end

"""
    @testset [Type] [option=value...] ["description"] begin ... end
    @testset [Type] [option=value...] ["description"] for ... end

Runs the tests inside to the end, then prints a summary and throws if any failed. A loop makes one set for each round.
"""
macro testset(arguments...)
    body = isempty(arguments) ? nothing : arguments[end]
    if isexpr(body, :for)
        opening = opening_expression(arguments[1:end-1], loop_description(body.args[1]))
        round = testset_expression(opening, body.args[2], __source__, set -> :(push!(sets, $set)))
        return :(let sets = []; $(Expr(:for, esc(body.args[1]), round)); sets end)
    end
    isexpr(body, :let) && return esc(body) # its tests count in the set around it
    isexpr(body, :block) || isexpr(body, :call) ||
        error("Expected function call, begin/end block or for loop as argument to @testset")
    opening = opening_expression(arguments[1:end-1], isexpr(body, :call) ? string(body.args[1]) : "test set")
    :(let finished; $(testset_expression(opening, body, __source__, set -> :(finished = $set))); finished end)
end
