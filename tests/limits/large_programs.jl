run_text(parts) = include_string(Main, join(parts, '\n'))

println(run_text([["f$i(x) = x + $i" for i in 1:20_000]; "f1(0) + f20000(0)"]))
println(run_text(["sum([", join(1:50_000, ", "), "])"]))
println(run_text(["function long(x)"; ["x += isodd(x) ? $i : 1" for i in 1:2000]; "end"; "sum(long, 1:300)"]))
