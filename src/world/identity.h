/* Reading back what the names of an export say. Editors add ".001" or "_001" to a name, and some a
 * prefix or "_LOD0"; a name is therefore searched word by word, with _ between the words. */
#ifndef WK_WORLD_IDENTITY_H
#define WK_WORLD_IDENTITY_H

#include "worldkit/scene.h"

/* What marks wk_scene.is_excerpt: it ends the name of a glTF's render layer, and those of an OBJ's
 * objects in that layer. */
#define WK_EXCERPT_MARK "_excerpt"
#define WK_EXCERPT_NAME "render_layer" WK_EXCERPT_MARK

typedef struct wk_identity {
    wk_layer layer;  /* or 0 */
    int64_t unit;    /* or WK_NO_UNIT */
    uint32_t number; /* 3 in "unit7_render_3", or WK_NONE */
    bool is_copy;    /* more follows, as in "unit7_render_3_001" */
} wk_identity;

/* Of the name of a node or of a placed mesh. The layer is 0 if only a game can tell it: see
 * wk_game.layer_of_name. */
wk_identity wk_identity_of(const char *name);

/* What follows `prefix`, or NULL if `text` is NULL or starts otherwise. */
const char *wk_after(const char *text, const char *prefix);

/* Likewise for a number that ends its word. `base` is 10, or 16 for ids of at least 8 digits. */
const char *wk_after_number(const char *text, unsigned base, uint64_t *number);

/* Finds the last word that is `key` and a number: 12 in "road_mat12" for "mat", or 5 in "surface_5"
 * for "surface_". Returns what follows the number, or NULL if there is no such word. */
const char *wk_number_in_name(const char *name, const char *key, unsigned base, uint64_t *number);

/* Whether the name is what an export gave to primitives without a material. */
bool wk_is_default_material(const char *name);

/* The surface of a material that is named "surface_<number>", or WK_NONE. */
uint32_t wk_surface_of_name(const char *name);

bool wk_is_excerpt_name(const char *name);

/* The place in the world that "recentred_x1200_zm350" says became the origin. Returns what
 * follows that, or NULL if the name starts otherwise. */
const char *wk_offset_of_name(const char *name, wk_point *offset);

#endif
