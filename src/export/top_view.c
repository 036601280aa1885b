/* A scene as a picture from straight above, made a band of rows at a time. */
#include "base/parallel.h"
#include "base/vector.h"
#include "export/raster.h"
#include "export/world_map.h"
#include "world/colour.h"
#include "world/pixels.h"
#include "world/scene.h"

enum {
    SAMPLES = 2, /* along each side of a pixel */
    BAND_HEIGHT = 48
};

#define BACKGROUND 0.86F    /* linear; pale enough for a map, yet white surfaces show on it */
#define COLLISION_LIFT 0.1F /* metres, so that it wins over the ground that it follows */
#define SHADOW_SLOPE 3.5F   /* how steeply sunlight falls */
#define SHADOW_DEPTH 0.3F

typedef struct top_view {
    const wk_map *map;
    const wk_scene *scene;
    const wk_mipmap *mipmaps;
    const wk_box *boxes;  /* of the nodes */
    size_t most_vertices; /* in a primitive */
    wk_pixels pixels;
    float *heights; /* of the pixels */
} top_view;

typedef struct band {
    const top_view *view;
    wk_raster raster;
    double top; /* its Z in the world */
    wk_vec3 *places;
} band;

static wk_vec3 to_samples(wk_vec3 v, float scale)
{
    return (wk_vec3){v.x * scale, v.y, v.z * scale};
}

static void draw_node(const band *b, const wk_node *node, bool blended)
{
    const top_view *view = b->view;
    const wk_material plain = {.colour = {0.6F, 0.6F, 0.6F, 1}, .image = WK_NONE};
    const wk_transform *t = &node->transform;
    const float scale = 1 / b->raster.metres;
    const wk_vec3 origin = {t->origin.x - (float)view->map->origin_x,
                            t->origin.y + (node->layer == WK_LAYER_COLLISION ? COLLISION_LIFT : 0),
                            t->origin.z - (float)b->top};
    const wk_transform to_band = {to_samples(t->x, scale), to_samples(t->y, scale),
                                  to_samples(t->z, scale), to_samples(origin, scale)};
    const wk_mesh *mesh = &view->scene->meshes[node->mesh];
    for (size_t p = 0; p < mesh->primitive_count; p++) {
        const wk_primitive *primitive = &mesh->primitives[p];
        const wk_material *material =
            primitive->material == WK_NONE ? &plain : &view->scene->materials[primitive->material];
        if ((material->alpha_mode == WK_BLEND) != blended)
            continue;
        const wk_mipmap *mipmap =
            material->image == WK_NONE ? NULL : &view->mipmaps[material->image];
        for (size_t v = 0; v < primitive->vertex_count; v++)
            b->places[v] = wk_transform_point(&to_band, primitive->positions[v]);
        wk_rasterise(&b->raster, primitive, b->places, wk_determinant(t) < 0, material,
                     mipmap && mipmap->level_count > 0 ? mipmap : NULL);
    }
}

static void draw_nodes(const band *b, bool blended)
{
    const top_view *view = b->view;
    const double metres = b->raster.metres, left = view->map->origin_x;
    const double right = left + metres * b->raster.width;
    const double bottom = b->top + metres * b->raster.height;
    for (size_t n = 0; n < view->scene->node_count; n++) {
        const wk_box box = view->boxes[n];
        if (box.max.z + metres >= b->top && box.min.z - metres <= bottom && box.max.x >= left &&
            box.min.x <= right)
            draw_node(b, &view->scene->nodes[n], blended);
    }
}

static void resolve_row(const top_view *view, const wk_sample_point *samples, size_t y)
{
    const size_t width = view->pixels.width;
    for (size_t x = 0; x < width; x++) {
        float sum[3] = {0}, lowest = FLT_MAX;
        for (size_t i = 0; i < SAMPLES * SAMPLES; i++) {
            const wk_sample_point *sample =
                &samples[SAMPLES * (i / SAMPLES * width + x) + i % SAMPLES];
            for (size_t c = 0; c < 3; c++)
                sum[c] += sample->colour[c];
            lowest = wk_minf(lowest, sample->height);
        }
        uint8_t *pixel = view->pixels.rgba + 4 * (y * width + x);
        for (size_t c = 0; c < 3; c++)
            pixel[c] = wk_srgb_byte(sum[c] / (SAMPLES * SAMPLES));
        pixel[3] = 255;
        view->heights[y * width + x] = lowest;
    }
}

static bool draw_band(wk_context *ctx, size_t index, void *shared)
{
    const top_view *view = shared;
    const size_t first = index * BAND_HEIGHT, rest = view->pixels.height - first;
    const size_t rows = rest < BAND_HEIGHT ? rest : BAND_HEIGHT;
    const size_t in_a_row = (size_t)view->pixels.width * SAMPLES * SAMPLES;

    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_sample_point *samples = wk_alloc_uninit(&scratch, rows * in_a_row, sizeof *samples);
    const band b = {view,
                    {samples, (int)view->pixels.width * SAMPLES, (int)rows * SAMPLES,
                     (float)(1 / view->map->scale / SAMPLES)},
                    view->map->origin_z + (double)first / view->map->scale,
                    wk_alloc_uninit(&scratch, view->most_vertices, sizeof *b.places)};
    if (samples && b.places) {
        for (size_t i = 0; i < rows * in_a_row; i++)
            samples[i] = (wk_sample_point){{BACKGROUND, BACKGROUND, BACKGROUND}, WK_NO_HEIGHT};
        draw_nodes(&b, false);
        draw_nodes(&b, true);
        for (size_t row = 0; row < rows; row++)
            resolve_row(view, samples + row * in_a_row, first + row);
    }
    wk_arena_release(&arena);
    return wk_ok(ctx);
}

/* Flat roofs look like the street until they cast shadows. The sun stands over the diagonal, so a
 * pixel's shadow is that of its upper left neighbour, a little lower. */
static void cast_shadows(const top_view *view)
{
    const size_t width = view->pixels.width;
    const float drop = SHADOW_SLOPE / (float)view->map->scale;
    for (size_t y = 1; y < view->pixels.height; y++) {
        for (size_t at = y * width + 1; at < (y + 1) * width; at++) {
            const float shadow = view->heights[at - width - 1] - drop, own = view->heights[at];
            view->heights[at] = wk_maxf(own, shadow);
            if (own == WK_NO_HEIGHT || !(shadow > own))
                continue;
            const float light = 1 - SHADOW_DEPTH * wk_minf(1, (shadow - own) / drop);
            for (uint8_t *c = view->pixels.rgba + 4 * at, *end = c + 3; c < end; c++)
                *c = (uint8_t)((float)*c * light);
        }
    }
}

static bool render(wk_context *ctx, top_view *view, const wk_mesh_boxes *mesh_boxes)
{
    const wk_scene *scene = view->scene;
    const wk_pixels *pixels = &view->pixels;
    wk_box *boxes = wk_alloc_uninit(ctx, scene->node_count, sizeof *boxes);
    view->boxes = boxes;
    view->heights = wk_alloc_uninit(ctx, (size_t)pixels->width * pixels->height, sizeof(float));
    view->mipmaps = boxes && view->heights ? wk_make_mipmaps(ctx, scene) : NULL;
    if (!view->mipmaps)
        return false;
    for (size_t n = 0; n < scene->node_count; n++)
        boxes[n] =
            wk_placed_bounds(mesh_boxes[scene->nodes[n].mesh].whole, &scene->nodes[n].transform);
    for (size_t m = 0; m < scene->mesh_count; m++)
        for (size_t p = 0; p < scene->meshes[m].primitive_count; p++)
            if (scene->meshes[m].primitives[p].vertex_count > view->most_vertices)
                view->most_vertices = scene->meshes[m].primitives[p].vertex_count;

    if (!wk_parallel(ctx, "map", (pixels->height + BAND_HEIGHT - 1) / BAND_HEIGHT, draw_band, view))
        return false;
    cast_shadows(view);
    return true;
}

bool wk_draw_top_view(wk_map *map, const wk_survey *survey)
{
    wk_context *ctx = map->drawing.ctx;
    const wk_rect frame = map->frame;
    top_view view = {.map = map, .scene = &survey->scene};
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    if (wk_new_pixels(ctx, (uint32_t)(frame.right - frame.left),
                      (uint32_t)(frame.bottom - frame.top), &view.pixels) &&
        render(&scratch, &view, survey->boxes))
        wk_draw_image(&map->drawing, (wk_xy){frame.left, frame.top}, &view.pixels);
    wk_arena_release(&arena);
    return wk_ok(ctx);
}
