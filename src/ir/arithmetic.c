// arithmetic.c: what the arithmetic ops compute. Integers of every width are worked on as 128 bits.
#include "ir/ops.h"
#include "object/error.h"

#include <math.h>

typedef unsigned __int128 Wide;
typedef __int128 SignedWide;

static bool is_signed(const Type *type)
{
    return type->scalar == SCALAR_SIGNED;
}

static Wide integer_of(Value value)
{
    Wide bits = value.bits;
    if (value.type->size > sizeof value.bits)
        memcpy(&bits, value.object->data, MIN_OF(value.type->size, sizeof bits));
    int spare = 128 - 8 * (int)value.type->size;
    return is_signed(value.type) ? (Wide)((SignedWide)(bits << spare) >> spare) : bits;
}

static Value integer_new(Context *cx, Type *type, Wide bits)
{
    if (type->scalar == SCALAR_BOOL)
        bits &= 1;
    return value_from_bytes(cx, type, &bits);
}

static float single_of(Value value)
{
    float single;
    memcpy(&single, &value.bits, sizeof single);
    return single;
}

static double real_of(Value value)
{
    return value.type->size == sizeof(float) ? single_of(value) : value.real;
}

// Rounding a double result to single precision again is exact for + - * and /.
static Value real_new(Context *cx, Type *type, double real)
{
    return type->size == sizeof(float) ? value_from_bytes(cx, type, &(float){(float)real})
                                       : (Value){.type = type, .real = real};
}

static Value bad_operands(Context *cx, Op op, const Value *args, int count)
{
    Text text = {0};
    for (int i = 0; i < count; i++) {
        text_add(&text, i ? ", " : "");
        type_print(&text, cx, dispatch_type(cx, args[i]));
    }
    throw_error(cx, "Core.%s does not take (%s)", op_table[op].name, text_string(&text));
    text_free(&text);
    return NO_VALUE;
}

static Wide divide(Op op, Wide a, Wide b, bool with_sign)
{
    if (b == 0)
        return 0;
    if (!with_sign)
        return op == OP_DIV_INT ? a / b : a % b;
    if ((SignedWide)b == -1)
        return op == OP_DIV_INT ? -a : 0;
    return (Wide)(op == OP_DIV_INT ? (SignedWide)a / (SignedWide)b : (SignedWide)a % (SignedWide)b);
}

static Value integer_binary(Context *cx, Op op, Value x, Value y)
{
    Type *type = x.type;
    Wide a = integer_of(x), b = integer_of(y);
    unsigned shift = (unsigned)b % (8 * type->size);
    switch (op) {
    case OP_ADD_INT: return integer_new(cx, type, a + b);
    case OP_SUB_INT: return integer_new(cx, type, a - b);
    case OP_MUL_INT: return integer_new(cx, type, a * b);
    case OP_AND_INT: return integer_new(cx, type, a & b);
    case OP_OR_INT: return integer_new(cx, type, a | b);
    case OP_XOR_INT: return integer_new(cx, type, a ^ b);
    case OP_SHL_INT: return integer_new(cx, type, a << shift);
    case OP_SHR_INT: return integer_new(cx, type, is_signed(type) ? (Wide)((SignedWide)a >> shift) : a >> shift);
    case OP_EQ_INT: return value_bool(cx, a == b);
    case OP_LT_INT: return value_bool(cx, is_signed(type) ? (SignedWide)a < (SignedWide)b : a < b);
    case OP_LE_INT: return value_bool(cx, is_signed(type) ? (SignedWide)a <= (SignedWide)b : a <= b);
    default: return integer_new(cx, type, divide(op, a, b, is_signed(type)));
    }
}

static Value integer_unary(Context *cx, Op op, Value x)
{
    int width = 8 * (int)x.type->size;
    Wide bits = integer_of(x) << (128 - width) >> (128 - width);
    uint64_t low = (uint64_t)bits, high = (uint64_t)(bits >> 64);
    switch (op) {
    case OP_NOT_INT: return integer_new(cx, x.type, ~bits);
    case OP_COUNT_ONES: return value_int(cx, __builtin_popcountll(low) + __builtin_popcountll(high));
    case OP_LEADING_ZEROS:
        return value_int(cx, (high ? __builtin_clzll(high) : low ? 64 + __builtin_clzll(low) : 128) - (128 - width));
    default: return value_int(cx, low ? __builtin_ctzll(low) : high ? 64 + __builtin_ctzll(high) : width);
    }
}

static Value float_binary(Context *cx, Op op, Value x, Value y)
{
    double a = real_of(x), b = real_of(y);
    switch (op) {
    case OP_ADD_FLOAT: return real_new(cx, x.type, a + b);
    case OP_SUB_FLOAT: return real_new(cx, x.type, a - b);
    case OP_MUL_FLOAT: return real_new(cx, x.type, a * b);
    case OP_DIV_FLOAT: return real_new(cx, x.type, a / b);
    case OP_EQ_FLOAT: return value_bool(cx, a == b);
    case OP_LT_FLOAT: return value_bool(cx, a < b);
    default: return value_bool(cx, a <= b);
    }
}

static Value convert(Context *cx, Type *to, Value x)
{
    if (x.type->scalar == SCALAR_FLOAT) {
        double real = real_of(x);
        if (to->scalar == SCALAR_FLOAT)
            return real_new(cx, to, real);
        Wide magnitude = fabs(real) < 0x1p128 ? (Wide)fabs(real) : 0;
        return integer_new(cx, to, real < 0 ? -magnitude : magnitude);
    }
    Wide bits = integer_of(x);
    if (to->scalar != SCALAR_FLOAT)
        return integer_new(cx, to, bits);
    if (to->size == sizeof(float)) // not through a double, which would round twice
        return real_new(cx, to, is_signed(x.type) ? (float)(SignedWide)bits : (float)bits);
    return real_new(cx, to, is_signed(x.type) ? (double)(SignedWide)bits : (double)bits);
}

// clang-format off
#define MATH_FUNCTIONS(X) \
    X(sqrt, 1) X(fabs, 1) X(floor, 1) X(ceil, 1) X(trunc, 1) X(rint, 1) X(round, 1) X(fma, 3) X(copysign, 2) \
    X(sin, 1) X(cos, 1) X(exp, 1) X(log, 1) X(pow, 2) X(fmod, 2) X(remainder, 2) \
    X(nextafter, 2) X(tan, 1) X(asin, 1) X(acos, 1) X(atan, 1) X(atan2, 2) X(sinh, 1) X(cosh, 1) X(tanh, 1) \
    X(asinh, 1) X(acosh, 1) X(atanh, 1) X(exp2, 1) X(exp10, 1) X(expm1, 1) X(log2, 1) X(log10, 1) X(log1p, 1) \
    X(cbrt, 1) X(hypot, 2) X(erf, 1) X(erfc, 1) X(tgamma, 1) X(lgamma, 1) X(j0, 1) X(j1, 1) X(y0, 1) X(y1, 1)
// clang-format on

// C leaves the order of the zeros open, but a GPU puts -0.0 first, and constants must fold as it would compute them.
static double ordered_min(double x, double y)
{
    return x == y ? (signbit(x) ? x : y) : fmin(x, y);
}

static double ordered_max(double x, double y)
{
    return -ordered_min(-x, -y);
}

static float ordered_minf(float x, float y)
{
    return (float)ordered_min(x, y);
}

static float ordered_maxf(float x, float y)
{
    return (float)ordered_max(x, y);
}

void *math_function(const char *name, int arity, bool is_single)
{
    static const struct {
        const char *name;
        int arity;
        void *on_doubles, *on_singles;
    } functions[] = {{"fmin", 2, (void *)ordered_min, (void *)ordered_minf},
                     {"fmax", 2, (void *)ordered_max, (void *)ordered_maxf},
#define AS_ROW(name, arity) {#name, arity, (void *)(name), (void *)name##f},
                     MATH_FUNCTIONS(AS_ROW)
#undef AS_ROW
    };
    for (int i = 0; i < COUNT_OF(functions); i++)
        if (functions[i].name[0] == name[0] && functions[i].arity == arity && strcmp(functions[i].name, name) == 0)
            return is_single ? functions[i].on_singles : functions[i].on_doubles;
    return NULL;
}

#define CALL_WITH(T, get)                                                                                              \
    (count == 1   ? ((T(*)(T))function)(get(x[0]))                                                                     \
     : count == 2 ? ((T(*)(T, T))function)(get(x[0]), get(x[1]))                                                       \
                  : ((T(*)(T, T, T))function)(get(x[0]), get(x[1]), get(x[2])))

static Value call_math(Context *cx, const Symbol *name, const Value *x, int count)
{
    bool is_single = x[0].type->size == sizeof(float);
    void *function = math_function(name->text, count, is_single);
    if (!function)
        return throw_error(cx, "the maths function `%s` exists only in GPU kernels", name->text);
    return real_new(cx, x[0].type, is_single ? CALL_WITH(float, single_of) : CALL_WITH(double, real_of));
}

static bool is_integer(const Type *type)
{
    return type->scalar != SCALAR_NONE && type->scalar != SCALAR_FLOAT && type->size <= sizeof(Wide);
}

static Type *cast_result(Op op, Type *to, const Type *from)
{
    if (!to || to->kind != TYPE_DATA || !to->is_concrete)
        return NULL;
    if (op == OP_BITCAST)
        return to->is_bits && from->is_bits && to->size == from->size ? to : NULL;
    return to->scalar && from->scalar && to->size <= sizeof(Wide) && from->size <= sizeof(Wide) ? to : NULL;
}

Type *arithmetic_result(Context *cx, Op op, Type *const *types, int count, Type *target)
{
    Type *a = types[0], *b = types[count - 1];
    if (op == OP_CONVERT || op == OP_BITCAST)
        return cast_result(op, target, b);
    if (op == OP_ADD_PTR)
        return a->scalar == SCALAR_POINTER && b == cx->types.Int64 ? a : NULL;
    if (op == OP_MATH)
        return a == cx->types.Symbol && b->scalar == SCALAR_FLOAT && types[1] == b && types[count / 2] == b ? b : NULL;
    if (op >= OP_ADD_FLOAT)
        return a != b || a->scalar != SCALAR_FLOAT ? NULL : op >= OP_EQ_FLOAT && op <= OP_LE_FLOAT ? cx->types.Bool : a;
    if (!is_integer(a) || !is_integer(b) || (a != b && op != OP_SHL_INT && op != OP_SHR_INT))
        return NULL;
    return op >= OP_COUNT_ONES ? cx->types.Int64 : op >= OP_EQ_INT && op <= OP_LE_INT ? cx->types.Bool : a;
}

Value arithmetic_evaluate(Context *cx, Op op, const Value *args, int count)
{
    Type *types[4] = {args[0].type};
    for (int i = 1; i < count; i++)
        types[i] = args[i].type;
    Type *result = arithmetic_result(cx, op, types, count, args[0].type->is_kind ? args[0].as_type : NULL);
    if (!result)
        return bad_operands(cx, op, args, count);
    switch (op) {
    case OP_MATH: return call_math(cx, args[0].symbol, args + 1, count - 1);
    case OP_CONVERT: return convert(cx, result, args[1]);
    case OP_BITCAST: return value_from_bytes(cx, result, value_bytes(&args[1]));
    case OP_ADD_PTR: return (Value){.type = result, .bits = args[0].bits + args[1].bits};
    case OP_NEG_FLOAT: return (Value){.type = result, .bits = args[0].bits ^ (uint64_t)1 << (8 * result->size - 1)};
    default:
        return op >= OP_ADD_FLOAT ? float_binary(cx, op, args[0], args[1])
               : count == 1       ? integer_unary(cx, op, args[0])
                                  : integer_binary(cx, op, args[0], args[1]);
    }
}
