# `a:b`, `a:s:b` and `range`, and conversion between kinds of range.

(::Colon)(start::Int, stop::NarrowInteger) = start:cast_number(Int, stop)
(::Colon)(start::NarrowInteger, stop::Int) = cast_number(Int, start):stop

(::Colon)(start::Real, stop::Real) = (:)(promote(start, stop)...)
(::Colon)(start::T, stop::T) where {T} = start:oneunit(stop - start):stop
(::Colon)(start::T, stop::T) where {T<:Real} = T <: AbstractFloat ? (start:one(T):stop) : UnitRange{T}(start, stop)

(::Colon)(start::Int, step::Int, stop::Int) = StepRange{Int,Int}(start, step, stop)

function (::Colon)(start, step, stop)
    from, to = promote(start, stop)
    T = typeof(from + zero(step))
    T <: AbstractFloat || return StepRange(convert(T, from), step, convert(T, to))
    T <: IEEEFloat && return T(from):T(step):T(to)
    return StepRangeLen(T(from), step, count_steps(T(from), T(step), T(to)))
end

range(start, stop, length::Integer) = range_by_ends(start, stop, length)
range(start, stop; length=nothing, step=nothing) = range_from(start, step, stop, length)
range(start; stop=nothing, length=nothing, step=nothing) = range_from(start, step, stop, length)
range(; start=nothing, stop=nothing, length=nothing, step=nothing) = range_from(start, step, stop, length)

@inline function range_from(start, step, stop, len)
    len isa Union{Nothing,Integer} || throw(TypeError(:range, "keyword argument length", Union{Nothing,Integer}, len))
    if start === nothing
        stop === nothing && step === nothing && len !== nothing && return OneTo(len)
        step === nothing && len === nothing && stop isa Integer && return OneTo(stop)
        step === nothing && len === nothing && stop !== nothing && return oneunit(stop):stop
        stop !== nothing && len !== nothing && return range_ending(stop, step, len)
    elseif len === nothing
        stop === nothing || return step === nothing ? (start:stop) : (start:step:stop)
    elseif stop === nothing
        return step === nothing ? range_by_length(start, len) : range_by_step(start, step, len)
    elseif step === nothing
        return range_by_ends(start, stop, len)
    end
    throw(ArgumentError("`range` needs three of `start`, `step`, `stop` and `length`, or two that are not `step`"))
end

range_ending(stop, ::Nothing, len::Integer) = range_by_length(stop - (len - oneunit(len)), len)
range_ending(stop, step, len::Integer) = reverse(range_by_step(stop, backward(step), len))

function range_by_length(start, len::Integer)
    stop = start + (len - oneunit(len))
    return stop isa Integer ? UnitRange(oftype(stop, start), stop) : StepRangeLen(start, oneunit(stop - start), len)
end

function range_by_step(start, step, len::Integer)
    T = typeof(start + step)
    T <: IEEEFloat && return range_by_step(T(start), T(step), len)
    stop = start + step * (len - oneunit(len))
    stop isa Signed && len >= 0 && return StepRange(oftype(stop, start), step, stop)
    return StepRangeLen{typeof(stop)}(start, step, len)
end

function range_by_ends(start, stop, len::Integer)
    from, to = promote(start, stop)
    return from isa Union{Integer,IEEEFloat} ? range_by_ends(float(from), float(to), len) : LinRange(from, to, len)
end

convert(::Type{T}, r::AbstractRange) where {T<:AbstractRange} = r isa T ? r : T(r)::T
AbstractUnitRange{T}(r::AbstractUnitRange) where {T} = r isa OneTo ? OneTo{T}(r) : UnitRange{T}(r)
OrdinalRange{T,S}(r::OrdinalRange) where {T,S} = StepRange{T,S}(r)
LinRange{T,L}(r::AbstractRange) where {T,L<:Integer} = LinRange{T,L}(first(r), last(r), length(r))
StepRangeLen{T,R,S,L}(r::AbstractRange) where {T,R,S,L} = StepRangeLen{T,R,S,L}(first(r), step(r), length(r))
StepRangeLen{T,R,S,L}(r::StepRangeLen) where {T,R,S,L} = StepRangeLen{T,R,S,L}(r.ref, r.step, r.len, r.offset)

promote_rule(::Type{UnitRange{T}}, ::Type{<:AbstractUnitRange{S}}) where {T,S} = UnitRange{promote_type(T, S)}
promote_rule(::Type{StepRange{T,S}}, ::Type{<:OrdinalRange{U,V}}) where {T,S,U,V} =
    StepRange{promote_type(T, U),promote_type(S, V)}
promote_rule(::Type{StepRangeLen{T,R,S,L}}, ::Type{<:OrdinalRange{<:Integer}}) where {T,R,S,L} = StepRangeLen{T,R,S,L}

float(r::OrdinalRange) = range_by_step(float(first(r)), float(step(r)), length(r))
float(r::StepRangeLen) = eltype(r) <: AbstractFloat ? r : StepRangeLen(float(r.ref), float(r.step), r.len, r.offset)
float(r::LinRange) = LinRange(float(r.start), float(r.stop), r.len)
copy(r::AbstractRange) = r
