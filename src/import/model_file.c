/* Telling what kind of model a file is. */
#include "import/model_file.h"

#include "base/bytes.h"
#include "base/text.h"
#include "world/identity.h"
#include "worldkit/edit.h"

static const char *near_miss(wk_bytes bytes)
{
    static const struct {
        const char *magic, *what;
    } kinds[] = {
        {"Kaydara FBX", "an FBX file"},
        {"; FBX", "an FBX file"},
        {"BLENDER", "Blender's own file"},
        {"\x28\xB5\x2F\xFD", "a compressed Blender file"},
        {"ply", "a PLY file"},
        {"solid ", "an STL file"},
        {"<?xml", "XML, such as COLLADA is"},
        {"PK\3\4", "a zip archive"},
        {"PXR-USDC", "a USD file"},
        {"#usda", "a USD file"},
        {"DRACO", "compressed with Draco"},
    };
    for (size_t i = 0; i < WK_COUNT(kinds); i++)
        if (wk_starts_with(bytes, kinds[i].magic, strlen(kinds[i].magic)))
            return kinds[i].what;
    return NULL;
}

static bool is_json(wk_bytes text)
{
    size_t at = 0;
    while (at < text.size && text.data[at] <= ' ')
        at++;
    return at < text.size && text.data[at] == '{';
}

static bool read_by_content(wk_model_file *model)
{
    if (wk_starts_with(model->bytes, "glTF", 4))
        return wk_read_gltf(model);
    const char *what = near_miss(model->bytes);
    if (what)
        return wk_fail(model->ctx, WK_UNSUPPORTED,
                       "it is %s. Export the model as glTF 2.0 (.glb) or as OBJ.", what);
    return wk_take_utf8(model->ctx, &model->bytes) &&
           (is_json(model->bytes) ? wk_read_gltf : wk_read_obj)(model);
}

/* Takes "_recentred_x1200_zm350" out of the node's name. False if that has none. */
static bool take_offset(wk_context *ctx, wk_node *node, wk_point *offset)
{
    const char *mark = strstr(node->name, "_recentred_");
    const char *rest = mark ? wk_offset_of_name(mark + 1, offset) : NULL;
    const char *name =
        rest ? wk_sprintf(ctx, "%.*s%s", (int)(mark - node->name), node->name, rest) : NULL;
    node->name = name ? name : node->name;
    return name != NULL;
}

/* The marks that an OBJ's objects were exported with, in whichever format they come back. What the
 * user put beside recentred objects has to move back with them. */
static bool heed_marks(wk_model_file *model)
{
    wk_scene *scene = model->scene;
    wk_point offset;
    for (size_t n = scene->node_count; n-- > 0;) {
        wk_node copy = scene->nodes[n];
        if (take_offset(model->ctx, &copy, &offset))
            model->offset = offset;
    }
    for (size_t n = 0; n < scene->node_count; n++) {
        wk_node *node = &scene->nodes[n];
        if (!take_offset(model->ctx, node, &offset))
            offset = model->offset;
        node->transform.origin.x += offset.x;
        node->transform.origin.z += offset.z;
        scene->is_excerpt |= wk_is_excerpt_name(node->name);
    }
    return wk_ok(model->ctx);
}

bool wk_read_model(wk_context *ctx, const wk_input *input, wk_scene *scene)
{
    *scene = (wk_scene){0};
    wk_context in_file = wk_in_file(ctx, input->file ? input->file->name : input->name);
    if (!input->file)
        return wk_fail(&in_file, WK_UNKNOWN_FORMAT, "it is a folder, not a GLB, glTF or OBJ file.");
    wk_model_file model = {&in_file, input, .scene = scene};
    return wk_read_file(&in_file, input->file, &model.bytes) && read_by_content(&model) &&
           heed_marks(&model);
}
