// front_end.c: a libFuzzer target that parses its input, expands its macros and lowers it. Nothing else is run.
#include "api/api.h"
#include "lower/lower.h"
#include "object/error.h"
#include "object/expr.h"
#include "syntax/parse.h"

enum { INPUTS_PER_CONTEXT = 500 }; // sources and symbols live as long as their context

typedef struct {
    const char *bytes;
    size_t size;
} Input;

static void lower_statement(Context *cx, Value statement)
{
    Value expanded = macro_expand(cx, cx->main, statement, true);
    if (!expanded.type || !lower_toplevel(cx, cx->main, expanded, (Span){0}))
        release(cx, exception_take(cx));
    release(cx, expanded);
}

static Value parse_and_lower(Context *cx, const void *argument)
{
    const Input *input = argument;
    Value file = parse_file(cx, source_add(&cx->sources, "input.jl", input->bytes, input->size, false));
    if (!file.type)
        release(cx, exception_take(cx));
    for (int i = 0; file.type && i < expr_count(file); i++)
        lower_statement(cx, expr_args(file)[i]);
    release(cx, file);
    return value_nothing(cx);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static kiln_context *k;
    static int inputs;
    k = k ? k : kiln_open();
    api_run(k, parse_and_lower, &(Input){(const char *)bytes, size});
    if (++inputs % INPUTS_PER_CONTEXT == 0) {
        if (!kiln_close(k)) // objects have leaked
            abort();
        k = NULL;
    }
    return 0;
}
