// subtype_vars.c: the variables of a subtype search, their bounds, and the diagonal rule.
#include "object/subtype_search.h"

// Whether the term mentions a rigid variable from further inside invariant parameters than `var`, which has to be
// chosen before that one is.
static bool escapes(const Search *s, Term term, const Var *var)
{
    if (is_var(s, term)) {
        const Var *other = var_of(s, term);
        return other && !other->is_flexible && other->level > var->level;
    }
    const Type *type = type_of(s, term);
    if (!type || !type->has_free_vars)
        return false;
    for (Var *other = term.scope; other; other = other->outer)
        if (other->where && type_mentions(s->cx, type, other->where->var) &&
            escapes(s, resolve(s, term_of(s, other->where->var, term.scope)), var))
            return true;
    return false;
}

// ---- Flexible variables

bool goal_below_bounds(Search *s, const Goal *goal)
{
    if (!goal->bounds)
        return solve(s, goal->next);
    Goal rest = *goal;
    rest.bounds = goal->bounds->next;
    return solve_as(s, goal, goal_subtype, goal->a, goal->bounds->term, &rest);
}

static bool above_bounds(Search *s, const Goal *goal)
{
    if (!goal->bounds)
        return solve(s, goal->next);
    Goal rest = *goal;
    rest.bounds = goal->bounds->next;
    return solve_as(s, goal, goal_subtype, goal->bounds->term, goal->a, &rest);
}

bool var_add_lower(Search *s, const Goal *goal, Var *var, Term term)
{
    while (is_var(s, term) && escapes(s, term, var))
        term = resolve(s, declared_bound(s, term, true));
    Bound bound = {term, var->lowers};
    var->lowers = &bound;
    var->covariant_uses += goal->in_tuple;
    bool holds =
        solve(s, &(Goal){goal_below_bounds, term, .level = goal->level, .bounds = var->uppers, .next = goal->next});
    var->covariant_uses -= goal->in_tuple;
    var->lowers = bound.next;
    return holds;
}

bool var_add_upper(Search *s, const Goal *goal, Var *var, Term term)
{
    while (escapes(s, term, var))
        term = is_var(s, term) ? resolve(s, declared_bound(s, term, false)) : term_of(s, s->cx->types.Bottom, NULL);
    Bound bound = {term, var->uppers};
    var->uppers = &bound;
    bool holds = solve(s, &(Goal){above_bounds, term, .level = goal->level, .bounds = var->lowers, .next = goal->next});
    var->uppers = bound.next;
    return holds;
}

static bool mentions_var(const Search *s, Term term, Var *var)
{
    return var->where && type_mentions(s->cx, type_of(s, term), var->where->var) &&
           var_of(s, term_of(s, var->where->var, term.scope)) == var;
}

bool var_set_exact(Search *s, const Goal *goal, Var *var, Term term)
{
    if (escapes(s, term, var) || mentions_var(s, term, var))
        return false;
    var->exact = term;
    Goal below = {goal_below_bounds, term, .level = goal->level, .bounds = var->uppers, .next = goal->next};
    Goal above = {above_bounds, term, .level = goal->level, .bounds = var->lowers, .next = &below};
    bool holds = solve(s, var->lowers ? &above : var->uppers ? &below : goal->next);
    var->exact = (Term){0};
    return holds;
}

// ---- The diagonal rule: a variable that occurs twice in tuples, and in no invariant parameter, is concrete.

static bool is_diagonal(const Search *s, const Var *var)
{
    const Type *body = var->where->body, *declared = var->where->var;
    int uses = var->is_flexible ? var->covariant_uses : type_covariant_uses(s->cx, body, declared);
    return uses > 1 && !type_uses_invariantly(s->cx, body, declared);
}

Term term_as_kind(const Search *s, Term term)
{
    const Type *type = type_of(s, term);
    if (type && is_type_of_type(s->cx, type) && type->params[0].type->is_kind)
        return term_of(s, type->params[0].type, NULL);
    return term;
}

static bool is_leaf(const Search *s, Term term)
{
    term = resolve(s, term);
    if (is_var(s, term)) {
        const Var *var = var_of(s, term);
        return var && var->where &&
               (var->is_flexible || is_diagonal(s, var) || is_leaf(s, declared_bound(s, term, true)));
    }
    const Type *type = type_of(s, term);
    if (!type || type->is_concrete || type->kind == TYPE_BOTTOM)
        return true;
    if (type->kind != TYPE_DATA || type->name->is_abstract)
        return false;
    for (int i = 0; is_tuple_type(s->cx, type) && i < type->param_count; i++)
        if (!is_leaf(s, (Term){type->params[i], term.scope, 0}))
            return false;
    return true;
}

static bool lowers_equal(Search *s, const Goal *goal)
{
    if (!goal->bounds)
        return solve(s, goal->next);
    Goal rest = *goal;
    rest.bounds = goal->bounds->next;
    return solve_as(s, goal, goal_equal, goal->a, term_as_kind(s, goal->bounds->term), &rest);
}

static bool check_diagonal(Search *s, const Goal *goal)
{
    const Var *var = goal->b.scope;
    if (var->covariant_uses < 2 || !var->lowers || var->exact.value.type || !is_diagonal(s, var))
        return solve(s, goal->next);
    Term first = term_as_kind(s, var->lowers->term);
    return is_leaf(s, first) && solve(s, &(Goal){lowers_equal, first, .level = goal->level, .bounds = var->lowers->next,
                                                 .next = goal->next});
}

// ---- `where`

bool var_open_left(Search *s, const Goal *goal, Term a, Term b)
{
    Var var = {.where = a.value.as_type, .outer = a.scope, .level = goal->level, .serial = s->depth};
    return solve_as(s, goal, goal_subtype, term_of(s, var.where->body, &var), b, goal->next);
}

bool var_open_right(Search *s, const Goal *goal, Term a, Term b)
{
    Type *where = b.value.as_type, *declared = where->var;
    Bound lower = {term_of(s, declared->lower, b.scope), NULL}, upper = {term_of(s, declared->upper, b.scope), NULL};
    Var var = {.where = where,
               .outer = b.scope,
               .is_flexible = true,
               .level = goal->level,
               .serial = s->depth,
               .lowers = declared->lower == s->cx->types.Bottom ? NULL : &lower,
               .uppers = declared->upper == s->cx->types.Any ? NULL : &upper};
    // The outermost variables are opened before anything else happens.
    if (s->statics && s->static_scope == b.scope && s->depth == (b.scope ? b.scope->serial + 1 : 1))
        s->static_scope = &var;
    Goal diagonal = {check_diagonal, .b.scope = &var, .level = goal->level, .next = goal->next};
    return solve_as(s, goal, goal_subtype, a, term_of(s, where->body, &var), &diagonal);
}
