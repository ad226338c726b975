// text.c: a growable string.
#include "support/text.h"

#include <errno.h>
#include <stdio.h>

// Returns where the next `more` bytes and their NUL may be written.
static char *reserve(Text *text, size_t more)
{
    if (!text->data || text->length + more + 1 > text->capacity) {
        text->capacity = (text->length + more) * 2 + 64;
        text->data = mem_resize(text->data, text->capacity);
    }
    return text->data + text->length;
}

void text_add_bytes(Text *text, const void *bytes, size_t length)
{
    char *end = reserve(text, length);
    if (length)
        memcpy(end, bytes, length);
    end[length] = '\0';
    text->length += length;
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(Text *text, char c)
{
    text_add_bytes(text, &c, 1);
}

// The C library keeps this one ready, so it need not be freed.
locale_t plain_locale(void)
{
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

void text_vformat(Text *text, const char *format, va_list args)
{
    enum { USUAL = 128 };
    va_list again;
    va_copy(again, args);
    locale_t outer = uselocale(plain_locale());
    size_t length = (size_t)vsnprintf(reserve(text, USUAL), USUAL, format, args);
    if (length >= USUAL)
        vsnprintf(reserve(text, length), length + 1, format, again);
    uselocale(outer);
    va_end(again);
    text->length += length;
}

void text_format(Text *text, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    text_vformat(text, format, args);
    va_end(args);
}

bool text_read_file(Text *text, const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    char chunk[16384];
    for (size_t got; text->length >> 20 < LONGEST_FILE_MIB && (got = fread(chunk, 1, sizeof chunk, file)) > 0;)
        text_add_bytes(text, chunk, got);
    bool failed = !feof(file);
    int cause = ferror(file) ? errno : EFBIG;
    fclose(file);
    errno = cause;
    return !failed;
}

const char *text_string(const Text *text)
{
    return text->data ? text->data : "";
}

void text_clear(Text *text)
{
    text->length = 0;
    if (text->data)
        text->data[0] = '\0';
}

void text_free(Text *text)
{
    free(text->data);
    *text = (Text){0};
}
