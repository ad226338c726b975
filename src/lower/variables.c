// variables.c: follows each variable through its function, in the order of execution.
//
// A closure copies a variable if the copy can never go stale: the variable is set
// wherever it is captured, and no assignment comes later, or in a loop that the capture
// is in too. Any other captured variable is boxed.
//
// `set` lists the variables that are certainly set, newest last, so that leaving a
// branch forgets what it did.
#include "lower/scope.h"

typedef struct {
    Lowering *l;
    Function *function;
    Variables set;
    VEC(int) loop_starts;
    int clock;
    int first_goto_at, first_label_at, last_label_at;
    bool is_dead; // control cannot get here
} Walk;

typedef struct {
    Variables set;
    bool is_dead;
} Outcome;

static void walk(Walk *w, Node *node);

static void mark_set(Walk *w, Variable *variable)
{
    if (!variable->is_set)
        vec_push_in(&w->l->arena, &w->set, variable);
    variable->is_set = true;
}

static void declare(Walk *w, Variable *variable)
{
    variable->declared_at = ++w->clock;
    variable->loop_depth = w->loop_starts.count;
    if (variable->is_argument)
        variable->is_set = true;
}

static void assign(Walk *w, Variable *variable)
{
    if (variable->owner != w->function)
        return;
    variable->is_boxed |= variable->is_captured;
    variable->assigned_at = ++w->clock;
    if (!variable->is_set)
        variable->first_assigned_at = w->clock;
    mark_set(w, variable);
}

static void check_alias(const Walk *w, Variable *temporary)
{
    const Variable *alias = temporary->alias;
    bool may_repeat = w->loop_starts.count > temporary->loop_depth && alias->assignments > !alias->is_argument;
    if (alias->assigned_at > temporary->declared_at || may_repeat)
        temporary->alias = NULL;
}

static void read(Walk *w, Variable *variable)
{
    if (variable->owner != w->function || variable->is_static)
        return;
    variable->may_be_unset |= !variable->is_set;
    if (variable->alias)
        check_alias(w, variable);
}

static void capture(Walk *w, Variable *variable)
{
    if (variable->owner != w->function || variable->is_static)
        return;
    read(w, variable);
    bool is_in_loop = w->loop_starts.count > variable->loop_depth;
    bool loop_assigns = is_in_loop && variable->assigned_at > w->loop_starts.items[variable->loop_depth];
    bool goto_assigns = w->last_label_at > variable->declared_at && variable->assigned_at > w->first_label_at;
    variable->is_boxed |= !variable->is_set || loop_assigns || goto_assigns;
    variable->is_captured = true;
}

static void walk_define(Walk *w, Node *node)
{
    Variable *temporary = node->args[0]->variable;
    Node *value = node->args[1];
    walk(w, value);
    declare(w, temporary);
    assign(w, temporary);
    Variable *source = value->kind == N_LOCAL ? value->variable : NULL;
    bool is_ready = source && (source->is_set || source->is_static || source->owner != w->function);
    if (is_ready && source->name && temporary->assignments == 1 && !w->function->has_labels)
        temporary->alias = source;
}

// Walks code that may not run, or not to its end, and forgets what it set.
static Outcome walk_branch(Walk *w, Node *node, Node *next)
{
    int mark = w->set.count;
    bool was_dead = w->is_dead;
    walk(w, node);
    if (next)
        walk(w, next);
    Outcome outcome = {.is_dead = w->is_dead};
    while (w->set.count > mark) {
        Variable *variable = vec_pop(&w->set);
        if (variable->is_set)
            vec_push_in(&w->l->arena, &outcome.set, variable);
        variable->is_set = false;
    }
    w->is_dead = was_dead;
    return outcome;
}

static void join(Walk *w, Outcome a, Outcome b)
{
    w->is_dead = a.is_dead && b.is_dead;
    if (a.is_dead || b.is_dead) {
        vec_each(variable, a.is_dead ? &b.set : &a.set)
            mark_set(w, variable);
        return;
    }
    Variables both = {0};
    vec_each(variable, &a.set)
        variable->is_set = true;
    vec_each(variable, &b.set)
        if (variable->is_set)
            vec_push_in(&w->l->arena, &both, variable);
    vec_each(variable, &a.set)
        variable->is_set = false;
    vec_each(variable, &both)
        mark_set(w, variable);
}

// A jump from earlier on may have skipped any assignment since the first `@goto`.
static void walk_label(Walk *w)
{
    w->last_label_at = ++w->clock;
    if (!w->first_label_at)
        w->first_label_at = w->clock;
    w->is_dead = false;
    vec_each(variable, &w->set)
        if (w->first_goto_at && variable->first_assigned_at > w->first_goto_at)
            variable->is_set = false;
}

static void walk_signatures(Walk *w, Node *const *methods, int count)
{
    for (int i = 0; i < count; i++)
        walk(w, methods[i]->args[0]);
}

static void walk_hoisted(Walk *w, const Node *node)
{
    if (node->hoisted)
        walk_signatures(w, node->hoisted->items, node->hoisted->count);
}

static void walk_loop(Walk *w, Node *node)
{
    walk_hoisted(w, node);
    vec_push_in(&w->l->arena, &w->loop_starts, ++w->clock);
    walk(w, node->args[0]);
    walk_branch(w, node->args[1], NULL);
    walk_branch(w, node->args[2], NULL);
    w->loop_starts.count--;
}

static void walk_function(Walk *w, Node *node)
{
    Closure *closure = node->closure;
    walk_hoisted(w, node);
    if (closure->is_global)
        walk_signatures(w, node->args + 1, node->count - 1);
    if (closure->creation == node) {
        vec_each(variable, &closure->captures)
            if (!is_own_name(closure, variable))
                capture(w, variable);
        if (closure->variable)
            assign(w, closure->variable);
    } else {
        read(w, closure->variable);
    }
    for (int i = 1; i < node->count; i++)
        analyse_variables(w->l, node->args[i]->function, node->args[i]->args[1]);
}

static bool never_returns(Context *cx, const Node *function)
{
    if (function->kind == N_CONSTANT)
        return function->value.type->name->builtin == &op_table[OP_THROW];
    if (function->kind != N_GLOBAL || !(is_named(function, "throw") || is_named(function, "error")))
        return false;
    Module *owner = binding_resolve(cx, module_binding(cx, function->module, function->name))->module;
    return owner == cx->core || owner == cx->base;
}

static void walk_arguments(Walk *w, Node *node)
{
    for (int i = 0; i < node->count; i++)
        walk(w, node->args[i]);
}

static void walk(Walk *w, Node *node)
{
    if (must_stop(w->l))
        return;
    Outcome first;
    switch (node->kind) {
    case N_LOCAL: read(w, node->variable); break;
    case N_DEFINE: walk_define(w, node); break;
    case N_LOOP: walk_loop(w, node); break;
    case N_FUNCTION: walk_function(w, node); break;
    case N_LABEL: walk_label(w); break;
    case N_ASSIGN:
        walk(w, node->args[1]);
        if (node->args[0]->kind == N_LOCAL)
            assign(w, node->args[0]->variable);
        break;
    case N_SCOPE:
        vec_each(variable, &node->scope->variables)
            declare(w, variable);
        walk(w, node->args[0]);
        break;
    case N_IF:
        walk(w, node->args[0]);
        first = walk_branch(w, node->args[1], NULL);
        join(w, first, walk_branch(w, node->args[2], NULL));
        break;
    case N_TRY:
        first = walk_branch(w, node->args[0], node->count == 3 ? node->args[2] : NULL);
        join(w, first, walk_branch(w, node->args[1], NULL));
        break;
    case N_FINALLY:
        first = walk_branch(w, node->args[0], NULL);
        walk(w, node->args[1]);
        join(w, first, (Outcome){.is_dead = true});
        break;
    case N_CALL:
        walk_arguments(w, node);
        w->is_dead |= never_returns(w->l->cx, node->args[0]);
        break;
    case N_GOTO:
        w->first_goto_at = w->first_goto_at ? w->first_goto_at : ++w->clock;
        w->is_dead = true;
        break;
    case N_RETURN:
    case N_BREAK:
    case N_CONTINUE:
        walk_arguments(w, node);
        w->is_dead = true;
        break;
    default: walk_arguments(w, node);
    }
}

void analyse_variables(Lowering *l, Function *function, Node *body)
{
    Walk w = {.l = l, .function = function};
    vec_each(variable, &function->scope->variables)
        declare(&w, variable);
    walk(&w, body);
}
