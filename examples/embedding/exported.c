/* Runs a kernel that `kiln export` has written out. It needs no Kiln, and builds for the CPU or a GPU:
 *
 *     kernel='saxpy!(y::CuVector{Float32}, a::Float32, x::CuVector{Float32})'
 *     kiln export --target=c saxpy.jl "$kernel" && cc -O2 exported.c saxpy_saxpy.c -lm
 *     kiln export saxpy.jl "$kernel" && nvcc -x cu exported.c saxpy_saxpy.cu
 */
#include "saxpy.h"

#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1000, THREADS = 256 };

static float *new_vector(float value)
{
    float *vector = NULL;
#ifdef __CUDACC__
    cudaMallocManaged(&vector, COUNT * sizeof(float));
#else
    vector = malloc(COUNT * sizeof(float));
#endif
    if (!vector) {
        fputs("could not allocate a vector\n", stderr);
        exit(1);
    }
    for (int i = 0; i < COUNT; i++)
        vector[i] = value;
    return vector;
}

int main(void)
{
    float *x = new_vector(2), *y = new_vector(1);
    saxpy_grid grid = {.blocks = {(COUNT + THREADS - 1) / THREADS}, .threads = {THREADS}};
    const char *error = saxpy_launch(grid, y, COUNT, 3, x, COUNT);
    if (error || (error = saxpy_finish(grid.stream))) {
        fprintf(stderr, "%s\n", error);
        return 1;
    }
    printf("y[%d] = %g\n", COUNT - 1, y[COUNT - 1]);
    return 0;
}
