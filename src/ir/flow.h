// flow.h: the basic blocks of a Code, and which slots are live where.
#pragma once

#include "ir/code.h"

enum { NO_BLOCK = -1 };

typedef struct {
    int begin, end;   // its instructions
    int next, target; // where it falls through and where it jumps, or NO_BLOCK
    int handler;      // where an exception goes, or NO_BLOCK
    int pred_count;
    int loop_end; // for a loop's header, the last block that jumps back to it; else NO_BLOCK

    // Its variables: the slots that it or a later block may read before writing.
    const int *live;
    int live_count;
} FlowBlock;

typedef struct Flow {
    FlowBlock *blocks;
    int block_count;
    int *block_at; // by instruction
    bool has_loop;
    bool is_irregular; // some jump enters a loop other than at its header
} Flow;

Flow *flow_new(Arena *arena, const Code *code);
const Flow *code_flow(Context *cx, Code *code);           // of finished code, remembered
bool flow_is_live(const Flow *flow, int block, int slot); // on entry; false for NO_BLOCK
const Region *code_region(const Code *code, int at);      // the innermost `try` round an instruction, or NULL
