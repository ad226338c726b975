# An array's bytes as elements of another type. With `reshape`, a first dimension comes or goes; without, it is scaled.

struct ReinterpretArray{T,N,S,A<:AbstractArray,IsReshaped} <: AbstractArray{T,N}
    parent::A
end

function check_reinterpretable(::Type{T}, ::Type{S}) where {T,S}
    isbitstype(T) || throw(ArgumentError("cannot reinterpret `$S` as `$T`, type `$T` is not a bits type"))
    isbitstype(S) || throw(ArgumentError("cannot reinterpret `$S` as `$T`, type `$S` is not a bits type"))
    sizeof(T) == sizeof(S) || min(sizeof(T), sizeof(S)) > 0 ||
        throw(ArgumentError("cannot reinterpret `$S` as `$T`, as only one of them has size zero"))
    return nothing
end

function reinterpret(::Type{T}, A::AbstractArray{S,N}) where {T,S,N}
    T === S && return A
    A isa ReinterpretArray{S,N,<:Any,<:Any,false} && return reinterpret(T, A.parent)
    check_reinterpretable(T, S)
    if sizeof(T) != sizeof(S)
        N > 0 || throw(ArgumentError(
            "cannot reinterpret a zero-dimensional `$S` array to `$T` which is of a different size"))
        size(A, 1) * sizeof(S) % sizeof(T) == 0 || throw(ArgumentError(
            "cannot reinterpret an `$S` array to `$T` whose first dimension has size `$(size(A, 1))`. The resulting array would have a non-integral first dimension."))
    end
    return ReinterpretArray{T,N,S,typeof(A),false}(A)
end

function reinterpret(::typeof(reshape), ::Type{T}, A::AbstractArray{S,N}) where {T,S,N}
    T === S && return A
    check_reinterpretable(T, S)
    sizeof(T) == sizeof(S) && return ReinterpretArray{T,N,S,typeof(A),true}(A)
    max(sizeof(T), sizeof(S)) % min(sizeof(T), sizeof(S)) == 0 ||
        throw(ArgumentError(
            "`reinterpret(reshape, T, a)` requires that one of `sizeof(T)` and `sizeof(eltype(a))` divides the other"))
    sizeof(T) < sizeof(S) && return ReinterpretArray{T,N + 1,S,typeof(A),true}(A)
    N > 0 && size(A, 1) * sizeof(S) == sizeof(T) ||
        throw(ArgumentError(
            "`reinterpret(reshape, $T, a)` where `eltype(a)` is $S requires that `size(a, 1)` be $(sizeof(T) ÷ sizeof(S))"))
    return ReinterpretArray{T,N - 1,S,typeof(A),true}(A)
end

function size(R::ReinterpretArray{T,N,S,A,IsReshaped}) where {T,N,S,A,IsReshaped}
    dims = size(R.parent)
    sizeof(T) == sizeof(S) && return dims
    IsReshaped || return (dims[1] * sizeof(S) ÷ sizeof(T), tail(dims)...)
    return sizeof(T) < sizeof(S) ? (sizeof(S) ÷ sizeof(T), dims...) : tail(dims)
end

parent(R::ReinterpretArray) = R.parent
IndexStyle(::Type{<:ReinterpretArray}) = IndexLinear()
residence(::Type{<:ReinterpretArray{<:Any,<:Any,<:Any,A}}) where {A} = residence(A)
similar(R::ReinterpretArray, ::Type{T}, dims::Dims) where {T} = similar(R.parent, T, dims)
dataids(R::ReinterpretArray) = dataids(R.parent)
elsize(::Type{<:ReinterpretArray{T}}) where {T} = sizeof(T)
unsafe_convert(::Type{Ptr{P}}, R::ReinterpretArray{T,N,S}) where {P,T,N,S} = Ptr{P}(unsafe_convert(Ptr{S}, R.parent))
@loops_by_index ReinterpretArray

function strides(R::ReinterpretArray{T,N,S}) where {T,N,S}
    sizeof(T) == sizeof(S) && return strides(R.parent)
    strides(R.parent) == size_to_strides(1, size(R.parent)...) || throw(ArgumentError("Parent must be contiguous"))
    return size_to_strides(1, size(R)...)
end

# The fewest elements of S that hold a whole number of elements of T, and that number.
@foldable function reinterpret_group(::Type{T}, ::Type{S}) where {T,S}
    (has_gaps(T) || has_gaps(S)) &&
        throw(ArgumentError("Kiln can't reinterpret an array of $S as $T: a primitive of an odd width needs a type of its size"))
    bytes = lcm(sizeof(T), sizeof(S))
    return bytes ÷ sizeof(S), bytes ÷ sizeof(T)
end

# The group that element `i` is in, as a tuple of T; the parent's index before that group; the place of `i` in it.
@inline function read_group(R::ReinterpretArray{T,N,S}, i::Int) where {T,N,S}
    sources, targets = reinterpret_group(T, S)
    before = (i - 1) ÷ targets * sources + firstindex(R.parent) - 1
    group = ntuple(k -> @inbounds(R.parent[before+k]), Val(sources))
    return Core.bitcast(NTuple{targets,T}, group), before, (i - 1) % targets + 1
end

# An array of primitives of an odd width has gaps between them.
@foldable has_gaps(T::Type) = sizeof(T) != Core.stride_of(T)
@inline is_addressed(R::ReinterpretArray{T,N,S}) where {T,N,S} = R.parent isa Array && !has_gaps(T) && !has_gaps(S)

@inline function getindex(R::ReinterpretArray{T,N,S}, i::Int) where {T,N,S}
    @boundscheck checkbounds(R, i)
    is_addressed(R) && return Core.load(R.parent, Core.bitcast(Ptr{T}, R.parent.ptr), i - 1)
    sizeof(T) == sizeof(S) && return Core.bitcast(T, @inbounds R.parent[i-1+firstindex(R.parent)])
    group, _, place = read_group(R, i)
    return @inbounds group[place]
end

@inline function setindex!(R::ReinterpretArray{T,N,S}, x, i::Int) where {T,N,S}
    @boundscheck checkbounds(R, i)
    value = convert(T, x)::T
    if is_addressed(R)
        Core.store!(R.parent, Core.bitcast(Ptr{T}, R.parent.ptr), i - 1, value)
    elseif sizeof(T) == sizeof(S)
        @inbounds R.parent[i-1+firstindex(R.parent)] = Core.bitcast(S, value)
    else
        group, before, place = read_group(R, i)
        sources = Core.bitcast(NTuple{reinterpret_group(T, S)[1],S}, with_entry(group, value, place))
        for k in 1:length(sources)
            @inbounds R.parent[before+k] = sources[k]
        end
    end
    return R
end
