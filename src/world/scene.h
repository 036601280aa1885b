/* Building a scene. Its arrays grow with WK_APPEND, in one arena. */
#ifndef WK_WORLD_SCENE_H
#define WK_WORLD_SCENE_H

#include "base/context.h"
#include "worldkit/world.h"

/* What an export calls the material of primitives that have none. */
#define WK_DEFAULT_MATERIAL_NAME "default_material"

/* Blender keeps 63 bytes of a name, and adds ".001" to a duplicate. */
enum {
    WK_LONGEST_NAME = 59
};

/* Opaque, white and one-sided, without images. */
wk_material wk_plain_material(const char *name);

/* Each returns the index of what it added, or WK_NONE on failure. */
uint32_t wk_add_node(wk_context *ctx, wk_scene *scene, wk_node node);
uint32_t wk_add_mesh(wk_context *ctx, wk_scene *scene, wk_mesh mesh);
uint32_t wk_add_material(wk_context *ctx, wk_scene *scene, wk_material material);
uint32_t wk_add_image(wk_context *ctx, wk_scene *scene, wk_image image);

/* Adds a mesh that is in world space already, and a node of the same name for it. */
bool wk_add_placed_mesh(wk_context *ctx, wk_scene *scene, wk_mesh mesh, wk_layer layer,
                        int64_t unit);

/* A scene name, "label_identity". `label` is text from a file, or NULL; it is cleaned, and cut to
 * fit. `identity` is already clean, and is what makes the name unique. */
const char *wk_scene_name(wk_context *ctx, const char *label, const char *identity);

/* Names are made from ids, which a damaged file can repeat. This renames each node and each mesh
 * that has the name of an earlier one. */
bool wk_rename_twins(wk_context *ctx, wk_scene *scene);

wk_box wk_mesh_bounds(const wk_mesh *mesh);

/* The box around a transformed box. */
wk_box wk_placed_bounds(wk_box box, const wk_transform *transform);

/* A copy of `primitive` with the transform applied, and its fronts still facing outward. */
bool wk_bake_primitive(wk_context *ctx, const wk_primitive *primitive,
                       const wk_transform *transform, wk_primitive *baked);

/* Drops the nodes outside the selection's region, then all that no node uses. */
bool wk_trim_scene(wk_context *ctx, wk_scene *scene, const wk_selection *selection);

bool wk_selects_unit(const wk_selection *selection, int64_t unit);
bool wk_selects_box(const wk_selection *selection, wk_box box);

#endif
