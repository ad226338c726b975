# A launch that is refused gives the limit and what was asked for, and leaves the device usable.
using CUDA

mark!(a) = (a[1] += 1; nothing)
a = CUDA.zeros(Int, 1)

function attempt(; options...)
    try
        (@cuda launch=false mark!(a))(a; options...)
        println("launched")
    catch e
        println(first(split(sprint(showerror, e), ". ")))
    end
end

attempt(threads=2000)
attempt(threads=(64, 32))
attempt(threads=(1, 1, 65))
attempt(blocks=0)
attempt(blocks=(1, 70000))
attempt(threads=2.0)
attempt(threads=1)
println(Array(a))

for ex in (:(@cuda thread=2 mark!(a)), :(@cuda dynamic=true mark!(a)), :(@cuda launch=false threads=2 mark!(a)), :(@cuda mark!))
    try
        eval(ex)
    catch e
        println(first(split(e.msg, ". ")))
    end
end
