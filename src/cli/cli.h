// cli.h: the `kiln` command, which is an ordinary client of kiln.h.
#pragma once

#include "kiln.h"

enum { EXIT_USAGE = 2, EXIT_INTERRUPTED = 130 };

// One -e, -E or -L.
typedef struct {
    char kind;
    const char *text;
} Step;

typedef struct {
    Step *steps;
    int step_count;
    const char *program; // a file, "-" for standard input, or NULL
    char **args;         // ARGS
    int arg_count;
    const char *project;
    bool is_interactive, is_quiet, wants_info;
} Command;

// Applies the options to the context. Exits after --help or --version, and on bad usage.
Command command_parse(kiln_context *k, int argc, char **argv);

// Calls a function by name, and releases the arguments.
kiln_value *call_named(kiln_context *k, const char *function, kiln_value *const *args, int count);
int report_error(kiln_context *k); // prints the last failure, and gives the exit code that it calls for

// These give the exit code.
int repl_run(kiln_context *k, bool is_quiet);
int export_run(kiln_context *k, int argc, char **argv); // argv[0] is "export"
