// lower.h: from Expr to Code.
//
//     expand.c, hygiene.c   run macros, then keep their names apart from the caller's
//     import.c, quote.c     copy the Expr into nodes (tree.h)
//     desugar.c             rewrites surface forms to core forms, by the rules in rules.h
//     scope.c               resolves names, and finds what each closure captures
//     variables.c           decides what is boxed and what may be unset
//     emit*.c               write the instructions; definitions are calls to builtins/define.c
#pragma once

#include "ir/code.h"

// Expands macros and resolves their hygiene. With `recursive` false, only the outermost call.
Value macro_expand(Context *cx, Module *module, Value expr, bool recursive);

// Lowers one top-level statement whose macros have been expanded. The code has one argument, which it ignores, and
// makes its definitions when it runs. NULL if it threw.
//
// Expr(:toplevel), `module`, `using`, `import`, `export` and `public` belong to the loader: where one stands inside
// another form, it becomes a call to Core.eval_toplevel(module, expr).
Code *lower_toplevel(Context *cx, Module *module, Value expr, Span span);

Code *lower_generated(Context *cx, Instance *instance); // Hooks.generate
