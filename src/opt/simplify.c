// simplify.c: constant folding and algebraic identities, one node at a time.
#include "object/error.h"
#include "opt/passes.h"

static Node *folded(Graph *graph, Node *node)
{
    Value args[4];
    for (int i = 0; i < node->args.count; i++) {
        if (node_arg(node, i)->op != OP_CONSTANT)
            return node;
        args[i] = node_arg(node, i)->value;
    }
    Value result = op_evaluate(graph->cx, node->op, args, node->args.count);
    Node *constant = result.type ? node_constant(graph, result) : node;
    release(graph->cx, result.type ? result : exception_take(graph->cx));
    return constant;
}

static Node *integer_like(Graph *graph, const Node *like, uint64_t bits)
{
    return node_constant(graph, value_from_bytes(graph->cx, like->type, &bits));
}

static Node *truth(Graph *graph, bool value)
{
    return node_constant(graph, value_bool(graph->cx, value));
}

static bool commutes(Op op)
{
    return op == OP_ADD_INT || op == OP_MUL_INT || op == OP_AND_INT || op == OP_OR_INT || op == OP_XOR_INT ||
           op == OP_EQ_INT;
}

// x op c. Subtraction becomes addition, so that chains of constants collapse.
static Node *with_constant(Graph *graph, Node *node, Node *x, int64_t c)
{
    bool is_bool = x->type->scalar == SCALAR_BOOL;
    int64_t inner;
    switch (node->op) {
    case OP_SUB_INT:
        node->op = OP_ADD_INT;
        node->flags = x->type->scalar == SCALAR_SIGNED && c > 0 ? node->flags : 0;
        node->args.items[1] = integer_like(graph, x, -(uint64_t)c);
        return node_simplify(graph, node);
    case OP_ADD_INT:
        if (x->op != OP_ADD_INT || !node_is_integer(node_arg(x, 1), &inner))
            return c == 0 ? x : node;
        node->args.items[0] = node_arg(x, 0);
        node->args.items[1] = integer_like(graph, x, (uint64_t)inner + (uint64_t)c);
        node->flags &= inner == (int16_t)inner && c == (int16_t)c && x->type->size > 2 ? x->flags : 0;
        return node_simplify(graph, node);
    case OP_MUL_INT: return c == 1 ? x : c == 0 ? node_arg(node, 1) : node;
    case OP_DIV_INT: return c == 1 ? x : node;
    case OP_REM_INT: return c == 1 ? integer_like(graph, x, 0) : node;
    case OP_AND_INT: return c == 0 ? node_arg(node, 1) : c == -1 || is_bool ? x : node;
    case OP_OR_INT: return c == 0 ? x : is_bool ? node_arg(node, 1) : node;
    case OP_XOR_INT:
    case OP_SHL_INT:
    case OP_SHR_INT: return c == 0 ? x : node;
    case OP_EQ_INT: return is_bool && c ? x : node;
    default: return node;
    }
}

static Node *simplify_binary(Graph *graph, Node *node)
{
    Node **args = node->args.items;
    if (commutes(node->op) && args[0]->op == OP_CONSTANT) {
        Node *first = args[0];
        args[0] = args[1];
        args[1] = first;
    }
    int64_t c;
    if (node_is_integer(args[1], &c))
        return with_constant(graph, node, args[0], c);
    if (args[0] != args[1])
        return node;
    if (node->op == OP_EQ_INT || node->op == OP_LE_INT || node->op == OP_LT_INT)
        return truth(graph, node->op != OP_LT_INT);
    return node->op == OP_AND_INT || node->op == OP_OR_INT ? args[0] : node;
}

static bool is_integral(const Type *type)
{
    return type->scalar == SCALAR_SIGNED || type->scalar == SCALAR_UNSIGNED;
}

static Node *simplify_cast(Graph *graph, Node *node)
{
    Node *x = node_arg(node, 1);
    if (x->type == node->type)
        return x;
    if (x->op != OP_CONVERT && x->op != OP_BITCAST)
        return node;
    // An integer that has kept its value, or is then cut no less, may as well be cast directly.
    Node *source = node_arg(x, 1);
    bool are_integers = is_integral(source->type) && is_integral(x->type) && is_integral(node->type);
    if (!are_integers || (x->type->size < node->type->size && !(x->flags & NODE_NO_OVERFLOW)))
        return node->op == OP_BITCAST && x->op == OP_BITCAST && source->type == node->type ? source : node;
    node->op = OP_CONVERT;
    node->flags &= x->flags;
    node->args.items[1] = source;
    return node_simplify(graph, node);
}

static Node *become(Graph *graph, Node *node, Op op, Node *x, Node *y)
{
    node->op = op;
    node->args.items[0] = x;
    node->args.items[1] = y;
    node->args.count = y ? 2 : 1;
    return node_simplify(graph, node);
}

static Node *simplify_select(Graph *graph, Node *node)
{
    Node *condition = node_arg(node, 0), *x = node_arg(node, 1), *y = node_arg(node, 2);
    if (condition->op == OP_CONSTANT)
        return condition->value.bits ? x : y;
    if (x == y || (x->op == OP_CONSTANT && y->op == OP_CONSTANT && value_egal(x->value, y->value)))
        return x;
    if (node->type->scalar && (x->op == OP_UNDEFINED || y->op == OP_UNDEFINED))
        return x->op == OP_UNDEFINED ? y : x;
    if (node->type->scalar != SCALAR_BOOL)
        return node;
    if (y->op == OP_CONSTANT && !y->value.bits)
        return become(graph, node, OP_AND_INT, condition, x);
    if (x->op == OP_CONSTANT && x->value.bits)
        return become(graph, node, OP_OR_INT, condition, y);
    return x->op == OP_CONSTANT && y->op == OP_CONSTANT ? become(graph, node, OP_NOT_INT, condition, NULL) : node;
}

// Comparing a choice of two constants with a third is asking which was chosen.
static Node *simplify_tag_test(Graph *graph, Node *node)
{
    Node *select = node_arg(node, 0);
    int64_t a, b, c;
    if (select->op != OP_SELECT || !node_is_integer(node_arg(select, 1), &a) ||
        !node_is_integer(node_arg(select, 2), &b) || !node_is_integer(node_arg(node, 1), &c) || a == b)
        return simplify_binary(graph, node);
    Node *condition = node_arg(select, 0);
    return a == c ? condition : b == c ? become(graph, node, OP_NOT_INT, condition, NULL) : truth(graph, false);
}

static Node *simplify_test(Graph *graph, Node *node)
{
    Node *x = node_arg(node, 0), *y = node_arg(node, 1);
    if (node->op == OP_ISA)
        return x->type->is_concrete ? truth(graph, type_is_subtype(graph->cx, x->type, y->value.as_type)) : node;
    if (x->type->is_concrete && y->type->is_concrete && (x->type != y->type || x->type->is_singleton))
        return truth(graph, x->type == y->type);
    return x == y ? truth(graph, true) : folded(graph, node);
}

Node *node_simplify(Graph *graph, Node *node)
{
    Op op = node->op;
    Node *first = node->args.count ? node_arg(node, 0) : node;
    if (op == OP_SELECT)
        return simplify_select(graph, node);
    if (op == OP_ISA || op == OP_EGAL)
        return simplify_test(graph, node);
    if (op == OP_CAST)
        return first->type == node->type ? first : node;
    if (op == OP_STRING_LENGTH)
        return folded(graph, node);
    Node *constant = op_is_arithmetic(op) ? folded(graph, node) : node;
    if (constant != node)
        return constant;
    if (op == OP_EQ_INT)
        return simplify_tag_test(graph, node);
    if (op >= OP_ADD_INT && op <= OP_LE_INT)
        return simplify_binary(graph, node);
    if (op == OP_NOT_INT && first->op == OP_NOT_INT)
        return node_arg(first, 0);
    return op == OP_CONVERT || op == OP_BITCAST ? simplify_cast(graph, node) : node;
}
