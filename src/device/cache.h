// cache.h: compiled code on disk, found by a hash of everything that went into it.
#pragma once

#include "support/text.h"

// {0} is a cache that finds its folder on first use.
typedef struct {
    char *folder;
    bool is_temporary; // the usual folder was unusable; this one holds only work files, and goes with them
    unsigned work_files;
} Cache;

typedef struct {
    uint64_t low, high;
} CacheKey;

// Each part is mixed into the key, which starts as {0}.
void cache_key_add(CacheKey *key, const void *bytes, size_t size);
void cache_key_add_string(CacheKey *key, const char *text);

// These two append a path, and are false if no folder can be written. A work file's name is new, and the caller's to
// create and remove.
bool cache_entry_path(Cache *cache, CacheKey key, Text *path);
bool cache_work_path(Cache *cache, const char *suffix, Text *path);
void cache_end_work(Cache *cache); // after removing work files

// Replaces `contents` by the entry's. False if it is absent or damaged.
bool cache_read(Cache *cache, CacheKey key, Text *contents);
// The entry's file is these bytes and then a checksum, so a shared object can be loaded where it lies.
bool cache_write(Cache *cache, CacheKey key, const void *bytes, size_t size);
void cache_close(Cache *cache);

// Creates a file that only its owner can read.
bool cache_write_file(const char *path, const void *bytes, size_t size);
