// shadow.h: for each piece of memory, the accesses that a later one could race with.
#pragma once

#include "support/table.h"

typedef struct {
    uint32_t block, time;
    uint32_t thread : 10;
    uint32_t place : 22; // 0 if there is no access here
} Access;

// Two of a kind stand for all: the latest, and the one that is hardest to be ordered after as well.
typedef struct {
    Access latest, other;
} Accesses;

// What few cells need.
typedef struct {
    Access other_store;   // of the value that the latest store wrote
    Accesses overwritten; // the stores of the value before that
    Accesses atomics;
} Rare;

typedef struct {
    Access store;
    Accesses loads;
    uint32_t rare; // its place in Shadow.rare, from 1; or 0
} Cell;

enum { PAGE_BYTES = 1024, RECENT_PAGES = 64 };

// A cell covers 2^shift bytes: as many as every access to the page has covered.
typedef struct {
    uintptr_t number;
    int shift;
    Cell *cells;
} Page;

// {0} is an empty one.
typedef struct {
    Map pages;
    Page *recent[RECENT_PAGES];
    VEC(Rare) rare;
} Shadow;

// The cell that starts at `address`. `*size` has the bytes that are wanted, and receives those that it covers.
Cell *shadow_cell(Shadow *shadow, uintptr_t address, size_t *size);
Rare *shadow_rare(Shadow *shadow, Cell *cell); // made if need be; good until the next is made
void shadow_free(Shadow *shadow);              // leaves it empty
