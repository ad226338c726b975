// grid.c: running a launch's blocks on the pool.
#include "device/cpu/grid.h"

#include "device/cpu/fibers.h"

#include <stdio.h>
#include <sys/mman.h>

enum { PIECES_PER_WORKER = 8, MAX_PIECE_THREADS = 1 << 22, OUTPUT_LIMIT = 1 << 20 };
enum { MOST_PLAIN_ROOM = 4 << 20 }; // of the stack that the pool gives a worker

typedef struct {
    Runner *runner;
    const Grid *grid;
    KilnThread start; // what all threads have in common
    Meeting *meeting; // of a cooperative launch
    atomic_bool lacks_memory;
} Run;

static void mapping_free(Mapping *mapping)
{
    if (mapping->start)
        munmap(mapping->start, mapping->size);
    *mapping = (Mapping){0};
}

bool mapping_reserve(Mapping *mapping, size_t size)
{
    if (size <= mapping->size)
        return true;
    mapping_free(mapping);
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED)
        return false;
    madvise(start, size, MADV_NOHUGEPAGE); // most of it is never touched
    *mapping = (Mapping){start, size};
    return true;
}

void runner_open(Runner *runner, const atomic_int *interrupt)
{
    int size = pool_default_size();
    *runner = (Runner){.pool = pool_new(size), .workspace_count = size, .interrupt = interrupt};
    runner->workspaces = mem_alloc((size_t)size * sizeof(Workspace));
    pthread_mutex_init(&runner->output_lock, NULL);
}

void runner_close(Runner *runner)
{
    pool_free(runner->pool);
    for (int i = 0; i < runner->workspace_count; i++) {
        mapping_free(&runner->workspaces[i].memory);
        mapping_free(&runner->workspaces[i].fibers);
        mapping_free(&runner->workspaces[i].stacks);
    }
    free(runner->workspaces);
    text_free(&runner->output);
    pthread_mutex_destroy(&runner->output_lock);
}

void runner_flush(Runner *runner)
{
    fwrite(text_string(&runner->output), 1, runner->output.length, stdout);
    fflush(stdout);
    text_clear(&runner->output);
}

void grid_print(void *printer, const char *format, ...)
{
    Runner *runner = printer;
    va_list args;
    va_start(args, format);
    pthread_mutex_lock(&runner->output_lock);
    text_vformat(&runner->output, format, args);
    if (runner->output.length > OUTPUT_LIMIT)
        runner_flush(runner);
    pthread_mutex_unlock(&runner->output_lock);
    va_end(args);
}

void grid_fail(KilnLaunch launch, const int *place, int site, const void *payload, int size)
{
    if (__atomic_load_n(launch.fault_claim, __ATOMIC_RELAXED) ||
        !__sync_bool_compare_and_swap(launch.fault_claim, 0, 1))
        return;
    KilnFault *fault = launch.fault;
    fault->kernel = launch.kernel;
    fault->site = site;
    memcpy(fault->place, place, sizeof fault->place);
    if (size > 0)
        memcpy(fault->payload, payload, (size_t)size);
    fault->is_set = 1;
}

static bool is_interrupted(const Run *run)
{
    return atomic_load_explicit(run->runner->interrupt, memory_order_relaxed) & 1;
}

static void run_plain(void *argument, int64_t first, int64_t last, int worker)
{
    static const KilnServices services = {.fail = grid_fail, .print = grid_print, .each_row = kiln_each_row};
    Run *run = argument;
    const Grid *grid = run->grid;
    Mapping *memory = &run->runner->workspaces[worker].memory;
    if (is_interrupted(run))
        return;
    if (!mapping_reserve(memory, grid_shared_bytes(grid) + grid->scratch_bytes + 1)) {
        run->lacks_memory = true;
        return;
    }
    KilnThread start = run->start;
    start.services = &services;
    start.static_shared = memory->start;
    start.dynamic_shared = memory->start + grid_dynamic_offset(grid);
    start.scratch = memory->start + grid_shared_bytes(grid);
    start.stack_limit = (char *)__builtin_frame_address(0) - MIN_OF(grid_stack_room(grid), MOST_PLAIN_ROOM);
    ((PlainEntry)grid->entry)(&start, grid->params, first, last);
}

static void run_interleaved(void *argument, int64_t first, int64_t last, int worker)
{
    Run *run = argument;
    if (!is_interrupted(run) && !relay_run(&run->runner->workspaces[worker], run->grid, &run->start, first, last))
        run->lacks_memory = true;
}

// Blocks that meet at grid barriers are live together; others take turns, and so share one block's memory.
static void run_convergent(void *argument, int64_t first, int64_t last, int worker)
{
    Run *run = argument;
    Workspace *workspace = &run->runner->workspaces[worker];
    int together = run->meeting ? (int)(last - first) : 1;
    for (int64_t block = first; block < last && !is_interrupted(run); block += together)
        if (!fibers_run(workspace, run->grid, &run->start, block, together, run->meeting))
            run->lacks_memory = true;
    if (run->meeting)
        meeting_leave(run->meeting);
}

// One piece a worker, since a piece that waits at a grid barrier holds on to its worker.
static void run_cooperative(Run *run, int64_t blocks)
{
    int workers = pool_size(run->runner->pool);
    int64_t share = (blocks + workers - 1) / workers;
    Meeting meeting;
    meeting_open(&meeting, (int)((blocks + share - 1) / share));
    run->meeting = &meeting;
    pool_for(run->runner->pool, blocks, share, run_convergent, run);
    run->meeting = NULL;
    meeting_close(&meeting);
}

static void run_independent(Run *run, int64_t blocks)
{
    const Grid *grid = run->grid;
    int workers = run->runner->workspace_count;
    int64_t grain = MIN_OF(blocks / (workers * PIECES_PER_WORKER), MAX_PIECE_THREADS / grid_block_threads(grid));
    int64_t together = MIN_OF(grid->interleaved_blocks, blocks / (2 * workers));
    pool_for(run->runner->pool, blocks, MAX_OF(grain, together),
             grid->is_convergent ? run_convergent
             : together > 1      ? run_interleaved
                                 : run_plain,
             run);
}

bool runner_run(Runner *runner, const Grid *grid)
{
    Run run = {runner,
               grid,
               {.printer = runner, .interrupt = (const int *)runner->interrupt, .launch = grid->launch},
               NULL,
               false};
    memcpy(&run.start.index[6], grid->shape, sizeof grid->shape);
    int64_t blocks = (int64_t)grid->shape[3] * grid->shape[4] * grid->shape[5];
    bool had_fault = grid->launch.fault->is_set;
    if (grid->watcher)
        run.lacks_memory = !grid->watcher->run(grid->watcher, runner, grid, &run.start);
    else if (grid->is_convergent && grid->launch.grid_arrivals)
        run_cooperative(&run, blocks);
    else
        run_independent(&run, blocks);
    if (is_interrupted(&run) && !had_fault) { // threads may have failed only because others had stopped
        grid->launch.fault->is_set = 0;
        *grid->launch.fault_claim = 0;
    }
    return !run.lacks_memory;
}
