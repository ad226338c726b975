// type_parts.h: small questions about types, shared by the files that implement type.h.
#pragma once

#include "object/error.h"

// A new TYPE_DATA that is not in the table of interned types.
Type *type_data_new(Context *cx, TypeName *name, const Value *params, int count);
// Lays out a concrete type now, or as soon as that is possible.
void layout_request(Context *cx, Type *type);
void layout_retry_waiting(Context *cx);
// Whether `value` may be the `element` or the `length` of a Vararg, or a member of a Union. Throws if not.
bool check_is_type(Context *cx, const char *where, Value value);
// How often `var` occurs in `type` outside invariant parameters; under a Vararg it counts twice.
int type_covariant_uses(const Context *cx, const Type *type, const Type *var);
bool type_uses_invariantly(const Context *cx, const Type *type, const Type *var);

typedef enum { RELATION_SUBTYPE, RELATION_MORE_SPECIFIC } Relation;

// What `decide` says of the two types, unless that is remembered.
bool type_answer(Context *cx, Relation relation, Type *a, Type *b, bool (*decide)(Context *, Type *, Type *));

// A name and the parameters to give it, such as Vector and Int for Array{Int,1}.
typedef struct {
    Module *module;
    Symbol *name;
    Type **vars; // what the name's own `where`s bind
    Value *params;
    int count;
} Spelling;

// How to write a TYPE_DATA: by its alias if it has just one, else by its declared name.
Spelling type_spelling(Context *cx, Type *type);
void type_spelling_free(Spelling *spelling);

static inline bool is_tuple_type(const Context *cx, const Type *type)
{
    return type->kind == TYPE_DATA && type->name == cx->types.Tuple->name;
}

static inline bool is_named_tuple_type(const Context *cx, const Type *type)
{
    return type->kind == TYPE_DATA && type->name == cx->types.NamedTuple->body->body->name;
}

// Whether it is Type{T} for some T.
static inline bool is_type_of_type(const Context *cx, const Type *type)
{
    return type->kind == TYPE_DATA && type->name == cx->types.Type->body->name;
}

// The type, variable or Vararg that a parameter is; NULL for a plain value.
static inline Type *param_type(const Context *cx, Value param)
{
    return param.type && is_type_term(cx, param) ? param.as_type : NULL;
}

static inline bool param_is_open(const Context *cx, Value param)
{
    const Type *type = param_type(cx, param);
    return type && type->has_free_vars;
}

static inline bool var_is_unbounded(const Context *cx, const Type *var)
{
    return var->lower == cx->types.Bottom && var->upper == cx->types.Any;
}

// The Vararg that ends a tuple type, or NULL.
static inline Type *tuple_vararg(const Context *cx, const Type *tuple)
{
    int count = tuple->param_count;
    return count && tuple->params[count - 1].type == cx->types.TypeofVararg ? tuple->params[count - 1].as_type : NULL;
}

static inline int tuple_fixed_count(const Context *cx, const Type *tuple)
{
    return tuple->param_count - (tuple_vararg(cx, tuple) != NULL);
}

// Element `index` of a tuple type, which a Vararg supplies without end. NO_VALUE if there is none.
static inline Value tuple_element(const Context *cx, const Type *tuple, int index)
{
    if (index < tuple_fixed_count(cx, tuple))
        return tuple->params[index];
    const Type *vararg = tuple_vararg(cx, tuple);
    return vararg ? value_type(cx, vararg->element) : NO_VALUE;
}
