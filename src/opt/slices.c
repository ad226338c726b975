// slices.c: letting a kernel do without the copies in `sum(a[i, :] .* w)`.
//
// Within one expression, a slice or dotted result need not be built if it goes only
// to a call that reads it, and nothing that runs in between can write. This finds
// such pairs, and routes the first call through Core.defer and the last through
// Core.consume. Those decide by the types whether to stay lazy, and Core.SLICE_ROLES
// says which functions take part, so nothing here knows any by name. A user's method of
// such a function may write after all, which shows only once the copy has been inferred.
//
// Needs: lowered code.  Gives: a copy for device code, or the code itself.
#include "opt/effects.h"

// As lib/CUDA/kernel/lazy.jl numbers them. Calls in the roles from ROLE_QUIET to ROLE_DOTTED write nothing.
typedef enum { ROLE_NONE, ROLE_QUIET, ROLE_RANGE, ROLE_INDEX, ROLE_DOTTED, ROLE_RESULT, ROLE_READER } Role;
typedef enum { ROUTE_DIRECT, ROUTE_DEFER, ROUTE_CONSUME } Route;

typedef struct {
    Context *cx;
    Code *code;
    Value roles; // for each role, a tuple of its functions
    Route *routes;
} Search;

static Role role_of(Search *s, Operand operand)
{
    Value function = NO_VALUE;
    if (operand.kind == OPERAND_CONSTANT) {
        function = s->code->constants.items[operand.index];
    } else if (operand.kind == OPERAND_GLOBAL) {
        const Binding *binding = binding_resolve(s->cx, code_binding(s->cx, s->code, operand));
        function = binding->is_const ? binding->value : NO_VALUE;
    }
    for (int role = 0; function.type && role < s->roles.type->field_count; role++) {
        const Type *members = s->roles.type->fields[role].type;
        for (int i = 0; i < members->field_count; i++)
            if (members->fields[i].type == function.type)
                return (Role)(role + 1);
    }
    return ROLE_NONE;
}

static Role call_role(Search *s, int at)
{
    const Instr *instr = &s->code->instrs.items[at];
    return instr->op == OP_CALL ? role_of(s, instr_operands(s->code, instr)[0]) : ROLE_NONE;
}

static bool is_temporary(const Code *code, int slot)
{
    return slot != NO_SLOT && !code->slot_names.items[slot];
}

static bool is_quiet(Search *s, int at)
{
    const Instr *instr = &s->code->instrs.items[at];
    Role role = call_role(s, at);
    return (role >= ROLE_QUIET && role <= ROLE_DOTTED) || instr->op == OP_NOP ||
           (instr->op == OP_MOVE && is_temporary(s->code, instr->dest));
}

// Whether an index is `:`, or a range that was made for this call.
static bool is_slice(Search *s, int at)
{
    const Instr *instrs = s->code->instrs.items;
    for (int k = 2; k < instrs[at].count; k++) {
        Operand index = instr_operands(s->code, &instrs[at])[k];
        int made = at - 1;
        while (index.kind == OPERAND_SLOT && made >= 0 && instrs[made].dest != (int)index.index && is_quiet(s, made))
            made--;
        bool was_made = index.kind == OPERAND_SLOT && made >= 0 && instrs[made].dest == (int)index.index;
        if ((was_made ? call_role(s, made) : role_of(s, index)) == ROLE_RANGE)
            return true;
    }
    return false;
}

// The call that alone uses the result of instruction `at`, if only quiet calls come between; else -1.
static int only_user(Search *s, int at)
{
    const Code *code = s->code;
    int slot = code->instrs.items[at].dest;
    for (int next = at + 1; is_temporary(code, slot) && next < code->instrs.count; next++) {
        const Instr *instr = &code->instrs.items[next];
        for (int k = 0; k < instr->count; k++) {
            Operand operand = instr_operands(code, instr)[k];
            if (operand.kind == OPERAND_SLOT && (int)operand.index == slot)
                return operand.is_last_use && instr->op == OP_CALL && k > 0 ? next : -1;
        }
        if (!is_quiet(s, next))
            break;
    }
    return -1;
}

static void try_deferring(Search *s, int at)
{
    int user = only_user(s, at);
    while (user >= 0 && call_role(s, user) == ROLE_DOTTED)
        user = only_user(s, user);
    if (user < 0 || call_role(s, user) < ROLE_RESULT)
        return;
    s->routes[at] = ROUTE_DEFER;
    s->routes[user] = ROUTE_CONSUME; // unless its own result is deferred in turn
}

static Code *rerouted(Search *s)
{
    Context *cx = s->cx;
    Code *copy = code_copy(cx, s->code);
    for (int at = 0; at < copy->instrs.count; at++) {
        if (s->routes[at] == ROUTE_DIRECT)
            continue;
        Instr *instr = &copy->instrs.items[at];
        Symbol *route = symbol_of(cx, s->routes[at] == ROUTE_DEFER ? "defer" : "consume");
        int first = copy->operands.count;
        vec_push_in(&cx->arena, &copy->operands, code_global(cx, copy, cx->core, route));
        for (int k = 0; k < instr->count; k++)
            vec_push_in(&cx->arena, &copy->operands, copy->operands.items[instr->first + k]);
        instr->first = first;
        instr->count++;
    }
    return copy;
}

Code *defer_slices(Context *cx, Code *code)
{
    Search s = {cx, code, module_get(cx, cx->core, "SLICE_ROLES"), NULL};
    if (!s.roles.type || !span_is_user(&cx->sources, code->span))
        return code;
    s.routes = mem_alloc((size_t)code->instrs.count * sizeof(Route));
    for (int at = 0; at < code->instrs.count; at++) {
        Role role = call_role(&s, at);
        if (role == ROLE_RESULT || (role == ROLE_INDEX && is_slice(&s, at)))
            try_deferring(&s, at);
    }
    for (int at = 0; at < code->instrs.count && code == s.code; at++)
        if (s.routes[at] != ROUTE_DIRECT)
            code = rerouted(&s);
    free(s.routes);
    return code;
}

Spec *check_deferred_slices(Inference *in, Spec *spec)
{
    Context *cx = in->cx;
    if (spec->code == spec->instance->code || spec->state != SPEC_DONE)
        return spec;
    const Type *defer = module_get(cx, cx->core, "defer").type, *consume = module_get(cx, cx->core, "consume").type;
    EffectCache cache = {.in = in};
    bool is_pending = false, is_disturbed = false;
    for (int at = 0; at < spec->code->instrs.count && !is_disturbed; at++) {
        const Call *call = spec->results[at] ? spec->calls[at] : NULL;
        if (call && is_pending && call->args[0]->type != consume)
            is_disturbed = effects_of_call(&cache, call).user_writes;
        if (call && (call->args[0]->type == defer || call->args[0]->type == consume))
            is_pending = call->args[0]->type == defer;
    }
    effect_cache_free(&cache);
    return is_disturbed ? infer_with_code(in, spec, spec->instance->code) : spec;
}
