# Error, gamma, Bessel and related functions. They allocate nothing, so kernels can call them.
module SpecialFunctions

using Base: NativeFloat
using Core: math

export erf, erfc, erfcx, erfi, erfinv, erfcinv, logerf, logerfc, logerfcx, dawson, faddeeva,
    gamma, loggamma, lgamma, logabsgamma, logfactorial, digamma, invdigamma, trigamma, polygamma,
    beta, logbeta, logabsbeta, logabsbinomial, gamma_inc, gamma_inc_inv, beta_inc, beta_inc_inv, zeta, eta,
    expint, expinti, expintx, sinint, cosint, ellipk, ellipe, besseljx, besselyx, lbeta, lfactorial,
    besselj0, besselj1, bessely0, bessely1, besselj, bessely, besseli, besselix, besselk, besselkx, besselh,
    hankelh1, hankelh2, sphericalbesselj, sphericalbessely, jinc, airyai, airybi, airyaiprime, airybiprime

const EPS = eps(Float64)

# What a function gives outside its domain: an error on the host, and NaN in a kernel.
@inline outside(x::Real, domain::String) = Core.target() === :host ? throw(DomainError(x, domain)) : oftype(x, NaN)

# Computes `f` in Float64, and gives the result in the float type of the arguments.
@inline function in_double(f, args::Real...)
    T = float(Base.promote_typeof(args...))
    return map(T, f(map(Float64, args)...))
end

# b0 + a1/(b1 + a2/(b2 + ...)) by Lentz's method, where terms(k) gives (ak, bk).
@inline function continued_fraction(terms, b0::Union{Float64,ComplexF64})
    nonzero(x) = iszero(x) ? oftype(x, 1e-300) : x
    value = c = nonzero(b0)
    d = zero(b0)
    for k in 1:100_000
        a, b = terms(k)
        d = inv(nonzero(b + a * d))
        c = nonzero(b + a / c)
        value *= c * d
        abs(c * d - 1) > EPS || break
    end
    return value
end

# The sum of a series, where term k is the one before it times ratio(k).
@inline function series(ratio, first_term::Union{Float64,ComplexF64})
    total = term = first_term
    for k in 1:1_000_000
        term *= ratio(k)
        total += term
        abs(term) > EPS / 4 * abs(total) || break
    end
    return total
end

include("error.jl")
include("faddeeva.jl")
include("gamma.jl")
include("zeta.jl")
include("integrals.jl")
include("bessel.jl")
include("airy.jl")

for f in (:erf, :erfc, :erfcx, :erfi, :erfinv, :erfcinv, :logerfc, :logerfcx, :dawson, :gamma, :loggamma, :digamma,
          :invdigamma, :trigamma, :zeta, :eta, :expint, :expinti, :expintx, :sinint, :cosint, :ellipk, :ellipe,
          :besselj0, :besselj1, :bessely0, :bessely1, :airyai, :airybi, :airyaiprime, :airybiprime)
    @eval $f(x::Real) = in_double($f, x)
end

end
