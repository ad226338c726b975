# Atomic operations. Each gives the value that the memory held before.
#
# The hardware has instructions for 32- and 64-bit integers and for adding floats. The rest are retry loops around
# compare-and-swap, which compares bits, so that a NaN does not keep one going.

const Word = Union{Int32,UInt32,Int64,UInt64}

@kernel_only atomic_cas!(p::LLVMPtr{T}, expected::T, x::T) where {T} = swap_if_same(p.address, expected, x)

@inline function swap_if_same(p::Ptr{T}, expected::T, x::T) where {T}
    sizeof(T) in (1, 2, 4, 8) || throw(ArgumentError("atomics work on types of 1, 2, 4 or 8 bytes, not on $T"))
    W = word_type(T)
    return bitcast(T, swap_word(Ptr{W}(p), bitcast(W, expected), bitcast(W, x)))
end

@inline swap_word(p::Ptr{W}, expected::W, x::W) where {W<:Union{UInt32,UInt64}} = Core.atomic!(:cas, p, expected, x)

# On a GPU, a narrow value is swapped as part of the 32-bit word around it.
@inline function swap_word(p::Ptr{W}, expected::W, x::W) where {W<:Union{UInt8,UInt16}}
    targets_gpu() || return Core.atomic!(:cas, p, expected, x)
    skipped = bitcast(Int, p) & 3
    word, shift = Ptr{UInt32}(p - skipped), 8 * skipped
    others = unsafe_load(word) & ~(UInt32(typemax(W)) << shift)
    while true
        seen = Core.atomic!(:cas, word, others | UInt32(expected) << shift, others | UInt32(x) << shift)
        now = seen & ~(UInt32(typemax(W)) << shift)
        (now == others || (seen >> shift) % W != expected) && return (seen >> shift) % W
        others = now
    end
end

@inline function atomic_retry!(op, p::Ptr{T}, x) where {T}
    old = unsafe_load(p)
    while true
        seen = swap_if_same(p, old, convert(T, op(old, x)))
        bitcast(word_type(T), seen) == bitcast(word_type(T), old) && return old
        old = seen
    end
end

replacement(old, x) = x

@inline atomic_update!(op, p::Ptr, x) = atomic_retry!(op, p, x)

for (op, name) in ((:+, :add), (:-, :sub), (:&, :and), (:|, :or), (:⊻, :xor), (:min, :min), (:max, :max), (:replacement, :xchg))
    @eval begin
        @inline atomic_update!(::typeof($op), p::Ptr{T}, x) where {T<:Word} =
            Core.atomic!($(QuoteNode(name)), p, convert(T, x))
        @kernel_only $(Symbol(:atomic_, name, :!))(p::LLVMPtr{T}, x) where {T} = atomic_update!($op, p.address, convert(T, x))
    end
end

@inline atomic_update!(::typeof(+), p::Ptr{T}, x) where {T<:Base.NativeFloat} = Core.atomic!(:add, p, convert(T, x))
@inline atomic_update!(::typeof(-), p::Ptr{T}, x) where {T<:Base.NativeFloat} = Core.atomic!(:add, p, -convert(T, x))

"`atomic_inc!(p, limit)` counts up, and wraps to 0 after `limit`; `atomic_dec!` counts down, and wraps to `limit`."
function atomic_inc! end

@kernel_only atomic_inc!(p::LLVMPtr{T}, limit::Integer) where {T<:Union{Int32,UInt32}} =
    Core.atomic!(:inc, Ptr{UInt32}(p.address), limit % UInt32) % T
@kernel_only atomic_dec!(p::LLVMPtr{T}, limit::Integer) where {T<:Union{Int32,UInt32}} =
    Core.atomic!(:dec, Ptr{UInt32}(p.address), limit % UInt32) % T

# Where an element is, through any wrappers.
@propagate_inbounds address_of(a::CuDeviceArray{T}, I...) where {T} = a.address + offset_of(a, I...) * sizeof(T)

@propagate_inbounds function address_of(a::AbstractArray, indices...)
    I = to_indices(a, indices)
    @boundscheck checkbounds(a, I...)
    return @inbounds address_of(parent(a), indices_in_parent(a, I)...)
end

@inline indices_in_parent(a::SubArray, I::Tuple) = Base.parent_indices(a, I)
@inline indices_in_parent(a::Base.ReshapedArray, I::Tuple) = (LinearIndices(a)[I...],)
@inline indices_in_parent(a::Union{Base.Transpose{<:Number},Base.Adjoint{<:Real}}, I::Tuple) =
    reverse(Tuple(CartesianIndices(a)[I...]))
@inline indices_in_parent(a::PermutedDimsArray{T,N,Order,Inverse}, I::Tuple) where {T,N,Order,Inverse} =
    map(d -> CartesianIndices(a)[I...][d], Inverse)

@device @propagate_inbounds atomic_arrayset(a::AbstractArray, I::Tuple, op, x) = atomic_update!(op, address_of(a, I...), x)
atomic_arrayset(::AbstractArray, ::Tuple, op, x) = outside_kernel(Symbol("CUDA.@atomic"))

# The element, the function and the operand of an atomic update.
function atomic_parts(ex)
    head = ex isa Expr ? String(ex.head) : ""
    if head == "=" && isexpr(ex.args[2], :call) && length(ex.args[2].args) == 3 && ex.args[2].args[2] == ex.args[1]
        return ex.args[1], ex.args[2].args[1], ex.args[2].args[3]
    elseif length(head) > 1 && endswith(head, '=') && !startswith(head, '.')
        return ex.args[1], Symbol(chop(head)), ex.args[2]
    end
    return nothing, nothing, nothing
end

"""
    CUDA.@atomic a[i...] += x
    CUDA.@atomic a[i...] = op(a[i...], x)

Update an element in one indivisible step, with any updating operator or function, and give its old value.
"""
macro atomic(ex)
    return Base.atomic_element_expression(ex)
end

# Older programs write a bare `@atomic`, which is now Base's.
function Base.atomic_element_expression(ex)
    element, op, operand = atomic_parts(ex)
    isexpr(element, :ref) ||
        throw(ArgumentError("CUDA.@atomic needs `a[i] += x` (or another updating operator) or `a[i] = op(a[i], x)`"))
    array = gensym(:array)
    indices = Expr(:ref, Expr(:call, IndicesOf, array), element.args[2:end]...)
    return esc(:(let $array = $(element.args[1])
        $atomic_arrayset($array, $indices, $op, $operand)
    end))
end

# Indexing this gives the indices themselves, with `end` and `begin` meaning what they do for the array.
struct IndicesOf{A}
    array::A
end

@inline Base.getindex(::IndicesOf, indices...) = indices
Base.firstindex(x::IndicesOf, dim...) = firstindex(x.array, dim...)
Base.lastindex(x::IndicesOf, dim...) = lastindex(x.array, dim...)
