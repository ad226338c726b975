// launch.c: running a launch's blocks on one worker, with every thread a fiber that reports its actions.
#include "check/state.h"
#include "device/cpu/fibers.h"
#include "jit/kernel_code.h"

enum {
    PATIENCE = 1 << 16,       // accesses before a thread gives way, in case it waits on a plain load
    WAITING_THREADS = 1 << 14 // live together, if blocks may wait for each other
};

static void enter_call(Thread *thread, int place)
{
    vec_push(&thread->outer_calls, thread->call);
    thread->call = place;
}

static void take_action(Thread *thread, KilnThread *running, int action, const char *base, int64_t index,
                        const char *value)
{
    int place = place_inside(thread->launch, thread->call, action);
    switch (thread->launch->subject->actions[action].kind) {
    case ACTION_BLOCK_FENCE: order_fence(thread, SCOPE_BLOCK); break;
    case ACTION_DEVICE_FENCE: order_fence(thread, SCOPE_DEVICE); break;
    case ACTION_MEETING: thread->meeting = place; break;
    case ACTION_CALL: enter_call(thread, place); break;
    default:
        if (UNLIKELY(++thread->accesses_made % PATIENCE == 0))
            running->services->yield(running);
        check_access(thread, running, place, base, index, value);
    }
}

static int watch(KilnThread *running, int action, const void *base, long long index, const void *value)
{
    Thread *thread = running->watched;
    if (action == KILN_ACTION_RETURNED)
        thread->call = vec_pop(&thread->outer_calls);
    else
        take_action(thread, running, action, base, index, value);
    return running->has_ended |= has_finding(thread->launch);
}

static int64_t linear(const int *index, const int *extents)
{
    return index[0] + (int64_t)extents[0] * (index[1] + (int64_t)extents[1] * index[2]);
}

// Stands in for the kernel's entry, with the launch as its parameters.
static void run_thread(KilnThread *running, const char *params)
{
    Launch *launch = (Launch *)params;
    const Grid *grid = launch->grid;
    Team *team = &launch->teams[linear(&running->index[3], &grid->shape[3]) - launch->first_block];
    Thread *thread = &team->threads[linear(running->index, grid->shape)];
    if (!launch->below) {
        launch->below = running->services;
        watch_meetings(launch);
    }
    if (thread->number == 0)
        memset(running->static_shared, 0, grid_shared_bytes(grid)); // so that no finding depends on leftovers
    running->services = &launch->services;
    running->watch = watch;
    running->watched = thread;
    if (!has_finding(launch))
        ((void (*)(KilnThread *, const char *))grid->entry)(running, grid->params);
    thread->state = running->has_ended ? THREW : RETURNED;
    launch->has_thrown |= running->has_ended;
    team->live--;
}

static void open_team(Launch *launch, Team *team, int64_t block)
{
    team->number = (uint32_t)block;
    team->live = launch->team_size;
    team->time = 0;
    for (int i = 0; i < launch->team_size; i++)
        team->threads[i] = (Thread){.launch = launch, .team = team, .number = i};
}

static void close_team(Launch *launch, Team *team)
{
    if (team->live)
        explain_deadlock(launch, team);
    settle_unset_read(launch, team);
    for (int i = 0; i < launch->team_size; i++) {
        forget_thread(&team->threads[i]);
        vec_free(&team->threads[i].outer_calls);
    }
    shadow_free(&team->shadow);
    forget_published(&team->published);
}

static bool run_teams(Launch *launch, Runner *runner, const KilnThread *start, int count)
{
    Grid watched = *launch->grid;
    watched.entry = (void *)run_thread;
    watched.params = (const char *)launch;
    Meeting meeting;
    meeting_open(&meeting, 1);
    for (int i = 0; i < count; i++)
        open_team(launch, &launch->teams[i], launch->first_block + i);
    bool ok = fibers_run(runner->workspaces, &watched, start, launch->first_block, count, &meeting);
    for (int i = 0; i < count; i++)
        close_team(launch, &launch->teams[i]);
    meeting_close(&meeting);
    return ok;
}

static bool run_blocks(Launch *launch, Runner *runner, const KilnThread *start, int64_t blocks)
{
    int together = launch->grid->launch.grid_arrivals ? (int)blocks
                   : launch->subject->may_wait        ? (int)MIN_OF(blocks, WAITING_THREADS / launch->team_size)
                                                      : 1;
    Thread *threads = mem_alloc((size_t)together * (size_t)launch->team_size * sizeof *threads);
    launch->teams = mem_alloc((size_t)together * sizeof(Team));
    for (int i = 0; i < together; i++)
        launch->teams[i].threads = threads + (size_t)i * (size_t)launch->team_size;
    bool ok = true;
    for (; ok && launch->first_block < blocks; launch->first_block += together) {
        if (has_finding(launch) || *runner->interrupt & 1)
            break;
        ok = run_teams(launch, runner, start, (int)MIN_OF(together, blocks - launch->first_block)) &&
             !(launch->subject->cx->attention & ATTENTION_MEMORY); // the shadow has taken all there is
    }
    free(launch->teams);
    free(threads);
    return ok;
}

// A finding takes the place of a throw in the same launch, which it may well have caused.
static void record_finding(const Launch *launch)
{
    const char *message = arena_string(&launch->subject->cx->arena, launch->finding.data, launch->finding.length);
    *launch->grid->launch.fault_claim = 0;
    grid_fail(launch->grid->launch, (int[6]){0}, KILN_SITE_FINDING, &message, sizeof message);
}

static void close_launch(Launch *launch)
{
    shadow_free(&launch->shadow);
    forget_published(&launch->published);
    vec_free(&launch->buffers);
    vec_free(&launch->places);
    map_free(&launch->inner_places);
    map_free(&launch->bypasses);
    text_free(&launch->finding);
}

static bool run_launch(DeviceWatcher *watcher, Runner *runner, const Grid *grid, const KilnThread *start)
{
    Launch launch = {.subject = (Subject *)watcher, .grid = grid, .team_size = grid_block_threads(grid)};
    bool had_fault = grid->launch.fault->is_set;
    int64_t blocks = (int64_t)grid->shape[3] * grid->shape[4] * grid->shape[5];
    for (int action = -1; action < launch.subject->action_count; action++)
        vec_push(&launch.places, (Place){action, 0});
    if (blocks > UINT32_MAX)
        report_too_large(&launch);
    bool ok = has_finding(&launch) || run_blocks(&launch, runner, start, blocks);
    if (has_finding(&launch) && !had_fault)
        record_finding(&launch);
    close_launch(&launch);
    return ok;
}

DeviceWatcher *check_watcher(Context *cx, const Kernel *kernel, Device *device)
{
    if (!kernel->code->unit.is_watched)
        return NULL;
    Subject *subject = ARENA_NEW(&cx->arena, Subject);
    *subject = (Subject){.watcher = {run_launch}, .cx = cx, .device = device};
    subject->name = kernel_title(kernel->instance)->text;
    describe_actions(subject, kernel);
    return &subject->watcher;
}
