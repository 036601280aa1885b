/* A model's collision into a unit, and into those around that need copies of it.
 *
 * A polygon that came back as it left stays, with its lights. Of the others, not all are gone: an
 * export of several units lists a shared polygon under the first of them only, and a model that was
 * made elsewhere knows nothing of the neighbours' road, which this unit holds copies of.
 *
 * Hulls have no height, so a triangle that was only raised, lowered or resurfaced belongs in the
 * units that held it before. Any other goes into those that it comes near. */
#include "base/hash.h"
#include "base/table.h"
#include "base/wording.h"
#include "games/burnout3/edit/edit.h"
#include "world/polygon.h"
#include "world/triangle_match.h"

#include <inttypes.h>

enum {
    DEFAULT_SURFACE = 0x01, /* tarmac */
    MOST_NAMED_UNITS = 8
};

/* In metres beyond its hull: how far a car that is in a unit can reach. */
static const float hull_reach = 6;

static const wk_rule out_of_reach = {
    WK_WARNING, "collision_out_of_reach",
    "The game asks only the unit that a car is in, so no car ever meets them.",
    "Move them nearer to the road. `worldkit export --layer zones` shows the hulls."};

/* What is known of a polygon that the unit had. */
typedef struct verdict {
    uint64_t holders;      /* a hash of the other units that have a copy */
    uint32_t first_holder; /* of those and this one */
    bool is_foreign;       /* its centre is in the hull of another of them, or nearer to that */
    bool is_missing;       /* the model lacks it, or gives it another surface */
    bool is_shown;         /* the model has it, if at another height or with another surface */
    bool is_elsewhere;     /* the model has it under the name of another unit */
    bool is_removed;
} verdict;

typedef struct collision_importer {
    wk_b3_importer *job;
    wk_b3_unit *unit;
    wk_b3_polygons old, added;
    /* For each added polygon: an old one whose holders it is to have, or WK_NONE. */
    uint32_t *peers;
    verdict *verdicts;
    wk_table by_hash; /* the old polygons */
    /* The triangles of the old polygons, which have four vertices each; and those of the model. */
    wk_collision_part before, after;
    wk_triangle_match match, in_plan; /* the second as seen from above */
    uint32_t *surfaces;               /* that the model's triangles are stored with */
    wk_b3_polygons *held;             /* for each unit, its polygons if they were read */
    size_t spared, plain;
} collision_importer;

static size_t polygon_of(const collision_importer *c, size_t triangle)
{
    return c->before.triangles[triangle].corners[0] / 4;
}

static bool cut_old_polygons(wk_context *ctx, collision_importer *c)
{
    if (!wk_b3_tree_polygons(ctx, &c->unit->tree, &c->old))
        return false;
    wk_vec3 *vertices = wk_alloc(ctx, c->old.count, 4 * sizeof *vertices);
    wk_triangle *triangles = wk_alloc(ctx, c->old.count, 2 * sizeof *triangles);
    c->verdicts = wk_alloc(ctx, c->old.count, sizeof *c->verdicts);
    c->before = (wk_collision_part){WK_NO_UNIT, vertices, 4 * c->old.count, triangles, 0};
    for (uint32_t i = 0; i < c->old.count && wk_ok(ctx); i++) {
        const wk_b3_polygon *polygon = &c->old.items[i];
        c->verdicts[i].first_holder = (uint32_t)c->job->number;
        memcpy(vertices + 4 * (size_t)i, polygon->corners, sizeof polygon->corners);
        if (wk_table_add(ctx, &c->by_hash, wk_b3_polygon_hash(polygon), i) != i)
            continue;
        const size_t first = polygon->corner_count - 3U;
        for (size_t t = first; t <= 2 * first; t++) {
            const uint8_t *corners = wk_b3_polygon_triangles[t];
            triangles[c->before.triangle_count++] =
                (wk_triangle){{4 * i + corners[0], 4 * i + corners[1], 4 * i + corners[2]},
                              polygon->surface,
                              polygon->surface};
        }
    }
    return wk_ok(ctx);
}

/* NULL if the unit did not have the polygon. */
static verdict *verdict_on(const collision_importer *c, const wk_b3_polygon *polygon)
{
    const uint32_t index = wk_table_get(&c->by_hash, wk_b3_polygon_hash(polygon));
    return index == WK_NONE ? NULL : &c->verdicts[index];
}

/* With its vertices where the unit would store them, or at height 0. */
static wk_collision_part moved(wk_context *ctx, const collision_importer *c, wk_collision_part part,
                               bool is_flattened)
{
    wk_vec3 *vertices = wk_copy(ctx, part.vertices, part.vertex_count, sizeof *vertices);
    for (size_t v = 0; vertices && v < part.vertex_count; v++) {
        if (is_flattened)
            vertices[v].y = 0;
        else if (!c->unit->tree.has_float_vertices)
            vertices[v] = wk_b3_snapped(vertices[v]);
    }
    part.vertices = vertices;
    return vertices ? part : (wk_collision_part){0};
}

static bool find_missing(wk_context *ctx, collision_importer *c)
{
    c->after = moved(ctx, c, c->job->model->collision, false);
    if (!c->after.vertices || !wk_match_triangles(ctx, &c->before, &c->after, &c->match))
        return false;
    for (size_t t = 0; t < c->before.triangle_count; t++) {
        const uint32_t partner = c->match.partners[t];
        const uint32_t surface =
            partner < WK_UNSEEN ? c->after.triangles[partner].surface : WK_NONE;
        verdict *v = &c->verdicts[polygon_of(c, t)];
        v->is_shown |= partner < WK_UNSEEN;
        v->is_missing |=
            partner == WK_NONE || (surface != WK_NONE && surface != c->before.triangles[t].surface);
    }
    return true;
}

static bool find_shown(wk_context *ctx, collision_importer *c)
{
    const wk_collision_part plans[] = {moved(ctx, c, c->before, true),
                                       moved(ctx, c, c->after, true)};
    const wk_collision_part others = moved(ctx, c, c->job->model->elsewhere, false);
    wk_triangle_match elsewhere;
    if (!wk_ok(ctx) || !wk_match_triangles(ctx, &plans[0], &plans[1], &c->in_plan) ||
        !wk_match_triangles(ctx, &c->before, &others, &elsewhere))
        return false;
    for (size_t t = 0; t < c->before.triangle_count; t++) {
        verdict *v = &c->verdicts[polygon_of(c, t)];
        v->is_shown |= c->in_plan.partners[t] < WK_UNSEEN;
        v->is_elsewhere |= elsewhere.partners[t] < WK_UNSEEN && c->match.partners[t] == WK_NONE;
    }
    return true;
}

static bool choose_surfaces(wk_context *ctx, collision_importer *c)
{
    wk_context in_model = wk_in_file(ctx, c->job->model->source);
    c->surfaces = wk_alloc_uninit(ctx, c->after.triangle_count, sizeof *c->surfaces);
    for (size_t t = 0; c->surfaces && t < c->after.triangle_count; t++) {
        const uint32_t origin = c->match.origins[t], own = c->after.triangles[t].surface;
        const uint32_t usual =
            origin == WK_NONE ? DEFAULT_SURFACE : c->before.triangles[origin].surface;
        c->surfaces[t] = own == WK_NONE ? usual : own;
        c->plain += own == WK_NONE && origin == WK_NONE;
        if (c->surfaces[t] > UINT16_MAX)
            return wk_fail(&in_model, WK_DOES_NOT_FIT,
                           "it has surface %" PRIu32 ", and those of Burnout 3 end at %d.", own,
                           UINT16_MAX);
    }
    return c->surfaces != NULL;
}

/* Whether a triangle of the model is no part of a polygon which stays. */
static bool is_fresh(const collision_importer *c, size_t triangle)
{
    const uint32_t origin = c->match.origins[triangle];
    return origin == WK_NONE || c->verdicts[polygon_of(c, origin)].is_missing;
}

/* Triangles with the same holders get the same peer, so that they can be joined. */
static bool make_new_polygons(wk_context *ctx, collision_importer *c)
{
    wk_collision_part fresh = c->after;
    wk_triangle *triangles = wk_alloc_uninit(ctx, fresh.triangle_count, sizeof *triangles);
    fresh.triangles = triangles;
    fresh.triangle_count = 0;
    wk_table peer_of_holders = {0};
    for (size_t t = 0; triangles && t < c->after.triangle_count; t++) {
        if (!is_fresh(c, t))
            continue;
        wk_triangle *triangle = &triangles[fresh.triangle_count++];
        *triangle = c->after.triangles[t];
        triangle->surface = c->surfaces[t];
        triangle->tag = WK_NONE;
        if (c->in_plan.origins[t] != WK_NONE) {
            const size_t below = polygon_of(c, c->in_plan.origins[t]);
            triangle->tag = wk_table_add(ctx, &peer_of_holders, c->verdicts[below].holders, below);
        }
    }
    wk_context place = wk_b3_in_block(ctx, &c->job->track, c->job->number, WK_B3_LOD);
    return wk_ok(ctx) && wk_b3_make_polygons(&place, &fresh, c->unit->tree.has_float_vertices,
                                             &c->added, &c->peers);
}

static bool boxes_meet(wk_box a, wk_box b)
{
    return a.min.x <= b.max.x && a.min.y <= b.max.y && a.min.z <= b.max.z && b.min.x <= a.max.x &&
           b.min.y <= a.max.y && b.min.z <= a.max.z;
}

/* How far inside the hull the polygon's centre is; negative outside. */
static float depth_in(const wk_b3_hull *hull, const wk_b3_polygon *polygon)
{
    const wk_vec3 centre = wk_box_centre(wk_box_of(polygon->corners, polygon->corner_count));
    float depth = FLT_MAX;
    for (size_t i = 0; i < 4; i++)
        depth = wk_minf(depth, hull->normal_x[i] * centre.x + hull->normal_z[i] * centre.z -
                                   hull->offset[i]);
    return depth;
}

/* All of a unit's LOD block, which is then fit to be laid out afresh. */
static bool read_polygons(wk_context *ctx, collision_importer *c, size_t number)
{
    wk_b3_track *track = &c->job->track;
    wk_b3_unit *unit = &track->units[number];
    return c->held[number].items || (wk_b3_read_block(ctx, (wk_b3_codec){.track = track}, unit,
                                                      number, WK_B3_LOD, WK_B3_EVERYTHING) &&
                                     wk_b3_tree_polygons(ctx, &unit->tree, &c->held[number]));
}

/* Where roads cross, units that share polygons are far apart on the ring. */
static bool find_holders(wk_context *ctx, collision_importer *c)
{
    const wk_b3_track *track = &c->job->track;
    c->held = wk_alloc(ctx, track->unit_count, sizeof *c->held);
    if (c->held)
        c->held[c->job->number] = c->old;
    for (uint32_t number = 0; number < track->unit_count && wk_ok(ctx); number++) {
        wk_b3_unit other = track->units[number];
        if (number == c->job->number || !other.is_present ||
            !wk_b3_read_block(ctx, (wk_b3_codec){.track = track}, &other, number, WK_B3_LOD,
                              WK_B3_TREE_BOX) ||
            !boxes_meet(other.tree.box, c->unit->tree.box) || !read_polygons(ctx, c, number))
            continue;
        for (size_t i = 0; i < c->held[number].count; i++) {
            const wk_b3_polygon *polygon = &c->held[number].items[i];
            verdict *v = verdict_on(c, polygon);
            if (v) {
                v->holders = wk_hash_with(v->holders, number);
                v->first_holder = number < v->first_holder ? number : v->first_holder;
                v->is_foreign |=
                    depth_in(&other.hull, polygon) >= wk_minf(0, depth_in(&c->unit->hull, polygon));
            }
        }
    }
    return wk_ok(ctx);
}

/* A model that shows some of the polygons which a unit holds first was made from an export that had
 * them all. So was one that has just as many triangles, wherever they were moved to. */
static bool judge(wk_context *ctx, collision_importer *c)
{
    const size_t own = c->job->number;
    bool *had_those_of = wk_alloc(ctx, c->job->track.unit_count, sizeof *had_those_of);
    if (!had_those_of)
        return false;
    const bool had_all = c->after.triangle_count == c->before.triangle_count;
    size_t own_triangles = 0;
    for (size_t t = 0; t < c->before.triangle_count; t++) {
        const verdict *v = &c->verdicts[polygon_of(c, t)];
        had_those_of[v->first_holder] |= v->is_shown || had_all;
        had_those_of[own] |= v->is_shown;
        own_triangles += v->first_holder == own;
    }
    had_those_of[own] |= had_all || c->after.triangle_count == own_triangles;
    for (verdict *v = c->verdicts; v < c->verdicts + c->old.count; v++) {
        if (!v->is_missing || v->is_elsewhere)
            continue;
        v->is_removed = had_those_of[own] ? had_those_of[v->first_holder] : !v->is_foreign;
        c->spared += !v->is_removed;
    }
    return true;
}

static bool add_polygon(wk_context *ctx, wk_b3_polygons *polygons, const wk_b3_polygon *polygon)
{
    wk_b3_polygon *added = WK_APPEND(ctx, polygons->items, polygons->count);
    if (added)
        *added = *polygon;
    return added != NULL;
}

/* For each old polygon, whether a unit has a copy. */
static const bool *held_by(wk_context *ctx, const collision_importer *c, size_t number)
{
    bool *is_held = wk_alloc(ctx, c->old.count, sizeof *is_held);
    for (size_t i = 0; is_held && i < c->held[number].count; i++) {
        const verdict *v = verdict_on(c, &c->held[number].items[i]);
        if (v)
            is_held[v - c->verdicts] = true;
    }
    return is_held;
}

/* The new polygons that a car in the unit can reach, which are marked; in the model's unit, all. */
static bool find_near(wk_context *ctx, const collision_importer *c, size_t number, bool *is_reached,
                      wk_b3_polygons *near)
{
    wk_b3_hull hull = c->job->track.units[number].hull;
    for (size_t i = 0; i < 4; i++)
        hull.offset[i] -= hull_reach;
    wk_point outline[8], corners[4];
    const size_t count = wk_b3_hull_corners(&hull, outline);
    const bool *is_held = held_by(ctx, c, number);
    *near = (wk_b3_polygons){0};
    for (size_t i = 0; is_held && i < c->added.count && wk_ok(ctx); i++) {
        const wk_b3_polygon *polygon = &c->added.items[i];
        for (size_t k = 0; k < polygon->corner_count; k++)
            corners[k] = (wk_point){polygon->corners[k].x, polygon->corners[k].z};
        const bool is_near =
            c->peers[i] != WK_NONE
                ? is_held[c->peers[i]]
                : count >= 3 && wk_polygons_touch(outline, count, corners, polygon->corner_count);
        is_reached[i] |= is_near;
        if (is_near || number == c->job->number)
            add_polygon(ctx, near, polygon);
    }
    return wk_ok(ctx);
}

/* Returns whether the unit has changed. */
static bool update_unit(wk_context *ctx, collision_importer *c, size_t number, bool *is_reached)
{
    wk_b3_polygons near, polygons = {0};
    if (!find_near(ctx, c, number, is_reached, &near) ||
        (near.count > 0 && !read_polygons(ctx, c, number)))
        return false;
    const wk_b3_polygons held = c->held[number];
    wk_table staying = {0};
    for (size_t i = 0; i < held.count; i++) {
        const verdict *v = verdict_on(c, &held.items[i]);
        if (!(v && v->is_removed) && add_polygon(ctx, &polygons, &held.items[i]))
            wk_table_add(ctx, &staying, wk_b3_polygon_hash(&held.items[i]), i);
    }
    const size_t kept = polygons.count;
    for (size_t i = 0; i < near.count; i++)
        if (wk_table_get(&staying, wk_b3_polygon_hash(&near.items[i])) == WK_NONE)
            add_polygon(ctx, &polygons, &near.items[i]);
    wk_context place = wk_b3_in_block(ctx, &c->job->track, number, WK_B3_LOD);
    return wk_ok(ctx) && (kept < held.count || polygons.count > kept) &&
           wk_b3_set_collision(&place, &c->job->track.units[number], polygons);
}

static void remark(wk_context *ctx, const collision_importer *c, wk_short_list *others)
{
    wk_mod *mod = c->job->mod;
    for (size_t t = 0; t < c->before.triangle_count; t++)
        if (c->match.partners[t] == WK_NONE && !c->verdicts[polygon_of(c, t)].is_removed)
            c->match.partners[t] = WK_UNSEEN;
    wk_remark(ctx, mod, "Collision triangles of unit %zu: %s.", c->job->number,
              wk_match_in_words(ctx, &c->before, c->surfaces, c->after.triangle_count, &c->match));
    if (others->count > 0)
        wk_remark(ctx, mod, "Units whose copies of them follow: %s.", wk_short_list_text(others));
    if (c->spared > 0)
        wk_remark(ctx, mod,
                  "Kept, though the model lacks them: %zu polygon%s that other units have too.",
                  c->spared, wk_plural(c->spared));
    if (c->plain > 0)
        wk_remark(ctx, mod,
                  "Faces without a surface: %zu. They have the default, surface_%d (tarmac).",
                  c->plain, DEFAULT_SURFACE);
}

static bool update_units(wk_context *ctx, collision_importer *c)
{
    const wk_b3_track *track = &c->job->track;
    bool *is_reached = wk_alloc(ctx, c->added.count, sizeof *is_reached);
    wk_short_list others = wk_new_short_list(ctx, MOST_NAMED_UNITS);
    bool is_changed = false;
    size_t unreached = 0;
    /* From the model's own unit on, so that it is the one to be named if something is wrong. */
    for (size_t step = 0; step < track->unit_count && wk_ok(ctx); step++) {
        const size_t number = (c->job->number + step) % track->unit_count;
        if (!track->units[number].is_present || !update_unit(ctx, c, number, is_reached))
            continue;
        is_changed = true;
        if (step > 0)
            wk_mention(&others, "%zu", number);
    }
    if (!is_changed || !wk_ok(ctx))
        return wk_ok(ctx);
    remark(ctx, c, &others);
    for (size_t i = 0; i < c->added.count; i++)
        unreached += !is_reached[i];
    wk_context in_model = wk_in_file(ctx, c->job->model->source);
    if (unreached > 0)
        wk_report(&in_model, &out_of_reach,
                  "%zu of its collision polygons %s near no unit's hull, where no car meets %s.",
                  unreached, unreached == 1 ? "is" : "are", unreached == 1 ? "it" : "them");
    return wk_ok(ctx);
}

bool wk_b3_import_collision(wk_context *ctx, wk_b3_importer *job)
{
    collision_importer c = {job, .unit = &job->track.units[job->number]};
    if (!cut_old_polygons(ctx, &c) || !find_missing(ctx, &c) || !choose_surfaces(ctx, &c))
        return false;
    bool is_edited = c.match.gone > 0;
    for (size_t t = 0; t < c.after.triangle_count; t++)
        is_edited |= is_fresh(&c, t);
    return !is_edited || (find_shown(ctx, &c) && find_holders(ctx, &c) && judge(ctx, &c) &&
                          make_new_polygons(ctx, &c) && update_units(ctx, &c));
}
