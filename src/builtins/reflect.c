// reflect.c: Core's functions for making and comparing types.
//
// They are pure, so inference runs them when their arguments are constants.
#include "builtins/builtins.h"
#include "object/type_parts.h"

static Value type_result(Context *cx, Type *type)
{
    return type ? value_type(cx, type) : NO_VALUE;
}

static bool check_types(Context *cx, const char *function, const Value *args, int count)
{
    for (int i = 0; i < count; i++)
        if (!check_is_type(cx, function, args[i]))
            return false;
    return true;
}

// apply_type(T, params...): T{params...}
static Value apply_type(Context *cx, const Value *args, int count)
{
    if (!is_type_term(cx, args[0]))
        return throw_type_error(cx, "Type{...} expression", cx->types.UnionAll, args[0]);
    return type_result(cx, type_apply(cx, args[0].as_type, args + 1, count - 1));
}

// typevar(name::Symbol, lower, upper): a new TypeVar
static Value typevar(Context *cx, const Value *args, int count)
{
    if (args[0].type != cx->types.Symbol)
        return throw_type_error(cx, "TypeVar", cx->types.Symbol, args[0]);
    if (!check_types(cx, "TypeVar", args + 1, count - 1))
        return NO_VALUE;
    return value_type(cx, type_var(cx, args[0].symbol, args[1].as_type, args[2].as_type));
}

// where_type(var, body[, true]): `body where var`. With `true`, as for a signature, an unused variable is kept.
static Value where_type(Context *cx, const Value *args, int count)
{
    if (args[0].type != cx->types.TypeVar)
        return throw_type_error(cx, "UnionAll", cx->types.TypeVar, args[0]);
    if (!check_is_type(cx, "UnionAll", args[1]))
        return NO_VALUE;
    bool keeps_unused = count == 3 && args[2].bits;
    return type_result(cx, (keeps_unused ? type_where : type_where_used)(cx, args[0].as_type, args[1].as_type));
}

// Typeof(x): the type that dispatch sees, which for a type T is Type{T}
static Value dispatch_type_of(Context *cx, const Value *args, int count)
{
    (void)count;
    return value_type(cx, dispatch_type(cx, args[0]));
}

// captured_type(x): the type of a closure's field for x. It is Typeof(x), unless that leaves the closure's type open.
static Value captured_type(Context *cx, const Value *args, int count)
{
    (void)count;
    Type *type = dispatch_type(cx, args[0]);
    return value_type(cx, type->has_free_vars ? args[0].type : type);
}

static Value is_subtype(Context *cx, const Value *args, int count)
{
    if (!check_types(cx, "<:", args, count))
        return NO_VALUE;
    return value_bool(cx, type_is_subtype(cx, args[0].as_type, args[1].as_type));
}

static Value join(Context *cx, const Value *args, int count)
{
    if (!check_types(cx, "typejoin", args, count))
        return NO_VALUE;
    return type_result(cx, type_join(cx, args[0].as_type, args[1].as_type));
}

static Value intersect(Context *cx, const Value *args, int count)
{
    if (!check_types(cx, "typeintersect", args, count))
        return NO_VALUE;
    return type_result(cx, type_intersect(cx, args[0].as_type, args[1].as_type));
}

// more_specific(a, b): whether dispatch prefers the signature `a` to `b`
static Value more_specific(Context *cx, const Value *args, int count)
{
    if (!check_types(cx, "morespecific", args, count))
        return NO_VALUE;
    return value_bool(cx, signature_more_specific(cx, args[0].as_type, args[1].as_type));
}

static int field_named(Context *cx, Type *type, const Symbol *name)
{
    for (int i = 0; i < type_field_count(cx, type); i++)
        if (type_field_name(cx, type, i) == name)
            return i;
    return -1;
}

static Type *field_type_by_name(Context *cx, Type *type, const Symbol *name)
{
    if (type->kind != TYPE_UNION)
        return type_field_type(cx, type, field_named(cx, type, name));
    Type *result = NULL;
    for (int i = 0; i < type->member_count; i++) {
        Type *field = field_type_by_name(cx, type->members[i], name);
        if (field)
            result = result ? type_union(cx, (Type *[]){result, field}, 2) : field;
    }
    return result;
}

// fieldtype(T, name or position)
static Value fieldtype(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!args[0].type->is_kind)
        return throw_type_error(cx, "fieldtype", cx->types.DataType, args[0]);
    if (args[1].type == cx->types.Symbol) {
        Type *field = field_type_by_name(cx, args[0].as_type, args[1].symbol);
        return field ? value_type(cx, field) : throw_new(cx, "FieldError", args, 2);
    }
    if (args[1].type != cx->types.Int64)
        return throw_type_error(cx, "fieldtype", cx->types.Int64, args[1]);
    int64_t position = args[1].integer;
    Type *field =
        position > 0 && position <= INT32_MAX ? type_field_type(cx, args[0].as_type, (int)position - 1) : NULL;
    return field ? value_type(cx, field) : throw_bounds_error(cx, args[0], position);
}

static Value throw_sizeless(Context *cx, Type *type)
{
    Text name = {0};
    type_print(&name, cx, type);
    bool is_abstract = type->kind == TYPE_DATA && type->name->is_abstract;
    throw_error(cx, "%s %s does not have a definite size.", is_abstract ? "Abstract type" : "Type", text_string(&name));
    text_free(&name);
    return NO_VALUE;
}

// sizeof(x): the bytes in an instance of the type `x`, or in the value `x`
static Value size_of(Context *cx, const Value *args, int count)
{
    (void)count;
    Value x = args[0];
    if (x.type == cx->types.String)
        return value_int(cx, string_data(x)->length);
    if (x.type == cx->types.Symbol)
        return value_int(cx, (int64_t)x.symbol->length);
    if (type_is_a(x.type, cx->types.Memory))
        return value_int(cx, memory_data(x)->length * (int64_t)type_stride(x.type->params[0].as_type));
    Type *type = x.type->is_kind ? x.as_type : x.type;
    if (!type_lay_out(cx, type) || type == cx->types.String || type->storage == STORED_IMMORTAL ||
        type_is_a(type, cx->types.Memory))
        return throw_sizeless(cx, type);
    return value_int(cx, type->size);
}

static Type *twin_with(Context *cx, Type *original, const Value *fields, int count, bool are_types)
{
    if (!type_lay_out(cx, original) || original->name->is_mutable || is_tuple_type(cx, original) ||
        original->field_count != count) {
        throw_message(cx, "ArgumentError", "a twin needs an immutable struct, and something for each of its fields");
        return NULL;
    }
    Type **types = mem_alloc(sizeof(Type *) * (size_t)count);
    for (int i = 0; i < count; i++)
        types[i] = are_types ? fields[i].as_type : fields[i].type;
    Type *twin = type_twin(cx, original, types);
    free(types);
    return twin;
}

// twin_type(T, field_types...): a subtype of the struct T that dispatches like it, with other types of fields
static Value twin_type(Context *cx, const Value *args, int count)
{
    if (!check_types(cx, "twin_type", args, count))
        return NO_VALUE;
    return type_result(cx, twin_with(cx, args[0].as_type, args + 1, count - 1, true));
}

// twin(x, fields...): an instance of a twin of x's type that holds these fields
static Value twin(Context *cx, const Value *args, int count)
{
    Type *type = twin_with(cx, args[0].type, args + 1, count - 1, false);
    return type ? struct_new(cx, type, args + 1, count - 1) : NO_VALUE;
}

void reflect_builtins_register(Context *cx)
{
    static const Builtin builtins[] = {
        {"apply_type", apply_type, 1, -1, FX_THROWS, NULL, 0},
        {"typevar", typevar, 3, 3, FX_THROWS, "TypeVar", 0},
        {"where_type", where_type, 2, 3, FX_THROWS, NULL, 0},
        {"Typeof", dispatch_type_of, 1, 1, FX_NONE, "DataType", 0},
        {"captured_type", captured_type, 1, 1, FX_NONE, "DataType", 0},
        {"<:", is_subtype, 2, 2, FX_THROWS, "Bool", 0},
        {"type_join", join, 2, 2, FX_THROWS, "Type", 0},
        {"type_intersect", intersect, 2, 2, FX_THROWS, "Type", 0},
        {"more_specific", more_specific, 2, 2, FX_THROWS, "Bool", 0},
        {"fieldtype", fieldtype, 2, 2, FX_THROWS, NULL, 0},
        {"sizeof", size_of, 1, 1, FX_THROWS, "Int64", 0},
        {"twin_type", twin_type, 1, -1, FX_THROWS, "DataType", 0},
        {"twin", twin, 1, -1, FX_THROWS, NULL, 0},
    };
    builtins_register(cx, builtins, COUNT_OF(builtins));
}
