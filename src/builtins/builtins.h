// builtins.h: what the library calls in C.
//
// A file here either binds functions in Core, which take and give Values, or lists
// plain C functions for `ccall((:name, :kiln), ...)`.
#pragma once

#include "object/method.h"

typedef struct {
    const char *name;
    void *address;
} ForeignSymbol;

void builtins_open(Context *cx); // binds all the functions below in Core
void builtins_close(Context *cx);
void *builtins_symbol(const char *name); // from the tables below; NULL if there is none

void memory_builtins_register(Context *cx);
void control_builtins_register(Context *cx);
void define_builtins_register(Context *cx);
void define_types_builtins_register(Context *cx);
void fibers_builtins_register(Context *cx);
void fibers_close(Context *cx);
void reflect_builtins_register(Context *cx);
void reflect_properties_builtins_register(Context *cx);
void modules_builtins_register(Context *cx);
void docs_builtins_register(Context *cx);
void export_builtins_register(Context *cx);
void foreign_builtins_register(Context *cx);
void foreign_close(Context *cx);
void listing_builtins_register(Context *cx);
void launch_builtins_register(Context *cx);
void launch_faults_builtins_register(Context *cx);
void launch_close(Context *cx);
void text_builtins_register(Context *cx);
void machine_builtins_register(Context *cx);
void streams_builtins_register(Context *cx);
void regex_builtins_register(Context *cx);
void numerals_builtins_register(Context *cx);
void syntax_builtins_register(Context *cx);

// Each table ends in {0}.
extern const ForeignSymbol foreign_symbols[];
extern const ForeignSymbol launch_symbols[];
extern const ForeignSymbol text_symbols[];
extern const ForeignSymbol syntax_symbols[];
