# Defaults, keywords, varargs, destructuring and return types.
attempt(f) = try repr(f()) catch e string(typeof(e)) end

defaults(a, b=2a, c=b + 1, rest...) = (a, b, c, rest)
println(defaults(1), defaults(1, 5), defaults(1, 2, 3, 4), " ", length(methods(defaults)))

keywords(x=0; a=x + 1, b::Int=2a, others...) = (x, a, b, values(others))
println(keywords(), keywords(1; b=0), keywords(c=3, a=2), keywords(; Dict(:a => 7)...), keywords(; :z => 1, (a=1,)..., a=4))
a, point = 9, (b=1, c=2)
println(keywords(; a, point.b), keywords(; NamedTuple()...), " ", attempt(() -> keywords(b=1.5)))
needs(; k) = k
println(attempt(needs), " ", attempt(() -> needs(k=1, other=2)), " ", attempt(() -> defaults(1; k=2)))
by_keyword(x::S; y::T=1.0) where {S,T} = (S, T)
println(by_keyword(1), by_keyword('c'; y=:s))
noted = []
note(x) = (push!(noted, x); x)
keywords(note(1), a=note(2); b=note(3))
keywords(a=note(4), note(5))
println(noted)

rounded(x)::Int = x > 0 ? x : (return -1.0)
widened(x::T, ::Val{N}) where {T,N} = (inner()::T = N; inner())
println(rounded(2.0), " ", rounded(-1), " ", attempt(() -> rounded(0.5)), " ", widened(1.0, Val(3)))
counted(xs::Vararg{T,N}) where {T,N} = (T, N)
unpack((a, (b, c)), (; d, e), (f, g...)=(1, 2, 3)) = (a, b, c, d, e, f, g)
println(counted(1, 2), unpack((1, [2, 3]), (e=5, d=4)))

struct Scaler
    by::Int
end
(s::Scaler)(x, y=0; shift=0) = s.by * x + y + shift
(::Type{Scaler})(; by=1) = Scaler(by)
println(Scaler(2)(3), " ", Scaler(by=3)(1, 1; shift=10))

head, middle..., tail = 1:5
(p, q), r = (1, 2), 3
p, q = q, p
w = [1, 2]
w[2], w[1] = w
println((head, middle, tail, p, q, r, w), " ", attempt(() -> ((a, b, c) = (1, 2))))

describe(::Real) = "real"
describe(::Int; loud=false) = "int"
describe(::Integer; loud=false) = loud ? "INTEGER" : "integer"
println(@invoke(describe(1::Real)), " ", @invoke(describe(1::Integer; loud=true)), " ", @invokelatest(describe(0x1; loud=true)), " ", @invokelatest point.c)

@generated function unrolled(t::NTuple{N,T}, more...; scale=1) where {N,T}
    return :(scale * +($([:(t[$i]) for i in 1:N]...)), $T, $(length(more)))
end
@generated kind_of(x) = x <: Type ? QuoteNode(x) : :(-x)
println(unrolled((1, 2, 3), 'a'; scale=2), " ", kind_of(Int), " ", kind_of(4))
function nothing_yet end
println(length(methods(nothing_yet)), " ", 1 < note(2) <= 2 != 3, " ", [1, 5] .< 3 .< [4, 4], " ", length(noted))
