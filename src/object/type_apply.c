// type_apply.c: T{params...}, with the checks that a program's own parameters need.
#include "object/type_parts.h"

static bool is_plain_param(Context *cx, Value value)
{
    Type *type = value.type;
    if (type->is_bits || type == cx->types.Symbol || type == cx->types.Module)
        return true;
    if (!is_tuple_type(cx, type) && !is_named_tuple_type(cx, type))
        return false;
    bool is_plain = true;
    for (int i = 0; is_plain && i < type->field_count; i++) {
        Value item = struct_field(cx, value, i);
        is_plain = is_plain_param(cx, item);
        release(cx, item);
    }
    return is_plain;
}

static bool check_param(Context *cx, Value param)
{
    return is_plain_param(cx, param) || check_is_type(cx, "Type", param);
}

static Type *apply_tuple(Context *cx, const Value *params, int count)
{
    for (int i = 0; i < count; i++) {
        bool is_vararg = params[i].type == cx->types.TypeofVararg;
        if (is_vararg && i < count - 1) {
            throw_error(cx, "Vararg is allowed only as the last parameter of a Tuple");
            return NULL;
        }
        if (!is_vararg && !check_param(cx, params[i]))
            return NULL;
    }
    return type_data(cx, cx->types.Tuple->name, params, count);
}

static Type *apply_union(Context *cx, const Value *params, int count)
{
    for (int i = 0; i < count; i++)
        if (!check_is_type(cx, "Union", params[i]))
            return NULL;
    Type **members = mem_alloc(sizeof(Type *) * (size_t)count);
    for (int i = 0; i < count; i++)
        members[i] = params[i].as_type;
    Type *type = type_union(cx, members, count);
    free(members);
    return type;
}

static Type *apply_vararg(Context *cx, Type *vararg, const Value *params, int count)
{
    bool is_bare = vararg == cx->types.Vararg;
    if (count > is_bare + !vararg->length.type) {
        throw_error(cx, "too many parameters for Vararg");
        return NULL;
    }
    if (!is_bare)
        return type_vararg(cx, vararg->element, params[0]);
    if (!check_is_type(cx, "Vararg", params[0]))
        return NULL;
    return type_vararg(cx, params[0].as_type, count == 2 ? params[1] : NO_VALUE);
}

static bool check_names(Context *cx, Type *type)
{
    Value names = type->params[0];
    if (param_is_open(cx, names))
        return true;
    int count = type_field_count(cx, type);
    if (!is_tuple_type(cx, names.type) || count < 0) {
        throw_type_error(cx, "NamedTuple", cx->types.Tuple, names);
        return false;
    }
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            if (type_field_name(cx, type, i) == type_field_name(cx, type, j)) {
                throw_error(cx, "duplicate field name in NamedTuple: \"%s\" is not unique",
                            type_field_name(cx, type, i)->text);
                return false;
            }
    const Type *elements = param_type(cx, type->params[1]);
    if (elements && is_tuple_type(cx, elements) && !tuple_vararg(cx, elements) && elements->param_count != count) {
        throw_error(cx, "NamedTuple names and field types must have matching lengths");
        return false;
    }
    return true;
}

static void throw_out_of_bounds(Context *cx, Type *type, Type *var, Value param)
{
    Type *body = type_unwrap(type);
    Value fields[] = {value_symbol(cx, body->kind == TYPE_DATA ? body->name->name : symbol_of(cx, "UnionAll")),
                      string_of(cx, var->var_name->text), value_type(cx, var), param};
    throw_new(cx, "TypeError", fields, COUNT_OF(fields));
    release(cx, fields[1]);
}

// Checks params[index] against its bounds, which may mention the variables before it.
static bool check_bounds(Context *cx, Type *type, Type *const *vars, const Value *params, int index)
{
    Type *var = vars[index];
    Value param = params[index];
    if (var_is_unbounded(cx, var) || param_is_open(cx, param))
        return true;
    Type *lower = type_substitute(cx, var->lower, vars, params, index);
    Type *upper = lower ? type_substitute(cx, var->upper, vars, params, index) : NULL;
    if (!upper)
        return false;
    if (param.type->is_kind && (lower->has_free_vars || type_is_subtype(cx, lower, param.as_type)) &&
        (upper->has_free_vars || type_is_subtype(cx, param.as_type, upper)))
        return true;
    throw_out_of_bounds(cx, type, type_var(cx, var->var_name, lower, upper), param);
    return false;
}

static Type *throw_too_many(Context *cx, Type *type, Type *rest)
{
    if (rest == type) {
        throw_type_error(cx, "Type{...} expression", cx->types.UnionAll, value_type(cx, type));
        return NULL;
    }
    Text name = {0};
    type_print(&name, cx, type);
    throw_error(cx, "too many parameters for type `%s`", text_string(&name));
    text_free(&name);
    return NULL;
}

static Type *apply_where(Context *cx, Type *type, const Value *params, int count)
{
    Type *body = type;
    for (int i = 0; i < count; i++, body = body->body)
        if (body->kind != TYPE_WHERE)
            return throw_too_many(cx, type, body);
    Type *vars[count];
    body = type;
    for (int i = 0; i < count; i++, body = body->body) {
        vars[i] = body->var;
        if (!check_param(cx, params[i]) || !check_bounds(cx, type, vars, params, i))
            return NULL;
    }
    Type *result = body->kind == TYPE_DATA && body->name->wrapper == type
                       ? type_data(cx, body->name, params, count)
                       : type_substitute(cx, body, vars, params, count);
    if (result && is_named_tuple_type(cx, type_unwrap(result)) && !check_names(cx, type_unwrap(result)))
        return NULL;
    return result;
}

Type *type_apply(Context *cx, Type *type, const Value *params, int count)
{
    if (type == cx->types.Tuple)
        return apply_tuple(cx, params, count);
    if (type == cx->types.Union)
        return apply_union(cx, params, count);
    if (!count)
        return type;
    if (type->kind == TYPE_VARARG)
        return apply_vararg(cx, type, params, count);
    return apply_where(cx, type, params, count);
}

Type *type_apply1(Context *cx, Type *type, Type *param)
{
    Value value = value_type(cx, param);
    return type_apply(cx, type, &value, 1);
}
