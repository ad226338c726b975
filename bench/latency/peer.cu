// The work of kiln.jl as bare driver calls, with the pool's release threshold raised.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cuda.h>
#include <dlfcn.h>
#include <numeric>

enum { N = 16 };

__global__ void touch(float *)
{
}
__global__ void add(float *z, const float *x, const float *y)
{
    z[threadIdx.x] = x[threadIdx.x] + y[threadIdx.x];
}

// `work` gives the array whose sum is the checksum.
template <class Work> void measure(const char *name, Work work)
{
    using Clock = std::chrono::steady_clock;
    float result[N];
    const float *output = work();
    cudaDeviceSynchronize();
    cudaMemcpy(result, output, sizeof result, cudaMemcpyDeviceToHost);
    double best = 1e30;
    for (auto started = Clock::now(); Clock::now() - started < std::chrono::seconds(2);) {
        auto start = Clock::now();
        work();
        cudaDeviceSynchronize();
        best = std::min(best, std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
    if (cudaGetLastError() == cudaSuccess)
        printf("%s\t%g\t%g\n", name, best, std::accumulate(result, result + N, 0.0));
}

int main()
{
    float ones[N], *x, *z = nullptr;
    std::fill_n(ones, N, 1.f);
    cudaMalloc(&x, sizeof ones);
    cudaMemcpy(x, ones, sizeof ones, cudaMemcpyHostToDevice);
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaMemPool_t pool;
    cudaDeviceGetDefaultMemPool(&pool, 0);
    uint64_t threshold = UINT64_MAX;
    cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold);
    auto launch = (decltype(&cuLaunchKernel))dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuLaunchKernel");
    CUfunction touch_function, add_function;
    cudaGetFuncBySymbol(&touch_function, (void *)touch);
    cudaGetFuncBySymbol(&add_function, (void *)add);
    measure("1,000 launches", [&] {
        void *args[] = {&x};
        for (int i = 0; i < 1000; i++)
            launch(touch_function, 1, 1, 1, 1, 1, 1, 0, stream, args, nullptr);
        return x;
    });
    measure("1,000 tiny x .+ y", [&] {
        void *args[] = {&z, &x, &x};
        for (int i = 0; i < 1000; i++) {
            if (z)
                cudaFreeAsync(z, stream);
            cudaMallocAsync(&z, sizeof ones, stream);
            launch(add_function, 1, 1, 1, N, 1, 1, 0, stream, args, nullptr);
        }
        return z;
    });
}
