// backend.h: what a backend provides, and the records that it shares with the rest of this folder.
//
// Checking arguments, counting references and following captures are done once,
// outside the backends, so that the two accept and refuse the same programs.
#pragma once

#include "device/cuda/nvrtc.h"
#include "device/device.h"
#include "support/table.h"

typedef struct {
    bool (*use)(Device *, MemoryUse *); // free, total and cached
    bool (*trim)(Device *);
    bool (*allocate)(DeviceBuffer *);
    void (*release)(DeviceBuffer *);
    bool (*pin)(DeviceBuffer *, bool is_pinned);
    bool (*advise)(DeviceStream *, void *pointer, size_t bytes, int advice, bool is_for_host);
} MemoryBackend;

// What goes into a stream, and what orders, times and replays it.
typedef struct {
    bool (*copy)(DeviceStream *, void *to, const void *from, size_t bytes);
    bool (*fill)(DeviceStream *, void *to, uint64_t pattern, int size, size_t count);

    bool (*stream_open)(DeviceStream *);
    void (*stream_close)(DeviceStream *);
    bool (*stream_finish)(DeviceStream *, bool *is_done); // waits, unless it is given somewhere to answer
    bool (*stream_wait)(DeviceStream *, DeviceEvent *);
    bool (*event_open)(DeviceEvent *);
    void (*event_close)(DeviceEvent *);
    bool (*event_record)(DeviceEvent *, DeviceStream *);
    bool (*event_finish)(DeviceEvent *, bool *is_done);
    bool (*event_elapsed)(DeviceEvent *start, DeviceEvent *stop, float *seconds);

    bool (*capture_begin)(DeviceStream *, DeviceGraph *);
    bool (*capture_end)(DeviceStream *, DeviceGraph *);
    void (*graph_close)(DeviceGraph *);
    bool (*replay_open)(DeviceReplay *);
    bool (*replay_update)(DeviceReplay *, DeviceGraph *);
    bool (*replay_launch)(DeviceReplay *, DeviceStream *);
    void (*replay_close)(DeviceReplay *);
} WorkBackend;

typedef struct {
    bool (*compile)(DeviceModule *, const KernelSource *);
    bool (*load)(DeviceModule *, const void *image);
    void (*unload)(DeviceModule *);
    bool (*find_function)(DeviceFunction *, const char *name);
    bool (*find_global)(DeviceModule *, const char *name, void **pointer, size_t *bytes);
    bool (*attribute)(DeviceFunction *, int attribute, bool is_set, int *value);
    bool (*active_blocks)(DeviceFunction *, int threads, size_t shared_bytes, int *blocks);
    bool (*launch)(DeviceFunction *, const LaunchShape *, void **params); // params[0]: the KilnLaunch
} KernelBackend;

typedef struct {
    bool (*open)(Device *); // sets its name, uuid, fault and fault_claim
    void (*close)(Device *);
    void (*stop)(Devices *);
    bool (*activate)(Device *); // comes before each of the calls below, and of those in the three parts
    bool (*attribute)(Device *, int attribute, int *value);
    bool (*limit)(Device *, int limit, bool is_set, size_t *value);
    bool (*priority_range)(Device *, int *least, int *greatest);
    bool (*synchronize)(Device *);
    void (*flush_output)(Device *);
    const MemoryBackend *memory;
    const WorkBackend *work;
    const KernelBackend *kernels;
} Backend;

extern const Backend cpu_backend, cuda_backend;

struct Devices {
    const Backend *backend; // NULL until the start has ended well
    void *state;            // the backend's
    int references;
    bool is_starting, needs_gpu;
    Device *list;
    int count, driver_version;
    const atomic_int *interrupt;
    Nvrtc nvrtc;
    uint64_t next_seed;
    int error_code;
    Text error, why_cpu;
};

struct Device {
    Devices *all;
    const Backend *backend;
    void *state, *context;
    int ordinal;
    bool is_open, has_output;
    char name[256];
    uint8_t uuid[16];
    int max_threads, max_block[3], max_grid[3], max_static_shared, max_shared;
    KilnFault *fault;
    unsigned *fault_claim;
    DeviceStream *service; // never captured, and waits for no other stream
    DeviceEvent *handover; // orders the uses of a buffer that changes streams
    MemoryUse memory;
    DeviceBuffer *buffers; // the live ones, newest first
    VEC(DeviceStream *) streams;
    VEC(DeviceModule *) modules;
};

// Streams are recycled and not destroyed, since buffers name the stream that last used them.
struct DeviceStream {
    Device *device;
    void *handle;
    unsigned flags;
    int priority;
    bool is_wrapped, is_taken;
    DeviceGraph *capture;
    DeviceBuffer *grid_arrivals; // see KilnLaunch
};

typedef enum { BUFFER_OWNED, BUFFER_WRAPPED, BUFFER_PINNED } BufferOrigin;

struct DeviceBuffer {
    void *pointer;
    size_t bytes;
    MemoryKind kind;
    BufferOrigin origin;
    Device *device;
    DeviceStream *stream, *home_stream; // the last to use it: of all, and of its own device's
    DeviceBuffer *next, **link;         // in Device.buffers
    int references;
};

struct DeviceEvent {
    Device *device;
    void *handle;
    unsigned flags;
    bool is_recorded;
    DeviceStream *captured_on; // if its last recording went into a graph
    double seconds;            // the CPU's
};

struct DeviceGraph {
    Device *device;
    void *handle;
    int references;
    bool prints;
    DeviceStream *origin;
    Map buffers;
};

struct DeviceReplay {
    DeviceGraph *graph;
    void *handle;
};

struct DeviceModule {
    Device *device;
    void *handle;
    VEC(DeviceFunction *) functions;
};

struct DeviceFunction {
    DeviceModule *module;
    void *handle;
    KernelSource facts; // with no source or entry; all zero for a foreign function
    bool is_foreign;
    int max_threads, dynamic_shared_allowed;
};

bool devices_fail(Devices *devices, int code, const char *format, ...) PRINTF_LIKE(3); // returns false
bool device_flush_output(Device *device);
bool stream_refuses_capture(DeviceStream *stream, const char *action); // true, having failed, if it is capturing
void buffer_release(DeviceBuffer *buffer); // buffer_free, for a reference that does not keep the Devices alive
void module_close(DeviceModule *module);
bool fail_cooperative(Device *device, int64_t blocks, int limit);

// The backends' starts. The GPU's has two halves, and its second gives the reason if there is no usable GPU.
void cpu_start(Devices *devices);
void cuda_begin_start(Devices *devices);
bool cuda_finish_start(Devices *devices, Text *reason);

// Calls one of the backend's functions with `device` current.
#define ON_DEVICE(device, function, ...)                                                                               \
    ((device)->backend->activate(device) && (device)->backend->function(__VA_ARGS__))
