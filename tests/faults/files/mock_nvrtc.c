// An NVRTC that knows sm_75 and sm_90, claims the version MOCK_NVRTC, and goes wrong as MOCK_FAULT says. What it
// "compiles" is the kind of code and the first option.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OUT_OF_MEMORY = 1, SIZE = 64 };

static char target[SIZE / 2];

static int has_fault(const char *name)
{
    return getenv("MOCK_FAULT") && strcmp(getenv("MOCK_FAULT"), name) == 0;
}

int nvrtcVersion(int *major, int *minor)
{
    return sscanf(getenv("MOCK_NVRTC"), "%d.%d", major, minor) != 2;
}

const char *nvrtcGetErrorString(int status)
{
    return status == OUT_OF_MEMORY ? "NVRTC_ERROR_OUT_OF_MEMORY" : "NVRTC_SUCCESS";
}

int nvrtcGetNumSupportedArchs(int *count)
{
    *count = 2;
    return 0;
}

int nvrtcGetSupportedArchs(int *known)
{
    known[0] = 75;
    known[1] = 90;
    return 0;
}

int nvrtcCompileProgram(void *program, int count, const char *const *options)
{
    (void)program, (void)count;
    if (has_fault("killed"))
        raise(SIGKILL);
    snprintf(target, sizeof target, "%s", options[0]);
    return has_fault("memory") ? OUT_OF_MEMORY : 0;
}

#define OUTPUT(kind)                                                                                                   \
    int nvrtcGet##kind##Size(void *program, size_t *size)                                                              \
    {                                                                                                                  \
        (void)program;                                                                                                 \
        *size = SIZE;                                                                                                  \
        return 0;                                                                                                      \
    }                                                                                                                  \
    int nvrtcGet##kind(void *program, char *text)                                                                      \
    {                                                                                                                  \
        (void)program;                                                                                                 \
        return snprintf(text, SIZE, #kind " %s", target) < 0;                                                          \
    }

OUTPUT(PTX)
OUTPUT(CUBIN)
OUTPUT(ProgramLog)
