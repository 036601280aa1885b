/* The questions that can be put to any world, passed on to its game. */
#include "base/vector.h"
#include "games/registry.h"
#include "world/overlays.h"
#include "world/scene.h"
#include "world/town_layers.h"

#include <assert.h>
#include <inttypes.h>

void wk_add_figure(wk_info *info, const char *name, uint64_t value)
{
    assert(info->figure_count < WK_COUNT(info->figures));
    info->figures[info->figure_count++] = (wk_figure){name, value};
}

bool wk_describe(wk_context *ctx, wk_world *world, wk_info *info)
{
    *info = (wk_info){.game = world->game->name};
    return world->game->describe(ctx, world, info) && wk_ok(ctx);
}

bool wk_list(wk_context *ctx, wk_world *world, wk_entries *entries)
{
    *entries = (wk_entries){0};
    return world->game->list(ctx, world, entries) && wk_ok(ctx);
}

unsigned wk_layers(const wk_world *world)
{
    return world->layers;
}

unsigned wk_default_layers(const wk_world *world)
{
    return world->default_layers;
}

const int64_t *wk_units(const wk_world *world, size_t *count)
{
    *count = world->unit_count;
    return world->units;
}

static bool lacks(wk_context *ctx, const wk_world *world, const char *what)
{
    wk_buffer layers = {.ctx = ctx};
    for (unsigned layer = 1; layer < 1U << WK_LAYER_COUNT; layer <<= 1)
        if (world->layers & layer)
            wk_put_format(&layers, "%s%s",
                          layers.size ? ", " : " Its layers are: ", wk_layer_name((wk_layer)layer));
    wk_put_text(&layers, layers.size ? "." : " `worldkit list` shows what it holds.");
    const char *text = wk_buffer_text(&layers);
    wk_context in_world = wk_in_file(ctx, world->name);
    return text && wk_fail(&in_world, WK_BAD_REQUEST, "there is no %s here.%s", what, text);
}

static bool has_layers(wk_context *ctx, const wk_world *world, unsigned layers)
{
    const unsigned absent = layers & ~world->layers;
    if (absent == 0)
        return layers != 0 || lacks(ctx, world, "world data");
    const char *what = wk_sprintf(ctx, "%s layer", wk_layer_name((wk_layer)(absent & -absent)));
    return what && lacks(ctx, world, what);
}

static bool has_units(wk_context *ctx, const wk_world *world, const wk_selection *selection)
{
    const wk_selection present = {.units = world->units, .unit_count = world->unit_count};
    wk_context in_world = wk_in_file(ctx, world->name);
    for (size_t i = 0; i < selection->unit_count; i++)
        if (selection->units[i] != WK_NO_UNIT &&
            (world->unit_count == 0 || !wk_selects_unit(&present, selection->units[i])))
            return wk_fail(&in_world, WK_BAD_REQUEST,
                           "there is no unit %" PRId64 " here. `worldkit list` shows the units.",
                           selection->units[i]);
    return true;
}

bool wk_read_zones(wk_context *ctx, wk_world *world, wk_zones *zones)
{
    *zones = (wk_zones){0};
    return has_layers(ctx, world, WK_LAYER_ZONES) && world->game->zones(ctx, world, zones) &&
           wk_ok(ctx);
}

static bool keep_region(wk_context *ctx, const wk_selection *selection, wk_collision *collision)
{
    if (!selection->has_region)
        return true;
    wk_collision_part *kept = wk_alloc(ctx, collision->part_count, sizeof *kept);
    if (!kept)
        return false;

    size_t count = 0;
    for (size_t i = 0; i < collision->part_count; i++) {
        const wk_collision_part *part = &collision->parts[i];
        if (wk_selects_box(selection, wk_box_of(part->vertices, part->vertex_count)))
            kept[count++] = *part;
    }
    *collision = (wk_collision){kept, count};
    return true;
}

bool wk_read_collision(wk_context *ctx, wk_world *world, const wk_selection *selection,
                       wk_collision *collision)
{
    const wk_selection all = {0};
    selection = selection ? selection : &all;
    *collision = (wk_collision){0};
    return has_layers(ctx, world, WK_LAYER_COLLISION) && has_units(ctx, world, selection) &&
           world->game->collision(ctx, world, selection, collision) && wk_ok(ctx) &&
           keep_region(ctx, selection, collision);
}

bool wk_read_graph(wk_context *ctx, wk_world *world, wk_graph *graph)
{
    *graph = (wk_graph){0};
    return has_layers(ctx, world, WK_LAYER_ROUTING) && world->game->graph(ctx, world, graph) &&
           wk_ok(ctx);
}

bool wk_read_terrain(wk_context *ctx, wk_world *world, wk_terrain *terrain)
{
    *terrain = (wk_terrain){0};
    return !world->game->terrain || (world->game->terrain(ctx, world, terrain) && wk_ok(ctx));
}

static bool add_town(wk_context *ctx, wk_world *world, const wk_selection *selection,
                     unsigned layers, bool is_overview, wk_scene *scene)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_terrain terrain;
    wk_graph graph;
    bool ok = has_units(ctx, world, selection) && wk_read_terrain(&scratch, world, &terrain);
    if (ok && layers & WK_LAYER_TERRAIN)
        ok = wk_add_terrain_layer(ctx, scene, &terrain, selection, is_overview);
    if (ok && layers & WK_LAYER_ROUTING)
        ok = wk_read_graph(&scratch, world, &graph) &&
             wk_add_routing_layer(ctx, scene, &graph, &terrain, selection);
    wk_arena_release(&arena);
    return ok;
}

static bool add_collision(wk_context *ctx, wk_world *world, const wk_selection *selection,
                          wk_scene *scene)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_collision collision;
    const bool ok = wk_read_collision(&scratch, world, selection, &collision) &&
                    wk_add_collision_layer(ctx, scene, &collision);
    wk_arena_release(&arena);
    return ok;
}

static bool add_zones(wk_context *ctx, wk_world *world, const wk_selection *selection,
                      wk_scene *scene)
{
    wk_zones zones;
    wk_context in_world = wk_in_file(ctx, world->name);
    return wk_read_zones(ctx, world, &zones) &&
           wk_add_zone_layer(&in_world, scene, &zones, selection);
}

bool wk_read_scene(wk_context *ctx, wk_world *world, const wk_selection *selection, wk_scene *scene)
{
    wk_selection chosen = selection ? *selection : (wk_selection){0};
    const unsigned layers = chosen.layers ? chosen.layers : world->default_layers;
    const unsigned town = WK_LAYER_ROUTING | WK_LAYER_TERRAIN;
    const bool is_overview = chosen.layers == 0 && !chosen.has_region;
    chosen.layers = layers & ~(WK_LAYER_COLLISION | WK_LAYER_ZONES | town);
    *scene = (wk_scene){0};

    bool ok = has_layers(ctx, world, layers);
    if (ok && chosen.layers)
        ok = has_units(ctx, world, &chosen) && world->game->scene(ctx, world, &chosen, scene);
    if (ok && layers & town)
        ok = add_town(ctx, world, &chosen, layers, is_overview, scene);
    if (ok && layers & WK_LAYER_COLLISION)
        ok = add_collision(ctx, world, &chosen, scene);
    if (ok && layers & WK_LAYER_ZONES)
        ok = add_zones(ctx, world, &chosen, scene);
    return ok && wk_ok(ctx) && wk_trim_scene(ctx, scene, &chosen) && wk_rename_twins(ctx, scene);
}

bool wk_read_textures(wk_context *ctx, wk_world *world, wk_scene *scene)
{
    *scene = (wk_scene){0};
    return !world->game->textures || (world->game->textures(ctx, world, scene) && wk_ok(ctx));
}

const wk_unit_size *wk_read_unit_sizes(wk_context *ctx, wk_world *world, const wk_zones *zones)
{
    if (!world->game->unit_sizes) {
        lacks(ctx, world, "streaming");
        return NULL;
    }
    wk_unit_size *sizes = wk_alloc(ctx, zones->count, sizeof *sizes);
    return sizes && world->game->unit_sizes(ctx, world, zones, sizes) && wk_ok(ctx) ? sizes : NULL;
}

bool wk_raycast_as_game(wk_context *ctx, wk_world *world, const wk_ray *rays, size_t count,
                        wk_hit *hits)
{
    if (!world->game->raycast_as_game)
        return lacks(ctx, world, "stored collision tree");
    return world->game->raycast_as_game(ctx, world, rays, count, hits) && wk_ok(ctx);
}
