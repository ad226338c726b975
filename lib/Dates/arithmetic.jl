# Adding periods to points in time, rounding, and ranges.

(-)(a::Dated, b::Dated) = ((x, y) = promote(a, b); x.instant.periods - y.instant.periods)
(-)(a::Time, b::Time) = a.instant - b.instant
(+)(date::Date, time::Time) = DateTime(date, time)
(+)(time::Time, date::Date) = DateTime(date, time)

(+)(t::Date, p::Union{Week,Day}) = Date(UTD(value(t) + value(Day(p))))
(+)(t::DateTime, p::FixedPeriod) = DateTime(UTM(value(t) + toms(p)))
(+)(t::Time, p::TimePeriod) = Time(Nanosecond(value(t) + mod(nanoseconds_in(p), DAY_MS * 10^6)))

# A day that the new month lacks becomes its last.
function (+)(t::Date, p::MonthPeriod)
    y, m, d = yearmonthday(t)
    years, month = fldmod1(m + value(Month(p)), 12)
    return Date(y + years - 1, month, min(d, daysinmonth(y + years - 1, month)))
end
(+)(t::DateTime, p::MonthPeriod) = DateTime(Date(t) + p, Time(t))

(+)(t::TimeType, p::CompoundPeriod) = foldl(+, p.periods; init=t)
(+)(p::AnyPeriod, t::TimeType) = t + p
(-)(t::TimeType, p::AnyPeriod) = t + -p

# Several periods apply from the longest down, whatever order they are written in.
(+)(t::TimeType, p::Period, q::Period, others::Period...) = t + CompoundPeriod(p, q, others...)
(+)(t::TimeType, p::Period, q::Period) = t + CompoundPeriod(p, q)
(+)(t::TimeType, p::Period, q::Period, r::Period) = t + CompoundPeriod(p, q, r)

check_resolution(p::Period) = value(p) > 0 || throw(DomainError(p, "the period to round to must be positive"))

# Multiples count from the start of year 0, or for weeks from its first Monday.
function floor(t::T, p::Period) where {T<:Dated}
    check_resolution(p)
    if p isa MonthPeriod
        months = 12 * year(t) + month(t) - 1
        y, m = fldmod(months - mod(months, value(Month(p))), 12)
        return T(y, m + 1)
    end
    moment = DateTime(t)
    return T(moment - mod(moment - DateTime(0, 1, p isa Week ? 3 : 1), Millisecond(p)))
end

floor(t::Time, p::TimePeriod) = Time(Nanosecond(floor(t.instant, p)))

function floor(x::FixedPeriod, p::P) where {P<:FixedPeriod}
    check_resolution(p)
    return p * Int64(fld(nanoseconds_in(x), nanoseconds_in(p)))
end

const Roundable = Union{TimeType,FixedPeriod}

ceil(x::Roundable, p::Period) = (below = floor(x, p); below == x ? below : below + p)

function round(x::Roundable, p::Period, mode::RoundingMode=RoundNearestTiesUp)
    below, above = floor(x, p), ceil(x, p)
    mode === RoundDown && return below
    mode === RoundUp && return above
    mode === RoundNearestTiesUp || throw(DomainError(mode, "times round down, up, or to the nearest with ties up"))
    return x - below < above - x ? below : above
end

for f in (:floor, :ceil, :round)
    @eval $f(x::Roundable, ::Type{P}) where {P<:Period} = $f(x, P(1))
end
round(x::Roundable, ::Type{P}, mode::RoundingMode) where {P<:Period} = round(x, P(1), mode)
trunc(t::TimeType, ::Type{P}) where {P<:Period} = floor(t, P)

# Months differ in length, so an item is always found from the start, never from the one before it.
const TimeRange = StepRange{<:TimeType,<:Period}

function steps_between(start::TimeType, step::Period, stop::TimeType)
    step isa FixedPeriod && return div(stop - start, step)
    steps = div(12 * (year(stop) - year(start)) + month(stop) - month(start), value(Month(step)))
    reached = start + steps * step
    return steps - Int(signbit(step) ? reached < stop : reached > stop)
end

Base.last_step(start::TimeType, step::Period, stop::TimeType) = start + steps_between(start, step, stop) * step
Base.length(r::TimeRange) = isempty(r) ? 0 : steps_between(first(r), step(r), last(r)) + 1
Base.iterate(r::TimeRange) = iterate(r, 0)
Base.iterate(r::TimeRange, done::Int) = done < length(r) ? (first(r) + done * step(r), done + 1) : nothing
Base.:(:)(start::T, step::Period, stop::T) where {T<:TimeType} = StepRange(start, step, stop)
