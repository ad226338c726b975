// export.c: what `kiln export` needs to know about a kernel. lib/Kiln/export.jl writes the files.
#include "builtins/builtins.h"
#include "device/prelude_launch.h"
#include "emit/preludes.h"
#include "jit/kernel.h"
#include "object/error.h"

extern const char prelude_export[];

static Value tuple_taking(Context *cx, const Value *items, int count)
{
    Value tuple = tuple_new(cx, items, count);
    for (int i = 0; i < count; i++)
        release(cx, items[i]);
    return tuple;
}

static void push_taking(Context *cx, Value vector, Value item)
{
    vector_push(cx, vector, item);
    release(cx, item);
}

// (argument, offset, size) for each
static Value list_params(Context *cx, const Kernel *kernel)
{
    Value params = vector_new(cx, NULL, 0);
    for (int i = 0; i < kernel->param_count; i++) {
        KernelParam param = kernel->params[i];
        Value place[] = {value_int(cx, param.arg), value_int(cx, param.offset), value_int(cx, param.size)};
        push_taking(cx, params, tuple_new(cx, place, COUNT_OF(place)));
    }
    return params;
}

// (exception type, "file:line") for each place where the kernel may throw
static Value list_throws(Context *cx, const Kernel *kernel)
{
    static const _Alignas(16) uint64_t no_payload[KILN_PAYLOAD_WORDS];
    Value throws = vector_new(cx, NULL, 0);
    const Site *site = NULL;
    for (Value thrown; (thrown = kernel_exception(cx, kernel, vector_length(throws), no_payload, &site)).type;) {
        while (site && site->caller && !span_is_user(&cx->sources, site->span))
            site = site->caller;
        Text place = {0};
        span_print(&place, &cx->sources, site ? site->span : kernel->instance->method->span);
        push_taking(cx, throws, tuple_taking(cx, (Value[]){value_type(cx, thrown.type), string_of(cx, place.data)}, 2));
        text_free(&place);
        release(cx, thrown);
    }
    release(cx, exception_take(cx)); // which says that there are no more
    return throws;
}

// kernel_export(for_gpu::Bool, Tuple{function type, argument types...}): the fields of Kiln.Generated
static Value kernel_export(Context *cx, const Value *args, int count)
{
    (void)count;
    const Type *signature = args[1].as_type;
    if (args[1].type != cx->types.DataType || !type_is_a(signature, cx->types.Tuple) || !signature->param_count)
        return throw_message(cx, "ArgumentError", "a kernel's signature must be a tuple type");
    Type **types = ARENA_ARRAY(&cx->arena, Type *, signature->param_count);
    for (int i = 0; i < signature->param_count; i++)
        types[i] = signature->params[i].as_type;
    const Kernel *kernel = kernel_for(cx, types, signature->param_count, args[0].bits ? SIDE_CUDA : SIDE_CPU);
    if (!kernel)
        return NO_VALUE;
    const char *prelude = args[0].bits ? prelude_cuda : prelude_cpu;
    const char *own = strstr(kernel->source, prelude) + strlen(prelude);
    Value fields[] = {
        string_new(cx, kernel->source, (size_t)(own - kernel->source)),
        string_of(cx, own),
        string_of(cx, prelude_export),
        string_of(cx, kernel->name),
        list_params(cx, kernel),
        list_throws(cx, kernel),
        value_int(cx, (int64_t)kernel->static_shared_bytes),
        value_int(cx, (int64_t)kernel->frame_bytes),
        value_bool(cx, kernel->is_convergent),
        value_bool(cx, kernel->uses_scratch),
    };
    return tuple_taking(cx, fields, COUNT_OF(fields));
}

void export_builtins_register(Context *cx)
{
    static const Builtin builtin = {"kernel_export", kernel_export, 2, 2, FX_ANY, NULL, 0};
    builtins_register(cx, &builtin, 1);
}
