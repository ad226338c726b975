// accesses.c: holding each load, store and atomic against the earlier ones to the same bytes.
#include "check/state.h"

// One access on its way through the cells that it covers.
typedef struct {
    Thread *thread;
    Shadow *shadow;
    Event event;
} Visit;

static void must_follow(Visit *v, Access earlier)
{
    if (earlier.place && UNLIKELY(!is_ordered(v->thread, earlier)))
        report_race(v->thread->launch, &v->event, earlier);
}

static void must_follow_both(Visit *v, Accesses earlier)
{
    must_follow(v, earlier.other);
    must_follow(v, earlier.latest);
}

// How wide a meeting it takes to order the two: none if they are ordered already.
static int distance(const Visit *v, Access earlier)
{
    Access now = v->event.access;
    if (is_ordered(v->thread, earlier))
        return 0;
    return earlier.block != now.block ? 3 : earlier.thread / WARP_SIZE != now.thread / WARP_SIZE ? 2 : 1;
}

// Whatever races with an access that is ordered before this one races with this one too, so those are dropped.
static void remember(const Visit *v, Accesses *set)
{
    int to_latest = distance(v, set->latest), to_other = distance(v, set->other);
    set->other = to_latest > to_other ? set->latest : to_other ? set->other : (Access){0};
    set->latest = v->event.access;
}

static const Rare *rare_of(const Visit *v, const Cell *cell)
{
    static const Rare none;
    return cell->rare ? &v->shadow->rare.items[cell->rare - 1] : &none;
}

// The verdict waits, because a store that races with this read may yet come, and says more.
static void note_if_unset(const Visit *v, const Cell *cell)
{
    Team *team = v->thread->team;
    bool is_unset = v->event.is_shared && !cell->store.place && !rare_of(v, cell)->atomics.latest.place;
    if (is_unset && !team->unset_read.action && !v->thread->launch->has_thrown)
        team->unset_read = v->event;
}

void settle_unset_read(Launch *launch, const Team *team)
{
    if (team->unset_read.action)
        report_unset_read(launch, &team->unset_read);
}

// Reading back one's own store adds nothing: a store of another value that races with the read races with that too.
static bool reads_own_store(const Visit *v, const Cell *cell)
{
    Access store = cell->store, now = v->event.access;
    return store.place && store.block == now.block && store.thread == now.thread && store.time >= v->thread->synced_at;
}

static void visit_load(Visit *v, Cell *cell)
{
    if (reads_own_store(v, cell))
        return;
    const Rare *rare = rare_of(v, cell);
    must_follow_both(v, (Accesses){cell->store, rare->other_store});
    note_if_unset(v, cell);
    if (v->event.action->kind == ACTION_GUESS)
        return;
    must_follow_both(v, rare->atomics);
    remember(v, &cell->loads);
}

static void visit_store(Visit *v, Cell *cell, bool changes_value)
{
    const Rare *rare = rare_of(v, cell);
    Accesses stores = {cell->store, rare->other_store};
    must_follow_both(v, changes_value ? stores : rare->overwritten);
    must_follow_both(v, cell->loads);
    must_follow_both(v, rare->atomics);
    if (changes_value && stores.latest.place) {
        shadow_rare(v->shadow, cell)->overwritten = stores;
        stores = (Accesses){0};
    }
    remember(v, &stores);
    cell->store = stores.latest;
    if (cell->rare || stores.other.place)
        shadow_rare(v->shadow, cell)->other_store = stores.other;
}

// A thread that acts on an atomic's result, as the taker of the last ticket does, comes after the atomics before it.
static void visit_atomic(Visit *v, Cell *cell)
{
    const Action *action = v->event.action;
    must_follow_both(v, (Accesses){cell->store, rare_of(v, cell)->other_store});
    must_follow_both(v, cell->loads);
    if (!action->overwrites || action->is_used)
        note_if_unset(v, cell);
    Accesses *atomics = &shadow_rare(v->shadow, cell)->atomics;
    if (action->decides)
        *atomics = (Accesses){0};
    remember(v, atomics);
}

// Padding is left out, since it holds anything.
static void visit_value(Visit *v, const Type *type, const char *address, const char *value)
{
    if (type->has_padding && type->field_count) {
        for (const Field *field = type->fields; field < type->fields + type->field_count; field++)
            visit_value(v, field->type, address + field->offset, value ? value + field->offset : NULL);
        return;
    }
    for (size_t at = 0, size; at < type->size; at += size) {
        size = type->size - at;
        Cell *cell = shadow_cell(v->shadow, (uintptr_t)(address + at), &size);
        if (value)
            visit_store(v, cell, memcmp(address + at, value + at, size) != 0);
        else if (v->event.action->kind == ACTION_ATOMIC)
            visit_atomic(v, cell);
        else
            visit_load(v, cell);
    }
}

static bool is_within(const char *start, size_t size, const char *address, size_t bytes)
{
    return bytes <= size && (uintptr_t)address - (uintptr_t)start <= size - bytes;
}

static bool is_in_buffer(Launch *launch, const char *address, size_t bytes)
{
    vec_each(buffer, &launch->buffers) {
        if (is_within(buffer.start, buffer.size, address, bytes)) {
            launch->buffers.items[buffer_at] = launch->buffers.items[buffer_at / 2];
            launch->buffers.items[buffer_at / 2] = buffer;
            return true;
        }
    }
    Stretch found;
    found.start = device_buffer_around(launch->subject->device, address, bytes, &found.size);
    if (found.start)
        vec_push(&launch->buffers, found);
    return found.start;
}

static bool is_private(const Grid *grid, const KilnThread *running, const char *address, size_t bytes)
{
    return is_within(running->stack_limit - grid_stack_margin(grid), grid_stack_bytes(grid), address, bytes) ||
           is_within(running->scratch, grid->scratch_bytes, address, bytes);
}

static bool is_shared(const Grid *grid, const KilnThread *running, const char *address, size_t bytes)
{
    return is_within(running->static_shared, grid->static_shared_bytes, address, bytes) ||
           is_within(running->dynamic_shared, (size_t)grid->shape[6], address, bytes);
}

void check_access(Thread *thread, const KilnThread *running, int place, const char *base, int64_t index,
                  const char *value)
{
    Launch *launch = thread->launch;
    const Action *action = action_at(launch, place);
    size_t bytes = action->type->size;
    const char *address = (const char *)((uintptr_t)base + (uint64_t)index * bytes);
    if (is_private(launch->grid, running, address, bytes))
        return;
    Access access = {thread->team->number, launch->now, (unsigned)thread->number, (unsigned)place};
    Event event = {access, action, is_shared(launch->grid, running, address, bytes),
                   action->kind == ACTION_ATOMIC ? 0 : index + 1};
    bool is_stray = !event.is_shared && !is_in_buffer(launch, address, bytes);
    if (UNLIKELY(is_stray || (uintptr_t)address & (action->type->alignment - 1))) {
        report_stray(launch, &event, address, !is_stray);
        return;
    }
    thread->last_access = place;
    if (action->kind == ACTION_ATOMIC)
        order_atomic(thread, address, &event);
    Visit visit = {thread, event.is_shared ? &thread->team->shadow : &launch->shadow, event};
    visit_value(&visit, action->type, address, value);
}
