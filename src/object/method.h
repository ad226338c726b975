// method.h: methods, dispatch, and the functions written in C.
//
// Method tables are unordered. A lookup gathers the methods that fit and takes the
// most specific; of two with one signature, the newer. Its answer is an Instance,
// which is remembered together with the range of worlds in which it holds.
#pragma once

#include "object/context.h"

// Kernels look at the methods marked METHOD_DEVICE first. Host code never sees them.
typedef enum { SIDE_HOST, SIDE_CUDA, SIDE_CPU } Side;

// Set by Expr(:meta, name) in the body: :inline, :noinline, :propagate_inbounds, :generated, :device, :foldable.
enum {
    METHOD_INLINE = 1,
    METHOD_NOINLINE = 2,
    METHOD_PROPAGATE_INBOUNDS = 4,
    METHOD_GENERATED = 8,
    METHOD_DEVICE = 16,
    METHOD_FOLDABLE = 32, // pure and terminating: with constant arguments, inference may just run it
};

enum { FILTERED_ARGS = 4 };

// A quick test that rules most methods out without reading their signatures. Each declared type name owns one of 64
// bits; an argument may fit only if one of its ancestors' bits is in the mask.
typedef struct {
    uint64_t masks[FILTERED_ARGS];
    uint16_t min_count; // of arguments, with the function
    bool is_vararg, is_device;
} MethodFilter;

struct DormantMethod {
    MethodFilter filter;
    uint32_t record;
};

struct Method {
    Symbol *name;
    Module *module;
    Span span;
    Type *signature; // Tuple{typeof(f), arguments...} inside one `where` for each static parameter
    int static_count;
    unsigned flags;
    World born;
    uint32_t order; // among methods of one world, a higher one is newer
    MethodFilter filter;
    Code *code; // see method_code
    uint32_t code_record;
};

// A call's argument types and the method that they select.
struct Instance {
    World valid_from, valid_to;
    Method *method; // NULL if none fits, or several do equally well
    Code *code;     // see instance_code
    Value *statics;
    uint32_t calls;
    struct Compiled *compiled; // owned by the jit
    bool is_ambiguous;
    bool is_relied_on; // optimised code has assumed this answer
    Side side;
    Type *invoked_as; // see dispatch_as
    int count;
    Type *types[]; // dispatch types, the function's first
};

#define LAST_WORLD UINT32_MAX

// Starts a new world, unless the library is being built. NULL if the signature is not one.
Method *method_define(Context *cx, Module *module, Symbol *name, Type *signature, Code *code, unsigned flags,
                      Span span);
Code *method_code(Context *cx, Method *method);
Code *instance_code(Context *cx, Instance *instance); // NULL if a generator threw

Instance *dispatch(Context *cx, Type *const *types, int count, Side side, World world); // never NULL
// For `invoke`: the method that `signature` selects, applied to `types`.
Instance *dispatch_as(Context *cx, Type *signature, Type *const *types, int count, Side side, World world);

Type *signature_with(Context *cx, Type *callee, Type *arguments); // puts the function's type before a tuple type's

typedef VEC(Method *) Methods;
// Appends the current host methods that calling a value of dispatch type `callee` could reach.
void methods_of(Context *cx, Type *callee, Methods *methods);

// Nothing that was optimised so far may be entered again.
void epoch_begin(Context *cx);

typedef enum {
    FX_NONE = 0,
    FX_THROWS = 1,
    FX_READS = 2,       // memory that may change
    FX_WRITES = 4,      // memory, or the outside world
    FX_CALLS = 8,       // may run any Julia code
    FX_CONVERGENT = 16, // waits for other threads
    FX_ALLOCATES = 32,  // each result is a new object
    FX_KERNEL = 64,     // has a meaning only in a kernel
    FX_ANY = FX_THROWS | FX_READS | FX_WRITES | FX_CALLS,
} Effects;

// A function written in C, bound in Core. Inference runs one whose effects are at most FX_THROWS on constants.
typedef struct Builtin {
    const char *name;
    Value (*run)(Context *cx, const Value *args, int count); // the arguments alone; their number has been checked
    int min_count, max_count;                                // -1: any number
    unsigned effects;
    const char *result; // the name in Core of its result's type; NULL for Any
    int op;             // the IR op that it stands for, which then has no `run`; else 0
} Builtin;

void builtins_register(Context *cx, const Builtin *builtins, int count); // `builtins` is static
