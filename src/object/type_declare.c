// type_declare.c: declarations, and what they say about their types' supertypes and fields.
//
// Supertypes are worked out on demand, because `A{T} <: B{A{Vector{T}}}` has no end.
#include "object/module.h"
#include "object/type_parts.h"

TypeName *typename_new(Context *cx, Module *module, Symbol *symbol, Type **vars, int var_count, bool is_abstract,
                       bool is_mutable)
{
    TypeName *name = ARENA_NEW(&cx->arena, TypeName);
    *name = (TypeName){.name = symbol,
                       .module = module,
                       .hash = hash_mix(hash_mix(0, module->name->hash), symbol->hash),
                       .vars = arena_copy(&cx->arena, vars, sizeof(Type *) * (size_t)var_count),
                       .var_count = var_count,
                       .super = cx->types.Any,
                       .answers_before = cx->answers.count,
                       .is_abstract = is_abstract,
                       .is_mutable = is_mutable};
    if (!var_count) {
        name->wrapper = type_data_new(cx, name, NULL, 0);
        name->wrapper->is_concrete = !is_abstract;
        return name;
    }
    Value params[var_count];
    for (int i = 0; i < var_count; i++)
        params[i] = value_type(cx, vars[i]);
    Type *wrapper = type_data(cx, name, params, var_count);
    for (int i = var_count - 1; i >= 0; i--)
        wrapper = type_where(cx, vars[i], wrapper);
    name->wrapper = wrapper;
    return name;
}

static const char *why_not_a_supertype(const Context *cx, const TypeName *name, const Type *super)
{
    if (super->kind != TYPE_DATA)
        return "can only subtype data types";
    if (typename_descends(super->name, name))
        return "a type cannot subtype itself";
    if (!super->name->is_abstract)
        return "can only subtype abstract types";
    if (is_type_of_type(cx, super))
        return "cannot add subtypes to Type";
    return NULL;
}

bool typename_set_super(Context *cx, TypeName *name, Type *super)
{
    const char *fault = why_not_a_supertype(cx, name, super);
    if (fault) {
        throw_error(cx, "invalid subtyping in definition of %s: %s.", name->name->text, fault);
        return false;
    }
    // Any comparison since the declaration may have taken its supertype to be Any.
    cx->answers.era += super != name->super && cx->answers.count != name->answers_before;
    name->super = super;
    name->is_complete |= name->is_abstract;
    return true;
}

static bool finish(Context *cx, TypeName *name)
{
    name->is_complete = true;
    if (name->wrapper->is_concrete)
        layout_request(cx, name->wrapper);
    layout_retry_waiting(cx);
    return true;
}

bool typename_complete(Context *cx, TypeName *name, const Field *fields, int field_count, int always_set)
{
    for (int i = 0; i < field_count; i++) {
        if (!check_is_type(cx, name->name->text, value_type(cx, fields[i].type)))
            return false;
        for (int j = 0; j < i; j++)
            if (fields[i].name == fields[j].name) {
                throw_error(cx, "duplicate field name: \"%s\" is not unique", fields[i].name->text);
                return false;
            }
    }
    name->fields = arena_copy(&cx->arena, fields, sizeof(Field) * (size_t)field_count);
    name->field_count = field_count;
    name->always_set = always_set;
    for (int i = 0; i < field_count; i++)
        name->fields[i].is_const |= !name->is_mutable;
    return finish(cx, name);
}

bool typename_complete_primitive(Context *cx, TypeName *name, int size)
{
    if (size <= 0) {
        throw_error(cx, "invalid number of bits in primitive type %s", name->name->text);
        return false;
    }
    name->primitive_size = size;
    return finish(cx, name);
}

Value function_new(Context *cx, Module *module, Symbol *name)
{
    Text text = {0};
    text_format(&text, "#%s", name->text);
    TypeName *declared = typename_new(cx, module, symbol_intern(cx, text.data, text.length), NULL, 0, false, false);
    text_free(&text);
    declared->super = cx->types.Function;
    declared->function_name = name;
    declared->is_complete = true;
    layout_request(cx, declared->wrapper);
    return (Value){.type = declared->wrapper};
}

// ---- Supertypes

// A part of a declaration, with the parameters of `type` filled in; `otherwise` if they make no sense there.
static Type *instantiate(Context *cx, const Type *type, Type *part, Type *otherwise)
{
    if (!part->has_free_vars || !type->name->var_count)
        return part;
    Type *result = type_substitute(cx, part, type->name->vars, type->params, type->name->var_count);
    if (result)
        return result;
    release(cx, exception_take(cx));
    return otherwise;
}

Type *type_super(Context *cx, Type *type)
{
    if (type->super)
        return type->super;
    Type *super = instantiate(cx, type, type->name->super, cx->types.Any);
    if (type->name->is_complete)
        type->super = super;
    return super;
}

TypeName *typename_parent(const TypeName *name)
{
    return name->super->name != name ? name->super->name : NULL;
}

bool typename_descends(const TypeName *name, const TypeName *ancestor)
{
    while (name && name != ancestor)
        name = typename_parent(name);
    return name;
}

Type *type_ancestor(Context *cx, Type *type, const TypeName *name)
{
    if (type->name != name && !typename_descends(type->name, name))
        return NULL;
    while (type->name != name && type != cx->types.Any)
        type = type->super ? type->super : type_super(cx, type);
    return type->name == name ? type : NULL;
}

// ---- Fields

static int count_names(const Context *cx, Value names)
{
    if (!is_tuple_type(cx, names.type))
        return -1;
    for (int i = 0; i < names.type->param_count; i++)
        if (names.type->params[i].as_type != cx->types.Symbol)
            return -1;
    return names.type->param_count;
}

int type_field_count(Context *cx, Type *type)
{
    type = type_unwrap(type);
    if (type->kind != TYPE_DATA || type->name->is_abstract)
        return -1;
    if (is_tuple_type(cx, type))
        return tuple_vararg(cx, type) ? -1 : type->param_count;
    if (!is_named_tuple_type(cx, type))
        return type->name->field_count;
    if (!param_is_open(cx, type->params[0]))
        return count_names(cx, type->params[0]);
    return type->params[1].type->is_kind ? type_field_count(cx, type->params[1].as_type) : -1;
}

Symbol *type_field_name(Context *cx, Type *type, int index)
{
    type = type_unwrap(type);
    if (index < 0 || index >= type_field_count(cx, type) || is_tuple_type(cx, type))
        return NULL;
    if (!is_named_tuple_type(cx, type))
        return type->name->fields[index].name;
    return param_is_open(cx, type->params[0]) ? NULL : struct_field(cx, type->params[0], index).symbol;
}

static Type *field_type_of_union(Context *cx, Type *type, int index)
{
    Type *result = NULL;
    for (int i = 0; i < type->member_count; i++) {
        Type *field = type_field_type(cx, type->members[i], index);
        if (field)
            result = result ? type_union(cx, (Type *[]){result, field}, 2) : field;
    }
    return result;
}

static Type *field_type_of_data(Context *cx, Type *type, int index)
{
    if (type->is_laid_out || type->original)
        return index < type->field_count ? type->fields[index].type : NULL;
    if (is_tuple_type(cx, type))
        return param_type(cx, tuple_element(cx, type, index));
    int count = type_field_count(cx, type);
    if (is_named_tuple_type(cx, type)) {
        Type *elements = param_type(cx, type->params[1]);
        return elements && (count < 0 || index < count) ? type_field_type(cx, elements, index) : NULL;
    }
    return index < count ? instantiate(cx, type, type->name->fields[index].type, cx->types.Bottom) : NULL;
}

Type *type_field_type(Context *cx, Type *type, int index)
{
    if (index < 0)
        return NULL;
    Type *field = NULL;
    switch (type->kind) {
    case TYPE_DATA: field = field_type_of_data(cx, type, index); break;
    case TYPE_UNION: return field_type_of_union(cx, type, index);
    case TYPE_VAR: return type_field_type(cx, type->upper, index);
    case TYPE_WHERE:
        field = type_field_type(cx, type->body, index);
        return field ? type_where_used(cx, type->var, field) : NULL;
    default: break;
    }
    if (field && field->is_concrete)
        type_lay_out(cx, field);
    return field;
}

int type_field_index(const Type *type, const Symbol *name)
{
    for (int i = 0; i < type->field_count; i++)
        if (type->fields[i].name == name)
            return i;
    return -1;
}
