// stack.c: call stacks of our own, and switching between them.
//
// A switch pushes the callee-saved registers, swaps the stack pointer and pops
// them again. Unlike swapcontext it leaves the signal mask alone, which saves a
// system call. The floating-point environment is shared by a thread's stacks.
#include "support/stack.h"

#include "support/table.h"

#include <sys/mman.h>
#include <unistd.h>

#if defined(__SANITIZE_ADDRESS__)
#define HAS_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_ASAN 1
#endif
#endif

#ifdef HAS_ASAN
#include <sanitizer/asan_interface.h>
#include <sanitizer/common_interface_defs.h>
#endif

// stack_swap saves the registers and leaves the stack pointer in *save, then resumes the frame at `resume`. A prepared
// frame "returns" into stack_start, which calls the function in one saved register with the argument in another.
void stack_swap(void **save, void *resume);
void stack_start(void);

#define ASM_FUNCTION(name, body)                                                                                       \
    __asm__(".pushsection .text\n.p2align 4\n.globl " #name "\n.hidden " #name "\n.type " #name ", %function\n" #name  \
            ":\n" body ".size " #name ", .-" #name "\n.popsection\n")

#if defined(__x86_64__)
enum { FRAME_WORDS = 7, FRAME_FUNCTION = 3, FRAME_ARGUMENT = 4, FRAME_RETURN = 6 };

ASM_FUNCTION(stack_swap, "push %rbp\n push %rbx\n push %r12\n push %r13\n push %r14\n push %r15\n"
                         "mov %rsp, (%rdi)\n mov %rsi, %rsp\n"
                         "pop %r15\n pop %r14\n pop %r13\n pop %r12\n pop %rbx\n pop %rbp\n"
                         "ret\n");
ASM_FUNCTION(stack_start, ".cfi_startproc\n .cfi_undefined rip\n"
                          "mov %rbx, %rdi\n call *%r12\n ud2\n"
                          ".cfi_endproc\n");
#elif defined(__aarch64__)
enum { FRAME_WORDS = 20, FRAME_FUNCTION = 0, FRAME_ARGUMENT = 1, FRAME_RETURN = 11 };

ASM_FUNCTION(stack_swap, "sub sp, sp, #160\n"
                         "stp x19, x20, [sp]\n stp x21, x22, [sp, #16]\n stp x23, x24, [sp, #32]\n"
                         "stp x25, x26, [sp, #48]\n stp x27, x28, [sp, #64]\n stp x29, x30, [sp, #80]\n"
                         "stp d8, d9, [sp, #96]\n stp d10, d11, [sp, #112]\n"
                         "stp d12, d13, [sp, #128]\n stp d14, d15, [sp, #144]\n"
                         "mov x9, sp\n str x9, [x0]\n mov sp, x1\n"
                         "ldp x19, x20, [sp]\n ldp x21, x22, [sp, #16]\n ldp x23, x24, [sp, #32]\n"
                         "ldp x25, x26, [sp, #48]\n ldp x27, x28, [sp, #64]\n ldp x29, x30, [sp, #80]\n"
                         "ldp d8, d9, [sp, #96]\n ldp d10, d11, [sp, #112]\n"
                         "ldp d12, d13, [sp, #128]\n ldp d14, d15, [sp, #144]\n"
                         "add sp, sp, #160\n ret\n");
ASM_FUNCTION(stack_start, ".cfi_startproc\n .cfi_undefined x30\n"
                          "mov x0, x20\n blr x19\n brk #0\n"
                          ".cfi_endproc\n");
#else
#error "Kiln's stack switch is written for x86-64 and AArch64"
#endif

// AddressSanitizer must be told of each switch. A NULL `fake_stack` says that the stack being left is finished.
static void announce_switch(void **fake_stack, Stack *from, Stack *to)
{
#ifdef HAS_ASAN
    to->resumed_by = from;
    __sanitizer_start_switch_fiber(fake_stack, to->low, to->size);
#else
    (void)fake_stack, (void)from, (void)to;
#endif
}

// This is also where the bounds of a thread's own stack become known, ready for the switch back to it.
static void announce_arrival(void *fake_stack, Stack *stack)
{
#ifdef HAS_ASAN
    Stack *previous = stack->resumed_by;
    __sanitizer_finish_switch_fiber(fake_stack, (const void **)&previous->low, &previous->size);
#else
    (void)fake_stack, (void)stack;
#endif
}

// Frames that never returned leave their red zones poisoned.
static void forget_frames(Stack *stack)
{
#ifdef HAS_ASAN
    if (stack->saved)
        ASAN_UNPOISON_MEMORY_REGION(stack->saved, (size_t)(stack->low + stack->size - (char *)stack->saved));
#endif
    stack->saved = NULL;
}

static size_t page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

bool stack_create(Stack *stack, size_t size)
{
    size_t guard = page_size();
    size = align_up(size, guard);
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK;
    char *mapping = mmap(NULL, guard + size, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    if (mprotect(mapping, guard, PROT_NONE) != 0) {
        munmap(mapping, guard + size);
        return false;
    }
    *stack = (Stack){.low = mapping + guard, .size = size};
    return true;
}

void stack_destroy(Stack *stack)
{
    if (!stack->low)
        return;
    forget_frames(stack);
    munmap(stack->low - page_size(), page_size() + stack->size);
    *stack = (Stack){0};
}

static void run_entry(Stack *stack)
{
    announce_arrival(NULL, stack);
    stack->entry(stack->argument);
    abort();
}

void stack_prepare(Stack *stack, void (*entry)(void *), void *argument)
{
    forget_frames(stack);
    // Stacks are page-aligned, so their tops would all share a few cache sets unless staggered.
    size_t stagger = hash_mix(0, (uintptr_t)stack->low) % 32 * 64;
    uintptr_t *frame = (uintptr_t *)(stack->low + stack->size - stagger) - FRAME_WORDS;
    memset(frame, 0, FRAME_WORDS * sizeof *frame);
    frame[FRAME_FUNCTION] = (uintptr_t)run_entry;
    frame[FRAME_ARGUMENT] = (uintptr_t)stack;
    frame[FRAME_RETURN] = (uintptr_t)stack_start;
    stack->saved = frame;
    stack->entry = entry;
    stack->argument = argument;
}

void stack_switch(Stack *from, Stack *to)
{
    void *fake_stack = NULL;
    announce_switch(&fake_stack, from, to);
    stack_swap(&from->saved, to->saved);
    announce_arrival(fake_stack, from);
}

_Noreturn void stack_exit(Stack *from, Stack *to)
{
    announce_switch(NULL, from, to);
    stack_swap(&from->saved, to->saved);
    abort();
}

typedef struct {
    Stack caller, *callee;
    void (*function)(void *);
    void *argument;
} Call;

static void run_call(void *argument)
{
    Call *call = argument;
    call->function(call->argument);
    stack_exit(call->callee, &call->caller);
}

void stack_call(Stack *stack, void (*function)(void *), void *argument)
{
    Call call = {.callee = stack, .function = function, .argument = argument};
    stack_prepare(stack, run_call, &call);
    stack_switch(&call.caller, stack);
}
