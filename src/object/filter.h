// filter.h: what method.c and dispatch.c share: finding the few methods that a call might reach.
#pragma once

#include "object/method.h"

enum { MAX_TABLES = 64 };

typedef struct {
    MethodTable *items[MAX_TABLES];
    int count;
} MethodTables;

void method_tables_for(Context *cx, Type *callee, MethodTables *tables); // `callee` is a dispatch type
bool method_is_newer(const Method *a, const Method *b);

TypeName *typename_parent(const TypeName *name); // NULL for Any

MethodFilter filter_new(Context *cx, Type *tuple, bool is_device); // from a signature without its `where`s
uint64_t filter_ancestors(Context *cx, Type *type);                // of a dispatch type

static inline bool filter_admits_count(const MethodFilter *filter, int count)
{
    return filter->is_vararg ? count >= filter->min_count : count == filter->min_count;
}
