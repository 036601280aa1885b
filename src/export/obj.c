/* Wavefront OBJ with MTL. It has no instances, so every node's vertices are written in place. */
#include "base/files.h"
#include "base/in_order.h"
#include "base/number.h"
#include "export/model.h"
#include "world/colour.h"
#include "world/identity.h"
#include "world/scene.h"
#include "worldkit/worldkit.h"

enum {
    POSITION_DECIMALS = 6,
    UV_DECIMALS = 6,
    UNIT_DECIMALS = 4 /* for normals and colours */
};

/* Positions, UVs and normals are each numbered through the whole file, from 1. */
typedef struct counters {
    uint64_t position, uv, normal;
} counters;

typedef struct obj_writer {
    const wk_model *model;
    const counters *firsts; /* for each node */
    bool has_colours;       /* readers want them on all vertices or on none */
} obj_writer;

static void count_past(counters *next, const wk_primitive *primitive)
{
    next->position += primitive->vertex_count;
    next->uv += primitive->uvs ? primitive->vertex_count : 0;
    next->normal += primitive->normals ? primitive->vertex_count : 0;
}

static bool number_nodes(wk_context *ctx, obj_writer *w)
{
    const wk_scene *scene = &w->model->survey.scene;
    counters *firsts = wk_alloc_uninit(ctx, scene->node_count, sizeof *firsts), next = {1, 1, 1};
    for (size_t n = 0; firsts && n < scene->node_count; n++) {
        const wk_mesh *mesh = &scene->meshes[scene->nodes[n].mesh];
        firsts[n] = next;
        for (size_t p = 0; p < mesh->primitive_count; p++) {
            count_past(&next, &mesh->primitives[p]);
            w->has_colours |= mesh->primitives[p].colours != NULL;
        }
    }
    w->firsts = firsts;
    return firsts != NULL;
}

static void put_number(wk_buffer *out, double value, unsigned decimals)
{
    wk_put_text(out, " ");
    wk_put_fixed(out, value, decimals);
}

static void put_vector(wk_buffer *out, const char *keyword, wk_vec3 v, unsigned decimals)
{
    wk_put_text(out, keyword);
    put_number(out, v.x, decimals);
    put_number(out, v.y, decimals);
    put_number(out, v.z, decimals);
}

static void put_vertices(wk_buffer *out, const wk_primitive *primitive, bool with_colours)
{
    const size_t count = primitive->vertex_count;
    for (size_t v = 0; v < count; v++) {
        put_vector(out, "\nv", primitive->positions[v], POSITION_DECIMALS);
        for (size_t c = 0; with_colours && c < 3; c++) {
            const uint8_t srgb =
                primitive->colours ? wk_srgb_byte((float)primitive->colours[4 * v + c] / 255) : 255;
            put_number(out, srgb / 255.0, UNIT_DECIMALS);
        }
    }
    for (size_t v = 0; primitive->uvs && v < count; v++) {
        wk_put_text(out, "\nvt");
        put_number(out, primitive->uvs[2 * v], UV_DECIMALS);
        put_number(out, 1.0 - primitive->uvs[2 * v + 1], UV_DECIMALS); /* V runs up in OBJ */
    }
    for (size_t v = 0; primitive->normals && v < count; v++)
        put_vector(out, "\nvn", primitive->normals[v], UNIT_DECIMALS);
}

static void put_elements(wk_buffer *out, const wk_primitive *primitive, counters first)
{
    static const char keywords[][3] = {
        [WK_POINTS] = "\np", [WK_LINES] = "\nl", [WK_TRIANGLES] = "\nf"};
    const wk_topology topology = primitive->topology;
    const bool has_uvs = primitive->uvs && topology == WK_TRIANGLES;
    const bool has_normals = primitive->normals && topology == WK_TRIANGLES;
    for (size_t i = 0; i < primitive->index_count; i += topology) {
        wk_put(out, keywords[topology], 2);
        for (size_t corner = 0; corner < topology; corner++) {
            const uint32_t index = primitive->indices[i + corner];
            wk_put_text(out, " ");
            wk_put_uint(out, first.position + index);
            if (has_uvs || has_normals)
                wk_put_text(out, "/");
            if (has_uvs)
                wk_put_uint(out, first.uv + index);
            if (has_normals) {
                wk_put_text(out, "/");
                wk_put_uint(out, first.normal + index);
            }
        }
    }
}

/* Editors drop comments, so what import must know of the whole export is in every name. A mark
 * that could be cut short is left off. */
static void put_object_name(wk_buffer *out, const wk_model *model, const wk_node *node)
{
    wk_put_format(out, "o %s", node->name);
    if (model->survey.scene.is_excerpt && node->layer == WK_LAYER_RENDER)
        wk_put_text(out, WK_EXCERPT_MARK);
    const size_t plain = out->size;
    if (model->options->recentre) {
        wk_put_text(out, "_");
        wk_put_offset_name(out, model->survey.summary.offset);
    }
    out->size = out->size > strlen("o ") + WK_LONGEST_NAME ? plain : out->size;
}

static bool make_object(wk_context *ctx, size_t index, void *shared, void *text)
{
    const obj_writer *w = shared;
    const wk_survey *survey = &w->model->survey;
    const wk_node *node = &survey->scene.nodes[index];
    const wk_mesh *mesh = &survey->scene.meshes[node->mesh];
    wk_transform transform = node->transform;
    transform.origin.x -= survey->summary.offset.x;
    transform.origin.z -= survey->summary.offset.z;

    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_buffer out = {.ctx = ctx};
    put_object_name(&out, w->model, node);
    counters next = w->firsts[index];
    wk_primitive baked;
    for (size_t p = 0; p < mesh->primitive_count &&
                       wk_bake_primitive(&scratch, &mesh->primitives[p], &transform, &baked);
         p++) {
        put_vertices(&out, &baked, w->has_colours);
        wk_put_format(&out, "\nusemtl %s",
                      baked.material == WK_NONE ? WK_DEFAULT_MATERIAL_NAME
                                                : survey->scene.materials[baked.material].name);
        put_elements(&out, &baked, next);
        count_past(&next, &baked);
    }
    wk_put_text(&out, "\n");
    wk_arena_release(&arena);
    *(wk_bytes *)text = wk_buffer_bytes(&out);
    return wk_ok(ctx);
}

static bool write_object(wk_context *ctx, size_t index, void *shared, const void *text)
{
    const obj_writer *w = shared;
    (void)index;
    return wk_write(ctx, w->model->output, *(const wk_bytes *)text);
}

static void put_map(wk_buffer *out, const char *keyword, const wk_material *material,
                    const char *path)
{
    const bool clamps = material->wrap_u == WK_WRAP_CLAMP && material->wrap_v == WK_WRAP_CLAMP;
    if (path)
        wk_put_format(out, "%s %s%s\n", keyword, clamps ? "-clamp on " : "", path);
}

static void put_material(wk_buffer *out, const wk_material *material, const char **paths)
{
    const float *colour = material->colour;
    const char *image = material->image == WK_NONE ? NULL : paths[material->image];
    wk_put_format(out, "\nnewmtl %s\n", material->name);
    put_vector(out, "Kd", (wk_vec3){colour[0], colour[1], colour[2]}, UNIT_DECIMALS);
    wk_put_text(out, "\nKs 0 0 0\nillum 1\nd");
    put_number(out, material->alpha_mode == WK_BLEND ? colour[3] : 1, UNIT_DECIMALS);
    wk_put_text(out, "\n");
    put_map(out, "map_Kd", material, image);
    put_map(out, "map_d", material, material->alpha_mode == WK_OPAQUE ? NULL : image);
    put_map(out, "norm", material,
            material->normal_image == WK_NONE ? NULL : paths[material->normal_image]);
}

static bool write_library(wk_context *ctx, const wk_model *model, const char *name)
{
    const wk_scene *scene = &model->survey.scene;
    const char **paths = wk_write_images(ctx, scene, model->images);
    if (!paths)
        return false;
    wk_buffer out = {.ctx = ctx};
    wk_put_text(&out, "# worldkit " WK_VERSION "\n");
    for (size_t m = 0; m < scene->material_count; m++)
        put_material(&out, &scene->materials[m], paths);
    if (wk_needs_default_material(scene)) {
        const wk_material plain = wk_plain_material(WK_DEFAULT_MATERIAL_NAME);
        put_material(&out, &plain, paths);
    }
    return wk_write_file(ctx, model->output, name, wk_buffer_bytes(&out));
}

bool wk_write_obj(wk_context *ctx, wk_model *model)
{
    obj_writer w = {.model = model};
    const char *library = wk_sprintf(ctx, "%s.mtl", model->stem);
    if (!library || !number_nodes(ctx, &w) || !write_library(ctx, model, library))
        return false;

    wk_buffer head = {.ctx = ctx};
    wk_put_text(&head, "# worldkit " WK_VERSION ": Y up, in metres");
    if (model->options->recentre) {
        wk_put_text(&head, "\n# ");
        wk_put_offset_name(&head, model->survey.summary.offset);
    }
    wk_put_format(&head, "\nmtllib %s\n", library);
    const wk_ordered_job objects = {"objects",        model->survey.scene.node_count,
                                    sizeof(wk_bytes), make_object,
                                    write_object,     .shared = &w};
    return wk_write_file(ctx, model->output, model->file, wk_buffer_bytes(&head)) &&
           wk_run_in_order(ctx, &objects);
}
