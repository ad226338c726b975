// subtype_search.h: the search that decides `a <: b`.
//
// A `where` on the left gives a rigid variable, which stands for every type in
// its bounds. One on the right gives a flexible variable, for which some type
// must be found; it collects bounds as it is compared with other types.
//
// The search backtracks. Each step is handed the goals that remain, and succeeds
// only if they do too, so a union on the right can try its next member when a
// later goal fails. All state is on the C stack, and is undone on the way out.
// Nothing is substituted: a type travels with the scope that its variables are in.
#pragma once

#include "object/type_parts.h"

enum { SHALLOW_SEARCH = 1000 }; // steps that fit in what is spare of any caller's stack

typedef struct Var Var;

typedef struct {
    Value value; // a type, a variable or a plain parameter
    Var *scope;
    int64_t plus; // added to a variable that stands for a tuple's length
} Term;

typedef struct Bound {
    Term term;
    const struct Bound *next;
} Bound;

struct Var {
    Type *where; // NULL for the unnamed length of a Vararg
    Var *outer;
    bool is_flexible;
    int level;  // how many invariant parameters enclose its `where`
    int serial; // a later variable has a higher one
    int covariant_uses;
    Term exact; // what a flexible variable is known to equal, if anything
    const Bound *lowers, *uppers;
};

typedef struct {
    Context *cx;
    int depth;
    Value *statics; // if not NULL, receives the values of the outermost variables on the right
    Var *static_scope;
    const char *stack_limit; // on the stack that a deep search has moved to
} Search;

typedef struct Goal Goal;
typedef bool Step(Search *s, const Goal *goal);

struct Goal {
    Step *step;
    Term a, b;
    int level;
    bool in_tuple; // directly, so a variable here counts towards the diagonal rule
    int index;
    const Bound *bounds;
    const Goal *next;
};

Step goal_subtype, goal_equal;
Step goal_subtype_in_depth; // without asking type_is_subtype about the two as a whole
Step goal_params_equal;     // of two types of one declaration, from `index` on
Step goal_below_bounds;     // `a` is a subtype of each of `bounds`

// Each of these changes or adds a variable, solves what follows `goal`, and undoes the change.
bool var_add_lower(Search *s, const Goal *goal, Var *var, Term term);
bool var_add_upper(Search *s, const Goal *goal, Var *var, Term term);
bool var_set_exact(Search *s, const Goal *goal, Var *var, Term term);
bool var_open_left(Search *s, const Goal *goal, Term a, Term b);
bool var_open_right(Search *s, const Goal *goal, Term a, Term b);

// A type as a value's `typeof`: Type{Int} gives DataType.
Term term_as_kind(const Search *s, Term term);

// Takes a step on a stack of the search's own. If even that is full, it fails and sets ATTENTION_SEARCH.
Step take_deep_step;

static inline bool solve(Search *s, const Goal *goal)
{
    if (!goal)
        return true;
    s->depth++;
    bool holds = LIKELY(s->depth < SHALLOW_SEARCH) ? goal->step(s, goal) : take_deep_step(s, goal);
    s->depth--;
    return holds;
}

// Solves a goal in the same position as `like`, and then `next`.
static inline bool solve_as(Search *s, const Goal *like, Step *step, Term a, Term b, const Goal *next)
{
    return solve(s, &(Goal){step, a, b, like->level, like->in_tuple, .next = next});
}

static inline Term term_of(const Search *s, Type *type, Var *scope)
{
    return (Term){value_type(s->cx, type), scope, 0};
}

static inline Type *type_of(const Search *s, Term term)
{
    return param_type(s->cx, term.value);
}

static inline bool is_var(const Search *s, Term term)
{
    return term.value.type == s->cx->types.TypeVar;
}

// NULL if the term is no variable, or one that nothing binds. The unnamed length is its scope's innermost variable.
static inline Var *var_of(const Search *s, Term term)
{
    if (!is_var(s, term))
        return NULL;
    Var *var = term.scope;
    while (var && (var->where ? var->where->var : NULL) != term.value.as_type)
        var = var->outer;
    return var;
}

static inline Var *flexible_var(const Search *s, Term term)
{
    Var *var = var_of(s, term);
    return var && var->is_flexible ? var : NULL;
}

static inline Term resolve(const Search *s, Term term)
{
    for (Var *var; (var = var_of(s, term)) && var->exact.value.type;) {
        int64_t plus = term.plus + var->exact.plus;
        term = var->exact;
        term.plus = is_var(s, term) ? plus : 0;
        if (term.value.type == s->cx->types.Int64)
            term.value.integer += plus;
    }
    return term;
}

static inline bool same_var(const Search *s, Term a, Term b)
{
    return is_var(s, a) && is_var(s, b) && a.value.as_type == b.value.as_type && var_of(s, a) == var_of(s, b);
}

static inline Term declared_bound(const Search *s, Term term, bool is_upper)
{
    const Var *var = var_of(s, term);
    const Type *declared = term.value.as_type;
    if (!declared)
        return term_of(s, is_upper ? s->cx->types.Any : s->cx->types.Bottom, NULL);
    return term_of(s, is_upper ? declared->upper : declared->lower, var ? var->outer : NULL);
}
