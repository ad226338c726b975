// lower.c: the passes, in order.
#include "lower/lower.h"

#include "lower/emit.h"
#include "lower/rules.h"
#include "object/error.h"

// NULL after an error.
static Function *analyse(Lowering *l, Node **body)
{
    *body = desugar(l, *body);
    Function *top = resolve_scopes(l, body);
    analyse_variables(l, top, *body);
    return l->failed ? NULL : top;
}

Code *lower_toplevel(Context *cx, Module *module, Value expr, Span span)
{
    Lowering l = {.cx = cx, .module = module, .span = span};
    Node *body = import_expr(&l, expr);
    Emitter e = {.l = &l, .function = analyse(&l, &body)};
    if (e.function) {
        e.code = code_new(cx, symbol_of(cx, "top-level scope"), module, body->span);
        e.code->arg_count = 1;
        new_slot(&e, symbol_of(cx, "#self#"));
        emit_body(&e, body);
    }
    lowering_close(&l);
    return l.failed ? NULL : e.code;
}

// The code of a @generated method returns its generator, and does nothing else.
static Value generator_of(const Code *code)
{
    const Instr *last = &vec_last(&code->instrs);
    return code->constants.items[instr_operands(code, last)->index];
}

// The generator takes the static parameters, then the type of each argument; a tuple of types for `args...`.
static Value run_generator(Lowering *l, const Instance *instance, const Code *model)
{
    Context *cx = l->cx;
    VEC(Value) args = {0};
    vec_push_in(&l->arena, &args, generator_of(model));
    for (int i = 0; i < instance->method->static_count; i++)
        vec_push_in(&l->arena, &args, instance->statics[i].type ? instance->statics[i] : value_nothing(cx));
    for (int i = 0; i < instance->count; i++)
        vec_push_in(&l->arena, &args, value_type(cx, instance->types[i]));
    if (model->is_vararg) {
        int extra = instance->count - (model->arg_count - 1);
        args.count -= extra;
        vec_push_in(&l->arena, &args, hold(l, tuple_new(cx, args.items + args.count, extra)));
    }
    World world = cx->task.world;
    cx->task.world = cx->world;
    Value expr = hold(l, cx->hooks.call(cx, args.items, args.count));
    cx->task.world = world;
    return l->failed ? expr : hold(l, macro_expand(cx, l->module, expr, true));
}

Code *lower_generated(Context *cx, Instance *instance)
{
    const Code *model = method_code(cx, instance->method);
    Lowering l = {.cx = cx, .module = model->module, .span = model->span};
    Node *body = import_expr(&l, run_generator(&l, instance, model));
    Node *function = NODE(&l, N_FUNCTION, nothing_node(&l), method_like(&l, model, body));
    Code *code = NULL;
    if (analyse(&l, &function) && function->hoisted) {
        throw_error(cx, "The function body AST defined by this @generated function is not pure. This likely means it "
                        "contains a closure, a comprehension or a generator.");
        l.failed = true;
    }
    if (!l.failed)
        code = emit_method(&l, function->args[1]);
    lowering_close(&l);
    return l.failed ? NULL : code;
}
