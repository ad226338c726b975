// unicode.h: which characters make up names, and the one spelling that each name is given.
#pragma once

#include "support/text.h"

enum { CODE_INVALID = -1, CODE_END = -2 };

// The code point at `at`, and its size in bytes: 1 if it is invalid, 0 at `end`.
int32_t unicode_decode(const char *at, const char *end, int *size);
void unicode_encode(Text *out, int32_t code); // surrogates too

bool unicode_starts_name(int32_t code);
bool unicode_continues_name(int32_t code);
bool unicode_is_operator_suffix(int32_t code);
bool unicode_is_space(int32_t code); // not a line feed
bool unicode_is_in(const char *set, int32_t code);

int32_t unicode_fold(int32_t code);                                 // merges look-alikes, such as the micro sign and mu
void unicode_normalize(Text *out, const char *name, size_t length); // NFC, after folding
