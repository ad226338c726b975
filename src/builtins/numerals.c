// numerals.c: numbers to text and back.
//
// A float prints as the shortest decimal that lies closer to it than to its neighbours. The value
// and the two halfway points are scaled exactly to integers of about 18 digits, and then digits are
// dropped for as long as a number remains between the bounds. No tables are needed, and ordinary
// magnitudes take two limbs of arithmetic.
#include "builtins/builtins.h"
#include "builtins/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>

typedef unsigned __int128 Wide;

// Enough for a 56-bit integer times 5^343 or 2^700.
typedef struct {
    uint64_t limbs[16];
    int count;
} Natural;

enum { FIVES_PER_LIMB = 27 };

static uint64_t power_of_five(int exponent)
{
    uint64_t power = 1;
    for (uint64_t square = 5; exponent; exponent >>= 1, square *= square)
        if (exponent & 1)
            power *= square;
    return power;
}

static void natural_multiply(Natural *n, uint64_t factor)
{
    Wide carry = 0;
    for (int i = 0; i < n->count; i++, carry >>= 64) {
        carry += (Wide)n->limbs[i] * factor;
        n->limbs[i] = (uint64_t)carry;
    }
    if (carry)
        n->limbs[n->count++] = (uint64_t)carry;
}

// Rounds down, and returns whether nothing was lost.
static bool natural_divide(Natural *n, uint64_t divisor)
{
    Wide rest = 0;
    for (int i = n->count - 1; i >= 0; i--) {
        rest = rest << 64 | n->limbs[i];
        n->limbs[i] = (uint64_t)(rest / divisor);
        rest -= (Wide)n->limbs[i] * divisor;
    }
    if (n->count > 1 && n->limbs[n->count - 1] == 0)
        n->count--;
    return rest == 0;
}

typedef struct {
    uint64_t floor;
    bool is_exact;
} Scaled;

// integer * 2^twos * 10^tens, which must be below 2^64.
static Scaled scale(uint64_t integer, int twos, int tens)
{
    Natural n;
    n.limbs[0] = integer;
    n.count = 1;
    bool is_exact = true;
    twos += tens;
    for (int left = tens; left > 0; left -= FIVES_PER_LIMB)
        natural_multiply(&n, power_of_five(MIN_OF(left, FIVES_PER_LIMB)));
    for (int left = twos; left > 0; left -= 63)
        natural_multiply(&n, UINT64_C(1) << MIN_OF(left, 63));
    for (int left = -tens; left > 0; left -= FIVES_PER_LIMB)
        is_exact &= natural_divide(&n, power_of_five(MIN_OF(left, FIVES_PER_LIMB)));
    for (int left = -twos; left > 0; left -= 63)
        is_exact &= natural_divide(&n, UINT64_C(1) << MIN_OF(left, 63));
    return (Scaled){n.limbs[0], is_exact};
}

// mantissa * 2^exponent
typedef struct {
    uint64_t mantissa;
    int exponent;
    bool is_negative, is_special; // special: infinite, or NaN if the mantissa is not zero
    bool is_binade_start;         // the float below is half as far away as the one above
} Binary;

// digits * 10^exponent
typedef struct {
    uint64_t digits;
    int exponent;
} Decimal;

static Binary binary_of(uint64_t bits, int fraction_bits, int exponent_bits)
{
    uint64_t fraction = bits & ((UINT64_C(1) << fraction_bits) - 1);
    int top = (1 << exponent_bits) - 1, biased = (int)(bits >> fraction_bits) & top;
    bool has_hidden_bit = biased != 0 && biased != top;
    return (Binary){.mantissa = fraction | (uint64_t)has_hidden_bit << fraction_bits,
                    .exponent = MAX_OF(biased, 1) - top / 2 - fraction_bits,
                    .is_negative = bits >> (fraction_bits + exponent_bits) & 1,
                    .is_special = biased == top,
                    .is_binade_start = fraction == 0 && biased > 1};
}

// The shortest decimal that reads back as `x`, or else the nearest one of at most `limit`.
static Decimal shortest_decimal(Binary x, uint64_t limit)
{
    int magnitude = x.exponent + 63 - __builtin_clzll(x.mantissa);
    int tens = 17 - (int)floor(magnitude * (M_LN2 / M_LN10));
    Scaled below = scale(4 * x.mantissa - (x.is_binade_start ? 1 : 2), x.exponent - 2, tens);
    Scaled value = scale(4 * x.mantissa, x.exponent - 2, tens);
    Scaled above = scale(4 * x.mantissa + 2, x.exponent - 2, tens);

    // Reading rounds a tie to the even mantissa, so that one owns the halfway points.
    bool is_even = x.mantissa % 2 == 0;
    uint64_t low = below.floor + !(below.is_exact && is_even), high = above.floor - (above.is_exact && !is_even);
    uint64_t unit = 1;
    int exponent = -tens;
    for (; (low + 9) / 10 <= high / 10; unit *= 10, exponent++)
        low = (low + 9) / 10, high /= 10;
    for (; value.floor / unit > limit; unit *= 10, exponent++)
        low = 0, high = UINT64_MAX;

    uint64_t digits = value.floor / unit, rest = value.floor % unit;
    digits += 2 * rest > unit || (2 * rest == unit && (!value.is_exact || digits % 2));
    digits = MAX_OF(low, MIN_OF(digits, high));
    for (; digits % 10 == 0; digits /= 10)
        exponent++;
    return (Decimal){digits, exponent};
}

// Writes backwards from `end`, and returns where the digits start.
static char *decimal_digits(char *end, uint64_t n)
{
    do
        *--end = (char)('0' + n % 10);
    while (n /= 10);
    return end;
}

// Positional with up to `whole_digits` before the point, otherwise with an exponent after `marker`.
static char *write_decimal(char *out, Decimal x, int whole_digits, char marker, bool needs_marker)
{
    char buffer[24], *end = buffer + sizeof buffer;
    const char *digits = decimal_digits(end, x.digits);
    int count = (int)(end - digits), point = count + x.exponent;
    bool is_positional = point > -4 && point <= whole_digits;
    int exponent = is_positional ? 0 : point - 1;
    point -= exponent;
    for (int i = MIN_OF(point - 1, 0); i < MAX_OF(count, point + 1); i++) {
        if (i == point)
            *out++ = '.';
        *out++ = i >= 0 && i < count ? digits[i] : '0';
    }
    if (is_positional && !needs_marker)
        return out;
    *out++ = marker;
    if (exponent < 0)
        *out++ = '-';
    digits = decimal_digits(end, (uint64_t)abs(exponent));
    return mempcpy(out, digits, (size_t)(end - digits));
}

// Whether rounding has made a whole number of something that is none, so that ".0" would claim too much.
static bool is_misleading(Binary x, Decimal rounded)
{
    return rounded.exponent >= 0 &&
           fabs(ldexp((double)x.mantissa, x.exponent) - (double)rounded.digits * pow(10, rounded.exponent)) > 0.05;
}

// float_text(x, compact::Bool, marker::Char, typed::Bool): `typed` always adds the exponent, as in 1.0f0.
static Value float_text(Context *cx, const Value *args, int count)
{
    (void)count;
    uint32_t size = args[0].type->size;
    Binary x = size == 8   ? binary_of(args[0].bits, 52, 11)
               : size == 4 ? binary_of(args[0].bits, 23, 8)
                           : binary_of(args[0].bits, 10, 5);
    if (x.is_special)
        return string_of(cx, x.mantissa ? "NaN" : x.is_negative ? "-Inf" : "Inf");
    char text[40], *end = text;
    if (x.is_negative)
        *end++ = '-';
    Decimal decimal = x.mantissa ? shortest_decimal(x, args[1].bits ? 999999 : UINT64_MAX) : (Decimal){0, 0};
    int whole_digits = is_misleading(x, decimal) ? 0 : size == 2 ? 3 : 6;
    end = write_decimal(end, decimal, whole_digits, (char)(args[2].bits >> 24), args[3].bits);
    return string_new(cx, text, (size_t)(end - text));
}

// integer_text(x, base::Int = 10): for a primitive integer, and a base from 2 to 62.
static Value integer_text(Context *cx, const Value *args, int count)
{
    uint32_t size = args[0].type->size;
    unsigned base = count > 1 ? (unsigned)args[1].integer : 10;
    const uint8_t *bytes = value_bytes(&args[0]);
    bool is_negative = args[0].type->scalar == SCALAR_SIGNED && bytes[size - 1] >> 7;
    Wide n = is_negative ? ~(Wide)0 : 0;
    memcpy(&n, bytes, MIN_OF(size, sizeof n));
    n = is_negative ? -n : n;

    const char *alphabet = base <= 36 ? "0123456789abcdefghijklmnopqrstuvwxyz"
                                      : "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    char text[130], *end = text + sizeof text, *start = end;
    if (base == 10 && n >> 64 == 0)
        start = decimal_digits(end, (uint64_t)n);
    else
        do
            *--start = alphabet[n % base];
        while (n /= base);
    if (is_negative)
        *--start = '-';
    return string_new(cx, start, (size_t)(end - start));
}

static int format_float(char *out, size_t size, const Value *args)
{
    locale_t outer = uselocale(plain_locale());
    int length =
        snprintf(out, size, string_data(args[0])->bytes, (int)args[1].integer, (int)args[2].integer, args[3].real);
    uselocale(outer);
    return length;
}

// float_format(format::String, width::Int, precision::Int, x::Float64): C's printf, for a format like "%+*.*f".
static Value float_format(Context *cx, const Value *args, int count)
{
    (void)count;
    char text[128];
    int length = format_float(text, sizeof text, args);
    if (length < 0)
        return throw_message(cx, "ArgumentError", "the formatted number is too long");
    if (length < (int)sizeof text)
        return string_new(cx, text, (size_t)length);
    Value result = string_new(cx, NULL, (size_t)length);
    if (result.type)
        format_float(string_data(result)->bytes, (size_t)length + 1, args);
    return result;
}

// float_parse(Float32 or Float64, text): the number, or `nothing` if it is malformed or out of range.
static Value float_parse(Context *cx, const Value *args, int count)
{
    (void)count;
    Bytes bytes;
    if (!bytes_of(cx, args[1], &bytes))
        return NO_VALUE;
    Text text = {0};
    text_add_bytes(&text, bytes.data, (size_t)bytes.length);
    const char *start = text_string(&text);
    char *end;
    errno = 0;
    bool is_single = args[0].as_type == cx->types.Float32;
    double x = is_single ? strtof_l(start, &end, plain_locale()) : strtod_l(start, &end, plain_locale());
    bool is_number = end != start && !(errno == ERANGE && (x == 0 || isinf(x)));
    while (isspace((unsigned char)*end))
        end++;
    is_number &= end == start + bytes.length;
    text_free(&text);
    if (!is_number)
        return value_nothing(cx);
    float single = (float)x;
    return is_single ? value_from_bytes(cx, cx->types.Float32, &single) : value_from_bytes(cx, cx->types.Float64, &x);
}

// decimal_parse(text): the Int that is written as an optional minus and up to 18 digits; `nothing` for any other text.
static Value decimal_parse(Context *cx, const Value *args, int count)
{
    (void)count;
    Bytes text;
    if (!bytes_of(cx, args[0], &text))
        return NO_VALUE;
    bool is_negative = text.length && text.data[0] == '-';
    if (text.length == is_negative || text.length > 18 + is_negative)
        return value_nothing(cx);
    int64_t n = 0;
    for (int64_t i = is_negative; i < text.length; i++) {
        if (text.data[i] < '0' || text.data[i] > '9')
            return value_nothing(cx);
        n = 10 * n + (text.data[i] - '0');
    }
    return value_int(cx, is_negative ? -n : n);
}

void numerals_builtins_register(Context *cx)
{
    static const Builtin builtins[] = {
        {"float_text", float_text, 4, 4, FX_THROWS, "String", 0},
        {"integer_text", integer_text, 1, 2, FX_THROWS, "String", 0},
        {"float_format", float_format, 4, 4, FX_THROWS, "String", 0},
        {"decimal_parse", decimal_parse, 1, 1, FX_THROWS, NULL, 0},
        {"float_parse", float_parse, 2, 2, FX_THROWS, NULL, 0},
    };
    builtins_register(cx, builtins, COUNT_OF(builtins));
}
