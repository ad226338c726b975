// source.h: source files, places in them, and how a place is quoted in a message.
#pragma once

#include "support/text.h"

// A stretch of one line, packed into 64 bits. Line 0 is "nowhere"; column 0 is "the whole line".
typedef struct {
    uint64_t file : 16;
    uint64_t line : 24;
    uint64_t column : 12; // in bytes, from 1
    uint64_t width : 12;  // in bytes
} Span;

typedef struct {
    char *name;
    char *text; // NULL if only the name is known
    size_t length;
    bool is_library; // its frames are left out of error reports
} SourceFile;

typedef VEC(SourceFile) Sources;

// Both give the number that spans carry. `text` is copied.
int source_add(Sources *sources, const char *name, const char *text, size_t length, bool is_library);
int source_named(Sources *sources, const char *name); // the newest file of that name, or a new one with no text
void sources_free(Sources *sources);

Span span_make(int file, int line, int column, int width); // what does not fit is dropped
bool span_is_user(const Sources *sources, Span span);
void span_print(Text *out, const Sources *sources, Span span); // "name:line"
void span_quote(Text *out, const Sources *sources, Span span); // the numbered line and a caret under the span

// A place in inlined code, and the calls through which it is reached.
typedef struct Site {
    Span span;
    const char *function;
    const struct Site *caller;
} Site;
