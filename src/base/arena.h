/* Memory that is freed all at once, under a limit that several arenas share. */
#ifndef WK_BASE_ARENA_H
#define WK_BASE_ARENA_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Safe to draw on from several threads. */
typedef struct wk_budget {
    size_t limit;
    size_t allocation_limit; /* 0 means none */
    atomic_size_t used, peak, allocations;
} wk_budget;

typedef struct wk_arena_block wk_arena_block;

/* For one thread at a time. It is ready once `budget` is set and the rest zeroed. */
typedef struct wk_arena {
    wk_budget *budget;
    wk_arena_block *blocks, *oldest;
    uint8_t *spare; /* the unused end of the newest shared block */
    size_t spare_size;
} wk_arena;

/* Uninitialised and aligned for any type. NULL only on failure, also for a size of 0. */
void *wk_arena_take(wk_arena *arena, size_t size);

/* Like realloc(). `old` is NULL, or was taken from this arena with `old_size` or more. */
void *wk_arena_grow(wk_arena *arena, void *old, size_t old_size, size_t size);

/* Hands all memory of `from` over to `arena`. */
void wk_arena_adopt(wk_arena *arena, wk_arena *from);

/* Frees everything; the arena can be used again. */
void wk_arena_release(wk_arena *arena);

#endif
