// foreign_types.c: Julia's types as libffi describes them.
#include "builtins/foreign.h"
#include "object/error.h"

bool foreign_is_ref(Context *cx, const Type *type)
{
    return type_is_a(type, cx->types.Ref);
}

static ffi_type *refuse(Context *cx, Type *type)
{
    Text name = {0};
    type_print(&name, cx, type);
    throw_error(cx, "ccall: Kiln passes plain-bits types, Ptr and Ref to and from C, but not %s", text_string(&name));
    text_free(&name);
    return NULL;
}

static ffi_type *new_struct(Context *cx, int count)
{
    ffi_type *layout = ARENA_NEW(&cx->arena, ffi_type);
    layout->type = FFI_TYPE_STRUCT;
    layout->elements = ARENA_ARRAY(&cx->arena, ffi_type *, count + 1);
    return layout;
}

static ffi_type *scalar_layout(Context *cx, Type *type)
{
    bool is_signed = type->scalar == SCALAR_SIGNED;
    if (type->scalar == SCALAR_POINTER)
        return &ffi_type_pointer;
    if (type->scalar == SCALAR_FLOAT)
        return type->size == sizeof(float) ? &ffi_type_float : &ffi_type_double;
    if (type == cx->types.Float16)
        return refuse(cx, type);
    switch (type->size) {
    case 1: return is_signed ? &ffi_type_sint8 : &ffi_type_uint8;
    case 2: return is_signed ? &ffi_type_sint16 : &ffi_type_uint16;
    case 4: return is_signed ? &ffi_type_sint32 : &ffi_type_uint32;
    case 8: return is_signed ? &ffi_type_sint64 : &ffi_type_uint64;
    default: return refuse(cx, type);
    }
}

static ffi_type *layout_of(Context *cx, Type *type)
{
    if (foreign_is_ref(cx, type) || type_is_a(type_unwrap(type), cx->types.Ptr))
        return &ffi_type_pointer;
    if (!type->is_concrete || !type->is_bits || type->size == 0)
        return refuse(cx, type);
    if (type->field_count == 0)
        return scalar_layout(cx, type);
    ffi_type *layout = map_get(&cx->foreign->layouts, type);
    if (layout)
        return layout;
    layout = new_struct(cx, type->field_count);
    for (int i = 0, stored = 0; i < type->field_count; i++) {
        Type *field = type->fields[i].type;
        if (field->size && !(layout->elements[stored++] = layout_of(cx, field)))
            return NULL;
    }
    map_put(&cx->foreign->layouts, type, layout);
    return layout;
}

static bool prepare(Context *cx, ForeignSignature *signature)
{
    int count = signature->types->param_count;
    ffi_type **params = ARENA_ARRAY(&cx->arena, ffi_type *, count + 1);
    for (int i = 0; i < count; i++) {
        Value param = signature->types->params[i];
        if (!(params[i] = layout_of(cx, is_type_term(cx, param) ? param.as_type : param.type)))
            return false;
    }
    Type *type = signature->result;
    ffi_type *result = type == cx->types.Nothing || type == cx->types.Bottom ? &ffi_type_void : layout_of(cx, type);
    if (!result)
        return false;
    signature->boxed_result = type;
    if (type_is_a(type_unwrap(type), cx->types.Ptr) && !type->is_concrete)
        signature->boxed_result = type_apply1(cx, cx->types.Ptr, cx->types.Nothing);

    unsigned fixed = (unsigned)signature->fixed_count;
    ffi_status status = signature->fixed_count < count
                            ? ffi_prep_cif_var(&signature->cif, FFI_DEFAULT_ABI, fixed, (unsigned)count, result, params)
                            : ffi_prep_cif(&signature->cif, FFI_DEFAULT_ABI, (unsigned)count, result, params);
    if (status != FFI_OK)
        throw_error(cx, "ccall: C passes variadic arguments as Cint or wider, and as Cdouble");
    return status == FFI_OK;
}

static bool same_signature(const void *item, const void *key)
{
    const ForeignSignature *a = item;
    const ForeignSignature *b = key;
    return a->result == b->result && a->types == b->types && a->fixed_count == b->fixed_count;
}

ForeignSignature *foreign_signature(Context *cx, Type *result, Type *types, int fixed_count)
{
    ForeignSignature key = {.result = result, .types = types, .fixed_count = fixed_count};
    uint64_t hash = hash_mix(hash_mix(result->hash, types->hash), (uint64_t)fixed_count);
    ForeignSignature *signature = table_find(&cx->foreign->signatures, hash, same_signature, &key);
    if (signature)
        return signature;
    if (!type_is_a(types, cx->types.Tuple) || fixed_count < 0) {
        throw_error(cx, "ccall: the argument types must be a tuple of types");
        return NULL;
    }
    if (foreign_is_ref(cx, result)) {
        throw_error(cx, "ccall: Kiln cannot return a Ref; declare the result as a Ptr");
        return NULL;
    }
    signature = arena_copy(&cx->arena, &key, sizeof key);
    if (!prepare(cx, signature))
        return NULL;
    table_add(&cx->foreign->signatures, hash, signature);
    return signature;
}
