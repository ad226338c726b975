// memory.c: builtins for raw element storage, strings, identity and finalizers.
#include "builtins/arguments.h"
#include "builtins/builtins.h"
#include "object/error.h"
#include "object/heap.h"
#include "vm/vm.h"

// The element type of a pointer that is followed by an Int.
static Type *element_of(Context *cx, const char *function, Value pointer, Value number)
{
    Type *element = pointer_element(pointer.type);
    if (!element)
        throw_type_error(cx, function, cx->types.Ptr, pointer);
    return element && expect(cx, function, number, cx->types.Int64) ? element : NULL;
}

static Value stride_of(Context *cx, const Value *args, int count)
{
    (void)count;
    return value_int(cx, args[0].type->is_kind ? (int64_t)type_stride(args[0].as_type) : (int64_t)sizeof(Value));
}

static Value memory_copy(Context *cx, const Value *args, int count)
{
    (void)count;
    Type *element = element_of(cx, "memory_copy!", args[0], args[2]);
    if (!element || !expect(cx, "memory_copy!", args[1], args[0].type))
        return NO_VALUE;
    int64_t length = args[2].integer;
    Value *to = args[0].pointer, *from = args[1].pointer;
    if (element->is_bits && length > 0)
        memmove(to, from, (size_t)length * type_stride(element));
    for (int64_t k = 0; !element->is_bits && k < length; k++) {
        int64_t i = to < from ? k : length - 1 - k;
        place_store(cx, cx->types.Any, to + i, from[i]);
    }
    return value_nothing(cx);
}

static Value memory_clear(Context *cx, const Value *args, int count)
{
    (void)count;
    Type *element = element_of(cx, "memory_clear!", args[0], args[1]);
    if (!element)
        return NO_VALUE;
    for (int64_t i = 0; !element->is_bits && i < args[1].integer; i++)
        place_store(cx, cx->types.Any, (Value *)args[0].pointer + i, NO_VALUE);
    return value_nothing(cx);
}

static Value memory_isset(Context *cx, const Value *args, int count)
{
    (void)count;
    Type *element = element_of(cx, "memory_isset", args[0], args[1]);
    return element ? value_bool(cx, element->is_bits || ((Value *)args[0].pointer)[args[1].integer].type) : NO_VALUE;
}

static Value new_string(Context *cx, const Value *args, int count)
{
    (void)count;
    return expect(cx, "string_new", args[0], cx->types.Int64) ? string_new(cx, NULL, args[0].bits) : NO_VALUE;
}

enum { LONGEST_SYMBOL = 1 << 24 };

static Value string_to_symbol(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "string_to_symbol", args[0], cx->types.String))
        return NO_VALUE;
    const StringData *data = string_data(args[0]);
    if (data->length > LONGEST_SYMBOL)
        return throw_message(cx, "ArgumentError", "a Symbol may have at most %d bytes", LONGEST_SYMBOL);
    if (memchr(data->bytes, 0, (size_t)data->length))
        return throw_message(cx, "ArgumentError", "Symbol name may not contain \\0");
    return value_symbol(cx, symbol_intern(cx, data->bytes, (size_t)data->length));
}

static Value symbol_to_string(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "symbol_to_string", args[0], cx->types.Symbol))
        return NO_VALUE;
    return string_new(cx, args[0].symbol->text, args[0].symbol->length);
}

static Value object_id(Context *cx, const Value *args, int count)
{
    (void)count;
    return (Value){.type = cx->types.UInt64, .bits = value_hash(args[0])};
}

static Value finalizer_add(Context *cx, const Value *args, int count)
{
    (void)count;
    Value x = args[1];
    if (x.type->storage != STORED_COUNTED || !x.type->name->is_mutable)
        return throw_error(cx, "objects of type %s cannot be finalized", x.type->name->name->text);
    Value functions = {.type = cx->types.VectorAny, .object = map_get(&cx->finalizers, x.object)};
    if (!functions.object) {
        functions = vector_new(cx, NULL, 0);
        map_put(&cx->finalizers, x.object, functions.object);
    }
    vector_push(cx, functions, args[0]);
    x.object->has_finalizer = true;
    return retain(x);
}

static Value finalize(Context *cx, const Value *args, int count)
{
    (void)count;
    if (args[0].type->storage == STORED_COUNTED)
        vm_finalize(cx, args[0]);
    return value_nothing(cx);
}

static Value collect_cycles(Context *cx, const Value *args, int count)
{
    (void)args;
    (void)count;
    cx->attention |= ATTENTION_CYCLES;
    return vm_attend(cx) ? value_nothing(cx) : NO_VALUE;
}

// allocation_totals(): the bytes and the objects allocated so far.
static Value allocation_totals(Context *cx, const Value *args, int count)
{
    (void)args;
    (void)count;
    return tuple_new(cx, (Value[]){value_int(cx, cx->allocated_bytes), value_int(cx, cx->allocation_count)}, 2);
}

void memory_builtins_register(Context *cx)
{
    static const Builtin builtins[] = {
        {"stride_of", stride_of, 1, 1, FX_NONE, "Int64", 0},
        {"memory_copy!", memory_copy, 3, 3, FX_READS | FX_WRITES, "Nothing", 0},
        {"memory_clear!", memory_clear, 2, 2, FX_WRITES, "Nothing", 0},
        {"memory_isset", memory_isset, 2, 2, FX_READS, "Bool", 0},
        {"string_new", new_string, 1, 1, FX_THROWS | FX_ALLOCATES, "String", 0},
        {"string_to_symbol", string_to_symbol, 1, 1, FX_THROWS, "Symbol", 0},
        {"symbol_to_string", symbol_to_string, 1, 1, FX_THROWS, "String", 0},
        {"objectid", object_id, 1, 1, FX_NONE, "UInt64", 0},
        {"finalizer_add", finalizer_add, 2, 2, FX_ANY, NULL, 0}, // so that a loop which adds them runs them
        {"finalize", finalize, 1, 1, FX_ANY, "Nothing", 0},
        {"collect_cycles", collect_cycles, 0, 0, FX_ANY, "Nothing", 0},
        {"allocation_totals", allocation_totals, 0, 0, FX_READS | FX_WRITES, NULL, 0},
    };
    builtins_register(cx, builtins, COUNT_OF(builtins));
}
