// recipe.c: building a failing path's values from their recipe.
#include "ir/recipe.h"

#include "object/error.h"

static Value combine(Context *cx, const Recipe *recipe, const Value *parts)
{
    if (recipe->kind == RECIPE_STRUCT)
        return struct_new(cx, recipe->value.as_type, parts, recipe->count);
    if (recipe->kind == RECIPE_THROW)
        return throw_value(cx, retain(parts[0]));
    Value result = cx->hooks.call(cx, parts, recipe->count);
    release(cx, result);
    return result.type ? throw_error(cx, "a call that was inferred to throw has returned") : NO_VALUE;
}

Value recipe_follow(Context *cx, const Recipe *recipe, const Value *leaves)
{
    if (recipe->kind == RECIPE_CONSTANT || recipe->kind == RECIPE_LEAF)
        return retain(recipe->kind == RECIPE_LEAF ? leaves[recipe->leaf] : recipe->value);
    if (recipe->kind == RECIPE_CHOICE)
        return recipe_follow(cx, recipe->parts[recipe_follow(cx, recipe->parts[0], leaves).bits ? 1 : 2], leaves);
    Value parts[recipe->count + 1];
    parts[0] = NO_VALUE;
    for (int i = 0; i < recipe->count; i++)
        parts[i] = recipe_follow(cx, recipe->parts[i], leaves);
    Value result = combine(cx, recipe, parts);
    for (int i = 0; i < recipe->count; i++)
        release(cx, parts[i]);
    return result;
}
