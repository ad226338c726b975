// device.h: memory, streams and kernels on a GPU, or on the CPU standing in for one.
//
// This layer knows bytes and text. A function that fails returns false or NULL and
// leaves the reason in its Devices. One thread uses a Devices at a time. Whatever has
// a `_free` function keeps its Devices alive, so things may be freed in any order.
#pragma once

#include "device/prelude_launch.h"
#include "support/text.h"

#include <stdatomic.h>

typedef struct Devices Devices;
typedef struct Device Device;
typedef struct DeviceBuffer DeviceBuffer;
typedef struct DeviceStream DeviceStream;
typedef struct DeviceEvent DeviceEvent;
typedef struct DeviceGraph DeviceGraph;
typedef struct DeviceReplay DeviceReplay;
typedef struct DeviceModule DeviceModule;
typedef struct DeviceFunction DeviceFunction;
typedef struct DeviceWatcher DeviceWatcher;

// ---- Errors carry the CUDA driver's codes on both backends.

enum {
    DEVICE_INVALID_VALUE = 1,
    DEVICE_OUT_OF_MEMORY = 2,
    DEVICE_NO_DEVICE = 100,
    DEVICE_INVALID_DEVICE = 101,
    DEVICE_COMPILE_FAILED = 300,
    DEVICE_INVALID_HANDLE = 400,
    DEVICE_OUT_OF_RESOURCES = 701,
    DEVICE_COOPERATIVE_TOO_LARGE = 720,
    DEVICE_NOT_SUPPORTED = 801,
    DEVICE_NOT_WHILE_CAPTURING = 900,
    DEVICE_UPDATE_FAILED = 910,
};

int devices_error_code(const Devices *devices);
const char *devices_error_message(const Devices *devices);

// ---- Devices

// `backend` is "cuda", "cpu", or NULL for the GPU if there is one. The driver starts in the background. A CPU launch
// stops early while the lowest bit of `*interrupt` is set.
Devices *devices_start(const char *backend, const atomic_int *interrupt);
void devices_free(Devices *devices);

int devices_count(Devices *devices); // waits for the start; 0 if it failed
bool devices_are_gpus(Devices *devices);
int devices_driver_version(Devices *devices);        // 1000 * major + 10 * minor; 0 on the CPU
const char *devices_why_cpu(const Devices *devices); // "" if the CPU was asked for
void devices_seed(Devices *devices, uint64_t seed);  // of the launches that follow
Device *devices_get(Devices *devices, int ordinal);

// The attributes that C code needs, numbered as the driver's CUdevice_attribute.
enum {
    ATTRIBUTE_MAX_THREADS = 1,
    ATTRIBUTE_MAX_BLOCK_X = 2, // then y and z
    ATTRIBUTE_MAX_GRID_X = 5,  // then y and z
    ATTRIBUTE_MAX_STATIC_SHARED = 8,
    ATTRIBUTE_PROCESSORS = 16,
    ATTRIBUTE_MAJOR = 75,
    ATTRIBUTE_MINOR = 76,
    ATTRIBUTE_MAX_SHARED = 97,
};

const char *device_name(const Device *device);
const uint8_t *device_uuid(const Device *device); // 16 bytes
bool device_attribute(Device *device, int attribute, int *value);
bool device_limit(Device *device, int limit, bool is_set, size_t *value); // a CUlimit, read or written
bool device_activate(Device *device);                                     // for libraries that use the current context
void *device_context(const Device *device);                               // the CUcontext; NULL on the CPU
bool device_synchronize(Device *device); // this and the other waits write what kernels have printed to stdout

// A kernel's first error stays here, and keeps later ones out, until it is cleared.
const KilnFault *device_fault(const Device *device);
bool device_clear_fault(Device *device);

// ---- Memory

typedef enum { MEMORY_DEVICE, MEMORY_UNIFIED, MEMORY_HOST } MemoryKind;

typedef struct {
    size_t free, total;     // on the device
    size_t used, cached;    // by live buffers, and by the pool with them
    size_t allocated_bytes; // ever, in so many buffers
    size_t allocation_count;
} MemoryUse;

bool device_memory_use(Device *device, MemoryUse *use);
bool device_trim(Device *device); // gives the pool's idle memory back

// A buffer belongs to the stream that last used it, and is freed after that stream's work.
DeviceBuffer *buffer_new(DeviceStream *stream, size_t bytes, MemoryKind kind);
DeviceBuffer *buffer_wrap(DeviceStream *stream, void *pointer, size_t bytes); // foreign memory, which is not freed
DeviceBuffer *buffer_pin(DeviceStream *stream, void *pointer, size_t bytes);  // host memory, page-locked until freed
void *buffer_pointer(const DeviceBuffer *buffer);
int buffer_ordinal(const DeviceBuffer *buffer);              // of its device
bool buffer_use(DeviceBuffer *buffer, DeviceStream *stream); // later work on `stream` waits for earlier uses
void buffer_free(DeviceBuffer *buffer);

// The start and size of a live buffer that holds all of these bytes, or NULL. It looks through them one by one.
const void *device_buffer_around(const Device *device, const void *address, size_t bytes, size_t *size);

// A hint about unified memory, for the host or the stream's device. `advice` is a CUmem_advise, or 0 to prefetch.
bool stream_advise(DeviceStream *stream, void *pointer, size_t bytes, int advice, bool is_for_host);

// Either side of a copy may be host memory. The two must not overlap.
bool stream_copy(DeviceStream *stream, void *to, const void *from, size_t bytes);
bool stream_fill(DeviceStream *stream, void *to, uint64_t pattern, int size, size_t count); // size: 1, 2, 4 or 8

// ---- Streams and events. Flags are the driver's.

enum { STREAM_NULL, STREAM_LEGACY, STREAM_PER_THREAD };
enum { EVENT_DISABLE_TIMING = 2 };

DeviceStream *stream_new(Device *device, unsigned flags, int priority);
DeviceStream *stream_wrap(Device *device, void *handle); // one of the three above, or a CUstream that is not ours
void stream_free(DeviceStream *stream);
void *stream_handle(const DeviceStream *stream); // the CUstream
bool stream_synchronize(DeviceStream *stream);
bool stream_query(DeviceStream *stream, bool *is_done);
bool stream_wait(DeviceStream *stream, DeviceEvent *event);
bool device_priority_range(Device *device, int *least, int *greatest);

DeviceEvent *event_new(Device *device, unsigned flags);
void event_free(DeviceEvent *event);
bool event_record(DeviceEvent *event, DeviceStream *stream);
bool event_synchronize(DeviceEvent *event);
bool event_query(DeviceEvent *event, bool *is_done);
bool event_elapsed(DeviceEvent *start, DeviceEvent *stop, float *seconds);

// ---- Graphs. One keeps alive every buffer that was used while it was captured.

bool stream_begin_capture(DeviceStream *stream);
DeviceGraph *stream_end_capture(DeviceStream *stream);
bool stream_is_capturing(const DeviceStream *stream);
void graph_free(DeviceGraph *graph);

DeviceReplay *replay_new(DeviceGraph *graph);
bool replay_update(DeviceReplay *replay, DeviceGraph *graph); // fails unless the two have one shape
bool replay_launch(DeviceReplay *replay, DeviceStream *stream);
void replay_free(DeviceReplay *replay);

// ---- Kernels

// Zero leaves an option to the compiler.
typedef struct {
    int32_t fast_math, max_registers, max_threads, blocks_per_processor, scratch_bytes;
} CompileOptions;

typedef struct {
    const char *source, *entry;
    CompileOptions options;
    const uint32_t *param_sizes;
    int param_count;
    size_t static_shared_bytes;
    size_t frame_bytes;     // the most stack that a thread takes on the CPU, recursion aside
    int interleaved_blocks; // see cpu/relay.c
    bool is_convergent, is_recursive, prints;
    const void *tag;        // what its faults carry as KilnFault.kernel
    DeviceWatcher *watcher; // runs its launches on the CPU, unless it is NULL
} KernelSource;

typedef struct {
    int64_t grid[3], block[3], shared_bytes;
    DeviceStream *stream;
    bool is_cooperative;
} LaunchShape;

// Numbered as the driver's CUfunction_attribute.
enum {
    FUNCTION_MAX_THREADS = 0,
    FUNCTION_STATIC_SHARED = 1,
    FUNCTION_LOCAL_BYTES = 3,
    FUNCTION_MAX_DYNAMIC_SHARED = 8,
    FUNCTION_CARVEOUT = 9,
};

// Functions last as long as their Devices.
DeviceFunction *device_compile(Device *device, const KernelSource *source);
bool function_attribute(DeviceFunction *function, int attribute, bool is_set, int *value);
bool function_active_blocks(DeviceFunction *function, int threads, size_t shared_bytes, int *blocks); // a processor

// params[i + 1] points at parameter i; params[0] is for the backend to use.
bool function_launch(DeviceFunction *function, const LaunchShape *shape, void **params);

// Foreign code, for the GPU only: PTX that ends in a NUL, a cubin or a fatbin.
DeviceModule *device_load_module(Device *device, const void *image);
DeviceFunction *module_function(DeviceModule *module, const char *name);
void *module_global(DeviceModule *module, const char *name, size_t *bytes);

// Compiles CUDA C for a compute capability (90 is 9.0), which needs NVRTC but no GPU. `out` gets a cubin, or PTX.
bool devices_cross_compile(Devices *devices, const KernelSource *source, int capability, bool wants_ptx, Text *out);
int devices_compiler_version(Devices *devices); // NVRTC's, as the driver's is written; 0 if it is missing
