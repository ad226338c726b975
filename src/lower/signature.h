// signature.h: a method's signature, taken apart.
#pragma once

#include "lower/rules.h"

typedef struct {
    Node *name;
    Node *type;     // of the whole parameter, so a Vararg for `x...`; NULL for Any
    Node *fallback; // the default value, or NULL
    Node *pattern;  // what the argument is destructured into, or NULL
    bool is_vararg;
} Parameter;

typedef VEC(Parameter) Parameters;

typedef struct {
    Symbol *name;
    Node *variable; // the name or global that holds the function; NULL if there is none
    bool is_anonymous;
    Parameters positional; // the function itself first
    Parameters keywords;
    Node *other_keywords; // the name in `rest...`, or NULL
    TypeParameters statics;
    Node *return_type;
} Signature;

Signature signature_read(Lowering *l, Node *node);
