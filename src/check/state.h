// state.h: what the files of the checker share.
//
// A launch has one clock, which ticks whenever threads meet or fence. An access bears
// the time at which it was made. Each thread knows, for every other, a time before which
// all that the other did is ordered before its own next step: from the grid's last
// barrier, its block's, its warp's operations, and what it has learnt through atomics.
// Two accesses race if neither is ordered before the other, so the order in which the
// threads happened to run does not matter.
#pragma once

#include "check/check.h"
#include "check/knowledge.h"
#include "check/shadow.h"
#include "device/cpu/grid.h"
#include "ir/graph.h"

enum { WARP_SIZE = 32 };

typedef enum {
    ACTION_LOAD,
    ACTION_GUESS, // a load that only supplies what a compare-and-swap expects
    ACTION_STORE,
    ACTION_ATOMIC,
    ACTION_BLOCK_FENCE,
    ACTION_DEVICE_FENCE,
    ACTION_MEETING, // a barrier or a warp operation
    ACTION_CALL,
} ActionKind;

// A node that the generated code reports before it runs it.
typedef struct {
    const Node *node;
    ActionKind kind;
    const Type *type; // of what an access moves
    // Of an atomic: something uses its result; that is more than an index; it ignores the old value.
    bool is_used, decides, overwrites;
} Action;

typedef struct {
    DeviceWatcher watcher; // first, so that the two convert
    Context *cx;
    Device *device;
    const char *name;
    Action *actions;
    int action_count;
    bool may_wait; // for another thread, in a loop on an atomic
} Subject;

// An action, and the place of the call that it is inside, or 0. The first places are the actions in no call, from 1.
typedef struct {
    int action, caller;
} Place;

typedef enum { SCOPE_BLOCK, SCOPE_DEVICE, SCOPE_COUNT } Scope;
typedef enum { RUNNING, AT_BARRIER, AT_GRID_BARRIER, IN_WARP_OPERATION, RETURNED, THREW } ThreadState;

typedef struct Launch Launch;
typedef struct Team Team;

typedef struct {
    Launch *launch;
    Team *team;
    int number; // in its block
    ThreadState state;
    int call, meeting, last_access; // places
    VEC(int) outer_calls;
    unsigned mask; // of its warp operation
    unsigned accesses_made, grid_rounds;
    uint32_t synced_at; // when it last met others, or fenced
    uint32_t lane_times[WARP_SIZE];
    Knowledge *known;
    Knowledge *fenced[SCOPE_COUNT]; // what its atomics pass on
} Thread;

// An access as it happens.
typedef struct {
    Access access;
    const Action *action;
    bool is_shared;
    int64_t element; // from 1; 0 if it is not known
} Event;

// A block's threads.
struct Team {
    uint32_t number, time;
    Thread *threads;
    int live;
    Shadow shadow;    // of its shared memory
    Map published;    // as Launch.published, for this block alone
    Event unset_read; // the first, until it is clear that no racing store is to come
};

typedef struct {
    const char *start;
    size_t size;
} Stretch;

struct Launch {
    const Subject *subject;
    const Grid *grid;
    KilnServices services;     // what the kernel calls
    const KilnServices *below; // the backend's
    int team_size;
    Team *teams; // those that are live together, from block `first_block`
    int64_t first_block;

    uint32_t now, grid_time;
    unsigned grid_rounds;
    bool has_fenced, has_thrown;
    Shadow shadow;
    Map published;        // an address to the Knowledge that atomics have left there
    VEC(Stretch) buffers; // those that it has touched, the latest first
    VEC(Place) places;
    Map inner_places, bypasses;
    Text finding;
};

static inline const Action *action_at(const Launch *launch, int place)
{
    return &launch->subject->actions[launch->places.items[place].action];
}

static inline bool has_finding(const Launch *launch)
{
    return launch->finding.length > 0;
}

static inline const void *pair_key(int a, int b)
{
    return (const void *)((uintptr_t)a << 32 | (uintptr_t)(b + 1));
}

// ---- actions.c
void describe_actions(Subject *subject, const Kernel *kernel);
int place_inside(Launch *launch, int call, int action);
bool same_source(const Launch *launch, int place, int other);
bool is_past(Launch *launch, int place, int meeting); // it comes after the meeting, and has a way round it

// ---- order.c
bool is_ordered(const Thread *thread, Access earlier);
void order_block(Team *team);
void order_lanes(Thread *first_lane, unsigned lanes);
void order_fence(Thread *thread, Scope scope);
void order_atomic(Thread *thread, const void *address, const Event *event);
void forget_thread(Thread *thread);
void forget_published(Map *published);

// ---- accesses.c
void check_access(Thread *thread, const KilnThread *running, int place, const char *base, int64_t index,
                  const char *value);
void settle_unset_read(Launch *launch, const Team *team);

// ---- meetings.c
void watch_meetings(Launch *launch);
void explain_deadlock(Launch *launch, const Team *team);

// ---- report.c. Only a launch's first finding is kept.
void report_race(Launch *launch, const Event *event, Access earlier);
void report_unset_read(Launch *launch, const Event *event);
void report_stray(Launch *launch, const Event *event, const void *address, bool is_misaligned);
void report_divergence(const Thread *waiting, const Thread *absent);
void report_foreign_mask(const Thread *thread);
void report_too_large(Launch *launch);
