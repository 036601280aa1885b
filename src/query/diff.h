/* What the parts of a comparison share. */
#ifndef WK_QUERY_DIFF_H
#define WK_QUERY_DIFF_H

#include "base/table.h"
#include "base/wording.h"
#include "games/differences.h"

#include <math.h>

/* Takes changes down. The calls below work in the memory of `ctx`, which may be scratch. */
typedef struct wk_change_log {
    wk_context *home; /* has the memory of the changes */
    wk_changes *changes;
    wk_tolerance tolerance;
    int64_t unit;            /* of the changes that come next; their messages start with it */
    unsigned shown;          /* the layers, and WK_MATERIALS, in which there were changes */
    wk_table told_materials; /* units share materials, and each is told of once */
} wk_change_log;

/* `change` needs no message and no unit. */
void wk_log_change(wk_change_log *log, wk_change change, const char *format, ...) WK_PRINTF(3, 4);

/* A finite matrix can throw an object beyond what a float holds; that has no position. */
static inline wk_change wk_change_at(const char *kind, wk_layer layer, size_t count, wk_point place)
{
    const bool is_finite = isfinite(place.x) && isfinite(place.z);
    return (wk_change){kind, .count = count, .layer = layer, .has_position = is_finite,
                       .position = is_finite ? place : (wk_point){0}};
}

/* "kind_ending", in the memory of the changes. */
const char *wk_change_kind(const wk_change_log *log, const char *kind, const char *ending);

/* A length to the millimetre, with a point in every locale. */
const char *wk_metres(wk_context *ctx, double length);

/* diff_zones.c. Zones that have names are lots. */

bool wk_diff_zones(wk_context *ctx, wk_change_log *log, const wk_zones zones[WK_SIDES]);
bool wk_pair_zones(wk_context *ctx, const wk_zones zones[WK_SIDES], wk_pairing *pairing);

/* diff_facets.c */

/* Things that a change speaks of together. Start one zeroed. */
typedef struct wk_tally {
    size_t count;
    wk_box box;
    double sum[3];
} wk_tally;

void wk_add_to_tally(wk_tally *tally, wk_vec3 place);
wk_point wk_tally_centre(const wk_tally *tally);

/* What became of things that are gone from their place, or new in it. */
typedef struct wk_movement {
    wk_tally moved[WK_SIDES], alone[WK_SIDES];
} wk_movement;

/* "3 things moved by (0, 2, 0)", "removed" and "added", of the kinds "kind_moved" and so on. */
void wk_log_movement(wk_context *ctx, wk_change_log *log, const wk_movement *movement,
                     wk_layer layer, const char *kind, const char *thing);

/* Tells the fates of facets that have been matched. Changes the pairing. */
bool wk_log_facets(wk_context *ctx, wk_change_log *log, const wk_facets sides[WK_SIDES],
                   wk_pairing *pairing, wk_layer layer);

bool wk_diff_collision(wk_context *ctx, wk_change_log *log, const wk_collision sides[WK_SIDES],
                       float grid);

/* diff_scene.c */

bool wk_diff_scenes(wk_context *ctx, wk_change_log *log, const wk_scene scenes[WK_SIDES]);

/* diff_graph.c and diff_terrain.c */

bool wk_diff_graphs(wk_context *ctx, wk_change_log *log, const wk_graph graphs[WK_SIDES],
                    const wk_zones lots[WK_SIDES]);
bool wk_diff_terrains(wk_context *ctx, wk_change_log *log, const wk_terrain terrains[WK_SIDES]);

#endif
