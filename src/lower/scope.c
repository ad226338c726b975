// scope.c: decides which variable each name stands for.
//
// On entering a scope, its declarations and assignments are gathered first, since one
// that comes last still makes the name local throughout.
//
// The methods of a closure are defined once, by top-level code, before the outermost
// function or loop around them. So their signatures are resolved as top-level code.
#include "lower/scope.h"
#include "lower/rules.h"

#include <stdio.h>

typedef struct {
    Lowering *l;
    Function *top, *function;
    Scope *scope;
    Node *outermost_function, *outermost_loop;
    Closure *signature_of; // while resolving a closure's signature
    Scope *signature_scope;
    bool signature_uses_locals;
    bool is_interactive;
    int assignments; // to named locals, so far
    Map top_level_globals;
} Resolver;

typedef struct {
    Nodes locals, globals, assigned, typed;
} Declarations;

static Node *resolve(Resolver *r, Node *node);

// Looks no further than this scope: not into inner scopes, functions, or the body of a `let`.
static void gather(Resolver *r, Declarations *found, Node *node)
{
    Lowering *l = r->l;
    if (!node->count || node->kind == N_SCOPE || must_stop(l))
        return;
    Node *first = node->args[0];
    if (first->kind == N_NAME) {
        if (node->kind == N_DECLARE_LOCAL)
            add(l, &found->locals, first);
        if (node->kind == N_DECLARE_GLOBAL)
            add(l, &found->globals, first);
        if (node->kind == N_DECLARE_TYPE)
            add(l, &found->typed, node);
        if (node->kind == N_ASSIGN || node->kind == N_CONST || node->kind == N_FUNCTION)
            add(l, &found->assigned, first);
    }
    int count = node->kind == N_FUNCTION ? 0 : node->kind == N_LET ? 2 : node->count;
    for (int i = 0; i < count; i++)
        gather(r, found, node->args[i]);
}

static Variable *variable_new(Resolver *r, Symbol *name)
{
    Variable *variable = ARENA_NEW(&r->l->arena, Variable);
    *variable = (Variable){.name = name, .owner = r->function, .scope = r->scope};
    if (name) {
        map_put(&r->scope->names, name, variable);
        vec_push_in(&r->l->arena, &r->scope->variables, variable);
    }
    return variable;
}

// NULL for a global.
static Variable *find_variable(const Resolver *r, const Symbol *name, bool *is_declared_global)
{
    for (Scope *scope = r->scope; scope; scope = scope->outer) {
        void *found = map_get(&scope->names, name);
        if (found == scope && is_declared_global)
            *is_declared_global = scope->outer != NULL;
        if (found)
            return found == scope ? NULL : found;
    }
    return NULL;
}

static bool is_local(const Resolver *r, const Node *name)
{
    return name->kind == N_NAME && find_variable(r, name->name, NULL);
}

static void warn_ambiguous(const Resolver *r, const Node *name)
{
    Text place = {0};
    span_print(&place, &r->l->cx->sources, name->span);
    fprintf(stderr,
            "%s: warning: this assignment makes a new local `%s`, though a global has that name. "
            "Write `global %s` to assign to the global, or `local %s` to silence this.\n",
            text_string(&place), name->name->text, name->name->text, name->name->text);
    text_free(&place);
}

// An assignment makes a new local unless one is in sight. In a top-level loop, where a global has the name, Julia's
// rule is that the REPL assigns the global and a file warns.
static void declare_assigned(Resolver *r, Node *name)
{
    Lowering *l = r->l;
    bool is_declared_global = false;
    if (find_variable(r, name->name, &is_declared_global) || is_declared_global)
        return;
    if (!r->scope->outer) {
        map_put(&r->top_level_globals, name->name, name);
        return;
    }
    if (!r->scope->is_hard && !(name->flags & NODE_CATCH_NAME)) {
        const Binding *binding = module_binding(l->cx, l->module, name->name);
        bool exists = (binding->is_owned && !binding->is_const) || map_get(&r->top_level_globals, name->name);
        if (exists && r->is_interactive)
            return;
        if (exists && !l->cx->is_building_library)
            warn_ambiguous(r, name);
    }
    variable_new(r, name->name);
}

static void declare_explicit(Resolver *r, const Declarations *found)
{
    Scope *scope = r->scope;
    vec_each(name, &found->locals) {
        Variable *known = map_get(&scope->names, name->name);
        if (known && (known->is_argument || known->is_static))
            fail(r->l, "local variable name \"%s\" conflicts with an argument", name->name->text);
        if (!known)
            variable_new(r, name->name);
    }
    vec_each(name, &found->globals) {
        void *known = map_get(&scope->names, name->name);
        if (known && known != scope)
            fail(r->l, "variable \"%s\" declared both local and global", name->name->text);
        map_put(&scope->names, name->name, scope);
    }
}

static void declare_all(Resolver *r, Node *body)
{
    Declarations found = {0};
    gather(r, &found, body);
    declare_explicit(r, &found);
    vec_each(name, &found.assigned)
        declare_assigned(r, name);
    vec_each(declaration, &found.typed) {
        Variable *variable = find_variable(r, declaration->args[0]->name, NULL);
        if (variable && variable->owner != r->function)
            fail(r->l, "type of \"%s\" declared in inner scope", variable->name->text);
        else if (variable)
            variable->type = declaration->args[1];
    }
}

static Scope *scope_enter(Resolver *r, bool is_hard)
{
    Scope *scope = ARENA_NEW(&r->l->arena, Scope);
    *scope = (Scope){.outer = r->scope, .is_hard = is_hard || (r->scope && r->scope->is_hard)};
    return r->scope = scope;
}

static void scope_leave(Resolver *r)
{
    map_free(&r->scope->names);
    r->scope = r->scope->outer;
}

// Each closure between the use and the variable's owner captures it too, to hand it on.
static void capture(Resolver *r, Closure *closure, Variable *variable)
{
    for (; closure; closure = closure->creator == variable->owner ? NULL : closure->creator->closure) {
        for (int i = variable->captured_by.count - 1; i >= 0; i--)
            if (variable->captured_by.items[i] == closure)
                return;
        vec_push_in(&r->l->arena, &variable->captured_by, closure);
        vec_push_in(&r->l->arena, &closure->captures, variable);
    }
}

static bool is_within(const Scope *scope, const Scope *outer)
{
    while (scope && scope != outer)
        scope = scope->outer;
    return scope != NULL;
}

static void use_in_signature(Resolver *r, Variable *variable)
{
    if (variable->is_static)
        capture(r, r->signature_of, variable);
    else if (variable->owner != r->top)
        fail(r->l, "local variable %s cannot be used in closure declaration",
             variable->name ? variable->name->text : "`end`");
    else if (!is_within(variable->scope, r->signature_scope))
        r->signature_uses_locals = true;
}

static Node *use(Resolver *r, Variable *variable)
{
    if (r->signature_of)
        use_in_signature(r, variable);
    else if (variable->owner != r->function)
        capture(r, r->function->closure, variable);
    Node *node = node_new(r->l, N_LOCAL, NULL, 0);
    node->variable = variable;
    return node;
}

static Node *resolve_name(Resolver *r, Node *node)
{
    if (is_underscore(node))
        return fail(r->l, "all-underscore identifiers are write-only and their values cannot be used in expressions");
    Variable *variable = find_variable(r, node->name, NULL);
    return variable ? use(r, variable) : global_node(r->l, r->l->module, node->name);
}

static void count_assignment(Resolver *r, Variable *variable)
{
    if (variable->is_static)
        fail(r->l, "local variable name \"%s\" conflicts with a static parameter", variable->name->text);
    variable->assignments++;
    variable->is_boxed |= variable->owner != r->function;
    r->assignments += variable->name != NULL;
}

// The declared type means what it did where it was declared, and is evaluated again for each assignment.
static Node *resolve_typed_assignment(Resolver *r, Node *target, Node *value)
{
    Lowering *l = r->l;
    Node *given = temporary(l);
    Node *first = resolve(r, NODE(l, N_DEFINE, given, value));
    if (l->failed)
        return first;
    Scope *here = r->scope;
    r->scope = target->variable->scope;
    Node *conversion = resolve(r, desugar(l, converted(l, target->variable->type, given)));
    r->scope = here;
    return NODE(l, N_BLOCK, first, NODE(l, N_ASSIGN, target, conversion), use(r, given->variable));
}

static Node *resolve_assignment(Resolver *r, Node *node)
{
    Node *target = node->args[0] = resolve(r, node->args[0]);
    if (target->kind == N_LOCAL)
        count_assignment(r, target->variable);
    if (r->l->failed || (target->kind != N_LOCAL && target->kind != N_GLOBAL))
        return fail(r->l, "invalid assignment location");
    if (target->kind == N_LOCAL && target->variable->type)
        return resolve_typed_assignment(r, target, node->args[1]);
    node->args[1] = resolve(r, node->args[1]);
    return node;
}

static Node *resolve_define(Resolver *r, Node *node)
{
    node->args[1] = resolve(r, node->args[1]);
    Variable *variable = node->args[0]->variable = variable_new(r, NULL);
    count_assignment(r, variable);
    node->args[0] = use(r, variable);
    return node;
}

// A call that tells the module about one of its globals.
static Node *global_definition(Resolver *r, const char *builtin, Node *global, Node *argument)
{
    Lowering *l = r->l;
    Node *args[] = {module_node(l, global->module), symbol_node(l, global->name), argument};
    return call_node(l, core_global(l, builtin), args, argument ? 3 : 2);
}

static Node *resolve_const(Resolver *r, Node *node)
{
    Node *target = resolve(r, node->args[0]);
    if (target->kind != N_GLOBAL && (node->flags & NODE_SOFT))
        return resolve(r, NODE(r->l, N_ASSIGN, node->args[0], node->args[1]));
    if (target->kind != N_GLOBAL)
        return fail(r->l, "unsupported `const` declaration on local variable");
    if (r->function != r->top)
        return fail(r->l, "`global const` declaration not allowed inside function");
    return global_definition(r, "define_const", target, resolve(r, node->args[1]));
}

static Node *resolve_declaration(Resolver *r, Node *node)
{
    Node *name = node->args[0];
    if (node->kind == N_DECLARE_LOCAL || is_local(r, name))
        return nothing_node(r->l);
    if (r->function != r->top && node->kind == N_DECLARE_TYPE)
        return fail(r->l, "type declarations for global \"%s\" must be at top level", name->name->text);
    if (r->function != r->top || (r->outermost_loop && node->kind == N_DECLARE_GLOBAL))
        return nothing_node(r->l);
    Node *type = node->kind == N_DECLARE_TYPE ? resolve(r, node->args[1]) : NULL;
    return global_definition(r, "declare_global", resolve(r, name), type);
}

static Node *resolve_scope(Resolver *r, Node *node)
{
    Lowering *l = r->l;
    Node *value = node->kind == N_LET ? resolve(r, node->args[1]) : NULL, *body = node->args[node->count - 1];
    Scope *scope = scope_enter(r, !(node->flags & NODE_SOFT));
    Variable *bound = value ? variable_new(r, node->args[0]->name) : NULL;
    declare_all(r, body);
    body = resolve(r, body);
    if (bound) {
        bound->assignments++;
        body = NODE(l, N_BLOCK, NODE(l, N_ASSIGN, use(r, bound), value), body);
    }
    scope_leave(r);
    Node *result = NODE(l, N_SCOPE, body);
    result->scope = scope;
    return result;
}

// `A.b`, where A is a constant module, is a global of A's.
static Node *resolve_property(Resolver *r, Node *node)
{
    Lowering *l = r->l;
    Node *object = resolve(r, node->args[0]);
    Value known = object->kind == N_GLOBAL ? constant_global(l->cx, object) : NO_VALUE;
    if (object->kind == N_CONSTANT)
        known = object->value;
    if (known.type == l->cx->types.Module)
        return global_node(l, known.module, node->name);
    Node *getter = l->cx->base ? base_global(l, "getproperty") : core_global(l, "getfield");
    return CALL(l, getter, object, symbol_node(l, node->name));
}

static void resolve_body(Resolver *r, Node *method, Closure *closure)
{
    Lowering *l = r->l;
    Function *function = method->function = ARENA_NEW(&l->arena, Function);
    *function = (Function){.outer = r->function, .closure = closure, .scope = scope_enter(r, true)};
    Closure *signature_of = r->signature_of;
    r->signature_of = NULL;
    r->function = function;
    vec_each(name, &method->header->statics) {
        vec_push_in(&l->arena, &function->statics, variable_new(r, name));
        vec_last(&function->statics)->is_static = true;
    }
    vec_each(name, &method->header->arguments) {
        vec_push_in(&l->arena, &function->arguments, variable_new(r, name));
        vec_last(&function->arguments)->is_argument = true;
    }
    declare_all(r, method->args[1]);
    method->args[1] = resolve(r, method->args[1]);
    scope_leave(r);
    r->function = function->outer;
    r->signature_of = signature_of;
}

// Resolves the signature as top-level code, and has the method defined before the outermost loop or function. A
// signature that uses a top-level loop's locals has to stay in that loop.
static void hoist_method(Resolver *r, Node *method, Closure *closure)
{
    Lowering *l = r->l;
    Resolver inner = *r;
    inner.function = r->top;
    inner.signature_of = closure;
    inner.signature_scope = scope_enter(&inner, true);
    inner.signature_uses_locals = false;
    method->args[0] = resolve(&inner, method->args[0]);
    scope_leave(&inner);
    Node *anchor = r->outermost_loop && !inner.signature_uses_locals ? r->outermost_loop : r->outermost_function;
    if (!anchor->hoisted)
        anchor->hoisted = ARENA_NEW(&l->arena, Nodes);
    add(l, anchor->hoisted, method);
}

static Closure *find_closure(Resolver *r, Node *node)
{
    Variable *variable = node->args[0]->kind == N_LOCAL ? node->args[0]->variable : NULL;
    if (variable && variable->closure && variable->closure->creator == r->function)
        return variable->closure;
    Closure *closure = ARENA_NEW(&r->l->arena, Closure);
    *closure = (Closure){.name = node->name, .variable = variable, .creator = r->function, .creation = node};
    closure->is_global = !variable && !(node->flags & NODE_ANONYMOUS);
    if (closure->is_global && r->function != r->top)
        fail(r->l, "Global method definition needs to be placed at the top level, or use \"eval()\",");
    if (variable && variable->is_argument)
        fail(r->l, "cannot add method to function argument %s", variable->name->text);
    if (variable) {
        variable->closure = closure;
        count_assignment(r, variable);
    }
    return closure;
}

static Node *resolve_function(Resolver *r, Node *node)
{
    node->args[0] = resolve(r, node->args[0]);
    Closure *closure = node->closure = find_closure(r, node);
    Node *outermost = r->outermost_function;
    if (!outermost)
        r->outermost_function = node;
    for (int i = 1; i < node->count && !r->l->failed; i++) {
        Node *method = node->args[i];
        if (closure->is_global)
            method->args[0] = resolve(r, method->args[0]);
        else
            hoist_method(r, method, closure);
        resolve_body(r, method, closure);
        if (!closure->is_global && closure->captures.count && (method->header->flags & METHOD_GENERATED))
            fail(r->l, "a @generated function cannot use the local variables around it");
    }
    r->outermost_function = outermost;
    return node;
}

static Node *resolve_arguments(Resolver *r, Node *node)
{
    for (int i = 0; i < node->count; i++)
        node->args[i] = resolve(r, node->args[i]);
    return node;
}

static Node *resolve_loop(Resolver *r, Node *node)
{
    Node *outermost = r->outermost_loop;
    if (!outermost && r->function == r->top)
        r->outermost_loop = node;
    resolve_arguments(r, node);
    r->outermost_loop = outermost;
    return node;
}

// A Dict of the locals that are in sight and have values.
static Node *resolve_all_locals(Resolver *r)
{
    Lowering *l = r->l;
    Nodes statements = {0};
    Node *type = CORE(l, "apply_type", base_global(l, "Dict"), core_global(l, "Symbol"), core_global(l, "Any"));
    Node *dict = evaluate_once(l, &statements, call_node(l, type, NULL, 0));
    for (Scope *scope = r->scope; scope; scope = scope->outer)
        vec_each(variable, &scope->variables) {
            if (variable->name->text[0] == '#' || find_variable(r, variable->name, NULL) != variable)
                continue;
            Node *name = name_node(l, variable->name);
            Node *store = BASE(l, "setindex!", dict, name, symbol_node(l, variable->name));
            add(l, &statements, NODE(l, N_IF, NODE(l, N_IS_DEFINED, name), store, nothing_node(l)));
        }
    return resolve(r, desugar(l, block_ending(l, &statements, dict)));
}

static Node *resolve_here(Resolver *r, Node *node)
{
    Lowering *l = r->l;
    switch (node->kind) {
    case N_NAME: return resolve_name(r, node);
    case N_TEMPORARY: return use(r, node->variable);
    case N_PROPERTY: return resolve_property(r, node);
    case N_DEFINE: return resolve_define(r, node);
    case N_ASSIGN: return resolve_assignment(r, node);
    case N_CONST: return resolve_const(r, node);
    case N_DECLARE_LOCAL:
    case N_DECLARE_GLOBAL:
    case N_DECLARE_TYPE: return resolve_declaration(r, node);
    case N_SCOPE:
    case N_LET: return resolve_scope(r, node);
    case N_LOOP: return resolve_loop(r, node);
    case N_FUNCTION: return resolve_function(r, node);
    case N_IS_LOCAL: return bool_node(l, is_local(r, node->args[0]));
    case N_REQUIRE_LOCAL:
        if (!is_local(r, node->args[0]))
            return fail(l, "\"for outer\" needs a local variable \"%s\" around the loop", node->args[0]->name->text);
        return nothing_node(l);
    case N_ALL_LOCALS: return resolve_all_locals(r);
    case N_LABEL: r->function->has_labels = true; return node;
    case N_GOTO: return node;
    case N_SOFT_SCOPE: r->is_interactive = true; return nothing_node(l);
    case N_TOP_LEVEL:
        if (r->function != r->top)
            return fail(l, "\"%s\" expression not at top level", node->name->text);
        return resolve(r, node->args[0]);
    default: return resolve_arguments(r, node);
    }
}

static Node *resolve(Resolver *r, Node *node)
{
    Lowering *l = r->l;
    if (must_stop(l))
        return nothing_node(l);
    Span outer = l->span;
    int assignments = r->assignments;
    if (node->kind != N_TEMPORARY)
        l->span = node->span;
    node = resolve_here(r, node);
    l->span = outer;
    return node_flagged(node, r->assignments != assignments ? NODE_ASSIGNS : 0);
}

Function *resolve_scopes(Lowering *l, Node **body)
{
    Function *top = ARENA_NEW(&l->arena, Function);
    Resolver r = {.l = l, .top = top, .function = top};
    top->scope = scope_enter(&r, false);
    declare_all(&r, *body);
    *body = resolve(&r, *body);
    scope_leave(&r);
    map_free(&r.top_level_globals);
    return top;
}
