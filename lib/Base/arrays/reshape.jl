# The same elements in another shape.

struct ReshapedArray{T,N,P<:AbstractArray,MI<:Tuple} <: AbstractArray{T,N}
    parent::P
    dims::NTuple{N,Int}
    mi::MI      # always empty; Julia's type has this parameter, and programs print it
end
ReshapedArray(A::AbstractArray{T}, dims::Dims{N}, ::Tuple=()) where {T,N} =
    ReshapedArray{T,N,typeof(A),Tuple{}}(A, dims, ())

function check_dims(dims::Tuple)
    all(n -> n >= 0, dims) || throw(ArgumentError("invalid array dimensions $dims: none may be negative"))
    return nothing
end

function reshape(A::AbstractArray, dims::Dims)
    check_dims(dims)
    prod(dims) == length(A) ||
        throw(DimensionMismatch("parent has $(length(A)) elements, which is incompatible with size $dims"))
    A isa AbstractVector && length(dims) == 1 && return A
    return ReshapedArray(A isa ReshapedArray ? A.parent : A, dims)
end

function reshape(A::Array{T}, dims::Dims{N}) where {T,N}
    checked_length(dims...) == length(A) ||
        throw(DimensionMismatch("new dimensions $dims must be consistent with array length $(length(A))"))
    ndims(A) == N && size(A) == dims && return A
    return Core.new(Array{T,N}, A.ptr, A.mem, dims)
end

reshape(A::AbstractArray, dims::Union{Integer,Colon,AbstractUnitRange}...) = reshape(A, dims)
function reshape(A::AbstractArray, dims::Tuple{Vararg{Union{Integer,Colon,PlainAxis}}})
    omitted = count(n -> n isa Colon, dims)
    omitted == 0 && return reshape(A, to_shape(dims))
    omitted == 1 ||
        throw(DimensionMismatch("new dimensions $dims may have at most one omitted dimension specified by `Colon()`"))
    given = prod(map(n -> n isa Colon ? 1 : to_shape(n), dims))
    (given == 0 ? isempty(A) : length(A) % given == 0) ||
        throw(DimensionMismatch("array size $(length(A)) must be divisible by the product of the new dimensions $dims"))
    rest = given == 0 ? 0 : length(A) ÷ given
    return reshape(A, map(n -> n isa Colon ? rest : to_shape(n), dims))
end

# With N dimensions: the last takes in those that are dropped.
function reshape(A::AbstractArray, ::Val{N}) where {N}
    N == ndims(A) && return A
    N == 0 && return reshape(A, ())
    return reshape(A, ntuple(d -> Int(d < N ? size(A, d) : prod(drop_axes(size(A), Val(N - 1)))), Val(N)))
end

vec(A::AbstractArray) = reshape(A, (Int(length(A)),))
vec(v::AbstractVector) = v

function dropdims(A::AbstractArray{T,N}; dims) where {T,N}
    for d in dims
        1 <= d <= N || throw(ArgumentError("dropped dims must be in range 1:ndims(A)"))
        size(A, d) == 1 || throw(ArgumentError("dropped dims must all be size 1"))
        count(==(d), dims) == 1 || throw(ArgumentError("dropped dims must be unique"))
    end
    return reshape(A, ntuple(k -> size(A, nth_other(dims, k)), Val(N - length(dims))))
end

# The `k`th dimension that is not among `dims`.
function nth_other(dims, k::Int)
    d = 0
    while k > 0
        d += 1
        k -= !(d in dims)
    end
    return d
end

function insertdims(A::AbstractArray{T,N}; dims) where {T,N}
    M = N + length(dims)
    for d in dims
        1 <= d <= M || throw(ArgumentError("inserted dims must be in range 1:$M"))
        count(==(d), dims) == 1 || throw(ArgumentError("inserted dims must be unique"))
    end
    return reshape(A, ntuple(d -> d in dims ? 1 : size(A, d - count(<(d), dims)), Val(M)))
end

size(R::ReshapedArray) = R.dims
parent(R::ReshapedArray) = R.parent
IndexStyle(::Type{<:ReshapedArray}) = IndexLinear()
residence(::Type{<:ReshapedArray{<:Any,<:Any,P}}) where {P} = residence(P)
similar(R::ReshapedArray, ::Type{T}, dims::Dims) where {T} = similar(R.parent, T, dims)
dataids(R::ReshapedArray) = dataids(R.parent)
@loops_by_index ReshapedArray

@inline function getindex(R::ReshapedArray, i::Int)
    @boundscheck checkbounds(R, i)
    return @inbounds R.parent[i-1+firstindex(R.parent)]
end

@inline function setindex!(R::ReshapedArray, x, i::Int)
    @boundscheck checkbounds(R, i)
    @inbounds R.parent[i-1+firstindex(R.parent)] = x
    return R
end

elsize(::Type{<:ReshapedArray{<:Any,<:Any,P}}) where {P} = elsize(P)
pointer(R::ReshapedArray) = pointer(R.parent)
unsafe_convert(::Type{Ptr{S}}, R::ReshapedArray) where {S} = unsafe_convert(Ptr{S}, R.parent)

function strides(R::ReshapedArray)
    steps = strides(R.parent)
    isempty(steps) && return size_to_strides(1, R.dims...)
    steps == size_to_strides(steps[1], size(R.parent)...) || throw(ArgumentError("Input is not strided."))
    return size_to_strides(steps[1], R.dims...)
end
