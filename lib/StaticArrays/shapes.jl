# Reshaping, transposing and joining.

@inline reshape(A::StaticArray, shape::Size) = build(similar_type(A, shape), Tuple(A))
vec(A::StaticArray) = reshape(A, Size(length(A)))
reverse(v::StaticVector) = result(v, Size(v), reverse(Tuple(v)))

@inline function flipped(f, A::StaticMatrix{M,N}) where {M,N}
    return tabulate_matrix((i, j) -> f(@inbounds A[j+(i-1)*M]), A, Size(N, M))
end

adjoint(A::StaticMatrix) = flipped(adjoint, A)
transpose(A::StaticMatrix) = flipped(transpose, A)
permutedims(A::StaticMatrix) = flipped(identity, A)
permutedims(v::StaticVector{N}) where {N} = reshape(v, Size(1, N))

const StaticBlock = Union{StaticVector,StaticMatrix,StaticRow}

function throw_join_mismatch(A, B)
    throw(DimensionMismatch(LazyString("cannot join arrays of sizes ", size(A), " and ", size(B))))
end

hcat(A::StaticBlock) = result(A, Size(size(A, 1), size(A, 2)), Tuple(A))

@inline function hcat(A::StaticBlock, B::StaticBlock)
    size(A, 1) == size(B, 1) || throw_join_mismatch(A, B)
    return result(A, Size(size(A, 1), size(A, 2) + size(B, 2)), (Tuple(A)..., Tuple(B)...))
end

vcat(A::StaticBlock) = A

@inline function vcat(A::StaticBlock, B::StaticBlock)
    ndims(A) == ndims(B) == 1 && return result(A, Size(length(A) + length(B)), (Tuple(A)..., Tuple(B)...))
    size(A, 2) == size(B, 2) || throw_join_mismatch(A, B)
    return permutedims(hcat(permutedims(hcat(A)), permutedims(hcat(B))))
end

for f in (:hcat, :vcat)
    @eval @inline function $f(A::StaticBlock, B::StaticBlock, C::StaticBlock, others::StaticBlock...)
        return afoldl($f, A, B, C, others...)
    end
end

@inline vcat(v::StaticVector, x::Number) = vcat(v, SVector(x))
@inline vcat(x::Number, v::StaticVector) = vcat(SVector(x), v)

@inline Base.circshift(v::StaticVector{N}, shift::Integer) where {N} = tabulate(k -> v[mod1(k - shift, N)], v, Size(v))
