// type_intern.h: what the files that make types share.
//
// Each type is made once. Its parts are interned before it is, so most types are found by the addresses of their parts.
#pragma once

#include "object/type_parts.h"

// These keep the hashes of different kinds of type apart.
enum { SEED_UNION = 1, SEED_WHERE, SEED_VAR, SEED_VARARG, SEED_TWIN };

// One type for all the ways to write what `type` means.
Type *type_representative(Context *cx, Type *type);

static inline Type *type_new(Context *cx, TypeKind kind, uint64_t hash)
{
    Type *type = ARENA_NEW(&cx->arena, Type);
    type->kind = kind;
    type->hash = hash;
    return type;
}

static inline void inherit_from_part(Type *type, const Type *part)
{
    type->has_free_vars |= part->has_free_vars;
    type->depth = (uint16_t)MAX_OF(type->depth, MIN_OF(part->depth + 1, UINT16_MAX));
}

// Whether equal values of its type always have the same word.
static inline bool is_told_by_word(Value value)
{
    return value.type->storage != STORED_COUNTED && !value.type->has_padding;
}

static inline bool params_identical(Value a, Value b)
{
    return a.type == b.type && (a.bits == b.bits || (!is_told_by_word(a) && value_egal(a, b)));
}
