/* What the jobs that change a track share. */
#ifndef WK_BURNOUT3_EDIT_H
#define WK_BURNOUT3_EDIT_H

#include "games/burnout3/geometry.h"
#include "games/burnout3/source.h"
#include "games/mod.h"

enum {
    WK_B3_USUAL_SHINE = 112 /* on PS2, where retail has 96 to 127 */
};

/* files.c */

/* Reads a track that can be written: it is of Takedown, and has both its files. */
bool wk_b3_read_to_edit(wk_context *ctx, wk_world *world, wk_b3_track *track);

/* Adds the files and the units in which `track` differs from `before`; all, if that is NULL. */
bool wk_b3_add_files(wk_context *ctx, const wk_b3_track *track, const wk_b3_track *before,
                     wk_mod *mod);

/* shapes.c. Meshes of lines are left as they are. */

/* How far apart two vertices are, in multiples of what the format allows. */
typedef float wk_b3_span(const wk_b3_vertex *a, const wk_b3_vertex *b);
wk_b3_span wk_b3_ps2_uv_span;

/* Halves the edges that span too much. Neighbours agree on that, so no cracks open. */
bool wk_b3_divide(wk_context *ctx, wk_b3_mesh *mesh, wk_b3_span *span);

/* Gives each vertex the mean normal of the triangles that meet at its position. */
bool wk_b3_add_normals(wk_context *ctx, wk_b3_mesh *mesh);

/* Joins the vertices that are alike, and orders the triangles so that their strip is short. */
bool wk_b3_compact(wk_context *ctx, wk_b3_mesh *mesh);

/* textures.c */

/* A texture of the size nearest to that of `pixels`. On PS2 it has the header of one of the
 * textures of `donors`, if that has any: of its namesake, or else of the one that suits best. */
bool wk_b3_fit_texture(wk_context *ctx, wk_b3_platform platform, const wk_b3_statics *donors,
                       const char *name, const wk_pixels *pixels, wk_b3_texture *texture);

/* The parts of an import. */

typedef struct wk_b3_importer {
    wk_b3_track track;
    size_t number; /* of the unit */
    const wk_unit_model *model;
    wk_mod *mod;
} wk_b3_importer;

/* polygons.c. Makes polygons of triangles: divided where a soup cannot hold them, and two of one
 * tag as a quad where they are flat. Their corners have no lights; `tags` gets the tag of each. */
bool wk_b3_make_polygons(wk_context *ctx, const wk_collision_part *triangles,
                         bool has_float_vertices, wk_b3_polygons *polygons, uint32_t **tags);

/* import_collision.c and import_meshes.c */
bool wk_b3_import_collision(wk_context *ctx, wk_b3_importer *job);
bool wk_b3_import_meshes(wk_context *ctx, wk_b3_importer *job);

/* import_materials.c */

/* What a material of the model has become. */
typedef struct wk_b3_paint {
    uint32_t material; /* the track's, or WK_NONE if the model's says nothing */
    float tint[4];     /* linear; for the vertices, since a track's materials have no colour */
} wk_b3_paint;

/* One for each material of the model. Those that its meshes use are found in the track, which is
 * repainted where they differ, or added to it. */
const wk_b3_paint *wk_b3_import_materials(wk_context *ctx, wk_b3_importer *job);

/* `material`, or its like, in a form that draws a unit's triangles; for WK_NONE, a plain one. */
uint32_t wk_b3_unit_material(wk_context *ctx, wk_b3_importer *job, uint32_t material);

#endif
