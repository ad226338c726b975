# Iterating over ranges. A `for` loop over one has a single Int for its state, whatever the type of its items.

iterate(r::OrdinalRange) = isempty(r) ? nothing : (first(r), first(r))

@inline function iterate(r::OrdinalRange{T}, previous) where {T}
    previous == last(r) && return nothing
    item = convert(T, previous + step(r))
    return (item, item)
end

const CountedRange = Union{StepRangeLen,LinRange}

iterate(r::CountedRange, done::Integer=0) = done < length(r) ? (item_at(r, done + 1), done + 1) : nothing

loop_start(r::CountedRange) = 0
loop_more(r::CountedRange, done::Int) = done < length(r)
loop_item(r::CountedRange, done::Int) = item_at(r, add_int(done, 1))
loop_next(r::CountedRange, done::Int) = add_int(done, 1)

loop_start(r::OneTo{Int}) = 0
loop_more(r::OneTo{Int}, previous::Int) = lt_int(previous, getfield(r, :stop))
loop_item(r::OneTo{Int}, previous::Int) = add_int(previous, 1)
loop_next(r::OneTo{Int}, previous::Int) = add_int(previous, 1)

const NarrowUnitRange{T<:NarrowInteger} = Union{UnitRange{T},OneTo{T}}

loop_start(r::NarrowUnitRange) = sub_int(cast_number(Int, first(r)), 1)
loop_more(r::NarrowUnitRange, previous::Int) = lt_int(previous, cast_number(Int, last(r)))
loop_item(r::NarrowUnitRange, previous::Int) = cast_number(eltype(r), add_int(previous, 1))
loop_next(r::NarrowUnitRange, previous::Int) = add_int(previous, 1)

# What `for i in a:s:b` runs over. Unlike a StepRange it does not find its last item, which would take a division.
struct StridedLoop{T}
    start::Int
    step::Int
    stop::Int
    shift::Int # the item minus the counter
end

const CounterInteger = Union{Int,NarrowInteger}

@inline function loop_range(::Colon, start::CounterInteger, step::CounterInteger, stop::CounterInteger)
    T = typeof(start + step + stop)
    a, s, b = cast_number(Int, start), cast_number(Int, step), cast_number(Int, stop)
    eq_int(s, 0) && throw(ArgumentError("step cannot be zero"))
    shift = stop isa Int || step isa Int ? counter_shift(a, s, b) : 0
    return Core.new(StridedLoop{T}, sub_int(a, shift), s, sub_int(b, shift), shift)
end

# If a step past `stop` would overflow, the counter stays one step behind the item. A kernel keeps its plain counter.
@inline function counter_shift(start::Int, step::Int, stop::Int)
    overflows = lt_int(add_int(stop, step), stop) !== lt_int(step, 0)
    if overflows && (Core.target() !== :host || sub_with_overflow(start, step)[2])
        throw(OverflowError("the counter of this `for` loop would overflow"))
    end
    return Core.target() === :host ? Core.ifelse(overflows, step, 0) : 0
end

loop_start(r::StridedLoop) = getfield(r, :start)
loop_item(r::StridedLoop{T}, i::Int) where {T} = cast_number(T, add_int(i, getfield(r, :shift)))
loop_next(r::StridedLoop, i::Int) = add_int(i, getfield(r, :step))

@inline function loop_more(r::StridedLoop, i::Int)
    stop = getfield(r, :stop)
    return Core.ifelse(lt_int(0, getfield(r, :step)), le_int(i, stop), le_int(stop, i))
end
