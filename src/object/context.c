// context.c: making and freeing a context.
#include "object/heap.h"
#include "object/module.h"

Context *context_new(void)
{
    Context *cx = mem_alloc(sizeof *cx);
    cx->next_collection = FIRST_COLLECTION;
    cx->next_collection_bytes = FIRST_COLLECTION_BYTES;
    cx->options.threads = 1;
    cx->core = module_new(cx, symbol_of(cx, "Core"), NULL);
    core_types_create(cx);
    module_define(cx, cx->core, "Core", value_module(cx, cx->core));
    cx->main = module_new(cx, symbol_of(cx, "Main"), NULL);
    return cx;
}

Value context_keep(Context *cx, Value value)
{
    if (value.type && value.type->storage == STORED_COUNTED)
        vec_push(&cx->kept, retain(value));
    return value;
}

// Past the limit the program is stopped again at each further step, so a handler may still make what it needs.
void context_count_lasting(Context *cx, size_t *total, size_t bytes, int stop)
{
    enum { STEP = 1 << 24 };
    size_t before = *total;
    *total += bytes;
    if (*total >= (size_t)LASTING_LIMIT_MIB << 20 && *total / STEP != before / STEP)
        cx->attention |= stop;
}

bool context_dumps(const Context *cx, const char *stage)
{
    return cx->options.dump && strcmp(cx->options.dump, stage) == 0;
}

// Finalizers that have not run by now never will.
static void drop_finalizers(Context *cx)
{
    Map finalizers = cx->finalizers;
    cx->finalizers = (Map){0};
    map_each(Object, functions, &finalizers)
        release(cx, (Value){.type = functions->type, .object = functions});
    map_free(&finalizers);
}

static void release_roots(Context *cx)
{
    drop_finalizers(cx);
    release(cx, cx->exception);
    vec_each(module, &cx->modules) {
        map_each(Binding, binding, &module->bindings)
            release(cx, binding->value);
        map_free(&module->bindings);
    }
    vec_each(value, &cx->kept)
        release(cx, value);
    do {
        while (cx->finalizing.count)
            release(cx, vec_pop(&cx->finalizing));
        cycles_collect(cx);
    } while (cx->finalizing.count);
}

int64_t context_free(Context *cx)
{
    release_roots(cx);
    int64_t leaked = cx->live_objects;
    vec_free(&cx->trace);
    vec_free(&cx->modules);
    vec_free(&cx->kept);
    vec_free(&cx->tracked);
    vec_free(&cx->finalizing);
    table_free(&cx->symbols);
    table_free(&cx->interned_types);
    table_free(&cx->instances);
    map_free(&cx->representatives);
    sources_free(&cx->sources);
    arena_free(&cx->arena);
    free(cx);
    return leaked;
}
