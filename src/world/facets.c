#include "world/facets.h"

#include "base/vector.h"
#include "world/triangle_cells.h"

#include <stdlib.h>

static const float farthest = 1e12F;           /* squares and cell numbers stay in range */
static const float rounding = 4 * FLT_EPSILON; /* what a transform or two leave */
static const float uv_error = 0x1p-10F;        /* half floats have ten bits */
static const float normal_error = 0.03F;       /* three lanes of eight bits, rounded twice */

static bool is_close(float a, float b, float absolute, float relative)
{
    return fabsf(a - b) <= absolute + relative * fabsf(a);
}

bool wk_same_place(wk_vec3 a, wk_vec3 b, float metres)
{
    return is_close(a.x, b.x, metres, rounding) && is_close(a.y, b.y, metres, rounding) &&
           is_close(a.z, b.z, metres, rounding);
}

bool wk_same_transform(wk_transform a, wk_transform b, float metres)
{
    return wk_hash_bytes(0, &a, sizeof a) == wk_hash_bytes(0, &b, sizeof b) ||
           (wk_same_place(a.x, b.x, metres) && wk_same_place(a.y, b.y, metres) &&
            wk_same_place(a.z, b.z, metres) && wk_same_place(a.origin, b.origin, metres));
}

static bool add_facet(wk_context *ctx, wk_facets *facets, wk_facet facet, const wk_vec3 *positions)
{
    wk_vec3 *corners = facet.corners;
    for (size_t c = 0; c < 3; c++) {
        wk_vec3 p = positions[facet.vertices[c]];
        p = facet.transform ? wk_transform_point(facet.transform, p) : p;
        corners[c] =
            (wk_vec3){wk_clampf(p.x, -farthest, farthest), wk_clampf(p.y, -farthest, farthest),
                      wk_clampf(p.z, -farthest, farthest)};
    }
    const bool is_triangle = !facet.primitive || facet.primitive->topology == WK_TRIANGLES;
    for (size_t c = 0; is_triangle && c < 3; c++) {
        const wk_vec3 p = corners[c], q = corners[(c + 1) % 3];
        if (p.x == q.x && p.y == q.y && p.z == q.z)
            return true;
    }
    wk_facet *added = WK_APPEND(ctx, facets->items, facets->count);
    if (added)
        *added = facet;
    return added != NULL;
}

bool wk_add_mesh_facets(wk_context *ctx, wk_facets *facets, const wk_mesh *mesh,
                        const uint64_t *surfaces, const wk_transform *transform, uint32_t owner)
{
    const bool mirrors = transform && wk_determinant(transform) < 0;
    for (size_t p = 0; p < mesh->primitive_count; p++) {
        const wk_primitive *primitive = &mesh->primitives[p];
        const uint32_t material = primitive->material;
        const uint64_t surface = surfaces && material != WK_NONE ? surfaces[material] : material;
        const size_t step = primitive->topology;
        for (size_t i = 0; i + step <= primitive->index_count; i += step) {
            const uint32_t *index = primitive->indices + i;
            wk_facet facet = {.vertices = {index[0], index[step / 2], index[step - 1]},
                              owner,
                              WK_UNMATCHED,
                              surface,
                              primitive,
                              transform};
            if (mirrors) {
                facet.vertices[1] = index[step - 1];
                facet.vertices[2] = index[step / 2];
            }
            if (!add_facet(ctx, facets, facet, primitive->positions))
                return false;
        }
    }
    return true;
}

bool wk_add_collision_facets(wk_context *ctx, wk_facets *facets, const wk_collision_part *part)
{
    for (size_t t = 0; t < part->triangle_count; t++) {
        wk_facet facet = {.fate = WK_UNMATCHED, .surface = part->triangles[t].tag};
        memcpy(facet.vertices, part->triangles[t].corners, sizeof facet.vertices);
        if (!add_facet(ctx, facets, facet, part->vertices))
            return false;
    }
    return true;
}

static wk_vec3 placed_normal(const wk_facet *facet, uint32_t vertex)
{
    const wk_vec3 n = facet->primitive->normals[vertex];
    const wk_transform *t = facet->transform;
    if (!t)
        return n;
    const wk_transform for_normals = wk_transform_for_normals(t);
    return wk_unit_or(wk_transform_direction(&for_normals, n), n);
}

static bool same_colour(const wk_primitive *a, size_t at_a, const wk_primitive *b, size_t at_b,
                        int error)
{
    bool same = true;
    for (size_t c = 0; c < 4; c++)
        same &= abs((a->colours ? a->colours[4 * at_a + c] : 255) -
                    (b->colours ? b->colours[4 * at_b + c] : 255)) <= error;
    return same;
}

static bool same_shading(const wk_facet *first, size_t at_a, const wk_facet *second, size_t at_b,
                         wk_tolerance tolerance)
{
    const wk_primitive *a = first->primitive, *b = second->primitive;
    if (!a || !b)
        return true;
    if (!tolerance.across_platforms && (!a->uvs != !b->uvs || !a->normals != !b->normals))
        return false;
    for (size_t i = 0; a->uvs && b->uvs && i < 2; i++)
        if (!is_close(a->uvs[2 * at_a + i], b->uvs[2 * at_b + i], uv_error / 2, uv_error))
            return false;
    if (a->normals && b->normals &&
        !wk_same_place(placed_normal(first, (uint32_t)at_a), placed_normal(second, (uint32_t)at_b),
                       normal_error))
        return false;
    /* Near white, one step of seven bits in sRGB is five of eight in linear light. */
    return (tolerance.across_platforms && !(a->colours && b->colours)) ||
           same_colour(a, at_a, b, at_b, tolerance.across_platforms ? 5 : 0);
}

static wk_fate fate_of(const wk_facet *a, const wk_facet *b, wk_tolerance tolerance)
{
    /* The three rotations of a triangle, and those of its reverse. */
    static const uint8_t orders[6][3] = {{0, 1, 2}, {1, 2, 0}, {2, 0, 1},
                                         {0, 2, 1}, {2, 1, 0}, {1, 0, 2}};
    wk_fate best = WK_UNMATCHED;
    for (size_t o = 0; o < WK_COUNT(orders) && best != WK_KEPT; o++) {
        const uint8_t *order = orders[o];
        bool same = true;
        for (size_t c = 0; same && c < 3; c++)
            same = wk_same_place(a->corners[c], b->corners[order[c]], tolerance.metres);
        if (!same)
            continue;
        for (size_t c = 0; same && c < 3; c++)
            same = same_shading(a, a->vertices[c], b, b->vertices[order[c]], tolerance);
        const wk_fate fate = o >= 3                     ? WK_FLIPPED
                             : a->surface != b->surface ? WK_RESURFACED
                             : same                     ? WK_KEPT
                                                        : WK_RESHADED;
        best = fate < best ? fate : best;
    }
    return best;
}

typedef struct matcher {
    const wk_facets *sides;
    const wk_pairing *pairing;
    wk_tolerance tolerance;
    wk_triangle_cells cells; /* the facets of the later side that are still alone */
    size_t sought;           /* of the earlier side */
    wk_fate worst;
} matcher;

static wk_fate fate_as(const matcher *m, size_t after)
{
    return fate_of(&m->sides[WK_BEFORE].items[m->sought], &m->sides[WK_AFTER].items[after],
                   m->tolerance);
}

static bool is_alike_enough(const void *user, uint32_t after)
{
    const matcher *m = user;
    return fate_as(m, after) <= m->worst;
}

static void settle(const matcher *m, size_t after, wk_fate fate)
{
    wk_pair(m->pairing, m->sought, after);
    m->sides[WK_BEFORE].items[m->sought].fate = m->sides[WK_AFTER].items[after].fate = fate;
}

static void match_nearby(const matcher *m)
{
    const wk_vec3 *corners = m->sides[WK_BEFORE].items[m->sought].corners;
    const float reach =
        m->tolerance.metres +
        rounding * (wk_length(corners[0]) + wk_length(corners[1]) + wk_length(corners[2])) / 3;
    const uint32_t after = wk_find_triangle(
        &m->cells, &(wk_triangle_search){corners, reach, is_alike_enough, m, .takes = true});
    if (after != WK_NONE)
        settle(m, after, fate_as(m, after));
}

bool wk_match_facets(wk_context *ctx, const wk_facets sides[WK_SIDES], wk_tolerance tolerance,
                     wk_pairing *pairing)
{
    const wk_facets *before = &sides[WK_BEFORE], *after = &sides[WK_AFTER];
    matcher m = {sides, pairing, tolerance, .worst = WK_KEPT};
    if (!wk_start_pairing(ctx, before->count, after->count, pairing) ||
        !wk_start_cells(ctx, after->count, 0.03 + 4.0 * tolerance.metres, &m.cells))
        return false;
    for (; m.sought < before->count && m.sought < after->count; m.sought++)
        if (fate_as(&m, m.sought) == WK_KEPT)
            settle(&m, m.sought, WK_KEPT);
    for (size_t i = after->count; i-- > 0;)
        if (wk_is_alone(pairing, WK_AFTER, i) &&
            !wk_file_triangle(ctx, &m.cells, i, after->items[i].corners))
            return false;
    for (; m.worst < WK_UNMATCHED && m.cells.lists.count > 0; m.worst++)
        for (m.sought = 0; m.sought < before->count; m.sought++)
            if (wk_is_alone(pairing, WK_BEFORE, m.sought))
                match_nearby(&m);
    return true;
}

bool wk_same_meshes(wk_context *ctx, const wk_mesh *const meshes[WK_SIDES],
                    const uint64_t *const surfaces[WK_SIDES], wk_tolerance tolerance, bool *same)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_facets sides[WK_SIDES] = {0};
    for (unsigned side = 0; side < WK_SIDES; side++)
        wk_add_mesh_facets(&scratch, &sides[side], meshes[side], surfaces ? surfaces[side] : NULL,
                           NULL, 0);
    wk_pairing pairing;
    *same = wk_ok(ctx) && sides[WK_BEFORE].count == sides[WK_AFTER].count &&
            wk_match_facets(&scratch, sides, tolerance, &pairing);
    for (size_t i = 0; *same && i < sides[WK_BEFORE].count; i++)
        *same = sides[WK_BEFORE].items[i].fate == WK_KEPT;
    wk_arena_release(&arena);
    return wk_ok(ctx);
}
