// expand.h: what macro expansion and hygiene share.
//
// Both copy a tree only where it changes. All that they make is held until the
// expansion ends, so every value that they pass around is borrowed.
#pragma once

#include "object/expr.h"

// One macro call whose result is being visited. Expr(:escape) leads back to the caller.
typedef struct Layer {
    Module *module;
    uint64_t number;            // makes the names of its variables unique
    const struct Layer *caller; // NULL for the user's own code
} Layer;

typedef enum {
    AS_LOCAL,    // renamed
    AS_ASSIGNED, // renamed, unless it has been introduced already
    AS_WRITTEN,
    AS_GLOBAL, // of the macro's module, though it is assigned
} Naming;

// A variable that a macro's result declares.
typedef struct Introduced {
    const Layer *layer;
    Symbol *name;
    Naming naming;
    struct Introduced *older; // with the same name
} Introduced;

typedef struct Expansion {
    Context *cx;
    Module *module;
    bool is_recursive, failed;
    int depth, calls; // of macros: those being expanded, and all so far
    int visits;       // of expressions, which a macro can share so that there are exponentially many
    const Layer *layer;
    Span span; // of the nearest macro call or line
    VEC(Value) held;
    Arena arena;
    VEC(Introduced *) introduced; // around this point, newest last
    Map newest;                   // Symbol to the last of those that has this name
} Expansion;

typedef Value (*Visit)(Expansion *x, Value expr);

Value expansion_hold(Expansion *x, Value value); // NO_VALUE marks the expansion as failed
bool expansion_must_stop(Expansion *x);
Value expr_with(Expansion *x, Value expr, int index, Value arg);
Value expr_map(Expansion *x, Value expr, int first, Visit visit);             // the arguments from `first` on
Value interpolations_map(Expansion *x, Value quoted, int depth, Visit visit); // what is under `$`
Value visit_escaped(Expansion *x, Value expr, Visit visit);

// Expr(Symbol("hygienic-scope"), body, module) marks a macro's result.
Value hygienic_scope_new(Expansion *x, Value body, Module *module);
bool is_hygienic_scope(const Context *cx, Value expr);
Value hygiene_resolve(Expansion *x, Value expr);
