// typed.h: the ops that only optimised code has.
#pragma once

#include "vm/frame.h"

Value typed_evaluate(Context *cx, const Instr *instr, const Value *args); // borrows the arguments
