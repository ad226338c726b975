// faults_calls.c: calls that a kernel still has after inlining: those that fail, are dynamic, or need the host.
#include "jit/diagnostics/faults.h"

enum { MAX_CANDIDATES = 3 };

static void add_call(Fault *f, Text *out)
{
    const Node *call = f->node, *function = node_arg(call, 0);
    const Symbol *name = function->type->name->function_name;
    if (name)
        text_add(out, name->text);
    else if (function->op == OP_CONSTANT)
        value_print(out, f->cx, function->value);
    else
        type_print_briefly(out, f->cx, function->type);
    text_add(out, "(");
    for (int i = 1; i < call->args.count; i++) {
        const Node *arg = node_arg(call, i);
        add_type(f, out, i > 1 ? ", ::" : "::", arg->op == OP_CONSTANT ? dispatch_type(f->cx, arg->value) : arg->type);
    }
    text_add(out, ")");
}

static void add_signature(Fault *f, const Method *method)
{
    Type *signature = type_unwrap(method->signature);
    text_format(&f->advice, "\n    %s(", method->name->text);
    for (int i = 1; i < signature->param_count; i++)
        add_type(f, &f->advice, i > 1 ? ", ::" : "::", signature->params[i].as_type);
    text_add(&f->advice, ") at ");
    span_print(&f->advice, &f->cx->sources, method->span);
}

static void add_users_methods(Fault *f, const Node *function)
{
    Methods methods = {0};
    int count = 0;
    methods_of(f->cx, function->op == OP_CONSTANT ? dispatch_type(f->cx, function->value) : function->type, &methods);
    vec_each(method, &methods) {
        if (!span_is_user(&f->cx->sources, method->span) || count++ >= MAX_CANDIDATES)
            continue;
        text_add(&f->advice, count == 1 ? ". Your methods include" : "");
        add_signature(f, method);
    }
    vec_free(&methods);
}

// Advice for the usual slips that end in a MethodError; NULL if this is none of them.
static const char *slip_in_call(const Fault *f)
{
    const Node *call = f->node;
    const Symbol *function = node_arg(call, 0)->type->name->function_name;
    const char *name = function ? function->text : "";
    bool has_array = false, has_function = false;
    for (int i = 1; i < call->args.count; i++) {
        has_array |= is_array(f->cx, node_arg(call, i)->type);
        has_function |= node_arg(call, i)->type->is_singleton && node_arg(call, i)->type->name->function_name;
    }
    bool is_operator = *name && strchr("+-*/^<>", *name);
    if (is_array(f->cx, node_arg(call, 0)->type))
        return "an array is indexed with square brackets, as in `a[i]`";
    if (strncmp(name, "atomic_", strlen("atomic_")) == 0)
        return "it takes a pointer and values of the element's type, as in `CUDA.atomic_add!(pointer(a, i), x)`; or "
               "write `CUDA.@atomic a[i] += x`";
    if (is_operator && has_array)
        return "index the array to get this thread's element, as in `a[i]`, or use a dotted operator for all of them";
    if (is_operator && has_function)
        return "one operand is a function: call it, or give your variable another name";
    if (is_operator && call->args.count == 3 &&
        (has_name(node_arg(call, 1)->type, "NamedTuple") || has_name(node_arg(call, 2)->type, "NamedTuple")))
        return "threadIdx(), blockIdx(), blockDim() and gridDim() have three components: pick one, as in "
               "`threadIdx().x`";
    if (strcmp(name, "convert") == 0 && f->inside && strcmp(f->inside, "setindex!") == 0)
        return "an element of this array can't hold that value; to fill several elements, use `.=`";
    return NULL;
}

bool describe_call(Fault *f)
{
    const Node *call = f->node;
    if (call->flags & NODE_NEVER_RETURNS) {
        text_add(&f->what, "MethodError: no method matching ");
        add_call(f, &f->what);
        const char *slip = slip_in_call(f);
        text_add(&f->advice, slip ? slip : "define a method for these types, or convert the arguments");
        if (!slip)
            add_users_methods(f, node_arg(call, 0));
        return true;
    }
    text_add(&f->what, "the call ");
    add_call(f, &f->what);
    text_format(&f->what, " can't be compiled, because %s",
                call->why ? call->why : "a type in it is not known before it runs");
    return fault_is(f, "",
                    call->why ? "a kernel can call only what has fixed types and plain control flow"
                              : "give each variable and struct field one concrete type");
}

static bool describe_field(Fault *f, bool is_write)
{
    Type *type = node_arg(f->node, 1)->type;
    const char *name = node_arg(f->node, 2)->value.symbol->text;
    f->inside = NULL;
    if (type->is_singleton && type->name->function_name) {
        text_format(&f->what, "FieldError: `%s` is a function, and has no field `%s`", type->name->function_name->text,
                    name);
        text_format(&f->advice, "call it first: `%s().%s`", type->name->function_name->text, name);
        return true;
    }
    if (is_write && !type->name->is_mutable) {
        text_format(&f->what, "the field `%s` can't be assigned, because", name);
        add_type(f, &f->what, " ", type);
        return fault_is(f, " is immutable",
                        "make a new value with the field changed, and store that, as in `a[i] = T(x, old.y)`");
    }
    add_type(f, &f->what, "FieldError: type ", type);
    text_format(&f->what, " has no field `%s`", name);
    if (is_array(f->cx, type))
        return fault_is(f, "", "use `length(a)` and `size(a)` for an array's extent, and `a[i]` for an element");
    for (int i = 0; i < type->field_count && type->fields[i].name; i++)
        text_format(&f->advice, "%s`%s`", i ? ", " : "its fields are ", type->fields[i].name->text);
    return fault_is(f, "", f->advice.length ? "" : "it has no named fields");
}

// Whether a getfield or setfield! names a field that is not there, or can't be assigned.
static bool lacks_field(const Node *call, bool is_write)
{
    if (call->args.count < 3 || node_arg(call, 2)->op != OP_CONSTANT || !has_name(node_arg(call, 2)->type, "Symbol"))
        return false;
    const Type *type = node_arg(call, 1)->type;
    bool has_field = type->is_concrete && type_field_index(type, node_arg(call, 2)->value.symbol) >= 0;
    return type->is_concrete && (!has_field || (is_write && !type->name->is_mutable));
}

bool describe_builtin(Fault *f)
{
    const Node *call = f->node;
    const Builtin *builtin = node_arg(call, 0)->type->name->builtin;
    bool fails = call->flags & NODE_NEVER_RETURNS, is_write = builtin->op == OP_SETFIELD;
    if (builtin->effects & FX_ALLOCATES && !fails)
        return describe_allocation(f, call->type);
    if ((builtin->op == OP_GETFIELD || is_write) && lacks_field(call, is_write))
        return describe_field(f, is_write);
    if (strcmp(builtin->name, "foreign_call") == 0)
        return fault_is(f, "a kernel can't call the host's C functions",
                        "to print, use @cuprintln; do other input and output on the host");
    if (strcmp(builtin->name, "apply_type") == 0 && !fails)
        return fault_is(f, "a type here depends on a value that is known only when the kernel runs",
                        "make the value a constant, or pass it as `Val(n)` to an argument `::Val{N}`");
    add_call(f, &f->what);
    if (fails)
        return fault_is(f, " always fails", "try the same expression on the host, where the error says more");
    return fault_is(f, " can run only on the host",
                    "work this out before the launch, and pass the result as an argument");
}
