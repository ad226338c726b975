# Which variable a name stands for, and how long it lasts.
attempt(f) = try repr(f()) catch e; e isa UndefVarError ? "undefined $(e.var)" : string(typeof(e)) end

x = 1
let x = x + 1, y = x * 10
    println((x, y))
end
for i in 1:2
    global x += i
end
println(x)

function fresh_each_turn()
    seen = Bool[]
    for i in 1:3
        push!(seen, @isdefined(late))
        late = i
    end
    return seen
end
println(fresh_each_turn())

function reuse()
    i = 0
    for outer i in 1:4 end
    j = 0
    for j in 1:4 end
    return i, j
end
println(reuse())

function nested_heads()
    found = []
    for i in 1:3, j in i:3
        push!(found, (i, j))
        i = 100
        j == 3 && length(found) > 4 && break
        j == 1 && continue
    end
    return found
end
println(nested_heads())

function typed()
    total::Float64 = 0
    local count::Int8
    count = 3
    bump() = (total += 1; count = 4.0)
    return bump(), total, count
end
println(typed(), " ", attempt(() -> (n::Int = 1.5)))
limit::Float32 = 2
limit = 3
println(repr(limit))

read_first() = (y = x; x = 2; y)
sometimes(c) = (c && (v = 1); v)
captured_sometimes(c) = (c && (v = 1); () -> v)
println(attempt(read_first), ", ", attempt(() -> sometimes(false)), ", ", attempt(captured_sometimes(false)), ", ", captured_sometimes(true)())

function order(a)
    pair = (a, (a += 1), a)
    v = [10, 20, 30]
    i = 1
    v[i] += (i = 2)
    return pair, v
end
println(order(1))
counter = 0
bump!() = (global counter += 1)
println(counter + bump!() + counter)

let hidden = 0
    global next_id() = (hidden += 1)
end
next_id()
println(next_id())
struct Tagged{T} end
for (T, label) in ((Int, "int"), (Float32, "single"))
    Base.string(::Tagged{T}) = label
end
println(string(Tagged{Int}()), " ", string(Tagged{Float32}()))

const first_of, rest_of... = 1, 2, 3
const Pairing{T<:Real} = Tuple{T,T}
println(first_of, rest_of, " ", isconst(Main, :rest_of), " ", Pairing{Int})

function collatz(n)
    steps = 0
    @label again
    n == 1 && @goto done
    n = iseven(n) ? n ÷ 2 : 3n + 1
    steps += 1
    @goto again
    @label done
    return steps
end
println(collatz(27), " ", sort!(collect((a -> (b = 2; Base.@locals))(1))))
_, second, _ = 1, 2, 3
println(second, " ", begin local inner = 5; inner end, " ", @isdefined(inner))

# As in a loop, what the innermost body assigns to an outer variable lasts for one turn.
println([(i += 1) for i in 1:2 for j in 1:2])
