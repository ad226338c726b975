abstract type Shape{T} end
mutable struct Circle{T<:Real} <: Shape{T}
    const centre::NTuple{2,T}
    radius::T
end
struct Dot <: Shape{Int} end
const Disc = Circle{Float32}

println(supertype(Circle), " | ", supertypes(Dot), " | ", subtypes(Shape), " | ", subtypes(Signed)[end])
println(fieldnames(Circle), fieldtypes(Circle{Int}), fieldtype(Circle, :radius), fieldcount(Tuple{Int,Int}))
println(hasfield(Circle, :radius), isconst(Circle, :centre), isconst(Circle, :radius), hasproperty(Dot(), :x))
println(Circle{Int}.parameters, Circle{Int}.name.wrapper, Vector.body.name, Circle.var, Union{Int,Nothing}.a, Dot.instance)
println(map(f -> f(Circle{Int}), (isconcretetype, isabstracttype, isstructtype, ismutabletype, isbitstype, isprimitivetype)))
println(nameof(Circle), nameof(sin), parentmodule(Circle), parentmodule(sin), fullname(Base.Iterators))
println(Circle{Float32}, " ", Array{Int}, " ", Dict{K,Vector{V}} where {K,V<:Real}, " ", NTuple{5,Int}, " ", typeof(sin))
println(Val{(1, :a, 2.5, 'c', 0x01, true)}, " ", typeof((a=1, b="")), " ", Base.OneTo{Int}, " ", ComplexF32)

area(c::Circle) = 1
area(c::Circle{Int}, scale::T...) where {T<:Real} = 2
area(::Dot) = 3
println(length(methods(area)), length(methods(area, (Circle,))), hasmethod(area, Tuple{Dot}), hasmethod(area, (Int,)))
println(which(area, (Dot,)).sig, " ", first(split(string(which(area, (Circle{Int}, Int))), " @")))

module Inner
export shown
shown() = 1
hidden() = 2
end
println(names(Inner), :hidden in names(Inner; all=true), isconst(Inner, :shown))

mutable struct Ring
    const items::Vector{Any}
    next::Ring
    Ring(items) = (r = new(items); r.next = r)
end
shared = [1]
original = Ring(Any[shared, shared, Dict(shared => (shared, 2)), Set([1])])
copied = deepcopy(original)
println(copied.next === copied, copied.items[1] === copied.items[2], copied.items[1] === shared, copied.items == original.items)
println(copied.items[3][[1]][1] === copied.items[1])
println(Base.summarysize((zeros(1000), zeros(1000))) ÷ 8000, Base.summarysize(fill(zeros(1000), 2)) ÷ 8000, Core.svec(1), sizeof(1:3))
println(isdefined(Dot, :instance), isdefined(Int, :instance), isdefined(Int, :parameters), isdefined(Vararg{Int}, :N))
has_instance(T) = isdefined(T, :instance)
count_singletons(types) = count(has_instance, types)
println(count_singletons(DataType[iseven(i) ? Dot : Int for i in 1:20000]))
