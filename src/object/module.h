// module.h: modules and their global variables.
#pragma once

#include "object/context.h"

// A name in one module. It exists from its first mention, so code can point at it before it is defined.
struct Binding {
    Symbol *name;
    Module *module;
    Value value;     // NO_VALUE while undefined, and in an alias
    Binding *alias;  // the variable that an import, or an implicit `using`, makes this name stand for
    Type *declared;  // from `global x::T`; NULL for Any
    Span defined_at; // the first assignment, if known
    bool is_const;
    bool is_owned;      // declared or assigned here, so it hides what `using` offers
    bool is_imported;   // the alias was asked for by name
    bool is_extensible; // ... with `import`, so that definitions add methods to it
    bool is_exported, is_public;
    bool is_relied_on; // optimised code has assumed what it resolves to
};

struct Module {
    Symbol *name;
    Module *parent; // itself for a root module
    Map bindings;   // Symbol to Binding
    VEC(Module *) usings;
    uint32_t record; // in the library's image, or 0
};

Module *module_new(Context *cx, Symbol *name, Module *parent); // binds its own name, and uses Core
void module_use(Context *cx, Module *module, Module *used);
Binding *module_binding(Context *cx, Module *module, Symbol *name);
void module_define(Context *cx, Module *module, const char *name, Value value); // a constant
Value module_get(Context *cx, Module *module, const char *name); // borrowed; NO_VALUE if undefined, with no throw

// The variable that the name stands for: itself if that is not known yet.
Binding *binding_resolve(Context *cx, Binding *binding);
Value binding_read(Context *cx, Binding *binding);                     // owned; throws UndefVarError
bool binding_assign(Context *cx, Binding *binding, Value value);       // converts to the declared type
bool binding_define_const(Context *cx, Binding *binding, Value value); // may replace an earlier constant
bool binding_declare(Context *cx, Binding *binding, Type *declared);   // `global x`, or with a type `global x::T`
// False, with no throw, if the name is a variable of its own module or was imported from elsewhere. It then stays so.
bool binding_import(Context *cx, Binding *binding, Binding *from, bool is_extensible);
