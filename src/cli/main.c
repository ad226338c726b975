// main.c: running what the command line asks for, and ending the process.
#include "cli/cli.h"

#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static kiln_context *context; // for the handlers

kiln_value *call_named(kiln_context *k, const char *function, kiln_value *const *args, int count)
{
    kiln_value *callee = kiln_get(k, function);
    kiln_value *result = kiln_call(k, callee, args, count);
    kiln_release(k, callee);
    for (int i = 0; i < count; i++)
        kiln_release(k, args[i]);
    return result;
}

static kiln_value *call_with(kiln_context *k, const char *function, const char *text)
{
    return call_named(k, function, (kiln_value *[]){kiln_string(k, text)}, 1);
}

// A second Ctrl-C, while the first has gone unnoticed, ends the process: a GPU kernel or a call into C cannot be
// stopped.
static void on_interrupt(int number)
{
    if (!kiln_interrupt(context)) {
        fflush(NULL); // not safe here, but there is nothing left to lose
        fputs("ERROR: a second Ctrl-C ended the program, in a kernel or a call that could not be stopped.\n", stderr);
        signal(number, SIG_DFL);
        raise(number);
    }
}

static void on_memory_fault(int number)
{
    static const char message[] =
        "ERROR: a memory fault ended the program.\n"
        "The usual cause is an index out of bounds under @inbounds: `kiln --check` finds it in a kernel, and\n"
        "`kiln --check-bounds=yes` anywhere. Otherwise look at raw pointers and ccall, or report a bug in Kiln.\n";
    (void)number;
    fflush(stdout); // not safe here, but there is nothing left to lose
    fputs(message, stderr);
    _Exit(EXIT_FAILURE);
}

// A write to a closed pipe then fails with an error. Child processes would inherit SIG_IGN, but not a handler.
static void on_closed_pipe(int number)
{
    (void)number;
}

static void catch_signals(void)
{
    static char fault_stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = fault_stack, .ss_size = sizeof fault_stack}, NULL);
    struct sigaction fault = {.sa_handler = on_memory_fault, .sa_flags = SA_ONSTACK};
    sigaction(SIGSEGV, &fault, NULL);
    sigaction(SIGBUS, &fault, NULL);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = on_closed_pipe, .sa_flags = SA_RESTART}, NULL);
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, NULL);
}

int report_error(kiln_context *k)
{
    fflush(stdout);
    fputs(kiln_error(k), stderr);
    return strcmp(kiln_error_type(k), "InterruptException") == 0 ? EXIT_INTERRUPTED : EXIT_FAILURE;
}

static int run_exit_hooks(int code)
{
    if (call_named(context, "Base.run_exit_hooks", (kiln_value *[]){kiln_int(context, code)}, 1))
        return code;
    int failure = report_error(context);
    return code ? code : failure;
}

// Gives the exit code, which output that could not be written makes a failure.
static int finish(int code)
{
    code = run_exit_hooks(code);
    if (fflush(NULL) == 0 || code)
        return code;
    perror("kiln: writing output");
    return EXIT_FAILURE;
}

// C's exit handlers are skipped, since they would pull libraries from under threads that are still compiling.
static _Noreturn void exit_now(int code)
{
    _Exit(finish(code));
}

static bool run_step(kiln_context *k, Step step)
{
    kiln_value *value = step.kind == 'L' ? kiln_include(k, step.text) : kiln_eval(k, step.text, NULL);
    return step.kind == 'E' ? call_named(k, "Base.show_line", &value, 1) : value;
}

static bool run_command(kiln_context *k, const Command *command)
{
    const char *program = command->program;
    bool is_stdin = program && strcmp(program, "-") == 0;
    bool ok = (!program || is_stdin || call_with(k, "Base.set_program_file", program)) &&
              (!command->project || call_with(k, "Base.set_active_project", command->project));
    for (int i = 0; ok && i < command->arg_count; i++)
        ok = call_with(k, "Base.add_argument", command->args[i]);
    for (int i = 0; ok && i < command->step_count; i++)
        ok = run_step(k, command->steps[i]);
    return ok && (!program || (is_stdin ? call_named(k, "Base.include_stdin", NULL, 0) : kiln_include(k, program)));
}

static int run(kiln_context *k, const Command *command)
{
    if (command->wants_info)
        return call_named(k, "Base.print_info", (kiln_value *[]){kiln_string(k, KILN_VERSION)}, 1) ? 0
                                                                                                   : report_error(k);
    if (command->is_interactive) {
        kiln_value *is_terminal = kiln_int(k, isatty(STDIN_FILENO));
        if (!call_named(k, "Base.begin_interaction", &is_terminal, 1) || !run_command(k, command))
            report_error(k);
        return repl_run(k, command->is_quiet);
    }
    int64_t code = 0;
    if (!run_command(k, command) || !kiln_to_int(k, call_named(k, "Base.run_main", NULL, 0), &code))
        return report_error(k);
    return (int)code;
}

static int parse_and_run(kiln_context *k, int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "export") == 0)
        return export_run(k, argc - 1, argv + 1);
    Command command = command_parse(k, argc, argv);
    int code = run(k, &command);
    free(command.steps);
    return code;
}

// By default each temporary array of some size would be mapped, faulted in and unmapped again.
static void keep_freed_memory(void)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

int main(int argc, char **argv)
{
    keep_freed_memory();
    context = kiln_open();
    if (!context) {
        perror("kiln");
        return EXIT_FAILURE;
    }
    kiln_on_exit(context, exit_now);
    catch_signals();
    int code = parse_and_run(context, argc, argv);

    // Teardown only takes time, so it is left to the tests that look for leaks.
    if (!getenv("KILN_LEAK_CHECK"))
        exit_now(code);
    code = finish(code);
    if (kiln_close(context))
        return code;
    fputs("kiln: objects leaked\n", stderr);
    abort();
}
