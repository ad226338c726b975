// image_read.c: reading the library's records as they are asked for.
//
// Each record is read once, which keeps identity. One that can be part of a cycle
// is remembered as soon as it is allocated, before what it mentions is read.
#include "ir/code.h"
#include "load/image.h"
#include "load/image_format.h"
#include "load/load.h"

typedef struct Image {
    const uint8_t *bytes;
    const uint32_t *offsets;
    uint32_t record_count;
    void **loaded; // by record number
} Image;

typedef struct {
    Context *cx;
    const uint8_t *at;
    void **loaded; // where this record is remembered
} Reader;

static void *load_record(Context *cx, uint32_t number);

static uint64_t get(Reader *r)
{
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        uint8_t byte = *r->at++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

static int get_int(Reader *r)
{
    return (int)get(r);
}

static const void *get_bytes(Reader *r, size_t size)
{
    r->at += size;
    return r->at - size;
}

static const void *get_aligned(Reader *r, size_t size)
{
    r->at += -(uintptr_t)r->at % 8;
    return get_bytes(r, size);
}

static Span get_span(Reader *r)
{
    Span span;
    memcpy(&span, get_bytes(r, sizeof span), sizeof span);
    return span;
}

static void *get_record(Reader *r)
{
    return load_record(r->cx, (uint32_t)get(r));
}

static void *get_records(Reader *r, int *count) // an array in the context's arena
{
    *count = get_int(r);
    void **things = ARENA_ARRAY(&r->cx->arena, void *, *count);
    for (int i = 0; i < *count; i++)
        things[i] = get_record(r);
    return (void *)things;
}

static Value get_value(Reader *r) // borrowed from the image, which keeps what it has read
{
    Value value = {.type = get_record(r)};
    if (!value.type)
        return NO_VALUE;
    if (value.type->storage == STORED_IMMEDIATE)
        value.bits = get(r);
    else
        value.pointer = get_record(r);
    return value;
}

static Reader reader_at(Context *cx, uint32_t offset)
{
    return (Reader){.cx = cx, .at = cx->image->bytes + offset};
}

static Reader reader_of(Context *cx, uint32_t number) // past the kind
{
    Reader r = reader_at(cx, cx->image->offsets[number] + 1);
    r.loaded = &cx->image->loaded[number];
    return r;
}

static Symbol *read_symbol(Reader *r)
{
    size_t length = get(r);
    return symbol_intern(r->cx, get_bytes(r, length), length);
}

// ---- Modules

static void read_binding(Reader *r, Binding *binding)
{
    unsigned flags = (unsigned)get(r);
    binding->is_exported |= (flags & BINDING_EXPORTED) != 0;
    binding->is_public |= (flags & BINDING_PUBLIC) != 0;
    if (binding->value.type) // C has defined it
        return;
    binding->is_const = flags & BINDING_CONST;
    binding->is_owned = flags & BINDING_OWNED;
    binding->is_imported = flags & BINDING_IMPORTED;
    binding->is_extensible = flags & BINDING_EXTENSIBLE;
    if (binding->is_imported) {
        Module *module = get_record(r);
        binding->alias = module_binding(r->cx, module, get_record(r));
        return;
    }
    binding->defined_at = get_span(r);
    binding->declared = get_record(r);
    binding->value = retain(get_value(r));
}

static const BindingSlot *binding_slots(Context *cx, const Module *module, size_t *size)
{
    Reader r = reader_of(cx, module->record);
    get(&r); // the name
    get(&r); // the parent
    for (int usings = get_int(&r); usings > 0; usings--)
        get(&r);
    *size = get(&r);
    return get_aligned(&r, 0);
}

static void load_binding(Context *cx, Binding *binding)
{
    const Symbol *name = binding->name;
    size_t size;
    const BindingSlot *slots = binding_slots(cx, binding->module, &size);
    for (size_t at = name->hash & (size - 1); slots[at].offset; at = (at + 1) & (size - 1)) {
        if (slots[at].hash != (uint32_t)name->hash)
            continue;
        Reader r = reader_at(cx, slots[at].offset);
        if (read_symbol(&r) == name) {
            read_binding(&r, binding);
            return;
        }
    }
}

static void load_all_bindings(Context *cx, Module *module)
{
    size_t size;
    const BindingSlot *slots = binding_slots(cx, module, &size);
    for (size_t at = 0; at < size; at++) {
        Reader r = reader_at(cx, slots[at].offset);
        if (slots[at].offset)
            module_binding(cx, module, read_symbol(&r));
    }
}

// Ties a module to its record, and completes the bindings that it already has.
static void attach_module(Context *cx, Module *module, uint32_t number)
{
    module->record = number;
    VEC(Binding *) early = {0};
    map_each(Binding, binding, &module->bindings)
        vec_push(&early, binding);
    vec_each(binding, &early)
        load_binding(cx, binding);
    vec_free(&early);
}

static Module *read_module(Reader *r)
{
    Context *cx = r->cx;
    Module *module = module_new(cx, get_record(r), cx->core);
    *r->loaded = module;
    attach_module(cx, module, (uint32_t)(r->loaded - cx->image->loaded));
    Module *parent = get_record(r);
    module->parent = parent ? parent : module;
    int count;
    Module **usings = get_records(r, &count);
    for (int i = 0; i < count; i++)
        module_use(cx, module, usings[i]);
    return module;
}

// ---- Types

static void read_method_table(Reader *r, MethodTable *table)
{
    table->dormant_count = get_int(r);
    if (table->dormant_count)
        table->dormant = get_aligned(r, sizeof(DormantMethod) * (size_t)table->dormant_count);
}

static void read_layout(Reader *r, TypeName *name)
{
    int primitive_size = get_int(r);
    int always_set = get_int(r);
    int count = get_int(r);
    Field *fields = ARENA_ARRAY(&r->cx->arena, Field, count);
    for (int i = 0; i < count; i++) {
        fields[i].name = get_record(r);
        fields[i].type = get_record(r);
        fields[i].is_const = get(r);
    }
    if (primitive_size)
        typename_complete_primitive(r->cx, name, primitive_size);
    else
        typename_complete(r->cx, name, fields, count, always_set);
}

static TypeName *read_declaration(Reader *r)
{
    Module *module = get_record(r);
    Symbol *symbol = get_record(r);
    int var_count;
    Type **vars = get_records(r, &var_count);
    bool is_abstract = get(r);
    bool is_mutable = get(r);
    TypeName *name = typename_new(r->cx, module, symbol, vars, var_count, is_abstract, is_mutable);
    *r->loaded = name;
    name->span = get_span(r);
    name->function_name = get_record(r);
    typename_set_super(r->cx, name, get_record(r));
    read_layout(r, name);
    return name;
}

static TypeName *read_typename(Reader *r)
{
    Context *cx = r->cx;
    MethodTable methods = {0};
    MethodTable constructors = {0};
    read_method_table(r, &methods);
    read_method_table(r, &constructors);
    Symbol *native = get_record(r);
    TypeName *name = native ? declaration_of(cx, module_binding(cx, cx->core, native)->value) : read_declaration(r);
    name->methods = methods;
    name->constructors = constructors;
    return name;
}

static Type *read_data_type(Reader *r)
{
    TypeName *name = get_record(r);
    int count = get_int(r);
    Value *params = mem_alloc(sizeof(Value) * (size_t)(count + 1));
    for (int i = 0; i < count; i++)
        params[i] = get_value(r);
    Type *type = type_data(r->cx, name, params, count);
    free(params);
    return type;
}

// A declaration that mentions itself leads back to a type that is being read. Types are interned, so reading it a
// second time gives the same answer.
static Type *read_type(Reader *r)
{
    Context *cx = r->cx;
    switch (get(r)) {
    case TYPE_WRAPPER: return ((TypeName *)get_record(r))->wrapper;
    case TYPE_DATA: return read_data_type(r);
    case TYPE_UNION: {
        int count;
        Type **members = get_records(r, &count);
        return type_union(cx, members, count);
    }
    case TYPE_WHERE: {
        Type *var = get_record(r);
        return type_where(cx, var, get_record(r));
    }
    case TYPE_VAR: {
        Symbol *name = get_record(r);
        Type *lower = get_record(r);
        return type_var(cx, name, lower, get_record(r));
    }
    case TYPE_VARARG: {
        Type *element = get_record(r);
        return type_vararg(cx, element, get_value(r));
    }
    default: return cx->types.Bottom;
    }
}

// ---- Methods

static Method *read_method(Reader *r)
{
    Method *method = ARENA_NEW(&r->cx->arena, Method);
    method->name = get_record(r);
    method->module = get_record(r);
    method->span = get_span(r);
    method->signature = get_record(r);
    method->static_count = get_int(r);
    method->flags = (unsigned)get(r);
    method->order = (uint32_t)get(r);
    memcpy(&method->filter, get_bytes(r, sizeof method->filter), sizeof method->filter);
    method->code_record = (uint32_t)get(r);
    return method;
}

static void read_instr(Reader *r, Instr *instr)
{
    instr->op = (uint8_t)get(r);
    instr->flags = (uint8_t)get(r);
    instr->dest = get_int(r) + NO_SLOT;
    instr->first = get_int(r);
    instr->count = get_int(r);
    instr->target = get_int(r);
    instr->span = get_span(r);
}

// Reads a count, and gives an arena's vector that many zeroed items.
#define get_vector(r, vec)                                                                                             \
    ((vec)->count = (vec)->capacity = get_int(r),                                                                      \
     (vec)->items = arena_alloc(&(r)->cx->arena, sizeof *(vec)->items * (size_t)(vec)->count))

static void get_into(Reader *r, void *items, int count, size_t size)
{
    memcpy(items, get_bytes(r, (size_t)count * size), (size_t)count * size);
}

static void read_code_names(Reader *r, Code *code)
{
    code->slot_names.items = get_records(r, &code->slot_names.count);
    code->slot_names.capacity = code->slot_names.count;
    code->static_names.items = get_records(r, &code->static_names.count);
    code->static_names.capacity = code->static_names.count;
    get_vector(r, &code->globals);
    for (int i = 0; i < code->globals.count; i++) {
        code->globals.items[i].module = get_record(r);
        code->globals.items[i].name = get_record(r);
    }
}

static Code *read_code(Reader *r)
{
    Symbol *name = get_record(r);
    Module *module = get_record(r);
    Code *code = code_new(r->cx, name, module, get_span(r));
    *r->loaded = code;
    code->flags = (unsigned)get(r);
    code->arg_count = get_int(r);
    code->is_vararg = get(r);
    get_vector(r, &code->instrs);
    for (int i = 0; i < code->instrs.count; i++)
        read_instr(r, &code->instrs.items[i]);
    get_vector(r, &code->operands);
    get_into(r, code->operands.items, code->operands.count, sizeof(Operand));
    get_vector(r, &code->regions);
    get_into(r, code->regions.items, code->regions.count, sizeof(Region));
    read_code_names(r, code);
    get_vector(r, &code->constants);
    for (int i = 0; i < code->constants.count; i++)
        code->constants.items[i] = get_value(r);
    return code;
}

// ---- Objects

static Object *remember(Reader *r, Value value) // takes the reference
{
    *r->loaded = value.object;
    context_keep(r->cx, value);
    release(r->cx, value);
    return value.object;
}

static Object *read_memory(Reader *r, Type *type)
{
    Object *object = remember(r, memory_new(r->cx, type, (int64_t)get(r)));
    MemoryData *memory = (MemoryData *)object->data;
    if (type->has_values) {
        for (int64_t i = 0; i < memory->length; i++)
            ((Value *)memory->elements)[i] = retain(get_value(r));
    } else if (memory->length) {
        get_into(r, memory->elements, (int)memory->length, type_stride(type->params[0].as_type));
    }
    return object;
}

static void read_fields(Reader *r, Object *object)
{
    for (int i = 0; i < object->type->field_count; i++) {
        const Field *field = &object->type->fields[i];
        if (!field->is_inline)
            *(Value *)(object->data + field->offset) = retain(get_value(r));
        else if (field->type->scalar != SCALAR_POINTER)
            get_into(r, object->data + field->offset, 1, field->type->size);
    }
}

static Object *read_object(Reader *r)
{
    Context *cx = r->cx;
    Type *type = get_record(r);
    if (type == cx->types.String) {
        size_t length = get(r);
        return remember(r, string_new(cx, get_bytes(r, length), length));
    }
    if (type_is_a(type, cx->types.Memory))
        return read_memory(r, type);
    Object *object = remember(r, (Value){.type = type, .object = object_new(cx, type, type->size)});
    if (type->is_bits)
        get_into(r, object->data, 1, type->size);
    else
        read_fields(r, object);
    ArrayData *array = (ArrayData *)object->data;
    if (type_is_a(type, cx->types.Array) && array->memory.type)
        array->elements = memory_data(array->memory)->elements + get(r);
    return object;
}

static void *read_record(Reader *r, RecordKind kind)
{
    switch (kind) {
    case RECORD_SYMBOL: return read_symbol(r);
    case RECORD_MODULE: return read_module(r);
    case RECORD_TYPENAME: return read_typename(r);
    case RECORD_TYPE: return read_type(r);
    case RECORD_METHOD: return read_method(r);
    case RECORD_CODE: return read_code(r);
    default: return read_object(r);
    }
}

static void *load_record(Context *cx, uint32_t number)
{
    Image *image = cx->image;
    if (image->loaded[number] || number == 0)
        return image->loaded[number];
    // Reading has no way to fail. The library's data is shallow enough for the reserve below the limit.
    const char *stack_limit = cx->task.stack_limit;
    cx->task.stack_limit = NULL;
    Reader r = reader_of(cx, number);
    image->loaded[number] = read_record(&r, image->bytes[image->offsets[number]]);
    cx->task.stack_limit = stack_limit;
    return image->loaded[number];
}

static Method *load_method(Context *cx, uint32_t number)
{
    return load_record(cx, number);
}

static Code *load_code(Context *cx, uint32_t number)
{
    return load_record(cx, number);
}

// The library's files keep their numbers, which its spans carry.
static void read_sources(Reader *r)
{
    int count = get_int(r);
    for (int i = 0; i < count; i++) {
        const char *name = get_bytes(r, strlen((const char *)r->at) + 1);
        if (i >= r->cx->sources.count)
            source_add(&r->cx->sources, name, NULL, 0, true);
    }
}

void image_open(Context *cx, const char *bytes)
{
    const ImageHeader *header = (const ImageHeader *)bytes;
    Image *image = cx->image = mem_alloc(sizeof *image);
    image->bytes = (const uint8_t *)bytes;
    image->offsets = (const uint32_t *)(bytes + header->offsets);
    image->record_count = header->record_count;
    image->loaded = (void **)mem_alloc(sizeof(void *) * header->record_count);
    cx->unique_names = header->unique_names;
    cx->hooks.load_binding = load_binding;
    cx->hooks.load_all_bindings = load_all_bindings;
    cx->hooks.load_method = load_method;
    cx->hooks.load_code = load_code;

    Reader r = reader_at(cx, header->sources);
    read_sources(&r);
    image->loaded[header->core] = cx->core;
    image->loaded[header->main] = cx->main;
    image->loaded[header->packages] = cx->loader->packages;
    attach_module(cx, cx->core, header->core);
    attach_module(cx, cx->loader->packages, header->packages);
    r = reader_at(cx, header->native);
    for (int count = get_int(&r); count > 0; count--)
        get_record(&r);
    cx->base = load_record(cx, header->base);
}

void image_load_all(Context *cx)
{
    for (uint32_t number = 1; number < cx->image->record_count; number++)
        load_record(cx, number);
    vec_each(module, &cx->modules)
        if (module->record)
            load_all_bindings(cx, module);
}

int image_records_read(const Context *cx)
{
    int count = 0;
    for (uint32_t number = 1; number < cx->image->record_count; number++)
        count += cx->image->loaded[number] != NULL;
    return count;
}

void image_close(Context *cx)
{
    free((void *)cx->image->loaded);
    free(cx->image);
    cx->image = NULL;
}
