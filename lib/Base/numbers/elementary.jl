# Roots, exponentials, logarithms, and the circular and hyperbolic functions of real numbers.
#
# An argument outside a function's domain is a DomainError on the host, and gives NaN in a kernel.

@noinline function throw_negative(name::Symbol, x::Real, limit::String)
    throw(DomainError(x, string(name, " was called with ", limit, " but will only return a complex result if called ",
                                "with a complex argument. Try ", name, "(Complex(x)).")))
end

@noinline function throw_outside(name::Symbol, x::Real, domain::String)
    return throw(DomainError(x, string(name, "(x) is only defined for ", domain, ".")))
end

for (names, is_outside, complain, text) in (
    ((:sqrt, :log, :log2, :log10), :(x < zero(x)), :throw_negative, "a negative real argument"),
    ((:log1p,), :(x < -one(x)), :throw_negative, "a real argument < -1"),
    ((:sin, :cos, :tan), :(isinf(x)), :throw_outside, "finite x"),
    ((:asin, :acos, :atanh), :(abs(x) > one(x)), :throw_outside, "|x| ≤ 1"),
    ((:acosh,), :(x < one(x)), :throw_outside, "x ≥ 1"),
)
    for f in names
        @eval @inline function $f(x::NativeFloat)
            Core.target() === :host && $is_outside && $complain($(QuoteNode(f)), x, $text)
            return math($(QuoteNode(f)), x)
        end
    end
end

for f in (:exp, :exp2, :exp10, :expm1, :atan, :sinh, :cosh, :tanh, :asinh)
    @eval $f(x::NativeFloat) = math($(QuoteNode(f)), x)
end

# The C library's cube root may miss a perfect cube, which one Newton step repairs.
@inline function cbrt(x::NativeFloat)
    root = math(:cbrt, x)
    Core.target() === :cuda && return root
    square = root * root
    excess = fma(square, root, -x) + fma(root, root, -square) * root
    return Core.ifelse(isfinite(excess) & (abs(x) > floatmin(x) * maxintfloat(x)), root - excess / (3 * square), root)
end

# Applies `f` to a real number as a float. A float type that gets here has no method of its own.
@inline function as_float(f, x::Real)
    y = float(x)
    typeof(y) === typeof(x) && throw(MethodError(f, (x,)))
    return f(y)
end

for f in (:sqrt, :cbrt, :exp, :exp2, :exp10, :expm1, :log, :log2, :log10, :log1p, :sin, :cos, :tan, :asin, :acos,
          :atan, :sinh, :cosh, :tanh, :asinh, :acosh, :atanh, :sinpi, :cospi)
    @eval $f(x::Float16) = Float16($f(Float32(x)))
    @eval $f(x::Real) = as_float($f, x)
end

fourthroot(x::Real) = sqrt(sqrt(x))
const √ = sqrt
const ∛ = cbrt
const ∜ = fourthroot

sincos(x) = (sin(x), cos(x))

log(base::Number, x::Number) = ((b, y) = promote(base, x); log(y) / log(b))

atan(y::T, x::T) where {T<:NativeFloat} = math(:atan2, y, x)
atan(y::Float16, x::Float16) = Float16(atan(Float32(y), Float32(x)))
function atan(y::Real, x::Real)
    a, b = promote(float(y), float(x))
    (typeof(a), typeof(b)) === (typeof(y), typeof(x)) && throw(MethodError(atan, (y, x)))
    return atan(a, b)
end

hypot(x::Number) = abs(float(x))
hypot(x::T, y::T) where {T<:NativeFloat} = math(:hypot, x, y)
hypot(x::Float16, y::Float16) = Float16(hypot(Float32(x), Float32(y)))

@inline function hypot(x::Number, y::Number, others::Number...)
    sizes = map(z -> abs(float(z)), promote(x, y, others...))
    sizes isa NTuple{2,IEEEFloat} && return hypot(sizes...)
    any(isinf, sizes) && return oftype(sizes[1], Inf)
    largest = maximum(sizes)
    is_safe = largest isa IEEEFloat && sqrt(floatmin(largest)) * 1024 < largest < sqrt(floatmax(largest)) / 1024
    (is_safe || iszero(largest)) && return sqrt(sum(abs2, sizes))
    return largest * sqrt(sum(size -> abs2(size / largest), sizes))
end

for (reciprocal, f) in ((:sec, :cos), (:csc, :sin), (:cot, :tan), (:sech, :cosh), (:csch, :sinh), (:coth, :tanh))
    @eval $reciprocal(x::Number) = inv($f(x))
    @eval $(Symbol(:a, reciprocal))(x::Number) = $(Symbol(:a, f))(inv(x))
end

# The polynomial with these coefficients, lowest power first, by Horner's rule.
evalpoly(x, coefficients::Tuple{Any}) = coefficients[1]
@inline evalpoly(x, coefficients::Tuple) = afoldl((total, c) -> muladd(x, total, c), reverse(coefficients)...)

function evalpoly(x, coefficients::AbstractVector)
    total = coefficients[end]
    for i in lastindex(coefficients)-1:-1:firstindex(coefficients)
        total = muladd(x, total, coefficients[i])
    end
    return total
end

macro evalpoly(x, coefficients...)
    return :(evalpoly($(esc(x)), ($(map(esc, coefficients)...),)))
end

macro horner(x, coefficients...)
    return :(evalpoly($(esc(x)), ($(map(esc, coefficients)...),)))
end
