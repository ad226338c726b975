// backend.c: the backend that runs kernels on the CPU.
//
// It passes for one device with an H100's launch limits, and a processor for each
// worker thread. Work runs as it is submitted, so streams and events have nothing to
// wait for. A capture puts the work in a list instead.
#include "device/backend.h"
#include "device/cpu/cc.h"
#include "device/cpu/grid.h"

#include <dlfcn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum {
    ALIGNMENT = 256,
    HUGE_PAGE = 2 << 20,
    SMALLEST_SPARE = 64 << 10,
    MAX_SPARES = 16,
    PARALLEL_PIECE = 1 << 20,
    MAX_PARAM_BYTES = 32764,
    LARGE_SOURCE = 48 << 10, // beyond this, the copies of loops that -O3 makes take seconds to compile
    HUGE_SOURCE = 384 << 10, // and beyond this, so do -O2's passes over the whole function
    LIMIT_COUNT = 3,
    // An H100's
    PROCESSORS = 132,
    PROCESSOR_THREADS = 2048,
    PROCESSOR_BLOCKS = 32,
    PROCESSOR_SHARED = 233472,
    RESERVED_SHARED = 1024,
};

typedef struct {
    void *pointer;
    size_t bytes;
} Spare;

typedef struct {
    Runner runner;
    Compiler cc;
    KilnFault fault;
    unsigned fault_claim;
    VEC(Spare) spares; // freed blocks, oldest first: reusing one saves its page faults
    size_t spare_bytes, total_bytes;
    size_t limits[LIMIT_COUNT];
} Cpu;

typedef enum { WORK_COPY, WORK_FILL, WORK_KERNEL } WorkKind;

typedef struct {
    WorkKind kind;
    char *to;
    const char *from;
    size_t bytes; // to write, or of a kernel's parameters
    uint64_t pattern;
    Grid grid;
} Work;

typedef VEC(Work) WorkList;

static Cpu *cpu_of(const Device *device)
{
    return device->state;
}

void cpu_start(Devices *devices)
{
    devices->backend = &cpu_backend;
    devices->count = 1;
}

// ---- What needs no doing here

#define SUCCEEDS(name, ...)                                                                                            \
    static bool name(__VA_ARGS__)                                                                                      \
    {                                                                                                                  \
        return true;                                                                                                   \
    }
#define IGNORES(name, ...)                                                                                             \
    static void name(__VA_ARGS__)                                                                                      \
    {                                                                                                                  \
    }

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
SUCCEEDS(device_is_ready, Device *device)
SUCCEEDS(pin, DeviceBuffer *buffer, bool is_pinned)
SUCCEEDS(advise, DeviceStream *stream, void *pointer, size_t bytes, int advice, bool is_for_host)
SUCCEEDS(open_stream, DeviceStream *stream)
SUCCEEDS(wait_for_event, DeviceStream *stream, DeviceEvent *event)
SUCCEEDS(open_event, DeviceEvent *event)
SUCCEEDS(end_capture, DeviceStream *stream, DeviceGraph *graph)
SUCCEEDS(open_replay, DeviceReplay *replay)
IGNORES(stop, Devices *devices)
IGNORES(close_stream, DeviceStream *stream)
IGNORES(close_event, DeviceEvent *event)
IGNORES(close_replay, DeviceReplay *replay)
#pragma GCC diagnostic pop

// ---- Memory

static size_t physical_bytes(int which)
{
    return (size_t)sysconf(which) * (size_t)sysconf(_SC_PAGESIZE);
}

static bool memory_use(Device *device, MemoryUse *use)
{
    use->total = cpu_of(device)->total_bytes;
    use->cached = use->used + cpu_of(device)->spare_bytes;
    use->free = use->total - MIN_OF(use->cached, use->total);
    return true;
}

static void *take_spare(Cpu *cpu, int index)
{
    Spare spare = cpu->spares.items[index];
    memmove(&cpu->spares.items[index], &cpu->spares.items[index + 1],
            (size_t)(--cpu->spares.count - index) * sizeof spare);
    cpu->spare_bytes -= spare.bytes;
    return spare.pointer;
}

static bool trim(Device *device)
{
    while (cpu_of(device)->spares.count)
        free(take_spare(cpu_of(device), 0));
    return true;
}

// The system would promise more than it has, and end the process when that is touched.
static bool allocate(DeviceBuffer *buffer)
{
    Cpu *cpu = cpu_of(buffer->device);
    for (int i = cpu->spares.count - 1; i >= 0; i--)
        if (cpu->spares.items[i].bytes == buffer->bytes)
            return (buffer->pointer = take_spare(cpu, i));
    size_t taken = buffer->device->memory.used + cpu->spare_bytes;
    bool is_huge = buffer->bytes >= 2 * HUGE_PAGE;
    if (buffer->bytes > cpu->total_bytes - MIN_OF(taken, cpu->total_bytes) ||
        posix_memalign(&buffer->pointer, is_huge ? HUGE_PAGE : ALIGNMENT, buffer->bytes) != 0)
        return devices_fail(buffer->device->all, DEVICE_OUT_OF_MEMORY, "out of memory");
    if (is_huge)
        madvise(buffer->pointer, buffer->bytes, MADV_HUGEPAGE);
    return true;
}

static void release(DeviceBuffer *buffer)
{
    Cpu *cpu = cpu_of(buffer->device);
    if (buffer->bytes < SMALLEST_SPARE) {
        free(buffer->pointer);
        return;
    }
    vec_push(&cpu->spares, (Spare){buffer->pointer, buffer->bytes});
    cpu->spare_bytes += buffer->bytes;
    while (cpu->spares.count > MAX_SPARES || cpu->spare_bytes > cpu->total_bytes / 8)
        free(take_spare(cpu, 0));
}

// ---- Work

// A fill's pattern is 8 bytes long, and pieces start at multiples of that.
static void write_piece(void *argument, int64_t first, int64_t last, int worker)
{
    const Work *work = argument;
    char *to = work->to + first;
    size_t bytes = (size_t)(last - first);
    (void)worker;
    if (work->kind == WORK_COPY) {
        memcpy(to, work->from + first, bytes);
        return;
    }
    size_t done = MIN_OF(bytes, sizeof work->pattern);
    memcpy(to, &work->pattern, done);
    for (size_t step; (step = MIN_OF(MIN_OF(done, 8192), bytes - done)); done += step)
        memcpy(to + done, to, step);
}

static bool perform(Device *device, Work *work)
{
    Runner *runner = &cpu_of(device)->runner;
    if (work->kind == WORK_KERNEL)
        return runner_run(runner, &work->grid) ||
               devices_fail(device->all, DEVICE_OUT_OF_MEMORY, "out of memory for the threads of a launch");
    pool_for(runner->pool, (int64_t)work->bytes, PARALLEL_PIECE, write_piece, work);
    return true;
}

static bool submit(DeviceStream *stream, Work work)
{
    if (!stream->capture)
        return perform(stream->device, &work);
    if (work.kind == WORK_KERNEL)
        work.grid.params = memcpy(mem_alloc(work.bytes + 1), work.grid.params, work.bytes);
    vec_push((WorkList *)stream->capture->handle, work);
    return true;
}

static bool copy(DeviceStream *stream, void *to, const void *from, size_t bytes)
{
    return submit(stream, (Work){.kind = WORK_COPY, .to = to, .from = from, .bytes = bytes});
}

static bool fill(DeviceStream *stream, void *to, uint64_t pattern, int size, size_t count)
{
    for (int bits = 8 * size; bits < 64; bits *= 2)
        pattern = (pattern & ((UINT64_C(1) << bits) - 1)) | pattern << bits;
    return submit(stream, (Work){.kind = WORK_FILL, .to = to, .bytes = count * (size_t)size, .pattern = pattern});
}

static bool finish_stream(DeviceStream *stream, bool *is_done)
{
    (void)stream;
    if (is_done)
        *is_done = true;
    return true;
}

static bool finish_event(DeviceEvent *event, bool *is_done)
{
    return finish_stream(event->device->service, is_done);
}

static bool record_event(DeviceEvent *event, DeviceStream *stream)
{
    struct timespec now;
    (void)stream;
    clock_gettime(CLOCK_MONOTONIC, &now);
    event->seconds = (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
    return true;
}

static bool time_events(DeviceEvent *start, DeviceEvent *end, float *seconds)
{
    *seconds = (float)(end->seconds - start->seconds);
    return true;
}

static bool begin_capture(DeviceStream *stream, DeviceGraph *graph)
{
    (void)stream;
    graph->handle = mem_alloc(sizeof(WorkList));
    return true;
}

static void close_graph(DeviceGraph *graph)
{
    WorkList *list = graph->handle;
    vec_each(work, list)
        free((void *)work.grid.params);
    vec_free(list);
    free(list);
}

static bool update_replay(DeviceReplay *replay, DeviceGraph *graph)
{
    const WorkList *before = replay->graph->handle, *after = graph->handle;
    bool is_alike = before->count == after->count;
    for (int i = 0; is_alike && i < after->count; i++)
        is_alike = before->items[i].kind == after->items[i].kind;
    return is_alike || devices_fail(graph->device->all, DEVICE_UPDATE_FAILED, "the two graphs differ in shape");
}

static bool launch_replay(DeviceReplay *replay, DeviceStream *stream)
{
    vec_each(work, (WorkList *)replay->graph->handle)
        if (!perform(stream->device, &work))
            return false;
    return true;
}

// ---- Kernels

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
    size_t length = strlen(source->source);
    char scratch[64];
    snprintf(scratch, sizeof scratch, "-DKILN_SCRATCH_BYTES=%d", source->options.scratch_bytes);
    const char *flags[] = {"-std=gnu11",
                           length > HUGE_SOURCE    ? "-O1"
                           : length > LARGE_SOURCE ? "-O2"
                                                   : "-O3",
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
                 .is_convergent = facts->is_convergent,
                 .static_shared_bytes = facts->static_shared_bytes,
                 .scratch_bytes = align_up((size_t)facts->options.scratch_bytes, 16),
                 .launch = *(KilnLaunch *)params[0],
                 .params = packed,
                 .watcher = facts->watcher};
    for (int axis = 0; axis < 3; axis++) {
        grid.shape[axis] = (int)shape->block[axis];
        grid.shape[3 + axis] = (int)shape->grid[axis];
    }
    grid.shape[6] = (int)shape->shared_bytes;
    return submit(shape->stream, (Work){.kind = WORK_KERNEL, .bytes = bytes, .grid = grid});
}

// ---- The device

static bool open_device(Device *device)
{
    Cpu *cpu = device->state = mem_alloc(sizeof *cpu);
    *cpu = (Cpu){.total_bytes = physical_bytes(_SC_PHYS_PAGES), .limits = {1024, 1 << 20, 8 << 20}};
    runner_open(&cpu->runner, device->all->interrupt);
    device->fault = &cpu->fault;
    device->fault_claim = &cpu->fault_claim;
    int workers = cpu->runner.workspace_count;
    snprintf(device->name, sizeof device->name, "Kiln CPU backend (%d thread%s)", workers, workers == 1 ? "" : "s");
    return true;
}

static void close_device(Device *device)
{
    Cpu *cpu = cpu_of(device);
    trim(device);
    vec_free(&cpu->spares);
    runner_close(&cpu->runner);
    cc_close(&cpu->cc);
    free(cpu);
}

// Whatever describes hardware that is not there, such as textures and clock rates, reads as zero.
static bool attribute(Device *device, int which, int *value)
{
    static const int values[] = {
        [ATTRIBUTE_MAX_THREADS] = 1024,
        [ATTRIBUTE_MAX_BLOCK_X] = 1024,
        1024,
        64,
        [ATTRIBUTE_MAX_GRID_X] = INT32_MAX,
        65535,
        65535,
        [ATTRIBUTE_MAX_STATIC_SHARED] = 48 << 10,
        [9] = 64 << 10,  // constant memory
        [10] = 32,       // warp size
        [12] = 64 << 10, // registers of a block
        [18] = 1,        // shares the host's memory
        [19] = 1,        // can map host memory
        [39] = PROCESSOR_THREADS,
        [41] = 1, // unified addressing
        [ATTRIBUTE_MAJOR] = 9,
        [81] = PROCESSOR_SHARED,
        [82] = 64 << 10, // registers of a processor
        [83] = 1,        // managed memory
        [87] = 2,        // Float32's speed over Float64's
        [88] = 1,        // can use pageable memory
        [89] = 1,        // concurrent managed access
        [95] = 1,        // cooperative launches
        [ATTRIBUTE_MAX_SHARED] = PROCESSOR_SHARED - RESERVED_SHARED,
        [106] = PROCESSOR_BLOCKS,
        [111] = RESERVED_SHARED,
        [115] = 1, // memory pools
    };
    if (which < 1)
        return devices_fail(device->all, DEVICE_INVALID_VALUE, "there is no device attribute %d", which);
    *value = which == ATTRIBUTE_PROCESSORS ? cpu_of(device)->runner.workspace_count
             : which < COUNT_OF(values)    ? values[which]
                                           : 0;
    return true;
}

// The stack, printing and heap limits are remembered, but have no effect here.
static bool limit(Device *device, int which, bool is_set, size_t *value)
{
    if (which < 0 || which >= LIMIT_COUNT)
        return devices_fail(device->all, DEVICE_NOT_SUPPORTED, "the CPU backend has no limit %d", which);
    size_t *stored = &cpu_of(device)->limits[which];
    *value = *stored = is_set ? *value : *stored;
    return true;
}

static bool priority_range(Device *device, int *least, int *greatest)
{
    (void)device;
    *least = *greatest = 0;
    return true;
}

static void flush_output(Device *device)
{
    runner_flush(&cpu_of(device)->runner);
}

// Modules here have no globals to find, since only foreign ones do.
const Backend cpu_backend = {
    .open = open_device,
    .close = close_device,
    .stop = stop,
    .activate = device_is_ready,
    .attribute = attribute,
    .limit = limit,
    .priority_range = priority_range,
    .synchronize = device_is_ready,
    .flush_output = flush_output,
    .memory_use = memory_use,
    .trim = trim,
    .allocate = allocate,
    .release = release,
    .pin = pin,
    .advise = advise,
    .copy = copy,
    .fill = fill,
    .stream_open = open_stream,
    .stream_close = close_stream,
    .stream_finish = finish_stream,
    .stream_wait = wait_for_event,
    .event_open = open_event,
    .event_close = close_event,
    .event_record = record_event,
    .event_finish = finish_event,
    .event_elapsed = time_events,
    .capture_begin = begin_capture,
    .capture_end = end_capture,
    .graph_close = close_graph,
    .replay_open = open_replay,
    .replay_update = update_replay,
    .replay_launch = launch_replay,
    .replay_close = close_replay,
    .compile = compile,
    .load = load,
    .unload = unload,
    .find_function = find_function,
    .function_attribute = access_function,
    .active_blocks = active_blocks,
    .launch = launch,
};
