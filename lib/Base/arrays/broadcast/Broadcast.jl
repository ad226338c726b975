# Dot syntax. `f.(a, g.(b))` builds a lazy tree of `Broadcasted`, and `materialize` runs it as one loop.
module Broadcast

import ..Base: axes, size, length, ndims, eltype, getindex, iterate, similar, copy, copyto!, convert, eachindex,
    checkbounds, IteratorSize, IteratorEltype, IndexStyle, LinearIndices, CartesianIndices
using ..Base: CartesianIndex, @propagate_inbounds, @device, @foldable, tail, OneTo, Generator, HasShape, EltypeUnknown,
    Local, Slice, residence, mightalias, new_array, new_mask, to_shape, foreach_index, collect_with, copy_elements!,
    joined_type, throw_boundserror, checkbounds_indices, subscripts, maybeview, isexpr, map_args, is_assignment,
    is_signature

export broadcast, broadcast!, BroadcastStyle, broadcastable, dotview, BroadcastFunction, @__dot__

include("styles.jl")
include("lazy.jl")
include("flatten.jl")
include("evaluate.jl")
include("ranges.jl")
include("dot_macro.jl")

end
