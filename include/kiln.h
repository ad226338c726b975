/* kiln.h: run Julia code, and CUDA.jl-style kernels, from C or C++.
 *
 *     kiln_context *k = kiln_open();
 *     kiln_value *twice = kiln_eval(k, "x -> 2x", NULL);
 *     kiln_value *arg = kiln_int(k, 21);
 *     int64_t answer;
 *     if (!kiln_to_int(k, kiln_call(k, twice, &arg, 1), &answer))
 *         fputs(kiln_error(k), stderr);
 *     kiln_close(k);
 *
 * Errors.  A function that fails returns NULL or false, and kiln_error says why. One that is
 * given a NULL value fails too and leaves the message alone, so a chain needs only one check.
 * Kiln installs no signal handlers, and ends the process only if its own tables find no memory.
 *
 * Threads.  One thread at a time may use a context. Separate contexts are independent.
 */
#ifndef KILN_H
#define KILN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KILN_VERSION "0.1.0"
#define KILN_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Contexts */

typedef struct kiln_context kiln_context;

/* A fresh `Main`. NULL if there is no memory. */
KILN_API kiln_context *kiln_open(void);

/* Runs the `atexit` hooks and frees everything, values too. False if Kiln finds that it leaked. */
KILN_API bool kiln_close(kiln_context *k);

/* Sets what the `kiln` command's option of that name sets. Call it before running any code.
 *     "threads"       a number, or "auto"        "native"  "on", "off" or "forced"
 *     "backend"       "cuda" or "cpu"            "check"   "yes" or "no"
 *     "warn-float64"  "yes" or "no"              "dump"    a stage to print
 *     "check-bounds"  "yes", "no", "auto", or "user", which ignores `@inbounds` outside Kiln's library */
KILN_API bool kiln_configure(kiln_context *k, const char *option, const char *value);

/* The last failure: its full report, and its exception's type, such as "MethodError".
 * Both are valid until the next failure. */
KILN_API const char *kiln_error(const kiln_context *k);
KILN_API const char *kiln_error_type(const kiln_context *k);

/* Makes the running code throw InterruptException. Safe in a signal handler or another thread.
 * False if an earlier request has not been noticed yet. */
KILN_API bool kiln_interrupt(kiln_context *k);

/* Julia's `exit(code)` calls `handler`. If there is none, or it returns, `exit` throws. */
KILN_API void kiln_on_exit(kiln_context *k, void (*handler)(int code));

/* ---- Running code. Each result is a handle that lives until kiln_release or kiln_close. */

typedef struct kiln_value kiln_value;

/* Evaluates in `Main`, and gives the last value. `name`, which may be NULL, stands for the source in messages. */
KILN_API kiln_value *kiln_eval(kiln_context *k, const char *source, const char *name);
KILN_API kiln_value *kiln_include(kiln_context *k, const char *path);

/* A global variable or function, such as "f" or "Base.sum". */
KILN_API kiln_value *kiln_get(kiln_context *k, const char *name);

KILN_API kiln_value *kiln_call(kiln_context *k, kiln_value *function, kiln_value *const *args, int count);
KILN_API void kiln_release(kiln_context *k, kiln_value *value);

/* ---- Numbers and strings */

typedef enum {
    KILN_BOOL,
    KILN_INT8,
    KILN_INT16,
    KILN_INT32,
    KILN_INT64,
    KILN_UINT8,
    KILN_UINT16,
    KILN_UINT32,
    KILN_UINT64,
    KILN_FLOAT16,
    KILN_FLOAT32,
    KILN_FLOAT64,
    KILN_COMPLEX_F32,
    KILN_COMPLEX_F64
} kiln_type;

KILN_API kiln_value *kiln_int(kiln_context *k, int64_t number);
KILN_API kiln_value *kiln_float(kiln_context *k, double number);
KILN_API kiln_value *kiln_string(kiln_context *k, const char *text);
KILN_API kiln_value *kiln_scalar(kiln_context *k, kiln_type type, const void *bytes);

/* These convert as Julia's `convert` does. */
KILN_API bool kiln_to_int(kiln_context *k, kiln_value *value, int64_t *number);
KILN_API bool kiln_to_float(kiln_context *k, kiln_value *value, double *number);

/* Julia's `string(value)` as it is now. The text is valid as long as the handle. */
KILN_API const char *kiln_to_string(kiln_context *k, kiln_value *value);

/* ---- Arrays, which are never copied */

#define KILN_HOST (-1)
#define KILN_MAX_DIMS 8

/* Dimensions are in Julia's order: in a dense array the first is contiguous, so C's `float a[m][n]`
 * has the shape {n, m}. Dense, writable memory is an `Array` on the host and a `CuArray` on a device.
 * Anything else is an `AbstractArray` that works in kernels too, and throws if written when read-only. */
typedef struct {
    void *data; /* the first element */
    kiln_type type;
    int device; /* KILN_HOST, or a GPU's number. With the CPU backend, device 0 has the host's memory. */
    int ndims;
    int64_t shape[KILN_MAX_DIMS];
    int64_t strides[KILN_MAX_DIMS]; /* in elements; read only if `is_strided` */
    bool is_strided, is_read_only;
} kiln_array;

/* The memory must stay valid until Kiln calls `release(owner)`, which it does once, even if this fails.
 * `release` may be NULL, and must not call Kiln. */
KILN_API kiln_value *kiln_wrap(kiln_context *k, const kiln_array *array, void (*release)(void *), void *owner);

/* Where a strided array's elements are. They stay there as long as the handle lives. */
KILN_API bool kiln_describe(kiln_context *k, kiln_value *value, kiln_array *array);

/* ---- Kernels. Kiln uses each GPU's primary context, as the CUDA runtime does. */

/* Makes all later work go to that device and its `stream`: a cudaStream_t or CUstream that outlives its use
 * here, or NULL for the default stream. Until this is called, Kiln uses a stream of its own on device 0. */
KILN_API bool kiln_set_stream(kiln_context *k, int device, void *stream);

typedef struct {
    int64_t blocks[3], threads[3]; /* a 0 after the first stands for 1 */
    int64_t shared_bytes;
} kiln_grid;

/* As `@cuda`: compiles `kernel` for these arguments if need be, and queues it. */
KILN_API bool kiln_launch(kiln_context *k, kiln_value *kernel, const kiln_grid *grid, kiln_value *const *args,
                          int count);

/* Waits for the stream's work. An error that a kernel threw is reported here. */
KILN_API bool kiln_synchronize(kiln_context *k);

#ifdef __cplusplus
}
#endif

#endif
