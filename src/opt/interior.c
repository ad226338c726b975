// interior.c: a second form of a CPU kernel, for the threads that are far from any edge.
//
// Clamped and periodic indices, boundary cases and the division in CartesianIndices keep a loop over threads from being
// vectorised. Yet along most of a row each such test has one answer, and each such quotient one value. This pass
// follows a few sample threads from the kernel's start to its first effect. Where they agree it takes their answer as
// given, and adds a guard that sends away any thread for which it is wrong. Those have done nothing yet, and run the
// whole kernel.
#include "opt/lockstep.h"

enum { VOTERS = 7, MAJORITY = 6, NEIGHBOUR = VOTERS, SAMPLES, SHORTEST_PIECE = 32, MOST_GUARDS = 48 };

typedef struct {
    Value values[SAMPLES]; // with no type if it is not known
    Node *at_first;        // its value for the first thread that is offered
} Facts;

typedef struct {
    Graph *graph;
    const Inputs *launch;
    Lockstep plan; // only its classes
    VEC(uint8_t) classes;
    VEC(Facts) facts;
    Block *block;     // being written
    Block *committed; // the one after the last guard
    int guards;
} Tracer;

// ---- What the samples compute.

static Value sample_of(const Tracer *t, const Node *node, int sample)
{
    return node->op == OP_CONSTANT ? node->value : node->block ? t->facts.items[node->id].values[sample] : NO_VALUE;
}

static bool sample_integer(const Tracer *t, const Node *node, int sample, int64_t *integer)
{
    Node constant = {.op = OP_CONSTANT, .type = node->type, .value = sample_of(t, node, sample)};
    return constant.value.type && node_is_integer(&constant, integer);
}

// Voters are scattered over the middle of the grid. The last sample is the first one's neighbour along x.
static int64_t sample_index(const Inputs *launch, int64_t k, int sample)
{
    Range range = launch->indices[k == INDEX_FIRST_OFFERED ? INDEX_THREAD : k];
    int64_t count = (int64_t)(range.high - range.low) + 1, margin = k >= INDEX_BLOCK ? (count + 5) / 8 : 0;
    uint64_t scatter = hash_mix((uint64_t)k % INDEX_FIRST_OFFERED + 1, (uint64_t)sample % VOTERS + 1);
    return (int64_t)range.low + margin + (int64_t)(scatter % (uint64_t)(count - 2 * margin)) +
           (sample == NEIGHBOUR && k == INDEX_THREAD);
}

static int64_t parameter_value(const Tracer *t, const Node *node)
{
    int at = 0;
    while (t->graph->params.items[at] != node)
        at++;
    return (int64_t)t->launch->params[at].low;
}

static Value evaluate(const Tracer *t, const Node *node, int sample)
{
    Context *cx = t->graph->cx;
    Value args[3];
    int64_t integer;
    if (!type_has_range(node->type))
        return NO_VALUE;
    if (node->op == OP_PARAMETER || node->op == OP_KERNEL_INDEX) {
        integer = node->op == OP_PARAMETER ? parameter_value(t, node)
                                           : sample_index(t->launch, node_arg(node, 0)->value.integer, sample);
        return value_from_bytes(cx, node->type, &integer);
    }
    if ((!op_is_arithmetic(node->op) && node->op != OP_SELECT) || node->args.count > COUNT_OF(args) ||
        (is_division(node) && !(sample_integer(t, node_arg(node, 1), sample, &integer) && integer > 0)))
        return NO_VALUE;
    vec_each(arg, &node->args)
        if (!(args[arg_at] = sample_of(t, arg, sample)).type)
            return NO_VALUE;
    return node->op == OP_SELECT ? args[args[0].bits ? 1 : 2] : op_evaluate(cx, node->op, args, node->args.count);
}

static bool is_usually(const Tracer *t, const Node *test, bool truth)
{
    int votes = 0;
    for (int sample = 0; sample < VOTERS; sample++)
        votes += sample_of(t, test, sample).type && sample_of(t, test, sample).bits == truth;
    return votes >= MAJORITY;
}

// ---- Writing the path.

// Gives the node that stands for this one.
static Node *place(Tracer *t, Node *node)
{
    vec_each(arg, &node->args)
        node->args.items[arg_at] = node_resolve(arg);
    Node *simpler = node_simplify(t->graph, node);
    if (simpler != node)
        return simpler;
    while (t->facts.count < t->graph->node_count) {
        vec_push(&t->facts, (Facts){0});
        vec_push(&t->classes, VALUE_VARYING);
    }
    t->plan.classes = t->classes.items;
    t->classes.items[node->id] = (uint8_t)pure_class(&t->plan, node);
    for (int sample = 0; sample < SAMPLES; sample++)
        t->facts.items[node->id].values[sample] = evaluate(t, node, sample);
    block_append(t->graph, t->block, node);
    return node;
}

static Node *add(Tracer *t, Op op, Node *x, Node *y, unsigned flags)
{
    bool is_test = op == OP_LT_INT || op == OP_LE_INT || op == OP_EQ_INT;
    Node *node = graph_node(t->graph, op, is_test ? t->graph->cx->types.Bool : x->type, (Node *[]){x, y}, 2);
    node->flags = flags;
    return place(t, node);
}

// For a value that the type can hold.
static Node *add_cast(Tracer *t, Type *type, Node *x)
{
    Node *args[] = {node_constant(t->graph, value_type(t->graph->cx, type)), x};
    Node *node = graph_node(t->graph, OP_CONVERT, type, args, 2);
    node->flags = NODE_NO_OVERFLOW;
    return place(t, node);
}

static void end_block_with(Tracer *t, Block *block, Op op, Node *operand)
{
    block->end = graph_node(t->graph, op, t->graph->cx->types.Nothing, &operand, 1);
    block->end->block = block;
}

static void guard(Tracer *t, Node *test, bool truth)
{
    Block *onward = block_new(t->graph), *away = block_new(t->graph);
    end_block_with(t, away, OP_RETURN, node_constant(t->graph, value_nothing(t->graph->cx)));
    end_block_with(t, t->block, OP_BRANCH, test);
    block_link(t->graph, t->block, !truth, onward);
    block_link(t->graph, t->block, truth, away);
    t->block = t->committed = onward;
    t->guards++;
}

// ---- Taking answers as given.

static bool assume(Tracer *t, Node *test, bool truth)
{
    if (!is_usually(t, test, truth) || !is_convex(&t->plan, test, truth))
        return false;
    guard(t, test, truth);
    return true;
}

// The threads for which two values differ lie on both sides of one, so only the usual side is taken. The guard gets a
// copy of the test, which is about to be replaced.
static Node *settle_test(Tracer *t, Node *test)
{
    Node *x = node_arg(test, 0), *y = node_arg(test, 1);
    bool truth = is_usually(t, test, true);
    bool is_settled = assume(t, add(t, test->op, x, y, 0), truth) ||
                      (test->op == OP_EQ_INT && is_usually(t, test, false) && x->type->scalar != SCALAR_BOOL &&
                       (assume(t, add(t, OP_LT_INT, x, y, 0), true) || assume(t, add(t, OP_LT_INT, y, x, 0), true)));
    return is_settled ? node_constant(t->graph, value_bool(t->graph->cx, truth)) : test;
}

// The first thread may be one that the kernel's own guards keep from this arithmetic, which may then wrap.
static Node *at_first(Tracer *t, Node *node)
{
    if (value_class(&t->plan, node) == VALUE_UNIFORM)
        return node;
    if (!t->facts.items[node->id].at_first) {
        Node *copy = graph_node(t->graph, node->op, node->type, node->args.items, node->args.count);
        vec_each(arg, &node->args)
            copy->args.items[arg_at] = node->op == OP_KERNEL_INDEX
                                           ? node_constant(t->graph, value_int(t->graph->cx, INDEX_FIRST_OFFERED))
                                           : at_first(t, arg);
        copy = place(t, copy);
        t->facts.items[node->id].at_first = copy;
    }
    return t->facts.items[node->id].at_first;
}

// The same value as an Int64, or NULL.
static Node *widened(Tracer *t, Node *node)
{
    while (node->op == OP_CONVERT && node->flags & NODE_NO_OVERFLOW && node->type->scalar == SCALAR_UNSIGNED)
        node = node_arg(node, 1);
    int64_t integer;
    bool fits = (node->type->scalar == SCALAR_SIGNED && node->type->size <= 8) ||
                (node->type->scalar == SCALAR_UNSIGNED && node->type->size < 8) ||
                (node_is_integer(node, &integer) && integer >= 0);
    return fits ? add_cast(t, t->graph->cx->types.Int64, node) : NULL;
}

static bool has_long_pieces(const Tracer *t, const Node *x, const Node *divisor)
{
    int64_t here, next, n;
    return value_class(&t->plan, x) == VALUE_AFFINE && value_class(&t->plan, divisor) == VALUE_UNIFORM &&
           sample_integer(t, x, 0, &here) && sample_integer(t, x, NEIGHBOUR, &next) &&
           sample_integer(t, divisor, 0, &n) && next > here &&
           (uint64_t)next - (uint64_t)here <= (uint64_t)MAX_OF(n, 0) / SHORTEST_PIECE;
}

// Takes the quotient to be that of the first thread.
static Node *settle_division(Tracer *t, Node *node)
{
    Node *x = widened(t, node_arg(node, 0)), *n = widened(t, node_arg(node, 1));
    if (!x || !n || !has_long_pieces(t, x, n))
        return node;
    Node *zero = node_constant(t->graph, value_int(t->graph->cx, 0)), *first = at_first(t, x);
    guard(t, add(t, OP_LT_INT, zero, n, 0), true);
    guard(t, add(t, OP_LE_INT, zero, first, 0), true);
    Node *quotient = add(t, OP_DIV_INT, first, n, 0), *start = add(t, OP_MUL_INT, quotient, n, NODE_NO_OVERFLOW);
    guard(t, add(t, OP_LE_INT, start, x, 0), true);
    Node *rest = add(t, OP_SUB_INT, x, start, NODE_NO_OVERFLOW);
    guard(t, add(t, OP_LT_INT, rest, n, 0), true);
    return add_cast(t, node->type, node->op == OP_DIV_INT ? quotient : rest);
}

static void trace_node(Tracer *t, Node *node)
{
    Node *result = place(t, node);
    if (result == node && (node->op == OP_EQ_INT || node->op == OP_LT_INT || node->op == OP_LE_INT))
        result = settle_test(t, node);
    else if (result == node && is_division(node))
        result = settle_division(t, node);
    node->replacement = result == node ? NULL : result;
}

// Where the samples go on, or NULL if the path ends here.
static Block *way_on(Tracer *t, const Block *block)
{
    if (block->end->op == OP_JUMP)
        return is_header(block->next[0]) ? NULL : block->next[0];
    if (block->end->op != OP_BRANCH)
        return NULL;
    Node *test = node_resolve(node_arg(block->end, 0));
    bool truth = is_usually(t, test, true);
    return test->op == OP_CONSTANT || assume(t, test, truth) ? block->next[!truth] : NULL;
}

// Moves the path's nodes into new blocks. What is left of the last block follows them.
static void trace(Tracer *t, Block *block)
{
    for (;;) {
        int at = 0;
        for (; at < block->nodes.count && node_is_removable(block->nodes.items[at]) && t->guards < MOST_GUARDS; at++)
            trace_node(t, block->nodes.items[at]);
        Block *next = at == block->nodes.count ? way_on(t, block) : NULL;
        if (!next) {
            for (; at < block->nodes.count; at++)
                block_append(t->graph, t->block, block->nodes.items[at]);
            block_take_end(t->block, block);
            return;
        }
        vec_each(phi, &next->phis)
            phi->replacement = node_arg(phi, block_pred_index(next, block));
        block = next;
    }
}

// False if nothing could be taken as given.
static bool cut_to_interior(Graph *graph, const Inputs *launch)
{
    Context *cx = graph->cx;
    Block *entry = graph->blocks.items[0];
    Tracer t = {graph, launch, {.is_by_row = true}, .block = block_new(graph)};
    vec_last(&graph->blocks) = entry;
    graph->blocks.items[0] = t.block;
    trace(&t, entry);
    vec_free(&t.classes);
    vec_free(&t.facts);
    if (!t.committed)
        return false;
    Node *args[] = {node_constant(graph, value_symbol(cx, symbol_of(cx, "commit"))),
                    node_constant(graph, value_type(cx, cx->types.Nothing))};
    block_prepend(graph, t.committed, graph_node(graph, OP_DEVICE_CALL, cx->types.Nothing, args, 2));
    graph_analyse(graph);
    graph_apply_replacements(graph);
    graph_tidy(graph, "interior");
    return true;
}

// ---- Whether it is worth having.

// What keeps the loops over threads from being vectorised well.
static int count_obstacles(const Lockstep *plan)
{
    int count = 0;
    vec_each(block, &plan->graph->blocks) {
        const BlockPlan *own = plan_of(plan, block);
        count += !own->is_apart && (own->step == STEP_APART || own->step == STEP_CHECK_EACH);
        vec_each(node, &block->nodes) {
            bool is_access = node->op == OP_LOAD || node->op == OP_STORE;
            if (!block->is_cold && (is_access || is_division(node)))
                count += value_class(plan, is_access ? node_arg(node, 2) : node) > VALUE_AFFINE;
        }
    }
    return count;
}

// The threads that commit must be the live interval at that point, and all the others must have left.
static bool commits_an_interval(const Lockstep *plan)
{
    vec_each(block, &plan->graph->blocks) {
        const BlockPlan *own = plan_of(plan, block);
        vec_each(node, &block->nodes)
            if (is_device_call(node, "commit"))
                return !own->is_apart;
        if (!own->is_apart && own->step != STEP_TOGETHER && own->step != STEP_GUARD)
            return false;
    }
    return false;
}

// Threads that share memory or meet can't be dealt out between two forms.
static bool has_independent_threads(const Graph *graph)
{
    vec_each(block, &graph->blocks)
        vec_each(node, &block->nodes)
            if (is_meeting(node) || node->op == OP_SHARED_STATIC || node->op == OP_SHARED_DYNAMIC)
                return false;
    return true;
}

void plan_interior(Lockstep *plan, const Inputs *launch)
{
    const Graph *whole = plan->graph;
    if (!count_obstacles(plan) || !has_independent_threads(whole))
        return;
    Graph *graph = graph_copy(whole, whole->arena, ARENA_ARRAY(whole->arena, Node *, whole->node_count));
    Lockstep *interior = cut_to_interior(graph, launch) ? plan_lockstep(graph, plan->size) : NULL;
    // A second form doubles the time in `cc`, which a long kernel doesn't win back by losing a few obstacles of many.
    bool is_worthwhile = interior && 8 * count_obstacles(interior) <= 7 * count_obstacles(plan);
    if (is_worthwhile && commits_an_interval(interior) && size_interior(plan, interior))
        plan->interior = interior;
}
