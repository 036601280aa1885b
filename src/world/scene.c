#include "world/scene.h"

#include "base/hash.h"
#include "base/table.h"
#include "base/text.h"
#include "base/vector.h"

const char *wk_layer_name(wk_layer layer)
{
    static const char *const names[WK_LAYER_COUNT] = {"render",    "lod",   "props",   "backdrop",
                                                      "collision", "zones", "routing", "terrain"};
    for (unsigned bit = 0; bit < WK_LAYER_COUNT; bit++)
        if ((unsigned)layer == 1U << bit)
            return names[bit];
    return "";
}

wk_material wk_plain_material(const char *name)
{
    return (wk_material){.name = name,
                         .colour = {1, 1, 1, 1},
                         .image = WK_NONE,
                         .normal_image = WK_NONE,
                         .alpha_cutoff = 0.5F};
}

/* A name is NULL when there was no memory for it, which spares the callers a test. */
static uint32_t add(wk_context *ctx, void *items_address, size_t *count, const void *item,
                    size_t size, const char *name)
{
    void *added = name ? wk_append(ctx, items_address, count, size) : NULL;
    if (!added)
        return WK_NONE;
    memcpy(added, item, size);
    return (uint32_t)(*count - 1);
}

uint32_t wk_add_node(wk_context *ctx, wk_scene *scene, wk_node node)
{
    return add(ctx, &scene->nodes, &scene->node_count, &node, sizeof node, node.name);
}

uint32_t wk_add_mesh(wk_context *ctx, wk_scene *scene, wk_mesh mesh)
{
    return add(ctx, &scene->meshes, &scene->mesh_count, &mesh, sizeof mesh, mesh.name);
}

uint32_t wk_add_material(wk_context *ctx, wk_scene *scene, wk_material material)
{
    return add(ctx, &scene->materials, &scene->material_count, &material, sizeof material,
               material.name);
}

uint32_t wk_add_image(wk_context *ctx, wk_scene *scene, wk_image image)
{
    return add(ctx, &scene->images, &scene->image_count, &image, sizeof image, image.name);
}

bool wk_add_placed_mesh(wk_context *ctx, wk_scene *scene, wk_mesh mesh, wk_layer layer,
                        int64_t unit)
{
    const wk_node node = {mesh.name, wk_add_mesh(ctx, scene, mesh), WK_IDENTITY, layer, unit};
    return node.mesh != WK_NONE && wk_add_node(ctx, scene, node) != WK_NONE;
}

const char *wk_scene_name(wk_context *ctx, const char *label, const char *identity)
{
    wk_buffer name = {.ctx = ctx};
    if (label)
        wk_put_identifier(&name, label, WK_LONGEST_NAME - 1 - strlen(identity));
    if (name.size > 0 && name.data[name.size - 1] != '_')
        wk_put_text(&name, "_");
    wk_put_text(&name, identity);
    return wk_buffer_text(&name);
}

static void rename_if_twin(wk_context *ctx, wk_context *scratch, wk_table *seen, size_t index,
                           const char **name)
{
    if (wk_table_add(scratch, seen, wk_hash_bytes(0, *name, strlen(*name)), index) == index)
        return;
    const char *identity = wk_sprintf(scratch, "twin%zu", index);
    *name = identity ? wk_scene_name(ctx, *name, identity) : NULL;
}

bool wk_rename_twins(wk_context *ctx, wk_scene *scene)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_table nodes = {0}, meshes = {0};
    for (size_t n = 0; n < scene->node_count && wk_ok(ctx); n++)
        rename_if_twin(ctx, &scratch, &nodes, n, &scene->nodes[n].name);
    for (size_t m = 0; m < scene->mesh_count && wk_ok(ctx); m++)
        rename_if_twin(ctx, &scratch, &meshes, m, &scene->meshes[m].name);
    wk_arena_release(&arena);
    return wk_ok(ctx);
}

wk_box wk_mesh_bounds(const wk_mesh *mesh)
{
    wk_box box = WK_EMPTY_BOX;
    for (size_t i = 0; i < mesh->primitive_count; i++)
        box = wk_box_union(
            box, wk_box_of(mesh->primitives[i].positions, mesh->primitives[i].vertex_count));
    return box;
}

wk_box wk_placed_bounds(wk_box box, const wk_transform *transform)
{
    wk_box placed = WK_EMPTY_BOX;
    for (unsigned corner = 0; corner < 8 && !wk_box_is_empty(box); corner++) {
        const wk_vec3 p = {corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                           corner & 4 ? box.max.z : box.min.z};
        placed = wk_box_with(placed, wk_transform_point(transform, p));
    }
    return placed;
}

static wk_vec3 *turn_directions(wk_context *ctx, const wk_vec3 *directions, size_t count,
                                const wk_transform *transform)
{
    wk_vec3 *turned = directions ? wk_alloc_uninit(ctx, count, sizeof *turned) : NULL;
    for (size_t i = 0; turned && i < count; i++)
        turned[i] = wk_unit_or(wk_transform_direction(transform, directions[i]), directions[i]);
    return turned;
}

bool wk_bake_primitive(wk_context *ctx, const wk_primitive *primitive,
                       const wk_transform *transform, wk_primitive *baked)
{
    const wk_transform t = *transform;
    const size_t count = primitive->vertex_count;
    const wk_transform for_normals = wk_transform_for_normals(&t);
    *baked = *primitive;
    baked->normals = turn_directions(ctx, primitive->normals, count, &for_normals);
    baked->tangents = turn_directions(ctx, primitive->tangents, count, &t);
    baked->positions = wk_alloc_uninit(ctx, count, sizeof *baked->positions);
    for (size_t v = 0; baked->positions && v < count; v++)
        baked->positions[v] = wk_transform_point(&t, primitive->positions[v]);

    if (wk_determinant(&t) < 0 && primitive->topology == WK_TRIANGLES) {
        baked->indices = wk_copy(ctx, primitive->indices, primitive->index_count, sizeof(uint32_t));
        for (size_t i = 0; baked->indices && i < primitive->index_count; i += 3) {
            baked->indices[i + 1] = primitive->indices[i + 2];
            baked->indices[i + 2] = primitive->indices[i + 1];
        }
    }
    return wk_ok(ctx);
}

wk_box wk_scene_bounds(const wk_scene *scene)
{
    wk_box box = WK_EMPTY_BOX;
    for (size_t n = 0; n < scene->node_count; n++) {
        const wk_transform transform = scene->nodes[n].transform;
        const wk_mesh *mesh = &scene->meshes[scene->nodes[n].mesh];
        for (size_t i = 0; i < mesh->primitive_count; i++) {
            const wk_primitive *primitive = &mesh->primitives[i];
            for (size_t v = 0; v < primitive->vertex_count; v++)
                box = wk_box_with(box, wk_transform_point(&transform, primitive->positions[v]));
        }
    }
    return box;
}

bool wk_selects_unit(const wk_selection *selection, int64_t unit)
{
    for (size_t i = 0; i < selection->unit_count; i++)
        if (selection->units[i] == unit)
            return true;
    return selection->unit_count == 0;
}

bool wk_selects_box(const wk_selection *selection, wk_box box)
{
    return !selection->has_region ||
           (box.max.x >= selection->region_min.x && box.min.x <= selection->region_max.x &&
            box.max.z >= selection->region_min.z && box.min.z <= selection->region_max.z);
}
