// launch.c: compiling kernels for a device, and launching them.
//
// Memory, streams and the rest need no Values, so lib/CUDA calls src/device for
// them directly, through the table in launch_symbols.c.
#include "builtins/launch.h"
#include "builtins/arguments.h"
#include "builtins/builtins.h"
#include "check/check.h"
#include "device/device.h"
#include "jit/kernel.h"
#include "object/error.h"
#include "vm/vm.h"

#include <stdio.h>

enum { MAX_ARGS = 256, MAX_PARAMS = 4096 };

// A kernel on one device, with one set of options. Kernel.loaded lists them.
typedef struct Loaded {
    DeviceFunction *function; // NULL until it is needed: a kernel may only ever run as its variants
    struct Loaded *next;
    Kernel *kernel;
    Device *device;
    CompileOptions options;
} Loaded;

// devices_pointer(): the context's Devices, which this starts
static Value devices_pointer(Context *cx, const Value *args, int count)
{
    (void)args, (void)count;
    const char *backend = cx->options.backend ? cx->options.backend : getenv("KILN_BACKEND");
    if (cx->options.check)
        backend = "cpu";
    if (!cx->devices)
        cx->devices = devices_start(backend && *backend ? backend : NULL, &cx->attention);
    return value_pointer(cx, cx->devices);
}

void launch_close(Context *cx)
{
    devices_free(cx->devices);
    cx->devices = NULL;
}

// Copies one of the library's structs into its C counterpart.
static bool read_record(Context *cx, Value value, void *record, size_t size)
{
    if (!value.type->is_bits || value.type->size != size) {
        throw_message(cx, "ArgumentError", "a kernel's options or launch shape have the wrong layout");
        return false;
    }
    memcpy(record, value_bytes(&value), size);
    return true;
}

static KernelSource source_of(Context *cx, const Kernel *kernel, CompileOptions options)
{
    uint32_t *sizes = ARENA_ARRAY(&cx->arena, uint32_t, kernel->param_count + 1);
    for (int i = 0; i < kernel->param_count; i++)
        sizes[i] = kernel->params[i].size;
    if (!kernel->uses_scratch)
        options.scratch_bytes = 0;
    return (KernelSource){.source = kernel->source,
                          .entry = kernel->name,
                          .options = options,
                          .param_sizes = sizes,
                          .param_count = kernel->param_count,
                          .static_shared_bytes = kernel->static_shared_bytes,
                          .frame_bytes = kernel->frame_bytes,
                          .interleaved_blocks = kernel->interleaved_blocks,
                          .is_convergent = kernel->is_convergent,
                          .is_recursive = kernel->is_recursive,
                          .prints = kernel->prints,
                          .tag = kernel};
}

static bool throw_compile_failure(Context *cx)
{
    throw_message(cx, "KernelCompileError", "%s", devices_error_message(cx->devices));
    return false;
}

static bool cross_compile(Context *cx, const Kernel *kernel, CompileOptions options, int capability, bool wants_ptx,
                          Text *out)
{
    if (!kernel)
        return false;
    KernelSource source = source_of(cx, kernel, options);
    return devices_cross_compile(cx->devices, &source, capability, wants_ptx, out) || throw_compile_failure(cx);
}

// With KILN_COMPILE_FOR=sm_90, a machine that has NVRTC but no GPU still tests that kernels compile for one.
static bool compile_for_absent_gpu(Context *cx, const Loaded *loaded, const Value *args, const KernelShape *shape)
{
    const char *target = getenv("KILN_COMPILE_FOR");
    int capability, length = 0;
    if (!target || !*target || devices_are_gpus(cx->devices))
        return true;
    if (sscanf(target, "sm_%3d%n", &capability, &length) != 1 || target[length]) {
        throw_message(cx, "ArgumentError", "KILN_COMPILE_FOR is `%s`, but should name a GPU as sm_90 does", target);
        return false;
    }
    Text cubin = {0};
    Kernel *kernel = kernel_for(cx, loaded->kernel->instance->types, loaded->kernel->instance->count, SIDE_CUDA);
    if (kernel && args)
        kernel = kernel_for_launch(cx, kernel, args, shape);
    bool ok = cross_compile(cx, kernel, loaded->options, capability, false, &cubin);
    text_free(&cubin);
    return ok;
}

static Loaded *loaded_for(Context *cx, Kernel *kernel, Device *device, CompileOptions options)
{
    Loaded *loaded = kernel->loaded;
    while (loaded && (loaded->device != device || memcmp(&loaded->options, &options, sizeof options) != 0))
        loaded = loaded->next;
    if (!loaded) {
        loaded = ARENA_NEW(&cx->arena, Loaded);
        *loaded = (Loaded){NULL, kernel->loaded, kernel, device, options};
        kernel->loaded = loaded;
    }
    return loaded;
}

// `args` and `shape` are those of the launch that needs it, or NULL.
static DeviceFunction *function_of(Context *cx, Loaded *loaded, const Value *args, const KernelShape *shape)
{
    const Kernel *kernel = loaded->kernel;
    if (loaded->function)
        return loaded->function;
    if (kernel->param_count >= MAX_PARAMS) {
        throw_message(cx, "KernelCompileError",
                      "a kernel's arguments can hold up to %d numbers, and these hold %d. "
                      "Pass large ones in a CuArray",
                      MAX_PARAMS - 1, kernel->param_count);
        return NULL;
    }
    KernelSource source = source_of(cx, kernel, loaded->options);
    source.watcher = check_watcher(cx, kernel, loaded->device);
    DeviceFunction *function = device_compile(loaded->device, &source);
    if ((function || throw_compile_failure(cx)) && compile_for_absent_gpu(cx, loaded, args, shape))
        loaded->function = function;
    return loaded->function;
}

// A block that is larger than `maxthreads=` allows is left to the general kernel to refuse.
static Loaded *variant_of(Context *cx, Loaded *general, const Value *args, const KernelShape *shape)
{
    Kernel *variant = kernel_for_launch(cx, general->kernel, args, shape);
    CompileOptions options = general->options;
    if (variant == general->kernel || (options.max_threads && variant->block_threads > options.max_threads))
        return general;
    options.max_threads = options.max_threads ? options.max_threads : variant->block_threads;
    return loaded_for(cx, variant, general->device, options);
}

static Side device_side(Context *cx)
{
    return devices_are_gpus(cx->devices) ? SIDE_CUDA : SIDE_CPU;
}

// A null pointer says that no method fits: the library words that, in the types that its caller passed.
static Value compile(Context *cx, Device *device, Value options_value, Type *const *types, int count)
{
    CompileOptions options;
    if (!read_record(cx, options_value, &options, sizeof options))
        return NO_VALUE;
    Kernel *kernel = kernel_if_any(cx, types, count, device_side(cx));
    if (!kernel)
        return cx->exception.type ? NO_VALUE : value_pointer(cx, NULL);
    return value_pointer(cx, loaded_for(cx, kernel, device, options));
}

// kernel_function(loaded): its DeviceFunction, which this compiles if need be
static Value kernel_function(Context *cx, const Value *args, int count)
{
    (void)count;
    DeviceFunction *function = function_of(cx, args[0].pointer, NULL, NULL);
    return function ? value_pointer(cx, function) : NO_VALUE;
}

// kernel_compile(device, options, f, args...): the loaded kernel for that call
static Value kernel_compile(Context *cx, const Value *args, int count)
{
    Type *types[MAX_ARGS];
    for (int i = 2; i < count; i++)
        types[i - 2] = dispatch_type(cx, args[i]);
    return compile(cx, args[0].pointer, args[1], types, count - 2);
}

static bool read_types(Context *cx, const Value *values, int count, Type **types)
{
    for (int i = 0; i < count; i++) {
        types[i] = values[i].as_type;
        bool is_exact = values[i].type == cx->types.DataType && !types[i]->has_free_vars &&
                        (types[i]->is_concrete || type_is_a(types[i], cx->types.Type));
        if (!is_exact) {
            throw_message(cx, "ArgumentError", "a kernel is compiled for concrete types, and argument %d's is not", i);
            return false;
        }
    }
    return true;
}

// kernel_compile_types(device, options, types...): the same, given the types of f and its arguments
static Value kernel_compile_types(Context *cx, const Value *args, int count)
{
    Type *types[MAX_ARGS];
    return read_types(cx, args + 2, count - 2, types) ? compile(cx, args[0].pointer, args[1], types, count - 2)
                                                      : NO_VALUE;
}

bool launch_bind(Context *cx, const Value *args, int count, BoundLaunch *bound)
{
    LaunchShape *shape = &bound->shape;
    Loaded *loaded = args[0].pointer;
    const Instance *compiled_for = loaded->kernel->instance;
    const Value *call = args + 2;
    if (!read_record(cx, args[1], shape, sizeof *shape))
        return false;
    bool fits = count - 2 == compiled_for->count;
    for (int i = 0; fits && i < compiled_for->count; i++)
        fits = dispatch_type(cx, call[i]) == compiled_for->types[i];
    if (!fits) {
        throw_message(cx, "ArgumentError", "the kernel was compiled for other types of arguments");
        return false;
    }
    KernelShape extents = {.shared_bytes = shape->shared_bytes};
    memcpy(extents.grid, shape->grid, sizeof extents.grid);
    memcpy(extents.block, shape->block, sizeof extents.block);
    if (!shape->is_cooperative)
        loaded = variant_of(cx, loaded, call, &extents);
    bound->loaded = loaded;
    return function_of(cx, loaded, call, &extents);
}

// kernel_prepare(loaded, shape, f, args...): compiles what that launch needs, so that a profile can leave it out
static Value kernel_prepare(Context *cx, const Value *args, int count)
{
    return launch_bind(cx, args, count, &(BoundLaunch){0}) ? value_nothing(cx) : NO_VALUE;
}

Value launch_run(Context *cx, const BoundLaunch *bound, const Value *call)
{
    LaunchShape shape = bound->shape;
    const Loaded *loaded = bound->loaded;
    const Kernel *kernel = loaded->kernel;
    void *params[MAX_PARAMS];
    int32_t extent = (int32_t)shape.grid[kernel->coarse_axis];
    if (kernel->coarse_factor)
        shape.grid[kernel->coarse_axis] = (extent - 1) / kernel->coarse_factor + 1;
    for (int i = 0; i < kernel->param_count; i++) {
        KernelParam param = kernel->params[i];
        params[i + 1] = param.arg < 0 ? (char *)&extent : (char *)value_bytes(&call[param.arg]) + param.offset;
    }
    bool is_launched = function_launch(loaded->function, &shape, params);
    if (cx->attention & ATTENTION_INTERRUPT && !vm_attend(cx)) // a CPU kernel has then stopped half way
        return NO_VALUE;
    return value_bool(cx, is_launched);
}

// kernel_launch(loaded, shape, f, args...): false if the device refused, which then holds the reason
static Value kernel_launch(Context *cx, const Value *args, int count)
{
    BoundLaunch bound;
    return launch_bind(cx, args, count, &bound) ? launch_run(cx, &bound, args + 2) : NO_VALUE;
}

static bool print_stage(Text *out, Context *cx, const char *stage, Type *const *types, int count)
{
    Kernel *kernel = kernel_for(cx, types, count, device_side(cx));
    if (kernel && strcmp(stage, "source") == 0)
        text_add(out, kernel->source);
    else if (kernel)
        kernel_print(out, cx, kernel, stage);
    return kernel != NULL;
}

// kernel_text(stage, options, capability, types...): :lowered, :inferred, :optimised, :source, :ptx or :cubin
static Value kernel_text(Context *cx, const Value *args, int count)
{
    Type *types[MAX_ARGS];
    CompileOptions options;
    if (!read_record(cx, args[1], &options, sizeof options) || !read_types(cx, args + 3, count - 3, types))
        return NO_VALUE;
    const char *stage = args[0].symbol->text;
    bool wants_ptx = strcmp(stage, "ptx") == 0;
    Text text = {0};
    bool ok = wants_ptx || strcmp(stage, "cubin") == 0 ? cross_compile(cx, kernel_for(cx, types, count - 3, SIDE_CUDA),
                                                                       options, (int)args[2].integer, wants_ptx, &text)
                                                       : print_stage(&text, cx, stage, types, count - 3);
    size_t length = wants_ptx ? strlen(text_string(&text)) : text.length;
    Value result = ok ? string_new(cx, text_string(&text), length) : NO_VALUE;
    text_free(&text);
    return result;
}

void launch_builtins_register(Context *cx)
{
    static const Builtin builtins[] = {
        {"devices_pointer", devices_pointer, 0, 0, FX_WRITES, NULL, 0},
        {"kernel_compile", kernel_compile, 3, MAX_ARGS, FX_ANY, NULL, 0},
        {"kernel_compile_types", kernel_compile_types, 3, MAX_ARGS, FX_ANY, NULL, 0},
        {"kernel_function", kernel_function, 1, 1, FX_ANY, NULL, 0},
        {"kernel_prepare", kernel_prepare, 3, MAX_ARGS, FX_ANY, "Nothing", 0},
        {"kernel_launch", kernel_launch, 3, MAX_ARGS, FX_THROWS | FX_READS | FX_WRITES, "Bool", 0},
        {"kernel_text", kernel_text, 4, MAX_ARGS, FX_ANY, "String", 0},
    };
    builtins_register(cx, builtins, COUNT_OF(builtins));
}
