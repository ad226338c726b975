// cc.c: from C text to a loaded shared object. No shell is involved, and the text travels in a file.
#include "device/cpu/cc.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

struct CompileJob {
    Compiler *cc;
    CacheKey key;
    void *library; // set at once if the cache had it
    pid_t process; // 0 unless it is running
    int status;    // from waitpid
    pid_t parent;  // of that process
    char *source;
    const char *const *flags;
    Text source_path, output_path, log_path, error;
};

static const char *compiler_name(void)
{
    const char *name = getenv("KILN_CC");
    return name && *name ? name : "cc";
}

static char *find_program(const char *name)
{
    if (strchr(name, '/'))
        return access(name, X_OK) == 0 ? mem_string(name) : NULL;
    Text path = {0};
    for (const char *folder = getenv("PATH") ? getenv("PATH") : "/usr/bin:/bin"; *folder;) {
        int length = (int)strcspn(folder, ":");
        text_clear(&path);
        text_format(&path, "%.*s/%s", length, folder, name);
        if (length && access(path.data, X_OK) == 0)
            return path.data;
        folder += length + (folder[length] == ':');
    }
    text_free(&path);
    return NULL;
}

// Code is built with -march=native, and a home folder may be shared between machines.
static void add_processor(CacheKey *key)
{
#ifdef __x86_64__
    unsigned words[8] = {0};
    __get_cpuid(1, &words[0], &words[1], &words[2], &words[3]);
    words[1] = 0; // says which core is asking
    __get_cpuid_count(7, 0, &words[4], &words[5], &words[6], &words[7]);
#else
    unsigned long words[] = {getauxval(AT_HWCAP), getauxval(AT_HWCAP2)};
#endif
    cache_key_add(key, words, sizeof words);
}

// The compiler's file stands for its version, which would take a process to ask for.
bool cc_is_available(Compiler *cc)
{
    if (cc->path)
        return true;
    struct stat status;
    cc->path = find_program(compiler_name());
    if (!cc->path)
        return false;
    if (stat(cc->path, &status) == 0)
        cache_key_add(&cc->identity, (int64_t[]){status.st_size, status.st_mtime}, 2 * sizeof(int64_t));
    cache_key_add_string(&cc->identity, cc->path);
    add_processor(&cc->identity);
    return true;
}

static void *load_cached(CompileJob *job)
{
    Text contents = {0}, path = {0};
    void *library = NULL;
    if (cache_read(&job->cc->cache, job->key, &contents) && cache_entry_path(&job->cc->cache, job->key, &path))
        library = dlopen(path.data, RTLD_NOW | RTLD_LOCAL);
    text_free(&contents);
    text_free(&path);
    return library;
}

// The compiler gets a process group of its own, so that Ctrl-C spares it and cc_cancel reaches its children.
static int spawn(CompileJob *job, const char *const *arguments)
{
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, job->log_path.data, O_WRONLY | O_CREAT | O_EXCL, 0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int error = posix_spawn(&job->process, arguments[0], &files, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

static void run_compiler(CompileJob *job)
{
    VEC(const char *) arguments = {0};
    vec_push(&arguments, job->cc->path);
    for (const char *const *flag = job->flags; *flag; flag++)
        vec_push(&arguments, *flag);
    // Leaving out libc and its start files shortens the link; the process has them loaded already.
    const char *rest[] = {"-pipe", "-fPIC", "-shared", "-nostdlib", "-o", job->output_path.data, job->source_path.data,
                          "-lm",   "-lgcc", NULL};
    for (int i = 0; i < COUNT_OF(rest); i++)
        vec_push(&arguments, rest[i]);
    int error = spawn(job, arguments.items);
    if (error) {
        job->process = 0;
        text_format(&job->error, "the C compiler `%s` could not be started: %s", job->cc->path, strerror(error));
    }
    vec_free(&arguments);
}

static void begin_work(CompileJob *job)
{
    Cache *cache = &job->cc->cache;
    job->parent = getpid();
    if (cache_work_path(cache, ".c", &job->source_path) && cache_work_path(cache, ".so", &job->output_path) &&
        cache_work_path(cache, ".log", &job->log_path) &&
        cache_write_file(job->source_path.data, job->source, strlen(job->source)))
        run_compiler(job);
    else
        text_format(&job->error, "compiled code could not be stored (%s). Set KILN_CACHE_DIR to a folder of your own",
                    strerror(errno));
}

// After a fork the compiler and its files are still the parent's. True if the job has had to let go of them.
static bool leave_to_parent(CompileJob *job)
{
    if (!job->parent || job->parent == getpid())
        return false;
    job->process = job->parent = job->status = 0;
    text_clear(&job->source_path);
    text_clear(&job->output_path);
    text_clear(&job->log_path);
    text_clear(&job->error);
    return true;
}

CompileJob *cc_start(Compiler *cc, const char *source, const char *const *flags)
{
    CompileJob *job = mem_alloc(sizeof *job);
    job->cc = cc;
    if (!cc_is_available(cc)) {
        text_format(&job->error,
                    "the C compiler `%s` was not found, and kernels need it to run on the CPU. Install one (on Debian: "
                    "apt install gcc), or set KILN_CC to its path",
                    compiler_name());
        return job;
    }
    job->key = cc->identity;
    cache_key_add_string(&job->key, source);
    for (const char *const *flag = flags; *flag; flag++)
        cache_key_add_string(&job->key, *flag);
    if ((job->library = load_cached(job)))
        return job;
    job->source = mem_string(source);
    job->flags = flags;
    begin_work(job);
    return job;
}

// If the embedding program reaps children itself, the status is lost, and the output file alone tells.
static void reap(CompileJob *job, int options)
{
    if (leave_to_parent(job))
        begin_work(job);
    while (job->process) {
        int status = 0;
        pid_t ended = waitpid(job->process, &status, options);
        if (ended == 0)
            return;
        if (ended > 0 || errno != EINTR) {
            job->process = 0;
            job->status = status;
        }
    }
}

bool cc_is_done(CompileJob *job)
{
    reap(job, WNOHANG);
    return !job->process;
}

static void load_output(CompileJob *job)
{
    Text contents = {0};
    if (WIFSIGNALED(job->status)) {
        text_format(&job->error, "the C compiler `%s` was ended by a signal: %s", job->cc->path,
                    strsignal(WTERMSIG(job->status)));
    } else if (job->status || !text_read_file(&contents, job->output_path.data)) {
        text_format(&job->error, "the C compiler `%s` failed:\n", job->cc->path);
        text_read_file(&job->error, job->log_path.data);
    } else if ((job->library = dlopen(job->output_path.data, RTLD_NOW | RTLD_LOCAL))) {
        cache_write(&job->cc->cache, job->key, contents.data, contents.length);
    } else {
        text_format(&job->error, "compiled code could not be loaded: %s", dlerror());
    }
    text_free(&contents);
}

static void job_free(CompileJob *job)
{
    Text *paths[] = {&job->source_path, &job->output_path, &job->log_path};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        if (paths[i]->length)
            unlink(paths[i]->data);
        text_free(paths[i]);
    }
    cache_end_work(&job->cc->cache);
    text_free(&job->error);
    free(job->source);
    free(job);
}

void *cc_finish(CompileJob *job, Text *error)
{
    reap(job, 0);
    if (!job->library && !job->error.length)
        load_output(job);
    void *library = job->library;
    if (!library)
        text_add(error, text_string(&job->error));
    job_free(job);
    return library;
}

void cc_cancel(CompileJob *job)
{
    leave_to_parent(job);
    if (job->process)
        kill(-job->process, SIGTERM);
    reap(job, 0);
    if (job->library)
        dlclose(job->library);
    job_free(job);
}

void cc_close(Compiler *cc)
{
    cache_close(&cc->cache);
    free(cc->path);
    *cc = (Compiler){0};
}
