// kernel.c: the two kernel targets, which differ only in their preludes and entry points.
//
// The graphs have been validated. A mutable object is a pointer to a local array,
// and any other reference is a constant, known by its number.
#include "emit/emitter.h"
#include "emit/preludes.h"

static const char *reference_type(Emitter *e, const Type *type)
{
    return is_kernel_object(e->cx, type) ? "char *" : "i32";
}

static const char *reference(Emitter *e, Value constant)
{
    Constants *handles = &((KernelUnit *)e->unit)->handles;
    int number = 0;
    while (constant.type && number < handles->count && !value_egal(handles->items[number], constant))
        number++;
    if (constant.type && number == handles->count)
        vec_push(handles, constant);
    return formatted(e, "%d", number);
}

static const char *fields(Emitter *e, const Node *object)
{
    return c_value(e, object);
}

static const char *name_in(Emitter *e, const Node *node)
{
    return c_identifier(e, node_arg(node, 0)->value.symbol->text);
}

// ", a, b" for the operands from `first` on.
static const char *operands_from(Emitter *e, const Node *node, int first)
{
    const char *text = "";
    for (int i = first; i < node->args.count; i++)
        text = formatted(e, "%s, %s", text, c_value(e, node_arg(node, i)));
    return text;
}

static void assign(Emitter *e, const Node *node, const char *expression)
{
    if (is_ghost(node->type))
        line(e, "%s;", expression);
    else
        line(e, "v%d = (%s)%s;", node->id, c_type(e, node->type), expression);
}

static void emit_leave(Emitter *e, const char *condition)
{
    line(e, "if (%s) return;", condition);
}

static const char *function_name(Emitter *e, const Graph *graph)
{
    const Graphs *graphs = &((KernelUnit *)e->unit)->graphs;
    int number = 0;
    while (number < graphs->count && graphs->items[number] != graph) // an interior comes after them
        number++;
    return formatted(e, "f%d_%s", number, c_identifier(e, graph->name));
}

static void emit_invoke(Emitter *e, const Node *node)
{
    const char *call = formatted(e, "%s(kt, %s", function_name(e, node->callee),
                                 is_ghost(node->type) ? "0" : formatted(e, "&v%d", node->id));
    vec_each(param, &node->callee->params)
        call = formatted(e, "%s, %s", call, c_value(e, node_arg(node, param->index)));
    line(e, "%s);", call);
    emit_leave(e, "kiln_has_ended(kt)");
}

static void emit_allocate(Emitter *e, const Node *node)
{
    text_format(&e->locals, "    char local%d[%u] __attribute__((aligned(16)));\n", node->id, node->type->size + 1);
    line(e, "v%d = local%d;", node->id, node->id);
    vec_each(field, &node->args)
        if (!is_ghost(field->type))
            line(e, "*(%s *)(v%d + %u) = %s;", c_type(e, field->type), node->id, node->type->fields[field_at].offset,
                 c_value(e, field));
}

static void emit_shared(Emitter *e, const Node *node)
{
    KernelUnit *unit = e->unit;
    size_t bytes = align_up((size_t)node_arg(node, 1)->value.integer * type_stride(pointer_element(node->type)), 16);
    text_format(&e->locals, "    KILN_SHARED(kt, shared%d, %zu, %zu);\n", node->id, unit->static_shared_bytes, bytes);
    unit->static_shared_bytes += bytes;
    line(e, "v%d = shared%d;", node->id, node->id);
}

static bool points_into_shared(const Node *pointer)
{
    while (pointer->op == OP_ADD_PTR || pointer->op == OP_BITCAST)
        pointer = node_arg(pointer, pointer->op == OP_BITCAST);
    return pointer->op == OP_SHARED_STATIC || pointer->op == OP_SHARED_DYNAMIC;
}

static void emit_atomic(Emitter *e, const Node *node)
{
    // One core runs all of a block's threads, so counting in shared memory needs no lock.
    if (e->side == SIDE_CPU && !e->cx->options.check && !e->liveness.last_user[node->id] &&
        strcmp(name_in(e, node), "add") == 0 && points_into_shared(node_arg(node, 1))) {
        const char *type = c_type(e, node->type);
        line(e, "*(%s%s *)%s += %s;", node->type->scalar == SCALAR_FLOAT ? "f" : "u", type + 1,
             c_value(e, node_arg(node, 1)), c_value(e, node_arg(node, 2)));
        return;
    }
    assign(e, node,
           formatted(e, "kiln_atomic(%s, %s%s)", name_in(e, node), c_type(e, node->type), operands_from(e, node, 1)));
    if (e->liveness.last_user[node->id])
        line(e, "kiln_yield(kt);");
}

static const char *string_in(Emitter *e, const Node *constant)
{
    if (constant->type == e->cx->types.Symbol)
        return c_string(e, constant->value.symbol->text, constant->value.symbol->length);
    return c_string(e, string_data(constant->value)->bytes, (size_t)string_data(constant->value)->length);
}

// A string or symbol that is chosen at run time is one of the constants that the kernel has named.
static const char *text_of(Emitter *e, const Node *node)
{
    if (node->op == OP_CONSTANT)
        return string_in(e, node);
    const char *text = "\"\"";
    vec_each(handle, &((KernelUnit *)e->unit)->handles) {
        Node constant = {.type = handle.type, .value = handle};
        if (handle.type == node->type)
            text = formatted(e, "v%d == %d ? %s : %s", node->id, handle_at, string_in(e, &constant), text);
    }
    return text;
}

static void emit_print(Emitter *e, const Node *node)
{
    const char *call = "kiln_print(kt";
    vec_each(arg, &node->args)
        call = formatted(e, "%s, %s", call, arg->type->is_bits ? c_value(e, arg) : text_of(e, arg));
    line(e, "%s);", call);
}

// The constraints are separated by commas, those of the results first.
static void emit_asm(Emitter *e, const Node *node)
{
    const Node *constraints = node_arg(node, 1);
    const char *next = constraints->type == e->cx->types.Symbol ? constraints->value.symbol->text
                                                                : string_data(constraints->value)->bytes;
    int results = is_ghost(node->type) ? 0 : MAX_OF(node->type->field_count, 1);
    const char *lists[] = {"", ""};
    for (int i = 0; i < results + node->args.count - 3; i++) {
        size_t length = strcspn(next, ",");
        const char *operand = i >= results              ? c_value(e, node_arg(node, 3 + i - results))
                              : node->type->field_count ? formatted(e, "v%d%s", node->id, c_member(e, node->type, i))
                                                        : c_value(e, node);
        const char **list = &lists[i >= results];
        *list = formatted(e, "%s%s%s(%s)", *list, **list ? ", " : "", c_string(e, next, length), operand);
        next += length + (next[length] == ',');
    }
    line(e, "asm volatile(%s : %s : %s : \"memory\");", string_in(e, node_arg(node, 0)), lists[0], lists[1]);
}

// Profilers then show the user's line.
static void emit_source_line(Emitter *e, const Node *node)
{
    const Site *site = node->site;
    while (site && !span_is_user(&e->cx->sources, site->span))
        site = site->caller;
    if (!site || e->side != SIDE_CUDA)
        return;
    const char *file = e->cx->sources.items[site->span.file].name;
    text_format(&e->body, "#line %d %s\n", (int)site->span.line, c_string(e, file, strlen(file)));
}

static bool emit_kernel_node(Emitter *e, const Node *node)
{
    if (node->effects)
        emit_source_line(e, node);
    if (((KernelUnit *)e->unit)->scratch == SCRATCH_RECYCLED)
        emit_scratch_sweep(e, node);
    emit_watch_before(e, node);
    switch (node->op) {
    case OP_RAISE: emit_throw(e, node); break;
    case OP_INVOKE: emit_invoke(e, node); break;
    case OP_ALLOCATE: emit_allocate(e, node); break;
    case OP_EGAL:
        assign(e, node, formatted(e, "(%s == %s)", c_value(e, node_arg(node, 0)), c_value(e, node_arg(node, 1))));
        break;
    case OP_ATOMIC: emit_atomic(e, node); break;
    case OP_KERNEL_INDEX:
        assign(e, node, formatted(e, "kiln_index(kt, %d)", (int)node_arg(node, 0)->value.integer));
        break;
    case OP_SHARED_STATIC: emit_shared(e, node); break;
    case OP_SHARED_DYNAMIC: assign(e, node, "kiln_shared_dynamic(kt)"); break;
    case OP_BARRIER:
        assign(e, node, formatted(e, "kiln_barrier_%s(kt%s)", name_in(e, node), operands_from(e, node, 1)));
        break;
    case OP_WARP:
        assign(e, node, formatted(e, "kiln_warp_%s(kt%s)", name_in(e, node), operands_from(e, node, 1)));
        break;
    case OP_DEVICE_CALL:
        assign(e, node, formatted(e, "kiln_%s(kt%s)", name_in(e, node), operands_from(e, node, 2)));
        break;
    case OP_DEVICE_PRINT: emit_print(e, node); break;
    case OP_DEVICE_ASM: emit_asm(e, node); break;
    default: return false;
    }
    return true;
}

static void emit_return(Emitter *e, const Node *end)
{
    if (!is_ghost(e->graph->result))
        line(e, "*out = %s;", c_value(e, node_arg(end, 0)));
    line(e, "return;");
}

static bool is_restricted(const Emitter *e, const Graph *graph, const Node *param)
{
    const KernelUnit *unit = e->unit;
    return unit->has_separate_arrays && graph == unit->graphs.items[0] && param->type->scalar == SCALAR_POINTER;
}

static const char *parameters(Emitter *e, const Graph *graph, bool with_types)
{
    const char *text = "";
    vec_each(param, &graph->params)
        text = formatted(e, "%s, %s%s v%d", text, with_types ? c_type(e, param->type) : "",
                         with_types && is_restricted(e, graph, param) ? "__restrict__" : "", param->id);
    return text;
}

static const char *signature(Emitter *e, const Graph *graph, bool is_root)
{
    return formatted(e, "%s void %s(KilnThread *kt, %s *out%s)", is_root ? "KILN_HELPER" : "static",
                     function_name(e, graph), is_ghost(graph->result) ? "void" : c_type(e, graph->result),
                     parameters(e, graph, true));
}

// The interior needs some of the kernel's parameters.
static const char *interior_call(Emitter *e, const Graph *root, const Graph *interior)
{
    const char *call = formatted(e, "%s(kt, 0", function_name(e, interior));
    vec_each(param, &interior->params)
        vec_each(own, &root->params)
            if (own->index == param->index && own->offset == param->offset)
                call = formatted(e, "%s, v%d", call, own->id);
    return formatted(e, "%s)", call);
}

static void unpack_parameters(Emitter *e, const Graph *graph)
{
    size_t offset = 0;
    vec_each(param, &graph->params) {
        offset = align_up(offset, param->type->size);
        line(e, "%s v%d; kiln_copy(&v%d, params + %zu, %u);", c_type(e, param->type), param->id, param->id, offset,
             param->type->size);
        offset += param->type->size;
    }
}

static void emit_row(Emitter *e, Text *out, const Graph *graph, const char *call)
{
    unpack_parameters(e, graph);
    line(e, "KilnThread thread = *start, *kt = &thread;");
    line(e, "KILN_EACH_THREAD(kt) %s;", call);
    end_function(e, out, "static void run_row(const KilnThread *start, const char *params)");
    text_clear(&e->body);
}

static void emit_lockstep_loops(Emitter *e, const Graph *graph, const Lockstep *plan, const char *call)
{
    unpack_parameters(e, graph);
    line(e, "KilnThread thread = *start, *kt = &thread;");
    line(e, "KILN_EACH_%s(kt, first, last, %d)", plan->is_by_row ? "ROW" : "BLOCK", plan->fused_blocks);
    if (plan->interior)
        call = formatted(e, "KILN_SPLIT_ROW(kt, %s, %s, %s)", lockstep_row_length(e, plan),
                         interior_call(e, graph, plan->interior->graph), call);
    line(e, "%s;", call);
}

static void emit_entry(Emitter *e, Text *out, const KernelUnit *unit)
{
    const Graph *graph = unit->graphs.items[0];
    const char *call = formatted(e, "%s(kt, 0%s)", function_name(e, graph), parameters(e, graph, false));
    const char *takes = "const KilnThread *start, const char *params, i64 first, i64 last";
    text_clear(&e->body);
    text_clear(&e->locals);
    if (e->side == SIDE_CUDA) {
        takes = formatted(e, "KilnLaunch launch%s", parameters(e, graph, true));
        line(e, "KILN_THREAD(kt, launch);");
        line(e, "%s;", call);
    } else if (unit->is_convergent) {
        takes = "KilnThread *kt, const char *params";
        unpack_parameters(e, graph);
        line(e, "%s;", call);
    } else if (unit->lockstep) {
        emit_lockstep_loops(e, graph, unit->lockstep, call);
    } else {
        emit_row(e, out, graph, call);
        line(e, "start->services->each_row(run_row, start, params, first, last);");
    }
    end_function(e, out, formatted(e, "KILN_KERNEL void %s(%s)", unit->name, takes));
}

static void name_constants(Emitter *e, const Graph *graph)
{
    vec_each(block, &graph->blocks)
        for (int i = 0; i < block_length(block); i++)
            vec_each(arg, &block_node(block, i)->args)
                if (arg->op == OP_CONSTANT && !arg->type->is_bits && !(block_node(block, i)->effects & FX_KERNEL))
                    reference(e, arg->value);
}

static void emit_function(Emitter *e, Text *out, const Graph *graph, const Lockstep *plan)
{
    const KernelUnit *unit = e->unit;
    bool is_root = plan || graph == unit->graphs.items[0];
    begin_function(e, graph);
    if (unit->scratch == SCRATCH_RECYCLED)
        emit_scratch_entry(e);
    if (!is_root)
        emit_leave(e, e->side == SIDE_CPU ? "kiln_stack_is_full(kt) || kiln_stops(kt)" : "kiln_stack_is_full(kt)");
    if (plan)
        emit_lockstep(e, plan, unit->lockstep->interior);
    else
        emit_blocks(e);
    emit_throw_tail(e);
    end_function(e, out, signature(e, graph, is_root));
}

void emit_kernel(KernelUnit *unit)
{
    static const Target target = {reference_type,   reference, fields,     emit_kernel_node,
                                  emit_watch_after, NULL,      emit_return};
    const Graph *root = unit->graphs.items[0];
    Emitter e = {.cx = root->cx, .target = &target, .side = root->side, .unit = unit};
    Text functions = {0};
    vec_each(graph, &unit->graphs)
        name_constants(&e, graph);
    unit->scratch = scratch_use(&unit->graphs);
    if (unit->scratch != SCRATCH_UNUSED)
        text_add(&functions, prelude_scratch);
    for (int i = 1; i < unit->graphs.count; i++)
        text_format(&functions, "%s;\n", signature(&e, unit->graphs.items[i], false));
    vec_each(graph, &unit->graphs)
        emit_function(&e, &functions, graph, unit->lockstep);
    if (unit->lockstep && unit->lockstep->interior)
        emit_function(&e, &functions, unit->lockstep->interior->graph, unit->lockstep->interior);
    emit_entry(&e, &functions, unit);
    const char *parts[] = {prelude_common, prelude_launch,        e.side == SIDE_CUDA ? prelude_cuda : prelude_cpu,
                           "\n",           text_string(&e.types), text_string(&functions)};
    for (int i = 0; i < COUNT_OF(parts); i++)
        text_add(&unit->source, parts[i]);
    text_free(&functions);
    emitter_close(&e);
}
