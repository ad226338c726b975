"Atomic updates of array elements, on the host and in kernels. Orderings are accepted and ignored."
module Atomix

import CUDA
using Base: @device, @propagate_inbounds, AtomicScalar, isexpr

# Each of these gives the element's old value.
@device @propagate_inbounds update!(a::AbstractArray, I::Tuple, op, x) = CUDA.atomic_arrayset(a, I, op, x)
@device @propagate_inbounds exchange!(a::AbstractArray{T}, I::Tuple, expected, x) where {T} =
    CUDA.swap_if_same(CUDA.address_of(a, I...), convert(T, expected), convert(T, x))

@propagate_inbounds function update!(a::AbstractArray, I::Tuple, op, x)
    while true
        old = a[I...]
        exchange!(a, I, old, op(old, x)) === old && return old
    end
end

@propagate_inbounds function exchange!(a::AbstractArray, I::Tuple, expected, x)
    old = a[I...]
    old === expected && (a[I...] = x)
    return old
end

@propagate_inbounds function exchange!(a::StridedArray{T}, I::Tuple, expected::T, x) where {T<:AtomicScalar}
    return GC.@preserve a Core.atomic!(:cas, pointer(a, LinearIndices(a)[I...]), expected, convert(T, x))
end

@propagate_inbounds function modify!(a::AbstractArray{T}, I::Tuple, op, x) where {T}
    old = update!(a, I, op, x)
    return old => convert(T, op(old, x))
end

@propagate_inbounds swap!(a::AbstractArray, I::Tuple, x) = update!(a, I, CUDA.replacement, x)
@propagate_inbounds store!(a::AbstractArray, I::Tuple, x) = (swap!(a, I, x); x)
@propagate_inbounds load(a::AbstractArray{T}, I::Tuple) where {T} = exchange!(a, I, zero(T), zero(T))

@propagate_inbounds function replace!(a::AbstractArray{T}, I::Tuple, (expected, desired)::Pair) where {T}
    old = exchange!(a, I, convert(T, expected), desired)
    return (; old, success=old === convert(T, expected))
end

# A call of `f` on the array and the indices in `element`.
function element_call(f, element::Expr, args...)
    indices = Expr(:ref, :(CUDA.IndicesOf(array)), map(esc, element.args[2:end])...)
    return :(let array = $(esc(element.args[1]))
        $f(array, $indices, $(map(esc, args)...))
    end)
end

is_element(ex) = isexpr(ex, :ref)

# What is not about an array element is about a field, which Base's macros handle.
on_field(name::String, source::LineNumberNode, args) = esc(Expr(:macrocall, GlobalRef(Base, Symbol(name)), source, args...))

"""
    @atomic a[i] += x       # gives the new value
    @atomic op(a[i], x)     # gives old => new, as does `@atomic a[i] op x`
    @atomic a[i] = x
    @atomic a[i]
"""
macro atomic(args...)
    length(args) >= 3 && is_element(args[end-2]) && return element_call(modify!, args[end-2:end]...)
    ex = args[end]
    is_element(ex) && return element_call(load, ex)
    isexpr(ex, :call, 3) && is_element(ex.args[2]) && return element_call(modify!, ex.args[2], ex.args[1], ex.args[3])
    (ex isa Expr && endswith(String(ex.head), '=') && is_element(ex.args[1])) || return on_field("@atomic", __source__, args)
    ex.head === :(=) && return element_call(store!, ex.args...)
    return :($(element_call(modify!, ex.args[1], Symbol(chop(String(ex.head))), ex.args[2])).second)
end

"`@atomicswap a[i] = x` gives the old value."
macro atomicswap(args...)
    ex = args[end]
    return isexpr(ex, :(=)) && is_element(ex.args[1]) ? element_call(swap!, ex.args...) : on_field("@atomicswap", __source__, args)
end

"`@atomicreplace a[i] expected => desired` gives `(; old, success)`."
macro atomicreplace(args...)
    return is_element(args[end-1]) ? element_call(replace!, args[end-1:end]...) : on_field("@atomicreplace", __source__, args)
end

end
