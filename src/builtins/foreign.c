// foreign.c: ccall, and finding the functions that it names.
#include "builtins/foreign.h"

#include "builtins/builtins.h"
#include "jit/jit.h"
#include "object/error.h"

#include <dlfcn.h>

enum { MAX_FOREIGN_ARGS = 64 };

typedef struct {
    Symbol *name, *library; // no library: whatever the process has loaded
    void *address;
} FoundSymbol;

// The C library's parts have no loadable file under their plain names.
static const char *versioned_name(const char *name)
{
    static const char *const names[][2] = {
        {"libc", "libc.so.6"}, {"libm", "libm.so.6"}, {"libdl", "libdl.so.2"}, {"libpthread", "libpthread.so.0"}};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i][0]) == 0)
            return names[i][1];
    return name;
}

// dlopen, where ".so" may be left out. NULL with dlerror set.
static void *library_open(const char *name, int flags)
{
    void *handle = dlopen(versioned_name(name), flags);
    if (handle || strstr(name, ".so"))
        return handle;
    Text file = {0};
    text_format(&file, "%s.so", name);
    handle = dlopen(file.data, flags);
    text_free(&file);
    return handle;
}

static void *library_named(Context *cx, Symbol *name)
{
    void *handle = map_get(&cx->foreign->libraries, name);
    if (!handle)
        handle = library_open(name->text, RTLD_LAZY | RTLD_LOCAL);
    if (handle)
        map_put(&cx->foreign->libraries, name, handle);
    else
        throw_error(cx, "could not load library \"%s\"\n%s", name->text, dlerror());
    return handle;
}

static void *look_up(Context *cx, const Symbol *name, Symbol *library)
{
    void *address;
    if (library && strcmp(library->text, "kiln") == 0) {
        address = builtins_symbol(name->text);
    } else {
        void *handle = library ? library_named(cx, library) : RTLD_DEFAULT;
        if (library && !handle)
            return NULL;
        address = dlsym(handle, name->text);
    }
    if (!address)
        throw_error(cx, "could not load symbol \"%s\"%s%s", name->text, library ? " from " : "",
                    library ? library->text : "");
    return address;
}

static bool same_symbol(const void *item, const void *key)
{
    const FoundSymbol *a = item;
    const FoundSymbol *b = key;
    return a->name == b->name && a->library == b->library;
}

static void *symbol_address(Context *cx, Symbol *name, Symbol *library)
{
    FoundSymbol key = {name, library, NULL};
    const FoundSymbol *found = table_find(&cx->foreign->symbols, name->hash, same_symbol, &key);
    if (found)
        return found->address;
    key.address = look_up(cx, name, library);
    if (key.address)
        table_add(&cx->foreign->symbols, name->hash, arena_copy(&cx->arena, &key, sizeof key));
    return key.address;
}

static Symbol *as_name(Context *cx, Value value)
{
    if (value.type == cx->types.String)
        return symbol_intern(cx, string_data(value)->bytes, (size_t)string_data(value)->length);
    return value.type == cx->types.Symbol ? value.symbol : NULL;
}

static Symbol *name_in_tuple(Context *cx, Value tuple, int index)
{
    const Field *field = &tuple.type->fields[index];
    return field->is_inline ? NULL : as_name(cx, *(const Value *)(tuple.object->data + field->offset));
}

void *foreign_address(Context *cx, Value target)
{
    if (target.type->scalar == SCALAR_POINTER) {
        if (!target.pointer)
            throw_new(cx, "UndefRefError", NULL, 0);
        return target.pointer;
    }
    Symbol *name = as_name(cx, target);
    if (name)
        return symbol_address(cx, name, NULL);
    int parts = type_is_a(target.type, cx->types.Tuple) ? target.type->field_count : 0;
    name = parts == 1 || parts == 2 ? name_in_tuple(cx, target, 0) : NULL;
    Symbol *library = name && parts == 2 ? name_in_tuple(cx, target, 1) : NULL;
    if (name && (parts == 1 || library))
        return symbol_address(cx, name, library);
    throw_message(cx, "ArgumentError", "ccall: the function must be a name, (name, library) or a pointer");
    return NULL;
}

// Where the bytes of an argument are. NULL if it is not of the declared type.
static void *argument_bytes(Context *cx, const Value *arg, Type *declared, const ffi_type *layout)
{
    if (arg->type == declared || (layout == &ffi_type_pointer && arg->type->scalar == SCALAR_POINTER))
        return (void *)value_bytes(arg);
    throw_type_error(cx, "ccall", declared, *arg);
    return NULL;
}

static Value call_address(Context *cx, ForeignSignature *signature, void *address, void **bytes)
{
    Type *type = signature->boxed_result;
    if (type == cx->types.Bottom) {
        ffi_call(&signature->cif, FFI_FN(address), NULL, bytes);
        return throw_error(cx, "ccall: a function that was declared not to return has returned");
    }
    if (type->storage == STORED_COUNTED) {
        Value result = {.type = type, .object = object_new(cx, type, align_up(type->size, sizeof(ffi_arg)))};
        ffi_call(&signature->cif, FFI_FN(address), result.object->data, bytes);
        return result;
    }
    uint64_t word = 0;
    ffi_call(&signature->cif, FFI_FN(address), &word, bytes);
    return (Value){.type = type,
                   .bits = type->size < sizeof word ? word & ((UINT64_C(1) << 8 * type->size) - 1) : word};
}

// foreign_call(R, target, Tuple{C types...}, fixed_count, args...)
static Value foreign_call(Context *cx, const Value *args, int count)
{
    if (!args[0].type->is_kind || !args[2].type->is_kind || args[3].type != cx->types.Int64)
        return throw_error(cx, "ccall: the result type must be a type, and the argument types a tuple of types");
    ForeignSignature *signature = foreign_signature(cx, args[0].as_type, args[2].as_type, (int)args[3].integer);
    void *address = signature ? foreign_address(cx, args[1]) : NULL;
    if (!address)
        return NO_VALUE;
    args += 4;
    count -= 4;
    if (count != (int)signature->cif.nargs || count > MAX_FOREIGN_ARGS)
        return throw_error(cx, "ccall: there must be one argument for each type, and at most %d", MAX_FOREIGN_ARGS);
    void *bytes[MAX_FOREIGN_ARGS];
    for (int i = 0; i < count; i++)
        if (!(bytes[i] =
                  argument_bytes(cx, &args[i], signature->types->params[i].as_type, signature->cif.arg_types[i])))
            return NO_VALUE;

    Value result = call_address(cx, signature, address, bytes);
    Value error = cx->foreign->callback_error;
    if (!error.type)
        return result;
    release(cx, result);
    cx->foreign->callback_error = NO_VALUE;
    cx->exception = error;
    return NO_VALUE;
}

// foreign_address(target)::Ptr{Nothing}
static Value builtin_foreign_address(Context *cx, const Value *args, int count)
{
    (void)count;
    void *address = foreign_address(cx, args[0]);
    return address ? (Value){.type = type_apply1(cx, cx->types.Ptr, cx->types.Nothing), .pointer = address} : NO_VALUE;
}

static const Builtin builtins[] = {
    {"foreign_call", foreign_call, 4, -1, FX_ANY, NULL, 0},
    {"foreign_address", builtin_foreign_address, 1, 1, FX_THROWS | FX_READS, NULL, 0},
    {"foreign_callback", foreign_callback, 3, 3, FX_THROWS | FX_WRITES, NULL, 0},
};

const ForeignSymbol foreign_symbols[] = {
    {"library_open", library_open},
    {0},
};

void foreign_builtins_register(Context *cx)
{
    cx->foreign = mem_alloc(sizeof(Foreign));
    jit_watch_callbacks(cx, &cx->foreign->callback_error);
    builtins_register(cx, builtins, COUNT_OF(builtins));
}

// Libraries stay loaded: their threads and exit handlers may outlive the context.
void foreign_close(Context *cx)
{
    Foreign *foreign = cx->foreign;
    foreign_callbacks_free(cx);
    release(cx, foreign->callback_error);
    table_free(&foreign->signatures);
    table_free(&foreign->symbols);
    map_free(&foreign->layouts);
    map_free(&foreign->libraries);
    free(foreign);
    cx->foreign = NULL;
}
