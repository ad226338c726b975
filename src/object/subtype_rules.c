// subtype_rules.c: how a subtype search takes apart unions, tuples and declared types.
#include "object/subtype_search.h"

static Step tuple_elements;

// ---- Unions

static bool members_in_turn(Search *s, const Goal *goal)
{
    const Type *type = goal->a.value.as_type;
    if (goal->index == type->member_count)
        return solve(s, goal->next);
    Goal rest = *goal;
    rest.index++;
    return solve_as(s, goal, goal_subtype, term_of(s, type->members[goal->index], goal->a.scope), goal->b, &rest);
}

static bool every_member(Search *s, const Goal *goal, Term a, Term b)
{
    const Type *type = a.value.as_type;
    // Inside an invariant parameter, one choice of the variables must serve all members. Outside, each has its own.
    if (goal->level > 0)
        return solve(s, &(Goal){members_in_turn, a, b, goal->level, false, .next = goal->next});
    for (int i = 0; i < type->member_count; i++)
        if (!solve_as(s, goal, goal_subtype, term_of(s, type->members[i], a.scope), b, goal->next))
            return false;
    return true;
}

// A tuple with a union in it as a union of tuples, or NULL if it has none.
static Type *distribute(Context *cx, Type *tuple)
{
    for (int i = 0; is_tuple_type(cx, tuple) && i < tuple->param_count; i++) {
        Type *element = param_type(cx, tuple->params[i]);
        if (element && element->kind == TYPE_DATA && !element->is_concrete)
            element = distribute(cx, element);
        if (!element || element->kind != TYPE_UNION)
            continue;
        Value *params = mem_alloc(sizeof(Value) * (size_t)tuple->param_count);
        memcpy(params, tuple->params, sizeof(Value) * (size_t)tuple->param_count);
        Type *cases[element->member_count];
        for (int m = 0; m < element->member_count; m++) {
            params[i] = value_type(cx, element->members[m]);
            cases[m] = type_data(cx, tuple->name, params, tuple->param_count);
        }
        free(params);
        return type_union(cx, cases, element->member_count);
    }
    return NULL;
}

static bool some_member(Search *s, const Goal *goal, Term a, Term b)
{
    const Type *type = b.value.as_type;
    // Members with variables come last, so that Union{T,Nothing} leaves T alone when given Nothing.
    for (int pass = 0; pass < 3; pass++)
        for (int i = 0; i < type->member_count; i++) {
            Type *member = type->members[i];
            if (member->has_free_vars + (member->kind == TYPE_VAR) == pass &&
                solve_as(s, goal, goal_subtype, a, term_of(s, member, b.scope), goal->next))
                return true;
        }
    if (is_var(s, a))
        return solve_as(s, goal, goal_subtype, declared_bound(s, a, true), b, goal->next);
    Type *cases = a.value.as_type->is_concrete ? NULL : distribute(s->cx, a.value.as_type);
    return cases && solve_as(s, goal, goal_subtype, term_of(s, cases, a.scope), b, goal->next);
}

// ---- Tuples

// The length of a tuple type: an Int, or a variable plus a number. `unnamed` serves a Vararg that gives none.
static Term tuple_length(const Search *s, Term tuple, Var *unnamed)
{
    const Type *vararg = tuple_vararg(s->cx, tuple.value.as_type);
    int fixed = tuple_fixed_count(s->cx, tuple.value.as_type);
    if (!vararg)
        return (Term){value_int(s->cx, fixed), NULL, 0};
    if (!vararg->length.type)
        return (Term){{.type = s->cx->types.TypeVar}, unnamed, fixed};
    return resolve(s, (Term){vararg->length, tuple.scope, fixed});
}

static int64_t least_length(const Search *s, Term length)
{
    return is_var(s, length) ? length.plus : length.value.integer;
}

// Makes the flexible length `unknown` equal to `known`.
static bool set_length(Search *s, const Goal *goal, Term unknown, Term known)
{
    if (least_length(s, known) < unknown.plus)
        return false;
    if (is_var(s, known))
        known.plus -= unknown.plus;
    else
        known.value.integer -= unknown.plus;
    return var_set_exact(s, goal, var_of(s, unknown), known);
}

static bool subtype_tuples(Search *s, const Goal *goal, Term a, Term b)
{
    Var any_length = {.level = goal->level, .serial = s->depth};
    Var some_length = {.is_flexible = true, .level = goal->level, .serial = s->depth};
    Term of_a = tuple_length(s, a, &any_length), of_b = tuple_length(s, b, &some_length);
    if ((!is_var(s, of_a) && of_a.value.type != s->cx->types.Int64) ||
        (!is_var(s, of_b) && of_b.value.type != s->cx->types.Int64))
        return false;
    Goal elements = {tuple_elements, a, b, goal->level, true, .next = goal->next};
    Goal then = {.level = goal->level, .next = &elements};
    if (same_var(s, of_a, of_b))
        return of_a.plus == of_b.plus && solve(s, &elements);
    if (flexible_var(s, of_b) && (!flexible_var(s, of_a) || of_a.plus >= of_b.plus))
        return set_length(s, &then, of_b, of_a);
    if (flexible_var(s, of_a))
        return set_length(s, &then, of_a, of_b);
    return !is_var(s, of_a) && !is_var(s, of_b) && of_a.value.integer == of_b.value.integer && solve(s, &elements);
}

// How many elements have to be compared. Two from a Vararg show all that any number would.
static int count_to_compare(const Search *s, Term a, Term b)
{
    int fixed_a = tuple_fixed_count(s->cx, a.value.as_type), fixed_b = tuple_fixed_count(s->cx, b.value.as_type);
    int enough = MAX_OF(fixed_a, fixed_b) + 2;
    Term length = tuple_length(s, a, NULL);
    return is_var(s, length) ? enough : (int)MIN_OF(length.value.integer, enough);
}

// Whether element `index` meets a Vararg that has seen its type before. Skipping those keeps a long call's search
// shallow.
static bool repeats_earlier(const Context *cx, const Type *tuple, int index, int vararg_start)
{
    Value element = tuple_element(cx, tuple, index);
    for (int i = index - 1; i > vararg_start; i--)
        if (value_egal(element, tuple_element(cx, tuple, i)))
            return element.type == cx->types.DataType;
    return false;
}

static bool tuple_elements(Search *s, const Goal *goal)
{
    Context *cx = s->cx;
    const Type *a = goal->a.value.as_type, *b = goal->b.value.as_type;
    int count = count_to_compare(s, goal->a, goal->b);
    for (int i = goal->index; i < count; i++) {
        Value x = tuple_element(cx, a, i), y = tuple_element(cx, b, i);
        if (x.type->is_kind && y.type->is_kind && !x.as_type->has_free_vars && !y.as_type->has_free_vars) {
            if (!type_is_subtype(cx, x.as_type, y.as_type))
                return false;
            continue;
        }
        if (repeats_earlier(cx, a, i, tuple_fixed_count(cx, b)))
            continue;
        Goal rest = *goal;
        rest.index = i + 1;
        return solve_as(s, goal, goal_subtype, (Term){x, goal->a.scope, 0}, (Term){y, goal->b.scope, 0}, &rest);
    }
    return solve(s, goal->next);
}

// ---- Declared types

bool goal_params_equal(Search *s, const Goal *goal)
{
    const Type *a = goal->a.value.as_type, *b = goal->b.value.as_type;
    if (goal->index == a->param_count)
        return solve(s, goal->next);
    Goal rest = *goal;
    rest.index++;
    Term x = {a->params[goal->index], goal->a.scope, 0}, y = {b->params[goal->index], goal->b.scope, 0};
    return solve(s, &(Goal){goal_equal, x, y, goal->level + 1, .next = &rest});
}

static bool subtype_data(Search *s, const Goal *goal, Term a, Term b)
{
    Context *cx = s->cx;
    Type *x = a.value.as_type, *y = b.value.as_type;
    if (y->original)
        return x == y && solve(s, goal->next);
    if (is_type_of_type(cx, x) && y->is_kind)
        return resolve(s, (Term){x->params[0], a.scope, 0}).value.type == y && solve(s, goal->next);
    if (x->is_kind && is_type_of_type(cx, y)) {
        Type *instances = x == cx->types.TypeofBottom ? type_of_type(cx, cx->types.Bottom) : cx->types.Type;
        return solve_as(s, goal, goal_subtype, term_of(s, instances, NULL), b, goal->next);
    }
    x = type_ancestor(cx, x, y->name);
    if (!x)
        return false;
    if (is_tuple_type(cx, x))
        return subtype_tuples(s, goal, a, b);
    return solve(s, &(Goal){goal_params_equal, term_of(s, x, a.scope), b, goal->level, .next = goal->next});
}

// ---- The two relations

static bool subtype_vars(Search *s, const Goal *goal, Term a, Term b)
{
    if (same_var(s, a, b))
        return a.plus == b.plus && solve(s, goal->next);
    Var *left = flexible_var(s, a), *right = flexible_var(s, b);
    // The bounds of a variable mention only earlier ones, so they form no cycle.
    if (left && (!right || left->serial > right->serial))
        return var_add_upper(s, goal, left, b);
    if (right)
        return var_add_lower(s, goal, right, a);
    if (is_var(s, a) && is_var(s, b) && solve_as(s, goal, goal_subtype, a, declared_bound(s, b, false), goal->next))
        return true;
    if (!is_var(s, a))
        return solve_as(s, goal, goal_subtype, a, declared_bound(s, b, false), goal->next);
    if (b.value.type == s->cx->types.Union)
        return some_member(s, goal, a, b);
    return solve_as(s, goal, goal_subtype, declared_bound(s, a, true), b, goal->next);
}

static bool subtype_step(Search *s, const Goal *goal, Term a, Term b)
{
    const CoreTypes *t = &s->cx->types;
    if (a.value.type == t->TypeofBottom || (b.value.type == t->DataType && b.value.as_type == t->Any))
        return solve(s, goal->next);
    bool keeps_whole = flexible_var(s, b) && (goal->level > 0 || !goal->in_tuple);
    if (a.value.type == t->Union && !keeps_whole)
        return every_member(s, goal, a, b);
    if (is_var(s, a) || is_var(s, b))
        return subtype_vars(s, goal, a, b);
    if (!a.value.type->is_kind || !b.value.type->is_kind)
        return value_egal(a.value, b.value) && solve(s, goal->next);
    if (a.value.type == t->UnionAll)
        return var_open_left(s, goal, a, b);
    switch (b.value.as_type->kind) {
    case TYPE_WHERE: return var_open_right(s, goal, a, b);
    case TYPE_UNION: return some_member(s, goal, a, b);
    case TYPE_DATA: return subtype_data(s, goal, a, b);
    default: return false;
    }
}

static bool is_closed_type(Term term)
{
    return term.value.type->is_kind && !term.value.as_type->has_free_vars;
}

bool goal_subtype(Search *s, const Goal *goal)
{
    Term a = resolve(s, goal->a), b = resolve(s, goal->b);
    if (is_closed_type(a) && is_closed_type(b))
        return type_is_subtype(s->cx, a.value.as_type, b.value.as_type) && solve(s, goal->next);
    return subtype_step(s, goal, a, b);
}

bool goal_subtype_in_depth(Search *s, const Goal *goal)
{
    return subtype_step(s, goal, goal->a, goal->b);
}

bool goal_equal(Search *s, const Goal *goal)
{
    Context *cx = s->cx;
    Term a = resolve(s, goal->a), b = resolve(s, goal->b);
    if (same_var(s, a, b))
        return a.plus == b.plus && solve(s, goal->next);
    Var *left = flexible_var(s, a), *right = flexible_var(s, b);
    if (right && !b.plus && (!left || a.plus || right->serial > left->serial))
        return var_set_exact(s, goal, right, a);
    if (left && !a.plus)
        return var_set_exact(s, goal, left, b);
    if (a.plus || b.plus)
        return false;
    if (is_closed_type(a) && is_closed_type(b))
        return type_equal(cx, a.value.as_type, b.value.as_type) && solve(s, goal->next);
    if (!is_type_term(cx, a.value) || !is_type_term(cx, b.value))
        return value_egal(a.value, b.value) && solve(s, goal->next);
    if (a.value.type == cx->types.DataType && b.value.type == cx->types.DataType) {
        const Type *x = a.value.as_type, *y = b.value.as_type;
        if (x->name != y->name || x->original || y->original)
            return false;
        if (!is_tuple_type(cx, x) || (!tuple_vararg(cx, x) && !tuple_vararg(cx, y)))
            return x->param_count == y->param_count &&
                   solve(s, &(Goal){goal_params_equal, a, b, goal->level, .next = goal->next});
    }
    Goal backwards = {goal_subtype, b, a, goal->level, .next = goal->next};
    return solve(s, &(Goal){goal_subtype, a, b, goal->level, .next = &backwards});
}
