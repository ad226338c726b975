// specificity.c: which of two signatures a call that fits both should take.
//
// A strict subtype always wins. Otherwise arguments are compared one by one,
// by rules that prefer what a reader would call the more particular type: a
// deeper declaration, a fixed parameter, a repeated variable, a fixed length.
// A signature wins if it is better somewhere and worse nowhere. Against a fixed
// number of arguments, `Vararg{T,N}` first competes with N set to match.
#include "object/type_parts.h"

typedef struct {
    Context *cx;
    Type *a, *b;               // the bodies of the two signatures
    bool counts_named_lengths; // only to break a tie
} Rivals;

static bool is_better(const Rivals *r, Type *a, Type *b, bool is_invariant);

static Rivals swapped(const Rivals *r)
{
    return (Rivals){r->cx, r->b, r->a, r->counts_named_lengths};
}

static bool is_worse(const Rivals *r, Type *a, Type *b, bool is_invariant)
{
    Rivals other = swapped(r);
    return is_better(&other, b, a, is_invariant);
}

// Subtyping for parts of signatures, whose variables may be anything in their bounds.
static bool is_within(const Rivals *r, Type *a, Type *b)
{
    return type_is_subtype(r->cx, type_close(r->cx, a), type_close(r->cx, b));
}

static bool is_alike(const Rivals *r, Type *a, Type *b)
{
    return is_within(r, a, b) && is_within(r, b, a);
}

static int count_uses(const Context *cx, const Type *type, const Type *var)
{
    if (!type || !type->has_free_vars)
        return 0;
    int uses = 0;
    switch (type->kind) {
    case TYPE_VAR: return type == var;
    case TYPE_WHERE: return type->var == var ? 0 : count_uses(cx, type->body, var);
    case TYPE_VARARG: return count_uses(cx, type->element, var) + (param_type(cx, type->length) == var);
    case TYPE_UNION:
        for (int i = 0; i < type->member_count; i++) {
            int in_member = count_uses(cx, type->members[i], var);
            uses = MAX_OF(uses, in_member);
        }
        return uses;
    default:
        for (int i = 0; i < type->param_count; i++)
            uses += count_uses(cx, param_type(cx, type->params[i]), var);
        return uses;
    }
}

static bool is_repeated(const Context *cx, const Type *signature, const Type *type)
{
    return type->kind == TYPE_VAR && count_uses(cx, signature, type) > 1;
}

// ---- Tuples

static bool has_named_length(const Context *cx, const Type *tuple)
{
    const Type *vararg = tuple_vararg(cx, tuple);
    return vararg && vararg->length.type;
}

static bool is_better_tuple(const Rivals *r, Type *a, Type *b, bool is_invariant)
{
    Context *cx = r->cx;
    const Type *rest_a = tuple_vararg(cx, a), *rest_b = tuple_vararg(cx, b);
    bool is_ahead = false;
    for (int i = 0; i < MAX_OF(a->param_count, b->param_count); i++) {
        Value of_a = tuple_element(cx, a, i), of_b = tuple_element(cx, b, i);
        if (!of_a.type)
            return is_ahead || (rest_b && i == b->param_count - 1);
        if (!of_b.type)
            return is_ahead;
        Type *x = param_type(cx, of_a), *y = param_type(cx, of_b);
        if (!x || !y) {
            if (x || (!y && !value_egal(of_a, of_b)))
                return false;
            is_ahead |= y != NULL;
        } else if (is_better(r, x, y, is_invariant)) {
            is_ahead = true;
        } else if (is_worse(r, x, y, is_invariant)) {
            return false;
        } else if (!is_alike(r, x, y)) {
            // Two unrelated Varargs can both be empty, so the arguments before them decide.
            return is_ahead && i >= tuple_fixed_count(cx, a) && i >= tuple_fixed_count(cx, b);
        } else if (x == cx->types.Any && is_repeated(cx, r->b, y)) {
            return false; // (Int, Any) against (T, T) is a tie
        }
    }
    if (is_ahead || !rest_b)
        return is_ahead;
    return !rest_a || a->param_count > b->param_count ||
           (a->param_count == b->param_count && r->counts_named_lengths && has_named_length(cx, a) &&
            !has_named_length(cx, b));
}

// ---- Parameters of one declaration

typedef struct {
    int better;     // parameters that are more particular than the rival's
    bool has_value; // a plain value where the rival has a variable
    bool repeats;   // one variable in two places
} Merits;

static Merits merits_of(const Rivals *r, const Type *a, const Type *b)
{
    Merits merits = {0};
    for (int i = 0; i < a->param_count; i++) {
        Type *x = param_type(r->cx, a->params[i]), *y = param_type(r->cx, b->params[i]);
        if (!x && y && y->kind == TYPE_VAR) {
            merits.has_value = true;
            merits.better++;
        }
        if (!x || !y)
            continue;
        if (is_better(r, x, y, true))
            merits.better += x->kind == TYPE_VAR || !x->has_free_vars || y->has_free_vars;
        else if (!x->has_free_vars && y->has_free_vars && !is_worse(r, x, y, true) && is_alike(r, x, y))
            merits.better++;
        for (int j = 0; j < i; j++)
            merits.repeats |= x->kind == TYPE_VAR && param_type(r->cx, a->params[j]) == x;
    }
    return merits;
}

static bool has_better_params(const Rivals *r, Type *a, Type *b)
{
    for (int i = 0; i < a->param_count; i++) {
        Value x = a->params[i], y = b->params[i];
        if (!param_is_open(r->cx, x) && !param_is_open(r->cx, y) && !value_egal(x, y))
            return false;
    }
    Rivals other = swapped(r);
    Merits ours = merits_of(r, a, b), theirs = merits_of(&other, b, a);
    if (ours.has_value != theirs.has_value)
        return ours.has_value;
    if (theirs.better > ours.better || theirs.repeats > ours.repeats)
        return false;
    return ours.better > theirs.better || ours.repeats > theirs.repeats;
}

static bool is_better_data(const Rivals *r, Type *a, Type *b, bool is_invariant)
{
    Context *cx = r->cx;
    if (is_type_of_type(cx, a) && b->is_kind) {
        const Type *param = param_type(cx, a->params[0]);
        return param && (param->kind == TYPE_VAR ? param->upper != cx->types.Any : a->params[0].type == b);
    }
    if (a->is_kind && is_type_of_type(cx, b))
        return is_within(r, a, b);
    if (a->name != b->name)
        return typename_descends(a->name, b->name);
    return is_tuple_type(cx, a) ? is_better_tuple(r, a, b, is_invariant) : has_better_params(r, a, b);
}

// ---- Unions and variables

static bool is_better_union(const Rivals *r, Type *a, Type *b, bool is_invariant)
{
    if (is_within(r, b, a))
        return false;
    if (is_within(r, a, b))
        return true;
    bool is_ahead = false;
    for (int i = 0; i < a->member_count; i++) {
        if (is_worse(r, a->members[i], b, is_invariant))
            return false;
        is_ahead |= is_better(r, a->members[i], b, is_invariant);
    }
    return is_ahead;
}

static bool is_better_than_union(const Rivals *r, Type *a, Type *b, bool is_invariant)
{
    if (is_within(r, a, b))
        return !is_within(r, b, a);
    for (int i = 0; i < b->member_count; i++)
        if (is_better(r, a, b->members[i], is_invariant))
            return !is_worse(r, a, b, is_invariant);
    return false;
}

static bool is_better_var(const Rivals *r, Type *a, Type *b, bool is_invariant)
{
    if (b->kind == TYPE_VAR)
        return is_better(r, a->upper, b->upper, false) ||
               (is_worse(r, a->lower, b->lower, false) && !is_worse(r, a->upper, b->upper, false));
    if (!is_invariant)
        return is_better(r, a->upper, b, false);
    if (!b->has_free_vars)
        return false;
    return is_alike(r, a->upper, b) ? is_repeated(r->cx, r->a, a) : is_better(r, a->upper, b, false);
}

static bool is_better_than_var(const Rivals *r, Type *a, Type *b, bool is_invariant)
{
    if (is_better(r, a, b->upper, false))
        return true;
    if (!is_invariant)
        return false;
    if (!a->has_free_vars)
        return is_within(r, a, b->upper);
    return is_alike(r, a, b->upper) && !is_repeated(r->cx, r->b, b);
}

static bool is_better(const Rivals *r, Type *a, Type *b, bool is_invariant)
{
    if (a == b || b->kind == TYPE_BOTTOM)
        return false;
    if (a->kind == TYPE_BOTTOM)
        return true;
    a = type_unwrap(a);
    b = type_unwrap(b);
    if (a->kind == TYPE_VAR)
        return is_better_var(r, a, b, is_invariant);
    if (b->kind == TYPE_VAR)
        return is_better_than_var(r, a, b, is_invariant);
    if (a->kind == TYPE_UNION)
        return is_better_union(r, a, b, is_invariant);
    if (b->kind == TYPE_UNION)
        return is_better_than_union(r, a, b, is_invariant);
    return a->kind == TYPE_DATA && b->kind == TYPE_DATA && is_better_data(r, a, b, is_invariant);
}

// Type{Union{}} fits every Type{<:T}, so a method for it is meant to settle those ties. The first such argument
// decides.
static int compare_bottoms(Context *cx, const Type *a, const Type *b)
{
    if (!is_tuple_type(cx, a) || !is_tuple_type(cx, b))
        return 0;
    const Type *bottom = type_of_type(cx, cx->types.Bottom);
    for (int i = 0; i < MAX_OF(a->param_count, b->param_count); i++) {
        bool in_a = i < a->param_count && a->params[i].as_type == bottom;
        bool in_b = i < b->param_count && b->params[i].as_type == bottom;
        if (in_a != in_b)
            return in_a - in_b;
    }
    return 0;
}

// Positive if `a` wins, negative if `b` does, and 0 for a tie.
static int compare(Context *cx, Type *a, Type *b, bool counts_named_lengths)
{
    Rivals rivals = {cx, type_unwrap(a), type_unwrap(b), counts_named_lengths};
    return is_better(&rivals, a, b, false) ? 1 : -is_worse(&rivals, a, b, false);
}

static Type *with_value(Context *cx, Type *signature, Type *var, Value value)
{
    if (signature->kind != TYPE_WHERE)
        return NULL;
    if (signature->var == var)
        return type_substitute(cx, signature->body, &var, &value, 1);
    Type *body = with_value(cx, signature->body, var, value);
    return body ? type_where(cx, signature->var, body) : NULL;
}

// `signature` with as many arguments as `rival`, if that has no Vararg and its own has a length that it uses elsewhere
// too.
static Type *with_length_of(Context *cx, Type *signature, Type *rival)
{
    const Type *own = type_unwrap(signature), *other = type_unwrap(rival);
    if (!is_tuple_type(cx, own) || !is_tuple_type(cx, other) || !has_named_length(cx, own) || tuple_vararg(cx, other))
        return signature;
    int length = other->param_count - tuple_fixed_count(cx, own);
    Type *var = tuple_vararg(cx, own)->length.as_type;
    if (length <= 0 || !is_repeated(cx, own, var)) // as in Julia, an empty Vararg is compared as it stands
        return signature;
    Type *fixed = with_value(cx, signature, var, value_int(cx, length));
    if (!fixed)
        release(cx, exception_take(cx));
    return fixed ? fixed : signature;
}

static int compare_at_one_length(Context *cx, Type *a, Type *b)
{
    Type *x = with_length_of(cx, a, b), *y = with_length_of(cx, b, a);
    if (x == a && y == b)
        return 0;
    int by_subtype = type_is_subtype(cx, x, y) - type_is_subtype(cx, y, x);
    return by_subtype ? by_subtype : compare(cx, x, y, false);
}

static bool decide_specificity(Context *cx, Type *a, Type *b)
{
    if (type_is_subtype(cx, b, a))
        return false;
    if (type_is_subtype(cx, a, b))
        return true;
    int order = compare_bottoms(cx, type_unwrap(a), type_unwrap(b));
    order = order ? order : compare_at_one_length(cx, a, b);
    order = order ? order : compare(cx, a, b, false);
    return (order ? order : compare(cx, a, b, true)) > 0;
}

bool signature_more_specific(Context *cx, Type *a, Type *b)
{
    return type_answer(cx, RELATION_MORE_SPECIFIC, a, b, decide_specificity);
}
