// arguments.h: checking a builtin's arguments, and making its result.
#pragma once

#include "object/error.h"
#include "object/module.h"

// If it is not of that type, this throws a TypeError that names `function`.
static inline bool expect(Context *cx, const char *function, Value value, Type *type)
{
    if (value.type == type || value_isa(cx, value, type))
        return true;
    throw_type_error(cx, function, type, value);
    return false;
}

// From the arguments (module, name).
static inline Binding *binding_argument(Context *cx, const char *function, const Value *args)
{
    if (!expect(cx, function, args[0], cx->types.Module) || !expect(cx, function, args[1], cx->types.Symbol))
        return NULL;
    return module_binding(cx, args[0].module, args[1].symbol);
}

static inline Value nothing_if(Context *cx, bool succeeded)
{
    return succeeded ? value_nothing(cx) : NO_VALUE;
}

// `destroy(handle)` runs when its last reference goes.
static inline Value resource_new(Context *cx, void (*destroy)(void *), void *handle)
{
    Object *resource = object_new(cx, cx->types.Resource, sizeof(ResourceData));
    *(ResourceData *)resource->data = (ResourceData){destroy, handle};
    return (Value){.type = cx->types.Resource, .object = resource};
}

static inline Value value_pointer(const Context *cx, void *pointer)
{
    return (Value){.type = cx->types.BytePtr, .pointer = pointer};
}
