# The items and subranges of a range.

# Item `i`, with no check.
item_at(r::AbstractRange{T}, i::Integer) where {T} = convert(T, first(r) + (i - oneunit(i)) * step(r))
item_at(r::OrdinalRange{T}, i::Integer) where {T<:BitInteger} = first(r) + (i % T - one(T)) * (step(r) % T)
item_at(r::UnitRange{Int}, i::Int) = add_int(getfield(r, :start), sub_int(i, 1))
item_at(r::OneTo{Int}, i::Int) = i
item_at(r::StepRangeLen{T}, i::Integer) where {T} = convert(T, stepped(r.ref, r.step, i - r.offset))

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
    return StepRange(start, step(r) * step(indices), stop)
end

function subrange(r::StepRangeLen{T}, indices::OrdinalRange) where {T}
    len = length(indices)
    offset = index_nearest_zero((r.offset - first(indices)) / step(indices), len)
    ref = r.ref + (item_at(indices, offset) - r.offset) * r.step
    stride = step(indices) == 1 ? r.step : r.step * step(indices)
    return StepRangeLen{T}(ref, stride isa Twice && step(indices) != 1 ? shortened(stride, len) : stride, len, offset)
end

function subrange(r::LinRange{T}, indices::OrdinalRange) where {T}
    return LinRange{T}(item_at(r, first(indices)), item_at(r, last(indices)), length(indices))
end

firstindex(::BuiltinRange) = 1
lastindex(r::BuiltinRange) = length(r)
