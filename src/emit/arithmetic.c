// arithmetic.c: the arithmetic ops in C. Integers wrap, so they are added and multiplied as unsigned.
#include "emit/emitter.h"

// At least 32 bits, since C would promote anything narrower to a signed int.
static const char *unsigned_type(const Type *type)
{
    return type->size == 16 ? "unsigned __int128" : type->size == 8 ? "u64" : "u32";
}

// Where overflow has been ruled out, signed arithmetic tells the C compiler so, which helps it to vectorise.
static const char *wrapping(Emitter *e, const Node *node, const char *symbol, const char *x, const char *y)
{
    const char *as = unsigned_type(node->type);
    if (node->flags & NODE_NO_OVERFLOW && node->type->scalar == SCALAR_SIGNED)
        return formatted(e, "%s %s %s", x, symbol, y);
    return formatted(e, "(%s)((%s)%s %s (%s)%s)%s", c_type(e, node->type), as, x, symbol, as, y,
                     node->type->scalar == SCALAR_BOOL ? " & 1" : "");
}

static const char *count_wide_bits(Emitter *e, Op op, const char *x)
{
    const char *low = formatted(e, "(u64)%s", x), *high = formatted(e, "(u64)(%s >> 64)", x);
    if (op == OP_COUNT_ONES)
        return formatted(e, "kiln_popcount(%s) + kiln_popcount(%s)", low, high);
    if (op == OP_LEADING_ZEROS)
        return formatted(e, "%s ? kiln_clz(%s) : 64 + kiln_clz(%s)", high, high, low);
    return formatted(e, "%s ? kiln_ctz(%s) : 64 + kiln_ctz(%s)", low, low, high);
}

// The preludes count in 64 bits. A bit just above a narrower operand stops the count of its trailing zeros.
static const char *count_bits(Emitter *e, const Node *node, const char *x)
{
    unsigned width = 8 * node_arg(node, 0)->type->size;
    if (width > 64)
        return count_wide_bits(e, node->op, x);
    const char *word = formatted(e, "(u64)(u%u)%s", width, x);
    if (node->op == OP_COUNT_ONES)
        return formatted(e, "kiln_popcount%s(%s)", width < 64 ? "32" : "", word);
    if (node->op == OP_LEADING_ZEROS)
        return formatted(e, "kiln_clz(%s) - %u", word, 64 - width);
    return width < 64 ? formatted(e, "kiln_ctz(%s | 1ull << %u)", word, width) : formatted(e, "kiln_ctz(%s)", word);
}

// Whether IEEE 754 leaves it only one answer.
static bool is_exact(const char *function)
{
    static const char *const exact[] = {"sqrt",  "fabs", "floor",    "ceil", "trunc",     "rint",
                                        "round", "fma",  "copysign", "fmod", "remainder", "nextafter"};
    for (int i = 0; i < COUNT_OF(exact); i++)
        if (strcmp(function, exact[i]) == 0)
            return true;
    return false;
}

// Host code must give the VM's answer, so it hides the operands of the others from the C compiler.
static const char *math(Emitter *e, const Node *node)
{
    const char *name = node_arg(node, 0)->value.symbol->text;
    const char *factor = e->side == SIDE_HOST && !is_exact(name) ? " * one" : "";
    const char *call = formatted(e, "%s%s%s(", e->side == SIDE_CUDA ? "" : "__builtin_", c_identifier(e, name),
                                 node->type->size == 4 ? "f" : "");
    for (int i = 1; i < node->args.count; i++)
        call = formatted(e, "%s%s%s%s", call, c_value(e, node_arg(node, i)), factor,
                         i + 1 < node->args.count ? ", " : ")");
    return call;
}

// Pointers go through an integer, since they are `char *` here.
static const char *cast(Emitter *e, const Type *to, const Node *from)
{
    const char *x = c_value(e, from);
    if (to->scalar == SCALAR_POINTER || from->type->scalar == SCALAR_POINTER)
        x = to->scalar == from->type->scalar ? x : formatted(e, "(u64)%s", x);
    if (to->scalar == SCALAR_BOOL)
        return formatted(e, "(u8)((i64)%s & 1)", x);
    return formatted(e, "(%s)%s", c_type(e, to), x);
}

static const char *operator_for(Op op)
{
    switch (op) {
    case OP_ADD_INT:
    case OP_ADD_PTR:
    case OP_ADD_FLOAT: return "+";
    case OP_SUB_INT:
    case OP_SUB_FLOAT: return "-";
    case OP_MUL_INT:
    case OP_MUL_FLOAT: return "*";
    case OP_DIV_INT:
    case OP_DIV_FLOAT: return "/";
    case OP_REM_INT: return "%";
    case OP_AND_INT: return "&";
    case OP_OR_INT: return "|";
    case OP_XOR_INT: return "^";
    case OP_EQ_INT:
    case OP_EQ_FLOAT: return "==";
    case OP_LT_INT:
    case OP_LT_FLOAT: return "<";
    default: return "<=";
    }
}

static const char *expression(Emitter *e, const Node *node)
{
    if (node->op == OP_MATH)
        return math(e, node);
    const Node *first = node_arg(node, 0), *last = vec_last(&node->args);
    if (node->op == OP_CONVERT || node->op == OP_BITCAST)
        return cast(e, node->type, last);
    const char *x = c_value(e, first), *y = c_value(e, last);
    unsigned mask = 8 * first->type->size - 1;
    switch (node->op) {
    case OP_ADD_INT:
    case OP_SUB_INT:
    case OP_MUL_INT: return wrapping(e, node, operator_for(node->op), x, y);
    case OP_SHL_INT:
        return formatted(e, "(%s)((%s)%s << (%s & %u))", c_type(e, node->type), unsigned_type(node->type), x, y, mask);
    case OP_SHR_INT: return formatted(e, "%s >> (%s & %u)", x, y, mask);
    case OP_NOT_INT: return formatted(e, "%c%s", node->type->scalar == SCALAR_BOOL ? '!' : '~', x);
    case OP_NEG_FLOAT: return formatted(e, "-%s", x);
    case OP_COUNT_ONES:
    case OP_LEADING_ZEROS:
    case OP_TRAILING_ZEROS: return count_bits(e, node, x);
    default: return formatted(e, "%s %s %s", x, operator_for(node->op), y);
    }
}

static bool is_integer_like(const Type *type)
{
    return type_is_c_scalar(type) && type->scalar != SCALAR_FLOAT;
}

void emit_arithmetic(Emitter *e, const Node *node)
{
    const Node *last = vec_last(&node->args);
    if (node->op == OP_BITCAST && !(is_integer_like(node->type) && is_integer_like(last->type)))
        line(e, "kiln_copy(&v%d, &%s, %u);", node->id, c_variable(e, last), node->type->size);
    else
        line(e, "v%d = %s;", node->id, expression(e, node));
}
