// type_vars.c: finding and replacing the variables in a type.
#include "object/type_parts.h"

enum { FEW_PARAMS = 8 };

bool type_mentions(const Context *cx, const Type *type, const Type *var)
{
    if (!type || !type->has_free_vars)
        return false;
    switch (type->kind) {
    case TYPE_VAR: return type == var;
    case TYPE_WHERE:
        return type_mentions(cx, type->var->lower, var) || type_mentions(cx, type->var->upper, var) ||
               (type->var != var && type_mentions(cx, type->body, var));
    case TYPE_VARARG:
        return type_mentions(cx, type->element, var) || type_mentions(cx, param_type(cx, type->length), var);
    case TYPE_UNION:
        for (int i = 0; i < type->member_count; i++)
            if (type_mentions(cx, type->members[i], var))
                return true;
        return false;
    default:
        for (int i = 0; i < type->param_count; i++)
            if (type_mentions(cx, param_type(cx, type->params[i]), var))
                return true;
        return false;
    }
}

int type_covariant_uses(const Context *cx, const Type *type, const Type *var)
{
    if (!type || !type->has_free_vars)
        return 0;
    int uses = 0;
    switch (type->kind) {
    case TYPE_VAR: return type == var;
    case TYPE_WHERE: return type->var == var ? 0 : type_covariant_uses(cx, type->body, var);
    case TYPE_VARARG: return 2 * type_covariant_uses(cx, type->element, var);
    case TYPE_UNION:
        for (int i = 0; i < type->member_count; i++) {
            int in_member = type_covariant_uses(cx, type->members[i], var);
            uses = MAX_OF(uses, in_member);
        }
        return uses;
    default:
        for (int i = 0; is_tuple_type(cx, type) && i < type->param_count; i++)
            uses += type_covariant_uses(cx, param_type(cx, type->params[i]), var);
        return uses;
    }
}

bool type_uses_invariantly(const Context *cx, const Type *type, const Type *var)
{
    if (!type || !type->has_free_vars)
        return false;
    switch (type->kind) {
    case TYPE_VAR: return false;
    case TYPE_WHERE:
        return type_uses_invariantly(cx, type->var->upper, var) ||
               (type->var != var && type_uses_invariantly(cx, type->body, var));
    case TYPE_VARARG: return type_uses_invariantly(cx, type->element, var) || param_type(cx, type->length) == var;
    case TYPE_UNION:
        for (int i = 0; i < type->member_count; i++)
            if (type_uses_invariantly(cx, type->members[i], var))
                return true;
        return false;
    default:
        if (!is_tuple_type(cx, type))
            return type_mentions(cx, type, var);
        for (int i = 0; i < type->param_count; i++)
            if (type_uses_invariantly(cx, param_type(cx, type->params[i]), var))
                return true;
        return false;
    }
}

// ---- Closing

typedef VEC(Type *) Vars;

// Appends the variables in `type`, bound or not, each after those that its bounds mention.
static void gather_vars(const Context *cx, Type *type, Vars *vars)
{
    if (!type || !type->has_free_vars)
        return;
    switch (type->kind) {
    case TYPE_VAR:
        vec_each(var, vars)
            if (var == type)
                return;
        gather_vars(cx, type->lower, vars);
        gather_vars(cx, type->upper, vars);
        vec_push(vars, type);
        break;
    case TYPE_WHERE:
        gather_vars(cx, type->var, vars);
        gather_vars(cx, type->body, vars);
        break;
    case TYPE_VARARG:
        gather_vars(cx, type->element, vars);
        gather_vars(cx, param_type(cx, type->length), vars);
        break;
    case TYPE_UNION:
        for (int i = 0; i < type->member_count; i++)
            gather_vars(cx, type->members[i], vars);
        break;
    default:
        for (int i = 0; i < type->param_count; i++)
            gather_vars(cx, param_type(cx, type->params[i]), vars);
    }
}

Type *type_close(Context *cx, Type *type)
{
    Vars vars = {0};
    gather_vars(cx, type, &vars);
    while (vars.count)
        type = type_where_used(cx, vec_pop(&vars), type);
    vec_free(&vars);
    return type;
}

// ---- Substituting

// Inner entries hide outer ones.
typedef struct Replacements {
    Type *const *vars;
    const Value *values;
    int count;
    const struct Replacements *outer;
} Replacements;

static Value replace(Context *cx, Value term, const Replacements *with);

bool check_is_type(Context *cx, const char *where, Value value)
{
    if (value.type->is_kind || value.type == cx->types.TypeVar)
        return true;
    throw_type_error(cx, where, cx->types.Type, value);
    return false;
}

static Type *replace_type(Context *cx, const char *where, Type *type, const Replacements *with)
{
    Value result = replace(cx, value_type(cx, type), with);
    return result.type && check_is_type(cx, where, result) ? result.as_type : NULL;
}

static bool would_capture(const Context *cx, const Type *var, const Replacements *with)
{
    for (; with; with = with->outer)
        for (int i = 0; i < with->count; i++)
            if (type_mentions(cx, param_type(cx, with->values[i]), var))
                return true;
    return false;
}

static Type *replace_in_where(Context *cx, Type *type, const Replacements *with)
{
    Type *var = type->var;
    Type *lower = replace_type(cx, "TypeVar", var->lower, with);
    Type *upper = lower ? replace_type(cx, "TypeVar", var->upper, with) : NULL;
    if (!upper)
        return NULL;
    if (lower != var->lower || upper != var->upper || would_capture(cx, var, with))
        var = type_var(cx, var->var_name, lower, upper);
    Value renamed = value_type(cx, var);
    Type *body = replace_type(cx, "UnionAll", type->body, &(Replacements){&type->var, &renamed, 1, with});
    return body ? type_where_used(cx, var, body) : NULL;
}

static Type *replace_in_union(Context *cx, Type *type, const Replacements *with)
{
    Type **members = mem_alloc(sizeof(Type *) * (size_t)type->member_count);
    int done = 0;
    while (done < type->member_count && (members[done] = replace_type(cx, "Union", type->members[done], with)))
        done++;
    Type *result = done == type->member_count ? type_union(cx, members, done) : NULL;
    free(members);
    return result;
}

static Type *replace_in_vararg(Context *cx, Type *type, const Replacements *with)
{
    Type *element = replace_type(cx, "Vararg", type->element, with);
    return element ? type_vararg(cx, element, replace(cx, type->length, with)) : NULL;
}

static Type *replace_in_data(Context *cx, Type *type, const Replacements *with)
{
    int count = type->param_count, done = 0;
    Value few[FEW_PARAMS] = {0};
    Value *params = count <= FEW_PARAMS ? few : mem_alloc(sizeof(Value) * (size_t)count);
    while (done < count && (params[done] = replace(cx, type->params[done], with)).type)
        done++;
    Type *result = done == count ? type_data(cx, type->name, params, count) : NULL;
    if (params != few)
        free(params);
    return result;
}

static Value replace(Context *cx, Value term, const Replacements *with)
{
    if (!param_is_open(cx, term))
        return term;
    Type *type = term.as_type;
    switch (type->kind) {
    case TYPE_VAR:
        for (; with; with = with->outer)
            for (int i = with->count - 1; i >= 0; i--)
                if (with->vars[i] == type)
                    return with->values[i].type ? with->values[i] : term;
        return term;
    case TYPE_WHERE: type = replace_in_where(cx, type, with); break;
    case TYPE_UNION: type = replace_in_union(cx, type, with); break;
    case TYPE_VARARG: type = replace_in_vararg(cx, type, with); break;
    default: type = replace_in_data(cx, type, with);
    }
    return type ? value_type(cx, type) : NO_VALUE;
}

Type *type_substitute(Context *cx, Type *type, Type *const *vars, const Value *values, int count)
{
    Value result = replace(cx, value_type(cx, type), &(Replacements){vars, values, count, NULL});
    if (!result.type || !(is_type_term(cx, result) || check_is_type(cx, "Type", result)))
        return NULL;
    return result.as_type;
}
