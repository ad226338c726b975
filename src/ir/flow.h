// flow.h: the basic blocks of a Code, and which slots are live where.
#pragma once

#include "ir/code.h"
#include "support/bitset.h"

enum { NO_BLOCK = -1 };

typedef struct {
    int begin, end;   // its instructions
    int next, target; // where it falls through and where it jumps, or NO_BLOCK
    int handler;      // where an exception goes, or NO_BLOCK
    int pred_count;
    int loop_end; // for a loop's header, the last block that jumps back to it; else NO_BLOCK
    Bits live;    // the variables that it or a later block may read before writing
} FlowBlock;

// A variable is a slot whose value crosses from one block to another. Most temporaries are not variables.
typedef struct Flow {
    FlowBlock *blocks;
    int block_count;
    int *block_at;    // by instruction
    int *variable_of; // by slot; -1 if it is not a variable
    int *slot_of;     // by variable
    int variable_count;
    bool has_loop;
    bool is_irregular; // some jump enters a loop other than at its header
} Flow;

Flow *flow_new(Arena *arena, const Code *code);
const Flow *code_flow(Context *cx, Code *code);      // of finished code, remembered
const Region *code_region(const Code *code, int at); // the innermost `try` round an instruction, or NULL
