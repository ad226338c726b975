// listing.c: what the compiler makes of a method on the host, as text.
#include "builtins/builtins.h"
#include "emit/emit.h"
#include "jit/state.h"
#include "object/error.h"

static void print_source(Text *out, const Compiled *compiled)
{
    HostUnit unit = {.slots = compiled->slots};
    vec_push(&unit.graphs, compiled->graph);
    emit_host(&unit);
    text_add(out, text_string(&unit.source));
    text_free(&unit.source);
    vec_free(&unit.constants);
    vec_free(&unit.graphs);
}

static void print_stage(Text *out, Context *cx, const Spec *spec, const char *stage)
{
    if (strcmp(stage, "lowered") == 0) {
        code_print(out, cx, spec->code);
        return;
    }
    const Compiled *compiled = strcmp(stage, "inferred") == 0 ? NULL : optimise_method(cx, spec->instance);
    if (!compiled)
        spec_print(out, cx, spec);
    else if (compiled->graph && strcmp(stage, "optimised") == 0)
        graph_print(out, compiled->graph);
    else if (compiled->code)
        print_source(out, compiled);
}

// method_text(stage, types...): :lowered, :inferred, :optimised or :source, for a call with the function's type first.
// It is empty if the call has no such stage.
static Value method_text(Context *cx, const Value *args, int count)
{
    if (args[0].type != cx->types.Symbol)
        return throw_type_error(cx, "method_text", cx->types.Symbol, args[0]);
    Type *types[count];
    for (int i = 1; i < count; i++) {
        if (!args[i].type->is_kind)
            return throw_type_error(cx, "method_text", cx->types.Type, args[i]);
        types[i - 1] = args[i].as_type;
    }
    Instance *instance = dispatch(cx, types, count - 1, SIDE_HOST, cx->task.world);
    Text text = {0};
    Inference *in = inference_begin(cx);
    const Spec *spec = instance->method ? infer_instance(in, instance) : NULL;
    if (spec)
        print_stage(&text, cx, spec, args[0].symbol->text);
    inference_end(cx);
    Value result = string_new(cx, text_string(&text), text.length);
    text_free(&text);
    return result;
}

void listing_builtins_register(Context *cx)
{
    static const Builtin builtin = {"method_text", method_text, 2, 64, FX_ANY, "String", 0};
    builtins_register(cx, &builtin, 1);
}
