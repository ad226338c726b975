// Calls the kernels of kernels.jl. It is both C and CUDA C.
#include "kernels.h"

#include <stdio.h>

#ifdef __CUDACC__
#define SHARED_WITH_KERNELS __managed__
#else
#define SHARED_WITH_KERNELS
#endif

static SHARED_WITH_KERNELS double matrix[2][4] = {{1, 4, 9, 16}, {0, 0, 25, 100}}, sums[2];
static SHARED_WITH_KERNELS int32_t values[4] = {7, 1, 5, 0};

static void show(const char *message)
{
    puts(message ? message : "ok");
}

int main(void)
{
    kernels_grid grid = {.blocks = {2}, .threads = {4}, .shared_bytes = 4 * sizeof(double)};
    show(column_sums_launch(grid, sums, 2, matrix[0], 4, 2, 0.5f, -1));
    show(column_sums_finish(NULL));
    printf("%g %g\n", sums[0], sums[1]);

    grid.blocks[0] = 1;
    grid.threads[0] = 2;
    show(median_launch(grid, values, 4));
    show(median_finish(NULL));
    show(median_finish(NULL));
    printf("%d\n", values[3]);
    grid.threads[0] = 2000;
    return !median_launch(grid, values, 4);
}
