// resolve_builtin.c: plans calls to builtins, looking through those that only make another call.
#include "opt/resolve.h"

enum { MAX_SPREAD = 128 }; // arguments

// The call is planned as `inner`, on other arguments.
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

// A maths function that only CUDA has can't be run here.
static bool can_fold(const Builtin *builtin, const Call *call)
{
    return !(builtin->effects & ~FX_THROWS) && builtin->op != OP_THROW && builtin->op != OP_TARGET &&
           builtin->op != OP_DATA_POINTER && all_constant(call) &&
           (builtin->op != OP_MATH || (call->args[1]->type->storage == STORED_IMMORTAL &&
                                       math_function(call->args[1]->value.symbol->text, call->count - 2, false)));
}

void resolve_builtin(Inference *in, Call *call, const Builtin *builtin, Side side)
{
    int count = call->count - 1;
    bool fits = count >= builtin->min_count && (builtin->max_count < 0 || count <= builtin->max_count);
    if (fits && builtin->op == OP_APPLY && (resolve_spread(in, call, side) || resolve_listed(in, call, side)))
        return;
    if (fits && !builtin->op && strcmp(builtin->name, "invoke") == 0 && resolve_invoke(in, call, side))
        return;
    if (fits && can_fold(builtin, call)) {
        fold_call(in, call);
        return;
    }
    call->result = fits ? builtin_result(in, builtin, call->args + 1, count, side) : in->facts.never;
    bool only_answers = !(builtin->effects & (FX_THROWS | FX_WRITES)) || builtin->op == OP_RETURN_TYPE;
    call->kind = only_answers && call->result->kind == FACT_CONSTANT ? CALL_FOLDED : CALL_BUILTIN;
    bool is_free =
        builtin->op == OP_TUPLE || builtin->op == OP_NEW || builtin->op == OP_GETFIELD || builtin->op == OP_TYPEASSERT;
    call->cost = call->kind == CALL_FOLDED || is_free ? 0 : builtin->op ? 1 : INVOKE_COST;
}
