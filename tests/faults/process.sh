# A closed pipe, Ctrl-C, a fork and a failed allocation.
. "$ROOT/tests/files/check.sh"

# The reader goes away, and the program ends.
prints 1 bash -c '"$KILN" -e "for i in 1:10^12 println(i) end" 2>/dev/null | head -n 1'

# Ctrl-C comes from another process, once the endless work has started.
interrupt='run(`sh -c "(sleep 0.3; kill -INT $(getpid())) >/dev/null 2>&1 &"`)'
exits 130 InterruptException "$KILN" --native=forced -e "
    function spin(n) x = 1; while x != n x = 3x % 1000003 end; x end
    spin(1); $interrupt; spin(0)"
for native in off forced; do
    exits 130 InterruptException "$KILN" --native=$native -e "
        fib(n) = n < 2 ? n : fib(n - 1) + fib(n - 2)
        fib(20); $interrupt; fib(200)"
done
exits 130 InterruptException "$KILN" -t 3 -e "
    fib(n) = n < 2 ? n : fib(n - 1) + fib(n - 2)
    work(out, n) = Threads.@threads for i in 1:3 out[i] = fib(n) end
    work(zeros(Int, 3), 2); $interrupt; work(zeros(Int, 3), 200)"
exits 130 InterruptException "$KILN" -e "using CUDA
    function spin(a, n) for i in 1:n a[1] = 3a[1] % 1000003 + i end end
    a = CUDA.ones(Int, 1); @cuda spin(a, 1); $interrupt; @cuda blocks=(10^9, 1000) spin(a, 10); synchronize()"

# The child of a fork has none of the pool's threads.
KILN_NUM_THREADS=4 prints $'child 2000000\nparent 2000000' "$KILN" -e 'using CUDA
    total(a) = sum(a .+ 1)
    a = CUDA.ones(Int, 10^6); total(a); flush(stdout)
    child = ccall(:fork, Cint, ())
    child == 0 || ccall(:waitpid, Cint, (Cint, Ptr{Cint}, Cint), child, C_NULL, 0)
    println(child == 0 ? "child " : "parent ", total(a))'

prints $'OutOfMemoryError()\n3' "$KILN" -e 'try zeros(2^44) catch e println(e) end; println(sum(ones(Int, 3)))'
