// core_types.c: the types that C code needs. docs/primitives.md shows their layouts.
//
// They refer to each other, so all are named first and completed afterwards.
#include "object/module.h"
#include "object/type_parts.h"

typedef enum { ABSTRACT, IMMUTABLE, MUTABLE } Flavour;

static Type *new_var(Context *cx, const char *name, Type *upper)
{
    return type_var(cx, symbol_of(cx, name), cx->types.Bottom, upper);
}

static Type *declare_with(Context *cx, const char *text, Flavour flavour, Type *super, Type **vars, int count)
{
    TypeName *name =
        typename_new(cx, cx->core, symbol_of(cx, text), vars, count, flavour == ABSTRACT, flavour == MUTABLE);
    name->super = super ? super : name->wrapper;
    name->is_complete = flavour == ABSTRACT;
    return name->wrapper;
}

static Type *declare(Context *cx, const char *name, Flavour flavour, Type *super)
{
    return declare_with(cx, name, flavour, super, NULL, 0);
}

// A type whose instances are C structs that Julia code cannot look into.
static Type *declare_opaque(Context *cx, const char *name, Type *super, Storage storage)
{
    Type *type = declare(cx, name, MUTABLE, super);
    type->name->is_complete = type->is_laid_out = true;
    type->storage = storage;
    type->alignment = 1;
    return type;
}

static Type *declare_primitive(Context *cx, const char *name, Type *super, int size, Scalar scalar)
{
    Type *type = declare(cx, name, IMMUTABLE, super);
    typename_complete_primitive(cx, type->name, size);
    type->scalar = scalar;
    return type;
}

static Field field(Context *cx, const char *name, Type *type)
{
    return (Field){.name = symbol_of(cx, name), .type = type};
}

static void complete(Context *cx, Type *wrapper, const Field *fields, int count)
{
    typename_complete(cx, type_unwrap(wrapper)->name, fields, count, count);
}

static Type *apply2(Context *cx, Type *wrapper, Type *first, Value second)
{
    return type_data(cx, type_unwrap(wrapper)->name, (Value[]){value_type(cx, first), second}, 2);
}

static void create_kinds(Context *cx)
{
    CoreTypes *t = &cx->types;
    t->Any = declare(cx, "Any", ABSTRACT, NULL);
    t->Bottom = ARENA_NEW(&cx->arena, Type);
    t->Bottom->kind = TYPE_BOTTOM;
    t->Bottom->hash = symbol_of(cx, "Union{}")->hash;
#define OPAQUE(name) t->name = declare_opaque(cx, #name, t->Any, STORED_IMMORTAL)
    Type *kinds[] = {OPAQUE(DataType), OPAQUE(Union), OPAQUE(UnionAll), OPAQUE(TypeofBottom)};
    OPAQUE(TypeVar);
    OPAQUE(TypeofVararg);
    OPAQUE(TypeName);
    OPAQUE(Symbol);
    OPAQUE(Module);
    OPAQUE(Method);
    OPAQUE(Code);
#undef OPAQUE
    for (int i = 0; i < COUNT_OF(kinds); i++)
        kinds[i]->is_kind = true;
    t->Type = declare_with(cx, "Type", ABSTRACT, t->Any, (Type *[]){new_var(cx, "T", t->Any)}, 1);
    for (int i = 0; i < COUNT_OF(kinds); i++)
        kinds[i]->name->super = t->Type->body;
}

static void create_tuples(Context *cx)
{
    CoreTypes *t = &cx->types;
    t->Vararg = type_vararg(cx, t->Any, NO_VALUE);
    TypeName *tuple = declare(cx, "Tuple", IMMUTABLE, t->Any)->name;
    tuple->is_complete = true;
    tuple->var_count = 1; // has type_data intern the first tuple type like any parametric one
    t->Tuple = tuple->wrapper = type_data(cx, tuple, (Value[]){value_type(cx, t->Vararg)}, 1);
    tuple->var_count = 0;
    Type *vars[] = {new_var(cx, "names", t->Any), new_var(cx, "T", t->Tuple)};
    t->NamedTuple = declare_with(cx, "NamedTuple", IMMUTABLE, t->Any, vars, 2);
    type_unwrap(t->NamedTuple)->name->is_complete = true;
}

// Layout asks whether a type is a Ptr or a Memory, so these are named before anything is laid out.
static void name_containers(Context *cx)
{
    CoreTypes *t = &cx->types;
    Type *element = new_var(cx, "T", t->Any), *rank = new_var(cx, "N", t->Any);
    Type *vars[] = {element, rank};
    t->Ref = declare_with(cx, "Ref", ABSTRACT, t->Any, vars, 1);
    t->Ptr = declare_with(cx, "Ptr", IMMUTABLE, t->Ref->body, vars, 1);
    t->AbstractArray = declare_with(cx, "AbstractArray", ABSTRACT, t->Any, vars, 2);
    t->DenseArray = declare_with(cx, "DenseArray", ABSTRACT, type_unwrap(t->AbstractArray), vars, 2);
    t->Array = declare_with(cx, "Array", MUTABLE, type_unwrap(t->DenseArray), vars, 2);
    t->Memory = declare_with(cx, "Memory", MUTABLE, t->Any, vars, 1);
}

static void create_numbers(Context *cx)
{
    CoreTypes *t = &cx->types;
#define ABSTRACT_TYPE(name, super) t->name = declare(cx, #name, ABSTRACT, t->super)
#define PRIMITIVE(name, super, size, scalar) t->name = declare_primitive(cx, #name, t->super, size, scalar)
    ABSTRACT_TYPE(Number, Any);
    ABSTRACT_TYPE(Real, Number);
    ABSTRACT_TYPE(AbstractFloat, Real);
    ABSTRACT_TYPE(Integer, Real);
    ABSTRACT_TYPE(Signed, Integer);
    ABSTRACT_TYPE(Unsigned, Integer);
    ABSTRACT_TYPE(AbstractChar, Any);
    PRIMITIVE(Bool, Integer, 1, SCALAR_BOOL);
    PRIMITIVE(Int8, Signed, 1, SCALAR_SIGNED);
    PRIMITIVE(Int16, Signed, 2, SCALAR_SIGNED);
    PRIMITIVE(Int32, Signed, 4, SCALAR_SIGNED);
    PRIMITIVE(Int64, Signed, 8, SCALAR_SIGNED);
    PRIMITIVE(Int128, Signed, 16, SCALAR_SIGNED);
    PRIMITIVE(UInt8, Unsigned, 1, SCALAR_UNSIGNED);
    PRIMITIVE(UInt16, Unsigned, 2, SCALAR_UNSIGNED);
    PRIMITIVE(UInt32, Unsigned, 4, SCALAR_UNSIGNED);
    PRIMITIVE(UInt64, Unsigned, 8, SCALAR_UNSIGNED);
    PRIMITIVE(UInt128, Unsigned, 16, SCALAR_UNSIGNED);
    PRIMITIVE(Float16, AbstractFloat, 2, SCALAR_UNSIGNED);
    PRIMITIVE(Float32, AbstractFloat, 4, SCALAR_FLOAT);
    PRIMITIVE(Float64, AbstractFloat, 8, SCALAR_FLOAT);
    PRIMITIVE(Char, AbstractChar, 4, SCALAR_UNSIGNED);
#undef PRIMITIVE
#undef ABSTRACT_TYPE
}

static void complete_containers(Context *cx)
{
    CoreTypes *t = &cx->types;
    Type *element = t->Array->var, *rank = t->Array->body->var, *pointer = t->Ptr->body;
    typename_complete_primitive(cx, pointer->name, sizeof(void *));

    t->Memory->body->name->super = apply2(cx, t->DenseArray, element, value_int(cx, 1));
    Field memory[] = {field(cx, "length", t->Int64), field(cx, "ptr", pointer)};
    memory[0].is_const = memory[1].is_const = true;
    complete(cx, t->Memory, memory, COUNT_OF(memory));

    Type *size = type_tuple(cx, (Type *[]){type_vararg(cx, t->Int64, value_type(cx, rank))}, 1);
    Field array[] = {field(cx, "ptr", pointer), field(cx, "mem", t->Memory->body), field(cx, "size", size)};
    complete(cx, t->Array, array, COUNT_OF(array));

    t->EmptyTuple = type_tuple(cx, NULL, 0);
    t->MemoryAny = type_apply1(cx, t->Memory, t->Any);
    t->VectorAny = apply2(cx, t->Array, t->Any, value_int(cx, 1));
    t->BytePtr = type_apply1(cx, t->Ptr, t->UInt8);
}

static Type *create_struct(Context *cx, const char *name, Flavour flavour, const Field *fields, int count)
{
    Type *type = declare(cx, name, flavour, cx->types.Any);
    complete(cx, type, fields, count);
    return type;
}

static void create_structs(Context *cx)
{
    CoreTypes *t = &cx->types;
    t->Function = declare(cx, "Function", ABSTRACT, t->Any);
    t->Builtin = declare(cx, "Builtin", ABSTRACT, t->Function);
    t->Exception = declare(cx, "Exception", ABSTRACT, t->Any);
    t->AbstractString = declare(cx, "AbstractString", ABSTRACT, t->Any);
    t->String = declare_opaque(cx, "String", t->AbstractString, STORED_COUNTED);
    t->Nothing = create_struct(cx, "Nothing", IMMUTABLE, NULL, 0);
    t->Unset = create_struct(cx, "Unset", IMMUTABLE, NULL, 0);
    Type *address = type_apply1(cx, t->Ptr, t->Nothing);
#define STRUCT(name, flavour, ...)                                                                                     \
    t->name = create_struct(cx, #name, flavour, (Field[]){__VA_ARGS__}, COUNT_OF(((Field[]){__VA_ARGS__})))
    STRUCT(Expr, MUTABLE, field(cx, "head", t->Symbol), field(cx, "args", t->VectorAny), field(cx, "span", t->UInt64));
    STRUCT(Box, MUTABLE, field(cx, "contents", t->Any));
    STRUCT(Resource, MUTABLE, field(cx, "destroy", address), field(cx, "handle", address));
    STRUCT(QuoteNode, IMMUTABLE, field(cx, "value", t->Any));
    STRUCT(LineNumberNode, IMMUTABLE, field(cx, "line", t->Int64), field(cx, "file", t->Any));
    STRUCT(GlobalRef, IMMUTABLE, field(cx, "mod", t->Module), field(cx, "name", t->Symbol));
#undef STRUCT
    t->Box->name->always_set = 0;
}

void core_types_create(Context *cx)
{
    create_kinds(cx);
    create_tuples(cx);
    name_containers(cx);
    create_numbers(cx);
    complete_containers(cx);
    create_structs(cx);
#define BIND(name) module_define(cx, cx->core, #name, value_type(cx, cx->types.name));
    CORE_TYPES(BIND)
    BIND(Vararg)
#undef BIND
}
