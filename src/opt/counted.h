// counted.h: loops that count up in steps of one, and adding code round them.
#pragma once

#include "ir/graph.h"

typedef struct {
    Graph *graph;
    const Loop *loop;
    Node *counter, *limit; // the loop goes on while counter < limit
    Block *place;          // where new nodes go
} Counted;

// Fills in the counter and the limit. False if the loop has none, or its header can't be run an extra time.
bool counted_find(Counted *c);
bool counted_is_invariant(const Counted *c, const Node *node);
bool loop_is_users(const Graph *graph, const Loop *loop); // and not the library's
bool node_is_word(const Node *node);                      // a 64-bit integer

Node *counted_add(Counted *c, Op op, Type *type, Node *x, Node *y); // `y` may be NULL
Node *counted_word(Counted *c, Type *type, uint64_t bits);
Block *counted_block(Counted *c);                                   // an empty one that ends in a jump
void header_enter_from(Block *header, int entry, Block *preheader); // in place of predecessor number `entry`
