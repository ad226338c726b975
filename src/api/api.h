// api.h: what the files behind kiln.h share.
#pragma once

#include "builtins/engine.h"
#include "kiln.h"

struct kiln_value {
    Value value;
    Value texts;   // a Vector{Any} of what kiln_to_string has handed out
    Value storage; // a Vector{Any} of what holds the elements that kiln_describe has pointed at
    kiln_context *owner;
    kiln_value *previous, *next;
};

enum { REMEMBERED_LAUNCHES = 16 };

struct kiln_context {
    Engine engine;
    kiln_value handles; // the head of a ring
    struct Remembered *remembered[REMEMBERED_LAUNCHES];
    unsigned next_remembered;
    Text error, error_type;
};

// Runs `action` on the context's stack, in the latest world. If it throws, that becomes the context's error.
typedef Value (*Action)(Context *cx, const void *argument);
Value api_run(kiln_context *k, Action action, const void *argument);
Value api_enter(kiln_context *k, Action action, const void *argument); // the same, but launches stay remembered
Value api_call_base(kiln_context *k, const char *function, const Value *args, int count);
Value api_call_package(kiln_context *k, const char *function, const Value *args, int count); // of lib/Kiln

bool api_fail(kiln_context *k, const char *format, ...) PRINTF_LIKE(2); // as an ArgumentError; returns false
bool api_owns(kiln_context *k, const kiln_value *handle);               // false for NULL, and an error if another's
bool api_owns_all(kiln_context *k, kiln_value *const *handles, int count);
kiln_value *api_handle(kiln_context *k, Value value); // takes the reference; NULL for NO_VALUE

// Takes the reference, and adds it to one of a handle's lists unless that ends in the same. Gives the list's last.
Value api_keep(Context *cx, Value *list, Value value);

void api_forget_launches(kiln_context *k);
void api_forget_launches_with(kiln_context *k, Value value); // those that it was passed to
