/* Launches a Julia kernel on this program's own memory, then calls a Julia function on the result.
 *
 *     cc embed.c $(pkg-config --cflags --libs kiln) -o embed && ./embed saxpy.jl
 *
 * This uses the CPU backend. On a GPU, leave the backend alone and pass pointers from cudaMalloc. */
#include <kiln.h>
#include <stdio.h>

enum { COUNT = 1000, THREADS = 256 };

static kiln_value *wrap(kiln_context *k, float *data)
{
    kiln_array array = {.data = data, .type = KILN_FLOAT32, .device = 0, .ndims = 1, .shape = {COUNT}};
    return kiln_wrap(k, &array, NULL, NULL);
}

int main(int argc, char **argv)
{
    static float x[COUNT], y[COUNT];
    for (int i = 0; i < COUNT; i++)
        x[i] = y[i] = (float)(i % 2);

    kiln_context *k = kiln_open();
    bool ok = kiln_configure(k, "backend", "cpu") && kiln_include(k, argc > 1 ? argv[1] : "saxpy.jl");

    float a = 3;
    double mean_square = 0;
    if (ok) {
        kiln_value *args[] = {wrap(k, y), kiln_scalar(k, KILN_FLOAT32, &a), wrap(k, x)};
        kiln_grid grid = {.blocks = {(COUNT + THREADS - 1) / THREADS}, .threads = {THREADS}};
        ok = kiln_launch(k, kiln_get(k, "saxpy!"), &grid, args, 3) && kiln_synchronize(k) &&
             kiln_to_float(k, kiln_call(k, kiln_get(k, "mean_square"), args, 1), &mean_square);
    }
    if (ok)
        printf("y[1] = %g, mean square = %g\n", y[1], mean_square);
    else
        fputs(kiln_error(k), stderr);
    kiln_close(k);
    return !ok;
}
