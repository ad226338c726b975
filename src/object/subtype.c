// subtype.c: the questions that subtyping answers: `<:`, equality, `isa`, and whether a call fits a signature.
//
// Most are settled by the declarations' names or by a remembered answer. The rest take a search.
#include "object/subtype_search.h"

// The declaration that all instances of a type come under; NULL where names alone say too little.
static const TypeName *outer_name(Type *type)
{
    while (type->kind == TYPE_WHERE || type->kind == TYPE_VAR)
        type = type->kind == TYPE_WHERE ? type->body : type->upper;
    return type->kind == TYPE_DATA && !type->is_kind ? type->name : NULL;
}

// Whether the declarations' names alone show that `a` is no subtype of `b`, whatever their variables are.
static bool names_rule_out(Type *a, Type *b)
{
    const TypeName *name = outer_name(a), *wanted = outer_name(b);
    return name && wanted && !typename_descends(name, wanted);
}

static bool elements_rule_out(const Context *cx, const Type *a, const Type *b)
{
    int fixed_a = tuple_fixed_count(cx, a), fixed_b = tuple_fixed_count(cx, b);
    if (!tuple_vararg(cx, b) && fixed_a > fixed_b)
        return true;
    for (int i = 0; i < MIN_OF(fixed_a, fixed_b); i++) {
        Type *x = param_type(cx, a->params[i]), *y = param_type(cx, b->params[i]);
        if (x && y && x != y && names_rule_out(x, y))
            return true;
    }
    return false;
}

static bool decide_subtype(Context *cx, Type *a, Type *b)
{
    if (a->kind == TYPE_VARARG || b->kind == TYPE_VARARG)
        return a->kind == b->kind && type_is_subtype(cx, a->element, b->element);
    if (b->kind == TYPE_UNION && a->is_concrete) {
        for (int i = 0; i < b->member_count; i++)
            if (type_is_subtype(cx, a, b->members[i]))
                return true;
        return false;
    }
    const Type *x = type_unwrap(a), *y = type_unwrap(b);
    if (is_tuple_type(cx, x) && is_tuple_type(cx, y) && elements_rule_out(cx, x, y))
        return false;
    Search s = {.cx = cx};
    return solve(&s, &(Goal){goal_subtype_in_depth, term_of(&s, a, NULL), term_of(&s, b, NULL), .level = 0});
}

bool type_answer(Context *cx, Relation relation, Type *a, Type *b, bool (*decide)(Context *, Type *, Type *))
{
    Answers *answers = &cx->answers;
    size_t at = hash_mix(hash_mix(relation, (uintptr_t)a), (uintptr_t)b) % REMEMBERED_ANSWERS;
    const struct Answer *known = &answers->recent[at];
    if (known->a == a && known->b == b && known->relation == relation && known->era == answers->era)
        return known->holds;
    bool holds = decide(cx, a, b);
    if (!(cx->attention & ATTENTION_SEARCH))
        answers->recent[at] = (struct Answer){a, b, answers->era, (uint8_t)relation, holds};
    answers->count++;
    return holds;
}

bool type_is_subtype(Context *cx, Type *a, Type *b)
{
    if (a == b || b == cx->types.Any)
        return true;
    const TypeName *name = outer_name(a), *wanted = outer_name(b);
    if (name && wanted && !typename_descends(name, wanted))
        return false;
    if (name && wanted && b == wanted->wrapper)
        return true;
    return type_answer(cx, RELATION_SUBTYPE, a, b, decide_subtype);
}

bool type_equal(Context *cx, Type *a, Type *b)
{
    if (a == b)
        return true;
    if (a->is_concrete && b->is_concrete && (a->name != b->name || a->original || b->original))
        return false;
    if (a->kind == TYPE_DATA && b->kind == TYPE_DATA && a->name == b->name && !is_tuple_type(cx, a)) {
        // Comparing each parameter once keeps this linear in the depth of nesting.
        Search s = {.cx = cx};
        return solve(&s, &(Goal){goal_params_equal, term_of(&s, a, NULL), term_of(&s, b, NULL), .level = 0});
    }
    return type_is_subtype(cx, a, b) && type_is_subtype(cx, b, a);
}

bool value_isa(Context *cx, Value value, Type *type)
{
    return value.type == type || type_is_subtype(cx, dispatch_type(cx, value), type);
}

// A term as a value with no free variables; NO_VALUE if it stands for nothing in particular.
static Value close_term(Search *s, Term term)
{
    term = resolve(s, term);
    if (!param_is_open(s->cx, term.value))
        return term.value.type == s->cx->types.TypeVar ? NO_VALUE : term.value;
    return is_var(s, term) ? NO_VALUE : value_type(s->cx, type_close(s->cx, term.value.as_type));
}

static bool fits_uppers(Search *s, Term term, const Var *var)
{
    return solve(s, &(Goal){goal_below_bounds, term, .bounds = var->uppers});
}

// The least type that a flexible variable can be.
static Value value_of_var(Search *s, const Var *var)
{
    if (var->exact.value.type)
        return close_term(s, var->exact);
    Value least = NO_VALUE;
    for (const Bound *bound = var->lowers; bound; bound = bound->next) {
        Term kind = term_as_kind(s, bound->term);
        bool widens = kind.value.bits != bound->term.value.bits && fits_uppers(s, kind, var);
        Value lower = close_term(s, widens ? kind : bound->term);
        if (!lower.type || (least.type && least.bits == lower.bits))
            continue;
        if (least.type && least.type->is_kind && lower.type->is_kind)
            lower = value_type(s->cx, type_union(s->cx, (Type *[]){least.as_type, lower.as_type}, 2));
        least = lower;
    }
    return least;
}

static bool record_statics(Search *s, const Goal *goal)
{
    int at = goal->index;
    for (const Var *var = s->static_scope; var; var = var->outer)
        s->statics[--at] = value_of_var(s, var);
    return true;
}

bool signature_matches(Context *cx, Type *signature, Type *const *types, int count, Value *statics)
{
    int static_count = 0;
    Type *tuple = signature;
    for (; tuple->kind == TYPE_WHERE; tuple = tuple->body)
        static_count++;
    if (!is_tuple_type(cx, tuple))
        return false;
    int fixed = tuple_fixed_count(cx, tuple);
    const Type *vararg = tuple_vararg(cx, tuple);
    if (vararg ? count < fixed : count != fixed)
        return false;
    for (int i = 0; i < count; i++) {
        Type *wanted = i < fixed ? param_type(cx, tuple->params[i]) : vararg->element;
        if (!wanted)
            return false;
        Type *widest = wanted->kind == TYPE_VAR ? wanted->upper : wanted;
        if (widest->has_free_vars ? names_rule_out(types[i], widest) : !type_is_subtype(cx, types[i], widest))
            return false;
    }
    if (!static_count)
        return true;

    // The call's tuple type is needed only for now, so it is not interned. Passing as open keeps it out of Answers.
    Value *params = mem_alloc(sizeof(Value) * (size_t)count);
    for (int i = 0; i < count; i++)
        params[i] = value_type(cx, types[i]);
    Type call = {.kind = TYPE_DATA, .name = tuple->name, .params = params, .param_count = count, .has_free_vars = true};
    Search s = {.cx = cx, .statics = statics};
    Goal record = {record_statics, .index = static_count};
    bool matches = solve(&s, &(Goal){goal_subtype, term_of(&s, &call, NULL), term_of(&s, signature, NULL),
                                     .next = statics ? &record : NULL});
    free(params);
    return matches;
}
