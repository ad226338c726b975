// type_property.c: the parts of a type, under the names that Julia gives its fields.
#include "object/type_parts.h"

static bool is(const Symbol *symbol, const char *text)
{
    return strcmp(symbol->text, text) == 0;
}

static Value names_of_fields(Context *cx, Type *type)
{
    int count = MAX_OF(type_field_count(cx, type), 0), named = 0;
    Value *names = mem_alloc(sizeof(Value) * (size_t)count);
    while (named < count && type_field_name(cx, type, named)) {
        names[named] = value_symbol(cx, type_field_name(cx, type, named));
        named++;
    }
    Value result = tuple_new(cx, names, named);
    free(names);
    return result;
}

static Value data_property(Context *cx, Type *type, const Symbol *name)
{
    if (is(name, "name"))
        return (Value){.type = cx->types.TypeName, .pointer = type->name};
    if (is(name, "super"))
        return value_type(cx, type_super(cx, type));
    if (is(name, "parameters"))
        return tuple_new(cx, type->params, type->param_count);
    if (is(name, "original"))
        return value_type(cx, type->original ? type->original : type);
    if (is(name, "names"))
        return names_of_fields(cx, type);
    if (is(name, "alignment") && type_lay_out(cx, type))
        return value_int(cx, type->alignment);
    return is(name, "instance") && type->is_singleton ? (Value){.type = type} : NO_VALUE;
}

static Value union_property(Context *cx, Type *type, const Symbol *name)
{
    if (is(name, "a"))
        return value_type(cx, type->members[0]);
    return is(name, "b") ? value_type(cx, type_union(cx, type->members + 1, type->member_count - 1)) : NO_VALUE;
}

Value type_property(Context *cx, Type *type, const Symbol *name)
{
    Type *part = NULL;
    switch (type->kind) {
    case TYPE_DATA: return data_property(cx, type, name);
    case TYPE_UNION: return union_property(cx, type, name);
    case TYPE_WHERE: part = is(name, "var") ? type->var : is(name, "body") ? type->body : NULL; break;
    case TYPE_VAR:
        if (is(name, "name"))
            return value_symbol(cx, type->var_name);
        part = is(name, "lb") ? type->lower : is(name, "ub") ? type->upper : NULL;
        break;
    case TYPE_VARARG:
        if (is(name, "N"))
            return type->length;
        part = is(name, "T") ? type->element : NULL;
        break;
    case TYPE_BOTTOM: break;
    }
    return part ? value_type(cx, part) : NO_VALUE;
}

bool type_has_property(Context *cx, Type *type, const Symbol *name)
{
    Value part = type_property(cx, type, name);
    release(cx, part);
    return part.type != NULL;
}
