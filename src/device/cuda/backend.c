// backend.c: the backend for NVIDIA GPUs.
//
// Each device uses its primary context and its default memory pool, which it so
// shares with any other CUDA library in the process.
#include "device/backend.h"
#include "device/cuda/driver.h"
#include "support/table.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>

// A recursive kernel gets this much stack for its calls, and a margin for the call that finds it full.
enum { RECURSION_BYTES = 6 << 10, RECURSION_MARGIN = 2 << 10 };

typedef struct {
    Driver driver;
    pthread_t starter;
    bool is_running, holds_first_context;
    int count, version;
    Text failure;
} Cuda;

// The pool takes a microsecond to free and allocate, so a few small blocks wait for their stream's next request.
enum { SPARE_BLOCKS = 8, MAX_SPARE_BYTES = 1 << 16 };

typedef struct {
    void *pointer;
    size_t bytes;
    DeviceStream *stream;
} Spare;

typedef struct {
    Spare spares[SPARE_BLOCKS];
    int handle, capability;
    void *pool; // NULL if the device has none
} Gpu;

static const Driver *driver_of(const Device *device)
{
    return &((Cuda *)device->all->state)->driver;
}

static Gpu *gpu_of(const Device *device)
{
    return device->state;
}

static bool check(Device *device, int result, const char *call)
{
    if (LIKELY(result == 0))
        return true;
    const char *error = driver_error(driver_of(device), result);
    if (result == DRIVER_ILLEGAL_ADDRESS || (result >= DRIVER_HARDWARE_STACK_ERROR && result <= DRIVER_LAUNCH_FAILED))
        return devices_fail(device->all, result,
                            "a kernel faulted (%s), and this process can no longer use the GPU. The usual cause is "
                            "an index out of bounds under @inbounds, which `kiln --check` finds",
                            error);
    return devices_fail(device->all, result, "%s (in %s)", error, call);
}

#define CALL(device, function, ...) check(device, driver_of(device)->function(__VA_ARGS__), #function)

// ---- Starting takes a fifth of a second, most of it making the first context.

static void *start_driver(void *argument)
{
    Cuda *cuda = argument;
    const Driver *driver = &cuda->driver;
    void *context;
    int first, result;
    if ((result = driver->cuInit(0)) || (result = driver->cuDriverGetVersion(&cuda->version)) ||
        (result = driver->cuDeviceGetCount(&cuda->count)) || (result = driver->cuDeviceGet(&first, 0)))
        text_format(&cuda->failure, "the NVIDIA driver found no usable GPU (%s)", driver_error(driver, result));
    else
        cuda->holds_first_context = driver->cuDevicePrimaryCtxRetain(&context, first) == 0;
    return NULL;
}

void cuda_begin_start(Devices *devices)
{
    Cuda *cuda = devices->state = mem_alloc(sizeof *cuda);
    if (!driver_load(&cuda->driver, &cuda->failure))
        return;
    sigset_t all, before; // signals are for the program's own threads
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    cuda->is_running = pthread_create(&cuda->starter, NULL, start_driver, cuda) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!cuda->is_running)
        start_driver(cuda);
}

static void join_starter(Cuda *cuda)
{
    if (cuda->is_running)
        pthread_join(cuda->starter, NULL);
    cuda->is_running = false;
}

static void stop(Devices *devices)
{
    Cuda *cuda = devices->state;
    int first;
    join_starter(cuda);
    if (cuda->holds_first_context && cuda->driver.cuDeviceGet(&first, 0) == 0)
        cuda->driver.cuDevicePrimaryCtxRelease(first);
    text_free(&cuda->failure);
    free(cuda);
    devices->state = NULL;
}

bool cuda_finish_start(Devices *devices, Text *reason)
{
    Cuda *cuda = devices->state;
    bool has_compiler = cuda->is_running && nvrtc_open(&devices->nvrtc); // while the driver is still starting
    if (has_compiler)
        nvrtc_warm_up(&devices->nvrtc);
    join_starter(cuda);
    if (!cuda->failure.length && !has_compiler && !nvrtc_open(&devices->nvrtc))
        text_add(&cuda->failure, "NVRTC (libnvrtc.so) was not found: install the CUDA toolkit, or set KILN_NVRTC");
    if (cuda->failure.length) {
        text_add(reason, cuda->failure.data);
        stop(devices);
        return false;
    }
    devices->backend = &cuda_backend;
    devices->count = cuda->count;
    devices->driver_version = cuda->version;
    return true;
}

// ---- Devices

static bool activate(Device *device)
{
    return CALL(device, cuCtxSetCurrent, device->context);
}

static bool attribute(Device *device, int which, int *value)
{
    return CALL(device, cuDeviceGetAttribute, value, which, gpu_of(device)->handle);
}

// By default a pool hands its idle memory back at every synchronisation.
static bool open_pool(Device *device)
{
    Gpu *gpu = gpu_of(device);
    int has_pools;
    if (!attribute(device, DRIVER_ATTRIBUTE_HAS_POOLS, &has_pools))
        return false;
    return !has_pools ||
           (CALL(device, cuDeviceGetDefaultMemPool, &gpu->pool, gpu->handle) &&
            CALL(device, cuMemPoolSetAttribute, gpu->pool, DRIVER_POOL_RELEASE_THRESHOLD, &(uint64_t){UINT64_MAX}));
}

static bool open_device(Device *device)
{
    Gpu *gpu = device->state = mem_alloc(sizeof *gpu);
    int major, minor;
    if (!CALL(device, cuDeviceGet, &gpu->handle, device->ordinal) || !attribute(device, ATTRIBUTE_MAJOR, &major) ||
        !attribute(device, ATTRIBUTE_MINOR, &minor))
        return false;
    gpu->capability = 10 * major + minor;
    return CALL(device, cuDeviceGetName, device->name, sizeof device->name, gpu->handle) &&
           CALL(device, cuDeviceGetUuid, device->uuid, gpu->handle) &&
           CALL(device, cuDevicePrimaryCtxRetain, &device->context, gpu->handle) && activate(device) &&
           open_pool(device) &&
           CALL(device, cuMemHostAlloc, (void **)&device->fault, sizeof(KilnFault), DRIVER_HOST_PORTABLE_MAPPED) &&
           CALL(device, cuMemAlloc, (void **)&device->fault_claim, sizeof(unsigned));
}

static void free_spare(Device *device, Spare *spare)
{
    if (spare->pointer && !spare->stream->capture) {
        driver_of(device)->cuMemFreeAsync(spare->pointer, spare->stream->handle);
        *spare = (Spare){0};
    }
}

static void close_device(Device *device)
{
    const Driver *driver = driver_of(device);
    for (int i = 0; i < SPARE_BLOCKS; i++) // their streams are gone
        if (gpu_of(device)->spares[i].pointer)
            driver->cuMemFree(gpu_of(device)->spares[i].pointer);
    if (device->fault)
        driver->cuMemFreeHost(device->fault);
    if (device->fault_claim)
        driver->cuMemFree(device->fault_claim);
    if (device->context)
        driver->cuDevicePrimaryCtxRelease(gpu_of(device)->handle);
    free(device->state);
}

static bool limit(Device *device, int which, bool is_set, size_t *value)
{
    return is_set ? CALL(device, cuCtxSetLimit, which, *value) : CALL(device, cuCtxGetLimit, value, which);
}

static bool priority_range(Device *device, int *least, int *greatest)
{
    return CALL(device, cuCtxGetStreamPriorityRange, least, greatest);
}

static bool synchronize(Device *device)
{
    return check(device, driver_of(device)->cuCtxSynchronize(), "cuCtxSynchronize");
}

// The driver prints through C's stdout.
static void flush_output(Device *device)
{
    (void)device;
    fflush(stdout);
}

// ---- Memory

static bool memory_use(Device *device, MemoryUse *use)
{
    void *pool = gpu_of(device)->pool;
    use->cached = use->used;
    return CALL(device, cuMemGetInfo, &use->free, &use->total) &&
           (!pool || CALL(device, cuMemPoolGetAttribute, pool, DRIVER_POOL_RESERVED, &use->cached));
}

static bool trim(Device *device)
{
    for (Spare *spare = gpu_of(device)->spares; spare < gpu_of(device)->spares + SPARE_BLOCKS; spare++) {
        DeviceStream *stream = spare->stream;
        free_spare(device, spare);
        if (stream && !stream->capture)
            driver_of(device)->cuStreamSynchronize(stream->handle);
    }
    return !gpu_of(device)->pool || CALL(device, cuMemPoolTrimTo, gpu_of(device)->pool, 0);
}

// Each size has one place, which the latest block of that size takes.
static Spare *spare_for(const DeviceBuffer *buffer)
{
    bool is_kept = buffer->bytes <= MAX_SPARE_BYTES && !buffer->home_stream->is_wrapped;
    return is_kept ? &gpu_of(buffer->device)->spares[hash_mix(0, buffer->bytes) % SPARE_BLOCKS] : NULL;
}

static bool allocate(DeviceBuffer *buffer)
{
    Device *device = buffer->device;
    if (buffer->kind == MEMORY_HOST)
        return CALL(device, cuMemHostAlloc, &buffer->pointer, buffer->bytes, DRIVER_HOST_PORTABLE_MAPPED);
    if (buffer->kind == MEMORY_UNIFIED)
        return CALL(device, cuMemAllocManaged, &buffer->pointer, buffer->bytes, DRIVER_ATTACH_GLOBAL);
    if (!gpu_of(device)->pool)
        return CALL(device, cuMemAlloc, &buffer->pointer, buffer->bytes);
    Spare *spare = spare_for(buffer);
    if (spare && spare->bytes == buffer->bytes && spare->stream == buffer->home_stream) {
        buffer->pointer = spare->pointer;
        *spare = (Spare){0};
        return true;
    }
    return CALL(device, cuMemAllocAsync, &buffer->pointer, buffer->bytes, buffer->home_stream->handle);
}

static void release(DeviceBuffer *buffer)
{
    const Driver *driver = driver_of(buffer->device);
    if (buffer->kind == MEMORY_DEVICE && gpu_of(buffer->device)->pool) {
        Spare *spare = spare_for(buffer);
        if (spare)
            free_spare(buffer->device, spare);
        if (spare && !spare->pointer)
            *spare = (Spare){buffer->pointer, buffer->bytes, buffer->home_stream};
        else
            driver->cuMemFreeAsync(buffer->pointer, buffer->home_stream->handle);
        return;
    }
    driver->cuStreamSynchronize(buffer->home_stream->handle);
    (buffer->kind == MEMORY_HOST ? driver->cuMemFreeHost : driver->cuMemFree)(buffer->pointer);
}

static bool pin(DeviceBuffer *buffer, bool is_pinned)
{
    Device *device = buffer->device;
    if (is_pinned)
        return CALL(device, cuMemHostRegister, buffer->pointer, buffer->bytes, DRIVER_HOST_PORTABLE_MAPPED);
    return CALL(device, cuStreamSynchronize, buffer->home_stream->handle) &&
           CALL(device, cuMemHostUnregister, buffer->pointer);
}

static bool advise(DeviceStream *stream, void *pointer, size_t bytes, int advice, bool is_for_host)
{
    int place = is_for_host ? DRIVER_DEVICE_HOST : gpu_of(stream->device)->handle;
    return advice ? CALL(stream->device, cuMemAdvise, pointer, bytes, advice, place)
                  : CALL(stream->device, cuMemPrefetchAsync, pointer, bytes, place, stream->handle);
}

static bool copy(DeviceStream *stream, void *to, const void *from, size_t bytes)
{
    return CALL(stream->device, cuMemcpyAsync, to, from, bytes, stream->handle);
}

static bool fill(DeviceStream *stream, void *to, uint64_t pattern, int size, size_t count)
{
    Device *device = stream->device;
    switch (size) {
    case 1: return CALL(device, cuMemsetD8Async, to, (uint8_t)pattern, count, stream->handle);
    case 2: return CALL(device, cuMemsetD16Async, to, (uint16_t)pattern, count, stream->handle);
    case 4: return CALL(device, cuMemsetD32Async, to, (uint32_t)pattern, count, stream->handle);
    }
    // The low and the high words are each a column of a matrix whose rows are 8 bytes long.
    return CALL(device, cuMemsetD2D32Async, to, 8, (uint32_t)pattern, 1, count, stream->handle) &&
           CALL(device, cuMemsetD2D32Async, (char *)to + 4, 8, (uint32_t)(pattern >> 32), 1, count, stream->handle);
}

// ---- Streams, events and graphs

static bool open_stream(DeviceStream *stream)
{
    return CALL(stream->device, cuStreamCreateWithPriority, &stream->handle, stream->flags, stream->priority);
}

static void close_stream(DeviceStream *stream)
{
    driver_of(stream->device)->cuStreamDestroy(stream->handle);
}

static bool answer_query(Device *device, int result, bool *is_done)
{
    *is_done = result == 0;
    return result == DRIVER_NOT_READY || check(device, result, "a query");
}

static bool finish_stream(DeviceStream *stream, bool *is_done)
{
    Device *device = stream->device;
    return is_done ? answer_query(device, driver_of(device)->cuStreamQuery(stream->handle), is_done)
                   : CALL(device, cuStreamSynchronize, stream->handle);
}

static bool wait_for_event(DeviceStream *stream, DeviceEvent *event)
{
    return CALL(stream->device, cuStreamWaitEvent, stream->handle, event->handle, 0);
}

static bool open_event(DeviceEvent *event)
{
    return CALL(event->device, cuEventCreate, &event->handle, event->flags);
}

static void close_event(DeviceEvent *event)
{
    driver_of(event->device)->cuEventDestroy(event->handle);
}

static bool record_event(DeviceEvent *event, DeviceStream *stream)
{
    return CALL(event->device, cuEventRecord, event->handle, stream->handle);
}

static bool finish_event(DeviceEvent *event, bool *is_done)
{
    Device *device = event->device;
    return is_done ? answer_query(device, driver_of(device)->cuEventQuery(event->handle), is_done)
                   : CALL(device, cuEventSynchronize, event->handle);
}

static bool time_events(DeviceEvent *start, DeviceEvent *end, float *seconds)
{
    float milliseconds = 0;
    bool ok = CALL(start->device, cuEventElapsedTime, &milliseconds, start->handle, end->handle);
    *seconds = milliseconds / 1000;
    return ok;
}

// A relaxed capture lets kernels be loaded and memory be allocated meanwhile.
static bool begin_capture(DeviceStream *stream, DeviceGraph *graph)
{
    return CALL(graph->device, cuStreamBeginCapture, stream->handle, DRIVER_CAPTURE_RELAXED);
}

static bool end_capture(DeviceStream *stream, DeviceGraph *graph)
{
    return CALL(graph->device, cuStreamEndCapture, stream->handle, &graph->handle);
}

static void close_graph(DeviceGraph *graph)
{
    if (graph->handle)
        driver_of(graph->device)->cuGraphDestroy(graph->handle);
}

static bool open_replay(DeviceReplay *replay)
{
    return CALL(replay->graph->device, cuGraphInstantiateWithFlags, &replay->handle, replay->graph->handle, 0);
}

static bool update_replay(DeviceReplay *replay, DeviceGraph *graph)
{
    return CALL(graph->device, cuGraphExecUpdate, replay->handle, graph->handle, &(DriverUpdateInfo){0});
}

static bool launch_replay(DeviceReplay *replay, DeviceStream *stream)
{
    return CALL(stream->device, cuGraphLaunch, replay->handle, stream->handle);
}

static void close_replay(DeviceReplay *replay)
{
    driver_of(replay->graph->device)->cuGraphExecDestroy(replay->handle);
}

// ---- Kernels

static bool load(DeviceModule *module, const void *image)
{
    Devices *devices = module->device->all;
    char log[4096] = "";
    int options[] = {DRIVER_JIT_ERROR_LOG, DRIVER_JIT_ERROR_LOG_SIZE};
    void *values[] = {log, (void *)sizeof log};
    return CALL(module->device, cuModuleLoadDataEx, &module->handle, image, COUNT_OF(options), options, values) ||
           devices_fail(devices, devices->error_code, "the driver, which is for CUDA %d.%d, refused the code: %s\n%s",
                        devices->driver_version / 1000, devices->driver_version % 1000 / 10, devices->error.data, log);
}

static bool compile(DeviceModule *module, const KernelSource *source)
{
    Device *device = module->device;
    Text cubin = {0};
    bool ok = devices_cross_compile(device->all, source, gpu_of(device)->capability, false, &cubin) &&
              load(module, cubin.data);
    text_free(&cubin);
    return ok;
}

static void unload(DeviceModule *module)
{
    driver_of(module->device)->cuModuleUnload(module->handle);
}

static bool find_function(DeviceFunction *function, const char *name)
{
    Devices *devices = function->module->device->all;
    return CALL(function->module->device, cuModuleGetFunction, &function->handle, function->module->handle, name) ||
           devices_fail(devices, devices->error_code, "the module has no kernel `%s`: %s", name, devices->error.data);
}

static bool find_global(DeviceModule *module, const char *name, void **pointer, size_t *bytes)
{
    Devices *devices = module->device->all;
    return CALL(module->device, cuModuleGetGlobal, pointer, bytes, module->handle, name) ||
           devices_fail(devices, devices->error_code, "the module has no global `%s`: %s", name, devices->error.data);
}

static bool access_function(DeviceFunction *function, int which, bool is_set, int *value)
{
    Device *device = function->module->device;
    return is_set ? CALL(device, cuFuncSetAttribute, function->handle, which, *value)
                  : CALL(device, cuFuncGetAttribute, value, which, function->handle);
}

static bool active_blocks(DeviceFunction *function, int threads, size_t shared_bytes, int *blocks)
{
    return CALL(function->module->device, cuOccupancyMaxActiveBlocksPerMultiprocessor, blocks, function->handle,
                threads, shared_bytes);
}

static bool explain_cooperative_limit(DeviceFunction *function, const LaunchShape *shape)
{
    Device *device = function->module->device;
    const int64_t *grid = shape->grid, *block = shape->block;
    int each, processors;
    if (device->all->error_code != DEVICE_COOPERATIVE_TOO_LARGE ||
        !active_blocks(function, (int)(block[0] * block[1] * block[2]), (size_t)shape->shared_bytes, &each) ||
        !attribute(device, ATTRIBUTE_PROCESSORS, &processors))
        return false;
    return fail_cooperative(device, grid[0] * grid[1] * grid[2], each * processors);
}

// The limit is for the whole device and costs memory for every thread that it can hold, so it is raised only for
// recursion. A larger one that the program has set is used in full.
static bool provide_stack(DeviceFunction *function, KilnLaunch *header)
{
    Device *device = function->module->device;
    size_t bytes;
    int own;
    if (!access_function(function, FUNCTION_LOCAL_BYTES, false, &own) ||
        !limit(device, DRIVER_LIMIT_STACK, false, &bytes))
        return false;
    size_t wanted = (size_t)own + RECURSION_BYTES + RECURSION_MARGIN;
    header->stack_bytes = (long long)MAX_OF(bytes, wanted) - own - RECURSION_MARGIN;
    return bytes >= wanted || limit(device, DRIVER_LIMIT_STACK, true, &wanted);
}

static bool launch(DeviceFunction *function, const LaunchShape *shape, void **params)
{
    Device *device = function->module->device;
    const int64_t *grid = shape->grid, *block = shape->block;
    if (function->facts.is_recursive && !provide_stack(function, params[0]))
        return false;
    params += function->is_foreign;
    if (!shape->is_cooperative)
        return CALL(device, cuLaunchKernel, function->handle, grid[0], grid[1], grid[2], block[0], block[1], block[2],
                    shape->shared_bytes, shape->stream->handle, params, NULL);
    return CALL(device, cuLaunchCooperativeKernel, function->handle, grid[0], grid[1], grid[2], block[0], block[1],
                block[2], shape->shared_bytes, shape->stream->handle, params) ||
           explain_cooperative_limit(function, shape);
}

const Backend cuda_backend = {
    .open = open_device,
    .close = close_device,
    .stop = stop,
    .activate = activate,
    .attribute = attribute,
    .limit = limit,
    .priority_range = priority_range,
    .synchronize = synchronize,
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
    .find_global = find_global,
    .function_attribute = access_function,
    .active_blocks = active_blocks,
    .launch = launch,
};
