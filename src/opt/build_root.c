// build_root.c: starts a graph for a function or a kernel, with its parameters.
#include "opt/activation.h"

Builder builder_new(Inference *in, Arena *arena, const Spec *spec, Map *callees)
{
    Graph *graph = graph_new(in->cx, arena, spec->code->name->text, spec->side);
    graph->arg_count = spec->count;
    graph->result = fact_has_layout(spec->result)     ? spec->result->type
                    : spec->result == in->facts.never ? in->cx->types.Nothing
                                                      : in->cx->types.Any;
    return (Builder){in,
                     &in->facts,
                     in->cx,
                     graph,
                     graph->blocks.items[0],
                     {spec->code->span, graph->name, NULL},
                     .callees = callees};
}

Graph *builder_finish(Builder *b, Node *result)
{
    if (result)
        end_block(b, OP_RETURN, result);
    map_free(&b->tags);
    arena_free(&b->scratch);
    return b->graph;
}

Node *add_parameter(Builder *b, int index, uint32_t offset, Type *type)
{
    Node *node = add_node(b, OP_PARAMETER, type, NULL, 0);
    node->index = index;
    node->offset = offset;
    vec_push_in(b->graph->arena, &b->graph->params, node);
    return node;
}

Graph *build_function(Inference *in, Arena *arena, Spec *spec, Map *callees)
{
    Builder b = builder_new(in, arena, spec, callees);
    if (callees)
        map_put(callees, spec, b.graph);
    Node **args = ARENA_ARRAY(arena, Node *, spec->count);
    for (int i = 0; i < spec->count; i++)
        args[i] = spec->args[i]->kind == FACT_CONSTANT ? node_constant(b.graph, spec->args[i]->value)
                                                       : add_parameter(&b, i, 0, spec->args[i]->type);
    return builder_finish(&b, build_inline(&b, spec, args, false, NULL));
}

// Range analysis sees only scalars, so even a deep tree of views is taken apart. Long tables stay whole.
static bool is_passed_in_parts(const Builder *b, const Type *type)
{
    enum { MAX_FIELDS = 48, MAX_PARAMETERS = 1000 };
    return is_split_up(type) || (type->is_bits && type->field_count && type->field_count <= MAX_FIELDS &&
                                 b->graph->params.count < MAX_PARAMETERS);
}

static Node *add_scalar_parameters(Builder *b, int index, uint32_t offset, const Fact *fact, bool is_whole)
{
    Type *type = fact->type;
    if (fact->kind == FACT_CONSTANT)
        return node_constant(b->graph, fact->value);
    if (!is_passed_in_parts(b, type) || !(is_whole || type->is_bits))
        return add_parameter(b, index, offset, type);
    Node *fields[type->field_count];
    for (int i = 0; i < type->field_count; i++)
        fields[i] =
            add_scalar_parameters(b, index, offset + type->fields[i].offset, fact_field(b->facts, fact, i), false);
    return pack(b, type, fields);
}

Graph *build_kernel(Inference *in, Arena *arena, Spec *spec, Map *callees)
{
    Builder b = builder_new(in, arena, spec, callees);
    b.graph->result = in->cx->types.Nothing;
    Node **args = ARENA_ARRAY(arena, Node *, spec->count);
    for (int i = 0; i < spec->count; i++)
        args[i] = add_scalar_parameters(&b, i, 0, spec->args[i], true);
    bool returns = build_inline(&b, spec, args, false, NULL);
    return builder_finish(&b, returns ? node_constant(b.graph, value_nothing(in->cx)) : NULL);
}
