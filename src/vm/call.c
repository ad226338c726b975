// call.c: from a function and its arguments to a running frame.
#include "object/error.h"
#include "vm/frame.h"

enum { FEW_ARGS = 16 };

// Takes over the arguments, and gathers the last ones into a tuple where the code wants that.
static Value run_code(Context *cx, Frame frame, Value *args, int count)
{
    const Code *code = frame.code;
    int slot_count = code->slot_names.count, fixed = code->arg_count - code->is_vararg;
    Value slots[slot_count + 1];
    for (int i = 0; i < fixed; i++)
        slots[i] = args[i];
    for (int i = fixed; i < slot_count; i++)
        slots[i].type = NULL;
    if (code->is_vararg) {
        slots[fixed] = tuple_new(cx, args + fixed, count - fixed);
        release_all(cx, args + fixed, count - fixed);
    }
    frame.slots = slots;
    Value result = stack_is_full(cx) || (code->is_vararg && !slots[fixed].type) ? NO_VALUE : frame_run(cx, &frame);
    release_all(cx, slots, slot_count);
    return result;
}

Value run_compiled(Context *cx, Compiled *compiled, Value *args, int count)
{
    if (!compiled->native && (compiled->fuel -= compiled->code->instrs.count) < 0)
        jit_refuel(cx, compiled);
    if (!compiled->native)
        return run_code(cx, (Frame){.code = compiled->code, .compiled = compiled}, args, count);
    Value result = compiled->native(&compiled->runtime, args, 0);
    release_all(cx, args, count);
    return result;
}

// Counts the call. NULL while the method is to run as it was lowered.
static Compiled *compiled_form(Context *cx, Instance *instance)
{
    Compiled *compiled = instance->compiled;
    if (compiled && compiled->code && !compiled->awaits_native && compiled_holds(cx, compiled))
        return compiled;
    if (instance->calls < HOT_CALLS)
        instance->calls += cx->options.native == NATIVE_FORCED && instance->method->born ? HOT_CALLS : 1;
    return instance->calls >= HOT_CALLS ? jit_method(cx, instance) : NULL;
}

Value invoke_owned(Context *cx, Instance *instance, Value *args, int count)
{
    Compiled *compiled = compiled_form(cx, instance);
    if (compiled)
        return run_compiled(cx, compiled, args, count);
    Code *code = LIKELY(instance->code) ? instance->code : instance_code(cx, instance);
    if (!code) {
        release_all(cx, args, count);
        return NO_VALUE;
    }
    return run_code(cx, (Frame){.code = code, .instance = instance}, args, count);
}

// A call site always has the same number of arguments.
static bool still_answers(Context *cx, const Instance *instance, const Value *args, int count)
{
    for (int i = 0; i < count; i++)
        if (instance->types[i] != dispatch_type(cx, args[i]))
            return false;
    return instance->valid_from <= cx->task.world && cx->task.world <= instance->valid_to;
}

Instance *vm_dispatch(Context *cx, const Value *args, int count)
{
    Type *few[FEW_ARGS] = {0}, **types = count <= FEW_ARGS ? few : mem_alloc((size_t)count * sizeof(Type *));
    for (int i = 0; i < count; i++)
        types[i] = dispatch_type(cx, args[i]);
    Instance *instance = dispatch(cx, types, count, SIDE_HOST, cx->task.world);
    if (types != few)
        free(types);
    return instance;
}

Value call_owned(Context *cx, Value *args, int count, void **cache)
{
    const Builtin *builtin = args[0].type->name->builtin;
    Value result;
    if (builtin) {
        result = builtin_evaluate(cx, builtin, args + 1, count - 1);
    } else {
        Instance *instance = cache ? *cache : NULL;
        if (!instance || !still_answers(cx, instance, args, count))
            instance = vm_dispatch(cx, args, count);
        if (cache)
            *cache = instance;
        if (LIKELY(instance->method))
            return invoke_owned(cx, instance, args, count);
        result = throw_method_error(cx, args, count);
    }
    release_all(cx, args, count);
    return result;
}

// Dispatches, unless it is given the instance.
static Value call_borrowed(Context *cx, Instance *instance, const Value *args, int count, void **cache)
{
    Value few[FEW_ARGS], *copy = count <= FEW_ARGS ? few : mem_alloc((size_t)count * sizeof(Value));
    copy[0] = retain(args[0]);
    for (int i = 1; i < count; i++)
        copy[i] = retain(args[i]);
    Value result = instance ? invoke_owned(cx, instance, copy, count) : call_owned(cx, copy, count, cache);
    if (copy != few)
        free(copy);
    return result;
}

Value vm_call(Context *cx, const Value *args, int count)
{
    return call_borrowed(cx, NULL, args, count, NULL);
}

Value call_cached(Context *cx, const Value *args, int count, void **cache)
{
    return call_borrowed(cx, NULL, args, count, cache);
}

Value vm_invoke(Context *cx, Instance *instance, const Value *args, int count)
{
    return call_borrowed(cx, instance, args, count, NULL);
}

Value vm_call_latest(Context *cx, const Value *args, int count)
{
    World world = cx->task.world;
    cx->task.world = cx->world;
    Value result = vm_call(cx, args, count);
    cx->task.world = world;
    return result;
}

Value vm_run_toplevel(Context *cx, Code *code)
{
    World world = cx->task.world;
    cx->task.world = cx->world;
    Value result = run_code(cx, (Frame){.code = code}, &(Value){.type = cx->types.Nothing}, 1);
    cx->task.world = world;
    return result;
}
