// options.c: the command line.
#include "cli/cli.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "Usage: kiln [OPTION]... [FILE [ARG]...]\n"
                            "  or:  kiln export [OPTION]... FILE KERNEL...   (see kiln export --help)\n"
                            "Run a Julia program that uses CUDA.jl, on a GPU or on the CPU.\n"
                            "With no FILE, start the REPL. When FILE is -, read standard input.\n"
                            "\n"
                            "  -e, --eval=CODE          evaluate CODE\n"
                            "  -E, --print=CODE         evaluate CODE and show its value\n"
                            "  -L, --load=FILE          evaluate FILE first\n"
                            "  -i, --interactive        start the REPL afterwards\n"
                            "  -q, --quiet              leave out the REPL's banner\n"
                            "  -t, --threads=N|auto     threads for Threads.@threads (default: 1)\n"
                            "      --project[=FOLDER]   the project whose package `using` finds\n"
                            "      --backend=cuda|cpu   where kernels run (default: the GPU, if there is one)\n"
                            "      --check              run on the CPU, looking for races and bad accesses\n"
                            "      --check-bounds=yes|no|auto|user\n"
                            "                           check indices always, never, outside @inbounds, or\n"
                            "                           outside the library's own @inbounds\n"
                            "      --warn-float64=yes|no\n"
                            "                           warn when a kernel widens Float32 data by accident\n"
                            "      --native=on|off|forced\n"
                            "                           compile host code when it is hot, never, or at once\n"
                            "      --dump=STAGE         print the output of a stage of the compiler: parsed,\n"
                            "                           expanded, lowered, inferred, optimised or source;\n"
                            "                           or with passes, of each pass of the optimiser\n"
                            "      --info               show the backend, compilers and libraries, and exit\n"
                            "  -h, --help               show this help, and exit\n"
                            "  -v, --version            show the version, and exit\n"
                            "\n"
                            "Julia's -O, -g, --startup-file, --history-file and --color are accepted and ignored.\n"
                            "The environment may set KILN_BACKEND, KILN_NATIVE, KILN_CACHE_DIR, KILN_NUM_THREADS,\n"
                            "KILN_WARN_FLOAT64, JULIA_NUM_THREADS, JULIA_PROJECT and JULIA_LOAD_PATH: see kiln(1).\n"
                            "\n"
                            "Exit status: 0 on success, 1 after an uncaught error, 2 on bad usage, 130 after Ctrl-C.\n";

enum { OPTION_CONFIGURE = 256, OPTION_PROJECT, OPTION_BACKEND, OPTION_CHECK, OPTION_INFO, OPTION_IGNORED };

static const struct option options[] = {
    {"eval", required_argument, NULL, 'e'},
    {"print", required_argument, NULL, 'E'},
    {"load", required_argument, NULL, 'L'},
    {"interactive", no_argument, NULL, 'i'},
    {"quiet", no_argument, NULL, 'q'},
    {"threads", required_argument, NULL, 't'},
    {"project", optional_argument, NULL, OPTION_PROJECT},
    {"backend", required_argument, NULL, OPTION_BACKEND},
    {"check", no_argument, NULL, OPTION_CHECK},
    {"check-bounds", required_argument, NULL, OPTION_CONFIGURE},
    {"warn-float64", required_argument, NULL, OPTION_CONFIGURE},
    {"native", required_argument, NULL, OPTION_CONFIGURE},
    {"dump", required_argument, NULL, OPTION_CONFIGURE},
    {"info", no_argument, NULL, OPTION_INFO},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},
    {"optimize", optional_argument, NULL, OPTION_IGNORED},
    {"startup-file", required_argument, NULL, OPTION_IGNORED},
    {"history-file", required_argument, NULL, OPTION_IGNORED},
    {"color", required_argument, NULL, OPTION_IGNORED},
    {0},
};

static _Noreturn void bad_usage(const char *message)
{
    if (message)
        fprintf(stderr, "kiln: %s", message);
    fputs("Try 'kiln --help' for more information.\n", stderr);
    exit(EXIT_USAGE);
}

static void configure(kiln_context *k, const char *option, const char *value)
{
    if (!kiln_configure(k, option, value))
        bad_usage(kiln_error(k) + strlen("ERROR: ArgumentError: "));
}

static void configure_from_environment(kiln_context *k, const char *option, const char *variable)
{
    const char *value = getenv(variable);
    if (value && *value)
        configure(k, option, value);
}

// It goes in the environment so that the programs that this one starts follow it.
static void choose_backend(const char *backend)
{
    if (strcmp(backend, "cuda") != 0 && strcmp(backend, "cpu") != 0)
        bad_usage("the backend must be cuda or cpu\n");
    setenv("KILN_BACKEND", backend, 1);
}

// Julia takes both -O3 and -O 3.
static void skip_level(int argc, char **argv)
{
    const char *next = optind < argc ? argv[optind] : "";
    optind += !optarg && next[0] >= '0' && next[0] <= '3' && !next[1];
}

Command command_parse(kiln_context *k, int argc, char **argv)
{
    Command command = {.steps = calloc((size_t)argc, sizeof(Step))};
    configure_from_environment(k, "threads", "JULIA_NUM_THREADS");
    configure_from_environment(k, "native", "KILN_NATIVE");
    configure_from_environment(k, "warn-float64", "KILN_WARN_FLOAT64");
    bool has_code = false;
    bool checks = false;
    int index = 0;
    for (int c; (c = getopt_long(argc, argv, "+e:E:L:iqt:hvO::g::", options, &index)) != -1;) {
        switch (c) {
        case 'e':
        case 'E':
        case 'L':
            command.steps[command.step_count++] = (Step){(char)c, optarg};
            has_code |= c != 'L';
            break;
        case 'i': command.is_interactive = true; break;
        case 'q': command.is_quiet = true; break;
        case 't': configure(k, "threads", optarg); break;
        case 'O':
        case 'g': skip_level(argc, argv); break;
        case 'h': exit(fputs(usage, stdout) < 0);
        case 'v': exit(puts("kiln " KILN_VERSION) < 0);
        case OPTION_CONFIGURE: configure(k, options[index].name, optarg); break;
        case OPTION_PROJECT: command.project = optarg ? optarg : "@."; break;
        case OPTION_BACKEND: choose_backend(optarg); break;
        case OPTION_CHECK: checks = true; break;
        case OPTION_INFO: command.wants_info = true; break;
        case OPTION_IGNORED: break;
        default: bad_usage(NULL);
        }
    }
    if (checks) {
        configure(k, "check", "yes");
        choose_backend("cpu");
    }
    if (!has_code && optind < argc)
        command.program = argv[optind++];
    command.is_interactive |= !has_code && !command.program && !command.wants_info;
    command.args = argv + optind;
    command.arg_count = argc - optind;
    return command;
}
