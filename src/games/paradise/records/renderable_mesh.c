/* Between a Renderable's meshes and the scene's primitives. */
#include "games/paradise/records/renderable.h"

#include "base/vector.h"
#include "games/paradise/records/vertices.h"

#include <inttypes.h>

/* Retail's boxes reach this far beyond the vertices. */
static const float box_margin = 0.1F;

bool wk_verify_mesh(wk_context *ctx, wk_variant variant, const wk_renderable_mesh *mesh)
{
    wk_draw_mode mode = WK_DRAW_NOTHING;
    if (!wk_draw_mode_of(variant, mesh->primitive, &mode))
        return wk_fail(ctx, WK_DAMAGED, "its primitive type, %" PRIu32 ", does not exist.",
                       mesh->primitive);
    if (mesh->descriptor_count == 0 || (mesh->index_size != 2 && mesh->index_size != 4) ||
        !wk_fits(mesh->first_drawn, mesh->drawn_count, 1, mesh->index_count))
        return wk_fail(
            ctx, WK_DAMAGED,
            "it needs a vertex descriptor, indices of 2 or 4 bytes, and all that it draws.");

    const uint64_t vertex_count =
        mesh->layout.stride ? mesh->vertices.size / mesh->layout.stride : UINT32_MAX;
    bool restarts = false;
    for (size_t i = mesh->first_drawn; i < mesh->first_drawn + mesh->drawn_count; i++) {
        const int64_t vertex = (int64_t)mesh->indices[i] + mesh->base_vertex;
        if (mesh->indices[i] == WK_STRIP_RESTART)
            restarts = true;
        else if ((uint64_t)vertex >= vertex_count)
            return wk_fail(ctx, WK_DAMAGED,
                           "index %zu is %" PRId64 ", but there are only %" PRIu64 " vertices.", i,
                           vertex, vertex_count);
    }
    if (mode == WK_DRAW_TRIANGLES && !restarts && mesh->drawn_count % 3 != 0)
        return wk_fail(ctx, WK_DAMAGED, "a list of triangles cannot have %zu indices.",
                       mesh->drawn_count);
    return true;
}

/* Allows 0.1% and 1 mm for rounding. */
static float excess(float reach, float limit)
{
    return reach > limit * 1.001F + 0.001F ? reach - limit : 0;
}

float wk_sphere_excess(const wk_renderable *renderable, const wk_vec3 *points, size_t count)
{
    float farthest = 0;
    for (size_t i = 0; i < count; i++) {
        const wk_vec3 offset = wk_sub(points[i], renderable->centre);
        farthest = wk_maxf(farthest, wk_dot(offset, offset));
    }
    return excess(sqrtf(farthest), renderable->radius);
}

float wk_box_excess(const float box[16], const wk_vec3 *points, size_t count)
{
    const wk_transform frame = wk_transform_from_rows(box);
    const wk_vec3 axes[] = {frame.x, frame.y, frame.z};
    static const wk_vec3 plain[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float most = 0;
    for (unsigned a = 0; a < 3; a++) {
        const wk_vec3 direction = wk_unit_or(
            axes[a], wk_unit_or(wk_cross(axes[(a + 1) % 3], axes[(a + 2) % 3]), plain[a]));
        float reach = 0;
        for (size_t i = 0; i < count; i++)
            reach = wk_maxf(reach, fabsf(wk_dot(wk_sub(points[i], frame.origin), direction)));
        most = wk_maxf(most, excess(reach, wk_length(axes[a])));
    }
    return most;
}

/* Renumbers the primitive's indices to count only the vertices in use, and returns those. */
static const uint32_t *pick_vertices(wk_context *scratch, const wk_renderable_mesh *mesh,
                                     wk_primitive *primitive)
{
    const size_t available = mesh->vertices.size / mesh->layout.stride;
    const uint32_t base = (uint32_t)mesh->base_vertex;
    uint32_t *numbers = wk_alloc(scratch, available, sizeof *numbers);
    uint32_t *picked = wk_alloc_uninit(scratch, available + 1, sizeof *picked);
    if (!numbers || !picked)
        return NULL;
    for (size_t i = 0; i < primitive->index_count; i++)
        numbers[primitive->indices[i] + base] = 1;
    uint32_t count = 0;
    for (uint32_t v = 0; v < available; v++) {
        const uint32_t is_used = numbers[v];
        picked[count] = v;
        numbers[v] = count;
        count += is_used;
    }
    for (size_t i = 0; (count < available || base != 0) && i < primitive->index_count; i++)
        primitive->indices[i] = numbers[primitive->indices[i] + base];
    primitive->vertex_count = count;
    return picked;
}

typedef struct gathering {
    const wk_renderable_mesh *mesh;
    wk_variant variant;
    const uint32_t *picked;
    size_t count;
} gathering;

/* NULL if the mesh has no such element. */
static void *gather(wk_context *ctx, const gathering *from, wk_usage usage, size_t width)
{
    const wk_vertex_element *element = wk_find_element(&from->mesh->layout, usage);
    float *values = element ? wk_alloc_uninit(ctx, from->count, width * sizeof *values) : NULL;
    if (values)
        wk_gather_element(from->mesh, element, from->variant, from->picked, from->count, width,
                          values);
    return values;
}

static wk_vec3 *gather_directions(wk_context *ctx, const gathering *from, wk_usage usage,
                                  wk_vec3 fallback)
{
    wk_vec3 *directions = gather(ctx, from, usage, 3);
    for (size_t v = 0; directions && v < from->count; v++)
        directions[v] = wk_unit_or(directions[v], fallback);
    return directions;
}

static bool gather_attributes(wk_context *ctx, wk_context *scratch, const gathering *from,
                              wk_primitive *primitive)
{
    primitive->positions = gather(ctx, from, WK_USAGE_POSITION, 3);
    for (size_t v = 0; primitive->positions && v < from->count; v++)
        if (!wk_is_finite(primitive->positions[v]))
            return wk_fail(ctx, WK_DAMAGED, "the position of vertex %" PRIu32 " is not finite.",
                           from->picked[v]);

    primitive->normals = gather_directions(ctx, from, WK_USAGE_NORMAL, (wk_vec3){0, 1, 0});
    if (primitive->normals)
        primitive->tangents = gather_directions(ctx, from, WK_USAGE_TANGENT, (wk_vec3){1, 0, 0});
    float *uvs = primitive->uvs = gather(ctx, from, WK_USAGE_UV0, 2);
    for (size_t i = 0; uvs && i < 2 * from->count; i++)
        uvs[i] = isfinite(uvs[i]) ? uvs[i] : 0;

    const float *colours = gather(scratch, from, WK_USAGE_COLOUR, 4);
    const float scale =
        colours && wk_find_element(&from->mesh->layout, WK_USAGE_COLOUR)->coding == WK_CODING_U8
            ? 1
            : 255;
    primitive->colours = colours ? wk_alloc_uninit(ctx, from->count, 4) : NULL;
    for (size_t i = 0; primitive->colours && i < 4 * from->count; i++)
        primitive->colours[i] = (uint8_t)(wk_clampf(colours[i] * scale, 0, 255) + 0.5F);
    return wk_ok(ctx);
}

static bool decode_mesh(wk_context *ctx, wk_variant variant, const wk_renderable_mesh *mesh,
                        wk_primitive *primitive)
{
    *primitive = (wk_primitive){WK_TRIANGLES, .material = WK_NONE};
    wk_draw_mode mode = WK_DRAW_NOTHING;
    if (!wk_verify_mesh(ctx, variant, mesh) || !wk_draw_mode_of(variant, mesh->primitive, &mode))
        return false;
    if (mesh->drawn_count == 0)
        return true;
    if (!wk_expand_indices(ctx, mode, mesh->indices + mesh->first_drawn, mesh->drawn_count,
                           primitive))
        return false;

    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    const uint32_t *picked = pick_vertices(&scratch, mesh, primitive);
    const bool ok =
        picked &&
        gather_attributes(ctx, &scratch,
                          &(gathering){mesh, variant, picked, primitive->vertex_count}, primitive);
    wk_arena_release(&arena);
    return ok;
}

bool wk_mesh_to_primitive(wk_context *ctx, const wk_record *renderable, size_t index,
                          wk_primitive *primitive)
{
    wk_context at = wk_at(ctx, "mesh %zu", index);
    const wk_renderable_mesh *mesh = &renderable->as.renderable.meshes[index];
    if (mesh->layout.stride == 0)
        return wk_fail(
            &at, WK_UNSUPPORTED,
            "its vertices cannot be read without their descriptor. Open the whole bundle.");
    return decode_mesh(&at, renderable->variant, mesh, primitive);
}

static void fit_box(wk_variant variant, const wk_primitive *primitive, wk_renderable_mesh *mesh)
{
    if (wk_is_console(variant)) {
        wk_pack_box(primitive->positions, primitive->vertex_count, box_margin,
                    (float[]){0, 0, 0, 1}, mesh->packed_box);
        wk_unpack_box(mesh->packed_box, mesh->box);
        return;
    }
    const wk_box box = wk_box_of(primitive->positions, primitive->vertex_count);
    const wk_transform frame = wk_box_frame(box, box_margin);
    wk_box_from_transform(&frame, mesh->box);
}

void wk_vertex_value(const wk_primitive *primitive, wk_usage usage, size_t v, float value[4])
{
    const wk_vec3 normal = primitive->normals ? primitive->normals[v] : (wk_vec3){0, 1, 0};
    const wk_vec3 tangent =
        primitive->tangents ? primitive->tangents[v]
                            : wk_unit_or(wk_cross(normal, (wk_vec3){0, 0, 1}), (wk_vec3){1, 0, 0});
    wk_vec3 triple = {0, 0, 0};
    value[3] = usage == WK_USAGE_POSITION ? 1 : 0;
    if (usage == WK_USAGE_POSITION)
        triple = primitive->positions[v];
    else if (usage == WK_USAGE_NORMAL)
        triple = normal;
    else if (usage == WK_USAGE_TANGENT)
        triple = tangent;
    else if (usage == WK_USAGE_BINORMAL)
        triple = wk_cross(normal, tangent);
    else if (usage == WK_USAGE_BONE_WEIGHTS)
        triple.x = 1;
    else if (usage >= WK_USAGE_UV0 && primitive->uvs)
        triple = (wk_vec3){primitive->uvs[2 * v], primitive->uvs[2 * v + 1], 0};
    memcpy(value, &triple, sizeof triple);
    for (size_t c = 0; c < 4 && (usage == WK_USAGE_COLOUR || usage == WK_USAGE_COLOUR2); c++)
        value[c] = primitive->colours ? (float)primitive->colours[4 * v + c] / 255 : 1;
}

bool wk_join_mesh(wk_context *ctx, wk_variant variant, const wk_primitive *list,
                  wk_renderable_mesh *mesh)
{
    enum {
        STRIP_ON_CONSOLES = 6,
        LIST_ON_PC = 4 /* points and lines are 1 and 2 everywhere */
    };
    const bool has_triangles = list->topology != WK_POINTS && list->topology != WK_LINES;
    const bool as_strips = has_triangles && wk_is_console(variant);
    mesh->primitive = as_strips ? STRIP_ON_CONSOLES : has_triangles ? LIST_ON_PC : list->topology;
    mesh->index_count = list->index_count;
    mesh->indices = as_strips
                        ? wk_make_strips(ctx, list->indices, list->index_count, &mesh->index_count)
                        : wk_copy(ctx, list->indices, list->index_count, sizeof *mesh->indices);
    mesh->first_drawn = 0;
    mesh->drawn_count = mesh->index_count;
    mesh->base_vertex = 0;
    mesh->index_size = 2;
    mesh->index_location = mesh->vertex_location = variant == WK_PS3 ? WK_LOCATION_LOCAL : 0;
    return mesh->indices != NULL;
}

bool wk_mesh_from_primitive(wk_context *ctx, wk_variant variant, const wk_primitive *primitive,
                            const wk_vertex_layout *layout, wk_renderable_mesh *mesh)
{
    if (primitive->topology != WK_TRIANGLES)
        return wk_fail(ctx, WK_BAD_REQUEST, "a mesh is made of triangles, not of lines or points.");
    uint8_t *vertices = wk_verify_layout(ctx, layout)
                            ? wk_alloc(ctx, primitive->vertex_count, layout->stride)
                            : NULL;
    if (!vertices)
        return false;
    for (size_t v = 0; v < primitive->vertex_count; v++) {
        for (size_t e = 0; e < layout->element_count; e++) {
            float value[4];
            wk_vertex_value(primitive, layout->elements[e].usage, v, value);
            wk_set_element(&layout->elements[e], variant, vertices + v * layout->stride, value);
        }
    }
    mesh->layout = *layout;
    mesh->vertices = (wk_bytes){vertices, primitive->vertex_count * layout->stride};
    fit_box(variant, primitive, mesh);
    return wk_join_mesh(ctx, variant, primitive, mesh);
}

static bool fit_bounds(wk_context *ctx, wk_record *record)
{
    wk_renderable *renderable = &record->as.renderable;
    wk_primitive *primitives = wk_alloc(ctx, renderable->mesh_count, sizeof *primitives);
    if (!primitives)
        return false;
    wk_box all = WK_EMPTY_BOX;
    bool sphere_holds = true;
    for (size_t m = 0; m < renderable->mesh_count; m++) {
        wk_renderable_mesh *mesh = &renderable->meshes[m];
        wk_primitive *primitive = &primitives[m];
        if (mesh->layout.stride > 0 && !wk_mesh_to_primitive(ctx, record, m, primitive))
            return false;
        if (wk_box_excess(mesh->box, primitive->positions, primitive->vertex_count) > 0)
            fit_box(record->variant, primitive, mesh);
        sphere_holds &=
            wk_sphere_excess(renderable, primitive->positions, primitive->vertex_count) == 0;
        all = wk_box_union(all, wk_box_of(primitive->positions, primitive->vertex_count));
    }
    if (sphere_holds || wk_box_is_empty(all))
        return true;
    renderable->centre = wk_box_centre(all);
    renderable->radius = 0;
    for (size_t m = 0; m < renderable->mesh_count; m++)
        renderable->radius +=
            wk_sphere_excess(renderable, primitives[m].positions, primitives[m].vertex_count);
    return true;
}

bool wk_fit_renderable(wk_context *ctx, wk_record *renderable)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    const bool ok = fit_bounds(&scratch, renderable);
    wk_arena_release(&arena);
    return ok;
}
