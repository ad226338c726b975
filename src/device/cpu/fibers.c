// fibers.c: running blocks whose threads wait for each other.
//
// Each thread has a stack of its own. Ready threads stand in a queue; one that must
// wait switches straight to the next. Whoever completes a barrier or a warp operation
// works out everyone's result and queues them all, so the order is the same in every
// run. A warp's lanes go to the front, to run on while their stacks are in the cache.
// Threads that have ended are not waited for. An empty queue means that all are
// done, at a grid barrier, or deadlocked.
//
// The stacks have no guard pages, which would cost two mappings a thread. They are
// sized for the kernel's frames instead, and recursive functions test KilnThread.stack_limit.
#include "device/cpu/fibers.h"

#include "support/stack.h"

enum { WARP_SIZE = 32, MAX_WARPS = 32 };

typedef struct Fiber Fiber;

typedef struct {
    Fiber *first, *last;
} Queue;

typedef struct {
    Fiber *lanes;
    unsigned live, waiting, asking; // sets of lanes: in a warp operation, and in active_lanes
    unsigned masks[WARP_SIZE], values[WARP_SIZE];
} Warp;

typedef struct {
    int live, arrived, sum;
    Queue waiting;
    Warp warps[MAX_WARPS];
} Block;

typedef struct {
    const Grid *grid;
    Stack scheduler;
    Queue ready, at_grid_barrier;
    int live, grid_arrivals;
} Team;

struct Fiber {
    KilnThread thread; // first, so that the two convert
    Stack stack;
    Fiber *next;
    Team *team;
    Block *block;
    Warp *warp;
    KilnWarpOp op;
    unsigned result;
    int source_lane;
};

#define each_lane(lane, set)                                                                                           \
    for (unsigned rest_ = (set), lane; rest_ && (lane = __builtin_ctz(rest_), true); rest_ &= rest_ - 1)

static void enqueue(Queue *queue, Fiber *fiber)
{
    fiber->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = fiber;
    queue->last = fiber;
}

static void enqueue_all(Queue *queue, Queue *others)
{
    if (!others->first)
        return;
    *(queue->first ? &queue->last->next : &queue->first) = others->first;
    queue->last = others->last;
    others->first = NULL;
}

static Stack *next_stack(Team *team)
{
    Fiber *next = team->ready.first;
    if (!next)
        return &team->scheduler;
    team->ready.first = next->next;
    if (next->next)
        __builtin_prefetch(next->next->stack.saved);
    return &next->stack;
}

// Runs others until someone has queued this fiber again, and gives the result that they left for it.
static unsigned suspend(Fiber *fiber)
{
    Stack *next = next_stack(fiber->team);
    if (next != &fiber->stack)
        stack_switch(&fiber->stack, next);
    return fiber->result;
}

static void yield(KilnThread *thread)
{
    Fiber *fiber = (Fiber *)thread;
    enqueue(&fiber->team->ready, fiber);
    suspend(fiber);
}

static void try_release_block(Team *team, Block *block)
{
    if (block->arrived < block->live)
        return;
    if (block->sum)
        for (Fiber *fiber = block->waiting.first; fiber; fiber = fiber->next)
            fiber->result = (unsigned)block->sum;
    block->arrived = block->sum = 0;
    enqueue_all(&team->ready, &block->waiting);
}

static int barrier(KilnThread *thread, int addend)
{
    Fiber *fiber = (Fiber *)thread;
    Block *block = fiber->block;
    fiber->result = 0;
    block->sum += addend;
    block->arrived++;
    enqueue(&block->waiting, fiber);
    try_release_block(fiber->team, block);
    return (int)suspend(fiber);
}

static void grid_barrier(KilnThread *thread)
{
    Fiber *fiber = (Fiber *)thread;
    fiber->team->grid_arrivals++;
    enqueue(&fiber->team->at_grid_barrier, fiber);
    suspend(fiber);
}

static unsigned lanes_with_value(const Warp *warp, unsigned members, unsigned value)
{
    unsigned found = 0;
    each_lane(lane, members)
        found |= (unsigned)(warp->values[lane] == value) << lane;
    return found;
}

// Completes a warp operation if every live lane of `mask` has reached it.
static void try_release_lanes(Team *team, Warp *warp, unsigned mask)
{
    unsigned members = mask & warp->live;
    if (members & ~warp->waiting)
        return;
    each_lane(lane, members)
        if ((warp->masks[lane] & warp->live) != members)
            return; // that lane is in another operation, and has yet to reach this one
    Queue released = {0};
    unsigned ballot = 0;
    if (warp->lanes[__builtin_ctz(members)].op != KILN_WARP_READ)
        ballot = members & ~lanes_with_value(warp, members, 0);
    each_lane(lane, members) {
        Fiber *fiber = &warp->lanes[lane];
        if (fiber->op == KILN_WARP_READ)
            fiber->result = warp->values[members >> fiber->source_lane & 1 ? (unsigned)fiber->source_lane : lane];
        else
            fiber->result =
                fiber->op == KILN_WARP_BALLOT ? ballot : lanes_with_value(warp, members, warp->values[lane]);
        enqueue(&released, fiber);
    }
    enqueue_all(&released, &team->ready);
    team->ready = released;
    warp->waiting &= ~members;
}

static unsigned warp_operation(KilnThread *thread, KilnWarpOp op, unsigned mask, unsigned value, int source_lane)
{
    Fiber *fiber = (Fiber *)thread;
    fiber->op = op;
    fiber->warp->masks[thread->lane] = mask |= 1U << thread->lane;
    fiber->warp->values[thread->lane] = value;
    fiber->source_lane = source_lane;
    fiber->warp->waiting |= 1U << thread->lane;
    try_release_lanes(fiber->team, fiber->warp, mask);
    return suspend(fiber);
}

// The active lanes are those that reach the same call within one turn of the queue.
static unsigned active_lanes(KilnThread *thread, unsigned site)
{
    Fiber *fiber = (Fiber *)thread;
    Warp *warp = fiber->warp;
    warp->values[thread->lane] = site;
    warp->asking |= 1U << thread->lane;
    yield(thread);
    if (warp->asking >> thread->lane & 1) {
        unsigned active = lanes_with_value(warp, warp->asking, site);
        each_lane(lane, active)
            warp->lanes[lane].result = active;
        warp->asking &= ~active;
    }
    return fiber->result;
}

// A thread that ends may be the last that a barrier or a warp operation was waiting for.
static void run_fiber(void *argument)
{
    Fiber *fiber = argument;
    Team *team = fiber->team;
    Warp *warp = fiber->warp;
    ((void (*)(KilnThread *, const char *))team->grid->entry)(&fiber->thread, team->grid->params);
    team->live--;
    fiber->block->live--;
    warp->live &= ~(1U << fiber->thread.lane);
    try_release_block(team, fiber->block);
    each_lane(lane, warp->waiting)
        if (warp->waiting >> lane & 1)
            try_release_lanes(team, warp, warp->masks[lane]);
    stack_exit(&fiber->stack, next_stack(team));
}

static void unravel(int *index, int64_t linear, const int *extents)
{
    index[0] = (int)(linear % extents[0]);
    index[1] = (int)(linear / extents[0] % extents[1]);
    index[2] = (int)(linear / extents[0] / extents[1]);
}

static void advance(int *index, const int *extents)
{
    for (int axis = 0; axis < 3 && ++index[axis] == extents[axis]; axis++)
        index[axis] = 0;
}

// Each thread's scratch memory follows the one before.
static void add_block(Team *team, Block *block, Fiber *fibers, char *stacks, const KilnThread *first)
{
    const Grid *grid = team->grid;
    size_t stack_bytes = grid_stack_bytes(grid);
    int index[3] = {0};
    block->live = grid_block_threads(grid);
    block->arrived = block->sum = 0;
    block->waiting = (Queue){0};
    for (int i = 0; i < block->live; i++, advance(index, grid->shape)) {
        Fiber *fiber = &fibers[i];
        int lane = i % WARP_SIZE;
        fiber->thread = *first;
        memcpy(fiber->thread.index, index, sizeof index);
        fiber->thread.lane = lane;
        fiber->stack = (Stack){.low = stacks + (size_t)i * stack_bytes, .size = stack_bytes};
        fiber->thread.stack_limit = fiber->stack.low + grid_stack_margin(grid);
        fiber->thread.scratch += (size_t)i * grid->scratch_bytes;
        fiber->team = team;
        fiber->block = block;
        fiber->warp = &block->warps[i / WARP_SIZE];
        if (lane == 0)
            *fiber->warp = (Warp){.lanes = fiber};
        fiber->warp->live |= 1U << lane;
        stack_prepare(&fiber->stack, run_fiber, fiber);
        enqueue(&team->ready, fiber);
    }
    team->live += block->live;
}

// Control comes back here only when no fiber is ready.
static void schedule(Team *team, Meeting *meeting)
{
    while (team->ready.first) {
        stack_switch(&team->scheduler, next_stack(team));
        if (meeting && team->live > 0 && team->grid_arrivals == team->live) {
            meeting_attend(meeting);
            team->grid_arrivals = 0;
            enqueue_all(&team->ready, &team->at_grid_barrier);
        }
    }
}

static void report_deadlock(Fiber *fibers, size_t count)
{
    for (Fiber *fiber = fibers; fiber < fibers + count; fiber++) {
        if (fiber->warp->live >> fiber->thread.lane & 1)
            grid_fail(fiber->thread.launch, fiber->thread.index, KILN_SITE_DEADLOCK, NULL, 0);
        stack_prepare(&fiber->stack, run_fiber, fiber); // drops its frames
    }
}

bool fibers_run(Workspace *workspace, const Grid *grid, const KilnThread *start, int64_t first, int count,
                Meeting *meeting)
{
    static const KilnServices services = {grid_fail,      grid_print,   NULL,  barrier, grid_barrier,
                                          warp_operation, active_lanes, yield, NULL};
    size_t threads = (size_t)grid_block_threads(grid), total = threads * (size_t)count;
    size_t block_bytes = grid_shared_bytes(grid) + align_up(threads * grid->scratch_bytes, 64);
    if (!mapping_reserve(&workspace->memory, block_bytes * (size_t)count + 1) ||
        !mapping_reserve(&workspace->fibers, total * sizeof(Fiber) + (size_t)count * sizeof(Block)) ||
        !mapping_reserve(&workspace->stacks, total * grid_stack_bytes(grid)))
        return false;
    Fiber *fibers = (Fiber *)workspace->fibers.start;
    Block *blocks = (Block *)(fibers + total);
    Team team = {.grid = grid};
    KilnThread thread = *start;
    thread.services = &services;
    for (size_t i = 0; i < (size_t)count; i++) {
        unravel(&thread.index[3], first + (int64_t)i, &grid->shape[3]);
        thread.static_shared = workspace->memory.start + i * block_bytes;
        thread.dynamic_shared = thread.static_shared + grid_dynamic_offset(grid);
        thread.scratch = thread.static_shared + grid_shared_bytes(grid);
        add_block(&team, &blocks[i], &fibers[i * threads],
                  workspace->stacks.start + i * threads * grid_stack_bytes(grid), &thread);
    }
    schedule(&team, meeting);
    if (team.live > 0)
        report_deadlock(fibers, total);
    return true;
}
