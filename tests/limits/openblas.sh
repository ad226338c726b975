# OpenBLAS would wait for ever for buffers that a cap refuses. Under any cap, a product is right and nothing hangs.
. "$ROOT/tests/files/check.sh"
[ -z "${SANITIZERS:-}" ] || exit 0 # they reserve terabytes
export KILN_NUM_THREADS=1 MALLOC_ARENA_MAX=1

capped() ( # KIB PROGRAM OPTION...
    ulimit -v "$1"
    "$KILN" "${@:3}" -e "using LinearAlgebra; A = ones(120, 120); $2"
)

for cap in 200000 300000 400000 500000 700000; do
    prints "true true" capped $cap 'print(all(==(120), A * A), " ", (A + I) \ A ≈ A / 121)'
done
exits 1 'leaves no room' capped 260000 'svd(A)'
exits 1 'OutOfMemoryError' capped 400000 'BLAS.set_num_threads(8)'

# Its buffer is mapped when it is loaded, so later arrays can't take the room.
prints 120.0 capped 400000 'BLAS.get_num_threads(); held = []
    try while true push!(held, Vector{UInt8}(undef, 2^24)) end catch end
    pop!(held); print((A * A)[1])'

# Parallel callers would each need a buffer too.
for cap in 450000 550000; do
    prints true capped $cap 'products!(all, A) = Threads.@threads for C in all for _ in 1:200 mul!(C, A, A) end end
        results = [zero(A) for _ in 1:3]; A * A; products!(results, A); print(all(==(120A), results))' -t 3
done
