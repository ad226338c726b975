// kernels.c: compiling, loading and launching kernels on a GPU.
#include "device/cuda/gpu.h"

// A recursive kernel gets this much stack for its calls, and a margin for the call that finds it full.
enum { RECURSION_BYTES = 6 << 10, RECURSION_MARGIN = 2 << 10 };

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

// A GPU that is newer than NVRTC gets PTX for an earlier one, which the driver compiles.
static bool compile(DeviceModule *module, const KernelSource *source)
{
    Devices *devices = module->device->all;
    int capability = gpu_of(module->device)->capability, target = nvrtc_nearest_target(&devices->nvrtc, capability);
    Text code = {0};
    bool ok = devices_cross_compile(devices, source, target ? target : capability, target != capability, &code) &&
              load(module, code.data);
    text_free(&code);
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
        !device_attribute(device, ATTRIBUTE_PROCESSORS, &processors))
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
        !CALL(device, cuCtxGetLimit, &bytes, DRIVER_LIMIT_STACK))
        return false;
    size_t wanted = (size_t)own + RECURSION_BYTES + RECURSION_MARGIN;
    header->stack_bytes = (long long)MAX_OF(bytes, wanted) - own - RECURSION_MARGIN;
    return bytes >= wanted || CALL(device, cuCtxSetLimit, DRIVER_LIMIT_STACK, wanted);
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

const KernelBackend cuda_kernels = {
    .compile = compile,
    .load = load,
    .unload = unload,
    .find_function = find_function,
    .find_global = find_global,
    .attribute = access_function,
    .active_blocks = active_blocks,
    .launch = launch,
};
