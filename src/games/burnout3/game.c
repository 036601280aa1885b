/* Burnout 3's row in the registry, and what `info` and `list` say of a track. */
#include "games/burnout3/source.h"

#include <inttypes.h>

static const char *title_of(const wk_b3_track *track)
{
    if (track->game == WK_B3_TAKEDOWN)
        return "Burnout 3 track";
    if (!track->static_name && track->platform == WK_B3_PS2)
        return "Burnout Revenge or Dominator track";
    return track->game == WK_B3_REVENGE ? "Burnout Revenge track" : "Burnout Dominator track";
}

static const char *remark_on(const wk_world *world)
{
    const wk_b3_track *track = &((const wk_b3_source *)world->state)->track;
    if (!track->static_name)
        return "The unit table, textures, props and backdrops are in " WK_B3_STATIC_NAME
               ", which should be beside this file.";
    if (!track->streamed_name)
        return "The units are in " WK_B3_STREAMED_NAME ", which should be beside this file.";
    if (world->unit_count == 0)
        return "The route is empty: none of its units is present.";
    return track->game == WK_B3_TAKEDOWN ? NULL
                                         : "Tracks of this game can be read, but not edited.";
}

typedef struct totals {
    size_t meshes[2], instances, polygons;
} totals;

static bool count_unit(wk_context *ctx, const wk_b3_source *source, size_t number, totals *sum)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    const wk_b3_codec codec = {.track = &source->track};
    wk_b3_unit unit = {0};
    if (wk_b3_fetch(&scratch, source, codec, number, WK_B3_HIGH, 0, &unit) &&
        wk_b3_fetch(&scratch, source, codec, number, WK_B3_LOD, WK_B3_TREE | WK_B3_INSTANCES,
                    &unit)) {
        for (size_t level = 0; level < 2; level++)
            sum->meshes[level] += unit.blocks[level].meshes.count;
        sum->instances += unit.instances.count;
        sum->polygons += wk_b3_polygon_count(&unit.tree);
    }
    wk_arena_release(&arena);
    return wk_recover(ctx, &wk_damaged);
}

static bool describe(wk_context *ctx, wk_world *world, wk_info *info)
{
    const wk_b3_source *source = world->state;
    info->platform = source->track.platform == WK_B3_PS2 ? "ps2" : "xbox";
    info->title = title_of(&source->track);
    info->remark = remark_on(world);
    wk_add_figure(info, "units", source->track.unit_count);
    if (source->streamed_file) {
        totals sum = {0};
        for (size_t i = 0; i < world->unit_count; i++)
            if (!count_unit(ctx, source, (size_t)world->units[i], &sum))
                return false;
        wk_add_figure(info, "zones", world->unit_count);
        wk_add_figure(info, "meshes", sum.meshes[WK_B3_HIGH]);
        wk_add_figure(info, "lod_meshes", sum.meshes[WK_B3_LOD]);
        wk_add_figure(info, "polygons", sum.polygons);
        wk_add_figure(info, "instances", sum.instances);
    }
    if (source->static_file) {
        const wk_b3_statics *counts = &source->counts;
        wk_add_figure(info, "props", source->header.matrix_count);
        wk_add_figure(info, "backdrops", counts->groups[WK_B3_BACKDROP].count);
        wk_add_figure(info, "materials", counts->material_count);
        wk_add_figure(info, "textures", counts->texture_count);
    }
    return true;
}

static bool add_entry(wk_context *ctx, wk_entries *list, wk_entry entry)
{
    wk_entry *added = entry.id ? WK_APPEND(ctx, list->entries, list->count) : NULL;
    if (added) {
        *added = entry;
        added->stored_size = entry.size;
    }
    return added != NULL;
}

/* The units; without their file, the textures. */
static bool list(wk_context *ctx, wk_world *world, wk_entries *entries)
{
    wk_b3_source *source = world->state;
    const wk_b3_track *track = &source->track;
    for (size_t number = 0; source->streamed_file && number < track->unit_count; number++) {
        const uint32_t *sizes = source->extents[number].sizes;
        const char *name = wk_b3_is_present(source, number)
                               ? wk_sprintf(ctx, "high %" PRIu32 " + LOD %" PRIu32,
                                            sizes[WK_B3_HIGH], sizes[WK_B3_LOD])
                               : "absent";
        if (!add_entry(ctx, entries,
                       (wk_entry){wk_sprintf(ctx, "%zu", number), "unit", name,
                                  track->streamed_name, (int64_t)number,
                                  .size = (uint64_t)sizes[0] + sizes[1]}))
            return false;
    }
    wk_context lasting = wk_lasting(ctx, world);
    if (source->streamed_file ||
        !wk_b3_fetch_statics(&lasting, source, WK_B3_LENIENT, &source->track))
        return wk_ok(ctx);
    for (size_t i = 0; i < track->statics.texture_count; i++) {
        const wk_b3_texture *texture = &track->statics.textures[i];
        if (!add_entry(ctx, entries,
                       (wk_entry){wk_sprintf(ctx, "%zu", i), "texture", texture->name,
                                  track->static_name, WK_NO_UNIT, .size = texture->stored.size}))
            return false;
    }
    return true;
}

const wk_game wk_burnout3 = {
    .name = "burnout3",
    .title = "Burnout 3",
    .probe = wk_b3_probe,
    .open = wk_b3_open,
    .describe = describe,
    .list = list,
    .check = wk_b3_check,
    .unpack = wk_b3_unpack_track,
    .pack = wk_b3_pack_track,
    .compare = wk_b3_compare,
    .zones = wk_b3_zones,
    .unit_sizes = wk_b3_unit_sizes,
    .scene = wk_b3_scene,
    .layer_of_name = wk_b3_layer_of_name,
    .textures = wk_b3_textures,
    .collision = wk_b3_collision,
    .raycast_as_game = wk_b3_raycast,
    .uses = wk_b3_uses,
    .inspect = wk_b3_inspect,
    .splits = wk_b3_splits,
    .import = wk_b3_import,
    .convert = wk_b3_convert,
};
