// lockstep_classes.c: how a value depends on the thread's x index.
#include "opt/lockstep.h"

static bool is_positive_constant(const Node *node)
{
    int64_t integer;
    return node_is_integer(node, &integer) && integer > 0;
}

ValueClass pure_class(const Lockstep *plan, const Node *node)
{
    if (node->op == OP_KERNEL_INDEX) {
        int64_t k = node_arg(node, 0)->value.integer;
        return k == INDEX_THREAD ? VALUE_AFFINE : k < INDEX_BLOCK && !plan->is_by_row ? VALUE_DERIVED : VALUE_UNIFORM;
    }
    int affine = 0;
    ValueClass worst = VALUE_UNIFORM;
    vec_each(arg, &node->args) {
        worst = MAX_OF(worst, value_class(plan, arg));
        affine += value_class(plan, arg) == VALUE_AFFINE;
    }
    if (worst == VALUE_UNIFORM || worst == VALUE_VARYING)
        return worst;
    Op op = node->op;
    bool is_integer = op == OP_SELECT || op == OP_ADD_PTR || (op >= OP_ADD_INT && op <= OP_NOT_INT) ||
                      op == OP_CONVERT || op == OP_BITCAST;
    bool is_linear = op == OP_ADD_INT || op == OP_SUB_INT || op == OP_CONVERT || op == OP_BITCAST ||
                     (op == OP_MUL_INT && affine == 1);
    bool divides = is_division(node) && !is_positive_constant(node_arg(node, 1));
    if (!is_integer || divides) // too dear to compute again in each segment
        return VALUE_VARYING;
    return worst == VALUE_AFFINE && is_linear && node->flags & NODE_NO_OVERFLOW ? VALUE_AFFINE : VALUE_DERIVED;
}

static bool is_affine(const Lockstep *plan, const Node *node)
{
    return value_class(plan, node) <= VALUE_AFFINE;
}

// Whether it only rises, or only falls, with x: a warp's number, say.
static bool is_monotone(const Lockstep *plan, const Node *node)
{
    if (value_class(plan, node) != VALUE_DERIVED)
        return is_affine(plan, node);
    if (node->op == OP_DIV_INT || node->op == OP_SHR_INT)
        return is_positive_constant(node_arg(node, 1)) && is_monotone(plan, node_arg(node, 0));
    if (node->op == OP_ADD_INT && node->flags & NODE_NO_OVERFLOW)
        return node_arg(node, 1)->op == OP_CONSTANT && is_monotone(plan, node_arg(node, 0));
    return node->op == OP_CONVERT && node->flags & NODE_NO_OVERFLOW && is_monotone(plan, node_arg(node, 1));
}

// An index that is compared as unsigned wraps below zero, but those that are under a size still form an interval.
static bool is_unsigned_index(const Lockstep *plan, const Node *node)
{
    return (node->op == OP_BITCAST || node->op == OP_CONVERT) && node->type->scalar == SCALAR_UNSIGNED &&
           node_arg(node, 1)->type->size == node->type->size && is_affine(plan, node_arg(node, 1));
}

static bool is_size(const Lockstep *plan, const Node *node)
{
    int64_t size;
    return value_class(plan, node) == VALUE_UNIFORM &&
           (node_is_integer(node, &size) ? size >= 0 && node->type->size == 8
                                         : node->op == OP_BITCAST && node->flags & NODE_NO_OVERFLOW);
}

bool is_convex(const Lockstep *plan, const Node *test, bool truth)
{
    if (value_class(plan, test) != VALUE_DERIVED)
        return value_class(plan, test) == VALUE_UNIFORM;
    const Node *x = test->args.count ? node_arg(test, 0) : test, *y = test->args.count ? vec_last(&test->args) : test;
    if (test->op == OP_NOT_INT)
        return is_convex(plan, x, !truth);
    if (test->op == (truth ? OP_AND_INT : OP_OR_INT))
        return is_convex(plan, x, truth) && is_convex(plan, y, truth);
    if (test->op != OP_LT_INT && test->op != OP_LE_INT && !(test->op == OP_EQ_INT && truth))
        return false;
    bool has_uniform = value_class(plan, x) == VALUE_UNIFORM || value_class(plan, y) == VALUE_UNIFORM;
    return (is_affine(plan, x) && is_affine(plan, y)) ||
           (has_uniform && is_monotone(plan, x) && is_monotone(plan, y)) ||
           (truth && is_unsigned_index(plan, x) && is_size(plan, y));
}
