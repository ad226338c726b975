// The work of kiln.jl in OpenMP C, with each inner loop arranged to vectorise. Matrices are column-major.
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { N = 4096, M = 1024, BODIES = 8192, SIDE = 256, TILE = 32, HUGE_PAGE = 1 << 21 };

static float *x, *y;
static double *cube;

static void haversine(void *result)
{
    float *restrict d = result;
#pragma omp parallel for
    for (long j = 0; j < N; j++) {
        float lat = x[j], lon = y[j], c = cosf(lat);
#pragma omp simd
        for (long i = 0; i < N; i++) {
            float u = sinf(0.5F * (lat - x[i])), v = sinf(0.5F * (lon - y[i]));
            d[j * N + i] = 12742.F * asinf(fminf(1.F, sqrtf(u * u + cosf(x[i]) * c * v * v)));
        }
    }
}

static void stencil(void *result)
{
    float *restrict out = result;
#pragma omp parallel for
    for (long j = 1; j < N - 1; j++) {
#pragma omp simd
        for (long p = j * N + 1; p < j * N + N - 1; p++)
            out[p] = 0.2F * (x[p] + x[p - 1] + x[p + 1] + x[p - N] + x[p + N]);
    }
}

static void histogram(void *result)
{
    int *bins = result;
#pragma omp parallel for reduction(+ : bins[:256])
    for (long i = 0; i < (long)N * N; i++) {
        int bin = (int)(x[i] * 256.F);
        bins[bin < 255 ? bin : 255]++;
    }
}

static void sum(void *result)
{
    double total = 0;
#pragma omp parallel for reduction(+ : total)
    for (long j = 0; j < N; j++) {
        float s = 0;
#pragma omp simd reduction(+ : s)
        for (long i = 0; i < N; i++)
            s += x[j * N + i];
        total += s;
    }
    *(float *)result = (float)total;
}

static void multiply_tile(float *c, long i0, long j0)
{
    float acc[TILE][TILE] = {0}, a[TILE][TILE];
    for (long t = 0; t < M; t += TILE) {
        for (long k = 0; k < TILE; k++)
            memcpy(a[k], x + (t + k) * M + i0, sizeof a[k]);
        for (long j = 0; j < TILE; j++) {
            for (long k = 0; k < TILE; k++) {
#pragma omp simd
                for (long i = 0; i < TILE; i++)
                    acc[j][i] += a[k][i] * y[(j0 + j) * M + t + k];
            }
        }
    }
    for (long j = 0; j < TILE; j++)
        memcpy(c + (j0 + j) * M + i0, acc[j], sizeof acc[j]);
}

static void matmul(void *result)
{
#pragma omp parallel for collapse(2)
    for (long j = 0; j < M; j += TILE)
        for (long i = 0; i < M; i += TILE)
            multiply_tile(result, i, j);
}

static void nbody(void *result)
{
    static float px[BODIES], py[BODIES], pz[BODIES], mass[BODIES];
    float *acc = result;
    for (long i = 0; i < BODIES; i++)
        px[i] = x[4 * i], py[i] = x[4 * i + 1], pz[i] = x[4 * i + 2], mass[i] = x[4 * i + 3];
#pragma omp parallel for
    for (long i = 0; i < BODIES; i++) {
        float ax = 0, ay = 0, az = 0;
#pragma omp simd reduction(+ : ax, ay, az)
        for (long k = 0; k < BODIES; k++) {
            float dx = px[k] - px[i], dy = py[k] - py[i], dz = pz[k] - pz[i];
            float r = 1 / sqrtf(dx * dx + dy * dy + dz * dz + 0.01F), w = mass[k] * r * r * r;
            ax += dx * w, ay += dy * w, az += dz * w;
        }
        acc[3 * i] = ax, acc[3 * i + 1] = ay, acc[3 * i + 2] = az;
    }
}

static void diffusion(void *result)
{
    double *restrict out = result;
    const double *a = cube;
    const long n = SIDE;
#pragma omp parallel for collapse(2)
    for (long k = 1; k < n - 1; k++) {
        for (long j = 1; j < n - 1; j++) {
#pragma omp simd
            for (long p = (k * n + j) * n + 1; p < (k * n + j) * n + n - 1; p++)
                out[p] =
                    a[p] + 0.1 * (a[p - 1] + a[p + 1] + a[p - n] + a[p + n] + a[p - n * n] + a[p + n * n] - 6 * a[p]);
        }
    }
}

static void *allocate(size_t bytes)
{
    bytes = (bytes / HUGE_PAGE + 1) * HUGE_PAGE;
    void *block = aligned_alloc(HUGE_PAGE, bytes);
    if (!block)
        abort();
    madvise(block, bytes, MADV_HUGEPAGE);
    return memset(block, 0, bytes);
}

static float noise(long i, unsigned seed)
{
    unsigned h = ((unsigned)i + seed) * 0x9e3779b1U;
    return (float)((h ^ h >> 15) * 0x85ebca6bU >> 8) / 16777216.F;
}

// `type` is that of the output's `n` elements: 'f', 'd' or 'i'.
static void measure(const char *name, void (*work)(void *), char type, long n)
{
    void *out = allocate((size_t)n * sizeof(double));
    work(out);
    double check = 0, best = 1e300, started = omp_get_wtime();
    for (long i = 0, weight = 1; i < n; i += n < 61 ? 1 : n / 61, weight++)
        check += fabs(type == 'f'   ? ((float *)out)[i]
                      : type == 'd' ? ((double *)out)[i]
                                    : ((int *)out)[i]) *
                 (double)weight;
    while (omp_get_wtime() - started < 0.5) {
        double start = omp_get_wtime();
        work(out);
        best = fmin(best, 1e3 * (omp_get_wtime() - start));
    }
    printf("%s\t%g\t%.9g\n%s, checked\t%g\t%.9g\n", name, best, check, name, best, check);
    free(out);
}

int main(void)
{
    const long cells = (long)N * N;
    x = allocate(cells * sizeof *x), y = allocate(cells * sizeof *y), cube = allocate(cells * sizeof *cube);
    for (long i = 0; i < cells; i++)
        cube[i] = x[i] = noise(i, 1), y[i] = noise(i, 2);
    measure("haversine", haversine, 'f', cells);
    measure("stencil", stencil, 'f', cells);
    measure("histogram", histogram, 'i', 256);
    measure("shuffle sum", sum, 'f', 1);
    measure("matmul", matmul, 'f', (long)M * M);
    measure("n-body", nbody, 'f', 3L * BODIES);
    measure("diffusion", diffusion, 'd', (long)SIDE * SIDE * SIDE);
}
