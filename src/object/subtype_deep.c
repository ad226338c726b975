// subtype_deep.c: room for a long subtype search, which goes one call deeper for each goal that it solves.
#include "object/subtype_search.h"
#include "support/stack.h"

enum { STACK_SIZE = 16 << 20, STACK_RESERVE = 2 << 20 };

typedef struct {
    Search *search;
    const Goal *goal;
    bool holds;
} Move;

static void step_after_move(void *argument)
{
    Move *move = argument;
    move->holds = move->goal->step(move->search, move->goal);
}

static bool give_up(const Search *s)
{
    s->cx->attention |= ATTENTION_SEARCH;
    return false;
}

bool take_deep_step(Search *s, const Goal *goal)
{
    if (s->cx->attention & ATTENTION_SEARCH)
        return false;
    if (s->stack_limit)
        return (const char *)__builtin_frame_address(0) > s->stack_limit ? goal->step(s, goal) : give_up(s);
    Stack stack;
    if (!stack_create(&stack, STACK_SIZE))
        return give_up(s);
    Move move = {s, goal, false};
    s->stack_limit = stack.low + STACK_RESERVE;
    stack_call(&stack, step_after_move, &move);
    s->stack_limit = NULL;
    stack_destroy(&stack);
    return move.holds;
}
