// throws.c: turns each throw, and each host call that never returns, into OP_RAISE with a recipe.
//
// The structs that were built only to be thrown then die, which keeps generated code
// short, and is what lets a kernel throw exceptions that hold strings and types.
#include "opt/passes.h"

typedef struct {
    Graph *graph;
    bool *may_change; // in a kernel, by node: whether anything gets the object that could write to it
    Node *raise;
    Nodes leaves;
} Writer;

static Recipe *recipe_new(Writer *w, RecipeKind kind, Value value, int count)
{
    Recipe *recipe = arena_alloc(w->graph->arena, sizeof *recipe + (size_t)count * sizeof(Recipe *));
    *recipe = (Recipe){.kind = kind, .value = value, .count = count};
    return recipe;
}

static const Recipe *recipe_for(Writer *w, Node *node);

static const Recipe *recipe_from_args(Writer *w, RecipeKind kind, const Node *node)
{
    Recipe *recipe = recipe_new(w, kind, value_type(w->graph->cx, node->type), node->args.count);
    vec_each(arg, &node->args)
        recipe->parts[arg_at] = recipe_for(w, arg);
    return recipe;
}

static Node *read_before_raise(Writer *w, Node *object, const Field *field)
{
    Node *read = graph_node(w->graph, field->is_const ? OP_EXTRACT : OP_READ_FIELD, field->type, &object, 1);
    read->offset = field->offset;
    read->site = w->raise->site;
    read->block = w->raise->block;
    vec_last(&read->block->nodes) = read;
    block_append(w->graph, read->block, w->raise);
    return read;
}

// NULL if the field is unset, or holds what a kernel can neither read nor write.
static Node *field_at_raise(Writer *w, Node *object, int index)
{
    const Context *cx = w->graph->cx;
    const Field *field = &object->type->fields[index];
    bool is_handle = field->type == cx->types.String || field->type == cx->types.Symbol;
    if (field->type->is_bits ||
        (field_is_always_set(object->type, index) && (is_handle || is_kernel_object(cx, field->type))))
        return read_before_raise(w, object, field);
    return object->op == OP_ALLOCATE && index < object->args.count ? node_arg(object, index) : NULL;
}

// The host gets a copy of a kernel's mutable object, as it is at the throw.
static const Recipe *recipe_for_object(Writer *w, Node *object)
{
    if (object->op == OP_ALLOCATE && !w->may_change[object->id])
        return recipe_from_args(w, RECIPE_STRUCT, object);
    Recipe *recipe = recipe_new(w, RECIPE_STRUCT, value_type(w->graph->cx, object->type), object->type->field_count);
    for (int i = 0; i < recipe->count; i++) {
        Node *field = field_at_raise(w, object, i);
        if (field)
            recipe->parts[i] = recipe_for(w, field);
        else
            recipe->count = i;
    }
    return recipe;
}

static const Recipe *recipe_for(Writer *w, Node *node)
{
    bool is_kernel = w->graph->side != SIDE_HOST;
    if (node->op == OP_CONSTANT)
        return recipe_new(w, RECIPE_CONSTANT, node->value, 0);
    if (node->op == OP_PACK)
        return recipe_from_args(w, RECIPE_STRUCT, node);
    if (is_kernel && node->block && is_kernel_object(w->graph->cx, node->type))
        return recipe_for_object(w, node);
    if (is_kernel && node->op == OP_SELECT && !node->type->is_concrete) // a union has no form in a fault record
        return recipe_from_args(w, RECIPE_CHOICE, node);
    Recipe *recipe = recipe_new(w, RECIPE_LEAF, NO_VALUE, 0);
    while (recipe->leaf < w->leaves.count && w->leaves.items[recipe->leaf] != node)
        recipe->leaf++;
    if (recipe->leaf == w->leaves.count)
        vec_push_in(w->graph->arena, &w->leaves, node);
    return recipe;
}

static void find_changing(const Graph *graph, bool *may_change)
{
    vec_each(block, &graph->blocks) {
        for (int i = 0; i < block_length(block); i++) {
            const Node *user = block_node(block, i);
            Op op = user->op;
            if (op != OP_THROW && op != OP_PACK && op != OP_ALLOCATE && op != OP_READ_FIELD && op != OP_EXTRACT)
                vec_each(arg, &user->args)
                    may_change[arg->id] = true;
        }
    }
}

void outline_throws(Graph *graph)
{
    bool *may_change = mem_alloc((size_t)graph->node_count);
    if (graph->side != SIDE_HOST)
        find_changing(graph, may_change);
    vec_each(block, &graph->blocks) {
        Node *last = block->end->op == OP_UNREACHABLE && block->nodes.count ? vec_last(&block->nodes) : NULL;
        bool is_call = last && graph->side == SIDE_HOST && last->flags & NODE_NEVER_RETURNS;
        if (!last || (last->op != OP_THROW && !is_call))
            continue;
        Writer w = {.graph = graph, .may_change = may_change, .raise = last};
        last->recipe = recipe_from_args(&w, is_call ? RECIPE_CALL : RECIPE_THROW, last);
        last->op = OP_RAISE;
        last->effects = FX_THROWS;
        last->type = graph->cx->types.Nothing;
        last->args = w.leaves;
    }
    free(may_change);
    remove_dead_nodes(graph);
}
