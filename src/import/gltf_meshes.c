/* glTF's meshes. Skins, and morph targets at rest, are passed over: a world does not move. */
#include "base/findings.h"
#include "base/vector.h"
#include "import/gltf.h"
#include "world/draw_modes.h"

#include <inttypes.h>
#include <stdio.h>

static const wk_rule wrong_colours = {WK_WARNING, "scrambled_colours",
                                      "Vertices keep the colours that the game has.",
                                      "To paint vertices, use another version of Blender."};

typedef struct primitive_reader {
    wk_context *ctx, *scratch;
    wk_gltf_reader *gltf;
    const json_t *attributes;
    wk_primitive *result;
} primitive_reader;

/* NULL if the primitive lacks it. */
static void *attribute(wk_context *ctx, const primitive_reader *r, const char *key, size_t width)
{
    const json_t *index = json_object_get(r->attributes, key);
    if (!index)
        return NULL;
    wk_context at = wk_at(ctx, "%s", key);
    size_t count = 0;
    float *values = wk_gltf_floats(&at, r->gltf, index, width, &count);
    if (!r->result->positions)
        r->result->vertex_count = count;
    if (values && count != r->result->vertex_count)
        wk_set_error(&at, WK_DAMAGED, "it has %zu elements, but there are %zu positions.", count,
                     r->result->vertex_count);
    return wk_ok(ctx) ? values : NULL;
}

static wk_vec3 *directions(const primitive_reader *r, const char *key, wk_vec3 fallback)
{
    wk_vec3 *values = attribute(r->ctx, r, key, 3);
    for (size_t v = 0; values && v < r->result->vertex_count; v++)
        if (!(fabsf(wk_dot(values[v], values[v]) - 1) < 1e-5F))
            values[v] = wk_unit_or(values[v], fallback);
    return values;
}

static float *read_uvs(const primitive_reader *r)
{
    const uint32_t material = r->result->material;
    const wk_uv_mapping m = material == WK_NONE ? (wk_uv_mapping){0} : r->gltf->mappings[material];
    char key[32] = "TEXCOORD_0";
    if (m.set > 0)
        snprintf(key, sizeof key, "TEXCOORD_%" PRIu64, m.set);
    float *uvs = attribute(r->ctx, r, key, 2);
    if (uvs && m.is_transformed)
        uvs = wk_copy(r->ctx, uvs, r->result->vertex_count, 2 * sizeof *uvs);
    const size_t count = uvs ? 2 * r->result->vertex_count : 0;
    for (size_t i = 0; m.is_transformed && i < count; i += 2) {
        const float u = uvs[i], v = uvs[i + 1];
        uvs[i] = u * m.by_u[0] + v * m.by_v[0] + m.offset[0];
        uvs[i + 1] = u * m.by_u[1] + v * m.by_v[1] + m.offset[1];
    }
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(uvs[i]) <= FLT_MAX))
            uvs[i] = 0;
    return uvs;
}

static uint8_t *read_colours(const primitive_reader *r)
{
    wk_gltf_reader *gltf = r->gltf;
    if (gltf->has_wrong_colours && json_object_get(r->attributes, "COLOR_0")) {
        if (!gltf->has_said_so)
            wk_report(gltf->model->ctx, &wrong_colours,
                      "Blender 3.4 scrambles vertex colours when it exports, so the model's are "
                      "passed over.");
        gltf->has_said_so = true;
        return NULL;
    }
    const float *values = attribute(r->scratch, r, "COLOR_0", 4);
    uint8_t *colours = values ? wk_alloc_uninit(r->ctx, r->result->vertex_count, 4) : NULL;
    for (size_t i = 0; colours && i < 4 * r->result->vertex_count; i++)
        colours[i] = (uint8_t)(wk_clampf(values[i], 0, 1) * 255 + 0.5F);
    return colours;
}

static bool read_vertices(const primitive_reader *r)
{
    wk_primitive *result = r->result;
    result->positions = attribute(r->ctx, r, "POSITION", 3);
    if (!result->positions)
        return false;
    for (size_t v = 0; v < result->vertex_count; v++)
        if (!wk_is_finite(result->positions[v]))
            return wk_fail(r->ctx, WK_DAMAGED, "the position of vertex %zu is not finite.", v);
    result->normals = directions(r, "NORMAL", (wk_vec3){0, 1, 0});
    result->tangents = result->normals ? directions(r, "TANGENT", (wk_vec3){1, 0, 0}) : NULL;
    result->uvs = read_uvs(r);
    result->colours = read_colours(r);
    return wk_ok(r->ctx);
}

static bool read_elements(const primitive_reader *r, const json_t *primitive)
{
    enum {
        TRIANGLES = 4,
        LAST_MODE = 6 /* they are in the order of wk_draw_mode */
    };
    const uint64_t mode = wk_gltf_count(r->ctx, primitive, "mode", TRIANGLES);
    if (mode > LAST_MODE)
        return wk_fail(r->ctx, WK_DAMAGED, "its mode, %" PRIu64 ", does not exist.", mode);
    const json_t *index = json_object_get(primitive, "indices");
    const size_t vertex_count = r->result->vertex_count;
    size_t count = vertex_count;
    uint32_t *indices = index ? wk_gltf_indices(r->scratch, r->gltf, index, &count)
                              : wk_alloc_uninit(r->scratch, count, sizeof *indices);
    for (size_t i = 0; indices && !index && i < count; i++)
        indices[i] = (uint32_t)i;
    const size_t stray = indices ? wk_first_index_from(indices, count, vertex_count) : count;
    if (stray < count)
        return wk_fail(r->ctx, WK_DAMAGED,
                       "index %zu is %" PRIu32 ", but there are only %zu vertices.", stray,
                       indices[stray], vertex_count);
    return indices && wk_expand_indices(r->ctx, (wk_draw_mode)(WK_DRAW_POINTS + mode), indices,
                                        count, r->result);
}

/* One without positions, or without a whole element, comes out with no indices. */
static bool read_primitive(wk_context *ctx, wk_gltf_reader *gltf, const json_t *primitive,
                           wk_primitive *result)
{
    const json_t *material = json_object_get(primitive, "material");
    *result = (wk_primitive){.material = wk_gltf_item(ctx, gltf, "materials", material)
                                             ? (uint32_t)json_number_value(material)
                                             : WK_NONE};
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    const primitive_reader reader = {ctx, &scratch, gltf, json_object_get(primitive, "attributes"),
                                     result};
    if (read_vertices(&reader))
        read_elements(&reader, primitive);
    wk_arena_release(&arena);
    return wk_ok(ctx);
}

bool wk_gltf_read_meshes(wk_gltf_reader *gltf)
{
    wk_context *ctx = gltf->model->ctx;
    const json_t *meshes = json_object_get(gltf->root, "meshes");
    for (size_t m = 0; m < json_array_size(meshes) && wk_ok(ctx); m++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, m), "primitives");
        wk_mesh mesh = {wk_gltf_name(ctx, json_array_get(meshes, m), "mesh"),
                        wk_alloc(ctx, json_array_size(primitives), sizeof *mesh.primitives), 0};
        for (size_t p = 0; mesh.primitives && p < json_array_size(primitives); p++) {
            wk_context at = wk_at(ctx, "mesh %zu (%.60s), primitive %zu", m, mesh.name, p);
            wk_primitive *primitive = &mesh.primitives[mesh.primitive_count];
            if (!read_primitive(&at, gltf, json_array_get(primitives, p), primitive))
                return false;
            mesh.primitive_count += primitive->index_count > 0;
        }
        wk_add_mesh(ctx, gltf->model->scene, mesh);
    }
    return wk_ok(ctx);
}
