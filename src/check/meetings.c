// meetings.c: barriers and warp operations, which all who take part must reach at the same place.
//
// The backend does the waiting. The first thread to come back from a meeting finds all
// its members still standing there, and so checks and orders them all.
#include "check/state.h"

static bool has_ended(const Thread *thread)
{
    return thread->state >= RETURNED;
}

// A thread that returned early holds nobody up. One that went round the meeting and worked on was live, and missed it.
static void check_member(const Thread *waiting, const Thread *member)
{
    Launch *launch = waiting->launch;
    bool is_absent = member->state == RETURNED
                         ? member->last_access && is_past(launch, member->last_access, waiting->meeting)
                         : member->state != THREW && !same_source(launch, member->meeting, waiting->meeting);
    if (UNLIKELY(is_absent))
        report_divergence(waiting, member);
}

static void admit(const Thread *first_back, Thread *member)
{
    check_member(first_back, member);
    if (!has_ended(member))
        member->state = RUNNING;
}

static void conclude_barrier(Thread *thread)
{
    Team *team = thread->team;
    const Thread waiting = *thread;
    for (int i = 0; i < thread->launch->team_size; i++)
        admit(&waiting, &team->threads[i]);
    settle_unset_read(thread->launch, team);
    order_block(team);
}

static int barrier(KilnThread *running, int addend)
{
    Thread *thread = running->watched;
    thread->state = AT_BARRIER;
    int sum = thread->launch->below->barrier(running, addend);
    if (thread->state == AT_BARRIER)
        conclude_barrier(thread);
    return sum;
}

static void grid_barrier(KilnThread *running)
{
    Thread *thread = running->watched;
    Launch *launch = thread->launch;
    thread->state = AT_GRID_BARRIER;
    launch->below->grid_barrier(running);
    if (thread->state == AT_GRID_BARRIER)
        conclude_barrier(thread);
    if (++thread->grid_rounds > launch->grid_rounds) {
        launch->grid_rounds++;
        launch->grid_time = thread->team->time;
    }
}

static Thread *first_lane_of(const Thread *thread)
{
    return &thread->team->threads[thread->number / WARP_SIZE * WARP_SIZE];
}

// The lanes of its mask that exist.
static unsigned lanes_of(const Thread *thread)
{
    int count = thread->launch->team_size - first_lane_of(thread)->number;
    return count < WARP_SIZE ? thread->mask & ((1U << count) - 1) : thread->mask;
}

static void conclude_warp_operation(Thread *thread)
{
    const Thread waiting = *thread;
    Thread *first_lane = first_lane_of(thread);
    unsigned lanes = lanes_of(thread);
    for (int lane = 0; lane < WARP_SIZE; lane++)
        if (lanes >> lane & 1)
            admit(&waiting, &first_lane[lane]);
    order_lanes(first_lane, lanes);
}

static unsigned warp_operation(KilnThread *running, KilnWarpOp op, unsigned mask, unsigned value, int source_lane)
{
    Thread *thread = running->watched;
    thread->mask = mask;
    if (!(mask >> running->lane & 1)) {
        report_foreign_mask(thread);
        return value;
    }
    thread->state = IN_WARP_OPERATION;
    unsigned result = thread->launch->below->warp(running, op, mask, value, source_lane);
    if (thread->state == IN_WARP_OPERATION)
        conclude_warp_operation(thread);
    return result;
}

void watch_meetings(Launch *launch)
{
    launch->services = *launch->below;
    launch->services.barrier = barrier;
    launch->services.grid_barrier = grid_barrier;
    launch->services.warp = warp_operation;
}

static bool waits_for(const Thread *waiting, const Thread *other)
{
    if (has_ended(other))
        return false;
    if (waiting->state != IN_WARP_OPERATION)
        return other->state != waiting->state;
    bool is_named = first_lane_of(other) == first_lane_of(waiting) && waiting->mask >> other->number % WARP_SIZE & 1;
    return is_named && (other->state != IN_WARP_OPERATION || other->mask != waiting->mask);
}

// A stuck warp operation also holds up its block's barrier, so it is the one to blame.
void explain_deadlock(Launch *launch, const Team *team)
{
    static const ThreadState suspects[] = {IN_WARP_OPERATION, AT_BARRIER};
    const Thread *end = team->threads + launch->team_size;
    for (int i = 0; i < COUNT_OF(suspects); i++)
        for (const Thread *waiting = team->threads; waiting < end && !has_finding(launch); waiting++)
            for (const Thread *other = team->threads; other < end && waiting->state == suspects[i]; other++)
                if (waits_for(waiting, other))
                    report_divergence(waiting, other);
}
