// nodes.c: adding nodes and control flow at the builder's current place.
#include "opt/builder.h"
#include "opt/passes.h"

const Site *current_site(Builder *b)
{
    if (!b->site)
        b->site = arena_copy(b->graph->arena, &b->place, sizeof b->place);
    return b->site;
}

Node *add_node(Builder *b, Op op, Type *type, Node *const *args, int count)
{
    Node *node = graph_node(b->graph, op, type, args, count);
    for (int i = 0; i < count; i++)
        node->args.items[i] = materialise(b, args[i]);
    node->site = current_site(b);
    Node *simpler = node_simplify(b->graph, node);
    if (simpler != node)
        return simpler;
    block_append(b->graph, b->block, node);
    return node;
}

Node *add_binary(Builder *b, Op op, Node *x, Node *y)
{
    Type *type = arithmetic_result(b->cx, op, (Type *[]){x->type, y->type}, 2, NULL);
    return add_node(b, op, type, (Node *[]){x, y}, 2);
}

Node *add_select(Builder *b, Node *condition, Node *x, Node *y)
{
    return add_node(b, OP_SELECT, x->type == y->type ? x->type : b->cx->types.Any, (Node *[]){condition, x, y}, 3);
}

Node *constant_int(Builder *b, int64_t integer)
{
    return node_constant(b->graph, value_int(b->cx, integer));
}

Node *constant_bool(Builder *b, bool truth)
{
    return node_constant(b->graph, value_bool(b->cx, truth));
}

Node *undefined(Builder *b, Type *type)
{
    return graph_node(b->graph, OP_UNDEFINED, type, NULL, 0);
}

void end_block(Builder *b, Op op, Node *operand)
{
    if (operand)
        operand = materialise(b, operand);
    Node *end = b->block->end = graph_node(b->graph, op, b->cx->types.Nothing, &operand, operand != NULL);
    end->block = b->block;
    end->site = current_site(b);
    b->block = NULL;
}

void end_with_jump(Builder *b, Block *target)
{
    block_link(b->graph, b->block, 0, target);
    end_block(b, OP_JUMP, NULL);
}

Block *branch_on(Builder *b, Node *condition)
{
    Block *from = b->block;
    if (condition->op == OP_CONSTANT) {
        b->block = condition->value.bits ? from : NULL;
        return condition->value.bits ? NULL : from;
    }
    end_block(b, OP_BRANCH, condition);
    for (int i = 0; i < 2; i++)
        block_link(b->graph, from, i, block_new(b->graph));
    b->block = from->next[0];
    return from->next[1];
}

void throw_struct(Builder *b, const char *type_name, Node *const *fields, int count)
{
    Value type = module_get(b->cx, b->cx->core, type_name);
    bool is_declared = type.type == b->cx->types.DataType && type.as_type->field_count == count;
    Node *exception = is_declared ? pack(b, type.as_type, fields)
                                  : node_constant(b->graph, value_symbol(b->cx, symbol_of(b->cx, type_name)));
    add_node(b, OP_THROW, b->cx->types.Nothing, &exception, 1);
    end_block(b, OP_UNREACHABLE, NULL);
}
