// toplevel.c: evaluating top-level forms.
//
// Each statement is expanded, lowered and run before the next is looked at, so it
// can use the macros, types and methods of those before it.
#include "load/load.h"
#include "lower/lower.h"
#include "object/error.h"
#include "object/expr.h"
#include "vm/vm.h"

void loader_open(Context *cx)
{
    cx->loader = mem_alloc(sizeof(Loader));
    cx->loader->packages = module_new(cx, symbol_of(cx, "#packages"), cx->core);
    module_define(cx, cx->core, "#packages", value_module(cx, cx->loader->packages)); // it holds their docstrings
    module_define(cx, cx->core, "Main", value_module(cx, cx->main));
    cx->hooks.generate = lower_generated;
}

void loader_close(Context *cx)
{
    vec_free(&cx->loader->unstarted);
    map_free(&cx->loader->started);
    free(cx->loader);
    cx->loader = NULL;
}

static Span span_of_line(Context *cx, Value line_node, Span previous)
{
    const LineNodeData *node = value_bytes(&line_node);
    int file = previous.file;
    if (node->file.type == cx->types.Symbol) {
        const char *name = node->file.symbol->text;
        if (!previous.line || strcmp(cx->sources.items[file].name, name) != 0)
            file = source_named(&cx->sources, name);
    }
    return span_make(file, (int)node->line, 0, 0);
}

static Value eval_statements(Context *cx, Module *module, Value block, Span span)
{
    Value result = value_nothing(cx);
    for (int i = 0; i < expr_count(block) && result.type; i++) {
        Value statement = expr_args(block)[i];
        if (statement.type == cx->types.LineNumberNode) {
            span = span_of_line(cx, statement, span);
            continue;
        }
        release(cx, result);
        result = load_eval(cx, module, statement, span);
        if (!result.type && cx->is_building_library) {
            report_library_failure(cx);
            result = value_nothing(cx);
        }
    }
    return result;
}

// Defines `name(x) = Core.name(module, x)`, as a generic function that the module may extend.
static void define_forwarder(Context *cx, Module *module, const char *name)
{
    Symbol *symbol = symbol_of(cx, name);
    Value function = function_new(cx, module, symbol);
    module_define(cx, module, name, function);

    Code *code = code_new(cx, symbol, module, (Span){0});
    code->arg_count = 2;
    code_add_slot(cx, code, symbol_of(cx, "#self#"));
    int argument = code_add_slot(cx, code, symbol_of(cx, "x"));
    Operand result = operand_slot(code_add_slot(cx, code, NULL));
    Operand call[] = {code_global(cx, code, cx->core, symbol), code_constant(cx, code, value_module(cx, module)),
                      operand_slot(argument)};
    code_emit(cx, code, OP_CALL, result.index, call, COUNT_OF(call), (Span){0});
    code_emit(cx, code, OP_RETURN, NO_SLOT, &result, 1, (Span){0});
    code_finish(cx, code);

    Type *signature[] = {function.type, cx->types.Any};
    method_define(cx, module, symbol, type_tuple(cx, signature, 2), code, 0, (Span){0});
}

void module_furnish(Context *cx, Module *module)
{
    if (cx->base && cx->base != module)
        module_use(cx, module, cx->base);
    define_forwarder(cx, module, "eval");
    define_forwarder(cx, module, "include");
}

bool module_start(Context *cx, Module *module)
{
    Value init = module_binding(cx, module, symbol_of(cx, "__init__"))->value;
    if (!init.type)
        return true;
    Value result = vm_call_latest(cx, &init, 1);
    release(cx, result);
    return result.type;
}

// A module starts once the outermost one around it is complete. The library's start when a program loads them.
static bool finish_module(Context *cx, Module *module)
{
    Loader *loader = cx->loader;
    if (cx->is_building_library) {
        if (loader->startup_list.type && module_binding(cx, module, symbol_of(cx, "__init__"))->value.type)
            vector_push(cx, loader->startup_list, value_module(cx, module));
        return true;
    }
    vec_push(&loader->unstarted, module);
    if (loader->open_modules > 0)
        return true;
    __typeof__(loader->unstarted) due = loader->unstarted;
    memset(&loader->unstarted, 0, sizeof loader->unstarted);
    bool ok = true;
    vec_each(each, &due)
        ok = ok && module_start(cx, each);
    vec_free(&due);
    return ok;
}

static Module *declare_module(Context *cx, Module *parent, Symbol *name, bool is_bare)
{
    bool is_root = parent == cx->loader->packages;
    Module *module = module_new(cx, name, is_root ? NULL : parent);
    Binding *own_name = module_binding(cx, module, name);
    own_name->is_exported = own_name->is_public = true;
    if (!binding_define_const(cx, module_binding(cx, parent, name), value_module(cx, module)))
        return NULL;
    bool is_base = is_root && !cx->base && strcmp(name->text, "Base") == 0;
    if (is_base)
        cx->base = module;
    if (!is_bare || is_base)
        module_furnish(cx, module);
    return module;
}

static Value eval_module(Context *cx, Module *parent, Value expr, Span span)
{
    const Value *args = expr_args(expr);
    if (expr_count(expr) != 3 || args[0].type != cx->types.Bool || args[1].type != cx->types.Symbol ||
        !expr_is(cx, args[2], "block"))
        return throw_error(cx, "syntax: malformed module expression");
    Module *module = declare_module(cx, parent, args[1].symbol, !args[0].bits);
    if (!module)
        return NO_VALUE;

    Loader *loader = cx->loader;
    int unstarted = loader->unstarted.count;
    loader->open_modules++;
    Value last = eval_statements(cx, module, args[2], span);
    loader->open_modules--;
    if (!last.type) {
        loader->unstarted.count = MIN_OF(unstarted, loader->unstarted.count);
        return NO_VALUE;
    }
    release(cx, last);
    return finish_module(cx, module) ? value_module(cx, module) : NO_VALUE;
}

// Whether a block brings in macros that its later statements may use, and has no local that they share.
static bool is_sequence(Context *cx, Value expr)
{
    if (!expr_is(cx, expr, "block"))
        return false;
    bool brings_macros = false;
    for (int i = 0; i < expr_count(expr); i++) {
        Value each = expr_args(expr)[i];
        if (expr_is(cx, each, "local") || expr_is(cx, each, "softscope") || expr_is(cx, each, "return"))
            return false;
        brings_macros |= expr_is(cx, each, "macro") || expr_is(cx, each, "using") || expr_is(cx, each, "import");
    }
    return brings_macros;
}

static Value failed_at(Context *cx, Span span)
{
    bool is_traced = cx->trace.count && memcmp(&vec_last(&cx->trace).span, &span, sizeof span) == 0;
    if (span.line && !is_traced)
        trace_add(cx, span, "top-level scope");
    return NO_VALUE;
}

static Value eval_expanded(Context *cx, Module *module, Value expr, Span span)
{
    if (expr_is(cx, expr, "toplevel") || is_sequence(cx, expr))
        return eval_statements(cx, module, expr, span);
    if (expr_is(cx, expr, "module"))
        return eval_module(cx, module, expr, span);
    if (expr_is(cx, expr, "using") || expr_is(cx, expr, "import"))
        return load_import(cx, module, expr) ? value_nothing(cx) : failed_at(cx, span);
    if (expr_is(cx, expr, "export") || expr_is(cx, expr, "public"))
        return load_export(cx, module, expr) ? value_nothing(cx) : failed_at(cx, span);
    Code *code = dump_syntax(cx, "expanded", expr, span) ? lower_toplevel(cx, module, expr, span) : NULL;
    if (!code)
        return failed_at(cx, span);
    dump_lowered(cx, code, span);
    return vm_run_toplevel(cx, code);
}

static Value expand_and_eval(Context *cx, Module *module, Value expr, Span span)
{
    if (expr_is(cx, expr, "toplevel") || expr_is(cx, expr, "module") || is_sequence(cx, expr))
        return eval_expanded(cx, module, expr, span);
    Value expanded = dump_syntax(cx, "parsed", expr, span) ? macro_expand(cx, module, expr, true) : NO_VALUE;
    if (!expanded.type)
        return failed_at(cx, span);
    Value result = eval_expanded(cx, module, expanded, span);
    release(cx, expanded);
    return result;
}

Value load_eval(Context *cx, Module *module, Value expr, Span span)
{
    if (stack_is_full(cx))
        return NO_VALUE;
    if (is_expr(cx, expr) && expr_data(expr)->span.line)
        span = expr_data(expr)->span;
    World caller_world = cx->task.world;
    cx->task.world = cx->world;
    Value result = expand_and_eval(cx, module, expr, span);
    cx->task.world = caller_world;
    return result;
}

Value call_in(Context *cx, Module *module, const char *name, const Value *args, int count)
{
    Value function = module_get(cx, module, name);
    if (!function.type)
        return throw_error(cx, "the library does not define %s", name);
    Value *call = mem_alloc(sizeof(Value) * (size_t)(count + 1));
    call[0] = function;
    for (int i = 0; i < count; i++)
        call[i + 1] = args[i];
    Value result = vm_call_latest(cx, call, count + 1);
    free(call);
    return result;
}

Value call_base(Context *cx, const char *name, const Value *args, int count)
{
    return call_in(cx, cx->base, name, args, count);
}
