// nvrtc.c: from CUDA C to a cubin or PTX. NVRTC is opened on first use, and stays loaded.
#include "device/cuda/nvrtc.h"

#include <dlfcn.h>

typedef struct NvrtcFunctions {
#define AS_MEMBER(result, name, parameters) result(*name) parameters;
    NVRTC_FUNCTIONS(AS_MEMBER)
#undef AS_MEMBER
} NvrtcFunctions;

// Kiln's oldest version, and the first whose headers are known to list these options.
enum { OLDEST = 12000, HAS_MINIMAL = 12040, HAS_NO_CACHE = 12090 };

// A driver loads the code of any NVRTC up to its own major version.
static bool suits_driver(const Nvrtc *nvrtc, int major)
{
    return !nvrtc->driver_version || major <= nvrtc->driver_version / 1000;
}

static void *find_library(const Nvrtc *nvrtc)
{
    const char *chosen = getenv("KILN_NVRTC");
    if (chosen && *chosen)
        return dlopen(chosen, RTLD_LAZY);
    const char *roots[] = {getenv("CUDA_HOME"), getenv("CUDA_PATH"), "", "/usr/local/cuda", "/opt/cuda"};
    const char *names[] = {"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so"};
    Text path = {0};
    void *library = NULL;
    for (int root = 0; root < COUNT_OF(roots); root++) {
        for (int name = !suits_driver(nvrtc, 13); roots[root] && !library && name < COUNT_OF(names); name++) {
            text_clear(&path);
            text_format(&path, "%s%s%s", roots[root], *roots[root] ? "/lib64/" : "", names[name]);
            library = dlopen(path.data, RTLD_LAZY);
        }
    }
    text_free(&path);
    return library;
}

// The version is read first, since an old library also lacks functions.
static bool read_library(Nvrtc *nvrtc, NvrtcFunctions *api, Text *reason)
{
    void *library = find_library(nvrtc);
    int major, minor;
    if (!library || !(api->Version = (int (*)(int *, int *))dlsym(library, "nvrtcVersion")) ||
        api->Version(&major, &minor) != 0) {
        text_add(reason, "NVRTC (libnvrtc.so), which compiles GPU kernels, was not found");
        return false;
    }
    nvrtc->version = 1000 * major + 10 * minor;
#define AS_LOOKUP(result, name, parameters) &&(api->name = (result(*) parameters)dlsym(library, "nvrtc" #name))
    if (!(nvrtc->version >= OLDEST NVRTC_FUNCTIONS(AS_LOOKUP)))
        text_format(reason, "NVRTC %d.%d is too old, or incomplete", major, minor);
#undef AS_LOOKUP
    else if (!suits_driver(nvrtc, major))
        text_format(reason, "NVRTC %d.%d is too new for the driver", major, minor);
    else
        return true;
    return false;
}

bool nvrtc_open(Nvrtc *nvrtc, Text *reason)
{
    NvrtcFunctions api;
    if (nvrtc->functions)
        return true;
    if (read_library(nvrtc, &api, reason)) {
        nvrtc->functions = memcpy(mem_alloc(sizeof api), &api, sizeof api);
        return true;
    }
    text_format(reason, ": install the toolkit of CUDA 12%s, or set KILN_NVRTC to its libnvrtc.so",
                suits_driver(nvrtc, 13) ? " or later" : "");
    return false;
}

int nvrtc_nearest_target(const Nvrtc *nvrtc, int capability)
{
    int count = 0, nearest = 0;
    nvrtc->functions->GetNumSupportedArchs(&count);
    int *known = mem_alloc((size_t)count * sizeof *known); // in ascending order
    nvrtc->functions->GetSupportedArchs(known);
    for (int i = 0; i < count && known[i] <= capability; i++)
        nearest = known[i];
    free(known);
    return nearest;
}

// Options are kept as one string, separated by spaces, which none of them contains.
static void write_options(Text *out, const Nvrtc *nvrtc, const KernelSource *source, int capability)
{
    const CompileOptions *options = &source->options;
    text_format(out, "--gpu-architecture=sm_%d --device-as-default-execution-space --device-int128 --disable-warnings",
                capability);
    if (!source->is_recursive || nvrtc->version > OLDEST) // with both, 12.0 crashes for sm_90
        text_add(out, " --generate-line-info");
    text_format(out, " -DKILN_SCRATCH_BYTES=%d -DKILN_LAUNCH_BOUNDS=", options->scratch_bytes);
    if (options->max_threads && options->blocks_per_processor)
        text_format(out, "__launch_bounds__(%d,%d)", options->max_threads, options->blocks_per_processor);
    else if (options->max_threads)
        text_format(out, "__launch_bounds__(%d)", options->max_threads);
    if (options->max_registers)
        text_format(out, " --maxrregcount=%d", options->max_registers);
    if (source->is_recursive)
        text_add(out, " -DKILN_IS_RECURSIVE");
    if (options->fast_math)
        text_add(out, " --use_fast_math");
    if (nvrtc->version >= HAS_MINIMAL)
        text_add(out, " --minimal");
    if (nvrtc->version >= HAS_NO_CACHE) // its own cache would open the driver
        text_add(out, " --no-cache");
}

static int fetch(void *program, int (*get_size)(void *, size_t *), int (*get)(void *, char *), Text *out)
{
    size_t size;
    int status = get_size(program, &size);
    if (status != 0)
        return status;
    char *bytes = mem_alloc(size + 1);
    status = get(program, bytes);
    text_add_bytes(out, bytes, status == 0 ? size : 0);
    free(bytes);
    return status;
}

// NVRTC copies the names of files into PTX without escaping them, so their quotes and backslashes become `_`.
static char *with_plain_file_names(const char *source)
{
    char *copy = mem_string(source);
    for (char *at = copy; (at = strstr(at, "\n#line "));)
        for (at++; *at && *at != '\n'; at++)
            if (strncmp(at, "\\042", 4) == 0 || strncmp(at, "\\134", 4) == 0)
                at[1] = '1', at[2] = '3', at[3] = '7';
    return copy;
}

static bool run_compiler(const NvrtcFunctions *api, const char *source, char *options, bool wants_ptx, Text *out,
                         Text *error)
{
    VEC(const char *) words = {0};
    for (char *rest, *word = strtok_r(options, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        vec_push(&words, word);
    void *program = NULL;
    char *text = with_plain_file_names(source);
    int status = api->CreateProgram(&program, text, "kernel.cu", 0, NULL, NULL);
    free(text);
    if (status == 0)
        status = api->CompileProgram(program, words.count, words.items);
    if (status == 0)
        status = wants_ptx ? fetch(program, api->GetPTXSize, api->GetPTX, out)
                           : fetch(program, api->GetCUBINSize, api->GetCUBIN, out);
    if (status != 0)
        text_format(error, "NVRTC could not compile the kernel (%s):\n", api->GetErrorString(status));
    if (status != 0 && program)
        fetch(program, api->GetProgramLogSize, api->GetProgramLog, error);
    if (program)
        api->DestroyProgram(&program);
    vec_free(&words);
    return status == 0;
}

static bool knows_target(const Nvrtc *nvrtc, int capability, Text *error)
{
    int nearest = nvrtc_nearest_target(nvrtc, capability);
    if (nearest != capability)
        text_format(error, "NVRTC %d.%d cannot compile for sm_%d: set KILN_NVRTC to %s libnvrtc.so",
                    nvrtc->version / 1000, nvrtc->version % 1000 / 10, capability, nearest ? "a newer" : "an older");
    return nearest == capability;
}

bool nvrtc_compile(Nvrtc *nvrtc, const KernelSource *source, int capability, bool wants_ptx, Text *out, Text *error)
{
    if (!nvrtc_open(nvrtc, error) || !knows_target(nvrtc, capability, error))
        return false;
    Text options = {0};
    write_options(&options, nvrtc, source, capability);
    CacheKey key = {(uint64_t)nvrtc->version, wants_ptx};
    cache_key_add_string(&key, source->source);
    cache_key_add_string(&key, options.data);
    bool ok = cache_read(&nvrtc->cache, key, out);
    if (!ok) {
        text_clear(out);
        ok = run_compiler(nvrtc->functions, source->source, options.data, wants_ptx, out, error);
        if (ok)
            cache_write(&nvrtc->cache, key, out->data, out->length);
    }
    text_free(&options);
    return ok;
}

void nvrtc_warm_up(Nvrtc *nvrtc)
{
    enum { ANY_CAPABILITY = 80 };
    Text options = {0}, discarded = {0};
    write_options(&options, nvrtc, &(KernelSource){0}, ANY_CAPABILITY);
    run_compiler(nvrtc->functions, "__global__ void k(float *x) { x[threadIdx.x] = 1; }", options.data, false,
                 &discarded, &discarded);
    text_free(&options);
    text_free(&discarded);
}

void nvrtc_close(Nvrtc *nvrtc)
{
    cache_close(&nvrtc->cache);
    free(nvrtc->functions);
    *nvrtc = (Nvrtc){0};
}
