/* A unit's soups, changed to be a model's triangles. A polygon that is still there stays in its
 * soup, as it is stored. The rest of the triangles make new soups. */
#include "games/paradise/edit/import.h"

#include "base/vector.h"
#include "games/paradise/records/soups.h"
#include "world/collision_builder.h"
#include "world/triangle_match.h"

enum {
    SURFACE_SHIFT = 20,
    LAST_SURFACE = 63,
    NO_AI_OR_TRAFFIC = 0x0FFFF, /* the low 20 bits of a tag that says nothing of its place */
    PLACE_MASK = 0xFFFFF,
    MOST_PIECES = 1 << 21
};

/* In metres: what other tools write, with which a soup spans 983 m. */
static const float usual_step = 0.015F;

/* What a triangle has from the one that it came from. */
typedef struct heritage {
    uint32_t tag; /* 0 if it came from none */
    float step;
    bool stays; /* in that one's polygon */
} heritage;

typedef struct soup_edit {
    wk_context *ctx;
    const wk_collision_part *model;
    wk_collision_part old;
    float *old_steps; /* for each old triangle */
    wk_triangle_match match;
    heritage *heritages; /* for each of the model's */
    uint32_t *tags;      /* likewise: what it is stored with */
    size_t added, without_surface;
    bool is_changed;
} soup_edit;

static uint32_t with_surface(uint32_t tag, uint32_t surface)
{
    const uint32_t mask = (uint32_t)LAST_SURFACE << SURFACE_SHIFT;
    return surface == WK_NONE ? tag : (tag & ~mask) | surface << SURFACE_SHIFT;
}

/* Whether all of a polygon's triangles, from number `first`, are there with one surface. */
static bool update_polygon(soup_edit *e, const wk_soup *soup, wk_soup_polygon *polygon,
                           size_t first, size_t count, bool *is_seen)
{
    uint32_t tag = polygon->tag;
    bool stays = true, has_partner = false;
    for (size_t t = first; t < first + count; t++) {
        const uint32_t partner = e->match.partners[t];
        e->old_steps[t] = soup->step;
        stays &= partner != WK_NONE;
        if (partner >= WK_UNSEEN)
            continue;
        const uint32_t own = with_surface(polygon->tag, e->model->triangles[partner].surface);
        stays &= !has_partner || own == tag;
        tag = own;
        has_partner = true;
    }
    for (size_t t = first; t < first + count; t++)
        if (e->match.partners[t] < WK_UNSEEN)
            e->heritages[e->match.partners[t]] = (heritage){polygon->tag, soup->step, stays};
    *is_seen |= stays && has_partner;
    e->is_changed |= count > 0 && (!stays || tag != polygon->tag);
    polygon->tag = tag;
    return stays;
}

/* A soup keeps its vertices, so that the corners of its polygons keep their numbers. */
static void thin_out(soup_edit *e, wk_soup_list *list)
{
    size_t soup_count = 0, first = 0;
    for (size_t s = 0; s < list->count; s++) {
        const wk_soup old = list->soups[s];
        wk_soup soup = old;
        soup.polygon_count = soup.quad_count = 0;
        bool is_seen = false;
        for (size_t p = 0; p < old.polygon_count; p++) {
            wk_triangle triangles[2];
            const size_t count = wk_polygon_triangles(&old, p, 0, triangles);
            if (update_polygon(e, &old, &old.polygons[p], first, count, &is_seen)) {
                soup.polygons[soup.polygon_count++] = old.polygons[p];
                soup.quad_count += p < old.quad_count;
            }
            first += count;
        }
        if (is_seen || soup.polygon_count == old.polygon_count)
            list->soups[soup_count++] = soup;
    }
    list->count = soup_count;
}

/* The triangles that found no partner, as seen from above, each with its number for a tag. */
static bool flatten_leftovers(wk_context *ctx, const wk_collision_part *part,
                              const uint32_t *partners, wk_collision_part *flat)
{
    wk_vec3 *vertices = wk_copy(ctx, part->vertices, part->vertex_count, sizeof *vertices);
    wk_triangle *triangles = wk_alloc_uninit(ctx, part->triangle_count, sizeof *triangles);
    *flat = (wk_collision_part){part->unit, vertices, part->vertex_count, triangles, 0};
    for (size_t v = 0; vertices && v < part->vertex_count; v++)
        vertices[v].y = 0;
    for (uint32_t t = 0; triangles && t < part->triangle_count; t++) {
        triangles[flat->triangle_count] = part->triangles[t];
        triangles[flat->triangle_count].tag = t;
        flat->triangle_count += partners[t] == WK_NONE;
    }
    return vertices && triangles;
}

/* A triangle that was only raised or lowered is still in its AI section and its lane. */
static bool inherit_from_below(soup_edit *e)
{
    wk_collision_part was, is;
    wk_triangle_match match;
    if (!flatten_leftovers(e->ctx, &e->old, e->match.partners, &was) ||
        !flatten_leftovers(e->ctx, e->model, e->match.origins, &is) ||
        !wk_match_triangles(e->ctx, &was, &is, &match))
        return false;
    for (size_t t = 0; t < is.triangle_count; t++) {
        const uint32_t old =
            match.origins[t] == WK_NONE ? WK_NONE : was.triangles[match.origins[t]].tag;
        if (old != WK_NONE)
            e->heritages[is.triangles[t].tag] =
                (heritage){e->old.triangles[old].tag, .step = e->old_steps[old]};
    }
    return true;
}

static bool is_steep(const wk_collision_part *part, const wk_triangle *triangle)
{
    const wk_vec3 a = part->vertices[triangle->corners[0]];
    const wk_vec3 normal = wk_cross(wk_sub(part->vertices[triangle->corners[1]], a),
                                    wk_sub(part->vertices[triangle->corners[2]], a));
    return 2 * fabsf(normal.y) < wk_length(normal);
}

/* The tag that most of the unit's floors, and most of its walls, of each surface have. */
typedef struct customs {
    struct vote {
        uint32_t tag, lead;
    } of[LAST_SURFACE + 1][2];
} customs;

static void learn_customs(const wk_collision_part *old, customs *c)
{
    for (const wk_triangle *t = old->triangles; t && t < old->triangles + old->triangle_count;
         t++) {
        struct vote *vote = &c->of[t->surface][is_steep(old, t)];
        const uint32_t tag = (t->tag & ~(uint32_t)PLACE_MASK) | NO_AI_OR_TRAFFIC;
        vote->tag = vote->lead == 0 ? tag : vote->tag; /* Boyer and Moore's majority vote */
        vote->lead = vote->tag == tag ? vote->lead + 1 : vote->lead - 1;
    }
}

static void tag_new_triangles(soup_edit *e)
{
    customs c = {0};
    learn_customs(&e->old, &c);
    for (size_t t = 0; t < e->model->triangle_count; t++) {
        const wk_triangle *triangle = &e->model->triangles[t];
        heritage *h = &e->heritages[t];
        if (h->tag == 0 && h->step == 0) {
            const bool has_surface = triangle->surface != WK_NONE,
                       steep = is_steep(e->model, triangle);
            const uint32_t usual = has_surface ? c.of[triangle->surface][steep].tag : 0;
            *h = (heritage){usual ? usual : WK_ROAD_TAG, .step = usual_step};
            e->without_surface += !has_surface;
        }
        e->tags[t] = with_surface(h->tag, triangle->surface);
        e->added += !h->stays;
    }
}

typedef struct pieces {
    wk_context *ctx;
    float span; /* that a soup can have */
    size_t most;
    wk_collision_builder made;
} pieces;

static float reach_of(wk_vec3 a, wk_vec3 b)
{
    return wk_maxf(fabsf(a.x - b.x), wk_maxf(fabsf(a.y - b.y), fabsf(a.z - b.z)));
}

/* Halves each edge that is too long for a soup. A neighbour halves it too, so no crack opens. */
static bool add_pieces(pieces *to, wk_vec3 a, wk_vec3 b, wk_vec3 c, uint32_t tag)
{
    if (reach_of(a, b) < reach_of(b, c) || reach_of(a, b) < reach_of(c, a))
        return add_pieces(to, b, c, a, tag);
    if (reach_of(a, b) > to->span) {
        const wk_vec3 middle = wk_scale(wk_add(a, b), 0.5F);
        return add_pieces(to, a, middle, c, tag) && add_pieces(to, middle, b, c, tag);
    }
    if (to->made.triangle_count == to->most)
        return wk_fail(to->ctx, WK_DOES_NOT_FIT,
                       "a soup spans %.0f m, and the collision would have to be cut into more than "
                       "%d pieces. Is the model in metres?",
                       (double)to->span, MOST_PIECES);
    const uint32_t first = (uint32_t)to->made.vertex_count;
    for (size_t i = 0; i < 3; i++)
        if (WK_APPEND(to->ctx, to->made.vertices, to->made.vertex_count))
            to->made.vertices[first + i] = i == 0 ? a : i == 1 ? b : c;
    wk_triangle *added = WK_APPEND(to->ctx, to->made.triangles, to->made.triangle_count);
    if (added)
        *added = (wk_triangle){{first, first + 1, first + 2}, .tag = tag};
    return wk_ok(to->ctx);
}

/* Makes soups of the triangles from `first` on that have its step, and marks them as placed. */
static bool add_soups(soup_edit *e, size_t first, wk_soup_list *list)
{
    const float step = e->heritages[first].step;
    pieces cut = {e->ctx, step * (UINT16_MAX - 100), .most = e->added + MOST_PIECES};
    for (size_t t = first; t < e->model->triangle_count; t++) {
        const uint32_t *c = e->model->triangles[t].corners;
        const wk_vec3 *v = e->model->vertices;
        heritage *h = &e->heritages[t];
        if (!h->stays && h->step == step &&
            !add_pieces(&cut, v[c[0]], v[c[1]], v[c[2]], e->tags[t]))
            return false;
        h->stays |= h->step == step;
    }
    const wk_collision_part part = wk_built_part(&cut.made, e->model->unit);
    wk_soup_list made;
    wk_soup *all = wk_soups_from_part(e->ctx, &part, step, &made)
                       ? wk_alloc(e->ctx, list->count + made.count, sizeof *all)
                       : NULL;
    for (size_t s = 0; all && s < list->count + made.count; s++)
        all[s] = s < list->count ? list->soups[s] : made.soups[s - list->count];
    *list = (wk_soup_list){all, .count = all ? list->count + made.count : 0};
    return all != NULL;
}

static bool surfaces_fit(wk_context *ctx, const wk_collision_part *model)
{
    for (size_t t = 0; t < model->triangle_count; t++)
        if (model->triangles[t].surface != WK_NONE && model->triangles[t].surface > LAST_SURFACE)
            return wk_fail(ctx, WK_DOES_NOT_FIT,
                           "it has the material surface_%" PRIu32 ", but surfaces end at %d.",
                           model->triangles[t].surface, LAST_SURFACE);
    return true;
}

bool wk_import_soups(wk_context *ctx, const wk_unit_model *model, wk_soup_list *soups, wk_mod *mod,
                     bool *changed)
{
    soup_edit e = {ctx, .model = &model->collision};
    if (!surfaces_fit(ctx, e.model) || !wk_soups_to_part(ctx, soups, &e.old) ||
        !wk_match_triangles(ctx, &e.old, e.model, &e.match))
        return false;
    e.old_steps = wk_alloc(ctx, e.old.triangle_count, sizeof *e.old_steps);
    e.heritages = wk_alloc(ctx, e.model->triangle_count, sizeof *e.heritages);
    e.tags = wk_alloc(ctx, e.model->triangle_count, sizeof *e.tags);
    if (!e.old_steps || !e.heritages || !e.tags)
        return false;
    thin_out(&e, soups);
    if (!inherit_from_below(&e))
        return false;
    tag_new_triangles(&e);
    for (size_t t = 0; t < e.model->triangle_count; t++)
        if (!e.heritages[t].stays && !add_soups(&e, t, soups))
            return false;

    *changed = e.is_changed || e.added > 0;
    if (*changed)
        wk_remark(ctx, mod, "Collision triangles of unit %" PRId64 ": %s.", model->unit,
                  wk_match_in_words(ctx, &e.old, e.tags, e.model->triangle_count, &e.match));
    if (e.without_surface > 0)
        wk_remark(ctx, mod,
                  "Faces without a surface (%zu) got the default: surface %" PRIu32
                  ", which cars drive on. A material named surface_<number> chooses another.",
                  e.without_surface, wk_surface_of_tag(WK_ROAD_TAG));
    return wk_ok(ctx);
}
