# UnitRange, and loops over it. The ranges area has the rest.

struct UnitRange{T<:Real} <: AbstractUnitRange{T}
    start::T
    stop::T # one before `start` if the range is empty
    UnitRange{T}(start::T, stop::T) where {T<:Real} = new{T}(start, unit_range_stop(start, stop))
end

unit_range_stop(start::Int, stop::Int) = Core.ifelse(le_int(start, stop), stop, sub_int(start, 1))

(::Colon)(start::Int, stop::Int) = Core.new(UnitRange{Int}, start, unit_range_stop(start, stop))

first(r::UnitRange) = getfield(r, :start)
last(r::UnitRange) = getfield(r, :stop)
step(r::AbstractUnitRange{T}) where {T} = oneunit(T) - zero(T)
step(r::AbstractUnitRange{Int}) = 1

const MIN_INT = shl_int(1, 63)

# The state is the item before the next one, so it cannot overflow when the range ends at typemax(Int).
function loop_start(r::UnitRange{Int})
    start = getfield(r, :start)
    eq_int(start, MIN_INT) && throw(ArgumentError("Kiln cannot start a `for` loop at typemin(Int)"))
    return sub_int(start, 1)
end
loop_more(r::UnitRange{Int}, previous::Int) = lt_int(previous, getfield(r, :stop))
loop_item(r::UnitRange{Int}, previous::Int) = add_int(previous, 1)
loop_next(r::UnitRange{Int}, previous::Int) = add_int(previous, 1)
