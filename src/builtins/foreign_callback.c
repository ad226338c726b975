// foreign_callback.c: @cfunction, a C function pointer to a Julia function.
//
// An exception cannot pass through C. The callback returns zero instead, as do any
// later ones, and the exception goes on from the ccall that led to it.
#include "builtins/foreign.h"
#include "object/error.h"
#include "vm/vm.h"

typedef struct {
    Context *cx;
    Value function;
    ForeignSignature *signature;
    ffi_closure *closure;
    void *address;
} Callback;

// A parameter declared as Ref{T} arrives as a pointer, and the function gets the T.
static Value argument_value(Context *cx, Type *type, const void *bytes)
{
    if (!foreign_is_ref(cx, type))
        return value_from_bytes(cx, type, bytes);
    const void *pointer = *(const void *const *)bytes;
    return pointer ? value_from_bytes(cx, type->params[0].as_type, pointer) : throw_new(cx, "UndefRefError", NULL, 0);
}

static Value call_function(const Callback *callback, void **bytes)
{
    Context *cx = callback->cx;
    const Type *types = callback->signature->types;
    Value *call = mem_alloc(sizeof(Value) * (size_t)(types->param_count + 1));
    call[0] = callback->function;
    int count = 1;
    for (; count <= types->param_count; count++)
        if (!(call[count] = argument_value(cx, types->params[count - 1].as_type, bytes[count - 1])).type)
            break;
    Value result = count > types->param_count ? vm_call_latest(cx, call, count) : NO_VALUE;
    for (int i = 1; i < count; i++)
        release(cx, call[i]);
    free(call);
    return result;
}

static void store_result(Context *cx, void *place, Type *type, Value result)
{
    if (result.type != type) {
        throw_type_error(cx, "cfunction", type, result);
        return;
    }
    bool is_negative = type->scalar == SCALAR_SIGNED && result.bits >> (8 * type->size - 1);
    if (is_negative)
        memset(place, 0xff, sizeof(ffi_arg)); // libffi wants small integers widened
    memcpy(place, value_bytes(&result), type->size);
}

static void enter(ffi_cif *cif, void *place, void **bytes, void *data)
{
    const Callback *callback = data;
    Context *cx = callback->cx;
    bool has_result = cif->rtype != &ffi_type_void;
    if (has_result)
        memset(place, 0, MAX_OF(cif->rtype->size, sizeof(ffi_arg)));
    if (cx->foreign->callback_error.type)
        return;
    Value result = call_function(callback, bytes);
    if (result.type && has_result)
        store_result(cx, place, callback->signature->boxed_result, result);
    release(cx, result);
    if (cx->exception.type)
        cx->foreign->callback_error = exception_take(cx);
}

static bool same_callback(const void *item, const void *key)
{
    const Callback *a = item;
    const Callback *b = key;
    return a->signature == b->signature && value_egal(a->function, b->function);
}

static bool takes_plain_bits(Context *cx, const Type *types)
{
    for (int i = 0; i < types->param_count; i++) {
        const Type *type = types->params[i].as_type;
        if (foreign_is_ref(cx, type) && type->params[0].type->is_kind)
            type = type->params[0].as_type;
        if (!type->is_concrete || !type->is_bits) {
            throw_error(cx, "@cfunction: argument %d must be of a plain-bits type, or a Ref to one", i + 1);
            return false;
        }
    }
    return true;
}

static Callback *callback_new(Context *cx, const Callback *key, uint64_t hash)
{
    Callback *callback = arena_copy(&cx->arena, key, sizeof *key);
    callback->closure = ffi_closure_alloc(sizeof(ffi_closure), &callback->address);
    if (!callback->closure) {
        throw_error(cx, "@cfunction: the system gave no executable memory");
        return NULL;
    }
    ffi_prep_closure_loc(callback->closure, &callback->signature->cif, enter, callback, callback->address);
    context_keep(cx, callback->function);
    table_add(&cx->foreign->callbacks, hash, callback);
    return callback;
}

// foreign_callback(f, R, Tuple{C types...})::Ptr{Nothing}, which is valid until teardown
Value foreign_callback(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!args[1].type->is_kind || !args[2].type->is_kind || !type_is_a(args[2].as_type, cx->types.Tuple))
        return throw_error(cx, "@cfunction: the result type must be a type, and the argument types a tuple of types");
    Type *types = args[2].as_type;
    Callback key = {cx, args[0], foreign_signature(cx, args[1].as_type, types, types->param_count), NULL, NULL};
    if (!key.signature || !takes_plain_bits(cx, types))
        return NO_VALUE;
    uint64_t hash = hash_mix(value_hash(args[0]), types->hash);
    const Callback *callback = table_find(&cx->foreign->callbacks, hash, same_callback, &key);
    if (!callback && !(callback = callback_new(cx, &key, hash)))
        return NO_VALUE;
    return (Value){.type = type_apply1(cx, cx->types.Ptr, cx->types.Nothing), .pointer = callback->address};
}

void foreign_callbacks_free(Context *cx)
{
    table_each(Callback, callback, &cx->foreign->callbacks)
        ffi_closure_free(callback->closure);
    table_free(&cx->foreign->callbacks);
}
