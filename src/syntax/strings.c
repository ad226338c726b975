// strings.c: string, command and character literals.
//
// A string is read in two passes, because the indentation that triple quotes remove is known
// only at its end. The first finds the stretches of text and parses what is interpolated
// between them; the second decodes the text.
#include "syntax/parser.h"
#include "syntax/unicode.h"

#include <ctype.h>

typedef struct {
    const char *start, *end;
    Node *value; // interpolated after the text; NULL in the last piece
} Piece;

typedef struct {
    Token opener;
    char quote;
    bool is_triple, is_raw;
    VEC(Piece) pieces;
    const char *indent; // what all lines so far start with; NULL before the first
    size_t indent_length;
} Literal;

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

// 0 if no line ends at `at`. Source text ends in a NUL, so looking one byte ahead is safe.
static int line_break_size(const char *at)
{
    return at[0] == '\r' ? 1 + (at[1] == '\n') : at[0] == '\n';
}

static bool is_triple_quote(const char *at, char quote)
{
    return at[0] == quote && at[1] == quote && at[2] == quote;
}

static void note_indent(Literal *literal, const char *line)
{
    if (line_break_size(line))
        return;
    size_t length = 0;
    while (is_blank(line[length]) &&
           (!literal->indent || (length < literal->indent_length && line[length] == literal->indent[length])))
        length++;
    literal->indent = line;
    literal->indent_length = length;
}

// After `$`: a name, or one expression in parentheses.
static Node *parse_interpolation(Parser *p, const char *at)
{
    resume_at(p, at);
    int size;
    if (unicode_starts_name(unicode_decode(at, p->end, &size))) {
        const Token *name = advance(p);
        if (is_keyword(name))
            return fail_at(p, name, "a keyword cannot be interpolated");
        return is_word(name, "true") || is_word(name, "false") ? node_bool(p, *at == 't') : node_token(p, name);
    }
    if (*at != '(')
        return fail_between(p, at - 1, at,
                            "expected a name or `(` after `$` in a string; write `\\$` for a dollar sign");
    List list = parse_parenthesized_list(p, advance(p));
    if (list.items.count != 1 || list.has_comma || list.semicolons.count > 0)
        return fail_between(p, at, p->last->end, "`$(...)` in a string must hold exactly one expression");
    Node *value = list.items.items[0];
    return value->kind == NODE_STRING ? node_unary(p, "string", value->start, value) : value;
}

static Literal scan_literal(Parser *p, bool is_raw)
{
    Literal literal = {.opener = *advance(p), .is_raw = is_raw};
    literal.quote = *literal.opener.start;
    literal.is_triple = is_triple_quote(literal.opener.start, literal.quote);
    int quote_size = literal.is_triple ? 3 : 1;
    const char *start = literal.opener.start + quote_size, *at = start;
    while (at < p->end && !p->has_failed) {
        if (*at == literal.quote && (!literal.is_triple || is_triple_quote(at, literal.quote))) {
            vec_push_in(&p->arena, &literal.pieces, (Piece){start, at, NULL});
            resume_at(p, at + quote_size);
            return literal;
        }
        if (*at == '$' && !is_raw) {
            vec_push_in(&p->arena, &literal.pieces, (Piece){start, at, parse_interpolation(p, at + 1)});
            start = at = p->last->end;
        } else if (*at == '\\' && (!is_raw || at[1] == '\\' || at[1] == literal.quote)) {
            at += 1 + MAX_OF(line_break_size(at + 1), 1);
        } else if (line_break_size(at)) {
            at += line_break_size(at);
            if (literal.is_triple)
                note_indent(&literal, at);
        } else {
            at++;
        }
    }
    fail_unclosed(p, &literal.opener,
                  literal.quote == '"' ? "this string is never closed" : "this command is never closed");
    literal.pieces.count = 0;
    return literal;
}

// `at` is the letter of `\x`, `\u` or `\U`, or the first digit of an octal escape.
static const char *decode_numeric_escape(Parser *p, Text *out, const char *at)
{
    const char *escape = at - 1;
    bool is_octal = isdigit((unsigned char)*at), is_byte = is_octal || *at == 'x';
    int most = is_octal ? 3 : *at == 'x' ? 2 : *at == 'u' ? 4 : 8, count = 0;
    uint32_t code = 0;
    for (at += !is_octal; count < most && (is_octal ? *at >= '0' && *at <= '7' : isxdigit((unsigned char)*at));
         at++, count++)
        code = code * (is_octal ? 8 : 16) + (uint32_t)(*at <= '9' ? *at - '0' : (*at | 0x20) - 'a' + 10);
    if (count == 0 || code > (is_byte ? 0xffU : 0x10ffffU))
        fail_between(p, escape, at, "invalid escape sequence");
    else if (is_byte)
        text_add_char(out, (char)code);
    else
        unicode_encode(out, (int32_t)code);
    return at;
}

// `at` is just after the backslash. Returns where the escape ends.
static const char *decode_escape(Parser *p, Text *out, const char *at)
{
    static const char letters[] = "abefnrtv\\\"'$`", meanings[] = "\a\b\033\f\n\r\t\v\\\"'$`";
    const char *letter = *at ? strchr(letters, *at) : NULL;
    if (letter)
        text_add_char(out, meanings[letter - letters]);
    else if (*at && strchr("01234567xuU", *at))
        return decode_numeric_escape(p, out, at);
    else
        fail_between(p, at - 1, at + 1, "invalid escape sequence; write `\\\\` for a backslash");
    return at + 1;
}

// In a raw string, backslashes escape only a quote, and each other just before one.
static const char *decode_raw_backslashes(const Literal *literal, Text *out, const char *at)
{
    size_t count = strspn(at, "\\");
    text_add_bytes(out, at, at[count] == literal->quote ? count / 2 : count);
    return at + count;
}

static void decode_piece(Parser *p, const Literal *literal, Piece piece, Text *out)
{
    for (const char *at = piece.start; at < piece.end;) {
        int size = line_break_size(at);
        if (size) {
            if (!literal->is_triple || at != literal->opener.start + 3)
                text_add_char(out, '\n');
            at += size;
            at += line_break_size(at) ? 0 : literal->indent_length;
        } else if (*at != '\\') {
            if (unicode_decode(at, piece.end, &size) == CODE_INVALID)
                fail_between(p, at, at + 1, "invalid UTF-8");
            text_add_bytes(out, at, (size_t)size);
            at += size;
        } else if (literal->is_raw) {
            at = decode_raw_backslashes(literal, out, at);
        } else if (line_break_size(at + 1)) {
            for (at += 1 + line_break_size(at + 1); is_blank(*at);)
                at++;
        } else {
            at = decode_escape(p, out, at + 1);
        }
    }
}

static Node *parse_literal(Parser *p, bool is_raw)
{
    Literal literal = scan_literal(p, is_raw);
    Node *node = node_expr(p, "string", literal.opener.start);
    Text text = {0};
    vec_each(piece, &literal.pieces) {
        text_clear(&text);
        decode_piece(p, &literal, piece, &text);
        if (literal.pieces.count == 1)
            node = node_string(p, text_string(&text), text.length);
        else if (text.length > 0)
            node_add(p, node, node_string(p, text.data, text.length));
        if (piece.value)
            node_add(p, node, piece.value);
    }
    text_free(&text);
    node->start = literal.opener.start;
    node->is_string_literal = !is_raw;
    return node;
}

Node *parse_string(Parser *p)
{
    return parse_literal(p, false);
}

Node *parse_raw_string(Parser *p)
{
    return parse_literal(p, true);
}

// Whether the bytes are what Julia iterates as one Char, valid or not.
static bool is_one_character(const Text *text)
{
    unsigned char first = (unsigned char)text->data[0];
    size_t most = first < 0xc0 || first >= 0xf8 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    for (size_t i = 1; i < text->length; i++)
        if ((text->data[i] & 0xc0) != 0x80)
            return false;
    return text->length <= most;
}

// A Char holds its UTF-8 bytes from the most significant down.
Node *parse_character(Parser *p)
{
    const Token *opener = advance(p);
    const char *at = opener->end;
    Text text = {0};
    if (at[0] == '\'' && at[1] == '\'')
        text_add_char(&text, *at++);
    while (at < p->end && *at != '\'' && !(*at == '\n' && text.length > 0) && !p->has_failed) {
        if (*at == '\\' && at + 1 < p->end)
            at = decode_escape(p, &text, at + 1);
        else
            text_add_char(&text, *at++);
    }
    uint32_t bits = 0;
    if (at >= p->end)
        fail_unclosed(p, opener, "this character literal is never closed");
    else if (*at != '\'' || text.length == 0 || !is_one_character(&text))
        fail_between(p, opener->start, at + 1, "single quotes hold exactly one character; strings go in double quotes");
    for (size_t i = 0; i < MIN_OF(text.length, 4); i++)
        bits |= (uint32_t)(unsigned char)text.data[i] << (24 - 8 * i);
    text_free(&text);
    resume_at(p, at < p->end ? at + 1 : p->end);
    Node *character = node_bits(p, p->cx->types.Char, &bits);
    character->start = opener->start;
    return character;
}
