// main.c: kiln-boot, the build's first stage, which evaluates the library and writes its image.
//
//     kiln-boot LIBRARY_FOLDER IMAGE
//
// Every statement that fails is reported and skipped, so one run shows them all. The build then fails.
#include "builtins/engine.h"
#include "load/image.h"
#include "load/load.h"

#include <dirent.h>
#include <stdio.h>

typedef struct {
    Context *cx;
    const char *root;
    Text image;
    bool is_saved;
} Boot;

static void require(Context *cx, const char *name)
{
    if (!package_require(cx, symbol_of(cx, name)))
        report_library_failure(cx);
}

static int is_package_folder(const struct dirent *entry)
{
    return !strchr(entry->d_name, '.');
}

static void eval_core(Context *cx, const char *root)
{
    Text path = {0};
    text_format(&path, "%s/Core/boot.jl", root);
    Value result = load_file(cx, cx->core, path.data);
    if (!result.type)
        report_library_failure(cx);
    release(cx, result);
    text_free(&path);
}

static void eval_packages(Context *cx, const char *root)
{
    require(cx, "Base");
    struct dirent **entries = NULL;
    int count = scandir(root, &entries, is_package_folder, alphasort);
    for (int i = 0; i < count; i++) {
        require(cx, entries[i]->d_name);
        free(entries[i]);
    }
    free((void *)entries);
}

static void build_image(void *argument)
{
    Boot *boot = argument;
    Context *cx = boot->cx;
    cx->is_building_library = true;
    cx->loader->library_root = boot->root;
    ImageWriter *writer = image_writer_new(cx);
    eval_core(cx, boot->root);
    eval_packages(cx, boot->root);
    boot->is_saved = image_write(writer, &boot->image);
}

static bool write_file(const char *path, const Text *bytes)
{
    FILE *file = fopen(path, "wb");
    bool ok = file && fwrite(bytes->data, 1, bytes->length, file) == bytes->length;
    ok = file && fclose(file) == 0 && ok;
    if (!ok)
        perror(path);
    return ok;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: kiln-boot LIBRARY_FOLDER IMAGE\n", stderr);
        return 2;
    }
    Engine engine;
    if (!engine_open(&engine)) {
        perror("kiln-boot");
        return 1;
    }
    Boot boot = {.cx = engine.cx, .root = argv[1]};
    engine_run(&engine, build_image, &boot);
    int failures = boot.cx->loader->failures;
    if (failures)
        fprintf(stderr, "kiln-boot: %d of the library's statements failed\n", failures);
    bool ok = boot.is_saved && !failures && write_file(argv[2], &boot.image);
    text_free(&boot.image);
    engine_close(&engine);
    return !ok;
}
