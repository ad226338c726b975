// kernels.c: compiling kernels for the CPU, and packing a launch for grid.c to run.
#include "device/cpu/cpu.h"

#include <dlfcn.h>
#include <stdio.h>

enum {
    MAX_PARAM_BYTES = 32764,
    MAX_FRAME_BYTES = 7 << 20, // of the stack that the pool gives a worker
    LARGE_SOURCE = 48 << 10,   // beyond this, the copies of loops that -O3 makes take seconds to compile
    HUGE_SOURCE = 160 << 10,   // and beyond this, so do -O2's passes over the whole function
};

// By the size of the source. A huge one gets no second vector loop for the last few threads, and gcc's simpler
// register allocator if very many values are live at once. The others have gcc's usual settings.
static const char *const efforts[][3] = {
    {"-O3", "--param=vect-epilogues-nomask=1", "--param=ira-max-conflict-table-size=1000"},
    {"-O2", "--param=vect-epilogues-nomask=1", "--param=ira-max-conflict-table-size=1000"},
    {"-O1", "--param=vect-epilogues-nomask=0", "--param=ira-max-conflict-table-size=1"},
};

// The C library has had vector forms of all the prelude's functions since this one.
static bool has_vector_math(void)
{
    void *library = dlopen("libmvec.so.1", RTLD_LAZY | RTLD_NODELETE);
    bool found = library && dlsym(library, "_ZGVbN2vv_hypot");
    if (library)
        dlclose(library);
    return found;
}

static bool compile(DeviceModule *module, const KernelSource *source)
{
    Device *device = module->device;
    if (source->frame_bytes > MAX_FRAME_BYTES)
        return devices_fail(device->all, DEVICE_COMPILE_FAILED,
                            "a thread's variables can take up to %d bytes, and this kernel's may take %zu. Keep large "
                            "ones in a CuArray",
                            MAX_FRAME_BYTES, source->frame_bytes);
    size_t length = strlen(source->source);
    char scratch[64];
    snprintf(scratch, sizeof scratch, "-DKILN_SCRATCH_BYTES=%d", source->options.scratch_bytes);
    const char *const *effort = efforts[(length > LARGE_SOURCE) + (length > HUGE_SOURCE)];
    const char *flags[] = {"-std=gnu11",
                           effort[0],
                           effort[1],
                           effort[2],
                           "-ftree-vectorize",
                           "-w",
                           "-march=native",
#ifdef __x86_64__
                           "-mprefer-vector-width=512",
#endif
                           "-fopenmp-simd",
                           "-ffp-contract=fast",
                           "-fno-math-errno",
                           "-fno-trapping-math",
                           "-fno-strict-aliasing",
                           "-fno-stack-protector",
                           "-fvisibility=hidden",
                           scratch,
                           source->is_convergent ? "-DKILN_IS_CONVERGENT=1" : "-DKILN_IS_CONVERGENT=0",
                           has_vector_math() ? "-DKILN_HAS_VECTOR_MATH=1" : "-DKILN_HAS_VECTOR_MATH=0",
                           source->options.fast_math ? "-freciprocal-math" : NULL,
                           NULL};
    Text error = {0};
    module->handle = cc_finish(cc_start(&cpu_of(device)->cc, source->source, flags), &error);
    bool ok = module->handle || devices_fail(device->all, DEVICE_COMPILE_FAILED, "%s", error.data);
    text_free(&error);
    return ok;
}

static bool load(DeviceModule *module, const void *image)
{
    (void)image;
    return devices_fail(module->device->all, DEVICE_NOT_SUPPORTED,
                        "foreign kernels (PTX and cubins) need a GPU, and this program is running on the CPU backend");
}

static void unload(DeviceModule *module)
{
    dlclose(module->handle);
}

static bool find_function(DeviceFunction *function, const char *name)
{
    return (function->handle = dlsym(function->module->handle, name)) ||
           devices_fail(function->module->device->all, DEVICE_COMPILE_FAILED, "the kernel lacks its entry `%s`", name);
}

// Registers and the like are a GPU's alone, and read as zero.
static bool access_function(DeviceFunction *function, int which, bool is_set, int *value)
{
    Device *device = function->module->device;
    const KernelSource *facts = &function->facts;
    if (is_set)
        return which == FUNCTION_CARVEOUT ||
               (which == FUNCTION_MAX_DYNAMIC_SHARED && *value >= 0 &&
                (size_t)*value + facts->static_shared_bytes <= (size_t)device->max_shared) ||
               devices_fail(device->all, DEVICE_INVALID_VALUE, "function attribute %d cannot be %d", which, *value);
    switch (which) {
    case FUNCTION_MAX_THREADS: *value = facts->options.max_threads ?: device->max_threads; break;
    case FUNCTION_STATIC_SHARED: *value = (int)facts->static_shared_bytes; break;
    case FUNCTION_LOCAL_BYTES: *value = facts->options.scratch_bytes; break;
    case FUNCTION_MAX_DYNAMIC_SHARED: *value = function->dynamic_shared_allowed; break;
    default: *value = 0;
    }
    return true;
}

static bool active_blocks(DeviceFunction *function, int threads, size_t shared_bytes, int *blocks)
{
    size_t by_threads = PROCESSOR_THREADS / align_up((size_t)threads, 32);
    size_t by_shared = PROCESSOR_SHARED / (function->facts.static_shared_bytes + shared_bytes + RESERVED_SHARED);
    *blocks = (int)MIN_OF(MIN_OF(by_threads, by_shared), PROCESSOR_BLOCKS);
    return true;
}

static bool fits_at_once(DeviceFunction *function, const LaunchShape *shape)
{
    int each;
    int64_t blocks = shape->grid[0] * shape->grid[1] * shape->grid[2];
    Device *device = function->module->device;
    active_blocks(function, (int)(shape->block[0] * shape->block[1] * shape->block[2]), (size_t)shape->shared_bytes,
                  &each);
    int limit = each * MAX_OF(PROCESSORS, cpu_of(device)->runner.workspace_count);
    return blocks <= limit || fail_cooperative(device, blocks, limit);
}

static bool launch(DeviceFunction *function, const LaunchShape *shape, void **params)
{
    const KernelSource *facts = &function->facts;
    if (shape->is_cooperative && !fits_at_once(function, shape))
        return false;
    _Alignas(16) char packed[MAX_PARAM_BYTES];
    size_t bytes = 0;
    for (int i = 0; i < facts->param_count; bytes += facts->param_sizes[i++]) {
        bytes = align_up(bytes, facts->param_sizes[i]);
        if (bytes + facts->param_sizes[i] > sizeof packed)
            return devices_fail(shape->stream->device->all, DEVICE_INVALID_VALUE,
                                "a kernel's arguments can take up to %d bytes: pass large ones in a CuArray",
                                MAX_PARAM_BYTES);
        memcpy(packed + bytes, params[i + 1], facts->param_sizes[i]);
    }
    Grid grid = {.entry = function->handle,
                 .interleaved_blocks = facts->interleaved_blocks,
                 .is_convergent = facts->is_convergent,
                 .static_shared_bytes = facts->static_shared_bytes,
                 .scratch_bytes = align_up((size_t)facts->options.scratch_bytes, 16),
                 .frame_bytes = facts->frame_bytes / SMALL_FRAME * SMALL_FRAME,
                 .launch = *(KilnLaunch *)params[0],
                 .params = packed,
                 .watcher = facts->watcher};
    for (int axis = 0; axis < 3; axis++) {
        grid.shape[axis] = (int)shape->block[axis];
        grid.shape[3 + axis] = (int)shape->grid[axis];
    }
    grid.shape[6] = (int)shape->shared_bytes;
    return cpu_submit_kernel(shape->stream, &grid, bytes);
}

// Modules here have no globals to find, since only foreign ones do.
const KernelBackend cpu_kernels = {
    .compile = compile,
    .load = load,
    .unload = unload,
    .find_function = find_function,
    .attribute = access_function,
    .active_blocks = active_blocks,
    .launch = launch,
};
