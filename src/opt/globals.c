// globals.c: what inference knows, or guesses, about a global.
#include "opt/infer.h"

void note_wrong_guess(Inference *in, Binding *variable)
{
    map_put(&in->misses, variable, (void *)((uintptr_t)map_get(&in->misses, variable) + 1));
}

const Fact *guess_global(Inference *in, Binding *binding)
{
    enum { MAX_MISSES = 4 };
    Binding *variable = binding_resolve(in->cx, binding);
    vec_each(guess, &in->guesses)
        if (guess.variable == variable)
            return fact_of_type(&in->facts, guess.type);
    Type *type = variable->value.type;
    if (!type || type->is_kind || variable->is_const || (variable->declared && variable->declared->is_concrete) ||
        (uintptr_t)map_get(&in->misses, variable) >= MAX_MISSES)
        return NULL;
    vec_push(&in->guesses, (Guess){variable, type});
    return fact_of_type(&in->facts, type);
}

const Fact *fact_of_global(Inference *in, Binding *binding, Side side)
{
    Binding *variable = binding_resolve(in->cx, binding);
    // A kernel that fails for want of a name must be inferred again once the name is defined.
    if (variable->is_const || variable->declared || (side != SIDE_HOST && !variable->value.type))
        binding->is_relied_on = variable->is_relied_on = true;
    if (variable->is_const)
        return fact_constant(&in->facts, variable->value);
    const Fact *guess = in->is_for_pool && side == SIDE_HOST ? guess_global(in, binding) : NULL;
    return guess ? guess : variable->declared ? fact_of_type(&in->facts, variable->declared) : in->facts.any;
}

// A declared type may have only one value, and the global still be without it.
const Fact *fact_of_being_set(Inference *in, Binding *binding, Side side)
{
    bool is_known = fact_of_global(in, binding, side)->kind == FACT_CONSTANT;
    return is_known && binding_resolve(in->cx, binding)->value.type
               ? fact_constant(&in->facts, value_bool(in->cx, true))
               : in->facts.boolean;
}
