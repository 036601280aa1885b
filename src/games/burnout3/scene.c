/* A track as a scene. Its materials and images keep their numbers until the scene is trimmed. */
#include "world/scene.h"

#include "base/parallel.h"
#include "base/vector.h"
#include "games/burnout3/primitive.h"
#include "games/burnout3/source.h"
#include "world/identity.h"

static bool decode_image(wk_context *ctx, const void *texture, wk_pixels *pixels)
{
    return wk_b3_decode_texture(ctx, texture, pixels);
}

static const char *numbered_name(wk_context *ctx, const char *label, const char *kind,
                                 size_t number)
{
    const char *identity = wk_sprintf(ctx, "%s%zu", kind, number);
    return identity ? wk_scene_name(ctx, label, identity) : NULL;
}

const char *wk_b3_material_name(wk_context *ctx, const wk_b3_statics *statics, size_t number)
{
    const wk_b3_material *material = &statics->materials[number];
    const char *label =
        material->texture_count ? statics->textures[material->textures[0]].name : NULL;
    return numbered_name(ctx, label, "mat", number);
}

/* Returns the image of each texture; WK_NONE for one that could not be read. */
static const uint32_t *add_images(wk_context *ctx, wk_world *world, wk_scene *scene)
{
    wk_b3_source *source = world->state;
    wk_context lasting = wk_lasting(ctx, world);
    wk_b3_report_absent(ctx, source);
    if (!wk_b3_fetch_statics(&lasting, source, WK_B3_LENIENT, &source->track))
        return NULL;
    const wk_b3_statics *statics = &source->track.statics;
    uint32_t *images = wk_alloc(ctx, statics->texture_count, sizeof *images);
    for (size_t i = 0; images && i < statics->texture_count; i++) {
        const wk_b3_texture *texture = &statics->textures[i];
        const wk_image image = {numbered_name(ctx, texture->name, "tex", i), decode_image, texture};
        images[i] = texture->stored.size > 0 ? wk_add_image(ctx, scene, image) : WK_NONE;
    }
    return wk_ok(ctx) ? images : NULL;
}

bool wk_b3_textures(wk_context *ctx, wk_world *world, wk_scene *scene)
{
    return add_images(ctx, world, scene) != NULL;
}

static bool add_materials(wk_context *ctx, const wk_b3_track *track, const uint32_t *images,
                          wk_scene *scene)
{
    const wk_b3_statics *statics = &track->statics;
    for (size_t i = 0; i < statics->material_count && wk_ok(ctx); i++) {
        const wk_b3_material *from = &statics->materials[i];
        const wk_b3_look look = wk_b3_material_look(track->platform, from);
        wk_material material = wk_plain_material(wk_b3_material_name(ctx, statics, i));
        material.image = from->texture_count ? images[from->textures[0]] : WK_NONE;
        material.colour[3] = look.opacity;
        material.alpha_mode = look.alpha_mode;
        material.alpha_cutoff = look.cutoff;
        material.double_sided = look.two_sided;
        wk_add_material(ctx, scene, material);
    }
    return wk_ok(ctx);
}

/* Without STATIC.DAT, materials are made up as the meshes name them. */
static bool add_unit_mesh(wk_context *ctx, wk_scene *scene, wk_mesh mesh, wk_layer layer,
                          size_t number)
{
    for (size_t p = 0; p < mesh.primitive_count; p++) {
        const uint32_t material = mesh.primitives[p].material;
        while (material != WK_NONE && material >= scene->material_count && wk_ok(ctx))
            wk_add_material(ctx, scene,
                            wk_plain_material(wk_sprintf(ctx, "mat%zu", scene->material_count)));
    }
    mesh.name = wk_sprintf(ctx, "unit%zu_%s", number, wk_layer_name(layer));
    return wk_add_placed_mesh(ctx, scene, mesh, layer, (int64_t)number);
}

/* What one unit adds to the scene. */
typedef struct unit_content {
    wk_mesh meshes[2]; /* by wk_b3_level */
    wk_b3_placements instances;
} unit_content;

typedef struct unit_reader {
    const wk_b3_source *source;
    const size_t *numbers;
    unsigned parts[2]; /* by wk_b3_level */
    unit_content *contents;
} unit_reader;

static bool read_block(wk_context *ctx, const unit_reader *reader, size_t index, wk_b3_level level)
{
    const wk_b3_track *track = &reader->source->track;
    const size_t number = reader->numbers[index];
    unit_content *content = &reader->contents[index];
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena), place = wk_b3_in_block(ctx, track, number, level);
    wk_b3_unit unit = {0};
    if (level == WK_B3_LOD && track->units)
        unit.table = track->units[number].table;
    if (wk_b3_fetch(&scratch, reader->source, (wk_b3_codec){.track = track}, number, level,
                    reader->parts[level], &unit)) {
        if (reader->parts[level] & WK_B3_MESHES)
            wk_b3_make_primitives(&place, track, unit.blocks[level].meshes,
                                  &content->meshes[level]);
        if (unit.instances.count > 0)
            content->instances = (wk_b3_placements){
                wk_copy(ctx, unit.instances.items, unit.instances.count, sizeof(wk_b3_placement)),
                unit.instances.count};
    }
    wk_arena_release(&arena);
    return wk_recover(ctx, &wk_damaged);
}

static bool read_unit(wk_context *ctx, size_t index, void *shared)
{
    const unit_reader *reader = shared;
    return (!reader->parts[WK_B3_HIGH] || read_block(ctx, reader, index, WK_B3_HIGH)) &&
           (!reader->parts[WK_B3_LOD] || read_block(ctx, reader, index, WK_B3_LOD));
}

/* The types of instance or of prop, as meshes of the scene. */
typedef struct type_meshes {
    const char *kind;
    size_t first, count;
} type_meshes;

static bool add_types(wk_context *ctx, const wk_b3_track *track, wk_b3_types types, unsigned lod,
                      wk_scene *scene, type_meshes *added)
{
    added->first = scene->mesh_count;
    for (; added->count < types.count; added->count++) {
        wk_b3_type *type = &types.items[added->count];
        unsigned model = lod < 2 ? lod : 2;
        while (!wk_b3_has_model(type, model))
            model--;
        wk_context in_static = wk_in_file(ctx, track->static_name);
        wk_context place = wk_at(&in_static, "%s type %zu", added->kind, added->count);
        wk_mesh mesh = {.name = wk_sprintf(ctx, "%s_type%zu", added->kind, added->count)};
        if (!wk_b3_make_primitives(&place, track, (wk_b3_meshes){&type->models[model], 1}, &mesh) ||
            wk_add_mesh(ctx, scene, mesh) == WK_NONE)
            return false;
        if (mesh.primitive_count > 0 && mesh.primitives->material != WK_NONE)
            scene->materials[mesh.primitives->material].double_sided = true;
    }
    return true;
}

static bool add_placement(wk_context *ctx, const type_meshes *types,
                          const wk_b3_placement *placement, size_t unit, size_t index,
                          wk_scene *scene)
{
    if (!wk_transform_is_finite(&placement->transform)) {
        wk_report(ctx, &wk_damaged, "the matrix of %s %zu is not finite.", types->kind, index);
        return wk_ok(ctx);
    }
    const wk_node node = {wk_sprintf(ctx, "unit%zu_%s%zu", unit, types->kind, index),
                          (uint32_t)(types->first + placement->type), placement->transform,
                          WK_LAYER_PROPS, (int64_t)unit};
    return placement->type >= types->count || wk_add_node(ctx, scene, node) != WK_NONE;
}

static bool add_props(wk_context *ctx, const wk_b3_track *track, const wk_selection *selection,
                      wk_scene *scene)
{
    const wk_b3_placements props = track->statics.props;
    wk_context in_static = wk_in_file(ctx, track->static_name);
    type_meshes types = {.kind = "prop"};
    bool ok = add_types(ctx, track, track->statics.prop_types, selection->lod, scene, &types);
    for (size_t i = 0; ok && i < props.count; i++)
        if (wk_selects_unit(selection, props.items[i].unit))
            ok = add_placement(&in_static, &types, &props.items[i], props.items[i].unit, i, scene);
    return ok;
}

static bool add_units(wk_context *ctx, wk_world *world, const wk_selection *selection,
                      wk_scene *scene)
{
    wk_b3_source *source = world->state;
    const wk_b3_track *track = &source->track;
    /* A coarser `render` layer is the LOD meshes, unless those are a layer of their own. */
    const bool is_coarse = selection->lod > 0 && !(selection->layers & WK_LAYER_LOD);
    const wk_layer layers[2] = {is_coarse ? 0 : WK_LAYER_RENDER,
                                is_coarse ? WK_LAYER_RENDER : WK_LAYER_LOD};
    size_t count;
    unit_reader reader = {source, .numbers = wk_b3_selected_units(ctx, source, selection, &count)};
    reader.contents = wk_alloc(ctx, count, sizeof *reader.contents);
    for (size_t level = 0; level < 2; level++)
        reader.parts[level] = selection->layers & layers[level] ? WK_B3_MESHES : 0;
    wk_context lasting = wk_lasting(ctx, world);
    if (reader.parts[WK_B3_LOD] && !wk_b3_fetch_tables(&lasting, source, &source->track))
        return false;
    type_meshes types = {.kind = "instance"};
    if (selection->layers & WK_LAYER_PROPS && track->statics.instance_types.count > 0) {
        reader.parts[WK_B3_LOD] |= WK_B3_INSTANCES;
        add_types(ctx, track, track->statics.instance_types, selection->lod, scene, &types);
    }
    bool ok = wk_ok(ctx) && wk_parallel(ctx, "reading units", count, read_unit, &reader);

    for (size_t i = 0; ok && i < count; i++) {
        const unit_content *content = &reader.contents[i];
        const size_t number = reader.numbers[i];
        for (size_t level = 0; ok && level < 2; level++)
            if (content->meshes[level].primitive_count > 0)
                ok = add_unit_mesh(ctx, scene, content->meshes[level], layers[level], number);
        wk_context place = wk_b3_in_block(ctx, track, number, WK_B3_LOD);
        for (size_t p = 0; ok && p < content->instances.count; p++)
            ok = add_placement(&place, &types, &content->instances.items[p], number, p, scene);
    }
    return ok;
}

/* Groups belong to no unit. Asked for alone, they are those that the selected units show. */
static bool selects_group(const wk_b3_track *track, const wk_selection *selection, wk_b3_set set,
                          size_t group)
{
    for (size_t i = 0; i < selection->unit_count && group <= INT8_MAX; i++) {
        const wk_b3_unit *unit = &track->units[selection->units[i]];
        size_t count;
        const int8_t *shown = wk_b3_shown_groups(&unit->table, set, &count);
        if (unit->is_present && memchr(shown, (int)group, count))
            return true;
    }
    return false;
}

static bool add_group(wk_context *ctx, const wk_b3_track *track, wk_b3_set set, size_t number,
                      wk_scene *scene)
{
    const wk_b3_group *group = &track->statics.groups[set].items[number];
    wk_context in_static = wk_in_file(ctx, track->static_name);
    for (size_t i = 0; i < group->object_count; i++) {
        wk_context place = wk_at(&in_static, "%s %zu, object %zu", wk_b3_set_names[set], number, i);
        wk_mesh mesh = {.name =
                            wk_sprintf(ctx, "%s%zu_object%zu", wk_b3_set_names[set], number, i)};
        if (!wk_b3_make_primitives(&place, track, group->objects[i].meshes, &mesh) ||
            !wk_add_placed_mesh(ctx, scene, mesh, WK_LAYER_BACKDROP, WK_NO_UNIT))
            return false;
    }
    return true;
}

static bool add_groups(wk_context *ctx, wk_world *world, const wk_selection *selection,
                       wk_scene *scene)
{
    wk_b3_source *source = world->state;
    wk_context lasting = wk_lasting(ctx, world);
    const bool all = wk_selects_unit(selection, WK_NO_UNIT);
    if (!all && selection->layers != WK_LAYER_BACKDROP)
        return true;
    bool ok = all || wk_b3_fetch_tables(&lasting, source, &source->track);
    for (wk_b3_set set = WK_B3_BACKDROP; set <= WK_B3_WATER; set++)
        for (size_t group = 0; ok && group < source->track.statics.groups[set].count; group++)
            if (all || selects_group(&source->track, selection, set, group))
                ok = add_group(ctx, &source->track, set, group, scene);
    return ok;
}

bool wk_b3_scene(wk_context *ctx, wk_world *world, const wk_selection *selection, wk_scene *scene)
{
    const wk_b3_track *track = &((const wk_b3_source *)world->state)->track;
    const uint32_t *images = add_images(ctx, world, scene);
    return images && add_materials(ctx, track, images, scene) &&
           add_units(ctx, world, selection, scene) &&
           (!(selection->layers & WK_LAYER_PROPS) || add_props(ctx, track, selection, scene)) &&
           (!(selection->layers & WK_LAYER_BACKDROP) || add_groups(ctx, world, selection, scene));
}

wk_layer wk_b3_layer_of_name(const char *name)
{
    uint64_t number;
    const char *in_unit = wk_number_in_name(name, "unit", 10, &number);
    if (wk_after_number(wk_after(in_unit, "_prop"), 10, &number) ||
        wk_after_number(wk_after(in_unit, "_instance"), 10, &number))
        return WK_LAYER_PROPS;
    for (wk_b3_set set = WK_B3_BACKDROP; set <= WK_B3_WATER; set++)
        if (wk_after(wk_after_number(wk_after(name, wk_b3_set_names[set]), 10, &number), "_object"))
            return WK_LAYER_BACKDROP;
    return 0;
}
