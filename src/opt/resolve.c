// resolve.c: plans a call, with a case for each member of a union among its arguments.
#include "opt/resolve.h"

#include "object/error.h"

enum { MAX_CASES = 36 }; // of one call's unions

Call *call_new(Inference *in, const Fact *const *args, int count)
{
    Call *call = ARENA_NEW(&in->facts.arena, Call);
    *call = (Call){.kind = CALL_DYNAMIC, .result = in->facts.any, .count = count, .cost = INVOKE_COST};
    call->args = arena_copy(&in->facts.arena, args, (size_t)count * sizeof(Fact *));
    return call;
}

bool all_constant(const Call *call)
{
    for (int i = 0; i < call->count; i++)
        if (call->args[i]->kind != FACT_CONSTANT)
            return false;
    return true;
}

void fold_call(Inference *in, Call *call)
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
