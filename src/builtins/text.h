// text.h: what the builtins for strings, number formatting, regular expressions and streams share.
#pragma once

#include "object/error.h"
#include "object/method.h"

typedef struct {
    const char *data;
    int64_t length;
} Bytes;

// The UTF-8 of a String, SubString{String}, Symbol or Vector{UInt8}, borrowed. For anything else, throws.
bool bytes_of(Context *cx, Value value, Bytes *bytes);
