// api.c: kiln.h as a program uses it, and misuses it.
#include <kiln.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(kiln_context *k, bool holds, int line)
{
    if (holds)
        return;
    fprintf(stderr, "api.c:%d does not hold. The last error was:\n%s", line, kiln_error(k));
    exit(1);
}

#define CHECK(condition) check(k, condition, __LINE__)
#define CHECK_FAILS(call, text) CHECK(!(call) && strstr(kiln_error(k), text))

static bool shows_as(kiln_context *k, kiln_value *value, const char *expected)
{
    const char *text = kiln_to_string(k, value);
    return text && strcmp(text, expected) == 0;
}

static kiln_value *apply(kiln_context *k, const char *function, kiln_value *argument)
{
    return kiln_call(k, kiln_eval(k, function, NULL), &argument, 1);
}

static void test_values(kiln_context *k)
{
    int64_t integer;
    double real;
    CHECK(kiln_to_int(k, apply(k, "x -> 2x", kiln_int(k, 21)), &integer) && integer == 42);
    CHECK(kiln_to_float(k, apply(k, "length", kiln_string(k, "añb")), &real) && real == 3);
    CHECK(shows_as(k, apply(k, "repr", kiln_scalar(k, KILN_COMPLEX_F32, (float[]){1, -2})), "1.0f0 - 2.0f0im"));
    CHECK(shows_as(k, kiln_get(k, "Base.Iterators.flatten"), "flatten"));
    CHECK_FAILS(kiln_to_int(k, kiln_float(k, 0.5), &integer), "InexactError");

    kiln_value *list = kiln_eval(k, "[1]", NULL);
    const char *before = kiln_to_string(k, list);
    CHECK(apply(k, "a -> push!(a, 2)", list) && shows_as(k, list, "[1, 2]") && strcmp(before, "[1]") == 0);
}

static void test_errors(kiln_context *k)
{
    CHECK_FAILS(kiln_eval(k, "x = 1\nsqrt(\"x\")", "two.jl"), "two.jl:2");
    CHECK(strcmp(kiln_error_type(k), "MethodError") == 0);
    CHECK_FAILS(apply(k, "identity", kiln_get(k, "absent")), "`absent` not defined");
    CHECK_FAILS(kiln_eval(k, "f(", NULL), "ParseError");
    CHECK_FAILS(kiln_eval(k, "exit(3)", NULL), "inside another program");
    CHECK_FAILS(kiln_eval(k, "deep(n) = 1 + deep(n); deep(1)", NULL), "StackOverflowError");
    CHECK_FAILS(kiln_eval(k, NULL, NULL), "NULL");
    CHECK_FAILS(kiln_get(k, "x.y"), "not a module");
    CHECK_FAILS(kiln_configure(k, "speed", "high"), "no option");
    CHECK(!kiln_eval(NULL, "1", NULL) && strstr(kiln_error(NULL), "no context"));

    kiln_context *other = kiln_open();
    CHECK_FAILS(apply(k, "identity", kiln_int(other, 1)), "another context");
    CHECK(kiln_close(other));
}

static void count_release(void *count)
{
    ++*(int *)count;
}

static void test_host_arrays(kiln_context *k)
{
    double grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    kiln_array array = {.data = grid, .type = KILN_FLOAT64, .device = KILN_HOST, .ndims = 2, .shape = {3, 2}};
    int released = 0;
    kiln_value *dense = kiln_wrap(k, &array, count_release, &released);
    CHECK(shows_as(k, apply(k, "a -> (a[3, 1] = 30; global kept = vec(a); typeof(a))", dense), "Matrix{Float64}"));
    kiln_release(k, dense);
    CHECK(grid[0][2] == 30 && released == 0);
    kiln_release(k, kiln_eval(k, "kept = nothing", NULL));
    CHECK(released == 1);

    kiln_array backwards = {&grid[1][2], KILN_FLOAT64, KILN_HOST, 2, {2, 2}, {-2, -3}, true, true};
    kiln_value *window = kiln_wrap(k, &backwards, NULL, NULL);
    CHECK(shows_as(k, apply(k, "a -> a .+ 0", window), "[6.0 30.0; 4.0 1.0]"));
    CHECK_FAILS(apply(k, "a -> fill!(a, 0)", window), "read-only");

    kiln_value *rows = kiln_eval(k, "view(Int16[1 2; 3 4; 5 6], 2:3, :)", NULL);
    CHECK(kiln_describe(k, rows, &array) && array.type == KILN_INT16 && array.shape[0] == 2 && array.strides[1] == 3);
    CHECK(((int16_t *)array.data)[array.strides[1]] == 4 && array.device == KILN_HOST && !array.is_read_only);
    CHECK_FAILS(kiln_describe(k, kiln_eval(k, "[\"a\"]", NULL), &array), "not a strided array");

    array = (kiln_array){.data = grid, .type = KILN_FLOAT64, .device = KILN_HOST, .ndims = 1, .shape = {-1}};
    CHECK_FAILS(kiln_wrap(k, &array, count_release, &released), "length -1");
    CHECK(released == 2);
    array.shape[0] = INT64_MAX;
    CHECK_FAILS(kiln_wrap(k, &array, NULL, NULL), "larger than any memory");
    array.shape[0] = 1;
    array.device = 5;
    CHECK_FAILS(kiln_wrap(k, &array, NULL, NULL), "device 5");
    array.data = (char *)grid + 1;
    CHECK_FAILS(kiln_wrap(k, &array, NULL, NULL), "aligned");
}

static void test_kernels(kiln_context *k)
{
    int32_t cells[6] = {0};
    kiln_array array = {cells, KILN_INT32, 0, 1, {3}, {2}, true, false};
    kiln_value *kernel = kiln_eval(k, "using CUDA; a -> a[threadIdx().x] = threadIdx().x", NULL);
    kiln_value *every_other = kiln_wrap(k, &array, NULL, NULL);
    kiln_grid grid = {.blocks = {1}, .threads = {3}};
    CHECK(kiln_set_stream(k, 0, NULL) && kiln_launch(k, kernel, &grid, &every_other, 1) && kiln_synchronize(k));
    CHECK(memcmp(cells, (int32_t[]){1, 0, 2, 0, 3, 0}, sizeof cells) == 0);
    CHECK(shows_as(k, apply(k, "a -> sum(a .* 2)", every_other), "12"));

    grid.threads[0] = 4;
    CHECK_FAILS(kiln_launch(k, kernel, &grid, &every_other, 1) && kiln_synchronize(k), "BoundsError");
    array.is_read_only = true;
    kiln_value *read_only = kiln_wrap(k, &array, NULL, NULL);
    CHECK_FAILS(kiln_launch(k, kernel, &grid, &read_only, 1) && kiln_synchronize(k), "read-only");
    CHECK_FAILS(kiln_launch(k, kernel, &grid, NULL, 0), "MethodError");
}

// Each change must reach a launch that is otherwise the one before.
static void test_repeated_launches(kiln_context *k)
{
    kiln_value *add = kiln_eval(k, "add!(a, x, n) = (a[threadIdx().x] += x * n; nothing)", NULL);
    kiln_value *args[] = {kiln_eval(k, "cells = CUDA.zeros(Float64, 2)", NULL), kiln_float(k, 1), kiln_int(k, 1)};
    kiln_grid one = {.blocks = {1}, .threads = {1}}, two = {.blocks = {1}, .threads = {2}};
    CHECK(kiln_launch(k, add, &one, args, 3) && kiln_launch(k, add, &one, args, 3));
    args[1] = kiln_float(k, 10);
    CHECK(kiln_launch(k, add, &one, args, 3));
    args[2] = kiln_int(k, 10);
    CHECK(kiln_launch(k, add, &one, args, 3) && kiln_launch(k, add, &two, args, 3));
    CHECK(shows_as(k, args[0], "[212.0, 100.0]") && kiln_launch(k, add, &one, args, 3));
    CHECK(kiln_eval(k, "add!(a, x, n) = (a[1] = -1; nothing)", NULL) && kiln_launch(k, add, &one, args, 3));
    CHECK(shows_as(k, apply(k, "Array", args[0]), "[-1.0, 100.0]") && kiln_launch(k, add, &one, args, 3));
    CHECK_FAILS(kiln_eval(k, "CUDA.unsafe_free!(cells)", NULL) && kiln_launch(k, add, &one, args, 3), "was freed");
}

static void *sum_on_own_context(void *limit)
{
    kiln_context *k = kiln_open();
    int64_t n = *(int64_t *)limit;
    int64_t total = 0;
    const char *source = "using CUDA; n -> sum(CuArray(1:n)) + sum(i for i in 1:n)";
    CHECK(kiln_configure(k, "backend", "cpu") && kiln_to_int(k, apply(k, source, kiln_int(k, n)), &total));
    CHECK(total == n * (n + 1));
    check(NULL, kiln_close(k), __LINE__);
    return NULL;
}

static void test_threads(void)
{
    pthread_t threads[3];
    int64_t limits[] = {1000, 20000, 300000};
    for (int i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, sum_on_own_context, &limits[i]);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
}

static void test_more_threads(kiln_context *k)
{
    const char *source = "() -> (a = zeros(Int, 64); Threads.@threads for i in 1:64; a[i] = i; end; sum(a))";
    kiln_value *total = kiln_eval(k, source, NULL);
    CHECK(kiln_configure(k, "threads", "2") && shows_as(k, kiln_call(k, total, NULL, 0), "2080"));
    CHECK(kiln_configure(k, "threads", "8") && shows_as(k, kiln_call(k, total, NULL, 0), "2080"));
}

int main(void)
{
    kiln_context *k = kiln_open();
    CHECK(kiln_configure(k, "backend", "cpu"));
    test_values(k);
    test_errors(k);
    test_host_arrays(k);
    test_kernels(k);
    test_repeated_launches(k);
    test_more_threads(k);
    test_threads();
    check(NULL, kiln_close(k), __LINE__);
    return 0;
}
