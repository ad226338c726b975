// resolve_method.c: finds a call's method, and decides how far to follow it.
#include "opt/resolve.h"

#include <limits.h>

enum {
    MAX_RECURSION = 130, // of one method, on ever different types
    MAX_GROWTH = 12,     // ... that are getting larger
    MAX_WEIGHT = 4000,   // see `weight`
    SMALL_METHOD = 80,   // instructions; constants are carried into these
};

Type *stand_in_for(Inference *in, Type *type)
{
    Context *cx = in->cx;
    Type *known = map_get(&in->stand_ins, type);
    Value function = known ? NO_VALUE : module_get(cx, cx->core, "stand_in");
    if (function.type) {
        const Fact *args[] = {fact_constant(&in->facts, function), fact_constant(&in->facts, value_type(cx, type))};
        Call call = {.args = args, .count = 2};
        fold_call(in, &call);
        known = fact_as_type(call.result);
        known = known && known->is_concrete ? known : type;
        map_put(&in->stand_ins, type, known);
    }
    return known == type ? NULL : known;
}

static Instance *look_up(Inference *in, Type *const *types, int count, Side side)
{
    Instance *instance = dispatch(in->cx, types, count, side, in->cx->world);
    instance->is_relied_on = true;
    depend_on(in, INT_MAX, instance->valid_from);
    return instance;
}

// A user's method that fits once device arrays pass for the arrays that they came from: all of them, or else some.
static Instance *look_up_stand_ins(Inference *in, Type *const *types, int count, Side side)
{
    enum { MAX_MIXED = 8 };
    Type *tried[count];
    int swappable = 0;
    for (int i = 0; i < count; i++)
        swappable += stand_in_for(in, types[i]) != NULL;
    for (unsigned kept = 0; swappable && kept < (swappable > MAX_MIXED ? 1 : (1U << swappable) - 1); kept++) {
        unsigned rest = kept;
        for (int i = 0; i < count; i++) {
            Type *host = stand_in_for(in, types[i]);
            tried[i] = host && !(rest & 1) ? host : types[i];
            rest >>= host != NULL;
        }
        Instance *instance = look_up(in, tried, count, side);
        if (instance->method && instance->method->born > 0)
            return instance;
    }
    return NULL;
}

// How large a type is as a tree, counted no further than `limit`.
static int weight(const Context *cx, const Type *type, int limit)
{
    int total = 1;
    for (int i = 0; type->kind == TYPE_DATA && i < type->param_count && total < limit; i++)
        total += is_type_term(cx, type->params[i]) ? weight(cx, type->params[i].as_type, limit - total) : 1;
    return total;
}

static int instance_weight(const Context *cx, const Instance *instance)
{
    int total = 0;
    for (int i = 0; i < instance->count; i++)
        total += weight(cx, instance->types[i], MAX_WEIGHT);
    return total;
}

// Whether to stop following a method that calls itself on new types. `repeats` says if these types are running.
static bool is_runaway(const Inference *in, const Instance *instance, bool *repeats)
{
    int depth = 0, growth = 0, inner = -1;
    for (int i = in->running.count - 1; i >= 0; i--) {
        const Instance *outer = in->running.items[i]->instance;
        if (!outer || outer->method != instance->method)
            continue;
        *repeats |= outer == instance;
        inner = depth++ ? inner : instance_weight(in->cx, instance);
        int own = instance_weight(in->cx, outer);
        growth += own < inner;
        if (own < inner && inner >= MAX_WEIGHT)
            return true;
        inner = own;
    }
    return depth > MAX_RECURSION || growth > MAX_GROWTH || (in->running.count && in->budget <= 0);
}

// Each set of constants is a spec of its own, which pays only where the method will be inlined.
static bool takes_constants(Context *cx, const Instance *instance, Code *code)
{
    return instance->side != SIDE_HOST ||
           (instance->method->flags | code->flags) & (METHOD_INLINE | METHOD_PROPAGATE_INBOUNDS) ||
           (code->instrs.count <= SMALL_METHOD && !code_flow(cx, code)->has_loop);
}

void resolve_instance(Inference *in, Call *call, Instance *instance)
{
    Context *cx = in->cx;
    bool repeats = false;
    if (instance->method->flags & METHOD_FOLDABLE && all_constant(call) && !instance->invoked_as) {
        fold_call(in, call);
        return;
    }
    if (is_runaway(in, instance, &repeats) || !stack_has_room(cx)) {
        call->why = "its argument types keep changing as it recurses";
        return;
    }
    Code *code = code_of(in, instance, &call->exception);
    if (!code) {
        call->why = "its generator threw an exception";
        return;
    }
    const Fact **args = arena_copy(&in->facts.arena, call->args, (size_t)call->count * sizeof(Fact *));
    for (int i = 0; (repeats || !takes_constants(cx, instance, code)) && i < call->count; i++)
        args[i] = fact_loosen(&in->facts, args[i]);
    call->kind = CALL_METHOD;
    call->spec = infer_method(in, instance, code, args);
    if (instance->side != SIDE_HOST)
        call->spec = postpone_arrays(in, check_deferred_slices(in, call->spec));
    call->result = call->spec->result;
    call->cost = spec_is_inlined(call->spec) ? MIN_OF(call->spec->cost, FORCED_INLINE_COST) : INVOKE_COST;
}

bool dispatch_types(Inference *in, const Call *call, Type **types)
{
    for (int i = 0; i < call->count; i++) {
        types[i] = fact_dispatch_type(&in->facts, call->args[i]);
        if (!types[i])
            return false;
    }
    return true;
}

// A function's only method is called whatever the unknown types are, if it takes anything there. That is worth using
// only if it is trivial, as `!==` is: otherwise the dynamic call is what gets it compiled for the actual types.
static void resolve_only_method(Inference *in, Call *call, Type **types)
{
    enum { TRIVIAL_METHOD = 6 }; // instructions, and their cost
    Context *cx = in->cx;
    Type *callee = call->args[0]->type;
    if (!fact_has_layout(call->args[0]) || !callee->name->function_name ||
        type_super(cx, callee) != cx->types.Function ||
        callee->name->methods.defined.count + callee->name->methods.dormant_count != 1)
        return;
    for (int i = 0; i < call->count; i++) {
        Type *known = fact_dispatch_type(&in->facts, call->args[i]);
        types[i] = known ? known : cx->types.Any;
    }
    Instance *instance = dispatch(cx, types, call->count, SIDE_HOST, cx->world);
    Method *method = instance->method;
    if (!method || method->static_count || method->flags & METHOD_GENERATED ||
        method_code(cx, method)->instrs.count > TRIVIAL_METHOD)
        return;
    Call attempt = *call;
    resolve_instance(in, &attempt, look_up(in, types, call->count, SIDE_HOST));
    if (attempt.kind == CALL_METHOD && spec_is_inlined(attempt.spec) && attempt.cost <= TRIVIAL_METHOD)
        *call = attempt;
}

void resolve_method(Inference *in, Call *call, Side side)
{
    Type **types = ARENA_ARRAY(&in->facts.arena, Type *, call->count);
    if (!dispatch_types(in, call, types)) {
        if (side == SIDE_HOST)
            resolve_only_method(in, call, types);
        return;
    }
    Instance *instance = look_up(in, types, call->count, side);
    if (!instance->method)
        instance = side == SIDE_HOST || instance->is_ambiguous ? NULL : look_up_stand_ins(in, types, call->count, side);
    if (instance) {
        resolve_instance(in, call, instance);
    } else {
        call->kind = CALL_FAILS;
        call->result = in->facts.never;
    }
}
