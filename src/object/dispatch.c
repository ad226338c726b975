// dispatch.c: from argument types to the most specific method.
#include "object/filter.h"

typedef struct {
    Context *cx;
    Type *const *types;
    int count;
    Side side;
    World world;
    Type *as; // for `invoke`: methods must cover this signature
    uint64_t ancestors[FILTERED_ARGS];
    Methods fitting;
    World valid_to;
} Lookup;

static bool passes_filter(const Lookup *lookup, const MethodFilter *filter)
{
    if (!filter_admits_count(filter, lookup->count) || (filter->is_device && lookup->side == SIDE_HOST))
        return false;
    for (int i = 0; i < FILTERED_ARGS && i + 1 < lookup->count; i++)
        if (!(filter->masks[i] & lookup->ancestors[i]))
            return false;
    return true;
}

static void consider(Lookup *lookup, Method *method)
{
    if (!signature_matches(lookup->cx, method->signature, lookup->types, lookup->count, NULL) ||
        (lookup->as && !type_is_subtype(lookup->cx, lookup->as, method->signature)))
        return;
    if (method->born > lookup->world)
        lookup->valid_to = MIN_OF(lookup->valid_to, method->born - 1);
    else
        vec_push(&lookup->fitting, method);
}

static void gather(Lookup *lookup, const MethodTables *tables)
{
    Context *cx = lookup->cx;
    for (int i = 0; i < FILTERED_ARGS && i + 1 < lookup->count; i++)
        lookup->ancestors[i] = filter_ancestors(cx, lookup->types[i + 1]);
    vec_each(table, tables) {
        for (int i = 0; i < table->dormant_count; i++)
            if (passes_filter(lookup, &table->dormant[i].filter))
                consider(lookup, cx->hooks.load_method(cx, table->dormant[i].record));
        vec_each(method, &table->defined)
            if (passes_filter(lookup, &method->filter))
                consider(lookup, method);
    }
}

static bool beats(Context *cx, const Method *a, const Method *b)
{
    if (a->filter.is_device != b->filter.is_device)
        return a->filter.is_device;
    if (a->signature != b->signature && signature_more_specific(cx, a->signature, b->signature))
        return true;
    return method_is_newer(a, b) && type_equal(cx, a->signature, b->signature);
}

// Specificity is not transitive in every corner, so a method also wins over whatever its defeated rivals beat.
static bool beats_all(Context *cx, const Methods *fitting, const Method *best)
{
    vec_each(other, fitting) {
        if (other == best || beats(cx, best, other))
            continue;
        bool is_beaten = false;
        vec_each(between, fitting)
            is_beaten = is_beaten || (between != other && beats(cx, best, between) && beats(cx, between, other));
        if (!is_beaten || beats(cx, other, best))
            return false;
    }
    return true;
}

static Method *most_specific(Context *cx, const Methods *fitting)
{
    Method *best = NULL;
    vec_each(method, fitting)
        if (!best || beats(cx, method, best))
            best = method;
    if (!best || beats_all(cx, fitting, best))
        return best;
    vec_each(method, fitting)
        if (beats_all(cx, fitting, method))
            return method;
    return NULL;
}

static Instance *resolve(Lookup *lookup, const MethodTables *tables)
{
    Context *cx = lookup->cx;
    gather(lookup, tables);
    Instance *instance = arena_alloc(&cx->arena, sizeof *instance + (size_t)lookup->count * sizeof(Type *));
    *instance = (Instance){
        .valid_to = lookup->valid_to, .side = lookup->side, .invoked_as = lookup->as, .count = lookup->count};
    memcpy(instance->types, lookup->types, (size_t)lookup->count * sizeof(Type *));
    Method *method = instance->method = most_specific(cx, &lookup->fitting);
    instance->is_ambiguous = !method && lookup->fitting.count;
    vec_each(rival, &lookup->fitting)
        if (!method || rival == method)
            instance->valid_from = MAX_OF(instance->valid_from, rival->born);
    vec_free(&lookup->fitting);
    if (method && method->static_count) {
        instance->statics = ARENA_ARRAY(&cx->arena, Value, method->static_count);
        signature_matches(cx, method->signature, lookup->types, lookup->count, instance->statics);
    }
    return instance;
}

static bool answers(const void *item, const void *key)
{
    const Instance *instance = item;
    const Lookup *lookup = key;
    return instance->count == lookup->count && instance->side == lookup->side && instance->invoked_as == lookup->as &&
           instance->valid_from <= lookup->world && lookup->world <= instance->valid_to &&
           memcmp(instance->types, lookup->types, (size_t)lookup->count * sizeof(Type *)) == 0;
}

static Instance *look_up(Lookup *lookup)
{
    Context *cx = lookup->cx;
    uint64_t hash = lookup->side;
    for (int i = 0; i < lookup->count; i++)
        hash = hash_mix(hash, (uintptr_t)lookup->types[i]);
    Instance *instance = table_find(&cx->instances, hash, answers, lookup);
    if (instance)
        return instance;
    MethodTables tables = method_tables_for(cx, lookup->types[0]);
    instance = resolve(lookup, &tables);
    if (cx->attention & ATTENTION_SEARCH) // it holds in no world, and the call is about to be stopped
        instance->valid_from = LAST_WORLD;
    table_add(&cx->instances, hash, instance);
    vec_each(table, &tables)
        vec_push_in(&cx->arena, &table->resolved, instance);
    vec_free(&tables);
    return instance;
}

Instance *dispatch(Context *cx, Type *const *types, int count, Side side, World world)
{
    return look_up(&(Lookup){cx, types, count, side, world, .valid_to = LAST_WORLD});
}

Instance *dispatch_as(Context *cx, Type *signature, Type *const *types, int count, Side side, World world)
{
    return look_up(&(Lookup){cx, types, count, side, world, signature, .valid_to = LAST_WORLD});
}

Type *signature_with(Context *cx, Type *callee, Type *arguments)
{
    if (arguments->kind == TYPE_WHERE)
        return type_where(cx, arguments->var, signature_with(cx, callee, arguments->body));
    Type *elements[arguments->param_count + 1];
    elements[0] = callee;
    for (int i = 0; i < arguments->param_count; i++)
        elements[i + 1] = arguments->params[i].as_type;
    return type_tuple(cx, elements, arguments->param_count + 1);
}
