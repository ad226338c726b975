# Runs the generated programs that are named as arguments, each between two marks. Julia and Kiln both run this file.

module Harness

export Point, Nest, Cell, Holder, Thrown, INPUTS, whole, which_method, classify, last_of, opaque, bump!, note, report,
       for_each_size

struct Point
    x::Int
    y::Float32
end
Base.:+(a::Point, b::Point) = Point(a.x + b.x, a.y + b.y)

struct Nest{T}
    point::Point
    item::T
end

mutable struct Cell
    value::Int
    next::Union{Cell,Nothing}
end

struct Holder
    list::Vector{Int}
    extra::Union{Nothing,Real}
end

struct Thrown <: Exception
    payload::Any
end

const INPUTS = Any[(1, 2, 0.5, 3), (4, -3, -2.25, 1.5), (0, 7, 1e10, 2), (typemax(Int), 2147483647, 3.0, 5)]

const SIZES = [(4, 3, 0), (0, 0, 1), (1, 1, -1), (2, 0, typemax(Int)), (5, 2, typemin(Int) + 3), (8, 1, 2^31), (9, 0, 1)]
for_each_size(f, more) = foreach(((n, w, far),) -> f(n + more, w, far), SIZES)

whole(x::Integer) = x % Int
whole(x::AbstractFloat) = abs(x) < 1f9 ? trunc(Int, 8x) : -1

which_method(::Nothing, y) = 1
which_method(x::Integer, y::Integer) = 2
which_method(x::T, y::T) where {T<:AbstractFloat} = sizeof(T)
which_method(x, y) = 3

classify(x) = 0
classify(::Integer) = 1
classify(::Union{Nothing,Missing}) = 2
classify(::Type) = 3
classify(::Type{Int}) = 4
classify(::Type{T}) where {T<:AbstractFloat} = 5
classify(x::Tuple) = 6 + length(x)
classify(x::Tuple{T,T}) where {T} = 20 + classify(x[1])
classify(x::Nest) = 30 + classify(x.item)
classify(::Function) = 40

last_of(x) = x
last_of(x, rest...) = last_of(rest...)

@noinline opaque(x) = x
bump!(cell) = cell.value += 1

describe(x::Number) = print(typeof(x), ':', x, ' ')
describe(x) = print(x, ' ')
describe(x::Type) = print(replace(string(x), "Main." => "", "Harness." => ""), ' ')
describe(x::Union{Tuple,NamedTuple,Pair,Array}) = foreach(describe, x)
describe(x::Cell) = describe((x.value, x.next === nothing ? nothing : x.next.value))
describe(x::Union{Point,Nest,Holder,Thrown,Some}) = foreach(i -> describe(getfield(x, i)), 1:nfields(x))
describe(x::Exception) = print(nameof(typeof(x)), ' ')

const notes_left = Ref(0)

@noinline function note(x)
    (notes_left[] -= 1) >= 0 && describe(x)
    return
end

function report(f, args...)
    notes_left[] = 200
    describe(try f(args...) catch e e end)
    println()
end

end

any(contains("kernel") ∘ basename, ARGS) && include("emulation.jl")
any(contains("array") ∘ basename, ARGS) && include("arrays.jl")

for path in ARGS
    println("#begin")
    flush(stdout)
    try
        Base.include(Module(:Program), abspath(path))
    catch e
        println("INVALID ", first(sprint(showerror, e), 2000))
    end
    println("#end")
end
