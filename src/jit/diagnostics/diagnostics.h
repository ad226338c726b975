// diagnostics.h: the errors and warnings that compiling a kernel can give.
//
// They read the inferred code and the optimised graphs, and change neither. What the optimiser has removed is no
// fault, so a kernel may use anything that dissolves into device code.
#pragma once

#include "jit/state.h"

// These add a message to `out` for each thing that a kernel can't do. The second is for one that inference gave up on.
void validate_kernel(const Instance *launched, const Spec *kernel, const Graphs *graphs, Text *out);
void report_obstacle(Context *cx, const Spec *kernel, Text *out);

void warn_of_widening(Context *cx, const Spec *kernel, const Graphs *graphs); // on stderr
