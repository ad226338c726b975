// source.c: source files and places in them.
#include "support/source.h"

#include <utf8proc.h>

enum { MAX_FILE = 0xffff, MAX_LINE = 0xffffff, MAX_COLUMN = 0xfff, QUOTE_WIDTH = 160 };

int source_add(Sources *sources, const char *name, const char *text, size_t length, bool is_library)
{
    SourceFile file = {mem_string(name), NULL, length, is_library};
    if (text)
        file.text = memcpy(mem_alloc(length + 1), text, length);
    vec_push(sources, file);
    return sources->count - 1;
}

int source_named(Sources *sources, const char *name)
{
    for (int i = sources->count - 1; i >= 0; i--)
        if (strcmp(sources->items[i].name, name) == 0)
            return i;
    return source_add(sources, name, NULL, 0, false);
}

void sources_free(Sources *sources)
{
    vec_each(file, sources) {
        free(file.name);
        free(file.text);
    }
    vec_free(sources);
}

Span span_make(int file, int line, int column, int width)
{
    if (file < 0 || file > MAX_FILE || line < 0 || line > MAX_LINE)
        return (Span){0};
    if (column < 0 || column > MAX_COLUMN || width < 0)
        column = width = 0;
    return (Span){(unsigned)file, (unsigned)line, (unsigned)column, (unsigned)MIN_OF(width, MAX_COLUMN)};
}

static const SourceFile *file_of(const Sources *sources, Span span)
{
    return span.line && (int)span.file < sources->count ? &sources->items[span.file] : NULL;
}

bool span_is_user(const Sources *sources, Span span)
{
    const SourceFile *file = file_of(sources, span);
    return file && !file->is_library;
}

void span_print(Text *out, const Sources *sources, Span span)
{
    const SourceFile *file = file_of(sources, span);
    text_format(out, "%s:%d", file ? file->name : "none", (int)span.line);
}

// The text of a line without its ending, or NULL.
static const char *find_line(const SourceFile *file, int line, size_t *length)
{
    const char *start = file->text, *end = start + file->length;
    for (; line > 1; line--) {
        start = memchr(start, '\n', (size_t)(end - start));
        if (!start++)
            return NULL;
    }
    const char *stop = memchr(start, '\n', (size_t)(end - start));
    *length = (size_t)((stop ? stop : end) - start);
    if (*length && start[*length - 1] == '\r')
        --*length;
    return start;
}

// Adds as many of `mark` as `text` is wide. Tabs stay tabs, so that they line up however they are shown.
static void add_marks(Text *out, const char *text, size_t length, char mark)
{
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t c;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(length - at), &c);
        for (int width = size < 0 || c == '\t' ? 1 : utf8proc_charwidth(c); width > 0; width--)
            text_add_char(out, text[at] == '\t' ? '\t' : mark);
        at += size < 0 ? 1 : (size_t)size;
    }
}

static size_t character_start(const char *line, size_t at)
{
    while (at > 0 && (line[at] & 0xc0) == 0x80)
        at--;
    return at;
}

void span_quote(Text *out, const Sources *sources, Span span)
{
    const SourceFile *file = file_of(sources, span);
    size_t length = 0;
    const char *line = file && file->text ? find_line(file, (int)span.line, &length) : NULL;
    if (!line)
        return;
    size_t caret = MIN_OF(span.column ? span.column - 1U : 0, length);
    size_t from = caret > QUOTE_WIDTH ? character_start(line, caret - QUOTE_WIDTH / 2) : 0;
    size_t to = character_start(line, MIN_OF(length, MAX_OF(from, caret) + QUOTE_WIDTH));
    if (span.line == 1 && from == 0 && strncmp(line, "\xef\xbb\xbf", 3) == 0)
        from = 3;
    caret = MIN_OF(MAX_OF(caret, from), to);
    text_format(out, "%5d | ", (int)span.line);
    text_add_bytes(out, line + from, to - from);
    text_add_char(out, '\n');
    if (!span.column)
        return;
    text_add(out, "      | ");
    add_marks(out, line + from, caret - from, ' ');
    size_t start = out->length;
    add_marks(out, line + caret, MIN_OF((size_t)span.width, to - caret), '~');
    if (out->length == start)
        text_add_char(out, '~');
    out->data[start] = '^';
    text_add_char(out, '\n');
}
