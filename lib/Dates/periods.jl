# Lengths of time: a count of one unit, or a sum of several.

abstract type AbstractTime end
abstract type Period <: AbstractTime end
abstract type DatePeriod <: Period end
abstract type TimePeriod <: Period end

# A unit's size is in months for the first three, and in nanoseconds for the rest.
for (name, Kind, unit, size) in (
    (:Year, DatePeriod, "year", 12), (:Quarter, DatePeriod, "quarter", 3), (:Month, DatePeriod, "month", 1),
    (:Week, DatePeriod, "week", 604_800 * 10^9), (:Day, DatePeriod, "day", 86_400 * 10^9),
    (:Hour, TimePeriod, "hour", 3600 * 10^9), (:Minute, TimePeriod, "minute", 60 * 10^9),
    (:Second, TimePeriod, "second", 10^9), (:Millisecond, TimePeriod, "millisecond", 10^6),
    (:Microsecond, TimePeriod, "microsecond", 1000), (:Nanosecond, TimePeriod, "nanosecond", 1),
)
    @eval struct $name <: $Kind
        value::Int64
        $name(count::Number) = new(count)
    end
    @eval $name(p::Period) = convert($name, p)
    @eval $name(text::AbstractString) = $name(parse(Int64, text))
    @eval unit_name(::Type{$name}) = $unit
    @eval unit_size(::Type{$name}) = $size
end

const MonthPeriod = Union{Year,Quarter,Month}
const FixedPeriod = Union{Week,Day,Hour,Minute,Second,Millisecond,Microsecond,Nanosecond}
const UNITS = (Year, Quarter, Month, Week, Day, Hour, Minute, Second, Millisecond, Microsecond, Nanosecond)

value(p::Period) = p.value
months_in(p::Period) = p isa MonthPeriod ? Int128(value(p)) * unit_size(typeof(p)) : Int128(0)
nanoseconds_in(p::Period) = p isa FixedPeriod ? Int128(value(p)) * unit_size(typeof(p)) : Int128(0)

# A month counts as a twelfth of the mean Gregorian year.
toms(p::FixedPeriod) = Int64(round(nanoseconds_in(p) // 10^6))
toms(p::MonthPeriod) = Int64(months_in(p)) * 2_629_746_000.0
tons(p::FixedPeriod) = Int64(nanoseconds_in(p))
days(p::FixedPeriod) = Int64(div(toms(p), 86_400_000))
days(p::MonthPeriod) = toms(p) / 86_400_000
seconds(p::FixedPeriod) = unit_size(typeof(p)) < 10^9 ? value(p) / (10^9 ÷ unit_size(typeof(p))) : value(Second(p))

for Family in (MonthPeriod, FixedPeriod)
    @eval promote_rule(::Type{P}, ::Type{Q}) where {P<:$Family,Q<:$Family} = unit_size(P) < unit_size(Q) ? P : Q
    @eval isless(p::$Family, q::$Family) = months_in(p) + nanoseconds_in(p) < months_in(q) + nanoseconds_in(q)
end

function convert(::Type{P}, p::Period) where {P<:Period}
    p isa P && return p
    (P <: MonthPeriod) == (p isa MonthPeriod) || throw(MethodError(convert, (P, p)))
    count, excess = divrem(months_in(p) + nanoseconds_in(p), unit_size(P))
    excess == 0 || throw(InexactError(:convert, P, p))
    return P(count)
end

zero(::Union{P,Type{P}}) where {P<:Period} = P(0)
oneunit(::Type{P}) where {P<:Period} = P(1)
oneunit(p::Period) = oneunit(typeof(p))
one(::Union{P,Type{P}}) where {P<:Period} = 1
typemin(::Type{P}) where {P<:Period} = P(typemin(Int64))
typemax(::Type{P}) where {P<:Period} = P(typemax(Int64))
iszero(p::Period) = value(p) == 0
isfinite(::AbstractTime) = true
sign(p::Period) = sign(value(p))
signbit(p::Period) = signbit(value(p))
abs(p::P) where {P<:Period} = P(abs(value(p)))
Base.Broadcast.broadcastable(x::AbstractTime) = Ref(x)

(+)(x::AbstractTime) = x
(-)(p::P) where {P<:Period} = P(-value(p))
(*)(p::P, x::Real) where {P<:Period} = P(value(p) * x)
(*)(x::Real, p::Period) = p * x
(/)(p::P, x::Real) where {P<:Period} = P(value(p) / x)
(/)(p::Period, q::Period) = /(map(value, promote(p, q))...)
div(p::P, x::Real, mode::RoundingMode) where {P<:Period} = P(div(value(p), x, mode))
div(p::Period, q::Period, mode::RoundingMode) = div(map(value, promote(p, q))..., mode)

for f in (:rem, :mod, :gcd, :lcm)
    @eval $f(p::Period, q::Period) = promote_type(typeof(p), typeof(q))($f(map(value, promote(p, q))...))
end

for op in (:+, :-)
    @eval $op(p::P, q::P) where {P<:Period} = P($op(value(p), value(q)))
end

print(io::IO, p::P) where {P<:Period} = print(io, value(p), " ", unit_name(P), abs(value(p)) == 1 ? "" : "s")
show(io::IO, p::Period) = print(io, typeof(p), "(", value(p), ")")
show(io::IO, ::MIME"text/plain", p::Period) = print(io, p)

# One period for each unit that has a count, the longest first.
struct CompoundPeriod <: AbstractTime
    periods::Vector{Period}
    function CompoundPeriod(parts::AbstractVector{<:Period})
        merged = Period[P(sum(p -> p isa P ? value(p) : 0, parts; init=0)) for P in UNITS]
        return new(filter!(!iszero, merged))
    end
end
CompoundPeriod(parts::Period...) = CompoundPeriod(Period[parts...])

const AnyPeriod = Union{Period,CompoundPeriod}

periods(p::Period) = Period[p]
periods(p::CompoundPeriod) = p.periods
months_in(p::CompoundPeriod) = sum(months_in, p.periods; init=Int128(0))
nanoseconds_in(p::CompoundPeriod) = sum(nanoseconds_in, p.periods; init=Int128(0))
toms(p::CompoundPeriod) = sum(toms, p.periods; init=0.0)
convert(::Type{CompoundPeriod}, p::Period) = CompoundPeriod(p)
convert(::Type{P}, p::CompoundPeriod) where {P<:Period} = sum(part -> convert(P, part), p.periods; init=P(0))

(+)(p::AnyPeriod, q::AnyPeriod) = CompoundPeriod(Period[periods(p)..., periods(q)...])
(-)(p::CompoundPeriod) = CompoundPeriod(Period[-part for part in p.periods])
(-)(p::AnyPeriod, q::AnyPeriod) = p + -q
(==)(p::AnyPeriod, q::AnyPeriod) = months_in(p) == months_in(q) && nanoseconds_in(p) == nanoseconds_in(q)
hash(p::AnyPeriod, h::UInt) = hash(months_in(p), hash(nanoseconds_in(p), h))

function isless(p::AnyPeriod, q::AnyPeriod)
    months_in(p) == months_in(q) == 0 || throw(MethodError(isless, (p, q)))
    return nanoseconds_in(p) < nanoseconds_in(q)
end

# The same length of time, in the longest units that fit.
function canonicalize(p::AnyPeriod)
    months, nanoseconds = months_in(p), nanoseconds_in(p)
    parts = Period[Year(div(months, 12)), Month(rem(months, 12))]
    for P in UNITS[4:end]
        count, nanoseconds = divrem(nanoseconds, unit_size(P))
        push!(parts, P(count))
    end
    return CompoundPeriod(parts)
end

show(io::IO, p::CompoundPeriod) = isempty(p.periods) ? print(io, "empty period") : join(io, p.periods, ", ")

Base.sleep(p::Period) = sleep(toms(p) / 1000)
Base.Timer(p::Period; interval::Period=Second(0)) = Timer(toms(p) / 1000; interval=toms(interval) / 1000)
Base.timedwait(is_done, p::Period; pollint::Period=Millisecond(100)) = timedwait(is_done, toms(p) / 1000; pollint=toms(pollint) / 1000)
