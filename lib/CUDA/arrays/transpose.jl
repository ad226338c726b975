# Storing a tree whose arrays are contiguous along another dimension than the destination is.
#
# A block reads a square tile in the sources' order into shared memory, and writes it in the destination's.

# The dimension whose neighbours are closest in memory. It only guides the choice of kernel.
contiguous_dim(A::AbstractArray) = 1
contiguous_dim(A::Base.AdjOrTrans) = 3 - contiguous_dim(parent(A))
contiguous_dim(A::PermutedDimsArray{T,N,perm,iperm}) where {T,N,perm,iperm} = iperm[contiguous_dim(parent(A))]

# One for each array in the tree that has more than one row or column.
contiguous_dims(leaf) = ()
contiguous_dims(A::AbstractArray) = ndims(A) < 2 || A isa Base.AdjOrTransAbsVec ? () : (contiguous_dim(A),)
contiguous_dims(bc::Broadcasted) = contiguous_dims_of(bc.args)
contiguous_dims_of(::Tuple{}) = ()
contiguous_dims_of(args::Tuple) = (contiguous_dims(args[1])..., contiguous_dims_of(tail(args))...)

function can_transpose(dest::AbstractArray, written::Int, read::Tuple)
    isempty(read) && return false
    return read[1] != written && all(==(read[1]), read) && sizeof(eltype(dest)) <= 32 &&
           min(size(dest, written), size(dest, read[1])) >= 16
end

tile_side(::Type{T}) where {T} = sizeof(T) <= 8 ? 64 : 32

# Calls `body(x, y)` for this thread's share of a tile, where the block has ACROSS by DOWN threads.
@inline function foreach_in_tile(body::F, side::Int, width::Int, height::Int, ::Val{ACROSS}, ::Val{DOWN}) where {F,ACROSS,DOWN}
    left, top = thread_position(), small(threadIdx().y - Int32(1))
    if (width >= side) & (height >= side)
        for row in 0:(side÷DOWN-1), column in 0:(side÷ACROSS-1)
            body(left + column * ACROSS, top + row * DOWN)
        end
    else
        for y in top:DOWN:(min(side, height)-1), x in left:ACROSS:(min(side, width)-1)
            body(x, y)
        end
    end
end

function transpose_kernel!(dest, tree, dims::Dims, tiles::Dims, ::Val{W}, ::Val{R}, across::Val, down::Val) where {W,R}
    side = tile_side(eltype(dest))
    tile = CuStaticSharedArray(eltype(dest), (side + 1) * side)  # an odd pitch spreads a column over the banks
    corner = indices_at(tiles, block_position())
    w0, r0 = (corner[W] - 1) * side, (corner[R] - 1) * side
    indices(w, r) = with_entry(with_entry(corner, w0 + w + 1, W), r0 + r + 1, R)
    foreach_in_tile(side, dims[R] - r0, dims[W] - w0, across, down) do r, w
        @inbounds tile[r+(side+1)*w+1] = element(tree, indices(w, r))
    end
    across isa Val{1} || sync_threads()
    foreach_in_tile(side, dims[W] - w0, dims[R] - r0, across, down) do w, r
        @inbounds dest[indices(w, r)...] = tile[r+(side+1)*w+1]
    end
end

function launch_transpose(dest::AbstractArray{T,N}, tree, written::Val{W}, read::Val{R}) where {T,N,W,R}
    dims = size(dest)
    tiles = ntuple(d -> d == W || d == R ? cld(dims[d], tile_side(T)) : dims[d], Val(N))
    if is_wide()
        @cuda threads=(32, 8) blocks=prod(tiles) transpose_kernel!(dest, tree, dims, tiles, written, read, Val(32), Val(8))
    else
        @cuda blocks=prod(tiles) transpose_kernel!(dest, tree, dims, tiles, written, read, Val(1), Val(1))
    end
    return nothing
end
