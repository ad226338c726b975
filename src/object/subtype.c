// subtype.c: deciding `a <: b`, and matching calls against signatures.
//
// A `where` on the left gives a rigid variable, which stands for every type in
// its bounds. One on the right gives a flexible variable, for which some type
// must be found; it collects bounds as it is compared with other types.
//
// The search backtracks. Each step is handed the goals that remain, and succeeds
// only if they do too, so a union on the right can try its next member when a
// later goal fails. All state is on the C stack, and is undone on the way out.
// Nothing is substituted: a type travels with the scope that its variables are in.
#include "object/type_parts.h"

enum { DEEPEST_SEARCH = 1500 };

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

static Step subtype, equal, tuple_elements;

static bool solve(Search *s, const Goal *goal)
{
    if (!goal)
        return true;
    if (s->depth >= DEEPEST_SEARCH)
        return false;
    s->depth++;
    bool holds = goal->step(s, goal);
    s->depth--;
    return holds;
}

// Solves a goal in the same position as `like`, and then `next`.
static bool solve_as(Search *s, const Goal *like, Step *step, Term a, Term b, const Goal *next)
{
    return solve(s, &(Goal){step, a, b, like->level, like->in_tuple, .next = next});
}

static Term term_of(const Search *s, Type *type, Var *scope)
{
    return (Term){value_type(s->cx, type), scope, 0};
}

static Type *type_of(const Search *s, Term term)
{
    return param_type(s->cx, term.value);
}

static bool is_var(const Search *s, Term term)
{
    return term.value.type == s->cx->types.TypeVar;
}

// NULL if the term is no variable, or one that nothing binds. The unnamed length is its scope's innermost variable.
static Var *var_of(const Search *s, Term term)
{
    if (!is_var(s, term))
        return NULL;
    Var *var = term.scope;
    while (var && (var->where ? var->where->var : NULL) != term.value.as_type)
        var = var->outer;
    return var;
}

static Var *flexible_var(const Search *s, Term term)
{
    Var *var = var_of(s, term);
    return var && var->is_flexible ? var : NULL;
}

static Term resolve(const Search *s, Term term)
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

static bool same_var(const Search *s, Term a, Term b)
{
    return is_var(s, a) && is_var(s, b) && a.value.as_type == b.value.as_type && var_of(s, a) == var_of(s, b);
}

static Term declared_bound(const Search *s, Term term, bool is_upper)
{
    const Var *var = var_of(s, term);
    const Type *declared = term.value.as_type;
    if (!declared)
        return term_of(s, is_upper ? s->cx->types.Any : s->cx->types.Bottom, NULL);
    return term_of(s, is_upper ? declared->upper : declared->lower, var ? var->outer : NULL);
}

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

static bool below_bounds(Search *s, const Goal *goal)
{
    if (!goal->bounds)
        return solve(s, goal->next);
    Goal rest = *goal;
    rest.bounds = goal->bounds->next;
    return solve_as(s, goal, subtype, goal->a, goal->bounds->term, &rest);
}

static bool above_bounds(Search *s, const Goal *goal)
{
    if (!goal->bounds)
        return solve(s, goal->next);
    Goal rest = *goal;
    rest.bounds = goal->bounds->next;
    return solve_as(s, goal, subtype, goal->bounds->term, goal->a, &rest);
}

static bool add_lower(Search *s, const Goal *goal, Var *var, Term term)
{
    while (is_var(s, term) && escapes(s, term, var))
        term = resolve(s, declared_bound(s, term, true));
    Bound bound = {term, var->lowers};
    var->lowers = &bound;
    var->covariant_uses += goal->in_tuple;
    bool holds = solve(s, &(Goal){below_bounds, term, .level = goal->level, .bounds = var->uppers, .next = goal->next});
    var->covariant_uses -= goal->in_tuple;
    var->lowers = bound.next;
    return holds;
}

static bool add_upper(Search *s, const Goal *goal, Var *var, Term term)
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

static bool set_exact(Search *s, const Goal *goal, Var *var, Term term)
{
    if (escapes(s, term, var) || mentions_var(s, term, var))
        return false;
    var->exact = term;
    Goal below = {below_bounds, term, .level = goal->level, .bounds = var->uppers, .next = goal->next};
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

// A type as a value's `typeof`: Type{Int} gives DataType.
static Term widen_to_kind(const Search *s, Term term)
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
    return solve_as(s, goal, equal, goal->a, widen_to_kind(s, goal->bounds->term), &rest);
}

static bool check_diagonal(Search *s, const Goal *goal)
{
    const Var *var = goal->b.scope;
    if (var->covariant_uses < 2 || !var->lowers || var->exact.value.type || !is_diagonal(s, var))
        return solve(s, goal->next);
    Term first = widen_to_kind(s, var->lowers->term);
    return is_leaf(s, first) && solve(s, &(Goal){lowers_equal, first, .level = goal->level, .bounds = var->lowers->next,
                                                 .next = goal->next});
}

// ---- `where`

static bool open_left(Search *s, const Goal *goal, Term a, Term b)
{
    Var var = {.where = a.value.as_type, .outer = a.scope, .level = goal->level, .serial = s->depth};
    return solve_as(s, goal, subtype, term_of(s, var.where->body, &var), b, goal->next);
}

static bool open_right(Search *s, const Goal *goal, Term a, Term b)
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
    return solve_as(s, goal, subtype, a, term_of(s, where->body, &var), &diagonal);
}

// ---- Unions

static bool members_in_turn(Search *s, const Goal *goal)
{
    const Type *type = goal->a.value.as_type;
    if (goal->index == type->member_count)
        return solve(s, goal->next);
    Goal rest = *goal;
    rest.index++;
    return solve_as(s, goal, subtype, term_of(s, type->members[goal->index], goal->a.scope), goal->b, &rest);
}

static bool every_member(Search *s, const Goal *goal, Term a, Term b)
{
    const Type *type = a.value.as_type;
    // Inside an invariant parameter, one choice of the variables must serve all members. Outside, each has its own.
    if (goal->level > 0)
        return solve(s, &(Goal){members_in_turn, a, b, goal->level, false, .next = goal->next});
    for (int i = 0; i < type->member_count; i++)
        if (!solve_as(s, goal, subtype, term_of(s, type->members[i], a.scope), b, goal->next))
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
                solve_as(s, goal, subtype, a, term_of(s, member, b.scope), goal->next))
                return true;
        }
    if (is_var(s, a))
        return solve_as(s, goal, subtype, declared_bound(s, a, true), b, goal->next);
    Type *cases = a.value.as_type->is_concrete ? NULL : distribute(s->cx, a.value.as_type);
    return cases && solve_as(s, goal, subtype, term_of(s, cases, a.scope), b, goal->next);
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
    return set_exact(s, goal, var_of(s, unknown), known);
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
        // A long run of one type against a Vararg teaches nothing new.
        if (i >= tuple_fixed_count(cx, b) + 2 && x.bits == tuple_element(cx, a, i - 1).bits)
            continue;
        Goal rest = *goal;
        rest.index = i + 1;
        return solve_as(s, goal, subtype, (Term){x, goal->a.scope, 0}, (Term){y, goal->b.scope, 0}, &rest);
    }
    return solve(s, goal->next);
}

// ---- Declared types

static bool params_equal(Search *s, const Goal *goal)
{
    const Type *a = goal->a.value.as_type, *b = goal->b.value.as_type;
    if (goal->index == a->param_count)
        return solve(s, goal->next);
    Goal rest = *goal;
    rest.index++;
    Term x = {a->params[goal->index], goal->a.scope, 0}, y = {b->params[goal->index], goal->b.scope, 0};
    return solve(s, &(Goal){equal, x, y, goal->level + 1, .next = &rest});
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
        return solve_as(s, goal, subtype, term_of(s, instances, NULL), b, goal->next);
    }
    x = type_ancestor(cx, x, y->name);
    if (!x)
        return false;
    if (is_tuple_type(cx, x))
        return subtype_tuples(s, goal, a, b);
    return solve(s, &(Goal){params_equal, term_of(s, x, a.scope), b, goal->level, .next = goal->next});
}

// ---- The two relations

static bool subtype_vars(Search *s, const Goal *goal, Term a, Term b)
{
    if (same_var(s, a, b))
        return a.plus == b.plus && solve(s, goal->next);
    Var *left = flexible_var(s, a), *right = flexible_var(s, b);
    // The bounds of a variable mention only earlier ones, so they form no cycle.
    if (left && (!right || left->serial > right->serial))
        return add_upper(s, goal, left, b);
    if (right)
        return add_lower(s, goal, right, a);
    if (is_var(s, a) && is_var(s, b) && solve_as(s, goal, subtype, a, declared_bound(s, b, false), goal->next))
        return true;
    if (!is_var(s, a))
        return solve_as(s, goal, subtype, a, declared_bound(s, b, false), goal->next);
    if (b.value.type == s->cx->types.Union)
        return some_member(s, goal, a, b);
    return solve_as(s, goal, subtype, declared_bound(s, a, true), b, goal->next);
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
        return open_left(s, goal, a, b);
    switch (b.value.as_type->kind) {
    case TYPE_WHERE: return open_right(s, goal, a, b);
    case TYPE_UNION: return some_member(s, goal, a, b);
    case TYPE_DATA: return subtype_data(s, goal, a, b);
    default: return false;
    }
}

static bool is_closed_type(Term term)
{
    return term.value.type->is_kind && !term.value.as_type->has_free_vars;
}

static bool subtype(Search *s, const Goal *goal)
{
    Term a = resolve(s, goal->a), b = resolve(s, goal->b);
    if (is_closed_type(a) && is_closed_type(b) && a.value.as_type == b.value.as_type)
        return solve(s, goal->next);
    return subtype_step(s, goal, a, b);
}

static bool equal(Search *s, const Goal *goal)
{
    Context *cx = s->cx;
    Term a = resolve(s, goal->a), b = resolve(s, goal->b);
    if (same_var(s, a, b))
        return a.plus == b.plus && solve(s, goal->next);
    Var *left = flexible_var(s, a), *right = flexible_var(s, b);
    if (right && !b.plus && (!left || a.plus || right->serial > left->serial))
        return set_exact(s, goal, right, a);
    if (left && !a.plus)
        return set_exact(s, goal, left, b);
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
                   solve(s, &(Goal){params_equal, a, b, goal->level, .next = goal->next});
    }
    Goal backwards = {subtype, b, a, goal->level, .next = goal->next};
    return solve(s, &(Goal){subtype, a, b, goal->level, .next = &backwards});
}

// ---- Entry points

typedef enum { NO, YES, UNSURE } Answer;

// Settles the common cases from the declarations' names alone.
static Answer answer_quickly(Context *cx, Type *a, Type *b)
{
    if (a == b || b == cx->types.Any)
        return YES;
    const Type *body = type_unwrap(b);
    if (a->kind != TYPE_DATA || body->kind != TYPE_DATA || a->is_kind || body->is_kind)
        return UNSURE;
    if (!typename_descends(a->name, body->name))
        return NO;
    if (b == body->name->wrapper)
        return YES;
    return a->is_concrete && b->is_concrete && !b->param_count ? NO : UNSURE;
}

bool type_is_subtype(Context *cx, Type *a, Type *b)
{
    Answer answer = answer_quickly(cx, a, b);
    if (answer != UNSURE)
        return answer == YES;
    if (a->kind == TYPE_VARARG || b->kind == TYPE_VARARG)
        return a->kind == b->kind && type_is_subtype(cx, a->element, b->element);
    if (b->kind == TYPE_UNION && a->is_concrete) {
        for (int i = 0; i < b->member_count; i++)
            if (type_is_subtype(cx, a, b->members[i]))
                return true;
        return false;
    }
    Search s = {.cx = cx};
    return solve(&s, &(Goal){subtype, term_of(&s, a, NULL), term_of(&s, b, NULL), .level = 0});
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
        return solve(&s, &(Goal){params_equal, term_of(&s, a, NULL), term_of(&s, b, NULL), .level = 0});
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
    return solve(s, &(Goal){below_bounds, term, .bounds = var->uppers});
}

// The least type that a flexible variable can be.
static Value value_of_var(Search *s, const Var *var)
{
    if (var->exact.value.type)
        return close_term(s, var->exact);
    Value least = NO_VALUE;
    for (const Bound *bound = var->lowers; bound; bound = bound->next) {
        Term kind = widen_to_kind(s, bound->term);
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
        if (widest->has_free_vars ? answer_quickly(cx, types[i], widest) == NO : !type_is_subtype(cx, types[i], widest))
            return false;
    }
    if (!static_count)
        return true;

    // The call's tuple type is needed only for now, so it is not interned.
    Value *params = mem_alloc(sizeof(Value) * (size_t)count);
    for (int i = 0; i < count; i++)
        params[i] = value_type(cx, types[i]);
    Type call = {.kind = TYPE_DATA, .name = tuple->name, .params = params, .param_count = count};
    Search s = {.cx = cx, .statics = statics};
    Goal record = {record_statics, .index = static_count};
    bool matches = solve(
        &s, &(Goal){subtype, term_of(&s, &call, NULL), term_of(&s, signature, NULL), .next = statics ? &record : NULL});
    free(params);
    return matches;
}
