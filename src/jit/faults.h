// faults.h: the things that stop a kernel from compiling, as validate.c finds them and others word them.
#pragma once

#include "jit/state.h"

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
bool describe_host_function(Fault *fault); // only for a node that is at fault: replaces the texts by better ones

void advise_on_name(Text *advice, Context *cx, Module *module, const char *name); // which is not defined

static inline bool fault_is(Fault *fault, const char *what, const char *advice)
{
    text_add(&fault->what, what);
    text_add(&fault->advice, advice);
    return true;
}
