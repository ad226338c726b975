// launch_faults.c: reading back the error that a kernel has recorded.
#include "builtins/builtins.h"
#include "device/prelude_launch.h"
#include "jit/kernel.h"
#include "object/error.h"

// The user's frames of a throw, innermost first, with the line of the first quoted.
static void describe_place(Text *out, Context *cx, const Site *site)
{
    bool is_first = true;
    for (; site; site = site->caller) {
        if (!span_is_user(&cx->sources, site->span))
            continue;
        text_format(out, "  %s %s at ", is_first ? "in" : "called from", site->function);
        span_print(out, &cx->sources, site->span);
        text_add_char(out, '\n');
        if (is_first)
            span_quote(out, &cx->sources, site->span);
        is_first = false;
    }
}

static Value fault_cause(Context *cx, const KilnFault *fault, const Site **where)
{
    if (fault->site >= 0)
        return kernel_exception(cx, fault->kernel, fault->site, fault->payload, where);
    if (fault->site == KILN_SITE_STACK_OVERFLOW)
        throw_new(cx, "StackOverflowError", NULL, 0);
    else
        throw_error(cx, "deadlock: every thread is waiting, at different barriers or warp operations. Each lane in a "
                        "warp operation's mask must reach it");
    return exception_take(cx);
}

// kernel_fault(fault): what was thrown, the kernel's name, and the place in words
static Value kernel_fault(Context *cx, const Value *args, int count)
{
    (void)count;
    const KilnFault *fault = args[0].pointer;
    const Kernel *kernel = fault->kernel;
    const Site *where = NULL;
    Value cause = fault_cause(cx, fault, &where);
    if (!cause.type)
        return NO_VALUE;
    Text place = {0};
    describe_place(&place, cx, where);
    if (fault->site >= 0 && !kernel_exception_is_whole(kernel, fault->site))
        text_format(&place,
                    "The exception holds more than the %zu bytes that a kernel can report: the rest reads as zero.\n",
                    sizeof fault->payload);
    Value items[] = {cause, value_symbol(cx, kernel_title(kernel->instance)), string_of(cx, text_string(&place))};
    Value result = tuple_new(cx, items, COUNT_OF(items));
    release(cx, cause);
    release(cx, items[2]);
    text_free(&place);
    return result;
}

// kernel_finding(fault): the message, if this is a finding of --check; else nothing
static Value kernel_finding(Context *cx, const Value *args, int count)
{
    (void)count;
    const KilnFault *fault = args[0].pointer;
    const char *message;
    memcpy(&message, fault->payload, sizeof message);
    return fault->site == KILN_SITE_FINDING ? string_of(cx, message) : value_nothing(cx);
}

void launch_faults_builtins_register(Context *cx)
{
    static const Builtin builtins[] = {
        {"kernel_fault", kernel_fault, 1, 1, FX_ANY, NULL, 0},
        {"kernel_finding", kernel_finding, 1, 1, FX_ANY, NULL, 0},
    };
    builtins_register(cx, builtins, COUNT_OF(builtins));
}
