// export.c: the command line of `kiln export`.
#include "cli/cli.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "Usage: kiln export [OPTION]... FILE KERNEL...\n"
                            "Evaluate FILE, and write its kernels as source code that builds without Kiln:\n"
                            "PREFIX.h, and PREFIX_NAME.cu or PREFIX_NAME.c for each.\n"
                            "\n"
                            "A KERNEL is a signature, such as 'saxpy!(y::CuVector{Float32}, a::Float32)'.\n"
                            "Put 'NAME = ' in front of it to choose its name in C.\n"
                            "\n"
                            "      --target=cuda|c      CUDA C for nvcc (the default), or C for cc\n"
                            "  -o, --output=PREFIX      where to write (default: FILE's name, less .jl)\n"
                            "  -h, --help               show this help, and exit\n";

static int bad_usage(const char *message)
{
    fprintf(stderr, "%sTry 'kiln export --help' for more information.\n", message);
    return EXIT_USAGE;
}

int export_run(kiln_context *k, int argc, char **argv)
{
    static const struct option options[] = {
        {"target", required_argument, NULL, 't'},
        {"output", required_argument, NULL, 'o'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    const char *fixed[] = {"Kiln", "export_kernels", "cuda", ""};
    enum { TARGET = 2, PREFIX, FIXED_COUNT };
    for (int c; (c = getopt_long(argc, argv, "o:h", options, NULL)) != -1;) {
        if (c == 'h')
            return fputs(usage, stdout) < 0;
        if (c == '?')
            return bad_usage("");
        fixed[c == 't' ? TARGET : PREFIX] = optarg;
    }
    if (strcmp(fixed[TARGET], "cuda") != 0 && strcmp(fixed[TARGET], "c") != 0)
        return bad_usage("kiln export: the target must be cuda or c\n");
    if (argc - optind < 2)
        return bad_usage("kiln export: give a file and at least one kernel\n");

    int count = FIXED_COUNT + argc - optind;
    kiln_value *args[count];
    for (int i = 0; i < count; i++)
        args[i] = kiln_string(k, i < FIXED_COUNT ? fixed[i] : argv[optind + i - FIXED_COUNT]);
    return call_named(k, "Base.call_in_package", args, count) ? EXIT_SUCCESS : report_error(k);
}
