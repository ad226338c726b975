// ranges.c: interval analysis, sharpened by the branches that lead to each use.
//
// Each loop is settled before what follows it is looked at. Its turns first grow the ranges of phis, widening them to
// a few thresholds so that this ends, and then shrink them again.
#include "opt/intervals.h"
#include "support/snapshot.h"

enum {
    LOOK_THROUGH = 5, // how far back a node is worked out again from its operands, where they have sharper bounds
    SHRINKING_TURNS = 2,
};

typedef struct {
    Snapshot bounds; // the Ranges that the branches on the way here have given to nodes, by their keys
    bool leaves[2];  // whether each way out is ever taken
} Place;

typedef struct {
    const Inputs *inputs;
    Range *ranges;       // by node
    const Range **given; // by node: the answer to one of Inputs.tests, or NULL
    int *keys;           // by node: from 1, for those that have been bounded somewhere
    int key_count;
    Place *places; // by block
    Arena arena;
    bool is_growing, has_changed;
} Analysis;

// The launch limits of every GPU so far, and of the CPU backend.
Inputs inputs_unknown(void)
{
    return (Inputs){.indices = {{0, 1023},
                                {0, 1023},
                                {0, 63},
                                {0, INT32_MAX - 1},
                                {0, 65534},
                                {0, 65534},
                                {1, 1024},
                                {1, 1024},
                                {1, 64},
                                {1, INT32_MAX},
                                {1, 65535},
                                {1, 65535},
                                {0, INT32_MAX}}};
}

// ---- Ranges at a place.

static Range range_at(const Analysis *a, const Node *node, const Block *block, int depth);

static bool is_comparison(const Node *node)
{
    return node->op >= OP_EQ_INT && node->op <= OP_LE_INT && type_has_range(node_arg(node, 0)->type);
}

// One arm of a select, which its condition may say more about, as in min and max.
static Range arm(const Analysis *a, const Node *select, bool truth, const Block *block, int depth)
{
    const Node *test = node_arg(select, 0), *value = node_arg(select, truth ? 1 : 2);
    Range range = range_at(a, value, block, depth);
    for (int side = 0; is_comparison(test) && side < 2; side++)
        if (node_arg(test, side) == value)
            range = range_compared(test->op, side, truth, range, range_at(a, node_arg(test, 1 - side), block, depth));
    return range;
}

// The node's true result, from its operands' ranges in `block`.
static Range computed(const Analysis *a, const Node *node, const Block *block, int depth)
{
    Op op = node->op;
    if (a->given && a->given[node->id])
        return *a->given[node->id];
    if (op == OP_KERNEL_INDEX && node_arg(node, 0)->value.bits < KERNEL_INDEX_COUNT)
        return a->inputs->indices[node_arg(node, 0)->value.bits];
    if (op >= OP_COUNT_ONES && op <= OP_TRAILING_ZEROS)
        return (Range){0, 8 * (Wide)node_arg(node, 0)->type->size};
    if (op == OP_SELECT) {
        Range test = range_at(a, node_arg(node, 0), block, depth);
        return hull(test.high ? arm(a, node, true, block, depth) : empty,
                    test.low ? empty : arm(a, node, false, block, depth));
    }
    if (!op_is_arithmetic(op) || !type_has_range(vec_last(&node->args)->type))
        return unbounded;
    Range y = range_at(a, vec_last(&node->args), block, depth);
    if (op == OP_CONVERT || op == OP_BITCAST || is_empty(y))
        return y;
    if (op == OP_NOT_INT)
        return node->type->scalar == SCALAR_BOOL ? (Range){1 - y.high, 1 - y.low} : (Range){-1 - y.high, -1 - y.low};
    Range x = range_at(a, node_arg(node, 0), block, depth);
    return is_empty(x) ? x : range_binary(node, x, y);
}

static Range wrapped(Range range, const Type *type)
{
    return is_empty(range) ? empty : is_within(range, range_of_type(type)) ? range : range_of_type(type);
}

// A counter that goes up in fixed steps from a fixed start takes only some of the values in its range.
static Range on_stride(const Analysis *a, const Node *phi, Range range)
{
    if (phi->args.count != 2 || !phi->block->loop || phi->block->loop->header != phi->block || a->is_growing)
        return range;
    int entry = block_pred_index(phi->block, phi->block->loop->preheader);
    const Node *next = node_arg(phi, 1 - entry);
    if (next->op != OP_ADD_INT || node_arg(next, 0) != phi || loop_contains(phi->block->loop, node_arg(next, 1)->block))
        return range;
    if (a->ranges[next->id].low == range_of_type(next->type).low) // it may wrap
        return range;
    Range start = range_at(a, node_arg(phi, entry), phi->block, 0),
          step = range_at(a, node_arg(next, 1), phi->block, 0);
    if (start.low == start.high && step.low == step.high && step.low > 1 && range.high > start.low)
        range.high -= (range.high - start.low) % step.low;
    return range;
}

static Range range_at(const Analysis *a, const Node *node, const Block *block, int depth)
{
    int64_t integer;
    if (node_is_integer(node, &integer)) {
        Wide value = node->type->scalar == SCALAR_SIGNED ? (Wide)integer : (Wide)(uint64_t)integer;
        return (Range){value, value};
    }
    if (!node->block)
        return range_of_type(node->type);
    Range range = a->ranges[node->id];
    const Range *bound = a->keys[node->id] ? snapshot_get(a->places[block->id].bounds, a->keys[node->id]) : NULL;
    if (bound)
        range = overlap(range, *bound);
    if (node->op == OP_PHI)
        return on_stride(a, node, range);
    if (depth > 0 && node->block != block && range.low < range.high)
        range = overlap(range, wrapped(computed(a, node, block, depth - 1), node->type));
    return range;
}

// ---- What a branch says.

static void add_bound(Analysis *a, const Node *node, const Block *from, Range range)
{
    Range known = range_at(a, node, from, 0);
    if (!node->block || is_within(known, range))
        return;
    if (!a->keys[node->id])
        a->keys[node->id] = ++a->key_count;
    Range *bound = ARENA_NEW(&a->arena, Range);
    *bound = overlap(known, range);
    Snapshot *bounds = &a->places[from->id].bounds;
    *bounds = snapshot_with(&a->arena, *bounds, a->keys[node->id], bound);
    // The same goes for what the node was computed from by a step that can be undone.
    const Node *last = node->args.count ? vec_last(&node->args) : node;
    if (node->op == OP_ADD_INT && last->op == OP_CONSTANT &&
        is_within(computed(a, node, from, 0), range_of_type(node->type))) {
        Wide c = range_at(a, last, from, 0).low;
        add_bound(a, node_arg(node, 0), from, (Range){range.low - c, range.high - c});
    }
    if ((node->op == OP_CONVERT || node->op == OP_BITCAST) && type_has_range(last->type) &&
        node->type->scalar != SCALAR_BOOL &&
        (is_within(range_at(a, last, from, 0), range_of_type(node->type)) ||
         (last->type->size == node->type->size && is_within(range, range_of_type(last->type)))))
        add_bound(a, last, from, range);
}

static void assume(Analysis *a, const Node *test, bool truth, const Block *from, int depth)
{
    if (is_comparison(test)) {
        Range x = range_at(a, node_arg(test, 0), from, LOOK_THROUGH),
              y = range_at(a, node_arg(test, 1), from, LOOK_THROUGH);
        add_bound(a, node_arg(test, 0), from, range_compared(test->op, 0, truth, x, y));
        add_bound(a, node_arg(test, 1), from, range_compared(test->op, 1, truth, y, x));
    } else if (depth > 0 && test->op == (truth ? OP_AND_INT : OP_OR_INT)) {
        assume(a, node_arg(test, 0), truth, from, depth - 1);
        assume(a, node_arg(test, 1), truth, from, depth - 1);
    } else if (depth > 0 && test->op == OP_NOT_INT) {
        assume(a, node_arg(test, 0), !truth, from, depth - 1);
    } else if (depth > 0 && test->op == OP_SELECT) {
        Range which = range_at(a, node_arg(test, 0), from, LOOK_THROUGH);
        if (which.low == which.high)
            assume(a, node_arg(test, which.low ? 1 : 2), truth, from, depth - 1);
    }
}

// ---- The passes.

static bool is_taken(const Analysis *a, const Block *from, const Block *to)
{
    return a->places[from->id].leaves[from->next[0] != to];
}

static bool is_reached(const Analysis *a, const Block *block)
{
    vec_each(pred, &block->preds)
        if (is_taken(a, pred, block))
            return true;
    return block->id == 0;
}

static Range widened(Range old, Range grown, const Type *type)
{
    const Wide thresholds[] = {0, 1, INT32_MAX, (Wide)1 << 62};
    Range result = range_of_type(type);
    for (int i = 0; i < COUNT_OF(thresholds); i++) {
        result.low = thresholds[i] <= grown.low ? thresholds[i] : result.low;
        result.high = thresholds[i] >= grown.high ? MIN_OF(result.high, thresholds[i]) : result.high;
    }
    return (Range){grown.low < old.low ? result.low : old.low, grown.high > old.high ? result.high : old.high};
}

static void update_phi(Analysis *a, const Node *phi)
{
    const Block *block = phi->block;
    Range old = a->ranges[phi->id], range = empty;
    vec_each(pred, &block->preds)
        if (is_taken(a, pred, block))
            range = hull(range, range_at(a, node_arg(phi, pred_at), pred, LOOK_THROUGH));
    if (block->loop && block->loop->header == block && !is_empty(old)) {
        range = a->is_growing ? widened(old, hull(old, range), phi->type) : overlap(old, range);
        a->has_changed |= range.low != old.low || range.high != old.high;
    }
    a->ranges[phi->id] = range;
}

static void visit_block(Analysis *a, const Block *block)
{
    Place *place = &a->places[block->id];
    place->bounds = block->dominator ? a->places[block->dominator->id].bounds : (Snapshot){0};
    const Block *pred = block->preds.count == 1 ? block->preds.items[0] : NULL;
    if (pred && pred->end->op == OP_BRANCH)
        assume(a, node_arg(pred->end, 0), pred->next[0] == block, block, LOOK_THROUGH);
    vec_each(phi, &block->phis)
        if (type_has_range(phi->type))
            update_phi(a, phi);
    vec_each(node, &block->nodes)
        if (type_has_range(node->type) && node->op != OP_PARAMETER)
            a->ranges[node->id] = wrapped(computed(a, node, block, LOOK_THROUGH), node->type);
    Range test =
        block->end->op == OP_BRANCH ? range_at(a, node_arg(block->end, 0), block, LOOK_THROUGH) : (Range){1, 1};
    bool leaves[] = {test.high == 1 && !is_empty(test), test.low == 0 && !is_empty(test)};
    for (int i = 0; i < 2; i++) {
        a->has_changed |= leaves[i] && !place->leaves[i] && block->next[i] && block->next[i]->id <= block->id;
        place->leaves[i] = leaves[i] || (a->is_growing && place->leaves[i]);
    }
}

static void settle_loop(Analysis *a, const Loop *loop);

// The blocks are the graph's, or else those of `loop`.
static void visit_blocks(Analysis *a, const Blocks *blocks, const Loop *loop)
{
    for (int i = 0; i < blocks->count; i++) {
        const Block *block = blocks->items[i];
        if (block->loop != loop) {
            settle_loop(a, block->loop);
            i += block->loop->blocks.count - 1;
        } else if (is_reached(a, block)) {
            visit_block(a, block);
        } else {
            a->places[block->id] = (Place){0};
        }
    }
}

// The loop round this one also needs another turn if this one has changed.
static void grow_loop(Analysis *a, const Loop *loop)
{
    bool has_changed = false;
    do {
        has_changed |= a->has_changed;
        a->has_changed = false;
        visit_blocks(a, &loop->blocks, loop);
    } while (a->has_changed);
    a->has_changed = has_changed;
}

// Nothing may shrink until the outermost loop has stopped growing.
static void settle_loop(Analysis *a, const Loop *loop)
{
    if (loop->outer && a->is_growing) {
        grow_loop(a, loop);
    } else if (loop->outer) {
        visit_blocks(a, &loop->blocks, loop);
    } else {
        a->is_growing = true;
        grow_loop(a, loop);
        a->is_growing = false;
        for (int turn = 0; turn < SHRINKING_TURNS; turn++)
            visit_blocks(a, &loop->blocks, loop);
    }
}

// ---- Claims.

static uint8_t truth_claim(Range test)
{
    return test.low != test.high ? 0 : test.low ? CLAIM_TRUE : CLAIM_FALSE;
}

static uint8_t claims_on(const Analysis *a, const Node *node)
{
    const Block *block = node->block;
    Op op = node->op;
    uint8_t claims = 0;
    if (op == OP_BRANCH || op == OP_SELECT)
        claims = truth_claim(range_at(a, node_arg(node, 0), block, LOOK_THROUGH));
    if (op == OP_CONVERT && node->type->scalar == SCALAR_FLOAT && type_has_range(node_arg(node, 1)->type))
        return is_within(range_at(a, node_arg(node, 1), block, LOOK_THROUGH), (Range){INT32_MIN, INT32_MAX})
                   ? CLAIM_FITS_32
                   : 0;
    if (!type_has_range(node->type) || (!op_is_arithmetic(op) && op != OP_PHI && op != OP_SELECT))
        return claims;
    if (is_comparison(node))
        claims = truth_claim(a->ranges[node->id]);
    Range all = op == OP_PHI ? a->ranges[node->id] : computed(a, node, block, LOOK_THROUGH);
    claims |= is_within(all, range_of_type(node->type)) ? CLAIM_EXACT : 0;
    for (int i = 0; op != OP_PHI && op != OP_SELECT && i < node->args.count; i++)
        if (type_has_range(node_arg(node, i)->type))
            all = hull(all, range_at(a, node_arg(node, i), block, LOOK_THROUGH));
    claims |= is_within(all, (Range){INT32_MIN, INT32_MAX}) ? CLAIM_FITS_32 : 0;
    return claims | ((op == OP_DIV_INT || op == OP_REM_INT) && all.low >= 0 ? CLAIM_NONNEGATIVE : 0);
}

static Analysis analyse(const Graph *graph, const Inputs *inputs)
{
    Analysis a = {.inputs = inputs};
    a.ranges = ARENA_ARRAY(&a.arena, Range, graph->node_count);
    a.given = inputs->tests.count ? ARENA_ARRAY(&a.arena, const Range *, graph->node_count) : NULL;
    a.keys = ARENA_ARRAY(&a.arena, int, graph->node_count);
    a.places = ARENA_ARRAY(&a.arena, Place, graph->blocks.count);
    vec_each(test, &inputs->tests)
        a.given[test->id] = &inputs->answers[test_at];
    vec_each(block, &graph->blocks)
        for (int i = 0; i < block_length(block); i++)
            a.ranges[block_node(block, i)->id] = empty;
    vec_each(param, &graph->params)
        if (type_has_range(param->type))
            a.ranges[param->id] = inputs->params ? inputs->params[param_at] : range_of_type(param->type);
    visit_blocks(&a, &graph->blocks, NULL);
    return a;
}

void find_claims(const Graph *graph, const Inputs *inputs, uint8_t *claims)
{
    Analysis a = analyse(graph, inputs);
    // Anything may be said of a block that never runs, which lets such a launch use any variant of it.
    vec_each(block, &graph->blocks) {
        bool may_run = is_reached(&a, block);
        for (int i = 0; i < block_length(block); i++)
            claims[block_node(block, i)->id] = may_run ? claims_on(&a, block_node(block, i)) : CLAIM_NEVER_RUNS;
    }
    arena_free(&a.arena);
}

static bool add_footprint(const Analysis *a, const Graph *graph, const Node *access, Footprint *footprints)
{
    vec_each(param, &graph->params) {
        if (param != node_arg(access, 1))
            continue;
        Range index = range_at(a, node_arg(access, 2), access->block, LOOK_THROUGH);
        Wide size = type_stride(pointer_element(param->type));
        footprints[param_at].bytes =
            hull(footprints[param_at].bytes, (Range){index.low * size, (index.high + 1) * size - 1});
        footprints[param_at].is_written |= access->op == OP_STORE;
        return true;
    }
    return false;
}

bool find_footprints(const Graph *graph, const Inputs *inputs, Footprint *footprints)
{
    Analysis a = analyse(graph, inputs);
    bool is_known = true;
    for (int i = 0; i < graph->params.count; i++)
        footprints[i] = (Footprint){empty, false};
    vec_each(block, &graph->blocks) {
        for (int i = 0; is_reached(&a, block) && i < block->nodes.count; i++) {
            const Node *node = block->nodes.items[i];
            if (node->op == OP_LOAD || node->op == OP_STORE)
                is_known &= add_footprint(&a, graph, node, footprints);
            else
                is_known &= !(node->effects & (FX_READS | FX_WRITES));
        }
    }
    arena_free(&a.arena);
    return is_known;
}
