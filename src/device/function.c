// function.c: loading kernels, and checking a launch against the device's limits.
#include "device/backend.h"

#include <inttypes.h>

static DeviceModule *module_new(Device *device)
{
    DeviceModule *module = mem_alloc(sizeof *module);
    module->device = device;
    return module;
}

static DeviceModule *keep_module(DeviceModule *module, bool is_loaded)
{
    if (!is_loaded) {
        free(module);
        return NULL;
    }
    vec_push(&module->device->modules, module);
    return module;
}

void module_close(DeviceModule *module)
{
    module->device->backend->kernels->unload(module);
    vec_each(function, &module->functions) {
        free((void *)function->facts.param_sizes);
        free(function);
    }
    vec_free(&module->functions);
    free(module);
}

static DeviceFunction *add_function(DeviceModule *module, const char *name, const KernelSource *source)
{
    DeviceFunction *function = mem_alloc(sizeof *function);
    vec_push(&module->functions, function);
    *function = (DeviceFunction){.module = module, .is_foreign = !source};
    if (source) {
        size_t bytes = (size_t)source->param_count * sizeof *source->param_sizes;
        function->facts = *source;
        function->facts.source = function->facts.entry = NULL;
        function->facts.param_sizes = memcpy(mem_alloc(bytes + 1), source->param_sizes, bytes);
    }
    int static_shared;
    if (!ON_DEVICE(module->device, kernels->find_function, function, name) ||
        !function_attribute(function, FUNCTION_MAX_THREADS, false, &function->max_threads) ||
        !function_attribute(function, FUNCTION_STATIC_SHARED, false, &static_shared))
        return NULL;
    function->facts.static_shared_bytes = (size_t)static_shared;
    function->facts.prints |= function->is_foreign;
    function->dynamic_shared_allowed = module->device->max_static_shared - static_shared;
    return function;
}

DeviceFunction *device_compile(Device *device, const KernelSource *source)
{
    if (source->static_shared_bytes > (size_t)device->max_static_shared) {
        devices_fail(device->all, DEVICE_COMPILE_FAILED,
                     "the kernel has %zu bytes of static shared memory, and the limit is %d. Dynamic shared memory "
                     "(CuDynamicSharedArray, with shmem= at the launch) may be up to %d bytes",
                     source->static_shared_bytes, device->max_static_shared, device->max_shared);
        return NULL;
    }
    DeviceModule *module = module_new(device);
    module = keep_module(module, ON_DEVICE(device, kernels->compile, module, source));
    return module ? add_function(module, source->entry, source) : NULL;
}

DeviceModule *device_load_module(Device *device, const void *image)
{
    DeviceModule *module = module_new(device);
    return keep_module(module, ON_DEVICE(device, kernels->load, module, image));
}

DeviceFunction *module_function(DeviceModule *module, const char *name)
{
    return add_function(module, name, NULL);
}

void *module_global(DeviceModule *module, const char *name, size_t *bytes)
{
    void *pointer;
    return ON_DEVICE(module->device, kernels->find_global, module, name, &pointer, bytes) ? pointer : NULL;
}

bool function_attribute(DeviceFunction *function, int attribute, bool is_set, int *value)
{
    if (!ON_DEVICE(function->module->device, kernels->attribute, function, attribute, is_set, value))
        return false;
    if (is_set && attribute == FUNCTION_MAX_DYNAMIC_SHARED)
        function->dynamic_shared_allowed = *value;
    return true;
}

// Shared memory above 48 KB must be asked for, which is done here as the need arises.
static bool allow_shared(DeviceFunction *function, int64_t bytes)
{
    if (LIKELY(bytes >= 0 && bytes <= function->dynamic_shared_allowed))
        return true;
    Device *device = function->module->device;
    int limit = device->max_shared - (int)function->facts.static_shared_bytes;
    if (bytes < 0 || bytes > limit)
        return devices_fail(device->all, DEVICE_INVALID_VALUE,
                            "the launch asks for %" PRId64 " bytes of dynamic shared memory (shmem=), and a block of "
                            "this kernel can have from 0 to %d. Each block gets its own, so size it for one block",
                            bytes, limit);
    return function_attribute(function, FUNCTION_MAX_DYNAMIC_SHARED, true, &(int){(int)bytes});
}

bool function_active_blocks(DeviceFunction *function, int threads, size_t shared_bytes, int *blocks)
{
    Device *device = function->module->device;
    *blocks = 0;
    if (threads < 1)
        return devices_fail(device->all, DEVICE_INVALID_VALUE, "a block needs at least one thread, not %d", threads);
    if (threads > function->max_threads ||
        shared_bytes + function->facts.static_shared_bytes > (size_t)device->max_shared)
        return true;
    return allow_shared(function, (int64_t)shared_bytes) &&
           ON_DEVICE(device, kernels->active_blocks, function, threads, shared_bytes, blocks);
}

static bool check_extents(Device *device, const int64_t *extents, const int *limits, const char *what, const char *fix)
{
    for (int axis = 0; axis < 3; axis++) {
        if (LIKELY(extents[axis] >= 1 && extents[axis] <= limits[axis]))
            continue;
        return devices_fail(device->all, DEVICE_INVALID_VALUE,
                            "the launch asks for %" PRId64 " %s along %c, and there can be from 1 to %d. %s",
                            extents[axis], what, "xyz"[axis], limits[axis],
                            extents[axis] < 1 ? "To round a count up, use cld(n, threads)" : fix);
    }
    return true;
}

static bool check_shape(DeviceFunction *function, const LaunchShape *shape)
{
    static const char use_blocks[] = "Spread the work over several blocks, as in threads=256 blocks=cld(n, 256)";
    Device *device = function->module->device;
    if (!check_extents(device, shape->block, device->max_block, "threads per block", use_blocks) ||
        !check_extents(device, shape->grid, device->max_grid, "blocks", "Let each thread loop over several items"))
        return false;
    int64_t threads = shape->block[0] * shape->block[1] * shape->block[2];
    if (threads > device->max_threads)
        return devices_fail(device->all, DEVICE_INVALID_VALUE,
                            "the launch asks for %" PRId64 " threads per block, and the limit is %d. %s", threads,
                            device->max_threads, use_blocks);
    if (threads > function->max_threads)
        return devices_fail(device->all, DEVICE_OUT_OF_RESOURCES,
                            "the launch asks for %" PRId64 " threads per block, and this kernel's registers or its "
                            "maxthreads= allow %d. launch_configuration(kernel.fun) suggests a size",
                            threads, function->max_threads);
    return allow_shared(function, shape->shared_bytes);
}

bool fail_cooperative(Device *device, int64_t blocks, int limit)
{
    return devices_fail(device->all, DEVICE_COOPERATIVE_TOO_LARGE,
                        "the cooperative launch asks for %" PRId64 " blocks, and only %d of them can run at once. "
                        "Launch fewer, and let each thread loop over several items",
                        blocks, limit);
}

static unsigned *grid_arrivals(DeviceStream *stream)
{
    Device *device = stream->device;
    if (!stream->grid_arrivals) {
        if (!(stream->grid_arrivals = buffer_new(device->service, sizeof(unsigned), MEMORY_DEVICE)))
            return NULL;
        device->all->references--; // the device frees it
        if (!ON_DEVICE(device, work->stream_finish, device->service, NULL))
            return NULL;
    }
    // A launch that threw may have left some arrivals behind.
    unsigned *word = stream->grid_arrivals->pointer;
    return stream_fill(stream, word, 0, sizeof *word, 1) ? word : NULL;
}

bool function_launch(DeviceFunction *function, const LaunchShape *shape, void **params)
{
    Device *device = function->module->device;
    DeviceStream *stream = shape->stream;
    if (stream->device != device)
        return devices_fail(device->all, DEVICE_INVALID_HANDLE, "the kernel is for device %d, the stream for device %d",
                            device->ordinal, stream->device->ordinal);
    KilnLaunch launch = {device->fault, device->fault_claim, .seed = device->all->next_seed++, function->facts.tag};
    if (!check_shape(function, shape) || (shape->is_cooperative && !(launch.grid_arrivals = grid_arrivals(stream))))
        return false;
    device->has_output |= function->facts.prints;
    if (stream->capture)
        stream->capture->prints |= function->facts.prints;
    params[0] = &launch;
    bool ok = ON_DEVICE(device, kernels->launch, function, shape, params);
    params[0] = NULL;
    return ok;
}

bool devices_cross_compile(Devices *devices, const KernelSource *source, int capability, bool wants_ptx, Text *out)
{
    Text error = {0};
    bool ok = nvrtc_compile(&devices->nvrtc, source, capability, wants_ptx, out, &error) ||
              devices_fail(devices, DEVICE_COMPILE_FAILED, "%s", error.data);
    text_free(&error);
    return ok;
}

int devices_compiler_version(Devices *devices)
{
    Text reason = {0};
    bool is_open = nvrtc_open(&devices->nvrtc, &reason);
    text_free(&reason);
    return is_open ? devices->nvrtc.version : 0;
}
