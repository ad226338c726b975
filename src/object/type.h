// type.h: types, their layout, and the relations between them.
//
// Types are interned: two types without free variables that differ only in the
// names of bound variables or the order of union members are one pointer, and so
// are two equal concrete types. They live in the context's arena. A function that
// returns NULL has thrown.
#pragma once

#include "object/value.h"

typedef enum { TYPE_DATA, TYPE_UNION, TYPE_WHERE, TYPE_VAR, TYPE_VARARG, TYPE_BOTTOM } TypeKind;
typedef enum { STORED_IMMEDIATE, STORED_IMMORTAL, STORED_COUNTED } Storage;

// How arithmetic ops read a primitive type. Types declared by programs are SCALAR_UNSIGNED, and so is Float16.
typedef enum { SCALAR_NONE, SCALAR_BOOL, SCALAR_SIGNED, SCALAR_UNSIGNED, SCALAR_FLOAT, SCALAR_POINTER } Scalar;

typedef struct {
    Symbol *name; // NULL in a Tuple
    Type *type;
    uint32_t offset;
    bool is_inline; // plain bits, stored in place; otherwise a Value
    bool is_const;  // true of every field of an immutable type
} Field;

typedef struct DormantMethod DormantMethod;

typedef struct {
    VEC(Method *) defined;        // in the context's arena, oldest first
    const DormantMethod *dormant; // the library's, in its image
    int dormant_count;
    VEC(struct Instance *) resolved; // lookups that a new method here may change
} MethodTable;

// What the types of one declaration share.
struct TypeName {
    Symbol *name;
    Module *module;
    Span span;
    uint64_t hash; // of the module's and the type's name
    Type *wrapper; // the declared name's value: `Vector{T} where T`, or the one type if there are no parameters
    Type **vars;   // the declaration's parameters, which `super` and `fields` mention
    int var_count;
    Type *super;
    uint64_t answers_before; // Answers.count when it was declared
    Field *fields;           // without offsets
    int field_count;
    int always_set;     // every constructor sets at least this many fields
    int primitive_size; // in bytes; 0 unless `primitive type`
    bool is_abstract, is_mutable;
    bool is_complete;              // its supertype and fields are known
    Symbol *function_name;         // for the type of a function or closure
    const struct Builtin *builtin; // for the type of a function written in C
    MethodTable methods;           // for calling its instances
    MethodTable constructors;      // for calling its types
};

struct Type {
    // These describe instances of a concrete type, and are set as soon as one can exist.
    uint8_t storage;   // Storage; first, because generated code reads it
    uint8_t scalar;    // Scalar
    bool is_kind;      // its instances are types: DataType, Union, UnionAll, typeof(Union{})
    bool is_bits;      // isbitstype
    bool is_singleton; // immutable, with no data
    bool has_padding;  // also inside inline fields
    bool has_values;   // some field, or each element of a Memory, is a Value
    bool may_cycle;    // an instance might reach itself
    uint32_t size, alignment;
    Field *fields;
    int field_count;

    TypeKind kind;
    bool is_concrete;
    bool has_free_vars;
    bool is_laid_out;
    uint16_t depth;                             // of nested parameters
    uint64_t hash;                              // the same in every process
    Type *type_of;                              // Type{this}, once asked for
    Type *original;                             // for a twin, the type that it dispatches as
    Type *representative, *next_representative; // see type_representative
    union {
        struct { // TYPE_DATA
            TypeName *name;
            Value *params; // types (is_type_term), symbols and plain-bits values
            int param_count;
            Type *super; // see type_super
        };
        struct { // TYPE_UNION: flat, at least two, none a subtype of another
            Type **members;
            int member_count;
        };
        struct { // TYPE_WHERE
            Type *var, *body;
        };
        struct { // TYPE_VAR
            Symbol *var_name;
            Type *lower, *upper;
        };
        struct { // TYPE_VARARG
            Type *element;
            Value length; // an Int, a TYPE_VAR, or NO_VALUE for any
        };
    };
};

// The context's record of concrete types that have no layout yet.
typedef struct {
    VEC(Type *) waiting; // for a declaration to be completed
    VEC(Type *) queued;  // made while another type was being laid out
    bool is_busy;
} Layouts;

enum { REMEMBERED_ANSWERS = 1024 };

// The context's record of recent comparisons of two types.
typedef struct {
    struct Answer {
        const Type *a, *b;
        uint32_t era;
        uint8_t relation;
        bool holds;
    } recent[REMEMBERED_ANSWERS];
    uint32_t era;   // answers from earlier ones no longer count
    uint64_t count; // of answers given
} Answers;

// ---- Declaring. A declaration is opened, so that its supertype and fields can mention it, and then completed.
TypeName *typename_new(Context *cx, Module *module, Symbol *name, Type **vars, int var_count, bool is_abstract,
                       bool is_mutable);
bool typename_set_super(Context *cx, TypeName *name, Type *super);
bool typename_complete(Context *cx, TypeName *name, const Field *fields, int field_count, int always_set);
bool typename_complete_primitive(Context *cx, TypeName *name, int size);
Value function_new(Context *cx, Module *module, Symbol *name); // a generic function with no methods

// ---- Building. A concrete result is laid out, unless a declaration that it needs is still open.
Type *type_var(Context *cx, Symbol *name, Type *lower, Type *upper); // always a new one
// Keeps a variable that `body` does not mention, as a signature must. The result may bind another variable than `var`.
Type *type_where(Context *cx, Type *var, Type *body);
Type *type_where_used(Context *cx, Type *var, Type *body); // just `body` if that does not mention `var`
Type *type_close(Context *cx, Type *type);                 // binds every free variable
Type *type_union(Context *cx, Type *const *members, int count);
Type *type_vararg(Context *cx, Type *element, Value length);
Type *type_data(Context *cx, TypeName *name, const Value *params, int count); // unchecked
Type *type_tuple(Context *cx, Type *const *elements, int count);
bool tuple_fits(Context *cx, size_t bytes); // throws if a tuple of that size would be too large
Type *type_apply(Context *cx, Type *type, const Value *params, int count); // T{params...}, checked
Type *type_apply1(Context *cx, Type *type, Type *param);
Type *type_substitute(Context *cx, Type *type, Type *const *vars, const Value *values, int count);
Type *type_of_type(Context *cx, Type *type); // Type{type}
// A struct with the name, parameters and supertype of `original`, which it is a subtype of, but other field types.
Type *type_twin(Context *cx, Type *original, Type *const *field_types);

// Lays out a concrete type if that has not happened, which is so only of one taken from deep inside an ever-growing
// recursive type. False if it has no layout; throws nothing.
bool type_lay_out(Context *cx, Type *type);

// ---- Asking.
bool type_mentions(const Context *cx, const Type *type, const Type *var); // as a free variable
bool typename_descends(const TypeName *name, const TypeName *ancestor);   // or is it
TypeName *typename_parent(const TypeName *name);                          // NULL for Any
Type *type_ancestor(Context *cx, Type *type, const TypeName *name);       // of a TYPE_DATA; NULL if it has none
int type_field_count(Context *cx, Type *type);                            // -1 if its instances differ in that
Symbol *type_field_name(Context *cx, Type *type, int index);              // from 0; NULL if unknown or unnamed
Type *type_super(Context *cx, Type *type);                                // of a TYPE_DATA; Any for Any
Type *type_unwrap(Type *type);                                            // without its `where`s
Type *type_field_type(Context *cx, Type *type, int index);  // from 0, of any type that has it; else NULL, no throw
int type_field_index(const Type *type, const Symbol *name); // of a concrete type; -1 if there is none
size_t type_stride(const Type *element);                    // bytes from one array element to the next

// `T.name`, such as `super` or `body`; lists come as tuples. NO_VALUE if there is none, with no throw.
Value type_property(Context *cx, Type *type, const Symbol *name);
bool type_has_property(Context *cx, Type *type, const Symbol *name);

bool type_is_subtype(Context *cx, Type *a, Type *b);
bool type_equal(Context *cx, Type *a, Type *b);
bool value_isa(Context *cx, Value value, Type *type);
Type *type_intersect(Context *cx, Type *a, Type *b); // may be too wide, never too narrow
Type *type_join(Context *cx, Type *a, Type *b);      // typejoin

// Whether a call with these argument types (each concrete, or a Type{T}) fits a method's signature. If so, `statics`
// (unless NULL) receives the value of each outer `where` variable, outermost first: borrowed, or NO_VALUE if
// undetermined.
bool signature_matches(Context *cx, Type *signature, Type *const *types, int count, Value *statics);
bool signature_more_specific(Context *cx, Type *a, Type *b);

// As Julia prints them. Values other than numbers, symbols, strings, types and tuples are only sketched.
void type_print(Text *out, Context *cx, Type *type);
void type_print_briefly(Text *out, Context *cx, Type *type); // a few lines at most, for messages
// Leaves parameters such as an enum's value to the library's `show`, so it may run any code.
void type_show(Text *out, Context *cx, Type *type);
void value_print(Text *out, Context *cx, Value value);

static inline Value retain(Value value)
{
    if (value.type && value.type->storage == STORED_COUNTED)
        value.object->count++;
    return value;
}

static inline void release(Context *cx, Value value)
{
    if (value.type && value.type->storage == STORED_COUNTED && --value.object->count == 0)
        object_destroy(cx, value.object);
}
