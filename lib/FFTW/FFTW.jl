# FFTW.jl's interface to Fourier transforms of host arrays. The algorithms are Kiln's own; the FFTW library is not used.
module FFTW

using AbstractFFTs
using AbstractFFTs: FORWARD, BACKWARD

export fft, ifft, bfft, fft!, ifft!, bfft!, rfft, irfft, brfft,
    plan_fft, plan_ifft, plan_bfft, plan_fft!, plan_ifft!, plan_bfft!, plan_rfft, plan_irfft, plan_brfft,
    fftdims, fftshift, ifftshift, fftshift!, ifftshift!, fftfreq, rfftfreq, Frequencies, dct, idct, dct!, idct!

# These only tune a plan, and change no result.
const MEASURE = UInt32(0)
const DESTROY_INPUT = UInt32(1)
const UNALIGNED = UInt32(2)
const EXHAUSTIVE = UInt32(8)
const PRESERVE_INPUT = UInt32(16)
const PATIENT = UInt32(32)
const ESTIMATE = UInt32(64)

set_num_threads(::Integer) = nothing
get_num_threads() = 1

include("passes.jl")
include("transform.jl")
include("cosine.jl")

end
