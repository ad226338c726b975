# The submodules through which programs reach some of these names. Each also sees all that Base exports.

module MathConstants
using Base: π, pi, ℯ
export π, pi, ℯ, e, γ, eulergamma, φ, golden, catalan
const e = ℯ
const γ = Irrational{:γ}()
const eulergamma = γ
const φ = Irrational{:φ}()
const golden = φ
const catalan = Irrational{:catalan}()
end

module Checked
using Base: checked_add, checked_sub, checked_mul, checked_neg, checked_abs, checked_pow, checked_div, checked_rem,
    checked_mod, checked_fld, checked_cld, add_with_overflow, sub_with_overflow, mul_with_overflow
export checked_add, checked_sub, checked_mul, checked_neg, checked_abs, checked_pow, checked_div, checked_rem,
    checked_mod, checked_fld, checked_cld, add_with_overflow, sub_with_overflow, mul_with_overflow
end

module Math
using Base: @horner
end

module Rounding end
