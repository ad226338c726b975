// runtime.h: what native host code is handed. It holds no addresses of its own, so that it can be cached.
#pragma once

#include "ir/recipe.h"
#include "object/method.h"
#include "object/module.h"

// prelude_host.h declares the same layout. Arguments are borrowed.
typedef struct {
    Context *cx;
    const Value *constants; // values, and as their `pointer` other things that the code refers to
    void **caches;          // one for each dynamic call
    atomic_int *attention;
    const char **stack_limit;
    Value *exception, *callback_error; // the second waits while the C function that called back is running
    void (*destroy)(Context *cx, Object *object);
    Object *(*allocate)(Context *cx, Type *type, size_t size);
    Value (*call)(Context *cx, const Value *args, int count, void **cache);
    Value (*invoke)(Context *cx, Instance *instance, const Value *args, int count);
    Value (*evaluate)(Context *cx, const Builtin *builtin, const Value *args, int count);
    Value (*raise)(Context *cx, const Recipe *recipe, const Value *leaves);
    Value (*read_global)(Context *cx, Binding *binding);
    bool (*assign_global)(Context *cx, Binding *binding, Value value);
    bool (*global_is_set)(Context *cx, Binding *binding);
    void (*throw_unset)(Context *cx);
    bool (*stack_is_full)(Context *cx);
    bool (*attend)(Context *cx);
    bool (*attend_quietly)(Context *cx); // runs no finalizer
    void (*trace)(Context *cx, const Site *site);
} Runtime;

// The code's one symbol. With `resume` 0 it is called on `values`; otherwise those are the slots of a VM frame that
// has reached the loop whose header is block number `resume`.
#define NATIVE_ENTRY "kiln_entry"
typedef Value (*NativeEntry)(const Runtime *rt, const Value *values, int resume);
