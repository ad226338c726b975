# Stderr counts too, since a loop that runs on one thread says so there.
. "$ROOT/tests/files/check.sh"

prints "$(printf '19999 44800\n4 BoundsError\n%.0s' 1 2 3)" bash -c '"$KILN" -t 4 "$ROOT/tests/parallel/files/sharing.jl" 2>&1'
