// context.h: all the state of one Kiln instance, and the small constructors that need it.
#pragma once

#include "object/type.h"

#include <stdatomic.h>

// The types that C code needs, each bound to its name in Core. Parametric ones are their `where` wrappers.
// clang-format off
#define CORE_TYPES(X) \
    X(Any) X(Type) X(DataType) X(Union) X(UnionAll) \
    X(TypeofBottom) X(TypeVar) X(TypeofVararg) X(TypeName) X(Tuple) \
    X(NamedTuple) X(Nothing) X(Symbol) X(Module) \
    X(Method) X(Code) X(Function) X(Builtin) X(Exception) \
    X(AbstractString) X(String) X(AbstractChar) X(Char) \
    X(Number) X(Real) X(AbstractFloat) X(Integer) X(Signed) \
    X(Unsigned) X(Bool) X(Int8) X(Int16) X(Int32) \
    X(Int64) X(Int128) X(UInt8) X(UInt16) \
    X(UInt32) X(UInt64) X(UInt128) X(Float16) X(Float32) \
    X(Float64) X(Ref) X(Ptr) X(AbstractArray) \
    X(DenseArray) X(Memory) X(Array) X(Expr) X(QuoteNode) \
    X(LineNumberNode) X(GlobalRef) X(Box) X(Resource) X(Unset)
// clang-format on

typedef struct {
#define AS_MEMBER(name) Type *name;
    CORE_TYPES(AS_MEMBER)
#undef AS_MEMBER
    Type *Bottom, *Vararg, *EmptyTuple, *VectorAny, *MemoryAny, *BytePtr;
} CoreTypes;

typedef struct Binding Binding;
typedef struct Instance Instance;

// How a lower layer reaches a higher one.
typedef struct {
    // Calls args[0] with the rest, in the running task's world.
    Value (*call)(Context *cx, const Value *args, int count);
    // Runs the generator of a @generated method and lowers what it returns. The code lives until teardown.
    Code *(*generate)(Context *cx, Instance *instance);
    // The library's image: fill in a new binding of a module that has a `record`; wake a method; read its body.
    void (*load_binding)(Context *cx, Binding *binding);
    void (*load_all_bindings)(Context *cx, Module *module);
    Method *(*load_method)(Context *cx, uint32_t record);
    Code *(*load_code)(Context *cx, uint32_t record);
} Hooks;

typedef struct {
    Span span;
    const char *function; // lives until teardown
} TraceEntry;

// What a task switch saves and restores.
typedef struct {
    struct Frame *frame;     // the innermost one that the VM is running
    const char *stack_limit; // recursion stops when the stack pointer is below it
    World world;
} TaskState;

typedef enum { BOUNDS_AUTO, BOUNDS_ALWAYS, BOUNDS_NEVER, BOUNDS_USER } BoundsMode; // the last trusts only lib/
typedef enum { NATIVE_ON, NATIVE_OFF, NATIVE_FORCED } NativeMode;

typedef struct {
    BoundsMode bounds;
    NativeMode native;
    const char *dump;    // the stage to print, or NULL
    const char *backend; // "cuda" or "cpu"; NULL leaves it to KILN_BACKEND
    int threads;         // Threads.nthreads()
    bool check;
    bool ignores_widening; // gives no warning of accidental Float64 in kernels
    bool verifies;         // the graph, after each pass
} Options;

struct Context {
    CoreTypes types;
    TaskState task;
    atomic_int attention;  // ATTENTION_* bits: work for the next safe point
    Value exception;       // being thrown; NO_VALUE otherwise
    VEC(TraceEntry) trace; // the frames that it has left, innermost first
    World world;           // the latest; the library is world 0
    uint32_t epoch;        // moves on whenever something that the optimiser relied on changes
    bool is_building_library;
    Options options;
    Hooks hooks;
    Module *core, *base, *main; // `base` is NULL until the library declares it

    Arena arena; // whatever lives until teardown
    Sources sources;
    Table symbols, interned_types, instances;
    Map representatives; // see type_representative
    Layouts layouts;
    Answers answers;
    uint64_t unique_names;
    size_t type_bytes, symbol_bytes; // roughly what they all take
    VEC(Module *) modules;
    VEC(Value) kept; // see context_keep

    int64_t live_objects, allocated_bytes, allocation_count;
    VEC(Object *) tracked;                          // mutable objects that may be part of a cycle
    int64_t next_collection, next_collection_bytes; // of `tracked` and `allocated_bytes`, whichever comes first
    Object *dying;                                  // a list, which makes freeing iterative
    bool is_freeing;
    Map finalizers;        // Object to its Vector{Any} of functions
    VEC(Value) finalizing; // dead objects whose finalizers are due

    // Owned by the layers above.
    struct Jit *jit;
    struct Image *image;
    struct Loader *loader;
    struct Devices *devices;
    struct Foreign *foreign;
    struct Fibers *fibers;
};

enum {
    ATTENTION_INTERRUPT = 1,
    ATTENTION_FINALIZERS = 2,
    ATTENTION_CYCLES = 4,
    ATTENTION_MEMORY = 8,
    ATTENTION_TYPES = 16,
    ATTENTION_SYMBOLS = 32,
    ATTENTION_SEARCH = 64, // a subtype search gave up, so its answer must be neither kept nor acted on
    // These throw, at calls too.
    ATTENTION_STOPS = ATTENTION_INTERRUPT | ATTENTION_MEMORY | ATTENTION_TYPES | ATTENTION_SYMBOLS | ATTENTION_SEARCH,
};

enum { LASTING_LIMIT_MIB = 512 }; // for types, and again for symbols

// Makes Core with its types, and an empty Main. Freeing returns how many objects had leaked.
Context *context_new(void);
int64_t context_free(Context *cx);
void core_types_create(Context *cx); // for context_new

// Holds a reference until teardown, for constants in code and types. Returns `value`, borrowed.
Value context_keep(Context *cx, Value value);
// Adds to the `total` of things that are never freed, and asks for the `stop` once that is over the limit.
void context_count_lasting(Context *cx, size_t *total, size_t bytes, int stop);
bool context_dumps(const Context *cx, const char *stage);

static inline Value value_nothing(const Context *cx)
{
    return (Value){.type = cx->types.Nothing};
}

static inline Value value_bool(const Context *cx, bool truth)
{
    return (Value){.type = cx->types.Bool, .bits = truth};
}

static inline Value value_int(const Context *cx, int64_t integer)
{
    return (Value){.type = cx->types.Int64, .integer = integer};
}

static inline Value value_symbol(const Context *cx, Symbol *symbol)
{
    return (Value){.type = cx->types.Symbol, .symbol = symbol};
}

static inline Value value_module(const Context *cx, Module *module)
{
    return (Value){.type = cx->types.Module, .module = module};
}

static inline Value value_type(const Context *cx, Type *type)
{
    const CoreTypes *t = &cx->types;
    Type *const kinds[] = {t->DataType, t->Union, t->UnionAll, t->TypeVar, t->TypeofVararg, t->TypeofBottom};
    return (Value){.type = kinds[type->kind], .as_type = type};
}

// Whether `as_type` is valid: a type, a TypeVar or a Vararg.
static inline bool is_type_term(const Context *cx, Value value)
{
    return value.type->is_kind || value.type == cx->types.TypeVar || value.type == cx->types.TypeofVararg;
}

// Whether the concrete `type` comes from the same declaration as `wrapper`.
static inline bool type_is_a(const Type *type, Type *wrapper)
{
    return type->kind == TYPE_DATA && type->name == type_unwrap(wrapper)->name;
}

// The type that dispatch sees: Type{T} for a type.
static inline Type *dispatch_type(Context *cx, Value value)
{
    if (!value.type->is_kind)
        return value.type;
    return value.as_type->type_of ? value.as_type->type_of : type_of_type(cx, value.as_type);
}
