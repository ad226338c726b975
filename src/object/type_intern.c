// type_intern.c: making declared types, tuples, twins, variables and Varargs.
#include "object/type_intern.h"

enum { LONGEST_TUPLE = 1 << 20, LARGEST_TUPLE_MIB = 64, SHORT_TUPLE = 16 };

static uint64_t param_hash(const Context *cx, Value param)
{
    const Type *type = param_type(cx, param);
    return type ? type->hash : param.type ? value_hash(param) : 0;
}

// ---- Declared types and tuples

Type *type_data_new(Context *cx, TypeName *name, const Value *params, int count)
{
    Type *type = type_new(cx, TYPE_DATA, name->hash);
    size_t bytes = sizeof(Type) + (size_t)count * (sizeof(Value) + sizeof(Field));
    context_count_lasting(cx, &cx->type_bytes, bytes, ATTENTION_TYPES);
    type->name = name;
    type->params = arena_copy(&cx->arena, params, sizeof(Value) * (size_t)count);
    type->param_count = count;
    for (int i = 0; i < count; i++) {
        type->hash = hash_mix(type->hash, param_hash(cx, params[i]));
        if (is_type_term(cx, params[i]))
            inherit_from_part(type, params[i].as_type);
        else if (params[i].type->storage == STORED_COUNTED)
            context_keep(cx, params[i]);
    }
    return type;
}

static bool is_concrete(Context *cx, Type *type)
{
    if (type->name->is_abstract || type->has_free_vars)
        return false;
    if (type->name == cx->types.Tuple->name) {
        for (int i = 0; i < type->param_count; i++)
            if (!type->params[i].type->is_kind || !type->params[i].as_type->is_concrete)
                return false;
    } else if (is_named_tuple_type(cx, type)) {
        const Type *elements = param_type(cx, type->params[1]);
        return elements && is_tuple_type(cx, elements) && !tuple_vararg(cx, elements) &&
               elements->param_count == type_field_count(cx, type);
    }
    return true;
}

typedef struct {
    Context *cx;
    const TypeName *name;
    const Value *params;
    int count;
} DataKey;

// What a parameter is looked up by. Tuples and Type{T} keep theirs as written, and are concrete only if those are.
static inline Value param_key(const DataKey *key, Value param)
{
    Context *cx = key->cx;
    if (!param.type->is_kind || param.as_type->is_concrete || key->name == cx->types.Tuple->name ||
        key->name == cx->types.Type->body->name)
        return param;
    return value_type(cx, type_representative(cx, param.as_type));
}

static bool data_matches(const void *item, const void *wanted)
{
    const Type *type = item;
    const DataKey *key = wanted;
    if (type->kind != TYPE_DATA || type->name != key->name || type->param_count != key->count || type->original)
        return false;
    for (int i = 0; i < key->count; i++)
        if (!params_identical(type->params[i], key->params[i]) &&
            !params_identical(param_key(key, type->params[i]), param_key(key, key->params[i])))
            return false;
    return true;
}

static Type *intern_data(Context *cx, TypeName *name, const Value *params, int count)
{
    DataKey wanted = {cx, name, params, count};
    uint64_t key = hash_mix(0, (uintptr_t)name);
    for (int i = 0; i < count; i++) {
        Value param = param_key(&wanted, params[i]);
        key = hash_mix(key, is_told_by_word(param) ? param.bits : value_hash(param));
    }
    Type *type = table_find(&cx->interned_types, key, data_matches, &wanted);
    if (type) {
        if (UNLIKELY(type->is_concrete && !type->is_laid_out))
            type_lay_out(cx, type);
        return type;
    }
    type = type_data_new(cx, name, params, count);
    table_add(&cx->interned_types, key, type);
    // The first tuple type, Tuple itself, is made before there is anything to compare it with.
    type->is_concrete = cx->types.Tuple && is_concrete(cx, type);
    if (type->is_concrete)
        layout_request(cx, type);
    return type;
}

bool tuple_fits(Context *cx, size_t bytes)
{
    if (bytes > (size_t)LARGEST_TUPLE_MIB << 20)
        throw_error(cx, "a tuple may take at most %d MiB; use an array instead", LARGEST_TUPLE_MIB);
    return bytes <= (size_t)LARGEST_TUPLE_MIB << 20;
}

// Tuple{Vararg{T,3}} is the same type as Tuple{T,T,T}.
static Type *expand_vararg(Context *cx, TypeName *name, const Value *params, int fixed, const Type *vararg)
{
    if (vararg->length.integer > LONGEST_TUPLE) {
        throw_error(cx, "a tuple type may have at most %d elements", LONGEST_TUPLE);
        return NULL;
    }
    if (vararg->element->is_bits && !tuple_fits(cx, (size_t)vararg->length.integer * vararg->element->size))
        return NULL;
    int count = fixed + (int)vararg->length.integer;
    Value *expanded = mem_alloc(sizeof(Value) * (size_t)count);
    for (int i = 0; i < count; i++)
        expanded[i] = i < fixed ? params[i] : value_type(cx, vararg->element);
    Type *type = type_data(cx, name, expanded, count);
    free(expanded);
    return type;
}

Type *type_data(Context *cx, TypeName *name, const Value *params, int count)
{
    if (!cx->types.Tuple || name != cx->types.Tuple->name)
        return name->var_count ? intern_data(cx, name, params, count) : name->wrapper;
    for (int i = 0; i < count; i++)
        if (params[i].type == cx->types.TypeofBottom)
            return cx->types.Bottom;
    if (count && params[count - 1].type == cx->types.TypeofVararg) {
        const Type *vararg = params[count - 1].as_type;
        if (vararg->length.type == cx->types.Int64)
            return expand_vararg(cx, name, params, count - 1, vararg);
        if (vararg->element == cx->types.Bottom && !vararg->length.type)
            count--;
    }
    return intern_data(cx, name, params, count);
}

Type *type_tuple(Context *cx, Type *const *elements, int count)
{
    Value few[SHORT_TUPLE] = {0};
    Value *params = count <= SHORT_TUPLE ? few : mem_alloc(sizeof(Value) * (size_t)count);
    for (int i = 0; i < count; i++)
        params[i] = value_type(cx, elements[i]);
    Type *type = type_data(cx, cx->types.Tuple->name, params, count);
    if (params != few)
        free(params);
    return type;
}

Type *type_of_type(Context *cx, Type *type)
{
    if (!type->type_of) {
        Value param = value_type(cx, type);
        type->type_of = intern_data(cx, cx->types.Type->body->name, &param, 1);
    }
    return type->type_of;
}

typedef struct {
    const Type *original;
    Type *const *field_types;
} TwinKey;

static bool twin_matches(const void *item, const void *wanted)
{
    const Type *type = item;
    const TwinKey *key = wanted;
    if (type->original != key->original)
        return false;
    for (int i = 0; i < type->field_count; i++)
        if (type->fields[i].type != key->field_types[i])
            return false;
    return true;
}

Type *type_twin(Context *cx, Type *original, Type *const *field_types)
{
    if (original->original)
        original = original->original;
    uint64_t hash = hash_mix(original->hash, SEED_TWIN);
    bool differs = false;
    for (int i = 0; i < original->field_count; i++) {
        hash = hash_mix(hash, field_types[i]->hash);
        differs |= field_types[i] != original->fields[i].type;
    }
    if (!differs)
        return original;
    Type *twin = table_find(&cx->interned_types, hash, twin_matches, &(TwinKey){original, field_types});
    if (twin)
        return twin;
    twin = type_data_new(cx, original->name, original->params, original->param_count);
    twin->hash = hash;
    twin->original = original;
    twin->is_concrete = true;
    twin->field_count = original->field_count;
    twin->fields = arena_copy(&cx->arena, original->fields, sizeof(Field) * (size_t)original->field_count);
    for (int i = 0; i < twin->field_count; i++)
        twin->fields[i].type = field_types[i];
    table_add(&cx->interned_types, hash, twin);
    layout_request(cx, twin);
    return twin;
}

// ---- Variables and Vararg

Type *type_var(Context *cx, Symbol *name, Type *lower, Type *upper)
{
    Type *var = type_new(cx, TYPE_VAR, hash_mix(hash_mix(SEED_VAR, lower->hash), upper->hash));
    var->var_name = name;
    var->lower = lower;
    var->upper = upper;
    var->has_free_vars = true;
    return var;
}

static bool vararg_matches(const void *item, const void *wanted)
{
    const Type *a = item, *b = wanted;
    return a->kind == TYPE_VARARG && a->element == b->element && a->length.type == b->length.type &&
           a->length.bits == b->length.bits;
}

Type *type_vararg(Context *cx, Type *element, Value length)
{
    if (length.type && length.type != cx->types.Int64 && length.type != cx->types.TypeVar) {
        throw_type_error(cx, "Vararg", cx->types.Int64, length);
        return NULL;
    }
    if (length.type == cx->types.Int64 && length.integer < 0) {
        throw_error(cx, "Vararg length is negative: %lld", (long long)length.integer);
        return NULL;
    }
    uint64_t key = hash_mix(hash_mix(SEED_VARARG, (uintptr_t)element), length.bits);
    Type *type = table_find(&cx->interned_types, key, vararg_matches, &(Type){.element = element, .length = length});
    if (type)
        return type;
    type = type_new(cx, TYPE_VARARG, hash_mix(hash_mix(SEED_VARARG, element->hash), param_hash(cx, length)));
    type->element = element;
    type->length = length;
    inherit_from_part(type, element);
    type->has_free_vars |= length.type == cx->types.TypeVar;
    table_add(&cx->interned_types, key, type);
    return type;
}
