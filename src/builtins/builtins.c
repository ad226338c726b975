// builtins.c: the list of the files in this folder.
#include "builtins/builtins.h"

static const ForeignSymbol *const symbol_tables[] = {
    foreign_symbols,
    launch_symbols,
    text_symbols,
    syntax_symbols,
};

void builtins_open(Context *cx)
{
    memory_builtins_register(cx);
    control_builtins_register(cx);
    define_builtins_register(cx);
    define_types_builtins_register(cx);
    fibers_builtins_register(cx);
    reflect_builtins_register(cx);
    reflect_properties_builtins_register(cx);
    modules_builtins_register(cx);
    docs_builtins_register(cx);
    export_builtins_register(cx);
    foreign_builtins_register(cx);
    launch_builtins_register(cx);
    launch_faults_builtins_register(cx);
    listing_builtins_register(cx);
    text_builtins_register(cx);
    machine_builtins_register(cx);
    streams_builtins_register(cx);
    regex_builtins_register(cx);
    numerals_builtins_register(cx);
    syntax_builtins_register(cx);
}

void builtins_close(Context *cx)
{
    fibers_close(cx);
    foreign_close(cx);
    launch_close(cx);
}

void *builtins_symbol(const char *name)
{
    for (int i = 0; i < COUNT_OF(symbol_tables); i++)
        for (const ForeignSymbol *symbol = symbol_tables[i]; symbol->name; symbol++)
            if (strcmp(symbol->name, name) == 0)
                return symbol->address;
    return NULL;
}
