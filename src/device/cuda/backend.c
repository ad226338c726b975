// backend.c: the backend for NVIDIA GPUs: starting the driver, and opening its devices.
//
// Each device uses its primary context, which it so shares with any other CUDA library in the process.
#include "device/cuda/gpu.h"

#include <signal.h>
#include <stdio.h>

bool gpu_check(Device *device, int result, const char *call)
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

// ---- Starting takes a fifth of a second, most of it making the first context.

static void *start_driver(void *argument)
{
    Cuda *cuda = argument;
    const Driver *driver = &cuda->driver;
    void *context;
    int first, result;
    if ((result = driver->cuInit(0)) || (result = driver->cuDeviceGetCount(&cuda->count)) ||
        (result = driver->cuDeviceGet(&first, 0)))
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
    cuda->driver.cuDriverGetVersion(&cuda->version); // needs no cuInit
    sigset_t all, before;                            // signals are for the program's own threads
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
    Text no_compiler = {0};
    devices->nvrtc.driver_version = cuda->version;
    bool has_compiler = cuda->version && nvrtc_open(&devices->nvrtc, &no_compiler);
    cuda->is_running = cuda->is_running && pthread_tryjoin_np(cuda->starter, NULL) != 0;
    if (has_compiler && cuda->is_running) // with the driver up already, this would only delay a cached kernel
        nvrtc_warm_up(&devices->nvrtc);
    join_starter(cuda);
    if (!cuda->failure.length)
        text_add(&cuda->failure, text_string(&no_compiler));
    text_free(&no_compiler);
    if (cuda->failure.length) {
        text_add(reason, cuda->failure.data);
        devices->nvrtc.driver_version = 0;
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
           gpu_open_pool(device) &&
           CALL(device, cuMemHostAlloc, (void **)&device->fault, sizeof(KilnFault), DRIVER_HOST_PORTABLE_MAPPED) &&
           CALL(device, cuMemAlloc, (void **)&device->fault_claim, sizeof(unsigned));
}

static void close_device(Device *device)
{
    const Driver *driver = driver_of(device);
    gpu_close_pool(device);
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
    return gpu_check(device, driver_of(device)->cuCtxSynchronize(), "cuCtxSynchronize");
}

// The driver prints through C's stdout.
static void flush_output(Device *device)
{
    (void)device;
    fflush(stdout);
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
    .memory = &cuda_memory,
    .work = &cuda_work,
    .kernels = &cuda_kernels,
};
