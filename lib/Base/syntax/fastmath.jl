# @fastmath: calls go to variants that may give up accuracy for speed. Each is the ordinary function unless it
# has a faster method.

module FastMath

export @fastmath

const VARIANTS = (:/ => :div_fast, :^ => :pow_fast, :inv => :inv_fast, :sqrt => :sqrt_fast, :min => :min_fast,
                  :max => :max_fast, :sin => :sin_fast, :cos => :cos_fast, :tan => :tan_fast, :sincos => :sincos_fast,
                  :tanh => :tanh_fast, :exp => :exp_fast, :exp2 => :exp2_fast, :exp10 => :exp10_fast,
                  :log => :log_fast, :log2 => :log2_fast, :log10 => :log10_fast)

# These gain nothing, so the macro leaves them alone, but programs may call them.
const OTHER_VARIANTS = (:+ => :add_fast, :- => :sub_fast, :* => :mul_fast, :(==) => :eq_fast, :!= => :ne_fast,
                        :< => :lt_fast, :<= => :le_fast, :> => :gt_fast, :>= => :ge_fast,
                        map(name -> name => Symbol(name, :_fast),
                            (:abs, :abs2, :acos, :acosh, :angle, :asin, :asinh, :atan, :atanh, :cbrt, :cis, :cmp, :conj,
                             :cosh, :expm1, :hypot, :isfinite, :isinf, :isnan, :issubnormal, :log1p, :maximum, :minimum,
                             :minmax, :rem, :sign, :sinh))...)

for (name, fast) in (VARIANTS..., OTHER_VARIANTS...)
    @eval @inline $fast(args...) = $name(args...)
end

const IEEEFloat = Union{Float32,Float64}
@inline min_fast(a::T, b::T) where {T<:IEEEFloat} = ifelse(b < a, b, a)
@inline max_fast(a::T, b::T) where {T<:IEEEFloat} = ifelse(b > a, b, a)
@inline sqrt_fast(x::IEEEFloat) = Core.math(:sqrt, x)

# A GPU has instructions that approximate these in Float32.
for f in (:sin, :cos, :tan, :exp, :exp10, :log, :log2, :log10)
    @eval @inline $(Symbol(f, :_fast))(x::Float32) = Core.target() === :cuda ? Core.math($(QuoteNode(Symbol(:__, f))), x) : $f(x)
end
@inline sincos_fast(x::Float32) = (sin_fast(x), cos_fast(x))
@inline pow_fast(x::Float32, y::Float32) = Core.target() === :cuda ? Core.math(:__pow, x, y) : x^y
@inline div_fast(x::Float32, y::Float32) = Core.target() === :cuda ? Core.math(:__fdivide, x, y) : x / y
@inline inv_fast(x::Float32) = div_fast(1f0, x)

function make_fast(ex)
    ex isa Expr && ex.head !== :quote || return ex
    result = Core.new(Expr, ex.head, Any[make_fast(arg) for arg in ex.args], getfield(ex, :span))
    ex.head === :call || return result
    ex.args[1] === :^ && ex.args[end] isa Integer && return result  # a literal power is already multiplications
    for (name, fast) in VARIANTS
        ex.args[1] === name && (result.args[1] = GlobalRef(FastMath, fast))
    end
    return result
end

macro fastmath(ex)
    return esc(make_fast(ex))
end

end

using .FastMath: @fastmath
