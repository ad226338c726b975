// intervals.c: arithmetic on Ranges.
#include "opt/intervals.h"

bool type_has_range(const Type *type)
{
    return type_is_c_scalar(type) && type->scalar != SCALAR_FLOAT && type->scalar != SCALAR_POINTER && type->size <= 8;
}

Range range_of_type(const Type *type)
{
    Wide count = (Wide)1 << (type->scalar == SCALAR_BOOL ? 1 : 8 * type->size);
    return type->scalar == SCALAR_SIGNED ? (Range){-count / 2, count / 2 - 1} : (Range){0, count - 1};
}

static Range corners(Wide a, Wide b, Wide c, Wide d)
{
    return (Range){MIN_OF(MIN_OF(a, b), MIN_OF(c, d)), MAX_OF(MAX_OF(a, b), MAX_OF(c, d))};
}

static Range product(Range x, Range y)
{
    if (x.high > INT64_MAX && y.high > INT64_MAX)
        return unbounded;
    return corners(x.low * y.low, x.low * y.high, x.high * y.low, x.high * y.high);
}

static Range quotient(Range x, Range y)
{
    if (y.low == 0 && y.high > 0) // the caller has ruled out zero
        y.low = 1;
    return y.low > 0 || y.high < 0 ? corners(x.low / y.low, x.low / y.high, x.high / y.low, x.high / y.high)
                                   : unbounded;
}

static Range remainder_of(Range x, Range y)
{
    Wide most = MAX_OF(MAX_OF(y.high, -y.low) - 1, 0);
    return (Range){MAX_OF(MIN_OF(x.low, 0), -most), MIN_OF(MAX_OF(x.high, 0), most)};
}

static Range bitwise(Op op, Range x, Range y)
{
    if (op == OP_AND_INT && (x.low >= 0 || y.low >= 0))
        return (Range){0, x.low < 0 ? y.high : y.low < 0 ? x.high : MIN_OF(x.high, y.high)};
    Wide all = 0;
    while (all < x.high || all < y.high)
        all = 2 * all + 1;
    return x.low < 0 || y.low < 0 ? unbounded : (Range){op == OP_OR_INT ? MAX_OF(x.low, y.low) : 0, all};
}

static Range shifted(Op op, Range x, Range y, unsigned width)
{
    if (y.low < 0 || y.high >= width)
        return op == OP_SHR_INT ? hull(x, (Range){x.low < 0 ? -1 : 0, 0}) : unbounded;
    int least = (int)y.low, most = (int)y.high;
    if (op == OP_SHL_INT)
        return product(x, (Range){(Wide)1 << least, (Wide)1 << most});
    return corners(x.low >> least, x.low >> most, x.high >> least, x.high >> most);
}

static Range comparison(Op op, Range x, Range y)
{
    if (op == OP_EQ_INT)
        return (Range){x.low == x.high && y.low == y.high && x.low == y.low, !is_empty(overlap(x, y))};
    return op == OP_LT_INT ? (Range){x.high < y.low, x.low < y.high} : (Range){x.high <= y.low, x.low <= y.high};
}

Range range_binary(const Node *node, Range x, Range y)
{
    switch (node->op) {
    case OP_ADD_INT: return (Range){x.low + y.low, x.high + y.high};
    case OP_SUB_INT: return (Range){x.low - y.high, x.high - y.low};
    case OP_MUL_INT: return product(x, y);
    case OP_DIV_INT: return quotient(x, y);
    case OP_REM_INT: return remainder_of(x, y);
    case OP_AND_INT:
        if (node->type->scalar == SCALAR_BOOL)
            return (Range){x.low & y.low, x.high & y.high};
        // fall through
    case OP_OR_INT:
    case OP_XOR_INT: return bitwise(node->op, x, y);
    case OP_SHL_INT:
    case OP_SHR_INT: return shifted(node->op, x, y, 8 * node->type->size);
    default: return comparison(node->op, x, y);
    }
}

Range range_compared(Op op, int side, bool truth, Range own, Range other)
{
    if (op == OP_EQ_INT && truth)
        return overlap(own, other);
    if (op == OP_EQ_INT)
        return other.low != other.high ? own
                                       : (Range){own.low + (own.low == other.low), own.high - (own.high == other.low)};
    int gap = (op == OP_LT_INT) == truth;
    return (side == 0) == truth ? (Range){own.low, MIN_OF(own.high, other.high - gap)}
                                : (Range){MAX_OF(own.low, other.low + gap), own.high};
}
