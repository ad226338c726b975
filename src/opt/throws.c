// throws.c: turns each throw, and each host call that never returns, into OP_RAISE with a recipe.
//
// The structs that were built only to be thrown then die, which keeps generated code
// short, and is what lets a kernel throw exceptions that hold strings and types.
#include "opt/passes.h"

typedef struct {
    Graph *graph;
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

static const Recipe *recipe_for(Writer *w, Node *node)
{
    bool is_kernel = w->graph->side != SIDE_HOST;
    if (node->op == OP_CONSTANT)
        return recipe_new(w, RECIPE_CONSTANT, node->value, 0);
    if (node->op == OP_PACK || (is_kernel && node->op == OP_ALLOCATE))
        return recipe_from_args(w, RECIPE_STRUCT, node);
    if (is_kernel && node->op == OP_SELECT && !node->type->is_concrete) // a union has no form in a fault record
        return recipe_from_args(w, RECIPE_CHOICE, node);
    Recipe *recipe = recipe_new(w, RECIPE_LEAF, NO_VALUE, 0);
    while (recipe->leaf < w->leaves.count && w->leaves.items[recipe->leaf] != node)
        recipe->leaf++;
    if (recipe->leaf == w->leaves.count)
        vec_push_in(w->graph->arena, &w->leaves, node);
    return recipe;
}

void outline_throws(Graph *graph)
{
    vec_each(block, &graph->blocks) {
        Node *last = block->end->op == OP_UNREACHABLE && block->nodes.count ? vec_last(&block->nodes) : NULL;
        bool is_call = last && graph->side == SIDE_HOST && last->flags & NODE_NEVER_RETURNS;
        if (!last || (last->op != OP_THROW && !is_call))
            continue;
        Writer w = {.graph = graph};
        last->recipe = recipe_from_args(&w, is_call ? RECIPE_CALL : RECIPE_THROW, last);
        last->op = OP_RAISE;
        last->effects = FX_THROWS;
        last->type = graph->cx->types.Nothing;
        last->args = w.leaves;
    }
    remove_dead_nodes(graph);
}
