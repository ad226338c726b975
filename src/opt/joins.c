// joins.c: where paths meet, a value gets a phi for each part that its fact leaves open.
#include "opt/builder.h"

static Node *new_phis(Builder *b, Block *block, const Fact *fact, unsigned flags)
{
    if (fact->kind == FACT_CONSTANT)
        return node_constant(b->graph, fact->value);
    if (fact->kind == FACT_UNION) {
        Node *tag = new_phis(b, block, fact_of_type(b->facts, b->cx->types.Int32), 0);
        Node *whole = graph_node(b->graph, OP_UNION, b->cx->types.Any, &tag, 1);
        for (int i = 0; i < fact->count; i++)
            vec_push_in(b->graph->arena, &whole->args, new_phis(b, block, fact->parts[i], NODE_MAY_BE_UNDEFINED));
        return whole;
    }
    if (is_split_up(fact->type)) {
        Node *fields[fact->type->field_count];
        for (int i = 0; i < fact->type->field_count; i++)
            fields[i] = new_phis(b, block, fact_field(b->facts, fact, i), flags);
        return pack(b, fact->type, fields);
    }
    Node *phi = graph_node(b->graph, OP_PHI, fact->type, NULL, 0);
    phi->flags = flags;
    phi->site = current_site(b);
    block_append(b->graph, block, phi);
    return phi;
}

Node *phis_for(Builder *b, Block *block, const Fact *fact)
{
    return new_phis(b, block, fact, 0);
}

static Type *key_of_fact(Builder *b, const Fact *member)
{
    Type *key = fact_dispatch_type(b->facts, member);
    return key ? key : b->cx->types.Any;
}

static Node *union_of_one(Builder *b, Node *member, const Fact *part)
{
    Node *parts[] = {union_tag(b, key_of_fact(b, part)), conform(b, member, part)};
    return graph_node(b->graph, OP_UNION, b->cx->types.Any, parts, 2);
}

// The only union with a member that dispatch can't name is "unset, or anything".
static Node *conform_to_maybe_unset(Builder *b, Node *value, const Fact *anything)
{
    if (value->type == b->cx->types.Unset)
        return union_of_one(b, value, b->facts->unset);
    Node *tag = add_select(b, is_member(b, value, b->facts->unset), union_tag(b, b->cx->types.Unset),
                           union_tag(b, b->cx->types.Any));
    return graph_node(b->graph, OP_UNION, b->cx->types.Any, (Node *[]){tag, conform(b, value, anything)}, 2);
}

static Node *unbox_union(Builder *b, Node *boxed, const Fact *fact)
{
    Paths paths = {0};
    for (int i = fact->parts[0] == b->facts->unset; b->block && i < fact->count; i++) {
        Block *rest = i + 1 < fact->count ? branch_on(b, is_member(b, boxed, fact->parts[i])) : NULL;
        if (b->block)
            path_add(b, &paths, (Node *[]){union_of_one(b, narrow(b, boxed, fact->parts[i]), fact->parts[i])}, 1);
        b->block = rest;
    }
    return paths_join_one(b, &paths, fact);
}

static Node *conform_to_union(Builder *b, Node *value, const Fact *fact)
{
    const Fact *last = fact->parts[fact->count - 1];
    if (!fact_dispatch_type(b->facts, last))
        return conform_to_maybe_unset(b, value, last);
    if (value->op != OP_UNION && value->op != OP_UNDEFINED && union_key(b, value) == b->cx->types.Any)
        return unbox_union(b, value, fact);
    bool is_union = value->op == OP_UNION;
    Node *tag = is_union ? node_arg(value, 0) : union_tag(b, union_key(b, value));
    Node *whole = graph_node(b->graph, OP_UNION, b->cx->types.Any, &tag, 1);
    for (int k = is_union; k < (is_union ? value->args.count : 1); k++) {
        Node *member = is_union ? node_arg(value, k) : value;
        if (is_union && union_key(b, member) == b->cx->types.Any)
            return unbox_union(b, member, fact);
        for (int i = 0; i < fact->count; i++)
            if (key_of_fact(b, fact->parts[i]) == union_key(b, member))
                vec_push_in(b->graph->arena, &whole->args, conform(b, member, fact->parts[i]));
    }
    return whole;
}

Node *conform(Builder *b, Node *value, const Fact *fact)
{
    if (fact->kind == FACT_UNION)
        return conform_to_union(b, value, fact);
    value = narrow(b, value, fact);
    if (fact->kind == FACT_CONSTANT || !is_split_up(fact->type))
        return materialise(b, value);
    Node *fields[fact->type->field_count];
    for (int i = 0; i < fact->type->field_count; i++)
        fields[i] = conform(b, field_of(b, value, i), fact_field(b->facts, fact, i));
    return pack(b, fact->type, fields);
}

// The conformed member that goes to `phis`, or NULL.
static Node *member_for(Builder *b, const Node *conformed, const Node *phis)
{
    bool is_boxed = union_key(b, phis) == b->cx->types.Any;
    for (int i = 1; conformed && i < conformed->args.count; i++) {
        Node *member = node_arg(conformed, i);
        if (is_boxed ? member->type != b->cx->types.Unset : union_key(b, member) == union_key(b, phis))
            return member;
    }
    return NULL;
}

void feed_phis(Builder *b, Node *phis, Node *conformed)
{
    if (phis->op == OP_PHI) {
        vec_push_in(b->graph->arena, &phis->args, conformed ? conformed : undefined(b, phis->type));
        return;
    }
    for (int i = 0; i < phis->args.count; i++) {
        Node *part = node_arg(phis, i);
        bool is_member = phis->op == OP_UNION && i > 0;
        feed_phis(b, part, is_member ? member_for(b, conformed, part) : conformed ? node_arg(conformed, i) : NULL);
    }
}

void path_add(Builder *b, Paths *paths, Node *const *values, int count)
{
    Node **copy = arena_copy(&b->scratch, values, (size_t)count * sizeof(Node *));
    vec_push_in(&b->scratch, paths, (Path){b->block, copy});
    b->block = NULL;
}

static bool all_agree(const Paths *paths, int i)
{
    vec_each(path, paths)
        if (path.values[i] != paths->items[0].values[i])
            return false;
    return true;
}

bool paths_join(Builder *b, const Paths *paths, const Fact *const *facts, Node **values, int count)
{
    if (!paths->count)
        return false;
    Block *meeting = paths->count == 1 ? paths->items[0].block : block_new(b->graph);
    bool *differs = ARENA_ARRAY(&b->scratch, bool, count);
    for (int i = 0; i < count; i++) {
        differs[i] = !all_agree(paths, i);
        values[i] = differs[i] ? phis_for(b, meeting, facts[i]) : paths->items[0].values[i];
    }
    for (int k = 0; paths->count > 1 && k < paths->count; k++) {
        b->block = paths->items[k].block;
        for (int i = 0; i < count; i++)
            if (differs[i])
                feed_phis(b, values[i], conform(b, paths->items[k].values[i], facts[i]));
        end_with_jump(b, meeting);
    }
    b->block = meeting;
    return true;
}

Node *paths_join_one(Builder *b, const Paths *paths, const Fact *fact)
{
    Node *value = NULL;
    b->block = NULL;
    paths_join(b, paths, &fact, &value, 1);
    return value;
}
