// order.c: which accesses come before which.
//
// A fence notes all that is ordered before it. The thread's later atomics leave that
// note at their address, and whoever uses the result of an atomic there learns it.
// Meetings pool both what threads have learnt and what they have fenced, so one thread
// may signal for its whole block.
#include "check/state.h"

enum { WHOLE_BLOCK = 1024 }; // in place of a thread's number

static uint64_t key_of(uint32_t block, int thread)
{
    return (uint64_t)block << 11 | (uint64_t)thread;
}

static uint32_t tick(Launch *launch)
{
    if (UNLIKELY(launch->now == UINT32_MAX))
        report_too_large(launch);
    return ++launch->now;
}

bool is_ordered(const Thread *thread, Access earlier)
{
    if (!earlier.place || earlier.time < thread->launch->grid_time)
        return true;
    if (earlier.block == thread->team->number) {
        if (earlier.thread == thread->number || earlier.time < thread->team->time)
            return true;
        bool is_same_warp = earlier.thread / WARP_SIZE == thread->number / WARP_SIZE;
        if (is_same_warp && earlier.time < thread->lane_times[earlier.thread % WARP_SIZE])
            return true;
    }
    return thread->known && (earlier.time < knowledge_time(thread->known, key_of(earlier.block, WHOLE_BLOCK)) ||
                             earlier.time < knowledge_time(thread->known, key_of(earlier.block, earlier.thread)));
}

static void learn_from(Thread *learner, const Thread *other)
{
    knowledge_merge(&learner->known, other->known);
    for (int scope = 0; scope < SCOPE_COUNT; scope++)
        knowledge_merge(&learner->fenced[scope], other->fenced[scope]);
}

static void pool_knowledge(Thread *const *members, int count)
{
    Thread all = {0};
    for (int i = 0; i < count; i++)
        learn_from(&all, members[i]);
    for (int i = 0; i < count; i++) {
        forget_thread(members[i]);
        learn_from(members[i], &all);
    }
    forget_thread(&all);
}

// Threads that have returned count as present: the meeting could not have ended before they did.
void order_block(Team *team)
{
    Launch *launch = team->threads->launch;
    Thread *members[launch->team_size];
    team->time = tick(launch);
    for (int i = 0; i < launch->team_size; i++) {
        members[i] = &team->threads[i];
        members[i]->synced_at = team->time;
    }
    if (launch->has_fenced)
        pool_knowledge(members, launch->team_size);
}

void order_lanes(Thread *first_lane, unsigned lanes)
{
    Thread *members[WARP_SIZE];
    uint32_t now = tick(first_lane->launch), times[WARP_SIZE];
    int count = 0;
    for (int lane = 0; lane < WARP_SIZE; lane++) {
        times[lane] = lanes >> lane & 1 ? now : 0;
        if (lanes >> lane & 1)
            members[count++] = &first_lane[lane];
    }
    for (int i = 0; count < WARP_SIZE && i < count; i++)
        for (int lane = 0; lane < WARP_SIZE; lane++)
            times[lane] = MAX_OF(times[lane], members[i]->lane_times[lane]);
    for (int i = 0; i < count; i++) {
        memcpy(members[i]->lane_times, times, sizeof times);
        members[i]->synced_at = now;
    }
    if (first_lane->launch->has_fenced)
        pool_knowledge(members, count);
}

void order_fence(Thread *thread, Scope scope)
{
    const Team *team = thread->team;
    Knowledge *before = NULL;
    thread->launch->has_fenced = true;
    thread->synced_at = tick(thread->launch);
    knowledge_add(&before, key_of(team->number, WHOLE_BLOCK), team->time);
    knowledge_add(&before, key_of(team->number, thread->number), thread->synced_at);
    for (int lane = 0; lane < WARP_SIZE; lane++)
        if (thread->lane_times[lane] > team->time)
            knowledge_add(&before, key_of(team->number, thread->number / WARP_SIZE * WARP_SIZE + lane),
                          thread->lane_times[lane]);
    knowledge_merge(&before, thread->known);
    knowledge_merge(&thread->fenced[scope], before);
    knowledge_drop(before);
}

static void publish(Map *published, const void *address, Knowledge *fenced)
{
    if (!fenced)
        return;
    Knowledge *there = map_get(published, address);
    knowledge_merge(&there, fenced);
    map_put(published, address, there);
}

void order_atomic(Thread *thread, const void *address, const Event *event)
{
    if (!thread->launch->has_fenced)
        return;
    Map *near = &thread->team->published, *far = event->is_shared ? near : &thread->launch->published;
    if (event->action->is_used) {
        knowledge_merge(&thread->known, map_get(near, address));
        knowledge_merge(&thread->known, map_get(far, address));
    }
    publish(near, address, thread->fenced[SCOPE_BLOCK]);
    publish(far, address, thread->fenced[SCOPE_DEVICE]);
}

void forget_thread(Thread *thread)
{
    knowledge_drop(thread->known);
    thread->known = NULL;
    for (int scope = 0; scope < SCOPE_COUNT; scope++) {
        knowledge_drop(thread->fenced[scope]);
        thread->fenced[scope] = NULL;
    }
}

void forget_published(Map *published)
{
    map_each(Knowledge, knowledge, published)
        knowledge_drop(knowledge);
    map_free(published);
}
