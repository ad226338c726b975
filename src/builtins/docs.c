// docs.c: docstrings.
//
// `@doc` is written in C so that the library can use docstrings from its first line.
// A name's docstrings are a Vector{Any} in a hidden variable of the documenting
// module, so the image reads them only when somebody asks.
#include "builtins/builtins.h"
#include "object/error.h"
#include "object/expr.h"
#include "object/module.h"

static Binding *docs_binding(Context *cx, Module *module, const Symbol *name)
{
    Text hidden = {0};
    text_format(&hidden, "#doc#%s", name->text);
    Binding *binding = module_binding(cx, module, symbol_of(cx, hidden.data));
    text_free(&hidden);
    return binding;
}

static bool is_module_and_name(Context *cx, const Value *args)
{
    if (args[0].type == cx->types.Module && args[1].type == cx->types.Symbol)
        return true;
    throw_message(cx, "ArgumentError", "docstrings are filed under a module and a symbol");
    return false;
}

// doc_add(module, name::Symbol, doc)
static Value doc_add(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!is_module_and_name(cx, args))
        return NO_VALUE;
    Binding *binding = docs_binding(cx, args[0].module, args[1].symbol);
    if (binding->value.type != cx->types.VectorAny) {
        release(cx, binding->value);
        binding->value = vector_new(cx, NULL, 0);
        binding->is_owned = true;
    }
    vector_push(cx, binding->value, args[2]);
    return value_nothing(cx);
}

// doc_get(module, name::Symbol): what that module has said about the name, as a Vector{Any}
static Value doc_get(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!is_module_and_name(cx, args))
        return NO_VALUE;
    Value docs = docs_binding(cx, args[0].module, args[1].symbol)->value;
    return docs.type ? retain(docs) : vector_new(cx, NULL, 0);
}

static Symbol *defined_name(Context *cx, Value expr);

// A macro in front of a definition wraps it; one with no arguments is itself what is documented.
static Symbol *macrocall_name(Context *cx, Value expr)
{
    for (int i = 2; i < expr_count(expr); i++) {
        Symbol *name = defined_name(cx, expr_args(expr)[i]);
        if (name)
            return name;
    }
    return defined_name(cx, expr_args(expr)[0]);
}

static Symbol *macro_name(Context *cx, Value expr)
{
    Symbol *name = defined_name(cx, expr_args(expr)[0]);
    if (!name)
        return NULL;
    Text with_at = {0};
    text_format(&with_at, "@%s", name->text);
    name = symbol_of(cx, with_at.data);
    text_free(&with_at);
    return name;
}

// The name that a definition or a signature is about, or NULL.
static Symbol *defined_name(Context *cx, Value expr)
{
    if (expr.type == cx->types.QuoteNode)
        expr = quote_node_value(expr);
    if (expr.type == cx->types.GlobalRef)
        return ((const GlobalRefData *)expr.object->data)->name.symbol;
    if (expr.type == cx->types.Symbol)
        return expr.symbol;
    if (!is_expr(cx, expr) || expr_count(expr) == 0)
        return NULL;
    if (expr_is(cx, expr, "macrocall"))
        return macrocall_name(cx, expr);
    if (expr_is(cx, expr, "macro"))
        return macro_name(cx, expr);
    bool is_second = expr_is(cx, expr, "struct") || expr_is(cx, expr, "module") || expr_is(cx, expr, ".");
    int at = expr_is(cx, expr, "block") ? expr_count(expr) - 1 : is_second && expr_count(expr) > 1;
    return defined_name(cx, expr_args(expr)[at]);
}

// Whether the expression only names something, like `f`, `M.f`, `f(x::Int)` or `:@m`, and so must not be run.
static bool is_mention(Context *cx, Value expr)
{
    if (expr_is(cx, expr, "where") || expr_is(cx, expr, "::"))
        return expr_count(expr) > 0 && is_mention(cx, expr_args(expr)[0]);
    if (expr_is(cx, expr, "macrocall"))
        return expr_count(expr) == 2;
    return !is_expr(cx, expr) || expr_is(cx, expr, "call") || expr_is(cx, expr, ".") || expr_is(cx, expr, "quote") ||
           expr_is(cx, expr, "tuple") || expr_is(cx, expr, "curly");
}

static Value escaped(Context *cx, Value expr)
{
    return expr_new(cx, symbol_of(cx, "escape"), &expr, 1, (Span){0});
}

// The expression `function(module, :name[, argument])`
static Value call_about(Context *cx, Value function, Value module, Symbol *name, Value argument)
{
    Value call[] = {function, module, quote_node_new(cx, value_symbol(cx, name)), argument};
    Value result = expr_new(cx, symbol_of(cx, "call"), call, argument.type ? 4 : 3, (Span){0});
    release(cx, call[2]);
    return result;
}

static Value document(Context *cx, Value module, Value doc, Value subject)
{
    Symbol *name = defined_name(cx, subject);
    if (!name)
        return escaped(cx, subject);
    Value text = escaped(cx, doc);
    Value add = call_about(cx, module_get(cx, cx->core, "doc_add"), module, name, text);
    release(cx, text);
    if (is_mention(cx, subject))
        return add;
    Value steps[] = {escaped(cx, subject), add};
    Value result =
        expr_new(cx, symbol_of(cx, expr_is(cx, subject, "module") ? "toplevel" : "block"), steps, 2, (Span){0});
    release(cx, steps[0]);
    release(cx, add);
    return result;
}

// `@doc text definition` files a docstring, and `@doc name` looks one up.
static Value doc_macro(Context *cx, const Value *args, int count)
{
    if (count == 4)
        return document(cx, args[1], args[2], args[3]);
    Symbol *name = defined_name(cx, args[2]);
    Value lookup = module_get(cx, cx->base, "documentation");
    if (!name || !lookup.type)
        return throw_error(cx, "@doc needs a name to look up");
    Value owner = args[1];
    if (expr_is(cx, args[2], "."))
        owner = expr_args(args[2])[0];
    owner = escaped(cx, owner);
    Value result = call_about(cx, lookup, owner, name, NO_VALUE);
    release(cx, owner);
    return result;
}

static const Builtin builtins[] = {
    {"@doc", doc_macro, 3, 4, FX_THROWS | FX_READS | FX_ALLOCATES, NULL, 0},
    {"doc_add", doc_add, 3, 3, FX_THROWS | FX_WRITES, "Nothing", 0},
    {"doc_get", doc_get, 2, 2, FX_THROWS | FX_READS, NULL, 0},
};

void docs_builtins_register(Context *cx)
{
    builtins_register(cx, builtins, COUNT_OF(builtins));
    module_binding(cx, cx->core, symbol_of(cx, "@doc"))->is_exported = true;
}
