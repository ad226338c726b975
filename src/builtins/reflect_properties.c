// reflect_properties.c: Core's functions for looking into types, modules and methods, which have no fields.
#include "builtins/arguments.h"
#include "builtins/builtins.h"
#include "ir/code.h"
#include "object/module.h"
#include "object/type_parts.h"

static bool is(const Symbol *symbol, const char *text)
{
    return strcmp(symbol->text, text) == 0;
}

static Value typename_property(Context *cx, const TypeName *declared, const Symbol *name)
{
    if (is(name, "name"))
        return value_symbol(cx, declared->name);
    if (is(name, "singletonname"))
        return value_symbol(cx, declared->function_name ? declared->function_name : declared->name);
    if (is(name, "module"))
        return value_module(cx, declared->module);
    if (is(name, "names"))
        return type_property(cx, type_unwrap(declared->wrapper), name);
    return is(name, "wrapper") ? value_type(cx, declared->wrapper) : NO_VALUE;
}

// The function's own name comes first. An argument with no name has "#".
static Value argument_names(Context *cx, Method *method)
{
    const Code *code = method_code(cx, method);
    Value names[code->arg_count];
    for (int i = 0; i < code->arg_count; i++)
        names[i] = value_symbol(cx, code->slot_names.items[i] ? code->slot_names.items[i] : symbol_of(cx, "#"));
    return tuple_new(cx, names, code->arg_count);
}

static Value method_property(Context *cx, Method *method, const Symbol *name)
{
    const Type *tuple = type_unwrap(method->signature);
    if (is(name, "name"))
        return value_symbol(cx, method->name);
    if (is(name, "module"))
        return value_module(cx, method->module);
    if (is(name, "sig"))
        return value_type(cx, method->signature);
    if (is(name, "argument_names"))
        return argument_names(cx, method);
    if (is(name, "nargs"))
        return value_int(cx, tuple->param_count);
    if (is(name, "isva"))
        return value_bool(cx, tuple_vararg(cx, tuple));
    Value span = {.type = cx->types.UInt64};
    memcpy(&span.bits, &method->span, sizeof span.bits);
    return is(name, "span") ? span : NO_VALUE;
}

static Value module_property(Context *cx, Module *module, const Symbol *name)
{
    if (is(name, "name"))
        return value_symbol(cx, module->name);
    return is(name, "parent") ? value_module(cx, module->parent) : NO_VALUE;
}

static Value property_or_none(Context *cx, Value x, const Symbol *name)
{
    if (is_type_term(cx, x))
        return type_property(cx, x.as_type, name);
    if (x.type == cx->types.TypeName)
        return typename_property(cx, x.pointer, name);
    if (x.type == cx->types.Method)
        return method_property(cx, x.method, name);
    return x.type == cx->types.Module ? module_property(cx, x.module, name) : NO_VALUE;
}

// property(x, name::Symbol): a part of a type, TypeVar, Vararg, TypeName, Method or Module. Lists come as tuples.
static Value property(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "getproperty", args[1], cx->types.Symbol))
        return NO_VALUE;
    Value result = property_or_none(cx, args[0], args[1].symbol);
    return result.type ? result : throw_new(cx, "FieldError", (Value[]){value_type(cx, args[0].type), args[1]}, 2);
}

// type_is(T, trait::Symbol)::Bool; false of anything that is not a type
static Value type_is(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "type_is", args[1], cx->types.Symbol))
        return NO_VALUE;
    Type *type = is_type_term(cx, args[0]) ? args[0].as_type : cx->types.Bottom, *body = type_unwrap(type);
    const TypeName *declared = body->kind == TYPE_DATA ? body->name : NULL;
    type_lay_out(cx, type);
    const struct {
        const char *name;
        bool holds;
    } traits[] = {
        {"concrete", type->is_concrete},
        {"bits", type->is_bits},
        {"singleton", type->is_singleton},
        {"padded", type->has_padding},
        {"open", type->has_free_vars},
        {"abstract", declared && declared->is_abstract},
        {"mutable", declared && declared->is_mutable && body != cx->types.Union && body != cx->types.UnionAll},
        {"primitive", declared && declared->primitive_size},
        {"struct", declared && !declared->is_abstract && !declared->primitive_size}};
    for (int i = 0; i < COUNT_OF(traits); i++)
        if (is(args[1].symbol, traits[i].name))
            return value_bool(cx, traits[i].holds);
    return throw_message(cx, "ArgumentError", "types have no trait called %s", args[1].symbol->text);
}

// field_count(T)::Int; -1 if that is not definite
static Value field_count(Context *cx, const Value *args, int count)
{
    (void)count;
    return check_is_type(cx, "fieldcount", args[0]) ? value_int(cx, type_field_count(cx, args[0].as_type)) : NO_VALUE;
}

// The field that the arguments (T, position) name.
static const Field *field_at(Context *cx, const char *function, const Value *args, bool needs_layout)
{
    if (!check_is_type(cx, function, args[0]) || !expect(cx, function, args[1], cx->types.Int64))
        return NULL;
    Type *type = type_unwrap(args[0].as_type);
    bool is_declared = !type_lay_out(cx, type) && !needs_layout && type->kind == TYPE_DATA;
    int count = is_declared ? type->name->field_count : type->is_laid_out ? type->field_count : 0;
    if (args[1].integer >= 1 && args[1].integer <= count)
        return (is_declared ? type->name->fields : type->fields) + (args[1].integer - 1);
    throw_bounds_error(cx, args[0], args[1].integer);
    return NULL;
}

// field_offset(T, position)::Int
static Value field_offset(Context *cx, const Value *args, int count)
{
    (void)count;
    const Field *field = field_at(cx, "fieldoffset", args, true);
    return field ? value_int(cx, field->offset) : NO_VALUE;
}

// field_is_const(T, position)::Bool
static Value field_is_const(Context *cx, const Value *args, int count)
{
    (void)count;
    const Field *field = field_at(cx, "isconst", args, false);
    return field ? value_bool(cx, field->is_const) : NO_VALUE;
}

// init_field!(x, position, value): setfield! that also fills a `const` field, for an object that is still being built
static Value init_field(Context *cx, const Value *args, int count)
{
    (void)count;
    Type *type = args[0].type;
    const Field *field = field_at(cx, "init_field!", (Value[]){value_type(cx, type), args[1]}, true);
    if (!field)
        return NO_VALUE;
    if (!type->name->is_mutable)
        return throw_error(cx, "immutable struct of type %s cannot be changed", type->name->name->text);
    if (!value_isa(cx, args[2], field->type))
        return throw_type_error(cx, "init_field!", field->type, args[2]);
    place_store(cx, field->type, args[0].object->data + field->offset, args[2]);
    return value_nothing(cx);
}

// module_names(m): the names that the module has mentioned, as a Vector{Any} in no order
static Value module_names(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "names", args[0], cx->types.Module))
        return NO_VALUE;
    Module *module = args[0].module;
    if (module->record)
        cx->hooks.load_all_bindings(cx, module);
    Value names = vector_new(cx, NULL, 0);
    map_each(Binding, binding, &module->bindings)
        vector_push(cx, names, value_symbol(cx, binding->name));
    return names;
}

// module_usings(m): the modules whose exports it sees, as a Vector{Any}
static Value module_usings(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "names", args[0], cx->types.Module))
        return NO_VALUE;
    Value modules = vector_new(cx, NULL, 0);
    vec_each(used, &args[0].module->usings)
        vector_push(cx, modules, value_module(cx, used));
    return modules;
}

// binding_is(m, name, trait::Symbol)::Bool, where the trait is :const, :exported, :public, :owned or :imported
static Value binding_is(Context *cx, const Value *args, int count)
{
    (void)count;
    Binding *binding = binding_argument(cx, "binding_is", args);
    if (!binding || !expect(cx, "binding_is", args[2], cx->types.Symbol))
        return NO_VALUE;
    const struct {
        const char *name;
        bool holds;
    } traits[] = {{"const", binding_resolve(cx, binding)->is_const},
                  {"exported", binding->is_exported},
                  {"public", binding->is_exported || binding->is_public},
                  {"owned", binding->is_owned},
                  {"imported", binding->is_imported}};
    for (int i = 0; i < COUNT_OF(traits); i++)
        if (is(args[2].symbol, traits[i].name))
            return value_bool(cx, traits[i].holds);
    return throw_message(cx, "ArgumentError", "bindings have no trait called %s", args[2].symbol->text);
}

// binding_owner(m, name): the module whose variable the name stands for
static Value binding_owner(Context *cx, const Value *args, int count)
{
    (void)count;
    Binding *binding = binding_argument(cx, "which", args);
    return binding ? value_module(cx, binding_resolve(cx, binding)->module) : NO_VALUE;
}

// get_binding_type(m, name): the declared type of a global
static Value binding_type(Context *cx, const Value *args, int count)
{
    (void)count;
    Binding *binding = binding_argument(cx, "get_binding_type", args);
    if (!binding)
        return NO_VALUE;
    Type *declared = binding_resolve(cx, binding)->declared;
    return value_type(cx, declared ? declared : cx->types.Any);
}

// methods_of(F): the methods of a function whose type is F, or Type{T} for constructors, as a Vector{Any}
static Value list_methods(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "methods", args[0], cx->types.DataType))
        return NO_VALUE;
    Methods methods = {0};
    methods_of(cx, args[0].as_type, &methods);
    Value list = vector_new(cx, NULL, 0);
    vec_each(method, &methods)
        vector_push(cx, list, (Value){.type = cx->types.Method, .method = method});
    vec_free(&methods);
    return list;
}

void reflect_properties_builtins_register(Context *cx)
{
    enum { LISTS = FX_THROWS | FX_READS | FX_ALLOCATES };
    static const Builtin builtins[] = {
        {"property", property, 2, 2, FX_THROWS, NULL, 0},
        {"type_is", type_is, 2, 2, FX_THROWS, "Bool", 0},
        {"field_count", field_count, 1, 1, FX_THROWS, "Int64", 0},
        {"field_offset", field_offset, 2, 2, FX_THROWS, "Int64", 0},
        {"field_is_const", field_is_const, 2, 2, FX_THROWS, "Bool", 0},
        {"init_field!", init_field, 3, 3, FX_THROWS | FX_WRITES, "Nothing", 0},
        {"module_names", module_names, 1, 1, LISTS, NULL, 0},
        {"module_usings", module_usings, 1, 1, LISTS, NULL, 0},
        {"binding_is", binding_is, 3, 3, FX_THROWS | FX_READS, "Bool", 0},
        {"binding_owner", binding_owner, 2, 2, FX_THROWS | FX_READS, "Module", 0},
        {"get_binding_type", binding_type, 2, 2, FX_THROWS | FX_READS, NULL, 0},
        {"methods_of", list_methods, 1, 1, LISTS, NULL, 0},
    };
    builtins_register(cx, builtins, COUNT_OF(builtins));
}
