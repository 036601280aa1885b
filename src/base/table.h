/* A hash table from 64-bit keys to array indices. */
#ifndef WK_BASE_TABLE_H
#define WK_BASE_TABLE_H

#include "base/context.h"

typedef struct wk_table_slot wk_table_slot;

/* Zeroed, it is empty. Any number of threads may look up while none adds. */
typedef struct wk_table {
    wk_table_slot *slots;
    size_t capacity, count;
} wk_table;

/* The value of `key`, or WK_NONE. */
uint32_t wk_table_get(const wk_table *table, uint64_t key);

/* Returns the value that `key` has, after giving it `value` if it had none. WK_NONE on failure. */
uint32_t wk_table_add(wk_context *ctx, wk_table *table, uint64_t key, size_t value);

/* Makes room for `count` keys in all. A large table spends more on growing than on adding. */
bool wk_table_reserve(wk_context *ctx, wk_table *table, size_t count);

#endif
