# Discrete Fourier transforms of arrays, wherever they are. FFTW does the work for host arrays, and CUDA.cuFFT
# for device arrays: each gives `complex_transform!` a method for its `Base.Residence`.
module AbstractFFTs

import Base: *, \, inv, size, ndims, length, eltype, getindex, show, IndexStyle
import LinearAlgebra: mul!, ldiv!
using Base: residence, view_along, with_entry

export fft, ifft, bfft, fft!, ifft!, bfft!, rfft, irfft, brfft,
    plan_fft, plan_ifft, plan_bfft, plan_fft!, plan_ifft!, plan_bfft!, plan_rfft, plan_irfft, plan_brfft,
    fftdims, fftshift, ifftshift, fftshift!, ifftshift!, fftfreq, rfftfreq, Frequencies

include("plans.jl")
include("real.jl")
include("frequencies.jl")

end
