// error.c: throwing from C, and the trace of an exception.
#include "object/error.h"

#include "object/module.h"

// A runaway recursion is shown by its innermost frames, and the outermost ones that fit in the second half.
enum { MAX_TRACE = 400 };

Value throw_value(Context *cx, Value exception)
{
    Value old = cx->exception;
    cx->exception = exception;
    cx->trace.count = 0;
    release(cx, old);
    return NO_VALUE;
}

static Value throw_as_text(Context *cx, const char *type_name, const Value *fields, int count)
{
    Text text = {0};
    text_add(&text, type_name);
    for (int i = 0; i < count; i++) {
        text_add(&text, i ? ", " : ": ");
        value_print(&text, cx, fields[i]);
    }
    Value message = string_new(cx, text.data, text.length);
    text_free(&text);
    return throw_value(cx, message);
}

Value throw_new(Context *cx, const char *type_name, const Value *fields, int count)
{
    // Loading the type may recurse a little, and this may be the report of a full stack.
    const char *limit = cx->task.stack_limit;
    cx->task.stack_limit = NULL;
    Value type = module_get(cx, cx->core, type_name);
    if (type.type == cx->types.DataType && type.as_type->is_concrete && type.as_type->field_count >= count)
        throw_value(cx, struct_new(cx, type.as_type, fields, count));
    else
        throw_as_text(cx, type_name, fields, count);
    cx->task.stack_limit = limit;
    return NO_VALUE;
}

static void throw_formatted(Context *cx, const char *type_name, const char *format, va_list args)
{
    Text text = {0};
    text_vformat(&text, format, args);
    Value message = string_new(cx, text.data, text.length);
    text_free(&text);
    throw_new(cx, type_name, &message, 1);
    release(cx, message);
}

Value throw_message(Context *cx, const char *type_name, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    throw_formatted(cx, type_name, format, args);
    va_end(args);
    return NO_VALUE;
}

Value throw_error(Context *cx, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    throw_formatted(cx, "ErrorException", format, args);
    va_end(args);
    return NO_VALUE;
}

bool throw_if_stopped(Context *cx)
{
    int due = atomic_fetch_and(&cx->attention, ~ATTENTION_STOPS);
    bool is_short = due & ATTENTION_MEMORY && !mem_refill_reserve();
    if (due & ATTENTION_INTERRUPT)
        throw_new(cx, "InterruptException", NULL, 0);
    else if (due & ATTENTION_TYPES)
        throw_error(cx,
                    "the program has made over %d MiB of types, which are never freed. A tuple that keeps growing, or "
                    "`Val(i)` for ever more `i`, makes a new one each time: use an array, or the plain value",
                    LASTING_LIMIT_MIB);
    else if (due & ATTENTION_SYMBOLS)
        throw_error(cx, "the program has made over %d MiB of symbols, which are never freed: use strings for its data",
                    LASTING_LIMIT_MIB);
    else if (due & ATTENTION_SEARCH)
        throw_error(cx, "two types have too many different parts to be compared: use an array instead of a long tuple");
    else if (is_short)
        throw_new(cx, "OutOfMemoryError", NULL, 0);
    return due & (ATTENTION_STOPS & ~ATTENTION_MEMORY) || is_short;
}

Value throw_type_error(Context *cx, const char *function, Type *expected, Value got)
{
    Value fields[] = {value_symbol(cx, symbol_of(cx, function)), string_of(cx, ""), value_type(cx, expected), got};
    throw_new(cx, "TypeError", fields, COUNT_OF(fields));
    release(cx, fields[1]);
    return NO_VALUE;
}

Value throw_bounds_error(Context *cx, Value object, int64_t index)
{
    return throw_new(cx, "BoundsError", (Value[]){object, value_int(cx, index)}, 2);
}

Value throw_undefined(Context *cx, Symbol *name, Value scope)
{
    return throw_new(cx, "UndefVarError", (Value[]){value_symbol(cx, name), scope}, 2);
}

Value throw_method_error(Context *cx, const Value *args, int count)
{
    Value fields[] = {args[0], tuple_new(cx, args + 1, count - 1), {.type = cx->types.UInt64, .bits = cx->task.world}};
    if (fields[1].type)
        throw_new(cx, "MethodError", fields, COUNT_OF(fields));
    release(cx, fields[1]);
    return NO_VALUE;
}

void trace_add(Context *cx, Span span, const char *function)
{
    if (cx->trace.count == MAX_TRACE) {
        TraceEntry *middle = cx->trace.items + MAX_TRACE / 2;
        memmove(middle, middle + MAX_TRACE / 4, MAX_TRACE / 4 * sizeof *middle);
        cx->trace.count -= MAX_TRACE / 4;
    }
    vec_push(&cx->trace, (TraceEntry){span, function});
}

void trace_add_site(Context *cx, const Site *site)
{
    for (; site; site = site->caller)
        trace_add(cx, site->span, site->function);
}

Value exception_take(Context *cx)
{
    mem_refill_reserve(); // if memory ran out, the frames that were left have freed theirs
    Value exception = cx->exception;
    cx->exception = NO_VALUE;
    return exception;
}

static Type *trace_entry_type(Context *cx)
{
    return type_tuple(cx, (Type *[]){cx->types.UInt64, cx->types.BytePtr}, 2);
}

Value trace_save(Context *cx)
{
    Value trace = array_new(cx, trace_entry_type(cx), cx->trace.count);
    if (trace.type && cx->trace.count)
        memcpy(array_data(trace)->elements, cx->trace.items, (size_t)cx->trace.count * sizeof(TraceEntry));
    return trace;
}

void trace_restore(Context *cx, Value trace)
{
    cx->trace.count = 0;
    if (!type_is_a(trace.type, cx->types.Array) || trace.type->params[0].as_type != trace_entry_type(cx))
        return;
    for (int i = 0; i < vector_length(trace); i++)
        vec_push(&cx->trace, ((TraceEntry *)array_data(trace)->elements)[i]);
}
