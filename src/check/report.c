// report.c: wording the findings, at the user's lines.
#include "check/state.h"

#include <inttypes.h>

static const Sources *sources_of(const Launch *launch)
{
    return &launch->subject->cx->sources;
}

// The innermost frame that is the user's, or NULL. `*called` receives the library function that it called.
static const Site *user_frame(const Launch *launch, int place, const char **called)
{
    for (; place; place = launch->places.items[place].caller) {
        for (const Site *site = action_at(launch, place)->node->site; site; site = site->caller) {
            if (span_is_user(sources_of(launch), site->span))
                return site;
            *called = site->function;
        }
    }
    return NULL;
}

static const char *meeting_name(const Thread *thread)
{
    const char *called = action_at(thread->launch, thread->meeting)->node->site->function;
    const char *innermost = called;
    return user_frame(thread->launch, thread->meeting, &called) ? called : innermost;
}

// The library's frames are shown only in a kernel that has no others.
static void add_place(Launch *launch, int place)
{
    Text *out = &launch->finding;
    const char *called;
    bool is_first = true, is_users = user_frame(launch, place, &called);
    for (; place; place = launch->places.items[place].caller) {
        for (const Site *site = action_at(launch, place)->node->site; site; site = site->caller) {
            if (is_users && !span_is_user(sources_of(launch), site->span))
                continue;
            text_format(out, "  %s %s at ", is_first ? "in" : "called from", site->function);
            span_print(out, sources_of(launch), site->span);
            text_add_char(out, '\n');
            if (is_first)
                span_quote(out, sources_of(launch), site->span);
            is_first = false;
        }
    }
}

static void add_index(Text *out, int64_t linear, const int *extents)
{
    text_format(out, "(%d, %d, %d)", (int)(linear % extents[0] + 1), (int)(linear / extents[0] % extents[1] + 1),
                (int)(linear / extents[0] / extents[1] + 1));
}

static void add_thread(Launch *launch, uint32_t block, int thread)
{
    text_add(&launch->finding, "Thread ");
    add_index(&launch->finding, thread, launch->grid->shape);
    text_add(&launch->finding, " of block ");
    add_index(&launch->finding, block, launch->grid->shape + 3);
}

static void add_access(Launch *launch, Access access, int64_t element)
{
    ActionKind kind = action_at(launch, access.place)->kind;
    add_thread(launch, access.block, access.thread);
    text_add(&launch->finding, kind == ACTION_STORE    ? " writes"
                               : kind == ACTION_ATOMIC ? " atomically updates"
                                                       : " reads");
    if (element)
        text_format(&launch->finding, " element %" PRId64, element);
    else
        text_add(&launch->finding, " it");
    text_add(&launch->finding, ",\n");
    add_place(launch, access.place);
}

// False if the launch has had its finding.
static bool begin(Launch *launch, const char *what)
{
    if (has_finding(launch))
        return false;
    text_format(&launch->finding, "%s, in the kernel `%s`.\n", what, launch->subject->name);
    return true;
}

static const char *race_advice(const Launch *launch, Access now, Access earlier)
{
    ActionKind a = action_at(launch, now.place)->kind, b = action_at(launch, earlier.place)->kind;
    if (a == ACTION_STORE && b == ACTION_STORE)
        return "They store different values, and either may be the one that stays. Give each thread an element of its "
               "own, let only one thread store, or combine the values with CUDA.@atomic.";
    if (now.block != earlier.block)
        return "Blocks run in any order, and sync_threads() does not reach across them. Write to another array than "
               "the one that is read, use CUDA.@atomic for a shared total, or split the work into two launches. To "
               "hand data over through an atomic, call threadfence() between the write and the atomic.";
    if (now.thread / WARP_SIZE == earlier.thread / WARP_SIZE)
        return "Nothing orders the two: even the lanes of one warp do not run in step. Put sync_threads() between "
               "them (sync_warp() will do if only one warp is involved), or use CUDA.@atomic for a shared total.";
    return "Nothing orders the two. Put sync_threads() between them, or use CUDA.@atomic for a shared total.";
}

void report_race(Launch *launch, const Event *event, Access earlier)
{
    if (!begin(launch, event->is_shared ? "a data race in shared memory" : "a data race in global memory"))
        return;
    if (event->element) {
        add_access(launch, event->access, event->element);
        add_access(launch, earlier, 0);
    } else {
        text_add(&launch->finding, "Two threads use the same element.\n");
        add_access(launch, earlier, 0);
        add_access(launch, event->access, 0);
    }
    text_add(&launch->finding, race_advice(launch, event->access, earlier));
}

void report_unset_read(Launch *launch, const Event *event)
{
    if (!begin(launch, "a read of uninitialised shared memory"))
        return;
    add_access(launch, event->access, event->element);
    text_add(&launch->finding, "No thread of the block has written there. Shared memory does not start as zeros: store "
                               "a value first, and call sync_threads() before other threads read it.");
}

void report_stray(Launch *launch, const Event *event, const void *address, bool is_misaligned)
{
    if (!begin(launch, is_misaligned ? "an access at a misaligned address" : "an access to memory outside every array"))
        return;
    add_access(launch, event->access, 0);
    const Type *type = event->action->type;
    if (is_misaligned)
        text_format(&launch->finding, "Its address, %p, must be a multiple of %u.", address, type->alignment);
    else
        text_format(&launch->finding,
                    "The %u bytes at %p are in no device array and not in the block's shared memory. Pointers, such as "
                    "`pointer(a, i)`, are not bounds-checked, and do not keep an array alive.",
                    type->size, address);
}

static void add_waiting(const Thread *thread)
{
    Launch *launch = thread->launch;
    add_thread(launch, thread->team->number, thread->number);
    text_format(&launch->finding, " waits at `%s`", meeting_name(thread));
    if (action_at(launch, thread->meeting)->node->op == OP_WARP)
        text_format(&launch->finding, " with the mask 0x%08x", thread->mask);
    text_add(&launch->finding, ",\n");
    add_place(launch, thread->meeting);
}

void report_divergence(const Thread *waiting, const Thread *absent)
{
    Launch *launch = waiting->launch;
    bool is_warp = waiting->state == IN_WARP_OPERATION;
    if (!begin(launch, is_warp ? "a warp operation that only some lanes of its mask reach"
                               : "a barrier that only some threads of a block reach"))
        return;
    add_waiting(waiting);
    if (absent->state == RETURNED) {
        add_thread(launch, absent->team->number, absent->number);
        text_add(&launch->finding, " has gone past it,\n");
        add_place(launch, absent->last_access);
    } else {
        add_waiting(absent);
    }
    text_add(&launch->finding,
             is_warp ? "Every lane in the mask that has not returned must reach the same call, with the same mask. "
                       "Move it out of the branch, or take the mask from vote_ballot_sync before branching."
                     : "Every thread of a block that has not returned must reach the same sync_threads() or other "
                       "barrier. Move it out of any branch or loop whose condition differs between threads.");
}

void report_foreign_mask(const Thread *thread)
{
    Launch *launch = thread->launch;
    if (!begin(launch, "a warp operation whose mask leaves out a lane that reaches it"))
        return;
    add_waiting(thread);
    text_format(&launch->finding, "It is lane %d. Only the lanes in the mask may make the call.",
                thread->number % WARP_SIZE + 1);
}

void report_too_large(Launch *launch)
{
    if (begin(launch, "a launch that is too large to check"))
        text_add(&launch->finding, "--check can follow up to 2^32 blocks, and as many barriers. Try a smaller case.");
}
