#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

struct wk_arena_block {
    _Alignas(16) wk_arena_block *next;
    wk_arena_block *previous;
    size_t size; /* with this header */
};

enum {
    ALIGNMENT = 16,
    SHARED_BLOCK_SIZE = 32 * 1024,
    /* Larger requests get a block each, so at most an eighth of a shared block goes unused. */
    LARGEST_SHARED = SHARED_BLOCK_SIZE / 8
};

static bool is_shared(size_t size)
{
#ifdef WK_SANITIZE
    (void)size;
    return false; /* AddressSanitizer sees an overrun only at the end of a block */
#else
    return size <= LARGEST_SHARED;
#endif
}

static bool may_allocate(wk_budget *budget)
{
    return budget->allocation_limit == 0 ||
           atomic_fetch_add(&budget->allocations, 1) < budget->allocation_limit;
}

static bool charge(wk_budget *budget, size_t size)
{
    size_t used = atomic_load(&budget->used);
    do {
        if (size > budget->limit - used)
            return false;
    } while (!atomic_compare_exchange_weak(&budget->used, &used, used + size));

    size_t peak = atomic_load(&budget->peak);
    while (peak < used + size && !atomic_compare_exchange_weak(&budget->peak, &peak, used + size))
        continue;
    return true;
}

/* Enlarges `block`, or makes a new one at the head of the list if it is NULL. */
static void *resize_block(wk_arena *arena, wk_arena_block *block, size_t payload)
{
    if (payload > SIZE_MAX - sizeof *block)
        return NULL;
    const wk_arena_block before = block ? *block : (wk_arena_block){.next = arena->blocks};
    const size_t size = payload + sizeof *block;
    if (size <= before.size) /* an array that was cut short, and now grows again */
        return block + 1;
    if (!charge(arena->budget, size - before.size))
        return NULL;

    wk_arena_block *resized = realloc(block, size);
    if (!resized) {
        atomic_fetch_sub(&arena->budget->used, size - before.size);
        return NULL;
    }
    *resized = (wk_arena_block){before.next, before.previous, size};
    *(before.next ? &before.next->previous : &arena->oldest) = resized;
    *(before.previous ? &before.previous->next : &arena->blocks) = resized;
    return resized + 1;
}

void *wk_arena_take(wk_arena *arena, size_t size)
{
    if (!may_allocate(arena->budget))
        return NULL;
    if (!is_shared(size))
        return resize_block(arena, NULL, size);

    const size_t padded = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (!arena->spare || padded > arena->spare_size) {
        uint8_t *fresh = resize_block(arena, NULL, SHARED_BLOCK_SIZE);
        if (!fresh)
            return NULL;
        arena->spare = fresh;
        arena->spare_size = SHARED_BLOCK_SIZE;
    }
    void *memory = arena->spare;
    arena->spare += padded;
    arena->spare_size -= padded;
    return memory;
}

void *wk_arena_grow(wk_arena *arena, void *old, size_t old_size, size_t size)
{
    if (old && !is_shared(old_size))
        return may_allocate(arena->budget) ? resize_block(arena, (wk_arena_block *)old - 1, size)
                                           : NULL;
    void *memory = wk_arena_take(arena, size);
    if (memory && old)
        memcpy(memory, old, old_size);
    return memory;
}

void wk_arena_adopt(wk_arena *arena, wk_arena *from)
{
    if (!from->blocks)
        return;
    from->oldest->next = arena->blocks;
    *(arena->blocks ? &arena->blocks->previous : &arena->oldest) = from->oldest;
    arena->blocks = from->blocks;
    *from = (wk_arena){.budget = from->budget};
}

void wk_arena_release(wk_arena *arena)
{
    size_t freed = 0;
    for (wk_arena_block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        freed += block->size;
        free(block);
    }
    atomic_fetch_sub(&arena->budget->used, freed);
    *arena = (wk_arena){.budget = arena->budget};
}
