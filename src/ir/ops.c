// ops.c: the op table, and what the ops on objects do.
#include "ir/ops.h"

#include "object/error.h"
#include "object/module.h"

const Builtin op_table[OP_COUNT] = {
#define AS_ROW(op, name, min, max, effects) {name, NULL, min, max, effects, NULL, OP_##op},
    IR_OPS(AS_ROW)
#undef AS_ROW
};

typedef VEC(Value) Values;

Type *pointer_element(const Type *pointer)
{
    return pointer->scalar == SCALAR_POINTER && pointer->params[0].type->is_kind ? pointer->params[0].as_type : NULL;
}

bool field_is_always_set(const Type *type, int index)
{
    return type->fields[index].is_inline || index < type->name->always_set || type->name->field_count == 0;
}

bool offset_is_boxed(const Type *type, uint32_t offset)
{
    for (int i = 0; type->has_values && i < type->field_count; i++)
        if (type->fields[i].offset == offset && !type->fields[i].is_inline)
            return true;
    return false;
}

// The field that a name or a position means, from 0; or -1, with no throw.
static int field_number(Context *cx, const Type *type, Value key)
{
    if (key.type == cx->types.Symbol)
        return type_field_index(type, key.symbol);
    return key.type == cx->types.Int64 && key.integer >= 1 && key.integer <= type->field_count ? (int)key.integer - 1
                                                                                               : -1;
}

static Value no_such_field(Context *cx, const char *function, Value object, Value key)
{
    if (key.type == cx->types.Symbol)
        return throw_new(cx, "FieldError", (Value[]){value_type(cx, object.type), key}, 2);
    if (key.type == cx->types.Int64)
        return throw_bounds_error(cx, object, key.integer);
    return throw_type_error(cx, function, cx->types.Symbol, key);
}

static Value must_be_set(Context *cx, Value value)
{
    return value.type ? value : throw_new(cx, "UndefRefError", NULL, 0);
}

static Value get_global(Context *cx, Value module, Value name)
{
    if (module.type != cx->types.Module)
        return throw_type_error(cx, "getglobal", cx->types.Module, module);
    if (name.type != cx->types.Symbol)
        return throw_type_error(cx, "getglobal", cx->types.Symbol, name);
    return binding_read(cx, module_binding(cx, module.module, name.symbol));
}

static Value get_field(Context *cx, Value object, Value key)
{
    int index = field_number(cx, object.type, key);
    if (index >= 0)
        return must_be_set(cx, struct_field(cx, object, index));
    return object.type == cx->types.Module ? get_global(cx, object, key) : no_such_field(cx, "getfield", object, key);
}

static Value set_field(Context *cx, Value object, Value key, Value value)
{
    const TypeName *name = object.type->name;
    if (!name->is_mutable)
        return throw_error(cx, "setfield!: immutable struct of type %s cannot be changed", name->name->text);
    int index = field_number(cx, object.type, key);
    if (index < 0)
        return no_such_field(cx, "setfield!", object, key);
    const Field *field = &object.type->fields[index];
    if (field->is_const)
        return throw_error(cx, "setfield!: const field .%s of type %s cannot be changed", field->name->text,
                           name->name->text);
    if (value.type != field->type && !value_isa(cx, value, field->type))
        return throw_type_error(cx, "setfield!", field->type, value);
    place_store(cx, field->is_inline ? field->type : cx->types.Any, object.object->data + field->offset, value);
    return retain(value);
}

static bool is_defined(Context *cx, Value object, Value key)
{
    if (object.type == cx->types.Module && key.type == cx->types.Symbol)
        return binding_resolve(cx, module_binding(cx, object.module, key.symbol))->value.type;
    if (is_type_term(cx, object) && key.type == cx->types.Symbol)
        return type_has_property(cx, object.as_type, key.symbol);
    int index = field_number(cx, object.type, key);
    if (index < 0)
        return false;
    const Field *field = &object.type->fields[index];
    return field->is_inline || ((const Value *)(object.object->data + field->offset))->type;
}

static Value new_struct(Context *cx, Value what, const Value *fields, int count)
{
    if (what.type != cx->types.DataType || !what.as_type->is_concrete)
        return throw_type_error(cx, "new", cx->types.DataType, what);
    Type *type = what.as_type;
    if (type->storage == STORED_IMMORTAL || type == cx->types.String || type_is_a(type, cx->types.Memory))
        return throw_error(cx, "new: a %s is not made of fields", type->name->name->text);
    if (count > type->field_count)
        return throw_error(cx, "new: too many arguments (expected %d)", type->field_count);
    for (int i = 0; i < count; i++)
        if (fields[i].type != type->fields[i].type && !value_isa(cx, fields[i], type->fields[i].type))
            return throw_type_error(cx, "new", type->fields[i].type, fields[i]);
    return struct_new(cx, type, fields, count);
}

enum { MOST_ARGUMENTS = 1 << 23 };

static bool add_items(Context *cx, Values *items, Value collection)
{
    if (collection.type == cx->types.VectorAny) {
        if (items->count + array_data(collection)->size[0] > MOST_ARGUMENTS)
            return throw_error(cx, "a call may have at most %d arguments: pass the collection without `...`",
                               MOST_ARGUMENTS)
                .type;
        for (int i = 0; i < vector_length(collection); i++) {
            if (!must_be_set(cx, vector_items(collection)[i]).type)
                return false;
            vec_push(items, retain(vector_items(collection)[i]));
        }
        return true;
    }
    if (type_is_a(collection.type, cx->types.Tuple) || type_is_a(collection.type, cx->types.NamedTuple)) {
        for (int i = 0; i < collection.type->field_count; i++)
            vec_push(items, struct_field(cx, collection, i));
        return true;
    }
    Value splat = module_get(cx, cx->base, "splat_items");
    if (!splat.type || stack_is_full(cx))
        return splat.type ? false : throw_type_error(cx, "apply", cx->types.Tuple, collection).type != NULL;
    Value listed = cx->hooks.call(cx, (Value[]){splat, collection}, 2);
    bool added = listed.type && add_items(cx, items, listed);
    release(cx, listed);
    return added;
}

static Value apply(Context *cx, const Value *args, int count)
{
    Values items = {0};
    vec_push(&items, retain(args[0]));
    bool ok = true;
    for (int i = 1; ok && i < count; i++)
        ok = add_items(cx, &items, args[i]);
    Value result = ok ? cx->hooks.call(cx, items.items, items.count) : NO_VALUE;
    vec_each(item, &items)
        release(cx, item);
    vec_free(&items);
    return result;
}

static Value access_element(Context *cx, Op op, const Value *args)
{
    Type *element = pointer_element(args[1].type);
    if (!element || args[2].type != cx->types.Int64)
        return throw_error(cx, "Core.%s takes an owner, a Ptr and an Int", op_table[op].name);
    char *place = (char *)args[1].pointer + args[2].integer * (int64_t)type_stride(element);
    if (op == OP_LOAD)
        return must_be_set(cx, place_load(cx, element, place));
    if (args[3].type != element && !value_isa(cx, args[3], element))
        return throw_type_error(cx, "store!", element, args[3]);
    place_store(cx, element, place, args[3]);
    return value_nothing(cx);
}

static Value data_pointer(Context *cx, Value x)
{
    if (x.type->storage != STORED_COUNTED)
        return throw_error(cx, "a %s has no address", x.type->name->name->text);
    return (Value){.type = cx->types.BytePtr,
                   .pointer = x.type == cx->types.String ? string_data(x)->bytes : x.object->data};
}

static Value new_memory(Context *cx, Value type, Value length)
{
    if (type.type != cx->types.DataType || !type.as_type->is_concrete || !type_is_a(type.as_type, cx->types.Memory))
        return throw_type_error(cx, "memory_new", cx->types.DataType, type);
    if (length.type != cx->types.Int64)
        return throw_type_error(cx, "memory_new", cx->types.Int64, length);
    return memory_new(cx, type.as_type, length.integer);
}

static Value test_type(Context *cx, Op op, Value x, Value type)
{
    if (!type.type->is_kind)
        return throw_type_error(cx, op_table[op].name, cx->types.Type, type);
    bool is = x.type == type.as_type || value_isa(cx, x, type.as_type);
    if (op == OP_ISA)
        return value_bool(cx, is);
    return is ? retain(x) : throw_type_error(cx, "typeassert", type.as_type, x);
}

Value op_evaluate(Context *cx, Op op, const Value *args, int count)
{
    switch (op) {
    case OP_SELECT:
        if (args[0].type != cx->types.Bool)
            return throw_type_error(cx, "ifelse", cx->types.Bool, args[0]);
        return retain(args[args[0].bits ? 1 : 2]);
    case OP_EGAL: return value_bool(cx, value_egal(args[0], args[1]));
    case OP_TYPEOF: return value_type(cx, args[0].type);
    case OP_ISA:
    case OP_TYPEASSERT: return test_type(cx, op, args[0], args[1]);
    case OP_THROW: return throw_value(cx, retain(args[0]));
    case OP_TUPLE: return tuple_new(cx, args, count);
    case OP_NEW: return new_struct(cx, args[0], args + 1, count - 1);
    case OP_NFIELDS: return value_int(cx, args[0].type->field_count);
    case OP_GETFIELD: return get_field(cx, args[0], args[1]);
    case OP_SETFIELD: return set_field(cx, args[0], args[1], args[2]);
    case OP_ISDEFINED: return value_bool(cx, is_defined(cx, args[0], args[1]));
    case OP_GETGLOBAL: return get_global(cx, args[0], args[1]);
    case OP_APPLY: return apply(cx, args, count);
    case OP_TARGET: return value_symbol(cx, symbol_of(cx, "host"));
    case OP_MEMORY_NEW: return new_memory(cx, args[0], args[1]);
    case OP_STRING_LENGTH:
        if (args[0].type != cx->types.String)
            return throw_type_error(cx, "string_length", cx->types.String, args[0]);
        return value_int(cx, string_data(args[0])->length);
    case OP_DATA_POINTER: return data_pointer(cx, args[0]);
    case OP_LOAD:
    case OP_STORE: return access_element(cx, op, args);
    case OP_KEEP_ALIVE:
    case OP_EXPOSE: return value_nothing(cx);
    case OP_ATOMIC: return atomic_evaluate(cx, args, count);
    default:
        if (op_is_arithmetic(op))
            return arithmetic_evaluate(cx, op, args, count);
        return throw_error(cx, "Core.%s can be used only inside a kernel; launch the function with @cuda",
                           op_table[op].name);
    }
}

Value builtin_evaluate(Context *cx, const Builtin *builtin, const Value *args, int count)
{
    if (count < builtin->min_count)
        return throw_message(cx, "ArgumentError", "%s: too few arguments (expected %d)", builtin->name,
                             builtin->min_count);
    if (builtin->max_count >= 0 && count > builtin->max_count)
        return throw_message(cx, "ArgumentError", "%s: too many arguments (expected %d)", builtin->name,
                             builtin->max_count);
    return builtin->run ? builtin->run(cx, args, count) : op_evaluate(cx, builtin->op, args, count);
}
