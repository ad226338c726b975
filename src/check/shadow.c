// shadow.c: cells, in pages that are made on first use and cut finer when a narrower access comes.
#include "check/shadow.h"

enum { WIDEST_CELL = 16 };

static Page *find_page(Shadow *shadow, uintptr_t number, int shift)
{
    const void *key = (const void *)((number + 1) * PAGE_BYTES);
    Page *page = map_get(&shadow->pages, key);
    if (!page) {
        page = mem_alloc(sizeof *page);
        *page = (Page){number, shift, mem_alloc((PAGE_BYTES >> shift) * sizeof(Cell))};
        map_put(&shadow->pages, key, page);
    }
    return page;
}

static void cut_finer(Shadow *shadow, Page *page, int shift)
{
    int count = PAGE_BYTES >> shift, parts = 1 << (page->shift - shift);
    Cell *cells = mem_alloc((size_t)count * sizeof *cells);
    for (int i = 0; i < count; i++) {
        cells[i] = page->cells[i / parts];
        if (cells[i].rare && i % parts) {
            vec_push(&shadow->rare, shadow->rare.items[cells[i].rare - 1]);
            cells[i].rare = (uint32_t)shadow->rare.count;
        }
    }
    free(page->cells);
    page->cells = cells;
    page->shift = shift;
}

Cell *shadow_cell(Shadow *shadow, uintptr_t address, size_t *size)
{
    uintptr_t number = address / PAGE_BYTES;
    int shift = __builtin_ctzll(address | *size | WIDEST_CELL);
    Page **recent = &shadow->recent[hash_mix(0, number) % RECENT_PAGES];
    if (!*recent || (*recent)->number != number)
        *recent = find_page(shadow, number, shift);
    Page *page = *recent;
    if (UNLIKELY(shift < page->shift))
        cut_finer(shadow, page, shift);
    *size = (size_t)1 << page->shift;
    return &page->cells[address % PAGE_BYTES >> page->shift];
}

Rare *shadow_rare(Shadow *shadow, Cell *cell)
{
    if (!cell->rare) {
        vec_push(&shadow->rare, (Rare){0});
        cell->rare = (uint32_t)shadow->rare.count;
    }
    return &shadow->rare.items[cell->rare - 1];
}

void shadow_free(Shadow *shadow)
{
    if (!shadow->pages.count)
        return;
    map_each(Page, page, &shadow->pages) {
        free(page->cells);
        free(page);
    }
    map_free(&shadow->pages);
    vec_free(&shadow->rare);
    *shadow = (Shadow){0};
}
