// infer.c: resolves calls, and finds a fixed point for methods that call each other.
//
// A call to a spec that is still running gets its result so far, at first "never".
// Specs finished meanwhile are provisional. The spec that was guessed at runs again
// until its result stops growing, and then they are all done.
#include "opt/infer.h"

#include "object/error.h"

#include <limits.h>

enum {
    MAX_CASES = 36,      // of one call's unions
    MAX_SPREAD = 128,    // arguments
    MAX_RECURSION = 130, // of one method, on ever different types
    MAX_GROWTH = 12,     // ... that are getting larger
    MAX_WEIGHT = 4000,   // see `weight`
    BUDGET = 200000,     // new specs for one request
    SMALL_METHOD = 80,   // instructions; constants are carried into these
    INLINE_COST = 120,
    FORCED_INLINE_COST = 5000,
    INVOKE_COST = 10,
};

void inference_open(Inference *in, Context *cx)
{
    *in = (Inference){.cx = cx, .epoch = cx->epoch};
    facts_open(&in->facts, cx);
}

void inference_close(Inference *in)
{
    facts_close(&in->facts);
    table_free(&in->specs);
    map_free(&in->stand_ins);
    map_free(&in->device_codes);
    map_free(&in->misses);
    vec_free(&in->guesses);
    vec_free(&in->running);
    vec_free(&in->provisional);
}

bool spec_is_inlined(const Spec *spec)
{
    unsigned flags = spec->instance ? spec->instance->method->flags | spec->code->flags : 0;
    if (spec->is_recursive || spec->obstacle || spec->state == SPEC_RUNNING)
        return false;
    if (spec->side != SIDE_HOST)
        return true;
    if (flags & METHOD_NOINLINE || spec->result->kind == FACT_NEVER)
        return false;
    return spec->cost <= (flags & (METHOD_INLINE | METHOD_PROPAGATE_INBOUNDS) ? FORCED_INLINE_COST : INLINE_COST);
}

static void depend_on(Inference *in, int rests_on, World valid_from)
{
    if (!in->running.count)
        return;
    Spec *caller = vec_last(&in->running);
    caller->rests_on = MIN_OF(caller->rests_on, rests_on);
    caller->valid_from = MAX_OF(caller->valid_from, valid_from);
}

static void settle_provisional(Inference *in, int from, SpecState state, World valid_from)
{
    while (in->provisional.count > from) {
        Spec *spec = vec_pop(&in->provisional);
        spec->state = state;
        spec->valid_from = MAX_OF(spec->valid_from, valid_from);
    }
}

static void run_to_fixed_point(Inference *in, Spec *spec)
{
    int mark = in->provisional.count;
    spec->state = SPEC_RUNNING;
    spec->depth = in->running.count;
    spec->rests_on = INT_MAX;
    vec_push(&in->running, spec);
    for (bool again = true; again;) {
        const Fact *guess = spec->result;
        spec->was_guessed_at = false;
        spec_run(in, spec);
        again = spec->was_guessed_at && spec->result != guess;
        if (again)
            settle_provisional(in, mark, SPEC_STALE, 0);
    }
    in->running.count--;
    if (spec->rests_on < spec->depth) {
        spec->state = SPEC_PROVISIONAL;
        vec_push(&in->provisional, spec);
        for (int i = mark; i < in->provisional.count; i++)
            in->provisional.items[i]->rests_on = spec->rests_on;
    } else {
        spec->state = SPEC_DONE;
        settle_provisional(in, mark, SPEC_DONE, spec->valid_from);
    }
}

static bool is_same_spec(const void *item, const void *key)
{
    const Spec *a = item, *b = key;
    return a->code == b->code && a->instance == b->instance && a->statics == b->statics &&
           a->first_block == b->first_block && a->count == b->count &&
           memcmp(a->args, b->args, (size_t)a->count * sizeof(Fact *)) == 0;
}

static Spec *infer_spec(Inference *in, Spec key)
{
    const Fact **args = key.args;
    int count = key.count;
    key.result = in->facts.never;
    uint64_t hash = hash_mix((uintptr_t)key.code, key.side);
    for (int i = 0; i < count; i++)
        hash = hash_mix(hash, (uintptr_t)args[i]);
    Spec *spec =
        key.instance ? table_find(&in->specs, hash, is_same_spec, &key) : NULL; // a loop has guesses of its own
    if (!spec) {
        spec = arena_copy(&in->facts.arena, &key, sizeof key);
        spec->args = arena_copy(&in->facts.arena, args, (size_t)count * sizeof(Fact *));
        spec->valid_from = key.instance ? key.instance->valid_from : 0;
        table_add(&in->specs, hash, spec);
    }
    if (spec->state == SPEC_STALE) {
        in->budget = in->running.count ? in->budget - 1 : BUDGET;
        run_to_fixed_point(in, spec);
    }
    if (spec->state == SPEC_RUNNING)
        spec->was_guessed_at = spec->is_recursive = true;
    int rests_on = spec->state == SPEC_RUNNING ? spec->depth : spec->state == SPEC_DONE ? INT_MAX : spec->rests_on;
    depend_on(in, rests_on, spec->valid_from);
    return spec;
}

static Spec *infer_method(Inference *in, Instance *instance, Code *code, const Fact **args)
{
    return infer_spec(in, (Spec){instance, code, instance->statics, instance->side, args, instance->count,
                                 .last_block = code_flow(in->cx, code)->block_count - 1});
}

Spec *infer_with_code(Inference *in, const Spec *like, Code *code)
{
    return infer_method(in, like->instance, code, like->args);
}

Spec *infer_loop(Inference *in, Code *code, const Value *statics, int header, const Fact *const *variables)
{
    const Flow *flow = code_flow(in->cx, code);
    in->guesses.count = 0;
    return infer_spec(in, (Spec){NULL, code, statics, SIDE_HOST, (const Fact **)variables,
                                 flow->blocks[header].live_count, header, .last_block = flow->blocks[header].loop_end});
}

// Generators and foldable methods run in the latest world, and an exception of theirs is not the program's yet.
static Code *code_of(Inference *in, Instance *instance, const Fact **exception)
{
    Context *cx = in->cx;
    World world = cx->task.world;
    cx->task.world = cx->world;
    Code *code = instance_code(cx, instance);
    cx->task.world = world;
    if (!code) {
        Value thrown = exception_take(cx);
        *exception = fact_constant(&in->facts, thrown);
        release(cx, thrown);
    }
    if (!code || instance->side == SIDE_HOST)
        return code;
    if (!map_get(&in->device_codes, code))
        map_put(&in->device_codes, code, defer_slices(cx, code));
    return map_get(&in->device_codes, code);
}

Spec *infer_instance(Inference *in, Instance *instance)
{
    const Fact *exception, **args = ARENA_ARRAY(&in->facts.arena, const Fact *, instance->count);
    for (int i = 0; i < instance->count; i++)
        args[i] = fact_of_type(&in->facts, instance->types[i]);
    Code *code = code_of(in, instance, &exception);
    return code ? infer_method(in, instance, code, args) : NULL;
}

static bool all_constant(const Call *call)
{
    for (int i = 0; i < call->count; i++)
        if (call->args[i]->kind != FACT_CONSTANT)
            return false;
    return true;
}

static void fold(Inference *in, Call *call)
{
    Context *cx = in->cx;
    Value *args = mem_alloc((size_t)call->count * sizeof(Value));
    for (int i = 0; i < call->count; i++)
        args[i] = call->args[i]->value;
    World world = cx->task.world;
    cx->task.world = cx->world;
    Value result = cx->hooks.call(cx, args, call->count);
    cx->task.world = world;
    free(args);
    call->kind = result.type ? CALL_FOLDED : CALL_THROWS;
    call->cost = 0;
    if (!result.type)
        result = exception_take(cx);
    call->exception = fact_constant(&in->facts, result);
    call->result = call->kind == CALL_FOLDED ? call->exception : in->facts.never;
    release(cx, result);
}

Type *stand_in_for(Inference *in, Type *type)
{
    Context *cx = in->cx;
    Type *known = map_get(&in->stand_ins, type);
    Value function = known ? NO_VALUE : module_get(cx, cx->core, "stand_in");
    if (function.type) {
        const Fact *args[] = {fact_constant(&in->facts, function), fact_constant(&in->facts, value_type(cx, type))};
        Call call = {.args = args, .count = 2};
        fold(in, &call);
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

static bool takes_constants(Context *cx, const Instance *instance, Code *code)
{
    return instance->side != SIDE_HOST ||
           (instance->method->flags | code->flags) & (METHOD_INLINE | METHOD_PROPAGATE_INBOUNDS) ||
           (code->instrs.count <= SMALL_METHOD && !code_flow(cx, code)->has_loop);
}

static void resolve_instance(Inference *in, Call *call, Instance *instance)
{
    Context *cx = in->cx;
    bool repeats = false;
    if (instance->method->flags & METHOD_FOLDABLE && all_constant(call) && !instance->invoked_as) {
        fold(in, call);
        return;
    }
    if (is_runaway(in, instance, &repeats) ||
        (const char *)__builtin_frame_address(0) - (1 << 16) < cx->task.stack_limit) {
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
        call->spec = postpone_arrays(in, call->spec);
    call->result = call->spec->result;
    call->cost = spec_is_inlined(call->spec) ? MIN_OF(call->spec->cost, FORCED_INLINE_COST) : INVOKE_COST;
}

static bool dispatch_types(Inference *in, const Call *call, Type **types)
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

static void resolve_method(Inference *in, Call *call, Side side)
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

static void delegate(Inference *in, Call *call, CallKind kind, const Call *inner)
{
    call->kind = kind;
    call->cases = arena_copy(&in->facts.arena, &inner, sizeof(Call *));
    call->result = inner->result;
    call->cost = inner->cost;
}

static bool resolve_spread(Inference *in, Call *call, Side side)
{
    const CoreTypes *types = &in->cx->types;
    const Fact *items[MAX_SPREAD] = {call->args[1]};
    int count = 1;
    for (int i = 2; i < call->count; i++) {
        const Fact *collection = call->args[i];
        if (!fact_has_layout(collection))
            return false;
        bool is_number = collection->type->scalar && type_is_subtype(in->cx, collection->type, types->Number);
        bool is_tuple = type_is_a(collection->type, types->Tuple) || type_is_a(collection->type, types->NamedTuple);
        if ((!is_number && !is_tuple) || count + collection->type->field_count >= MAX_SPREAD)
            return false;
        if (is_number)
            items[count++] = collection;
        for (int k = 0; k < collection->type->field_count; k++)
            items[count++] = fact_field(&in->facts, collection, k);
    }
    delegate(in, call, CALL_SPREAD, infer_call(in, items, count, side));
    return true;
}

static bool lists_as_tuple(Inference *in, const Fact *collection, Side side)
{
    Context *cx = in->cx;
    if (!fact_has_layout(collection) || type_is_a(collection->type, cx->types.Array))
        return false;
    const Fact *args[] = {fact_constant(&in->facts, module_get(cx, cx->base, "splat_items")), collection};
    const Fact *items = infer_call(in, args, COUNT_OF(args), side)->result;
    return fact_has_layout(items) && type_is_a(items->type, cx->types.Tuple);
}

// A static vector or a pair knows its items as a tuple.
static bool resolve_listed(Inference *in, Call *call, Side side)
{
    Value lister = in->cx->base ? module_get(in->cx, in->cx->base, "apply_listed") : NO_VALUE;
    if (!lister.type || call->count > MAX_SPREAD)
        return false;
    const Fact *args[MAX_SPREAD] = {fact_constant(&in->facts, lister), call->args[1]};
    bool has_other = false;
    for (int i = 2; i < call->count; i++) {
        if (!lists_as_tuple(in, args[i] = call->args[i], side))
            return false;
        has_other |= !type_is_a(args[i]->type, in->cx->types.Tuple);
    }
    if (has_other)
        delegate(in, call, CALL_LISTED, infer_call(in, args, call->count, side));
    return has_other;
}

static Call *call_new(Inference *in, const Fact *const *args, int count)
{
    Call *call = ARENA_NEW(&in->facts.arena, Call);
    *call = (Call){.kind = CALL_DYNAMIC, .result = in->facts.any, .count = count, .cost = INVOKE_COST};
    call->args = arena_copy(&in->facts.arena, args, (size_t)count * sizeof(Fact *));
    return call;
}

static bool resolve_invoke(Inference *in, Call *call, Side side)
{
    Context *cx = in->cx;
    Type *signature = fact_as_type(call->args[2]), *types[call->count];
    Call *inner = call_new(in, call->args + 2, call->count - 2);
    inner->args[0] = call->args[1];
    if (!signature || !type_is_a(type_unwrap(signature), cx->types.Tuple) || !dispatch_types(in, inner, types) ||
        !type_is_subtype(cx, type_tuple(cx, types + 1, inner->count - 1), signature))
        return false;
    Instance *instance = dispatch_as(cx, signature_with(cx, types[0], signature), types, inner->count, side, cx->world);
    instance->is_relied_on = true;
    if (instance->method)
        resolve_instance(in, inner, instance);
    if (inner->kind == CALL_METHOD)
        delegate(in, call, CALL_INVOKE, inner);
    return inner->kind == CALL_METHOD;
}

static bool can_fold(const Builtin *builtin, const Call *call)
{
    return !(builtin->effects & ~FX_THROWS) && builtin->op != OP_THROW && builtin->op != OP_TARGET &&
           builtin->op != OP_DATA_POINTER && all_constant(call) &&
           (builtin->op != OP_MATH || (call->args[1]->type->storage == STORED_IMMORTAL &&
                                       math_function(call->args[1]->value.symbol->text, call->count - 2, false)));
}

static void resolve_builtin(Inference *in, Call *call, const Builtin *builtin, Side side)
{
    int count = call->count - 1;
    bool fits = count >= builtin->min_count && (builtin->max_count < 0 || count <= builtin->max_count);
    if (fits && builtin->op == OP_APPLY && (resolve_spread(in, call, side) || resolve_listed(in, call, side)))
        return;
    if (fits && !builtin->op && strcmp(builtin->name, "invoke") == 0 && resolve_invoke(in, call, side))
        return;
    if (fits && can_fold(builtin, call)) {
        fold(in, call);
        return;
    }
    call->result = fits ? builtin_result(in, builtin, call->args + 1, count, side) : in->facts.never;
    bool only_answers = !(builtin->effects & (FX_THROWS | FX_WRITES)) || builtin->op == OP_RETURN_TYPE;
    call->kind = only_answers && call->result->kind == FACT_CONSTANT ? CALL_FOLDED : CALL_BUILTIN;
    bool is_free =
        builtin->op == OP_TUPLE || builtin->op == OP_NEW || builtin->op == OP_GETFIELD || builtin->op == OP_TYPEASSERT;
    call->cost = call->kind == CALL_FOLDED || is_free ? 0 : builtin->op ? 1 : INVOKE_COST;
}

// The argument to split on, or -1.
static int find_split(const Call *call, const Builtin *builtin)
{
    int first = -1, cases = 1;
    if (builtin && (builtin->op == OP_SELECT || builtin->op == OP_KEEP_ALIVE))
        return -1;
    for (int i = call->count - 1; i >= 0 && cases <= MAX_CASES; i--) {
        if (call->args[i]->kind == FACT_UNION) {
            first = i;
            cases *= call->args[i]->count;
        }
    }
    return cases <= MAX_CASES ? first : -1;
}

static void resolve_split(Inference *in, Call *call, Side side)
{
    const Fact *whole = call->args[call->split];
    call->kind = CALL_SPLIT;
    call->result = in->facts.never;
    call->cost = 0;
    call->cases = ARENA_ARRAY(&in->facts.arena, const Call *, whole->count);
    for (int i = 0; i < whole->count; i++) {
        call->args[call->split] = whole->parts[i];
        call->cases[i] = infer_call(in, call->args, call->count, side);
        call->result = fact_merge(&in->facts, call->result, call->cases[i]->result);
        call->cost += call->cases[i]->result == in->facts.never ? 0 : 1 + call->cases[i]->cost;
    }
    call->args[call->split] = whole;
}

const Call *infer_call(Inference *in, const Fact *const *args, int count, Side side)
{
    Call *call = call_new(in, args, count);
    const Builtin *builtin = fact_has_layout(args[0]) ? args[0]->type->name->builtin : NULL;
    call->split = find_split(call, builtin);
    if (call->split >= 0)
        resolve_split(in, call, side);
    else if (builtin)
        resolve_builtin(in, call, builtin, side);
    else
        resolve_method(in, call, side);
    return call;
}

Type *infer_return_type(Inference *in, const Fact *function, Type *arguments, Side side)
{
    Context *cx = in->cx;
    if (!type_is_a(arguments, cx->types.Tuple))
        return arguments == cx->types.Bottom ? arguments : cx->types.Any;
    const Fact *args[arguments->param_count + 1];
    args[0] = function;
    for (int i = 0; i < arguments->param_count; i++) {
        if (!arguments->params[i].type->is_kind)
            return cx->types.Any;
        args[i + 1] = fact_of_type(&in->facts, arguments->params[i].as_type);
    }
    const Fact *result = infer_call(in, args, arguments->param_count + 1, side)->result;
    if (result->kind != FACT_UNION)
        return result->type;
    Type *members[result->count];
    for (int i = 0; i < result->count; i++)
        members[i] = result->parts[i]->type;
    return type_union(cx, members, result->count);
}
