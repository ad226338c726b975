// backend.c: the backend that runs kernels on the CPU.
//
// It passes for one device with an H100's launch limits, and a processor for each worker thread.
#include "device/cpu/cpu.h"

#include <stdio.h>
#include <unistd.h>

void cpu_start(Devices *devices)
{
    devices->backend = &cpu_backend;
    devices->count = 1;
}

SUCCEEDS(device_is_ready, Device *device)
IGNORES(stop, Devices *devices)

static bool open_device(Device *device)
{
    Cpu *cpu = device->state = mem_alloc(sizeof *cpu);
    *cpu = (Cpu){.total_bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE),
                 .limits = {1024, 1 << 20, 8 << 20}};
    runner_open(&cpu->runner, device->all->interrupt);
    device->fault = &cpu->fault;
    device->fault_claim = &cpu->fault_claim;
    int workers = cpu->runner.workspace_count;
    snprintf(device->name, sizeof device->name, "Kiln CPU backend (%d thread%s)", workers, workers == 1 ? "" : "s");
    return true;
}

static void close_device(Device *device)
{
    Cpu *cpu = cpu_of(device);
    cpu_memory.trim(device);
    vec_free(&cpu->spares);
    runner_close(&cpu->runner);
    cc_close(&cpu->cc);
    free(cpu);
}

// Whatever describes hardware that is not there, such as textures and clock rates, reads as zero.
static bool attribute(Device *device, int which, int *value)
{
    static const int values[] = {
        [ATTRIBUTE_MAX_THREADS] = 1024,
        [ATTRIBUTE_MAX_BLOCK_X] = 1024,
        1024,
        64,
        [ATTRIBUTE_MAX_GRID_X] = INT32_MAX,
        65535,
        65535,
        [ATTRIBUTE_MAX_STATIC_SHARED] = 48 << 10,
        [9] = 64 << 10,  // constant memory
        [10] = 32,       // warp size
        [12] = 64 << 10, // registers of a block
        [18] = 1,        // shares the host's memory
        [19] = 1,        // can map host memory
        [39] = PROCESSOR_THREADS,
        [41] = 1, // unified addressing
        [ATTRIBUTE_MAJOR] = 9,
        [81] = PROCESSOR_SHARED,
        [82] = 64 << 10, // registers of a processor
        [83] = 1,        // managed memory
        [87] = 2,        // Float32's speed over Float64's
        [88] = 1,        // can use pageable memory
        [89] = 1,        // concurrent managed access
        [95] = 1,        // cooperative launches
        [ATTRIBUTE_MAX_SHARED] = PROCESSOR_SHARED - RESERVED_SHARED,
        [106] = PROCESSOR_BLOCKS,
        [111] = RESERVED_SHARED,
        [115] = 1, // memory pools
    };
    if (which < 1)
        return devices_fail(device->all, DEVICE_INVALID_VALUE, "there is no device attribute %d", which);
    *value = which == ATTRIBUTE_PROCESSORS ? cpu_of(device)->runner.workspace_count
             : which < COUNT_OF(values)    ? values[which]
                                           : 0;
    return true;
}

// The stack, printing and heap limits are remembered, but have no effect here.
static bool limit(Device *device, int which, bool is_set, size_t *value)
{
    if (which < 0 || which >= LIMIT_COUNT)
        return devices_fail(device->all, DEVICE_NOT_SUPPORTED, "the CPU backend has no limit %d", which);
    size_t *stored = &cpu_of(device)->limits[which];
    *value = *stored = is_set ? *value : *stored;
    return true;
}

static bool priority_range(Device *device, int *least, int *greatest)
{
    (void)device;
    *least = *greatest = 0;
    return true;
}

static void flush_output(Device *device)
{
    runner_flush(&cpu_of(device)->runner);
}

const Backend cpu_backend = {
    .open = open_device,
    .close = close_device,
    .stop = stop,
    .activate = device_is_ready,
    .attribute = attribute,
    .limit = limit,
    .priority_range = priority_range,
    .synchronize = device_is_ready,
    .flush_output = flush_output,
    .memory = &cpu_memory,
    .work = &cpu_work,
    .kernels = &cpu_kernels,
};
