# What factorisations have in common. Each gives `components(F)`, the names that it destructures into and shows.

abstract type Factorization{T} end

struct NoPivot end
struct RowMaximum end
struct ColumnNorm end

eltype(::Type{<:Factorization{T}}) where {T} = T
size(F::Factorization, d::Integer) = d <= 2 ? size(F)[d] : 1
issuccess(::Factorization) = true
factorize(F::Factorization) = F

iterate(F::Factorization, k::Int=1) = k > length(components(F)) ? nothing : (getproperty(F, components(F)[k][1]), k + 1)
propertynames(F::Factorization) = Tuple(unique((map(first, components(F))..., fieldnames(typeof(F))...)))

fields_of(F::Factorization) = ntuple(k -> getfield(F, k), nfields(F))
==(F::Factorization, G::Factorization) = nameof(typeof(F)) === nameof(typeof(G)) && fields_of(F) == fields_of(G)
hash(F::Factorization, h::UInt) = hash(fields_of(F), h)
copy(F::Factorization) = typeof(F)(map(x -> x isa AbstractArray ? copy(x) : x, fields_of(F))...)

function show(io::IO, mime::MIME"text/plain", F::Factorization)
    issuccess(F) || return print(io, "Failed factorization of type ", typeof(F))
    print(io, typeof(F))
    for (name, title) in shown_components(F)
        print(io, '\n', title, ":\n")
        show(io, mime, getproperty(F, name))
    end
end
shown_components(F::Factorization) = components(F)

# The type that results from dividing a T by an S.
quotient_type(::Type{S}, ::Type{T}) where {S,T} = typeof(oneunit(S) \ oneunit(T))

# The type that square roots need; LAPACK has no Float16.
function root_type(::Type{T}) where {T}
    isconcretetype(T) || throw(ArgumentError("cannot factorise a matrix whose element type is $T"))
    return promote_type(typeof(oneunit(T) / sqrt(abs2(oneunit(T)))), Float32)
end

function \(F::Factorization, B::AbstractVecOrMat)
    check_rows(B, size(F, 1))
    X = similar(leading_array(B, storage_of(F)), quotient_type(eltype(F), eltype(B)),
        (maximum(size(F)), Base.tail(size(B))...))
    copyto!(view(X, 1:size(B, 1), :), B)
    ldiv!(F, X)
    size(F, 1) <= size(F, 2) && return X
    return B isa AbstractVector ? X[1:size(F, 2)] : X[1:size(F, 2), :]
end

storage_of(F::Factorization) = getfield(F, 1)

function ldiv!(Y::AbstractVecOrMat, A::Union{Factorization,AbstractMatrix}, B::AbstractVecOrMat)
    (size(Y, 1), size(Y, 2)) == (size(A, 2), size(B, 2)) ||
        throw(DimensionMismatch("the solution has size $((size(A, 2), size(B, 2))), but the result has size $(size(Y))"))
    return copyto!(Y, A \ B)
end

inv(F::Factorization{T}) where {T} = (checksquare(F); ldiv!(F, identity_matrix(T, storage_of(F), size(F))))
/(B::AbstractMatrix, F::Factorization) = B * inv(F)
rdiv!(B::AbstractMatrix, A::Union{Factorization,AbstractMatrix}) = copyto!(B, B / A)
(::Type{Matrix})(F::Factorization) = Matrix(AbstractArray(F))
Array(F::Factorization) = Matrix(F)

function logdet(A::Union{AbstractMatrix,Factorization})
    magnitude, phase = logabsdet(A)
    return magnitude + log(phase)
end

## F', which solves with the adjoint of the matrix

struct AdjointFactorization{T,S<:Factorization{T}} <: Factorization{T}
    parent::S
end

adjoint(F::Factorization) = AdjointFactorization(F)
adjoint(F::AdjointFactorization) = F.parent
transpose(F::Factorization{<:Real}) = F'

parent(F::AdjointFactorization) = F.parent
size(F::AdjointFactorization) = reverse(size(F.parent))
components(::AdjointFactorization) = ((:parent, "adjoint of"),)
storage_of(F::AdjointFactorization) = storage_of(F.parent)
AbstractArray(F::AdjointFactorization) = copy(AbstractArray(F.parent)')

\(F::AdjointFactorization, B::AbstractVecOrMat) = (check_rows(B, size(F, 1)); adjoint_solve(F.parent, B))
ldiv!(F::AdjointFactorization, B::AbstractVecOrMat) = (checksquare(F); copyto!(B, F \ B))

# F' \ B. The factorisations that are commonly used so have methods that don't factorise again.
adjoint_solve(F::Factorization, B::AbstractVecOrMat) = AbstractArray(F)' \ B
