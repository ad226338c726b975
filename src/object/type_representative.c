// type_representative.c: telling that two parameters are one type, written in two ways.
//
// `NTuple{N,Int} where N` equals `Tuple{Vararg{Int}}`, so vectors of the two must be
// one type: optimised code compares concrete types by address. The first of a set of
// equal types to be a parameter represents them all. It is found among those with
// the same outline, a summary that the way of writing does not change. Only a
// redundant part, as in `Union{Ref{T},Ref{Int}} where T`, can defeat that.
#include "object/type_intern.h"

static uint64_t bit_for(uint64_t hash)
{
    return (uint64_t)1 << (hash >> 58);
}

static uint64_t rotated(uint64_t bits, int by)
{
    return bits << (by & 63) | bits >> (-by & 63);
}

// A set of bits, because a union may stand inside a tuple or outside it.
static uint64_t outline(const Context *cx, const Type *type)
{
    uint64_t bits = 0;
    switch (type->kind) {
    case TYPE_BOTTOM: return 0;
    case TYPE_WHERE: return outline(cx, type->body);
    case TYPE_VAR: return outline(cx, type->upper);
    case TYPE_VARARG: return outline(cx, type->element);
    case TYPE_UNION:
        for (int i = 0; i < type->member_count; i++)
            bits |= outline(cx, type->members[i]);
        return bits;
    default:
        if (!is_tuple_type(cx, type))
            return bit_for(type->has_free_vars ? type->name->hash : type->hash);
        for (int i = 0; i < type->param_count; i++) {
            const Type *element = param_type(cx, type->params[i]);
            bits |= element ? rotated(outline(cx, element), i + 1) : 0;
        }
        return bits;
    }
}

static bool has_other_spellings(const Context *cx, const Type *type)
{
    if (type->is_concrete || type->has_free_vars)
        return false;
    return type->kind == TYPE_WHERE || type->kind == TYPE_UNION || is_tuple_type(cx, type);
}

Type *type_representative(Context *cx, Type *type)
{
    if (type->representative || !has_other_spellings(cx, type))
        return type->representative ? type->representative : type;
    type->representative = type; // comparing it may make types that have it as a parameter
    const void *key = (const void *)(uintptr_t)(outline(cx, type) | 1);
    for (Type *known = map_get(&cx->representatives, key); known; known = known->next_representative)
        if (type_equal(cx, known, type))
            return type->representative = known;
    type->next_representative = map_get(&cx->representatives, key);
    map_put(&cx->representatives, key, type);
    return type;
}
