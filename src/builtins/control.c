// control.c: builtins for unusual calls, for exceptions, and for assigning globals.
#include "builtins/arguments.h"
#include "builtins/builtins.h"
#include "jit/jit.h"
#include "object/error.h"
#include "vm/vm.h"

// A splat can make `count` too large for the stack.
static Value call_as(Context *cx, Value function, Type *signature, const Value *args, int count)
{
    Value *call = mem_alloc(sizeof(Value) * (size_t)(count + 1));
    Type **types = mem_alloc(sizeof(Type *) * (size_t)(count + 1));
    for (int i = 0; i <= count; i++) {
        call[i] = i ? args[i - 1] : function;
        types[i] = dispatch_type(cx, call[i]);
    }
    Instance *instance =
        dispatch_as(cx, signature_with(cx, types[0], signature), types, count + 1, SIDE_HOST, cx->task.world);
    free(types);
    Value result =
        instance->method ? vm_invoke(cx, instance, call, count + 1) : throw_method_error(cx, call, count + 1);
    free(call);
    return result;
}

// invoke(f, Tuple{...}, args...)
static Value invoke(Context *cx, const Value *args, int count)
{
    if (!args[1].type->is_kind || !type_is_a(type_unwrap(args[1].as_type), cx->types.Tuple))
        return throw_type_error(cx, "invoke", cx->types.Type, args[1]);
    Value given = tuple_new(cx, args + 2, count - 2);
    if (!given.type)
        return NO_VALUE;
    bool fits = value_isa(cx, given, args[1].as_type);
    if (!fits)
        throw_type_error(cx, "invoke: argument type error", args[1].as_type, given);
    release(cx, given);
    return fits ? call_as(cx, args[0], args[1].as_type, args + 2, count - 2) : NO_VALUE;
}

static Value applicable(Context *cx, const Value *args, int count)
{
    return value_bool(cx, args[0].type->name->builtin || vm_dispatch(cx, args, count)->method);
}

static Value throw_again(Context *cx, Value exception, Value trace)
{
    throw_value(cx, retain(exception));
    trace_restore(cx, trace);
    return NO_VALUE;
}

static Value rethrow(Context *cx, const Value *args, int count)
{
    Value exception, trace;
    if (!vm_handled_exception(cx, 0, &exception, &trace))
        return throw_error(cx, "rethrow(%s) not allowed outside a catch block", count ? "exc" : "");
    return throw_again(cx, count ? args[0] : exception, trace);
}

static Value throw_with_trace(Context *cx, const Value *args, int count)
{
    (void)count;
    return throw_again(cx, args[0], args[1]);
}

static Value current_exception(Context *cx, const Value *args, int count)
{
    (void)args;
    (void)count;
    Value caught[2];
    return vm_handled_exception(cx, 0, &caught[0], &caught[1]) ? tuple_new(cx, caught, 2) : value_nothing(cx);
}

// exception_stack() gives the exception and the trace of each running `catch` block of this task, innermost first.
static Value exception_stack(Context *cx, const Value *args, int count)
{
    (void)args;
    (void)count;
    Value stack = vector_new(cx, NULL, 0), exception, trace;
    for (int depth = 0; vm_handled_exception(cx, depth, &exception, &trace); depth++) {
        vector_push(cx, stack, exception);
        vector_push(cx, stack, trace);
    }
    return stack;
}

static Value backtrace(Context *cx, const Value *args, int count)
{
    (void)args;
    (void)count;
    vm_backtrace(cx);
    return trace_save(cx);
}

// setglobal!(module, name, value)
static Value set_global(Context *cx, const Value *args, int count)
{
    (void)count;
    Binding *binding = binding_argument(cx, "setglobal!", args);
    return binding && binding_assign(cx, binding, args[2]) ? retain(args[2]) : NO_VALUE;
}

// finish_compiles(): waits for the native code that is being compiled in the background.
static Value finish_compiles(Context *cx, const Value *args, int count)
{
    (void)args;
    (void)count;
    jit_finish(cx);
    return value_nothing(cx);
}

void control_builtins_register(Context *cx)
{
    static const Builtin builtins[] = {
        {"invoke", invoke, 2, ANY_COUNT, FX_ANY, NULL, 0},
        {"invokelatest", vm_call_latest, 1, ANY_COUNT, FX_ANY, NULL, 0},
        {"applicable", applicable, 1, ANY_COUNT, FX_READS, "Bool", 0},
        {"rethrow", rethrow, 0, 1, FX_ANY, "Union{}", 0},
        {"throw_with_trace", throw_with_trace, 2, 2, FX_ANY, "Union{}", 0},
        {"current_exception", current_exception, 0, 0, FX_ANY, NULL, 0},
        {"exception_stack", exception_stack, 0, 0, FX_ANY, NULL, 0},
        {"backtrace", backtrace, 0, 0, FX_ANY, NULL, 0},
        {"setglobal!", set_global, 3, 3, FX_ANY, NULL, 0},
        {"finish_compiles", finish_compiles, 0, 0, FX_ANY, "Nothing", 0},
    };
    builtins_register(cx, builtins, COUNT_OF(builtins));
}
