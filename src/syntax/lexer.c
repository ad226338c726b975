// lexer.c: finds where each token ends, and of what kind it is.
#include "syntax/lexer.h"

#include "syntax/unicode.h"

static int byte_at(const char *at, const char *end)
{
    return at < end ? (unsigned char)*at : -1;
}

static bool starts_with(const char *at, const char *end, const char *prefix)
{
    size_t length = strlen(prefix);
    return (size_t)(end - at) >= length && memcmp(at, prefix, length) == 0;
}

static void invalid(Token *token, const char *end, const char *problem)
{
    token->kind = TOKEN_INVALID;
    token->end = end;
    token->problem = problem;
}

// NULL if it is never closed.
static const char *block_comment_end(const char *at, const char *end)
{
    size_t depth = 0;
    while (at + 1 < end) {
        if (at[0] == '#' && at[1] == '=') {
            depth++;
            at += 2;
        } else if (at[0] == '=' && at[1] == '#') {
            at += 2;
            if (--depth == 0)
                return at;
        } else {
            at++;
        }
    }
    return NULL;
}

static const char *skip_blanks(const char *at, const char *end)
{
    for (;;) {
        int size;
        int32_t code = unicode_decode(at, end, &size);
        if (unicode_is_space(code)) {
            at += size;
        } else if (code != '#') {
            return at;
        } else if (byte_at(at + 1, end) != '=') {
            const char *line_end = memchr(at, '\n', (size_t)(end - at));
            return line_end ? line_end : end;
        } else {
            const char *after = block_comment_end(at, end);
            if (!after)
                return at;
            at = after;
        }
    }
}

static const char *name_end(const char *at, const char *end)
{
    int size;
    while (unicode_continues_name(unicode_decode(at, end, &size)) && !(*at == '!' && byte_at(at + 1, end) == '='))
        at += size;
    return at;
}

static bool spells(const Token *token, const char *word)
{
    return *token->start == *word && strlen(word) == (size_t)(token->end - token->start) &&
           starts_with(token->start, token->end, word);
}

static void read_word(Token *token, const char *end)
{
#define AS_TEXT(name, text) text,
    static const char *const keywords[] = {KEYWORDS(AS_TEXT)};
#undef AS_TEXT
    token->kind = TOKEN_NAME;
    token->end = name_end(token->start, end);
    for (int i = 0; i < COUNT_OF(keywords); i++)
        if (spells(token, keywords[i]))
            token->kind = TOKEN_BAREMODULE + i;
    if (spells(token, "in") || spells(token, "isa") || spells(token, "where")) {
        token->kind = TOKEN_OPERATOR;
        token->op.is_word = true;
        token->op.precedence = *token->start == 'w' ? PREC_NONE : PREC_COMPARISON;
        memcpy(token->op.base, token->start, (size_t)(token->end - token->start));
    }
}

static bool is_digit(int c, int radix)
{
    if (radix == 16 && (c | 0x20) >= 'a' && (c | 0x20) <= 'f')
        return true;
    return c >= '0' && c < '0' + MIN_OF(radix, 10);
}

static const char *digits_end(const char *at, const char *end, int radix)
{
    const char *start = at;
    while (is_digit(byte_at(at, end), radix) ||
           (at > start && byte_at(at, end) == '_' && is_digit(byte_at(at + 1, end), radix)))
        at++;
    return at;
}

// `at` itself unless an exponent starts there with one of `letters`.
static const char *exponent_end(const char *at, const char *end, const char *letters)
{
    if (byte_at(at, end) <= 0 || !strchr(letters, *at))
        return at;
    const char *digits = at + 1;
    if (byte_at(digits, end) == '+' || byte_at(digits, end) == '-')
        digits++;
    else if (starts_with(digits, end, "−"))
        digits += strlen("−");
    if (!is_digit(byte_at(digits, end), 10))
        return at;
    while (is_digit(byte_at(digits, end), 10))
        digits++;
    return digits;
}

static void read_radix_number(Token *token, const char *end, int radix)
{
    const char *digits = token->start + 2, *at = digits_end(digits, end, radix);
    bool has_point = radix == 16 && byte_at(at, end) == '.' && byte_at(at + 1, end) != '.';
    if (has_point)
        at = digits_end(at + 1, end, radix);
    token->end = radix == 16 ? exponent_end(at, end, "pP") : at;
    int size;
    int32_t next = unicode_decode(token->end, end, &size);
    if (has_point && token->end == at)
        invalid(token, at, "a hexadecimal float needs an exponent, as in `0x1.8p0`");
    else if (at == digits + has_point || (token->end == at && (is_digit(next, 10) || unicode_starts_name(next))))
        invalid(token, name_end(token->end, end), "invalid numeric constant");
}

static void read_decimal_number(Token *token, const char *end)
{
    const char *at = digits_end(token->start, end, 10);
    if (byte_at(at, end) == '.' && byte_at(at + 1, end) != '.')
        at = digits_end(at + 1, end, 10);
    token->end = at = exponent_end(at, end, "eEf");
    int size;
    int32_t next = unicode_decode(at, end, &size);
    Operator op;
    if (next == '.' && is_digit(byte_at(at + 1, end), 10))
        invalid(token, digits_end(at + 1, end, 10), "invalid numeric constant");
    else if (at[-1] != '.')
        return;
    else if (operator_read(at - 1, end, &op) && op.is_dotted)
        invalid(token, at + size,
                "ambiguous `.` between a number and an operator: add a space to say which it belongs to");
    else if (unicode_starts_name(next) || next == '(' || next == '[' || next == '{' || next == '@' || next == '"')
        invalid(token, at, "a number that ends in `.` cannot multiply what follows it: add `0` or `*`");
}

static void read_number(Token *token, const char *end)
{
    token->kind = TOKEN_NUMBER;
    int marker = *token->start == '0' ? byte_at(token->start + 1, end) : 0;
    if (marker == 'x' || marker == 'o' || marker == 'b')
        read_radix_number(token, end, marker == 'x' ? 16 : marker == 'o' ? 8 : 2);
    else
        read_decimal_number(token, end);
}

static void read_operator(Token *token, const char *end)
{
    const char *at = token->start, *undotted = at + (*at == '.');
    size_t length = operator_read(at, end, &token->op);
    if (starts_with(undotted, end, "**")) {
        invalid(token, undotted + 2, "`**` is not an operator: use `x^y` for a power, and `x...` to splat");
    } else if (starts_with(undotted, end, "--") && !starts_with(undotted, end, "-->")) {
        invalid(token, undotted + 2, "`--` is not an operator");
    } else if (length == 0) {
        invalid(token, token->end, "this character is not allowed outside strings and comments");
    } else {
        token->kind = TOKEN_OPERATOR;
        token->end = at + length;
    }
    if (token->kind == TOKEN_INVALID)
        token->op = (Operator){0};
}

Token token_read(const char *at, const char *end)
{
    const char *start = skip_blanks(at, end);
    int size;
    int32_t code = unicode_decode(start, end, &size);
    Token token = {.kind = code, .start = start, .end = start + size, .follows_space = start > at || code == '\n'};
    if (code == CODE_END)
        token.kind = TOKEN_EOF;
    else if (code == CODE_INVALID)
        invalid(&token, token.end, "invalid UTF-8");
    else if (code == '#')
        invalid(&token, end, "this `#=` comment is never closed with `=#`");
    else if (is_digit(code, 10) || (code == '.' && is_digit(byte_at(start + 1, end), 10)))
        read_number(&token, end);
    else if (unicode_starts_name(code))
        read_word(&token, end);
    else if (code == 0 || code >= 0x80 || !strchr("\n()[]{},;@'\"`", code))
        read_operator(&token, end);
    return token;
}
