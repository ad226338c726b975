# What the host's passes win, counted in the optimised graphs and the generated code.

expect() { # FILE PATTERN TEST COUNT
    local found
    found=$(grep -cE -- "$2" "$1" || true)
    test "${found:-missing}" "$3" "$4" || { echo "$1 has $found of /$2/, not $3 $4" && exit 1; }
}

# Each function's last form goes to NAME.graph and NAME.c.
"$KILN" --native=forced --dump=optimised "$ROOT/tests/tiers/files/loops.jl" |
    awk '/^function / { close(file); file = $2 ".graph" } file { print > file }'
"$KILN" --native=forced --dump=source "$ROOT/tests/tiers/files/loops.jl" |
    awk '/^static int f0_.*\)$/ { close(file); file = $3; sub(/^f0_/, "", file); sub(/\(.*/, ".c", file) }
         file { print > file } /^}/ { close(file); file = "" }'

# The loop has two copies, and only one of them can throw.
expect 'scale!.graph' 'store!' -eq 2
expect 'scale!.graph' 'raise' -eq 2

expect total_length.c 'retain|drop' -eq 0
expect magnitudes.c 'rt->evaluate' -eq 0
expect top-level.graph ' call ' -eq 0
expect top-level.graph 'mul_float' -eq 1

# A body that shares the generator runs in order, and says so once.
"$KILN" -t 2 -e 'x = zeros(4); for _ in 1:2; Threads.@threads for i in 1:4; x[i] = rand(); end; end' 2>note
expect note 'runs on one thread' -eq 1
