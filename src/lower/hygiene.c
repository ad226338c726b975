// hygiene.c: keeps a macro's names apart from its caller's.
//
// A variable that a macro's result declares or assigns gets a name of its own. Any other
// name there is a global of the macro's module. What is inside Expr(:escape) belongs to
// the caller, which may itself be the result of a macro. Keywords, fields and types
// keep their names, since others refer to them.
#include "lower/expand.h"

#include "lower/tree.h"
#include "object/error.h"

static bool has_head(const Expansion *x, Value expr, const char *head, int min_count)
{
    return expr_is(x->cx, expr, head) && expr_count(expr) >= min_count;
}

static bool is_wrapper(const Expansion *x, Value expr)
{
    return has_head(x, expr, "escape", 1) || is_hygienic_scope(x->cx, expr);
}

static bool is_call_signature(const Expansion *x, Value expr)
{
    while (has_head(x, expr, "where", 1) || has_head(x, expr, "::", 2) || is_wrapper(x, expr))
        expr = expr_args(expr)[0];
    return has_head(x, expr, "call", 1);
}

static bool is_function(const Expansion *x, Value expr)
{
    return has_head(x, expr, "function", 1) || has_head(x, expr, "->", 2) || has_head(x, expr, "macro", 1) ||
           (has_head(x, expr, "=", 2) && is_call_signature(x, expr_args(expr)[0]));
}

// ---- Finding the variables that a form declares.

// `hidden` counts the macro results that have been entered on the way: their own variables are found later.
typedef struct {
    const Layer *layer;
    int hidden;
} Owner;

// Steps into escapes and macro results. False where no macro's variable can be.
static bool enter(Expansion *x, Value *expr, Owner *owner)
{
    for (; is_wrapper(x, *expr) && owner->layer; *expr = expr_args(*expr)[0]) {
        if (is_hygienic_scope(x->cx, *expr))
            owner->hidden++;
        else if (owner->hidden)
            owner->hidden--;
        else
            owner->layer = owner->layer->caller;
    }
    return owner->layer && !expansion_must_stop(x);
}

static const Introduced *find_introduced(const Expansion *x, const Layer *layer, const Symbol *name)
{
    const Introduced *found = map_get(&x->newest, name);
    while (found && found->layer != layer)
        found = found->older;
    return found;
}

static void remember(Expansion *x, const Layer *layer, Symbol *name, Naming naming)
{
    Introduced *variable = ARENA_NEW(&x->arena, Introduced);
    *variable = (Introduced){layer, name, naming, map_get(&x->newest, name)};
    map_put(&x->newest, name, variable);
    vec_push_in(&x->arena, &x->introduced, variable);
}

static void forget_since(Expansion *x, int mark)
{
    while (x->introduced.count > mark) {
        const Introduced *variable = vec_pop(&x->introduced);
        if (variable->older)
            map_put(&x->newest, variable->name, variable->older);
        else
            map_remove(&x->newest, variable->name);
    }
}

// The names in an assignment's target, an argument or a type parameter.
static void introduce(Expansion *x, Value target, Owner owner, Naming naming)
{
    if (!enter(x, &target, &owner))
        return;
    if (target.type == x->cx->types.Symbol && !owner.hidden) {
        if (naming != AS_ASSIGNED || !find_introduced(x, owner.layer, target.symbol))
            remember(x, owner.layer, target.symbol, naming);
    } else if (has_head(x, target, "tuple", 0) || has_head(x, target, "parameters", 0) ||
               has_head(x, target, "block", 0) || has_head(x, target, "filter", 0)) {
        for (int i = expr_is(x->cx, target, "filter"); i < expr_count(target); i++)
            introduce(x, expr_args(target)[i], owner, naming);
    } else if (has_head(x, target, "...", 1)) { // no caller names the keyword that gathers the others
        introduce(x, expr_args(target)[0], owner, naming == AS_WRITTEN ? AS_LOCAL : naming);
    } else if (has_head(x, target, "comparison", 5)) {
        introduce(x, expr_args(target)[2], owner, naming);
    } else if (has_head(x, target, "::", 2) || has_head(x, target, "=", 2) || has_head(x, target, "kw", 2) ||
               has_head(x, target, "<:", 2) || has_head(x, target, ">:", 2) || has_head(x, target, "where", 1) ||
               has_head(x, target, "call", 1) || has_head(x, target, "const", 1) ||
               has_head(x, target, "function", 1) || has_head(x, target, "+=", 2)) {
        introduce(x, expr_args(target)[0], owner, naming);
    }
}

static void introduce_all(Expansion *x, Value expr, int first, Owner owner, Naming naming)
{
    for (int i = first; i < expr_count(expr); i++)
        introduce(x, expr_args(expr)[i], owner, naming);
}

static void introduce_arguments(Expansion *x, Value signature, Owner owner)
{
    if (!enter(x, &signature, &owner))
        return;
    if (has_head(x, signature, "where", 1) || (has_head(x, signature, "::", 2) && is_call_signature(x, signature))) {
        if (expr_is(x->cx, signature, "where"))
            introduce_all(x, signature, 1, owner, AS_LOCAL);
        introduce_arguments(x, expr_args(signature)[0], owner);
        return;
    }
    bool is_call = has_head(x, signature, "call", 1), is_block = has_head(x, signature, "block", 1);
    if (!is_call && !is_block && !has_head(x, signature, "tuple", 0)) {
        introduce(x, signature, owner, AS_LOCAL);
        return;
    }
    for (int i = 0; i < expr_count(signature); i++) {
        Value argument = expr_args(signature)[i];
        bool is_keyword = has_head(x, argument, "parameters", 0) || (is_block && i > 0);
        if (!is_call || i > 0 || has_head(x, argument, "::", 2))
            introduce(x, argument, owner, is_keyword ? AS_WRITTEN : AS_LOCAL);
    }
}

// A{T} = B{T}
static bool is_alias(const Expansion *x, Value expr)
{
    return has_head(x, expr, "=", 2) && has_head(x, expr_args(expr)[0], "curly", 1);
}

// What is assigned or declared anywhere in `expr`, short of the functions inside it.
static void introduce_assigned(Expansion *x, Value expr, Owner owner)
{
    Context *cx = x->cx;
    if (!enter(x, &expr, &owner) || !is_expr(cx, expr))
        return;
    if (is_function(x, expr)) {
        Value head = expr_args(expr)[0];
        if (!expr_is(cx, expr, "->") && !expr_is(cx, expr, "macro") &&
            (expr_count(expr) == 1 || is_call_signature(x, head)))
            introduce(x, head, owner, AS_ASSIGNED);
        return;
    }
    if (has_head(x, expr, "struct", 3) || has_head(x, expr, "abstract", 1) || has_head(x, expr, "primitive", 1)) {
        Value name = expr_args(expr)[expr_is(cx, expr, "struct")];
        while (has_head(x, name, "<:", 2) || has_head(x, name, "curly", 1))
            name = expr_args(name)[0];
        introduce(x, name, owner, AS_WRITTEN);
        return;
    }
    if (expr_is(cx, expr, "quote") || expr_is(cx, expr, "inert") || expr_is(cx, expr, "module") ||
        expr_is(cx, expr, "generator"))
        return;
    if (expr_is(cx, expr, "local") || expr_is(cx, expr, "global"))
        introduce_all(x, expr, 0, owner, expr_is(cx, expr, "local") ? AS_LOCAL : AS_GLOBAL);
    else if (is_alias(x, expr))
        introduce(x, expr_args(expr_args(expr)[0])[0], owner, AS_ASSIGNED);
    else if (has_head(x, expr, "=", 2)) // `x += 1` alone is about a global
        introduce(x, expr_args(expr)[0], owner, AS_ASSIGNED);
    for (int i = expr_is(cx, expr, "let") || expr_is(cx, expr, "for"); i < expr_count(expr); i++) {
        Value arg = expr_args(expr)[i];
        bool is_field = expr_is(cx, expr, "tuple") && has_head(x, arg, "=", 2);
        introduce_assigned(x, is_field ? expr_args(arg)[1] : arg, owner);
    }
}

// ---- Renaming.

static Owner current_owner(const Expansion *x)
{
    return (Owner){.layer = x->layer};
}

static Value renamed(Expansion *x, Symbol *name)
{
    Text text = {0};
    text_format(&text, "#%llu#%s", (unsigned long long)x->layer->number, name->text);
    Symbol *symbol = symbol_intern(x->cx, text.data, text.length);
    text_free(&text);
    return value_symbol(x->cx, symbol);
}

// Lowering knows these by name.
static bool is_reserved(const Symbol *name)
{
    static const char *const words[] = {"end", "begin", "new", "ccall", "__source__", "__module__"};
    for (int i = 0; i < COUNT_OF(words); i++)
        if (strcmp(name->text, words[i]) == 0)
            return true;
    return strspn(name->text, "_") == name->length;
}

static Value resolve_symbol(Expansion *x, Value symbol)
{
    if (!x->layer || is_reserved(symbol.symbol))
        return symbol;
    const Introduced *found = find_introduced(x, x->layer, symbol.symbol);
    if (found && found->naming != AS_GLOBAL)
        return found->naming == AS_WRITTEN ? symbol : renamed(x, symbol.symbol);
    return expansion_hold(x, global_ref_new(x->cx, x->layer->module, symbol.symbol));
}

static Value unwrapped(const Expansion *x, Value expr)
{
    while (is_wrapper(x, expr))
        expr = expr_args(expr)[0];
    return expr;
}

static Value as_written(Expansion *x, Value expr)
{
    expr = unwrapped(x, expr);
    if (expr.type == x->cx->types.QuoteNode && is_wrapper(x, quote_node_value(expr)))
        return expansion_hold(x, quote_node_new(x->cx, as_written(x, quote_node_value(expr))));
    return is_expr(x->cx, expr) ? expr_map(x, expr, 0, as_written) : expr;
}

static Value visit_at(Expansion *x, Value expr, int index, Visit visit)
{
    return expr_with(x, expr, index, visit(x, expr_args(expr)[index]));
}

// What the macro made itself is placed at its call, unless the user wrote the macro too.
static Value placed(Expansion *x, Value expr)
{
    if (!is_expr(x->cx, expr))
        return expr;
    Span own = expr_data(expr)->span, span = span_prefer(x->cx, x->span, own);
    if (memcmp(&own, &span, sizeof span) == 0)
        return expr;
    return expansion_hold(x, expr_new(x->cx, expr_head(expr), expr_args(expr), expr_count(expr), span));
}

static Value visit_scope(Expansion *x, Value scope, Visit visit)
{
    Layer layer = {.module = expr_args(scope)[1].module, .number = ++x->cx->unique_names, .caller = x->layer};
    int mark = x->introduced.count;
    Span outer = x->span;
    x->layer = &layer;
    x->span = span_prefer(x->cx, outer, expr_data(scope)->span);
    if (!is_function(x, unwrapped(x, scope))) // a lone definition is of a global function
        introduce_assigned(x, expr_args(scope)[0], current_owner(x));
    Value result = placed(x, visit(x, expr_args(scope)[0]));
    x->span = outer;
    x->layer = layer.caller;
    forget_since(x, mark);
    return result;
}

static Value visit_wrapped(Expansion *x, Value expr, Visit visit)
{
    if (expansion_must_stop(x))
        return expr;
    return is_hygienic_scope(x->cx, expr) ? visit_scope(x, expr, visit) : visit_escaped(x, expr, visit);
}

// `name = value` in a call or a tuple.
static Value resolve_entry(Expansion *x, Value entry)
{
    if (is_wrapper(x, entry))
        return visit_wrapped(x, entry, resolve_entry);
    if (has_head(x, entry, "kw", 2) || has_head(x, entry, "=", 2))
        return expr_map(x, visit_at(x, entry, 0, as_written), 1, hygiene_resolve);
    return hygiene_resolve(x, entry);
}

// After a semicolon, a bare name is short for `name = name`.
static Value resolve_parameter(Expansion *x, Value entry)
{
    Value result = resolve_entry(x, entry);
    if (result.type != x->cx->types.Symbol && result.type != x->cx->types.GlobalRef)
        return result;
    Value name = as_written(x, entry);
    if (name.type != x->cx->types.Symbol || value_egal(name, result))
        return result;
    return expansion_hold(x, expr_new(x->cx, symbol_of(x->cx, "kw"), (Value[]){name, result}, 2, x->span));
}

// In a signature, the name before a default value is a variable.
static Value resolve_signature(Expansion *x, Value expr)
{
    if (is_wrapper(x, expr))
        return visit_wrapped(x, expr, resolve_signature);
    if (has_head(x, expr, "kw", 2) || has_head(x, expr, "=", 2))
        return expr_map(x, expr, 0, hygiene_resolve);
    if (has_head(x, expr, "where", 1) || has_head(x, expr, "::", 2))
        return expr_map(x, visit_at(x, expr, 0, resolve_signature), 1, hygiene_resolve);
    if (has_head(x, expr, "call", 1) || has_head(x, expr, "tuple", 0) || has_head(x, expr, "parameters", 0) ||
        has_head(x, expr, "block", 0))
        return expr_map(x, expr, 0, resolve_signature);
    return hygiene_resolve(x, expr);
}

static Value resolve_function(Expansion *x, Value expr)
{
    Value signature = expr_args(expr)[0];
    if (expr_count(expr) > 1) {
        introduce_arguments(x, signature, current_owner(x));
        introduce_assigned(x, expr_args(expr)[1], current_owner(x));
    }
    return expr_map(x, visit_at(x, expr, 0, resolve_signature), 1, hygiene_resolve);
}

// In `let` and `for`, a value is computed before its own name is bound.
static Value resolve_binding(Expansion *x, Value binding)
{
    if (has_head(x, binding, "block", 0))
        return expr_map(x, binding, 0, resolve_binding);
    bool has_value = has_head(x, binding, "=", 2) && !is_function(x, binding);
    if (has_value)
        binding = visit_at(x, binding, 1, hygiene_resolve);
    introduce(x, binding, current_owner(x), AS_LOCAL);
    return has_value ? visit_at(x, binding, 0, hygiene_resolve) : hygiene_resolve(x, binding);
}

// As in Julia, `global x` and `global x = value` are about the caller's module, though other uses of `x` are not.
static Value resolve_global(Expansion *x, Value item)
{
    if (has_head(x, item, "=", 2) && expr_args(item)[0].type == x->cx->types.Symbol)
        return visit_at(x, item, 1, hygiene_resolve);
    return item.type == x->cx->types.Symbol ? item : hygiene_resolve(x, item);
}

static Value resolve_member(Expansion *x, Value member)
{
    if (is_wrapper(x, member))
        return visit_wrapped(x, member, resolve_member);
    if (has_head(x, member, "block", 0) || has_head(x, member, "const", 1) || has_head(x, member, "atomic", 1))
        return expr_map(x, member, 0, resolve_member);
    if (has_head(x, member, "::", 2))
        return expr_map(x, visit_at(x, member, 0, as_written), 1, hygiene_resolve);
    return member.type == x->cx->types.Symbol ? member : hygiene_resolve(x, member);
}

static Value resolve_type_definition(Expansion *x, Value expr)
{
    bool is_struct = expr_is(x->cx, expr, "struct");
    Value head = expr_args(expr)[is_struct];
    if (has_head(x, head, "<:", 2))
        head = expr_args(head)[0];
    if (has_head(x, head, "curly", 1))
        introduce_all(x, head, 1, current_owner(x), AS_WRITTEN);
    if (!is_struct)
        return expr_map(x, expr, 0, hygiene_resolve);
    return visit_at(x, visit_at(x, expr, 1, hygiene_resolve), 2, resolve_member);
}

// The statements of Expr(:toplevel) are expanded later, one at a time, and take their surroundings with them.
static Value postponed(Expansion *x, Value statement)
{
    for (const Layer *layer = x->layer; layer && statement.type != x->cx->types.LineNumberNode; layer = layer->caller)
        statement = hygienic_scope_new(x, statement, layer->module);
    return statement;
}

static Value resolve_label(Expansion *x, Value name)
{
    if (is_wrapper(x, name))
        return visit_wrapped(x, name, resolve_label);
    return x->layer && name.type == x->cx->types.Symbol ? renamed(x, name.symbol) : name;
}

static bool names_no_variables(const Expansion *x, Value expr)
{
    static const char *const heads[] = {"using", "import", "export", "public", "meta", "top", "core", "loopinfo"};
    for (int i = 0; i < COUNT_OF(heads); i++)
        if (expr_is(x->cx, expr, heads[i]))
            return true;
    return false;
}

static Value resolve_form(Expansion *x, Value expr)
{
    Context *cx = x->cx;
    if (expr_is(cx, expr, "quote"))
        return interpolations_map(x, expr, 0, hygiene_resolve);
    if (expr_is(cx, expr, "inert") || (!x->layer && (expr_is(cx, expr, "module") || expr_is(cx, expr, "toplevel"))))
        return expr;
    if (expr_is(cx, expr, "tuple"))
        return expr_map(x, expr, 0, resolve_entry);
    if (!x->layer)
        return expr_map(x, expr, 0, hygiene_resolve);
    if (expr_is(cx, expr, "toplevel"))
        return expr_map(x, expr, 0, postponed);
    if (expr_is(cx, expr, "module") || names_no_variables(x, expr))
        return as_written(x, expr);
    if (is_function(x, expr))
        return resolve_function(x, expr);
    if (has_head(x, expr, "kw", 2))
        return resolve_entry(x, expr);
    if (expr_is(cx, expr, "global"))
        return expr_map(x, expr, 0, resolve_global);
    if (expr_is(cx, expr, "parameters"))
        return expr_map(x, expr, 0, resolve_parameter);
    if (has_head(x, expr, ".", 2) && !has_head(x, expr_args(expr)[1], "tuple", 0))
        return visit_at(x, visit_at(x, expr, 0, hygiene_resolve), 1, as_written);
    if (has_head(x, expr, "let", 2) || has_head(x, expr, "for", 2))
        return expr_map(x, visit_at(x, expr, 0, resolve_binding), 1, hygiene_resolve);
    if (has_head(x, expr, "struct", 3) || has_head(x, expr, "abstract", 1) || has_head(x, expr, "primitive", 1))
        return resolve_type_definition(x, expr);
    if (has_head(x, expr, "symboliclabel", 1) || has_head(x, expr, "symbolicgoto", 1))
        return visit_at(x, expr, 0, resolve_label);
    if (expr_is(cx, expr, "where") || expr_is(cx, expr, "generator"))
        introduce_all(x, expr, 1, current_owner(x), AS_LOCAL);
    if (is_alias(x, expr))
        introduce_all(x, expr_args(expr)[0], 1, current_owner(x), AS_LOCAL);
    if (has_head(x, expr, "generator", 1))
        introduce_assigned(x, expr_args(expr)[0], current_owner(x));
    if (has_head(x, expr, "try", 2))
        introduce(x, expr_args(expr)[1], current_owner(x), AS_LOCAL);
    return expr_map(x, expr, 0, hygiene_resolve);
}

Value hygiene_resolve(Expansion *x, Value expr)
{
    if (expr.type == x->cx->types.Symbol)
        return resolve_symbol(x, expr);
    if (!is_expr(x->cx, expr))
        return expr;
    if (is_wrapper(x, expr))
        return visit_wrapped(x, expr, hygiene_resolve);
    int mark = x->introduced.count;
    Value result = resolve_form(x, expr);
    forget_since(x, mark);
    return result;
}
