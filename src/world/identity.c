#include "world/identity.h"

#include "base/text.h"
#include "world/scene.h"

const char *wk_after(const char *text, const char *prefix)
{
    const size_t length = strlen(prefix);
    return text && strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

static const char *at_word_end(const char *text)
{
    return text && (*text == '\0' || *text == '_') ? text : NULL;
}

const char *wk_after_number(const char *text, unsigned base, uint64_t *number)
{
    const size_t fewest = base == 16 ? 8 : 1, most = base == 16 ? 16 : 10;
    size_t count = 0;
    uint64_t value = 0;
    for (; text && count < most && (unsigned)wk_hex_digit(text[count]) < base; count++)
        value = value * base + (unsigned)wk_hex_digit(text[count]);
    if (!text || count < fewest || !at_word_end(text + count))
        return NULL;
    *number = value;
    return text + count;
}

static const char *next_word(const char *word)
{
    const char *end = strchr(word, '_');
    return end ? end + 1 : NULL;
}

const char *wk_number_in_name(const char *name, const char *key, unsigned base, uint64_t *number)
{
    const char *found = NULL;
    for (const char *word = name; word; word = next_word(word)) {
        const char *rest = wk_after_number(wk_after(word, key), base, number);
        found = rest ? rest : found;
    }
    return found;
}

bool wk_is_default_material(const char *name)
{
    return at_word_end(wk_after(name, WK_DEFAULT_MATERIAL_NAME)) != NULL;
}

uint32_t wk_surface_of_name(const char *name)
{
    uint64_t surface = 0;
    return wk_number_in_name(name, "surface_", 10, &surface) && surface < WK_NONE
               ? (uint32_t)surface
               : WK_NONE;
}

/* The layer whose name is the word at `*text`, which is stepped over; or 0. */
static wk_layer take_layer(const char **text)
{
    for (unsigned layer = 1; layer < 1U << WK_LAYER_COUNT; layer <<= 1) {
        const char *rest = at_word_end(wk_after(*text, wk_layer_name((wk_layer)layer)));
        if (rest) {
            *text = rest;
            return (wk_layer)layer;
        }
    }
    return 0;
}

/* `rest` follows "unit7_". */
static wk_identity within_unit(const char *rest, int64_t unit)
{
    uint64_t number = WK_NONE;
    const wk_layer layer = take_layer(&rest);
    if (!layer)
        return (wk_identity){0, unit, WK_NONE, false};
    /* We write no leading zeros: "_001" is an editor's. */
    const char *digits = wk_after(rest, "_");
    const bool is_ours = digits && (digits[0] != '0' || at_word_end(digits + 1));
    const char *end = is_ours ? wk_after_number(digits, 10, &number) : NULL;
    end = end ? end : wk_after(rest, "_mesh");
    return (wk_identity){layer, unit, number < WK_NONE ? (uint32_t)number : WK_NONE,
                         *(end ? end : rest) != '\0'};
}

/* Of the names that have no unit in them. */
static wk_layer layer_without_unit(const char *name)
{
    uint64_t number;
    if (wk_after_number(wk_after(name, "zone_"), 10, &number))
        return WK_LAYER_ZONES;
    if (wk_after(wk_after_number(wk_after(name, "part"), 10, &number), "_collision_mesh"))
        return WK_LAYER_COLLISION;
    const wk_layer layer = take_layer(&name);
    return at_word_end(wk_after(name, "_layer")) ? layer : 0;
}

wk_identity wk_identity_of(const char *name)
{
    uint64_t unit = 0;
    const char *rest = wk_after(wk_number_in_name(name, "unit", 10, &unit), "_");
    return rest ? within_unit(rest, (int64_t)unit)
                : (wk_identity){layer_without_unit(name), WK_NO_UNIT, WK_NONE, false};
}

bool wk_is_excerpt_name(const char *name)
{
    return at_word_end(wk_after(strstr(name, WK_EXCERPT_MARK), WK_EXCERPT_MARK)) &&
           wk_identity_of(name).layer == WK_LAYER_RENDER;
}

static const char *after_coordinate(const char *text, float *value)
{
    const char *negated = wk_after(text, "m");
    uint64_t metres = 0;
    const char *rest = wk_after_number(negated ? negated : text, 10, &metres);
    *value = negated ? -(float)metres : (float)metres;
    return rest;
}

const char *wk_offset_of_name(const char *name, wk_point *offset)
{
    const char *rest = after_coordinate(wk_after(name, "recentred_x"), &offset->x);
    return after_coordinate(wk_after(rest, "_z"), &offset->z);
}
