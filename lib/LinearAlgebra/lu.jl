# Gaussian elimination: A[p, :] == L * U.

struct LU{T,S<:AbstractMatrix{T},P<:AbstractVector{<:Integer}} <: Factorization{T}
    factors::S
    ipiv::P
    info::Int
end

function lu!(A::AbstractMatrix, pivot::Union{RowMaximum,NoPivot}=RowMaximum(); check::Bool=true,
    allowsingular::Bool=false)
    check && eltype(A) <: BlasFloat && check_finite(A)
    swaps, info = pivot isa NoPivot ? generic_lu!(A, false) : factor_lu!(residence(A), A)
    check && info != 0 && pivot isa NoPivot && throw(ZeroPivotException(info))
    check && info != 0 && !allowsingular && throw(SingularException(info))
    return LU(A, swaps, info)
end

lu(A::AbstractMatrix, pivot...; options...) =
    lu!(dense_copy(quotient_type(eltype(A), eltype(A)), A), pivot...; options...)

size(F::LU) = size(F.factors)
issuccess(F::LU; allowsingular::Bool=false) = F.info == 0 || allowsingular
components(::LU) = ((:L, "L factor"), (:U, "U factor"), (:p, "permutation"))
shown_components(F::LU) = components(F)[1:2]
AbstractArray(F::LU) = (F.L * F.U)[invperm(F.p), :]

function getproperty(F::LU, name::Symbol)
    A = getfield(F, :factors)
    name === :L &&
        return update_by_position!((x, i, j) -> i > j ? x : i == j ? one(x) : zero(x), A[:, 1:minimum(size(A))])
    name === :U && return triu!(A[1:minimum(size(A)), :])
    name === :p && return row_order(getfield(F, :ipiv), size(A, 1))
    name === :P && return identity_matrix(eltype(A), A, (size(A, 1), size(A, 1)))[F.p, :]
    return getfield(F, name)
end

function row_order(swaps::AbstractVector, m::Int)
    order = collect(1:m)
    for k in eachindex(swaps)
        swap_rows!(order, k, Int(swaps[k]))
    end
    return order
end

function ldiv!(F::LU, B::AbstractVecOrMat)
    check_rows(B, checksquare(F))
    copyto!(B, B[F.p, :])
    return ldiv!(UpperTriangular(F.factors), ldiv!(UnitLowerTriangular(F.factors), B))
end

function adjoint_solve(F::LU, B::AbstractVecOrMat)
    X = UnitLowerTriangular(F.factors)' \ (UpperTriangular(F.factors)' \ B)
    return B isa AbstractVector ? X[invperm(F.p)] : X[invperm(F.p), :]
end

function inv(F::LU{T}) where {T}
    n = checksquare(F)
    issuccess(F) || throw(SingularException(F.info))
    is_local(F.factors) && suits_openblas(F.factors) || return ldiv!(F, identity_matrix(T, F.factors))
    A = copy(F.factors)
    with_workspace((work, count) -> lapack(Val(:getri), T, n, A, leading_dimension(A), Vector{BlasInt}(F.ipiv), work,
        count), T)
    return A
end

swap_sign(F::LU) = isodd(count(k -> F.ipiv[k] != k, eachindex(F.ipiv))) ? -1 : 1

det(F::LU{T}) where {T} = (checksquare(F); issuccess(F) ? prod(diag(F.factors)) * swap_sign(F) : zero(T))

function logabsdet(F::LU)
    checksquare(F)
    magnitude, phase = logabsdet(Diagonal(diag(F.factors)))
    return magnitude, iszero(phase) ? zero(phase) : phase * swap_sign(F)
end
