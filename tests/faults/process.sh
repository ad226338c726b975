# A closed pipe, Ctrl-C, a fork and a failed allocation.
. "$ROOT/tests/files/check.sh"

# The reader goes away. The program ends with an error, and keeps what it has written elsewhere.
unread() { "$KILN" -e "$1" | head -n 1; }
exits 1 'Broken pipe' unread 'write(open("kept", "w"), "text"); for i in 1:10^12 println(i) end'
prints text cat kept
exits 1 'what a kernel printed could not be written' unread 'using CUDA
    while true @cuda (() -> @cuprintln(1))(); synchronize() end'
prints caught "$KILN" -e 'try write(open(`true`, "w"), "a"^10^7) catch; println("caught") end'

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

# Threads that never end: alone, in lockstep, waiting for each other, and under --check. The device works afterwards.
for options in --native=off --native=forced --check; do
    KILN_BACKEND=cpu prints "$(printf 'InterruptException() 64\n%.0s' 1 2 3 4 5)" "$KILN" $options -e "using CUDA
        counted(a, n) = for i in 1:n a[threadIdx().x] = 3a[threadIdx().x] % 1000003 + i end
        function apart(a, n) x = threadIdx().x; while n > 0 && x > 0 x = 3x % 1000003 end; a[threadIdx().x] = x end
        together(a, n) = while n > 0 sync_threads() end
        waits(a, n) = while CUDA.atomic_add!(pointer(a), 0) < n end
        fib(n) = n < 2 ? n : fib(n - 1) + fib(n - 2)
        calls(a, n) = a[threadIdx().x] = fib(min(n, 80))
        for kernel in (counted, apart, together, waits, calls)
            a = CUDA.ones(Int, 64); @cuda threads=64 kernel(a, 0)
            try
                ${interrupt/0.3/0.1}; @cuda threads=64 kernel(a, 10^15)
            catch e
                println(e, ' ', sum(CUDA.ones(Int, 64)))
            end
        end"
done

# A call into C cannot be stopped, so that takes two.
exits 130 $'kept\nERROR: a second Ctrl-C' "$KILN" -e "${interrupt/0.3/0.3; kill -INT \$(getpid()); sleep 0.2}
    lock = zeros(Int, 8); println(:kept)
    for _ in 1:2 ccall(:pthread_mutex_lock, Cint, (Ptr{Int},), lock) end"

# The child of a fork has none of the pool's threads.
KILN_NUM_THREADS=4 prints $'child 2000000\nparent 2000000' "$KILN" -e 'using CUDA
    total(a) = sum(a .+ 1)
    a = CUDA.ones(Int, 10^6); total(a); flush(stdout)
    child = ccall(:fork, Cint, ())
    child == 0 || ccall(:waitpid, Cint, (Cint, Ptr{Cint}, Cint), child, C_NULL, 0)
    println(child == 0 ? "child " : "parent ", total(a))'

# Nor does it have the compiler that is running in the background, which the parent goes on using.
printf '#!/bin/sh\nsleep 0.3\nexec cc "$@"\n' >slow-cc && chmod +x slow-cc
KILN_CC=$PWD/slow-cc KILN_CACHE_DIR=cache prints $'child\nparent' bash -c '"$KILN" -e "$1" 2>&1' _ '
    churn(n) = (s = 0; for i in 1:n s += i % 7 end; s)
    has(prefix) = isdir("cache") && any(startswith(prefix), readdir("cache"))
    while !has("work-") churn(10^5) end
    child = ccall(:fork, Cint, ())
    child == 0 || ccall(:waitpid, Cint, (Cint, Ptr{Cint}, Cint), child, C_NULL, 0)
    foreach(_ -> (churn(10^6); sleep(0.05)), 1:10)
    println(child == 0 ? "child" : "parent")'

prints $'OutOfMemoryError()\n3' "$KILN" -e 'try zeros(2^44) catch e println(e) end; println(sum(ones(Int, 3)))'
