#include "base/table.h"

#include "base/random.h"

struct wk_table_slot {
    uint64_t key;
    uint32_t value;
    bool used;
};

static wk_table_slot *slot_for(const wk_table *table, uint64_t key)
{
    const size_t mask = table->capacity - 1;
    /* With an address that no file can know, so that none can choose keys which all collide. */
    size_t i = (size_t)wk_mix(key ^ (uintptr_t)table->slots) & mask;
    while (table->slots[i].used && table->slots[i].key != key)
        i = (i + 1) & mask;
    return &table->slots[i];
}

uint32_t wk_table_get(const wk_table *table, uint64_t key)
{
    const wk_table_slot *slot = table->count ? slot_for(table, key) : NULL;
    return slot && slot->used ? slot->value : WK_NONE;
}

bool wk_table_reserve(wk_context *ctx, wk_table *table, size_t count)
{
    if (count <= table->capacity / 2)
        return true;
    wk_table larger = {.capacity = 16, .count = table->count};
    while (larger.capacity / 2 < count && larger.capacity <= SIZE_MAX / 2)
        larger.capacity *= 2;
    larger.slots = wk_alloc(ctx, larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].used)
            *slot_for(&larger, table->slots[i].key) = table->slots[i];
    *table = larger;
    return true;
}

uint32_t wk_table_add(wk_context *ctx, wk_table *table, uint64_t key, size_t value)
{
    if (!wk_table_reserve(ctx, table, table->count + 1))
        return WK_NONE;
    wk_table_slot *slot = slot_for(table, key);
    if (!slot->used) {
        *slot = (wk_table_slot){key, (uint32_t)value, true};
        table->count++;
    }
    return slot->value;
}
