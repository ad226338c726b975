// gpu.h: what the files of the backend for NVIDIA GPUs share.
#pragma once

#include "device/backend.h"
#include "device/cuda/driver.h"

#include <pthread.h>

// Devices.state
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

// The pool's first allocation takes 10 ms, so the first few small blocks come from elsewhere, and are never reused.
enum { EARLY_BLOCKS = 8 };

// Device.state
typedef struct {
    Spare spares[SPARE_BLOCKS];
    void *early[EARLY_BLOCKS];
    int early_count;
    size_t early_bytes;
    bool has_used_pool;
    int handle, capability;
    void *pool; // NULL if the device has none
} Gpu;

static inline const Driver *driver_of(const Device *device)
{
    return &((Cuda *)device->all->state)->driver;
}

static inline Gpu *gpu_of(const Device *device)
{
    return device->state;
}

bool gpu_check(Device *device, int result, const char *call); // false, having failed, unless `result` is success

#define CALL(device, function, ...) gpu_check(device, driver_of(device)->function(__VA_ARGS__), #function)

extern const MemoryBackend cuda_memory;
extern const WorkBackend cuda_work;
extern const KernelBackend cuda_kernels;

bool gpu_open_pool(Device *device);
void gpu_close_pool(Device *device);
