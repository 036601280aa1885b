#include "world/triangle_cells.h"

#include "base/random.h"
#include "base/vector.h"

enum {
    MOST_TRIES = 256 /* in one cell */
};

static double centre_on(const wk_vec3 corners[3], unsigned axis)
{
    const double first = wk_axis(corners[0], axis);
    return (first + wk_axis(corners[1], axis) + wk_axis(corners[2], axis)) / 3;
}

/* Cells start off the round numbers, on which so many centres lie. The outermost have no end. */
static int64_t cell_on(const wk_triangle_cells *cells, double coordinate)
{
    const double outermost = 1e15, cell = floor(coordinate / cells->size + 0.4142);
    return (int64_t)(fabs(cell) < outermost ? cell : copysign(outermost, cell));
}

static uint64_t key_of(const int64_t cell[3])
{
    return wk_mix(wk_mix((uint64_t)cell[0]) + (uint64_t)cell[1]) + (uint64_t)cell[2];
}

bool wk_start_cells(wk_context *ctx, size_t count, double size, wk_triangle_cells *cells)
{
    *cells = (wk_triangle_cells){size, .firsts = wk_alloc_uninit(ctx, count, sizeof(uint32_t)),
                                 .nexts = wk_alloc_uninit(ctx, count, sizeof(uint32_t))};
    return cells->firsts && cells->nexts;
}

bool wk_file_triangle(wk_context *ctx, wk_triangle_cells *cells, size_t number,
                      const wk_vec3 corners[3])
{
    int64_t cell[3];
    for (unsigned axis = 0; axis < 3; axis++)
        cell[axis] = cell_on(cells, centre_on(corners, axis));
    const uint32_t list = wk_table_add(ctx, &cells->lists, key_of(cell), number);
    if (list == WK_NONE)
        return false;
    cells->nexts[number] = list == number ? WK_NONE : cells->firsts[list];
    cells->firsts[list] = (uint32_t)number;
    return true;
}

static uint32_t find_in_cell(const wk_triangle_cells *cells, const wk_triangle_search *search,
                             const int64_t cell[3])
{
    const uint32_t list = wk_table_get(&cells->lists, key_of(cell));
    if (list == WK_NONE)
        return WK_NONE;
    uint32_t *link = &cells->firsts[list];
    for (size_t tries = 0; *link != WK_NONE && tries < MOST_TRIES; tries++) {
        const uint32_t number = *link;
        if (search->accepts(search->user, number)) {
            *link = search->takes ? cells->nexts[number] : number;
            return number;
        }
        link = &cells->nexts[number];
    }
    return WK_NONE;
}

/* Mostly one cell is within reach, and at most eight are. */
uint32_t wk_find_triangle(const wk_triangle_cells *cells, const wk_triangle_search *search)
{
    const double reach = search->reach < cells->size / 2 ? search->reach : cells->size / 2;
    int64_t low[3], high[3], cell[3];
    for (unsigned axis = 0; axis < 3; axis++) {
        const double centre = centre_on(search->corners, axis);
        low[axis] = cell_on(cells, centre - reach);
        high[axis] = low[axis] + (cell_on(cells, centre + reach) > low[axis]);
    }
    uint32_t found = WK_NONE;
    for (cell[0] = low[0]; cell[0] <= high[0]; cell[0]++)
        for (cell[1] = low[1]; cell[1] <= high[1]; cell[1]++)
            for (cell[2] = low[2]; cell[2] <= high[2] && found == WK_NONE; cell[2]++)
                found = find_in_cell(cells, search, cell);
    return found;
}
