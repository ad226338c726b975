// define.h: what the builtins that define methods share with those that define types.
#pragma once

#include "object/context.h"

typedef VEC(Type *) Types;

Span caller_span(Context *cx);                                   // the place of the call that is running
bool read_variables(Context *cx, Types *variables, Value tuple); // appends a tuple of TypeVars, or throws
