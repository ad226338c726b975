// first.jl in CUDA C, with its cubin built ahead of time.
#include <cstdio>

__global__ void twice(float *x)
{
    x[threadIdx.x] *= 2;
}

int main()
{
    float values[] = {1, 2, 3, 4}, *x;
    cudaMalloc(&x, sizeof values);
    cudaMemcpy(x, values, sizeof values, cudaMemcpyHostToDevice);
    twice<<<1, 4>>>(x);
    cudaMemcpy(values, x, sizeof values, cudaMemcpyDeviceToHost);
    printf("%.1f\n", values[3]);
    fflush(stdout);
}
