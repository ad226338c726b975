# What the differential suite varies: element types, wrappers, shapes and operations.

struct Point
    x::Int16
    y::Float32
end
Base.:+(a::Point, b::Point) = Point(a.x + b.x, a.y + b.y)
Base.zero(::Type{Point}) = Point(0, 0)
Base.isless(a::Point, b::Point) = isless(a.x, b.x)  # ties differ in `y`, which shows whether a sort is stable
Base.adjoint(p::Point) = p
Base.transpose(p::Point) = p

const REALS = (Bool, Int8, UInt8, Int32, UInt32, Int64, Float32, Float64)
const NUMBERS = (REALS..., ComplexF32)
const ORDERED = (REALS..., Float16, Point)
const ANYTHING = (NUMBERS..., Float16, Point)

# Floats are small integers, so that sums are exact in any order and results can be compared with `isequal`.
sample(rng, ::Type{T}, dims) where {T<:Integer} = rand(rng, T, dims)
sample(rng, ::Type{T}, dims) where {T<:AbstractFloat} = T.(rand(rng, Int8, dims) .>> 3)
sample(rng, ::Type{Complex{T}}, dims) where {T} = complex.(sample(rng, T, dims), sample(rng, T, dims))
sample(rng, ::Type{Point}, dims) = Point.(rand(rng, Int8, dims) .>> 4, sample(rng, Float32, dims))

# Strews the values that comparisons get wrong.
function with_specials!(rng, A::Array{T}) where {T}
    T <: AbstractFloat && !isempty(A) || return A
    for special in (NaN, NaN, -0.0, -0.0, Inf, -Inf)
        rand(rng, Bool) && (A[rand(rng, 1:length(A))] = special)
    end
    return A
end

# Each has the size of the parent that it needs for an m by n result, and the function that wraps that parent.
const WRAPPERS = (
    dense = ((m, n) -> (m, n), (P, m, n) -> P),
    columns = ((m, n) -> (m, n + 1), (P, m, n) -> view(P, :, 2:n+1)),
    block = ((m, n) -> (m + 2, n + 1), (P, m, n) -> view(P, 2:m+1, 1:n)),
    strided = ((m, n) -> (2m, n), (P, m, n) -> view(P, 2m:-2:1, :)),
    gathered = ((m, n) -> (m, n), (P, m, n) -> view(P, collect(m:-1:1), :)),
    adjoint = ((m, n) -> (n, m), (P, m, n) -> P'),
    permuted = ((m, n) -> (n, 2, m), (P, m, n) -> view(PermutedDimsArray(P, (3, 1, 2)), :, :, 2)),
    nested = ((m, n) -> (m + 1, n), (P, m, n) -> transpose(reshape(view(P, 2:m+1, :), n, m))),
    reinterpreted = ((m, n) -> (m + 1, n), (P, m, n) -> reinterpret(eltype(P), view(reinterpret(Tuple{eltype(P)}, P), 1:m, :))),
)

# Empty and single; either side of a warp and a block; then enough for unrolling, several chunks and a radix sort.
const SHAPES = ((0, 3), (3, 0), (1, 1), (31, 1), (1, 32), (33, 2), (2, 255), (256, 1), (257, 3), (17, 65), (65, 70),
                (4099, 2), (3, 2731))
const LARGE_SHAPES = ((70_001, 1), (259, 257))

weight(x) = x isa Point ? Int(x.x) : x isa Complex ? Int(real(x)) : x isa Integer ? Int(x % Int8) : Int(x)
is_marked(x) = weight(x) % 3 == 1

# Composing x -> a*x + b is associative, but does not commute.
compose(f, g) = (f[1] * g[1], f[2] * g[1] + g[2])
affine(x) = (2weight(x) + 1, weight(x))

cube(A) = reshape(hcat(A, A), size(A, 1), 2, size(A, 2))

struct Operation
    name::String
    types::Tuple
    has_specials::Bool
    run::Function
end

operation(run, name, types; specials=false) = Operation(name, types, specials, run)

const OPERATIONS = [
    operation(A -> (copy(A), collect(A)), "copy", ANYTHING; specials=true),
    operation(A -> fill!(A, zero(eltype(A))), "fill!", ANYTHING),
    operation(A -> map(x -> (x, weight(x)), A), "map", ANYTHING),
    operation(A -> A .* A .+ 2 .- abs2.(A), "fused broadcast", NUMBERS),
    operation(A -> A .+ A[:, end:end] .+ A[end:end, :], "stretched broadcast", ANYTHING),
    operation(A -> weight.(A) .* (1:size(A, 1)) .- (1:size(A, 2))', "broadcast with ranges", ANYTHING),
    operation(A -> (A .= view(A, size(A, 1):-1:1, :)), "overlapping broadcast", ANYTHING),
    operation(A -> max.(A, reverse(A)), "max.", REALS; specials=true),
    operation(A -> sum(A), "sum", (NUMBERS..., Point)),
    operation(A -> (sum(A; dims=1), sum(A; dims=2)), "sum along", NUMBERS),
    operation(A -> sum(weight, cube(A); dims=(1, 3), init=5), "sum along two", ANYTHING),
    operation(A -> sum!(weight, similar(A, Int, 1, size(A, 2)), A), "sum!", ANYTHING),
    operation(A -> prod(x -> 2weight(x) + 1, A; init=3), "prod", ANYTHING),
    operation(A -> reduce(+, A), "reduce", NUMBERS),
    operation(A -> mapreduce(affine, compose, A; init=(3, 1)), "reduce in order", ANYTHING),
    operation(A -> mapreduce(affine, compose, A; dims=2, init=(3, 1)), "reduce in order along", ANYTHING),
    operation(A -> mapreduce((x, y) -> weight(x) * weight(y), +, A, A; init=0), "mapreduce of two", ANYTHING),
    operation(A -> (maximum(A), minimum(A; dims=1)), "maximum", REALS; specials=true),
    operation(A -> extrema(A), "extrema", REALS; specials=true),
    operation(A -> (count(is_marked, A), any(is_marked, A), all(is_marked, A; dims=2)), "count", ANYTHING),
    operation(A -> (findmax(A), findmin(A)), "findmax", ORDERED; specials=true),
    operation(A -> (findmax(A; dims=1), argmin(A; dims=2)), "findmax along", ORDERED; specials=true),
    operation(A -> (findall(is_marked, A), findall(is_marked, vec(A))), "findall", ANYTHING),
    operation(A -> (findfirst(is_marked, A), findlast(is_marked, A)), "findfirst", ANYTHING),
    operation(A -> cumsum(vec(A)), "cumsum", NUMBERS),
    operation(A -> (cumsum(A; dims=1), cumsum(A; dims=2)), "cumsum along", NUMBERS),
    operation(A -> accumulate(compose, affine.(A); init=(3, 1)), "accumulate in order", ANYTHING),
    operation(A -> accumulate(max, cube(A); dims=3), "accumulate max", REALS; specials=true),
    operation(A -> sort(vec(A)), "sort", ORDERED; specials=true),
    operation(A -> sort(vec(A); by=weight, rev=true), "sort by", ANYTHING),
    operation(A -> sort(vec(A); lt=(a, b) -> weight(a) >> 1 < weight(b) >> 1), "sort lt", ANYTHING),
    operation(A -> (sort(A; dims=1), sort!(A; dims=2)), "sort along", ORDERED; specials=true),
    operation(A -> (sortperm(vec(A); rev=true), sortperm(A; dims=2)), "sortperm", ORDERED; specials=true),
    operation(A -> (partialsort(vec(A), 1), partialsortperm(vec(A), 1:2)), "partialsort", ORDERED),
    operation(A -> (A[2:end, end:-2:1], A[:]), "slices", ANYTHING),
    operation(A -> (A[is_marked.(A)], A[vec(any(is_marked, A; dims=2)), :]), "masks", ANYTHING),
    operation(A -> A[[length(A) 1; 1 length(A)]], "gather", ANYTHING),
    operation(A -> (A[findall(is_marked, A)] .= Ref(zero(eltype(A))); A), "scatter", ANYTHING),
    operation(A -> (A[1:2:end, :] = A[end:-2:1, :]; A), "assign a slice", ANYTHING),
    operation(A -> (permutedims(A), permutedims(cube(A), (3, 2, 1))), "permutedims", ANYTHING),
    operation(A -> (vcat(A, A), cat(A, A; dims=3)), "concatenation", ANYTHING),
    operation(A -> repeat(A; inner=(2, 1), outer=(1, 2)), "repeat", ANYTHING),
    operation(A -> (circshift(A, (1, -2)), reverse(A; dims=2)), "circshift", ANYTHING),
    operation(A -> diff(A; dims=2), "diff", NUMBERS),
    operation(A -> (A == copy(A), isequal(A, reverse(A))), "equality", ANYTHING; specials=true),
    operation(A -> (mean(weight, A), mean(weight.(A); dims=1)), "mean", ANYTHING),
]
