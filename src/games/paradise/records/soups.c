/* Between polygon soups and triangles. */
#include "games/paradise/records/soups.h"

#include "base/vector.h"

#include <stdlib.h>

wk_vec3 wk_soup_vertex(const wk_soup *soup, size_t index)
{
    float position[3];
    for (unsigned axis = 0; axis < 3; axis++)
        position[axis] =
            (float)((int64_t)soup->origin[axis] + soup->vertices[index][axis]) * soup->step;
    return (wk_vec3){position[0], position[1], position[2]};
}

wk_box wk_soup_bounds(const wk_soup *soup)
{
    wk_box box = WK_EMPTY_BOX;
    for (size_t v = 0; v < soup->vertex_count; v++)
        box = wk_box_with(box, wk_soup_vertex(soup, v));
    return box;
}

static unsigned corner_count(const wk_soup *soup, size_t polygon)
{
    return polygon < soup->quad_count && soup->polygons[polygon].corners[3] != WK_NO_CORNER ? 4 : 3;
}

bool wk_verify_soup(wk_context *ctx, const wk_soup *soup, size_t number)
{
    /* Up to this step, no origin can make a position infinite. */
    if (!(soup->step > 0 && soup->step < 1e20F))
        return wk_fail(ctx, WK_DAMAGED, "soup %zu: its step must be a length above 0.", number);
    for (size_t p = 0; p < soup->polygon_count; p++)
        for (unsigned c = 0; c < corner_count(soup, p); c++)
            if (soup->polygons[p].corners[c] >= soup->vertex_count)
                return wk_fail(
                    ctx, WK_DAMAGED,
                    "soup %zu, polygon %zu: a corner is vertex %u, but there are only %zu.", number,
                    p, soup->polygons[p].corners[c], soup->vertex_count);
    return true;
}

static wk_triangle *put_triangle(wk_triangle *to, uint32_t tag, uint32_t a, uint32_t b, uint32_t c)
{
    *to = (wk_triangle){{a, b, c}, wk_surface_of_tag(tag), tag};
    return a != b && b != c && a != c ? to + 1 : to;
}

size_t wk_polygon_triangles(const wk_soup *soup, size_t polygon, uint32_t base, wk_triangle *to)
{
    const uint32_t tag = soup->polygons[polygon].tag;
    const uint8_t *c = soup->polygons[polygon].corners;
    wk_triangle *end = put_triangle(to, tag, base + c[0], base + c[1], base + c[2]);
    if (corner_count(soup, polygon) == 4)
        end = put_triangle(end, tag, base + c[3], base + c[2], base + c[1]);
    return (size_t)(end - to);
}

bool wk_soups_to_part(wk_context *ctx, const wk_soup_list *soups, wk_collision_part *part)
{
    size_t vertex_count = 0, most_triangles = 0;
    for (size_t s = 0; s < soups->count; s++) {
        if (!wk_verify_soup(ctx, &soups->soups[s], s))
            return false;
        vertex_count += soups->soups[s].vertex_count;
        most_triangles += soups->soups[s].polygon_count + soups->soups[s].quad_count;
    }
    wk_vec3 *vertices = wk_alloc_uninit(ctx, vertex_count, sizeof *vertices);
    wk_triangle *const triangles = wk_alloc_uninit(ctx, most_triangles, sizeof *triangles);
    if (!vertices || !triangles)
        return false;

    wk_triangle *to = triangles;
    uint32_t base = 0;
    for (size_t s = 0; s < soups->count; s++) {
        const wk_soup *soup = &soups->soups[s];
        for (size_t v = 0; v < soup->vertex_count; v++)
            vertices[base + v] = wk_soup_vertex(soup, v);
        for (size_t p = 0; p < soup->polygon_count; p++)
            to += wk_polygon_triangles(soup, p, base, to);
        base += (uint32_t)soup->vertex_count;
    }
    *part = (wk_collision_part){WK_NO_UNIT, vertices, vertex_count, triangles,
                                (size_t)(to - triangles)};
    return true;
}

/* A triangle in whole steps. Rounding comes first, so that shared vertices stay shared. */
typedef struct stepped {
    int32_t corners[3][3];
    uint32_t tag;
    uint32_t number;
    int64_t sort_key;
} stepped;

typedef struct step_box {
    int32_t min[3];
    int64_t span[3];
    unsigned longest;
} step_box;

static step_box box_of(const stepped *triangles, size_t count)
{
    step_box box = {.longest = 0};
    for (unsigned axis = 0; axis < 3; axis++) {
        int32_t least = INT32_MAX, most = INT32_MIN;
        for (size_t i = 0; i < 3 * count; i++) {
            const int32_t value = triangles[i / 3].corners[i % 3][axis];
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
        box.min[axis] = least;
        box.span[axis] = (int64_t)most - least;
        box.longest = box.span[axis] > box.span[box.longest] ? axis : box.longest;
    }
    return box;
}

/* A soup with room for all that one can hold. */
typedef struct soup_draft {
    uint16_t vertices[WK_MOST_IN_SOUP + 1][3];
    size_t vertex_count;
    wk_soup_polygon polygons[WK_MOST_IN_SOUP];
} soup_draft;

/* False if the triangles have too many vertices. */
static bool draft_soup(soup_draft *draft, const stepped *triangles, size_t count,
                       const step_box *box)
{
    draft->vertex_count = 0;
    for (size_t t = 0; t < count; t++) {
        wk_soup_polygon *polygon = &draft->polygons[t];
        *polygon = (wk_soup_polygon){triangles[t].tag, .corners[3] = WK_NO_CORNER};
        for (unsigned c = 0; c < 3; c++) {
            uint16_t *fresh = draft->vertices[draft->vertex_count];
            for (unsigned axis = 0; axis < 3; axis++)
                fresh[axis] = (uint16_t)(triangles[t].corners[c][axis] - box->min[axis]);
            size_t v = 0;
            while (memcmp(draft->vertices[v], fresh, sizeof *draft->vertices) != 0)
                v++;
            if (v == draft->vertex_count && ++draft->vertex_count > WK_MOST_IN_SOUP)
                return false;
            polygon->corners[c] = (uint8_t)v;
        }
    }
    return true;
}

static bool try_soup(wk_context *ctx, wk_soup_list *list, const stepped *triangles, size_t count,
                     const step_box *box, float step)
{
    soup_draft draft;
    if (count > WK_MOST_IN_SOUP || box->span[box->longest] > UINT16_MAX ||
        !draft_soup(&draft, triangles, count, box))
        return false;
    wk_soup *soup = WK_APPEND(ctx, list->soups, list->count);
    if (soup)
        *soup = (wk_soup){{box->min[0], box->min[1], box->min[2]},
                          step,
                          wk_copy(ctx, draft.vertices, draft.vertex_count, sizeof *draft.vertices),
                          draft.vertex_count,
                          wk_copy(ctx, draft.polygons, count, sizeof *draft.polygons),
                          .polygon_count = count};
    return true;
}

static int by_key(const void *a, const void *b)
{
    const stepped *first = a, *second = b;
    if (first->sort_key != second->sort_key)
        return WK_ORDER(first->sort_key, second->sort_key);
    return WK_ORDER(first->number, second->number);
}

static int by_number(const void *a, const void *b)
{
    return WK_ORDER(((const stepped *)a)->number, ((const stepped *)b)->number);
}

/* Halves the set along its longest side until each part fits. Within a soup the triangles keep
 * their order, so that the halves of a quad stay side by side. */
static bool group(wk_context *ctx, wk_soup_list *list, stepped *triangles, size_t count, float step)
{
    const step_box box = box_of(triangles, count);
    if (count <= WK_MOST_IN_SOUP)
        qsort(triangles, count, sizeof *triangles, by_number);
    if (try_soup(ctx, list, triangles, count, &box, step))
        return wk_ok(ctx);
    if (count == 1)
        return wk_fail(ctx, WK_DOES_NOT_FIT,
                       "a collision triangle is %.0f m long, %.0f m more than a soup can span. "
                       "Subdivide it.",
                       (double)box.span[box.longest] * step,
                       ceil((double)(box.span[box.longest] - UINT16_MAX) * step));
    for (stepped *t = triangles; t < triangles + count; t++)
        t->sort_key = (int64_t)t->corners[0][box.longest] + t->corners[1][box.longest] +
                      t->corners[2][box.longest];
    qsort(triangles, count, sizeof *triangles, by_key);
    return group(ctx, list, triangles, count / 2, step) &&
           group(ctx, list, triangles + count / 2, count - count / 2, step);
}

static bool round_to_steps(wk_context *ctx, const wk_collision_part *part, float step, stepped *to)
{
    for (size_t t = 0; t < part->triangle_count; t++) {
        to[t] = (stepped){.tag = part->triangles[t].tag, .number = (uint32_t)t};
        for (unsigned i = 0; i < 9; i++) {
            const wk_vec3 vertex = part->vertices[part->triangles[t].corners[i / 3]];
            const double steps = floor((double)wk_axis(vertex, i % 3) / step + 0.5);
            if (!(step > 0 && fabs(steps) < INT32_MAX))
                return wk_fail(ctx, WK_DOES_NOT_FIT,
                               "collision triangle %zu is too far from the origin to be stored.",
                               t);
            to[t].corners[i / 3][i % 3] = (int32_t)steps;
        }
    }
    return true;
}

bool wk_soups_from_part(wk_context *ctx, const wk_collision_part *part, float step,
                        wk_soup_list *soups)
{
    *soups = (wk_soup_list){0};
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    stepped *triangles = wk_alloc_uninit(&scratch, part->triangle_count, sizeof *triangles);
    const bool ok =
        triangles && round_to_steps(ctx, part, step, triangles) &&
        (part->triangle_count == 0 || group(ctx, soups, triangles, part->triangle_count, step));
    wk_arena_release(&arena);
    return ok;
}
