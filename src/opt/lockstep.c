// lockstep.c: makes the plan that ir/lockstep.h describes.
//
// Values start out uniform and blocks on the spine. Each round may lower some, until nothing changes.
#include "opt/lockstep.h"

#include "ir/post_dominators.h"

typedef struct {
    Graph *graph;
    Lockstep *plan;
    Block **post;              // by block: its immediate post-dominator; NULL for the end
    const bool *is_used_after; // by node of a loop's header: once the header has left the loop
    bool has_changed;
} Planner;

// ---- Classes of values.

static ValueClass phi_class(const Planner *p, const Node *phi)
{
    vec_each(pred, &phi->block->preds)
        if (plan_of(p->plan, pred)->is_apart || plan_of(p->plan, pred)->step == STEP_APART ||
            value_class(p->plan, node_arg(phi, pred_at)) != VALUE_UNIFORM)
            return VALUE_VARYING;
    return VALUE_UNIFORM;
}

static ValueClass class_of(const Planner *p, const Node *node)
{
    if (plan_of(p->plan, node->block)->is_apart)
        return VALUE_VARYING;
    if (node->op == OP_PHI)
        return phi_class(p, node);
    if (is_device_call(node, "commit"))
        return VALUE_UNIFORM;
    if (node->op == OP_STORE || node->op == OP_ATOMIC || node->op == OP_DEVICE_CALL || node->op == OP_WARP ||
        node->op == OP_MOVE)
        return VALUE_VARYING;
    return pure_class(p->plan, node);
}

static void lower_class(Planner *p, const Node *node, ValueClass class)
{
    p->has_changed |= class > p->plan->classes[node->id];
    p->plan->classes[node->id] = (uint8_t)MAX_OF(class, p->plan->classes[node->id]);
}

// ---- Steps.

static bool only_returns(const Block *block)
{
    while (!block->nodes.count && block->end->op == OP_JUMP && block->next[0]->id > block->id)
        block = block->next[0];
    return !block->nodes.count && block->end->op == OP_RETURN;
}

// Whether a failing path can run before its segment's loop, for one thread.
static bool needs_only_indices(const Planner *p, const Block *cold)
{
    vec_each(node, &cold->nodes)
        vec_each(arg, &node->args)
            if (arg->block != cold && value_class(p->plan, arg) == VALUE_VARYING)
                return false;
    return cold->end->op == OP_UNREACHABLE && cold->preds.count == 1;
}

static bool *find_uses_after_loops(const Graph *graph)
{
    bool *is_used_after = ARENA_ARRAY(graph->arena, bool, graph->node_count);
    vec_each(block, &graph->blocks) {
        for (int i = 0; i < block_length(block); i++) {
            const Node *user = block_node(block, i);
            vec_each(arg, &user->args) {
                if (!arg->block || !is_header(arg->block) || block_successors(arg->block) != 2)
                    continue;
                const Block *after = arg->block->next[loop_contains(arg->block->loop, arg->block->next[0])];
                is_used_after[arg->id] |=
                    block_dominates(after, user->op == OP_PHI ? block->preds.items[arg_at] : block);
            }
        }
    }
    return is_used_after;
}

// Threads leave such a loop at different turns, so only what each keeps for itself may be used after it.
static bool can_stride(Planner *p, const Block *header, int onward)
{
    const Loop *loop = header->loop;
    if (!is_header(header) || !loop_contains(loop, header->next[onward]) ||
        loop_contains(loop, header->next[1 - onward]))
        return false;
    vec_each(node, &header->nodes)
        if (node->effects & ~FX_KERNEL || p->is_used_after[node->id])
            return false;
    vec_each(block, &loop->blocks)
        for (int i = 0; block != header && i < block_successors(block); i++)
            if (!loop_contains(loop, block->next[i]) && !block->next[i]->is_cold)
                return false;
    vec_each(phi, &header->phis)
        if (p->is_used_after[phi->id])
            lower_class(p, phi, VALUE_VARYING);
    return true;
}

// Whether all that goes through the block's dominator gets to the block, without going round a loop that holds both.
static bool is_sure_meeting(const Planner *p, const Block *meeting)
{
    const Block *opener = meeting->dominator;
    if (meeting->loop != opener->loop)
        return false;
    for (int i = opener->id; i < meeting->id; i++) {
        const Block *block = p->graph->blocks.items[i];
        if (block->is_cold || !block_dominates(opener, block))
            continue;
        if (block->end->op == OP_RETURN)
            return false;
        for (int side = 0; side < block_successors(block); side++) {
            const Block *next = block->next[side];
            if (!next->is_cold && (next->id <= opener->id || next->id > meeting->id || !block_dominates(opener, next)))
                return false;
        }
    }
    return true;
}

// Whether the branch's side leads, without doing anything, to where threads can wait for the others.
static bool can_skip(Planner *p, Block *block, int side)
{
    for (Block *last = block, *next = block->next[side]; !is_header(block) && next->id > block->id;
         last = next, next = next->next[0]) {
        if (next->preds.count > 1 && is_sure_meeting(p, next)) {
            plan_of(p->plan, block)->meeting = next;
            plan_of(p->plan, block)->last_skipped = last;
            vec_each(phi, &next->phis)
                lower_class(p, phi, VALUE_VARYING);
            return true;
        }
        if (next->nodes.count || next->phis.count || next->end->op != OP_JUMP)
            break;
    }
    return false;
}

static Step step_of(Planner *p, Block *block, int *onward)
{
    if (plan_of(p->plan, block)->is_forced_apart)
        return STEP_APART;
    if (block->end->op != OP_BRANCH)
        return STEP_TOGETHER;
    const Node *test = node_arg(block->end, 0);
    bool is_uniform = value_class(p->plan, test) == VALUE_UNIFORM;
    for (*onward = 0; *onward < 2; ++*onward) {
        const Block *other = block->next[1 - *onward];
        bool is_interval = is_uniform || (p->plan->is_by_row && is_convex(p->plan, test, *onward == 0));
        if (other->is_cold)
            return is_interval && needs_only_indices(p, other) ? STEP_CHECK : STEP_CHECK_EACH;
    }
    for (*onward = 0; !is_uniform && p->plan->is_by_row && *onward < 2; ++*onward) {
        if (is_convex(p->plan, test, *onward == 0) && only_returns(block->next[1 - *onward]))
            return STEP_GUARD;
        if (is_convex(p->plan, test, *onward == 0) && can_stride(p, block, *onward))
            return STEP_STRIDE;
        if (is_convex(p->plan, test, *onward == 0) && can_skip(p, block, 1 - *onward))
            return STEP_SKIP;
    }
    for (*onward = 0; !is_uniform && p->plan->has_mask && *onward < 2; ++*onward)
        if (only_returns(block->next[1 - *onward]))
            return STEP_MASK;
    return is_uniform ? STEP_TOGETHER : STEP_APART;
}

// ---- Where threads that went apart meet again.

static bool is_way_on(const Planner *p, const Block *block, int side)
{
    const BlockPlan *own = plan_of(p->plan, block);
    bool has_one_way = !own->is_apart && (own->step == STEP_GUARD || own->step == STEP_SKIP || own->step == STEP_MASK);
    return !block->next[side]->is_cold && (!has_one_way || side == own->onward);
}

static void find_meetings(Planner *p)
{
    bool(*ways)[2] = mem_alloc((size_t)p->graph->blocks.count * sizeof *ways);
    vec_each(block, &p->graph->blocks)
        for (int side = 0; side < block_successors(block); side++)
            ways[block->id][side] = is_way_on(p, block, side);
    find_post_dominators(p->graph, ways, p->post);
    free(ways);
}

static void force_apart(Planner *p, const Block *block)
{
    p->has_changed |= !plan_of(p->plan, block)->is_forced_apart;
    plan_of(p->plan, block)->is_forced_apart = true;
}

// Takes the blocks between `start` and its meeting off the spine. Nothing else may lead into them.
static void set_apart(Planner *p, Block *start)
{
    Block *meeting = p->post[start->id];
    while (meeting && (plan_of(p->plan, meeting)->is_apart || (meeting->loop && !loop_contains(meeting->loop, start))))
        meeting = p->post[meeting->id];
    plan_of(p->plan, start)->meeting = meeting;
    Blocks work = {0};
    vec_push(&work, start);
    vec_each(block, &work) {
        for (int side = 0; side < block_successors(block); side++) {
            Block *next = block->next[side];
            if (next == meeting || (only_returns(next) && !block_dominates(start, next)))
                continue;
            if (is_header(next) && loop_contains(next->loop, start)) {
                force_apart(p, next->loop->preheader);
            } else if (!block_dominates(start, next)) {
                force_apart(p, next->dominator);
            } else if (plan_of(p->plan, next)->segment != start) {
                p->has_changed |= !plan_of(p->plan, next)->is_apart;
                plan_of(p->plan, next)->is_apart = true;
                plan_of(p->plan, next)->segment = start;
                vec_push(&work, next);
            }
        }
    }
    vec_free(&work);
}

static void run_round(Planner *p)
{
    vec_each(block, &p->graph->blocks) {
        BlockPlan *own = plan_of(p->plan, block);
        own->is_apart |= block->is_cold;
        own->segment = NULL;
        for (int i = 0; i < block_length(block) - 1; i++)
            lower_class(p, block_node(block, i), class_of(p, block_node(block, i)));
        Step step = own->is_apart ? own->step : step_of(p, block, &own->onward);
        p->has_changed |= step != own->step;
        own->step = step;
    }
    find_meetings(p);
    vec_each(block, &p->graph->blocks)
        if (!plan_of(p->plan, block)->is_apart && plan_of(p->plan, block)->step == STEP_APART)
            set_apart(p, block);
}

// ---- What can run in lockstep at all.

static bool needs_own_thread(const Node *node)
{
    if (node->op == OP_DEVICE_CALL)
        return strncmp(node_arg(node, 0)->value.symbol->text, "fence", strlen("fence")) != 0 && !uses_generator(node) &&
               !is_device_call(node, "seed") && !is_device_call(node, "commit");
    if (node->op == OP_WARP) {
        const char *kind = node_arg(node, 0)->value.symbol->text;
        return strcmp(kind, "ballot") == 0 || strcmp(kind, "match") == 0 || strcmp(kind, "active") == 0;
    }
    if (node->op == OP_BARRIER)
        return strcmp(node_arg(node, 0)->value.symbol->text, "sync") != 0;
    return node->op == OP_ALLOCATE || node->op == OP_INVOKE || node->op == OP_DEVICE_PRINT;
}

static bool is_suitable(const Graph *graph, bool *has_barrier)
{
    vec_each(block, &graph->blocks) {
        vec_each(node, &block->nodes) {
            if (needs_own_thread(node))
                return false;
            *has_barrier |= is_meeting(node);
        }
    }
    return !graph->blocks.items[0]->is_cold;
}

static bool barriers_are_on_spine(const Planner *p)
{
    vec_each(block, &p->graph->blocks)
        vec_each(node, &block->nodes)
            if (is_meeting(node) && plan_of(p->plan, block)->is_apart)
                return false;
    return true;
}

// A failing path is written once, inside one segment's loop, so no other segment can jump to it.
static bool failures_stay_in_segments(const Planner *p)
{
    vec_each(block, &p->graph->blocks)
        vec_each(pred, &block->preds)
            if (block->is_cold && plan_of(p->plan, pred)->segment != plan_of(p->plan, block)->segment)
                return false;
    return true;
}

static Lockstep *try_plan(Graph *graph, Lockstep start, const bool *ends_segment)
{
    Lockstep *plan = arena_copy(graph->arena, &start, sizeof start);
    plan->classes = ARENA_ARRAY(graph->arena, uint8_t, graph->node_count);
    plan->blocks = ARENA_ARRAY(graph->arena, BlockPlan, graph->blocks.count);
    Block **post = ARENA_ARRAY(graph->arena, Block *, graph->blocks.count);
    Planner p = {graph, plan, post, find_uses_after_loops(graph), true};
    while (p.has_changed) {
        p.has_changed = false;
        run_round(&p);
    }
    find_segments(plan, ends_segment);
    find_summed_atomics(plan);
    return barriers_are_on_spine(&p) && failures_stay_in_segments(&p) && size_lockstep(graph, plan) ? plan : NULL;
}

// A mask slows every loop, so it is only for barriers that some threads return before.
Lockstep *plan_lockstep(Graph *graph, const int *size)
{
    bool has_barrier = false;
    if (!is_suitable(graph, &has_barrier))
        return NULL;
    const bool *ends_segment = prepare_for_lockstep(graph);
    Lockstep start = {.graph = graph, .size = {size[0], size[1], size[2]}};
    start.is_by_row = !has_barrier || size[1] * size[2] == 1;
    Lockstep *plan = try_plan(graph, start, ends_segment);
    start.is_by_row = false;
    start.has_mask = true;
    return plan || !has_barrier ? plan : try_plan(graph, start, ends_segment);
}
