# Making static arrays. What a type such as `SVector` or `SMatrix{2}` leaves open comes from the items.

# The elements, in column-major order.
Base.Tuple(A::TupleArray) = getfield(A, :data)
@inline Base.Tuple(A::FieldArray) = ntuple(i -> getfield(A, i), Val(length(A)))
@inline Base.Tuple(A::StaticLike) = ntuple(i -> @inbounds(A[i]), Val(length(A)))
Base.splat_items(A::StaticArray) = Tuple(A)

@foldable function static_parameters(A::Type)
    body = Base.unwrap_unionall(A)
    while body.name !== Base.typename(StaticArray)
        body = supertype(body)
    end
    return (body.parameters...,)
end

# The element type that `A` states, or `otherwise`.
@foldable function stated_eltype(A::Type, otherwise::Type)
    return static_parameters(A)[2] isa TypeVar ? otherwise : static_parameters(A)[2]
end

# The size that `A` states, with `nothing` for each dimension that it leaves open; `nothing` if it states no rank.
@foldable function stated_size(A::Type)
    S = static_parameters(A)[1]
    return S isa TypeVar ? nothing : map(n -> n isa TypeVar ? nothing : n, (S.parameters...,))
end

# The size of an `A` with `count` items, which come from an array of size `offered` if that is not `nothing`.
@foldable function size_for(A::Type, count::Int, offered)
    stated = stated_size(A)
    stated === nothing && return something(offered, (count,))
    open = Base.count(isnothing, stated)
    open > 1 && offered !== nothing && length(offered) == length(stated) && return map(something, stated, offered)
    open > 1 && throw(DimensionMismatch("the size of $A is not known: give it as in SMatrix{2,3}"))
    known = prod(map(n -> something(n, 1), stated))
    return map(n -> something(n, known == 0 ? 0 : count ÷ known), stated)
end

@foldable function complete_type(A::Type, T::Type, dims::Tuple)
    return array_type(A <: MArray ? MArray : SArray, stated_eltype(A, T), dims)
end

# The type for an `A` made with no items to learn from.
@foldable function sized_type(A::Type)
    dims = stated_size(A)
    dims isa Dims || throw(DimensionMismatch("the size of $A is not known: give it as in SVector{3}"))
    A <: SizedArray && return sized_array_type(stated_eltype(A, Float64), dims)
    return A <: TupleArray ? complete_type(A, Float64, dims) : isconcretetype(A) ? A : A{Float64}
end

@foldable stated_length(A::Type) = length(sized_type(A))

function throw_count_mismatch(A, count)
    throw(DimensionMismatch(LazyString(A, " needs ", stated_length(A), " elements, got ", count)))
end

# An array of the concrete type `A`.
@inline function build(::Type{A}, items::Tuple) where {A<:StaticArray}
    length(items) == length(A) || throw_count_mismatch(A, length(items))
    T = eltype(A)
    converted = items isa Tuple{Vararg{T}} ? items : map(x -> convert(T, x), items)
    return A <: TupleArray ? Core.new(A, converted) : A(converted...)
end

@foldable common_type(items::Type) = afoldl(promote_type, Union{}, fieldtypes(items)...)

@inline function from_items(::Type{A}, items::Tuple, offered=nothing) where {A<:TupleArray}
    return build(complete_type(A, common_type(typeof(items)), size_for(A, length(items), offered)), items)
end
@inline from_items(::Type{A}, items::Tuple, offered=nothing) where {A<:FieldArray} = A(promote(items...)...)

# An array of the kind of `like`, with the given size and items.
@inline function result(like::AbstractArray, shape::Size, items::Tuple)
    T = isempty(items) ? eltype(like) : common_type(typeof(items))
    return build(similar_type(typeof(like), T, shape), items)
end

# The same, with `f(k)` as element `k`.
@inline tabulate(f, like::AbstractArray, shape::Size) = result(like, shape, ntuple(f, Val(prod(shape))))

# The same, with `f(i, j)` as the elements of a matrix.
@inline function tabulate_matrix(f, like::AbstractArray, ::Size{dims}) where {dims}
    return tabulate(k -> f((k - 1) % dims[1] + 1, (k - 1) ÷ dims[1] + 1), like, Size{dims}())
end

@inline (::Type{A})(items...) where {A<:TupleArray} = from_items(A, items)

for Family in (TupleArray, FieldArray)
    @eval @inline (::Type{A})(items::Tuple) where {A<:$Family} = from_items(A, items)
    @eval @inline (::Type{A})(source::AbstractArray) where {A<:$Family} = from_array(A, source)
    @eval @inline (::Type{A})(items::Base.Generator) where {A<:$Family} = sacollect(A, items)
end

@inline function from_array(::Type{A}, source::AbstractArray) where {A}
    # A vector of one array holds it, rather than being a copy of it.
    is_element = source isa stated_eltype(A, Union{}) || (source isa StaticArray && length(source) != 1)
    holds_one = stated_size(A) === (1,) && is_element
    holds_one && return from_items(A, (source,))
    source isa StaticLike && return from_items(A, Tuple(source), size(source))
    length(source) == stated_length(A) || throw_count_mismatch(A, length(source))
    return from_items(A, ntuple(k -> @inbounds(source[firstindex(source)+k-1]), Val(stated_length(A))))
end

@inline function sacollect(::Type{A}, itr) where {A<:StaticArray}
    count = stated_length(A)
    Base.haslength(itr) && length(itr) != count && throw_count_mismatch(A, length(itr))
    return from_items(A, Base.take_items(itr, Val(count)))
end

function (::Type{A})(::UndefInitializer) where {A<:MArray}
    isbitstype(eltype(sized_type(A))) ||
        throw(ArgumentError("an MArray made with `undef` must have plain-bits elements"))
    return Core.new(sized_type(A))
end

@inline convert(::Type{A}, source::AbstractArray) where {A<:StaticArray} = source isa A ? source : A(source)
@inline convert(::Type{A}, items::Tuple) where {A<:StaticArray} = A(items)
convert(::Type{T}, A::StaticArray) where {T<:Tuple} = convert(T, Tuple(A))

copy(A::StaticArray) = ismutable(A) ? build(typeof(A), Tuple(A)) : A
Base.copymutable(A::StaticArray) = build(array_type(MArray, eltype(A), size(A)), Tuple(A))

function similar(::Union{StaticArray,Type{<:StaticArray}}, ::Type{T}, ::Size{dims}) where {T,dims}
    return isbitstype(T) ? array_type(MArray, T, dims)(undef) : Array{T}(undef, dims)
end
similar(A::StaticArray, ::Type{T}) where {T} = similar(A, T, Size(A))
similar(A::StaticArray, shape::Size) = similar(A, eltype(A), shape)
similar(::Type{A}, ::Type{T}=eltype(A)) where {A<:StaticArray,T} = similar(A, T, Size(A))

## Filled arrays

@inline function filled_by(f, ::Type{A}) where {A}
    return build(sized_type(A), ntuple(_ -> f(eltype(sized_type(A))), Val(stated_length(A))))
end

zeros(::Type{A}) where {A<:StaticArray} = filled_by(zero, A)
ones(::Type{A}) where {A<:StaticArray} = filled_by(one, A)
zero(::Type{A}) where {A<:StaticArray} = zeros(A)
zero(A::StaticArray) = map(zero, A)
fill(x, ::Type{A}) where {A<:StaticArray} = from_items(A, ntuple(_ -> x, Val(stated_length(A))))

for f in (:rand, :randn, :(Random.randexp))
    @eval $f(::Type{A}) where {A<:StaticArray} = filled_by($f, A)
    @eval $f(rng::Random.AbstractRNG, ::Type{A}) where {A<:StaticArray} = filled_by(T -> $f(rng, T), A)
end
rand(rng::Random.AbstractRNG, ::Random.SamplerType{A}) where {A<:StaticArray} = rand(rng, A)

function rand(choices::AbstractArray, ::Type{A}) where {A<:StaticArray}
    return from_items(A, ntuple(_ -> rand(choices), Val(stated_length(A))))
end

@inline (::Type{A})(scaling::UniformScaling) where {A<:TupleArray} = scaled_identity(A, scaling.λ)

@inline function scaled_identity(::Type{A}, x) where {A}
    rows = size(sized_type(A), 1)
    return from_items(A, ntuple(k -> (k - 1) % rows == (k - 1) ÷ rows ? x : zero(x), Val(stated_length(A))))
end

one(::Type{A}) where {A<:StaticMatrix} = scaled_identity(A, one(eltype(sized_type(A))))
one(A::StaticMatrix) = one(typeof(A))

## SA[1, 2, 3] and SA{Float32}[1 2; 3 4]

struct SA{T} end
const SA_F32 = SA{Float32}
const SA_F64 = SA{Float64}

@inline literal(::Type{SA}, ::Size{dims}, items::Tuple) where {dims} = SArray{Tuple{dims...}}(items)
@inline literal(::Type{SA{T}}, ::Size{dims}, items::Tuple) where {T,dims} = SArray{Tuple{dims...},T}(items)

@inline getindex(sa::Type{<:SA}, items...) = literal(sa, Size(length(items)), items)
# Without this one, a kernel would take it for `T[...]`.
Base.@device @inline getindex(sa::Type{<:SA}, items...) = literal(sa, Size(length(items)), items)
@inline Base.typed_vcat(sa::Type{<:SA}, items::Number...) = literal(sa, Size(length(items)), items)
@inline Base.typed_hcat(sa::Type{<:SA}, items::Number...) = literal(sa, Size(1, length(items)), items)

@inline function Base.typed_hvcat(sa::Type{<:SA}, rows::Dims, items::Number...)
    all(==(rows[1]), rows) || throw(ArgumentError("the rows of SA[...] must have the same length"))
    return permutedims(literal(sa, Size(length(items) ÷ length(rows), length(rows)), items))
end
