// clobbers.c: which nodes may change what a read of a field or a global gives.
#include "opt/passes.h"

static bool is_foreign_or_call(const Node *node)
{
    return node->effects & FX_CALLS ||
           (node->op == OP_BUILTIN && node->effects & FX_WRITES && node_arg(node, 0)->type->name->builtin->op);
}

// Arrays' headers have no address that a program can store through, but a Ref or an MVector has.
static bool may_be_addressed(const Type *type)
{
    return !type->has_values;
}

bool node_clobbers(const Node *node, const Node *read)
{
    if (node->op == OP_SET_GLOBAL && !(node->effects & FX_CALLS))
        return read->op == OP_GET_GLOBAL && read->binding == node->binding;
    if (read->op == OP_GET_GLOBAL)
        return node->effects & FX_CALLS || node->op == OP_BUILTIN;
    const Type *owner = node_arg(read, 0)->type;
    if (node->op == OP_WRITE_FIELD)
        return node_arg(node, 0)->type == owner && node->offset == read->offset;
    if (node->op == OP_KEEP_ALIVE || node->op == OP_EXPOSE)
        return false;
    return is_foreign_or_call(node) || (node->effects & FX_WRITES && may_be_addressed(owner));
}

bool any_clobbers(const Nodes *writers, const Node *read)
{
    vec_each(writer, writers)
        if (node_clobbers(writer, read))
            return true;
    return false;
}

// Compares all that node_clobbers looks at.
static bool clobber_alike(const Node *a, const Node *b)
{
    if (a->op != b->op || a->effects != b->effects)
        return false;
    if (a->op == OP_SET_GLOBAL)
        return a->binding == b->binding;
    if (a->op == OP_WRITE_FIELD && a->offset != b->offset)
        return false;
    return (a->op != OP_WRITE_FIELD && a->op != OP_BUILTIN) || node_arg(a, 0)->type == node_arg(b, 0)->type;
}

void note_writer(Nodes *writers, Node *node)
{
    if (!(node->effects & (FX_WRITES | FX_CALLS)))
        return;
    vec_each(writer, writers)
        if (clobber_alike(writer, node))
            return;
    vec_push(writers, node);
}
