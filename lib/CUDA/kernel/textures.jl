# Textures: read-only arrays that are indexed by real numbers. They are ordinary device memory, and the kernel does the
# addressing and interpolation, so weights have full precision where the hardware's have eight bits.

export CuTexture, CuTextureArray, CuDeviceTexture

abstract type TextureInterpolationMode end
struct NearestNeighbour <: TextureInterpolationMode end
struct LinearInterpolation <: TextureInterpolationMode end

@enum CUaddress_mode ADDRESS_MODE_WRAP ADDRESS_MODE_CLAMP ADDRESS_MODE_MIRROR ADDRESS_MODE_BORDER

"Memory for a texture, which is filled by `copyto!`."
struct CuTextureArray{T,N}
    data::CuArray{T,N,DeviceMemory}

    CuTextureArray{T,N}(::UndefInitializer, dims::NTuple{N,Integer}) where {T,N} = new{T,N}(CuArray{T,N}(undef, dims))
end

CuTextureArray{T,N}(::UndefInitializer, dims::Vararg{Integer,N}) where {T,N} = CuTextureArray{T,N}(undef, dims)
CuTextureArray{T}(::UndefInitializer, dims::Sizes) where {T} = CuTextureArray{T,length(dims)}(undef, dims)
CuTextureArray{T}(::UndefInitializer, dims::Integer...) where {T} = CuTextureArray{T}(undef, dims)
CuTextureArray{T,N}(a::AbstractArray{<:Any,N}) where {T,N} = copyto!(CuTextureArray{T,N}(undef, size(a)), a)
CuTextureArray(a::AbstractArray{T,N}) where {T,N} = CuTextureArray{T,N}(a)

Base.size(t::CuTextureArray, dim...) = size(t.data, dim...)
Base.length(t::CuTextureArray) = length(t.data)
Base.eltype(::Type{<:CuTextureArray{T}}) where {T} = T

function Base.copyto!(t::CuTextureArray, source::AbstractArray)
    size(t) == size(source) || throw(DimensionMismatch("a texture of size $(size(t)) cannot take data of size $(size(source))"))
    copyto!(t.data, source)
    return t
end

"""
    CuTexture(data; interpolation=CUDA.NearestNeighbour(), address_mode=CUDA.ADDRESS_MODE_CLAMP, normalized_coordinates=false)

A texture over a `CuTextureArray` or a `CuArray`. In a kernel, `t[1.0]` is the middle of the first element; normalized
coordinates run from 0 to 1 over the whole of it. `address_mode`, for all dimensions or each, says what lies outside.
"""
struct CuTexture{T,N,A<:AbstractArray{T,N},I<:TextureInterpolationMode} <: AbstractArray{T,N}
    data::A
    interpolation::I
    address_modes::NTuple{N,CUaddress_mode}
    is_normalized::Bool
end

const CuDeviceTexture{T,N} = CuTexture{T,N,<:CuDeviceArray{T,N}}

CuTexture(t::CuTextureArray; options...) = CuTexture(t.data; options...)

function CuTexture(data::CuArray{T,N}; interpolation::TextureInterpolationMode=NearestNeighbour(), address_mode=ADDRESS_MODE_CLAMP,
                   normalized_coordinates::Bool=false) where {T,N}
    1 <= N <= 3 && !isempty(data) || throw(ArgumentError("a texture has one to three dimensions, and at least one element"))
    interpolation isa LinearInterpolation && !(eltype(T) <: AbstractFloat) &&
        throw(ArgumentError("only a texture of floats can be interpolated, not one of $T"))
    modes = address_mode isa Tuple ? address_mode : ntuple(_ -> address_mode, Val(N))
    # As on the hardware, only normalized coordinates repeat.
    followed(mode) = normalized_coordinates || mode == ADDRESS_MODE_BORDER ? mode : ADDRESS_MODE_CLAMP
    return CuTexture(data, interpolation, map(followed, modes), normalized_coordinates)
end

Adapt.adapt_structure(to, t::CuTexture) = CuTexture(adapt(to, t.data), t.interpolation, t.address_modes, t.is_normalized)

Base.size(t::CuTexture) = size(t.data)
Base.parent(t::CuTexture) = t.data
Base.show(io::IO, t::CuTexture{T}) where {T} = print(io, join(size(t), '×'), " CuTexture of ", T)
Base.show(io::IO, ::MIME"text/plain", t::CuTexture) = show(io, t)

# The element that stands at place `i` of `n`, or 0 for the border.
@inline function addressed(i::Int, n::Int, mode::CUaddress_mode)
    1 <= i <= n && return i
    mode == ADDRESS_MODE_MIRROR && return min(mod1(i, 2n), 2n + 1 - mod1(i, 2n))
    return mode == ADDRESS_MODE_WRAP ? mod1(i, n) : mode == ADDRESS_MODE_CLAMP ? clamp(i, 1, n) : 0
end

# An element is a number, or a tuple with one for each channel.
@inline function texel(t::CuTexture{T,N}, places::Dims{N}) where {T,N}
    I = map(addressed, places, size(t), t.address_modes)
    return all(>(0), I) ? (@inbounds t.data[I...]) : map(zero, @inbounds t.data[1])
end

const FARTHEST_PLACE = 1f9

@inline place_below(x::Float32) = isnan(x) ? 0 : unsafe_trunc(Int, floor(clamp(x, -FARTHEST_PLACE, FARTHEST_PLACE)))

@inline sampled(t::CuTexture, ::NearestNeighbour, xs::Tuple) = texel(t, map(x -> place_below(x + 0.5f0), xs))
@inline sampled(t::CuTexture, ::LinearInterpolation, xs::Tuple) = blended(t, (), xs)

@inline blended(t::CuTexture, places::Tuple, ::Tuple{}) = texel(t, places)

@inline function blended(t::CuTexture, places::Tuple, xs::Tuple)
    i, weight = place_below(xs[1]), xs[1] - floor(xs[1])
    return map((a, b) -> oftype(a, a + weight * (b - a)), blended(t, (places..., i), tail(xs)), blended(t, (places..., i + 1), tail(xs)))
end

@inline function Base.getindex(t::CuTexture{T,N}, xs::Vararg{Real,N}) where {T,N}
    return sampled(t, t.interpolation, map((x, n) -> t.is_normalized ? Float32(x) * n + 0.5f0 : Float32(x), xs, size(t)))
end
