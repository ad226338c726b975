# Closures share variables that change, and copy those that do not.
function counter()
    n = 0
    return () -> (n += 1), () -> n
end
up, peek_at = counter()
up(); up()
println(peek_at())

println([f() for f in [() -> i for i in 1:3]])
function from_while()
    made, i = [], 0
    while i < 3
        i += 1
        j = i
        push!(made, () -> (i, j))
    end
    return [f() for f in made]
end
println(from_while())
assigned_later() = (x = 1; f = () -> x; x = 2; f())
function assigned_in_loop()
    local x
    made = []
    for i in 1:2
        x = i
        push!(made, () -> x)
    end
    return [f() for f in made]
end
println(assigned_later(), " ", assigned_in_loop())

function mutual(n)
    even(k) = k == 0 || odd(k - 1)
    odd(k) = k != 0 && even(k - 1)
    factorial(k) = k <= 1 ? 1 : k * (() -> factorial(k - 1))()
    return even(n), factorial(n)
end
println(mutual(5))

function several(scale)
    f(x::Int) = x * scale
    f(x::String, times=2; sep="-") = times == 1 ? x : x * sep * f(x, times - 1; sep)
    return f(2), f("a"), f("b", 3; sep="+")
end
println(several(10))

function with_statics(v::Array{T,N}) where {T,N}
    kind(::T) = "own"
    kind(_) = "other"
    deeper = () -> (x::T) -> (T, N, x)
    pairing(x::S, ::T) where {S<:Real} = S
    return kind(v[1]), kind("s"), deeper()(v[1]), pairing(1, v[1])
end
println(with_statics([1.5]))

adder(a) = b -> c -> a + b + c
converter(T) = x -> T(x)
println(adder(1)(2)(3), " ", isbits(adder(1)), " ", repr(converter(Float32)(1)), " ", adder(1) isa Function, " ", adder(5).a)
v = [3, 1, 2]
println(v[findfirst(x -> x == end, [5, 3, 9])], " ", v[sum(i for i in 2:end) - 4])
println(map(((a, b),) -> a * b, [(1, 2), (3, 4)]), " ", ((a; k=2) -> a * k)(4), " ", (function (xs...) length(xs) end)(1, 2))
println(map([1, 2], [3, 4]) do a, b
    a > 1 && return 0
    a + b
end)
for k in 1:2
    twice(x) = 2x + k
    print(twice(1), " ")
end
let T = Int
    only_that(::T) = true
    println(applicable(only_that, 1), " ", applicable(only_that, 1.0))
end

# A type with a free variable is captured like any other value.
constantly(x) = () -> x
println(all(_ -> constantly(Complex.body)() === Complex.body, 1:500))
