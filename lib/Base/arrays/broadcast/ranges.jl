# Shifting and scaling a range gives a range.

const OneDim = DefaultArrayStyle{1}

broadcasted(::OneDim, ::typeof(+), r::AbstractRange) = r
broadcasted(::OneDim, ::typeof(-), r::AbstractRange) = -r
broadcasted(::OneDim, ::typeof(+), r::AbstractRange{<:Number}, x::Number) = Base.range_add(r, x)
broadcasted(::OneDim, ::typeof(+), x::Number, r::AbstractRange{<:Number}) = Base.range_add(r, x)
broadcasted(::OneDim, ::typeof(-), x::Number, r::AbstractRange{<:Number}) = Base.range_from_number(x, r)
broadcasted(::OneDim, ::typeof(*), r::AbstractRange{<:Number}, x::Number) = Base.range_mul(r, x)
broadcasted(::OneDim, ::typeof(*), x::Number, r::AbstractRange{<:Number}) = Base.range_mul(r, x)
broadcasted(::OneDim, ::typeof(/), r::AbstractRange{<:Number}, x::Number) = Base.range_div(r, x)
broadcasted(::OneDim, ::typeof(\), x::Number, r::AbstractRange{<:Number}) = Base.range_div(r, x)

# Negating an unsigned or the smallest integer would wrap.
function broadcasted(::OneDim, ::typeof(-), r::AbstractRange{<:Number}, x::Number)
    x isa Integer && r isa AbstractUnitRange{<:Integer} && return (first(r) - x):(last(r) - x)
    return Base.range_add(r, -convert(promote_type(eltype(r), typeof(x)), x))
end

for op in (:+, :-)
    @eval function broadcasted(::OneDim, ::typeof($op), r::AbstractRange{<:Number}, s::AbstractRange{<:Number})
        n = length(broadcast_shape(axes(r), axes(s))[1])
        return $op(repeated_to(r, n), repeated_to(s, n))
    end
end

# A range of one element stretches to one with no step.
repeated_to(r::AbstractRange, n::Integer) = length(r) == n ? r : StepRangeLen(first(r), zero(step(r)), n)

broadcasted(::DefaultArrayStyle{N}, ::typeof(+), C::CartesianIndices{N}, by::Constant{CartesianIndex{N}}) where {N} =
    CartesianIndices(map(Base.range_add, C.indices, by.x.I))
broadcasted(style::DefaultArrayStyle{N}, ::typeof(+), by::Constant{CartesianIndex{N}},
    C::CartesianIndices{N}) where {N} =
    broadcasted(style, +, C, by)
broadcasted(style::DefaultArrayStyle{N}, ::typeof(-), C::CartesianIndices{N},
    by::Constant{CartesianIndex{N}}) where {N} =
    broadcasted(style, +, C, Constant(-by.x))
