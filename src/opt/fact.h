// fact.h: what inference knows about a value.
//
// Facts are interned, so equal ones are one pointer, and are always in their
// simplest form: a singleton is a constant, a struct that says no more than its
// type is that type, and a union has at least two members.
#pragma once

#include "ir/code.h"

typedef enum {
    FACT_NEVER,    // no value gets here
    FACT_CONSTANT, // `value`
    FACT_TYPE,     // some instance of `type`, which may be abstract
    FACT_STRUCT,   // an immutable of the concrete `type`, with a fact for each field
    FACT_UNION,    // one of `parts`, which dispatch can tell apart
} FactKind;

typedef struct Fact {
    FactKind kind;
    int depth; // of nested parts
    Type *type;
    Value value;
    int count;
    const struct Fact *parts[];
} Fact;

typedef struct {
    Context *cx;
    Arena arena;
    Table interned;
    Map of_types;
    const Fact *never, *any, *boolean, *nothing, *unset;
} Facts;

void facts_open(Facts *facts, Context *cx);
void facts_close(Facts *facts);

const Fact *fact_constant(Facts *facts, Value value); // keeps the value until teardown
const Fact *fact_of_type(Facts *facts, Type *type);
const Fact *fact_struct(Facts *facts, Type *type, const Fact *const *fields); // all of them
const Fact *fact_field(Facts *facts, const Fact *object, int index);          // `object` has a concrete type

const Fact *fact_merge(Facts *facts, const Fact *a, const Fact *b);
const Fact *fact_without(Facts *facts, const Fact *fact, const Fact *member);
const Fact *fact_loosen(Facts *facts, const Fact *fact); // forgets the constants that can't decide a type

// The type that dispatch would see, or NULL if that is not known.
Type *fact_dispatch_type(Facts *facts, const Fact *fact);
void fact_print(Text *out, Context *cx, const Fact *fact);

static inline bool fact_has_layout(const Fact *fact)
{
    return fact->kind != FACT_NEVER && fact->type->is_concrete;
}

// The type that a constant is, or NULL.
static inline Type *fact_as_type(const Fact *fact)
{
    return fact->kind == FACT_CONSTANT && fact->type->is_kind ? fact->value.as_type : NULL;
}

static inline bool fact_has_member(const Fact *fact, const Fact *member)
{
    for (int i = 0; fact->kind == FACT_UNION && i < fact->count; i++)
        if (fact->parts[i] == member)
            return true;
    return fact == member;
}
