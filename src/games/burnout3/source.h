/* An opened track: its two files, and what has been read of them so far. */
#ifndef WK_BURNOUT3_SOURCE_H
#define WK_BURNOUT3_SOURCE_H

#include "games/burnout3/records.h"
#include "games/game.h"

#define WK_B3_STATIC_NAME "STATIC.DAT"
#define WK_B3_STREAMED_NAME "STREAMED.DAT"

typedef struct wk_b3_source {
    const wk_file *static_file, *streamed_file; /* one may be NULL */
    bool is_damaged;                            /* there is a STATIC.DAT, but it is beyond use */
    wk_b3_header header;
    wk_b3_statics counts;  /* from the header; it has no arrays */
    wk_b3_extent *extents; /* one for each unit */
    wk_b3_track track;     /* its statics and its units' tables are read when they are needed */
    wk_b3_tree *trees;     /* one for each unit, once a ray was cast */
} wk_b3_source;

/* recognise.c */

typedef enum wk_b3_kind {
    WK_B3_OTHER_FILE,
    WK_B3_STATIC_FILE,
    WK_B3_STREAMED_FILE
} wk_b3_kind;

/* What a file is by its content, even if it is of a version that cannot be read. */
wk_b3_kind wk_b3_kind_of(wk_context *ctx, const wk_file *file);
wk_claim wk_b3_probe(wk_context *ctx, const wk_file *file, wk_bytes head);

/* Each sets the track's game and platform, or fails with the name of what the file is. */
bool wk_b3_identify_static(wk_context *ctx, const wk_b3_source *source, wk_b3_track *track);
bool wk_b3_identify_streamed(wk_context *ctx, const wk_b3_source *source, wk_b3_track *track);

/* A word of a file, or 0 if it lies outside. */
uint32_t wk_b3_word_at(wk_context *ctx, const wk_file *file, uint64_t offset);

/* source.c */

bool wk_b3_open(wk_context *ctx, wk_world *world);

/* Reads the indexes. Unless `is_strict`, it goes on with what is left of damaged ones. */
bool wk_b3_open_source(wk_context *ctx, const wk_file *static_file, const wk_file *streamed_file,
                       bool is_strict, wk_b3_source *source);

static inline bool wk_b3_is_present(const wk_b3_source *source, size_t number)
{
    return source->extents[number].sizes[WK_B3_HIGH] > 0 ||
           source->extents[number].sizes[WK_B3_LOD] > 0;
}

/* The stored bytes of a block, but no more than `most`. */
bool wk_b3_fetch_bytes(wk_context *ctx, const wk_b3_source *source, size_t number,
                       wk_b3_level level, size_t most, wk_bytes *bytes);

/* Reads a block, or with no `parts` only its start, into `unit`. Safe on several threads. */
bool wk_b3_fetch(wk_context *ctx, const wk_b3_source *source, wk_b3_codec codec, size_t number,
                 wk_b3_level level, unsigned parts, wk_b3_unit *unit);

/* Fills the statics of `track`, if there is a STATIC.DAT and they were not read before. */
bool wk_b3_fetch_statics(wk_context *ctx, const wk_b3_source *source, wk_b3_manner manner,
                         wk_b3_track *track);

/* Gives `track` units that hold only their tables, if it has none. Damage is left for later. */
bool wk_b3_fetch_tables(wk_context *ctx, const wk_b3_source *source, wk_b3_track *track);

/* For a track that lacks one of its files. Says what cannot be had without it. */
void wk_b3_report_absent(wk_context *ctx, const wk_b3_source *source);

/* For each unit that the selection has and STREAMED.DAT holds: its number. */
size_t *wk_b3_selected_units(wk_context *ctx, const wk_b3_source *source,
                             const wk_selection *selection, size_t *count);

/* zones.c */

/* The corners of a hull. False, with a finding, if it has none. */
bool wk_b3_usable_hull(wk_context *ctx, const wk_b3_track *track, size_t number,
                       const wk_b3_hull *hull, wk_point corners[8], size_t *count);

/* track.c */

/* As wk_b3_read_track(). */
bool wk_b3_read_source(wk_context *ctx, const wk_b3_source *source, wk_b3_track *track);

/* collision.c */

/* One more than there are units. Those that are not selected, or cannot be read, are empty. */
wk_b3_tree *wk_b3_read_trees(wk_context *ctx, wk_world *world, const wk_selection *selection);

/* The rows of wk_game. */

extern const wk_game wk_burnout3;

bool wk_b3_scene(wk_context *ctx, wk_world *world, const wk_selection *selection, wk_scene *scene);
wk_layer wk_b3_layer_of_name(const char *name);
bool wk_b3_textures(wk_context *ctx, wk_world *world, wk_scene *scene);
bool wk_b3_collision(wk_context *ctx, wk_world *world, const wk_selection *selection,
                     wk_collision *collision);
bool wk_b3_raycast(wk_context *ctx, wk_world *world, const wk_ray *rays, size_t count,
                   wk_hit *hits);
bool wk_b3_zones(wk_context *ctx, wk_world *world, wk_zones *zones);
bool wk_b3_unit_sizes(wk_context *ctx, wk_world *world, const wk_zones *zones, wk_unit_size *sizes);
bool wk_b3_check(wk_context *ctx, wk_world *world);
bool wk_b3_unpack_track(wk_context *ctx, wk_world *world, const wk_unpack_options *options,
                        wk_io *manifest, const wk_output *output);
bool wk_b3_pack_track(wk_context *ctx, wk_unpacked *folder, const wk_pack_options *options,
                      wk_io *manifest, const wk_output *output);
bool wk_b3_compare(wk_context *ctx, wk_world *const worlds[2], wk_differences *found);
bool wk_b3_uses(wk_context *ctx, wk_world *world, const char *file);
bool wk_b3_inspect(wk_context *ctx, wk_world *world, int64_t unit, const char *name, wk_json *json);
bool wk_b3_splits(wk_context *ctx, wk_world *world, const wk_selection *selection,
                  wk_splits *splits);
bool wk_b3_import(wk_context *ctx, wk_world *world, const wk_unit_model *model, wk_mod *mod);
bool wk_b3_convert(wk_context *ctx, wk_world *world, const wk_convert_options *options,
                   wk_mod *mod);

#endif
