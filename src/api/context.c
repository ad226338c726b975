// context.c: opening and closing a context, and turning its exceptions into messages.
#include "api/api.h"
#include "load/image.h"
#include "load/load.h"
#include "object/error.h"
#include "vm/vm.h"

extern const char library_image[];

static void record_exception(kiln_context *k)
{
    Context *cx = k->engine.cx;
    Value thrown[] = {exception_take(cx), trace_save(cx)};
    Value report = call_base(cx, "error_report", thrown, COUNT_OF(thrown));
    text_clear(&k->error);
    text_clear(&k->error_type);
    text_add(&k->error_type, thrown[0].type->name->name->text);
    if (report.type == cx->types.String) {
        text_add(&k->error, string_data(report)->bytes);
    } else {
        Text second = {0};
        if (!report.type) {
            report = exception_take(cx);
            report_plainly(&second, cx, report);
        }
        trace_restore(cx, thrown[1]);
        report_plainly(&k->error, cx, thrown[0]);
        text_format(&k->error, "Showing that error caused another:\n%s", text_string(&second));
        text_free(&second);
    }
    release(cx, report);
    release(cx, thrown[0]);
    release(cx, thrown[1]);
}

typedef struct {
    kiln_context *k;
    Action action;
    const void *argument;
    Value result;
} Request;

static void serve(void *argument)
{
    Request *request = argument;
    Context *cx = request->k->engine.cx;
    World world = cx->task.world;
    cx->task.world = cx->world;
    request->result = request->action(cx, request->argument);
    if (!request->result.type)
        record_exception(request->k);
    cx->task.world = world;
}

Value api_enter(kiln_context *k, Action action, const void *argument)
{
    Request request = {k, action, argument, NO_VALUE};
    atomic_int *attention = &k->engine.cx->attention;
    if (!k->engine.is_running && atomic_load(attention) & ATTENTION_INTERRUPT) // it was meant for an earlier call
        atomic_fetch_and(attention, ~ATTENTION_INTERRUPT);
    engine_run(&k->engine, serve, &request);
    return request.result;
}

Value api_run(kiln_context *k, Action action, const void *argument)
{
    api_forget_launches(k);
    return api_enter(k, action, argument);
}

typedef struct {
    const char *function;
    const Value *args;
    int count;
} NamedCall;

static Value run_base_call(Context *cx, const void *argument)
{
    const NamedCall *call = argument;
    return call_base(cx, call->function, call->args, call->count);
}

Value api_call_base(kiln_context *k, const char *function, const Value *args, int count)
{
    return api_run(k, run_base_call, &(NamedCall){function, args, count});
}

static Value run_package_call(Context *cx, const void *argument)
{
    const NamedCall *call = argument;
    return call_in(cx, package_find(cx, symbol_of(cx, "Kiln")), call->function, call->args, call->count);
}

Value api_call_package(kiln_context *k, const char *function, const Value *args, int count)
{
    return api_run(k, run_package_call, &(NamedCall){function, args, count});
}

bool api_fail(kiln_context *k, const char *format, ...)
{
    text_clear(&k->error_type);
    text_add(&k->error_type, "ArgumentError");
    text_clear(&k->error);
    text_add(&k->error, "ERROR: ArgumentError: ");
    va_list args;
    va_start(args, format);
    text_vformat(&k->error, format, args);
    va_end(args);
    text_add_char(&k->error, '\n');
    return false;
}

static Value open_library(Context *cx, const void *unused)
{
    (void)unused;
    image_open(cx, library_image);
    const char *eager = getenv("KILN_EAGER");
    if (eager && strcmp(eager, "1") == 0)
        image_load_all(cx);
    module_furnish(cx, cx->main);
    return package_require(cx, symbol_of(cx, "Base")) ? value_nothing(cx) : NO_VALUE;
}

kiln_context *kiln_open(void)
{
    kiln_context *k = mem_alloc(sizeof *k);
    if (!engine_open(&k->engine)) {
        free(k);
        return NULL;
    }
    k->handles.previous = k->handles.next = &k->handles;
    api_run(k, open_library, NULL);
    return k;
}

bool kiln_close(kiln_context *k)
{
    if (!k)
        return true;
    if (k->engine.is_running)
        return api_fail(k, "a context cannot be closed by code that it is running");
    Context *cx = k->engine.cx;
    Value code = value_int(cx, 0);
    release(cx, api_call_base(k, "run_exit_hooks", &code, 1));
    while (k->handles.next != &k->handles)
        kiln_release(k, k->handles.next);
    int64_t leaked = engine_close(&k->engine);
    text_free(&k->error);
    text_free(&k->error_type);
    free(k);
    return leaked == 0;
}

const char *kiln_error(const kiln_context *k)
{
    return k ? text_string(&k->error) : "ERROR: ArgumentError: there is no context\n";
}

const char *kiln_error_type(const kiln_context *k)
{
    return k ? text_string(&k->error_type) : "ArgumentError";
}

bool kiln_interrupt(kiln_context *k)
{
    return k && !(atomic_fetch_or(&k->engine.cx->attention, ATTENTION_INTERRUPT) & ATTENTION_INTERRUPT);
}

void kiln_on_exit(kiln_context *k, void (*handler)(int code))
{
    if (k)
        k->engine.cx->loader->exit_handler = handler;
}
