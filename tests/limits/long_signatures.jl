# The right method is found however many types, variables or ancestors that takes.
key(::Pair{K}...) where {K} = K
key(_...) = :mixed
pairs_of(n) = Pair[1 => Val(i) for i in 1:n]
println((key(pairs_of(600)...), key(pairs_of(600)..., 1.0 => 1)))

const VARIABLES = [Symbol(:T, i) for i in 1:100]
@eval last_type($((:(::$T) for T in VARIABLES)...)) where {$(VARIABLES...)} = T100
println(last_type(1:99..., 'c'))

abstract type Level0 end
for i in 1:100
    @eval abstract type $(Symbol(:Level, i)) <: $(Symbol(:Level, i - 1)) end
end
struct Leaf <: Level100 end
(::Level0)() = :called
(::Type{<:Level0})(x) = :made
println((Leaf()(), Leaf(1)))

module Layer0 export deep; deep() = :found end
for i in 1:20
    @eval module $(Symbol(:Layer, i)) using ..$(Symbol(:Layer, i - 1)); export deep end
end
using .Layer20
println(deep())

# Past the limit, no method runs, however often it is tried.
too_many = pairs_of(20_000)
println([try key(too_many...) catch e; occursin("too many different parts", e.msg) end for _ in 1:2])
