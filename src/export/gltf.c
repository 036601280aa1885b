/* glTF 2.0, as one GLB or as separate files. */
#include "export/gltf.h"

#include "base/bytes.h"
#include "base/files.h"
#include "base/vector.h"
#include "world/scene.h"

#include <inttypes.h>

enum {
    GLB_HEADER = 12,
    CHUNK_HEADER = 8
};

/* Gives the node a mesh of its own, and leaves it only its origin, which keeps the numbers small.
 */
static bool bake_node(wk_context *ctx, wk_scene *scene, const wk_mesh *mesh, wk_node *node)
{
    wk_transform linear = node->transform;
    linear.origin = (wk_vec3){0, 0, 0};
    const wk_mesh baked = {node->name, wk_alloc(ctx, mesh->primitive_count, sizeof(wk_primitive)),
                           mesh->primitive_count};
    for (size_t p = 0; wk_ok(ctx) && p < mesh->primitive_count; p++)
        wk_bake_primitive(ctx, &mesh->primitives[p], &linear, &baked.primitives[p]);
    node->mesh = wk_add_mesh(ctx, scene, baked);
    return wk_ok(ctx);
}

static bool pose_nodes(wk_context *ctx, const wk_survey *survey, wk_gltf *gltf)
{
    wk_scene *scene = &gltf->scene;
    *scene = survey->scene;
    scene->meshes = NULL;
    scene->mesh_count = 0;
    wk_pose *poses = wk_alloc(ctx, scene->node_count, sizeof *poses);
    wk_mesh_boxes *boxes = wk_alloc_uninit(ctx, scene->node_count, sizeof *boxes);
    gltf->poses = poses;
    gltf->boxes = boxes;

    wk_table numbers = {0};
    for (size_t n = 0; wk_ok(ctx) && n < scene->node_count; n++) {
        wk_node *node = &scene->nodes[n];
        const wk_mesh *mesh = &survey->scene.meshes[node->mesh];
        const wk_mesh_boxes *measured = &survey->boxes[node->mesh];
        if (wk_find_pose(&node->transform, measured->whole, &poses[n])) {
            node->mesh = wk_table_add(ctx, &numbers, node->mesh, scene->mesh_count);
            if (node->mesh == scene->mesh_count && wk_add_mesh(ctx, scene, *mesh) != WK_NONE)
                boxes[node->mesh] = *measured;
        } else {
            poses[n] = (wk_pose){{0, 0, 0, 1}, {1, 1, 1}};
            if (bake_node(ctx, scene, mesh, node))
                wk_measure_mesh(ctx, &scene->meshes[node->mesh], &boxes[node->mesh]);
        }
    }
    return wk_ok(ctx);
}

static void size_views(wk_gltf *gltf)
{
    for (size_t m = 0; m < gltf->scene.mesh_count; m++) {
        const wk_mesh *mesh = &gltf->scene.meshes[m];
        for (size_t p = 0; p < mesh->primitive_count; p++) {
            for (wk_gltf_array array = 0; array < WK_GLTF_ARRAY_COUNT; array++) {
                const uint64_t size = wk_gltf_array_size(gltf, &mesh->primitives[p], array);
                gltf->view_sizes[array] += size;
                gltf->buffer_size += size;
            }
        }
    }
}

static bool fits(wk_context *ctx, const wk_model *model, uint64_t size)
{
    const uint32_t limit = model->options->glb_limit ? model->options->glb_limit : INT32_MAX;
    return size <= limit ||
           wk_fail(ctx, WK_DOES_NOT_FIT,
                   "the model takes at least %" PRIu64 " bytes, and a .glb is limited to %" PRIu32
                   ". Write a file for each unit (--per-unit), a part (--unit, --region), less "
                   "detail (--lod), or a .gltf.",
                   size, limit);
}

/* The file and each chunk start with a name and a number, in one order or the other. */
static bool write_words(wk_context *ctx, const wk_output *output, const uint64_t *words,
                        size_t count)
{
    uint8_t bytes[GLB_HEADER];
    for (size_t i = 0; i < count; i++)
        wk_store(bytes + 4 * i, words[i], 4, WK_LITTLE);
    return wk_write(ctx, output, (wk_bytes){bytes, 4 * count});
}

static uint32_t magic(const char *name)
{
    return wk_load32((const uint8_t *)name, WK_LITTLE);
}

/* The JSON comes first and gives the size of every PNG, so they are all held until it is written.
 */
static bool write_glb(wk_context *ctx, wk_model *model, wk_gltf *gltf)
{
    gltf->pngs = fits(ctx, model, gltf->buffer_size) ? wk_encode_images(ctx, &gltf->scene) : NULL;
    if (!gltf->pngs)
        return false;
    for (size_t i = 0; i < gltf->scene.image_count; i++) {
        gltf->buffer_size += wk_gltf_padded(gltf->pngs[i].size);
        model->survey.summary.images += gltf->pngs[i].size > 0;
    }
    wk_buffer json = {.ctx = ctx};
    if (!wk_gltf_describe(gltf, &json))
        return false;
    wk_put(&json, "   ", wk_align(json.size, 4) - json.size);

    const wk_output *output = model->output;
    const uint64_t binary = gltf->buffer_size;
    const uint64_t size =
        GLB_HEADER + CHUNK_HEADER + (uint64_t)json.size + (binary ? CHUNK_HEADER + binary : 0);
    return fits(ctx, model, size) && wk_begin_file(ctx, output, model->file) &&
           write_words(ctx, output, (uint64_t[]){magic("glTF"), 2, size}, 3) &&
           write_words(ctx, output, (uint64_t[]){json.size, magic("JSON")}, 2) &&
           wk_write(ctx, output, wk_buffer_bytes(&json)) &&
           write_words(ctx, output, (uint64_t[]){binary, magic("BIN")}, binary ? 2 : 0) &&
           wk_gltf_write_buffer(ctx, gltf, output);
}

static bool write_separate(wk_context *ctx, const wk_model *model, wk_gltf *gltf)
{
    gltf->buffer_path = wk_sprintf(ctx, "%s.bin", model->stem);
    gltf->paths = gltf->buffer_path ? wk_write_images(ctx, &gltf->scene, model->images) : NULL;
    wk_buffer json = {.ctx = ctx};
    return gltf->paths && wk_gltf_describe(gltf, &json) &&
           (gltf->buffer_size == 0 || (wk_begin_file(ctx, model->output, gltf->buffer_path) &&
                                       wk_gltf_write_buffer(ctx, gltf, model->output))) &&
           wk_write_file(ctx, model->output, model->file, wk_buffer_bytes(&json));
}

bool wk_write_gltf(wk_context *ctx, wk_model *model)
{
    wk_gltf gltf = {.offset = model->options->recentre ? &model->survey.summary.offset : NULL};
    if (!pose_nodes(ctx, &model->survey, &gltf))
        return false;
    size_views(&gltf);
    return model->options->format == WK_EXPORT_GLB ? write_glb(ctx, model, &gltf)
                                                   : write_separate(ctx, model, &gltf);
}
