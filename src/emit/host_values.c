// host_values.c: constants, boxing and counting in host code.
#include "emit/host.h"

// Only recent constants are searched: a repeat costs a word, and a full search would be quadratic.
int constant_number(Emitter *e, Value value)
{
    enum { RECENT = 64 };
    Constants *constants = &((HostUnit *)e->unit)->constants;
    for (int i = constants->count - 1; i >= 0 && i > constants->count - RECENT; i--)
        if (constants->items[i].type == value.type && constants->items[i].bits == value.bits)
            return i;
    vec_push(constants, value);
    return constants->count - 1;
}

const char *pointer_to(Emitter *e, const void *thing)
{
    return formatted(e, "POINTER(%d)", constant_number(e, (Value){.pointer = (void *)thing}));
}

const char *box(Emitter *e, const Type *type, const char *variable)
{
    if (!type->is_bits)
        return is_object(type) ? formatted(e, "of_object(%s)", variable) : variable;
    if (is_ghost(type))
        return formatted(e, "(Value){%s, 0}", pointer_to(e, type));
    return formatted(e, "box(rt, %s, &%s, %u)", pointer_to(e, type), variable, type->size);
}

bool boxing_allocates(const Node *node)
{
    return node->block && node->type->is_bits && node->type->storage == STORED_COUNTED;
}

const char *boxed(Emitter *e, const Node *node)
{
    if (node->op == OP_UNDEFINED)
        return "(Value){0}";
    if (node->op == OP_CONSTANT)
        return formatted(e, "CONSTANT(%d)", constant_number(e, node->value));
    return box(e, node->type, formatted(e, "v%d", node->id));
}

const char *owned_as(Emitter *e, const Node *node, const Type *type)
{
    if (type->is_bits)
        return c_value(e, node);
    if (is_object(type))
        return node->op == OP_UNDEFINED ? "(Object *)0" : formatted(e, "retain_object(%s)", c_value(e, node));
    return node->type->is_bits && node->block ? boxed(e, node) : formatted(e, "retain(%s)", boxed(e, node));
}

void fail_if(Emitter *e, const char *condition, const char *first, const Site *site)
{
    line(e, "if (kiln_unlikely(%s)) { %ssite = %d; goto fail; }", condition, first,
         constant_number(e, (Value){.pointer = (void *)site}));
}

void hold_variable(Emitter *e, const Node *node)
{
    line(e, is_object(node->type) ? "held[%d] = v%d;" : "held[%d] = counted(v%d);", held_at(e, node), node->id);
}

void release_variable(Emitter *e, const Node *node)
{
    line(e, "drop(rt, held + %d);", held_at(e, node));
}

void assign_variable(Emitter *e, const Node *node, const char *value)
{
    if (!node->type->is_bits)
        line(e, is_object(node->type) ? "v%d = OBJECT(%s);" : "v%d = %s;", node->id, value);
    else if (!is_ghost(node->type))
        line(e, "unbox(&v%d, %s, %u);", node->id, value, node->type->size);
}

void assign_borrowed(Emitter *e, const Node *node, const char *value)
{
    assign_variable(e, node, value);
    if (is_owned(e, node))
        line(e, "held[%d] = counted(retain(%s));", held_at(e, node), value);
}

void assign_owned(Emitter *e, const Node *node, const char *value)
{
    assign_variable(e, node, value);
    if (is_owned(e, node))
        hold_variable(e, node);
    else if (boxing_allocates(node))
        line(e, "release(rt, %s);", value);
}
