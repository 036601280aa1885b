/* What the parts of the glTF writer share. */
#ifndef WK_EXPORT_GLTF_H
#define WK_EXPORT_GLTF_H

#include "base/json.h"
#include "export/model.h"

/* The buffer has a view for each of these, with the arrays of all primitives in turn. The PNGs of
 * a GLB follow. */
typedef enum wk_gltf_array {
    WK_GLTF_INDICES,
    WK_GLTF_POSITIONS,
    WK_GLTF_NORMALS,
    WK_GLTF_TANGENTS,
    WK_GLTF_UVS,
    WK_GLTF_COLOURS,
    WK_GLTF_ARRAY_COUNT
} wk_gltf_array;

typedef struct wk_gltf {
    wk_scene scene;             /* every mesh is used, and every node has a pose */
    const wk_pose *poses;       /* one for each node */
    const wk_mesh_boxes *boxes; /* for each mesh */
    const wk_point *offset;     /* NULL unless it is recentred */
    uint64_t view_sizes[WK_GLTF_ARRAY_COUNT];

    const wk_bytes *pngs; /* for a GLB */
    const char **paths;   /* of the images, otherwise */
    const char *buffer_path;
    uint64_t buffer_size;
} wk_gltf;

/* gltf_buffer.c */

/* The bytes of one element; 0 if the primitive goes without that array. */
size_t wk_gltf_element_size(const wk_gltf *gltf, const wk_primitive *primitive,
                            wk_gltf_array array);

/* Padded, as everything in the buffer is. */
uint64_t wk_gltf_array_size(const wk_gltf *gltf, const wk_primitive *primitive,
                            wk_gltf_array array);
uint64_t wk_gltf_padded(uint64_t size);

bool wk_gltf_write_buffer(wk_context *ctx, const wk_gltf *gltf, const wk_output *output);

/* gltf_json.c and gltf_materials.c */

bool wk_gltf_describe(const wk_gltf *gltf, wk_buffer *out);

/* Materials, textures, samplers and images. The last material is for primitives without one, if
 * there are any. Embedded images have the views from `first_view` on. */
void wk_gltf_describe_materials(const wk_gltf *gltf, wk_json *json, unsigned first_view);

void wk_gltf_describe_uri(wk_json *json, const char *path);

#endif
