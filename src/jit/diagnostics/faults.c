// faults.c: which nodes a device can't run, and how to say so in the user's terms.
#include "jit/diagnostics/faults.h"

// The operands that must be known when the kernel is compiled, as a mask.
static unsigned constant_operands(Op op)
{
    switch (op) {
    case OP_KERNEL_INDEX:
    case OP_BARRIER:
    case OP_WARP:
    case OP_DEVICE_PRINT: return 1;
    case OP_SHARED_STATIC:
    case OP_DEVICE_CALL: return 3;
    case OP_DEVICE_ASM: return 7;
    default: return 0;
    }
}

static bool describe_bad_constant(Fault *f)
{
    const Node *node = f->node;
    for (int i = 0; i < node->args.count && i < 3; i++) {
        if (!(constant_operands(node->op) >> i & 1) || node_arg(node, i)->op == OP_CONSTANT)
            continue;
        if (node->op == OP_SHARED_STATIC)
            return fault_is(f, "the size of a static shared array must be a constant",
                            "use a `const`, a literal or a Val argument, or else CuDynamicSharedArray with `shmem=`");
        text_format(&f->what, "operand %d of Core.%s must be a constant", i + 1, op_table[node->op].name);
        return fault_is(f, "", "write it as a literal");
    }
    return node->op == OP_DEVICE_ASM && f->kernel->side != SIDE_CUDA &&
           fault_is(f, "inline PTX runs only on a GPU", "run with the cuda backend");
}

bool describe_node(Fault *f)
{
    const Node *node = f->node;
    switch (node->op) {
    case OP_GET_GLOBAL:
    case OP_IS_SET:
    case OP_SET_GLOBAL: return describe_global(f);
    case OP_CALL: return describe_call(f);
    case OP_BUILTIN: return describe_builtin(f);
    case OP_ALLOCATE:
        if (node->type == f->cx->types.Box)
            return fault_is(
                f, "a variable that a closure captures is assigned more than once, so its type is not known",
                "write a `for` loop in place of the closure, give it its own copy with `let`, or use a `Ref`");
        return !(node->flags & NODE_IS_LOCAL) && describe_allocation(f, node->type);
    case OP_PACK: return !node->type->is_bits && describe_allocation(f, node->type);
    default: break;
    }
    if (describe_host_object(f) || describe_bad_constant(f))
        return true;
    return (!node->type->is_concrete || (node->op == OP_LOAD && !node->type->is_bits)) &&
           fault_is(
               f, "the type of a value here is not known before the kernel runs",
               "give each variable, struct field, tuple and array one concrete type; @device_code_warntype shows them");
}
