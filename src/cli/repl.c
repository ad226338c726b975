// repl.c: the read-eval-print loop. What needs the language is in lib/REPL.
#include "cli/cli.h"
#include "cli/editor.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Calls the function of that name in REPL, with `text` if that is not NULL.
static kiln_value *ask(kiln_context *k, const char *function, const char *text)
{
    kiln_value *args[] = {kiln_string(k, "REPL"), kiln_string(k, function), text ? kiln_string(k, text) : NULL};
    return call_named(k, "Base.call_in_package", args, text ? 3 : 2);
}

static bool is_complete(void *k, const char *input)
{
    kiln_value *answer = ask(k, "is_complete", input);
    int64_t truth = 1;
    kiln_to_int(k, answer, &truth);
    kiln_release(k, answer);
    return truth;
}

// The answer is the number of characters to erase, a space, and what the editor wants.
static char *complete(void *k, const char *before_cursor, int *erased)
{
    kiln_value *answer = ask(k, "complete", before_cursor);
    char *text = (char *)kiln_to_string(k, answer);
    if (text && *text) {
        *erased = (int)strtol(text, &text, 10);
        text = strdup(text + 1);
    } else {
        text = NULL;
    }
    kiln_release(k, answer);
    return text;
}

static bool run_input(kiln_context *k, const char *input, bool is_terminal)
{
    kiln_value *result = ask(k, "run_input", input);
    if (!result)
        report_error(k);
    kiln_release(k, result);
    if (is_terminal && input[strspn(input, " \n")])
        putchar('\n');
    return result;
}

static bool run_edited(kiln_context *k)
{
    kiln_value *path = ask(k, "history_file", NULL);
    bool has_editor = path && editor_open((EditorClient){k, is_complete, complete}, kiln_to_string(k, path));
    if (has_editor) {
        for (const char *input; (input = editor_read());)
            run_input(k, input, true);
        editor_close();
    }
    kiln_release(k, path);
    return has_editor;
}

// Gathers lines until they are complete. Returns whether every input ran.
static bool run_unedited(kiln_context *k, bool is_terminal)
{
    bool ok = true;
    for (int c = 0; c != EOF;) {
        if (is_terminal)
            fputs("kiln> ", stdout);
        fflush(stdout);
        char *input = NULL;
        size_t length = 0;
        FILE *gathered = open_memstream(&input, &length);
        while ((c = getchar()) != EOF && fputc(c, gathered) != EOF)
            if (c == '\n' && fflush(gathered) == 0 && is_complete(k, input))
                break;
        fclose(gathered);
        if (is_terminal && ferror(stdin) && errno == EINTR) { // Ctrl-C drops the input
            clearerr(stdin);
            input[0] = '\0';
            c = putchar('\n');
        }
        ok &= run_input(k, input, is_terminal);
        free(input);
    }
    return ok;
}

int repl_run(kiln_context *k, bool is_quiet)
{
    if (!isatty(STDIN_FILENO))
        return run_unedited(k, false) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (!is_quiet)
        puts("Kiln " KILN_VERSION ". Type ?name for help, and Ctrl-D to leave.\n");
    if (!run_edited(k)) {
        fputs("kiln: editing and history need libedit (Debian: libedit2)\n", stderr);
        run_unedited(k, true);
    }
    return EXIT_SUCCESS;
}
