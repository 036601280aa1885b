/* The trees of a track: as plain triangles, and as the game walks them. */
#include "base/parallel.h"
#include "base/table.h"
#include "base/vector.h"
#include "base/wording.h"
#include "games/burnout3/source.h"
#include "world/scene.h"

enum {
    RAYS_A_JOB = 256
};

static const wk_rule broken_tree = {WK_ERROR, "broken_tree",
                                    "The game is likely to crash or to hang here.",
                                    "`worldkit check` names the fault. Unpacking, and packing with "
                                    "--recompress, rebuilds the tree."};

/* The tree after those of the units is the one that STATIC.DAT may have. */
static int64_t unit_of_tree(const wk_b3_source *source, size_t index)
{
    return index < source->track.unit_count ? (int64_t)index : WK_NO_UNIT;
}

static wk_context in_tree(const wk_context *ctx, const wk_b3_source *source, size_t index)
{
    return index < source->track.unit_count ? wk_b3_in_block(ctx, &source->track, index, WK_B3_LOD)
                                            : wk_in_file(ctx, source->track.static_name);
}

typedef struct tree_reader {
    const wk_b3_source *source;
    const size_t *numbers;
    wk_b3_tree *trees;
} tree_reader;

static bool read_tree(wk_context *ctx, size_t index, void *shared)
{
    const tree_reader *reader = shared;
    const size_t number = reader->numbers[index];
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_b3_unit unit = {0};
    if (wk_b3_fetch_bytes(&scratch, reader->source, number, WK_B3_LOD, SIZE_MAX,
                          &unit.blocks[WK_B3_LOD].stored) &&
        wk_b3_read_block(ctx, (wk_b3_codec){.track = &reader->source->track}, &unit, number,
                         WK_B3_LOD, WK_B3_TREE))
        reader->trees[number] = unit.tree;
    wk_arena_release(&arena);
    return wk_recover(ctx, &wk_damaged);
}

wk_b3_tree *wk_b3_read_trees(wk_context *ctx, wk_world *world, const wk_selection *selection)
{
    wk_b3_source *source = world->state;
    size_t count;
    const size_t *numbers = wk_b3_selected_units(ctx, source, selection, &count);
    tree_reader reader = {source, numbers,
                          wk_alloc(ctx, source->track.unit_count + 1, sizeof *reader.trees)};
    if (!numbers || !reader.trees || !wk_parallel(ctx, NULL, count, read_tree, &reader))
        return NULL;
    if (source->header.tree.target != 0 && wk_selects_unit(selection, WK_NO_UNIT)) {
        wk_context lasting = wk_lasting(ctx, world);
        if (!wk_b3_fetch_statics(&lasting, source, WK_B3_LENIENT, &source->track))
            return NULL;
        reader.trees[source->track.unit_count] = source->track.statics.tree;
    }
    return reader.trees;
}

typedef struct part_maker {
    wk_context *scratch;
    wk_table seen; /* by hash: the number of the first polygon that had it */
    size_t polygons_seen, broken;
    wk_vec3 *vertices;
    wk_triangle *triangles;
    wk_collision_part part;
} part_maker;

static void add_triangles(part_maker *maker, const wk_b3_soup_polygon *stored,
                          const wk_b3_polygon *polygon)
{
    const size_t first = polygon->corner_count - 3U;
    for (size_t t = first; t <= 2 * first; t++) {
        wk_triangle triangle = {.surface = polygon->surface, .tag = polygon->surface};
        for (size_t c = 0; c < 3; c++)
            triangle.corners[c] =
                (uint32_t)maker->part.vertex_count +
                stored->corners[wk_b3_strip_corner(polygon, wk_b3_polygon_triangles[t][c])];
        const uint32_t *c = triangle.corners;
        if (c[0] != c[1] && c[1] != c[2] && c[0] != c[2])
            maker->triangles[maker->part.triangle_count++] = triangle;
    }
}

static void add_soup(part_maker *maker, const wk_b3_soup *soup)
{
    const size_t before = maker->part.triangle_count;
    for (size_t i = 0; i < soup->polygon_count; i++) {
        wk_b3_polygon polygon;
        const size_t number = maker->polygons_seen++;
        if (!wk_b3_soup_polygon_at(soup, i, &polygon))
            maker->broken++;
        else if (wk_table_add(maker->scratch, &maker->seen, wk_b3_polygon_hash(&polygon), number) ==
                 number)
            add_triangles(maker, &soup->polygons[i], &polygon);
    }
    for (size_t v = 0; maker->part.triangle_count > before && v < soup->vertex_count; v++)
        maker->vertices[maker->part.vertex_count++] =
            wk_is_finite(soup->vertices[v]) ? soup->vertices[v] : (wk_vec3){0};
}

static bool make_part(wk_context *ctx, part_maker *maker, const wk_b3_tree *tree, int64_t unit)
{
    size_t vertex_count = 0;
    for (size_t s = 0; s < tree->soup_count; s++)
        vertex_count += tree->soups[s].vertex_count;
    maker->vertices = wk_alloc_uninit(ctx, vertex_count, sizeof *maker->vertices);
    maker->triangles =
        wk_alloc_uninit(ctx, wk_b3_polygon_count(tree), 2 * sizeof *maker->triangles);
    maker->part = (wk_collision_part){unit, maker->vertices, 0, maker->triangles, 0};
    maker->broken = 0;
    for (size_t s = 0; s < tree->soup_count && wk_ok(ctx); s++)
        add_soup(maker, &tree->soups[s]);
    if (maker->broken > 0)
        wk_report(ctx, &broken_tree,
                  "left out %zu collision polygon%s with a vertex that is absent or not finite.",
                  maker->broken, wk_plural(maker->broken));
    return wk_ok(ctx);
}

bool wk_b3_collision(wk_context *ctx, wk_world *world, const wk_selection *selection,
                     wk_collision *collision)
{
    const wk_b3_source *source = world->state;
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    const wk_b3_tree *trees = wk_b3_read_trees(&scratch, world, selection);
    wk_collision_part *parts = wk_alloc(ctx, source->track.unit_count + 1, sizeof *parts);
    part_maker maker = {.scratch = &scratch};
    size_t polygon_count = 0;
    for (size_t i = 0; trees && i <= source->track.unit_count; i++)
        polygon_count += wk_b3_polygon_count(&trees[i]);
    wk_table_reserve(&scratch, &maker.seen, polygon_count);
    for (size_t i = 0; trees && parts && i <= source->track.unit_count && wk_ok(ctx); i++) {
        wk_context place = in_tree(ctx, source, i);
        if (make_part(&place, &maker, &trees[i], unit_of_tree(source, i)) &&
            maker.part.triangle_count > 0)
            parts[collision->part_count++] = maker.part;
    }
    collision->parts = parts;
    wk_arena_release(&arena);
    return wk_ok(ctx);
}

typedef struct ray_batch {
    const wk_b3_source *source;
    const wk_ray *rays;
    wk_hit *hits;
    size_t count;
    atomic_bool *met_fault; /* for each tree */
} ray_batch;

/* The game asks only the tree of the unit that the car is in. A ray has no car, and asks all. */
static bool cast_rays(wk_context *ctx, size_t job, void *shared)
{
    (void)ctx;
    const ray_batch *batch = shared;
    const wk_b3_source *source = batch->source;
    for (size_t r = job * RAYS_A_JOB; r < (job + 1) * RAYS_A_JOB && r < batch->count; r++) {
        batch->hits[r] = (wk_hit){0};
        for (size_t i = 0; i <= source->track.unit_count; i++)
            if (!wk_b3_walk_tree(&source->trees[i], batch->rays[r], unit_of_tree(source, i),
                                 &batch->hits[r]))
                atomic_store(&batch->met_fault[i], true);
    }
    return true;
}

bool wk_b3_raycast(wk_context *ctx, wk_world *world, const wk_ray *rays, size_t count, wk_hit *hits)
{
    wk_b3_source *source = world->state;
    wk_context lasting = wk_lasting(ctx, world), in_world = wk_in_file(ctx, world->name);
    if (!source->streamed_file)
        return wk_fail(&in_world, WK_BAD_REQUEST,
                       "the collision is in " WK_B3_STREAMED_NAME
                       ", which is not beside this file.");
    if (!source->trees)
        source->trees = wk_b3_read_trees(&lasting, world, &(wk_selection){0});
    const size_t tree_count = source->track.unit_count + 1;
    ray_batch batch = {source, rays, hits, count,
                       wk_alloc(ctx, tree_count, sizeof *batch.met_fault)};
    if (!source->trees || !batch.met_fault ||
        !wk_parallel(ctx, NULL, (count + RAYS_A_JOB - 1) / RAYS_A_JOB, cast_rays, &batch))
        return false;
    for (size_t i = 0; i < tree_count; i++) {
        if (atomic_load(&batch.met_fault[i])) {
            wk_context place = in_tree(ctx, source, i);
            wk_report(&place, &broken_tree,
                      "a ray met a broken part of the tree, and passed it by.");
        }
    }
    return true;
}
