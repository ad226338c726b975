# A plan says which transform to make of what shape. Tables and vendor plans are cached by those who do the work.

const FORWARD = -1      # the sign of the exponent
const BACKWARD = 1

# Y = the transform of X along `region`, not normalised. They are dense, alike and not empty; Y may be X.
function complex_transform! end

abstract type Plan{T} end

# From arrays of T to arrays of S.
struct FourierPlan{T,S,N} <: Plan{T}
    input::Dims{N}
    output::Dims{N}
    region::Tuple{Vararg{Int}}
    direction::Int
    scale::Float64
    in_place::Bool
end

eltype(::Type{<:Plan{T}}) where {T} = T
size(p::FourierPlan) = p.input
size(p::FourierPlan, d::Integer) = get(p.input, d, 1)
ndims(::FourierPlan{T,S,N}) where {T,S,N} = N
length(p::FourierPlan) = prod(p.input)
fftdims(p::FourierPlan) = p.region

show(io::IO, p::FourierPlan{T}) where {T} = print(io, p.in_place ? "in-place " : "", p.direction == FORWARD ?
    "forward" : "backward", " Fourier plan for a ", Base.describe_size(p.input), " array of ", T)

function precision_for(::Type{T}) where {T}
    R = float(real(T))
    R <: Union{Float16,Float32,Float64} || throw(ArgumentError("there is no Fourier transform for elements of type $T"))
    return R === Float64 ? Float64 : Float32
end

function checked_region(X::AbstractArray, dims)
    region = map(Int, Tuple(dims))
    all(d -> 1 <= d <= ndims(X), region) && allunique(region) ||
        throw(ArgumentError("invalid dimensions $dims for a transform of an array of size $(size(X))"))
    return region
end

points(dims::Dims, region::Tuple) = prod(d -> dims[d], region; init=1)

function complex_plan(X::AbstractArray{T,N}, dims, direction::Int, normalised::Bool, in_place::Bool) where {T,N}
    C, region = Complex{precision_for(T)}, checked_region(X, dims)
    !in_place || T === C ||
        throw(ArgumentError("an in-place transform needs ComplexF32 or ComplexF64 elements, not $T"))
    return FourierPlan{C,C,N}(size(X), size(X), region, direction, normalised ? 1 / points(size(X), region) : 1.0,
        in_place)
end

# FFTW's `flags`, `timelimit` and `num_threads` only tune a plan.
for (name, direction, normalised) in ((:fft, FORWARD, false), (:bfft, BACKWARD, false), (:ifft, BACKWARD, true)),
    in_place in (false, true)
    transform = in_place ? Symbol(name, :!) : name
    plan = Symbol(:plan_, transform)
    kind = direction == FORWARD ? "forward" : normalised ? "inverse" : "unnormalised inverse"
    place = in_place ? ", written over `X`" : ""
    plan_doc = "`$plan(X, dims=1:ndims(X))`: a plan `p` for arrays like `X`, with which `p * X` is `$transform(X, dims)`."
    transform_doc = "`$transform(X, dims=1:ndims(X))`: the $kind Fourier transform along `dims`$place."
    @eval begin
        @doc $plan_doc $plan(X::AbstractArray, dims=1:ndims(X); flags=0, timelimit=Inf, num_threads=1) =
            complex_plan(X, dims, $direction, $normalised, $in_place)
        @doc $transform_doc $transform(X::AbstractArray, dims=1:ndims(X)) = $plan(X, dims) * X
    end
end

function inv(p::FourierPlan{T,S,N}) where {T,S,N}
    n = points(S <: Real ? p.output : p.input, p.region)
    return FourierPlan{S,T,N}(p.output, p.input, p.region, -p.direction, 1 / (n * p.scale), p.in_place)
end
plan_inv(p::FourierPlan) = inv(p)

*(x::Real, p::P) where {P<:FourierPlan} = P(p.input, p.output, p.region, p.direction, p.scale * x, p.in_place)
*(p::FourierPlan, x::Real) = x * p

## Applying a plan

dense_as(::Type{T}, X::AbstractArray) where {T} = X isa DenseArray{T} ? X : copyto!(similar(X, T, size(X)), X)

function mul!(Y::AbstractArray, p::FourierPlan{T,S}, X::AbstractArray) where {T,S}
    size(X) == p.input && size(Y) == p.output || throw(DimensionMismatch(
        "the plan is from size $(p.input) to size $(p.output), but the arrays have sizes $(size(X)) and $(size(Y))"))
    residence(X) === residence(Y) || throw(ArgumentError("cannot transform a $(typeof(X)) into a $(typeof(Y))"))
    Y isa DenseArray{S} || return copyto!(Y, mul!(similar(Y, S, size(Y)), p, X))
    isempty(X) && return fill!(Y, 0)    # the `rfft` of nothing has one element
    source = dense_as(T, X === Y ? X : Base.unalias(Y, X))
    if T <: Real
        real_forward!(residence(Y), Y, source, p.region)
    elseif S <: Real
        real_backward!(residence(Y), Y, source, p.region)
    else
        complex_transform!(residence(Y), Y, source, p.region, p.direction)
    end
    return p.scale == 1 ? Y : (Y .*= real(S)(p.scale))
end

*(p::FourierPlan{T,S}, X::AbstractArray) where {T,S} = mul!(p.in_place ? X : similar(X, S, p.output), p, X)
\(p::Plan, X::AbstractArray) = inv(p) * X
ldiv!(Y::AbstractArray, p::Plan, X::AbstractArray) = mul!(Y, inv(p), X)
