/* What the readers of models share. */
#ifndef WK_IMPORT_MODEL_FILE_H
#define WK_IMPORT_MODEL_FILE_H

#include "base/files.h"
#include "world/scene.h"

#include <string.h>

typedef struct wk_model_file {
    wk_context *ctx; /* for the scene; its messages name the model */
    const wk_input *input;
    wk_bytes bytes;
    wk_scene *scene;
    wk_point offset; /* that the nodes have yet to be moved by, unless their names give their own */
    const char *listed_folder; /* the last one, or NULL: companions mostly lie together */
    wk_listing listing;
} wk_model_file;

/* companions.c */

/* The file at `path`, as a model gives it, in any letter case. One that would lie outside the
 * model's folder is looked for beside the model. NULL, with no error, if it is not there. */
const wk_file *wk_find_companion(wk_model_file *model, const char *path);

/* A scene's name for `size` bytes of a model's, or `fallback` if there are none. */
const char *wk_clean_name(wk_context *ctx, const char *text, size_t size, const char *fallback);

/* images.c */

/* Adds a PNG or JPEG that is decoded when it is asked for. `file` is NULL if the one at `path` is
 * missing, which is an error only then. Returns its index, or WK_NONE. */
uint32_t wk_add_model_image(wk_model_file *model, const char *name, const char *path,
                            const wk_file *file);

/* gltf.c and obj.c */

bool wk_read_gltf(wk_model_file *model);
bool wk_read_obj(wk_model_file *model);

#endif
