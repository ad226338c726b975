using Printf
@printf("%d|%5d|%-5d|%05d|%+d|%.3d|%x|%#X|%o|%i\n", 1, 42, 42, -42, 3, 5, 255, 255, 8, 2.6)
@printf("%f|%8.2f|%-8.1e|%g|%G|%+.0f|%08.2f|%5.1f|%f\n", 1, pi, 1234.5, 1e-5, 1e20, 2.5, -1.5f0, NaN, -Inf)
@printf("%s|%5s|%-5s|%.2s|%c|%%|%*d|%.*f\n", :a, "é", [1], "αβγ", 'x', 4, 7, 1, 0.25)
println(@sprintf("%d and %s", (1, "two")...), Printf.format(Printf.Format("%3d"), 5))
@printf(stdout, "%s\n", 1f0)
println(try Printf.format(Printf.Format("%d"), 1, 2) catch e; e.msg end)
