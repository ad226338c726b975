# Uniform draws: of a type's values, and of a collection's items.

# Draws from the value that it wraps. SamplerSimple also carries something computed beforehand.
struct SamplerTrivial{T,E} <: Sampler{E}
    self::T
end
SamplerTrivial(x::T) where {T} = SamplerTrivial{T,gentype(x)}(x)

struct SamplerSimple{T,S,E} <: Sampler{E}
    self::T
    data::S
end
SamplerSimple(x::T, data::S) where {T,S} = SamplerSimple{T,S,gentype(x)}(x, data)

getindex(::SamplerType{T}) where {T} = T
getindex(sampler::Union{SamplerTrivial,SamplerSimple}) = sampler.self

# The type of what is drawn from `x`.
gentype(x) = gentype(typeof(x))
gentype(::Type{T}) where {T} = eltype(T)
gentype(::Type{<:Sampler{E}}) where {E} = E

# Whether a sampler is for one draw or for many.
const Repetition = Union{Val{1},Val{Inf}}

Sampler(rng::AbstractRNG, x, repetition::Repetition=Val(Inf)) = Sampler(typeof(rng), x, repetition)
Sampler(::Type{<:AbstractRNG}, x, ::Repetition) = SamplerTrivial(x)
Sampler(::Type{<:AbstractRNG}, ::Type{T}, ::Repetition) where {T} = SamplerType{T}()
Sampler(::Type{<:AbstractRNG}, sampler::Sampler, ::Repetition) = sampler

function Sampler(::Type{<:AbstractRNG}, x::Union{AbstractSet,AbstractDict,ValueIterator,AbstractString}, ::Repetition)
    return SamplerTrivial(collect(x))
end

rand() = rand(default_rng(), SamplerType{Float64}())
rand(rng::AbstractRNG) = rand(rng, SamplerType{Float64}())
rand(x) = rand(default_rng(), x)
rand(::Type{T}) where {T} = rand(default_rng(), T)
rand(rng::AbstractRNG, x) = rand(rng, Sampler(rng, x, Val(1)))
rand(rng::AbstractRNG, ::Type{T}) where {T} = rand(rng, Sampler(typeof(rng), T, Val(1)))
rand(rng::AbstractRNG, sampler::Sampler) = throw(MethodError(rand, (rng, sampler)))

rand(rng::AbstractRNG, ::SamplerType{Int64}) = rand(rng, UInt64) % Int64
rand(rng::AbstractRNG, ::SamplerType{UInt32}) = shr_int(rand(rng, UInt64), 32) % UInt32
rand(rng::AbstractRNG, ::SamplerType{Bool}) = rand(rng, UInt32) >= 0x80000000

for T in (Int8, UInt8, Int16, UInt16, Int32)
    @eval rand(rng::AbstractRNG, ::SamplerType{$T}) = shr_int(rand(rng, UInt32), $(32 - bit_width(T))) % $T
end

for T in (Int128, UInt128)
    @eval rand(rng::AbstractRNG, ::SamplerType{$T}) = (rand(rng, UInt64) % $T) << 64 | rand(rng, UInt64) % $T
end

# A float in [0, 1) from the high bits of a word.
unit_float(::Type{Float64}, word::UInt64) = cast_number(Float64, shr_int(word, 11) % Int64) * 0x1p-53
unit_float(::Type{Float32}, word::UInt32) = cast_number(Float32, shr_int(word, 8) % Int32) * 5.9604645f-8
unit_float(::Type{Float32}, word::UInt64) = unit_float(Float32, shr_int(word, 32) % UInt32)

rand(rng::AbstractRNG, ::SamplerType{Float64}) = unit_float(Float64, rand(rng, UInt64))
rand(rng::AbstractRNG, ::SamplerType{Float32}) = unit_float(Float32, rand(rng, UInt32))
rand(rng::AbstractRNG, ::SamplerType{Float16}) = Float16(cast_number(Float32, shr_int(rand(rng, UInt32), 21)) / 2048)
rand(rng::AbstractRNG, ::SamplerType{Complex{T}}) where {T<:Real} = Complex(rand(rng, T), rand(rng, T))
rand(rng::AbstractRNG, ::SamplerType{Pair{A,B}}) where {A,B} = Pair{A,B}(rand(rng, A), rand(rng, B))
rand(rng::AbstractRNG, ::SamplerType{T}) where {T<:Tuple} = ntuple(i -> rand(rng, fieldtype(T, i)), fixed_length(T))

# Any Unicode scalar value, which leaves out the surrogates.
function rand(rng::AbstractRNG, ::SamplerType{Char})
    code = rand(rng, 0:0x10f7ff)
    return Char(code < 0xd800 ? code : code + 0x800)
end

# A number from 0 to `limit`, each equally likely. Below 2^32 this is Lemire's method, which seldom divides or retries.
@inline function rand_up_to(rng::AbstractRNG, limit::UInt64)
    limit < 0xffffffff || return rand_by_masking(rng, limit)
    count = limit + 1
    while true
        product = rand(rng, UInt32) * count
        low = product & 0xffffffff
        (low >= count || low >= rem(0x0000000100000000, count)) && return shr_int(product, 32)
    end
end
rand_up_to(rng::AbstractRNG, limit::UInt128) = rand_by_masking(rng, limit)

function rand_by_masking(rng::AbstractRNG, limit::T) where {T<:BitUnsigned}
    while true
        x = rand(rng, T) >> leading_zeros(limit)
        x <= limit && return x
    end
end

@noinline throw_empty_draw() = throw(ArgumentError("collection must be non-empty"))

@inline function rand(rng::AbstractRNG, sampler::SamplerTrivial{<:AbstractUnitRange{T}}) where {T<:BitInteger}
    r = sampler[]
    isempty(r) && throw_empty_draw()
    return first(r) + rand_up_to(rng, unsigned(last(r) - first(r)) + UInt64(0)) % T
end

@inline function rand(rng::AbstractRNG, sampler::SamplerTrivial{<:Union{AbstractArray,Tuple}})
    items = sampler[]
    isempty(items) && throw_empty_draw()
    return items[firstindex(items)+rand_up_to(rng, (length(items) - 1) % UInt64) % Int]
end
