/* CgsSceneManager::ZoneList. In the bytes, zones share one array of points and name each other by
 * pointer. In the record and in JSON, each has its own points and names the others by id. */
#include "games/paradise/records/records.h"

#include <inttypes.h>
#include <math.h>

enum {
    ZONE_SIZE = 0x30,
    NEIGHBOUR_SIZE = 0x10,
    POINT_SIZE = 0x10,
    ALIGNMENT = 16
};

typedef struct list_state {
    wk_zone_list *list;
    wk_io_ref *points_at; /* of each zone */
    size_t first_zone;    /* its offset */
    size_t zones_visited;
    wk_table index_of_id; /* when writing */
} list_state;

static list_state *state_of(const wk_io *io)
{
    return wk_record_io_of(io)->inner;
}

static void point_io(wk_io *io, void *item)
{
    wk_point *point = item;
    wk_io_tuple(io, WK_ITEM);
    wk_io_f32(io, WK_ITEM, &point->x);
    wk_io_f32(io, WK_ITEM, &point->z);
    wk_io_end(io);
}

static const wk_io_items points_kind = {point_io, sizeof(wk_point), POINT_SIZE, ALIGNMENT,
                                        WK_JSON_ROW};

static void target_io(wk_io *io, wk_neighbour *link)
{
    const list_state *state = state_of(io);
    const wk_io_ref target = wk_io_pointer(io);
    if (io->mode == WK_WRITE) {
        const size_t index = wk_table_get(&state->index_of_id, link->zone);
        wk_io_point(io, &target, state->first_zone + index * ZONE_SIZE);
        return;
    }
    const uint64_t offset = target.target - state->first_zone;
    if (offset % ZONE_SIZE != 0 || offset / ZONE_SIZE >= state->list->zone_count)
        wk_io_fail(io, target.slot, NULL,
                   "a neighbour points at 0x%" PRIX64 ", where none of the %zu zones starts.",
                   target.target, state->list->zone_count);
    else
        link->index = (uint32_t)(offset / ZONE_SIZE);
}

static void flag_json(wk_io *io, const char *key, uint32_t *flags, uint32_t bit)
{
    bool is_set = *flags & bit;
    wk_io_bool(io, key, &is_set);
    if (is_set && io->mode == WK_FROM_JSON)
        *flags |= bit;
}

static void neighbour_io(wk_io *io, void *item)
{
    wk_neighbour *link = item;
    if (!wk_io_is_json(io)) {
        target_io(io, link);
        wk_io_u32(io, NULL, &link->flags);
        return;
    }
    wk_io_object(io, WK_ITEM, WK_JSON_ROW);
    wk_io_u64(io, "zone", &link->zone);
    flag_json(io, "render", &link->flags, WK_NEIGHBOUR_RENDER);
    flag_json(io, "immediate", &link->flags, WK_NEIGHBOUR_IMMEDIATE);
    uint32_t other = link->flags & ~(uint32_t)(WK_NEIGHBOUR_RENDER | WK_NEIGHBOUR_IMMEDIATE);
    if (wk_io_optional(io, "other_flags", other != 0))
        wk_io_u32(io, "other_flags", &other);
    if (io->mode == WK_FROM_JSON)
        link->flags |= other;
    wk_io_end(io);
}

static void neighbours_io(wk_io *io, const char *key, const wk_io_ref *at, wk_neighbours *list)
{
    static const wk_io_items kind = {neighbour_io, sizeof(wk_neighbour), NEIGHBOUR_SIZE, ALIGNMENT,
                                     WK_JSON_LINES};
    if (wk_io_optional(io, key, true))
        list->links = wk_io_array(io, key, at, list->links, &list->count, &kind);
}

/* 0x30 bytes in all four layouts. */
static void zone_io(wk_io *io, void *item)
{
    wk_zone_record *zone = item;
    list_state *state = state_of(io);
    const bool narrow = io->pointer_size == 4;
    if (state->zones_visited == 0)
        state->first_zone = io->at;

    wk_io_object(io, WK_ITEM, WK_JSON_LINES);
    const wk_io_ref points_at = wk_io_pointer(io);
    const wk_io_ref safe_at = wk_io_pointer(io);
    const wk_io_ref unsafe_at = wk_io_pointer(io);
    wk_io_padding(io, "gap", zone->gap, narrow ? 4 : 0);
    wk_io_u64(io, "id", &zone->id);
    if (wk_io_optional(io, "type", true))
        wk_io_i16(io, "type", &zone->type);
    wk_io_count(io, "points in a zone", &zone->point_count, 2, INT16_MAX);
    wk_io_count(io, "safe neighbours of a zone", &zone->safe.count, 2, INT16_MAX);
    wk_io_count(io, "unsafe neighbours of a zone", &zone->unsafe.count, 2, INT16_MAX);
    if (wk_io_optional(io, "flags", true))
        wk_io_u32(io, "flags", &zone->flags);
    wk_io_padding(io, "tail", zone->tail, narrow ? 12 : 4);

    if (wk_io_is_json(io))
        zone->points =
            wk_io_array(io, "points", NULL, zone->points, &zone->point_count, &points_kind);
    else
        state->points_at[state->zones_visited++] = points_at; /* they follow all neighbours */
    neighbours_io(io, "safe", &safe_at, &zone->safe);
    neighbours_io(io, "unsafe", &unsafe_at, &zone->unsafe);
    wk_io_end(io);
}

/* The header's two tables repeat where each zone's points start, and how many they are. */
static void point_tables_io(wk_io *io, const wk_io_ref *starts_at, const wk_io_ref *counts_at,
                            uint64_t points_start, size_t total)
{
    const list_state *state = state_of(io);
    const wk_zone_list *list = state->list;
    wk_io_follow(io, starts_at, 4 * list->zone_count, ALIGNMENT);
    const size_t starts = io->at;
    wk_io_follow(io, counts_at, 2 * list->zone_count, ALIGNMENT);
    const size_t counts = io->at;

    size_t sum = 0;
    for (size_t z = 0; z < list->zone_count && wk_io_ok(io); z++) {
        const wk_zone_record *zone = &list->zones[z];
        size_t start = sum, count = zone->point_count;
        io->at = starts + 4 * z;
        wk_io_count(io, "points before a zone's", &start, 4, total);
        io->at = counts + 2 * z;
        wk_io_count(io, "points in a zone", &count, 2, total - start);
        sum += count;
        if (count != zone->point_count)
            wk_io_fail(io, counts + 2 * z, NULL,
                       "zone %" PRIu64 " has %zu points by its record, and %zu by this table.",
                       zone->id, zone->point_count, count);
        if (io->mode == WK_READ && count > 0 &&
            state->points_at[z].target != points_start + (uint64_t)POINT_SIZE * start)
            wk_io_fail(io, state->points_at[z].slot, NULL,
                       "zone %" PRIu64 " does not point at point %zu, where the table starts it.",
                       zone->id, start);
    }
    if (sum < total)
        wk_io_fail(io, 4 * io->pointer_size, NULL,
                   "the header counts %zu points, but its %zu zones have %zu.", total,
                   list->zone_count, sum);
}

static void shared_points_io(wk_io *io, const wk_io_ref *points_at, size_t total)
{
    const list_state *state = state_of(io);
    if (io->mode == WK_READ)
        wk_io_follow(io, points_at, total * POINT_SIZE, ALIGNMENT);
    else
        wk_io_follow(io, points_at, 0, ALIGNMENT); /* each zone adds its own */
    for (size_t z = 0; z < state->list->zone_count; z++) {
        wk_zone_record *zone = &state->list->zones[z];
        zone->points = wk_io_array(io, "points", &state->points_at[z], zone->points,
                                   &zone->point_count, &points_kind);
    }
}

static void name_targets(const wk_zone_list *list, const wk_neighbours *neighbours)
{
    for (size_t i = 0; i < neighbours->count; i++)
        neighbours->links[i].zone = list->zones[neighbours->links[i].index].id;
}

static void require_targets(wk_io *io, size_t z, const char *key, const wk_neighbours *neighbours)
{
    for (size_t i = 0; i < neighbours->count; i++)
        if (wk_table_get(&state_of(io)->index_of_id, neighbours->links[i].zone) == WK_NONE)
            wk_io_fail(io, 0, NULL, "zones[%zu].%s[%zu]: there is no zone %" PRIu64 ".", z, key, i,
                       neighbours->links[i].zone);
}

bool wk_zone_has_polygon(const wk_zone_record *zone)
{
    for (size_t i = 0; i < zone->point_count; i++)
        if (!isfinite(zone->points[i].x) || !isfinite(zone->points[i].z))
            return false;
    return zone->point_count >= 3 && zone->point_count <= WK_MOST_CORNERS;
}

/* Refuses what the game could not use. Returns the number of points. */
static size_t prepare_to_write(wk_io *io)
{
    list_state *state = state_of(io);
    const wk_zone_list *list = state->list;
    size_t total = 0;
    for (size_t z = 0; z < list->zone_count; z++) {
        const wk_zone_record *zone = &list->zones[z];
        const uint32_t first = wk_table_add(io->ctx, &state->index_of_id, zone->id, z);
        if (first != z)
            wk_io_fail(io, 0, NULL, "zones[%zu].id: zones[%" PRIu32 "] has the id %" PRIu64 " too.",
                       z, first, zone->id);
        if (!wk_zone_has_polygon(zone))
            wk_io_fail(io, 0, NULL,
                       "zones[%zu].points: a zone needs at least 3 and at most %d, all finite.", z,
                       WK_MOST_CORNERS);
        total += zone->point_count;
    }
    for (size_t z = 0; z < list->zone_count; z++) {
        require_targets(io, z, "safe", &list->zones[z].safe);
        require_targets(io, z, "unsafe", &list->zones[z].unsafe);
    }
    return total;
}

void wk_zone_list_io(wk_io *io, wk_record *record)
{
    static const wk_io_items zones_kind = {zone_io, sizeof(wk_zone_record), ZONE_SIZE, ALIGNMENT,
                                           WK_JSON_LINES};
    wk_zone_list *list = &record->as.zone_list;
    list_state state = {.list = list};
    wk_record_io_of(io)->inner = &state;
    size_t total = io->mode == WK_WRITE ? prepare_to_write(io) : 0;
    const size_t room = io->mode == WK_READ ? io->in.size : WK_LARGEST_BLOCK;

    const wk_io_ref points_at = wk_io_pointer(io);
    const wk_io_ref zones_at = wk_io_pointer(io);
    const wk_io_ref starts_at = wk_io_pointer(io);
    const wk_io_ref counts_at = wk_io_pointer(io);
    wk_io_count(io, "zones", &list->zone_count, 4, room / ZONE_SIZE);
    wk_io_count(io, "points", &total, 4, room / POINT_SIZE);
    state.points_at = wk_alloc(io->ctx, list->zone_count, sizeof *state.points_at);
    if (io->mode == WK_WRITE && list->zone_count == 0) /* a null would pass for half a pointer */
        wk_io_follow(io, &zones_at, 0, ALIGNMENT);
    list->zones = wk_io_array(io, "zones", &zones_at, list->zones, &list->zone_count, &zones_kind);

    if (!wk_io_is_json(io) && wk_io_ok(io) &&
        (list->zone_count > 0 || total > 0 || io->mode == WK_WRITE)) {
        shared_points_io(io, &points_at, total);
        point_tables_io(io, &starts_at, &counts_at, points_at.target, total);
    }
    for (size_t z = 0; io->mode == WK_READ && z < list->zone_count && wk_io_ok(io); z++) {
        name_targets(list, &list->zones[z].safe);
        name_targets(list, &list->zones[z].unsafe);
    }
    wk_record_io_of(io)->inner = NULL;
}
