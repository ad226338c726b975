// version.c: gives a counted loop a copy without the checks that can be made once, before it starts.
//
// A comparison whose one side moves in equal steps with the counter holds on every turn if it holds on the first
// and the last, and that side does not wrap in between. The copy runs if all such tests pass. It ends by entering
// the original with its variables, which leaves at once, so the code after the loop needs no change.
#include "opt/counted.h"
#include "opt/passes.h"

enum { MAX_LOOP_NODES = 400, MAX_DEPTH = 8, MAX_SLOPE = 1 << 20, TURN_BITS = 40 };

typedef struct {
    Node *test;
    bool truth;
    int side; // the operand that moves; -1 if the test is the same on every turn
    int64_t slope;
} Check;

typedef struct {
    Counted counted;
    Blocks blocks; // the loop's, and the cold ones that it leads to
    VEC(Check) checks;
} Versioning;

// False if the loop is large or not innermost, or has another way out than its header and its throws.
static bool gather_blocks(Versioning *v)
{
    int size = 0;
    const Block *body = v->counted.loop->header->next[0];
    vec_each(block, &v->counted.graph->blocks) {
        if (block != v->counted.loop->header && !block_dominates(body, block))
            continue;
        if (block->loop != v->counted.loop && !block->is_cold)
            return false;
        for (int i = 0; block != v->counted.loop->header && i < block_successors(block); i++)
            if (block->next[i] != v->counted.loop->header && !block_dominates(body, block->next[i]))
                return false;
        vec_push(&v->blocks, block);
        size += block_length(block);
    }
    return body != v->counted.loop->header && size <= MAX_LOOP_NODES;
}

// Whether the node grows by `*slope` on each turn, with wrapping.
static bool find_slope(const Versioning *v, const Node *node, int64_t *slope, int depth)
{
    *slope = node == v->counted.counter;
    if (!node_is_word(node) || node == v->counted.counter || counted_is_invariant(&v->counted, node))
        return node_is_word(node);
    int64_t x, y;
    if (depth == MAX_DEPTH)
        return false;
    if (node->op == OP_CONVERT || node->op == OP_BITCAST)
        return find_slope(v, node_arg(node, 1), slope, depth + 1);
    if (node->op < OP_ADD_INT || node->op > OP_MUL_INT || !find_slope(v, node_arg(node, 0), &x, depth + 1))
        return false;
    if (node->op == OP_MUL_INT ? !node_is_integer(node_arg(node, 1), &y)
                               : !find_slope(v, node_arg(node, 1), &y, depth + 1))
        return false;
    if (y <= -MAX_SLOPE || y >= MAX_SLOPE)
        return false;
    *slope = node->op == OP_MUL_INT ? x * y : node->op == OP_ADD_INT ? x + y : x - y;
    return -MAX_SLOPE < *slope && *slope < MAX_SLOPE;
}

static void add_check(Versioning *v, Node *test, bool truth)
{
    Check check = {test, truth, -1, 0};
    if (counted_is_invariant(&v->counted, test)) {
        vec_push(&v->checks, check);
    } else if (test->op == (truth ? OP_AND_INT : OP_OR_INT)) {
        add_check(v, node_arg(test, 0), truth);
        add_check(v, node_arg(test, 1), truth);
    } else if (test->op == OP_NOT_INT) {
        add_check(v, node_arg(test, 0), !truth);
    } else if ((test->op == OP_LT_INT || test->op == OP_LE_INT) && test->block != v->counted.loop->header) {
        check.side = counted_is_invariant(&v->counted, node_arg(test, 0));
        if (counted_is_invariant(&v->counted, node_arg(test, 1 - check.side)) &&
            find_slope(v, node_arg(test, check.side), &check.slope, 0))
            vec_push(&v->checks, check);
    }
}

// A check that only some turns make may well fail on the others.
static void find_checks(Versioning *v)
{
    const Block *header = v->counted.loop->header,
                *latch = header->preds.items[header->preds.items[0] == v->counted.loop->preheader];
    vec_each(block, &v->counted.loop->blocks)
        if (block != header && block->end->op == OP_BRANCH && block_dominates(block, latch) &&
            block->next[0]->is_cold != block->next[1]->is_cold)
            add_check(v, node_arg(block->end, 0), block->next[1]->is_cold);
}

// ---- The test before the loop.

static Node *on_turn(Versioning *v, Node *node, Node *counter)
{
    if (node == v->counted.counter || counted_is_invariant(&v->counted, node))
        return node == v->counted.counter ? counter : node;
    return counted_add(&v->counted, node->op, node->type, on_turn(v, node_arg(node, 0), counter),
                       on_turn(v, node_arg(node, 1), counter));
}

static Node *both(Versioning *v, Node *all, Node *test, bool truth)
{
    return counted_add(&v->counted, OP_AND_INT, all->type, all,
                       truth ? test : counted_add(&v->counted, OP_NOT_INT, all->type, test, NULL));
}

static Node *all_checks_pass(Versioning *v)
{
    const CoreTypes *types = &v->counted.graph->cx->types;
    Type *type = v->counted.counter->type;
    Node *first = node_arg(v->counted.counter, block_pred_index(v->counted.loop->header, v->counted.loop->preheader));
    Node *last = counted_add(&v->counted, OP_SUB_INT, type, v->counted.limit, counted_word(&v->counted, type, 1));
    // With few enough turns nothing wraps twice, so comparing its ends shows whether it has.
    Node *excess = counted_add(&v->counted, OP_SHR_INT, type, counted_add(&v->counted, OP_SUB_INT, type, last, first),
                               counted_word(&v->counted, types->Int64, TURN_BITS));
    Node *all = counted_add(&v->counted, OP_EQ_INT, types->Bool, excess, counted_word(&v->counted, type, 0));
    vec_each(check, &v->checks) {
        all = both(v, all, on_turn(v, check.test, first), check.truth);
        if (check.side < 0)
            continue;
        all = both(v, all, on_turn(v, check.test, last), check.truth);
        Node *ends[] = {on_turn(v, node_arg(check.test, check.side), first),
                        on_turn(v, node_arg(check.test, check.side), last)};
        all =
            both(v, all,
                 counted_add(&v->counted, OP_LE_INT, types->Bool, ends[check.slope < 0], ends[check.slope >= 0]), true);
    }
    return all;
}

// ---- The copy.

static void assume_checks(Versioning *v, Block *copy, Node **copies)
{
    for (int i = 0; i < block_length(copy); i++) {
        Nodes *args = &block_node(copy, i)->args;
        vec_each(arg, args)
            vec_each(check, &v->checks)
                if (arg == (check.side < 0 ? check.test : copies[check.test->id]))
                    args->items[arg_at] =
                        node_constant(v->counted.graph, value_bool(v->counted.graph->cx, check.truth));
    }
}

static void add_version(Versioning *v)
{
    Graph *graph = v->counted.graph;
    Block *header = v->counted.loop->header, *before = v->counted.place = v->counted.loop->preheader;
    int entry = block_pred_index(header, before);
    vec_push_in(graph->arena, &before->end->args, all_checks_pass(v));
    before->end->op = OP_BRANCH;

    Block **blocks = ARENA_ARRAY(graph->arena, Block *, graph->blocks.count);
    Node **copies = ARENA_ARRAY(graph->arena, Node *, graph->node_count);
    blocks_copy(graph, &v->blocks, blocks, copies);
    vec_each(block, &v->blocks)
        assume_checks(v, blocks[block->id], copies);

    Block *passed = counted_block(&v->counted), *failed = counted_block(&v->counted),
          *finished = counted_block(&v->counted), *meeting = counted_block(&v->counted);
    block_link(graph, before, 0, passed);
    block_link(graph, before, 1, failed);
    header_enter_from(blocks[header->id], entry, passed);
    block_link(graph, blocks[header->id], 1, finished);
    block_link(graph, failed, 0, meeting);
    block_link(graph, finished, 0, meeting);
    header_enter_from(header, entry, meeting);
    vec_each(phi, &header->phis) {
        Node *start = graph_node(graph, OP_PHI, phi->type, (Node *[]){node_arg(phi, entry), copies[phi->id]}, 2);
        start->flags = phi->flags;
        start->site = phi->site;
        block_append(graph, meeting, start);
        phi->args.items[entry] = start;
    }
}

void version_loops(Graph *graph)
{
    Blocks headers = {0};
    vec_each(loop, &graph->loops)
        vec_push(&headers, loop->header);
    vec_each(header, &headers) {
        Versioning v = {.counted = {.graph = graph, .loop = header->loop}};
        if (counted_find(&v.counted) && gather_blocks(&v))
            find_checks(&v);
        if (v.checks.count) {
            add_version(&v);
            graph_analyse(graph);
        }
        vec_free(&v.blocks);
        vec_free(&v.checks);
    }
    vec_free(&headers);
}
