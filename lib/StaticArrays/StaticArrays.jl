# Small arrays whose size is part of their type. Their elements are a tuple, so a kernel keeps them in registers.
module StaticArrays

using LinearAlgebra
using Base: @propagate_inbounds, @foldable, tail, afoldl, OneTo, Adjoint, Transpose, NoInit, isexpr
using Base.Broadcast: Broadcasted, BroadcastStyle, AbstractArrayStyle, DefaultArrayStyle
import Random
using Random: randexp

import Base: size, length, axes, first, last, getindex, setindex!, setindex, getproperty, setproperty!, convert,
    promote_rule, similar, copy, zero, zeros, one, ones, fill, fill!, rand, randn, map, map!,
    reverse, reshape, vec, vcat,
    hcat, permutedims, adjoint, transpose, inv, show, +, -, *, /, \, ==

export StaticArray, StaticScalar, StaticVector, StaticMatrix, StaticVecOrMat, SArray, SVector, SMatrix, Scalar,
    MArray, MVector, MMatrix, FieldArray, FieldVector, FieldMatrix, SizedArray, SizedVector, SizedMatrix, SDiagonal,
    SOneTo, Size, Length, similar_type, sacollect,
    SA, SA_F32, SA_F64, @SVector, @SMatrix, @SArray, @MVector, @MMatrix, @MArray,
    setindex, push, pushfirst, pop, popfirst, insert, deleteat

include("types.jl")
include("constructors.jl")
include("macros.jl")
include("indexing.jl")
include("elementwise.jl")
include("shapes.jl")
include("sized.jl")
include("products.jl")
include("solve.jl")
include("structured.jl")
include("factors.jl")

end
