// types.c: how types and constants are spelled in C.
#include "emit/emitter.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

const char *formatted(Emitter *e, const char *format, ...)
{
    Text text = {0};
    va_list args;
    va_start(args, format);
    text_vformat(&text, format, args);
    va_end(args);
    const char *string = arena_string(&e->arena, text.data, text.length);
    text_free(&text);
    return string;
}

// Escapes are octal, which can't run into the next character, and `?` has one lest it start a trigraph.
const char *c_string(Emitter *e, const char *bytes, size_t length)
{
    Text text = {0};
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)bytes[i];
        text_format(&text, c >= ' ' && c < 127 && !strchr("\"\\?", c) ? "%c" : "\\%03o", c);
    }
    const char *quoted = formatted(e, "\"%s\"", text_string(&text));
    text_free(&text);
    return quoted;
}

const char *c_identifier(Emitter *e, const char *name)
{
    char *copy = arena_string(&e->arena, name, strlen(name));
    for (char *c = copy; *c; c++)
        *c = isascii(*c) && isalnum(*c) ? *c : '_';
    return copy;
}

// A tuple of one type is a C array, which can be indexed at run time.
static bool is_array_like(const Type *type)
{
    for (int i = 0; i < type->field_count; i++)
        if (type->fields[i].name || type->fields[i].type != type->fields[0].type)
            return false;
    return true;
}

const char *c_member(Emitter *e, const Type *type, int index)
{
    return formatted(e, is_array_like(type) ? ".e[%d]" : ".f%d", index);
}

const char *c_member_at(Emitter *e, const Type *type, uint32_t offset, const Type *leaf)
{
    for (int i = 0; type != leaf && i < type->field_count; i++) {
        const Field *field = &type->fields[i];
        if (field->offset <= offset && offset < field->offset + field->type->size)
            return formatted(e, "%s%s", c_member(e, type, i),
                             c_member_at(e, field->type, offset - field->offset, leaf));
    }
    return "";
}

static const char *declare_struct(Emitter *e, const Type *type)
{
    Text fields = {0};
    if (!type->field_count)
        text_format(&fields, " u8 e[%u];", type->size);
    else if (is_array_like(type))
        text_format(&fields, " %s e[%d];", c_type(e, type->fields[0].type), type->field_count);
    for (int i = 0; !is_array_like(type) && i < type->field_count; i++)
        if (type->fields[i].type->size)
            text_format(&fields, " %s f%d;", c_type(e, type->fields[i].type), i);
    const char *name =
        formatted(e, "%s_%d", c_identifier(e, formatted(e, "T%s", type->name->name->text)), e->type_count++);
    const char *aligned = type->scalar ? formatted(e, "__attribute__((aligned(%u))) ", type->alignment) : "";
    text_format(&e->types, "typedef struct %s{%s } %s;\n", aligned, text_string(&fields), name);
    text_free(&fields);
    return name;
}

const char *c_type(Emitter *e, const Type *type)
{
    if (!type->is_bits)
        return e->target->reference_type(e, type);
    const char *name = map_get(&e->type_names, type);
    if (name)
        return name;
    if (type->scalar == SCALAR_POINTER)
        name = "char *";
    else if (type_is_c_scalar(type) && type->size == 16)
        name = type->scalar == SCALAR_SIGNED ? "__int128" : "unsigned __int128";
    else if (type_is_c_scalar(type))
        name = formatted(e, "%c%u",
                         type->scalar == SCALAR_FLOAT    ? 'f'
                         : type->scalar == SCALAR_SIGNED ? 'i'
                                                         : 'u',
                         8 * type->size);
    else
        name = declare_struct(e, type);
    map_put(&e->type_names, type, (void *)name);
    return name;
}

// Hexadecimal, so that nothing is rounded.
static const char *float_literal(Emitter *e, const Type *type, uint64_t bits, const void *bytes)
{
    bool is_single = type->size == sizeof(float);
    float single = 0;
    double real = 0;
    memcpy(is_single ? (void *)&single : &real, bytes, type->size);
    real = is_single ? single : real;
    if (!isfinite(real))
        return formatted(e, "kiln_f%u(0x%" PRIx64 "u)", 8 * type->size, bits);
    return formatted(e, signbit(real) ? "(%a%s)" : "%a%s", real, is_single ? "f" : "");
}

static const char *scalar_literal(Emitter *e, const Type *type, const char *bytes)
{
    uint64_t words[2] = {0};
    memcpy(words, bytes, type->size);
    const char *name = c_type(e, type);
    if (type->scalar == SCALAR_FLOAT)
        return float_literal(e, type, words[0], bytes);
    if (type->size == 16)
        return formatted(e, "(%s)((unsigned __int128)0x%" PRIx64 "ull << 64 | 0x%" PRIx64 "ull)", name, words[1],
                         words[0]);
    int spare = 64 - 8 * (int)type->size;
    int64_t integer = (int64_t)(words[0] << spare) >> spare;
    if (type->scalar == SCALAR_SIGNED && integer != INT64_MIN)
        return formatted(e, "(%s)%" PRId64, name, integer);
    return formatted(e, "(%s)%" PRIu64 "u%s", name, words[0], type->size == 8 ? "ll" : "");
}

static void add_initialiser(Emitter *e, Text *out, const Type *type, const char *bytes)
{
    if (type_is_c_scalar(type)) {
        text_add(out, scalar_literal(e, type, bytes));
        return;
    }
    text_add(out, is_array_like(type) ? "{{" : "{");
    for (uint32_t i = 0; !type->field_count && i < type->size; i++)
        text_format(out, "%d, ", (unsigned char)bytes[i]);
    for (int i = 0; i < type->field_count; i++) {
        if (type->fields[i].type->size) {
            add_initialiser(e, out, type->fields[i].type, bytes + type->fields[i].offset);
            text_add(out, ", ");
        }
    }
    text_add(out, is_array_like(type) ? "}}" : "}");
}

// An undefined value is spelled as zeros.
static const char *constant_variable(Emitter *e, const Node *node)
{
    const char *name = formatted(e, "k%d", e->temporary_count++);
    char *zeros = node->op == OP_CONSTANT ? NULL : arena_alloc(&e->arena, node->type->size);
    text_format(&e->locals, "    %s const %s = ", c_type(e, node->type), name);
    add_initialiser(e, &e->locals, node->type, zeros ? zeros : value_bytes(&node->value));
    text_add(&e->locals, ";\n");
    return name;
}

const char *c_value(Emitter *e, const Node *node)
{
    if (node->block)
        return formatted(e, "v%d", node->id);
    if (!node->type->is_bits)
        return e->target->reference(e, node->op == OP_CONSTANT ? node->value : (Value){.pointer = node->type});
    if (!type_is_c_scalar(node->type))
        return constant_variable(e, node);
    return scalar_literal(e, node->type, node->op == OP_CONSTANT ? value_bytes(&node->value) : (char[16]){0});
}

const char *c_variable(Emitter *e, const Node *node)
{
    return node->block ? c_value(e, node) : constant_variable(e, node);
}
