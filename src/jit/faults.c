// faults.c: which nodes a device can't run, and how to say so in the user's terms.
#include "jit/faults.h"

enum { MAX_CANDIDATES = 3 };

static void add_type(Fault *f, Text *out, const char *before, Type *type)
{
    text_add(out, before);
    type_print_briefly(out, f->cx, type);
}

static bool is_array(const Type *type)
{
    for (; type && type->kind == TYPE_DATA && type->name->super != type; type = type->name->super)
        if (strcmp(type->name->name->text, "AbstractArray") == 0)
            return true;
    return false;
}

static bool has_name(const Type *type, const char *name)
{
    return type->kind == TYPE_DATA && strcmp(type->name->name->text, name) == 0;
}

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

// ---- Data that is not on the device.

// What to give a kernel in place of a value that is not plain bits.
static void advise_on_data(Fault *f, Type *type, const char *name)
{
    if (has_name(type, "CuArray"))
        text_format(&f->advice, "pass `%s` to the kernel as an argument", name);
    else if (is_array(type))
        text_format(&f->advice,
                    "copy it to the device with `CuArray(...)` and pass that, or use a tuple if it is small");
    else if (type == f->cx->types.String || type == f->cx->types.Symbol)
        text_add(&f->advice, "to choose between cases, pass a number, an enum or `Val(:name)`");
    else if (has_name(type, "RefValue"))
        text_format(&f->advice, "pass `%s[]` as an argument; to get a result back, use a CuArray of one element", name);
    else if (type->is_concrete && type->name->is_mutable && span_is_user(&f->cx->sources, type->name->span))
        text_format(&f->advice, "declare `%s` with `struct`, not `mutable struct`, and pass it as an argument",
                    type->name->name->text);
    else
        text_add(&f->advice,
                 "pass arrays as CuArray arguments, and other data as numbers, tuples or immutable structs");
}

// Follows immutable fields to what is not plain bits, and adds the way there to `path`.
static Type *offending_part(Text *path, Type *type)
{
    for (int i = 0; type->is_concrete && !type->name->is_mutable && !is_array(type) && i < type->field_count; i++) {
        const Field *field = &type->fields[i];
        if (field->type->is_bits)
            continue;
        if (field->name)
            text_format(path, "%s%s", path->length ? "." : "", field->name->text);
        else
            text_format(path, "[%d]", i + 1);
        return offending_part(path, field->type);
    }
    return type;
}

static Type *argument_part(Fault *f, Text *path)
{
    const Code *code = f->kernel->code;
    int index = f->node->index, fixed = code->arg_count - code->is_vararg;
    const Symbol *name = index ? code->slot_names.items[MIN_OF(index, code->arg_count - 1)] : NULL;
    if (name)
        text_add(path, name->text);
    if (index >= fixed)
        text_format(path, "[%d]", index - fixed + 1);
    Type *whole = f->kernel->args[index]->type;
    for (int i = 0; whole != f->node->type && i < whole->field_count; i++) {
        const Field *field = &whole->fields[i];
        if (field->offset != f->node->offset || field->type != f->node->type)
            continue;
        if (field->name)
            text_format(path, "%s%s", path->length ? "." : "", field->name->text);
        else
            text_format(path, "[%d]", i + 1);
    }
    return offending_part(path, f->node->type);
}

bool describe_argument(Fault *f)
{
    if (f->node->type->is_bits)
        return false;
    Text path = {0};
    Type *type = argument_part(f, &path);
    if (f->node->index)
        text_format(&f->what, "in argument %d, `%s` is", f->node->index, text_string(&path));
    else
        text_format(&f->what, "the captured variable `%s` is", text_string(&path));
    if (type == f->cx->types.Box) {
        fault_is(f, " assigned more than once", "give the closure its own copy with `let`, or pass it as an argument");
    } else if (!type->is_concrete) {
        add_type(f, &f->what, " declared as ", type);
        fault_is(f, ", not as one concrete type", "give the field a concrete type, or a type parameter");
    } else {
        bool is_plain_mutable = type->name->is_mutable && !is_array(type) && type != f->cx->types.String;
        add_type(f, &f->what, " a ", type);
        text_add(&f->what,
                 is_plain_mutable ? ", which is mutable and so not plain bits" : ", which is in the host's memory");
        advise_on_data(f, type, text_string(&path));
    }
    text_free(&path);
    return true;
}

static bool describe_global(Fault *f)
{
    Binding *binding = f->node->binding;
    const Binding *variable = binding_resolve(f->cx, binding);
    const char *name = binding->name->text;
    if (f->node->op == OP_SET_GLOBAL) {
        text_format(&f->what, "a kernel assigns the global variable `%s`", name);
        return fault_is(f, "",
                        "pass a CuArray as an argument, and store the value in that; CUDA.@atomic adds to it safely");
    }
    if (variable->module == f->cx->base && (strcmp(name, "stdout") == 0 || strcmp(name, "stderr") == 0))
        return fault_is(f, "a kernel can't write to the host's streams", "print with @cuprintln, @cuprintf or @cushow");
    if (!variable->value.type) {
        text_format(&f->what, "UndefVarError: `%s` not defined in `%s`", name, binding->module->name->text);
        advise_on_name(&f->advice, f->cx, binding->module, name);
        return true;
    }
    text_format(&f->what, "a kernel reads the global variable `%s`, which is not const", name);
    if (!variable->value.type->is_bits && !variable->value.type->is_kind) {
        advise_on_data(f, variable->value.type, name);
        return true;
    }
    text_add(&f->advice, "pass it as an argument, or declare it `const`");
    if (variable->defined_at.line) {
        text_add(&f->advice, " at ");
        span_print(&f->advice, &f->cx->sources, variable->defined_at);
    }
    return true;
}

static const char *users_name_for(const Context *cx, const Node *object)
{
    vec_each(module, &cx->modules) {
        if (module->record || object->op != OP_CONSTANT)
            continue;
        map_each(Binding, binding, &module->bindings)
            if (binding->value.type == object->value.type && binding->value.pointer == object->value.pointer)
                return binding->name->text;
    }
    return NULL;
}

static bool is_host_object(const Node *node)
{
    return !node->type->is_bits && node->op != OP_ALLOCATE &&
           (node->op == OP_CONSTANT || !node->type->name->is_mutable);
}

static bool reads_host_object(Fault *f)
{
    Op op = f->node->op;
    bool looks_inside = op == OP_EXTRACT || op == OP_READ_FIELD || op == OP_WRITE_FIELD || op == OP_DATA_POINTER ||
                        op == OP_STRING_LENGTH;
    if (!looks_inside || !is_host_object(node_arg(f->node, 0)))
        return false;
    Type *type = node_arg(f->node, 0)->type;
    const char *name = users_name_for(f->cx, node_arg(f->node, 0));
    if (name) {
        text_format(&f->what, "a kernel can't use the global `%s`: although const, it refers to", name);
        add_type(f, &f->what, " a ", type);
        text_add(&f->what, " on the host");
        advise_on_data(f, type, name);
        f->inside = NULL;
        return true;
    }
    add_type(f, &f->what, "a kernel can't use a ", type);
    return fault_is(
        f, " that is in the host's memory",
        "do this before the launch; pass arrays as CuArrays, and other data as tuples or immutable structs");
}

static bool allocates(Fault *f, Type *type)
{
    if (type == f->cx->types.String || has_name(type, "LazyString"))
        return fault_is(f, "a kernel can't build a string, except as an exception's message",
                        "to print, give the parts to @cuprintln, as in `@cuprintln(\"x = \", x)`");
    if (has_name(type, "Memory"))
        text_add(&f->what, "a kernel can't allocate memory on the heap");
    else
        add_type(f, &f->what, "a kernel can't allocate memory for a ", type);
    if (type->is_concrete && type->name->is_mutable && span_is_user(&f->cx->sources, type->name->span))
        return fault_is(f, " that outlives a turn of its loop or its function",
                        "make it an immutable struct, or make it once, before the loop");
    return fault_is(f, "", "use a tuple, `zeros` or `similar` with a fixed size, shared memory, or a CuArray argument");
}

// ---- Calls.

static void add_signature(Fault *f, const Method *method)
{
    Type *signature = method->signature;
    while (signature->kind == TYPE_WHERE)
        signature = signature->body;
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

static const char *slip_in_call(const Fault *f)
{
    const Node *call = f->node;
    const Symbol *function = node_arg(call, 0)->type->name->function_name;
    const char *name = function ? function->text : "";
    bool has_array = false, has_function = false;
    for (int i = 1; i < call->args.count; i++) {
        has_array |= is_array(node_arg(call, i)->type);
        has_function |= node_arg(call, i)->type->is_singleton && node_arg(call, i)->type->name->function_name;
    }
    bool is_operator = *name && strchr("+-*/^<>", *name);
    if (is_array(node_arg(call, 0)->type))
        return "an array is indexed with square brackets, as in `a[i]`";
    if (strncmp(name, "atomic_", strlen("atomic_")) == 0)
        return "it takes a pointer and values of the element's type, as in `CUDA.atomic_add!(pointer(a, i), x)`; or "
               "write "
               "`CUDA.@atomic a[i] += x`";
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

static bool describe_call(Fault *f)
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
    if (is_array(type))
        return fault_is(f, "", "use `length(a)` and `size(a)` for an array's extent, and `a[i]` for an element");
    for (int i = 0; i < type->field_count && type->fields[i].name; i++)
        text_format(&f->advice, "%s`%s`", i ? ", " : "its fields are ", type->fields[i].name->text);
    return fault_is(f, "", f->advice.length ? "" : "it has no named fields");
}

static bool lacks_field(const Node *call, bool is_write)
{
    if (call->args.count < 3 || node_arg(call, 2)->op != OP_CONSTANT || !has_name(node_arg(call, 2)->type, "Symbol"))
        return false;
    const Type *type = node_arg(call, 1)->type;
    bool has_field = false;
    for (int i = 0; type->is_concrete && i < type->field_count; i++)
        has_field |= type->fields[i].name == node_arg(call, 2)->value.symbol;
    return type->is_concrete && (!has_field || (is_write && !type->name->is_mutable));
}

static bool describe_builtin(Fault *f)
{
    const Node *call = f->node;
    const Builtin *builtin = node_arg(call, 0)->type->name->builtin;
    bool fails = call->flags & NODE_NEVER_RETURNS, is_write = builtin->op == OP_SETFIELD;
    if (builtin->effects & FX_ALLOCATES && !fails)
        return allocates(f, call->type);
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

// ---- Primitives.

// The operands that must be known when the kernel is compiled, as a mask.
static unsigned constant_operands(Op op)
{
    switch (op) {
    case OP_KERNEL_INDEX:
    case OP_BARRIER:
    case OP_WARP:
    case OP_DEVICE_PRINT: return 1;
    case OP_SHARED_STATIC:
    case OP_DEVICE_CALL: return 3;
    case OP_DEVICE_ASM: return 7;
    default: return 0;
    }
}

static bool has_bad_constant(Fault *f)
{
    const Node *node = f->node;
    for (int i = 0; i < node->args.count && i < 3; i++) {
        if (!(constant_operands(node->op) >> i & 1) || node_arg(node, i)->op == OP_CONSTANT)
            continue;
        if (node->op == OP_SHARED_STATIC)
            return fault_is(f, "the size of a static shared array must be a constant",
                            "use a `const`, a literal or a Val argument, or else CuDynamicSharedArray with `shmem=`");
        text_format(&f->what, "operand %d of Core.%s must be a constant", i + 1, op_table[node->op].name);
        return fault_is(f, "", "write it as a literal");
    }
    return node->op == OP_DEVICE_ASM && f->kernel->side != SIDE_CUDA &&
           fault_is(f, "inline PTX runs only on a GPU", "run with the cuda backend");
}

bool describe_node(Fault *f)
{
    const Node *node = f->node;
    switch (node->op) {
    case OP_GET_GLOBAL:
    case OP_IS_SET:
    case OP_SET_GLOBAL: return describe_global(f);
    case OP_CALL: return describe_call(f);
    case OP_BUILTIN: return describe_builtin(f);
    case OP_ALLOCATE:
        if (node->type == f->cx->types.Box)
            return fault_is(
                f, "a variable that a closure captures is assigned more than once, so its type is not known",
                "write a `for` loop in place of the closure, give it its own copy with `let`, or use a `Ref`");
        return !(node->flags & NODE_IS_LOCAL) && allocates(f, node->type);
    case OP_PACK: return !node->type->is_bits && allocates(f, node->type);
    default: break;
    }
    if (reads_host_object(f) || has_bad_constant(f))
        return true;
    return (!node->type->is_concrete || (node->op == OP_LOAD && !node->type->is_bits)) &&
           fault_is(
               f, "the type of a value here is not known before the kernel runs",
               "give each variable, struct field, tuple and array one concrete type; @device_code_warntype shows them");
}
