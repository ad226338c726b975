// postpone.c: keeps `row = a[i, :]` and `d = row .- m` lazy when they have names, or go to the user's functions.
//
// slices.c deals with single expressions, by their form. This works on an inferred method.
// It follows such a value through the variables and callees that hold it, and requires that
// it is only read, is not carried round a loop, and that no barrier or unknown store comes
// before a read. Stores to arrays that exist already are allowed: Core.postpone is given
// those, and copies if one overlaps. The method is then inferred again, and the lazy form is
// kept only if it went unnoticed: the same methods of the user's run, with the same results.
// A method's own result may be lazy too, if its caller asks for that through Core.lazily.
//
// Needs: an inferred method.  Gives: one inferred from changed code, or the same.
#include "opt/effects.h"

enum { MAX_DEPTH = 12, MAX_STORED = 8, MAX_READINGS = 1 };

typedef struct {
    EffectCache cache;
    Spec *spec;
    int at, function; // the instruction that makes the value, and where its function is among the operands
    bool is_dotted, may_be_returned;
    VEC(int) stored; // the variables whose arrays are written before a read
} Candidate;

// One method's view of the value.
typedef struct {
    const Spec *eager, *lazy; // the same, before there is a lazy one
    bool *holds;              // by slot: it, or something lazy that is made from it
    int depth;
} Holders;

static bool is_read_only(Candidate *c, Holders h, int first);

static bool is_held(const Holders *h, Operand operand)
{
    return operand.kind == OPERAND_SLOT && h->holds[operand.index];
}

static uint64_t held_operands(const Holders *h, const Instr *instr)
{
    uint64_t held = 0;
    for (int k = 0; k < instr->count; k++)
        held |= (uint64_t)is_held(h, instr_operands(h->eager->code, instr)[k]) << MIN_OF(k, 63);
    return held;
}

static bool is_built(const Candidate *c, const Fact *array)
{
    return fact_has_layout(array) && type_is_subtype(c->cache.in->cx, array->type, c->cache.in->cx->types.DenseArray);
}

// ---- Uses.

static bool reaches_user(const Context *cx, const Call *call, const Type *type, Map *seen)
{
    int cases = call->kind == CALL_SPLIT ? call->args[call->split]->count : call->cases != NULL;
    for (int i = 0; i < cases; i++)
        if (reaches_user(cx, call->cases[i], type, seen))
            return true;
    if (call->kind != CALL_METHOD || map_get(seen, call->spec))
        return false;
    map_put(seen, call->spec, call->spec);
    bool is_users = is_users_spec(cx, call->spec);
    for (int k = 0; is_users && k < call->count; k++)
        if (call->args[k]->type == type)
            return true;
    for (int at = 0; !is_users && !call->spec->obstacle && at < call->spec->code->instrs.count; at++)
        if (call->spec->results[at] && call->spec->calls[at] && reaches_user(cx, call->spec->calls[at], type, seen))
            return true;
    return false;
}

// As in `row |> f`, the library may hand the value on to a method of the user's, where it has not been followed.
static bool stays_in_library(Candidate *c, const Call *eager, const Call *lazy)
{
    bool stays = true;
    for (int k = 0; stays && k < lazy->count; k++) {
        Map seen = {0};
        bool is_changed = k >= eager->count || eager->args[k]->type != lazy->args[k]->type;
        stays = !is_changed || !reaches_user(c->cache.in->cx, lazy, lazy->args[k]->type, &seen);
        map_free(&seen);
    }
    return stays;
}

static bool callee_only_reads(Candidate *c, const Call *eager, const Call *lazy, uint64_t held, int depth);

// Cases go in pairs if both calls split on one other argument; else each case of one is held against the other.
static bool cases_only_read(Candidate *c, const Call *eager, const Call *lazy, uint64_t held, int depth)
{
    bool are_paired = eager->kind == lazy->kind && eager->split == lazy->split &&
                      eager->args[eager->split] == lazy->args[lazy->split];
    bool splits_lazy =
        are_paired || (lazy->kind == CALL_SPLIT && (eager->kind != CALL_SPLIT || lazy->split <= eager->split));
    const Call *whole = splits_lazy ? lazy : eager;
    for (int i = 0; i < whole->args[whole->split]->count; i++)
        if (!callee_only_reads(c, are_paired || !splits_lazy ? eager->cases[i] : eager,
                               splits_lazy ? lazy->cases[i] : lazy, held, depth))
            return false;
    return true;
}

static bool callee_only_reads(Candidate *c, const Call *eager, const Call *lazy, uint64_t held, int depth)
{
    if (eager->kind == CALL_SPLIT || lazy->kind == CALL_SPLIT)
        return cases_only_read(c, eager, lazy, held, depth);
    const Context *cx = c->cache.in->cx;
    if (lazy->kind != CALL_METHOD || (!is_users_spec(cx, eager->spec) && !is_users_spec(cx, lazy->spec)))
        return lazy->kind == CALL_FOLDED || (lazy->kind == CALL_METHOD && stays_in_library(c, eager, lazy));
    if (!eager->spec || eager->spec->instance->code != lazy->spec->instance->code || depth > MAX_DEPTH)
        return false;
    const Code *code = eager->spec->code;
    int fixed = MIN_OF(code->arg_count - code->is_vararg, 63);
    Holders inner = {eager->spec, lazy->spec, ARENA_ARRAY(&c->cache.arena, bool, code->slot_names.count), depth + 1};
    for (int slot = 0; slot < fixed; slot++)
        if ((inner.holds[slot] = held >> slot & 1) && only_assignment(eager->spec, slot) != NEVER_ASSIGNED)
            return false;
    return held >> fixed == 0 && is_read_only(c, inner, 0);
}

// Whether the result is another name for the value, or refers to it.
static bool passes_on(Candidate *c, const Spec *spec, int at)
{
    int function;
    if (!spec->calls[at])
        return true;
    ArrayRole role = role_in_call(&c->cache, spec->calls[at], &function);
    bool is_deferred = function > 0 && (role == MAKES_SLICE || role == MAKES_RESULT) && !is_built(c, spec->results[at]);
    return role == MAKES_VIEW || role == MAKES_TREE || is_deferred;
}

static bool is_harmless_use(Candidate *c, Holders *h, int at, uint64_t held)
{
    const Instr *instr = &h->eager->code->instrs.items[at];
    const Call *eager = h->eager->calls[at], *lazy = h->lazy->calls[at];
    if (instr->op == OP_RETURN)
        return c->may_be_returned && h->depth == 0;
    if (eager && eager->kind == CALL_BUILTIN) // `x, y = a, b` leaves a tuple that nothing reads
        return instr->dest == NO_SLOT && !eager->args[0]->type->name->builtin->effects;
    if (instr->op != OP_MOVE && (!eager || !lazy || held & 1 || !h->lazy->results[at]))
        return false;
    if (instr->op == OP_CALL) {
        CallEffects effects = effects_of_call(&c->cache, eager);
        if (effects.is_loud || effects.written & held || !callee_only_reads(c, eager, lazy, held, h->depth))
            return false;
    }
    if (instr->dest == NO_SLOT)
        return true;
    if (passes_on(c, h->eager, at))
        return (h->holds[instr->dest] = only_assignment(h->eager, instr->dest) == at);
    return h->eager->results[at]->type == h->lazy->results[at]->type &&
           (h->eager->results[at]->kind != FACT_CONSTANT || h->eager->results[at] == h->lazy->results[at]);
}

static bool is_read_only(Candidate *c, Holders h, int first)
{
    for (int at = first; at < h.eager->code->instrs.count; at++) {
        uint64_t held = h.eager->results[at] ? held_operands(&h, &h.eager->code->instrs.items[at]) : 0;
        if (held && !is_harmless_use(c, &h, at, held))
            return false;
    }
    // What is used above its assignment is carried round a loop.
    for (int at = 0; at < h.eager->code->instrs.count; at++) {
        const Instr *instr = &h.eager->code->instrs.items[at];
        for (int k = 0; h.eager->results[at] && k < instr->count; k++) {
            Operand operand = instr_operands(h.eager->code, instr)[k];
            if (is_held(&h, operand) && only_assignment(h.eager, (int)operand.index) >= at)
                return false;
        }
    }
    return true;
}

// ---- What comes between.

// The instructions that can run after `from` (-1 for the start) without `barred` running first.
static bool *reached_after(Candidate *c, int from, int barred)
{
    const Code *code = c->spec->code;
    bool *is_reached = ARENA_ARRAY(&c->cache.arena, bool, code->instrs.count + 1);
    VEC(int) pending = {0};
    vec_push(&pending, from + 1);
    while (pending.count) {
        int at = vec_pop(&pending);
        if (at == code->instrs.count || is_reached[at] || !c->spec->results[at])
            continue;
        const Instr *instr = &code->instrs.items[at];
        is_reached[at] = true;
        if (instr->op == OP_JUMP || instr->op == OP_BRANCH)
            vec_push(&pending, instr->target);
        if (at != barred && instr->op != OP_JUMP && instr->op != OP_RETURN)
            vec_push(&pending, at + 1);
    }
    vec_free(&pending);
    return is_reached;
}

static bool is_read_after(Candidate *c, const Holders *h, int from)
{
    const bool *is_reached = reached_after(c, from, c->at);
    vec_each(instr, &c->spec->code->instrs)
        if ((is_reached[instr_at] || instr_at == from) && instr_at != c->at && held_operands(h, &instr))
            return true;
    return false;
}

// The array must be the same one from before the value is made until it is last read.
static bool note_store(Candidate *c, const Holders *h, Operand array)
{
    int slot = array_behind(&c->cache, c->spec, array);
    int made = slot == NO_SLOT ? OFTEN_ASSIGNED : only_assignment(c->spec, slot);
    if (made == OFTEN_ASSIGNED || h->holds[slot] || c->stored.count == MAX_STORED)
        return false;
    if (made >= 0 && (reached_after(c, -1, made)[c->at] || is_read_after(c, h, made)))
        return false;
    vec_each(known, &c->stored)
        if (known == slot)
            return true;
    vec_push_in(&c->cache.arena, &c->stored, slot);
    return true;
}

static bool is_undisturbed(Candidate *c, const Holders *h)
{
    const bool *is_reached = reached_after(c, c->at, c->at);
    vec_each(instr, &c->spec->code->instrs) {
        const Call *call = is_reached[instr_at] && instr_at != c->at ? c->spec->calls[instr_at] : NULL;
        CallEffects effects = call ? effects_of_call(&c->cache, call) : (CallEffects){0};
        if ((!effects.is_loud && !effects.written) || !is_read_after(c, h, instr_at))
            continue;
        for (uint64_t rest = effects.written; rest && !effects.is_loud; rest &= rest - 1)
            effects.is_loud = !note_store(c, h, instr_operands(c->spec->code, &instr)[__builtin_ctzll(rest)]);
        if (effects.is_loud)
            return false;
    }
    return true;
}

// A second name that is not given anew each time round a loop may still stand for the last turn's value.
static bool is_renewed(Candidate *c, const Holders *h)
{
    const Code *code = c->spec->code;
    for (int slot = 0; slot < code->slot_names.count; slot++) {
        int made = h->holds[slot] ? only_assignment(c->spec, slot) : c->at;
        const bool *is_stale = made == c->at ? NULL : reached_after(c, c->at, made);
        for (int at = 0; is_stale && at < code->instrs.count; at++)
            for (int k = 0; is_stale[at] && k < code->instrs.items[at].count; k++)
                if (instr_operands(code, &code->instrs.items[at])[k].kind == OPERAND_SLOT &&
                    (int)instr_operands(code, &code->instrs.items[at])[k].index == slot)
                    return false;
    }
    return true;
}

// A dotted result that a loop reads whole, or nested loops read at all, is cheaper to keep than to work out again.
static bool is_read_often(Candidate *c, const Holders *h)
{
    const Code *code = c->spec->code;
    vec_each(use, &code->instrs) {
        if (!c->spec->calls[use_at] || !held_operands(h, &use))
            continue;
        int function;
        ArrayRole role = role_in_call(&c->cache, c->spec->calls[use_at], &function);
        int readings = role != MAKES_SLICE && role != PEEKS;
        vec_each(back, &code->instrs)
            readings += back.op == OP_JUMP && back.target > c->at && back.target <= use_at && use_at <= back_at;
        if (readings > MAX_READINGS)
            return true;
    }
    return false;
}

// ---- Trying it.

// Core.postpone(f, count, stored..., args...)
static Code *rerouted(Candidate *c)
{
    Context *cx = c->cache.in->cx;
    Code *copy = code_copy(cx, c->spec->code);
    Instr *instr = &copy->instrs.items[c->at];
    const Operand *old = instr_operands(c->spec->code, instr);
    int first = copy->operands.count;
    vec_push_in(&cx->arena, &copy->operands, code_global(cx, copy, cx->core, symbol_of(cx, "postpone")));
    vec_push_in(&cx->arena, &copy->operands, old[c->function]);
    vec_push_in(&cx->arena, &copy->operands, code_constant(cx, copy, value_int(cx, c->stored.count)));
    vec_each(slot, &c->stored)
        vec_push_in(&cx->arena, &copy->operands, operand_slot(slot));
    for (int k = c->function + 1; k < instr->count; k++)
        vec_push_in(&cx->arena, &copy->operands, old[k]);
    instr->first = first;
    instr->count = copy->operands.count - first;
    return copy;
}

static Holders holders_of(Candidate *c, const Spec *lazy)
{
    Holders h = {c->spec, lazy, ARENA_ARRAY(&c->cache.arena, bool, c->spec->code->slot_names.count), 0};
    h.holds[c->spec->code->instrs.items[c->at].dest] = true;
    return h;
}

static bool is_candidate(Candidate *c)
{
    const Call *call = c->spec->results[c->at] ? c->spec->calls[c->at] : NULL;
    int dest = c->spec->code->instrs.items[c->at].dest;
    if (!call || dest == NO_SLOT || !is_built(c, call->result) || only_assignment(c->spec, dest) != c->at)
        return false;
    ArrayRole role = role_in_call(&c->cache, call, &c->function);
    c->is_dotted = role != MAKES_SLICE;
    if (role != MAKES_RESULT)
        return role == MAKES_SLICE || is_users_spec(c->cache.in->cx, call->spec);
    CallEffects elements = effects_of_elements(&c->cache, call->args[c->function + 1], c->spec->side);
    return !elements.is_loud && !elements.is_fussy;
}

static void try_postponing(Candidate *c)
{
    c->stored.count = 0;
    Holders h = holders_of(c, c->spec);
    if (!is_read_only(c, h, c->at + 1) || !is_renewed(c, &h) || !is_undisturbed(c, &h) ||
        (c->is_dotted && is_read_often(c, &h)))
        return;
    Spec *lazy = infer_with_code(c->cache.in, c->spec, rerouted(c));
    if (lazy->state == SPEC_DONE && (c->may_be_returned || lazy->result == c->spec->result) &&
        lazy->results[c->at] != c->spec->results[c->at] && is_read_only(c, holders_of(c, lazy), c->at + 1))
        c->spec = lazy;
}

static Spec *postpone_all(Inference *in, Spec *spec, bool may_be_returned)
{
    Candidate c = {.cache = {.in = in}, .spec = spec, .may_be_returned = may_be_returned};
    for (; c.at < spec->code->instrs.count; c.at++)
        if (is_candidate(&c))
            try_postponing(&c);
    effect_cache_free(&c.cache);
    return c.spec;
}

static bool is_called_lazily(Inference *in)
{
    const Instance *caller = in->running.count ? vec_last(&in->running)->instance : NULL;
    return caller && caller->types[0] == module_get(in->cx, in->cx->core, "lazily").type;
}

Spec *postpone_arrays(Inference *in, Spec *spec)
{
    if (spec->state != SPEC_DONE || spec->is_recursive || spec->obstacle || !is_users_spec(in->cx, spec))
        return spec;
    if (is_called_lazily(in))
        return postpone_all(in, spec, true);
    if (!spec->postponed) {
        spec->postponed = spec; // for any call that is met meanwhile
        spec->postponed = postpone_all(in, spec, false);
    }
    return spec->postponed;
}
