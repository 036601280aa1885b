/* The ways in which graphics hardware joins vertices, and their expansion into plain lists. */
#ifndef WK_WORLD_DRAW_MODES_H
#define WK_WORLD_DRAW_MODES_H

#include "base/context.h"
#include "worldkit/scene.h"

typedef enum wk_draw_mode {
    WK_DRAW_NOTHING,
    WK_DRAW_POINTS,
    WK_DRAW_LINES,
    WK_DRAW_LINE_LOOP,
    WK_DRAW_LINE_STRIP,
    WK_DRAW_TRIANGLES,
    WK_DRAW_TRIANGLE_STRIP,
    WK_DRAW_TRIANGLE_FAN,
    WK_DRAW_QUADS,
    WK_DRAW_QUAD_STRIP,
    WK_DRAW_POLYGON
} wk_draw_mode;

/* The index that ends a strip, a fan or a loop; the next starts afresh. */
#define WK_RESTART UINT32_MAX

/* Sets the topology and the indices of `primitive`, which can come out with none. Triangles and
 * lines that name a vertex twice are dropped, as is an incomplete last element. */
bool wk_expand_indices(wk_context *ctx, wk_draw_mode mode, const uint32_t *indices, size_t count,
                       wk_primitive *primitive);

/* The reverse, for triangles: strips with WK_RESTART between them. A triangle continues a strip
 * when it follows in `triangles` and fits, so a list that came from strips gives them back. */
uint32_t *wk_make_strips(wk_context *ctx, const uint32_t *triangles, size_t index_count,
                         size_t *strip_index_count);

/* The same triangles, in an order that makes long strips: for those that an editor has shuffled. */
uint32_t *wk_order_for_strips(wk_context *ctx, const uint32_t *triangles, size_t index_count);

/* The corner of `triangle` after its edge from a to b, or WK_RESTART if it has no such edge. */
uint32_t wk_corner_after(const uint32_t *triangle, uint32_t a, uint32_t b);

/* Where the first index is that is `least` or more; `count` if there is none. */
size_t wk_first_index_from(const uint32_t *indices, size_t count, size_t least);

#endif
