# Stderr counts too, since a loop that runs on one thread says so there.
. "$ROOT/tests/files/check.sh"

prints "$(printf '19999 44800\n4 BoundsError\n%.0s' 1 2 3)" bash -c '"$KILN" -t 4 "$ROOT/tests/parallel/files/sharing.jl" 2>&1'

# A reshape is a new array, but its elements are the shared one's.
reshaped='cells = [[0], [0]]; Threads.@threads for i in 1:4; reshape(cells, 2, 1)[1] = [i]; end'
exits 0 'stores a reference in a shared object' "$KILN" -t 2 -e "$reshaped"
