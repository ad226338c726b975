// rules.h: the rewriting rules for surface forms, and what they share.
//
// A rule rewrites one node, and leaves whatever surface forms remain inside to `desugar`.
#pragma once

#include "lower/tree.h"

#define AS_RULE(kind, head, min, max, rule) Node *rule(Lowering *l, Node *node);
SURFACE_FORMS(AS_RULE)
#undef AS_RULE

// ---- calls.c
typedef struct {
    Nodes positional, keywords;
} Arguments;

Arguments split_arguments(Lowering *l, Node *const *args, int count);
Node *call_with_keywords(Lowering *l, Node *function, const Arguments *arguments);
Node *named_tuple(Lowering *l, const Nodes *entries);
Node *literal_exponent(Lowering *l, Node *function, const Nodes *args); // Val(n) for `x^n`, else NULL
bool mentions_ends(Lowering *l, const Node *index);                     // whether `begin` or `end` is in `a[i...]`
// The array and the indices of `a[i...]`, with `begin` and `end` given their meaning.
Nodes index_arguments(Lowering *l, Nodes *statements, Node *index);

// ---- broadcast.c
Node *undotted(Lowering *l, Node *function); // `+` for `.+`; NULL if it is not a dotted operator

// ---- comparison.c
// A chain with a dotted operator, as one dotted call that comes after `statements`. NULL for any other chain.
Node *dotted_comparison(Lowering *l, Nodes *statements, Node *chain);

// ---- destructure.c
Node *destructure(Lowering *l, Node *targets, Node *value);
void declare_locals(Lowering *l, Nodes *statements, Node *target);
// A body inside several iterations gets new variables for the outer `targets` that it assigns to, at each turn.
Node *with_own_copies(Lowering *l, Node *targets, Node *body);
void target_names(Lowering *l, Nodes *names, Node *target);

// ---- types.c
typedef struct {
    Node *name, *lower, *upper;
} TypeParameter;
typedef VEC(TypeParameter) TypeParameters;

void add_type_parameters(Lowering *l, TypeParameters *parameters, Node *const *declarations, int count);
// Those that the types mention, directly or through the bounds of a later one.
TypeParameters type_parameters_in(Lowering *l, const TypeParameters *parameters, Nodes types);
Node *with_type_variables(Lowering *l, const TypeParameters *parameters, Node *body);
Node *type_variable_tuple(Lowering *l, const TypeParameters *parameters);

// ---- functions.c
Node *method_like(Lowering *l, const Code *model, Node *body); // with its arguments and static parameters

// ---- ccall.c
Node *rewrite_ccall(Lowering *l, Node *node);
