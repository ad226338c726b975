// faults.h: the things that stop a kernel from compiling, as validate.c finds them and others word them.
#pragma once

#include "jit/diagnostics/diagnostics.h"

typedef struct {
    Context *cx;
    const Spec *kernel;
    const Node *node;
    const char *inside; // the library function that the user's line calls, if the node is in one
    Text what, advice;
} Fault;

// Each fills in the two texts and gives true, or gives false if the node is not at fault.
bool describe_node(Fault *fault);
bool describe_argument(Fault *fault);
bool describe_host_object(Fault *fault);

// These are for a node that is known to be at fault.
bool describe_global(Fault *fault);
bool describe_allocation(Fault *fault, Type *type);
bool describe_call(Fault *fault);
bool describe_builtin(Fault *fault);
bool describe_host_function(Fault *fault); // replaces the texts if it has better ones, and says whether it had

void advise_on_name(Text *advice, Context *cx, Module *module, const char *name); // which is not defined

// Ends the two texts.
static inline bool fault_is(Fault *fault, const char *what, const char *advice)
{
    text_add(&fault->what, what);
    text_add(&fault->advice, advice);
    return true;
}

static inline void add_type(Fault *fault, Text *out, const char *before, Type *type)
{
    text_add(out, before);
    type_print_briefly(out, fault->cx, type);
}

static inline bool is_array(const Context *cx, const Type *type)
{
    return type->kind == TYPE_DATA && typename_descends(type->name, type_unwrap(cx->types.AbstractArray)->name);
}

// Only wording depends on this, so it does no harm if the user has a type of the same name.
static inline bool has_name(const Type *type, const char *name)
{
    return type->kind == TYPE_DATA && strcmp(type->name->name->text, name) == 0;
}
