// numbers.c: the value and type of a numeric literal.
#include "syntax/parser.h"

#include <math.h>

typedef unsigned __int128 Wide;

// The literal without underscores, and with ASCII minus signs.
static char *plain_text(Parser *p, const Token *token, bool is_negative)
{
    char *text = arena_alloc(&p->arena, (size_t)(token->end - token->start) + 2), *out = text;
    if (is_negative)
        *out++ = '-';
    for (const char *at = token->start; at < token->end; at++) {
        if (*at & 0x80) {
            *out++ = '-';
            at += strlen("−") - 1;
        } else if (*at != '_') {
            *out++ = *at;
        }
    }
    return text;
}

static Node *float_literal(Parser *p, char *text, bool is_hex)
{
    char *single_marker = is_hex ? NULL : strchr(text, 'f');
    if (single_marker)
        *single_marker = 'e';
    float single = single_marker ? strtof_l(text, NULL, plain_locale()) : 0;
    double real = single_marker ? single : strtod_l(text, NULL, plain_locale());
    if (isinf(real))
        return fail_at(p, p->last,
                       single_marker ? "this number is too large for a Float32"
                                     : "this number is too large for a Float64");
    return single_marker ? node_bits(p, p->cx->types.Float32, &single) : node_bits(p, p->cx->types.Float64, &real);
}

// False if it needs more than 128 bits.
static bool read_digits(const char *digits, unsigned radix, Wide *value)
{
    for (*value = 0; *digits; digits++) {
        unsigned digit = *digits <= '9' ? (unsigned)(*digits - '0') : (unsigned)((*digits | 0x20) - 'a' + 10);
        if (__builtin_mul_overflow(*value, radix, value) || __builtin_add_overflow(*value, digit, value))
            return false;
    }
    return true;
}

static Node *big_literal(Parser *p, const char *text)
{
    return node_add(p, node_core_macro(p, "@big_str", p->last->start, node_nothing(p)),
                    node_string(p, text, strlen(text)));
}

static Node *decimal_literal(Parser *p, const char *text)
{
    bool is_negative = *text == '-';
    Wide magnitude;
    if (!read_digits(text + is_negative, 10, &magnitude) || magnitude >= ((Wide)1 << 127) + is_negative)
        return big_literal(p, text);
    Wide value = is_negative ? -magnitude : magnitude;
    bool is_small = magnitude < ((Wide)1 << 63) + is_negative;
    return node_bits(p, is_small ? p->cx->types.Int64 : p->cx->types.Int128, &value);
}

// The type is as wide as the digits written, leading zeros included.
static Node *unsigned_literal(Parser *p, const char *text)
{
    const char *digits = text + 2;
    size_t digit_bits = text[1] == 'x' ? 4 : text[1] == 'o' ? 3 : 1, bits = strlen(digits) * digit_bits;
    if (text[1] == 'o')
        bits -= *digits < '2' ? 2 : *digits < '4' ? 1 : 0;
    Wide value;
    if (bits > 128 || !read_digits(digits, 1U << digit_bits, &value))
        return big_literal(p, text);
    const CoreTypes *t = &p->cx->types;
    Type *type = bits <= 8    ? t->UInt8
                 : bits <= 16 ? t->UInt16
                 : bits <= 32 ? t->UInt32
                 : bits <= 64 ? t->UInt64
                              : t->UInt128;
    return node_bits(p, type, &value);
}

Node *parse_number(Parser *p, const Token *sign)
{
    const Token *token = advance(p);
    bool is_negative = sign && is_operator(sign, "-");
    char *text = plain_text(p, token, is_negative);
    char marker = text[is_negative + 1];
    Node *number;
    if (strpbrk(text, marker == 'x' ? "pP" : ".eEf"))
        number = float_literal(p, text, marker == 'x');
    else if (marker == 'x' || marker == 'o' || marker == 'b')
        number = unsigned_literal(p, text);
    else
        number = decimal_literal(p, text);
    number->start = sign ? sign->start : token->start;
    return number;
}
