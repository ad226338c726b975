// recipe.h: how to build a failing path's values out of line.
//
// Optimised code doesn't allocate its exceptions. It hands over the few values that
// are not constants, and a recipe says how to put them together. A kernel does the
// same through its fault record.
#pragma once

#include "object/context.h"

// A choice's parts are a Bool and the two alternatives.
typedef enum { RECIPE_CONSTANT, RECIPE_LEAF, RECIPE_STRUCT, RECIPE_CHOICE, RECIPE_THROW, RECIPE_CALL } RecipeKind;

typedef struct Recipe {
    RecipeKind kind;
    Value value; // the constant, or the struct's type
    int leaf;
    int count;
    const struct Recipe *parts[];
} Recipe;

// `leaves` are borrowed. A recipe for a throw, or for a call that never returns, gives NO_VALUE.
Value recipe_follow(Context *cx, const Recipe *recipe, const Value *leaves);
