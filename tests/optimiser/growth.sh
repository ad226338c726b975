# Ten times the statements cost Kiln at most twelve times the instructions. The C compiler fails at once.
[ -z "${SANITIZERS:-}" ] || exit 0 # they do not run under valgrind
export KILN_BACKEND=cpu KILN_CC=false KILN_NUM_THREADS=1

instructions() { # STATEMENTS
    valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=counts \
        "$KILN" "$ROOT/tests/optimiser/files/long_kernel.jl" "$1" >log 2>&1 || true
    grep -q 'the C compiler .* failed' log || { cat log >&2 && exit 1; }
    sed -n 's/^summary: //p' counts
}

fixed=$(instructions 5)
short=$(instructions 55)
long=$(instructions 505)
((long - fixed <= 12 * (short - fixed))) || { echo "$fixed, $short and $long instructions" && exit 1; }
