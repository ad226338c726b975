"Lets a script load SparseArrays and mention its types. Making a sparse array is refused."
module SparseArrays

export AbstractSparseArray, AbstractSparseVector, AbstractSparseMatrix, SparseMatrixCSC, SparseVector, issparse

refuse(name) = error("`$name` is not available: Kiln does not support sparse arrays")

abstract type AbstractSparseArray{Tv,Ti,N} <: AbstractArray{Tv,N} end
const AbstractSparseVector{Tv,Ti} = AbstractSparseArray{Tv,Ti,1}
const AbstractSparseMatrix{Tv,Ti} = AbstractSparseArray{Tv,Ti,2}
abstract type SparseMatrixCSC{Tv,Ti} <: AbstractSparseMatrix{Tv,Ti} end
abstract type SparseVector{Tv,Ti} <: AbstractSparseVector{Tv,Ti} end
(::Type{A})(args...) where {A<:AbstractSparseArray} = refuse(nameof(A))

issparse(x) = x isa AbstractSparseArray

for name in (:sparse, :sparsevec, :spzeros, :sprand, :sprandn, :spdiagm, :blockdiag, :sparse_hcat, :sparse_vcat, :nnz,
             :nonzeros, :nzrange, :rowvals, :findnz, :dropzeros, :dropzeros!, :droptol!)
    @eval $name(args...; options...) = refuse($(QuoteNode(name)))
    Core.eval(SparseArrays, Expr(:export, name))
end

end
