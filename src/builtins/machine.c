// machine.c: the constants of `Sys` that describe this machine, which the library's image cannot hold.
#include "builtins/builtins.h"
#include "object/module.h"

#include <sched.h>
#include <sys/utsname.h>

#ifdef __x86_64__
#include <cpuid.h>

static Value processor_name(Context *cx)
{
    unsigned brand[13] = {0};
    for (unsigned leaf = 0; leaf < 3; leaf++)
        __cpuid(0x80000002 + leaf, brand[4 * leaf], brand[4 * leaf + 1], brand[4 * leaf + 2], brand[4 * leaf + 3]);
    const char *name = (const char *)brand + strspn((const char *)brand, " ");
    size_t length = strlen(name);
    while (length && name[length - 1] == ' ')
        length--;
    return string_new(cx, name, length);
}
#else
static Value processor_name(Context *cx)
{
    return string_of(cx, "generic");
}
#endif

void machine_builtins_register(Context *cx)
{
    cpu_set_t usable;
    int threads = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;
    module_define(cx, cx->core, "CPU_THREADS", value_int(cx, threads));

    Value name = processor_name(cx);
    module_define(cx, cx->core, "CPU_NAME", name);
    release(cx, name);

    struct utsname system;
    uname(&system);
    module_define(cx, cx->core, "ARCH", value_symbol(cx, symbol_of(cx, system.machine)));
}
