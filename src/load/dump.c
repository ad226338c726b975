// dump.c: --dump=parsed, expanded and lowered, for each top-level statement of the user's program.
#include "ir/code.h"
#include "load/load.h"

#include <stdio.h>

static bool begin_dump(Context *cx, const char *stage, Span span)
{
    if (!context_dumps(cx, stage) || !span_is_user(&cx->sources, span))
        return false;
    Text place = {0};
    span_print(&place, &cx->sources, span);
    printf("# %s, %s\n", stage, place.data);
    text_free(&place);
    return true;
}

bool dump_syntax(Context *cx, const char *stage, Value expr, Span span)
{
    if (!begin_dump(cx, stage, span))
        return true;
    Value result = call_base(cx, strcmp(stage, "parsed") == 0 ? "show_tree" : "show_source", &expr, 1);
    release(cx, result);
    return result.type;
}

// The bodies of the methods that a statement defines are among its constants.
static void print_with_bodies(Text *out, Context *cx, const Code *code)
{
    code_print(out, cx, code);
    vec_each(constant, &code->constants)
        if (constant.type == cx->types.Code)
            print_with_bodies(out, cx, constant.code);
}

void dump_lowered(Context *cx, const Code *code, Span span)
{
    if (!begin_dump(cx, "lowered", span))
        return;
    Text text = {0};
    print_with_bodies(&text, cx, code);
    fputs(text_string(&text), stdout);
    text_free(&text);
}
