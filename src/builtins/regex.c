// regex.c: regular expressions, through PCRE2.
#include "builtins/arguments.h"
#include "builtins/builtins.h"
#include "builtins/text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

static void free_regex(void *code)
{
    pcre2_code_free(code);
}

static pcre2_code *code_of(Value resource)
{
    return ((ResourceData *)resource.object->data)->handle;
}

// regex_compile(pattern::String, options::UInt32)::Resource
static Value regex_compile(Context *cx, const Value *args, int count)
{
    (void)count;
    const StringData *pattern = string_data(args[0]);
    int error;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern->bytes, (PCRE2_SIZE)pattern->length, (uint32_t)args[1].bits,
                                     &error, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR message[256];
        pcre2_get_error_message(error, message, sizeof message);
        return throw_error(cx, "PCRE compilation error: %s at offset %zu", (const char *)message, offset);
    }
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE); // where this fails, matching is interpreted
    return resource_new(cx, free_regex, code);
}

static Value match_bounds(Context *cx, pcre2_match_data *match)
{
    int64_t count = 2 * (int64_t)pcre2_get_ovector_count(match);
    Value bounds = array_new(cx, cx->types.Int64, count);
    if (bounds.type)
        memcpy(array_data(bounds)->elements, pcre2_get_ovector_pointer(match), (size_t)count * sizeof(int64_t));
    return bounds;
}

// regex_match(regex, text, offset, options::UInt32): `nothing`, or a Vector{Int} with the start and end offsets of the
// match and of each group, -1 for a group that took no part.
static Value regex_match(Context *cx, const Value *args, int count)
{
    (void)count;
    Bytes text;
    if (!bytes_of(cx, args[1], &text))
        return NO_VALUE;
    pcre2_code *code = code_of(args[0]);
    pcre2_match_data *match = pcre2_match_data_create_from_pattern(code, NULL);
    if (!match)
        return throw_new(cx, "OutOfMemoryError", NULL, 0);
    PCRE2_SIZE length = (PCRE2_SIZE)text.length, offset = (PCRE2_SIZE)args[2].integer;
    uint32_t options = (uint32_t)args[3].bits;
    int status = pcre2_match(code, (PCRE2_SPTR)text.data, length, offset, options, match, NULL);
    if (status == PCRE2_ERROR_JIT_STACKLIMIT) // the interpreter backtracks on the heap
        status = pcre2_match(code, (PCRE2_SPTR)text.data, length, offset, options | PCRE2_NO_JIT, match, NULL);
    Value result = status >= 0 ? match_bounds(cx, match) : value_nothing(cx);
    pcre2_match_data_free(match);
    if (status >= PCRE2_ERROR_NOMATCH)
        return result;
    PCRE2_UCHAR message[256];
    pcre2_get_error_message(status, message, sizeof message);
    return throw_error(cx, "PCRE.exec error: %s", (const char *)message);
}

// regex_group_name(regex, group::Int): its name, or `nothing`.
static Value regex_group_name(Context *cx, const Value *args, int count)
{
    (void)count;
    uint32_t names, entry_size;
    PCRE2_SPTR entry;
    pcre2_pattern_info(code_of(args[0]), PCRE2_INFO_NAMECOUNT, &names);
    pcre2_pattern_info(code_of(args[0]), PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
    pcre2_pattern_info(code_of(args[0]), PCRE2_INFO_NAMETABLE, &entry);
    for (uint32_t i = 0; i < names; i++, entry += entry_size)
        if ((entry[0] << 8 | entry[1]) == args[1].integer)
            return string_of(cx, (const char *)entry + 2);
    return value_nothing(cx);
}

void regex_builtins_register(Context *cx)
{
    static const Builtin builtins[] = {
        {"regex_compile", regex_compile, 2, 2, FX_THROWS | FX_ALLOCATES, "Resource", 0},
        {"regex_match", regex_match, 4, 4, FX_THROWS | FX_READS | FX_ALLOCATES, NULL, 0},
        {"regex_group_name", regex_group_name, 2, 2, FX_THROWS | FX_READS, NULL, 0},
    };
    builtins_register(cx, builtins, COUNT_OF(builtins));
}
