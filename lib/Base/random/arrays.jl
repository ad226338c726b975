# Arrays of random values.

rand!(a::AbstractArray) = rand!(default_rng(), a)
rand!(a::AbstractArray, x) = rand!(default_rng(), a, x)
rand!(rng::AbstractRNG, a::AbstractArray{T}) where {T} = rand!(rng, a, T)
rand!(rng::AbstractRNG, a::AbstractArray, x) = rand!(rng, a, Sampler(rng, x))
rand!(rng::AbstractRNG, a::AbstractArray, sampler::Sampler) = fill_with_draws!(r -> rand(r, sampler), rng, a)

function fill_with_draws!(draw, rng::AbstractRNG, a::AbstractArray)
    source = rng isa TaskLocalRNG && Core.target() === :host ? default_state() : rng
    for i in eachindex(a)
        @inbounds a[i] = draw(source)
    end
    return a
end

# The commonest fill keeps the generator's state in registers.
function rand!(source::AnyXoshiro, a::Array{T}, ::SamplerType{T}) where {T<:NativeFloat}
    rng = source isa Xoshiro ? source : default_state()
    state, items = state_of(rng), a.ptr
    for i in 0:length(a)-1
        word, state = xoshiro_step(state)
        Core.store!(a, items, i, unit_float(T, word))
    end
    rng.s0, rng.s1, rng.s2, rng.s3 = state
    return a
end

function rand(rng::AbstractRNG, x, dims::Dims)
    T = x isa Type ? x : gentype(x)
    return rand!(rng, Array{T}(undef, dims), x)
end

rand(x, dims::Dims) = rand(default_rng(), x, dims)
rand(rng::AbstractRNG, items::Dims) = rand(rng, SamplerTrivial(items))
rand(n::Integer) = rand(Float64, n)
rand(x, n::Integer, others::Integer...) = rand(default_rng(), x, n, others...)
rand(a::Integer, b::Integer, others::Integer...) = rand(Float64, a, b, others...)
rand(rng::AbstractRNG, n::Integer) = rand(rng, Float64, n)
rand(rng::AbstractRNG, a::Integer, b::Integer, others::Integer...) = rand(rng, Float64, a, b, others...)
rand(rng::AbstractRNG, x, n::Integer, others::Integer...) = rand(rng, x, map(Int, (n, others...)))

for (f, f!) in ((:randn, :randn!), (:randexp, :randexp!))
    @eval begin
        $f!(a::AbstractArray) = $f!(default_rng(), a)
        $f!(rng::AbstractRNG, a::AbstractArray{T}) where {T} = fill_with_draws!(r -> $f(r, T), rng, a)
        $f(rng::AbstractRNG, ::Type{T}, dims::Dims) where {T} = $f!(rng, Array{T}(undef, dims))
        $f(rng::AbstractRNG, T::Type, n::Integer, others::Integer...) = $f(rng, T, map(Int, (n, others...)))
        $f(rng::AbstractRNG, dims::Dims) = $f(rng, Float64, dims)
        $f(rng::AbstractRNG, n::Integer, others::Integer...) = $f(rng, Float64, n, others...)
        $f(T::Type, dims::Dims) = $f(default_rng(), T, dims)
        $f(T::Type, n::Integer, others::Integer...) = $f(default_rng(), T, n, others...)
        $f(dims::Dims) = $f(Float64, dims)
        $f(n::Integer, others::Integer...) = $f(Float64, n, others...)
    end
end
