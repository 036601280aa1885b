#include "world/draw_modes.h"

#include "base/table.h"

#include <string.h>

/* These write their element in any case, and step over it only if it is to be kept. */
static uint32_t *put_line(uint32_t *to, uint32_t a, uint32_t b)
{
    to[0] = a;
    to[1] = b;
    return a != b ? to + 2 : to;
}

static uint32_t *put_triangle(uint32_t *to, uint32_t a, uint32_t b, uint32_t c)
{
    to[0] = a;
    to[1] = b;
    to[2] = c;
    return to + 3 * ((a != b) & (b != c) & (a != c));
}

static uint32_t *expand_lines(uint32_t *to, wk_draw_mode mode, const uint32_t *run, size_t count)
{
    for (size_t i = 0; i + 1 < count; i += mode == WK_DRAW_LINES ? 2 : 1)
        to = put_line(to, run[i], run[i + 1]);
    return mode == WK_DRAW_LINE_LOOP && count > 2 ? put_line(to, run[count - 1], run[0]) : to;
}

static uint32_t *expand_strip(uint32_t *to, const uint32_t *run, size_t count)
{
    for (size_t i = 0; i + 2 < count; i++)
        to = put_triangle(to, run[i + i % 2], run[i + 1 - i % 2], run[i + 2]);
    return to;
}

static uint32_t *expand_run(uint32_t *to, wk_draw_mode mode, const uint32_t *run, size_t count)
{
    switch (mode) {
    case WK_DRAW_NOTHING:
        break;
    case WK_DRAW_POINTS:
        for (size_t i = 0; i < count; i++)
            *to++ = run[i];
        break;
    case WK_DRAW_LINES:
    case WK_DRAW_LINE_LOOP:
    case WK_DRAW_LINE_STRIP:
        return expand_lines(to, mode, run, count);
    case WK_DRAW_TRIANGLES:
        for (size_t i = 0; i + 2 < count; i += 3)
            to = put_triangle(to, run[i], run[i + 1], run[i + 2]);
        break;
    case WK_DRAW_TRIANGLE_STRIP:
        return expand_strip(to, run, count);
    case WK_DRAW_QUAD_STRIP:
        return expand_strip(to, run, count - count % 2);
    case WK_DRAW_TRIANGLE_FAN:
    case WK_DRAW_POLYGON:
        for (size_t i = 1; i + 1 < count; i++)
            to = put_triangle(to, run[0], run[i], run[i + 1]);
        break;
    case WK_DRAW_QUADS:
        for (size_t i = 0; i + 3 < count; i += 4) {
            to = put_triangle(to, run[i], run[i + 1], run[i + 2]);
            to = put_triangle(to, run[i], run[i + 2], run[i + 3]);
        }
        break;
    }
    return to;
}

size_t wk_first_index_from(const uint32_t *indices, size_t count, size_t least)
{
    enum {
        STEP = 32 /* a loop that cannot end early is vectorised */
    };
    const uint32_t bound = least < UINT32_MAX ? (uint32_t)least : UINT32_MAX;
    size_t at = 0;
    for (; at + STEP <= count; at += STEP) {
        unsigned found = 0;
        for (size_t i = 0; i < STEP; i++)
            found += indices[at + i] >= bound;
        if (found)
            break;
    }
    while (at < count && indices[at] < bound)
        at++;
    return at;
}

bool wk_expand_indices(wk_context *ctx, wk_draw_mode mode, const uint32_t *indices, size_t count,
                       wk_primitive *primitive)
{
    primitive->topology = mode <= WK_DRAW_POINTS       ? WK_POINTS
                          : mode <= WK_DRAW_LINE_STRIP ? WK_LINES
                                                       : WK_TRIANGLES;
    const bool is_list = mode == WK_DRAW_LINES || mode == WK_DRAW_TRIANGLES;
    const size_t growth = is_list ? 1 : (size_t)primitive->topology;
    uint32_t *to = primitive->indices = wk_alloc_uninit(ctx, count, growth * sizeof *to);
    if (!to)
        return false;
    for (size_t start = 0, end; start < count; start = end + 1) {
        end = start + wk_first_index_from(indices + start, count - start, WK_RESTART);
        to = expand_run(to, mode, indices + start, end - start);
    }
    primitive->index_count = (size_t)(to - primitive->indices);
    return true;
}

uint32_t wk_corner_after(const uint32_t *triangle, uint32_t a, uint32_t b)
{
    for (unsigned i = 0; i < 3; i++)
        if (triangle[i] == a && triangle[(i + 1) % 3] == b)
            return triangle[(i + 2) % 3];
    return WK_RESTART;
}

/* The corner to start a strip at, so that the next triangle can continue it. */
static unsigned first_corner(const uint32_t *triangle, const uint32_t *next)
{
    for (unsigned i = 0; next && i < 3; i++)
        if (wk_corner_after(next, triangle[(i + 2) % 3], triangle[(i + 1) % 3]) != WK_RESTART)
            return i;
    return 0;
}

uint32_t *wk_make_strips(wk_context *ctx, const uint32_t *triangles, size_t index_count,
                         size_t *strip_index_count)
{
    uint32_t *strips = wk_alloc_uninit(ctx, index_count / 3, 4 * sizeof *strips);
    size_t count = 0, in_strip = 0;
    for (size_t i = 0; strips && i + 2 < index_count; i += 3, in_strip++) {
        const uint32_t *triangle = triangles + i;
        const size_t odd = in_strip % 2;
        const uint32_t corner =
            count ? wk_corner_after(triangle, strips[count - 2 + odd], strips[count - 1 - odd])
                  : WK_RESTART;
        if (count > 0)
            strips[count++] = corner;
        if (corner != WK_RESTART)
            continue;
        const unsigned first = first_corner(triangle, i + 5 < index_count ? triangle + 3 : NULL);
        for (unsigned c = 0; c < 3; c++)
            strips[count++] = triangle[(first + c) % 3];
        in_strip = 0;
    }
    *strip_index_count = count;
    return strips;
}

typedef struct strip_walker {
    const uint32_t *triangles;
    wk_table by_edge; /* the first triangle that runs from one vertex to another */
    uint32_t *marks;  /* for each triangle, the last walk through it; WK_NONE once it is taken */
    uint32_t walks;
} strip_walker;

/* The triangles of the strip that starts at a corner of `first`. They are taken, if there is a `to`
 * for them. */
static size_t walk_strip(strip_walker *w, uint32_t first, unsigned corner, uint32_t *to)
{
    const uint32_t mark = to ? WK_NONE : ++w->walks, *start = w->triangles + 3 * (size_t)first;
    uint32_t ends[2] = {start[corner], start[(corner + 1) % 3]};
    size_t length = 0;
    for (uint32_t t = first; t != WK_NONE && w->marks[t] < mark;) {
        const uint32_t *triangle = w->triangles + 3 * (size_t)t;
        w->marks[t] = mark;
        if (to)
            memcpy(to + 3 * length, triangle, 3 * sizeof *to);
        ends[length % 2] = wk_corner_after(triangle, ends[0], ends[1]);
        length++;
        t = wk_table_get(&w->by_edge, (uint64_t)ends[0] << 32 | ends[1]);
    }
    return length;
}

uint32_t *wk_order_for_strips(wk_context *ctx, const uint32_t *triangles, size_t index_count)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    uint32_t *ordered = wk_alloc_uninit(ctx, index_count, sizeof *ordered), *to = ordered;
    strip_walker w = {triangles, .marks = wk_alloc(&scratch, index_count / 3, sizeof *w.marks)};
    for (size_t i = 0; i < index_count && wk_ok(ctx); i++)
        wk_table_add(&scratch, &w.by_edge,
                     (uint64_t)triangles[i] << 32 | triangles[i - i % 3 + (i + 1) % 3], i / 3);
    for (uint32_t t = 0; t < index_count / 3 && wk_ok(ctx); t++) {
        unsigned best = 0;
        size_t longest = 0;
        for (unsigned corner = 0; corner < 3; corner++) {
            const size_t length = walk_strip(&w, t, corner, NULL);
            best = length > longest ? corner : best;
            longest = length > longest ? length : longest;
        }
        to += 3 * walk_strip(&w, t, best, to);
    }
    wk_arena_release(&arena);
    return wk_ok(ctx) ? ordered : NULL;
}
