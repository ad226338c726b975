// define.c: the functions that lowered code calls, to define globals and methods.
#include "builtins/define.h"

#include "builtins/arguments.h"
#include "builtins/builtins.h"

#include "ir/code.h"
#include "vm/vm.h"

Span caller_span(Context *cx)
{
    vm_backtrace(cx);
    return cx->trace.count ? cx->trace.items[0].span : (Span){0};
}

// ---- Globals

// define_const(module, name, value) gives the value.
static Value define_const(Context *cx, const Value *args, int count)
{
    (void)count;
    Binding *binding = binding_argument(cx, "const", args);
    if (!binding || !binding_define_const(cx, binding, args[2]))
        return NO_VALUE;
    binding->defined_at = caller_span(cx);
    return retain(args[2]);
}

// declare_global(module, name[, type]). Without a type it leaves a name that already means something alone.
static Value declare_global(Context *cx, const Value *args, int count)
{
    Binding *binding = binding_argument(cx, "global", args);
    if (!binding || (count == 3 && !expect(cx, "global", args[2], cx->types.Type)))
        return NO_VALUE;
    if (count == 2 && binding_resolve(cx, binding)->value.type)
        return value_nothing(cx);
    return nothing_if(cx, binding_declare(cx, binding, count == 3 ? args[2].as_type : NULL));
}

// base_global(name), for Core's code, which is lowered before there is a Base.
static Value base_global(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "base_global", args[0], cx->types.Symbol))
        return NO_VALUE;
    return binding_read(cx, module_binding(cx, cx->base ? cx->base : cx->core, args[0].symbol));
}

// ---- Methods

// declare_function(module, name) gives the function or type that a definition of `name` adds a method to.
static Value declare_function(Context *cx, const Value *args, int count)
{
    (void)count;
    Binding *binding = binding_argument(cx, "function", args);
    if (!binding)
        return NO_VALUE;
    Binding *meaning = binding_resolve(cx, binding);
    bool is_type = meaning->value.type && meaning->value.type->is_kind;
    if (binding->is_imported && !binding->is_extensible && !is_type)
        return throw_error(cx,
                           "invalid method definition in %s: function %s.%s must be explicitly imported to be extended",
                           binding->module->name->text, meaning->module->name->text, binding->name->text);
    if (meaning->value.type && (meaning == binding || binding->is_imported || is_type))
        return meaning->is_const || is_type
                   ? retain(meaning->value)
                   : throw_error(cx, "cannot define function %s; it already has a value", binding->name->text);
    if (binding->is_imported)
        binding = meaning;
    Value function = function_new(cx, binding->module, binding->name);
    return binding_define_const(cx, binding, function) ? function : NO_VALUE;
}

static bool read_argument_types(Context *cx, Types *types, Value tuple, const Code *code)
{
    for (int i = 0; i < tuple.type->field_count; i++) {
        Value item = struct_field(cx, tuple, i);
        bool is_last = i == tuple.type->field_count - 1;
        if (!is_type_term(cx, item) || (item.as_type->kind == TYPE_VARARG && !is_last) || i >= code->arg_count) {
            release(cx, item);
            throw_message(cx, "ArgumentError", "invalid type for argument %d in method definition for %s", i,
                          code->name->text);
            return false;
        }
        vec_push(types, item.as_type);
    }
    return true;
}

bool read_variables(Context *cx, Types *variables, Value tuple)
{
    for (int i = 0; expect(cx, "where", tuple, cx->types.Tuple); i++) {
        if (i == tuple.type->field_count)
            return true;
        Value item = struct_field(cx, tuple, i);
        bool is_variable = expect(cx, "where", item, cx->types.TypeVar);
        release(cx, item);
        if (!is_variable)
            break;
        vec_push(variables, item.as_type);
    }
    return false;
}

// `parts` is (argument types, type variables).
static Type *method_signature(Context *cx, Code *code, Value outer_variables, Value parts)
{
    Value arguments = struct_field(cx, parts, 0), own_variables = struct_field(cx, parts, 1);
    Types types = {0}, variables = {0};
    Type *signature = NULL;
    if (expect(cx, "method definition", arguments, cx->types.Tuple) &&
        read_argument_types(cx, &types, arguments, code) && read_variables(cx, &variables, outer_variables) &&
        read_variables(cx, &variables, own_variables))
        signature = type_tuple(cx, types.items, types.count);
    while (signature && variables.count)
        signature = type_where(cx, vec_pop(&variables), signature);
    if (signature)
        code->is_vararg = vec_last(&types)->kind == TYPE_VARARG;
    vec_free(&types);
    vec_free(&variables);
    release(cx, arguments);
    release(cx, own_variables);
    return signature;
}

// `pairs` has each placeholder, then the constant that replaces it.
static Operand substituted(Context *cx, Code *copy, const Code *code, Operand operand, const Value *pairs, int count)
{
    if (operand.kind == OPERAND_GLOBAL)
        return code_global(cx, copy, code->globals.items[operand.index].module,
                           code->globals.items[operand.index].name);
    if (operand.kind != OPERAND_CONSTANT)
        return (Operand){.kind = operand.kind, .index = operand.index};
    Value value = code->constants.items[operand.index];
    for (int i = 0; i + 1 < count; i += 2)
        if (value_egal(value, pairs[i]))
            return code_constant(cx, copy, pairs[i + 1]);
    return code_constant(cx, copy, value);
}

// A global method that uses top-level locals gets their values as constants, in a copy of its code.
static Code *with_constants(Context *cx, const Code *code, const Value *pairs, int count)
{
    Code *copy = code_new(cx, code->name, code->module, code->span);
    copy->flags = code->flags;
    copy->arg_count = code->arg_count;
    copy->is_vararg = code->is_vararg;
    vec_each(name, &code->slot_names)
        code_add_slot(cx, copy, name);
    vec_each(name, &code->static_names)
        vec_push_in(&cx->arena, &copy->static_names, name);
    vec_each(region, &code->regions)
        vec_push_in(&cx->arena, &copy->regions, region);
    VEC(Operand) operands = {0};
    vec_each(instr, &code->instrs) {
        operands.count = 0;
        for (int i = 0; i < instr.count; i++)
            vec_push(&operands, substituted(cx, copy, code, instr_operands(code, &instr)[i], pairs, count));
        code_emit(cx, copy, instr.op, instr.dest, operands.items, instr.count, instr.span);
        vec_last(&copy->instrs).flags = instr.flags;
        vec_last(&copy->instrs).target = instr.target;
    }
    vec_free(&operands);
    code_finish(cx, copy);
    return copy;
}

// define_method(code, outer type variables, (argument types, type variables), placeholder, value, ...)
static Value define_method(Context *cx, const Value *args, int count)
{
    if (!expect(cx, "define_method", args[0], cx->types.Code) || !expect(cx, "define_method", args[2], cx->types.Tuple))
        return NO_VALUE;
    if (args[2].type->field_count != 2)
        return throw_bounds_error(cx, args[2], 2);
    Code *code = count > 3 ? with_constants(cx, args[0].code, args + 3, count - 3) : args[0].code;
    Type *signature = method_signature(cx, code, args[1], args[2]);
    return nothing_if(cx, signature &&
                              method_define(cx, code->module, code->name, signature, code, code->flags, code->span));
}

// keywords_are_known(NamedTuple type, names): whether each of its fields is among the names.
static Value keywords_are_known(Context *cx, const Value *args, int count)
{
    (void)count;
    if (!expect(cx, "keywords_are_known", args[0], cx->types.DataType) ||
        !expect(cx, "keywords_are_known", args[1], cx->types.Tuple))
        return NO_VALUE;
    int known = 0;
    for (int i = 0; i < args[1].type->field_count; i++) {
        Value name = struct_field(cx, args[1], i);
        known += name.type == cx->types.Symbol && type_field_index(args[0].as_type, name.symbol) >= 0;
        release(cx, name);
    }
    return value_bool(cx, known == args[0].as_type->field_count);
}

// method_error(f, args...) throws.
static Value method_error(Context *cx, const Value *args, int count)
{
    return throw_method_error(cx, args, count);
}

void define_builtins_register(Context *cx)
{
    static const Builtin builtins[] = {
        {"define_const", define_const, 3, 3, FX_ANY, NULL, 0},
        {"declare_global", declare_global, 2, 3, FX_ANY, "Nothing", 0},
        {"base_global", base_global, 1, 1, FX_THROWS, NULL, 0},
        {"declare_function", declare_function, 2, 2, FX_ANY, NULL, 0},
        {"define_method", define_method, 3, -1, FX_ANY, "Nothing", 0},
        {"keywords_are_known", keywords_are_known, 2, 2, FX_THROWS, "Bool", 0},
        {"method_error", method_error, 1, -1, FX_THROWS, NULL, 0},
    };
    builtins_register(cx, builtins, COUNT_OF(builtins));
}
