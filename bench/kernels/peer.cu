// The kernels of kiln.jl in CUDA C: one thread an output, 32-bit indices, column-major matrices.
#include "../common/cuda_peer.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>

__device__ float distance(float lat1, float lon1, float lat2, float lon2)
{
    float u = sinf(0.5f * (lat2 - lat1)), v = sinf(0.5f * (lon2 - lon1));
    return 12742.f * asinf(fminf(1.f, sqrtf(u * u + cosf(lat1) * cosf(lat2) * v * v)));
}
KERNEL haversine(OUT d, IN lat, IN lon, int n)
{
    int i = GID, j = GID_Y;
    if (i < n && j < n)
        d[j * n + i] = distance(lat[i], lon[i], lat[j], lon[j]);
}
KERNEL stencil(OUT out, IN a, int n)
{
    int i = GID, j = GID_Y, p = j * n + i;
    if (i > 0 && i < n - 1 && j > 0 && j < n - 1)
        out[p] = 0.2f * (a[p] + a[p - 1] + a[p + 1] + a[p - n] + a[p + n]);
}
KERNEL matmul(OUT c, IN a, IN b, int n)
{
    __shared__ float sa[32][32], sb[32][32];
    int i = GID, j = GID_Y, tx = threadIdx.x, ty = threadIdx.y;
    float acc = 0;
    for (int t = 0; t < n; t += 32) {
        sa[ty][tx] = a[(t + ty) * n + i];
        sb[ty][tx] = b[j * n + t + tx];
        __syncthreads();
        for (int k = 0; k < 32; k++)
            acc += sa[k][tx] * sb[ty][k];
        __syncthreads();
    }
    c[j * n + i] = acc;
}
KERNEL nbody(OUT acc, IN4 body, int n)
{ // 256 threads a block
    __shared__ float4 tile[256];
    float4 p = body[GID];
    float ax = 0, ay = 0, az = 0;
    for (int t = 0; t < n; t += 256) {
        tile[threadIdx.x] = body[t + threadIdx.x];
        __syncthreads();
        for (int k = 0; k < 256; k++) {
            float dx = tile[k].x - p.x, dy = tile[k].y - p.y, dz = tile[k].z - p.z;
            float r = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f), w = tile[k].w * r * r * r;
            ax += dx * w, ay += dy * w, az += dz * w;
        }
        __syncthreads();
    }
    acc[3 * GID] = ax, acc[3 * GID + 1] = ay, acc[3 * GID + 2] = az;
}
KERNEL histogram(int *bins, IN x, int n)
{ // 256 threads a block, x in [0, 1]
    __shared__ int local[256];
    local[threadIdx.x] = 0;
    __syncthreads();
    for (int i = GID; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&local[min(255, (int)(x[i] * 256.f))], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
}
KERNEL shuffle_sum(OUT total, IN x, int n)
{
    float s = 0;
    for (int i = GID; i < n; i += gridDim.x * blockDim.x)
        s += x[i];
    s = block_sum(s);
    if (threadIdx.x == 0)
        atomicAdd(total, s);
}
KERNEL diffusion(double *__restrict__ out, const double *__restrict__ a, int n)
{
    int i = GID, j = GID_Y, k = blockIdx.z * blockDim.z + threadIdx.z, p = (k * n + j) * n + i;
    if (i > 0 && i < n - 1 && j > 0 && j < n - 1 && k > 0 && k < n - 1)
        out[p] = a[p] + 0.1 * (a[p - 1] + a[p + 1] + a[p - n] + a[p + n] + a[p - n * n] + a[p + n * n] - 6 * a[p]);
}

// ---- Timing.
// `launch` takes the output, which has `n` elements.
template <class T, class Launch> void measure(const char *name, size_t n, Launch launch)
{
    using Clock = std::chrono::steady_clock;
    T *out, pick;
    cudaMalloc(&out, n * sizeof(T));
    cudaMemset(out, 0, n * sizeof(T));
    launch(out);
    double check = 0, best = INFINITY;
    for (size_t i = 0, weight = 1; i < n; i += std::max<size_t>(1, n / 61), weight++) {
        cudaMemcpy(&pick, out + i, sizeof pick, cudaMemcpyDeviceToHost);
        check += std::abs((double)pick) * weight;
    }
    for (auto started = Clock::now(); Clock::now() - started < std::chrono::milliseconds(500);) {
        auto start = Clock::now();
        for (int call = 0; call < 10; call++)
            launch(out);
        cudaDeviceSynchronize();
        best = std::min(best, std::chrono::duration<double, std::milli>(Clock::now() - start).count() / 10);
    }
    if (cudaGetLastError() == cudaSuccess)
        printf("%s\t%g\t%.9g\n%s, checked\t%g\t%.9g\n", name, best, check, name, best, check);
    cudaFree(out);
}

int main()
{
    const int n = 16384, m = 4096, bodies = 65536, side = 512;
    float *x = noisy<float>(n * n, 1), *y = noisy<float>(m * m, 2);
    double *cube = noisy<double>(side * side * side, 1);
    measure<float>("haversine", n * n,
                   [=](float *out) { haversine<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(out, x, y, n); });
    measure<float>("stencil", n * n, [=](float *out) { stencil<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(out, x, n); });
    measure<int>("histogram", 256, [=](int *out) { histogram<<<4096, 256>>>(out, x, n * n); });
    measure<float>("shuffle sum", 1, [=](float *out) { shuffle_sum<<<4096, 256>>>(out, x, n * n); });
    measure<float>("matmul", m * m, [=](float *out) { matmul<<<dim3(m / 32, m / 32), dim3(32, 32)>>>(out, x, y, m); });
    measure<float>("n-body", 3 * bodies, [=](float *out) { nbody<<<bodies / 256, 256>>>(out, (float4 *)x, bodies); });
    measure<double>("diffusion", side * side * side, [=](double *out) {
        diffusion<<<dim3(side / 32, side / 4, side / 2), dim3(32, 4, 2)>>>(out, cube, side);
    });
}
