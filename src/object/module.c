// module.c: finding what a name stands for, and reading and assigning globals.
#include "object/module.h"

#include "object/error.h"
#include "object/method.h"

Module *module_new(Context *cx, Symbol *name, Module *parent)
{
    Module *module = ARENA_NEW(&cx->arena, Module);
    *module = (Module){.name = name, .parent = parent ? parent : module};
    vec_push(&cx->modules, module);
    if (cx->core) {
        module_use(cx, module, cx->core);
        module_define(cx, module, name->text, value_module(cx, module));
    }
    return module;
}

void module_use(Context *cx, Module *module, Module *used)
{
    vec_each(known, &module->usings)
        if (known == used)
            return;
    vec_push_in(&cx->arena, &module->usings, used);
}

Binding *module_binding(Context *cx, Module *module, Symbol *name)
{
    Binding *binding = map_get(&module->bindings, name);
    if (binding)
        return binding;
    binding = ARENA_NEW(&cx->arena, Binding);
    *binding = (Binding){.name = name, .module = module};
    map_put(&module->bindings, name, binding);
    if (module->record)
        cx->hooks.load_binding(cx, binding);
    return binding;
}

void module_define(Context *cx, Module *module, const char *name, Value value)
{
    binding_define_const(cx, module_binding(cx, module, symbol_of(cx, name)), value);
}

Value module_get(Context *cx, Module *module, const char *name)
{
    return module ? binding_resolve(cx, module_binding(cx, module, symbol_of(cx, name)))->value : NO_VALUE;
}

static bool same_constant(const Binding *a, const Binding *b)
{
    return a->is_const && b->is_const && value_egal(a->value, b->value);
}

// The names that are being resolved, since modules may use each other in a circle.
typedef struct Path {
    const Binding *binding;
    const struct Path *outer;
} Path;

static Binding *resolve(Context *cx, Binding *binding, const Path *outer);

// What the used modules export under this name. NULL if none does, or if they disagree.
static Binding *find_export(Context *cx, const Binding *binding, const Path *path)
{
    Binding *found = NULL;
    vec_each(used, &binding->module->usings) {
        Binding *offered = module_binding(cx, used, binding->name);
        if (!offered->is_exported)
            continue;
        offered = resolve(cx, offered, path);
        if (!offered->is_owned)
            continue;
        if (found && found != offered && !same_constant(found, offered))
            return NULL;
        found = offered;
    }
    return found;
}

static Binding *resolve(Context *cx, Binding *binding, const Path *outer)
{
    if (binding->is_owned)
        return binding;
    for (const Path *on = outer; on; on = on->outer)
        if (on->binding == binding)
            return binding;
    Path path = {binding, outer};
    if (!binding->alias)
        binding->alias = find_export(cx, binding, &path);
    return binding->alias ? resolve(cx, binding->alias, &path) : binding;
}

Binding *binding_resolve(Context *cx, Binding *binding)
{
    return resolve(cx, binding, NULL);
}

Value binding_read(Context *cx, Binding *binding)
{
    Value value = binding_resolve(cx, binding)->value;
    return value.type ? retain(value) : throw_undefined(cx, binding->name, value_module(cx, binding->module));
}

static void meaning_changes(Context *cx, Binding *binding)
{
    if (binding->is_relied_on)
        epoch_begin(cx);
    binding->is_relied_on = false;
}

// Makes the name a variable of its own module, in place of whatever `using` had offered.
static bool take_ownership(Context *cx, Binding *binding)
{
    if (binding->is_owned)
        return true;
    if (binding->is_imported) {
        throw_error(cx, "cannot assign a value to imported variable %s.%s from module %s",
                    binding->alias->module->name->text, binding->name->text, binding->module->name->text);
        return false;
    }
    meaning_changes(cx, binding);
    binding->alias = NULL;
    binding->is_owned = true;
    return true;
}

static Value converted(Context *cx, Type *type, Value value)
{
    if (!type || value_isa(cx, value, type))
        return retain(value);
    Value convert = module_get(cx, cx->base, "convert");
    Value result =
        convert.type ? cx->hooks.call(cx, (Value[]){convert, value_type(cx, type), value}, 3) : retain(value);
    if (!result.type || value_isa(cx, result, type))
        return result;
    throw_type_error(cx, "setglobal!", type, result);
    release(cx, result);
    return NO_VALUE;
}

bool binding_assign(Context *cx, Binding *binding, Value value)
{
    if (binding->is_const) {
        throw_error(
            cx, "invalid assignment to constant %s.%s. This redefinition may be permitted using the `const` keyword.",
            binding->module->name->text, binding->name->text);
        return false;
    }
    if (!take_ownership(cx, binding))
        return false;
    value = converted(cx, binding->declared, value);
    if (!value.type)
        return false;
    Value old = binding->value;
    binding->value = value;
    release(cx, old);
    return true;
}

bool binding_define_const(Context *cx, Binding *binding, Value value)
{
    if (!binding->is_const && binding->value.type) {
        throw_error(cx, "cannot declare %s.%s constant; it was already declared global", binding->module->name->text,
                    binding->name->text);
        return false;
    }
    if (!take_ownership(cx, binding))
        return false;
    if (binding->is_const && value_egal(binding->value, value))
        return true;
    meaning_changes(cx, binding);
    Value old = binding->value;
    binding->value = retain(value);
    binding->is_const = true;
    release(cx, old);
    return true;
}

bool binding_declare(Context *cx, Binding *binding, Type *declared)
{
    if (!declared)
        return binding->is_imported || take_ownership(cx, binding);
    Type *known = binding->declared ? binding->declared : binding->value.type ? cx->types.Any : declared;
    if (binding->is_const || !type_equal(cx, known, declared)) {
        throw_error(cx,
                    "cannot set type for global %s.%s. It already has a value or is already set to a different type.",
                    binding->module->name->text, binding->name->text);
        return false;
    }
    if (!take_ownership(cx, binding))
        return false;
    binding->declared = declared == cx->types.Any ? NULL : declared;
    return true;
}

bool binding_import(Context *cx, Binding *binding, Binding *from, bool is_extensible)
{
    from = binding_resolve(cx, from);
    if (from == binding || binding->is_owned)
        return from == binding || same_constant(binding, from);
    const Binding *earlier = binding->is_imported ? binding_resolve(cx, binding) : from;
    if (earlier != from && !same_constant(earlier, from))
        return false;
    if (binding->alias != from)
        meaning_changes(cx, binding);
    binding->alias = from;
    binding->is_imported = true;
    binding->is_extensible |= is_extensible;
    return true;
}
