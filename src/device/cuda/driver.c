// driver.c: opening the CUDA driver, which then stays loaded.
#include "device/cuda/driver.h"

#include <dlfcn.h>

static void *find_symbol(void *library, const char *name, Text *reason)
{
    void *symbol = dlsym(library, name);
    if (!symbol)
        text_format(reason, "the NVIDIA driver lacks %s: update it to one for CUDA 12 or later", name);
    return symbol;
}

bool driver_load(Driver *driver, Text *reason)
{
    void *library = dlopen("libcuda.so.1", RTLD_LAZY);
    if (!library)
        text_add(reason, "no NVIDIA driver (libcuda.so.1) is installed");
#define AS_LOOKUP(name, suffix, parameters)                                                                            \
    &&(driver->name = (int(*) parameters)find_symbol(library, #name suffix, reason))
    return library DRIVER_FUNCTIONS(AS_LOOKUP);
#undef AS_LOOKUP
}

const char *driver_error(const Driver *driver, int result)
{
    const char *text = NULL;
    driver->cuGetErrorString(result, &text);
    return text ? text : "unknown error";
}
