# Sorting, which is always stable.

using Base.Order: Ordering, By, Lt, ReverseOrdering

Adapt.adapt_structure(to::CUDA.KernelAdaptor, order::By) = By(Adapt.adapt(to, Broadcast.callable(order.by)), Adapt.adapt(to, order.order))
Adapt.adapt_structure(to::CUDA.KernelAdaptor, order::Lt) = Lt(Adapt.adapt(to, order.lt))
Adapt.adapt_structure(to::CUDA.KernelAdaptor, order::ReverseOrdering) = ReverseOrdering(Adapt.adapt(to, order.fwd))

# The threads of a merge agree on their shares only if the order is consistent, and `<` and `>` are not about NaN.
struct NansLast{Less} <: Function
    less::Less
end

@inline (order::NansLast)(a, b) = order.less(a, b)
@inline (order::NansLast)(a::AbstractFloat, b::AbstractFloat) = order.less(a, b) | (isnan(b) & !isnan(a))

consistent(order::Ordering) = order
consistent(order::Lt{<:Union{typeof(<),typeof(>)}}) = Lt(NansLast(order.lt))
consistent(order::By) = By(order.by, consistent(order.order))
consistent(order::ReverseOrdering) = ReverseOrdering(consistent(order.fwd))

function sort_segments!(items::CuVector, order::Ordering, segment::Int)
    ran_on_host(sort_on_host!, length(items), items, order, segment) && return items
    Key = segment == length(items) ? radix_key_type(items, order) : nothing
    sorted = Key === nothing ? merge_sort!(items, consistent(order), segment) : radix_sort!(items, items, order, Key)
    return sorted === items ? items : CUDA.copy_dense!(items, sorted)
end

# A radix sort's first pass can read the original, which saves a copy.
function Base.sort(v::CuVector; lt=isless, by=identity, rev=nothing, order::Ordering=Base.Order.Forward, others...)
    ordering = Base.Order.ord(lt, by, rev, order)
    Key = isempty(others) ? radix_key_type(v, ordering) : nothing
    return Key === nothing ? sort!(copy(v); lt, by, rev, order, others...) : radix_sort!(similar(v), v, ordering, Key)
end

function Base.sort_along!(::OnDevice, A::AbstractArray, dim::Int, order::Ordering)
    (size(A, dim) == 1 || isempty(A)) && return A
    lines = Lines(size(A), dim)
    items = dense(A)
    if lines.before == 1
        sort_segments!(vec(items), order, lines.along)
    else
        slabs = reshape(items, lines.before, lines.along, lines.after)
        turned = permutedims(slabs, (2, 1, 3))
        sort_segments!(vec(turned), order, lines.along)
        permutedims!(slabs, turned, (2, 1, 3))
    end
    return items === A ? A : Base.copy_elements!(A, items)
end

# Each element travels with its index, which costs less than looking it up at every comparison.
function Base.sortperm_along!(::OnDevice, indices::AbstractArray, A::AbstractArray, dim::Int, order::Ordering)
    numbered = length(A) <= typemax(Int32) ? numbered_items(A, Int32) : numbered_items(A, Int)
    Base.sort_along!(OnDevice(), numbered, dim, By(first, order))
    return broadcast!(last, indices, numbered)
end

numbered_items(A::AbstractArray, ::Type{Index}) where {Index} = broadcast((x, i) -> (x, i % Index), A, LinearIndices(A))
