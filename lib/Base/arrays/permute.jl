# Permutations, of elements and of dimensions.

function isperm(p)
    seen = falses(length(p))
    for k in p
        (1 <= k <= length(p) && !seen[k]) || return false
        seen[k] = true
    end
    return true
end
isperm(p::Tuple) = all(ntuple(k -> k in p, Val(length(p))))

function invperm(p::AbstractVector)
    isperm(p) || throw(ArgumentError("argument is not a permutation"))
    inverse = similar(p)
    for k in eachindex(p)
        inverse[p[k]] = k
    end
    return inverse
end

@foldable function invperm(p::Tuple)
    isperm(p) || throw(ArgumentError("argument is not a permutation"))
    return ntuple(k -> findfirst(==(k), p)::Int, Val(length(p)))
end

permute!(v::AbstractArray, p::AbstractVector) = (v[:] = v[p]; v)
invpermute!(v::AbstractArray, p::AbstractVector) = (v[p] = v; v)

## Dimensions

struct PermutedDimsArray{T,N,perm,iperm,P<:AbstractArray} <: AbstractArray{T,N}
    parent::P
end

@inline function checked_dim_order(A::AbstractArray{T,N}, perm) where {T,N}
    length(perm) == N || throw(ArgumentError("expected permutation of size $N, but length(perm)=$(length(perm))"))
    order = ntuple(d -> Int(perm[d]), Val(N))
    isperm(order) || throw(ArgumentError("$perm is not a permutation"))
    return order
end

@inline function PermutedDimsArray(A::AbstractArray{T,N}, perm) where {T,N}
    order = checked_dim_order(A, perm)
    return PermutedDimsArray{T,N,order,invperm(order),typeof(A)}(A)
end

permuted(t::Tuple, order::Tuple) = map(d -> t[d], order)

parent(A::PermutedDimsArray) = A.parent
size(A::PermutedDimsArray{T,N,perm}) where {T,N,perm} = permuted(size(A.parent), perm)
axes(A::PermutedDimsArray{T,N,perm}) where {T,N,perm} = permuted(axes(A.parent), perm)
strides(A::PermutedDimsArray{T,N,perm}) where {T,N,perm} = permuted(strides(A.parent), perm)
residence(::Type{PermutedDimsArray{T,N,perm,iperm,P}}) where {T,N,perm,iperm,P} = residence(P)
elsize(::Type{PermutedDimsArray{T,N,perm,iperm,P}}) where {T,N,perm,iperm,P} = elsize(P)
similar(A::PermutedDimsArray, ::Type{T}, dims::Dims) where {T} = similar(A.parent, T, dims)
dataids(A::PermutedDimsArray) = dataids(A.parent)
unsafe_convert(::Type{Ptr{S}}, A::PermutedDimsArray) where {S} = unsafe_convert(Ptr{S}, A.parent)
@loops_by_index PermutedDimsArray

@inline function getindex(A::PermutedDimsArray{T,N,perm,iperm}, I::Vararg{Int,N}) where {T,N,perm,iperm}
    @boundscheck checkbounds(A, I...)
    return @inbounds A.parent[permuted(I, iperm)...]
end

@inline function setindex!(A::PermutedDimsArray{T,N,perm,iperm}, x, I::Vararg{Int,N}) where {T,N,perm,iperm}
    @boundscheck checkbounds(A, I...)
    @inbounds A.parent[permuted(I, iperm)...] = x
    return A
end

permutedims(A::AbstractArray, perm) = permutedims!(similar(A, permuted(axes(A), checked_dim_order(A, perm))), A, perm)
permutedims(A::AbstractMatrix) = permutedims(A, (2, 1))
permutedims(v::AbstractVector) = reshape(v, (1, length(v)))

function permutedims!(dest::AbstractArray, src::AbstractArray, perm)
    order = checked_dim_order(src, perm)
    axes(dest) == permuted(axes(src), order) || throw(DimensionMismatch("destination tensor of incorrect size"))
    if is_local(dest) && is_local(src)
        copy_permuted!(dest, unalias(dest, src), invperm(order))
    else
        assign_elements!(dest, PermutedDimsArray(src, order))
    end
    return dest
end

copy_permuted!(dest, src, inverse::Tuple) =
    foreach_index(@inline(I -> (@inbounds dest[I...] = src[permuted(I, inverse)...])), axes(dest))
