/* From a model's triangles to collision polygons. A quad takes no more room than a triangle, and
 * retail blocks are full, so triangles are joined again where they can be. */
#include "base/hash.h"
#include "base/table.h"
#include "games/burnout3/edit/edit.h"

enum {
    POLYGON_SIZE = 14
};

static const float longest_polygon = 499; /* on each axis; that much always fits a soup */
static const float flat = 0.9998F;        /* the cosine of about one degree */

static float span_of(wk_vec3 a, wk_vec3 b)
{
    const wk_vec3 step = wk_sub(a, b);
    return wk_maxf(fabsf(step.x), wk_maxf(fabsf(step.y), fabsf(step.z))) / longest_polygon;
}

static float soup_span(const wk_b3_vertex *a, const wk_b3_vertex *b)
{
    return span_of(a->position, b->position);
}

static wk_vec3 normal_of(wk_vec3 a, wk_vec3 b, wk_vec3 c)
{
    return wk_unit_or(wk_cross(wk_sub(b, a), wk_sub(c, a)), (wk_vec3){0, 0, 0});
}

/* Flat and convex: then both ways to cut it give triangles that face the same way. */
static bool is_sound_quad(const wk_vec3 corners[4])
{
    const wk_vec3 normal = normal_of(corners[3], corners[0], corners[1]);
    for (size_t c = 1; c < 4; c++)
        if (wk_dot(normal, normal_of(corners[c - 1], corners[c], corners[(c + 1) % 4])) < flat)
            return false;
    return span_of(corners[0], corners[2]) <= 1;
}

static uint64_t edge_key(wk_vec3 from, wk_vec3 to, const wk_triangle *source)
{
    const uint64_t kind = (uint64_t)source->tag << 32 | source->surface;
    return wk_hash_bytes(wk_hash_bytes(kind, &from, sizeof from), &to, sizeof to);
}

typedef struct polygon_maker {
    wk_context *ctx, *scratch;
    wk_b3_polygons *polygons;
    uint32_t *tags;
    size_t tag_count;
    bool has_float_vertices;
    wk_table edges; /* of the triangles so far: three times the polygon, and the first corner */
} polygon_maker;

/* The shared edge becomes the one at which the game cuts the quad. */
static bool join(const polygon_maker *maker, const wk_b3_polygon *triangle,
                 const wk_triangle *source)
{
    for (size_t c = 0; c < 3; c++) {
        const wk_vec3 from = triangle->corners[c], to = triangle->corners[(c + 1) % 3];
        const uint32_t edge = wk_table_get(&maker->edges, edge_key(to, from, source));
        wk_b3_polygon *other = edge == WK_NONE ? NULL : &maker->polygons->items[edge / 3];
        if (!other || other->corner_count != 3)
            continue;
        const wk_vec3 quad[] = {other->corners[(edge + 2) % 3], to, triangle->corners[(c + 2) % 3],
                                from};
        if (is_sound_quad(quad)) {
            memcpy(other->corners, quad, sizeof quad);
            other->corner_count = 4;
            return true;
        }
    }
    return false;
}

static void add_triangle(polygon_maker *maker, const wk_b3_mesh *mesh, size_t at,
                         const wk_triangle *source)
{
    wk_b3_polygon triangle = {.surface = (uint16_t)source->surface, .corner_count = 3};
    wk_vec3 *corners = triangle.corners;
    for (size_t c = 0; c < 4; c++)
        triangle.lights[c] = WK_B3_NO_LIGHT;
    for (size_t c = 0; c < 3; c++) {
        const wk_vec3 corner = mesh->vertices[mesh->indices[at + c]].position;
        corners[c] = maker->has_float_vertices ? corner : wk_b3_snapped(corner);
    }
    /* One without area has no normal for the game to push a car along. */
    if (wk_length(normal_of(corners[0], corners[1], corners[2])) == 0 ||
        join(maker, &triangle, source))
        return;
    for (size_t c = 0; c < 3; c++)
        wk_table_add(maker->scratch, &maker->edges,
                     edge_key(corners[c], corners[(c + 1) % 3], source),
                     3 * maker->polygons->count + c);
    wk_b3_polygon *added = WK_APPEND(maker->ctx, maker->polygons->items, maker->polygons->count);
    uint32_t *tag = added ? WK_APPEND(maker->ctx, maker->tags, maker->tag_count) : NULL;
    if (tag) {
        *added = triangle;
        *tag = source->tag;
    }
}

bool wk_b3_make_polygons(wk_context *ctx, const wk_collision_part *triangles,
                         bool has_float_vertices, wk_b3_polygons *polygons, uint32_t **tags)
{
    *polygons = (wk_b3_polygons){0};
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    polygon_maker maker = {ctx, &scratch, polygons, .has_float_vertices = has_float_vertices};
    const size_t most = wk_b3_slot_size(WK_B3_LOD) / POLYGON_SIZE;
    size_t done = 0;
    for (; done < triangles->triangle_count && polygons->count <= most && wk_ok(ctx); done++) {
        const wk_triangle *triangle = &triangles->triangles[done];
        wk_b3_vertex corners[3] = {0};
        for (size_t c = 0; c < 3; c++)
            corners[c].position = triangles->vertices[triangle->corners[c]];
        wk_b3_mesh mesh = {.topology = WK_TRIANGLES,
                           .vertices = corners,
                           .vertex_count = 3,
                           .indices = (uint32_t[]){0, 1, 2},
                           .index_count = 3};
        wk_b3_divide(&scratch, &mesh, soup_span);
        for (size_t at = 0; at < mesh.index_count && wk_ok(ctx); at += 3)
            add_triangle(&maker, &mesh, at, triangle);
    }
    wk_arena_release(&arena);
    *tags = maker.tags;
    const size_t least = polygons->count + (triangles->triangle_count - done) / 2;
    if (polygons->count > most)
        return wk_fail(ctx, WK_DOES_NOT_FIT,
                       "it is at least %zu bytes too large: it has %zu collision polygons or more, "
                       "and the game's slot holds %zu bytes. Take out collision polygons.",
                       least * POLYGON_SIZE - wk_b3_slot_size(WK_B3_LOD), least,
                       wk_b3_slot_size(WK_B3_LOD));
    return wk_ok(ctx);
}
