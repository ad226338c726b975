// kernel.h: from a function and its argument types to a kernel's source text.
#pragma once

#include "object/method.h"

// One scalar parameter of the generated kernel: `size` bytes at `offset` in the launch's argument number `arg`.
typedef struct {
    int arg; // 0 is the function, which may be a closure; negative for the grid's extent along `coarse_axis`
    uint32_t offset, size;
} KernelParam;

typedef struct Kernel {
    Instance *instance; // the kernel's method and argument types
    World epoch;        // it is out of date once Context.epoch has moved on
    const char *name;   // of its entry point
    const char *source; // CUDA C or C, with the target's prelude
    KernelParam *params;
    int param_count;
    size_t static_shared_bytes;
    size_t frame_bytes; // the sizes of all its values, which bound the stack that one call of each graph takes
    bool is_convergent; // it has barriers or warp operations, so its threads cannot run one after another
    int block_threads;  // in a variant, the only number that it can be launched with; else 0
    int coarse_axis, coarse_factor; // if the factor is not 0, each block does the work of that many along the axis
    int interleaved_blocks;         // on the CPU, how many neighbours gain by taking turns on one core
    bool may_throw, prints;
    bool is_recursive;
    bool uses_scratch;       // it makes temporary arrays
    struct KernelCode *code; // the jit's
    void *loaded;            // for whoever launches it
} Kernel;

Symbol *kernel_title(const Instance *launched); // its name in messages

// The kernel for `types` (dispatch types, the function's first), remembered until its epoch ends. If it can't be
// compiled, this throws Core.KernelCompileError(msg), or MethodError if no method fits, and returns NULL.
Kernel *kernel_for(Context *cx, Type *const *types, int count, Side side);
Kernel *kernel_if_any(Context *cx, Type *const *types, int count, Side side); // throws nothing if no method fits

typedef struct {
    int64_t grid[3], block[3], shared_bytes;
} KernelShape;

// The variant of `kernel` that suits one launch, whose arguments start with the function; or `kernel` itself.
Kernel *kernel_for_launch(Context *cx, Kernel *kernel, const Value *args, const KernelShape *shape);

// The exception that a thread threw, from the site number and payload that it recorded. `where` receives its place.
Value kernel_exception(Context *cx, const Kernel *kernel, int site, const void *payload, const Site **where);

// False if some of its values do not fit a fault record, and so read as zero.
bool kernel_exception_is_whole(const Kernel *kernel, int site);

// Prints a stage ("lowered", "inferred", "optimised") of the kernel.
void kernel_print(Text *out, Context *cx, const Kernel *kernel, const char *stage);
