#include "world/triangle_match.h"

#include "base/vector.h"
#include "base/wording.h"
#include "world/pairing.h"
#include "world/triangle_cells.h"

#include <string.h>

static const float greatest_tolerance = 0.03F; /* in metres */

/* A millimetre, and two of a float's steps. */
static float tolerance_at(wk_vec3 p)
{
    const float largest = wk_maxf(fabsf(p.x), wk_maxf(fabsf(p.y), fabsf(p.z)));
    return wk_minf(0.001F + 2 * FLT_EPSILON * largest, greatest_tolerance);
}

bool wk_is_same_point(wk_vec3 a, wk_vec3 b)
{
    const float tolerance = tolerance_at(a);
    return fabsf(a.x - b.x) <= tolerance && fabsf(a.y - b.y) <= tolerance &&
           fabsf(a.z - b.z) <= tolerance;
}

typedef struct corners {
    wk_vec3 at[3];
} corners;

static corners corners_of(const wk_collision_part *part, size_t triangle)
{
    const uint32_t *c = part->triangles[triangle].corners;
    return (corners){{part->vertices[c[0]], part->vertices[c[1]], part->vertices[c[2]]}};
}

typedef enum sought {
    SAME_SURFACE,
    ANY_SURFACE,
    PAIRED_DOUBLE /* in either winding */
} sought;

typedef struct matcher {
    const wk_collision_part *before, *after;
    wk_triangle_match *match;
    wk_triangle_cells cells; /* of the triangles after */
    sought what;
    uint32_t surface; /* of the triangle before that is being sought */
    corners was;
} matcher;

/* 3 if they are not the same triangle. */
static uint8_t turn_between(const corners *before, const corners *after)
{
    uint8_t turn = 0;
    while (turn < 3 && !(wk_is_same_point(before->at[turn], after->at[0]) &&
                         wk_is_same_point(before->at[(turn + 1) % 3], after->at[1]) &&
                         wk_is_same_point(before->at[(turn + 2) % 3], after->at[2])))
        turn++;
    return turn;
}

static bool is_sought(const void *user, uint32_t fresh)
{
    const matcher *m = user;
    if (m->what == SAME_SURFACE && m->surface != m->after->triangles[fresh].surface)
        return false;
    const corners is = corners_of(m->after, fresh), reversed = {{is.at[0], is.at[2], is.at[1]}};
    return turn_between(&m->was, &is) < 3 ||
           (m->what == PAIRED_DOUBLE && turn_between(&m->was, &reversed) < 3);
}

static uint32_t seek(matcher *m, size_t old)
{
    m->surface = m->before->triangles[old].surface;
    m->was = corners_of(m->before, old);
    return wk_find_triangle(&m->cells,
                            &(wk_triangle_search){m->was.at, tolerance_at(m->was.at[0]), is_sought,
                                                  m, .takes = m->what != PAIRED_DOUBLE});
}

static bool has_no_area(const corners *t)
{
    return wk_is_same_point(t->at[0], t->at[1]) || wk_is_same_point(t->at[1], t->at[2]) ||
           wk_is_same_point(t->at[2], t->at[0]);
}

/* Of the triangles after, those that have a partner, or those that have none. */
static bool fill_cells(wk_context *scratch, matcher *m, bool are_paired)
{
    const size_t count = m->after->triangle_count;
    bool ok = wk_start_cells(scratch, count, 2.0 * greatest_tolerance, &m->cells);
    for (size_t t = count; ok && t-- > 0;) {
        const corners is = corners_of(m->after, t);
        if ((m->match->origins[t] != WK_NONE) == are_paired)
            ok = wk_file_triangle(scratch, &m->cells, t, is.at);
    }
    return ok;
}

static bool pair_up(wk_context *scratch, matcher *m)
{
    wk_triangle_match *match = m->match;
    if (!fill_cells(scratch, m, false))
        return false;
    for (m->what = SAME_SURFACE; m->what <= ANY_SURFACE; m->what++) {
        for (uint32_t old = 0; old < m->before->triangle_count; old++) {
            const uint32_t fresh = match->partners[old] == WK_NONE ? seek(m, old) : WK_NONE;
            if (fresh == WK_NONE)
                continue;
            const corners is = corners_of(m->after, fresh);
            match->partners[old] = fresh;
            match->origins[fresh] = old;
            match->turns[fresh] = turn_between(&m->was, &is);
            match->gone--;
            match->added--;
        }
    }
    return true;
}

static bool find_unseen(wk_context *scratch, matcher *m)
{
    if (!fill_cells(scratch, m, true))
        return false;
    m->what = PAIRED_DOUBLE;
    for (size_t old = 0; old < m->before->triangle_count; old++) {
        if (m->match->partners[old] == WK_NONE &&
            (seek(m, old) != WK_NONE || has_no_area(&m->was))) {
            m->match->partners[old] = WK_UNSEEN;
            m->match->gone--;
        }
    }
    return true;
}

bool wk_match_triangles(wk_context *ctx, const wk_collision_part *before,
                        const wk_collision_part *after, wk_triangle_match *match)
{
    const size_t old_count = before->triangle_count, count = after->triangle_count;
    *match = (wk_triangle_match){wk_alloc_uninit(ctx, old_count, sizeof *match->partners),
                                 wk_alloc_uninit(ctx, count, sizeof *match->origins),
                                 wk_alloc(ctx, count, sizeof *match->turns), old_count, count};
    if (!match->partners || !match->origins || !match->turns)
        return false;
    memset(match->partners, 0xFF, old_count * sizeof *match->partners);
    memset(match->origins, 0xFF, count * sizeof *match->origins);

    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    matcher m = {before, after, .match = match};
    const bool ok = pair_up(&scratch, &m) && (match->gone == 0 || find_unseen(&scratch, &m));
    wk_arena_release(&arena);
    return ok;
}

const char *wk_match_in_words(wk_context *ctx, const wk_collision_part *before,
                              const uint32_t *tags, size_t count, const wk_triangle_match *match)
{
    wk_pairing moves;
    if (!wk_start_pairing(ctx, before->triangle_count, count, &moves))
        return "";
    size_t kept = 0, resurfaced = 0, moved = 0, added = 0;
    for (size_t t = 0; t < before->triangle_count; t++) {
        const uint32_t partner = moves.partners[WK_BEFORE][t] = match->partners[t];
        const uint32_t tag = before->triangles[t].tag;
        moves.keys[WK_BEFORE][t] = tag;
        kept += partner == WK_UNSEEN || (partner != WK_NONE && tags[partner] == tag);
        resurfaced += partner < WK_UNSEEN && tags[partner] != tag;
    }
    for (size_t t = 0; t < count; t++) {
        moves.partners[WK_AFTER][t] = match->origins[t];
        moves.keys[WK_AFTER][t] = tags[t];
    }
    wk_pair_by_keys(ctx, &moves);
    for (size_t t = 0; t < count; t++) {
        added += wk_is_alone(&moves, WK_AFTER, t);
        moved += moves.partners[WK_AFTER][t] != match->origins[t];
    }
    const size_t removed = before->triangle_count - kept - resurfaced - moved;
    return wk_or_empty(wk_sprintf(ctx,
                                  "%zu kept, %zu moved, %zu resurfaced, %zu added, %zu removed",
                                  kept, moved, resurfaced, added, removed));
}
