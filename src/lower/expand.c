// expand.c: runs macros. Names are resolved afterwards, by hygiene.c, so a macro sees its arguments as written.
#include "lower/expand.h"

#include "lower/lower.h"
#include "lower/tree.h"
#include "object/error.h"

enum { MAX_DEPTH = 5000, MAX_CALLS = 500000, MAX_VISITS = 100000000 };

Value expansion_hold(Expansion *x, Value value)
{
    if (!value.type) {
        x->failed = true;
        return value_nothing(x->cx);
    }
    vec_push(&x->held, value);
    return value;
}

bool expansion_must_stop(Expansion *x)
{
    if (!x->failed && stack_is_full(x->cx))
        x->failed = true;
    if (!x->failed && ++x->visits > MAX_VISITS) {
        throw_error(x->cx, "expanding one statement takes more than %d steps; does a macro's result double?",
                    MAX_VISITS);
        trace_add(x->cx, x->span, "top-level scope");
        x->failed = true;
    }
    return x->failed;
}

static bool is_same(Value a, Value b)
{
    return a.type == b.type && a.bits == b.bits;
}

static Value expr_copy(Expansion *x, Value expr)
{
    return expansion_hold(x,
                          expr_new(x->cx, expr_head(expr), expr_args(expr), expr_count(expr), expr_data(expr)->span));
}

static void expr_set(Context *cx, Value expr, int index, Value arg)
{
    place_store(cx, cx->types.Any, expr_args(expr) + index, arg);
}

Value expr_with(Expansion *x, Value expr, int index, Value arg)
{
    if (is_same(expr_args(expr)[index], arg))
        return expr;
    Value copy = expr_copy(x, expr);
    expr_set(x->cx, copy, index, arg);
    return copy;
}

Value expr_map(Expansion *x, Value expr, int first, Visit visit)
{
    Value result = expr;
    for (int i = first; i < expr_count(result) && !expansion_must_stop(x); i++) {
        Value old = expr_args(result)[i], arg = visit(x, old);
        if (is_same(old, arg))
            continue;
        if (is_same(result, expr))
            result = expr_copy(x, expr);
        expr_set(x->cx, result, i, arg);
    }
    return result;
}

Value interpolations_map(Expansion *x, Value quoted, int depth, Visit visit)
{
    Context *cx = x->cx;
    if (quoted.type == cx->types.QuoteNode && !expansion_must_stop(x)) {
        Value inner = interpolations_map(x, quote_node_value(quoted), depth, visit);
        return is_same(inner, quote_node_value(quoted)) ? quoted : expansion_hold(x, quote_node_new(cx, inner));
    }
    if (!is_expr(cx, quoted))
        return quoted;
    depth += expr_is(cx, quoted, "quote") - expr_is(cx, quoted, "$");
    if (depth == 0)
        return expr_map(x, quoted, 0, visit);
    for (int i = 0; i < expr_count(quoted) && !expansion_must_stop(x); i++)
        quoted = expr_with(x, quoted, i, interpolations_map(x, expr_args(quoted)[i], depth, visit));
    return quoted;
}

Value visit_escaped(Expansion *x, Value expr, Visit visit)
{
    const Layer *layer = x->layer;
    if (!layer || expr_count(expr) != 1)
        return expr;
    x->layer = layer->caller;
    Value result = visit(x, expr_args(expr)[0]);
    x->layer = layer;
    return result;
}

Value hygienic_scope_new(Expansion *x, Value body, Module *module)
{
    Value args[] = {body, value_module(x->cx, module)};
    return expansion_hold(x, expr_new(x->cx, symbol_of(x->cx, "hygienic-scope"), args, 2, x->span));
}

bool is_hygienic_scope(const Context *cx, Value expr)
{
    return expr_is(cx, expr, "hygienic-scope") && expr_count(expr) >= 2 && expr_args(expr)[1].type == cx->types.Module;
}

// The parser names some of Base's macros as Core's.
static Value read_global(Expansion *x, Module *module, Symbol *name)
{
    Context *cx = x->cx;
    if (module == cx->core && !module_get(cx, module, name->text).type && module_get(cx, cx->base, name->text).type)
        module = cx->base;
    return expansion_hold(x, binding_read(cx, module_binding(cx, module, name)));
}

static Value find_macro(Expansion *x, Value name)
{
    Context *cx = x->cx;
    if (expansion_must_stop(x))
        return name;
    if (name.type == cx->types.Symbol)
        return read_global(x, x->layer ? x->layer->module : x->module, name.symbol);
    if (name.type == cx->types.GlobalRef) {
        const GlobalRefData *global = value_bytes(&name);
        return read_global(x, global->module.module, global->name.symbol);
    }
    if (expr_is(cx, name, "escape"))
        return visit_escaped(x, name, find_macro);
    if (expr_is(cx, name, ".") && expr_count(name) == 2 && expr_args(name)[1].type == cx->types.QuoteNode) {
        Value module = find_macro(x, expr_args(name)[0]), last = quote_node_value(expr_args(name)[1]);
        if (x->failed)
            return name;
        if (module.type == cx->types.Module && last.type == cx->types.Symbol)
            return read_global(x, module.module, last.symbol);
    }
    return name.type && !is_expr(cx, name) ? name : expansion_hold(x, throw_error(cx, "invalid macro name"));
}

// The module whose globals the macro's result refers to.
static Module *macro_home(Context *cx, const Value *args, int count)
{
    Type **types = mem_alloc(sizeof *types * (size_t)count);
    for (int i = 0; i < count; i++)
        types[i] = dispatch_type(cx, args[i]);
    Method *method = args[0].type->name->builtin ? NULL : dispatch(cx, types, count, SIDE_HOST, cx->world)->method;
    free(types);
    return method ? method->module : args[0].type->name->module;
}

static Span call_span(Expansion *x, Value call)
{
    Context *cx = x->cx;
    Span span = expr_data(call)->span;
    Value source = expr_args(call)[1];
    const LineNodeData *line = source.type == cx->types.LineNumberNode ? value_bytes(&source) : NULL;
    if (!span.line && line && line->file.type == cx->types.Symbol)
        span = span_make(source_named(&cx->sources, line->file.symbol->text), (int)line->line, 0, 0);
    return span_prefer(cx, x->span, span);
}

static Value run_macro(Expansion *x, Value call)
{
    Context *cx = x->cx;
    Value source = expr_args(call)[1];
    if (source.type != cx->types.LineNumberNode)
        source = expansion_hold(x, line_node_new(cx, 0, value_nothing(cx)));
    VEC(Value) args = {0};
    vec_push(&args, find_macro(x, expr_args(call)[0]));
    vec_push(&args, source);
    vec_push(&args, value_module(cx, x->module));
    for (int i = 2; i < expr_count(call); i++)
        vec_push(&args, expr_args(call)[i].type ? expr_args(call)[i] : value_nothing(cx));
    World world = cx->task.world;
    cx->task.world = cx->world;
    Value result = x->failed ? call : expansion_hold(x, cx->hooks.call(cx, args.items, args.count));
    cx->task.world = world;
    if (x->failed)
        trace_add(cx, x->span, "macro expansion");
    else
        result = hygienic_scope_new(x, result, macro_home(cx, args.items, args.count));
    vec_free(&args);
    return result;
}

static Value expand(Expansion *x, Value expr);

static Value refuse_endless(Expansion *x)
{
    if (x->depth > MAX_DEPTH)
        throw_error(x->cx, "macro calls are nested more than %d deep; does a macro expand to itself?", MAX_DEPTH);
    else
        throw_error(x->cx, "one statement expands more than %d macro calls", MAX_CALLS);
    trace_add(x->cx, x->span, "macro expansion");
    return expansion_hold(x, NO_VALUE);
}

static Value expand_call(Expansion *x, Value call)
{
    if (expr_count(call) < 2)
        return expansion_hold(x, throw_error(x->cx, "syntax: malformed \"macrocall\" expression"));
    Span outer = x->span;
    x->span = call_span(x, call);
    x->depth++;
    Value result = x->depth > MAX_DEPTH || ++x->calls > MAX_CALLS ? refuse_endless(x) : run_macro(x, call);
    if (x->is_recursive)
        result = expand(x, result);
    x->depth--;
    x->span = outer;
    return result;
}

// In `@m(args...) do ... end`, the function is the macro's first argument.
static Value with_do_block(Expansion *x, Value expr)
{
    Value call = expr_args(expr)[0];
    VEC(Value) args = {0};
    for (int i = 0; i < expr_count(call); i++) {
        vec_push(&args, expr_args(call)[i]);
        if (i == 1)
            vec_push(&args, expr_args(expr)[1]);
    }
    call = expansion_hold(x, expr_new(x->cx, expr_head(call), args.items, args.count, expr_data(call)->span));
    vec_free(&args);
    return call;
}

static Value expand_scope(Expansion *x, Value scope)
{
    Layer layer = {.module = expr_args(scope)[1].module, .caller = x->layer};
    x->layer = &layer;
    Value body = expand(x, expr_args(scope)[0]);
    x->layer = layer.caller;
    return expr_with(x, scope, 0, body);
}

static Value expand(Expansion *x, Value expr)
{
    Context *cx = x->cx;
    if (!is_expr(cx, expr) || expansion_must_stop(x))
        return expr;
    if (expr_is(cx, expr, "macrocall"))
        return expand_call(x, expr);
    if (expr_is(cx, expr, "do") && expr_count(expr) == 2 && expr_is(cx, expr_args(expr)[0], "macrocall"))
        return expand_call(x, with_do_block(x, expr));
    if (is_hygienic_scope(cx, expr))
        return expand_scope(x, expr);
    if (expr_is(cx, expr, "escape") && x->layer && expr_count(expr) == 1)
        return expr_with(x, expr, 0, visit_escaped(x, expr, expand));
    if (expr_is(cx, expr, "quote"))
        return interpolations_map(x, expr, 0, expand);
    if (expr_is(cx, expr, "toplevel") || expr_is(cx, expr, "module") || expr_is(cx, expr, "inert"))
        return expr;
    return expr_map(x, expr, 0, expand);
}

Value macro_expand(Context *cx, Module *module, Value expr, bool recursive)
{
    Expansion x = {.cx = cx, .module = module, .is_recursive = recursive};
    Value result = expand(&x, expr);
    if (!x.failed)
        result = hygiene_resolve(&x, result);
    result = x.failed ? NO_VALUE : retain(result);
    vec_each(value, &x.held)
        release(cx, value);
    vec_free(&x.held);
    map_free(&x.newest);
    arena_free(&x.arena);
    return result;
}
