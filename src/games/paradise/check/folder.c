/* The rules between the files of a game folder. */
#include "base/wording.h"
#include "games/mod.h"
#include "games/paradise/check/check.h"
#include "world/polygon.h"

enum {
    BOX_ROW_END = 0x30 + 0x70, /* a soup list that is shorter has no room for a soup */
    MOST_NAMED_UNITS = 8
};

static const wk_rule missing_unit = {
    WK_WARNING, "missing_unit", "The game waits for that file, or leaves a hole there.",
    "Copy the file from the game, or remove the zone and the links to it."};
static const wk_rule missing_collision = {
    WK_WARNING, "missing_collision", "Cars fall through the world there.",
    "Add the unit's collision to WORLDCOL.BIN, or restore that file."};
static const wk_rule empty_collision = {
    WK_NOTE, "empty_collision", "Cars fall through the world there, if they can get there.",
    "If they are meant to drive there, import a model with --layer collision."};
static const wk_rule missing_zone = {WK_WARNING, "missing_zone", "The game never loads it.",
                                     "Add a zone of that id to PVS.BNDL, with links both ways."};
static const wk_rule wrong_id_list = {
    WK_WARNING, "collision_id_list", "The game does not find the unit's collision.",
    "Give WORLDCOL.BIN an IdList of that id, which names the soup list."};
static const wk_rule misnamed_unit = {
    WK_WARNING, "unit_file_name",
    "The game looks for a unit by its file's name, and then for its list by id.",
    "Rename the file, or give its instance list the id of the unit that it is for."};
static const wk_rule mixed_platforms = {WK_WARNING, "mixed_platforms",
                                        "The game reads only files of its own platform.",
                                        "Use this file from the other files' platform."};
static const wk_rule copy_skipped = {WK_NOTE, "copy_skipped",
                                     "It is taken for a backup, and not read.",
                                     "To check it, name the file itself."};

static bool is_damaged(const wk_city *city, int64_t unit, unsigned layer)
{
    for (size_t i = 0; i < city->left_out_count; i++)
        if (city->left_out[i].message && city->left_out[i].layers & layer &&
            city->left_out[i].unit == unit)
            return true;
    return false;
}

static void report_in_zone(wk_context *ctx, const wk_rule *rule, const wk_zone_record *zone,
                           const char *what)
{
    if (wk_zone_has_polygon(zone))
        wk_report_at(ctx, rule, wk_polygon_centre(zone->points, zone->point_count),
                     "%s is missing for zone %" PRIu64 ".", what, zone->id);
    else
        wk_report(ctx, rule, "%s is missing for zone %" PRIu64 ".", what, zone->id);
}

static void check_zone_has_parts(wk_context *ctx, const wk_city *city, const wk_zone_record *zone)
{
    const int64_t unit = (int64_t)zone->id;
    const char *unit_file = wk_sprintf(ctx, WK_UNIT_FILE, unit);
    const char *collision = wk_sprintf(ctx, "the collision, " WK_UNIT_SOUPS " (%08" PRIx64 "),",
                                       unit, wk_unit_resource_id(WK_SOUP_LIST, unit));
    if (!unit_file || !collision)
        return;
    wk_context at = wk_in_file(ctx, unit_file);
    at.unit = unit;
    if (!wk_part_of_unit(&city->instance_lists, unit) && !is_damaged(city, unit, WK_LAYER_RENDER))
        report_in_zone(&at, &missing_unit, zone, "the unit");
    at.file = city->soup_lists.count > 0 ? city->soup_lists.parts[0].at.archive->bundle.file.name
                                         : "WORLDCOL.BIN";
    if (!wk_part_of_unit(&city->soup_lists, unit) &&
        !is_damaged(city, WK_NO_UNIT, WK_LAYER_COLLISION))
        report_in_zone(&at, &missing_collision, zone, collision);
}

/* Retail is reported to have empty soup lists, so this is one note for all. It starts with the
 * highest numbers, which are those of added units. */
static void check_scenery_is_solid(wk_context *ctx, const wk_city *city)
{
    wk_short_list units = wk_new_short_list(ctx, MOST_NAMED_UNITS);
    wk_context at = *ctx;
    for (size_t i = city->soup_lists.count; i-- > 0;) {
        const wk_unit_part *soups = &city->soup_lists.parts[i];
        const wk_unit_part *scenery = wk_part_of_unit(&city->instance_lists, soups->unit);
        if (soups->unit == WK_NO_UNIT || soups->at.entry->blocks[0].size >= BOX_ROW_END ||
            !scenery || scenery->at.entry->import_count == 0)
            continue;
        wk_mention(&units, "%" PRId64, soups->unit);
        at = wk_in_file(ctx, soups->at.archive->bundle.file.name);
        at.unit = units.count == 1 ? soups->unit : WK_NO_UNIT;
    }
    if (units.count > 0)
        wk_report(&at, &empty_collision, "there are meshes but no collision in unit%s %s.",
                  wk_plural(units.count), wk_short_list_text(&units));
}

static wk_context at_part(const wk_context *ctx, const wk_unit_part *part)
{
    wk_context at = wk_at_located(ctx, part->at);
    at.unit = part->unit;
    return at;
}

static void check_parts_have_zones(wk_context *ctx, const wk_unit_parts *parts,
                                   const wk_table *zone_ids)
{
    for (size_t i = 0; i < parts->count; i++) {
        const wk_unit_part *part = &parts->parts[i];
        wk_context at = at_part(ctx, part);
        if (part->unit == WK_NO_UNIT)
            wk_report(&at, &missing_zone, "its id is that of no unit's.");
        else if (zone_ids && wk_table_get(zone_ids, (uint64_t)part->unit) == WK_NONE)
            wk_report(&at, &missing_zone, "there is no zone for unit %" PRId64 ".", part->unit);
    }
}

static void check_id_list(wk_context *ctx, const wk_city *city, const wk_unit_part *soups)
{
    const uint64_t id = wk_unit_resource_id(WK_ID_LIST, soups->unit);
    const wk_located found = wk_resolve(city, soups->at.archive, id);
    wk_record record = {0};
    if (found.entry && !wk_read_record(ctx, city, found, WK_ID_LIST, &record) &&
        wk_forgive(ctx, WK_DAMAGED))
        return; /* it is reported with its bundle */
    for (size_t i = 0; i < record.as.id_list.count; i++)
        if (record.as.id_list.ids[i] == soups->at.entry->id)
            return;
    wk_context at = at_part(ctx, soups);
    wk_report(&at, &wrong_id_list, WK_UNIT_SOUP_IDS " (%08" PRIx64 ") %s.", soups->unit, id,
              found.entry ? "does not name it" : "is missing");
}

/* The two releases on the PC have one header, but textures of different sizes. `first` is the first
 * texture that was seen. */
static bool is_of_another_release(wk_archive *archive, wk_located *first)
{
    const wk_located texture = wk_first_of_type(archive, WK_TEXTURE);
    if (!texture.entry || archive->bundle.platform != WK_BUNDLE_PC)
        return false;
    if (!first->entry)
        *first = texture;
    return wk_is_remastered_texture(texture.entry->blocks[0].size) !=
           wk_is_remastered_texture(first->entry->blocks[0].size);
}

static void check_files(wk_context *ctx, const wk_city *city)
{
    const wk_bundle *first = &city->archives[0]->bundle;
    wk_located first_texture = {0};
    for (size_t a = 0; a < city->own_count; a++) {
        wk_archive *archive = city->archives[a];
        wk_context at = wk_in_file(ctx, archive->bundle.file.name);
        at.unit = archive->unit;
        const bool is_world_file = wk_layers_of_file(at.file) != 0;
        if (is_world_file && archive->bundle.platform != first->platform)
            wk_report(&at, &mixed_platforms, "it is for another platform than %s.",
                      first->file.name);
        else if (is_world_file && is_of_another_release(archive, &first_texture))
            wk_report(&at, &mixed_platforms, "of it and %s, only one is for Remastered.",
                      first_texture.archive->bundle.file.name);
        if (archive->unit != WK_NO_UNIT && archive->unit != wk_unit_of_file(at.file))
            wk_report(&at, &misnamed_unit,
                      "it holds unit %" PRId64 ", whose file is " WK_UNIT_FILE ".", archive->unit,
                      archive->unit);
    }
    for (size_t i = 0; i < city->left_out_count; i++) {
        wk_context at = wk_in_file(ctx, city->left_out[i].file);
        if (city->left_out[i].original)
            wk_report(&at, &copy_skipped, "it holds what %s does.", city->left_out[i].original);
    }
}

void wk_check_folder(wk_context *ctx, wk_world *world, const wk_zone_list *zones,
                     const wk_table *zone_ids)
{
    const wk_city *city = world->state;
    for (size_t z = 0; zones && z < zones->zone_count; z++)
        if (wk_checks_unit(world, (int64_t)zones->zones[z].id))
            check_zone_has_parts(ctx, city, &zones->zones[z]);
    check_parts_have_zones(ctx, &city->instance_lists, zone_ids);
    check_parts_have_zones(ctx, &city->soup_lists, zone_ids);
    for (size_t i = 0; i < city->soup_lists.count && wk_ok(ctx); i++)
        if (city->soup_lists.parts[i].unit != WK_NO_UNIT &&
            wk_checks_unit(world, city->soup_lists.parts[i].unit))
            check_id_list(ctx, city, &city->soup_lists.parts[i]);
    check_scenery_is_solid(ctx, city);
    check_files(ctx, city);
    wk_copies copies; /* comparing them reads every unit, which a focused check must not */
    if (!world->focus && wk_compare_copies(ctx, city, city->archives, city->own_count, &copies))
        wk_report_copies(ctx, &copies, SIZE_MAX);
}
