// error.h: throwing from C. Each function sets the context's exception and returns NO_VALUE.
//
// The exception types are structs in lib/Core/boot.jl. Before that has declared
// them, a String is thrown instead.
#pragma once

#include "object/context.h"

Value throw_value(Context *cx, Value exception); // takes the reference, and starts a new trace
Value throw_new(Context *cx, const char *type_name, const Value *fields, int count);
Value throw_message(Context *cx, const char *type_name, const char *format, ...) PRINTF_LIKE(3); // one field, `msg`
Value throw_error(Context *cx, const char *format, ...) PRINTF_LIKE(2);                          // ErrorException
Value throw_type_error(Context *cx, const char *function, Type *expected, Value got);
Value throw_bounds_error(Context *cx, Value object, int64_t index);
Value throw_undefined(Context *cx, Symbol *name, Value scope); // scope: a module, :local or :static_parameter
Value throw_method_error(Context *cx, const Value *args, int count);

// Adds a frame that the exception is leaving.
void trace_add(Context *cx, Span span, const char *function);
void trace_add_site(Context *cx, const Site *site);
Value exception_take(Context *cx); // ends the throw; the trace stays until the next one

// The trace as a Vector{Tuple{UInt64,Ptr{UInt8}}} of spans and function names, and back.
Value trace_save(Context *cx);
void trace_restore(Context *cx, Value trace);

// Throws for the ATTENTION_STOPS that are due, and clears them. False if there was nothing to throw.
bool throw_if_stopped(Context *cx);

// Every unbounded recursion starts with this. If it returns true, StackOverflowError or a stop has been thrown. Code
// that must not fail sets the limit to NULL.
static inline bool stack_is_full(Context *cx)
{
    if (LIKELY((const char *)__builtin_frame_address(0) >= cx->task.stack_limit))
        return UNLIKELY(cx->attention & ATTENTION_STOPS) && cx->task.stack_limit && throw_if_stopped(cx);
    throw_new(cx, "StackOverflowError", NULL, 0);
    return true;
}
