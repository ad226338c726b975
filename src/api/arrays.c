// arrays.c: the caller's memory as Julia arrays and back. lib/Kiln does the rest.
#include "api/api.h"
#include "builtins/arguments.h"
#include "load/load.h"

enum { TYPE_COUNT = KILN_COMPLEX_F64 + 1 };

static Type *element_type(Context *cx, kiln_type type)
{
    const CoreTypes *t = &cx->types;
    if (type >= KILN_COMPLEX_F32)
        return module_get(cx, cx->base, type == KILN_COMPLEX_F32 ? "ComplexF32" : "ComplexF64").as_type;
    Type *const types[] = {t->Bool,   t->Int8,   t->Int16,  t->Int32,   t->Int64,   t->UInt8,
                           t->UInt16, t->UInt32, t->UInt64, t->Float16, t->Float32, t->Float64};
    return types[type];
}

static bool is_type(kiln_context *k, kiln_type type)
{
    return (unsigned)type < TYPE_COUNT || api_fail(k, "%d is not a kiln_type", (int)type);
}

kiln_value *kiln_scalar(kiln_context *k, kiln_type type, const void *bytes)
{
    if (!k || !is_type(k, type) || !(bytes || api_fail(k, "the scalar's bytes are NULL")))
        return NULL;
    Context *cx = k->engine.cx;
    if (type == KILN_BOOL)
        return api_handle(k, value_bool(cx, *(const uint8_t *)bytes));
    return api_handle(k, value_from_bytes(cx, element_type(cx, type), bytes));
}

static Value int_tuple(Context *cx, const int64_t *numbers, int count)
{
    Value items[KILN_MAX_DIMS] = {0};
    for (int i = 0; i < count; i++)
        items[i] = value_int(cx, numbers[i]);
    return tuple_new(cx, items, count);
}

// The number of elements from the lowest address to the highest must fit, and so must the length.
static bool check_extent(kiln_context *k, const kiln_array *array, int64_t size)
{
    int64_t length = 1;
    int64_t reach = 0;
    bool overflows = false;
    for (int d = 0; d < array->ndims; d++) {
        if (array->shape[d] < 0)
            return api_fail(k, "dimension %d of the array has the length %ld", d + 1, array->shape[d]);
        int64_t step = 0;
        overflows |= __builtin_mul_overflow(length, array->shape[d], &length) ||
                     (array->is_strided && (__builtin_mul_overflow(array->shape[d], array->strides[d], &step) ||
                                            step == INT64_MIN || __builtin_add_overflow(reach, labs(step), &reach)));
    }
    if (overflows || MAX_OF(length, reach) > INT64_MAX / size)
        return api_fail(k, "the array is larger than any memory");
    return array->data || length == 0 || api_fail(k, "the array's data is NULL");
}

static bool check_array(kiln_context *k, const kiln_array *array)
{
    if (!array)
        return api_fail(k, "the array is NULL");
    if (array->ndims < 0 || array->ndims > KILN_MAX_DIMS)
        return api_fail(k, "an array has 0 to %d dimensions, not %d", KILN_MAX_DIMS, array->ndims);
    if (array->device < KILN_HOST)
        return api_fail(k, "there is no device %d", array->device);
    if (!is_type(k, array->type))
        return false;
    const Type *type = element_type(k->engine.cx, array->type);
    if ((uintptr_t)array->data % type->alignment)
        return api_fail(k, "the array's data is not aligned to %u bytes", type->alignment);
    return check_extent(k, array, type->size);
}

// Fills in the strides, and says whether they are those of a dense array.
static bool find_strides(const kiln_array *array, int64_t *strides)
{
    bool is_dense = true;
    int64_t length = 1;
    for (int d = 0; d < array->ndims; d++) {
        strides[d] = array->is_strided && array->shape[d] > 1 ? array->strides[d] : length;
        is_dense &= strides[d] == length;
        length *= array->shape[d];
    }
    return is_dense || length == 0;
}

static Value wrap(kiln_context *k, const kiln_array *array, Value owner)
{
    Context *cx = k->engine.cx;
    int64_t strides[KILN_MAX_DIMS];
    bool is_plain = find_strides(array, strides) && !array->is_read_only;
    Value args[] = {
        {.type = type_apply1(cx, cx->types.Ptr, element_type(cx, array->type)), .pointer = array->data},
        value_int(cx, array->device),
        owner,
        int_tuple(cx, array->shape, array->ndims),
        int_tuple(cx, strides, array->ndims),
        value_bool(cx, !array->is_read_only),
    };
    Value result = api_call_package(k, is_plain ? "wrap_dense" : "wrap_strided", args, is_plain ? 4 : 6);
    release(cx, args[3]);
    release(cx, args[4]);
    return result;
}

kiln_value *kiln_wrap(kiln_context *k, const kiln_array *array, void (*release_owner)(void *), void *owner)
{
    if (!k || !check_array(k, array)) {
        if (release_owner)
            release_owner(owner);
        return NULL;
    }
    Context *cx = k->engine.cx;
    Value resource = resource_new(cx, release_owner, owner);
    Value result = wrap(k, array, resource);
    release(cx, resource);
    return api_handle(k, result);
}

bool kiln_describe(kiln_context *k, kiln_value *value, kiln_array *array)
{
    if (!api_owns(k, value) || !(array || api_fail(k, "there is nowhere to put the description")))
        return false;
    Context *cx = k->engine.cx;
    Value args[] = {value->value, value_pointer(cx, array)};
    Value storage = api_call_package(k, "describe", args, COUNT_OF(args));
    return storage.type && api_keep(cx, &value->storage, storage).type;
}
