// cpu.h: what the files of the CPU backend share.
#pragma once

#include "device/backend.h"
#include "device/cpu/cc.h"
#include "device/cpu/grid.h"

// An H100's limits, which the CPU passes off as its own.
enum {
    PROCESSORS = 132,
    PROCESSOR_THREADS = 2048,
    PROCESSOR_BLOCKS = 32,
    PROCESSOR_SHARED = 233472,
    RESERVED_SHARED = 1024,
};

enum { LIMIT_COUNT = 3 }; // of the first CUlimits: the stack, the printing buffer and the heap

typedef struct {
    void *pointer;
    size_t bytes;
} Spare;

// Device.state
typedef struct {
    Runner runner;
    Compiler cc;
    KilnFault fault;
    unsigned fault_claim;
    unsigned huge_count; // the large blocks so far
    VEC(Spare) spares;   // freed blocks, oldest first: reusing one saves its page faults
    size_t spare_bytes, total_bytes;
    size_t limits[LIMIT_COUNT];
} Cpu;

static inline Cpu *cpu_of(const Device *device)
{
    return device->state;
}

extern const MemoryBackend cpu_memory;
extern const WorkBackend cpu_work;
extern const KernelBackend cpu_kernels;

bool cpu_submit_kernel(DeviceStream *stream, const Grid *grid, size_t param_bytes);

// These define a backend's function that has nothing to do here.
#define DOES_NOTHING(result, name, body, ...)                                                                          \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wunused-parameter\"") static result name(        \
        __VA_ARGS__){body} _Pragma("GCC diagnostic pop")
#define SUCCEEDS(name, ...) DOES_NOTHING(bool, name, return true;, __VA_ARGS__)
#define IGNORES(name, ...) DOES_NOTHING(void, name, , __VA_ARGS__)
