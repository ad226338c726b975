// nvrtc.c: from CUDA C to a cubin or PTX. NVRTC is opened on first use, and stays loaded.
#include "device/cuda/nvrtc.h"

#include <dlfcn.h>

// Each returns an nvrtcResult, which is 0 on success.
#define NVRTC_FUNCTIONS(X)                                                                                             \
    X(Version, (int *major, int *minor))                                                                               \
    X(CreateProgram, (void **, const char *source, const char *name, int, const char *const *, const char *const *))   \
    X(DestroyProgram, (void **))                                                                                       \
    X(CompileProgram, (void *, int count, const char *const *options))                                                 \
    X(GetProgramLogSize, (void *, size_t *))                                                                           \
    X(GetProgramLog, (void *, char *))                                                                                 \
    X(GetCUBINSize, (void *, size_t *))                                                                                \
    X(GetCUBIN, (void *, char *))                                                                                      \
    X(GetPTXSize, (void *, size_t *))                                                                                  \
    X(GetPTX, (void *, char *))

typedef struct NvrtcFunctions {
#define AS_MEMBER(name, parameters) int(*name) parameters;
    NVRTC_FUNCTIONS(AS_MEMBER)
#undef AS_MEMBER
} NvrtcFunctions;

// The first versions whose headers are known to list these options.
enum { HAS_MINIMAL = 12040, HAS_NO_CACHE = 12090 };

static void *find_library(void)
{
    const char *chosen = getenv("KILN_NVRTC");
    if (chosen && *chosen)
        return dlopen(chosen, RTLD_LAZY);
    const char *roots[] = {getenv("CUDA_HOME"), getenv("CUDA_PATH"), "", "/usr/local/cuda", "/opt/cuda"};
    const char *names[] = {"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so"};
    Text path = {0};
    void *library = NULL;
    for (int root = 0; root < COUNT_OF(roots); root++) {
        for (int name = 0; roots[root] && !library && name < COUNT_OF(names); name++) {
            text_clear(&path);
            text_format(&path, "%s%s%s", roots[root], *roots[root] ? "/lib64/" : "", names[name]);
            library = dlopen(path.data, RTLD_LAZY);
        }
    }
    text_free(&path);
    return library;
}

bool nvrtc_open(Nvrtc *nvrtc)
{
    if (nvrtc->functions)
        return true;
    void *library = find_library();
    NvrtcFunctions functions;
    int major, minor;
#define AS_LOOKUP(name, parameters) &&(functions.name = (int(*) parameters)dlsym(library, "nvrtc" #name))
    if (!(library NVRTC_FUNCTIONS(AS_LOOKUP)) || functions.Version(&major, &minor) != 0)
        return false;
#undef AS_LOOKUP
    nvrtc->functions = memcpy(mem_alloc(sizeof functions), &functions, sizeof functions);
    nvrtc->version = 1000 * major + 10 * minor;
    return true;
}

// Options are kept as one string, separated by spaces, which none of them contains.
static void write_options(Text *out, const Nvrtc *nvrtc, const KernelSource *source, int capability)
{
    const CompileOptions *options = &source->options;
    text_format(out, "--gpu-architecture=sm_%d --device-as-default-execution-space --device-int128 --disable-warnings",
                capability);
    text_format(out, " --generate-line-info -DKILN_SCRATCH_BYTES=%d -DKILN_LAUNCH_BOUNDS=", options->scratch_bytes);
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

static bool fetch(void *program, int (*get_size)(void *, size_t *), int (*get)(void *, char *), Text *out)
{
    size_t size;
    if (get_size(program, &size) != 0)
        return false;
    char *bytes = mem_alloc(size + 1);
    bool ok = get(program, bytes) == 0;
    text_add_bytes(out, bytes, ok ? size : 0);
    free(bytes);
    return ok;
}

static bool run_compiler(const NvrtcFunctions *api, const char *source, char *options, bool wants_ptx, Text *out,
                         Text *error)
{
    VEC(const char *) words = {0};
    for (char *rest, *word = strtok_r(options, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        vec_push(&words, word);
    void *program = NULL;
    bool ok = api->CreateProgram(&program, source, "kernel.cu", 0, NULL, NULL) == 0 &&
              api->CompileProgram(program, words.count, words.items) == 0 &&
              (wants_ptx ? fetch(program, api->GetPTXSize, api->GetPTX, out)
                         : fetch(program, api->GetCUBINSize, api->GetCUBIN, out));
    if (!ok)
        text_add(error, "NVRTC could not compile the kernel:\n");
    if (!ok && program)
        fetch(program, api->GetProgramLogSize, api->GetProgramLog, error);
    if (program)
        api->DestroyProgram(&program);
    vec_free(&words);
    return ok;
}

bool nvrtc_compile(Nvrtc *nvrtc, const KernelSource *source, int capability, bool wants_ptx, Text *out, Text *error)
{
    if (!nvrtc_open(nvrtc)) {
        text_add(error, "NVRTC (libnvrtc.so, version 12 or later) was not found, and GPU kernels are compiled with it. "
                        "Install the CUDA toolkit, or set KILN_NVRTC to the library's path");
        return false;
    }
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
