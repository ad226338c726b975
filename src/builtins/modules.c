// modules.c: Core's functions for evaluating code, for ending a program, and for the places that spans stand for.
#include "builtins/arguments.h"
#include "builtins/builtins.h"
#include "load/image.h"
#include "load/load.h"
#include "object/error.h"

// eval(module, expr)
static Value builtin_eval(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "eval", args[0], cx->types.Module))
        return NO_VALUE;
    if (args[1].type == cx->types.Symbol)
        return binding_read(cx, module_binding(cx, args[0].module, args[1].symbol));
    return load_eval(cx, args[0].module, args[1], (Span){0});
}

// include(module, path)
static Value builtin_include(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "include", args[0], cx->types.Module))
        return NO_VALUE;
    if (args[1].type != cx->types.String)
        return call_base(cx, "include", args, 2);
    const StringData *path = string_data(args[1]);
    if (strlen(path->bytes) != (size_t)path->length)
        return throw_message(cx, "ArgumentError", "a path cannot contain a NUL character");
    return load_file(cx, args[0].module, path->bytes);
}

// include_text(module, text::String, name::String)
static Value include_text(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "include_string", args[0], cx->types.Module) ||
        !expect(cx, "include_string", args[1], cx->types.String) ||
        !expect(cx, "include_string", args[2], cx->types.String))
        return NO_VALUE;
    const StringData *text = string_data(args[1]);
    return load_text(cx, args[0].module, string_data(args[2])->bytes, text->bytes, (size_t)text->length);
}

// included_path(): the file being evaluated, or nothing
static Value included_path(Context *cx, const Value *args, int count)
{
    (void)args, (void)count;
    return cx->loader->current_path ? string_of(cx, cx->loader->current_path) : value_nothing(cx);
}

// module_new(name::Symbol, uses_base::Bool)
static Value builtin_module_new(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "Module", args[0], cx->types.Symbol) || !expect(cx, "Module", args[1], cx->types.Bool))
        return NO_VALUE;
    Module *module = module_new(cx, args[0].symbol, cx->main);
    if (args[1].bits)
        module_use(cx, module, cx->base);
    return value_module(cx, module);
}

// package_require(name::Symbol): the package's module, loaded and started
static Value builtin_package_require(Context *cx, const Value *args, int count)
{
    (void)count;
    Module *package = expect(cx, "require", args[0], cx->types.Symbol) ? package_require(cx, args[0].symbol) : NULL;
    return package ? value_module(cx, package) : NO_VALUE;
}

// package_find(name::Symbol): a bundled or loaded package's module, without starting it; or nothing
static Value builtin_package_find(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "package_find", args[0], cx->types.Symbol))
        return NO_VALUE;
    Module *package = package_find(cx, args[0].symbol);
    return package ? value_module(cx, package) : value_nothing(cx);
}

// package_names(): the bundled packages and those loaded since, as a Vector{Any} of symbols in no order
static Value package_names(Context *cx, const Value *args, int count)
{
    (void)args, (void)count;
    Module *packages = cx->loader->packages;
    if (packages->record)
        cx->hooks.load_all_bindings(cx, packages);
    Value names = vector_new(cx, NULL, 0);
    map_each(Binding, binding, &packages->bindings)
        if (binding->value.type == cx->types.Module && binding->value.module != packages)
            vector_push(cx, names, value_symbol(cx, binding->name));
    return names;
}

// exit_process(code::Int): only the program that embeds Kiln may end the process
static Value exit_process(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "exit", args[0], cx->types.Int64))
        return NO_VALUE;
    if (cx->loader->exit_handler)
        cx->loader->exit_handler((int)args[0].integer);
    return throw_error(cx, "exit(%d) was called, but Kiln is running inside another program", (int)args[0].integer);
}

// finalizable(): the live objects that have finalizers, as a Vector{Any}; nothing if there are none
static Value finalizable(Context *cx, const Value *args, int count)
{
    (void)args, (void)count;
    if (cx->finalizers.count == 0)
        return value_nothing(cx);
    Value objects = vector_new(cx, NULL, 0);
    for (size_t i = 0; i < cx->finalizers.capacity; i++) {
        Object *object = (Object *)cx->finalizers.entries[i].key;
        if (cx->finalizers.entries[i].value)
            vector_push(cx, objects, (Value){.type = object->type, .object = object});
    }
    return objects;
}

// image_records_read()::Int: how much of the library has been loaded
static Value builtin_records_read(Context *cx, const Value *args, int count)
{
    (void)args, (void)count;
    return value_int(cx, cx->image ? image_records_read(cx) : 0);
}

static Span span_of(Value bits)
{
    Span span;
    memcpy(&span, &bits.bits, sizeof span);
    return span;
}

// span_place(span::UInt64): (file::String, line::Int, is_user::Bool); line 0 if it is nowhere
static Value span_place(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "span_place", args[0], cx->types.UInt64))
        return NO_VALUE;
    Span span = span_of(args[0]);
    bool is_known = span.line && (int)span.file < cx->sources.count;
    Value place[] = {string_of(cx, is_known ? cx->sources.items[span.file].name : "none"), value_int(cx, span.line),
                     value_bool(cx, span_is_user(&cx->sources, span))};
    Value result = tuple_new(cx, place, COUNT_OF(place));
    release(cx, place[0]);
    return result;
}

// span_quote(span::UInt64)::String: the numbered line and a caret, or ""
static Value builtin_span_quote(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "span_quote", args[0], cx->types.UInt64))
        return NO_VALUE;
    Text quoted = {0};
    span_quote(&quoted, &cx->sources, span_of(args[0]));
    Value result = string_new(cx, text_string(&quoted), quoted.length);
    text_free(&quoted);
    return result;
}

static const Builtin builtins[] = {
    {"eval", builtin_eval, 2, 2, FX_ANY, NULL, 0},
    {"eval_toplevel", builtin_eval, 2, 2, FX_ANY, NULL, 0},
    {"include", builtin_include, 2, 2, FX_ANY, NULL, 0},
    {"include_text", include_text, 3, 3, FX_ANY, NULL, 0},
    {"included_path", included_path, 0, 0, FX_READS, NULL, 0},
    {"module_new", builtin_module_new, 2, 2, FX_THROWS | FX_WRITES, "Module", 0},
    {"package_require", builtin_package_require, 1, 1, FX_ANY, "Module", 0},
    {"package_find", builtin_package_find, 1, 1, FX_THROWS | FX_READS, NULL, 0},
    {"package_names", package_names, 0, 0, FX_READS | FX_ALLOCATES, NULL, 0},
    {"exit_process", exit_process, 1, 1, FX_ANY, NULL, 0},
    {"finalizable", finalizable, 0, 0, FX_READS | FX_ALLOCATES, NULL, 0},
    {"image_records_read", builtin_records_read, 0, 0, FX_READS, "Int64", 0},
    {"span_place", span_place, 1, 1, FX_THROWS | FX_READS, NULL, 0},
    {"span_quote", builtin_span_quote, 1, 1, FX_THROWS | FX_READS, "String", 0},
};

void modules_builtins_register(Context *cx)
{
    builtins_register(cx, builtins, COUNT_OF(builtins));
}
