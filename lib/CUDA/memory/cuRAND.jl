"cuRAND's Julia interface. Whichever generator is asked for, the numbers come from `CUDA.RNG`."
module cuRAND

import ..CUDA
using ..CUDA: default_rng, seed!, rand, randn, rand!, randn!, rand_logn, rand_logn!, rand_poisson, rand_poisson!

export curand, curandn, rand_logn!, rand_poisson!

@enum curandRngType begin
    CURAND_RNG_PSEUDO_DEFAULT = 100
    CURAND_RNG_PSEUDO_XORWOW = 101
    CURAND_RNG_PSEUDO_MRG32K3A = 121
    CURAND_RNG_PSEUDO_MTGP32 = 141
    CURAND_RNG_PSEUDO_MT19937 = 142
    CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161
end

const RNG, LibraryRNG = CUDA.RNG, CUDA.RNG
CUDA.RNG(::curandRngType; stream=nothing) = RNG()

const curand, curandn, curand!, curandn!, generator = rand, randn, rand!, randn!, default_rng

end

const CURAND = cuRAND

export cuRAND, CURAND
