// lockstep_prepare.c: rewrites a kernel so that more of it is uniform, and its segments can begin at blocks.
#include "opt/lockstep.h"

// `i = first; i += stride` becomes `first + offset`, where only the offset goes round the loop and is often uniform.
static void split_counter(Graph *graph, const Loop *loop, Node *phi)
{
    Block *header = loop->header;
    int entry = block_pred_index(header, loop->preheader);
    Node *next = phi->args.count == 2 ? node_arg(phi, 1 - entry) : phi, *first = node_arg(phi, entry);
    if (next->op != OP_ADD_INT || node_arg(next, 0) != phi || !(next->flags & NODE_NO_OVERFLOW) || !first->block ||
        loop_contains(loop, node_arg(next, 1)->block) || phi->type->scalar != SCALAR_SIGNED || phi->type->size < 4)
        return;
    Node *offset = graph_node(graph, OP_PHI, phi->type, phi->args.items, 2);
    Node *step = graph_node(graph, OP_ADD_INT, phi->type, (Node *[]){offset, node_arg(next, 1)}, 2);
    offset->args.items[entry] = node_constant(graph, (Value){.type = phi->type});
    offset->args.items[1 - entry] = step;
    block_append(graph, header, offset);
    block_append(graph, header->preds.items[1 - entry], step);
    phi->replacement = graph_node(graph, OP_ADD_INT, phi->type, (Node *[]){first, offset}, 2);
    phi->replacement->flags = NODE_NO_OVERFLOW;
    block_prepend(graph, header, phi->replacement);
}

// What a shuffle sends is copied just before it, into an array that nothing overwrites while lanes read it.
static void stage_shuffles(Graph *graph, Block *block)
{
    Nodes nodes = block->nodes;
    block->nodes = (Nodes){0};
    vec_each(node, &nodes) {
        if (node->op == OP_WARP) {
            Node **sent = &node->args.items[2];
            *sent = graph_node(graph, OP_MOVE, (*sent)->type, sent, 1);
            block_append(graph, block, *sent);
        }
        block_append(graph, block, node);
    }
}

// A segment can begin only where a block does. It may have to at a barrier, or at a load that follows a store, and
// may gain by it at costly maths.
static void split_blocks(Graph *graph, const bool *ends_segment)
{
    VEC(int) cuts = {0};
    vec_each(block, &graph->blocks) {
        bool has_stored = false, has_maths = false;
        vec_each(node, &block->nodes) {
            if (node_at > 0 &&
                (is_meeting(node) || (has_stored && node->op == OP_LOAD) || (!has_maths && is_costly_maths(node)) ||
                 ends_segment[block->nodes.items[node_at - 1]->id])) {
                vec_push(&cuts, node_at);
                has_stored = false;
            }
            has_maths |= is_costly_maths(node);
            has_stored |= !is_meeting(node) && node->effects & FX_WRITES;
        }
        while (cuts.count) // from the last, so that each node moves once
            block_split(graph, block, vec_pop(&cuts));
    }
    vec_free(&cuts);
    graph_analyse(graph);
}

// A test that leaves its loop must not overtake the work before it, so a segment may have to begin at a branch. One
// also begins at a loop that is raced.
static void split_before_branches(Graph *graph)
{
    for (int i = graph->blocks.count - 1; i >= 0; i--) {
        Block *block = graph->blocks.items[i];
        bool enters_loop =
            block->end->op == OP_JUMP && block->next[0]->loop && block->next[0]->loop->preheader == block;
        if ((block->end->op == OP_BRANCH || enters_loop) &&
            (is_header(block) && !enters_loop ? has_effects(block) : block->nodes.count + block->phis.count))
            block_split(graph, block, block->nodes.count);
    }
}

// Whether a few steps that can't fail give it from the parameters.
static bool is_fixed(const Node *node, int depth)
{
    if (!node->block || node->op == OP_PARAMETER)
        return true;
    bool is_step = node->op == OP_ADD_PTR || node->op == OP_ADD_INT || node->op == OP_MUL_INT ||
                   node->op == OP_BITCAST ||
                   (node->op == OP_CONVERT && node_arg(node, 1)->type->scalar != SCALAR_FLOAT);
    vec_each(arg, &node->args)
        is_step = is_step && depth > 0 && is_fixed(arg, depth - 1);
    return is_step;
}

static Node *copy_to_entry(Graph *graph, Node *node)
{
    if (!node->block || node->block == graph->blocks.items[0])
        return node;
    Node *copy = graph_node(graph, node->op, node->type, node->args.items, node->args.count);
    vec_each(arg, &node->args)
        copy->args.items[arg_at] = copy_to_entry(graph, arg);
    block_append(graph, graph->blocks.items[0], copy);
    return copy;
}

// Nothing is uniform where threads have gone apart, and an address must be for its additions to be summed.
static void hoist_fixed_addresses(Graph *graph)
{
    enum { FEW_STEPS = 4 };
    vec_each(block, &graph->blocks)
        vec_each(node, &block->nodes)
            if (node->op == OP_ATOMIC && is_fixed(node_arg(node, 1), FEW_STEPS))
                node->args.items[1] = copy_to_entry(graph, node_arg(node, 1));
}

// The value that an address is worked out from, by steps that cost less than keeping their results.
static const Node *root_of_address(const Node *node)
{
    if (node->op == OP_ADD_PTR || node->op == OP_BITCAST ||
        (node->op == OP_CONVERT && node_arg(node, 1)->type->scalar != SCALAR_FLOAT))
        return root_of_address(node_arg(node, 1));
    bool is_arithmetic = node->op == OP_ADD_INT || node->op == OP_SUB_INT || node->op == OP_MUL_INT;
    return is_arithmetic && node_arg(node, 1)->op == OP_CONSTANT ? root_of_address(node_arg(node, 0)) : node;
}

// A loop with an atomic is not vectorised, so the work that finds its place, as a histogram's bin, gets its own loop.
static bool *find_segment_ends(Graph *graph)
{
    bool *ends_segment = ARENA_ARRAY(graph->arena, bool, graph->node_count);
    vec_each(block, &graph->blocks) {
        vec_each(node, &block->nodes) {
            const Node *root = node->op == OP_ATOMIC ? root_of_address(node_arg(node, 1)) : NULL;
            if (root && root->op != OP_LOAD)
                ends_segment[root->id] = true;
        }
    }
    return ends_segment;
}

const bool *prepare_for_lockstep(Graph *graph)
{
    vec_each(loop, &graph->loops)
        for (int i = loop->header->phis.count - 1; i >= 0; i--)
            split_counter(graph, loop, loop->header->phis.items[i]);
    graph_apply_replacements(graph);
    hoist_fixed_addresses(graph);
    remove_dead_nodes(graph);
    vec_each(block, &graph->blocks)
        stage_shuffles(graph, block);
    const bool *ends_segment = find_segment_ends(graph);
    split_before_branches(graph);
    split_blocks(graph, ends_segment);
    return ends_segment;
}
