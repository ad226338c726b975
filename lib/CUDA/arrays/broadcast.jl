# Dot syntax: a tree with a CuArray anywhere in it becomes one kernel.

struct CuArrayStyle{N} <: Broadcast.AbstractArrayStyle{N} end
CuArrayStyle{M}(::Val{N}) where {M,N} = CuArrayStyle{N}()

const DeviceBroadcasted = Broadcasted{<:CuArrayStyle}

Broadcast.array_style(::OnDevice, ::Val{N}) where {N} = CuArrayStyle{N}()
Base.similar(bc::DeviceBroadcasted, ::Type{T}, dims) where {T} = new_like(bc, T, Base.to_shape(dims))

# As Base's, but a mismatch gives the size of every array, not just the two axes that differ.
function Broadcast.instantiate(bc::Broadcasted{<:CuArrayStyle,Nothing})
    shapes = map(Broadcast.operand_axes, Broadcast.leaves_of(bc))
    common = foldl(widest_axes, shapes; init=())
    all(map(shape -> Broadcast.stretches_to(common, shape), shapes)) || throw_shapes(shapes)
    return Broadcasted(bc.style, bc.f, bc.args, common)
end

@inline function widest_axes(a::Tuple, b::Tuple)
    (isempty(a) || isempty(b)) && return (a..., b...)
    return (OneTo(Int(length(a[1]) == 1 ? length(b[1]) : length(a[1]))), widest_axes(tail(a), tail(b))...)
end

@noinline function throw_shapes(shapes::Tuple)
    sizes = unique(map(length, shape) for shape in shapes if !isempty(shape))
    throw(DimensionMismatch("arrays could not be broadcast to a common size: they have sizes $(join(sizes, ", ", " and "))"))
end

function Base.copy(bc::DeviceBroadcasted)
    dims = size(bc)
    tree, corner = map_leaves(ready, bc), map(_ -> 1, dims)
    T = kernel_result(first_element, Tuple{kernel_type(tree),typeof(corner)})
    isconcretetype(T) || return untyped_broadcast(tree, T, dims)
    dest = store!(new_like(bc, T, dims), bc)
    return isempty(dims) ? Array(dest)[] : dest
end

@inline first_element(tree, corner::Tuple) = element(Broadcast.extrude(tree), corner)

function untyped_broadcast(tree, ::Type{T}, dims::Dims) where {T}
    prod(dims) == 0 && return new_like(tree, Nothing, dims)
    throw_untyped("a broadcast", T, first_element, tree, map(_ -> 1, dims))
end

# The destination may be all that is on the device, as in `a .= 0`.
@inline Broadcast.materialize!(style::CuArrayStyle, dest, bc::Broadcasted) =
    copyto!(dest, Broadcast.instantiate(Broadcasted(style, bc.f, bc.args, axes(dest))))

function Base.copyto!(dest::AbstractArray, bc::DeviceBroadcasted)
    axes(dest) == axes(bc) ||
        throw(DimensionMismatch("destination axes $(axes(dest)) are not compatible with source axes $(axes(bc))"))
    is_on_host(dest) && return Base.copy_elements!(dest, store!(new_like(bc, eltype(dest), size(dest)), bc))
    return store!(dest, Broadcast.overlaps(dest, bc) ? map_leaves(leaf -> apart_from(dest, leaf), bc) : bc)
end

# `@views a[r] .+= b` makes two CuArrays of the same elements, which is as harmless as naming one twice.
function Broadcast.overlaps(dest::CuArray{T,N}, x::CuArray{T,N}) where {T,N}
    return !(dest.address == x.address && size(dest) == size(x)) && Base.mightalias(dest, x)
end

apart_from(dest, leaf) = Broadcast.overlaps(dest, leaf) ? copy(leaf) : leaf
