// transfer.c: what each builtin gives, from what is known of its arguments.
#include "opt/infer.h"

static const Fact *truth(Inference *in, bool value)
{
    return fact_constant(&in->facts, value_bool(in->cx, value));
}

static bool is_constant_of(const Fact *fact, const Type *type)
{
    return fact->kind == FACT_CONSTANT && fact->type == type;
}

const Fact *fact_tuple(Inference *in, const Fact *const *items, int count)
{
    Type **types = ARENA_ARRAY(&in->facts.arena, Type *, count);
    for (int i = 0; i < count; i++) {
        if (!fact_has_layout(items[i]))
            return fact_of_type(&in->facts, in->cx->types.Tuple);
        types[i] = items[i]->type;
    }
    return fact_struct(&in->facts, type_tuple(in->cx, types, count), items);
}

static const Fact *arithmetic(Inference *in, Op op, const Fact *const *args, int count)
{
    Type *types[4] = {0};
    for (int i = 0; i < count; i++) {
        if (!fact_has_layout(args[i]))
            return in->facts.any;
        types[i] = args[i]->type;
    }
    if (types[0]->is_kind && !fact_as_type(args[0]))
        return in->facts.any;
    Type *result = arithmetic_result(in->cx, op, types, count, fact_as_type(args[0]));
    return result ? fact_of_type(&in->facts, result) : in->facts.never;
}

static const Fact *egal(Inference *in, const Fact *a, const Fact *b)
{
    if (fact_has_layout(a) && fact_has_layout(b) && a->type != b->type)
        return truth(in, false);
    return in->facts.boolean;
}

static const Fact *is_instance(Inference *in, const Fact *x, Type *type)
{
    Context *cx = in->cx;
    if (!type)
        return in->facts.boolean;
    if (x->kind == FACT_CONSTANT)
        return truth(in, value_isa(cx, x->value, type));
    if (type_is_subtype(cx, x->type, type))
        return truth(in, true);
    return fact_dispatch_type(&in->facts, x) ? truth(in, false) : in->facts.boolean;
}

static const Fact *asserted(Inference *in, const Fact *x, Type *type, Side side)
{
    const Fact *fits = is_instance(in, x, type);
    if (fits->kind != FACT_CONSTANT)
        return type && !fact_has_layout(x) ? fact_of_type(&in->facts, type) : x;
    if (fits->value.bits)
        return x;
    Type *host = side == SIDE_HOST ? NULL : stand_in_for(in, x->type);
    return host && type_is_subtype(in->cx, host, type) ? x : in->facts.never;
}

static const Fact *new_struct(Inference *in, Type *type, const Fact *const *fields, int count)
{
    if (!type)
        return in->facts.any;
    if (!type->is_concrete || count > type->field_count)
        return in->facts.never;
    const Fact *known[count + 1];
    for (int i = 0; i < count; i++) {
        known[i] = asserted(in, fields[i], type->fields[i].type, SIDE_HOST);
        if (known[i] == in->facts.never)
            return known[i];
    }
    return count == type->field_count ? fact_struct(&in->facts, type, known) : fact_of_type(&in->facts, type);
}

int fact_field_number(Inference *in, const Fact *object, const Fact *key)
{
    const CoreTypes *types = &in->cx->types;
    if (!fact_has_layout(object) || key->kind != FACT_CONSTANT || object->type == types->Module)
        return UNKNOWN_FIELD;
    if (key->type == types->Symbol)
        return type_field_index(object->type, key->value.symbol);
    int64_t position = key->type == types->Int64 ? key->value.integer : 0;
    return position >= 1 && position <= object->type->field_count ? (int)position - 1 : NO_SUCH_FIELD;
}

static Binding *binding_named(Inference *in, const Fact *module, const Fact *name)
{
    if (!is_constant_of(module, in->cx->types.Module) || !is_constant_of(name, in->cx->types.Symbol))
        return NULL;
    return module_binding(in->cx, module->value.module, name->value.symbol);
}

static const Fact *field(Inference *in, const Fact *object, const Fact *key, Side side)
{
    Binding *binding = binding_named(in, object, key);
    if (binding)
        return fact_of_global(in, binding, side);
    if (!fact_has_layout(object) || object->type == in->cx->types.Module)
        return in->facts.any;
    int index = fact_field_number(in, object, key);
    if (index >= 0)
        return fact_field(&in->facts, object, index);
    const Fact *any_field = in->facts.never;
    for (int i = 0; index == UNKNOWN_FIELD && i < object->type->field_count; i++)
        any_field = fact_merge(&in->facts, any_field, fact_field(&in->facts, object, i));
    return any_field;
}

static const Fact *is_defined(Inference *in, const Fact *object, const Fact *key, Side side)
{
    Binding *binding = binding_named(in, object, key);
    if (binding)
        return fact_of_being_set(in, binding, side);
    if (object->kind == FACT_CONSTANT && is_type_term(in->cx, object->value) &&
        is_constant_of(key, in->cx->types.Symbol))
        return truth(in, type_has_property(in->cx, object->value.as_type, key->value.symbol));
    if (object->type->storage == STORED_IMMORTAL)
        return in->facts.boolean; // types have properties instead of fields
    int index = fact_field_number(in, object, key);
    if (index == NO_SUCH_FIELD || (index >= 0 && field_is_always_set(object->type, index)))
        return truth(in, index >= 0);
    return in->facts.boolean;
}

Side side_named(const char *name, Side otherwise)
{
    return strcmp(name, "host") == 0   ? SIDE_HOST
           : strcmp(name, "cuda") == 0 ? SIDE_CUDA
           : strcmp(name, "cpu") == 0  ? SIDE_CPU
                                       : otherwise;
}

static const Fact *return_type(Inference *in, const Fact *const *args, int count, Side side)
{
    Context *cx = in->cx;
    if (!fact_as_type(args[1]) || !fact_dispatch_type(&in->facts, args[0]) ||
        (count == 3 && !is_constant_of(args[2], cx->types.Symbol)))
        return in->facts.any;
    side = count == 3 ? side_named(args[2]->value.symbol->text, side) : side;
    // Only the function's type may count, or the answer would depend on the tier that asks.
    const Fact *function = fact_of_type(&in->facts, fact_dispatch_type(&in->facts, args[0]));
    return fact_constant(&in->facts, value_type(cx, infer_return_type(in, function, fact_as_type(args[1]), side)));
}

static const Fact *instance_of(Inference *in, Type *type)
{
    return type ? fact_of_type(&in->facts, type) : in->facts.any;
}

static const Fact *pointee(Inference *in, const Fact *pointer)
{
    return instance_of(in, fact_has_layout(pointer) ? pointer_element(pointer->type) : NULL);
}

static const Fact *written_in_c(Inference *in, const Builtin *builtin, const Fact *const *args)
{
    Context *cx = in->cx;
    if (strcmp(builtin->name, "foreign_call") == 0)
        return instance_of(in, fact_as_type(args[0]));
    if (strcmp(builtin->name, "Typeof") == 0 || strcmp(builtin->name, "captured_type") == 0) {
        Type *type = fact_dispatch_type(&in->facts, args[0]);
        if (type && !type->has_free_vars)
            return fact_constant(&in->facts, value_type(cx, type));
    }
    if (strcmp(builtin->name, "pool_thread") == 0 && in->is_for_pool)
        return instance_of(in, cx->types.Int64);
    if (!builtin->result)
        return in->facts.any;
    if (strcmp(builtin->result, "Union{}") == 0)
        return in->facts.never;
    return instance_of(in, module_get(cx, cx->core, builtin->result).as_type);
}

static const Fact *kernel_result(Inference *in, Op op, const Fact *const *args)
{
    const CoreTypes *types = &in->cx->types;
    Type *first = op == OP_SHARED_STATIC ? fact_as_type(args[0]) : NULL;
    switch (op) {
    case OP_SHARED_STATIC: return instance_of(in, first ? type_apply1(in->cx, types->Ptr, first) : NULL);
    case OP_SHARED_DYNAMIC: return instance_of(in, types->BytePtr);
    case OP_WARP: return instance_of(in, types->UInt32);
    case OP_DEVICE_CALL: return instance_of(in, fact_as_type(args[1]));
    case OP_DEVICE_ASM: return instance_of(in, fact_as_type(args[2]));
    case OP_DEVICE_PRINT: return in->facts.nothing;
    default: return instance_of(in, types->Int32);
    }
}

const Fact *builtin_result(Inference *in, const Builtin *builtin, const Fact *const *args, int count, Side side)
{
    static const char *const targets[] = {"host", "cuda", "cpu"};
    Context *cx = in->cx;
    Facts *facts = &in->facts;
    Op op = builtin->op;
    if (op_is_arithmetic(op))
        return arithmetic(in, op, args, count);
    if (builtin->effects & FX_KERNEL)
        return side == SIDE_HOST ? facts->never : kernel_result(in, op, args);
    switch (op) {
    case OP_SELECT:
        if (is_constant_of(args[0], cx->types.Bool))
            return args[args[0]->value.bits ? 1 : 2];
        return fact_merge(facts, args[1], args[2]);
    case OP_EGAL: return egal(in, args[0], args[1]);
    case OP_TYPEOF:
        return fact_has_layout(args[0]) ? fact_constant(facts, value_type(cx, args[0]->type))
                                        : instance_of(in, cx->types.DataType);
    case OP_ISA: return is_instance(in, args[0], fact_as_type(args[1]));
    case OP_TYPEASSERT: return asserted(in, args[0], fact_as_type(args[1]), side);
    case OP_THROW: return facts->never;
    case OP_TUPLE: return fact_tuple(in, args, count);
    case OP_NEW: return new_struct(in, fact_as_type(args[0]), args + 1, count - 1);
    case OP_NFIELDS:
        return fact_has_layout(args[0]) ? fact_constant(facts, value_int(cx, args[0]->type->field_count))
                                        : instance_of(in, cx->types.Int64);
    case OP_GETFIELD:
    case OP_GETGLOBAL: return field(in, args[0], args[1], side);
    case OP_SETFIELD: return args[2];
    case OP_ISDEFINED: return is_defined(in, args[0], args[1], side);
    case OP_TARGET: return fact_constant(facts, value_symbol(cx, symbol_of(cx, targets[side])));
    case OP_RETURN_TYPE: return return_type(in, args, count, side);
    case OP_MEMORY_NEW: return instance_of(in, fact_as_type(args[0]));
    case OP_STRING_LENGTH: return instance_of(in, cx->types.Int64);
    case OP_DATA_POINTER: return instance_of(in, cx->types.BytePtr);
    case OP_LOAD:
    case OP_ATOMIC: return pointee(in, args[1]);
    case OP_STORE:
    case OP_KEEP_ALIVE:
    case OP_EXPOSE: return facts->nothing;
    default: return written_in_c(in, builtin, args);
    }
}
