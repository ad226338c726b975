# The generic meanings of operators: many operands, ordering and membership.

for op in (:+, :*, :&, :|, :xor, :min, :max)
    @eval $op(a, b, c) = $op($op(a, b), c)
    @eval $op(a, b, c, d) = $op($op($op(a, b), c), d)
    @eval @inline $op(a, b, c, d, e, others...) = afoldl($op, $op($op($op($op(a, b), c), d), e), others...)
end

# Folds its arguments from the left: unrolled for a few, with a loop for many.
afoldl(op, a) = a
afoldl(op, a, b) = op(a, b)
afoldl(op, a, b, c) = op(op(a, b), c)
afoldl(op, a, b, c, d) = op(op(op(a, b), c), d)
@inline function afoldl(op, a, b, c, d, e, others...)
    result = op(op(op(op(a, b), c), d), e)
    return nfields(others) > 64 ? fold_many(op, result, others) : afoldl(op, result, others...)
end

function fold_many(op, result, items::Tuple)
    for x in items
        result = op(result, x)
    end
    return result
end

function / end
function ^ end
function div end
function rem end
function << end
function >> end
function >>> end

(\)(x, y) = adjoint(adjoint(y) / adjoint(x))
nand(xs...) = ~(&)(xs...)
nor(xs...) = ~(|)(xs...)

const ÷ = div
const % = rem
const ⊻ = xor
const ⊼ = nand
const ⊽ = nor

# The operators of `sum` and `prod`, which widen small integers.
add_sum(x, y) = x + y
add_sum(x::Union{Bool,SmallSigned}, y::Union{Bool,SmallSigned}) = add_int(cast_number(Int, x), cast_number(Int, y))
add_sum(x::SmallUnsigned, y::SmallUnsigned) = add_int(cast_number(UInt, x), cast_number(UInt, y))
mul_prod(x, y) = x * y
mul_prod(x::SmallSigned, y::SmallSigned) = mul_int(cast_number(Int, x), cast_number(Int, y))
mul_prod(x::SmallUnsigned, y::SmallUnsigned) = mul_int(cast_number(UInt, x), cast_number(UInt, y))

function isless end
isequal(x, y) = (x == y)::Bool
(<)(x, y) = isless(x, y)
(<=)(x, y) = (x < y) | (x == y)
cmp(x, y) = isless(x, y) ? -1 : Core.ifelse(isless(y, x), 1, 0)

min(x, y) = Core.ifelse(isless(y, x), y, x)
max(x, y) = Core.ifelse(isless(y, x), x, y)
minmax(x, y) = isless(y, x) ? (y, x) : (x, y)

isunordered(x) = false
# The reverse of `isless`, except that unordered values still come last.
isgreater(x, y) = isunordered(x) || isunordered(y) ? isless(x, y) : isless(y, x)

const ≡ = (===)
const ≢ = (!==)
const ≠ = (!=)
const ≤ = (<=)
const ≥ = (>=)

function in(x, itr)
    saw_missing = false
    for item in itr
        same = item == x
        if same === missing
            saw_missing = true
        elseif same
            return true
        end
    end
    return saw_missing ? missing : false
end

const ∈ = in
∉(x, itr) = !in(x, itr)
∋(itr, x) = in(x, itr)
∌(itr, x) = !in(x, itr)
