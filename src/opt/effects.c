// effects.c: sums up a call's stores, barriers and throws from the primitives that inference found in it.
//
// The library's array operations are taken at their word: some store only into what they
// make, and some only into their first argument. The functions that a dotted expression
// hands them are looked at apart.
#include "opt/effects.h"

enum { MAX_WRITTEN = 64 };

static const CallEffects unknown = {.is_loud = true, .is_fussy = true};

static void add_effects(CallEffects *all, CallEffects more)
{
    all->is_loud |= more.is_loud;
    all->is_fussy |= more.is_fussy;
    all->user_writes |= more.user_writes;
    all->written |= more.written;
}

static bool is_listed(const Type *functions, const Fact *function)
{
    for (int i = 0; i < functions->field_count; i++)
        if (functions->fields[i].type == function->type)
            return true;
    return false;
}

ArrayRole role_in_call(EffectCache *cache, const Call *call, int *function)
{
    Context *cx = cache->in->cx;
    const Type *roles = module_get(cx, cx->core, "ARRAY_ROLES").type;
    while (call->kind == CALL_SPLIT && call->split > 0)
        call = call->cases[0];
    *function = 0;
    if (!roles || call->kind != CALL_METHOD || is_users_spec(cx, call->spec))
        return NO_ROLE;
    *function = is_listed(roles->fields[0].type, call->args[0]);
    for (int role = MAKES_VIEW; role < roles->field_count && *function + 1 < call->count; role++)
        if (is_listed(roles->fields[role].type, call->args[*function]))
            return (ArrayRole)role;
    return NO_ROLE;
}

int only_assignment(const Spec *spec, int slot)
{
    int found = NEVER_ASSIGNED;
    vec_each(instr, &spec->code->instrs) {
        if (instr.dest != slot || instr.op == OP_UNSET || !spec->results[instr_at])
            continue;
        if (found != NEVER_ASSIGNED || slot < spec->code->arg_count)
            return OFTEN_ASSIGNED;
        found = instr_at;
    }
    return found;
}

int array_behind(EffectCache *cache, const Spec *spec, Operand operand)
{
    int copy = NO_SLOT; // the variable that the operand was last moved to
    for (int later = spec->code->instrs.count; operand.kind == OPERAND_SLOT;) {
        int at = only_assignment(spec, (int)operand.index), function = 0;
        if (at < 0 || at >= later)
            return at == NEVER_ASSIGNED ? (int)operand.index : NO_SLOT;
        const Instr *instr = &spec->code->instrs.items[later = at];
        bool is_view = spec->calls[at] && role_in_call(cache, spec->calls[at], &function) == MAKES_VIEW;
        if (instr->op != OP_MOVE && !is_view)
            return copy == NO_SLOT ? (int)operand.index : copy;
        copy = is_view ? NO_SLOT : (int)operand.index;
        operand = instr_operands(spec->code, instr)[is_view ? function + 1 : 0];
    }
    return NO_SLOT;
}

// Stores to a method's own arguments are its caller's to judge.
static CallEffects effects_of_instr(EffectCache *cache, const Spec *spec, int at)
{
    const Instr *instr = &spec->code->instrs.items[at];
    if (!spec->calls[at])
        return instr->op == OP_SET_GLOBAL ? unknown : (CallEffects){0};
    CallEffects effects = effects_of_call(cache, spec->calls[at]);
    uint64_t operands = effects.written;
    for (effects.written = 0; operands; operands &= operands - 1) {
        int slot = array_behind(cache, spec, instr_operands(spec->code, instr)[__builtin_ctzll(operands)]);
        if (slot > 0 && slot < MIN_OF(spec->code->arg_count - spec->code->is_vararg, MAX_WRITTEN))
            effects.written |= UINT64_C(1) << slot;
        else
            effects.is_loud = true;
    }
    return effects;
}

static CallEffects effects_of_spec(EffectCache *cache, const Spec *spec)
{
    CallEffects *known = map_get(&cache->known, spec), all = {0};
    if (known || spec->obstacle || spec->state != SPEC_DONE)
        return known ? *known : unknown;
    map_put(&cache->known, spec, known = arena_copy(&cache->arena, &unknown, sizeof unknown)); // for recursive calls
    for (int at = 0; at < spec->code->instrs.count; at++)
        if (spec->results[at])
            add_effects(&all, effects_of_instr(cache, spec, at));
    all.user_writes |= is_users_spec(cache->in->cx, spec) && (all.is_loud || all.written);
    return *known = all;
}

static CallEffects effects_of_builtin(const Builtin *builtin)
{
    if (builtin->op == OP_DEVICE_PRINT)
        return (CallEffects){.is_fussy = true};
    bool is_bookkeeping = builtin->op == OP_KEEP_ALIVE || builtin->op == OP_EXPOSE;
    return builtin->effects & (FX_WRITES | FX_CALLS | FX_CONVERGENT) && !is_bookkeeping ? unknown : (CallEffects){0};
}

// Where the arguments are not the caller's, it can't be told which were written to.
static CallEffects without_places(CallEffects effects)
{
    return effects.written ? (CallEffects){true, true, effects.user_writes, 0} : effects;
}

CallEffects effects_of_elements(EffectCache *cache, const Fact *tree, Side side)
{
    Inference *in = cache->in;
    const Fact *args[] = {fact_constant(&in->facts, module_get(in->cx, in->cx->core, "sample")), tree};
    return without_places(effects_of_call(cache, infer_call(in, args, COUNT_OF(args), side)));
}

// The same functions also work on numbers, ranges and tuples.
static bool is_array_operation(Context *cx, const Call *call, ArrayRole role, int function)
{
    if (role < MAKES_SLICE)
        return false;
    bool is_on_array = type_is_subtype(cx, call->args[function + 1]->type, cx->types.AbstractArray);
    if (role == STORES || (role == MAKES_SLICE && !is_on_array))
        return is_on_array;
    return function > 0 || type_is_subtype(cx, call->result->type, cx->types.DenseArray);
}

static CallEffects effects_of_method(EffectCache *cache, const Call *call)
{
    int function;
    ArrayRole role = role_in_call(cache, call, &function);
    if (!is_array_operation(cache->in->cx, call, role, function))
        return effects_of_spec(cache, call->spec);
    CallEffects effects = {.is_fussy = true, .written = role == STORES ? UINT64_C(2) << function : 0};
    for (int k = function + 1; k < call->count; k++)
        add_effects(&effects, effects_of_elements(cache, call->args[k], call->spec->side));
    return effects;
}

CallEffects effects_of_call(EffectCache *cache, const Call *call)
{
    CallEffects effects = {0};
    if (call->result->kind == FACT_NEVER)
        return (CallEffects){.is_fussy = true};
    switch (call->kind) {
    case CALL_FOLDED: return effects;
    case CALL_BUILTIN: return effects_of_builtin(call->args[0]->type->name->builtin);
    case CALL_METHOD: return effects_of_method(cache, call);
    case CALL_SPLIT:
        for (int i = 0; i < call->args[call->split]->count; i++)
            add_effects(&effects, effects_of_call(cache, call->cases[i]));
        return effects;
    case CALL_SPREAD:
    case CALL_LISTED:
    case CALL_INVOKE: return without_places(effects_of_call(cache, call->cases[0]));
    default: return unknown;
    }
}
