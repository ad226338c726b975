// widening.h: the warning that a kernel turns Float32 data into Float64 by accident.
#pragma once

#include "jit/diagnostics/diagnostics.h"

// Where a Float64 comes from that nobody asked for by name.
typedef struct {
    enum { FROM_LITERAL, FROM_CONSTANT, FROM_DIVISION, FROM_INTEGERS } kind;
    Span span; // of the expression that has it
    double value;
    const Binding *constant;
} Origin;

// ---- widening_report.c
// `narrow` is the name of the type that the expression at `where` widens. A line gets one warning in all.
void report_widening(Context *cx, const Origin *origin, Span where, const char *narrow);
bool line_names_float64(const Context *cx, Span span);
