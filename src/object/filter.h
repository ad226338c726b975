// filter.h: what method.c and dispatch.c share: finding the few methods that a call might reach.
#pragma once

#include "object/method.h"

typedef VEC(MethodTable *) MethodTables;

MethodTables method_tables_for(Context *cx, Type *callee); // of a dispatch type; the caller frees the list
bool method_is_newer(const Method *a, const Method *b);

MethodFilter filter_new(Context *cx, Type *tuple, bool is_device); // from a signature without its `where`s
uint64_t filter_ancestors(Context *cx, Type *type);                // of a dispatch type

static inline bool filter_admits_count(const MethodFilter *filter, int count)
{
    return filter->is_vararg ? count >= filter->min_count : count == filter->min_count;
}
