#include "base/parallel.h"
#include "base/vector.h"
#include "query/bvh_split.h"
#include "query/intersect.h"

enum {
    BLOCK_SIZE = 32 * 1024,
    LARGEST_BRANCH = 16 * 1024 /* quads */
};

/* Quads */

/* The triangle test rounds a corner by a few parts in 2^24 of its distance from the ray's origin.
 * The box test allows for the way to the box, and this margin for the way across it. */
static wk_bvh_item item_of(const wk_collision_part *part, const wk_quad *quad)
{
    wk_box4 box = {_mm_set1_ps(FLT_MAX), _mm_set1_ps(-FLT_MAX)};
    for (unsigned i = 0; i < 4; i++) {
        const wk_vec3 corner = part->vertices[quad->corners[i]];
        const wk_float4 at = _mm_setr_ps(corner.x, corner.y, corner.z, 0);
        box = (wk_box4){_mm_min_ps(box.min, at), _mm_max_ps(box.max, at)};
    }
    float reach[4];
    _mm_storeu_ps(reach, _mm_max_ps(box.max, _mm_sub_ps(_mm_setzero_ps(), box.min)));
    const wk_float4 margin = _mm_set1_ps(wk_maxf(wk_maxf(reach[0], reach[1]), reach[2]) * 0x1p-19F);
    wk_bvh_item item;
    _mm_storeu_ps(item.min, _mm_sub_ps(box.min, margin));
    _mm_storeu_ps(item.max, _mm_add_ps(box.max, margin));
    return item;
}

static bool gather_quads(wk_context *ctx, const wk_collision *collision, wk_bvh_group *all)
{
    uint64_t triangle_count = 0;
    for (size_t p = 0; p < collision->part_count; p++)
        triangle_count += collision->parts[p].triangle_count;
    if ((triangle_count | collision->part_count) >> 32)
        return wk_fail(ctx, WK_OVER_LIMIT, "an index holds fewer than 2^32 triangles.");
    wk_bvh_item *items = wk_alloc_uninit(ctx, (size_t)triangle_count, sizeof *items);
    if (!items)
        return false;

    size_t count = 0;
    for (uint32_t p = 0; p < collision->part_count; p++) {
        const wk_collision_part *part = &collision->parts[p];
        for (uint32_t t = 0; t < part->triangle_count; count++) {
            const wk_quad quad = wk_quad_at(part, t);
            items[count] = item_of(part, &quad);
            items[count].part = p;
            items[count].triangle = t;
            t += quad.triangle_count;
        }
    }
    *all = wk_bvh_group_of(items, count);
    return true;
}

/* The tree. Its top is built first; the branches below that are built side by side. */

typedef struct branch {
    wk_bvh_group group;
    unsigned depth;
    wk_bvh_child *place;
} branch;

typedef struct builder {
    wk_context *ctx;
    const wk_collision_part *parts;
    char *spare; /* in the newest block */
    size_t spare_size;
    wk_context *scratch; /* for `branches`; NULL within a branch */
    branch *branches;
    size_t branch_count;
} builder;

/* Starts a cache line. `size` is a multiple of one. */
static void *take(builder *tree, size_t size)
{
    if (tree->spare_size < size) {
        char *block = wk_alloc_uninit(tree->ctx, BLOCK_SIZE + WK_CACHE_LINE, 1);
        if (!block)
            return NULL;
        tree->spare = block + WK_CACHE_LINE - (uintptr_t)block % WK_CACHE_LINE;
        tree->spare_size = BLOCK_SIZE;
    }
    tree->spare += size;
    tree->spare_size -= size;
    return tree->spare - size;
}

static bool build_leaf(builder *tree, const wk_bvh_group *group, wk_bvh_child *place)
{
    wk_bvh_leaf *leaf = take(tree, sizeof *leaf);
    if (!leaf)
        return false;
    for (unsigned corner = 0; corner < 4; corner++)
        for (unsigned axis = 0; axis < 3; axis++)
            _mm_store_ps(leaf->corners[corner][axis], _mm_set1_ps(NAN));
    for (unsigned lane = 0; lane < group->count; lane++) {
        const wk_bvh_item *item = &group->items[lane];
        const wk_collision_part *part = &tree->parts[item->part];
        const wk_quad quad = wk_quad_at(part, item->triangle);
        for (unsigned corner = 0; corner < 4; corner++) {
            const wk_vec3 at = part->vertices[quad.corners[corner]];
            leaf->corners[corner][0][lane] = at.x;
            leaf->corners[corner][1][lane] = at.y;
            leaf->corners[corner][2][lane] = at.z;
        }
        leaf->parts[lane] = item->part;
        leaf->triangles[lane] = item->triangle;
    }
    *place = (wk_bvh_child)leaf + WK_BVH_LEAF;
    return true;
}

static void set_box(wk_bvh_node *node, unsigned lane, wk_box4 box)
{
    float min[4], max[4];
    _mm_storeu_ps(min, box.min);
    _mm_storeu_ps(max, box.max);
    for (unsigned axis = 0; axis < 3; axis++) {
        node->planes[0][axis][lane] = min[axis];
        node->planes[1][axis][lane] = max[axis];
    }
}

static bool build_child(builder *tree, const branch *child);

static bool build_node(builder *tree, const branch *own)
{
    wk_bvh_node *node = take(tree, sizeof *node);
    if (!node)
        return false;
    *own->place = (wk_bvh_child)node + WK_BVH_NODE;
    wk_bvh_group groups[WK_BVH_WIDTH];
    groups[0] = own->group;
    const unsigned count = own->group.count > 0 ? wk_bvh_split(groups, own->depth) : 0;
    for (unsigned lane = count; lane < WK_BVH_WIDTH; lane++) {
        set_box(node, lane, (wk_box4){_mm_set1_ps(INFINITY), _mm_set1_ps(-INFINITY)});
        node->children[lane] = NULL;
    }
    for (unsigned lane = 0; lane < count; lane++) {
        set_box(node, lane, groups[lane].box);
        if (!build_child(tree, &(branch){groups[lane], own->depth + 1, &node->children[lane]}))
            return false;
    }
    return true;
}

static bool build_child(builder *tree, const branch *child)
{
    if (child->group.count <= WK_BVH_WIDTH)
        return build_leaf(tree, &child->group, child->place);
    /* A small branch would leave most of its block unused. */
    if (!tree->scratch || child->group.count > LARGEST_BRANCH ||
        child->group.count < LARGEST_BRANCH / 16)
        return build_node(tree, child);
    branch *later = WK_APPEND(tree->scratch, tree->branches, tree->branch_count);
    if (later)
        *later = *child;
    return later != NULL;
}

static bool build_branch(wk_context *ctx, size_t index, void *shared)
{
    const builder *top = shared;
    return build_node(&(builder){.ctx = ctx, .parts = top->parts}, &top->branches[index]);
}

const wk_collision_index *wk_index_collision(wk_context *ctx, const wk_collision *collision)
{
    wk_collision_index *index = wk_alloc(ctx, 1, sizeof *index);
    if (!index)
        return NULL;
    index->parts = collision->parts;
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    builder top = {ctx, collision->parts, .scratch = &scratch};
    branch root = {.place = &index->root};
    const bool ok = gather_quads(&scratch, collision, &root.group) && build_node(&top, &root) &&
                    wk_parallel(ctx, "indexing collision", top.branch_count, build_branch, &top) &&
                    wk_bvh_make_columns(ctx, index, root.group.count);
    wk_arena_release(&arena);
    return ok ? index : NULL;
}
