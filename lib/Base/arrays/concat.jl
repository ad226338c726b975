# Concatenation. Anything that is not an array counts as a block of one element.

block_size(x, d::Int) = 1
block_size(A::AbstractArray, d::Int) = Int(size(A, d))
block_ndims(x) = 0
block_ndims(A::AbstractArray) = ndims(A)
block_eltype(x) = typeof(x)
block_eltype(A::AbstractArray) = eltype(A)

promote_eltype() = Union{}
promote_eltype(x, rest...) = promote_type(eltype(x), promote_eltype(rest...))
promote_eltypeof(blocks...) = common_eltype(blocks)
common_eltype(blocks::Tuple) = fold_left(block_eltype, promote_type, blocks, Union{})
common_eltype(blocks::AbstractArray{T}) where {T} =
    isconcretetype(T) ? block_eltype(first(blocks)) : fold_left(block_eltype, promote_type, blocks, Union{})

# The result is like the first array that is not local, or else like the first block.
function new_concatenation(::Type{T}, dims::Dims, blocks) where {T}
    model = fold_left(identity, leading_array, blocks, NoInit())
    return model isa AbstractArray ? similar(model, T, dims) : new_array(T, dims)
end

# Puts a block into `dest`, after `offsets` elements in each dimension.
function put_block!(dest::AbstractArray{T,N}, offsets::NTuple{N,Int}, block) where {T,N}
    if dest isa Vector && block isa Vector{T}
        unsafe_copyto!(dest, offsets[1] + 1, block, 1, length(block))   # which also copies unassigned elements
    elseif block isa AbstractArray || !is_local(dest)
        part = unsafe_view(dest, ntuple(d -> (offsets[d]+1):(offsets[d]+block_size(block, d)), Val(N))...)
        block isa AbstractArray ? copy_elements!(part, block) : fill!(part, block)
    else
        dest[map(k -> k + 1, offsets)...] = block
    end
    return nothing
end

@noinline function throw_cat_mismatch(d::Int, blocks)
    sizes = Tuple(map(block -> block_size(block, d), blocks))
    what = d == 1 ? "number of rows" : d == 2 ? "number of columns" : "size in dimension $d"
    throw(DimensionMismatch("$what of each array must match (got $sizes)"))
end
@device throw_cat_mismatch(d::Int, blocks) = throw(DimensionMismatch("the arrays differ in dimension $d"))

function joined_size(blocks, dims, d::Int)
    d in dims && return sum(block -> block_size(block, d), blocks)
    n = block_size(first(blocks), d)
    all(block -> block_size(block, d) == n, blocks) || throw_cat_mismatch(d, blocks)
    return n
end

# Along several dimensions at once, the blocks go on a diagonal, among zeros.
function concatenate(::Type{T}, dims, ::Val{N}, blocks) where {T,N}
    dest = new_concatenation(T, ntuple(d -> joined_size(blocks, dims, d), Val(N)), blocks)
    length(dims) > 1 && fill!(dest, zero(T))
    foldl(blocks; init=ntuple(_ -> 0, Val(N))) do offsets, block
        put_block!(dest, offsets, block)
        return ntuple(d -> d in dims ? offsets[d] + block_size(block, d) : 0, Val(N))
    end
    return dest
end

function concatenate(::Type{T}, dims, blocks) where {T}
    any(needs_size, blocks) && return concatenate(T, dims, sized_blocks(blocks, dims == 1 ? 2 : 1))
    return concatenate(T, dims, Val(max(maximum(dims), maximum(block_ndims, blocks))), blocks)
end

# LinearAlgebra's `I` is a square block with no size of its own. It takes `square_block(I, n)` from its neighbours.
needs_size(block) = false
function square_block end

function sized_blocks(blocks, d::Int, otherwise=nothing)
    k = findfirst(!needs_size, blocks)
    n = k === nothing ? otherwise : block_size(blocks[k], d)
    n === nothing && throw(ArgumentError("no block determines the size of a UniformScaling"))
    return map(block -> needs_size(block) ? square_block(block, n) : block, blocks)
end

# A row of nothing but such blocks shares the width of another row among them.
function sized_rows(rows::Tuple)
    k = findfirst(row -> !all(needs_size, row), rows)
    width = k === nothing ? nothing : sum(block -> block_size(block, 2), sized_blocks(rows[k], 1))
    return map(row -> sized_blocks(row, 1, width === nothing ? nothing : width ÷ length(row)), rows)
end

function cat(blocks...; dims)
    along = dims isa Val ? val_value(dims) : dims
    all(d -> d >= 1, along) || throw(ArgumentError("All cat dimensions must be positive integers, but got $along"))
    return isempty(blocks) ? Vector{Any}() : concatenate(common_eltype(blocks), along, blocks)
end
val_value(::Val{x}) where {x} = x

vcat() = Vector{Any}()
hcat() = Vector{Any}()
vcat(blocks...) = typed_vcat(common_eltype(blocks), blocks...)
hcat(blocks...) = typed_hcat(common_eltype(blocks), blocks...)
hcat(xs::Number...) = typed_hcat(common_eltype(xs), xs...)

typed_vcat(::Type{T}, blocks...) where {T} = isempty(blocks) ? Vector{T}() : concatenate(T, 1, blocks)
typed_hcat(::Type{T}, blocks...) where {T} = isempty(blocks) ? Vector{T}() : concatenate(T, 2, blocks)

for (join, d) in ((:vcat, 1), (:hcat, 2))
    @eval function reduce(::typeof($join), blocks::AbstractVector{<:AbstractVecOrMat}; init=NoInit())
        isempty(blocks) && return init isa NoInit ? throw_empty_reduction() : init
        joined = concatenate(common_eltype(blocks), $d, blocks)
        return init isa NoInit ? joined : $join(init, joined)
    end
end

## Rows of blocks: `[a b; c d]`

hvcat(rows::Union{Int,Tuple{Vararg{Int}}}, blocks...) = typed_hvcat(common_eltype(blocks), rows, blocks...)

function typed_hvcat(::Type{T}, columns::Int, blocks...) where {T}
    columns > 0 && length(blocks) % columns == 0 ||
        throw(ArgumentError(
            "number of arrays $(length(blocks)) is not a multiple of the requested number of block columns $columns"))
    return typed_hvcat(T, ntuple(_ -> columns, length(blocks) ÷ columns), blocks...)
end

function typed_hvcat(::Type{T}, rows::Tuple{Vararg{Int}}, blocks...) where {T}
    isempty(blocks) && return Vector{T}()
    any(block -> block isa AbstractArray || needs_size(block), blocks) || return matrix_of(T, rows, blocks)
    sum(rows) == length(blocks) ||
        throw(ArgumentError("the rows have $(sum(rows)) blocks in all, but $(length(blocks)) were given"))
    split = map((n, last) -> blocks[(last-n+1):last], rows, cumsum(rows))
    return concatenate(T, 1, map(row -> concatenate(T, 2, row), any(needs_size, blocks) ? sized_rows(split) : split))
end

function matrix_of(::Type{T}, rows::Tuple, items::Tuple) where {T}
    m, n = length(rows), rows[1]
    all(==(n), rows) && m * n == length(items) ||
        throw(ArgumentError("argument count does not match specified shape (expected $(m * n), got $(length(items)))"))
    A = new_array(T, (m, n))
    for i in 1:m, j in 1:n
        @inbounds A[i, j] = items[(i-1)*n+j]
    end
    return A
end

## Any number of dimensions: `[a; b;; c; d]`

hvncat(dim::Int, blocks...) = typed_hvncat(common_eltype(blocks), dim, blocks...)
hvncat(shape::Tuple, row_first::Bool, blocks...) = typed_hvncat(common_eltype(blocks), shape, row_first, blocks...)

function typed_hvncat(::Type{T}, dim::Int, blocks...) where {T}
    isempty(blocks) && return new_array(T === Union{} ? Any : T, ntuple(_ -> 0, dim))
    return concatenate(T, dim, blocks)
end

# `shape` has an entry for each level of nesting: how many pieces are joined, or how many blocks each group has.
function typed_hvncat(::Type{T}, shape::Tuple, row_first::Bool, blocks...) where {T}
    order = row_first && length(shape) > 1 ? (2, 1, 3:length(shape)...) : Tuple(1:length(shape))
    pieces, counts = collect(Any, blocks), ones(Int, length(blocks))
    for d in order
        level = shape isa Dims ? fill(shape[d] * counts[1], cld(length(pieces), shape[d])) :
            shape[findfirst(==(d), order)]
        pieces, counts = join_groups(T, d, pieces, counts, level), collect(level)
    end
    length(pieces) == 1 || throw(ArgumentError("argument count does not match specified shape"))
    return pieces[1]
end

# Joins runs of pieces along `d`, so that run `k` has `level[k]` of the first blocks; `counts` says how many a piece
# has.
function join_groups(::Type{T}, d::Int, pieces::Vector{Any}, counts::Vector{Int}, level) where {T}
    sum(level) == sum(counts) || throw(ArgumentError("argument count does not match specified shape"))
    groups, next = Any[], 1
    for wanted in level
        start = next
        while wanted > 0
            wanted -= counts[next]
            next += 1
        end
        wanted == 0 || throw(DimensionMismatch("the groups of a concatenation must nest"))
        push!(groups, concatenate(T, d, pieces[start:(next-1)]))
    end
    return groups
end
