. "$ROOT/tests/files/check.sh"

compile() {
    # shellcheck disable=SC2086
    cc ${SANITIZERS:-} -std=c99 -pedantic -Wall -Werror -I"$ROOT/include" "$1" -L"$BUILD" -Wl,-rpath,"$BUILD" -lkiln -pthread -o "$2"
}

compile "$ROOT/tests/embedding/files/api.c" api
./api

compile "$ROOT/examples/embedding/embed.c" embed
prints 'y[1] = 4, mean square = 8' ./embed "$ROOT/examples/embedding/saxpy.jl"
exits 1 'No such file' ./embed absent.jl

# The library exports nothing else, and never ends the process or takes a signal.
prints '' awk '$3 !~ /^kiln_/' <(nm -D --defined-only "$BUILD/libkiln.so")
prints '' awk '$2 ~ /^(exit|signal|sigaction)@/' <(nm -D --undefined-only "$BUILD/libkiln.so")
