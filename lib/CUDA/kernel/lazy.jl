# Slices and dotted results that a kernel never builds.
#
# src/opt/slices.c finds those that go straight to a reader, with nothing in between that could write, and calls
# `Core.defer` and `Core.consume` in place of the two. What is left to check here is that the reader's own functions
# can't write either. If one might, the copies are made after all, before it first runs.

using Base.Broadcast: Broadcasted, DefaultArrayStyle, materialize, materialize!

# A slice, as a view.
struct LazySlice{T,N,V<:AbstractArray{T,N}} <: AbstractArray{T,N}
    view::V
end

# A dotted result, as its instantiated tree.
struct LazyResult{T,N,B<:Broadcasted} <: AbstractArray{T,N}
    tree::B
end

Base.size(s::LazySlice) = size(s.view)
Base.size(r::LazyResult) = size(r.tree)
@propagate_inbounds Base.getindex(s::LazySlice{T,N}, I::Vararg{Int,N}) where {T,N} = s.view[I...]
@inline Base.getindex(r::LazyResult{T,N}, I::Vararg{Int,N}) where {T,N} = Broadcast.element(Broadcast.extrude(r.tree), I)::T

const OnePassReader = Union{map(typeof, (sum, prod, maximum, minimum, extrema, count, reduce, mapreduce, foldl, mapfoldl))...}
const OTHER_READERS = (any, all, findmax, findmin, argmax, argmin, LinearAlgebra.dot, LinearAlgebra.norm, Statistics.mean)

# The functions of each role, in the order of slices.c.
Core.eval(Core, :(const SLICE_ROLES = $((
    (+, -, *, /, ÷, tuple, size, length, axes, firstindex, lastindex, getproperty, view, Base.maybeview, Broadcast.dotview),
    (Colon(),), (getindex,), (Broadcast.broadcasted,), (materialize,),
    (materialize!, setindex!, map(T -> T.instance, Base.uniontypes(OnePassReader))..., OTHER_READERS...),
))))

@foldable holds_pointer(::Type{T}) where {T} = T <: Ptr || !isbitstype(T) || any(holds_pointer, fieldtypes(T))

# Whether a value gives the functions that receive it, or its elements, no way to write to an array.
@inline is_inert(x) = x isa Type || !holds_pointer(typeof(x))
@inline is_inert(a::AbstractArray) = !holds_pointer(eltype(a))
@inline is_inert(tree::Broadcasted) = is_inert(tree.f) && all(map(is_inert, tree.args))

# Whether working an element out twice, or never, is the same as doing it once.
@foldable is_repeatable(::Type{F}) where {F} =
    parentmodule(F) in (Base, Core, Broadcast) && !(F <: Union{typeof(Base.rand),typeof(Base.randn),typeof(Base.randexp)}) &&
    all(T -> !(T <: Function) || is_repeatable(T), fieldtypes(F))
@inline repeats(x) = !(x isa Broadcast.Constant{<:Function}) || is_repeatable(typeof(x[]))
@inline repeats(r::LazyResult) = repeats(r.tree)
@inline repeats(tree::Broadcasted) = is_repeatable(typeof(tree.f)) && all(map(repeats, tree.args))

@inline unwrapped(x) = x
@inline unwrapped(s::LazySlice) = s.view
@inline unwrapped(tree::Broadcasted) = Broadcasted(tree.style, tree.f, map(unwrapped, tree.args), tree.axes)

@inline built(x) = x
@inline built(s::LazySlice) = copy(s.view)
@inline built(r::LazyResult) = copy(r.tree)
@inline built(tree::Broadcasted) = Broadcasted(tree.style, tree.f, map(built, tree.args), tree.axes)

@inline settled(x) = is_inert(x) ? unwrapped(x) : built(x)

const KernelArray = Union{CuDeviceArray,WrappedArray{<:Any,<:Any,CuDeviceArray,CuDeviceArray}}
const PlainIndices = Tuple{Vararg{Union{Integer,Colon,AbstractRange{<:Integer}}}}

@propagate_inbounds function Core.defer(::typeof(getindex), a, I...)
    a isa KernelArray && I isa PlainIndices && !(I isa Tuple{Vararg{Integer}}) || return a[I...]
    v = view(a, I...)
    return LazySlice{eltype(v),ndims(v),typeof(v)}(v)
end

@inline function Core.defer(::typeof(materialize), x)
    x isa Broadcasted{<:DefaultArrayStyle} && ndims(x) > 0 && is_inert(x) && is_kernel_tree(x) || return materialize(settled(x))
    tree = Broadcast.instantiate(unwrapped(x))
    T = Broadcast.combine_eltypes(tree.f, tree.args)
    return isconcretetype(T) ? LazyResult{T,ndims(tree),typeof(tree)}(tree) : copy(tree)
end

# Other arrays, such as static ones, have results of their own kind.
@inline is_kernel_tree(x) = !(x isa AbstractArray) || x isa Union{KernelArray,LazySlice,AbstractRange}
@inline is_kernel_tree(tree::Broadcasted) = all(map(is_kernel_tree, tree.args))

# A LazyResult that went into a further tree is built: stretching it would repeat its work.
@inline unwrapped(r::LazyResult) = built(r)

@inline reader_operand(x) = x isa LazyResult ? x : unwrapped(x)

@inline function Core.consume(f, args...)
    stays_lazy = all(map(is_inert, args)) && (f isa OnePassReader || all(map(repeats, args)))
    return stays_lazy ? f(map(reader_operand, args)...) : f(map(built, args)...)
end

@inline Core.consume(::typeof(materialize), x) = materialize(settled(x))

# Base notices by itself if the destination overlaps a view.
@propagate_inbounds Core.consume(::typeof(materialize!), dest, x) = materialize!(built(dest), dest isa KernelArray ? settled(x) : built(x))

@propagate_inbounds function Core.consume(::typeof(setindex!), a, x, I...)
    if a isa KernelArray && I isa PlainIndices && !(I isa Tuple{Vararg{Integer}})
        x isa LazySlice && return setindex!(a, x.view, I...)
        dest = view(a, I...)
        x isa LazyResult && ndims(dest) == ndims(x) && size(dest) == size(x) && return (materialize!(dest, x.tree); a)
    end
    return setindex!(built(a), built(x), map(built, I)...)
end
