/* The zone list as game-neutral zones, and what each zone's unit weighs. */
#include "base/wording.h"
#include "games/paradise/city.h"
#include "world/polygon.h"

#include <math.h>

const wk_rule wk_partial_dump = {WK_WARNING, "partial_dump", "The result lacks those parts.",
                                 "Open the whole game folder, if you want them."};

static wk_link *put_links(wk_link *to, const wk_neighbours *neighbours, bool safe)
{
    for (size_t i = 0; i < neighbours->count; i++) {
        const wk_neighbour link = neighbours->links[i];
        *to++ = (wk_link){link.index, link.flags & WK_NEIGHBOUR_RENDER,
                          link.flags & WK_NEIGHBOUR_IMMEDIATE, safe};
    }
    return to;
}

static bool read_zone_list(wk_context *ctx, const wk_city *city, wk_zone_list *list)
{
    for (size_t i = 0; !city->zone_list.entry && i < city->left_out_count; i++)
        if (city->left_out[i].layers & WK_LAYER_ZONES && city->left_out[i].message)
            return wk_fail(ctx, WK_DAMAGED, "%s", city->left_out[i].message);
    wk_record record;
    if (!city->zone_list.entry)
        return wk_fail(ctx, WK_BAD_REQUEST, "there is no zone list.");
    if (!wk_read_record(ctx, city, city->zone_list, WK_ZONE_LIST, &record))
        return false;
    *list = record.as.zone_list;
    return true;
}

bool wk_paradise_zones(wk_context *ctx, wk_world *world, wk_zones *zones)
{
    const wk_city *city = world->state;
    wk_zone_list list;
    wk_zone *made =
        read_zone_list(ctx, city, &list) ? wk_alloc(ctx, list.zone_count, sizeof *made) : NULL;
    for (size_t z = 0; made && z < list.zone_count; z++) {
        const wk_zone_record *zone = &list.zones[z];
        if (!wk_zone_has_polygon(zone)) {
            wk_context at = wk_at_located(ctx, city->zone_list);
            return wk_fail(&at, WK_DAMAGED,
                           "zone %" PRIu64 " needs at least 3 points and at most %d, all finite.",
                           zone->id, WK_MOST_CORNERS);
        }
        const size_t link_count = zone->safe.count + zone->unsafe.count;
        wk_link *links = wk_alloc(ctx, link_count, sizeof *links);
        if (!links)
            return false;
        put_links(put_links(links, &zone->safe, true), &zone->unsafe, false);
        made[z] = (wk_zone){zone->id, NULL, zone->points, zone->point_count, links, link_count};
        *zones = (wk_zones){made, z + 1};
    }
    return made != NULL;
}

enum {
    MOST_LISTED = 6 /* absent zones */
};

static void report_absent(wk_context *ctx, const wk_world *world, wk_short_list *absent,
                          size_t total, const char *what)
{
    wk_context in_world = wk_in_file(ctx, world->name);
    if (absent->count > 0)
        wk_report(&in_world, &wk_partial_dump, "the %s is missing for %zu of %zu zones: %s.", what,
                  absent->count, total, wk_short_list_text(absent));
}

static bool was_left_out(const wk_city *city, uint64_t unit)
{
    for (size_t i = 0; i < city->left_out_count; i++)
        if (city->left_out[i].message && city->left_out[i].unit == (int64_t)unit)
            return true;
    return false;
}

void wk_sum_up_absent_units(wk_context *ctx, wk_world *world, const wk_unit_parts *parts,
                            const char *what)
{
    const wk_city *city = world->state;
    if (!city->zone_list.entry || !wk_ok(ctx))
        return;
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_short_list absent = wk_new_short_list(&scratch, MOST_LISTED);
    wk_zone_list list = {0};
    if (!read_zone_list(&scratch, city, &list))
        wk_forgive(ctx, WK_DAMAGED); /* the job at hand does not need it */
    for (size_t z = 0; z < list.zone_count; z++)
        if (!wk_part_of_unit(parts, (int64_t)list.zones[z].id) &&
            !was_left_out(city, list.zones[z].id))
            wk_mention(&absent, "%" PRIu64, list.zones[z].id);
    report_absent(ctx, world, &absent, list.zone_count, what);
    wk_arena_release(&arena);
}

static uint64_t size_in_memory(const wk_bundle *bundle)
{
    uint64_t size = 0;
    for (size_t e = 0; e < bundle->entry_count; e++)
        size += wk_entry_size(&bundle->entries[e]);
    return size;
}

/* A lone zone list has its units beside it. */
static bool sibling_size(wk_context *ctx, wk_world *world, int64_t unit, uint64_t *size)
{
    const wk_listing *siblings = wk_world_files(ctx, world);
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    const char *name = wk_sprintf(&scratch, WK_UNIT_FILE, unit);
    const wk_file *file = siblings && name ? wk_find_file(siblings, name) : NULL;
    wk_bundle bundle;
    if (file && wk_open_bundle(&scratch, file, &bundle))
        *size = size_in_memory(&bundle);
    wk_arena_release(&arena);
    return wk_recover(ctx, &wk_damaged);
}

bool wk_paradise_unit_sizes(wk_context *ctx, wk_world *world, const wk_zones *zones,
                            wk_unit_size *sizes)
{
    const wk_city *city = world->state;
    wk_short_list absent = wk_new_short_list(ctx, MOST_LISTED);
    for (size_t z = 0; z < zones->count; z++) {
        const int64_t unit = (int64_t)zones->zones[z].id;
        const wk_unit_part *part = wk_part_of_unit(&city->instance_lists, unit);
        uint64_t size = part ? size_in_memory(&part->at.archive->bundle) : 0;
        if (!part && world->file && !sibling_size(ctx, world, unit, &size))
            return false;
        sizes[z] = (wk_unit_size){size, size};
        if (size == 0 && !was_left_out(city, zones->zones[z].id))
            wk_mention(&absent, "%" PRIu64, zones->zones[z].id);
    }
    wk_report_left_out(ctx, city, &(wk_selection){.layers = WK_LAYER_RENDER});
    report_absent(ctx, world, &absent, zones->count, "unit's file, and so its size,");
    return wk_ok(ctx);
}

bool wk_lies_outside_zone(wk_box box, const wk_zone_record *zone)
{
    const wk_point corners[] = {{box.min.x, box.min.z},
                                {box.min.x, box.max.z},
                                {box.max.x, box.max.z},
                                {box.max.x, box.min.z}};
    return box.min.x <= box.max.x &&
           !wk_polygons_touch(corners, WK_COUNT(corners), zone->points, zone->point_count);
}
