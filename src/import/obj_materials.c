/* MTL, the materials of an OBJ. */
#include "base/findings.h"
#include "base/hash.h"
#include "base/text.h"
#include "base/vector.h"
#include "import/obj.h"

static const wk_rule missing_library = {WK_WARNING, "missing_materials",
                                        "Its materials have their names, and nothing else.",
                                        "Put the file into the model's folder."};

static uint64_t hash_of(wk_text text)
{
    return wk_hash_bytes(0, text.at, (size_t)(text.end - text.at));
}

static const char *copy_of(wk_context *ctx, wk_text text)
{
    wk_buffer copy = {.ctx = ctx};
    wk_put(&copy, text.at, (size_t)(text.end - text.at));
    const char *terminated = wk_buffer_text(&copy);
    return terminated ? terminated : "";
}

uint32_t wk_obj_material(wk_obj_materials *materials, wk_text name)
{
    wk_context *ctx = materials->model->ctx;
    wk_scene *scene = materials->model->scene;
    const uint32_t index =
        wk_table_add(ctx, &materials->by_name, hash_of(name), scene->material_count);
    if (index != scene->material_count)
        return index;
    const char *clean = wk_clean_name(ctx, name.at, (size_t)(name.end - name.at), "material");
    return wk_add_material(ctx, scene, wk_plain_material(clean));
}

/* Options come before the path, which may have spaces in it. */
static uint32_t read_map(wk_obj_materials *materials, wk_text line, bool *clamps)
{
    for (wk_text rest = line;; line = rest) {
        const wk_text option = wk_take_word(&rest);
        if (option.at == option.end || *option.at != '-')
            break;
        if (wk_take_numbers(&rest, (double[3]){0}, 3) == 0)
            *clamps |= wk_text_is(wk_take_word(&rest), "on") && wk_text_is(option, "-clamp");
    }
    wk_model_file *model = materials->model;
    const wk_text text = wk_take_rest(&line);
    const uint32_t index = wk_table_add(model->ctx, &materials->images_by_path, hash_of(text),
                                        model->scene->image_count);
    if (index != model->scene->image_count)
        return index;
    const char *path = copy_of(model->ctx, text), *slash = strrchr(path, '/');
    const char *base = slash ? slash + 1 : path;
    return wk_add_model_image(model, wk_clean_name(model->ctx, base, strcspn(base, "."), "image"),
                              path, wk_find_companion(model, path));
}

static void read_statement(wk_obj_materials *materials, wk_material *material, wk_text keyword,
                           wk_text line)
{
    double numbers[3];
    bool clamps = false;
    if (wk_text_is(keyword, "kd") && wk_take_numbers(&line, numbers, 3) == 3) {
        for (size_t c = 0; c < 3; c++)
            material->colour[c] = wk_clampf((float)numbers[c], 0, 1);
    } else if (wk_text_is(keyword, "d") && wk_take_numbers(&line, numbers, 1) == 1) {
        material->colour[3] = wk_clampf((float)numbers[0], 0, 1);
        material->alpha_mode = numbers[0] < 1 ? WK_BLEND : material->alpha_mode;
    } else if (wk_text_is(keyword, "map_d") && material->alpha_mode == WK_OPAQUE) {
        material->alpha_mode = WK_MASK;
    } else if (wk_text_is(keyword, "map_kd")) {
        material->image = read_map(materials, line, &clamps);
        material->wrap_u = material->wrap_v = clamps ? WK_WRAP_CLAMP : WK_WRAP_REPEAT;
    } else if (wk_text_is(keyword, "norm")) {
        material->normal_image = read_map(materials, line, &clamps);
    }
}

static bool read_library(wk_obj_materials *materials, const wk_file *file)
{
    wk_context in_file = wk_in_file(materials->model->ctx, file->name);
    wk_bytes bytes;
    if (!wk_read_file(&in_file, file, &bytes) || !wk_take_utf8(&in_file, &bytes))
        return false;
    if (bytes.size == 0)
        wk_report(&in_file, &missing_library, "it is empty, so the model's materials are plain.");
    wk_text text = {(const char *)bytes.data, (const char *)bytes.data + bytes.size};
    uint32_t current = WK_NONE;
    for (size_t number = 0; text.at < text.end && wk_ok(&in_file);) {
        wk_text line = wk_take_line(&text, &number);
        const wk_text keyword = wk_take_word(&line);
        if (wk_text_is(keyword, "newmtl"))
            current = wk_obj_material(materials, wk_take_rest(&line));
        else if (current != WK_NONE)
            read_statement(materials, &materials->model->scene->materials[current], keyword, line);
    }
    return wk_ok(&in_file);
}

bool wk_read_obj_libraries(wk_obj_materials *materials, wk_text names)
{
    wk_model_file *model = materials->model;
    const size_t known = materials->libraries.count;
    if (wk_table_add(model->ctx, &materials->libraries, hash_of(names), known) != known)
        return wk_ok(model->ctx);
    /* Spaces should part several names, but mostly they are within one. */
    const char *whole = copy_of(model->ctx, names);
    const wk_file *file = wk_find_companion(model, whole);
    if (file)
        return read_library(materials, file);
    bool found = false;
    for (wk_text name; name = wk_take_word(&names), name.at < name.end;) {
        file = wk_find_companion(model, copy_of(model->ctx, name));
        found |= file && read_library(materials, file);
    }
    if (!found)
        wk_report(model->ctx, &missing_library, "its materials' file, \"%s\", is missing.", whole);
    return wk_ok(model->ctx);
}
