// memory.c: allocating on a GPU, from the device's default pool, which other CUDA libraries in the process share.
#include "device/cuda/gpu.h"

// By default a pool hands its idle memory back at every synchronisation.
bool gpu_open_pool(Device *device)
{
    Gpu *gpu = gpu_of(device);
    int has_pools;
    if (!device_attribute(device, DRIVER_ATTRIBUTE_HAS_POOLS, &has_pools))
        return false;
    return !has_pools ||
           (CALL(device, cuDeviceGetDefaultMemPool, &gpu->pool, gpu->handle) &&
            CALL(device, cuMemPoolSetAttribute, gpu->pool, DRIVER_POOL_RELEASE_THRESHOLD, &(uint64_t){UINT64_MAX}));
}

// The spares' streams are gone by now.
void gpu_close_pool(Device *device)
{
    for (int i = 0; i < SPARE_BLOCKS; i++)
        if (gpu_of(device)->spares[i].pointer)
            driver_of(device)->cuMemFree(gpu_of(device)->spares[i].pointer);
    for (int i = 0; i < gpu_of(device)->early_count; i++)
        driver_of(device)->cuMemFree(gpu_of(device)->early[i]);
}

static void free_spare(Device *device, Spare *spare)
{
    if (spare->pointer && !spare->stream->capture) {
        driver_of(device)->cuMemFreeAsync(spare->pointer, spare->stream->handle);
        *spare = (Spare){0};
    }
}

static bool memory_use(Device *device, MemoryUse *use)
{
    void *pool = gpu_of(device)->pool;
    size_t reserved = 0;
    bool ok = CALL(device, cuMemGetInfo, &use->free, &use->total) &&
              (!pool || CALL(device, cuMemPoolGetAttribute, pool, DRIVER_POOL_RESERVED, &reserved));
    use->cached = pool ? reserved + gpu_of(device)->early_bytes : use->used;
    return ok;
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

static bool allocate_early(DeviceBuffer *buffer)
{
    Gpu *gpu = gpu_of(buffer->device);
    if (!CALL(buffer->device, cuMemAlloc, &buffer->pointer, buffer->bytes))
        return false;
    gpu->early[gpu->early_count++] = buffer->pointer;
    gpu->early_bytes += buffer->bytes;
    return true;
}

static bool is_early(const DeviceBuffer *buffer)
{
    const Gpu *gpu = gpu_of(buffer->device);
    for (int i = 0; i < gpu->early_count; i++)
        if (gpu->early[i] == buffer->pointer)
            return true;
    return false;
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
    Gpu *gpu = gpu_of(device);
    gpu->has_used_pool |= buffer->bytes > MAX_SPARE_BYTES || gpu->early_count == EARLY_BLOCKS;
    if (!gpu->has_used_pool)
        return allocate_early(buffer);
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
    if (is_early(buffer))
        return;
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

const MemoryBackend cuda_memory = {
    .use = memory_use,
    .trim = trim,
    .allocate = allocate,
    .release = release,
    .pin = pin,
    .advise = advise,
};
