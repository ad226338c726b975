// typed.h: the VM's short cuts for optimised code, whose operands' types are already settled.
//
// These write straight over their destination: see the slots in ir/linearise.c.
#pragma once

#include "ir/graph.h"
#include "vm/frame.h"

static inline bool is_word(Value value)
{
    return value.type->size == sizeof value.bits;
}

static inline bool integer_quickly(const Context *cx, Op op, Value x, Value y, Value *result)
{
    if (!is_word(x) && !(x.type->scalar == SCALAR_BOOL && op >= OP_AND_INT && op <= OP_XOR_INT) &&
        !(op == OP_EQ_INT && x.type->storage == STORED_IMMEDIATE))
        return false;
    bool is_signed = x.type->scalar == SCALAR_SIGNED;
    *result = x;
    switch (op) {
    case OP_ADD_INT: result->bits += y.bits; return true;
    case OP_SUB_INT: result->bits -= y.bits; return true;
    case OP_MUL_INT: result->bits *= y.bits; return true;
    case OP_AND_INT: result->bits &= y.bits; return true;
    case OP_OR_INT: result->bits |= y.bits; return true;
    case OP_XOR_INT: result->bits ^= y.bits; return true;
    case OP_SHL_INT: result->bits <<= y.bits & 63; return y.type->storage == STORED_IMMEDIATE;
    case OP_SHR_INT:
        result->bits = is_signed ? (uint64_t)(x.integer >> (y.bits & 63)) : x.bits >> (y.bits & 63);
        return y.type->storage == STORED_IMMEDIATE;
    case OP_EQ_INT: *result = value_bool(cx, x.bits == y.bits); return true;
    case OP_LT_INT: *result = value_bool(cx, is_signed ? x.integer < y.integer : x.bits < y.bits); return true;
    case OP_LE_INT: *result = value_bool(cx, is_signed ? x.integer <= y.integer : x.bits <= y.bits); return true;
    default:
        if (!is_signed || y.integer <= 0)
            return false;
        result->integer = op == OP_DIV_INT ? x.integer / y.integer : x.integer % y.integer;
        return true;
    }
}

static inline double real_quickly(Value x)
{
    float single;
    memcpy(&single, &x.bits, sizeof single);
    return is_word(x) ? x.real : single;
}

static inline Value float_quickly(const Context *cx, Op op, Value x, Value y)
{
    double a = real_quickly(x), b = real_quickly(y);
    switch (op) {
    case OP_ADD_FLOAT: a += b; break;
    case OP_SUB_FLOAT: a -= b; break;
    case OP_MUL_FLOAT: a *= b; break;
    case OP_DIV_FLOAT: a /= b; break;
    case OP_EQ_FLOAT: return value_bool(cx, a == b);
    case OP_LT_FLOAT: return value_bool(cx, a < b);
    default: return value_bool(cx, a <= b);
    }
    if (is_word(x))
        return (Value){.type = x.type, .real = a};
    uint32_t bits;
    memcpy(&bits, &(float){(float)a}, sizeof bits);
    return (Value){.type = x.type, .bits = bits};
}

static inline bool cast_quickly(const Context *cx, Op op, Type *to, Value x, Value *result)
{
    if (to->storage != STORED_IMMEDIATE || x.type->storage != STORED_IMMEDIATE)
        return false;
    if (op == OP_BITCAST || (to->size == x.type->size && to->size > 1 && to->scalar != SCALAR_FLOAT && x.type->scalar != SCALAR_FLOAT))
        *result = (Value){.type = to, .bits = x.bits};
    else if (to == cx->types.Float64 && x.type == cx->types.Int64)
        *result = (Value){.type = to, .real = (double)x.integer};
    else
        return false;
    return true;
}

// Reads and writes of immediates. The owner's reference is let go by the general path or at the frame's end.
static inline bool load_quickly(Type *type, const char *place, Value *result)
{
    *result = (Value){.type = type};
    if (type->size == sizeof(uint64_t))
        memcpy(&result->bits, place, sizeof(uint64_t));
    else if (type->size == sizeof(uint32_t))
        memcpy(&result->bits, place, sizeof(uint32_t));
    else if (type->size == 1)
        result->bits = *(const uint8_t *)place;
    else
        return false;
    return type->is_bits;
}

// The ops that only optimised code has. The arguments are borrowed.
Value typed_evaluate(Context *cx, const Instr *instr, const Value *args);
