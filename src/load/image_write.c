// image_write.c: saving the evaluated library.
//
// Mentioning a thing gives it a record number and queues it, so records are written
// one after another and nothing here recurses.
#include "ir/code.h"
#include "load/image.h"
#include "load/image_format.h"
#include "load/load.h"

#include <stdio.h>

typedef struct {
    RecordKind kind;
    const void *thing;
} Queued;

struct ImageWriter {
    Context *cx;
    Text *out;
    Map native;  // from each TypeName that C declares to the Binding in Core through which it is found
    Map numbers; // from a thing to its record number
    VEC(Queued) queue;
    bool ok;
};

ImageWriter *image_writer_new(Context *cx)
{
    ImageWriter *w = mem_alloc(sizeof *w);
    w->cx = cx;
    w->ok = true;
    map_each(Binding, binding, &cx->core->bindings) {
        TypeName *name = binding->value.type ? declaration_of(cx, binding->value) : NULL;
        if (name)
            map_put(&w->native, name, binding);
    }
    vec_push(&w->queue, (Queued){0}); // record 0 is NULL
    return w;
}

static uint32_t number_of(ImageWriter *w, RecordKind kind, const void *thing)
{
    if (!thing)
        return 0;
    uintptr_t number = (uintptr_t)map_get(&w->numbers, thing);
    if (!number) {
        number = (uintptr_t)w->queue.count;
        map_put(&w->numbers, thing, (void *)number);
        vec_push(&w->queue, (Queued){kind, thing});
    }
    return (uint32_t)number;
}

static void put(ImageWriter *w, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        text_add_char(w->out, (char)(number | 0x80));
    text_add_char(w->out, (char)number);
}

static void put_record(ImageWriter *w, RecordKind kind, const void *thing)
{
    put(w, number_of(w, kind, thing));
}

static void put_span(ImageWriter *w, Span span)
{
    text_add_bytes(w->out, &span, sizeof span);
}

static uint32_t put_alignment(ImageWriter *w)
{
    while (w->out->length % 8)
        text_add_char(w->out, 0);
    return (uint32_t)w->out->length;
}

static void put_value(ImageWriter *w, Value value)
{
    put_record(w, RECORD_TYPE, value.type);
    if (!value.type)
        return;
    if (value.type->storage == STORED_IMMEDIATE)
        put(w, value.bits);
    else if (value.type->storage == STORED_COUNTED)
        put_record(w, RECORD_OBJECT, value.object);
    else
        put_record(w, immortal_kind(w->cx, value.type), value.pointer);
}

static void put_records(ImageWriter *w, RecordKind kind, const void *things, int count)
{
    put(w, count);
    for (int i = 0; i < count; i++)
        put_record(w, kind, ((void *const *)things)[i]);
}

static void write_symbol(ImageWriter *w, const Symbol *symbol)
{
    put(w, symbol->length);
    text_add_bytes(w->out, symbol->text, symbol->length);
}

static unsigned binding_flags(const Binding *b)
{
    return (b->is_const ? BINDING_CONST : 0) | (b->is_owned ? BINDING_OWNED : 0) |
           (b->is_imported ? BINDING_IMPORTED : 0) | (b->is_extensible ? BINDING_EXTENSIBLE : 0) |
           (b->is_exported ? BINDING_EXPORTED : 0) | (b->is_public ? BINDING_PUBLIC : 0);
}

// What `using` made a name stand for is found again at run time.
static void write_binding(ImageWriter *w, const Binding *binding)
{
    write_symbol(w, binding->name);
    put(w, binding_flags(binding));
    if (binding->is_imported) {
        put_record(w, RECORD_MODULE, binding->alias->module);
        put_record(w, RECORD_SYMBOL, binding->alias->name);
        return;
    }
    put_span(w, binding->defined_at);
    put_record(w, RECORD_TYPE, binding->declared);
    put_value(w, binding->value);
}

static void write_bindings(ImageWriter *w, const Map *bindings)
{
    size_t saved = 0;
    map_each(Binding, binding, bindings)
        saved += binding_flags(binding) != 0;
    size_t size = 2;
    while (size < 2 * saved)
        size *= 2;
    put(w, size);
    uint32_t table = put_alignment(w);
    BindingSlot *slots = mem_alloc(size * sizeof *slots);
    text_add_bytes(w->out, slots, size * sizeof *slots);
    map_each(Binding, binding, bindings) {
        if (!binding_flags(binding))
            continue;
        size_t at = binding->name->hash & (size - 1);
        while (slots[at].offset)
            at = (at + 1) & (size - 1);
        slots[at] = (BindingSlot){(uint32_t)binding->name->hash, (uint32_t)w->out->length};
        write_binding(w, binding);
    }
    memcpy(w->out->data + table, slots, size * sizeof *slots);
    free(slots);
}

static void write_module(ImageWriter *w, const Module *module)
{
    put_record(w, RECORD_SYMBOL, module->name);
    put_record(w, RECORD_MODULE, module->parent == module ? NULL : module->parent);
    put_records(w, RECORD_MODULE, module->usings.items, module->usings.count);
    write_bindings(w, &module->bindings);
}

static void write_method_table(ImageWriter *w, const MethodTable *table)
{
    put(w, table->defined.count);
    if (table->defined.count)
        put_alignment(w);
    vec_each(method, &table->defined) {
        DormantMethod dormant;
        memset(&dormant, 0, sizeof dormant);
        dormant.filter = method->filter;
        dormant.record = number_of(w, RECORD_METHOD, method);
        text_add_bytes(w->out, &dormant, sizeof dormant);
    }
}

static void write_declaration(ImageWriter *w, const TypeName *name)
{
    if (!name->is_complete) {
        fprintf(stderr, "ERROR: the declaration of %s was left unfinished\n", name->name->text);
        w->ok = false;
    }
    put_record(w, RECORD_MODULE, name->module);
    put_record(w, RECORD_SYMBOL, name->name);
    put_records(w, RECORD_TYPE, name->vars, name->var_count);
    put(w, name->is_abstract);
    put(w, name->is_mutable);
    put_span(w, name->span);
    put_record(w, RECORD_SYMBOL, name->function_name);
    put_record(w, RECORD_TYPE, name->super);
    put(w, name->primitive_size);
    put(w, name->always_set);
    put(w, name->field_count);
    for (int i = 0; i < name->field_count; i++) {
        put_record(w, RECORD_SYMBOL, name->fields[i].name);
        put_record(w, RECORD_TYPE, name->fields[i].type);
        put(w, name->fields[i].is_const);
    }
}

static void write_typename(ImageWriter *w, const TypeName *name)
{
    write_method_table(w, &name->methods);
    write_method_table(w, &name->constructors);
    const Binding *native = map_get(&w->native, name);
    put_record(w, RECORD_SYMBOL, native ? native->name : NULL);
    if (!native)
        write_declaration(w, name);
}

static void write_type(ImageWriter *w, Type *type)
{
    Type *body = type_unwrap(type);
    if (body->kind == TYPE_DATA && body->name->wrapper == type) {
        put(w, TYPE_WRAPPER);
        put_record(w, RECORD_TYPENAME, body->name);
        return;
    }
    put(w, type->kind);
    switch (type->kind) {
    case TYPE_DATA:
        put_record(w, RECORD_TYPENAME, type->name);
        put(w, type->param_count);
        for (int i = 0; i < type->param_count; i++)
            put_value(w, type->params[i]);
        break;
    case TYPE_UNION: put_records(w, RECORD_TYPE, type->members, type->member_count); break;
    case TYPE_WHERE:
        put_record(w, RECORD_TYPE, type->var);
        put_record(w, RECORD_TYPE, type->body);
        break;
    case TYPE_VAR:
        put_record(w, RECORD_SYMBOL, type->var_name);
        put_record(w, RECORD_TYPE, type->lower);
        put_record(w, RECORD_TYPE, type->upper);
        break;
    case TYPE_VARARG:
        put_record(w, RECORD_TYPE, type->element);
        put_value(w, type->length);
        break;
    case TYPE_BOTTOM: break;
    }
}

static void write_method(ImageWriter *w, const Method *method)
{
    put_record(w, RECORD_SYMBOL, method->name);
    put_record(w, RECORD_MODULE, method->module);
    put_span(w, method->span);
    put_record(w, RECORD_TYPE, method->signature);
    put(w, method->static_count);
    put(w, method->flags);
    put(w, method->order);
    text_add_bytes(w->out, &method->filter, sizeof method->filter);
    put_record(w, RECORD_CODE, method->code);
}

static void put_items(ImageWriter *w, const void *items, int count, size_t size)
{
    put(w, count);
    if (count)
        text_add_bytes(w->out, items, (size_t)count * size);
}

static void write_instr(ImageWriter *w, const Instr *instr)
{
    put(w, instr->op);
    put(w, instr->flags);
    put(w, (uint32_t)(instr->dest - NO_SLOT));
    put(w, instr->first);
    put(w, instr->count);
    put(w, (uint32_t)instr->target);
    put_span(w, instr->span);
}

static void write_code(ImageWriter *w, const Code *code)
{
    put_record(w, RECORD_SYMBOL, code->name);
    put_record(w, RECORD_MODULE, code->module);
    put_span(w, code->span);
    put(w, code->flags);
    put(w, code->arg_count);
    put(w, code->is_vararg);
    put(w, code->instrs.count);
    for (int i = 0; i < code->instrs.count; i++)
        write_instr(w, &code->instrs.items[i]);
    put_items(w, code->operands.items, code->operands.count, sizeof(Operand));
    put_items(w, code->regions.items, code->regions.count, sizeof(Region));
    put_records(w, RECORD_SYMBOL, code->slot_names.items, code->slot_names.count);
    put_records(w, RECORD_SYMBOL, code->static_names.items, code->static_names.count);
    put(w, code->globals.count);
    vec_each(global, &code->globals) {
        put_record(w, RECORD_MODULE, global.module);
        put_record(w, RECORD_SYMBOL, global.name);
    }
    put(w, code->constants.count);
    vec_each(constant, &code->constants)
        put_value(w, constant);
}

static void write_memory(ImageWriter *w, const Type *type, const MemoryData *memory)
{
    put(w, memory->length);
    if (type->has_values) {
        for (int64_t i = 0; i < memory->length; i++)
            put_value(w, ((const Value *)memory->elements)[i]);
    } else if (memory->length) {
        text_add_bytes(w->out, memory->elements, (size_t)memory->length * type_stride(type->params[0].as_type));
    }
}

// Addresses mean nothing in another process, so pointer fields are left out and come back as NULL.
static void write_fields(ImageWriter *w, const Object *object)
{
    for (int i = 0; i < object->type->field_count; i++) {
        const Field *field = &object->type->fields[i];
        if (!field->is_inline)
            put_value(w, *(const Value *)(object->data + field->offset));
        else if (field->type->scalar != SCALAR_POINTER)
            text_add_bytes(w->out, object->data + field->offset, field->type->size);
    }
}

static void write_object(ImageWriter *w, const Object *object)
{
    const CoreTypes *t = &w->cx->types;
    Type *type = object->type;
    put_record(w, RECORD_TYPE, type);
    if (type == t->String) {
        const StringData *string = (const StringData *)object->data;
        put_items(w, string->bytes, (int)string->length, 1);
    } else if (type_is_a(type, t->Memory)) {
        write_memory(w, type, (const MemoryData *)object->data);
    } else if (type->is_bits) {
        text_add_bytes(w->out, object->data, type->size);
    } else {
        write_fields(w, object);
    }
    if (type_is_a(type, t->Array)) {
        const ArrayData *array = (const ArrayData *)object->data;
        put(w, array->memory.type ? array->elements - memory_data(array->memory)->elements : 0);
    }
}

static void write_record(ImageWriter *w, Queued record)
{
    put(w, record.kind);
    switch (record.kind) {
    case RECORD_SYMBOL: write_symbol(w, record.thing); break;
    case RECORD_MODULE: write_module(w, record.thing); break;
    case RECORD_TYPENAME: write_typename(w, record.thing); break;
    case RECORD_TYPE: write_type(w, (Type *)record.thing); break;
    case RECORD_METHOD: write_method(w, record.thing); break;
    case RECORD_CODE: write_code(w, record.thing); break;
    case RECORD_OBJECT: write_object(w, record.thing); break;
    }
}

static void write_roots(ImageWriter *w, ImageHeader *header)
{
    Context *cx = w->cx;
    header->core = number_of(w, RECORD_MODULE, cx->core);
    header->main = number_of(w, RECORD_MODULE, cx->main);
    header->base = number_of(w, RECORD_MODULE, cx->base);
    header->packages = number_of(w, RECORD_MODULE, cx->loader->packages);

    header->sources = (uint32_t)w->out->length;
    put(w, cx->sources.count);
    vec_each(file, &cx->sources)
        text_add_bytes(w->out, file.name, strlen(file.name) + 1);

    header->native = (uint32_t)w->out->length;
    put(w, w->native.count);
    map_each(Binding, binding, &w->native)
        put_record(w, RECORD_TYPENAME, declaration_of(cx, binding->value));
}

bool image_write(ImageWriter *w, Text *out)
{
    w->out = out;
    ImageHeader header = {.unique_names = w->cx->unique_names};
    text_add_bytes(out, &header, sizeof header);
    write_roots(w, &header);

    VEC(uint32_t) offsets = {0};
    vec_push(&offsets, 0);
    while (offsets.count < w->queue.count) {
        vec_push(&offsets, (uint32_t)out->length);
        write_record(w, w->queue.items[offsets.count - 1]);
    }
    header.record_count = (uint32_t)offsets.count;
    header.offsets = put_alignment(w);
    text_add_bytes(out, offsets.items, (size_t)offsets.count * sizeof(uint32_t));
    memcpy(out->data, &header, sizeof header);

    bool ok = w->ok;
    vec_free(&offsets);
    vec_free(&w->queue);
    map_free(&w->native);
    map_free(&w->numbers);
    free(w);
    return ok;
}
