// define_types.c: the functions that lowered code calls to define a type.
//
// A type is declared, given its supertype and fields, which may mention it, and only then bound to its name.
#include "builtins/arguments.h"
#include "builtins/builtins.h"
#include "builtins/define.h"

static bool expect_type_or_variable(Context *cx, const char *function, Value value)
{
    return value.type == cx->types.TypeVar || expect(cx, function, value, cx->types.Type);
}

// declare_type(module, name, type variables, :abstract | :mutable | :immutable) gives a type that is still open.
static Value declare_type(Context *cx, const Value *args, int count)
{
    (void)count;
    Types variables = {0};
    TypeName *name = NULL;
    if (binding_argument(cx, "struct", args) && expect(cx, "struct", args[3], cx->types.Symbol) &&
        read_variables(cx, &variables, args[2])) {
        const char *kind = args[3].symbol->text;
        name = typename_new(cx, args[0].module, args[1].symbol, variables.items, variables.count,
                            strcmp(kind, "abstract") == 0, strcmp(kind, "mutable") == 0);
    }
    vec_free(&variables);
    if (!name)
        return NO_VALUE;
    name->span = caller_span(cx);
    return value_type(cx, name->wrapper);
}

static TypeName *declaration_argument(Context *cx, Value type, bool is_complete)
{
    Type *data = type.type->is_kind ? type_unwrap(type.as_type) : NULL;
    if (data && data->kind == TYPE_DATA && data->name->is_complete == is_complete)
        return data->name;
    throw_error(cx, "not a type that is being defined");
    return NULL;
}

// set_supertype(type, supertype)
static Value set_supertype(Context *cx, const Value *args, int count)
{
    (void)count;
    TypeName *name = declaration_argument(cx, args[0], false);
    if (name && !args[1].type->is_kind)
        return throw_error(cx, "invalid subtyping in definition of %s: supertype must be a type", name->name->text);
    return nothing_if(cx, name && typename_set_super(cx, name, args[1].as_type));
}

// complete_struct(type, how many fields are always set, name, type, is_const, ...)
static Value complete_struct(Context *cx, const Value *args, int count)
{
    TypeName *name = declaration_argument(cx, args[0], false);
    bool is_valid = name && expect(cx, "struct", args[1], cx->types.Int64);
    VEC(Field) fields = {0};
    for (int i = 2; is_valid && i + 2 < count; i += 3) {
        is_valid = expect(cx, "struct", args[i], cx->types.Symbol) &&
                   expect_type_or_variable(cx, name->name->text, args[i + 1]);
        vec_push(&fields, (Field){.name = args[i].symbol,
                                  .type = args[i + 1].as_type,
                                  .is_const = args[i + 2].bits || !name->is_mutable});
    }
    is_valid = is_valid && typename_complete(cx, name, fields.items, fields.count, (int)args[1].integer);
    vec_free(&fields);
    return nothing_if(cx, is_valid);
}

// complete_primitive(type, bits)
static Value complete_primitive(Context *cx, const Value *args, int count)
{
    (void)count;
    TypeName *name = declaration_argument(cx, args[0], false);
    int64_t bits = args[1].type == cx->types.Int64 ? args[1].integer : 0;
    if (name && (bits <= 0 || bits % 8 || bits >= 1 << 23))
        return throw_error(cx, "invalid number of bits in primitive type %s", name->name->text);
    return nothing_if(cx, name && typename_complete_primitive(cx, name, (int)(bits / 8)));
}

// Two declarations that are being compared. Each may mention its own type, and has its own variables.
typedef struct {
    Context *cx;
    const TypeName *old, *new;
} Rerun;

static bool same_part(const Rerun *r, Type *a, Type *b);

static bool same_parameter(const Rerun *r, Value a, Value b)
{
    if (!a.type || !b.type)
        return a.type == b.type;
    return is_type_term(r->cx, a) && is_type_term(r->cx, b) ? same_part(r, a.as_type, b.as_type) : value_egal(a, b);
}

static bool same_data(const Rerun *r, const Type *a, const Type *b)
{
    bool is_same = (a->name == b->name || (a->name == r->old && b->name == r->new)) && a->param_count == b->param_count;
    for (int i = 0; is_same && i < a->param_count; i++)
        is_same = same_parameter(r, a->params[i], b->params[i]);
    return is_same;
}

static bool same_union(const Rerun *r, const Type *a, const Type *b)
{
    bool is_same = a->member_count == b->member_count;
    for (int i = 0; is_same && i < a->member_count; i++)
        is_same = same_part(r, a->members[i], b->members[i]);
    return is_same;
}

static bool same_variable(const Rerun *r, const Type *a, const Type *b)
{
    return a->var_name == b->var_name && same_part(r, a->lower, b->lower) && same_part(r, a->upper, b->upper);
}

// Another type of the same name, as when that has been redefined meanwhile, is a difference.
static bool same_part(const Rerun *r, Type *a, Type *b)
{
    if (!a->has_free_vars && !b->has_free_vars)
        return type_equal(r->cx, a, b);
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case TYPE_DATA: return same_data(r, a, b);
    case TYPE_UNION: return same_union(r, a, b);
    case TYPE_WHERE: return same_variable(r, a->var, b->var) && same_part(r, a->body, b->body);
    case TYPE_VAR: return same_variable(r, a, b);
    default: return same_part(r, a->element, b->element) && same_parameter(r, a->length, b->length);
    }
}

static bool same_declaration(Context *cx, const TypeName *a, const TypeName *b)
{
    const Rerun r = {cx, a, b};
    if (a->module != b->module || a->name != b->name || a->var_count != b->var_count ||
        a->field_count != b->field_count || a->is_abstract != b->is_abstract || a->is_mutable != b->is_mutable ||
        a->always_set != b->always_set || a->primitive_size != b->primitive_size || !same_part(&r, a->super, b->super))
        return false;
    for (int i = 0; i < a->var_count; i++)
        if (!same_part(&r, a->vars[i]->lower, b->vars[i]->lower) ||
            !same_part(&r, a->vars[i]->upper, b->vars[i]->upper))
            return false;
    for (int i = 0; i < a->field_count; i++)
        if (a->fields[i].name != b->fields[i].name || a->fields[i].is_const != b->fields[i].is_const ||
            !same_part(&r, a->fields[i].type, b->fields[i].type))
            return false;
    return true;
}

// bind_type(type) gives it its name. If that names a type declared alike, as when a file is run twice, the old one
// stays.
static Value bind_type(Context *cx, const Value *args, int count)
{
    (void)count;
    TypeName *name = declaration_argument(cx, args[0], true);
    if (!name)
        return NO_VALUE;
    Binding *binding = module_binding(cx, name->module, name->name);
    Type *old = binding->is_const && binding->value.type->is_kind ? type_unwrap(binding->value.as_type) : NULL;
    if (old && old->kind == TYPE_DATA && same_declaration(cx, old->name, name))
        return value_nothing(cx);
    return nothing_if(cx, binding_define_const(cx, binding, args[0]));
}

void define_types_builtins_register(Context *cx)
{
    static const Builtin builtins[] = {
        {"declare_type", declare_type, 4, 4, FX_ANY, NULL, 0},
        {"set_supertype", set_supertype, 2, 2, FX_ANY, "Nothing", 0},
        {"complete_struct", complete_struct, 2, -1, FX_ANY, "Nothing", 0},
        {"complete_primitive", complete_primitive, 2, 2, FX_ANY, "Nothing", 0},
        {"bind_type", bind_type, 1, 1, FX_ANY, "Nothing", 0},
    };
    builtins_register(cx, builtins, COUNT_OF(builtins));
}
