// report.c: error reports that need no library, for when it is being built or has failed.
#include "load/load.h"
#include "object/error.h"

#include <stdio.h>

enum { MAX_FRAMES = 12 };

static void print_call(Text *out, Context *cx, Value function, Value args)
{
    value_print(out, cx, function);
    text_add_char(out, '(');
    for (int i = 0; i < args.type->field_count; i++) {
        Value arg = struct_field(cx, args, i);
        text_add(out, i ? ", ::" : "::");
        type_print(out, cx, dispatch_type(cx, arg));
        release(cx, arg);
    }
    text_add_char(out, ')');
}

static void print_field(Text *out, Context *cx, Value field)
{
    if (!field.type)
        text_add(out, "#undef");
    else if (field.type == cx->types.String)
        text_add(out, string_data(field)->bytes);
    else
        value_print(out, cx, field);
}

static void print_exception(Text *out, Context *cx, Value exception)
{
    if (!value_isa(cx, exception, cx->types.Exception)) {
        print_field(out, cx, exception);
        return;
    }
    const char *name = exception.type->name->name->text;
    text_add(out, name);
    if (strcmp(name, "MethodError") == 0) {
        Value function = struct_field(cx, exception, 0);
        Value args = struct_field(cx, exception, 1);
        text_add(out, ": no single method matches ");
        print_call(out, cx, function, args);
        release(cx, function);
        release(cx, args);
        return;
    }
    for (int i = 0; i < exception.type->field_count; i++) {
        Value field = struct_field(cx, exception, i);
        text_add(out, i ? ", " : ": ");
        print_field(out, cx, field);
        release(cx, field);
    }
}

void report_plainly(Text *out, Context *cx, Value exception)
{
    text_add(out, "ERROR: ");
    print_exception(out, cx, exception);
    text_add_char(out, '\n');
    for (int i = 0; i < cx->trace.count; i++) {
        TraceEntry entry = cx->trace.items[i];
        if (!entry.span.line || (i >= MAX_FRAMES && i < cx->trace.count - 1))
            continue;
        text_format(out, "  in %s at ", entry.function);
        span_print(out, &cx->sources, entry.span);
        text_add_char(out, '\n');
    }
}

void report_library_failure(Context *cx)
{
    Value exception = exception_take(cx);
    Text report = {0};
    report_plainly(&report, cx, exception);
    fputs(text_string(&report), stderr);
    text_free(&report);
    release(cx, exception);
    cx->loader->failures++;
}
