/* The JSON of a glTF, but for its materials. glTF forbids empty arrays, so each is left out. */
#include "export/gltf.h"
#include "world/identity.h"
#include "worldkit/worldkit.h"

/* OpenGL's numbers. */
enum {
    UNSIGNED_BYTE = 5121,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963,
    MODE_POINTS = 0,
    MODE_LINES = 1
};

static const struct {
    const char *attribute, *type;
    unsigned component, stride;
} formats[WK_GLTF_ARRAY_COUNT] = {
    {NULL, "SCALAR", UNSIGNED_INT, 0}, {"POSITION", "VEC3", FLOAT, 12},
    {"NORMAL", "VEC3", FLOAT, 12},     {"TANGENT", "VEC4", FLOAT, 16},
    {"TEXCOORD_0", "VEC2", FLOAT, 8},  {"COLOR_0", "VEC4", UNSIGNED_BYTE, 4},
};

static void describe_node(wk_json *json, const wk_node *node, const wk_pose *pose)
{
    const wk_vec3 origin = node->transform.origin, scale = pose->scale;
    const float *rotation = pose->rotation;
    wk_json_object(json, NULL, WK_JSON_ROW);
    wk_json_string(json, "name", node->name);
    wk_json_uint(json, "mesh", node->mesh);
    if (origin.x != 0 || origin.y != 0 || origin.z != 0)
        wk_json_vec3(json, "translation", origin);
    if (rotation[0] != 0 || rotation[1] != 0 || rotation[2] != 0)
        wk_json_floats(json, "rotation", rotation, 4);
    if (scale.x != 1 || scale.y != 1 || scale.z != 1)
        wk_json_vec3(json, "scale", scale);
    wk_json_end(json);
}

/* A parent for each layer lets an editor hide it at one stroke. Returns how many there are. */
static size_t describe_layers(const wk_scene *scene, wk_json *json)
{
    size_t count = 0;
    for (unsigned layer = 1; layer < 1U << WK_LAYER_COUNT; layer <<= 1) {
        size_t n = 0;
        while (n < scene->node_count && scene->nodes[n].layer != layer)
            n++;
        if (n == scene->node_count)
            continue;
        wk_json_object(json, NULL, WK_JSON_ROW);
        wk_json_key(json, "name");
        if (layer == WK_LAYER_RENDER && scene->is_excerpt)
            wk_put_text(json->out, "\"" WK_EXCERPT_NAME "\"");
        else
            wk_put_format(json->out, "\"%s_layer\"", wk_layer_name((wk_layer)layer));
        wk_json_array(json, "children", WK_JSON_ROW);
        for (; n < scene->node_count; n++)
            if (scene->nodes[n].layer == layer)
                wk_json_uint(json, NULL, n);
        wk_json_end(json);
        wk_json_end(json);
        count++;
    }
    return count;
}

static void describe_range(wk_json *json, const char *key, size_t first, size_t count)
{
    wk_json_array(json, key, WK_JSON_ROW);
    for (size_t i = 0; i < count; i++)
        wk_json_uint(json, NULL, first + i);
    wk_json_end(json);
}

static void describe_scene(const wk_gltf *gltf, wk_json *json)
{
    const wk_scene *scene = &gltf->scene;
    wk_json_array(json, "nodes", WK_JSON_LINES);
    for (size_t n = 0; n < scene->node_count; n++)
        describe_node(json, &scene->nodes[n], &gltf->poses[n]);
    size_t first_root = scene->node_count, root_count = describe_layers(scene, json);
    /* Some importers refuse a scene without nodes. */
    if (root_count == 0) {
        wk_json_object(json, NULL, WK_JSON_ROW);
        wk_json_string(json, "name", "empty");
        wk_json_end(json);
        root_count = 1;
    }
    if (gltf->offset) {
        wk_json_object(json, NULL, WK_JSON_ROW);
        wk_json_key(json, "name");
        wk_put_text(json->out, "\"");
        wk_put_offset_name(json->out, *gltf->offset);
        wk_put_text(json->out, "\"");
        wk_json_vec3(json, "translation", (wk_vec3){0 - gltf->offset->x, 0, 0 - gltf->offset->z});
        describe_range(json, "children", first_root, root_count);
        wk_json_end(json);
        first_root += root_count;
        root_count = 1;
    }
    wk_json_end(json);

    wk_json_uint(json, "scene", 0);
    wk_json_array(json, "scenes", WK_JSON_ROW);
    wk_json_object(json, NULL, WK_JSON_ROW);
    describe_range(json, "nodes", first_root, root_count);
    wk_json_end(json);
    wk_json_end(json);
}

static void describe_primitive(const wk_gltf *gltf, wk_json *json, const wk_primitive *primitive,
                               size_t *accessor)
{
    wk_json_object(json, NULL, WK_JSON_ROW);
    wk_json_uint(json, "indices", (*accessor)++);
    wk_json_object(json, "attributes", WK_JSON_ROW);
    for (wk_gltf_array array = WK_GLTF_POSITIONS; array < WK_GLTF_ARRAY_COUNT; array++)
        if (wk_gltf_element_size(gltf, primitive, array) > 0)
            wk_json_uint(json, formats[array].attribute, (*accessor)++);
    wk_json_end(json);
    wk_json_uint(json, "material",
                 primitive->material == WK_NONE ? gltf->scene.material_count : primitive->material);
    if (primitive->topology != WK_TRIANGLES)
        wk_json_uint(json, "mode", primitive->topology == WK_LINES ? MODE_LINES : MODE_POINTS);
    wk_json_end(json);
}

static void describe_meshes(const wk_gltf *gltf, wk_json *json)
{
    size_t accessor = 0;
    wk_json_array(json, "meshes", WK_JSON_LINES);
    for (size_t m = 0; m < gltf->scene.mesh_count; m++) {
        const wk_mesh *mesh = &gltf->scene.meshes[m];
        wk_json_object(json, NULL, WK_JSON_ROW);
        wk_json_string(json, "name", mesh->name);
        wk_json_array(json, "primitives", WK_JSON_ROW);
        for (size_t p = 0; p < mesh->primitive_count; p++)
            describe_primitive(gltf, json, &mesh->primitives[p], &accessor);
        wk_json_end(json);
        wk_json_end(json);
    }
    wk_json_end(json);
}

/* The number of an array's view: empty views are left out. */
static unsigned view_of(const wk_gltf *gltf, wk_gltf_array array)
{
    unsigned view = 0;
    for (wk_gltf_array before = 0; before < array; before++)
        view += gltf->view_sizes[before] > 0;
    return view;
}

static void describe_arrays(const wk_gltf *gltf, wk_json *json, const wk_primitive *primitive,
                            wk_box box, uint64_t offsets[WK_GLTF_ARRAY_COUNT])
{
    for (wk_gltf_array array = 0; array < WK_GLTF_ARRAY_COUNT; array++) {
        const size_t element = wk_gltf_element_size(gltf, primitive, array);
        if (element == 0)
            continue;
        wk_json_object(json, NULL, WK_JSON_ROW);
        wk_json_uint(json, "bufferView", view_of(gltf, array));
        wk_json_uint(json, "byteOffset", offsets[array]);
        wk_json_uint(json, "count",
                     array == WK_GLTF_INDICES ? primitive->index_count : primitive->vertex_count);
        wk_json_string(json, "type", formats[array].type);
        wk_json_uint(json, "componentType",
                     element == 2 ? UNSIGNED_SHORT : formats[array].component);
        if (array == WK_GLTF_COLOURS)
            wk_json_bool(json, "normalized", true);
        if (array == WK_GLTF_POSITIONS) {
            wk_json_vec3(json, "min", box.min);
            wk_json_vec3(json, "max", box.max);
        }
        wk_json_end(json);
        offsets[array] += wk_gltf_array_size(gltf, primitive, array);
    }
}

static void describe_accessors(const wk_gltf *gltf, wk_json *json)
{
    uint64_t offsets[WK_GLTF_ARRAY_COUNT] = {0};
    wk_json_array(json, "accessors", WK_JSON_LINES);
    for (size_t m = 0; m < gltf->scene.mesh_count; m++)
        for (size_t p = 0; p < gltf->scene.meshes[m].primitive_count; p++)
            describe_arrays(gltf, json, &gltf->scene.meshes[m].primitives[p],
                            gltf->boxes[m].primitives[p], offsets);
    wk_json_end(json);
}

static void describe_view(wk_json *json, uint64_t *offset, uint64_t size, unsigned target,
                          unsigned stride)
{
    if (size == 0)
        return;
    wk_json_object(json, NULL, WK_JSON_ROW);
    wk_json_uint(json, "buffer", 0);
    wk_json_uint(json, "byteOffset", *offset);
    wk_json_uint(json, "byteLength", size);
    if (stride)
        wk_json_uint(json, "byteStride", stride);
    if (target)
        wk_json_uint(json, "target", target);
    wk_json_end(json);
    *offset += wk_gltf_padded(size);
}

static void describe_buffer(const wk_gltf *gltf, wk_json *json)
{
    uint64_t offset = 0;
    wk_json_array(json, "bufferViews", WK_JSON_LINES);
    for (wk_gltf_array array = 0; array < WK_GLTF_ARRAY_COUNT; array++)
        describe_view(json, &offset, gltf->view_sizes[array],
                      array == WK_GLTF_INDICES ? ELEMENT_ARRAY_BUFFER : ARRAY_BUFFER,
                      formats[array].stride);
    for (size_t i = 0; gltf->pngs && i < gltf->scene.image_count; i++)
        describe_view(json, &offset, gltf->pngs[i].size, 0, 0);
    wk_json_end(json);

    wk_json_array(json, "buffers", WK_JSON_ROW);
    wk_json_object(json, NULL, WK_JSON_ROW);
    wk_json_uint(json, "byteLength", gltf->buffer_size);
    if (gltf->buffer_path)
        wk_gltf_describe_uri(json, gltf->buffer_path);
    wk_json_end(json);
    wk_json_end(json);
}

void wk_gltf_describe_uri(wk_json *json, const char *path)
{
    wk_json_key(json, "uri");
    wk_put_text(json->out, "\"");
    for (const char *c = path; *c; c++) {
        const bool is_plain = (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z') ||
                              (*c >= '0' && *c <= '9') || strchr("/-._~", *c);
        wk_put_format(json->out, is_plain ? "%c" : "%%%02X", (uint8_t)*c);
    }
    wk_put_text(json->out, "\"");
}

bool wk_gltf_describe(const wk_gltf *gltf, wk_buffer *out)
{
    wk_json json = {.out = out, .compact = gltf->pngs != NULL};
    wk_json_object(&json, NULL, WK_JSON_LINES);
    wk_json_object(&json, "asset", WK_JSON_ROW);
    wk_json_string(&json, "version", "2.0");
    wk_json_string(&json, "generator", "worldkit " WK_VERSION);
    wk_json_end(&json);
    describe_scene(gltf, &json);
    if (gltf->scene.mesh_count > 0) {
        describe_meshes(gltf, &json);
        wk_gltf_describe_materials(gltf, &json, view_of(gltf, WK_GLTF_ARRAY_COUNT));
        describe_accessors(gltf, &json);
    }
    if (gltf->buffer_size > 0)
        describe_buffer(gltf, &json);
    wk_json_end(&json);
    out->size -= wk_ok(out->ctx) && json.compact; /* a GLB's JSON ends in spaces, not a line end */
    return wk_ok(out->ctx);
}
