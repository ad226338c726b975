# Without a working C compiler, kernels give a clear error and host code gives the right answer.
. "$ROOT/tests/files/check.sh"
export KILN_CACHE_DIR=$PWD/cache
square=$ROOT/tests/faults/files/square.jl
loop='function f(n) s = 0; for i in 1:n s += i % 7 end; s end; println(f(1000))'

fake() { # NAME COMMAND
    printf '#!/bin/bash\n%s\n' "$2" >"$1"
    chmod +x "$1"
}
fake killed 'kill -9 $$'
fake ancient 'echo "unrecognized option" >&2; exit 1'
fake garbling 'while [ "$1" != -o ]; do shift; done; echo garbage >"$2"'

KILN_CC=$PWD/absent exits 1 'was not found' "$KILN" "$square"
KILN_CC=$PWD/killed exits 1 'Killed' "$KILN" "$square"
KILN_CC=$PWD/ancient exits 1 'unrecognized option' "$KILN" "$square"
KILN_CC=$PWD/garbling exits 1 'could not be loaded' "$KILN" "$square"
for compiler in absent killed ancient garbling; do
    KILN_CC=$PWD/$compiler exits 0 3003 "$KILN" --native=forced -e "$loop"
done

# Kiln is killed while it compiles, and the next run works.
fake killing 'kill -9 $PPID; exec cc "$@"'
KILN_CC=$PWD/killing exits 137 '' "$KILN" "$square"
prints '[1, 4, 9]' "$KILN" "$square"
