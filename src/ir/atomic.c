// atomic.c: Core.atomic! on the host, as a compare-and-swap loop round the op's arithmetic.
#include "ir/ops.h"
#include "object/error.h"

static bool swap_if_unchanged(void *place, size_t size, uint64_t *expected, uint64_t desired)
{
#define SWAP(T)                                                                                                        \
    __atomic_compare_exchange_n((T *)place, (T *)expected, (T)desired, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)
    return size == 1 ? SWAP(uint8_t) : size == 2 ? SWAP(uint16_t) : size == 4 ? SWAP(uint32_t) : SWAP(uint64_t);
#undef SWAP
}

static Value binary(Context *cx, Op on_integers, Op on_floats, Value a, Value b)
{
    return arithmetic_evaluate(cx, a.type->scalar == SCALAR_FLOAT ? on_floats : on_integers, (Value[]){a, b}, 2);
}

static bool is_less(Context *cx, Value a, Value b)
{
    return binary(cx, OP_LT_INT, OP_LT_FLOAT, a, b).bits;
}

static Value updated(Context *cx, const char *op, Value old, Value x, Value y)
{
    static const struct {
        const char *name;
        Op on_integers, on_floats;
    } simple[] = {{"add", OP_ADD_INT, OP_ADD_FLOAT},
                  {"sub", OP_SUB_INT, OP_SUB_FLOAT},
                  {"and", OP_AND_INT, OP_AND_INT},
                  {"or", OP_OR_INT, OP_OR_INT},
                  {"xor", OP_XOR_INT, OP_XOR_INT}};
    for (int i = 0; i < COUNT_OF(simple); i++)
        if (strcmp(op, simple[i].name) == 0)
            return binary(cx, simple[i].on_integers, simple[i].on_floats, old, x);
    Value zero = {.type = old.type}, one = {.type = old.type, .bits = 1};
    if (strcmp(op, "load") == 0)
        return old;
    if (strcmp(op, "xchg") == 0)
        return x;
    if (strcmp(op, "cas") == 0)
        return old.bits == x.bits ? y : old;
    if (strcmp(op, "min") == 0)
        return is_less(cx, x, old) ? x : old;
    if (strcmp(op, "max") == 0)
        return is_less(cx, old, x) ? x : old;
    if (strcmp(op, "inc") == 0)
        return old.bits >= x.bits ? zero : binary(cx, OP_ADD_INT, OP_ADD_INT, old, one);
    if (strcmp(op, "dec") == 0)
        return old.bits == 0 || old.bits > x.bits ? x : binary(cx, OP_SUB_INT, OP_SUB_INT, old, one);
    return throw_error(cx, "there is no atomic operation `%s`", op);
}

Value atomic_evaluate(Context *cx, const Value *args, int count)
{
    Type *type = args[2].type;
    if (args[0].type != cx->types.Symbol || pointer_element(args[1].type) != type || args[count - 1].type != type ||
        !type->scalar || type->size > sizeof(uint64_t) || (type->size & (type->size - 1)))
        return throw_error(cx, "Core.atomic! takes a name, a Ptr{T}, and numbers of type T with at most 64 bits");
    Value old = {.type = type};
    for (;;) {
        Value new = updated(cx, args[0].symbol->text, old, args[2], args[count - 1]);
        if (!new.type)
            return NO_VALUE;
        if (swap_if_unchanged(args[1].pointer, type->size, &old.bits, new.bits))
            return old;
    }
}
