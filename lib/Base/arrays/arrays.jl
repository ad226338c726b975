# Arrays: the AbstractArray interface, Array, indexing, views, broadcasting and reductions.
#
# Most of this is also compiled into kernels. So it is type-stable, recurses only over tuples, gets new
# memory only from `similar` and `new_array`, and throws exceptions that are made of plain values.

include("residence.jl")
include("interface.jl")
include("cartesian.jl")
include("loops.jl")
include("indices.jl")
include("indexing.jl")
include("aliasing.jl")
include("copy.jl")
include("array.jl")
include("vector.jl")
include("subarray.jl")
include("view_macros.jl")
include("reshape.jl")
include("reinterpret.jl")
include("strided.jl")
include("permute.jl")
include("adjoint.jl")
include("slices.jl")
include("bitarray.jl")
include("collect.jl")
include("broadcast/Broadcast.jl")
using .Broadcast: broadcast, broadcast!, broadcasted, broadcasted_kwsyntax, broadcastable, materialize, materialize!,
    dotview, andand, oror, BroadcastFunction, BroadcastStyle, broadcast_preserving_zero_d, @__dot__
include("reduce.jl")
include("reduce_lanes.jl")
include("reducedim.jl")
include("accumulate.jl")
include("find.jl")
include("concat.jl")
include("stack.jl")
include("rearrange.jl")
include("arithmetic.jl")
include("rows.jl")

export CartesianIndex, CartesianIndices, LinearIndices, SubArray, PermutedDimsArray, BitArray, BitVector, BitMatrix,
    AbstractSlices, Slices, RowSlices, ColumnSlices, StridedArray, StridedVector, StridedMatrix, StridedVecOrMat,
    CanonicalIndexError, Broadcast,
    ndims, keytype, valtype, parent, parentindices, similar, stride, strides, promote_shape, to_indices, checkbounds,
    checkindex, copy, copy!, copyto!, fill, fill!, zeros, ones, trues, falses, unsafe_wrap,
    prepend!, splice!, popat!, keepat!, filter!,
    view, selectdim, @view, @views, reshape, vec, dropdims, insertdims, reinterpret,
    isperm, invperm, permute!, invpermute!, permutedims, permutedims!, adjoint, transpose,
    eachrow, eachcol, eachslice, mapslices, collect, map!, broadcast, broadcast!, @__dot__,
    mapfoldl, mapfoldr, extrema, sum!, prod!, maximum!, minimum!, extrema!, any!, all!, count!,
    accumulate, accumulate!, cumsum, cumsum!, cumprod, cumprod!, diff,
    findnext, findprev, findall, findmax, findmin, findmax!, findmin!, argmax, argmin, indexin,
    cat, vcat, hcat, hvcat, hvncat, stack, reverse!, reverseind, rot180, rotl90, rotr90, circshift!, circcopy!, repeat,
    conj!, clamp!, kron, kron!
