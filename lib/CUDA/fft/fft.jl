# Fourier transforms of device arrays: cuFFT on a GPU, and the host's transforms on the CPU.

import AbstractFFTs, FFTW

"AbstractFFTs's functions, which take device arrays."
module cuFFT
using AbstractFFTs
export fft, ifft, bfft, fft!, ifft!, bfft!, rfft, irfft, brfft,
    plan_fft, plan_ifft, plan_bfft, plan_fft!, plan_ifft!, plan_bfft!, plan_rfft, plan_irfft, plan_brfft,
    fftshift, ifftshift, fftshift!, ifftshift!, fftfreq, rfftfreq
end

const CUFFT = cuFFT

export cuFFT, CUFFT

## cuFFT's plans

# From cufft.h: each kind's type code and the function that runs it.
fft_kind(::Type{ComplexF32}, ::Type{ComplexF32}) = (0x29, :cufftExecC2C)
fft_kind(::Type{ComplexF64}, ::Type{ComplexF64}) = (0x69, :cufftExecZ2Z)
fft_kind(::Type{Float32}, ::Type{ComplexF32}) = (0x2a, :cufftExecR2C)
fft_kind(::Type{Float64}, ::Type{ComplexF64}) = (0x6a, :cufftExecD2Z)
fft_kind(::Type{ComplexF32}, ::Type{Float32}) = (0x2c, :cufftExecC2R)
fft_kind(::Type{ComplexF64}, ::Type{Float64}) = (0x6c, :cufftExecZ2D)

const MOST_FFT_DIMS = 3
const MOST_FFT_PLANS = 16

# A plan owns work space, so each stream has its own.
struct FftShape
    stream::CuStream
    code::UInt8
    lengths::Tuple{Vararg{Int}}
    count::Int
    interleaved::Bool       # whether the transforms' elements alternate, rather than the transforms follow one another
end

const FFT_PLANS = Pair{FftShape,Cint}[]     # the latest used is last

function fft_plan(shape::FftShape)
    k = findfirst(entry -> entry.first === shape, FFT_PLANS)
    k === nothing && length(FFT_PLANS) == MOST_FFT_PLANS && destroy_fft_plan(popfirst!(FFT_PLANS)...)
    push!(FFT_PLANS, k === nothing ? shape => new_fft_plan(shape) : popat!(FFT_PLANS, k))
    return last(FFT_PLANS).second
end

function new_fft_plan(shape::FftShape)
    plan, lengths, count = Ref{Cint}(0), Int64[reverse(shape.lengths)...], Wide(shape.count)
    layout = shape.interleaved ? (lengths, count, Wide(1)) : (C_NULL, Wide(1), Wide(0))
    vendor_call(LIBCUFFT, :cufftCreate, plan)
    try
        vendor_call(LIBCUFFT, :cufftMakePlanMany64, plan[], length(lengths), lengths, layout..., layout..., shape.code,
            count, Ref{Csize_t}(0))
        vendor_call(LIBCUFFT, :cufftSetStream, plan[], native_handle(shape.stream))
    catch
        vendor_call(LIBCUFFT, :cufftDestroy, plan[])
        rethrow()
    end
    return plan[]
end

function destroy_fft_plan(shape::FftShape, plan::Cint)
    synchronize(shape.stream)
    activate_device()
    vendor_call(LIBCUFFT, :cufftDestroy, plan)
end

function run_fft(Y::CuArray{S}, X::CuArray{T}, lengths::Tuple, count::Int, interleaved::Bool, direction...) where {S,T}
    code, name = fft_kind(T, S)
    activate_device()
    plan = fft_plan(FftShape(stream(), code, lengths, count, interleaved))
    timer = begin_activity(stream())
    vendor_call(LIBCUFFT, name, plan, X, Y, direction...)
    end_activity(timer, String(name))
end

## Transforms

function AbstractFFTs.complex_transform!(::OnDevice, Y::CuArray, X::CuArray, region::Tuple, direction::Int)
    on_gpu() || return on_host((y, x) -> AbstractFFTs.complex_transform!(Base.Local(), y, Y === X ? y : x, region,
        direction), Y, X)
    left, source = filter(d -> d in region && size(Y, d) > 1, 1:ndims(Y)), X
    while !isempty(left)
        low = high = popfirst!(left)
        while !isempty(left) && left[1] == high + 1 && high - low + 1 < MOST_FFT_DIMS
            high = popfirst!(left)
        end
        transform_neighbours!(Y, source, low:high, direction)
        source = Y
    end
    return source === Y ? Y : copyto!(Y, X)
end

# cuFFT has one level of batching, so dimensions on both sides of `dims` need a loop.
function transform_neighbours!(Y::CuArray, X::CuArray, dims::UnitRange{Int}, direction::Int)
    lengths, before = size(Y)[dims], prod(size(Y)[1:(first(dims)-1)]; init=1)
    slab = before * prod(lengths)
    before == 1 && return run_fft(Y, X, lengths, length(Y) ÷ slab, false, direction)
    for start in 1:slab:length(Y)
        run_fft(view(Y, start:(start+slab-1)), view(X, start:(start+slab-1)), lengths, before, true, direction)
    end
end

# cuFFT halves the fastest dimension, and wants the real array aligned as a complex one.
function suits_real_fft(A::CuArray{R}, region::Tuple) where {R}
    leading = length(region) <= MOST_FFT_DIMS && region == ntuple(identity, length(region))
    return on_gpu() && leading && all(d -> size(A, d) > 1, region) && UInt(A.address) % (2 * sizeof(R)) == 0
end

function run_real_fft(Y::CuArray, X::CuArray, signal::CuArray, region::Tuple)
    lengths = size(signal)[1:length(region)]
    return run_fft(Y, X, lengths, length(signal) ÷ prod(lengths), false)
end

AbstractFFTs.real_forward!(place::OnDevice, Y::CuArray, X::CuArray, region::Tuple) =
    suits_real_fft(X, region) ? run_real_fft(Y, X, X, region) : AbstractFFTs.forward_as_complex!(place, Y, X, region)

# cuFFT overwrites the input of this one.
AbstractFFTs.real_backward!(place::OnDevice, Y::CuArray, X::CuArray, region::Tuple) =
    suits_real_fft(Y, region) ? run_real_fft(Y, copy(X), Y, region) :
        AbstractFFTs.backward_as_complex!(place, Y, X, region)
