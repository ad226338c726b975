# `@test` and its variants.

# What a tested expression gave, and a function that spells it out with its operands' values, or `nothing`.
struct Returned
    value::Any
    spell::Union{Function,Nothing}
end

struct Threw
    exception::Any
    text::String
end

caught(e) = e isa InterruptException ? rethrow() : Threw(e, exception_text(e))
guarded(ex) = :(try $ex catch e; caught(e) end)

operand_text(x) = repr(x; context=:limit => true)

const COMPARISONS = (:(==), :(!=), :≠, :(===), :(!==), :≡, :≢, :<, :<=, :≤, :>, :>=, :≥, :≈, :≉,
                     :in, :∈, :∉, :isa, :⊆, :⊇, :<:, :>:)
const SPELLED_CALLS = (:isequal, :isapprox, :occursin, :startswith, :endswith, :isempty, :contains)

function compare_chain(names::Tuple, operators::Tuple, operands::Tuple)
    value = true
    for (i, operator) in enumerate(operators)
        value === true && (value = operator(operands[i], operands[i+1]))
    end
    Returned(value, () -> operand_text(operands[1]) *
             join(" $name $(operand_text(x))" for (name, x) in zip(names, Base.tail(operands))))
end

function call_spelled(name::Symbol, f, operands...; options...)
    function spell()
        texts = map(operand_text, operands)
        name in COMPARISONS && return join(texts, " $name ") *
            (isempty(options) ? "" : " ($(join(("$k=$v" for (k, v) in options), ", ")))")
        string(name, '(', join(texts, ", "), isempty(options) ? "" : "; ",
               join(("$k = $v" for (k, v) in options), ", "), ')')
    end
    Returned(f(operands...; options...), spell)
end

negated(r::Returned) = Returned(!r.value, r.spell === nothing ? nothing : () -> "!($(r.spell()))")

# What follows a call's semicolon, and its function with the other arguments.
split_call(call::Expr) = (filter(a -> isexpr(a, :parameters), call.args), filter(a -> !isexpr(a, :parameters), call.args))

# An expression that gives `ex` as a Returned.
function evaluation(ex)
    if isexpr(ex, :comparison) && all(in(COMPARISONS), ex.args[2:2:end])
        names = ex.args[2:2:end]
        return :(compare_chain($(Tuple(names)), $(esc(Expr(:tuple, names...))),
                               $(esc(Expr(:tuple, ex.args[1:2:end]...)))))
    elseif isexpr(ex, :call) && ex.args[1] in (COMPARISONS..., SPELLED_CALLS...)
        parameters, operands = split_call(ex)
        return esc(Expr(:call, call_spelled, parameters..., QuoteNode(ex.args[1]), operands...))
    elseif isexpr(ex, :call) && length(ex.args) == 2 && ex.args[1] === :!
        return :(negated($(evaluation(ex.args[2]))))
    end
    :(Returned($(esc(ex)), nothing))
end

function judge(outcome::Returned, ex, source::LineNumberNode)
    outcome.value === true && return Pass(:test, ex, true)
    outcome.value === false &&
        return Fail(:test, ex, "  Expression: $ex" *
                    (outcome.spell === nothing ? "" : "\n   Evaluated: $(outcome.spell())"), source)
    Error(:test_nonbool, ex,
          "  Expression evaluated to non-Boolean\n  Expression: $ex\n       Value: $(operand_text(outcome.value))",
          source)
end

judge(outcome::Threw, ex, source::LineNumberNode) =
    Error(:test_error, ex, "  Test threw exception\n  Expression: $ex\n$(outcome.text)", source)

function judge_broken(outcome, ex, source::LineNumberNode)
    outcome isa Returned && outcome.value !== false || return Broken(:test, ex)
    outcome.value === true || return judge(outcome, ex, source)
    Error(:test_unbroken, ex,
          " Unexpected Pass\n Expression: $ex\n Got correct result, please change to @test if no longer broken.",
          source)
end

function test_expression(ex, settings::Tuple, source::LineNumberNode; broken=false, skip=false)
    for setting in settings
        isexpr(setting, :(=)) || error("invalid test macro call: $ex $(join(settings, ' '))")
        name, value = setting.args
        name === :broken ? (broken = value) : name === :skip ? (skip = value) : (ex = with_keyword(ex, name, value))
    end
    quoted = QuoteNode(ex)
    judged = :(($(esc(broken)) ? judge_broken : judge)($(guarded(evaluation(ex))), $quoted, $(QuoteNode(source))))
    :(report($(esc(skip)) ? Broken(:skipped, $quoted) : $judged))
end

report(result::Result) = record(get_testset(), result)

function with_keyword(ex, name::Symbol, value)
    isexpr(ex, :call) || error("invalid test macro call: `$ex` is not a call, so it cannot take `$name`")
    ex.args[1] === :! ? Expr(:call, :!, with_keyword(ex.args[2], name, value)) :
    Expr(:call, ex.args..., Expr(:kw, name, value))
end

"""
    @test ex [keyword=value...] [broken=condition] [skip=condition]

Tests that `ex` is `true`. Other keywords go to the call in `ex`, as in `@test a ≈ b atol=1e-6`.
"""
macro test(ex, settings...)
    test_expression(ex, settings, __source__)
end

macro test_broken(ex, settings...)
    test_expression(ex, settings, __source__; broken=true)
end

macro test_skip(ex, settings...)
    test_expression(ex, settings, __source__; skip=true)
end

# Whether a message holds what is expected: a string, a regex, a predicate, or several of those.
message_fits(expected::Union{AbstractString,Regex}, message::String) = occursin(expected, message)
message_fits(expected::Function, message::String) = expected(message)
message_fits(expected::Union{AbstractArray,Tuple}, message::String) = all(part -> message_fits(part, message), expected)

exception_fits(expected, e) = message_fits(expected, sprint(showerror, e))
exception_fits(expected::Type, e) = e isa expected
exception_fits(expected::Exception, e) =
    typeof(e) === typeof(expected) &&
        all(i -> !isdefined(expected, i) || isequal(getfield(e, i), getfield(expected, i)), 1:nfields(e))

function judge_throws(expected, outcome, ex, source::LineNumberNode)
    outcome isa Threw && exception_fits(expected, outcome.exception) &&
        return Pass(:test_throws, ex, expected isa Union{Type,Exception} ? outcome.exception : sprint(showerror, outcome.exception))
    got = !(outcome isa Threw) ? "  No exception thrown" :
          expected isa Union{Type,Exception} ? "      Thrown: $(typeof(outcome.exception))\n    $(outcome.text)" :
          "     Message: $(repr(sprint(showerror, outcome.exception)))"
    Fail(:test_throws, ex, "  Expression: $ex\n    Expected: $(repr(expected))\n$got", source)
end

"""
    @test_throws expected ex

Tests that `ex` throws an exception of this type, equal to this one, or whose message holds this text.
"""
macro test_throws(expected, ex)
    :(report(judge_throws($(esc(expected)), $(guarded(:(Returned($(esc(ex)), nothing)))),
                          $(QuoteNode(ex)), $(QuoteNode(__source__)))))
end

function call_inferred(allowed::Type, f, args...; options...)
    result = f(args...; options...)
    call = isempty(options) ? (f, args...) : (Core.kwcall, values(options), f, args...)
    inferred = Core.return_type(call[1], Tuple{map(Core.Typeof, Base.tail(call))...})
    actual = Core.Typeof(result)
    actual <: allowed || actual == Base.typesplit(inferred, allowed) ||
        error("return type $actual does not match inferred return type $inferred")
    result
end

"""
    @inferred [Allowed] f(args...)

Gives the call's result, and throws unless inference finds its exact type.
"""
macro inferred(allowed, ex=nothing)
    ex === nothing && ((allowed, ex) = (Union{}, allowed))
    isexpr(ex, :ref) && (ex = Expr(:call, getindex, ex.args...))
    isexpr(ex, :call) || error("@inferred requires a call expression")
    parameters, operands = split_call(ex)
    esc(Expr(:call, call_inferred, parameters..., allowed, operands...))
end
