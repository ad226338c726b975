// vm.c: setting the VM up, and the work that it does between instructions.
#include "object/error.h"
#include "vm/frame.h"

#include <stdio.h>

static Value return_type(Context *cx, const Value *args, int count)
{
    if (!args[1].type->is_kind)
        return throw_type_error(cx, "return_type", cx->types.Type, args[1]);
    const char *target = count == 3 && args[2].type == cx->types.Symbol ? args[2].symbol->text : "host";
    return value_type(cx, jit_return_type(cx, args[0], args[1].as_type, target));
}

static bool global_is_set(Context *cx, Binding *binding)
{
    return binding_resolve(cx, binding)->value.type;
}

static void throw_unset(Context *cx)
{
    throw_new(cx, "UndefRefError", NULL, 0);
}

void vm_open(Context *cx)
{
    static const Builtin inferred = {"return_type", return_type, 2, 3, FX_ANY, NULL, OP_RETURN_TYPE};
    for (Op op = OP_ADD_INT; op < OP_COUNT; op++)
        builtins_register(cx, op == OP_RETURN_TYPE ? &inferred : &op_table[op], 1);
    cx->hooks.call = vm_call;
    Runtime runtime = {
        .cx = cx,
        .attention = &cx->attention,
        .stack_limit = &cx->task.stack_limit,
        .exception = &cx->exception,
        .destroy = object_destroy,
        .allocate = object_new,
        .call = call_cached,
        .invoke = vm_invoke,
        .evaluate = builtin_evaluate,
        .raise = recipe_follow,
        .read_global = binding_read,
        .assign_global = binding_assign,
        .global_is_set = global_is_set,
        .throw_unset = throw_unset,
        .stack_is_full = stack_is_full,
        .attend = vm_attend,
        .attend_quietly = vm_attend_quietly,
        .trace = trace_add_site,
    };
    jit_open(cx, &runtime);
}

void vm_close(Context *cx)
{
    jit_close(cx);
}

// The newest runs first. An error in one is reported and goes no further, as in Julia.
void vm_finalize(Context *cx, Value object)
{
    Value functions = {.type = cx->types.VectorAny, .object = map_get(&cx->finalizers, object.object)};
    if (!functions.object)
        return;
    map_remove(&cx->finalizers, object.object);
    object.object->has_finalizer = false;
    for (int i = vector_length(functions) - 1; i >= 0; i--) {
        Value result = vm_call_latest(cx, (Value[]){vector_items(functions)[i], object}, 2);
        if (!result.type) {
            result = exception_take(cx);
            Text text = {0};
            value_print(&text, cx, result);
            fprintf(stderr, "error in running finalizer: %s\n", text_string(&text));
            text_free(&text);
        }
        release(cx, result);
    }
    release(cx, functions);
}

bool vm_attend(Context *cx)
{
    int due = atomic_exchange(&cx->attention, 0); // so that no stop is thrown inside a finalizer
    if (due & ATTENTION_CYCLES)
        cycles_collect(cx);
    while (cx->finalizing.count) {
        Value object = vec_pop(&cx->finalizing);
        vm_finalize(cx, object);
        release(cx, object);
    }
    cx->attention |= due & ATTENTION_STOPS;
    return !throw_if_stopped(cx);
}

bool vm_attend_quietly(Context *cx)
{
    if (atomic_fetch_and(&cx->attention, ~ATTENTION_CYCLES) & ATTENTION_CYCLES)
        cycles_collect(cx);
    return !throw_if_stopped(cx);
}

bool vm_handled_exception(Context *cx, int depth, Value *exception, Value *trace)
{
    for (const Frame *frame = cx->task.frame; frame; frame = frame->caller) {
        int at = (int)(frame->pc - frame->code->instrs.items);
        vec_each(region, &frame->code->regions) {
            if (region.handler <= at && at < region.handler_end && frame->slots[region.slot].type && depth-- == 0) {
                *exception = frame->slots[region.slot];
                *trace = frame->slots[region.slot + 1];
                return true;
            }
        }
    }
    return false;
}

void frame_trace(Context *cx, const Frame *frame)
{
    const Code *code = frame->code;
    if (code->sites)
        trace_add_site(cx, code->sites[frame->pc - code->instrs.items]);
    else
        trace_add(cx, frame->pc->span, code->name ? code->name->text : "");
}

void vm_backtrace(Context *cx)
{
    cx->trace.count = 0;
    for (const Frame *frame = cx->task.frame; frame; frame = frame->caller)
        frame_trace(cx, frame);
}
