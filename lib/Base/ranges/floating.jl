# The ranges that are given by a length: StepRangeLen and LinRange, and how a range of floats finds its items.
#
# `0.1:0.1:0.3` should mean tenths, though 0.1 is no float. So where the ends and step are the floats nearest to simple
# fractions, the range is built from those fractions. Its reference is the item nearest zero, where an error shows most.

struct StepRangeLen{T,R,S,L<:Integer} <: AbstractRange{T}
    ref::R # the item at `offset`
    step::S
    len::L
    offset::L
    function StepRangeLen{T,R,S,L}(ref, step, len::Integer, offset::Integer=1) where {T,R,S,L}
        len >= 0 || throw(ArgumentError(LazyString("length cannot be negative, got ", len)))
        1 <= offset <= max(1, len) || throw(ArgumentError(LazyString("the offset ", offset, " is not an index")))
        return new{T,R,S,L}(ref, step, len, offset)
    end
end

# The length is an Int whatever it was given as, since steps back from `offset` are negative.
function StepRangeLen{T,R,S}(ref, step, len::Integer, offset::Integer=1) where {T,R,S}
    return StepRangeLen{T,R,S,Int}(ref, step, len, offset)
end

function StepRangeLen{T}(ref::R, step::S, len::Integer, offset::Integer=1) where {T,R,S}
    return StepRangeLen{T,R,S}(ref, step, len, offset)
end

function StepRangeLen(ref, step, len::Integer, offset::Integer=1)
    return StepRangeLen{typeof(ref + zero(step))}(ref, step, len, offset)
end

StepRangeLen(ref::Twice, step::Twice, len::Integer, offset::Integer=1) = StepRangeLen{Float64}(ref, step, len, offset)
StepRangeLen(r::AbstractRange) = StepRangeLen(first(r), step(r), length(r))

length(r::StepRangeLen) = getfield(r, :len)
step(r::StepRangeLen) = getfield(r, :step)
step(r::StepRangeLen{T}) where {T<:AbstractFloat} = T(getfield(r, :step))
first(r::StepRangeLen) = item_at(r, 1)
last(r::StepRangeLen) = item_at(r, r.len)

struct LinRange{T,L<:Integer} <: AbstractRange{T}
    start::T
    stop::T
    len::L
    lendiv::L # the number of steps, and at least 1
    function LinRange{T,L}(start, stop, len::Integer) where {T,L<:Integer}
        check_ends(start, stop, len)
        return new{T,L}(start, stop, len, max(len - one(len), one(len)))
    end
end
LinRange{T}(start, stop, len::Integer) where {T} = LinRange{T,Int}(start, stop, len)
LinRange(start, stop, len::Integer) = LinRange{typeof((stop - start) / oneunit(len))}(start, stop, len)
LinRange(r::AbstractRange{T}) where {T} = LinRange{T}(r)
LinRange{T}(r::AbstractRange) where {T} = LinRange{T}(first(r), last(r), length(r))

function check_ends(start, stop, len::Integer)
    len >= 0 ||
        throw(ArgumentError(LazyString("range(", start, ", stop=", stop, ", length=", len, "): negative length")))
    len == 1 && start != stop &&
        throw(ArgumentError(LazyString("range(", start, ", stop=", stop, ", length=", len, "): endpoints differ")))
    return nothing
end

length(r::LinRange) = getfield(r, :len)
step(r::LinRange) = (r.stop - r.start) / r.lendiv
first(r::LinRange) = getfield(r, :start)
last(r::LinRange) = getfield(r, :stop)

# Narrower floats need no more than Float64 inside.
function float_range(::Type{Float64}, ref::Twice, step::Twice, len::Integer, offset::Integer)
    return StepRangeLen(ref, shortened(step, max(offset - 1, len - offset, 0)), len, offset)
end
function float_range(::Type{T}, ref::Twice, step::Twice, len::Integer, offset::Integer) where {T<:IEEEFloat}
    return StepRangeLen{T}(Float64(ref), Float64(step), len, offset)
end

# A range that is not made of simple fractions has the items that plain arithmetic gives.
literal_range(start::Float64, step::Float64, len::Integer) = StepRangeLen(twice(start), twice(step), len)
literal_range(start::T, step::T, len::Integer) where {T} = StepRangeLen{T}(Float64(start), Float64(step), len)

# A fraction counts as simple if its parts are whole numbers of the next narrower format.
simple_limit(::Type{Float64}) = 16777216
simple_limit(::Type{<:Union{Float16,Float32}}) = 2048

# The numerator and denominator of a simple fraction that rounds to `x`. The denominator is 0 if there is none.
function simple_fraction(x::T) where {T<:IEEEFloat}
    p, q, older_p, older_q = 1, 0, 0, 1
    remainder = abs(x)
    while remainder <= simple_limit(T)
        term = unsafe_trunc(Int, remainder)
        p, q, older_p, older_q = term * p + older_p, term * q + older_q, p, q
        max(p, q) <= simple_limit(T) || break
        T(p) / T(q) == abs(x) && return (flipsign(p, x), q)
        remainder = inv(remainder - term)
    end
    return (0, 0)
end

# The numerators of `x` and `y` over one denominator, and that denominator, or 0 if they are not simple.
function simple_fractions(x::T, y::T) where {T<:IEEEFloat}
    (a, b), (c, d) = simple_fraction(x), simple_fraction(y)
    den = lcm(b, d)
    den != 0 && max(abs(x), abs(y)) * den <= maxintfloat(T) || return (0, 0, 0)
    return (a * div(den, b), c * div(den, d), den)
end

# The index of the item nearest zero, given how many steps from the first that is.
function index_nearest_zero(steps::Float64, len::Integer)
    return isnan(steps) ? 1 : round(Int, clamp(steps + 1, 1.0, Float64(max(len, 1))))
end

function fraction_range(::Type{T}, start::Integer, step::Integer, den::Integer, len::Integer) where {T}
    offset = step == 0 ? 1 : index_nearest_zero(-start / step, len)
    return float_range(T, twice(start + (offset - 1) * step) / twice(den), twice(step) / twice(den), len, offset)
end

function range_by_step(start::T, step::T, len::Integer) where {T<:IEEEFloat}
    a, s, den = simple_fractions(start, step)
    return den == 0 ? literal_range(start, step, len) : fraction_range(T, a, s, den, Int(len))
end

function (::Colon)(start::T, step::T, stop::T) where {T<:IEEEFloat}
    iszero(step) && throw(ArgumentError("range step cannot be zero"))
    a, s, den = simple_fractions(start, step)
    stop_num, stop_den = simple_fraction(stop)
    if den != 0 && stop_den != 0
        steps = fld(Int128(stop_num) * den - Int128(a) * stop_den, Int128(s) * stop_den)
        return fraction_range(T, a, s, den, max(Int(steps) + 1, 0))
    end
    return literal_range(start, step, count_steps(start, step, stop))
end

# How many of start, start + step... do not pass `stop`.
function count_steps(start::T, step::T, stop::T) where {T<:Real}
    span = (stop - start) / step
    span < 0 && return 0
    steps = round(Int, span)
    reached = start + steps * step
    return steps + 1 - Int(start < stop < reached || start > stop > reached)
end

function range_by_ends(start::T, stop::T, len::Integer) where {T<:IEEEFloat}
    check_ends(start, stop, len)
    len < 2 && return float_range(T, twice(start), twice(start) - stop, Int(len), 1)
    start == stop && return float_range(T, twice(start), twice(0.0), Int(len), 1)
    isfinite(start) && isfinite(stop) ||
        throw(ArgumentError(LazyString("start and stop must be finite, got ", start, " and ", stop)))
    a, b, den = simple_fractions(start, stop)
    den == 0 && return interpolating_range(T, Float64(start), Float64(stop), Int(len))
    steps = Int128(len - 1)
    return fraction_range(T, a * steps, Int128(b - a), den * steps, Int(len))
end

function interpolating_range(::Type{T}, start::Float64, stop::Float64, len::Int) where {T}
    scale = max(abs(start), abs(stop)) > 0x1p900 ? 0x1p100 : 1.0 # keeps the sums below from overflowing
    a, b = start / scale, stop / scale
    offset = index_nearest_zero(a / (a - b) * (len - 1), len)
    ref = offset == 1 ? twice(start) : offset == len ? twice(stop) :
          (twice(a) * (len - offset) + twice(b) * (offset - 1)) / (len - 1) * scale
    return float_range(T, ref, exact_sum(b, -a) / (len - 1) * scale, len, offset)
end
