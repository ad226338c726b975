// clobbers.c: which nodes may change what a read of a field or a global gives.
#include "opt/passes.h"

// A primitive that is left to its builtin, such as `setfield!` with an unknown name, may write to any field.
static bool may_write_any_field(const Node *node)
{
    return node->effects & FX_CALLS ||
           (node->op == OP_BUILTIN && node->effects & FX_WRITES && node_arg(node, 0)->type->name->builtin->op);
}

// A store with an owner goes to an array's element. These may go anywhere.
static bool writes_through_raw_pointer(const Node *node)
{
    if (node->op == OP_STORE)
        return node_arg(node, 0)->type->is_singleton && pointer_element(node_arg(node, 1)->type)->is_bits;
    return node->op == OP_ATOMIC || (node->op == OP_BUILTIN && node->effects & FX_WRITES);
}

// An object of plain bits, such as a Ref or an MVector, may even be wrapped in an array. Of one that holds references,
// `pointer_from_objref` and @atomic reach the plain fields. The headers of arrays, which C declares, have no address.
static bool may_be_written_by(const Node *node, const Node *read)
{
    const Type *owner = node_arg(read, 0)->type;
    if (!owner->has_values)
        return node->effects & FX_WRITES;
    return owner->name->span.line && !offset_is_boxed(owner, read->offset) && writes_through_raw_pointer(node);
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
    return may_write_any_field(node) || may_be_written_by(node, read);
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
    if (a->op != b->op || a->effects != b->effects || writes_through_raw_pointer(a) != writes_through_raw_pointer(b))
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

// A finalizer can change anything, so it waits for a loop that has a call, across which no read has been kept.
void find_finalizing_loops(const Graph *graph)
{
    vec_each(block, &graph->blocks)
        vec_each(node, &block->nodes)
            for (Loop *loop = block->loop; loop && node->effects & FX_CALLS; loop = loop->outer)
                loop->runs_finalizers = true;
}
