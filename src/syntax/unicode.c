// unicode.c: Julia's rules for names, as general categories with lists of exceptions.
#include "syntax/unicode.h"

#include <utf8proc.h>

typedef struct {
    int32_t first, last;
} CodeRange;

// Mathematical symbols that read as letters: ∂, ∇, ∑, ∞, bold digits and the like.
static const CodeRange letter_like[] = {
    {0x207a, 0x207e},   {0x208a, 0x208e},   {0x2118, 0x2118},   {0x2140, 0x2144},   {0x2200, 0x2200},
    {0x2202, 0x2207},   {0x220e, 0x2211},   {0x221e, 0x2222},   {0x222b, 0x2233},   {0x223f, 0x223f},
    {0x22a4, 0x22a5},   {0x22be, 0x22c3},   {0x25f8, 0x25ff},   {0x266f, 0x266f},   {0x27c0, 0x27c1},
    {0x27d8, 0x27d9},   {0x299b, 0x29b4},   {0x2a00, 0x2a06},   {0x2a09, 0x2a16},   {0x2a1b, 0x2a1c},
    {0x309b, 0x309c},   {0x1d6c1, 0x1d6c1}, {0x1d6db, 0x1d6db}, {0x1d6fb, 0x1d6fb}, {0x1d715, 0x1d715},
    {0x1d735, 0x1d735}, {0x1d74f, 0x1d74f}, {0x1d76f, 0x1d76f}, {0x1d789, 0x1d789}, {0x1d7a9, 0x1d7a9},
    {0x1d7c3, 0x1d7c3}, {0x1d7ce, 0x1d7e1},
};

// "Other symbols" that are arrows, operators or replacement characters.
static const CodeRange not_letter_like[] = {{0xa6, 0xa6}, {0x2190, 0x21ff}, {0x233f, 0x233f}, {0xfffc, 0xfffd}};

static const CodeRange primes[] = {{0x2032, 0x2037}, {0x2057, 0x2057}};

static const char scripts[] = "²³¹ʰʲʳʷʸˡˢˣᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂᵃᵇᵈᵉᵍᵏᵐᵒᵖᵗᵘᵛᵝᵞᵟᵠᵡᵢᵣᵤᵥᵦᵧᵨᵩᵪᶜᶠᶥᶦᶫᶰᶸᶻᶿ"
                              "⁰ⁱ⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿ₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜⱼⱽꜛꜜꜝ";

static bool in_ranges(const CodeRange *ranges, int count, int32_t code)
{
    for (int i = 0; i < count; i++)
        if (code >= ranges[i].first && code <= ranges[i].last)
            return true;
    return false;
}

int32_t unicode_decode(const char *at, const char *end, int *size)
{
    *size = at < end;
    if (at >= end)
        return CODE_END;
    if ((unsigned char)*at < 0x80)
        return *at;
    int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)at, end - at, &code);
    if (length < 0)
        return CODE_INVALID;
    *size = (int)length;
    return code;
}

void unicode_encode(Text *out, int32_t code)
{
    uint8_t bytes[4];
    text_add_bytes(out, bytes, (size_t)utf8proc_encode_char(code, bytes));
}

bool unicode_is_in(const char *set, int32_t code)
{
    uint8_t bytes[5] = {0};
    return code > 0 && utf8proc_encode_char(code, bytes) > 0 && strstr(set, (const char *)bytes);
}

bool unicode_starts_name(int32_t code)
{
    if (code < 0x80)
        return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z') || code == '_';
    switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_NL:
    case UTF8PROC_CATEGORY_SC: return true;
    case UTF8PROC_CATEGORY_SO: return !in_ranges(not_letter_like, COUNT_OF(not_letter_like), code);
    default: return in_ranges(letter_like, COUNT_OF(letter_like), code);
    }
}

static bool is_mark_or_prime(int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC || category == UTF8PROC_CATEGORY_ME ||
           in_ranges(primes, COUNT_OF(primes), code);
}

bool unicode_continues_name(int32_t code)
{
    if (unicode_starts_name(code))
        return true;
    if (code < 0x80)
        return (code >= '0' && code <= '9') || code == '!';
    utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_ND || category == UTF8PROC_CATEGORY_NO || category == UTF8PROC_CATEGORY_PC ||
           category == UTF8PROC_CATEGORY_SK || is_mark_or_prime(code);
}

bool unicode_is_operator_suffix(int32_t code)
{
    return code >= 0x80 && (is_mark_or_prime(code) || unicode_is_in(scripts, code));
}

bool unicode_is_space(int32_t code)
{
    if (code < 0x80)
        return code == ' ' || code == '\t' || code == '\r' || code == '\v' || code == '\f';
    return code == 0x85 || code == 0xfeff || utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

int32_t unicode_fold(int32_t code)
{
    switch (code) {
    case 0x00b5: return 0x03bc; // micro sign
    case 0x025b: return 0x03b5; // open e
    case 0x210f: return 0x0127; // h-bar
    case 0x00b7:
    case 0x0387: return 0x22c5; // middle dots
    case 0x2212: return '-';
    default: return code;
    }
}

static int32_t fold_callback(int32_t code, void *unused)
{
    (void)unused;
    return unicode_fold(code);
}

void unicode_normalize(Text *out, const char *name, size_t length)
{
    uint8_t *normal = NULL;
    utf8proc_ssize_t size = utf8proc_map_custom((const uint8_t *)name, (utf8proc_ssize_t)length, &normal,
                                                UTF8PROC_STABLE | UTF8PROC_COMPOSE, fold_callback, NULL);
    if (size < 0)
        text_add_bytes(out, name, length);
    else
        text_add_bytes(out, normal, (size_t)size);
    free(normal);
}
