// ops.h: every operation of the IR, one row each.
//
// The ops with a name in the second column are also functions in Core, which is
// how lib/ reaches them; docs/primitives.md says what each takes and gives.
#pragma once

#include "object/method.h"

#define ANY_COUNT (-1)
#define FX_KERNEL_STATE (FX_KERNEL | FX_READS | FX_WRITES)

// clang-format off
//    op             printed as        operands        effects
#define CONTROL_OPS(X) \
    X(NOP,           "nop",            0, 0,           FX_NONE) \
    X(MOVE,          "move",           1, 1,           FX_NONE) \
    X(CALL,          "call",           1, ANY_COUNT,   FX_ANY) \
    X(JUMP,          "jump",           0, 0,           FX_NONE) \
    X(BRANCH,        "branch",         1, 1,           FX_NONE)   /* goes to its target if the Bool is false */ \
    X(RETURN,        "return",         1, 1,           FX_NONE) \
    X(UNSET,         "unset",          0, 0,           FX_NONE)   /* empties its destination */ \
    X(IS_SET,        "is_set",         1, 1,           FX_READS)  /* of a slot, global or static parameter */ \
    X(SET_GLOBAL,    "set_global",     2, 2,           FX_ANY)    /* a global operand, a value */ \
    X(BOUNDSCHECK,   "boundscheck",    0, 0,           FX_NONE)   /* false where @inbounds has removed checks */ \
    X(LATEST_WORLD,  "latest_world",   0, 0,           FX_ANY)    /* top-level code sees new methods from here on */

// Made by the optimiser only.
#define TYPED_OPS(X) \
    X(CONSTANT,      "constant",       0, 0,           FX_NONE) \
    X(PARAMETER,     "parameter",      0, 0,           FX_NONE) \
    X(PHI,           "phi",            0, ANY_COUNT,   FX_NONE) \
    X(UNDEFINED,     "undefined",      0, 0,           FX_NONE)   /* a value that nothing will look at */ \
    X(UNREACHABLE,   "unreachable",    0, 0,           FX_NONE) \
    X(GET_GLOBAL,    "get_global",     0, 0,           FX_READS | FX_THROWS) \
    X(INVOKE,        "invoke",         1, ANY_COUNT,   FX_ANY)    /* a call whose method is known */ \
    X(BUILTIN,       "builtin",        1, ANY_COUNT,   FX_ANY)    /* a call to a function written in C */ \
    X(CAST,          "cast",           1, 1,           FX_NONE)   /* the same value, known to have this type */ \
    X(UNION,         "union",          1, ANY_COUNT,   FX_NONE)   /* a tag, then the value for each tag */ \
    X(PACK,          "pack",           0, ANY_COUNT,   FX_NONE)   /* an immutable struct from its fields */ \
    X(ALLOCATE,      "allocate",       0, ANY_COUNT,   FX_ALLOCATES) \
    X(EXTRACT,       "extract",        1, 1,           FX_NONE)   /* what never changes at an offset of a struct */ \
    X(READ_FIELD,    "read_field",     1, 1,           FX_READS) \
    X(WRITE_FIELD,   "write_field",    2, 2,           FX_WRITES) \
    X(PICK,          "pick",           2, 2,           FX_NONE)   /* from a tuple of one type, counting from 0 */ \
    X(RAISE,         "raise",          0, ANY_COUNT,   FX_THROWS) /* throws by a recipe, from these leaves */

#define ARITHMETIC_OPS(X) \
    X(ADD_INT,       "add_int",        2, 2,           FX_NONE) \
    X(SUB_INT,       "sub_int",        2, 2,           FX_NONE) \
    X(MUL_INT,       "mul_int",        2, 2,           FX_NONE) \
    X(DIV_INT,       "div_int",        2, 2,           FX_NONE) \
    X(REM_INT,       "rem_int",        2, 2,           FX_NONE) \
    X(AND_INT,       "and_int",        2, 2,           FX_NONE) \
    X(OR_INT,        "or_int",         2, 2,           FX_NONE) \
    X(XOR_INT,       "xor_int",        2, 2,           FX_NONE) \
    X(SHL_INT,       "shl_int",        2, 2,           FX_NONE) \
    X(SHR_INT,       "shr_int",        2, 2,           FX_NONE) \
    X(EQ_INT,        "eq_int",         2, 2,           FX_NONE) \
    X(LT_INT,        "lt_int",         2, 2,           FX_NONE) \
    X(LE_INT,        "le_int",         2, 2,           FX_NONE) \
    X(NOT_INT,       "not_int",        1, 1,           FX_NONE) \
    X(COUNT_ONES,    "popcount_int",   1, 1,           FX_NONE) \
    X(LEADING_ZEROS, "clz_int",        1, 1,           FX_NONE) \
    X(TRAILING_ZEROS,"ctz_int",        1, 1,           FX_NONE) \
    X(ADD_FLOAT,     "add_float",      2, 2,           FX_NONE) \
    X(SUB_FLOAT,     "sub_float",      2, 2,           FX_NONE) \
    X(MUL_FLOAT,     "mul_float",      2, 2,           FX_NONE) \
    X(DIV_FLOAT,     "div_float",      2, 2,           FX_NONE) \
    X(EQ_FLOAT,      "eq_float",       2, 2,           FX_NONE) \
    X(LT_FLOAT,      "lt_float",       2, 2,           FX_NONE) \
    X(LE_FLOAT,      "le_float",       2, 2,           FX_NONE) \
    X(NEG_FLOAT,     "neg_float",      1, 1,           FX_NONE) \
    X(MATH,          "math",           2, 4,           FX_NONE) \
    X(CONVERT,       "cast_number",    2, 2,           FX_NONE) \
    X(BITCAST,       "bitcast",        2, 2,           FX_NONE) \
    X(ADD_PTR,       "add_ptr",        2, 2,           FX_NONE)

#define OBJECT_OPS(X) \
    X(SELECT,        "ifelse",         3, 3,           FX_NONE) \
    X(EGAL,          "===",            2, 2,           FX_NONE) \
    X(TYPEOF,        "typeof",         1, 1,           FX_NONE) \
    X(ISA,           "isa",            2, 2,           FX_NONE) \
    X(TYPEASSERT,    "typeassert",     2, 2,           FX_THROWS) \
    X(THROW,         "throw",          1, 1,           FX_THROWS) \
    X(TUPLE,         "tuple",          0, ANY_COUNT,   FX_NONE) \
    X(NEW,           "new",            1, ANY_COUNT,   FX_THROWS | FX_ALLOCATES) \
    X(NFIELDS,       "nfields",        1, 1,           FX_NONE) \
    X(GETFIELD,      "getfield",       2, 3,           FX_THROWS | FX_READS) \
    X(SETFIELD,      "setfield!",      3, 3,           FX_THROWS | FX_WRITES) \
    X(ISDEFINED,     "isdefined",      2, 2,           FX_READS) \
    X(GETGLOBAL,     "getglobal",      2, 2,           FX_THROWS | FX_READS) \
    X(APPLY,         "apply",          1, ANY_COUNT,   FX_ANY) \
    X(TARGET,        "target",         0, 0,           FX_NONE) \
    X(RETURN_TYPE,   "return_type",    2, 3,           FX_ANY) \
    X(MEMORY_NEW,    "memory_new",     2, 2,           FX_THROWS | FX_ALLOCATES) \
    X(STRING_LENGTH, "string_length",  1, 1,           FX_NONE) \
    X(DATA_POINTER,  "data_pointer",   1, 1,           FX_NONE) \
    X(LOAD,          "load",           3, 3,           FX_READS) \
    X(STORE,         "store!",         4, 4,           FX_WRITES) \
    X(KEEP_ALIVE,    "keep_alive",     0, ANY_COUNT,   FX_WRITES) \
    X(EXPOSE,        "expose",         1, 1,           FX_WRITES) \
    X(ATOMIC,        "atomic!",        3, 4,           FX_READS | FX_WRITES)

#define KERNEL_OPS(X) \
    X(KERNEL_INDEX,  "kernel_index",   1, 1,           FX_KERNEL) \
    X(SHARED_STATIC, "shared_static",  2, 2,           FX_KERNEL | FX_ALLOCATES) \
    X(SHARED_DYNAMIC,"shared_dynamic", 0, 0,           FX_KERNEL) \
    X(BARRIER,       "barrier",        2, 2,           FX_KERNEL_STATE | FX_CONVERGENT) \
    X(WARP,          "warp",           5, 5,           FX_KERNEL_STATE | FX_CONVERGENT) \
    X(DEVICE_CALL,   "device_call",    2, ANY_COUNT,   FX_KERNEL_STATE) \
    X(DEVICE_PRINT,  "device_print",   1, ANY_COUNT,   FX_KERNEL_STATE) \
    X(DEVICE_ASM,    "device_asm",     3, ANY_COUNT,   FX_KERNEL_STATE)
// clang-format on

#define PRIMITIVE_OPS(X) ARITHMETIC_OPS(X) OBJECT_OPS(X) KERNEL_OPS(X)
#define IR_OPS(X) CONTROL_OPS(X) TYPED_OPS(X) PRIMITIVE_OPS(X)

#define AS_ENUM(op, name, min, max, effects) OP_##op,
typedef enum { IR_OPS(AS_ENUM) OP_COUNT } Op;
#undef AS_ENUM

// What OP_KERNEL_INDEX reads. The first four are for x, and are followed by y and z.
enum {
    INDEX_THREAD = 0,
    INDEX_BLOCK = 3,
    INDEX_BLOCK_SIZE = 6,
    INDEX_GRID_SIZE = 9,
    INDEX_SHARED_BYTES = 12,
    KERNEL_INDEX_COUNT
};

// Indexed by Op. The rows from OP_ADD_INT on are registered in Core.
extern const Builtin op_table[OP_COUNT];

static inline bool op_is_arithmetic(Op op)
{
    return op >= OP_ADD_INT && op <= OP_ADD_PTR;
}

// Runs a primitive op on the host, checking its operands. OP_RETURN_TYPE is the VM's to run.
Value op_evaluate(Context *cx, Op op, const Value *args, int count);
Value arithmetic_evaluate(Context *cx, Op op, const Value *args, int count);
Value atomic_evaluate(Context *cx, const Value *args, int count);
// The type of an arithmetic op's result, or NULL if it does not take these. `target` is what a cast's first operand is.
Type *arithmetic_result(Context *cx, Op op, Type *const *types, int count, Type *target);
Type *pointer_element(const Type *pointer); // T for a Ptr{T}; NULL for anything else
bool field_is_always_set(const Type *type, int index);
bool offset_is_boxed(const Type *type, uint32_t offset); // whether the field there is a Value
// Checks the number of arguments, then runs the builtin or its op.
Value builtin_evaluate(Context *cx, const Builtin *builtin, const Value *args, int count);
// The address of the C library's function behind math(name, ...), or NULL.
void *math_function(const char *name, int arity, bool is_single);
