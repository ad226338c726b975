// values.c: handles, running code, and numbers and strings.
#include "api/api.h"
#include "load/load.h"
#include "object/error.h"
#include "vm/vm.h"

kiln_value *api_handle(kiln_context *k, Value value)
{
    if (!value.type)
        return NULL;
    kiln_value *handle = mem_resize(NULL, sizeof *handle);
    *handle = (kiln_value){.value = value, .owner = k, .previous = &k->handles, .next = k->handles.next};
    handle->next->previous = handle;
    k->handles.next = handle;
    return handle;
}

Value api_keep(Context *cx, Value *list, Value value)
{
    if (!list->type)
        *list = vector_new(cx, NULL, 0);
    int held = vector_length(*list);
    if (!held || !value_egal(vector_items(*list)[held - 1], value))
        vector_push(cx, *list, value);
    release(cx, value);
    return vector_items(*list)[vector_length(*list) - 1];
}

bool api_owns(kiln_context *k, const kiln_value *handle)
{
    return k && handle && (handle->owner == k || api_fail(k, "the value belongs to another context"));
}

bool api_owns_all(kiln_context *k, kiln_value *const *handles, int count)
{
    if (count < 0 || (count && !handles))
        return api_fail(k, "the arguments are NULL, or their count is negative");
    for (int i = 0; i < count; i++)
        if (!api_owns(k, handles[i]))
            return false;
    return true;
}

static Value run_finalizers(Context *cx, const void *unused)
{
    (void)unused;
    return vm_attend(cx) ? value_nothing(cx) : NO_VALUE;
}

void kiln_release(kiln_context *k, kiln_value *value)
{
    if (!api_owns(k, value))
        return;
    if (value->value.type->storage == STORED_COUNTED) // another may get its address
        api_forget_launches_with(k, value->value);
    value->previous->next = value->next;
    value->next->previous = value->previous;
    release(k->engine.cx, value->value);
    release(k->engine.cx, value->texts);
    release(k->engine.cx, value->storage);
    free(value);
    if (k->engine.cx->finalizing.count) // so that wrapped memory goes back to its owner now
        api_run(k, run_finalizers, NULL);
}

static bool has_text(kiln_context *k, const char *text)
{
    return k && (text || api_fail(k, "a string is NULL"));
}

static Value eval_source(Context *cx, const void *argument)
{
    const char *const *source = argument;
    return load_text(cx, cx->main, source[1], source[0], strlen(source[0]));
}

kiln_value *kiln_eval(kiln_context *k, const char *source, const char *name)
{
    const char *named[] = {source, name ? name : "none"};
    return has_text(k, source) ? api_handle(k, api_run(k, eval_source, (const void *)named)) : NULL;
}

static Value include_path(Context *cx, const void *path)
{
    return load_file(cx, cx->main, path);
}

kiln_value *kiln_include(kiln_context *k, const char *path)
{
    return has_text(k, path) ? api_handle(k, api_run(k, include_path, path)) : NULL;
}

static Value read_global(Context *cx, const void *argument)
{
    const char *name = argument;
    for (Module *module = cx->main;;) {
        size_t length = strcspn(name, ".");
        Value value = binding_read(cx, module_binding(cx, module, symbol_intern(cx, name, length)));
        if (!value.type || !name[length])
            return value;
        if (value.type != cx->types.Module) {
            release(cx, value);
            return throw_message(cx, "ArgumentError", "`%.*s` is not a module", (int)length, name);
        }
        module = value.module;
        name += length + 1;
    }
}

kiln_value *kiln_get(kiln_context *k, const char *name)
{
    return has_text(k, name) ? api_handle(k, api_run(k, read_global, name)) : NULL;
}

typedef VEC(Value) ValueList;

static Value call_values(Context *cx, const void *argument)
{
    const ValueList *call = argument;
    return vm_call(cx, call->items, call->count);
}

kiln_value *kiln_call(kiln_context *k, kiln_value *function, kiln_value *const *args, int count)
{
    if (!api_owns(k, function) || !api_owns_all(k, args, count))
        return NULL;
    ValueList call = {0};
    vec_push(&call, function->value);
    for (int i = 0; i < count; i++)
        vec_push(&call, args[i]->value);
    kiln_value *result = api_handle(k, api_run(k, call_values, &call));
    vec_free(&call);
    return result;
}

kiln_value *kiln_int(kiln_context *k, int64_t number)
{
    return k ? api_handle(k, value_int(k->engine.cx, number)) : NULL;
}

kiln_value *kiln_float(kiln_context *k, double number)
{
    return k ? api_handle(k, (Value){.type = k->engine.cx->types.Float64, .real = number}) : NULL;
}

static Value make_string(Context *cx, const void *text)
{
    return string_of(cx, text);
}

kiln_value *kiln_string(kiln_context *k, const char *text)
{
    return has_text(k, text) ? api_handle(k, api_run(k, make_string, text)) : NULL;
}

// Stores the value as an 8-byte number of `type`.
static bool to_number(kiln_context *k, Value value, Type *type, void *number)
{
    Context *cx = k->engine.cx;
    if (!number)
        return api_fail(k, "there is nowhere to put the number");
    if (value.type != type)
        value = api_call_base(k, "convert_exactly", (Value[]){value_type(cx, type), value}, 2);
    if (value.type)
        memcpy(number, &value.bits, sizeof value.bits);
    return value.type;
}

bool kiln_to_int(kiln_context *k, kiln_value *value, int64_t *number)
{
    return api_owns(k, value) && to_number(k, value->value, k->engine.cx->types.Int64, number);
}

bool kiln_to_float(kiln_context *k, kiln_value *value, double *number)
{
    return api_owns(k, value) && to_number(k, value->value, k->engine.cx->types.Float64, number);
}

const char *kiln_to_string(kiln_context *k, kiln_value *value)
{
    if (!api_owns(k, value))
        return NULL;
    if (value->value.type == k->engine.cx->types.String)
        return string_data(value->value)->bytes;
    Value text = api_call_base(k, "plain_string", &value->value, 1);
    return text.type ? string_data(api_keep(k->engine.cx, &value->texts, text))->bytes : NULL;
}
