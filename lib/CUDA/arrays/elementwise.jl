# Storing a tree's elements in an array. `dims` is the array's size, or its length if one index reaches everything.

# A block covers blockDim().y columns, and U times blockDim().x rows of them.
function broadcast_wide!(dest, tree, dims::Dims, columns::Int, ::Val{U}) where {U}
    stride, rows = length(dims) == 1 ? BLOCK : small(blockDim().x), dims[1]
    row = block_position() * (stride * U) + thread_position() + 1
    column = length(dims) == 1 ? 0 : block_row() * small(blockDim().y) + small(threadIdx().y - Int32(1))
    (row <= rows) & (column < columns) || return
    J = indices_at(tail(dims), column)
    inputs = if U == 1 || row + (U - 1) * stride <= rows
        ntuple(k -> gather(tree, (row + (k - 1) * stride, J...)), Val(U))
    else
        ntuple(k -> gather(tree, (min(row + (k - 1) * stride, rows), J...)), Val(U))
    end
    unrolled(Val(U)) do k
        i = row + (k - 1) * stride
        i <= rows && (@inbounds dest[i, J...] = evaluate(inputs[k]))
        nothing
    end
end

# A block covers a patch of `height` rows and `width` columns.
function broadcast_loop!(dest, tree, dims::Dims, columns::Int, height::Int, width::Int)
    top, left = block_position() * height, block_row() * width
    for column in left:(min(left + width, columns)-1)
        J = indices_at(tail(dims), column)
        @simd ivdep for i in (top+1):min(top + height, dims[1])
            @inbounds dest[i, J...] = element(tree, (i, J...))
        end
    end
end

function launch_wide_store(dest, tree, dims::Dims, columns::Int, widest::Int, unroll::Val{U}) where {U}
    across = length(dims) == 1 ? BLOCK : width_for(cld(dims[1], U), widest)
    down = width_for(columns, BLOCK ÷ across)
    @cuda threads=(across, down) blocks=grid(cld(dims[1], across * U), cld(columns, down)) broadcast_wide!(dest, tree, dims, columns, unroll)
    return nothing
end

# Several views are usually shifts of one array. A patch that spans columns then finds most of its reads in the cache.
is_stencil(tree::Broadcasted) = +(0, map(leaf -> leaf isa Stretched{true,<:SubArray}, Broadcast.leaves_of(tree))...) >= 3

# `crosses` says that some array is contiguous along the columns. Squarer patches then use all of each cache line.
function launch_store(dest, tree, dims::Dims, crosses::Bool)
    rows, columns = dims[1], prod(tail(dims))
    if !is_wide()
        height = min(rows, crosses ? 32 : TASK)
        width = TASK ÷ height
        @cuda blocks=grid(cld(rows, height), cld(columns, width)) broadcast_loop!(dest, tree, dims, columns, height, width)
    elseif rows < 64 || rows * columns < 8 * LARGE
        launch_wide_store(dest, tree, dims, columns, BLOCK, Val(1))
    elseif length(dims) > 1 && !crosses && is_stencil(tree) && rows * columns >= 512 * LARGE
        launch_wide_store(dest, tree, dims, columns, 32, Val(sizeof(eltype(dest)) <= 4 ? 8 : 4))
    else
        source = rows * columns < 512 * LARGE ? tree : deduplicated(tree)  # only a long kernel repays the search
        launch_wide_store(dest, source, dims, columns, crosses ? 8 : BLOCK, Val(sizeof(eltype(dest)) < 4 ? 8 : 4))
    end
    return nothing
end

# `dest .= tree`, where the shapes have been checked and nothing overlaps.
function store!(dest::AbstractArray, bc::Broadcasted)
    isempty(dest) && return dest
    tree = map_leaves(ready, bc)
    ran_on_host(store_on_host!, length(dest), dest, tree) && return dest
    if Broadcast.is_linear(dest) && Broadcast.is_linear(bc) && Broadcast.has_axes(bc, axes(dest))
        launch_store(dest, tree, (length(dest),), false)
    else
        store_shaped!(ndims(dest) == 0 ? vec(dest) : dest, tree)
    end
    return dest
end

@noinline function store_shaped!(dest::AbstractArray, tree::Broadcasted)
    written, read = contiguous_dim(dest), contiguous_dims(tree)
    if ndims(dest) > 1 && can_transpose(dest, written, read)
        launch_transpose(dest, map_leaves(stretched, tree), Val(written), Val(read[1]))
    else
        launch_store(dest, map_leaves(stretched, tree), size(dest), written == 2 || 2 in read)
    end
end
