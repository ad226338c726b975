# The fields of a date or time, the names of days and months, and moving to a notable day.

const MONTH_NAMES = ("January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
                     "November", "December")
const DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

for names in (MONTH_NAMES, DAY_NAMES), (number, name) in enumerate(names), spelling in unique([name, name[1:3]])
    @eval const $(Symbol(spelling)) = $number
    @eval $(Expr(:export, Symbol(spelling)))
end

yearmonthday(t::Dated) = yearmonthday(days(t))
yearmonth(t::Dated) = yearmonthday(t)[1:2]
monthday(t::Dated) = yearmonthday(t)[2:3]
year(t::Dated) = yearmonthday(t)[1]
month(t::Dated) = yearmonthday(t)[2]
day(t::Dated) = yearmonthday(t)[3]
dayofmonth(t::Dated) = day(t)
dayofweek(t::Dated) = mod1(days(t), 7)
dayofyear(t::Dated) = days(t) - totaldays(year(t), 1, 0)
dayofquarter(t::Dated) = days(t) - days(firstdayofquarter(t)) + 1
dayofweekofmonth(t::Dated) = cld(day(t), 7)
quarterofyear(t::Dated) = cld(month(t), 3)
quarter(t::Dated) = quarterofyear(t)
isleapyear(t::Dated) = isleapyear(year(t))
daysinmonth(t::Dated) = daysinmonth(yearmonth(t)...)
daysinyear(t::Union{Integer,Dated}) = 365 + isleapyear(t)

# An ISO week belongs to the year of its Thursday.
week(t::Dated) = cld(dayofyear(Date(UTD(days(t) - dayofweek(t) + Thursday))), 7)

for (f, P, count) in ((:hour, Hour, 24), (:minute, Minute, 60), (:second, Second, 60),
                      (:millisecond, Millisecond, 1000), (:microsecond, Microsecond, 1000),
                      (:nanosecond, Nanosecond, 1000))
    @eval $f(t::Union{DateTime,Time}) = div(time_of_day(t), $(unit_size(P))) % $count
end

for (P, f) in zip(UNITS, (year, quarter, month, week, day, hour, minute, second, millisecond, microsecond, nanosecond))
    @eval (::Type{$P})(t::TimeType) = $P($f(t))
end

dayname(number::Integer) = DAY_NAMES[number]
dayname(t::Dated) = dayname(dayofweek(t))
monthname(number::Integer) = MONTH_NAMES[number]
monthname(t::Dated) = monthname(month(t))
dayabbr(t::Union{Integer,Dated}) = dayname(t)[1:3]
monthabbr(t::Union{Integer,Dated}) = monthname(t)[1:3]

for (i, name) in enumerate(DAY_NAMES)
    @eval $(Symbol(:is, lowercase(name)))(t::Dated) = dayofweek(t) == $i
end

for P in (Week, Month, Quarter, Year)
    @eval $(Symbol(:firstdayof, unit_name(P)))(t::Dated) = floor(t, $P)
    @eval $(Symbol(:lastdayof, unit_name(P)))(t::Dated) = floor(t, $P) + $P(1) - Day(1)
end

function search(holds, t::TimeType, step::Period, limit::Integer)
    for k in 0:limit-1
        holds(t + k * step) && return t + k * step
    end
    throw(ArgumentError("Adjustment limit reached: $limit iterations"))
end

function tonext(holds::Function, t::TimeType; step::Period=Day(1), limit::Integer=10000, same::Bool=false)
    return search(holds, same ? t : t + step, step, limit)
end
toprev(holds::Function, t::TimeType; step::Period=Day(-1), keywords...) = tonext(holds, t; step, keywords...)
tonext(t::Dated, weekday::Integer; same::Bool=false) = tonext(d -> dayofweek(d) == weekday, t; same)
toprev(t::Dated, weekday::Integer; same::Bool=false) = toprev(d -> dayofweek(d) == weekday, t; same)
tofirst(t::Dated, weekday::Integer; of::Type=Month) = tonext(floor(t, of), weekday; same=true)
tolast(t::Dated, weekday::Integer; of::Type=Month) = toprev(floor(t, of) + of(1), weekday)
