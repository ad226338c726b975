// device.c: choosing a backend, and opening and closing its devices.
#include "device/backend.h"

#include <stdio.h>
#include <time.h>

enum { STREAM_NON_BLOCKING = 1, OPERATING_SYSTEM_ERROR = 304 };

bool devices_fail(Devices *devices, int code, const char *format, ...)
{
    Text message = {0}; // an argument may be the previous message
    va_list args;
    va_start(args, format);
    text_vformat(&message, format, args);
    va_end(args);
    text_free(&devices->error);
    devices->error = message;
    devices->error_code = code;
    return false;
}

int devices_error_code(const Devices *devices)
{
    return devices->error_code;
}

const char *devices_error_message(const Devices *devices)
{
    return text_string(&devices->error);
}

Devices *devices_start(const char *backend, const atomic_int *interrupt)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    Devices *devices = mem_alloc(sizeof *devices);
    devices->references = 1;
    devices->interrupt = interrupt;
    devices->next_seed = hash_mix((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec << 32);
    devices->needs_gpu = backend && strcmp(backend, "cuda") == 0;
    devices->is_starting = !backend || devices->needs_gpu;
    if (devices->is_starting)
        cuda_begin_start(devices);
    else if (strcmp(backend, "cpu") == 0)
        cpu_start(devices);
    else
        devices_fail(devices, DEVICE_NO_DEVICE, "there is no backend `%s`: set KILN_BACKEND to cuda or cpu", backend);
    return devices;
}

static void finish_start(Devices *devices)
{
    Text reason = {0};
    devices->is_starting = false;
    if (cuda_finish_start(devices, &reason))
        return;
    if (devices->needs_gpu) {
        devices_fail(devices, DEVICE_NO_DEVICE, "the cuda backend was asked for, but %s. KILN_BACKEND=cpu needs no GPU",
                     reason.data);
    } else {
        fprintf(stderr, "kiln: running kernels on the CPU, since %s. KILN_BACKEND=cpu silences this.\n", reason.data);
        cpu_start(devices);
    }
    devices->why_cpu = reason;
}

int devices_count(Devices *devices)
{
    if (devices->is_starting)
        finish_start(devices);
    return devices->count;
}

bool devices_are_gpus(Devices *devices)
{
    return devices_count(devices) > 0 && devices->backend == &cuda_backend;
}

int devices_driver_version(Devices *devices)
{
    return devices_count(devices) > 0 ? devices->driver_version : 0;
}

const char *devices_why_cpu(const Devices *devices)
{
    return text_string(&devices->why_cpu);
}

void devices_seed(Devices *devices, uint64_t seed)
{
    devices->next_seed = seed;
}

static bool read_limits(Device *device)
{
    for (int axis = 0; axis < 3; axis++)
        if (!device_attribute(device, ATTRIBUTE_MAX_BLOCK_X + axis, &device->max_block[axis]) ||
            !device_attribute(device, ATTRIBUTE_MAX_GRID_X + axis, &device->max_grid[axis]))
            return false;
    return device_attribute(device, ATTRIBUTE_MAX_THREADS, &device->max_threads) &&
           device_attribute(device, ATTRIBUTE_MAX_STATIC_SHARED, &device->max_static_shared) &&
           device_attribute(device, ATTRIBUTE_MAX_SHARED, &device->max_shared);
}

static void close_device(Device *device)
{
    const Backend *backend = device->backend;
    if (!device->state)
        return;
    if (ON_DEVICE(device, synchronize, device))
        device_flush_output(device);
    vec_each(module, &device->modules)
        module_close(module);
    vec_each(stream, &device->streams)
        if (stream->grid_arrivals)
            buffer_release(stream->grid_arrivals);
    vec_each(stream, &device->streams) {
        if (!stream->is_wrapped)
            backend->work->stream_close(stream);
        free(stream);
    }
    if (device->handover)
        backend->work->event_close(device->handover);
    free(device->handover);
    vec_free(&device->modules);
    vec_free(&device->streams);
    backend->close(device);
    *device = (Device){0};
}

// The device's own stream and event must not keep the Devices alive.
static bool open_device(Device *device)
{
    int references = device->all->references;
    device->is_open = device->backend->open(device) && read_limits(device) &&
                      (device->service = stream_new(device, STREAM_NON_BLOCKING, 0)) &&
                      (device->handover = event_new(device, EVENT_DISABLE_TIMING)) && device_clear_fault(device);
    device->all->references = references;
    return device->is_open;
}

Device *devices_get(Devices *devices, int ordinal)
{
    if (devices_count(devices) == 0)
        return NULL;
    if (ordinal < 0 || ordinal >= devices->count) {
        devices_fail(devices, DEVICE_INVALID_DEVICE, "there is no device %d: they count from 0, and there %s %d",
                     ordinal, devices->count == 1 ? "is" : "are", devices->count);
        return NULL;
    }
    if (!devices->list)
        devices->list = mem_alloc((size_t)devices->count * sizeof(Device));
    Device *device = &devices->list[ordinal];
    if (device->is_open)
        return device;
    *device = (Device){.all = devices, .backend = devices->backend, .ordinal = ordinal};
    if (open_device(device))
        return device;
    close_device(device);
    return NULL;
}

void devices_free(Devices *devices)
{
    if (!devices || --devices->references > 0)
        return;
    for (int i = 0; devices->list && i < devices->count; i++)
        close_device(&devices->list[i]);
    if (devices->is_starting)
        cuda_backend.stop(devices);
    else if (devices->backend)
        devices->backend->stop(devices);
    nvrtc_close(&devices->nvrtc);
    text_free(&devices->error);
    text_free(&devices->why_cpu);
    free(devices->list);
    free(devices);
}

const char *device_name(const Device *device)
{
    return device->name;
}

const uint8_t *device_uuid(const Device *device)
{
    return device->uuid;
}

bool device_attribute(Device *device, int attribute, int *value)
{
    return device->backend->attribute(device, attribute, value);
}

bool device_limit(Device *device, int limit, bool is_set, size_t *value)
{
    return ON_DEVICE(device, limit, device, limit, is_set, value);
}

bool device_priority_range(Device *device, int *least, int *greatest)
{
    return ON_DEVICE(device, priority_range, device, least, greatest);
}

bool device_activate(Device *device)
{
    return device->backend->activate(device);
}

void *device_context(const Device *device)
{
    return device->context;
}

bool device_flush_output(Device *device)
{
    if (!device->has_output)
        return true;
    device->backend->flush_output(device);
    if (!ferror(stdout))
        return true;
    clearerr(stdout);
    return devices_fail(device->all, OPERATING_SYSTEM_ERROR, "what a kernel printed could not be written to stdout");
}

bool device_synchronize(Device *device)
{
    vec_each(stream, &device->streams)
        if (stream_refuses_capture(stream, "synchronise the device"))
            return false;
    bool ok = ON_DEVICE(device, synchronize, device);
    ok = device_flush_output(device) && ok;
    device->has_output = false;
    return ok;
}

const KilnFault *device_fault(const Device *device)
{
    return device->fault;
}

bool device_clear_fault(Device *device)
{
    device->fault->is_set = 0;
    return stream_fill(device->service, device->fault_claim, 0, sizeof(unsigned), 1) &&
           device->backend->work->stream_finish(device->service, NULL);
}
