// imports.c: `using`, `import`, `export` and `public`.
//
// A path is Expr(:., names...), where each leading `.` climbs one module. It may stand
// in Expr(:as, path, name), and a list of names is Expr(:(:), module path, paths...).
#include "load/load.h"
#include "object/error.h"
#include "object/expr.h"

#include <stdio.h>

typedef struct {
    Context *cx;
    Module *into;
    bool is_import; // as opposed to `using`
} Import;

static void *malformed(const Import *import)
{
    throw_error(import->cx, "syntax: malformed \"%s\" statement", import->is_import ? "import" : "using");
    return NULL;
}

static bool is_path(Context *cx, Value path)
{
    if (!expr_is(cx, path, ".") || expr_count(path) == 0)
        return false;
    for (int i = 0; i < expr_count(path); i++)
        if (expr_args(path)[i].type != cx->types.Symbol)
            return false;
    return true;
}

static Module *read_module(const Import *import, Binding *binding)
{
    Context *cx = import->cx;
    Value value = binding_read(cx, binding);
    if (value.type == cx->types.Module)
        return value.module;
    if (value.type)
        throw_error(cx, "invalid %s path: \"%s\" does not name a module", import->is_import ? "import" : "using",
                    binding->name->text);
    release(cx, value);
    return NULL;
}

// The variable that a path names. With no `from`, the path starts at a package or with dots.
static Binding *follow_path(const Import *import, Module *from, Value path)
{
    Context *cx = import->cx;
    if (!is_path(cx, path))
        return malformed(import);
    const Value *names = expr_args(path);
    int last = expr_count(path) - 1;
    int at = 0;
    if (!from) {
        for (; at < last && strcmp(names[at].symbol->text, ".") == 0; at++)
            from = from ? from->parent : import->into;
    }
    if (!from)
        from = package_require(cx, names[0].symbol); // which binds its own name
    for (; from && at < last; at++)
        from = read_module(import, module_binding(cx, from, names[at].symbol));
    return from ? module_binding(cx, from, names[last].symbol) : NULL;
}

// The name keeps its meaning. In the library that is a mistake.
static bool report_conflict(const Import *import, const Binding *from)
{
    Text text = {0};
    text_format(&text, "import of %s.%s into %s conflicts with an existing identifier", from->module->name->text,
                from->name->text, import->into->name->text);
    if (import->cx->is_building_library)
        throw_error(import->cx, "%s", text.data);
    else
        fprintf(stderr, "WARNING: %s; ignored.\n", text.data);
    text_free(&text);
    return !import->cx->is_building_library;
}

static bool bind_name(const Import *import, Symbol *name, Binding *from)
{
    Context *cx = import->cx;
    Binding *binding = module_binding(cx, import->into, name);
    const Binding *source = binding_resolve(cx, from);
    if (source == binding || (binding->value.type && source->value.type && value_egal(binding->value, source->value)))
        return true;
    if (!source->value.type && !source->is_owned && !cx->is_building_library)
        fprintf(stderr, "WARNING: Imported binding %s.%s was undeclared at import time during import to %s.\n",
                from->module->name->text, from->name->text, import->into->name->text);
    return binding_import(cx, binding, from, import->is_import) || report_conflict(import, from);
}

// `path` or `path as name`
static bool import_name(const Import *import, Module *from, Value item)
{
    Symbol *name = NULL;
    if (expr_is(import->cx, item, "as")) {
        if (expr_count(item) != 2 || expr_args(item)[1].type != import->cx->types.Symbol)
            return malformed(import);
        name = expr_args(item)[1].symbol;
        item = expr_args(item)[0];
    }
    Binding *source = follow_path(import, from, item);
    return source && bind_name(import, name ? name : source->name, source);
}

// `path: names...`
static bool import_list(const Import *import, Value list)
{
    Binding *source = expr_count(list) ? follow_path(import, NULL, expr_args(list)[0]) : malformed(import);
    Module *from = source ? read_module(import, source) : NULL;
    bool ok = from;
    for (int i = 1; ok && i < expr_count(list); i++)
        ok = import_name(import, from, expr_args(list)[i]);
    return ok;
}

// `using path`
static bool use_module(const Import *import, Value path)
{
    Binding *source = follow_path(import, NULL, path);
    Module *used = source ? read_module(import, source) : NULL;
    if (!used)
        return false;
    if (used != import->into)
        module_use(import->cx, import->into, used);
    return module_binding(import->cx, import->into, source->name)->is_owned || bind_name(import, source->name, source);
}

bool load_import(Context *cx, Module *module, Value expr)
{
    Import import = {cx, module, expr_is(cx, expr, "import")};
    bool ok = true;
    for (int i = 0; ok && i < expr_count(expr); i++) {
        Value item = expr_args(expr)[i];
        if (expr_is(cx, item, ":"))
            ok = import_list(&import, item);
        else
            ok = import.is_import ? import_name(&import, NULL, item) : use_module(&import, item);
    }
    return ok;
}

bool load_export(Context *cx, Module *module, Value expr)
{
    for (int i = 0; i < expr_count(expr); i++) {
        Value name = expr_args(expr)[i];
        if (name.type != cx->types.Symbol) {
            throw_error(cx, "syntax: malformed \"%s\" statement", expr_head(expr)->text);
            return false;
        }
        Binding *binding = module_binding(cx, module, name.symbol);
        binding->is_public = true;
        binding->is_exported |= expr_is(cx, expr, "export");
    }
    return true;
}
