// scope.h: variables, the functions that own them, and the closures that capture them.
#pragma once

#include "lower/tree.h"

typedef struct Variable Variable;
typedef struct Function Function;
typedef struct Closure Closure;
typedef struct Scope Scope;
typedef VEC(Variable *) Variables;

struct Variable {
    Symbol *name; // NULL for a temporary
    Function *owner;
    Scope *scope;
    Node *type;       // declared, and not resolved yet; or NULL
    Closure *closure; // the local function that it names, or NULL
    VEC(Closure *) captured_by;
    int assignments;
    bool is_argument, is_static;
    bool is_boxed;     // closures share it through a Core.Box
    bool may_be_unset; // somewhere that it is read or captured
    Variable *alias;   // for a temporary: the variable that holds the same value all its life

    // The state of analyse_variables. Times count the events of the owner's body in order.
    bool is_set, is_captured;
    int declared_at, assigned_at, first_assigned_at, loop_depth;
};

struct Scope {
    Scope *outer;
    Map names; // while it is being resolved: Symbol to Variable, or to the scope itself for a declared global
    Variables variables;
    bool is_hard; // itself, or one around it
};

// The body of one method, or top-level code.
struct Function {
    Function *outer; // NULL for top-level code
    Closure *closure;
    Variables arguments, statics;
    Scope *scope;
    bool has_labels;
};

// What the methods of one function capture. A global function has no type to keep captures in: its methods take
// the top-level locals that they use as constants.
struct Closure {
    Symbol *name;
    Variable *variable; // that names it, or NULL
    Function *creator;
    const Node *creation; // the first N_FUNCTION for it, where the instance is made
    Variables captures;   // with the static parameters
    bool is_global;
    TypeName *type; // see closure_type
};

// Replaces names and temporaries by variables and globals. `body` is changed in place.
Function *resolve_scopes(Lowering *l, Node **body);
// Decides what is boxed, what may be unset, and which temporaries need no slot.
void analyse_variables(Lowering *l, Function *function, Node *body);

// A function whose name is never assigned again finds itself among its arguments.
static inline bool is_own_name(const Closure *closure, const Variable *variable)
{
    return variable->closure == closure && variable->assignments == 1 && !variable->is_boxed;
}

// Whether the global has a constant value by now. Borrowed; else NO_VALUE.
static inline Value constant_global(Context *cx, const Node *global)
{
    Binding *binding = binding_resolve(cx, module_binding(cx, global->module, global->name));
    return binding->is_const ? binding->value : NO_VALUE;
}
