using Dates

d, t = Date(2024, 1, 31), DateTime(1999, 12, 31, 23, 59, 58, 250)
println((d + Month(1), d - Year(1) + Day(1), Date(2025) - d, t + Second(2), Time(23) + Hour(2), Date(0, 3, 1) - Day(1)))
println((dayname(d), week(Date(2021, 1, 3)), dayofyear(Date(2024, 12, 31)), lastdayofmonth(d + Day(1)), tonext(d, Monday)))
println(join(d:Month(1):Date(2024, 4, 30), " "), " ", floor(t, Minute(15)), " ", round(t, Second), " ", ceil(d, Week))
println(canonicalize(Millisecond(93_784_005)), "; ", Hour(1) + Minute(30), "; ", Hour(1) == Minute(60), " ", Day(7) ÷ Day(2))
println(Dates.format(t, "e, d u yy II:MM p"), " ", DateTime("20240229_0815", "yyyymmdd_HHMM"), " ", Date("3 March 2001", dateformat"d U y"))
println(datetime2unix(t), " ", unix2datetime(0), " ", tryparse(Date, "2023-02-29"), " ", Time("08:15:00.5"))
println(all(n -> Dates.value(Date(yearmonthday(Date(Dates.UTD(n)))...)) == n, -800:997:800_000))
println([d], [Second(1)], " ", Dates.days(Month(1)), " ", Dates.seconds(Millisecond(1500)), " ", DateTime("2020-01-02T24:00:00"))
@assert tryparse(Date, "202", dateformat"yyyymmdd") === nothing
