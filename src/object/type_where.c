// type_where.c: making `where` types.
//
// A closed one can't be found by the addresses of its parts, since its variable is new each time. It is found by
// Type.hash, which ignores which variable is which, and compared in depth.
#include "object/type_intern.h"

// The variables bound so far on the way into one type, or into two that are being compared.
typedef struct Binder {
    const Type *var, *other;
    const struct Binder *outer;
} Binder;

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
