// type_meet.c: the intersection and the join of two types.
//
// An intersection may be too wide: it forgets that two places share a variable,
// unless the result is concrete enough to be checked against both sides.
#include "object/type_parts.h"

enum { DEEPEST_MEET = 12 };

static Type *intersect(Context *cx, Type *a, Type *b, int depth);

// Whether no other type but Union{} is a subtype of it.
static bool is_leaf(const Context *cx, const Type *type)
{
    if (is_type_of_type(cx, type))
        return !type->has_free_vars;
    if (!is_tuple_type(cx, type))
        return type->is_concrete && !type->is_kind;
    for (int i = 0; i < type->param_count; i++)
        if (!type->params[i].type->is_kind || !is_leaf(cx, type->params[i].as_type))
            return false;
    return true;
}

static Type *closed_element(Context *cx, const Type *tuple, int index)
{
    Type *element = param_type(cx, tuple_element(cx, tuple, index));
    return element ? type_close(cx, element) : NULL;
}

static Type *intersect_union(Context *cx, Type *a, Type *b, int depth)
{
    Type *result = cx->types.Bottom;
    for (int i = 0; i < a->member_count; i++)
        result = type_union(cx, (Type *[]){result, intersect(cx, type_close(cx, a->members[i]), b, depth)}, 2);
    return result;
}

static Type *intersect_tuples(Context *cx, Type *a, Type *b, int depth)
{
    int fixed_a = tuple_fixed_count(cx, a), fixed_b = tuple_fixed_count(cx, b), fixed = MAX_OF(fixed_a, fixed_b);
    if ((fixed_a < fixed && !tuple_vararg(cx, a)) || (fixed_b < fixed && !tuple_vararg(cx, b)))
        return cx->types.Bottom;
    int count = fixed + (tuple_vararg(cx, a) && tuple_vararg(cx, b));
    Value *params = mem_alloc(sizeof(Value) * (size_t)count);
    for (int i = 0; i < count; i++) {
        Type *x = closed_element(cx, a, i), *y = closed_element(cx, b, i);
        if (!x || !y) {
            Value of_a = tuple_element(cx, a, i), of_b = tuple_element(cx, b, i);
            params[i] = x ? of_b : y || value_egal(of_a, of_b) ? of_a : value_type(cx, cx->types.Bottom);
            continue;
        }
        Type *element = intersect(cx, x, y, depth);
        params[i] = value_type(cx, i < fixed ? element : type_vararg(cx, element, NO_VALUE));
    }
    Type *result = type_data(cx, a->name, params, count);
    free(params);
    return result;
}

static bool may_equal(Context *cx, Value open, Value closed)
{
    Type *type = open.as_type;
    if (!closed.type->is_kind)
        return type->kind == TYPE_VAR && type->upper == cx->types.Any;
    return type_is_subtype(cx, type_of_type(cx, closed.as_type), type_close(cx, type_of_type(cx, type)));
}

// What `param` must become to equal `other` too: itself if nothing is learnt, NO_VALUE if it cannot.
static Value narrow_param(Context *cx, Value param, Value other, int depth)
{
    bool is_open = param_is_open(cx, param), other_is_open = param_is_open(cx, other);
    if (!is_open && !other_is_open) {
        bool are_types = param.type->is_kind && other.type->is_kind;
        return (are_types ? type_equal(cx, param.as_type, other.as_type) : value_egal(param, other)) ? param : NO_VALUE;
    }
    if (!is_open)
        return may_equal(cx, other, param) ? param : NO_VALUE;
    if (!other_is_open)
        return may_equal(cx, param, other) ? other : NO_VALUE;
    Type *x = param.as_type, *y = other.as_type;
    if (x->kind == TYPE_DATA && y->kind == TYPE_DATA && x->name != y->name)
        return NO_VALUE;
    if (x->kind != TYPE_VAR || x->upper->has_free_vars || x->lower != cx->types.Bottom)
        return param;
    if (y->kind != TYPE_VAR)
        return var_is_unbounded(cx, x) && !type_mentions(cx, y, x) ? other : param;
    Type *upper = intersect(cx, x->upper, type_close(cx, y->upper), depth);
    if (upper == x->upper)
        return param;
    return value_type(cx, upper->kind == TYPE_BOTTOM ? upper : type_var(cx, x->var_name, x->lower, upper));
}

// `a` is declared below `b`: fixes the variables of `a` that the parameters of `b` decide.
static Type *intersect_related(Context *cx, Type *a, Type *b, int depth)
{
    for (int i = 0; i < b->param_count; i++) {
        Type *ancestor = type_ancestor(cx, a, b->name);
        if (!ancestor)
            return cx->types.Bottom;
        Value param = ancestor->params[i], narrowed = narrow_param(cx, param, b->params[i], depth);
        if (!narrowed.type)
            return cx->types.Bottom;
        if (param.type != cx->types.TypeVar || narrowed.bits == param.bits)
            continue;
        a = type_substitute(cx, a, &param.as_type, &narrowed, 1);
        if (!a)
            release(cx, exception_take(cx));
        if (!a || a->kind != TYPE_DATA)
            return cx->types.Bottom;
    }
    return type_close(cx, a);
}

static Type *intersect_data(Context *cx, Type *a, Type *b, int depth)
{
    if (a->is_kind || b->is_kind) {
        Type *other = a->is_kind ? b : a;
        return is_type_of_type(cx, other) ? type_close(cx, other) : cx->types.Bottom;
    }
    if (is_tuple_type(cx, a) && is_tuple_type(cx, b))
        return intersect_tuples(cx, a, b, depth);
    if (typename_descends(a->name, b->name))
        return intersect_related(cx, a, b, depth);
    return typename_descends(b->name, a->name) ? intersect_related(cx, b, a, depth) : cx->types.Bottom;
}

static Type *intersect(Context *cx, Type *a, Type *b, int depth)
{
    if (type_is_subtype(cx, a, b))
        return a;
    if (type_is_subtype(cx, b, a))
        return b;
    if (is_leaf(cx, a) || is_leaf(cx, b))
        return cx->types.Bottom;
    Type *x = type_unwrap(a), *y = type_unwrap(b);
    if (x->kind == TYPE_UNION)
        return intersect_union(cx, x, b, depth);
    if (y->kind == TYPE_UNION)
        return intersect_union(cx, y, a, depth);
    if (x->kind != TYPE_DATA || y->kind != TYPE_DATA || depth > DEEPEST_MEET)
        return a;
    Type *result = intersect_data(cx, x, y, depth + 1);
    if (is_leaf(cx, result) && !(type_is_subtype(cx, result, a) && type_is_subtype(cx, result, b)))
        return cx->types.Bottom;
    return result;
}

Type *type_intersect(Context *cx, Type *a, Type *b)
{
    return intersect(cx, type_close(cx, a), type_close(cx, b), 0);
}

// ---- Joining

static Type *join_elements(Context *cx, const Type *tuple, int from, int to, Type *joined)
{
    for (int i = from; i < MIN_OF(to, tuple->param_count); i++) {
        Type *element = closed_element(cx, tuple, i);
        joined = type_join(cx, joined, element ? element : cx->types.Any);
    }
    return joined;
}

static Type *join_tuples(Context *cx, Type *a, Type *b)
{
    int fixed = MIN_OF(tuple_fixed_count(cx, a), tuple_fixed_count(cx, b));
    int count = fixed + (a->param_count > fixed || b->param_count > fixed);
    Type **elements = mem_alloc(sizeof(Type *) * (size_t)count);
    for (int i = 0; i < count; i++) {
        int to = i < fixed ? i + 1 : INT32_MAX;
        Type *element = join_elements(cx, b, i, to, join_elements(cx, a, i, to, cx->types.Bottom));
        elements[i] = i < fixed ? element : type_vararg(cx, element, NO_VALUE);
    }
    Type *result = type_tuple(cx, elements, count);
    free(elements);
    return result;
}

// Two types of one declaration: keeps the parameters on which they agree.
static Type *join_params(Context *cx, Type *a, Type *b)
{
    int count = a->param_count;
    if (!count)
        return a->name->wrapper;
    Value params[count];
    Type *const *vars = a->name->vars;
    for (int i = 0; i < count; i++) {
        params[i] = a->params[i];
        if (!param_is_open(cx, params[i]) && value_egal(params[i], b->params[i]))
            continue;
        Type *upper = type_substitute(cx, vars[i]->upper, vars, params, i);
        if (!upper)
            release(cx, exception_take(cx));
        bool is_same = !upper || upper == vars[i]->upper;
        params[i] = value_type(cx, is_same ? vars[i] : type_var(cx, vars[i]->var_name, cx->types.Bottom, upper));
    }
    return type_close(cx, type_data(cx, a->name, params, count));
}

static Type *join_members(Context *cx, Type *type, Type *joined)
{
    for (int i = 0; i < type->member_count; i++)
        joined = type_join(cx, joined, type->members[i]);
    return joined;
}

Type *type_join(Context *cx, Type *a, Type *b)
{
    a = type_close(cx, a);
    b = type_close(cx, b);
    if (type_is_subtype(cx, a, b))
        return b;
    if (type_is_subtype(cx, b, a))
        return a;
    Type *x = type_unwrap(a), *y = type_unwrap(b);
    if (x->kind == TYPE_UNION)
        return type_join(cx, join_members(cx, x, cx->types.Bottom), b);
    if (y->kind == TYPE_UNION)
        return type_join(cx, a, join_members(cx, y, cx->types.Bottom));
    if (x->kind != TYPE_DATA || y->kind != TYPE_DATA)
        return cx->types.Any;
    if (is_tuple_type(cx, x) && is_tuple_type(cx, y))
        return join_tuples(cx, x, y);
    while (!typename_descends(y->name, x->name))
        x = type_super(cx, x);
    y = type_ancestor(cx, y, x->name);
    return y ? join_params(cx, x, y) : cx->types.Any;
}
