# Dates and times of day in the proleptic Gregorian calendar, with no time zones or leap seconds.
module Dates

import Base: +, -, *, /, ==, isless, hash, div, rem, mod, gcd, lcm, abs, sign, signbit, zero, one, oneunit, iszero,
    isfinite, typemin, typemax, eps, convert, promote_rule, floor, ceil, round, trunc, print, show, parse, tryparse, in

export Period, DatePeriod, TimePeriod, Year, Quarter, Month, Week, Day, Hour, Minute, Second, Millisecond, Microsecond,
    Nanosecond, canonicalize, TimeType, Date, DateTime, Time, UTC, now, today,
    year, month, week, day, hour, minute, second, millisecond, microsecond, nanosecond, yearmonth, monthday,
    yearmonthday, dayofmonth, dayofweek, dayofyear, dayofquarter, quarterofyear, dayofweekofmonth, daysinmonth,
    daysinyear, isleapyear, dayname, dayabbr, monthname, monthabbr,
    firstdayofweek, lastdayofweek, firstdayofmonth, lastdayofmonth, firstdayofquarter, lastdayofquarter,
    firstdayofyear, lastdayofyear, tonext, toprev, tofirst, tolast,
    unix2datetime, datetime2unix, rata2datetime, datetime2rata, julian2datetime, datetime2julian,
    DateFormat, @dateformat_str, ISODateFormat, ISODateTimeFormat, ISOTimeFormat, RFC1123Format

include("periods.jl")
include("instants.jl")
include("calendar.jl")
include("arithmetic.jl")
include("formats.jl")

end
