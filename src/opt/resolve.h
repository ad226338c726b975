// resolve.h: what the files that turn a call's facts into a plan share.
//
// A call starts as CALL_DYNAMIC, which is always right, and each `resolve_` function improves it if it can.
#pragma once

#include "opt/infer.h"

// In the units of Call.cost.
enum { INVOKE_COST = 10, INLINE_COST = 120, FORCED_INLINE_COST = 5000 };

// ---- infer.c
Spec *infer_method(Inference *in, Instance *instance, Code *code, const Fact **args);
Code *code_of(Inference *in, Instance *instance, const Fact **exception); // NULL if its generator threw
// Tells the running spec which guess (INT_MAX for none) and which world its answer rests on.
void depend_on(Inference *in, int rests_on, World valid_from);

// ---- resolve.c
Call *call_new(Inference *in, const Fact *const *args, int count);
bool all_constant(const Call *call);
void fold_call(Inference *in, Call *call); // runs it now, on its constants

// ---- resolve_method.c
bool dispatch_types(Inference *in, const Call *call, Type **types); // false if one is not known
void resolve_instance(Inference *in, Call *call, Instance *instance);
void resolve_method(Inference *in, Call *call, Side side);

// ---- resolve_builtin.c
void resolve_builtin(Inference *in, Call *call, const Builtin *builtin, Side side);
