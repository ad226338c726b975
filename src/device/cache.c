// cache.c: compiled code on disk.
//
// Entries are run as code, so the folder must belong to the user and be closed to
// others' writes. They appear by rename and end in a checksum, so any of them may
// be deleted or damaged at any time. The least recently used go first.
#include "device/cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum { SIZE_LIMIT = 256 << 20, WRITES_PER_TRIM = 64, STALE_WORK_SECONDS = 3600 };

#define ENTRY_PREFIX "code-"
#define WORK_PREFIX "work-"

void cache_key_add(CacheKey *key, const void *bytes, size_t size)
{
    XXH128_hash_t part = XXH3_128bits(bytes, size);
    uint64_t words[] = {key->low, key->high, part.low64, part.high64};
    XXH128_hash_t mixed = XXH3_128bits(words, sizeof words);
    *key = (CacheKey){mixed.low64, mixed.high64};
}

void cache_key_add_string(CacheKey *key, const char *text)
{
    cache_key_add(key, text, strlen(text));
}

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool is_private_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH)) && access(path, W_OK) == 0;
}

static bool make_private_folder(char *path)
{
    if (is_private_folder(path))
        return true;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    mkdir(path, 0700);
    return is_private_folder(path);
}

static bool find_folder(Cache *cache)
{
    if (cache->folder) // it may have been deleted since
        return make_private_folder(cache->folder);
    Text path = {0};
    if (setting("KILN_CACHE_DIR"))
        text_add(&path, setting("KILN_CACHE_DIR"));
    else if (setting("XDG_CACHE_HOME"))
        text_format(&path, "%s/kiln", setting("XDG_CACHE_HOME"));
    else if (setting("HOME"))
        text_format(&path, "%s/.cache/kiln", setting("HOME"));
    cache->is_temporary = !path.length || !make_private_folder(path.data);
    if (cache->is_temporary) {
        text_clear(&path);
        text_format(&path, "%s/kiln-XXXXXX", setting("TMPDIR") ? setting("TMPDIR") : "/tmp");
    }
    // An absolute path survives the program's `cd`, and cannot be mistaken for a compiler's option.
    if (!cache->is_temporary || mkdtemp(path.data))
        cache->folder = realpath(path.data, NULL);
    text_free(&path);
    return cache->folder != NULL;
}

bool cache_entry_path(Cache *cache, CacheKey key, Text *path)
{
    if (!find_folder(cache) || cache->is_temporary) {
        cache_end_work(cache);
        return false;
    }
    text_format(path, "%s/" ENTRY_PREFIX "%016" PRIx64 "%016" PRIx64, cache->folder, key.high, key.low);
    return true;
}

bool cache_work_path(Cache *cache, const char *suffix, Text *path)
{
    if (!find_folder(cache))
        return false;
    struct timespec now; // process numbers repeat across containers that share a folder
    clock_gettime(CLOCK_REALTIME, &now);
    text_format(path, "%s/" WORK_PREFIX "%d-%lx-%u%s", cache->folder, (int)getpid(), now.tv_nsec, cache->work_files++,
                suffix);
    return true;
}

// The command ends without closing its caches.
void cache_end_work(Cache *cache)
{
    if (cache->folder && cache->is_temporary && rmdir(cache->folder) == 0) {
        free(cache->folder);
        cache->folder = NULL;
    }
}

static uint64_t checksum(CacheKey key, const void *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes, size, key.low);
}

static bool strip_checksum(CacheKey key, Text *contents)
{
    uint64_t stored;
    if (contents->length < sizeof stored)
        return false;
    contents->length -= sizeof stored;
    memcpy(&stored, contents->data + contents->length, sizeof stored);
    contents->data[contents->length] = '\0';
    return stored == checksum(key, contents->data, contents->length);
}

bool cache_read(Cache *cache, CacheKey key, Text *contents)
{
    Text path = {0};
    text_clear(contents);
    bool found =
        cache_entry_path(cache, key, &path) && text_read_file(contents, path.data) && strip_checksum(key, contents);
    if (found)
        utimensat(AT_FDCWD, path.data, NULL, 0);
    text_free(&path);
    return found;
}

typedef struct {
    char *name;
    time_t used;
    off_t size;
} CacheFile;

static int newest_first(const void *a, const void *b)
{
    time_t x = ((const CacheFile *)a)->used, y = ((const CacheFile *)b)->used;
    return (x < y) - (x > y);
}

static bool has_prefix(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

// Keeps the newest entries that fit, and drops the work files of processes that died.
static void trim(Cache *cache)
{
    off_t limit = SIZE_LIMIT;
    DIR *folder = opendir(cache->folder);
    if (!folder)
        return;
    VEC(CacheFile) files = {0};
    struct stat status;
    for (struct dirent *entry; (entry = readdir(folder));) {
        if (fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (has_prefix(entry->d_name, ENTRY_PREFIX))
            vec_push(&files, (CacheFile){mem_string(entry->d_name), status.st_mtime, status.st_size + 1});
        else if (has_prefix(entry->d_name, WORK_PREFIX) && time(NULL) - status.st_mtime > STALE_WORK_SECONDS)
            unlinkat(dirfd(folder), entry->d_name, 0);
    }
    if (files.count)
        qsort(files.items, (size_t)files.count, sizeof *files.items, newest_first);
    vec_each(file, &files) {
        if ((limit -= file.size) < 0)
            unlinkat(dirfd(folder), file.name, 0);
        free(file.name);
    }
    vec_free(&files);
    closedir(folder);
}

bool cache_write_file(const char *path, const void *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return false;
    size_t done = 0;
    while (done < size) {
        ssize_t written = write(file, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            break;
        done += (size_t)MAX_OF(written, 0);
    }
    return close(file) == 0 && done == size;
}

bool cache_write(Cache *cache, CacheKey key, const void *bytes, size_t size)
{
    Text work = {0}, entry = {0}, contents = {0};
    uint64_t sum = checksum(key, bytes, size);
    text_add_bytes(&contents, bytes, size);
    text_add_bytes(&contents, &sum, sizeof sum);
    bool ok = cache_entry_path(cache, key, &entry) && cache_work_path(cache, "", &work) &&
              cache_write_file(work.data, contents.data, contents.length) && rename(work.data, entry.data) == 0;
    if (!ok && work.length)
        unlink(work.data);
    if (ok && key.high % WRITES_PER_TRIM == 0)
        trim(cache);
    text_free(&work);
    text_free(&entry);
    text_free(&contents);
    return ok;
}

void cache_close(Cache *cache)
{
    cache_end_work(cache);
    free(cache->folder);
    *cache = (Cache){0};
}
