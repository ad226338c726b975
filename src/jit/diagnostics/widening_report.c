// widening_report.c: wording the warning of accidental Float64, with the spelling that avoids it.
#include "jit/diagnostics/widening.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

typedef struct {
    const char *start;
    int length;
} Excerpt;

// Without its comment; empty if the text is not known.
static Excerpt line_of(const Context *cx, Span span)
{
    const char *start = span_is_user(&cx->sources, span) ? cx->sources.items[span.file].text : NULL;
    for (int line = span.line; start && line > 1; line--)
        start = (start = strchr(start, '\n')) ? start + 1 : NULL;
    return start ? (Excerpt){start, (int)strcspn(start, "#\r\n")} : (Excerpt){"", 0};
}

static Excerpt excerpt_of(const Context *cx, Span span)
{
    Excerpt line = line_of(cx, span);
    if (!span.column || span.column - 1 + span.width > line.length)
        return (Excerpt){"", 0};
    return (Excerpt){line.start + span.column - 1, span.width};
}

static Excerpt without_brackets(Excerpt text)
{
    if (text.length < 2 || text.start[0] != '(')
        return text;
    int at = 1;
    for (int depth = 1; depth && at < text.length; at++)
        depth += (text.start[at] == '(') - (text.start[at] == ')');
    return at == text.length ? without_brackets((Excerpt){text.start + 1, text.length - 2}) : text;
}

bool line_names_float64(const Context *cx, Span span)
{
    Excerpt line = line_of(cx, span);
    return memmem(line.start, (size_t)line.length, "Float64", strlen("Float64"));
}

static bool continues_name(char c)
{
    return !isascii(c) || isalnum(c) || c == '_';
}

static int digits_at(const char *text)
{
    return isdigit((unsigned char)*text) ? (int)strspn(text, "0123456789_") : 0;
}

// The length of the decimal number that starts here, or 0.
static int scan_number(const char *text, bool *is_double)
{
    int at = digits_at(text);
    *is_double = text[at] == '.' && text[at + 1] != '.' && (at || digits_at(text + 1));
    if (*is_double)
        at += 1 + digits_at(text + at + 1);
    if (!at || !text[at] || !strchr("eEf", text[at]))
        return at;
    int sign = text[at + 1] == '-' || text[at + 1] == '+', exponent = digits_at(text + at + 1 + sign);
    if (!exponent)
        return at;
    *is_double = text[at] != 'f';
    return at + 1 + sign + exponent;
}

// The next Float64 literal from `*at` on, which moves past it; empty if there is none.
static Excerpt next_literal(Excerpt line, int *at)
{
    while (*at < line.length) {
        bool is_double = false;
        int start = *at,
            length = start && continues_name(line.start[start - 1]) ? 0 : scan_number(line.start + start, &is_double);
        *at += MAX_OF(length, 1);
        if (is_double)
            return (Excerpt){line.start + start, length};
    }
    return (Excerpt){"", 0};
}

static void add_narrow_literal(Text *out, Excerpt literal, const char *narrow)
{
    int mantissa = 0;
    while (mantissa < literal.length && tolower(literal.start[mantissa]) != 'e')
        mantissa++;
    if (strcmp(narrow, "Float32") != 0)
        text_format(out, "`%s(%.*s)`", narrow, literal.length, literal.start);
    else if (mantissa == literal.length)
        text_format(out, "`%.*sf0`", literal.length, literal.start);
    else
        text_format(out, "`%.*sf%.*s`", mantissa, literal.start, literal.length - mantissa - 1,
                    literal.start + mantissa + 1);
}

// Names every literal of the line, since the line gets only one warning. Gives the span of the one that was caught.
static Span advise_on_literals(Text *advice, const Context *cx, const Origin *origin, const char *narrow)
{
    Excerpt line = line_of(cx, origin->span), literal;
    Span span = origin->span;
    Text spellings = {0}, one = {0};
    bool is_found = false;
    for (int at = 0; (literal = next_literal(line, &at)).length; text_clear(&one)) {
        add_narrow_literal(&one, literal, narrow);
        if (!strstr(text_string(&spellings), one.data))
            text_format(&spellings, "%s%s", spellings.length ? " and " : "", one.data);
        if (!is_found && (is_found = strtod_l(literal.start, NULL, plain_locale()) == fabs(origin->value)))
            span = span_make(span.file, span.line, (int)(literal.start - line.start) + 1, literal.length);
    }
    if (is_found)
        text_format(advice, "write %s", spellings.data);
    else
        text_format(advice, "write `%s(%g)`", narrow, origin->value);
    text_free(&spellings);
    text_free(&one);
    return span;
}

// Where the last `/` outside brackets is, or -1.
static int find_slash(Excerpt quotient)
{
    for (int at = quotient.length - 1, depth = 0; at > 0; at--) {
        char c = quotient.start[at];
        depth += (c == ')' || c == ']') - (c == '(' || c == '[');
        if (c == '/' && depth == 0)
            return quotient.start[at + 1] == '=' ? -1 : at;
    }
    return -1;
}

static void advise_on_expression(Text *advice, const Context *cx, const Origin *origin, const char *narrow)
{
    Excerpt text = without_brackets(excerpt_of(cx, origin->span));
    int slash = origin->kind == FROM_DIVISION ? find_slash(text) : -1, left = slash;
    while (left > 0 && text.start[left - 1] == ' ')
        left--;
    if (slash > 0)
        text_format(advice, "write `%s(%.*s)%.*s`", narrow, left, text.start, text.length - left, text.start + left);
    else if (text.length && origin->kind == FROM_INTEGERS)
        text_format(advice, "write `%s(%.*s)`, or convert an operand first", narrow, text.length, text.start);
    else
        text_format(advice, "convert an operand first, as in `%s(i) / n`", narrow);
}

static Span describe(Text *what, Text *advice, const Context *cx, const Origin *origin, const char *narrow)
{
    switch (origin->kind) {
    case FROM_LITERAL: text_add(what, "a Float64 literal"); return advise_on_literals(advice, cx, origin, narrow);
    case FROM_CONSTANT:
        text_format(what, "the Float64 constant `%s`", origin->constant->name->text);
        text_format(advice, "write `%s(%s)`, or make it a %s at ", narrow, origin->constant->name->text, narrow);
        span_print(advice, &cx->sources, origin->constant->defined_at);
        return origin->span;
    default:
        text_add(what, origin->kind == FROM_DIVISION ? "`/` on two integers gives a Float64, which"
                                                     : "this expression gives a Float64, which");
        advise_on_expression(advice, cx, origin, narrow);
        return origin->span;
    }
}

void report_widening(Context *cx, const Origin *origin, Span where, const char *narrow)
{
    const void *line = (const void *)((uintptr_t)origin->span.line << 16 | origin->span.file);
    if (!span_is_user(&cx->sources, origin->span) || map_get(&cx->jit->warned, line))
        return;
    map_put(&cx->jit->warned, line, cx);
    Text what = {0}, advice = {0}, out = {0};
    Span span = describe(&what, &advice, cx, origin, narrow);
    span_print(&out, &cx->sources, span);
    text_format(&out, ": warning: %s widens %s data in a kernel", what.data, narrow);
    if (where.file != span.file || where.line != span.line) {
        text_add(&out, ", at ");
        span_print(&out, &cx->sources, where);
    }
    text_add_char(&out, '\n');
    span_quote(&out, &cx->sources, span);
    text_format(&out, "  note: %s; most GPUs are much slower in Float64\n", advice.data);
    text_add(&out, "  note: if it is meant, say so with `Float64(...)`; --warn-float64=no turns this warning off\n");
    fflush(stdout);
    fputs(out.data, stderr);
    text_free(&what);
    text_free(&advice);
    text_free(&out);
}
