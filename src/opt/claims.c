// claims.c: rewrites a graph by what range analysis has shown.
//
// Decided tests become constants, and arithmetic that can't wrap is marked. On a GPU,
// where 64-bit integers take two registers and several instructions, whatever fits is
// also done in 32 bits. The casts that this adds mostly cancel when the graph is tidied.
#include "opt/passes.h"
#include "opt/ranges.h"

typedef struct {
    Graph *graph;
    Block *block;
    const Site *site;
} Place;

static Node *add(Place at, Op op, Type *type, Node *const *args, int count)
{
    Node *node = graph_node(at.graph, op, type, args, count);
    node->site = at.site;
    block_append(at.graph, at.block, node);
    return node;
}

static Node *add_cast(Place at, Type *type, Node *x)
{
    if (x->op == OP_UNDEFINED)
        return graph_node(at.graph, OP_UNDEFINED, type, NULL, 0);
    return add(at, OP_CONVERT, type, (Node *[]){node_constant(at.graph, value_type(at.graph->cx, type)), x}, 2);
}

// Rewrites `node` as the same op on `type`, between casts.
static void compute_as(Place at, Node *node, Type *type)
{
    Node *args[3];
    bool is_test = node->type->scalar == SCALAR_BOOL;
    vec_each(arg, &node->args) {
        args[arg_at] = arg->type->scalar == SCALAR_BOOL ? arg : add_cast(at, type, arg);
        if (node->op != OP_SELECT && args[arg_at] != arg) // a select's other operand may not fit
            args[arg_at]->flags |= NODE_NO_OVERFLOW;
    }
    Node *twin = add(at, node->op, is_test ? node->type : type, args, node->args.count);
    twin->flags = type->scalar == SCALAR_SIGNED ? node->flags : 0;
    node->replacement = is_test ? twin : add_cast(at, node->type, twin);
    node->replacement->flags |= is_test ? 0 : NODE_NO_OVERFLOW;
}

static bool is_wide(const Node *node)
{
    const Type *type = vec_last(&node->args)->type;
    return type_has_range(type) && type->size == 8 && (node->type == type || node->type->scalar == SCALAR_BOOL);
}

static bool can_narrow(const Graph *graph, const Node *node, uint8_t claims)
{
    bool is_shift = node->op == OP_SHL_INT || node->op == OP_SHR_INT;
    int64_t amount;
    if (graph->side != SIDE_CUDA || !(claims & CLAIM_FITS_32) || claims == CLAIM_NEVER_RUNS)
        return false;
    if (!(claims & CLAIM_EXACT)) // an unsigned result that wraps below zero is small only as a signed one
        return false;
    if (is_shift)
        return node->type->size == 8 && node_is_integer(node_arg(node, 1), &amount) && amount >= 0 && amount < 32;
    return ((node->op >= OP_ADD_INT && node->op <= OP_LE_INT) || node->op == OP_SELECT || node->op == OP_PHI) &&
           is_wide(node);
}

static void narrow_phi(Graph *graph, Node *phi)
{
    Type *narrow = graph->cx->types.Int32;
    Node *twin = add((Place){graph, phi->block, phi->site}, OP_PHI, narrow, phi->args.items, phi->args.count);
    vec_each(pred, &phi->block->preds)
        twin->args.items[pred_at] = add_cast((Place){graph, pred, phi->site}, narrow, node_arg(phi, pred_at));
    Node *wide = node_constant(graph, value_type(graph->cx, phi->type));
    phi->replacement = graph_node(graph, OP_CONVERT, phi->type, (Node *[]){wide, twin}, 2);
    block_prepend(graph, phi->block, phi->replacement);
}

static bool becomes_float(const Node *node)
{
    return node->op == OP_CONVERT && node->type->scalar == SCALAR_FLOAT && node_arg(node, 1)->type->size == 8;
}

// Before AVX-512, no vector instruction makes floats from 64-bit integers.
static void narrow_operand(Place at, Node *node)
{
    node->args.items[1] = add_cast(at, at.graph->cx->types.Int32, node_arg(node, 1));
    node->args.items[1]->flags |= NODE_NO_OVERFLOW;
}

static void decide_test(Graph *graph, Node *node, uint8_t claims)
{
    if (!(claims & (CLAIM_TRUE | CLAIM_FALSE)) || claims == CLAIM_NEVER_RUNS)
        return;
    Node *answer = node_constant(graph, value_bool(graph->cx, claims & CLAIM_TRUE));
    if (node->op == OP_BRANCH || node->op == OP_SELECT)
        node->args.items[0] = answer;
    else
        node->replacement = answer;
}

static void rewrite_node(Graph *graph, Node *node, uint8_t claims)
{
    const CoreTypes *types = &graph->cx->types;
    Place at = {graph, node->block, node->site};
    decide_test(graph, node, claims);
    if (claims & CLAIM_EXACT && claims != CLAIM_NEVER_RUNS && op_is_arithmetic(node->op))
        node->flags |= NODE_NO_OVERFLOW;
    // Unsigned division is the quicker, and so is 32-bit division on a CPU.
    if (claims & CLAIM_NONNEGATIVE && claims != CLAIM_NEVER_RUNS && node->type->size >= 4)
        compute_as(at, node, claims & CLAIM_FITS_32 ? types->UInt32 : types->UInt64);
    else if (at.graph->side != SIDE_HOST && becomes_float(node) && claims == CLAIM_FITS_32)
        narrow_operand(at, node);
    else if (!node->replacement && can_narrow(graph, node, claims))
        compute_as(at, node, types->Int32);
    block_append(graph, node->block, node);
}

void apply_claims(Graph *graph, const uint8_t *claims)
{
    vec_each(block, &graph->blocks) {
        Nodes nodes = block->nodes;
        block->nodes = (Nodes){0};
        vec_each(node, &nodes)
            rewrite_node(graph, node, claims[node->id]);
        decide_test(graph, block->end, claims[block->end->id]);
    }
    vec_each(block, &graph->blocks)
        for (int i = block->phis.count - 1; i >= 0; i--)
            if (can_narrow(graph, block->phis.items[i], claims[block->phis.items[i]->id]))
                narrow_phi(graph, block->phis.items[i]);
    graph_apply_replacements(graph);
}

void use_ranges(Graph *graph)
{
    uint8_t *claims = mem_alloc((size_t)graph->node_count);
    Inputs inputs = inputs_unknown();
    find_claims(graph, &inputs, claims);
    // A kernel is narrowed when its launch is known, and casts would only blur what is found then.
    for (int i = 0; graph->side != SIDE_HOST && i < graph->node_count; i++)
        claims[i] = claims[i] == CLAIM_NEVER_RUNS ? 0 : claims[i] & ~(CLAIM_FITS_32 | CLAIM_NONNEGATIVE);
    apply_claims(graph, claims);
    free(claims);
}
