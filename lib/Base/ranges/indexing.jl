# The items and subranges of a range.

# Item `i`, with no check.
item_at(r::AbstractRange{T}, i::Integer) where {T} = convert(T, first(r) + (i - oneunit(i)) * step(r))
item_at(r::OrdinalRange{T}, i::Integer) where {T<:BitInteger} = first(r) + (i % T - one(T)) * (step(r) % T)
item_at(r::UnitRange{Int}, i::Int) = add_int(getfield(r, :start), sub_int(i, 1))
item_at(r::OneTo{Int}, i::Int) = i
item_at(r::StepRangeLen{T}, i::Integer) where {T} = convert(T, stepped(r.ref, r.step, i % Int - r.offset))

@inline function item_at(r::LinRange{T}, i::Integer) where {T}
    t = T <: Rational ? (i - 1) // r.lendiv : (i - 1) / r.lendiv
    item = (1 - t) * r.start + t * r.stop
    return T <: Integer ? round(T, item) : convert(T, item)
end

has_index(r::AbstractRange, i::Integer) = (1 <= i) & (i <= length(r))
has_index(r::Union{UnitRange{Int},OneTo{Int}}, i::Int) = is_within(i, length(r))

const BuiltinRange = Union{UnitRange,OneTo,StepRange,StepRangeLen,LinRange}

@inline function getindex(r::BuiltinRange, i::Integer)
    i isa Bool && throw(ArgumentError(LazyString("invalid index: ", i, " of type Bool")))
    @boundscheck has_index(r, i) || throw(BoundsError(r, (i,)))
    return item_at(r, i)
end

@inline function getindex(r::BuiltinRange, indices::OrdinalRange{<:BitInteger})
    @boundscheck isempty(indices) || (has_index(r, first(indices)) & has_index(r, last(indices))) ||
                 throw(BoundsError(r, (indices,)))
    return subrange(r, indices)
end

getindex(r::BuiltinRange, ::Colon) = r

subrange(r::OneTo{T}, indices::OneTo) where {T} = OneTo{T}(last(indices))

@inline function subrange(r::OrdinalRange{T}, indices::OrdinalRange) where {T}
    start, stop = item_at(r, first(indices)), item_at(r, last(indices))
    r isa AbstractUnitRange && indices isa AbstractUnitRange && return UnitRange{T}(start, stop)
    return StepRange(start, step_product(step(r), step(indices)), stop)
end

# Promotion to an unsigned type would turn a step backward into a long one forward.
step_product(a, b) = a * b
step_product(a::BitInteger, b::BitInteger) = a isa Signed || b isa Signed ? signed(a * b) : a * b

function subrange(r::StepRangeLen{T}, indices::OrdinalRange) where {T}
    from, by, len = first(indices) % Int, step(indices) % Int, length(indices) % Int
    offset = index_nearest_zero((r.offset - from) / by, len)
    ref = r.ref + (from + (offset - 1) * by - r.offset) * r.step
    stride = by == 1 ? r.step : r.step * by
    return StepRangeLen{T}(ref, stride isa Twice && by != 1 ? shortened(stride, len) : stride, len, offset)
end

function subrange(r::LinRange{T}, indices::OrdinalRange) where {T}
    return LinRange{T}(item_at(r, first(indices)), item_at(r, last(indices)), length(indices))
end

firstindex(::BuiltinRange) = 1
lastindex(r::BuiltinRange) = Int(length(r))
