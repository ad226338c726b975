// configure.c: a context's options, by the names that the command gives them.
#include "api/api.h"
#include "object/module.h"

enum { MAX_THREADS = 4096 };

// The place of `value` among `choices`, which end in NULL; -1, with an error, if it is none of them.
static int choose(kiln_context *k, const char *option, const char *value, const char *const *choices)
{
    Text list = {0};
    for (int i = 0; choices[i]; i++) {
        if (strcmp(value, choices[i]) == 0) {
            text_free(&list);
            return i;
        }
        text_format(&list, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    }
    api_fail(k, "%s must be %s, not \"%s\"", option, list.data, value);
    text_free(&list);
    return -1;
}

static long usable_cores(Context *cx)
{
    return module_get(cx, cx->core, "CPU_THREADS").integer;
}

// Julia's "N,M" also asks for M interactive threads, which Kiln's tasks do without.
static bool set_threads(kiln_context *k, Options *options, const char *value)
{
    char *end = (char *)value + strlen("auto");
    long count = strncmp(value, "auto", strlen("auto")) == 0 ? usable_cores(k->engine.cx) : strtol(value, &end, 10);
    if (count < 1 || count > MAX_THREADS || (*end && *end != ','))
        return api_fail(k, "threads must be auto or a number from 1 to %d, not \"%s\"", MAX_THREADS, value);
    options->threads = (int)count;
    return true;
}

bool kiln_configure(kiln_context *k, const char *option, const char *value)
{
    static const char *const stages[] = {"parsed", "expanded",  "lowered", "inferred",
                                         "passes", "optimised", "source",  NULL};
    static const char *const backends[] = {"cuda", "cpu", NULL};
    if (!k)
        return false;
    if (!option || !value)
        return api_fail(k, "an option needs a name and a value");
    Options *options = &k->engine.cx->options;
    if (strcmp(option, "threads") == 0)
        return set_threads(k, options, value);
    int chosen;
    if (strcmp(option, "check-bounds") == 0) {
        if ((chosen = choose(k, option, value, (const char *[]){"auto", "yes", "no", "user", NULL})) >= 0)
            options->bounds = (BoundsMode)chosen;
    } else if (strcmp(option, "native") == 0) {
        if ((chosen = choose(k, option, value, (const char *[]){"on", "off", "forced", NULL})) >= 0)
            options->native = (NativeMode)chosen;
    } else if (strcmp(option, "check") == 0) {
        if ((chosen = choose(k, option, value, (const char *[]){"no", "yes", NULL})) >= 0)
            options->check = chosen;
    } else if (strcmp(option, "warn-float64") == 0) {
        if ((chosen = choose(k, option, value, (const char *[]){"yes", "no", NULL})) >= 0)
            options->ignores_widening = chosen;
    } else if (strcmp(option, "backend") == 0) {
        if ((chosen = choose(k, option, value, backends)) >= 0)
            options->backend = backends[chosen];
    } else if (strcmp(option, "dump") == 0) {
        if ((chosen = choose(k, option, value, stages)) >= 0)
            options->dump = stages[chosen];
    } else {
        return api_fail(k, "there is no option \"%s\"", option);
    }
    return chosen >= 0;
}
