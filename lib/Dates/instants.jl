# Points in time. Days are counted from 0000-12-31, which makes day 1 a Monday.

abstract type TimeType <: AbstractTime end
struct UTC end

struct UTInstant{P<:Period}
    periods::P
end
UTD(days::Integer) = UTInstant(Day(days))
UTM(milliseconds::Integer) = UTInstant(Millisecond(milliseconds))

struct Date <: TimeType
    instant::UTInstant{Day}
    Date(instant::UTInstant{Day}) = new(instant)
end

struct DateTime <: TimeType
    instant::UTInstant{Millisecond}
    DateTime(instant::UTInstant{Millisecond}) = new(instant)
end

const DAY_MS = 86_400_000

struct Time <: TimeType
    instant::Nanosecond
    Time(instant::Nanosecond) = new(mod(instant, Nanosecond(DAY_MS * 10^6)))
end

const Dated = Union{Date,DateTime}

value(t::Dated) = value(t.instant.periods)
value(t::Time) = value(t.instant)
days(t::Date) = value(t)
days(t::DateTime) = fld(value(t), DAY_MS)
time_of_day(t::Time) = value(t)
time_of_day(t::DateTime) = mod(value(t), DAY_MS) * 10^6

isleapyear(y::Integer) = y % 4 == 0 && (y % 100 != 0 || y % 400 == 0)
daysinmonth(y::Integer, m::Integer) = m == 2 ? 28 + isleapyear(y) : m in (4, 6, 9, 11) ? 30 : 31

# Years here start in March, which puts the leap day last. Five months then always make 153 days.
days_before_year(y::Integer) = 365y + fld(y, 4) - fld(y, 100) + fld(y, 400)

function totaldays(y::Integer, m::Integer, d::Integer)
    return days_before_year(y - (m < 3)) + div(153 * mod(m - 3, 12) + 2, 5) + d - 306
end

function yearmonthday(count::Integer)
    since_march = count + 305
    y = fld(400 * since_march, 146_097) + 1
    while days_before_year(y) > since_march
        y -= 1
    end
    in_year = since_march - days_before_year(y)
    months = div(5 * in_year + 2, 153)
    m = mod1(months + 3, 12)
    return (y + (m < 3), m, in_year - div(153 * months + 2, 5) + 1)
end

function in_range(unit::String, x::Real, allowed::UnitRange{Int})
    x in allowed || throw(ArgumentError("$unit: $x out of range ($allowed)"))
    return Int(x)
end

function Date(y::Real, m::Real=1, d::Real=1)
    month = in_range("Month", m, 1:12)
    return Date(UTD(totaldays(Int(y), month, in_range("Day", d, 1:daysinmonth(Int(y), month)))))
end

function Time(h::Real, mi::Real=0, s::Real=0, ms::Real=0, us::Real=0, ns::Real=0)
    seconds = 3600 * in_range("Hour", h, 0:23) + 60 * in_range("Minute", mi, 0:59) + in_range("Second", s, 0:59)
    microseconds = 1000 * in_range("Millisecond", ms, 0:999) + in_range("Microsecond", us, 0:999)
    return Time(Nanosecond(10^9 * seconds + 1000 * microseconds + in_range("Nanosecond", ns, 0:999)))
end

function DateTime(y::Real, m::Real=1, d::Real=1, h::Real=0, mi::Real=0, s::Real=0, ms::Real=0)
    (h, mi, s, ms) == (24, 0, 0, 0) && return DateTime(Date(y, m, d) + Day(1))
    return DateTime(Date(y, m, d), Time(h, mi, s, ms))
end

function DateTime(date::Date, time::Time=Time(0))
    value(time) % 10^6 == 0 || throw(InexactError(:DateTime, DateTime, time))
    return DateTime(UTM(value(date) * DAY_MS + div(value(time), 10^6)))
end

# The fields from periods given in any order.
function field_values(parts::Tuple, units::Tuple)
    all(p -> typeof(p) in units, parts) || throw(ArgumentError("only periods of $(join(units, ", ")) may be given"))
    return map(P -> (i = findlast(p -> p isa P, parts); i === nothing ? Int(P <: DatePeriod) : value(parts[i])), units)
end

const DATE_UNITS = (Year, Month, Day)
const TIME_UNITS = (Hour, Minute, Second, Millisecond, Microsecond, Nanosecond)
units_of(::Type{Date}) = DATE_UNITS
units_of(::Type{DateTime}) = (DATE_UNITS..., TIME_UNITS[1:4]...)
units_of(::Type{Time}) = TIME_UNITS

for T in (Date, DateTime, Time)
    @eval (::Type{$T})(part::Period, others::Period...) = $T(field_values((part, others...), units_of($T))...)
end

Date(t::Dated) = Date(UTD(days(t)))
DateTime(t::DateTime) = t
Time(t::Union{DateTime,Time}) = Time(Nanosecond(time_of_day(t)))
convert(::Type{Date}, t::DateTime) = Date(t)
convert(::Type{DateTime}, t::Date) = DateTime(t)
convert(::Type{Time}, t::DateTime) = Time(t)
promote_rule(::Type{Date}, ::Type{DateTime}) = DateTime

typemin(::Type{Time}) = Time(0)
typemax(::Type{Time}) = Time(Nanosecond(-1))
typemin(::Type{Date}) = Date(-252522163911150, 1, 1)
typemax(::Type{Date}) = Date(252522163911149, 12, 31)
typemin(::Type{DateTime}) = DateTime(-146138511, 1, 1)
typemax(::Type{DateTime}) = DateTime(146138512, 12, 31, 23, 59, 59)
eps(::Union{Date,Type{Date}}) = Day(1)
eps(::Union{DateTime,Type{DateTime}}) = Millisecond(1)
eps(::Union{Time,Type{Time}}) = Nanosecond(1)

for (f, op) in ((:isless, :<), (:(==), :(==)))
    @eval $f(a::Dated, b::Dated) = $op(map(value, promote(a, b))...)
    @eval $f(a::Time, b::Time) = $op(value(a), value(b))
end
hash(t::Dated, h::UInt) = hash(value(DateTime(t)), h)
hash(t::Time, h::UInt) = hash(value(t), h)

const UNIX_EPOCH = totaldays(1970, 1, 1) * DAY_MS
const JULIAN_EPOCH = totaldays(-4713, 11, 24) * DAY_MS + DAY_MS ÷ 2

unix2datetime(seconds::Real) = DateTime(UTM(UNIX_EPOCH + trunc(Int64, 1000 * seconds)))
datetime2unix(t::DateTime) = (value(t) - UNIX_EPOCH) / 1000
rata2datetime(count::Integer) = DateTime(Date(UTD(count)))
datetime2rata(t::Dated) = days(t)
datetime2epochms(t::DateTime) = value(t - DateTime(0))
epochms2datetime(count::Integer) = DateTime(0) + Millisecond(count)
julian2datetime(count::Real) = DateTime(UTM(JULIAN_EPOCH + round(Int64, DAY_MS * count)))
datetime2julian(t::DateTime) = (value(t) - JULIAN_EPOCH) / DAY_MS

now(::Type{UTC}) = unix2datetime(time())
today() = Date(now())

function now()
    seconds = time()
    fields = zeros(Int64, 8) # a `struct tm`, whose sixth word is the offset from UTC
    ccall(:localtime_r, Ptr{Cvoid}, (Ref{Int64}, Ptr{Int64}), floor(Int64, seconds), fields)
    return unix2datetime(seconds + fields[6])
end
