// The benchmarks of kiln.jl in CUDA C, with CUB for sum, dot, cumsum and sort. Matrices are column-major.
#include "../common/cuda_peer.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cub/cub.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

// ---- Broadcasts: four elements a thread.
__device__ float chain1(float x, float a, float b)
{
    return a * sinf(x) + b * expf(-x * x);
}

KERNEL copy(OUT4 y, IN4 x)
{
    y[GID] = x[GID];
}
KERNEL triad(OUT4 a, IN4 b, IN4 c, float s)
{
    float4 u = b[GID], v = c[GID];
    a[GID] = {u.x + s * v.x, u.y + s * v.y, u.z + s * v.z, u.w + s * v.w};
}
KERNEL chain(OUT4 y, IN4 x, float a, float b)
{
    float4 v = x[GID];
    y[GID] = {chain1(v.x, a, b), chain1(v.y, a, b), chain1(v.z, a, b), chain1(v.w, a, b)};
}
KERNEL row_fill(OUT4 a, IN b, int m)
{
    float v = b[blockIdx.y];
    a[blockIdx.y * (m / 4) + GID] = {v, v, v, v};
}
KERNEL row_add(OUT4 c, IN4 a, IN b, int m)
{
    int i = blockIdx.y * (m / 4) + GID;
    float4 u = a[i];
    float v = b[blockIdx.y];
    c[i] = {u.x + v, u.y + v, u.z + v, u.w + v};
}

KERNEL smooth(OUT c, IN a, int m)
{ // the interior of column blockIdx.y + 1
    int i = 4 * GID, p = (blockIdx.y + 1) * m + i;
    float4 v = *(const float4 *)(a + p), l = *(const float4 *)(a + p - m), r = *(const float4 *)(a + p + m);
    float4 s = {0.2f * (v.x + a[p - 1] + v.y + l.x + r.x), 0.2f * (v.y + v.x + v.z + l.y + r.y),
                0.2f * (v.z + v.y + v.w + l.z + r.z), 0.2f * (v.w + v.z + a[p + 4] + l.w + r.w)};
    if (i == 0)
        s.x = c[p];
    if (i == m - 4)
        s.w = c[p + 3];
    *(float4 *)(c + p) = s;
}

// ---- Reductions and transpose.
KERNEL sum_dim1(OUT out, IN4 a, int m)
{ // one block a column
    float s = 0;
    for (int i = threadIdx.x; i < m / 4; i += blockDim.x) {
        float4 v = a[blockIdx.x * (m / 4) + i];
        s += v.x + v.y + v.z + v.w;
    }
    s = block_sum(s);
    if (threadIdx.x == 0)
        out[blockIdx.x] = s;
}
KERNEL sum_dim2(OUT4 out, IN4 a, int m, int columns)
{ // block row y sums its run of columns
    float4 s = {};
#pragma unroll 8
    for (int j = 0; j < columns; j++) {
        float4 v = a[(blockIdx.y * columns + j) * (m / 4) + GID];
        s = {s.x + v.x, s.y + v.y, s.z + v.z, s.w + v.w};
    }
    out[blockIdx.y * (m / 4) + GID] = s;
}
KERNEL transpose(OUT out, IN a, int n)
{ // 64x64 tiles, 64x8 threads
    __shared__ float tile[64][65];
    int x = threadIdx.x, y = threadIdx.y, i = blockIdx.x * 64, j = blockIdx.y * 64;
    for (int k = 0; k < 64; k += 8)
        tile[y + k][x] = a[(j + y + k) * n + i + x];
    __syncthreads();
    for (int k = 0; k < 64; k += 8)
        out[(i + y + k) * n + j + x] = tile[x][y + k];
}

// ---- Measuring.
constexpr int SIDE = 16384, N = SIDE * SIDE;

static float fetch(const float *element)
{
    float value;
    cudaMemcpy(&value, element, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

static double milliseconds()
{
    cudaDeviceSynchronize();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// The result has `count` elements, in columns of `rows` that lie SIDE apart.
template <class Work> static void measure(const char *name, const float *result, int count, Work work, int rows = SIDE)
{
    work();
    double check = 0, best = 1e30, started = milliseconds();
    for (int i = 0, k = 1; i < count; i += std::max(count / 61, 1), k++)
        check += (double)k * fetch(result + i / rows * SIDE + i % rows);
    for (double start = started; start - started < 500; start = milliseconds()) {
        for (int call = 0; call < 10; call++)
            work();
        best = std::min(best, (milliseconds() - start) / 10);
    }
    printf("%s\t%g\t%.10g\n", name, best, check);
}

struct Product {
    const float *x, *y;
    __host__ __device__ float operator()(int i) const
    {
        return x[i] * y[i];
    }
};

int main()
{
    float *x = noisy<float>(N, 0), *y = noisy<float>(N, 12345), *z = noisy<float>(N, 0), *b = noisy<float>(SIDE, 777),
          *scratch = noisy<float>(N, 0);
    float4 *x4 = (float4 *)x, *y4 = (float4 *)y, *z4 = (float4 *)z, *scratch4 = (float4 *)scratch;
    size_t bytes = sizeof(float) * N;
    auto products = thrust::make_transform_iterator(thrust::make_counting_iterator(0), Product{x, y});
    dim3 columns(SIDE / 1024, SIDE);
    measure("copy", z, N, [&] { copy<<<N / 1024, 256>>>(z4, x4); });
    measure("triad", z, N, [&] { triad<<<N / 1024, 256>>>(z4, x4, y4, 3); });
    measure("fused chain", z, N, [&] { chain<<<N / 1024, 256>>>(z4, x4, 2, 3); });
    measure("A .= b'", z, N, [&] { row_fill<<<columns, 256>>>(z4, b, SIDE); });
    measure("A .+ b'", z, N, [&] { row_add<<<columns, 256>>>(z4, x4, b, SIDE); });
    measure("sum", z, 1, [&] {
        cub::DeviceReduce::Sum(scratch, bytes, x, z, N);
        fetch(z);
    });
    measure("sum, dims=1", z, SIDE, [&] { sum_dim1<<<SIDE, 256>>>(z, x4, SIDE); });
    measure("sum, dims=2", z, SIDE, [&] {
        sum_dim2<<<dim3(SIDE / 1024, 64), 256>>>(scratch4, x4, SIDE, SIDE / 64);
        sum_dim2<<<SIDE / 1024, 256>>>(z4, scratch4, SIDE, 64);
    });
    measure("dot", z, 1, [&] {
        cub::DeviceReduce::Sum(scratch, bytes, products, z, N);
        fetch(z);
    });
    measure("cumsum", z, N, [&] { cub::DeviceScan::InclusiveSum(scratch, bytes, x, z, N); });
    measure("sort", z, N / 4, [&] { cub::DeviceRadixSort::SortKeys(scratch, bytes, x, z, N / 4); });
    measure("transpose", z, N, [&] { transpose<<<dim3(SIDE / 64, SIDE / 64), dim3(64, 8)>>>(z, x, SIDE); });
    auto stencil = [&] { smooth<<<dim3(SIDE / 1024, SIDE - 2), 256>>>(z, x, SIDE); };
    measure("stencil with @views", z + SIDE + 1, (SIDE - 2) * (SIDE - 2), stencil, SIDE - 2);
    return cudaDeviceSynchronize() != cudaSuccess;
}
