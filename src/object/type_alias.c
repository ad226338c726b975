// type_alias.c: finding the constant by which a type is better known.
//
// As in Julia, an alias counts if the module that declares the type exports it, or is Main.
#include "object/module.h"
#include "object/type_parts.h"

// Base's aliases are listed, so that printing a type does not load all of Base.
static const struct {
    const char *declared, *aliases[3];
} BASE_ALIASES[] = {{"Array", {"Vector", "Matrix"}},
                    {"AbstractArray", {"AbstractVector", "AbstractMatrix"}},
                    {"DenseArray", {"DenseVector", "DenseMatrix"}},
                    {"BitArray", {"BitVector", "BitMatrix"}},
                    {"Complex", {"ComplexF64", "ComplexF32", "ComplexF16"}},
                    {"Slices", {"RowSlices", "ColumnSlices"}},
                    {"Fix", {"Fix1", "Fix2"}}};

typedef VEC(Binding *) Bindings;

static void gather_candidates(Context *cx, const TypeName *name, Bindings *candidates)
{
    Module *module = name->module;
    if (module == cx->core || module == cx->base) {
        for (int i = 0; cx->base && i < COUNT_OF(BASE_ALIASES); i++) {
            const char *const *aliases = BASE_ALIASES[i].aliases;
            for (int k = 0; k < 3 && aliases[k] && strcmp(BASE_ALIASES[i].declared, name->name->text) == 0; k++)
                vec_push(candidates, module_binding(cx, cx->base, symbol_of(cx, aliases[k])));
        }
        return;
    }
    if (module->record)
        cx->hooks.load_all_bindings(cx, module);
    map_each(Binding, binding, &module->bindings)
        if (binding->is_exported || binding->is_public || module == cx->main)
            vec_push(candidates, binding);
}

// Whether `actual` is `pattern` with some values for the spelling's variables, which it records.
static bool unify(const Context *cx, Spelling *spelling, Value pattern, Value actual)
{
    if (!param_is_open(cx, pattern))
        return value_egal(pattern, actual);
    for (int i = 0; i < spelling->count; i++)
        if (spelling->vars[i] == pattern.as_type) {
            if (!spelling->params[i].type)
                spelling->params[i] = actual;
            return value_egal(spelling->params[i], actual) && actual.type != cx->types.TypeofVararg;
        }
    if (pattern.type != cx->types.DataType || actual.type != cx->types.DataType)
        return false;
    const Type *a = pattern.as_type, *b = actual.as_type;
    if (a->name != b->name || a->param_count != b->param_count)
        return false;
    for (int i = 0; i < a->param_count; i++)
        if (!unify(cx, spelling, a->params[i], b->params[i]))
            return false;
    return true;
}

static Spelling spelling_for(Module *module, Symbol *name, Type *wrapper)
{
    Spelling spelling = {.module = module, .name = name};
    for (Type *t = wrapper; t->kind == TYPE_WHERE; t = t->body)
        spelling.count++;
    spelling.vars = mem_alloc(sizeof(Type *) * (size_t)spelling.count);
    spelling.params = mem_alloc(sizeof(Value) * (size_t)spelling.count);
    for (int i = 0; i < spelling.count; i++, wrapper = wrapper->body)
        spelling.vars[i] = wrapper->var;
    return spelling;
}

static bool spell_with(Context *cx, const Binding *binding, Type *type, Spelling *spelling)
{
    if (!binding->is_const || !binding->value.type || !binding->value.type->is_kind)
        return false;
    Type *alias = binding->value.as_type, *body = type_unwrap(alias);
    if (body->kind != TYPE_DATA || body->name != type->name || alias == type->name->wrapper)
        return false;
    *spelling = spelling_for(binding->module, binding->name, alias);
    bool fits = unify(cx, spelling, value_type(cx, body), value_type(cx, type->original ? type->original : type)) &&
                (type->has_free_vars || type_is_subtype(cx, type, alias));
    for (int i = 0; i < spelling->count; i++) {
        Value param = spelling->params[i];
        fits &= param.type && (param.type == cx->types.TypeVar || !param_is_open(cx, param));
    }
    if (!fits)
        type_spelling_free(spelling);
    return fits;
}

Spelling type_spelling(Context *cx, Type *type)
{
    Bindings candidates = {0};
    if (type->param_count)
        gather_candidates(cx, type->name, &candidates);
    Spelling found = {0}, other;
    int matches = 0;
    vec_each(binding, &candidates)
        if (spell_with(cx, binding, type, matches ? &other : &found) && matches++)
            type_spelling_free(&other);
    vec_free(&candidates);
    if (matches == 1)
        return found;
    type_spelling_free(&found);
    found = spelling_for(type->name->module, type->name->name, type->name->wrapper);
    memcpy(found.params, type->params, sizeof(Value) * (size_t)found.count);
    return found;
}

void type_spelling_free(Spelling *spelling)
{
    free(spelling->vars);
    free(spelling->params);
    *spelling = (Spelling){0};
}
