"""
Matrix products on tensor cores: a warp together multiplies `Float16` tiles and accumulates in `Float16` or `Float32`.

Which elements of a tile a lane's `Fragment` holds is unspecified, and differs between the GPU and the CPU.
"""
module WMMA

import ..CUDA
using ..CUDA: @kernel_only, LLVMPtr, FULL_MASK, targets_gpu, shfl_sync, sync_warp, thread_offset
using Base: @foldable

export RowMajor, ColMajor, Unspecified, Fragment, Config, load_a, load_b, load_c, fill_c, mma, store_d

abstract type FragmentLayout end
"The layout of a matrix whose rows are contiguous."
struct RowMajor <: FragmentLayout end
"The layout of a matrix whose columns are contiguous, as a Julia array's are."
struct ColMajor <: FragmentLayout end
"The layout of an accumulator, which has none until it is stored."
struct Unspecified <: FragmentLayout end

abstract type FragmentUse end
struct MatrixA <: FragmentUse end
struct MatrixB <: FragmentUse end
struct Accumulator <: FragmentUse end

"The product of an M×K and a K×N tile, accumulated in `T`."
struct Config{M,N,K,T} end

"One lane's share of a tile. Its elements are the tuple `x`, in no stated order."
struct Fragment{M,N,K,Count,T,Layout<:FragmentLayout,Use<:FragmentUse}
    x::NTuple{Count,T}
end

const Layout = Union{RowMajor,ColMajor}
const Accumulated = Union{Float16,Float32}

Base.getproperty(f::Fragment, name::Symbol) = name === :num_elements ? length(getfield(f, :x)) : getfield(f, name)
Base.getindex(f::Fragment, i::Integer) = f.x[i]
Base.length(f::Fragment) = length(f.x)
Base.firstindex(::Fragment) = 1
Base.lastindex(f::Fragment) = length(f)

@inline function fragment(::Type{Config{M,N,K,D}}, ::Type{L}, ::Type{Use}, x::Tuple) where {M,N,K,D,L,Use}
    K == 16 && (M, N) in ((16, 16), (32, 8), (8, 32)) ||
        throw(ArgumentError("WMMA has the tile shapes 16×16×16, 32×8×16 and 8×32×16"))
    return Fragment{M,N,K,length(x),eltype(x),L,Use}(x)
end

include("wmma_gpu.jl")
include("wmma_cpu.jl")

for (name, Use, T, matrix) in ((:load_a, MatrixA, Float16, :a), (:load_b, MatrixB, Float16, :b), (:load_c, Accumulator, Accumulated, :c))
    @eval @kernel_only function $name(p::LLVMPtr{T}, stride::Number, ::Type{L}, ::Type{C}) where {T<:$T,L<:Layout,C<:Config}
        x = targets_gpu() ? gpu_load(Val($(QuoteNode(matrix))), p.address, Int32(stride), L, C) : cpu_load($Use, p, Int(stride), L, C)
        return fragment(C, $(Use === Accumulator ? Unspecified : :L), $Use, x)
    end
end

"`load_a(pointer, stride, layout, config)`: the warp reads an M×K tile of `Float16`, whose columns or rows are `stride` elements apart."
load_a
"`load_b(pointer, stride, layout, config)`: the warp reads a K×N tile of `Float16`, as `load_a` does."
load_b
"`load_c(pointer, stride, layout, config)`: the warp reads an M×N accumulator, as `load_a` does."
load_c

"`fill_c(value, config)`: an accumulator with `value` in every place."
@kernel_only fill_c(value::Real, C::Type{Config{M,N,K,D}}) where {M,N,K,D} =
    fragment(C, Unspecified, Accumulator, ntuple(_ -> value isa Accumulated ? value : convert(D, value), Val(8)))

"`mma(a, b, c, config)`: the fragment of `a * b + c`. Every lane of the warp must call it."
@kernel_only function mma(a::Fragment{M,N,K,16,Float16,LA,MatrixA}, b::Fragment{M,N,K,16,Float16,LB,MatrixB},
                          c::Fragment{M,N,K,8,T,Unspecified,Accumulator}, C::Type{Config{M,N,K,D}}) where {M,N,K,LA,LB,T<:Accumulated,D<:Accumulated}
    return fragment(C, Unspecified, Accumulator, targets_gpu() ? gpu_mma(a.x, b.x, c.x, LA, LB, C) : cpu_mma(a.x, b.x, c.x, C))
end

"`store_d(pointer, d, stride, layout, config)`: the warp writes an accumulator to memory."
@kernel_only function store_d(p::LLVMPtr{T}, d::Fragment{M,N,K,8,T,Unspecified,Accumulator}, stride::Number, ::Type{L},
                              C::Type{Config{M,N,K,D}}) where {T<:Accumulated,M,N,K,D,L<:Layout}
    targets_gpu() ? gpu_store(p.address, d.x, Int32(stride), L, C) : cpu_store(p, d.x, Int(stride), L, C)
    return nothing
end

## A broadcast over fragments and scalars works on each element.

struct FragmentStyle <: Broadcast.BroadcastStyle end

Broadcast.broadcastable(f::Fragment) = f
Broadcast.BroadcastStyle(::Type{<:Fragment}) = FragmentStyle()
Broadcast.BroadcastStyle(s::FragmentStyle, ::Broadcast.DefaultArrayStyle{0}) = s

first_fragment(f::Fragment, rest...) = f
first_fragment(x, rest...) = first_fragment(rest...)

element(f::Fragment, i::Int) = f.x[i]
element(x, ::Int) = x[]

with_elements(::Fragment{M,N,K,Count,T,L,Use}, x::Tuple) where {M,N,K,Count,T,L,Use} = Fragment{M,N,K,Count,eltype(x),L,Use}(x)

@inline function Broadcast.broadcasted(::FragmentStyle, f, args...)
    model = first_fragment(args...)
    operands = map(Broadcast.materialize, args)
    return with_elements(model, ntuple(i -> f(map(x -> element(x, i), operands)...), Val(length(model))))
end

end
