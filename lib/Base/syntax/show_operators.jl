# Syntax trees as source text: operators, with the parentheses that their precedence needs.

function write_infix(w::CodeWriter, operator::Symbol, operands, precedence::Int)
    level = operator_precedence(operator)
    separator = operator === :(:) || operator === :(::) ? String(operator) : " $operator "
    level <= precedence && emit(w, '(')
    write_list(w, operands, separator, level; encloses_operators=true)
    return level > precedence || emit(w, ')')
end

is_dotted(operator::Symbol) = startswith(String(operator), '.')

function write_prefix(w::CodeWriter, operator::Symbol, operand)
    is_enclosed = operand isa Expr || is_dotted(operator) || (operand isa Symbol && isoperator(operand) && is_plain_name(operand))
    emit(w, operator)
    return is_enclosed ? write_enclosed(w, '(', (operand,), "", ')') : write_code(w, operand, 0)
end

function is_infix_call(operator::Symbol, operands::Vector{Any})
    operator_precedence(operator) > 0 && !any(operand -> isexpr(operand, (:..., :kw, :parameters)), operands) || return false
    count = length(operands)
    return count == 2 || (count > 2 && operator in (:+, :++, :*)) || (count == 3 && operator === :(:))
end

# `2x`, unless the name would read as an exponent or a radix.
function is_coefficient_product(operands::Vector{Any})
    length(operands) == 2 && operands[1] isa Union{Int,Float32,Float64} && operands[2] isa Symbol || return false
    initial = first(String(operands[2]))
    return !(initial in "eEf" || (operands[1] == 0 && initial in "xob"))
end

function write_call(w::CodeWriter, args::Vector{Any}, precedence::Int)
    callee, operands = args[1], args[2:end]
    isexpr(callee, :., 1) && callee.args[1] isa Symbol && (callee = Symbol('.', callee.args[1]))
    callee isa Symbol || return write_application(w, args, '(', ')', true)
    if callee === :* && is_coefficient_product(operands)
        is_enclosed = operator_precedence(:*) <= precedence
        return write_enclosed(w, is_enclosed ? "(" : "", operands, "", is_enclosed ? ")" : "")
    end
    is_binary = operator_precedence(callee) > 0
    if length(operands) == 1
        isunaryoperator(callee) && !(is_binary && is_dotted(callee)) && return write_prefix(w, callee, operands[1])
        ispostfixoperator(callee) && return write_postfix(w, callee, operands[1])
    end
    is_infix_call(callee, operands) && return write_infix(w, callee, operands, precedence)
    is_binary && length(operands) != 1 && return emit(w, callee) && write_arguments(w, '(', operands, ')', true)
    return write_application(w, args, '(', ')', true)
end

function write_postfix(w::CodeWriter, operator::Symbol, operand)
    operand isa Expr ? write_enclosed(w, '(', (operand,), "", ')') : write_code(w, operand, 0)
    return emit(w, operator)
end

function write_where(w::CodeWriter, args::Vector{Any}, precedence::Int)
    precedence >= 1 && emit(w, '(')
    write_code(w, args[1], PREC_DECLARATION)
    length(args) == 2 ? emit(w, " where ") && write_code(w, args[2], 1) : write_enclosed(w, " where {", args[2:end], ", ", '}')
    return precedence < 1 || emit(w, ')')
end

function write_comparison(w::CodeWriter, args::Vector{Any}, precedence::Int)
    precedence >= PREC_COMPARISON && emit(w, '(')
    write_list(w, args, ' ', PREC_COMPARISON)
    return precedence < PREC_COMPARISON || emit(w, ')')
end

function write_operator_form(w::CodeWriter, ex::Expr, precedence::Int)
    head, args = ex.head, ex.args
    head === :where && return length(args) > 1 && write_where(w, args, precedence)
    head === :comparison && return length(args) >= 3 && isodd(length(args)) && write_comparison(w, args, precedence)
    if length(args) == 1
        head === :... && return write_code(w, args[1], 0) && emit(w, "...")
        head === Symbol("'") && return write_postfix(w, head, args[1])
        head === :(::) && return emit(w, "::") && write_code(w, args[1], 0)
        head === :& && return write_prefix(w, head, args[1])
        (head === :<: || head === :>:) && return emit(w, head) && write_code(w, args[1], PREC_COMPARISON)
    elseif length(args) == 2
        head === :-> && return write_arrow(w, args, precedence)
        is_infix = head in (:(::), :<:, :>:, :-->) || (is_syntactic_operator(head) && operator_precedence(head) > 0)
        is_infix && return write_infix(w, head, args, precedence)
    end
    return false
end

function write_arrow(w::CodeWriter, args::Vector{Any}, precedence::Int)
    return write_enclosed(w, precedence >= 0 ? "(" : "", args, "->", precedence >= 0 ? ")" : "")
end
