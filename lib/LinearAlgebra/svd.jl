# The singular value decomposition, A == U * Diagonal(S) * Vt, and what follows from it.

struct SVD{T,Tr,M<:AbstractArray{T},C<:AbstractVector{Tr}} <: Factorization{T}
    U::M
    S::C
    Vt::M
end

svd!(A::AbstractMatrix; full::Bool=false) = SVD(factor_svd!(residence(A), A, full ? 'A' : 'S')...)
svdvals!(A::AbstractMatrix) = factor_svd!(residence(A), A, 'N')[2]

root_copy(A::AbstractVecOrMat) = reshape(dense_copy(root_type(eltype(A)), A), Val(2))
svd(A::AbstractVecOrMat; full::Bool=false) = svd!(root_copy(A); full)
svdvals(A::AbstractVecOrMat) = svdvals!(root_copy(A))
svdvals(F::SVD) = F.S
svdvals(x::Number) = abs(x)

size(F::SVD) = (size(F.U, 1), size(F.Vt, 2))
components(::SVD) = ((:U, "U factor"), (:S, "singular values"), (:V, "V factor"))
shown_components(::SVD) = ((:U, "U factor"), (:S, "singular values"), (:Vt, "Vt factor"))
getproperty(F::SVD, name::Symbol) = name === :V ? getfield(F, :Vt)' : getfield(F, name)
adjoint(F::SVD) = SVD(copy(F.Vt'), F.S, copy(F.U'))
AbstractArray(F::SVD) = F.U[:, 1:length(F.S)] * (F.S .* F.Vt[1:length(F.S), :])

default_rtol(A, atol::Real) = atol > 0 ? 0.0 : minimum(size(A)) * eps(real(float(eltype(A))))

# How many singular values count as more than zero.
significant(S::AbstractVector, atol::Real, rtol::Real) = isempty(S) ? 0 : count(>(max(atol, rtol * maximum(S))), S)

rank(A::AbstractVecOrMat; atol::Real=0.0, rtol::Real=default_rtol(A, atol)) =
    isempty(A) ? 0 : significant(svdvals(A), atol, rtol)
rank(F::SVD; atol::Real=0.0, rtol::Real=default_rtol(F, atol)) = significant(F.S, atol, rtol)
rank(x::Number) = iszero(x) ? 0 : 1

function pinv(F::SVD; atol::Real=0.0, rtol::Real=default_rtol(F, atol))
    kept = 1:significant(F.S, atol, rtol)
    return F.Vt[kept, :]' * (F.S[kept] .\ F.U[:, kept]')
end
pinv(A::AbstractMatrix; options...) = pinv(svd(A); options...)
pinv(A::AbstractMatrix, rtol::Real) = pinv(A; rtol)
pinv(v::AbstractVector) = iszero(v) ? float(v)' : (v / sum(abs2, v))'
pinv(row::AdjOrTransAbsVec) = vec(conj(row)) / (iszero(row) ? 1 : sum(abs2, row))
pinv(D::Diagonal) = Diagonal(pinv.(D.diag))
pinv(x::Number) = isfinite(inv(x)) ? inv(x) : zero(inv(x))

function ldiv!(F::SVD, B::AbstractVecOrMat)
    B[1:size(F, 2), :] = pinv(F) * B[1:size(F, 1), :]
    return B
end

function nullspace(A::AbstractVecOrMat; atol::Real=0.0, rtol::Real=default_rtol(A, atol))
    F = svd(A; full=true)
    return copy(F.Vt[(significant(F.S, atol, rtol)+1):end, :]')
end

function cond(A::AbstractMatrix, p::Real=2)
    if p == 2
        low, high = extrema(svdvals(A))
        return iszero(high) ? oftype(high, Inf) : high / low
    end
    F = lu(A; check=false)
    return issuccess(F) ? opnorm(A, p) * opnorm(inv(F), p) : oftype(opnorm(A, p), Inf)
end
