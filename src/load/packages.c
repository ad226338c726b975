// packages.c: finding and starting packages.
//
// A bundled package is evaluated when the library is built. It then gets a start-up
// list: the modules, its dependencies' first, whose __init__ a program that loads it
// has to call. A user's package is evaluated from its source when it is first named.
#include "load/load.h"
#include "object/error.h"

static Binding *startup_binding(Context *cx, Module *package)
{
    return module_binding(cx, package, symbol_of(cx, "#startup"));
}

Module *package_find(Context *cx, Symbol *name)
{
    Value package = module_binding(cx, cx->loader->packages, name)->value;
    return package.type == cx->types.Module ? package.module : NULL;
}

static Module *eval_package(Context *cx, Symbol *name, const char *path)
{
    Loader *loader = cx->loader;
    Loader outer = *loader;
    loader->current_path = NULL;
    loader->open_modules = 0;
    memset(&loader->unstarted, 0, sizeof loader->unstarted);
    if (cx->base)
        module_use(cx, loader->packages, cx->base); // for macros in front of `module`
    Value result = load_file(cx, loader->packages, path);
    vec_free(&loader->unstarted);
    loader->unstarted = outer.unstarted;
    loader->open_modules = outer.open_modules;
    loader->current_path = outer.current_path;

    if (!result.type) {
        module_binding(cx, loader->packages, name)->value = NO_VALUE; // so that half a package is never used
        return NULL;
    }
    release(cx, result);
    Module *package = package_find(cx, name);
    if (!package)
        throw_error(cx, "%s does not define the module `%s`", path, name->text);
    return package;
}

static Module *build_bundled(Context *cx, Symbol *name)
{
    Loader *loader = cx->loader;
    Text path = {0};
    text_format(&path, "%s/%s/%s.jl", loader->library_root, name->text, name->text);
    Value outer_list = loader->startup_list;
    loader->startup_list = vector_new(cx, NULL, 0);
    Module *package = eval_package(cx, name, path.data);
    if (package)
        binding_define_const(cx, startup_binding(cx, package), loader->startup_list);
    release(cx, loader->startup_list);
    loader->startup_list = outer_list;
    text_free(&path);
    return package;
}

static Module *load_users_package(Context *cx, Symbol *name)
{
    Value symbol = value_symbol(cx, name);
    Value path = call_base(cx, "package_source", &symbol, 1); // which explains why there is none
    Module *package = path.type ? eval_package(cx, name, string_data(path)->bytes) : NULL;
    release(cx, path);
    return package;
}

static bool start_package(Context *cx, Module *package)
{
    Loader *loader = cx->loader;
    Value list = startup_binding(cx, package)->value;
    for (int i = 0; list.type && i < vector_length(list); i++) {
        Value each = vector_items(list)[i];
        if (cx->is_building_library) {
            if (loader->startup_list.type)
                vector_push(cx, loader->startup_list, each);
        } else if (!map_get(&loader->started, each.module)) {
            map_put(&loader->started, each.module, each.module);
            if (!module_start(cx, each.module)) {
                map_remove(&loader->started, each.module);
                return false;
            }
        }
    }
    return true;
}

// Notes that a program has asked for the package. Only a user's package can have extensions that were waiting for it.
static bool announce(Context *cx, Symbol *name, bool is_users)
{
    if (cx->is_building_library || name == cx->base->name || map_get(&cx->loader->started, name))
        return true;
    map_put(&cx->loader->started, name, name);
    Value symbol = value_symbol(cx, name);
    vector_push(cx, module_get(cx, cx->base, "loaded_packages"), symbol);
    if (!is_users && vector_length(module_get(cx, cx->base, "known_extensions")) == 0)
        return true;
    return call_base(cx, "load_extensions", &symbol, 1).type;
}

Module *package_require(Context *cx, Symbol *name)
{
    if (name == cx->core->name)
        return cx->core;
    if (name == cx->main->name)
        return cx->main;
    Module *package = package_find(cx, name);
    if (package && !cx->is_building_library && !startup_binding(cx, package)->value.type)
        return package; // a user's, which may still be loading
    bool is_new = !package;
    if (is_new)
        package = cx->is_building_library ? build_bundled(cx, name) : load_users_package(cx, name);
    return package && start_package(cx, package) && announce(cx, name, is_new) ? package : NULL;
}
