/* The inside of the collision index: a tree of boxes, four to a node, with four quads to a leaf. */
#ifndef WK_QUERY_BVH_H
#define WK_QUERY_BVH_H

#include "base/vector.h"
#include "worldkit/raycast.h"

enum {
    WK_BVH_WIDTH = 4,
    WK_BVH_DEPTH = 48, /* of nodes, at most */
    WK_CACHE_LINE = 64
};

/* The address of a node or a leaf, which starts a cache line, plus its kind. */
typedef const char *wk_bvh_child;

typedef enum wk_bvh_kind {
    WK_BVH_NODE,
    WK_BVH_LEAF,
    WK_BVH_NOTHING
} wk_bvh_kind;

static inline wk_bvh_kind wk_bvh_kind_of(wk_bvh_child child)
{
    return (wk_bvh_kind)((uintptr_t)child % WK_CACHE_LINE);
}

/* The last index of each array below is the lane, as SIMD wants it. */

typedef struct wk_bvh_node {
    /* Least and most, by axis. An unused lane's box is empty. */
    _Alignas(WK_CACHE_LINE) float planes[2][3][WK_BVH_WIDTH];
    wk_bvh_child children[WK_BVH_WIDTH];
} wk_bvh_node;

typedef struct wk_bvh_leaf {
    /* By corner, then by axis. NaN in an unused lane. */
    _Alignas(WK_CACHE_LINE) float corners[4][3][WK_BVH_WIDTH];
    uint32_t parts[WK_BVH_WIDTH];
    uint32_t triangles[WK_BVH_WIDTH]; /* of the quad's first half, within its part */
} wk_bvh_leaf;

/* Most rays ask for the ground below a point. A grid over the map lets those skip the top of the
 * tree: each column names the lowest child that holds all that reaches into it. */
typedef struct wk_bvh_columns {
    float start[2], scale[2]; /* by X and Z; the scale is in columns to a metre */
    unsigned side;
    const wk_bvh_child **children; /* row by row */
} wk_bvh_columns;

/* Never falls as `at` grows, so a box's columns are exactly those of the points within it. */
static inline unsigned wk_bvh_column_at(const wk_bvh_columns *columns, size_t axis, float at)
{
    const float place = (at - columns->start[axis]) * columns->scale[axis];
    return (unsigned)wk_clampf(place, 0, (float)(columns->side - 1));
}

struct wk_collision_index {
    const wk_collision_part *parts;
    wk_bvh_child root; /* a node */
    wk_bvh_columns columns;
};

/* For a tree that is complete. */
bool wk_bvh_make_columns(wk_context *ctx, wk_collision_index *index, size_t quad_count);

#endif
