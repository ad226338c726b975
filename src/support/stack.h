// stack.h: call stacks of our own, and switching between them.
#pragma once

#include "support/memory.h"

// A stack, and the place on it where execution is suspended. {0} stands for the stack that a thread is already on: it
// can be switched away from and back to, but not prepared.
typedef struct Stack {
    void *saved; // the stack pointer, while suspended
    char *low;   // the lowest usable address; a guard page lies below it
    size_t size;
    void (*entry)(void *);
    void *argument;
    struct Stack *resumed_by;
} Stack;

// Reserves `size` bytes, which take memory only once touched. False, with errno set, if the system refuses.
bool stack_create(Stack *stack, size_t size);
void stack_destroy(Stack *stack);

// Makes the next switch to `stack` call `entry(argument)`, dropping whatever was suspended there. `entry` must not
// return: it ends with stack_exit. The Stack must stay at its address from here on.
void stack_prepare(Stack *stack, void (*entry)(void *), void *argument);

// Suspends the running code into `from` and resumes `to`. Returns when something switches back to `from`.
void stack_switch(Stack *from, Stack *to);

// The last switch away from `from`, which may then be prepared again or destroyed.
_Noreturn void stack_exit(Stack *from, Stack *to);

// Calls `function(argument)` on `stack`, which must be idle, and comes back.
void stack_call(Stack *stack, void (*function)(void *), void *argument);
