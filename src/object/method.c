// method.c: defining methods, and filing them where dispatch will look.
#include "object/method.h"

#include "object/error.h"
#include "object/filter.h"
#include "object/module.h"

void epoch_begin(Context *cx)
{
    cx->epoch++;
}

// The declaration that every type under `bound` descends from.
static TypeName *common_name(Context *cx, Type *bound)
{
    bound = type_unwrap(bound);
    if (bound->kind == TYPE_VAR)
        return common_name(cx, bound->upper);
    if (bound->kind == TYPE_DATA)
        return bound->name;
    if (bound->kind != TYPE_UNION)
        return cx->types.Any->name;
    TypeName *name = common_name(cx, bound->members[0]);
    for (int i = 1; i < bound->member_count; i++)
        while (!typename_descends(common_name(cx, bound->members[i]), name))
            name = typename_parent(name);
    return name;
}

static MethodTable *table_for(Context *cx, Type *callee)
{
    callee = type_unwrap(callee);
    if (callee->kind == TYPE_VAR)
        return table_for(cx, callee->upper);
    if (type_is_a(callee, cx->types.Type) && is_type_term(cx, callee->params[0]))
        return &common_name(cx, callee->params[0].as_type)->constructors;
    return &common_name(cx, callee)->methods;
}

MethodTables method_tables_for(Context *cx, Type *callee)
{
    MethodTables tables = {0};
    if (type_is_a(callee, cx->types.Type)) {
        Type *made = callee->params[0].as_type;
        for (TypeName *name = common_name(cx, made); name; name = typename_parent(name))
            vec_push(&tables, &name->constructors);
        callee = value_type(cx, made).type;
    }
    for (TypeName *name = callee->name; name; name = typename_parent(name))
        vec_push(&tables, &name->methods);
    return tables;
}

// An instance whose types include Any stands for every call with that many arguments.
static bool may_apply(Context *cx, const Method *method, const Instance *instance)
{
    if (!filter_admits_count(&method->filter, instance->count))
        return false;
    for (int i = 0; i < instance->count; i++)
        if (instance->types[i] == cx->types.Any)
            return true;
    return signature_matches(cx, method->signature, instance->types, instance->count, NULL);
}

// Ends the remembered answers that `method` may now give instead.
static void invalidate(Context *cx, MethodTable *table, Method *method)
{
    int kept = 0;
    vec_each(instance, &table->resolved) {
        if (instance->valid_to != LAST_WORLD)
            continue;
        if (!may_apply(cx, method, instance) ||
            (instance->method && !instance->invoked_as && !method->filter.is_device &&
             signature_more_specific(cx, instance->method->signature, method->signature))) {
            table->resolved.items[kept++] = instance;
            continue;
        }
        // While the library is being built there is only world 0, so the answer must hold in none.
        instance->valid_from += cx->is_building_library;
        instance->valid_to = cx->is_building_library ? 0 : cx->world - 1;
        cx->epoch += instance->is_relied_on;
    }
    table->resolved.count = kept;
}

// In the library, a second method with one signature is a mistake: the first could never run.
static bool refuse_duplicate(Context *cx, const MethodTable *table, const Method *method)
{
    vec_each(other, &table->defined) {
        if (other->filter.is_device != method->filter.is_device ||
            other->filter.min_count != method->filter.min_count || !type_equal(cx, other->signature, method->signature))
            continue;
        Text place = {0};
        span_print(&place, &cx->sources, other->span);
        throw_error(cx, "this method of `%s` is already defined at %s", method->name->text, text_string(&place));
        text_free(&place);
        return true;
    }
    return false;
}

Method *method_define(Context *cx, Module *module, Symbol *name, Type *signature, Code *code, unsigned flags, Span span)
{
    Type *tuple = type_unwrap(signature);
    if (!type_is_a(tuple, cx->types.Tuple) || tuple->param_count == 0 ||
        tuple->params[0].as_type->kind == TYPE_VARARG) {
        throw_error(cx, "invalid signature in the definition of %s", name->text);
        return NULL;
    }
    Type *callee = tuple->params[0].as_type;
    if (callee->kind == TYPE_DATA && callee->name->builtin) {
        throw_error(cx, "cannot add methods to builtin function `%s`", callee->name->builtin->name);
        return NULL;
    }
    if (!cx->is_building_library)
        cx->world++;
    Method *method = ARENA_NEW(&cx->arena, Method);
    *method = (Method){name, module, span, signature, .flags = flags, .born = cx->world, .code = code};
    method->order = (uint32_t)++cx->unique_names;
    for (Type *t = signature; t->kind == TYPE_WHERE; t = t->body)
        method->static_count++;
    method->filter = filter_new(cx, tuple, flags & METHOD_DEVICE);
    MethodTable *table = table_for(cx, callee);
    if (cx->is_building_library && refuse_duplicate(cx, table, method))
        return NULL;
    vec_push_in(&cx->arena, &table->defined, method);
    invalidate(cx, table, method);
    return method;
}

Code *method_code(Context *cx, Method *method)
{
    if (!method->code)
        method->code = cx->hooks.load_code(cx, method->code_record);
    return method->code;
}

Code *instance_code(Context *cx, Instance *instance)
{
    if (!instance->code) {
        Method *method = instance->method;
        instance->code = method->flags & METHOD_GENERATED ? cx->hooks.generate(cx, instance) : method_code(cx, method);
    }
    return instance->code;
}

bool method_is_newer(const Method *a, const Method *b)
{
    return a->born != b->born ? a->born > b->born : a->order > b->order;
}

static void add_current(Context *cx, Methods *methods, int first, Type *callee, Method *method)
{
    Type *own = type_unwrap(method->signature)->params[0].as_type;
    Type *head = type_tuple(cx, (Type *[]){callee, type_vararg(cx, cx->types.Any, NO_VALUE)}, 2);
    if (method->filter.is_device || (own != callee && type_intersect(cx, method->signature, head) == cx->types.Bottom))
        return;
    for (int i = first; i < methods->count; i++) {
        Method *known = methods->items[i];
        if (memcmp(known->filter.masks, method->filter.masks, sizeof known->filter.masks) == 0 &&
            type_equal(cx, known->signature, method->signature)) {
            methods->items[i] = method_is_newer(method, known) ? method : known;
            return;
        }
    }
    vec_push(methods, method);
}

void methods_of(Context *cx, Type *callee, Methods *methods)
{
    MethodTables tables = method_tables_for(cx, callee);
    int first = methods->count;
    vec_each(table, &tables) {
        for (int i = 0; i < table->dormant_count; i++)
            add_current(cx, methods, first, callee, cx->hooks.load_method(cx, table->dormant[i].record));
        vec_each(method, &table->defined)
            add_current(cx, methods, first, callee, method);
    }
    vec_free(&tables);
}

void builtins_register(Context *cx, const Builtin *builtins, int count)
{
    for (int i = 0; i < count; i++) {
        Value function = function_new(cx, cx->core, symbol_of(cx, builtins[i].name));
        function.type->name->builtin = &builtins[i];
        module_define(cx, cx->core, builtins[i].name, function);
    }
}
