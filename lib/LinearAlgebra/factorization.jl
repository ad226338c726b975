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
ldiv!(Y::AbstractVecOrMat, A::Union{Factorization,AbstractMatrix}, B::AbstractVecOrMat) = copyto!(Y, A \ B)
inv(F::Factorization{T}) where {T} = (checksquare(F); ldiv!(F, identity_matrix(T, storage_of(F), size(F))))
/(B::AbstractMatrix, F::Factorization) = B * inv(F)
rdiv!(B::AbstractMatrix, A::Union{Factorization,AbstractMatrix}) = copyto!(B, B / A)
(::Type{Matrix})(F::Factorization) = Matrix(AbstractArray(F))
Array(F::Factorization) = Matrix(F)

function logdet(A::Union{AbstractMatrix,Factorization})
    magnitude, phase = logabsdet(A)
    return magnitude + log(phase)
end
