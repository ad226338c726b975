// text.h: a growable string. {0} is an empty one.
#pragma once

#include "support/memory.h"

#include <locale.h>
#include <stdarg.h>

enum { LONGEST_FILE_MIB = 256 }; // of source text too

typedef struct {
    char *data; // ends in a NUL once anything has been added
    size_t length, capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const void *bytes, size_t length);
void text_add_char(Text *text, char c);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vformat(Text *text, const char *format, va_list args);
bool text_read_file(Text *text, const char *path); // appends; false with errno set
const char *text_string(const Text *text);         // never NULL
void text_clear(Text *text);
void text_free(Text *text);

// Numbers are read and written in this locale, text_format's too, since a program may have set one with a decimal
// comma.
locale_t plain_locale(void);
