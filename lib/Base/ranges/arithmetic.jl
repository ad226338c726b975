# Arithmetic that takes ranges to ranges. Broadcasting uses range_add, range_mul and range_div.

backward(step) = -step
backward(step::Unsigned) = -Signed(step)

(-)(r::OrdinalRange) = range_by_step(-first(r), backward(step(r)), length(r))
(-)(r::StepRangeLen{T}) where {T} = StepRangeLen{T}(-r.ref, backward(r.step), r.len, r.offset)
(-)(r::LinRange) = LinRange(-r.start, -r.stop, r.len)

reverse(r::OrdinalRange) = last(r):backward(step(r)):first(r)
reverse(r::LinRange{T}) where {T} = LinRange{T}(r.stop, r.start, r.len)
reverse(r::StepRangeLen{T}) where {T} = StepRangeLen{T}(r.ref, backward(r.step), r.len, max(r.len - r.offset + 1, 1))

range_add(r::AbstractUnitRange, x::Integer) = first(r)+x:last(r)+x
range_add(r::AbstractUnitRange, x::Number) = range_by_length(first(r) + x, length(r))
range_add(r::AbstractRange, x::Number) = range_by_step(first(r) + x, step(r), length(r))
range_add(r::LinRange, x::Number) = LinRange(r.start + x, r.stop + x, r.len)

# x - r. Negating `r` first would wrap if its items are unsigned.
range_from_number(x::Number, r::AbstractRange) = range_add(-r, x)
range_from_number(x::Number, r::OrdinalRange) = range_by_step(x - first(r), backward(step(r)), length(r))

range_mul(r::AbstractRange, x::Number) = stepping_range(first(r) * x, step(r) * x, length(r))
range_mul(r::LinRange, x::Number) = LinRange(r.start * x, r.stop * x, r.len)

range_div(r::AbstractRange, x::Number) = range_by_step(first(r) / x, step(r) / x, length(r))
range_div(r::LinRange, x::Number) = LinRange(r.start / x, r.stop / x, r.len)

# Unlike range_by_step, this takes a step of zero.
stepping_range(start, step, len::Integer) = StepRangeLen(start, step, len)
stepping_range(start::T, step::T, len::Integer) where {T<:IEEEFloat} = range_by_step(start, step, len)

# Extra precision is kept only for operands that lose nothing but digits as a Float64.
widest(part, x::Number) = part isa Twice && !(x isa Union{Exact,IEEEFloat,Irrational}) ? Float64(part) : part

function range_add(r::StepRangeLen{T}, x::Number) where {T}
    return StepRangeLen{typeof(first(r) + x)}(widest(r.ref, x) + x, widest(r.step, x), r.len, r.offset)
end

for (f, op) in ((:range_mul, :*), (:range_div, :/))
    @eval function $f(r::StepRangeLen, x::Number)
        ref, step = $op(widest(r.ref, x), x), $op(widest(r.step, x), x)
        return StepRangeLen{typeof($op(first(r), x))}(ref, step, r.len, r.offset)
    end
end

(*)(r::AbstractRange, x::Number) = range_mul(r, x)
(*)(x::Number, r::AbstractRange) = range_mul(r, x)
(/)(r::AbstractRange, x::Number) = range_div(r, x)
(\)(x::Number, r::AbstractRange) = range_div(r, x)

(+)(a::AbstractRange, b::AbstractRange) = combine_ranges(+, a, b)
(-)(a::AbstractRange, b::AbstractRange) = combine_ranges(-, a, b)

function combine_ranges(op::Union{typeof(+),typeof(-)}, a::AbstractRange, b::AbstractRange)
    length(a) == length(b) || throw(DimensionMismatch(LazyString("ranges of lengths ", length(a), " and ", length(b))))
    start = op(first(a), first(b))
    (a isa LinRange || b isa LinRange) && return LinRange(start, op(last(a), last(b)), length(a))
    start isa IEEEFloat || return StepRangeLen{typeof(start)}(start, op(step(a), step(b)), length(a))
    x, y = float(a), float(b)
    offset = div(x.offset + y.offset, 2)
    ref(r) = twice(r.ref) + twice(r.step) * (offset - r.offset)
    return float_range(typeof(start), op(ref(x), ref(y)), op(twice(x.step), twice(y.step)), x.len, offset)
end

function sum(r::AbstractRange{<:Real})
    n = length(r)
    # Halving the even factor first keeps the product from overflowing early.
    return n * first(r) + (iseven(n) ? (step(r) * (n - 1)) * (n >> 1) : (step(r) * n) * ((n - 1) >> 1))
end

function sum(r::StepRangeLen{T}) where {T<:IEEEFloat}
    return T((twice(r.ref) + twice(r.step) * ((r.len + 1) / 2 - r.offset)) * r.len)
end

map(::Type{T}, r::AbstractUnitRange) where {T<:Integer} = T(first(r)):T(last(r))
map(::Type{T}, r::StepRange) where {T<:Integer} = T(r.start):T(r.step):T(r.stop)
map(::Type{T}, r::AbstractRange{<:Real}) where {T<:IEEEFloat} = with_items_of(T, float(r))

with_items_of(::Type{T}, r::LinRange) where {T} = LinRange{T}(r)
with_items_of(::Type{T}, r::StepRangeLen) where {T} = float_range(T, twice(r.ref), twice(r.step), r.len, r.offset)

diff(r::AbstractRange; dims::Integer=1) = diff(collect(r); dims)

mod(i::Integer, r::AbstractUnitRange{<:Integer}) = mod(i - first(r), length(r)) + first(r)
clamp(x::Integer, r::AbstractUnitRange{<:Integer}) = clamp(x, first(r), last(r))
