// type_intern.c: making types, each of them once.
//
// The parts of a type are interned before it is, so most types are found by the
// addresses of their parts. A closed `where` is the exception: it is found by
// Type.hash, which ignores which variable is which, and compared in depth.
#include "object/module.h"
#include "object/type_parts.h"

enum { SEED_UNION = 1, SEED_WHERE, SEED_VAR, SEED_VARARG, SEED_TWIN };
enum { LONGEST_TUPLE = 1 << 20, LARGEST_TUPLE_MIB = 64, SHORT_TUPLE = 16 };

// The variables bound so far on the way into one type, or into two that are being compared.
typedef struct Binder {
    const Type *var, *other;
    const struct Binder *outer;
} Binder;

static Type *type_new(Context *cx, TypeKind kind, uint64_t hash)
{
    Type *type = ARENA_NEW(&cx->arena, Type);
    type->kind = kind;
    type->hash = hash;
    return type;
}

static void inherit_from_part(Type *type, const Type *part)
{
    type->has_free_vars |= part->has_free_vars;
    type->depth = (uint16_t)MAX_OF(type->depth, MIN_OF(part->depth + 1, UINT16_MAX));
}

static uint64_t param_hash(const Context *cx, Value param)
{
    const Type *type = param_type(cx, param);
    return type ? type->hash : param.type ? value_hash(param) : 0;
}

static bool params_identical(Value a, Value b)
{
    return a.type == b.type && (a.bits == b.bits || (a.type->storage == STORED_COUNTED && value_egal(a, b)));
}

// ---- Declared types and tuples

Type *type_data_new(Context *cx, TypeName *name, const Value *params, int count)
{
    Type *type = type_new(cx, TYPE_DATA, name->hash);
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
    const TypeName *name;
    const Value *params;
    int count;
} DataKey;

static bool data_matches(const void *item, const void *wanted)
{
    const Type *type = item;
    const DataKey *key = wanted;
    if (type->kind != TYPE_DATA || type->name != key->name || type->param_count != key->count || type->original)
        return false;
    for (int i = 0; i < key->count; i++)
        if (!params_identical(type->params[i], key->params[i]))
            return false;
    return true;
}

static Type *intern_data(Context *cx, TypeName *name, const Value *params, int count)
{
    uint64_t key = hash_mix(0, (uintptr_t)name);
    for (int i = 0; i < count; i++)
        key = hash_mix(key, params[i].type->storage == STORED_COUNTED ? value_hash(params[i]) : params[i].bits);
    Type *type = table_find(&cx->interned_types, key, data_matches, &(DataKey){name, params, count});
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

// ---- Unions

typedef VEC(Type *) Members;

static bool absorbs(Context *cx, Type *wide, Type *narrow)
{
    if (wide == narrow || wide == cx->types.Any)
        return true;
    return !wide->has_free_vars && !narrow->has_free_vars && type_is_subtype(cx, narrow, wide);
}

static void add_member(Context *cx, Members *members, Type *type)
{
    if (type->kind == TYPE_BOTTOM)
        return;
    if (type->kind == TYPE_UNION) {
        for (int i = 0; i < type->member_count; i++)
            add_member(cx, members, type->members[i]);
        return;
    }
    vec_each(member, members)
        if (absorbs(cx, member, type))
            return;
    int kept = 0;
    vec_each(member, members)
        if (!absorbs(cx, type, member))
            members->items[kept++] = member;
    members->count = kept;
    vec_push(members, type);
}

static int member_rank(const Type *type)
{
    if (type->kind != TYPE_DATA)
        return type->kind == TYPE_VAR ? 3 : 4;
    return type->is_singleton ? 0 : type->is_bits ? 1 : 2;
}

static int compare_names(const Context *cx, Type *a, Type *b);

// The order in which Julia prints members: singletons, plain bits, then the rest, each by name.
static int compare_members(const Context *cx, Type *a, Type *b)
{
    int order = member_rank(a) - member_rank(b);
    return order ? order : compare_names(cx, type_unwrap(a), type_unwrap(b));
}

static bool union_matches(const void *item, const void *wanted)
{
    const Type *type = item;
    const Members *members = wanted;
    if (type->kind != TYPE_UNION || type->member_count != members->count)
        return false;
    vec_each(member, members) {
        int at = 0;
        while (at < type->member_count && type->members[at] != member)
            at++;
        if (at == type->member_count)
            return false;
    }
    return true;
}

static Type *intern_union(Context *cx, const Members *members)
{
    uint64_t key = SEED_UNION, hash = 0;
    vec_each(member, members) {
        key += hash_mix(0, (uintptr_t)member);
        hash += member->hash;
    }
    Type *type = table_find(&cx->interned_types, key, union_matches, members);
    if (type)
        return type;
    type = type_new(cx, TYPE_UNION, hash_mix(SEED_UNION, hash));
    type->members = ARENA_ARRAY(&cx->arena, Type *, members->count);
    vec_each(member, members) {
        int at = type->member_count++;
        for (; at && compare_members(cx, member, type->members[at - 1]) < 0; at--)
            type->members[at] = type->members[at - 1];
        type->members[at] = member;
        inherit_from_part(type, member);
    }
    table_add(&cx->interned_types, key, type);
    return type;
}

Type *type_union(Context *cx, Type *const *types, int count)
{
    Members members = {0};
    for (int i = 0; i < count; i++)
        add_member(cx, &members, types[i]);
    Type *type = members.count == 0   ? cx->types.Bottom
                 : members.count == 1 ? members.items[0]
                                      : intern_union(cx, &members);
    vec_free(&members);
    return type;
}

static int compare_names(const Context *cx, Type *a, Type *b)
{
    if (a->kind != TYPE_DATA || b->kind != TYPE_DATA)
        return (a->kind != TYPE_DATA) - (b->kind != TYPE_DATA);
    int order = strcmp(a->name->module->name->text, b->name->module->name->text);
    if (!order)
        order = strcmp(a->name->name->text, b->name->name->text);
    if (!order)
        order = a->param_count - b->param_count;
    for (int i = 0; !order && i < a->param_count; i++)
        if (is_type_term(cx, a->params[i]) && is_type_term(cx, b->params[i]))
            order = compare_names(cx, a->params[i].as_type, b->params[i].as_type);
    return order;
}

// ---- `where`

static bool is_closed_under(const Context *cx, const Type *type, const Binder *binders)
{
    if (!type || !type->has_free_vars)
        return true;
    switch (type->kind) {
    case TYPE_VAR:
        while (binders && binders->var != type)
            binders = binders->outer;
        return binders != NULL;
    case TYPE_WHERE:
        return is_closed_under(cx, type->var->lower, binders) && is_closed_under(cx, type->var->upper, binders) &&
               is_closed_under(cx, type->body, &(Binder){type->var, NULL, binders});
    case TYPE_VARARG:
        return is_closed_under(cx, type->element, binders) &&
               is_closed_under(cx, param_type(cx, type->length), binders);
    case TYPE_UNION:
        for (int i = 0; i < type->member_count; i++)
            if (!is_closed_under(cx, type->members[i], binders))
                return false;
        return true;
    default:
        for (int i = 0; i < type->param_count; i++)
            if (!is_closed_under(cx, param_type(cx, type->params[i]), binders))
                return false;
        return true;
    }
}

static bool same_but_for_names(const Context *cx, const Type *a, const Type *b, const Binder *binders);

static bool same_params(const Context *cx, Value a, Value b, const Binder *binders)
{
    if (a.type != b.type)
        return false;
    return param_type(cx, a) ? same_but_for_names(cx, a.as_type, b.as_type, binders) : params_identical(a, b);
}

static bool same_members(const Context *cx, const Type *a, const Type *b, const Binder *binders)
{
    for (int i = 0; i < a->member_count; i++) {
        int at = 0;
        while (at < b->member_count && !same_but_for_names(cx, a->members[i], b->members[at], binders))
            at++;
        if (at == b->member_count)
            return false;
    }
    return a->member_count == b->member_count;
}

static bool same_wheres(const Context *cx, const Type *a, const Type *b, const Binder *binders)
{
    return same_but_for_names(cx, a->var->lower, b->var->lower, binders) &&
           same_but_for_names(cx, a->var->upper, b->var->upper, binders) &&
           same_but_for_names(cx, a->body, b->body, &(Binder){a->var, b->var, binders});
}

static bool same_but_for_names(const Context *cx, const Type *a, const Type *b, const Binder *binders)
{
    if (!a->has_free_vars || !b->has_free_vars)
        return a == b;
    if (a->kind != b->kind || a->hash != b->hash)
        return false;
    switch (a->kind) {
    case TYPE_VAR:
        while (binders && binders->var != a && binders->other != b)
            binders = binders->outer;
        return binders ? binders->var == a && binders->other == b : a == b;
    case TYPE_WHERE: return same_wheres(cx, a, b, binders);
    case TYPE_UNION: return same_members(cx, a, b, binders);
    case TYPE_VARARG:
        return same_but_for_names(cx, a->element, b->element, binders) &&
               same_params(cx, a->length, b->length, binders);
    default:
        if (a->name != b->name || a->param_count != b->param_count)
            return false;
        for (int i = 0; i < a->param_count; i++)
            if (!same_params(cx, a->params[i], b->params[i], binders))
                return false;
        return true;
    }
}

typedef struct {
    const Context *cx;
    const Type *type;
} WhereKey;

static bool where_matches(const void *item, const void *wanted)
{
    const WhereKey *key = wanted;
    const Type *a = item, *b = key->type;
    if (a->kind != TYPE_WHERE || a->has_free_vars != b->has_free_vars)
        return false;
    if (a->var == b->var && a->body == b->body)
        return true;
    return !a->has_free_vars && same_wheres(key->cx, a, b, NULL);
}

Type *type_where(Context *cx, Type *var, Type *body)
{
    if (body == var)
        return var->upper;
    Type wanted = {.kind = TYPE_WHERE, .var = var, .body = body, .depth = body->depth, .has_free_vars = true};
    wanted.hash = hash_mix(hash_mix(SEED_WHERE, var->hash), body->hash);
    wanted.has_free_vars = !is_closed_under(cx, &wanted, NULL);
    uint64_t key = wanted.has_free_vars ? hash_mix(hash_mix(0, (uintptr_t)var), (uintptr_t)body) : wanted.hash;
    Type *type = table_find(&cx->interned_types, key, where_matches, &(WhereKey){cx, &wanted});
    if (!type) {
        type = arena_copy(&cx->arena, &wanted, sizeof wanted);
        table_add(&cx->interned_types, key, type);
    }
    return type;
}

Type *type_where_used(Context *cx, Type *var, Type *body)
{
    return type_mentions(cx, body, var) ? type_where(cx, var, body) : body;
}

Type *type_unwrap(Type *type)
{
    while (type->kind == TYPE_WHERE)
        type = type->body;
    return type;
}
