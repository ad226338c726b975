// infer.h: type inference, by abstract interpretation of Code.
//
// A Spec is one method inferred for one list of argument facts on one side. Each
// call in it is resolved to a Call, a plan that the graph builder then follows.
// Inference looks at the latest world, and all of it is dropped when the
// context's epoch moves on.
#pragma once

#include "ir/flow.h"
#include "opt/fact.h"

typedef struct Spec Spec;

typedef enum {
    CALL_DYNAMIC, // the method is not known
    CALL_FAILS,   // there is no method
    CALL_FOLDED,  // the result is a constant, and nothing needs to run
    CALL_THROWS,  // it always throws `exception`
    CALL_BUILTIN,
    CALL_METHOD, // `spec`
    CALL_SPLIT,  // `cases` has a plan for each member of the union in argument `split`
    CALL_SPREAD, // `apply` on tuples: cases[0] takes their items
    CALL_LISTED, // `apply` on what lists as tuples: cases[0] is a library function that takes the same arguments
    CALL_INVOKE, // `invoke`: cases[0] takes the arguments without the signature
} CallKind;

typedef struct Call {
    CallKind kind;
    const Fact *result;
    const Fact **args; // the function first
    int count;
    int cost; // roughly, the operations that it adds to its caller
    Spec *spec;
    int split;
    const struct Call **cases;
    const Fact *exception;
    const char *why; // for CALL_DYNAMIC when the argument types are not the cause
} Call;

typedef enum { SPEC_STALE, SPEC_RUNNING, SPEC_PROVISIONAL, SPEC_DONE } SpecState;

struct Spec {
    Instance *instance; // NULL for a loop on its own
    Code *code;
    const Value *statics;
    Side side;
    const Fact **args; // with a vararg's items separate; for a loop, one for each variable of its header
    int count;
    int first_block, last_block; // all of the code, or just the loop

    const Fact *result;
    const Fact ***entry;  // by block and its variable; NULL for a block that is never reached
    const Fact **results; // by instruction
    const Call **calls;   // by instruction
    int cost;
    World valid_from;
    bool is_recursive;    // some cycle of calls is cut here
    const char *obstacle; // why it can't be optimised, if so
    Spec *postponed;      // what postpone_arrays has made of it

    SpecState state;
    int depth;    // its place on the stack while running
    int rests_on; // the lowest running spec whose guess it has used
    bool was_guessed_at;
};

// Code that takes a global to keep the type that its value has now.
typedef struct {
    Binding *variable;
    Type *type;
} Guess;
typedef VEC(Guess) Guesses;

static inline bool guesses_hold(const Guesses *guesses)
{
    vec_each(guess, guesses)
        if (guess.variable->value.type != guess.type)
            return false;
    return true;
}

typedef struct {
    Context *cx;
    Facts facts;
    uint32_t epoch;
    Table specs;
    Map stand_ins;
    Map device_codes; // a Code to what defer_slices makes of it
    VEC(Spec *) running, provisional;
    Guesses guesses;    // of the latest loop; or, for the pool, of everything
    Map misses;         // a Binding to how often a guess at it has been wrong
    bool is_for_pool;   // for the body of a threaded loop, while which no global changes
    int budget;         // new specs that the current request may still make
    const Map *excused; // NULL, or the places where a kernel's calls are known to fail, and count as dynamic
} Inference;

static inline const void *span_key(Span span) // for a Map
{
    const void *key;
    memcpy(&key, &span, sizeof key);
    return key;
}

void inference_open(Inference *in, Context *cx);
void inference_close(Inference *in);

const Call *infer_call(Inference *in, const Fact *const *args, int count, Side side);
Spec *infer_instance(Inference *in, Instance *instance); // on its types alone; NULL if its generator threw
Spec *infer_loop(Inference *in, Code *code, const Value *statics, int header, const Fact *const *variables);
Type *infer_return_type(Inference *in, const Fact *function, Type *arguments, Side side);

// Inference and the builder recurse with the calls that they follow, and stop following when this is false.
static inline bool stack_has_room(const Context *cx)
{
    enum { MARGIN = 1 << 16 };
    return (const char *)__builtin_frame_address(0) - MARGIN > cx->task.stack_limit;
}

bool spec_is_inlined(const Spec *spec);
void spec_print(Text *out, Context *cx, const Spec *spec);

// ---- Shared by the files that do the inferring.
void spec_run(Inference *in, Spec *spec); // one pass to a fixed point, given its callees' current results
const Fact *fact_tuple(Inference *in, const Fact *const *items, int count);
// The result of a builtin on arguments that are not unions.
const Fact *builtin_result(Inference *in, const Builtin *builtin, const Fact *const *args, int count, Side side);
Type *stand_in_for(Inference *in, Type *type); // the host type that a device type may pass for, or NULL
int fact_field_number(Inference *in, const Fact *object, const Fact *key); // from 0, or one of these
enum { NO_SUCH_FIELD = -1, UNKNOWN_FIELD = -2 };
Side side_named(const char *name, Side otherwise); // as Core.target() spells it
Spec *infer_with_code(Inference *in, const Spec *like, Code *code);

// ---- globals.c
const Fact *fact_of_global(Inference *in, Binding *binding, Side side);
const Fact *fact_of_being_set(Inference *in, Binding *binding, Side side);
const Fact *guess_global(Inference *in, Binding *binding); // NULL if there is no good guess
void note_wrong_guess(Inference *in, Binding *variable);

// ---- postpone.c
Spec *postpone_arrays(Inference *in, Spec *spec);

// ---- slices.c
Code *defer_slices(Context *cx, Code *code);
Spec *check_deferred_slices(Inference *in, Spec *spec); // the same, or one with the method's own code
