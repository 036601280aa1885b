/* Where a scene's nodes put their meshes. */
#ifndef WK_EXPORT_PLACEMENT_H
#define WK_EXPORT_PLACEMENT_H

#include "base/context.h"
#include "worldkit/export.h"

typedef struct wk_mesh_boxes {
    wk_box whole;
    const wk_box *primitives;
} wk_mesh_boxes;

bool wk_measure_mesh(wk_context *ctx, const wk_mesh *mesh, wk_mesh_boxes *boxes);

/* A scene whose nodes all show something, at finite coordinates. */
typedef struct wk_survey {
    wk_scene scene;
    const wk_mesh_boxes *boxes; /* for each mesh */
    wk_export_summary summary;  /* without images and offset */
} wk_survey;

/* Only the nodes are copied; the rest of `scene` is borrowed. */
bool wk_survey_scene(wk_context *ctx, const wk_scene *scene, wk_survey *survey);

/* A scale and then a rotation: all that a glTF node can do besides moving. */
typedef struct wk_pose {
    float rotation[4]; /* a unit quaternion: X, Y, Z, W */
    wk_vec3 scale;     /* X is negative for a mirror */
} wk_pose;

/* False if no pose puts all points of `box` where `transform` does, as when it shears. */
bool wk_find_pose(const wk_transform *transform, wk_box box, wk_pose *pose);

#endif
