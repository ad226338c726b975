// typed.c: the ops that only optimised code has, where no Step covers them.
#include "vm/typed.h"

#include "object/error.h"

static Value read_at(Context *cx, const Node *node, Value object)
{
    Value value = place_load(cx, node->type, (const char *)value_bytes(&object) + node->offset);
    return value.type ? value : throw_new(cx, "UndefRefError", NULL, 0);
}

// Here the instruction's cache is the C function, and not the node.
static Value call_math(const Instr *instr, const Value *args)
{
    double (*on_double)(double) = (double (*)(double))instr->cache;
    return (Value){.type = args[1].type, .real = on_double(args[1].real)};
}

Value typed_evaluate(Context *cx, const Instr *instr, const Value *args)
{
    const Node *node = instr->cache;
    switch (instr->op) {
    case OP_PACK:
    case OP_ALLOCATE: return struct_new(cx, node->type, args, instr->count);
    case OP_EXTRACT:
    case OP_READ_FIELD: return read_at(cx, node, args[0]);
    case OP_WRITE_FIELD:
        place_store(cx, offset_is_boxed(args[0].type, node->offset) ? cx->types.Any : args[1].type,
                    args[0].object->data + node->offset, args[1]);
        return value_nothing(cx);
    case OP_PICK:
        return value_from_bytes(cx, node->type,
                                (const char *)value_bytes(&args[0]) + args[1].bits * type_stride(node->type));
    case OP_RAISE: return recipe_follow(cx, node->recipe, args);
    case OP_UNREACHABLE: return throw_error(cx, "control reached a place that inference had ruled out");
    case OP_MATH:
        if (instr->count == 2 && args[1].type == cx->types.Float64)
            return call_math(instr, args);
        // fall through
    default: return op_evaluate(cx, instr->op, args, instr->count);
    }
}
