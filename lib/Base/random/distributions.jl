# Normal and exponential draws.

randn(rng::AbstractRNG=default_rng()) = randn(rng, Float64)
randexp(rng::AbstractRNG=default_rng()) = randexp(rng, Float64)
randn(::Type{T}) where {T} = randn(default_rng(), T)
randexp(::Type{T}) where {T} = randexp(default_rng(), T)

randn(rng::AbstractRNG, ::Type{Float16}) = Float16(randn(rng, Float32))

function randn(rng::AbstractRNG, ::Type{Complex{T}}) where {T<:AbstractFloat}
    return Complex(randn(rng, T), randn(rng, T)) * sqrt(T(0.5))
end

randexp(rng::AbstractRNG, ::Type{T}) where {T<:IEEEFloat} = abs(log(one(T) - rand(rng, T)))

# A kernel takes Box and Muller's transform, which has no tables or branches.
@inline function randn(rng::AbstractRNG, ::Type{T}) where {T<:NativeFloat}
    Core.target() === :host && return T(ziggurat(rng))
    return sqrt(2 * randexp(rng, T)) * cospi(2 * rand(rng, T))
end

# Marsaglia and Tsang's ziggurat covers the density with 256 layers of equal area. The lowest includes the tail.
const TAIL_START = 3.6541528853610088
const LAYER_AREA = 0.004928673233974658

bell(x::Float64) = exp(-x * x / 2)

# The half-width of each layer from the bottom up, and then 0.
const LAYER_WIDTHS = let widths = Float64[LAYER_AREA/bell(TAIL_START), TAIL_START]
    for _ in 3:256
        push!(widths, sqrt(-2 * log(LAYER_AREA / widths[end] + bell(widths[end]))))
    end
    push!(widths, 0.0)
end

@inline function ziggurat(rng::AbstractRNG)
    bits = rand(rng, UInt64)
    layer = (bits & 0xff) % Int + 1
    x = @inbounds cast_number(Float64, shr_int(bits % Int64, 11)) * 0x1p-52 * LAYER_WIDTHS[layer]
    return abs(x) < @inbounds(LAYER_WIDTHS[layer+1]) ? x : ziggurat_edge(rng, layer, x)
end

# For a point outside the part of its layer that lies wholly under the curve.
@noinline function ziggurat_edge(rng::AbstractRNG, layer::Int, x::Float64)::Float64
    while layer == 1
        excess = randexp(rng, Float64) / TAIL_START
        2 * randexp(rng, Float64) > excess * excess && return copysign(TAIL_START + excess, x)
    end
    bottom, top = bell(LAYER_WIDTHS[layer]), bell(LAYER_WIDTHS[layer+1])
    return bottom + rand(rng, Float64) * (top - bottom) < bell(x) ? x : ziggurat(rng)
end
