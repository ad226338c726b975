// actions.c: what a kernel's graphs say about the nodes that are watched.
#include "check/state.h"
#include "jit/kernel_code.h"

enum { IS_USED = 1, DECIDES = 2, IS_EXPECTED = 4 };

static bool is_named(const Node *node, const char *name)
{
    return strcmp(node_arg(node, 0)->value.symbol->text, name) == 0;
}

// Marks a value, and those that it is worked out from without going through memory.
static void mark_sources(uint8_t *marks, const Node *value, int mark)
{
    VEC(const Node *) pending = {0};
    vec_push(&pending, value);
    while (pending.count) {
        const Node *node = vec_pop(&pending);
        if (!node->block || marks[node->id] & mark)
            continue;
        marks[node->id] |= (uint8_t)mark;
        for (int i = 0; !node->effects && i < node->args.count; i++)
            vec_push(&pending, node_arg(node, i));
    }
    vec_free(&pending);
}

// Whether an operand can steer the kernel, at once or after a detour. An index, and its bounds check, can't.
static bool may_decide(const Node *user, int operand)
{
    switch (user->op) {
    case OP_BRANCH: return !user->block->next[0]->is_cold && !user->block->next[1]->is_cold;
    case OP_STORE: return operand == 3;
    case OP_LOAD:
    case OP_RAISE: return false;
    default: return user->effects || user->op == OP_RETURN;
    }
}

static void mark_operands(uint8_t *marks, const Node *user)
{
    vec_each(arg, &user->args) {
        if (arg->block)
            marks[arg->id] |= IS_USED;
        if (may_decide(user, arg_at))
            mark_sources(marks, arg, DECIDES);
    }
    if (user->op == OP_ATOMIC && is_named(user, "cas"))
        mark_sources(marks, node_arg(user, 2), IS_EXPECTED);
}

static Action action_of(const Node *node, int marks)
{
    switch (node->op) {
    case OP_LOAD:
        return (Action){.node = node, .kind = marks & IS_EXPECTED ? ACTION_GUESS : ACTION_LOAD, .type = node->type};
    case OP_STORE: return (Action){.node = node, .kind = ACTION_STORE, .type = node_arg(node, 3)->type};
    case OP_ATOMIC:
        return (Action){node, ACTION_ATOMIC, node->type, marks & IS_USED, marks & DECIDES, is_named(node, "xchg")};
    case OP_DEVICE_CALL:
        return (Action){.node = node, .kind = is_named(node, "fence_block") ? ACTION_BLOCK_FENCE : ACTION_DEVICE_FENCE};
    default: return (Action){.node = node, .kind = node->op == OP_INVOKE ? ACTION_CALL : ACTION_MEETING};
    }
}

static bool is_in_graph(const Graph *graph, const Node *node)
{
    return node->block->id < graph->blocks.count && graph->blocks.items[node->block->id] == node->block;
}

void describe_actions(Subject *subject, const Kernel *kernel)
{
    const KernelUnit *unit = &kernel->code->unit;
    subject->action_count = unit->watched.count;
    subject->actions = ARENA_ARRAY(&subject->cx->arena, Action, unit->watched.count + 1);
    vec_each(graph, &unit->graphs) {
        uint8_t *marks = mem_alloc((size_t)graph->node_count + 1);
        vec_each(block, &graph->blocks)
            for (int i = 0; i < block_length(block); i++)
                mark_operands(marks, block_node(block, i));
        vec_each(node, &unit->watched)
            if (is_in_graph(graph, node))
                subject->actions[node_at] = action_of(node, marks[node->id]);
        subject->may_wait |= graph_may_wait(graph);
        free(marks);
    }
}

// A recursive call has the place of its first appearance, so that there are only so many.
int place_inside(Launch *launch, int call, int action)
{
    if (LIKELY(!call))
        return action + 1;
    int place = (int)(intptr_t)map_get(&launch->inner_places, pair_key(call, action));
    if (place)
        return place;
    for (int outer = call; outer && !place; outer = launch->places.items[outer].caller)
        place = launch->places.items[outer].action == action ? outer : 0;
    if (!place) {
        place = launch->places.count;
        vec_push(&launch->places, (Place){action, call});
    }
    map_put(&launch->inner_places, pair_key(call, action), (void *)(intptr_t)place);
    return place;
}

// Walks out from a place through inlined and real calls alike.
typedef struct {
    int place;
    const Site *site;
} Frame;

static Frame frame_at(const Launch *launch, int place)
{
    return (Frame){place, place ? action_at(launch, place)->node->site : NULL};
}

static Frame outer_frame(const Launch *launch, Frame frame)
{
    return frame.site->caller ? (Frame){frame.place, frame.site->caller}
                              : frame_at(launch, launch->places.items[frame.place].caller);
}

// The optimiser may have made several nodes of one call.
bool same_source(const Launch *launch, int place, int other)
{
    if (place == other)
        return true;
    Frame a = frame_at(launch, place), b = frame_at(launch, other);
    for (; a.site && b.site; a = outer_frame(launch, a), b = outer_frame(launch, b))
        if (memcmp(&a.site->span, &b.site->span, sizeof(Span)) != 0)
            return false;
    return a.site == b.site;
}

static const Node *node_in_kernel(const Launch *launch, int place)
{
    while (launch->places.items[place].caller)
        place = launch->places.items[place].caller;
    return action_at(launch, place)->node;
}

// Blocks are numbered so that only a loop's way back leads to a lower one.
static bool is_reached_from(const Block *goal, const Block *from, bool *is_seen)
{
    if (goal->id <= from->id || is_seen[goal->id])
        return goal == from;
    is_seen[goal->id] = true;
    vec_each(pred, &goal->preds)
        if (pred->id < goal->id && is_reached_from(pred, from, is_seen))
            return true;
    return false;
}

// Work on the way to an early return is past nothing, so a meeting in a loop counts here as the whole loop.
static bool follows_join(const Block *block, const Block *meeting)
{
    for (const Loop *loop = meeting->loop; loop; loop = loop->outer)
        meeting = loop->header;
    if (block_dominates(meeting, block))
        return false;
    bool *is_seen = mem_alloc((size_t)block->id + 1);
    bool follows = is_reached_from(block, meeting, is_seen);
    free(is_seen);
    return follows;
}

static int depth_of(const Site *site)
{
    return site ? 1 + depth_of(site->caller) : 0;
}

// By the lines of the outermost calls that differ.
static bool is_written_below(const Site *site, const Site *other)
{
    while (depth_of(site) > depth_of(other))
        site = site->caller;
    while (depth_of(other) > depth_of(site))
        other = other->caller;
    bool is_below = false;
    for (; site && other; site = site->caller, other = other->caller)
        if (site->span.line != other->span.line)
            is_below = site->span.line > other->span.line;
    return is_below;
}

// In the graph, an early return at the top of a loop looks like the loop's own test; the source tells them apart.
static bool follows_loop(const Node *access, const Node *meeting)
{
    for (const Loop *loop = meeting->block->loop; loop; loop = loop->outer) {
        for (int i = 0; loop->header != meeting->block && i < block_successors(loop->header); i++) {
            const Block *exit = loop->header->next[i];
            if (!loop_contains(loop, exit) && block_dominates(exit, access->block))
                return is_written_below(access->site, meeting->site);
        }
    }
    return false;
}

bool is_past(Launch *launch, int place, int meeting)
{
    enum { NO = 1, YES };
    intptr_t answer = (intptr_t)map_get(&launch->bypasses, pair_key(place, meeting));
    if (!answer) {
        const Node *access = node_in_kernel(launch, place), *missed = node_in_kernel(launch, meeting);
        answer = follows_join(access->block, missed->block) || follows_loop(access, missed) ? YES : NO;
        map_put(&launch->bypasses, pair_key(place, meeting), (void *)answer);
    }
    return answer == YES;
}
