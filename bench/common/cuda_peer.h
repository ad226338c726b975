// What the peers in CUDA C share: short names for signatures, a block's sum, and the inputs.
#pragma once

#define KERNEL extern "C" __global__ void
#define GID (blockIdx.x * blockDim.x + threadIdx.x)
#define GID_Y (blockIdx.y * blockDim.y + threadIdx.y)
#define IN const float *__restrict__
#define OUT float *__restrict__
#define IN4 const float4 *__restrict__
#define OUT4 float4 *__restrict__

__device__ float block_sum(float s)
{ // the result is valid in thread 0
    __shared__ float warps[32];
    for (int d = 16; d; d /= 2)
        s += __shfl_down_sync(~0u, s, d);
    if (threadIdx.x % 32 == 0)
        warps[threadIdx.x / 32] = s;
    __syncthreads();
    s = threadIdx.x < blockDim.x / 32 ? warps[threadIdx.x] : 0;
    for (int d = 16; d; d /= 2)
        s += __shfl_down_sync(~0u, s, d);
    return s;
}

template <class T> __global__ void fill_noise(T *x, unsigned seed)
{
    unsigned h = (GID + seed) * 0x9e3779b1u;
    h = (h ^ h >> 15) * 0x85ebca6bu;
    x[GID] = (h >> 8) / 16777216.f;
}

template <class T> T *noisy(size_t n, unsigned seed)
{
    T *x;
    cudaMalloc(&x, n * sizeof(T));
    fill_noise<<<n / 256, 256>>>(x, seed);
    return x;
}
