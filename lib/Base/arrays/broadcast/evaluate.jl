# Running a tree, into a new array or an existing one.

broadcast(f::F, args...) where {F} = materialize(broadcasted(f, args...))
broadcast!(f::F, dest, args...) where {F} = (materialize!(dest, broadcasted(f, args...)); dest)

# As `broadcast`, but zero-dimensional arrays give one, not a scalar.
function broadcast_preserving_zero_d(f::F, args...) where {F}
    bc = broadcasted(f, args...)
    result = materialize(bc)
    return bc isa Broadcasted && ndims(bc) == 0 ? fill(result) : result
end

@propagate_inbounds dotview(A, I...) = maybeview(A, I...)

## A new array

materialize(x) = x
@inline materialize(bc::Broadcasted) = copy(instantiate(bc))

similar(bc::Broadcasted, ::Type{T}) where {T} = similar(bc, T, axes(bc))
function similar(::Broadcasted{<:Union{DefaultArrayStyle,ArrayConflict}}, ::Type{T}, axs) where {T}
    dims = to_shape(axs)
    dims isa Dims || return similar(Array{T}, axs)      # for the package that has arrays with such axes
    return T === Bool ? new_mask(dims) : new_array(T, dims)
end

@inline function copy(bc::Broadcasted)
    bc.style isa AbstractArrayStyle{0} && return element(bc, ())
    bc.style isa Style{Tuple} && return ntuple(k -> element(bc, (k,)), Val(tuple_length(bc)))
    T = combine_eltypes(bc.f, bc.args)
    isconcretetype(T) || isempty(CartesianIndices(bc)) || return copy_widening(bc)
    dest = similar(bc, T)
    return bc.style isa DefaultArrayStyle ? run_loop!(dest, bc) : copyto!(dest, bc)
end

function copy_widening(bc::Broadcasted)
    tree = extrude(bc)
    return collect_with((T, _) -> similar(bc, T), Generator(I -> element(tree, I.I), CartesianIndices(bc)))
end

# The length that the tuples of a tree agree on, from their types alone.
tuple_length(x) = 1
tuple_length(t::Tuple) = length(t)
tuple_length(bc::Broadcasted) = longest_tuple(bc.args)
longest_tuple(::Tuple{}) = 1
longest_tuple(args::Tuple) = tuple_length(args[1]) == 1 ? longest_tuple(tail(args)) : tuple_length(args[1])

## In place

@inline materialize!(dest, x) = materialize!(dest, Broadcasted(identity, (operand(x),)))
@inline materialize!(dest, bc::Broadcasted) = materialize!(combine_styles(dest, bc), dest, bc)

# A destination that is not local has a say in the style, since only its own style can write to it.
@inline materialize!(style::BroadcastStyle, dest, bc::Broadcasted) =
    copyto!(dest, instantiate(Broadcasted(residence(dest) isa Local ? bc.style : style, bc.f, bc.args, axes(dest))))

@inline copyto!(dest::AbstractArray, bc::Broadcasted) = copyto!(dest, Broadcasted(nothing, bc.f, bc.args, bc.axes))

@inline function copyto!(dest::AbstractArray, bc::Broadcasted{Nothing})
    axes(dest) == axes(bc) ||
        throw(DimensionMismatch("destination axes $(axes(dest)) are not compatible with source axes $(axes(bc))"))
    return overlaps(dest, bc) ? run_through_temporary!(dest, bc) : run_loop!(dest, bc)
end

# Reading an element just before writing to it is harmless, so `dest` itself does not count.
@inline overlaps(dest, x) = dest !== x && mightalias(dest, x)
@inline overlaps(dest, bc::Broadcasted) = any_overlaps(dest, bc.args)
any_overlaps(dest, ::Tuple{}) = false
@inline any_overlaps(dest, args::Tuple) = overlaps(dest, args[1]) || any_overlaps(dest, tail(args))

@noinline run_through_temporary!(dest::AbstractArray, bc::Broadcasted) =
    copy_elements!(dest, store_all!(similar(dest), extrude(bc), axes(dest)))

broadcast_unalias(dest, x) = dest === x ? x : Base.unalias(dest, x)
preprocess(dest, x) = extrude(broadcast_unalias(dest, x))
preprocess(dest, bc::Broadcasted) = Broadcasted(bc.style, bc.f, map(x -> preprocess(dest, x), bc.args), bc.axes)

## The loops

function store_all!(dest::AbstractArray, tree::Broadcasted, axs::Tuple)
    foreach_index(@inline(I -> (@inbounds dest[I...] = element(tree, I))), axs)
    return dest
end

# Where nothing is stretched the indices need no adjusting, and the loop can be vectorised.
@inline function run_loop!(dest::AbstractArray, bc::Broadcasted)
    has_axes(bc, axes(dest)) || return store_all!(dest, extrude(bc), axes(dest))
    return store_all!(dest, bc, is_linear(dest) && is_linear(bc) ? (Base.linear_axis(dest),) : axes(dest))
end
@device @inline run_loop!(dest::AbstractArray, bc::Broadcasted) = store_all!(dest, extrude(bc), axes(dest))

@inline has_axes(x, axs::Tuple) = (own = operand_axes(x); isempty(own) || (length(own) == length(axs) && own == axs))
@inline has_axes(bc::Broadcasted, axs::Tuple) = all_have_axes(bc.args, axs)
all_have_axes(::Tuple{}, axs::Tuple) = true
@inline all_have_axes(args::Tuple, axs::Tuple) = has_axes(args[1], axs) && all_have_axes(tail(args), axs)

is_linear(x) = x isa Union{Number,Ref,AbstractChar,Tuple}
is_linear(A::AbstractArray) = ndims(A) <= 1 || IndexStyle(A) isa IndexLinear
is_linear(bc::Broadcasted) = all(map(is_linear, bc.args))
