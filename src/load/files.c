// files.c: evaluating source files and source text.
#include "load/load.h"
#include "object/error.h"
#include "syntax/parse.h"

#include <errno.h>
#include <unistd.h>

Value load_text(Context *cx, Module *module, const char *name, const char *text, size_t length)
{
    int file = source_add(&cx->sources, name, text, length, cx->is_building_library);
    Value statements = parse_file(cx, file);
    if (!statements.type)
        return NO_VALUE;
    Value result = load_eval(cx, module, statements, span_make(file, 1, 0, 0));
    release(cx, statements);
    return result;
}

// Appends the parts of `path` to the folder in `out`, which has no final slash, resolving "." and "..".
static void append_parts(Text *out, const char *path)
{
    while (*path) {
        size_t length = strcspn(path, "/");
        const char *slash = strrchr(text_string(out), '/');
        if (length == 2 && path[0] == '.' && path[1] == '.') {
            if (slash)
                out->data[out->length = (size_t)(slash - out->data)] = '\0';
        } else if (length > 1 || (length == 1 && path[0] != '.')) {
            text_add_char(out, '/');
            text_add_bytes(out, path, length);
        }
        path += length + (path[length] == '/');
    }
}

// Users' files get absolute names. The library's stay relative, so the image is the same wherever it is built.
static void resolve_path(Text *out, Context *cx, const char *path)
{
    const char *including = cx->loader->current_path;
    if (path[0] != '/' && including) {
        text_add_bytes(out, including, (size_t)(strrchr(including, '/') - including));
    } else if (cx->is_building_library) {
        text_add(out, path);
        return;
    } else if (path[0] != '/') {
        char *folder = getcwd(NULL, 0);
        append_parts(out, folder ? folder : "");
        free(folder);
    }
    append_parts(out, path);
}

static Value throw_unreadable(Context *cx, const char *path)
{
    int code = errno;
    if (cx->is_building_library)
        return throw_error(cx, "opening file \"%s\": %s", path, strerror(code));
    Value args[] = {string_of(cx, path), value_int(cx, code)};
    release(cx, call_base(cx, "throw_unreadable", args, COUNT_OF(args)));
    release(cx, args[0]);
    return NO_VALUE;
}

Value load_file(Context *cx, Module *module, const char *path)
{
    Text name = {0};
    Text text = {0};
    resolve_path(&name, cx, path);
    Value result;
    if (text_read_file(&text, text_string(&name))) {
        const char *including = cx->loader->current_path;
        cx->loader->current_path = arena_string(&cx->arena, name.data, name.length);
        result = load_text(cx, module, name.data, text_string(&text), text.length);
        cx->loader->current_path = including;
    } else {
        result = throw_unreadable(cx, text_string(&name));
    }
    text_free(&name);
    text_free(&text);
    return result;
}
