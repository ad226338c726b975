# The hidden first argument of a kernel, which tells a work-item where it is.

# A size that is known when the kernel is compiled.
struct StaticSize{Size} end
struct DynamicSize end

@inline extent(::StaticSize{Size}) where {Size} = Size
@inline extent(dims::Dims) = dims

abstract type WorkItem{N} end

# With `IsFlat`, blocks and threads are numbered along x alone. Otherwise x, y and z are the range's own dimensions,
# which saves dividing.
struct DeviceItem{N,IsFlat,Range,Group} <: WorkItem{N}
    range::Range
    group::Group
end

struct HostItem{N,Range,Group} <: WorkItem{N}
    range::Range
    group::Group
    group_at::Dims{N}
    local_at::Dims{N}
end

@inline ndrange(item::WorkItem) = extent(item.range)
@inline groupsize(item::WorkItem) = extent(item.group)
@inline group_counts(item::WorkItem) = map(cld, ndrange(item), groupsize(item))

@inline leading(index::NamedTuple, ::Val{N}) where {N} = ntuple(d -> Int(getfield(index, d)), Val(N))

# Between subscripts and a position from 0, in column-major order.
@inline subscripts(offset::Int, ::Tuple{}) = ()
@inline subscripts(offset::Int, ::Tuple{Int}) = (offset + 1,)
@inline subscripts(offset::Int, dims::Dims) =
    (Core.rem_int(offset, dims[1]) + 1, subscripts(Core.div_int(offset, dims[1]), tail(dims))...)
@inline offset_of(::Tuple{}, ::Tuple{}) = 0
@inline offset_of(at::Tuple{Int}, ::Tuple{Int}) = at[1] - 1
@inline offset_of(at::Dims, dims::Dims) = at[1] - 1 + dims[1] * offset_of(tail(at), tail(dims))

# The levels of `@index`.
struct Global end
struct Group end
struct Local end

@inline position(item::HostItem, ::Group) = item.group_at
@inline position(item::HostItem, ::Local) = item.local_at
@inline position(::DeviceItem{N,false}, ::Group) where {N} = leading(CUDA.blockIdx(), Val(N))
@inline position(::DeviceItem{N,false}, ::Local) where {N} = leading(CUDA.threadIdx(), Val(N))
@inline position(item::DeviceItem{N,true}, ::Group) where {N} = subscripts(Int(CUDA.blockIdx().x) - 1, group_counts(item))
@inline position(item::DeviceItem{N,true}, ::Local) where {N} = subscripts(Int(CUDA.threadIdx().x) - 1, groupsize(item))
@inline position(item::WorkItem, ::Global) = combined(position(item, Group()), group_extent(item), position(item, Local()))

@inline combined(::Tuple{}, ::Tuple{}, ::Tuple{}) = ()
@inline combined(group::Dims, size::Dims, at::Dims) =
    ((group[1] - 1) * size[1] + at[1], combined(tail(group), tail(size), tail(at))...)

# The block's own size gives the index the very form that the compiler knows from `@cuda` kernels.
@inline group_extent(item::WorkItem) = groupsize(item)
@inline group_extent(::DeviceItem{N,false}) where {N} = leading(CUDA.blockDim(), Val(N))

@inline limits(item::WorkItem, ::Global) = ndrange(item)
@inline limits(item::WorkItem, ::Group) = group_counts(item)
@inline limits(item::WorkItem, ::Local) = groupsize(item)

@inline linear_position(item::WorkItem{1}, level) = position(item, level)[1]
@inline linear_position(item::WorkItem, level) = offset_of(position(item, level), limits(item, level)) + 1
@inline cartesian_position(item::WorkItem, level) = CartesianIndex(position(item, level))

@inline is_inside(::Tuple{}, ::Tuple{}) = true
@inline is_inside(at::Dims, dims::Dims) = at[1] <= dims[1] && is_inside(tail(at), tail(dims))

# False for those that only fill up a group at the range's edge.
@inline is_active(item::WorkItem) = is_inside(position(item, Global()), ndrange(item))
