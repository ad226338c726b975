// printer.h: what printing types shares with printing values, since each can hold the other.
#pragma once

#include "object/module.h"
#include "object/type_parts.h"

enum { LONGEST_TEXT = 1 << 15 };

typedef struct {
    Text *out;
    Context *cx;
    size_t limit;      // the length of `out` from which types are left out
    bool asks_library; // see type_show
} Printer;

void print_type(const Printer *p, Type *type);
void print_value(const Printer *p, Value value);
void print_module(const Printer *p, const Module *module);
void print_global(const Printer *p, Module *module, const Symbol *name);
bool is_plain_name(const Symbol *symbol); // it needs no quoting
