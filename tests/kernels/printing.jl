# A kernel's text appears at the next synchronisation, and a format's text is never taken for code.
using CUDA

struct Point
    x::Int32
    y::Float32
end

function report(p, n)
    @cuprintln("100% \"quoted\" \\ $n $(n > 1) $((n, 0.5f0)) $p $(typeof(n)) ", :name, " ", nothing)
    @cuprintf("%d %ld %5.1f %*d %c %s %%\n", n, Int8(-3), n, 4, 7, 'k', "text")
    @cushow p.x + 1
    return
end

@cuda report(Point(1, 2), 3)
synchronize()
println("done")
