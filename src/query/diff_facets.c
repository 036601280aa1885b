/* Telling what became of triangles. */
#include "base/vector.h"
#include "query/diff.h"

static const float grid_error = 0.02F; /* a step of the grids to which collision is rounded */

void wk_add_to_tally(wk_tally *tally, wk_vec3 place)
{
    tally->box = wk_box_with(tally->count++ > 0 ? tally->box : WK_EMPTY_BOX, place);
    for (unsigned axis = 0; axis < 3; axis++)
        tally->sum[axis] += wk_axis(place, axis);
}

static wk_vec3 mean_of(const wk_tally *tally)
{
    const double count = (double)tally->count;
    return (wk_vec3){(float)(tally->sum[0] / count), (float)(tally->sum[1] / count),
                     (float)(tally->sum[2] / count)};
}

wk_point wk_tally_centre(const wk_tally *tally)
{
    const wk_vec3 mean = mean_of(tally);
    return (wk_point){mean.x, mean.z};
}

/* Whether the things seem to have moved as one. */
static bool find_shift(const wk_tally *from, const wk_tally *to, wk_vec3 *shift)
{
    *shift = wk_sub(mean_of(to), mean_of(from));
    return wk_is_finite(*shift) && wk_length(*shift) >= grid_error &&
           wk_same_place(wk_add(from->box.min, *shift), to->box.min, grid_error) &&
           wk_same_place(wk_add(from->box.max, *shift), to->box.max, grid_error);
}

/* " by (0, 2, 0)", or "". */
static const char *shift_of(wk_context *ctx, const wk_tally moved[WK_SIDES])
{
    wk_vec3 shift;
    if (!find_shift(&moved[WK_BEFORE], &moved[WK_AFTER], &shift))
        return "";
    return wk_or_empty(wk_sprintf(ctx, " by (%s, %s, %s)",
                                  wk_metres(ctx, round(100.0 * shift.x) / 100),
                                  wk_metres(ctx, round(100.0 * shift.y) / 100),
                                  wk_metres(ctx, round(100.0 * shift.z) / 100)));
}

static void log_tally(wk_change_log *log, const wk_tally *tally, wk_layer layer, const char *kind,
                      const char *ending, const char *thing, const char *deed)
{
    if (tally->count > 0)
        wk_log_change(log,
                      wk_change_at(wk_change_kind(log, kind, ending), layer, tally->count,
                                   wk_tally_centre(tally)),
                      "%zu %s%s %s", tally->count, thing, wk_plural(tally->count), deed);
}

void wk_log_movement(wk_context *ctx, wk_change_log *log, const wk_movement *movement,
                     wk_layer layer, const char *kind, const char *thing)
{
    const char *deed = movement->moved[WK_AFTER].count > 0
                           ? wk_sprintf(ctx, "moved%s", shift_of(ctx, movement->moved))
                           : NULL;
    if (deed)
        log_tally(log, &movement->moved[WK_AFTER], layer, kind, "moved", thing, deed);
    for (unsigned side = 0; side < WK_SIDES; side++)
        log_tally(log, &movement->alone[side], layer, kind, wk_fate_on(side), thing,
                  wk_fate_on(side));
}

static void tally_facet(wk_tally *tally, const wk_facet *facet)
{
    const wk_vec3 *c = facet->corners;
    wk_add_to_tally(tally, wk_scale(wk_add(wk_add(c[0], c[1]), c[2]), 1.0F / 3));
    tally->box = wk_box_union(tally->box, wk_box_of(c, 3));
}

/* The shortest shift that takes a facet to one of its shape and surface; zero if there is none. */
static wk_vec3 shift_to_nearest(const wk_facet *facet, const wk_facets *others)
{
    wk_tally from = {0};
    tally_facet(&from, facet);
    wk_vec3 shortest = {0}, shift;
    for (size_t i = 0; i < others->count; i++) {
        wk_tally to = {0};
        tally_facet(&to, &others->items[i]);
        if (others->items[i].surface == facet->surface && find_shift(&from, &to, &shift) &&
            (wk_length(shortest) == 0 || wk_length(shift) < wk_length(shortest)))
            shortest = shift;
    }
    return shortest;
}

/* Tells what moved as one from what was added or removed beside it: if one shift takes all the
 * unmatched facets of a side onto some of the other's, those are the pairs. */
static bool pair_shifted(wk_context *ctx, const wk_facets sides[WK_SIDES], wk_pairing *pairing)
{
    wk_facets loose[WK_SIDES] = {0};
    for (unsigned side = 0; side < WK_SIDES; side++) {
        for (uint32_t i = 0; i < sides[side].count; i++) {
            wk_facet *copy = wk_is_alone(pairing, side, i)
                                 ? WK_APPEND(ctx, loose[side].items, loose[side].count)
                                 : NULL;
            if (copy) {
                *copy = sides[side].items[i];
                copy->owner = i;
            }
        }
    }
    const unsigned side = loose[WK_AFTER].count < loose[WK_BEFORE].count;
    const wk_facets *fewer = &loose[side], *more = &loose[!side];
    if (fewer->count == 0 || fewer->count == more->count)
        return wk_ok(ctx);
    const wk_vec3 shift = shift_to_nearest(fewer->items, more);
    for (wk_facet *facet = fewer->items; facet < fewer->items + fewer->count; facet++)
        for (size_t c = 0; c < 3; c++)
            facet->corners[c] = wk_add(facet->corners[c], shift);
    wk_pairing pairs;
    bool all_fit = wk_length(shift) > 0 &&
                   wk_match_facets(ctx, loose, (wk_tolerance){.metres = grid_error}, &pairs);
    for (size_t i = 0; all_fit && i < fewer->count; i++)
        all_fit = fewer->items[i].fate < WK_RESURFACED;
    for (size_t i = 0; all_fit && i < loose[WK_BEFORE].count; i++)
        if (!wk_is_alone(&pairs, WK_BEFORE, i))
            wk_pair(pairing, loose[WK_BEFORE].items[i].owner,
                    loose[WK_AFTER].items[pairs.partners[WK_BEFORE][i]].owner);
    return wk_ok(ctx);
}

/* A facet that is gone and one of the same surface that is new count as one that moved. */
static bool pair_moved(wk_context *ctx, const wk_facets sides[WK_SIDES], wk_pairing *pairing)
{
    for (unsigned side = 0; side < WK_SIDES; side++) {
        for (size_t i = 0; i < sides[side].count; i++) {
            const wk_facet *facet = &sides[side].items[i];
            pairing->keys[side][i] = facet->surface;
            pairing->partners[side][i] = facet->fate == WK_UNMATCHED ? WK_NONE : 0;
        }
    }
    return pair_shifted(ctx, sides, pairing) && wk_pair_by_keys(ctx, pairing);
}

bool wk_log_facets(wk_context *ctx, wk_change_log *log, const wk_facets sides[WK_SIDES],
                   wk_pairing *pairing, wk_layer layer)
{
    const bool is_collision = layer == WK_LAYER_COLLISION;
    const char *kind = is_collision ? "collision" : "triangles";
    const char *thing =
        wk_sprintf(ctx, "%s %s", wk_layer_name(layer), is_collision ? "polygon" : "triangle");
    if (!thing || !pair_moved(ctx, sides, pairing))
        return false;
    wk_movement movement = {0};
    wk_tally in_place[WK_UNMATCHED] = {0};
    for (unsigned side = 0; side < WK_SIDES; side++) {
        for (size_t i = 0; i < sides[side].count; i++) {
            const wk_facet *facet = &sides[side].items[i];
            wk_tally *gone = wk_is_alone(pairing, side, i) ? movement.alone : movement.moved;
            if (facet->fate == WK_UNMATCHED)
                tally_facet(&gone[side], facet);
            else if (facet->fate != WK_KEPT && side == WK_AFTER)
                tally_facet(&in_place[facet->fate], facet);
        }
    }
    wk_log_movement(ctx, log, &movement, layer, kind, thing);
    log_tally(log, &in_place[WK_FLIPPED], layer, kind, "flipped", thing, "flipped");
    log_tally(log, &in_place[WK_RESURFACED], layer, kind, "resurfaced", thing,
              is_collision ? "given another surface" : "given another material");
    log_tally(log, &in_place[WK_RESHADED], layer, kind, "reshaded", thing,
              "given other UVs, normals or colours");
    return wk_ok(ctx);
}

bool wk_diff_collision(wk_context *ctx, wk_change_log *log, const wk_collision sides[WK_SIDES],
                       float grid)
{
    wk_facets facets[WK_SIDES] = {0};
    for (unsigned side = 0; side < WK_SIDES; side++)
        for (size_t p = 0; p < sides[side].part_count; p++)
            if (!wk_add_collision_facets(ctx, &facets[side], &sides[side].parts[p]))
                return false;
    /* Rounding moves a vertex by half a step; the least edit moves it by a whole one. */
    wk_tolerance tolerance = log->tolerance;
    tolerance.metres += wk_minf(grid, 1) * 0.55F;
    wk_pairing pairing;
    return wk_match_facets(ctx, facets, tolerance, &pairing) &&
           wk_log_facets(ctx, log, facets, &pairing, WK_LAYER_COLLISION);
}
