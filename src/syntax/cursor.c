// cursor.c: the parser's place in the text, and its errors.
#include "syntax/parser.h"

void parser_open(Parser *p, Context *cx, int file, size_t offset)
{
    const SourceFile *source = &cx->sources.items[file];
    const char *text = source->text ? source->text : "";
    *p = (Parser){.cx = cx, .file = file, .text = text, .end = text + source->length, .first_line = 1};
    p->eof = (Token){.kind = TOKEN_EOF, .start = p->end, .end = p->end};
    const char *start = text + MIN_OF(offset, source->length), *line = text;
    for (const char *feed; (feed = memchr(line, '\n', (size_t)(start - line))); line = feed + 1)
        p->first_line++;
    vec_push_in(&p->arena, &p->lines, line);
    resume_at(p, start);
}

void parser_close(Parser *p)
{
    arena_free(&p->arena);
    text_free(&p->message);
}

void resume_at(Parser *p, const char *at)
{
    p->last = ARENA_NEW(&p->arena, Token);
    *p->last = (Token){.kind = '"', .start = at, .end = at};
}

Token *token_after(Parser *p, Token *token)
{
    if (p->has_failed)
        return &p->eof;
    if (token->kind == TOKEN_EOF)
        return token;
    if (!token->next) {
        token->next = ARENA_NEW(&p->arena, Token);
        *token->next = token_read(token->end, p->end);
        token->next->follows_space |= token->kind == '\n';
    }
    return token->next;
}

static Token *past_newlines(Parser *p, Token *token)
{
    while (token->kind == '\n')
        token = token_after(p, token);
    return token;
}

Token *peek_after(Parser *p, Token *token)
{
    Token *next = token_after(p, token);
    return p->mode.newline_is_space ? past_newlines(p, next) : next;
}

Token *peek(Parser *p)
{
    return peek_after(p, p->last);
}

Token *peek_past_newlines(Parser *p)
{
    return past_newlines(p, token_after(p, p->last));
}

Token *advance(Parser *p)
{
    return p->last = peek(p);
}

bool accept(Parser *p, int kind)
{
    if (peek(p)->kind != kind)
        return false;
    advance(p);
    return true;
}

void skip_newlines(Parser *p)
{
    while (token_after(p, p->last)->kind == '\n')
        p->last = p->last->next;
}

Mode mode_switch(Parser *p, Mode mode)
{
    Mode old = p->mode;
    p->mode = mode;
    return old;
}

bool descend(Parser *p)
{
    const Token *next = peek(p);
    if (p->depth >= NESTING_LIMIT)
        fail_between(p, next->start, next->end, "this is nested more than %d levels deep", NESTING_LIMIT);
    else if ((const char *)__builtin_frame_address(0) < p->cx->task.stack_limit)
        fail_between(p, next->start, next->end, "this is nested too deeply for the stack that is left");
    else if (p->cx->attention & ATTENTION_MEMORY)
        fail_between(p, next->start, next->end, "there is no memory left to parse this");
    if (p->has_failed)
        return false;
    p->depth++;
    return true;
}

bool is_operator(const Token *token, const char *spelling)
{
    return token->op.base[0] == spelling[0] && !token->op.is_dotted && !token->op.has_suffix &&
           strcmp(token->op.base, spelling) == 0;
}

bool is_word(const Token *token, const char *word)
{
    size_t length = (size_t)(token->end - token->start);
    return token->kind == TOKEN_NAME && strlen(word) == length && memcmp(token->start, word, length) == 0;
}

bool is_closer(const Parser *p, const Token *token)
{
    switch (token->kind) {
    case ',':
    case ';':
    case ')':
    case ']':
    case '}':
    case TOKEN_EOF:
    case TOKEN_CATCH:
    case TOKEN_ELSE:
    case TOKEN_ELSEIF:
    case TOKEN_FINALLY: return true;
    case TOKEN_END: return !p->mode.end_is_name;
    default: return false;
    }
}

// The index in `lines` of the line that holds `at`. The line after it is listed too, perhaps just past the end.
static int line_index(Parser *p, const char *at)
{
    while (vec_last(&p->lines) <= at) {
        const char *line = vec_last(&p->lines), *feed = memchr(line, '\n', (size_t)(p->end - line));
        vec_push_in(&p->arena, &p->lines, (feed ? feed : p->end) + 1);
    }
    int low = 0, high = p->lines.count - 1;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        if (p->lines.items[middle] <= at)
            low = middle;
        else
            high = middle;
    }
    return low;
}

int line_at(Parser *p, const char *at)
{
    return p->first_line + line_index(p, at);
}

Span span_between(Parser *p, const char *start, const char *end)
{
    int index = line_index(p, start);
    const char *line = p->lines.items[index], *line_end = p->lines.items[index + 1] - 1;
    if (line_end > line && line_end[-1] == '\r')
        line_end--;
    int width = (int)(MIN_OF(end, line_end) - start);
    return span_make(p->file, p->first_line + index, (int)(start - line) + 1, MAX_OF(width, 1));
}

Node *fail_between(Parser *p, const char *start, const char *end, const char *format, ...)
{
    if (p->has_failed)
        return node_nothing(p);
    p->has_failed = true;
    p->is_incomplete = start == p->end;
    if (p->is_incomplete) // point just after the last thing written, not at an empty line
        while (start > p->lines.items[0] && strchr(" \t\r\n", start[-1]))
            end = --start;
    Span span = span_between(p, start, end);
    span_print(&p->message, &p->cx->sources, span);
    text_add(&p->message, ": ");
    va_list args;
    va_start(args, format);
    text_vformat(&p->message, format, args);
    va_end(args);
    text_add_char(&p->message, '\n');
    span_quote(&p->message, &p->cx->sources, span);
    return node_nothing(p);
}

Node *fail_unclosed(Parser *p, const Token *opener, const char *message)
{
    bool is_first = !p->has_failed;
    Node *placeholder = fail_between(p, opener->start, opener->end, "%s", message);
    p->is_incomplete |= is_first;
    return placeholder;
}

Node *fail_at(Parser *p, const Token *token, const char *message)
{
    if (token->kind == TOKEN_INVALID && *token->start == '#')
        return fail_unclosed(p, token, token->problem);
    return fail_between(p, token->start, token->end, "%s", token->kind == TOKEN_INVALID ? token->problem : message);
}

Node *fail_expecting(Parser *p, const char *what)
{
    const Token *found = peek(p);
    if (found->kind == TOKEN_INVALID)
        return fail_at(p, found, found->problem);
    if (found->kind == TOKEN_EOF || found->kind == '\n')
        return fail_between(p, found->start, found->end, "expected %s, but the %s ends here", what,
                            found->kind == '\n' ? "line" : "input");
    return fail_between(p, found->start, found->end, "expected %s, but found `%.*s`", what,
                        (int)(found->end - found->start), found->start);
}

void expect_closer(Parser *p, int kind, const Token *opener)
{
    skip_newlines(p);
    if (accept(p, kind) || p->has_failed)
        return;
    const char *closer = kind == TOKEN_END ? "end" : kind == ')' ? ")" : kind == ']' ? "]" : "}";
    int length = (int)(opener->end - opener->start);
    Text text = {0};
    if (peek(p)->kind == TOKEN_EOF) {
        text_format(&text, "this `%.*s` is never closed: expected `%s`", length, opener->start, closer);
        fail_unclosed(p, opener, text_string(&text));
    } else {
        text_format(&text, "`%s` to close the `%.*s` on line %d", closer, length, opener->start,
                    line_at(p, opener->start));
        fail_expecting(p, text_string(&text));
    }
    text_free(&text);
}
