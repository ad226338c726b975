// grid.h: running a launch's blocks on the pool.
#pragma once

#include "device/cpu/pool.h"
#include "device/device.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    void *entry; // as prelude_cpu.h describes it
    bool is_convergent;
    int interleaved_blocks;
    int shape[7]; // block size, grid size and bytes of dynamic shared memory
    size_t static_shared_bytes, scratch_bytes;
    size_t frame_bytes; // of the kernel, less what every thread has room for
    KilnLaunch launch;
    const char *params;
    DeviceWatcher *watcher;
} Grid;

typedef struct {
    char *start;
    size_t size;
} Mapping;

// What one worker keeps from launch to launch.
typedef struct {
    Mapping memory; // shared and scratch
    Mapping fibers, stacks;
} Workspace;

typedef struct {
    Pool *pool;
    Workspace *workspaces;
    int workspace_count;
    const atomic_int *interrupt;
    pthread_mutex_t output_lock;
    Text output; // what kernels have printed
} Runner;

// Runs a convergent kernel's launches in place of the pool, and fails as runner_run does.
struct DeviceWatcher {
    bool (*run)(DeviceWatcher *watcher, Runner *runner, const Grid *grid, const KilnThread *start);
};

void runner_open(Runner *runner, const atomic_int *interrupt);
void runner_close(Runner *runner);
bool runner_run(Runner *runner, const Grid *grid); // false if there was no memory for the threads
void runner_flush(Runner *runner);

// ---- For fibers.c, relay.c and watchers

bool mapping_reserve(Mapping *mapping, size_t size); // keeps no contents
void grid_fail(KilnLaunch launch, const int *place, int site, const void *payload, int size);
void grid_print(void *runner, const char *format, ...);

// Runs the blocks `first` to `last - 1` of a kernel that has interleaved blocks. False if there was no memory.
bool relay_run(Workspace *workspace, const Grid *grid, const KilnThread *start, int64_t first, int64_t last);

typedef void (*PlainEntry)(const KilnThread *start, const char *params, int64_t first, int64_t last);

static inline int grid_block_threads(const Grid *grid)
{
    return grid->shape[0] * grid->shape[1] * grid->shape[2];
}

enum { RECURSION_BYTES = 96 << 10, STACK_MARGIN_BYTES = 32 << 10, SMALL_FRAME = 8 << 10 };

// A thread's stack above KilnThread.stack_limit.
static inline size_t grid_stack_room(const Grid *grid)
{
    return RECURSION_BYTES + grid->frame_bytes;
}

// Below the limit are the last call that passes the test, the one that fails it, and the services.
static inline size_t grid_stack_margin(const Grid *grid)
{
    return STACK_MARGIN_BYTES + 2 * grid->frame_bytes;
}

static inline size_t grid_stack_bytes(const Grid *grid)
{
    return grid_stack_room(grid) + grid_stack_margin(grid);
}

static inline size_t grid_dynamic_offset(const Grid *grid)
{
    return align_up(grid->static_shared_bytes, 64);
}

static inline size_t grid_shared_bytes(const Grid *grid)
{
    return grid_dynamic_offset(grid) + align_up((size_t)grid->shape[6], 64);
}
