# Code that has become hot must notice what changes under it.

# A method is redefined between calls, and in the middle of a top-level loop.
step(x) = x + 1
total(n) = (s = 0; for i in 1:n s += step(i) end; s)
println(total(1000))
step(x::Int) = x + 2
println(total(1000))
function redefining(n)
    s = 0
    for i in 1:n
        i == 500 && @eval step(x::Int) = 0
        s += step(i) + invokelatest(step, i)
    end
    return s
end
println(redefining(1000), ' ', total(1000))

# A name that was missing is defined, and a constant is replaced.
late_total() = (s = 0; for i in 1:1000 s += i > 900 ? late(i) : 1 end; s)
println(try late_total() catch e typeof(e) end)
late(i) = 2
println(late_total())
const scale = 2
scaled() = sum(i -> scale * i, 1:1000)
println(scaled())
const scale = 0.5
println(scaled())

# Variables change type late in a loop, at top level too.
loose = 0
for i in 1:1000
    global loose += i == 700 ? 0.5 : 1
end
function drifting()
    x = 0
    for i in 1:3000
        x = i == 1000 ? x / 2 : i == 2000 ? complex(x) : i == 2500 ? (x, 1) : x isa Tuple ? x : x + 1
    end
    return x
end
println(loose, ' ', drifting())

# A handler sees the variables as they were at the throw.
function interrupted(a)
    s, last, seen = 0, nothing, Int[]
    try
        for i in 1:2000
            s += 1
            last = (i, seen)
            seen = [a[i]]
            s += a[i]
        end
    catch
        return s, last, seen
    end
end
println(interrupted(collect(1:1000)))

# An array is resized, and a field replaced, by what the loop calls.
@noinline shrink!(a, i) = i == 600 && resize!(a, 650)
function shrinking(a)
    s = 0
    for i in 1:1000
        shrink!(a, i)
        s += a[i]
    end
    return s
end
println(try shrinking(ones(Int, 1000)) catch e e.i end)
function growing(a, b)
    s = 0
    for i in 1:1000
        push!(b, i)
        s += a[end] + length(a)
    end
    return s
end
shared = [0]
println(growing(shared, shared))

# Another task changes a field while the loop waits.
function waiting(flag)
    turns = 0
    while flag[] < 500
        turns += 1
        yield()
    end
    return turns
end
flag = Ref(0)
@async for _ in 1:600
    flag[] += 1
    yield()
end
println(waiting(flag))

# Each turn's closure has its own variable, and a jump leaves two loops.
function closures()
    fs = []
    for i in 1:500
        x = i
        push!(fs, () -> x += 1)
        x *= 2
    end
    return sum(f -> f() + f(), fs)
end
function jumping()
    s = 0
    for i in 1:100, j in 1:100
        (s += j) > 300_000 && @goto done
    end
    s = -1
    @label done
    return s
end
println(closures(), ' ', jumping())

# A variable of the loop's body is unset again in each turn.
function fresh()
    count = 0
    for i in 1:1000
        isodd(i) && (x = i)
        count += @isdefined(x)
    end
    return count
end
println(fresh())

# Methods that call each other, with a result type that grows.
even(n) = n == 0 ? 0 : odd(n - 1) + 1
odd(n) = n == 0 ? 0.5 : n == 7 ? 1 // 2 : even(n - 1)
println([repr(even(i % 12)) for i in 1:600][end-11:end])
