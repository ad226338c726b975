# The ranges whose steps are exact: OneTo, UnitRange and StepRange.

struct OneTo{T<:Integer} <: AbstractUnitRange{T}
    stop::T
    OneTo{T}(stop::Real) where {T<:Integer} = new{T}(max(zero(T), convert(T, stop)))
end
OneTo(stop::Int) = Core.new(OneTo{Int}, Core.ifelse(lt_int(stop, 0), 0, stop))
OneTo(stop::T) where {T<:Integer} = OneTo{T}(stop)
OneTo(r::AbstractRange{T}) where {T<:Integer} = OneTo{T}(r)
oneto(stop) = OneTo(stop)

function OneTo{T}(r::AbstractRange) where {T<:Integer}
    first(r) == 1 && step(r) == 1 || throw(ArgumentError("a OneTo must start at 1 and have a step of 1"))
    return OneTo{T}(last(r))
end

first(r::OneTo{T}) where {T} = oneunit(T)
last(r::OneTo) = getfield(r, :stop)

UnitRange(start::T, stop::T) where {T<:Real} = UnitRange{T}(start, stop)
UnitRange(start::Real, stop::Real) = UnitRange(promote(start, stop)...)
UnitRange{T}(start, stop) where {T<:Real} = UnitRange{T}(convert(T, start), convert(T, stop))
UnitRange(r::AbstractUnitRange) = UnitRange(first(r), last(r))
UnitRange{T}(r::AbstractUnitRange) where {T<:Real} = UnitRange{T}(first(r), last(r))

unit_range_stop(start::T, stop::T) where {T<:Integer} = start <= stop ? stop : convert(T, start - oneunit(start))

function unit_range_stop(start::T, stop::T) where {T<:Real}
    return start <= stop ? start + floor(stop - start) : start - oneunit(start)
end

struct StepRange{T,S} <: OrdinalRange{T,S}
    start::T
    step::S
    stop::T # the last item; if there is none, just short of `start`
    function StepRange{T,S}(start, step, stop) where {T,S}
        is_floating = T <: AbstractFloat || S <: AbstractFloat
        is_floating && throw(ArgumentError("StepRange should not be used with floating point"))
        from, by = convert(T, start), convert(S, step)
        return new{T,S}(from, by, step_range_stop(from, by, convert(T, stop)))
    end
end
StepRange(start::T, step::S, stop::T) where {T,S} = StepRange{T,S}(start, step, stop)
StepRange(r::AbstractUnitRange) = StepRange(first(r), step(r), last(r))
StepRange{T,S}(r::AbstractRange) where {T,S} = StepRange{T,S}(first(r), step(r), last(r))

@inline function step_range_stop(start, step, stop)
    step == zero(step) && throw(ArgumentError("step cannot be zero"))
    stop == start && return stop
    is_rising = step > zero(step)
    if is_rising != (stop > start)
        return is_rising ? start - oneunit(stop - start) : start + oneunit(stop - start)
    end
    return last_step(start, step, stop)
end

last_step(start, step, stop) = stop - rem(stop - start, step)

# The distance is unsigned, since it may not fit the signed type.
@inline function last_step(start::T, step::BitInteger, stop::T) where {T<:BitInteger}
    excess = rem(distance(start, stop), uabs(step)) % T
    return step > 0 ? stop - excess : stop + excess
end

distance(a::T, b::T) where {T<:BitInteger} = unsigned(a < b ? b - a : a - b)

first(r::StepRange) = getfield(r, :start)
last(r::StepRange) = getfield(r, :stop)
step(r::StepRange) = getfield(r, :step)

isempty(r::AbstractRange) = length(r) == 0
isempty(r::AbstractUnitRange) = first(r) > last(r)
isempty(r::StepRange) = (r.start != r.stop) & ((r.step > zero(r.step)) != (r.stop > r.start))

length(r::OneTo{Int}) = getfield(r, :stop)
length(r::UnitRange{Int}) = add_int(sub_int(getfield(r, :stop), getfield(r, :start)), 1)
length(r::AbstractUnitRange{<:Union{NarrowInteger,Bool}}) = Int(last(r)) - Int(first(r)) + 1
length(r::AbstractUnitRange) = Integer(last(r) - first(r) + step(r))
length(r::OrdinalRange) = isempty(r) ? 0 : Int(div(last(r) - first(r), step(r))) + 1

@inline function length(r::StepRange{T,<:BitInteger}) where {T<:BitInteger}
    L = T <: NarrowInteger ? Int : T
    return isempty(r) ? zero(L) : div(distance(r.start, r.stop), uabs(r.step)) % L + one(L)
end

checked_length(r::AbstractRange) = length(r)
function checked_length(r::OrdinalRange{<:BitInteger})
    isempty(r) || length(r) > 0 || throw(OverflowError(LazyString("the length of ", r, " overflows")))
    return length(r)
end

# A range of wide integers has a length of their type, but the array code indexes with Int.
size(r::AbstractRange) = (Int(length(r)),)
IndexStyle(::Type{<:AbstractRange}) = IndexLinear()
