#include "base/context.h"
#include "query/bvh.h"

enum {
    QUADS_PER_COLUMN = 8 /* a finer grid was no faster overall */
};

/* The first and the last column, by X and Z. */
typedef struct span {
    unsigned first[2], last[2];
} span;

static span span_of(const wk_bvh_columns *columns, const wk_bvh_node *node, unsigned lane)
{
    span of;
    for (size_t axis = 0; axis < 2; axis++) {
        of.first[axis] = wk_bvh_column_at(columns, axis, node->planes[0][2 * axis][lane]);
        of.last[axis] = wk_bvh_column_at(columns, axis, node->planes[1][2 * axis][lane]);
    }
    return of;
}

static bool holds(const span *area, unsigned x, unsigned z)
{
    return x >= area->first[0] && x <= area->last[0] && z >= area->first[1] && z <= area->last[1];
}

/* Of the columns that name `own`, hands each that only one of its children reaches to that one. */
static void hand_down(const wk_bvh_columns *columns, const wk_bvh_child *own)
{
    const wk_bvh_node *node = (const void *)(*own - WK_BVH_NODE);
    span spans[WK_BVH_WIDTH];
    unsigned count = 0;
    for (; count < WK_BVH_WIDTH && node->children[count]; count++)
        spans[count] = span_of(columns, node, count);

    for (unsigned lane = 0; lane < count; lane++) {
        bool has_columns = false;
        for (unsigned z = spans[lane].first[1]; z <= spans[lane].last[1]; z++)
            for (unsigned x = spans[lane].first[0]; x <= spans[lane].last[0]; x++) {
                const wk_bvh_child **column = &columns->children[z * columns->side + x];
                bool is_alone = *column == own;
                for (unsigned other = 0; is_alone && other < count; other++)
                    is_alone = other == lane || !holds(&spans[other], x, z);
                if (is_alone)
                    *column = &node->children[lane];
                has_columns |= is_alone;
            }
        if (has_columns && wk_bvh_kind_of(node->children[lane]) == WK_BVH_NODE)
            hand_down(columns, &node->children[lane]);
    }
}

bool wk_bvh_make_columns(wk_context *ctx, wk_collision_index *index, size_t quad_count)
{
    const wk_bvh_node *root = (const void *)(index->root - WK_BVH_NODE);
    wk_bvh_columns *columns = &index->columns;
    columns->side = 1 + (unsigned)sqrt((double)quad_count / QUADS_PER_COLUMN);
    for (size_t axis = 0; axis < 2; axis++) {
        float least = INFINITY, most = -INFINITY;
        for (unsigned lane = 0; lane < WK_BVH_WIDTH; lane++) {
            least = wk_minf(least, root->planes[0][2 * axis][lane]);
            most = wk_maxf(most, root->planes[1][2 * axis][lane]);
        }
        columns->start[axis] = least;
        columns->scale[axis] = (float)columns->side / wk_maxf(most - least, 1);
    }

    const size_t count = (size_t)columns->side * columns->side;
    columns->children = wk_alloc_uninit(ctx, count, sizeof *columns->children);
    if (!columns->children)
        return false;
    for (size_t i = 0; i < count; i++)
        columns->children[i] = &index->root;
    hand_down(columns, &index->root);
    return true;
}
