// text.c: the per-byte work on strings, which would be slow to interpret.
//
// "Text" below is a String, SubString{String}, Symbol or Vector{UInt8}. Offsets count bytes from 0.
// A Char holds its UTF-8 bytes, the first one highest, so that malformed text survives a round trip.
#include "builtins/text.h"

#include "builtins/builtins.h"
#include "support/bitset.h"

#include <utf8proc.h>

typedef struct {
    Value string;
    int64_t offset, length;
} SubStringData;

static bool is_substring(Context *cx, const Type *type)
{
    return type->field_count == 3 && type->fields[0].type == cx->types.String && type->name->module == cx->base &&
           strcmp(type->name->name->text, "SubString") == 0;
}

bool bytes_of(Context *cx, Value value, Bytes *bytes)
{
    const Type *type = value.type;
    if (type == cx->types.String) {
        *bytes = (Bytes){string_data(value)->bytes, string_data(value)->length};
    } else if (type == cx->types.Symbol) {
        *bytes = (Bytes){value.symbol->text, (int64_t)value.symbol->length};
    } else if (is_substring(cx, type)) {
        const SubStringData *part = (const SubStringData *)value.object->data;
        *bytes = (Bytes){string_data(part->string)->bytes + part->offset, part->length};
    } else if (type_is_a(type, cx->types.Array) && type->params[0].as_type == cx->types.UInt8) {
        *bytes = (Bytes){array_data(value)->elements, array_data(value)->size[0]};
    } else {
        throw_type_error(cx, "string", cx->types.String, value);
        return false;
    }
    return true;
}

// A String with the contents of `text`, which is freed.
static Value string_take(Context *cx, Text *text)
{
    Value string = string_new(cx, text_string(text), text->length);
    text_free(text);
    return string;
}

// Like bytes_of, but also takes a Char, whose bytes go in `spare`.
static bool piece_of(Context *cx, Value value, char spare[4], Bytes *bytes)
{
    if (value.type != cx->types.Char)
        return bytes_of(cx, value, bytes);
    uint32_t rest = (uint32_t)value.bits;
    int length = 0;
    do {
        spare[length++] = (char)(rest >> 24);
        rest <<= 8;
    } while (rest);
    *bytes = (Bytes){spare, length};
    return true;
}

// Reads `text, offset, length`.
static bool slice_of(Context *cx, const Value *args, Bytes *bytes)
{
    int64_t offset = args[1].integer, length = args[2].integer;
    if (!bytes_of(cx, args[0], bytes))
        return false;
    if (offset < 0 || length < 0 || length > bytes->length - offset) {
        throw_bounds_error(cx, args[0], offset < 0 ? offset + 1 : offset + length);
        return false;
    }
    *bytes = (Bytes){bytes->data + offset, length};
    return true;
}

// string_concat(texts or chars...)::String
static Value string_concat(Context *cx, const Value *args, int count)
{
    char spare[4];
    Bytes piece;
    size_t length = 0;
    for (int i = 0; i < count; i++) {
        if (!piece_of(cx, args[i], spare, &piece))
            return NO_VALUE;
        length += (size_t)piece.length;
    }
    Value result = string_new(cx, NULL, length);
    if (!result.type)
        return NO_VALUE;
    char *next = string_data(result)->bytes;
    for (int i = 0; i < count; i++)
        if (piece_of(cx, args[i], spare, &piece) && piece.length)
            next = mempcpy(next, piece.data, (size_t)piece.length);
    return result;
}

// string_slice(text, offset, length)::String
static Value string_slice(Context *cx, const Value *args, int count)
{
    (void)count;
    Bytes slice;
    return slice_of(cx, args, &slice) ? string_new(cx, slice.data, (size_t)slice.length) : NO_VALUE;
}

// string_repeat(text or char, times)::String
static Value string_repeat(Context *cx, const Value *args, int count)
{
    (void)count;
    char spare[4];
    Bytes piece;
    int64_t length;
    if (!piece_of(cx, args[0], spare, &piece))
        return NO_VALUE;
    if (__builtin_mul_overflow(piece.length, args[1].integer, &length) || length < 0)
        return throw_new(cx, "OutOfMemoryError", NULL, 0);
    Value result = string_new(cx, NULL, (size_t)length);
    if (!result.type || !length)
        return result;
    char *bytes = memcpy(string_data(result)->bytes, piece.data, (size_t)piece.length);
    for (int64_t done = piece.length; done < length; done *= 2)
        memcpy(bytes + done, bytes, (size_t)MIN_OF(done, length - done));
    return result;
}

// string_compare(a, b): -1, 0 or 1, by bytes.
static Value string_compare(Context *cx, const Value *args, int count)
{
    (void)count;
    Bytes a, b;
    if (!bytes_of(cx, args[0], &a) || !bytes_of(cx, args[1], &b))
        return NO_VALUE;
    size_t shared = (size_t)MIN_OF(a.length, b.length);
    int64_t order = shared ? memcmp(a.data, b.data, shared) : 0;
    if (order == 0)
        order = a.length - b.length;
    return value_int(cx, (order > 0) - (order < 0));
}

static bool occurs_at(Bytes text, Bytes part, int64_t offset)
{
    return offset >= 0 && part.length <= text.length - offset &&
           (part.length == 0 || memcmp(text.data + offset, part.data, (size_t)part.length) == 0);
}

// string_has_at(text, text or char, offset)::Bool
static Value string_has_at(Context *cx, const Value *args, int count)
{
    (void)count;
    char spare[4];
    Bytes text, part;
    if (!bytes_of(cx, args[0], &text) || !piece_of(cx, args[1], spare, &part))
        return NO_VALUE;
    return value_bool(cx, occurs_at(text, part, args[2].integer));
}

// string_find(text, text or char, offset): the first offset from there on where it occurs, or -1.
static Value string_find(Context *cx, const Value *args, int count)
{
    (void)count;
    char spare[4];
    Bytes text, part;
    int64_t from = args[2].integer;
    if (!bytes_of(cx, args[0], &text) || !piece_of(cx, args[1], spare, &part))
        return NO_VALUE;
    if (from < 0 || part.length > text.length - from)
        return value_int(cx, -1);
    if (part.length == 0)
        return value_int(cx, from);
    const char *found = memmem(text.data + from, (size_t)(text.length - from), part.data, (size_t)part.length);
    return value_int(cx, found ? found - text.data : -1);
}

// string_find_back(text, text or char, offset): the last offset up to that one where it occurs, or -1.
static Value string_find_back(Context *cx, const Value *args, int count)
{
    (void)count;
    char spare[4];
    Bytes text, part;
    if (!bytes_of(cx, args[0], &text) || !piece_of(cx, args[1], spare, &part))
        return NO_VALUE;
    int64_t at = MIN_OF(args[2].integer, text.length - part.length);
    while (at >= 0 && !occurs_at(text, part, at))
        at--;
    return value_int(cx, MAX_OF(at, -1));
}

// The size of the first character: a lead byte with as many of its continuation bytes as are there.
static int char_size(Bytes text)
{
    uint8_t lead = (uint8_t)text.data[0];
    int wanted = lead < 0xc0 || lead >= 0xf8 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    int size = 1;
    while (size < wanted && size < text.length && (text.data[size] & 0xc0) == 0x80)
        size++;
    return size;
}

// string_count(text, offset, length): how many characters that stretch holds.
static Value string_count(Context *cx, const Value *args, int count)
{
    (void)count;
    Bytes rest;
    if (!slice_of(cx, args, &rest))
        return NO_VALUE;
    int64_t chars = 0;
    for (; rest.length; chars++) {
        int size = char_size(rest);
        rest = (Bytes){rest.data + size, rest.length - size};
    }
    return value_int(cx, chars);
}

// string_width(text or char): the columns that it takes in a terminal.
static Value string_width(Context *cx, const Value *args, int count)
{
    (void)count;
    char spare[4];
    Bytes rest;
    if (!piece_of(cx, args[0], spare, &rest))
        return NO_VALUE;
    int64_t width = 0;
    while (rest.length) {
        int size = char_size(rest);
        utf8proc_int32_t code;
        bool is_valid = utf8proc_iterate((const utf8proc_uint8_t *)rest.data, size, &code) > 0;
        width += is_valid ? utf8proc_charwidth(code) : 1;
        rest = (Bytes){rest.data + size, rest.length - size};
    }
    return value_int(cx, width);
}

// string_is_ascii(text)::Bool
static Value string_is_ascii(Context *cx, const Value *args, int count)
{
    (void)count;
    Bytes text;
    if (!bytes_of(cx, args[0], &text))
        return NO_VALUE;
    char seen = 0;
    for (int64_t i = 0; i < text.length; i++)
        seen |= text.data[i];
    return value_bool(cx, !(seen & 0x80));
}

// string_ascii_case(text, is_upper::Bool): with its ASCII letters in that case.
static Value string_ascii_case(Context *cx, const Value *args, int count)
{
    (void)count;
    Bytes text;
    Value result = bytes_of(cx, args[0], &text) ? string_new(cx, NULL, (size_t)text.length) : NO_VALUE;
    char first = args[1].bits ? 'a' : 'A';
    for (int64_t i = 0; result.type && i < text.length; i++)
        string_data(result)->bytes[i] = (char)(text.data[i] ^ ((uint8_t)(text.data[i] - first) < 26 ? 0x20 : 0));
    return result;
}

// string_span(text, offset, set, is_inside::Bool): the first offset from there on, or else the end, whose byte is not
// in the text `set`; or with `false`, whose byte is.
static Value string_span(Context *cx, const Value *args, int count)
{
    (void)count;
    Bytes text, set;
    if (!bytes_of(cx, args[0], &text) || !bytes_of(cx, args[2], &set))
        return NO_VALUE;
    uint64_t has[4] = {0};
    for (int64_t i = 0; i < set.length; i++)
        bits_add(has, (uint8_t)set.data[i]);
    int64_t at = MAX_OF(args[1].integer, 0);
    while (at < text.length && bits_has(has, (uint8_t)text.data[at]) == (bool)args[3].bits)
        at++;
    return value_int(cx, at);
}

static size_t write_piece(char *out, size_t at, const char *data, int64_t length)
{
    if (out)
        memcpy(out + at, data, (size_t)length);
    return at + (size_t)length;
}

// Gives the result's size, and writes it unless `out` is NULL.
static size_t write_replaced(char *out, Bytes rest, Bytes old, Bytes new)
{
    size_t at = 0;
    const char *found;
    while (old.length && (found = memmem(rest.data, (size_t)rest.length, old.data, (size_t)old.length))) {
        at = write_piece(out, at, rest.data, found - rest.data);
        at = write_piece(out, at, new.data, new.length);
        rest = (Bytes){found + old.length, rest.length - (found - rest.data) - old.length};
    }
    return write_piece(out, at, rest.data, rest.length);
}

// string_replace(text, old, new): with each occurrence of `old`, which is not empty, replaced.
static Value string_replace(Context *cx, const Value *args, int count)
{
    (void)count;
    char spare[2][4];
    Bytes text, old, new;
    if (!bytes_of(cx, args[0], &text) || !piece_of(cx, args[1], spare[0], &old) ||
        !piece_of(cx, args[2], spare[1], &new))
        return NO_VALUE;
    Value result = string_new(cx, NULL, write_replaced(NULL, text, old, new));
    if (result.type)
        write_replaced(string_data(result)->bytes, text, old, new);
    return result;
}

// string_is_plain(text): whether it is all printable ASCII that a string literal need not escape.
static Value string_is_plain(Context *cx, const Value *args, int count)
{
    (void)count;
    Bytes text;
    if (!bytes_of(cx, args[0], &text))
        return NO_VALUE;
    for (int64_t i = 0; i < text.length; i++) {
        uint8_t c = (uint8_t)text.data[i];
        if (c < ' ' || c > '~' || c == '"' || c == '\\' || c == '$')
            return value_bool(cx, false);
    }
    return value_bool(cx, true);
}

// string_hash(text)::UInt64
static Value string_hash(Context *cx, const Value *args, int count)
{
    (void)count;
    Bytes text;
    if (!bytes_of(cx, args[0], &text))
        return NO_VALUE;
    return (Value){.type = cx->types.UInt64, .bits = hash_bytes(text.data, (size_t)text.length)};
}

// type_text(T)::String
static Value type_text(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!is_type_term(cx, args[0]))
        return throw_type_error(cx, "type_text", cx->types.Type, args[0]);
    Text text = {0};
    type_show(&text, cx, args[0].as_type);
    return string_take(cx, &text);
}

void text_builtins_register(Context *cx)
{
    // Those that may be given a byte vector read memory that can change.
    enum { READING = FX_THROWS | FX_READS };
    static const Builtin builtins[] = {
        {"string_concat", string_concat, 0, -1, FX_THROWS, "String", 0},
        {"string_slice", string_slice, 3, 3, READING, "String", 0},
        {"string_repeat", string_repeat, 2, 2, READING, "String", 0},
        {"string_compare", string_compare, 2, 2, FX_THROWS, "Int64", 0},
        {"string_has_at", string_has_at, 3, 3, READING, "Bool", 0},
        {"string_find", string_find, 3, 3, READING, "Int64", 0},
        {"string_find_back", string_find_back, 3, 3, READING, "Int64", 0},
        {"string_count", string_count, 3, 3, FX_THROWS, "Int64", 0},
        {"string_width", string_width, 1, 1, FX_THROWS, "Int64", 0},
        {"string_is_ascii", string_is_ascii, 1, 1, FX_THROWS, "Bool", 0},
        {"string_ascii_case", string_ascii_case, 2, 2, FX_THROWS, "String", 0},
        {"string_span", string_span, 4, 4, FX_THROWS, "Int64", 0},
        {"string_replace", string_replace, 3, 3, FX_THROWS, "String", 0},
        {"string_is_plain", string_is_plain, 1, 1, FX_THROWS, "Bool", 0},
        {"string_hash", string_hash, 1, 1, FX_THROWS, "UInt64", 0},
        {"type_text", type_text, 1, 1, FX_ANY, "String", 0},
    };
    builtins_register(cx, builtins, COUNT_OF(builtins));
}

const ForeignSymbol text_symbols[] = {
    {"utf8proc_category", (void *)utf8proc_category},
    {"utf8proc_errmsg", (void *)utf8proc_errmsg},
    {"utf8proc_grapheme_break_stateful", (void *)utf8proc_grapheme_break_stateful},
    {"utf8proc_islower", (void *)utf8proc_islower},
    {"utf8proc_isupper", (void *)utf8proc_isupper},
    {"utf8proc_map", (void *)utf8proc_map},
    {"utf8proc_tolower", (void *)utf8proc_tolower},
    {"utf8proc_totitle", (void *)utf8proc_totitle},
    {"utf8proc_toupper", (void *)utf8proc_toupper},
    {0},
};
