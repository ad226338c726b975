// ownership.c: a reference is borrowed if something else is sure to keep it alive wherever it is used.
//
// Parameters and constants last for the whole call, and so does whatever is only ever a part of them. A reference
// loaded from an owned one, its keeper, is good while that is live. If it came from a place that can change, it is
// also fragile: good only until something might overwrite a reference.
#include "emit/ownership.h"

typedef struct {
    bool is_owned, is_lasting, is_fragile;
    const Node *keeper;
    Bits companions; // the references that are live at every use; NULL until one is found
} Reference;

typedef struct {
    Arena *arena;
    const Liveness *liveness;
    Nodes nodes;
    int *numbers; // by node: 1 + where it is in `nodes`, or 0
    Reference *references;
    Bits endangered; // live while a reference may be overwritten
} Analysis;

bool access_is_boxed(const Node *access)
{
    if (access->op == OP_LOAD || access->op == OP_STORE)
        return !pointer_element(node_arg(access, 1)->type)->is_bits;
    return offset_is_boxed(node_arg(access, 0)->type, access->offset);
}

// A short counted loop ends soon enough, and a poll would keep it from being vectorised.
bool loop_is_polled(const Loop *loop)
{
    if (loop->is_brief)
        return false;
    bool is_counted = false;
    vec_each(block, &loop->blocks) {
        if (block->loop != loop)
            return true;
        vec_each(node, &block->nodes)
            if (node->effects & (FX_CALLS | FX_ALLOCATES) && !(node->flags & NODE_IS_LOCAL))
                return true;
    }
    const Node *end = loop->header->end;
    if (end->op == OP_BRANCH && (node_arg(end, 0)->op == OP_LT_INT || node_arg(end, 0)->op == OP_LE_INT))
        vec_each(arg, &node_arg(end, 0)->args)
            is_counted |= arg->op == OP_PHI && arg->block == loop->header && vec_last(&arg->args)->op == OP_ADD_INT;
    return !is_counted;
}

static bool may_be_counted(const Node *node)
{
    return !node->type->is_concrete || node->type->storage == STORED_COUNTED;
}

static Reference *reference_of(const Analysis *a, const Node *node)
{
    return node->block && a->numbers[node->id] ? &a->references[a->numbers[node->id] - 1] : NULL;
}

static void number_references(Analysis *a, const Graph *graph)
{
    vec_each(block, &graph->blocks) {
        for (int i = 0; i < block_length(block); i++) {
            Node *node = block_node(block, i);
            if (!node->type->is_bits && may_be_counted(node) && !(node->flags & NODE_IS_LOCAL)) {
                vec_push_in(a->arena, &a->nodes, node);
                a->numbers[node->id] = a->nodes.count;
            }
        }
    }
    a->references = ARENA_ARRAY(a->arena, Reference, a->nodes.count);
    a->endangered = bits_new(a->arena, a->nodes.count);
}

// ---- References that last.

static bool lasts(const Analysis *a, const Node *node)
{
    const Reference *reference = reference_of(a, node);
    return reference ? reference->is_lasting : !node->block || !may_be_counted(node);
}

static bool stays_lasting(const Analysis *a, const Node *node)
{
    vec_each(arg, &node->args)
        if (!lasts(a, arg))
            return false;
    Op op = node->op;
    return op == OP_PARAMETER || op == OP_PHI || op == OP_SELECT || op == OP_CAST || op == OP_EXTRACT;
}

// Starts from "all of them", so that a cycle of phis can last.
static void find_lasting(Analysis *a)
{
    for (int i = 0; i < a->nodes.count; i++)
        a->references[i].is_lasting = true;
    for (bool changed = true; changed;) {
        changed = false;
        vec_each(node, &a->nodes) {
            if (a->references[node_at].is_lasting && !stays_lasting(a, node)) {
                a->references[node_at].is_lasting = false;
                changed = true;
            }
        }
    }
}

// ---- What is live where.

static bool may_overwrite_reference(const Node *node)
{
    if (node->op == OP_WRITE_FIELD || node->op == OP_STORE)
        return access_is_boxed(node);
    return node->effects & FX_CALLS || node->op == OP_SET_GLOBAL ||
           (node->op == OP_BUILTIN && node->effects & FX_WRITES);
}

static void note_use(Analysis *a, const Node *node, const uint64_t *live)
{
    Reference *reference = reference_of(a, node);
    int words = bits_words(a->nodes.count);
    if (reference && !reference->companions)
        reference->companions = arena_copy(a->arena, live, (size_t)words * sizeof *live);
    for (int w = 0; reference && w < words; w++)
        reference->companions[w] &= live[w];
}

// Takes `live` from after the node to before it.
static void step_back(Analysis *a, const Node *node, Bits live)
{
    if (reference_of(a, node))
        bits_remove(live, a->numbers[node->id] - 1);
    // These two go on using their operands after they have overwritten something; the runtime copies a call's.
    bool needs_operands = node->op == OP_INVOKE || node->op == OP_BUILTIN;
    if (!needs_operands && may_overwrite_reference(node))
        bits_merge(a->endangered, live, NULL, a->nodes.count);
    vec_each(arg, &node->args)
        if (reference_of(a, arg))
            bits_add(live, a->numbers[arg->id] - 1);
    if (needs_operands && may_overwrite_reference(node))
        bits_merge(a->endangered, live, NULL, a->nodes.count);
    vec_each(arg, &node->args)
        note_use(a, arg, live);
}

// A poll may run finalizers, which can overwrite anything.
static void walk_back(Analysis *a, const Block *block, Bits live)
{
    memset(live, 0, (size_t)bits_words(a->nodes.count) * sizeof *live);
    vec_each(node, &a->nodes)
        if (is_live(a->liveness, a->liveness->leaving[block->id], node))
            bits_add(live, node_at);
    for (int i = 0; i < block_successors(block); i++) {
        const Block *next = block->next[i];
        if (next->id <= block->id && loop_is_polled(next->loop))
            bits_merge(a->endangered, live, NULL, a->nodes.count);
        vec_each(phi, &next->phis)
            note_use(a, node_arg(phi, block_pred_index(next, block)), live);
    }
    for (int i = block_length(block) - 1; i >= block->phis.count; i--)
        step_back(a, block_node(block, i), live);
}

// ---- Deciding.

// False if the node has nothing to borrow from.
static bool find_keeper(const Analysis *a, const Node *node, Reference *reference)
{
    reference->is_fragile = node->op != OP_EXTRACT && node->op != OP_CAST;
    if (node->op == OP_GET_GLOBAL)
        return !(node->effects & FX_THROWS);
    if (reference->is_fragile && node->op != OP_READ_FIELD && node->op != OP_LOAD)
        return false;
    const Node *source = node_arg(node, 0);
    const Reference *from = reference_of(a, source);
    if (!from)
        return source->op == OP_CONSTANT && is_object(source->type);
    reference->keeper = from->is_owned ? source : from->keeper;
    reference->is_fragile |= !from->is_owned && from->is_fragile;
    return true;
}

// The keeper has to be live at each of the node's uses already: borrowing never makes anything live longer.
static bool can_borrow(const Analysis *a, const Node *node, Reference *reference)
{
    if (reference->is_lasting)
        return true;
    if (node->flags & NODE_IS_EXPOSED || !find_keeper(a, node, reference) ||
        (reference->is_fragile && bits_has(a->endangered, a->numbers[node->id] - 1)))
        return false;
    return !reference->keeper || !reference->companions ||
           bits_has(reference->companions, a->numbers[reference->keeper->id] - 1);
}

// References that are used in their own block only take turns at a place.
static void assign_places(const Analysis *a, const Block *block, Ownership *ownership, Nodes *shared)
{
    bool is_taken[shared->count + block_length(block)];
    memset(is_taken, 0, sizeof is_taken);
    for (int i = 0; i < block_length(block); i++) {
        Node *node = block_node(block, i);
        bool is_owned = reference_of(a, node) && reference_of(a, node)->is_owned;
        if (is_owned && (a->liveness->place[node->id] || node->op == OP_PHI || node->flags & NODE_IS_EXPOSED)) {
            ownership->places[node->id] = ++ownership->place_count;
        } else if (is_owned) {
            int k = 0;
            while (is_taken[k])
                k++;
            if (k == shared->count)
                vec_push_in(a->arena, shared, node);
            ownership->places[node->id] =
                shared->items[k] == node ? ++ownership->place_count : ownership->places[shared->items[k]->id];
            is_taken[k] = true;
        }
        vec_each(arg, &node->args)
            vec_each(first, shared)
                if (arg->block && a->liveness->last_user[arg->id] == node &&
                    ownership->places[arg->id] == ownership->places[first->id])
                    is_taken[first_at] = false;
    }
}

Ownership ownership_of(Arena *arena, const Graph *graph, const Liveness *liveness)
{
    Analysis a = {.arena = arena, .liveness = liveness, .numbers = ARENA_ARRAY(arena, int, graph->node_count)};
    number_references(&a, graph);
    find_lasting(&a);
    Bits live = bits_new(arena, a.nodes.count + 1);
    vec_each(block, &graph->blocks)
        walk_back(&a, block, live);
    vec_each(node, &a.nodes)
        a.references[node_at].is_owned = !can_borrow(&a, node, &a.references[node_at]);
    Ownership ownership = {.places = ARENA_ARRAY(arena, int, graph->node_count)};
    Nodes shared = {0}; // the first user of each such place
    vec_each(block, &graph->blocks)
        assign_places(&a, block, &ownership, &shared);
    return ownership;
}
