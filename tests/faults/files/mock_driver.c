// A driver for the CUDA version MOCK_DRIVER, with one GPU of the capability MOCK_GPU. It prints the code that it is
// given, and ends the process.
#include <stdio.h>
#include <stdlib.h>

enum { MAJOR = 75, MINOR = 76 };

static int setting(const char *name)
{
    return (int)strtol(getenv(name), NULL, 10);
}

int cuDriverGetVersion(int *version)
{
    *version = setting("MOCK_DRIVER");
    return 0;
}

int cuDeviceGetCount(int *count)
{
    *count = 1;
    return 0;
}

int cuDeviceGetAttribute(int *value, int which)
{
    *value = which == MAJOR ? setting("MOCK_GPU") / 10 : which == MINOR ? setting("MOCK_GPU") % 10 : 1024;
    return 0;
}

int cuMemHostAlloc(void **pointer)
{
    static char memory[1 << 12];
    *pointer = memory;
    return 0;
}

int cuModuleLoadDataEx(void **module, const char *image)
{
    (void)module;
    puts(image);
    fflush(stdout);
    _Exit(0);
}
