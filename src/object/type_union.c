// type_union.c: making unions: flat, with no member inside another, and in the order in which they are printed.
#include "object/module.h"
#include "object/type_intern.h"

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

// The hashes are sums, so that the order of the members makes no difference.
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
