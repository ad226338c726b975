# What the lexer makes of a name.

is_id_start_char(c::AbstractChar) = isvalid(c) && ccall((:starts_name, :kiln), Bool, (UInt32,), UInt32(c))
is_id_char(c::AbstractChar) = isvalid(c) && ccall((:continues_name, :kiln), Bool, (UInt32,), UInt32(c))
is_operator_suffix(c::AbstractChar) = isvalid(c) && ccall((:is_operator_suffix, :kiln), Bool, (UInt32,), UInt32(c))

function isidentifier(name::AbstractString)
    (isempty(name) || name == "true" || name == "false") && return false
    return is_id_start_char(first(name)) && all(is_id_char, name)
end

isidentifier(name::Symbol) = isidentifier(String(name))

const KEYWORDS = (:baremodule, :begin, :break, :catch, :const, :continue, :do, :else, :elseif, :end, :export, :finally,
                  :for, :function, :global, :if, :import, :let, :local, :macro, :module, :quote, :return, :struct, :try,
                  :using, :while)

# Negative for what is no operator; else the precedence in the low five bits, and these flags.
const UNARY_OPERATOR = 32
const SYNTACTIC_OPERATOR = 64
operator_facts(name::String) = ccall((:operator_facts, :kiln), Int, (Ptr{UInt8}, Int), name, sizeof(name))
operator_facts(name::Union{Symbol,AbstractString}) = operator_facts(String(name))
has_operator_flag(name::Symbol, flag::Int) = max(operator_facts(name), 0) & flag != 0

function ispostfixoperator(name::Union{Symbol,AbstractString})
    text = String(name)
    return startswith(text, '\'') && all(is_operator_suffix, SubString(text, 2))
end

isoperator(name::Union{Symbol,AbstractString}) = operator_facts(name) >= 0 || ispostfixoperator(name)
isunaryoperator(name::Symbol) = has_operator_flag(name, UNARY_OPERATOR)
is_syntactic_operator(name::Symbol) = has_operator_flag(name, SYNTACTIC_OPERATOR)

function isbinaryoperator(name::Symbol)
    return operator_facts(name) >= 0 && name !== :... && (!isunaryoperator(name) || operator_precedence(name) > 0)
end

function operator_precedence(name::Symbol)
    (name === :in || name === :isa) && return PREC_COMPARISON
    return name === :... ? 0 : max(operator_facts(name), 0) & (UNARY_OPERATOR - 1)
end

operator_precedence(other) = 0

const PREC_ASSIGNMENT = 1
const PREC_PAIR = 2
const PREC_AND = 6
const PREC_COMPARISON = 7
const PREC_PIPE_LEFT = 8
const PREC_POWER = 15
const PREC_DECLARATION = 16

function operator_associativity(name::Symbol)
    level = operator_precedence(name)
    (0 < level <= PREC_AND || level == PREC_PIPE_LEFT || level == PREC_POWER) && return :right
    level == 0 && return isunaryoperator(name) ? :right : :none
    return level == PREC_COMPARISON || name in (:+, :++, :*) ? :none : :left
end
