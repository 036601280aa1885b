/* Painting a drawing with smooth edges, a band of rows at a time. A fill or a stroke first gathers
 * how much of each pixel it covers, so that where it overlaps itself it paints only once. */
#include "base/parallel.h"
#include "base/vector.h"
#include "export/drawing.h"
#include "export/font.h"
#include "world/pixels.h"

#include <inttypes.h>
#include <string.h>

enum {
    BAND_HEIGHT = 64,
    MOST_COATS = 250 /* how many times over the boxes of the polygons may cover the page */
};

/* Columns or rows, from `first` up to but without `end`. */
typedef struct span {
    int first, end;
} span;

typedef struct band {
    const wk_pixels *pixels;
    int top;
    span columns, rows; /* where the present shape may paint */
    float *cover;       /* zero outside `touched` */
    span touched[BAND_HEIGHT];
    float radius; /* of the pen */
} band;

/* The pixels of `limits` that the range from `least` to `most` reaches into. */
static span reach(span limits, double least, double most)
{
    if (!(most >= limits.first && least < limits.end))
        return (span){0, 0};
    return (span){least > limits.first ? (int)least : limits.first,
                  most < limits.end - 1 ? (int)most + 1 : limits.end};
}

/* The cover of row `y`, after noting that `columns` of it will change. */
static float *touch(band *b, int y, span columns)
{
    span *touched = &b->touched[y - b->top];
    if (touched->first == touched->end) {
        *touched = columns;
    } else if (columns.first < columns.end) {
        touched->first = columns.first < touched->first ? columns.first : touched->first;
        touched->end = columns.end > touched->end ? columns.end : touched->end;
    }
    return b->cover + (size_t)(y - b->top) * b->pixels->width;
}

static uint8_t *pixel_at(const wk_pixels *pixels, int x, int y)
{
    return pixels->rgba + 4 * ((size_t)y * pixels->width + (size_t)x);
}

static void blend(uint8_t *pixel, wk_paint paint, unsigned alpha)
{
    pixel[0] = (uint8_t)((pixel[0] * (255 - alpha) + paint.r * alpha + 127) / 255);
    pixel[1] = (uint8_t)((pixel[1] * (255 - alpha) + paint.g * alpha + 127) / 255);
    pixel[2] = (uint8_t)((pixel[2] * (255 - alpha) + paint.b * alpha + 127) / 255);
}

/* Paints what was gathered and clears it. The edges of a fill leave changes of cover, to be summed
 * along the row. */
static void apply(band *b, wk_paint paint, bool sums)
{
    for (int y = b->rows.first; y < b->rows.end; y++) {
        const span columns = b->touched[y - b->top];
        float *cover = touch(b, y, columns), sum = 0;
        for (int x = columns.first; x < columns.end; x++) {
            sum = sums ? sum + cover[x] : cover[x];
            cover[x] = 0;
            const unsigned alpha = (unsigned)(wk_minf(fabsf(sum), 1) * (float)paint.alpha + 0.5F);
            if (alpha > 0)
                blend(pixel_at(b->pixels, x, y), paint, alpha);
        }
        b->touched[y - b->top] = (span){0, 0};
    }
}

/* The integral, up to `t`, of a ramp that climbs from 0 at 0 to 1 at 1. */
static double under_ramp(double t)
{
    return t <= 0 ? 0 : t < 1 ? t * t / 2 : t - 0.5;
}

/* The part of an edge that lies in row `y`. All to its right gains `height`. */
static void add_edge_in_row(band *b, int y, double left, double right, double height)
{
    /* An edge beyond either side still counts: in the first column, or by ending the row. */
    const span columns =
        reach(b->columns, fmin(left, b->columns.end - 1), fmax(right + 1, b->columns.first));
    float *cover = touch(b, y, columns);
    right = fmax(right, left + 1e-4);
    double before = 0;
    for (int x = columns.first; x < columns.end; x++) {
        const double part = (under_ramp(x + 1 - left) - under_ramp(x + 1 - right)) / (right - left);
        cover[x] += (float)((part - before) * height);
        before = part;
    }
}

static void add_edge(void *user, wk_xy from, wk_xy to)
{
    band *b = user;
    if (from.y == to.y)
        return;
    const double top = wk_minf(from.y, to.y), bottom = wk_maxf(from.y, to.y);
    const double slope = ((double)to.x - from.x) / ((double)to.y - from.y);
    const span rows = reach(b->rows, top, bottom);
    for (int y = rows.first; y < rows.end; y++) {
        const double y0 = fmax(top, y), y1 = fmin(bottom, y + 1);
        const double x0 = from.x + (y0 - from.y) * slope, x1 = from.x + (y1 - from.y) * slope;
        add_edge_in_row(b, y, fmin(x0, x1), fmax(x0, x1), from.y < to.y ? y1 - y0 : y0 - y1);
    }
}

/* How much of a pixel a stripe covers whose middle is `distance` away. */
static float stripe_cover(float distance, float radius)
{
    return wk_minf(radius + 0.5F - distance, 2 * radius);
}

static void add_stroke(void *user, wk_xy from, wk_xy to)
{
    band *b = user;
    const float margin = b->radius + 0.5F;
    const span rows =
        reach(b->rows, wk_minf(from.y, to.y) - margin, wk_maxf(from.y, to.y) + margin);
    if (rows.first == rows.end)
        return;
    const double dx = (double)to.x - from.x, dy = (double)to.y - from.y;
    const double inverse = 1 / (dx * dx + dy * dy + 1e-12);
    for (int y = rows.first; y < rows.end; y++) {
        /* Only the stretch of the line that passes near this row matters. */
        const double down = y + 0.5 - from.y;
        const double x0 = dy == 0 ? 0 : dx * fmin(fmax((down - margin) / dy, 0), 1);
        const double x1 = dy == 0 ? dx : dx * fmin(fmax((down + margin) / dy, 0), 1);
        const span columns =
            reach(b->columns, from.x + fmin(x0, x1) - margin, from.x + fmax(x0, x1) + margin);
        float *cover = touch(b, y, columns);
        for (int x = columns.first; x < columns.end; x++) {
            const double across = x + 0.5 - from.x, along = (across * dx + down * dy) * inverse;
            const double t = along < 0 ? 0 : along > 1 ? 1 : along;
            const float ex = (float)(across - t * dx), ey = (float)(down - t * dy);
            cover[x] = wk_maxf(cover[x], stripe_cover(sqrtf(ex * ex + ey * ey), b->radius));
        }
    }
}

/* A ring as wide as the pen. A disc is a ring without a radius, drawn with a wide pen. */
static void add_ring(band *b, wk_xy centre, float radius)
{
    const float margin = radius + b->radius + 0.5F;
    const span rows = reach(b->rows, centre.y - margin, centre.y + margin);
    const span columns = reach(b->columns, centre.x - margin, centre.x + margin);
    for (int y = rows.first; y < rows.end; y++) {
        float *cover = touch(b, y, columns);
        for (int x = columns.first; x < columns.end; x++) {
            const float ex = (float)x + 0.5F - centre.x, ey = (float)y + 0.5F - centre.y;
            const float distance = fabsf(sqrtf(ex * ex + ey * ey) - radius);
            cover[x] = wk_maxf(cover[x], stripe_cover(distance, b->radius));
        }
    }
}

static void trace_outline(band *b, const wk_shape *shape, wk_tracer *trace)
{
    const size_t step = shape->kind == WK_SHAPE_SEGMENTS ? 2 : 1;
    for (size_t i = 0; i + 1 < shape->point_count; i += step)
        trace(b, shape->points[i], shape->points[i + 1]);
    if (shape->kind == WK_SHAPE_POLYGON)
        trace(b, shape->points[shape->point_count - 1], shape->points[0]);
}

static void paint_outline(band *b, const wk_shape *shape)
{
    if (shape->style.fill.alpha > 0) {
        trace_outline(b, shape, add_edge);
        apply(b, shape->style.fill, true);
    }
    if (shape->style.stroke.alpha > 0) {
        b->radius = shape->style.width / 2;
        trace_outline(b, shape, add_stroke);
        apply(b, shape->style.stroke, false);
    }
}

static void paint_rings(band *b, const wk_shape *shape, float radius, float width, wk_paint paint)
{
    b->radius = width / 2;
    for (size_t i = 0; paint.alpha > 0 && i < shape->point_count; i++)
        add_ring(b, shape->points[i], radius);
    apply(b, paint, false);
}

static void paint_text(band *b, const wk_shape *shape)
{
    const wk_font font = shape->font;
    wk_xy at = *shape->points;
    const span rows = reach(b->rows, at.y - font.size, at.y + font.size);
    if (rows.first == rows.end)
        return;
    at.x -= wk_text_width(shape->text, font) * (float)font.anchor / 2;
    at.y = roundf(at.y + font.size * WK_CAPITAL_HEIGHT / 2); /* for a crisp baseline */
    for (int is_halo = font.halo.alpha > 0; is_halo >= 0; is_halo--) {
        b->radius = wk_stem_width(font) / 2 + (is_halo ? WK_HALO_WIDTH * font.size : 0);
        wk_trace_text(shape->text, at, font, add_stroke, b);
        apply(b, is_halo ? font.halo : font.colour, false);
    }
}

static void paint_image(const band *b, wk_xy at, const wk_pixels *image)
{
    const span columns = reach(b->columns, at.x, (double)at.x + image->width - 1);
    const span rows = reach(b->rows, at.y, (double)at.y + image->height - 1);
    for (int y = rows.first; y < rows.end; y++) {
        for (int x = columns.first; x < columns.end; x++) {
            const uint8_t *from = pixel_at(image, x - (int)floorf(at.x), y - (int)floorf(at.y));
            blend(pixel_at(b->pixels, x, y), (wk_paint){from[0], from[1], from[2], 255}, from[3]);
        }
    }
}

static void paint_shape(band *b, const wk_shape *shape)
{
    if (shape->kind == WK_SHAPE_TEXT) {
        paint_text(b, shape);
    } else if (shape->kind == WK_SHAPE_IMAGE) {
        paint_image(b, *shape->points, &shape->image);
    } else if (shape->kind == WK_SHAPE_CIRCLES) {
        paint_rings(b, shape, 0, 2 * shape->radius, shape->style.fill);
        paint_rings(b, shape, shape->radius, shape->style.width, shape->style.stroke);
    } else {
        paint_outline(b, shape);
    }
}

typedef struct painting {
    const wk_drawing *drawing;
    const wk_pixels *pixels;
} painting;

static bool paint_band(wk_context *ctx, size_t index, void *shared)
{
    const painting *job = shared;
    const wk_drawing *drawing = job->drawing;
    const wk_rect clip = drawing->clip;
    const int top = (int)index * BAND_HEIGHT;
    const span columns = {0, (int)drawing->width};
    const span rows = reach((span){0, (int)drawing->height}, top, top + BAND_HEIGHT - 1);
    memset(pixel_at(job->pixels, 0, top), 255, (size_t)(rows.end - top) * drawing->width * 4);

    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    band b = {job->pixels, top,
              .cover = wk_alloc(&scratch, (size_t)BAND_HEIGHT * drawing->width, sizeof(float))};
    for (size_t i = 0; b.cover && i < drawing->shape_count; i++) {
        const wk_shape *shape = &drawing->shapes[i];
        b.columns = shape->is_clipped ? reach(columns, clip.left, clip.right - 1) : columns;
        b.rows = shape->is_clipped ? reach(rows, clip.top, clip.bottom - 1) : rows;
        paint_shape(&b, shape);
    }
    wk_arena_release(&arena);
    return wk_ok(ctx);
}

/* How many pixels of the page lie in the box around a shape. */
static uint64_t pixels_around(const wk_drawing *drawing, const wk_shape *shape)
{
    wk_rect box = {FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (const wk_xy *p = shape->points; p < shape->points + shape->point_count; p++)
        box = (wk_rect){wk_minf(box.left, p->x), wk_minf(box.top, p->y), wk_maxf(box.right, p->x),
                        wk_maxf(box.bottom, p->y)};
    const span columns = reach((span){0, (int)drawing->width}, box.left, box.right);
    const span rows = reach((span){0, (int)drawing->height}, box.top, box.bottom);
    return (uint64_t)(columns.end - columns.first) * (uint64_t)(rows.end - rows.first);
}

/* A polygon takes as long as it is large, so a heap of them would take minutes. */
static bool can_be_painted(wk_context *ctx, const wk_drawing *drawing)
{
    uint64_t painted = 0;
    for (size_t i = 0; i < drawing->shape_count; i++)
        if (drawing->shapes[i].kind == WK_SHAPE_POLYGON)
            painted += pixels_around(drawing, &drawing->shapes[i]);
    const uint64_t coats = painted / ((uint64_t)drawing->width * drawing->height);
    return coats <= MOST_COATS ||
           wk_fail(ctx, WK_DOES_NOT_FIT,
                   "the zones or lots overlap so much that they would cover the map %" PRIu64
                   " times, and a PNG allows %d. Export an .svg instead.",
                   coats, MOST_COATS);
}

bool wk_drawing_to_pixels(wk_context *ctx, const wk_drawing *drawing, wk_pixels *pixels)
{
    return can_be_painted(ctx, drawing) &&
           wk_new_pixels(ctx, drawing->width, drawing->height, pixels) &&
           wk_parallel(ctx, NULL, (drawing->height + BAND_HEIGHT - 1) / BAND_HEIGHT, paint_band,
                       &(painting){drawing, pixels});
}
