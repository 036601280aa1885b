/* Finding the triangles that may be in the place of another. They are filed by the cube that has
 * their centre; what makes two of them the same is for the caller to say. */
#ifndef WK_WORLD_TRIANGLE_CELLS_H
#define WK_WORLD_TRIANGLE_CELLS_H

#include "base/table.h"

typedef struct wk_triangle_cells {
    double size; /* of a cell, in metres */
    wk_table lists;
    uint32_t *firsts, *nexts; /* a list goes by the number of the triangle that began it */
} wk_triangle_cells;

/* Empty, with room for the numbers below `count`. */
bool wk_start_cells(wk_context *ctx, size_t count, double size, wk_triangle_cells *cells);

/* Of the triangles in a cell, the last to be filed is the first to be tried. */
bool wk_file_triangle(wk_context *ctx, wk_triangle_cells *cells, size_t number,
                      const wk_vec3 corners[3]);

typedef struct wk_triangle_search {
    const wk_vec3 *corners;
    double reach; /* from their centre, along each axis; at most half a cell counts */
    bool (*accepts)(const void *user, uint32_t number);
    const void *user;
    bool takes; /* what is found leaves its cell */
} wk_triangle_search;

/* The first triangle that is accepted, or WK_NONE. It gives up on a heap of look-alikes in one
 * cell, rather than take quadratic time. */
uint32_t wk_find_triangle(const wk_triangle_cells *cells, const wk_triangle_search *search);

#endif
