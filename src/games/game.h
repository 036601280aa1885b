/* What a game provides. It is the only way in which the rest of the library knows a game: adding
 * one takes a folder here and a row in registry.c. */
#ifndef WK_GAMES_GAME_H
#define WK_GAMES_GAME_H

#include "base/files.h"
#include "base/io.h"
#include "worldkit/edit.h"
#include "worldkit/inspect.h"
#include "worldkit/unpack.h"

/* How many bytes from the start of a file a probe is handed, if the file has them. */
enum {
    WK_HEAD_SIZE = 256
};

/* The layers that a player sees. */
enum {
    WK_SCENERY = WK_LAYER_RENDER | WK_LAYER_LOD | WK_LAYER_PROPS | WK_LAYER_BACKDROP
};

/* A probe's answer; the strongest wins. After any yes, a failure is that game's error. */
typedef enum wk_claim {
    WK_NOT_MINE,
    WK_PLAUSIBLE, /* it has no magic number, but reads as one of ours */
    WK_MINE,      /* ours, or a near miss that `open` will name; but it holds no world */
    WK_WHOLE,     /* a world in one file */
    WK_ANCHOR     /* it makes its folder a world */
} wk_claim;

typedef struct wk_differences wk_differences;
typedef struct wk_game wk_game;
typedef struct wk_unpacked wk_unpacked;

struct wk_world {
    const wk_game *game;
    wk_arena *arena; /* of the context that opened it */
    wk_input input;
    const char *name;    /* for messages */
    const wk_file *file; /* NULL if the world is a folder */
    const char *folder;  /* within the input: the world's own, or the one that holds `file` */
    const wk_listing *listing;
    const wk_mod *focus; /* if not NULL, `check` may keep to what this changes: see mod.h */

    /* Set by the game's `open`. */
    void *state;
    unsigned layers, default_layers;
    const int64_t *units; /* ascending */
    size_t unit_count;
};

/* `ctx` with the world's memory, for what is worked out once and kept. Not inside wk_parallel(). */
wk_context wk_lasting(const wk_context *ctx, const wk_world *world);

/* The files of the world's folder, sorted, without backups and hidden files. For a world that is a
 * file these are its siblings, and they are not listed before this call. */
const wk_listing *wk_world_files(wk_context *ctx, wk_world *world);

void wk_add_figure(wk_info *info, const char *name, uint64_t value);

/* What a model holds for one unit. Only the `layers` are to be replaced. */
typedef struct wk_unit_model {
    int64_t unit; /* the world need not have it */
    unsigned layers;
    const char *source; /* the model's name, for messages */
    /* Only the nodes that are the unit's meshes, with only triangles. A mirrored node's fronts
     * face outward once wk_bake_primitive() has placed it. Names are for world/identity.h. */
    wk_scene render;
    /* In world space. `surface` is WK_NONE for a face that has none, and `tag` is 0. */
    wk_collision_part collision;
    wk_collision_part elsewhere; /* likewise: the collision that it shows for other units */
} wk_unit_model;

/* Rows from `zones` on may be NULL: the game has no such thing. A selection is never NULL, and its
 * layers and units are known to exist. */
struct wk_game {
    const char *name;  /* "paradise": in wk_info and in manifests */
    const char *title; /* "Burnout Paradise" */

    /* May read more of the file. Errors that it sets are dropped. */
    wk_claim (*probe)(wk_context *ctx, const wk_file *file, wk_bytes head);
    bool (*open)(wk_context *ctx, wk_world *world);
    bool (*describe)(wk_context *ctx, wk_world *world, wk_info *info);
    bool (*list)(wk_context *ctx, wk_world *world, wk_entries *entries);
    bool (*check)(wk_context *ctx, wk_world *world);

    /* `manifest` is open at the top level, after "format_version" and "game". `pack` calls
     * wk_io_verify() on it before it acts on what it read. */
    bool (*unpack)(wk_context *ctx, wk_world *world, const wk_unpack_options *options,
                   wk_io *manifest, const wk_output *output);
    bool (*pack)(wk_context *ctx, wk_unpacked *folder, const wk_pack_options *options,
                 wk_io *manifest, const wk_output *output);

    /* Goes through two worlds, the earlier first. See differences.h. */
    bool (*compare)(wk_context *ctx, wk_world *const worlds[2], wk_differences *found);

    bool (*zones)(wk_context *ctx, wk_world *world, wk_zones *zones);
    bool (*unit_sizes)(wk_context *ctx, wk_world *world, const wk_zones *zones,
                       wk_unit_size *sizes);
    /* Adds the selected layers, up to the backdrop, to `scene`. It may pass over the
     * region, and may add what no node uses: the scene is trimmed afterwards. */
    bool (*scene)(wk_context *ctx, wk_world *world, const wk_selection *selection, wk_scene *scene);
    /* The layer of a node that `scene` names in the game's own way, or 0 for any other name. */
    wk_layer (*layer_of_name)(const char *name);
    bool (*textures)(wk_context *ctx, wk_world *world, wk_scene *scene);
    /* It may pass over the region too. */
    bool (*collision)(wk_context *ctx, wk_world *world, const wk_selection *selection,
                      wk_collision *collision);
    bool (*raycast_as_game)(wk_context *ctx, wk_world *world, const wk_ray *rays, size_t count,
                            wk_hit *hits);

    /* Each fills in an empty mod, through mod.h. `like` is NULL, or a world of this game on the
     * platform that is asked for. */
    bool (*import)(wk_context *ctx, wk_world *world, const wk_unit_model *model, wk_mod *mod);
    bool (*convert)(wk_context *ctx, wk_world *world, const wk_convert_options *options,
                    wk_mod *mod);
    /* Gives the world's own zones, in their order, the links of `zones`. */
    bool (*relink)(wk_context *ctx, wk_world *world, const wk_zones *zones, wk_mod *mod);
    uint32_t drivable_tag; /* the bits that the collision which cars drive on has in its tags */
    bool (*graph)(wk_context *ctx, wk_world *world, wk_graph *graph);
    bool (*terrain)(wk_context *ctx, wk_world *world, wk_terrain *terrain);

    /* Whether the world needs this file of its folder. Without the row, it needs only its own. */
    bool (*uses)(wk_context *ctx, wk_world *world, const char *file);
    /* Writes one object, or nothing. */
    bool (*inspect)(wk_context *ctx, wk_world *world, int64_t unit, const char *name,
                    wk_json *json);
    bool (*splits)(wk_context *ctx, wk_world *world, const wk_selection *selection,
                   wk_splits *splits);
};

#endif
