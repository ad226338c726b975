# Slices and dotted results that stay lazy although a variable or a function of the user's receives them.
#
# src/opt/postpone.c shows that one is only read, and calls `Core.postpone` in place of what would build it. It also
# names the arrays that are stored to meanwhile; if one of those overlaps a source, the copy is made after all.

# A dotted result whose functions are pure, so that working an element out again is the same as remembering it.
struct Postponed{T,N,B<:Broadcasted} <: AbstractArray{T,N}
    tree::B
end

Base.size(p::Postponed) = size(p.tree)
Broadcast.broadcastable(p::Postponed) = Broadcasted(p.tree.style, p.tree.f, p.tree.args, nothing)

@propagate_inbounds function Base.getindex(p::Postponed{T,N}, I::Vararg{Int,N}) where {T,N}
    @boundscheck checkbounds(p, I...)
    return Broadcast.element(Broadcast.extrude(p.tree), I)::T
end

@propagate_inbounds Core.defer(::typeof(getindex), s::LazySlice, I...) = Core.defer(getindex, s.view, I...)

# A loop counts through these as it does through a real vector.
const LazyVector = Union{LazySlice{<:Any,1},Postponed{<:Any,1}}
@inline Base.loop_start(::LazyVector) = 1
@inline Base.loop_more(v::LazyVector, i::Int) = i <= length(v)
@inline Base.loop_item(v::LazyVector, i::Int) = @inbounds v[i]
@inline Base.loop_next(::LazyVector, i::Int) = i + 1

@inline changes(dest, x) = !(dest isa KernelArray) || Base.mightalias(dest, x)
@inline changes(dest, tree::Broadcasted) = any(map(x -> changes(dest, x), tree.args))

@propagate_inbounds function postponed(::typeof(getindex), stored::Tuple, a, I...)
    a isa Union{KernelArray,LazySlice} && I isa PlainIndices || return a[I...]
    slice = Core.defer(getindex, a, I...)
    return any(map(dest -> changes(dest, slice.view), stored)) ? a[I...] : slice
end

@inline function postponed(::typeof(materialize), stored::Tuple, x)
    x isa Broadcasted{<:DefaultArrayStyle} && is_inert(x) && is_kernel_tree(x) || return materialize(settled(x))
    tree = Broadcast.instantiate(unwrapped(x))
    T = Broadcast.combine_eltypes(tree.f, tree.args)
    isconcretetype(T) && !any(map(dest -> changes(dest, tree), stored)) || return copy(tree)
    return Postponed{T,ndims(tree),typeof(tree)}(tree)
end

# A function of the user's, which inference lets return a lazy array when `Core.lazily` is its caller.
@propagate_inbounds Core.lazily(f, args...) = f(args...)

@propagate_inbounds function postponed(f, stored::Tuple, args...)
    result = Core.lazily(f, args...)
    result isa DenseArray && return result
    sources = result isa Postponed ? result.tree : result isa LazySlice ? result.view : return copy(result)
    return any(map(dest -> changes(dest, sources), stored)) ? copy(sources) : result
end

# The first `count` arguments are the arrays that are stored to.
@propagate_inbounds Core.postpone(f, count::Int, args...) = gather_stored(f, Val(count), (), args...)
@propagate_inbounds gather_stored(f, ::Val{0}, stored::Tuple, args...) = postponed(f, stored, args...)
@propagate_inbounds gather_stored(f, ::Val{N}, stored::Tuple, args...) where {N} =
    gather_stored(f, Val(N - 1), (stored..., args[1]), tail(args)...)

# Works out an element of an operand. It is only ever inferred, to learn what doing so could write or throw.
@inline Core.sample(x) = x
@inline Core.sample(x::Union{Ref,Tuple{Any,Vararg}}) = x isa Ref ? x[] : x[1]
@inline Core.sample(a::AbstractArray) =
    a isa Union{KernelArray,LazySlice,Postponed,AbstractRange} ? Core.load(nothing, Ptr{eltype(a)}(0), 0) : first(a)
@inline Core.sample(r::LazyResult) = Core.sample(r.tree)
@inline Core.sample(tree::Broadcasted) = Broadcast.apply_at(tree.f, map(sampled, tree.args), ())
@inline sampled(x) = x isa Ref ? x : Broadcast.Constant(Core.sample(x))

# The routes that come before a function, and then the functions of each role, in the order of src/opt/effects.h.
Core.eval(Core, :(const ARRAY_ROLES = $((
    (Core.defer, Core.consume, Core.postpone),
    (view, Base.maybeview, Broadcast.dotview),
    (Broadcast.broadcasted,),
    (size, length, axes, eachindex, firstindex, lastindex, Base.loop_more, Base.loop_item, Base.loop_next),
    (getindex,),
    (materialize,),
    (+, -, *, /, copy, similar),
    (setindex!, materialize!, fill!, copyto!),
))))
