/* The host's files as the library's input, and what opening them tells. */
#include "bridge.h"

#include "base/findings.h"
#include "export/info_json.h"

#include <inttypes.h>

static const char *read_file(void *user, uint64_t offset, void *to, size_t size)
{
    const uint32_t *number = user;
    return host_read(*number, (double)offset, to, size)
               ? NULL
               : "the browser cannot read it, perhaps because it has changed since it was chosen";
}

/* From [number, name, size]. */
static bool make_file(wk_context *ctx, const json_t *entry, wk_file *file)
{
    const uint32_t number = (uint32_t)json_integer_value(json_array_get(entry, 0));
    *file = (wk_file){wk_sprintf(ctx, "%s", json_string_value(json_array_get(entry, 1))),
                      (uint64_t)json_integer_value(json_array_get(entry, 2)), .read = read_file,
                      .user = wk_copy(ctx, &number, 1, sizeof number)};
    return wk_ok(ctx);
}

static const char *list_folder(void *user, const char *path, wk_listing *listing)
{
    const session *s = user;
    const json_t *folder = json_object_get(s->folders, path);
    const json_t *entries = json_object_get(folder, "files");
    const json_t *names = json_object_get(folder, "folders");
    wk_file *files = wk_alloc(s->ctx, json_array_size(entries), sizeof *files);
    const char **folders = wk_alloc(s->ctx, json_array_size(names), sizeof *folders);
    *listing = (wk_listing){files, json_array_size(entries), folders, json_array_size(names)};
    for (size_t i = 0; files && i < listing->file_count; i++)
        make_file(s->ctx, json_array_get(entries, i), &files[i]);
    for (size_t i = 0; folders && i < listing->folder_count; i++)
        folders[i] = json_string_value(json_array_get(names, i));
    return wk_ok(s->ctx) ? NULL : "out of memory";
}

static bool take_input(const request *r)
{
    session *s = r->session;
    const json_t *entry = json_object_get(r->arguments, "file");
    wk_file *file = json_is_array(entry) ? wk_alloc(s->ctx, 1, sizeof *file) : NULL;
    if (file)
        make_file(s->ctx, entry, file);
    s->folders = json_incref(json_object_get(r->arguments, "folders"));
    s->input =
        (wk_input){wk_sprintf(s->ctx, "%s", bridge_text(r, "name")), file, list_folder, .user = s};
    return bridge_take_log(r, s->ctx);
}

bool bridge_check(const request *r)
{
    return take_input(r) && wk_check(r->ctx, &r->session->input);
}

/* Where a folder holds several worlds, the answer is their paths. */
static bool offer_choices(const request *r)
{
    const char **paths;
    size_t count;
    if (r->session->input.file || wk_last_error(r->session->ctx)->status != WK_BAD_REQUEST)
        return false;
    const wk_error refusal = *wk_last_error(r->session->ctx);
    wk_clear_error(r->session->ctx);
    if (!wk_find_worlds(r->ctx, &r->session->input, &paths, &count) || count < 2)
        return wk_fail(r->ctx, refusal.status, "%s", refusal.message);
    wk_json_array(r->json, "choices", WK_JSON_ROW);
    for (size_t i = 0; i < count; i++)
        wk_json_string(r->json, NULL, paths[i]);
    wk_json_end(r->json);
    return true;
}

/* Reads what the queries need. The world can be shown without a part that is damaged. */
static void read_overview(session *s)
{
    const unsigned layers = wk_layers(s->world);
    if (layers & WK_LAYER_ZONES && wk_read_zones(s->ctx, s->world, &s->zones))
        s->zone_index = wk_index_zones(s->ctx, &s->zones);
    size_t unit_count;
    wk_units(s->world, &unit_count);
    if (s->zone_index && unit_count > 0)
        s->unit_sizes = wk_read_unit_sizes(s->ctx, s->world, &s->zones);
    if (!wk_recover(s->ctx, &wk_damaged) || !wk_read_terrain(s->ctx, s->world, &s->terrain))
        return;
    if (layers & WK_LAYER_ROUTING && !wk_read_graph(s->ctx, s->world, &s->graph))
        s->graph = (wk_graph){0};
    wk_recover(s->ctx, &wk_damaged);
}

static void put_zones(wk_json *json, const session *s)
{
    wk_json_array(json, "zones", WK_JSON_ROW);
    for (size_t z = 0; s->zone_index && z < s->zones.count; z++) {
        const wk_zone *zone = &s->zones.zones[z];
        wk_json_object(json, NULL, WK_JSON_ROW);
        wk_json_key(json, "id"); /* as text: a lot's id would lose digits as a number */
        wk_put_format(json->out, "\"%" PRIu64 "\"", zone->id);
        wk_json_string(json, "name", zone->name);
        wk_json_array(json, "corners", WK_JSON_ROW);
        for (size_t p = 0; p < zone->point_count; p++)
            wk_json_vec3(json, NULL, bridge_on_terrain(s, zone->points[p]));
        wk_json_end(json);
        wk_json_end(json);
    }
    wk_json_end(json);
}

static void put_world(wk_json *json, const session *s, const wk_info *info)
{
    wk_json_object(json, "world", WK_JSON_ROW);
    wk_json_info(json, info, wk_layers(s->world));
    wk_json_layers(json, "defaultLayers", wk_default_layers(s->world));

    size_t count;
    const int64_t *units = wk_units(s->world, &count);
    wk_json_array(json, "units", WK_JSON_ROW);
    for (size_t i = 0; i < count; i++)
        wk_json_int(json, NULL, units[i]);
    wk_json_end(json);
    put_zones(json, s);
    wk_json_bool(json, "streams", s->unit_sizes != NULL);
    wk_json_bool(json, "hasSplits", wk_has_splits(s->world));
    wk_json_bool(json, "hasGraph", s->graph.vertex_count > 0);
    wk_json_uint(json, "terrainSamples", (uint64_t)s->terrain.columns * s->terrain.rows);
    wk_json_end(json);
}

bool bridge_open(const request *r)
{
    session *s = r->session;
    if (!take_input(r))
        return false;
    s->world = wk_open(s->ctx, &s->input);
    if (!s->world && offer_choices(r))
        return true;
    wk_info info;
    if (s->world)
        read_overview(s);
    if (!bridge_take_log(r, s->ctx) || !wk_describe(r->ctx, s->world, &info))
        return false;
    put_world(r->json, s, &info);
    return true;
}
