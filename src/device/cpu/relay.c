// relay.c: neighbouring blocks taking turns on one core.
//
// At each turn of a grid-stride loop a block reads a short stretch of memory, and the next block reads the next one.
// Run one after another, the blocks would jump about in memory, at half the speed. So each of a few legs has a
// stack, takes the next block that is left, and passes to the next leg whenever the kernel gives a turn.
#include "device/cpu/grid.h"

#include "support/stack.h"

enum { LEG_STACK_BYTES = 1 << 20 };

typedef struct Leg Leg;

typedef struct {
    const Grid *grid;
    int64_t next, last; // the blocks that are left
    Stack caller;
} Relay;

struct Leg {
    KilnThread start;
    Stack stack;
    Relay *relay;
    Leg *before, *after; // in the ring of those that have not finished
};

static void give_turn(void *argument)
{
    Leg *leg = argument;
    if (leg->after != leg)
        stack_switch(&leg->stack, &leg->after->stack);
}

static void run_leg(void *argument)
{
    Leg *leg = argument;
    Relay *relay = leg->relay;
    while (relay->next < relay->last) {
        int64_t block = relay->next++;
        ((PlainEntry)relay->grid->entry)(&leg->start, relay->grid->params, block, block + 1);
    }
    leg->before->after = leg->after;
    leg->after->before = leg->before;
    stack_exit(&leg->stack, leg->after == leg ? &relay->caller : &leg->after->stack);
}

bool relay_run(Workspace *workspace, const Grid *grid, const KilnThread *start, int64_t first, int64_t last)
{
    static const KilnServices services = {.fail = grid_fail, .print = grid_print, .give_turn = give_turn};
    size_t count = (size_t)MIN_OF(grid->interleaved_blocks, last - first), shared_bytes = grid_shared_bytes(grid);
    size_t stack_bytes = LEG_STACK_BYTES + grid->frame_bytes;
    if (!mapping_reserve(&workspace->memory, count * shared_bytes + 1) ||
        !mapping_reserve(&workspace->stacks, count * stack_bytes))
        return false;
    Relay relay = {.grid = grid, .next = first, .last = last};
    Leg legs[count];
    for (size_t i = 0; i < count; i++) {
        Leg *leg = &legs[i];
        Stack stack = {.low = workspace->stacks.start + i * stack_bytes, .size = stack_bytes};
        *leg = (Leg){*start, stack, &relay, &legs[(i + count - 1) % count], &legs[(i + 1) % count]};
        leg->start.services = &services;
        leg->start.relay = leg;
        leg->start.static_shared = workspace->memory.start + i * shared_bytes;
        leg->start.dynamic_shared = leg->start.static_shared + grid_dynamic_offset(grid);
        stack_prepare(&leg->stack, run_leg, leg);
    }
    stack_switch(&relay.caller, &legs[0].stack);
    return true;
}
