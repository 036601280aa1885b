/* Finding which triangles came back from an editor as they left. Editors reorder and split
 * vertices and round a little, so triangles are compared by where their corners are. Unlike
 * facets.h, which must miss no change, this forgives all that an editor does unasked. */
#ifndef WK_WORLD_TRIANGLE_MATCH_H
#define WK_WORLD_TRIANGLE_MATCH_H

#include "base/context.h"
#include "worldkit/collision.h"

/* Values in `partners` besides a triangle's number, and WK_NONE for one that is gone. */
#define WK_UNSEEN (WK_NONE - 1) /* editors drop it unasked: it has no area, or doubles another */

typedef struct wk_triangle_match {
    uint32_t *partners; /* for each triangle before, its number after */
    uint32_t *origins;  /* for each triangle after, its number before, or WK_NONE */
    uint8_t *turns;     /* likewise: its corner c was corner (c + turn) % 3 */
    size_t gone, added;
} wk_triangle_match;

/* Whether two points are the same but for an editor's rounding: a millimetre, and more far out. */
bool wk_is_same_point(wk_vec3 a, wk_vec3 b);

/* Pairs triangles that have the same corners and winding; of several, those of the same `surface`
 * first. A pair can differ in its surface. */
bool wk_match_triangles(wk_context *ctx, const wk_collision_part *before,
                        const wk_collision_part *after, wk_triangle_match *match);

/* "90 kept, 4 moved, 0 resurfaced, 2 added, 0 removed", by the rule of a comparison: a triangle
 * that is gone and a new one of the same tag are one that moved. `tags` are those that the `count`
 * triangles after will be stored with. Never NULL. */
const char *wk_match_in_words(wk_context *ctx, const wk_collision_part *before,
                              const uint32_t *tags, size_t count, const wk_triangle_match *match);

#endif
