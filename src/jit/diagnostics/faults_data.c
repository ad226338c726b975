// faults_data.c: arguments, globals and objects that are not on the device.
#include "jit/diagnostics/faults.h"

static bool is_users_mutable(const Fault *f, const Type *type)
{
    return type->is_concrete && type->name->is_mutable && span_is_user(&f->cx->sources, type->name->span);
}

// What to give a kernel in place of a value that is not plain bits.
static void advise_on_data(Fault *f, Type *type, const char *name)
{
    if (has_name(type, "CuArray"))
        text_format(&f->advice, "pass `%s` to the kernel as an argument", name);
    else if (is_array(f->cx, type))
        text_format(&f->advice,
                    "copy it to the device with `CuArray(...)` and pass that, or use a tuple if it is small");
    else if (type == f->cx->types.String || type == f->cx->types.Symbol)
        text_add(&f->advice, "to choose between cases, pass a number, an enum or `Val(:name)`");
    else if (has_name(type, "RefValue"))
        text_format(&f->advice, "pass `%s[]` as an argument; to get a result back, use a CuArray of one element", name);
    else if (is_users_mutable(f, type))
        text_format(&f->advice, "declare `%s` with `struct`, not `mutable struct`, and pass it as an argument",
                    type->name->name->text);
    else
        text_add(&f->advice,
                 "pass arrays as CuArray arguments, and other data as numbers, tuples or immutable structs");
}

static void add_step(Text *path, const Field *field, int index)
{
    if (field->name)
        text_format(path, "%s%s", path->length ? "." : "", field->name->text);
    else
        text_format(path, "[%d]", index + 1);
}

// Follows immutable fields to what is not plain bits, and adds the way there to `path`.
static Type *offending_part(const Fault *f, Text *path, Type *type)
{
    for (int i = 0; type->is_concrete && !type->name->is_mutable && !is_array(f->cx, type) && i < type->field_count;
         i++) {
        const Field *field = &type->fields[i];
        if (field->type->is_bits)
            continue;
        add_step(path, field, i);
        return offending_part(f, path, field->type);
    }
    return type;
}

// A kernel's parameters are the pieces of its arguments. This names the piece at fault, as in `model.weights`.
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
        add_step(path, field, i);
    }
    return offending_part(f, path, f->node->type);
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
        bool is_plain_mutable = type->name->is_mutable && !is_array(f->cx, type) && type != f->cx->types.String;
        add_type(f, &f->what, " a ", type);
        text_add(&f->what,
                 is_plain_mutable ? ", which is mutable and so not plain bits" : ", which is in the host's memory");
        advise_on_data(f, type, text_string(&path));
    }
    text_free(&path);
    return true;
}

bool describe_global(Fault *f)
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

// The user's global that holds this constant, or NULL.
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

// A mutable object that is neither a constant nor made here came from a node that has its own report.
static bool is_host_object(const Node *node)
{
    return !node->type->is_bits && node->op != OP_ALLOCATE &&
           (node->op == OP_CONSTANT || !node->type->name->is_mutable);
}

bool describe_host_object(Fault *f)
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

bool describe_allocation(Fault *f, Type *type)
{
    if (type == f->cx->types.String || has_name(type, "LazyString"))
        return fault_is(f, "a kernel can't build a string, except as an exception's message",
                        "to print, give the parts to @cuprintln, as in `@cuprintln(\"x = \", x)`");
    if (has_name(type, "Memory"))
        text_add(&f->what, "a kernel can't allocate memory on the heap");
    else
        add_type(f, &f->what, "a kernel can't allocate memory for a ", type);
    if (is_users_mutable(f, type))
        return fault_is(f, " that outlives a turn of its loop or its function",
                        "make it an immutable struct, or make it once, before the loop");
    return fault_is(f, "", "use a tuple, `zeros` or `similar` with a fixed size, shared memory, or a CuArray argument");
}
