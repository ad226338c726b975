// operators.h: the spelling and precedence of every operator.
#pragma once

#include "support/memory.h"

// From loosest to tightest, numbered as by Base.operator_precedence.
typedef enum {
    PREC_NONE, // only a prefix
    PREC_ASSIGNMENT,
    PREC_PAIR,
    PREC_CONDITIONAL,
    PREC_ARROW,
    PREC_OR,
    PREC_AND,
    PREC_COMPARISON,
    PREC_PIPE_LEFT,
    PREC_PIPE_RIGHT,
    PREC_RANGE,
    PREC_PLUS,
    PREC_TIMES,
    PREC_RATIONAL,
    PREC_SHIFT,
    PREC_POWER,
    PREC_DECLARATION,
    PREC_DOT,
} Precedence;

typedef struct {
    char base[8]; // without dot or suffix
    Precedence precedence;
    bool is_unary;     // may be called as a prefix
    bool is_syntactic; // not the name of anything
    bool is_dotted, has_suffix, is_word;
} Operator;

// Reads the longest operator at `at`, other than a word. Returns its size in bytes, or 0.
size_t operator_read(const char *at, const char *end, Operator *op);
