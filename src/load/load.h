// load.h: evaluating files, modules and the other top-level forms.
#pragma once

#include "object/module.h"

typedef struct Loader {
    Module *packages;          // binds each known package to its name; a module declared in it is a root
    const char *current_path;  // of the file being evaluated, or NULL
    int open_modules;          // `module` blocks that are being evaluated
    VEC(Module *) unstarted;   // finished modules whose __init__ waits for the enclosing ones
    Map started;               // bundled modules whose __init__ has run
    void (*exit_handler)(int); // what `exit` calls; NULL if the host program has given none

    // Only while the library is being built.
    const char *library_root;
    Value startup_list; // see package_require
    int failures;       // statements that threw, and were reported and skipped
} Loader;

void loader_open(Context *cx);
void loader_close(Context *cx);

// Each evaluates in the latest world and gives the last statement's value.
Value load_eval(Context *cx, Module *module, Value expr, Span span); // `span` serves where `expr` has none
Value load_text(Context *cx, Module *module, const char *name, const char *text, size_t length);
Value load_file(Context *cx, Module *module, const char *path); // relative to the file being evaluated

// Gives a module what `module` has over `baremodule`: Base's exports, `eval` and `include`.
void module_furnish(Context *cx, Module *module);
bool module_start(Context *cx, Module *module); // calls its __init__, if it has one

bool load_import(Context *cx, Module *module, Value expr); // `using` or `import`
bool load_export(Context *cx, Module *module, Value expr); // `export` or `public`

// The root module of that name, loaded and started. NULL if that threw.
Module *package_require(Context *cx, Symbol *name);
Module *package_find(Context *cx, Symbol *name); // a bundled or loaded one, not started; else NULL, with no throw

// Call a library function by name, in the latest world.
Value call_in(Context *cx, Module *module, const char *name, const Value *args, int count);
Value call_base(Context *cx, const char *name, const Value *args, int count);

// For --dump. False if printing threw.
bool dump_syntax(Context *cx, const char *stage, Value expr, Span span);
void dump_lowered(Context *cx, const Code *code, Span span);

// Describes an exception and the context's trace without running any Julia code.
void report_plainly(Text *out, Context *cx, Value exception);
void report_library_failure(Context *cx); // ends the throw, prints it and counts it
