// value_print.c: the plain values that appear in types, listings and messages. Programs print through lib/Base/show.
#include "object/printer.h"

#include <math.h>
#include <stdio.h>

static void print_quoted(Text *out, const char *bytes, size_t length, char quote)
{
    text_add_char(out, quote);
    for (size_t i = 0; i < length; i++) {
        char c = bytes[i];
        if (c == quote || c == '\\' || (c == '$' && quote == '"'))
            text_format(out, "\\%c", c);
        else if (c == '\n' || c == '\t')
            text_add(out, c == '\n' ? "\\n" : "\\t");
        else if ((unsigned char)c < ' ')
            text_format(out, "\\x%02x", c);
        else
            text_add_char(out, c);
    }
    text_add_char(out, quote);
}

static void print_char(Text *out, uint32_t bits)
{
    char bytes[4];
    size_t length = 0;
    do
        bytes[length++] = (char)(bits >> 24);
    while (bits <<= 8);
    print_quoted(out, bytes, length, '\'');
}

// With the fewest digits that read back as the same number.
static void print_float(Text *out, double x, bool is_single)
{
    if (!isfinite(x)) {
        text_format(out, "%s%s", isnan(x) ? "NaN" : x < 0 ? "-Inf" : "Inf", is_single ? "32" : "");
        return;
    }
    locale_t outer = uselocale(plain_locale());
    char digits[40];
    int decimals = -1;
    do
        snprintf(digits, sizeof digits, "%.*e", ++decimals, x);
    while (is_single ? strtof(digits, NULL) != (float)x : strtod(digits, NULL) != x);
    char *mark = strchr(digits, 'e');
    int exponent = (int)strtol(mark + 1, NULL, 10);
    if (exponent > -5 && exponent < 6)
        text_format(out, "%.*f%s", MAX_OF(decimals - exponent, 1), strtod(digits, NULL), is_single ? "f0" : "");
    else
        text_format(out, "%.*s%s%c%d", (int)(mark - digits), digits, decimals ? "" : ".0", is_single ? 'f' : 'e',
                    exponent);
    uselocale(outer);
}

static void print_signed(Text *out, __int128 number)
{
    char digits[48], *first = digits + sizeof digits;
    unsigned __int128 rest = number < 0 ? -(unsigned __int128)number : (unsigned __int128)number;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    text_add(out, number < 0 ? "-" : "");
    text_add_bytes(out, first, (size_t)(digits + sizeof digits - first));
}

static void print_primitive(const Printer *p, Value value)
{
    const CoreTypes *t = &p->cx->types;
    Type *type = value.type;
    const unsigned char *bytes = value_bytes(&value);
    if (type == t->Bool) {
        text_add(p->out, value.bits ? "true" : "false");
    } else if (type == t->Char) {
        print_char(p->out, (uint32_t)value.bits);
    } else if (type->scalar == SCALAR_FLOAT) {
        float single;
        memcpy(&single, bytes, sizeof single);
        print_float(p->out, type == t->Float32 ? single : value.real, type == t->Float32);
    } else if (type->scalar == SCALAR_SIGNED) {
        __int128 number = bytes[type->size - 1] & 0x80 ? -1 : 0;
        memcpy(&number, bytes, type->size);
        print_signed(p->out, number);
    } else {
        bool is_unsigned = type->name->super == t->Unsigned;
        if (!is_unsigned)
            print_type(p, type);
        text_add(p->out, is_unsigned ? "0x" : "(0x");
        for (uint32_t i = type->size; i > 0; i--)
            text_format(p->out, "%02x", bytes[i - 1]);
        text_add(p->out, is_unsigned ? "" : ")");
    }
}

static void print_fields(const Printer *p, Value value)
{
    Type *type = value.type;
    bool is_named = is_named_tuple_type(p->cx, type), is_tuple = is_named || is_tuple_type(p->cx, type);
    if (!is_tuple)
        print_type(p, type);
    bool is_exception = !type->name->is_mutable && typename_descends(type->name, p->cx->types.Exception->name);
    if (!is_tuple && !is_exception && !type->is_bits) {
        text_add(p->out, "(...)");
        return;
    }
    text_add_char(p->out, '(');
    for (int i = 0; i < type->field_count; i++) {
        text_add(p->out, i ? ", " : "");
        if (is_named)
            text_format(p->out, "%s = ", type->fields[i].name->text);
        Value field = struct_field(p->cx, value, i);
        print_value(p, field);
        release(p->cx, field);
    }
    text_add(p->out, is_tuple && type->field_count == 1 ? ",)" : ")");
}

static void print_symbol(Text *out, const Symbol *symbol)
{
    if (is_plain_name(symbol)) {
        text_format(out, ":%s", symbol->text);
        return;
    }
    text_add(out, "Symbol(");
    print_quoted(out, symbol->text, symbol->length, '"');
    text_add_char(out, ')');
}

// A parameter that is not one of the few kinds that C knows may have its own `show`. If that throws, its fields do.
static bool print_by_library(const Printer *p, Value value)
{
    Context *cx = p->cx;
    const Type *type = value.type;
    bool is_known = type->name->module == cx->core && type != cx->types.Float16;
    Value repr = p->asks_library && !is_known ? module_get(cx, cx->base, "repr") : NO_VALUE;
    if (!repr.type)
        return false;
    Value text = cx->hooks.call(cx, (Value[]){repr, value}, 2);
    if (text.type == cx->types.String)
        text_add(p->out, string_data(text)->bytes);
    release(cx, text.type ? text : exception_take(cx));
    return text.type == cx->types.String;
}

void print_value(const Printer *p, Value value)
{
    Text *out = p->out;
    Context *cx = p->cx;
    const Type *type = value.type;
    if (!type)
        text_add(out, "#undef");
    else if (is_type_term(cx, value))
        print_type(p, value.as_type);
    else if (type == cx->types.Nothing)
        text_add(out, "nothing");
    else if (type == cx->types.Symbol)
        print_symbol(out, value.symbol);
    else if (type == cx->types.String)
        print_quoted(out, string_data(value)->bytes, (size_t)string_data(value)->length, '"');
    else if (type == cx->types.Module)
        print_module(p, value.module);
    else if (type->name->function_name && type->is_singleton)
        print_global(p, type->name->module, type->name->function_name);
    else if (print_by_library(p, value))
        return;
    else if (type->name->primitive_size)
        print_primitive(p, value);
    else
        print_fields(p, value);
}

void value_print(Text *out, Context *cx, Value value)
{
    print_value(&(Printer){out, cx, out->length + LONGEST_TEXT, false}, value);
}
