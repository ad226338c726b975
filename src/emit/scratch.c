// scratch.c: freeing a kernel's dead temporary arrays.
//
// Before anything that may allocate scratch memory, a function hands the allocator
// every pointer that it still needs, and the blocks made since the function began
// that none of them points into are freed. Older blocks are its callers' business.
// A pointer that is kept in memory would be missed, so a kernel that stores one
// frees nothing.
#include "emit/emitter.h"

static bool holds_pointer(const Type *type)
{
    for (int i = 0; type->is_bits && i < type->field_count; i++)
        if (holds_pointer(type->fields[i].type))
            return true;
    return type->scalar == SCALAR_POINTER;
}

static bool stores_pointer(const Node *node)
{
    int first = node->op == OP_ALLOCATE ? 0 : node->args.count - 1;
    if (node->op != OP_ALLOCATE && node->op != OP_STORE && node->op != OP_WRITE_FIELD)
        return false;
    for (int i = first; i < node->args.count; i++)
        if (holds_pointer(node_arg(node, i)->type))
            return true;
    return false;
}

static bool is_allocation(const Node *node)
{
    return node->op == OP_DEVICE_CALL && strcmp(node_arg(node, 0)->value.symbol->text, "scratch_new") == 0;
}

static bool any_node(const Graphs *graphs, bool (*test)(const Node *))
{
    vec_each(graph, graphs)
        vec_each(block, &graph->blocks)
            vec_each(node, &block->nodes)
                if (test(node))
                    return true;
    return false;
}

ScratchUse scratch_use(const Graphs *graphs)
{
    if (!any_node(graphs, is_allocation))
        return SCRATCH_UNUSED;
    return any_node(graphs, stores_pointer) ? SCRATCH_GROWS : SCRATCH_RECYCLED;
}

static void add_pointers(Emitter *e, Text *roots, int *count, const char *value, const Type *type)
{
    if (type->scalar == SCALAR_POINTER) {
        text_format(roots, "%s, ", value);
        ++*count;
    }
    for (int i = 0; type->is_bits && i < type->field_count; i++)
        if (holds_pointer(type->fields[i].type))
            add_pointers(e, roots, count, formatted(e, "%s%s", value, c_member(e, type, i)), type->fields[i].type);
}

// The nodes whose values are needed by `node` or after it.
static void find_live(const Liveness *liveness, const Node *node, Map *live, Nodes *order)
{
    const Block *block = node->block;
    vec_each(value, &liveness->crossing) {
        if (is_live(liveness, liveness->leaving[block->id], value)) {
            map_put(live, value, value);
            vec_push(order, value);
        }
    }
    for (int i = block_length(block) - 1;; i--) {
        Node *user = block_node(block, i);
        map_remove(live, user);
        vec_each(arg, &user->args) {
            if (arg->block && !map_get(live, arg)) {
                map_put(live, arg, arg);
                vec_push(order, arg);
            }
        }
        if (user == node)
            return;
    }
}

void emit_scratch_entry(Emitter *e)
{
    e->liveness = liveness_of(&e->arena, e->graph); // a sweep must know all that is live
    text_add(&e->locals, "    u64 scratch_since = kiln_scratch_serial(kt);\n");
}

void emit_scratch_sweep(Emitter *e, const Node *node)
{
    if (node->op != OP_INVOKE && !is_allocation(node))
        return;
    Map live = {0};
    Nodes order = {0};
    Text roots = {0};
    int count = 0;
    find_live(&e->liveness, node, &live, &order);
    vec_each(value, &order)
        if (map_get(&live, value) && value->op != OP_PARAMETER)
            add_pointers(e, &roots, &count, c_value(e, value), value->type);
    line(e, "{ char *roots[] = {%s0}; kiln_scratch_sweep(kt, scratch_since, roots, %d); }", text_string(&roots), count);
    text_free(&roots);
    vec_free(&order);
    map_free(&live);
}
