# An assignment reads its indices and its source as they were before it, and no index gets past a check.
include("files/cases.jl")

struct Wrapped{T,N} <: AbstractArray{T,N}
    data::Array{T,N}
end
Base.size(w::Wrapped) = size(w.data)
Base.getindex(w::Wrapped, I::Int...) = w.data[I...]
Base.setindex!(w::Wrapped, x, I::Int...) = (w.data[I...] = x)

struct FromZero <: AbstractMatrix{Int} end
Base.size(::FromZero) = (2, 2)
Base.axes(::FromZero) = (Base.IdentityUnitRange(0:1), Base.IdentityUnitRange(0:1))
Base.getindex(::FromZero, i::Int, j::Int) = 10i + j

@cases begin
    (p = [2, 3, 1]; p[p] = [10^9, 20, 30]; p)
    (p = [2, 3, 1]; p[p] .= 1:3; p)
    (p = [2, 3, 1]; p[view(p, 1:2)] = [10^9, 20]; p)
    (p = [2, 3, 1]; invpermute!(p, p))
    (w = Wrapped([1, 2, 3, 4]); w .= view(w, 4:-1:1); w.data)
    (w = Wrapped([1 2; 3 4]); w .= w'; w.data)
    (w = Wrapped([1, 2, 3, 4]); copyto!(w, 2, w, 1, 3); w.data)
    copyto!(zeros(2), typemax(Int), ones(2), 1, 2)
    copyto!(zeros(2), 2, ones(2), 2, typemax(Int))
    permute!([1, 2, 3], [2, 1])
    reverse([1 2; 3 4]; dims=(1, 1))
    maximum!(zeros(3), ones(2, 2))
    findnext(isodd, [1 3; 5 7], CartesianIndex(3, 1))
    findnext(isodd, [1 3; 5 7], CartesianIndex(1, 3)), findprev(isodd, [1 3; 5 7], CartesianIndex(2, 0))
    CartesianIndices(FromZero())[1], findfirst(==(1), FromZero())
    (A = zeros(Int, 2, 2); A[:, :] = [1 2 3 4]; A)
    isassigned([["a"]; Vector{String}(undef, 1)], 2)
    eachindex((1, 2), (3, 4)), +[true]
    length(copy(Memory{Any}(undef, 2)))
end
