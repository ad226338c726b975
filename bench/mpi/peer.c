// The solver of examples/diffusion_mpi.jl, in C: peer SIZE STEPS
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static float initial_heat(long i, long j, long n)
{
    double x = (double)i / (double)(n + 1), y = (double)j / (double)(n + 1), r = hypot(x - 0.4, y - 0.45);
    if (!(0 < x && x < 1 && 0 < y && y < 1))
        return 0;
    return (0.15 < r && r < 0.22) || (0.75 < x && x < 0.8 && 0.2 < y && y < 0.8) ? 100 : 1;
}

static void step(float *restrict next, const float *restrict t, int rows, long columns, int before, int after)
{
    for (long j = 1; j < columns - 1; j++)
        for (long at = j * rows + 1; at < (j + 1) * rows - 1; at++)
            next[at] = t[at] + 0.2F * (t[at - 1] + t[at + 1] + t[at - rows] + t[at + rows] - 4 * t[at]);
    MPI_Sendrecv(next + (columns - 2) * rows, rows, MPI_FLOAT, after, 0, next, rows, MPI_FLOAT, before, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(next + rows, rows, MPI_FLOAT, before, 0, next + (columns - 1) * rows, rows, MPI_FLOAT, after, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv)
{
    int me, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &me);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    long n = strtol(argv[1], NULL, 10), steps = strtol(argv[2], NULL, 10);
    long first = n * me / ranks, rows = n + 2, columns = n * (me + 1) / ranks - first + 2;
    float *t = malloc(sizeof(float) * rows * columns), *next = malloc(sizeof(float) * rows * columns);
    for (long at = 0; at < rows * columns; at++)
        t[at] = next[at] = initial_heat(at % rows, first + at / rows, n);

    double start = 0;
    for (long s = 0; s < steps; s++) {
        step(next, t, (int)rows, columns, me > 0 ? me - 1 : MPI_PROC_NULL, me + 1 < ranks ? me + 1 : MPI_PROC_NULL);
        float *old = t;
        t = next;
        next = old;
        if (s == 0)
            start = MPI_Wtime();
    }
    double seconds = (MPI_Wtime() - start) / (double)(steps - 1), own = 0, total = 0;
    for (long at = rows; at < rows * (columns - 1); at++)
        own += t[at];
    MPI_Reduce(&own, &total, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    if (me == 0)
        printf("mean temperature %.4f, %.4f ms a step\n", total / (double)(n * n), 1000 * seconds);
    free(t);
    free(next);
    return MPI_Finalize();
}
