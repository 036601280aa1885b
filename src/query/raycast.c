/* One ray alone spends its time waiting for memory and on branches that nobody can predict. So many
 * are in flight at once. In each round every ray takes one step, asks for the memory of its next,
 * and joins those that take the same kind of step. A step has almost no branch. */
#include "base/bytes.h"
#include "base/simd.h"
#include "query/bvh.h"
#include "query/intersect.h"

#include <float.h>
#include <math.h>

enum {
    FLIGHT_COUNT = 32, /* the bits of a flight_set */
    /* Each level leaves three children waiting, and writes a fourth; the bottom is `nothing`. */
    STACK_SIZE = 3 * WK_BVH_DEPTH + 2
};

/* Covers the rounding of the box test and of the triangle test, each a few parts in 2^24. */
static const float slack = 1 + 0x1p-19F;

static const _Alignas(WK_CACHE_LINE) char nowhere[2 * WK_CACHE_LINE];
static const wk_bvh_child nothing = nowhere + WK_BVH_NOTHING;

/* The boxes that a ray has yet to visit, the nearest on top. A key is the depth at which the ray
 * enters the box, as the bits of a float, with the box's lane in place of the lowest two. */
typedef struct box_stack {
    size_t count;
    uint32_t keys[STACK_SIZE];
    const wk_bvh_child *siblings[STACK_SIZE];
} box_stack;

typedef struct flight {
    /* By axis, the same in each lane. */
    wk_float4 origin[3], inverse[3];
    wk_float4 limit; /* no box beyond this depth can hold a better hit */
    /* Where a node keeps the planes by which the ray enters and leaves a box, for each axis. */
    uint8_t entries[3], exits[3];
    uint8_t suspects; /* a bit for each triangle of the leaf that it may hit */
    wk_aim aim;

    /* The best hit so far. Before the first, the depth is INFINITY. */
    wk_corners corners;
    uint32_t part, triangle;
    double depth;

    wk_bvh_child next;
    wk_hit *hit;
    box_stack stack;
} flight;

/* A bit for each flight. */
typedef uint32_t flight_set;

static flight *take_first(flight *flights, flight_set *set)
{
    flight *first = &flights[__builtin_ctz(*set)];
    *set &= *set - 1;
    return first;
}

static wk_float4 depth_at(const flight *ray, const char *planes, unsigned axis)
{
    const wk_float4 at = _mm_load_ps((const float *)planes);
    return _mm_mul_ps(_mm_sub_ps(at, ray->origin[axis]), ray->inverse[axis]);
}

/* Lane 0 meets lane 2 and lane 1 meets lane 3; each pair comes out side by side, greater first. */
static wk_float4 order_pairs(wk_float4 v)
{
    const wk_float4 upper = _mm_movehl_ps(v, v);
    return _mm_unpacklo_ps(_mm_max_ps(v, upper), _mm_min_ps(v, upper));
}

static wk_float4 descending(wk_float4 keys)
{
    const wk_float4 v = order_pairs(order_pairs(keys)); /* leaves only the middle two in doubt */
    const wk_float4 crossed = _mm_shuffle_ps(v, v, _MM_SHUFFLE(3, 1, 2, 0));
    return _mm_shuffle_ps(_mm_max_ps(v, crossed), _mm_min_ps(v, crossed), _MM_SHUFFLE(3, 2, 1, 0));
}

/* Stacks the children whose boxes the ray meets. */
static void visit_node(flight *ray)
{
    static const uint8_t bit_counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const char *node = ray->next - WK_BVH_NODE;
    /* A ray that runs within a plane gives NaN, for which these take their second argument. */
    wk_float4 in = _mm_set1_ps(FLT_MIN), out = ray->limit;
    for (unsigned axis = 0; axis < 3; axis++) {
        in = _mm_max_ps(depth_at(ray, node + ray->entries[axis], axis), in);
        out = _mm_min_ps(depth_at(ray, node + ray->exits[axis], axis), out);
    }
    const wk_float4 met = _mm_cmple_ps(in, _mm_mul_ps(out, _mm_set1_ps(slack)));

    /* All four are written, but those not met become 0 and so lie above the top. */
    const wk_int4 keys = _mm_or_si128(_mm_and_si128(_mm_castps_si128(in), _mm_set1_epi32(~3)),
                                      _mm_setr_epi32(0, 1, 2, 3));
    box_stack *stack = &ray->stack;
    const size_t count = stack->count;
    _mm_storeu_si128((wk_int4 *)&stack->keys[count],
                     _mm_castps_si128(descending(_mm_and_ps(_mm_castsi128_ps(keys), met))));
    for (unsigned i = 0; i < WK_BVH_WIDTH; i++)
        stack->siblings[count + i] = ((const wk_bvh_node *)node)->children;
    stack->count = count + bit_counts[_mm_movemask_ps(met)];
}

/* Forgets the boxes that lie behind the best hit. */
static void narrow(flight *ray)
{
    const float limit = (float)ray->depth * slack + 2 * FLT_MIN;
    ray->limit = _mm_set1_ps(limit);
    box_stack *stack = &ray->stack;
    size_t kept = 1;
    for (size_t i = kept; i < stack->count; i++) {
        const uint32_t key = stack->keys[i];
        stack->keys[kept] = key;
        stack->siblings[kept] = stack->siblings[i];
        kept += key <= wk_float_bits(limit);
    }
    stack->count = kept;
}

static void try_suspect(const wk_collision_index *index, flight *ray)
{
    const wk_bvh_leaf *leaf = (const void *)(ray->next - WK_BVH_LEAF);
    const unsigned bit = (unsigned)__builtin_ctz(ray->suspects);
    const unsigned lane = bit % WK_BVH_WIDTH, half = bit / WK_BVH_WIDTH;
    ray->suspects &= (uint8_t)(ray->suspects - 1);
    wk_corners corners;
    for (unsigned axis = 0; axis < 3; axis++) {
        corners.at[0][axis] = leaf->corners[0][axis][lane];
        corners.at[1][axis] = leaf->corners[1 + half][axis][lane];
        corners.at[2][axis] = leaf->corners[2 + half][axis][lane];
    }
    const double depth = wk_hit_depth(&ray->aim, &corners);
    const uint32_t part = leaf->parts[lane], triangle = leaf->triangles[lane] + half;
    if (depth > ray->depth ||
        (depth == ray->depth && (part != ray->part ? part > ray->part : triangle >= ray->triangle)))
        return;
    ray->depth = depth;
    ray->part = part;
    ray->triangle = triangle;
    ray->corners = corners;
    WK_PREFETCH(&index->parts[part].triangles[triangle].tag);
    narrow(ray);
}

typedef struct point4 {
    wk_float4 x, y;
} point4;

static wk_float4 side_of(point4 a, point4 b)
{
    return _mm_sub_ps(_mm_mul_ps(a.x, b.y), _mm_mul_ps(a.y, b.x));
}

/* A bit for each lane in which no two of the sides have opposite signs. */
static unsigned agreeing(wk_float4 a, wk_float4 b, wk_float4 c)
{
    const wk_float4 zero = _mm_setzero_ps();
    return (unsigned)_mm_movemask_ps(
        _mm_or_ps(_mm_cmpge_ps(_mm_min_ps(_mm_min_ps(a, b), c), zero),
                  _mm_cmple_ps(_mm_max_ps(_mm_max_ps(a, b), c), zero)));
}

/* The first half of wk_hit_depth(), for eight triangles. Rounding a side can make it 0 but never
 * turns its sign, so this lets through all that the exact test would. */
static void visit_leaf(flight *ray)
{
    const wk_bvh_leaf *leaf = (const void *)(ray->next - WK_BVH_LEAF);
    const unsigned u = ray->aim.axes[0], v = ray->aim.axes[1], w = ray->aim.axes[2];
    const float *direction = ray->aim.direction;
    const wk_float4 slope_u = _mm_set1_ps(direction[u] * direction[w]);
    const wk_float4 slope_v = _mm_set1_ps(direction[v] * direction[w]);
    point4 p[4];
    for (unsigned i = 0; i < 4; i++) {
        const wk_float4 x = _mm_sub_ps(_mm_load_ps(leaf->corners[i][u]), ray->origin[u]);
        const wk_float4 y = _mm_sub_ps(_mm_load_ps(leaf->corners[i][v]), ray->origin[v]);
        const wk_float4 z = _mm_sub_ps(_mm_load_ps(leaf->corners[i][w]), ray->origin[w]);
        p[i] =
            (point4){_mm_sub_ps(x, _mm_mul_ps(slope_u, z)), _mm_sub_ps(y, _mm_mul_ps(slope_v, z))};
    }
    const unsigned firsts = agreeing(side_of(p[0], p[1]), side_of(p[1], p[2]), side_of(p[2], p[0]));
    const unsigned seconds =
        agreeing(side_of(p[0], p[2]), side_of(p[2], p[3]), side_of(p[3], p[0]));
    ray->suspects = (uint8_t)(firsts | seconds << WK_BVH_WIDTH);
}

/* Each pass is kept short, so that the processor can overlap the work of several rays. */
static void visit_leaves(const wk_collision_index *index, flight *flights, flight_set at_leaf)
{
    for (flight_set left = at_leaf; left;)
        visit_leaf(take_first(flights, &left));
    while (at_leaf) {
        for (flight_set left = at_leaf; left; left &= left - 1) {
            const int i = __builtin_ctz(left);
            at_leaf ^= (flight_set)(flights[i].suspects == 0) << i;
        }
        for (flight_set left = at_leaf; left;)
            try_suspect(index, take_first(flights, &left));
    }
}

static void land(const wk_collision_index *index, const flight *ray)
{
    if (ray->depth == INFINITY) {
        *ray->hit = (wk_hit){0};
        return;
    }
    const wk_collision_part *part = &index->parts[ray->part];
    wk_describe_hit(&ray->aim, &ray->corners, ray->depth, ray->hit);
    ray->hit->surface = part->triangles[ray->triangle].surface;
    ray->hit->tag = part->triangles[ray->triangle].tag;
    ray->hit->unit = part->unit;
}

static const wk_bvh_child *first_child(const wk_collision_index *index, const wk_aim *aim)
{
    const wk_bvh_columns *columns = &index->columns;
    const unsigned x = wk_bvh_column_at(columns, 0, aim->origin[0]);
    const unsigned z = wk_bvh_column_at(columns, 1, aim->origin[2]);
    const bool is_upright = (aim->direction[0] == 0) & (aim->direction[2] == 0);
    return is_upright ? columns->children[z * columns->side + x] : &index->root;
}

static void take_off(const wk_collision_index *index, flight *ray, const wk_ray *given, wk_hit *hit)
{
    ray->hit = hit;
    ray->depth = INFINITY;
    ray->part = ray->triangle = 0; /* so that no miss wins a tie with this */
    ray->stack.keys[0] = ray->stack.keys[1] = 0;
    ray->stack.siblings[0] = &nothing;
    ray->stack.count = 1;
    if (!wk_take_aim(given, &ray->aim))
        return;
    ray->stack.siblings[1] = first_child(index, &ray->aim);
    ray->stack.count = 2;
    ray->limit = _mm_set1_ps(FLT_MAX / 2);
    for (unsigned axis = 0; axis < 3; axis++) {
        const float inverse = 1 / ray->aim.direction[axis];
        const unsigned backwards = inverse < 0;
        ray->origin[axis] = _mm_set1_ps(ray->aim.origin[axis]);
        ray->inverse[axis] = _mm_set1_ps(inverse);
        ray->entries[axis] = (uint8_t)((3 * backwards + axis) * sizeof(wk_float4));
        ray->exits[axis] = (uint8_t)((3 * (1 - backwards) + axis) * sizeof(wk_float4));
    }
}

/* The flights, by the kind of their next step. */
typedef struct line_up {
    flight_set at_node, at_leaf, landing;
} line_up;

/* Takes each flight's next box off its stack. */
static line_up next_steps(flight *flights, flight_set flying)
{
    flight_set at_leaf = 0, landing = 0;
    for (flight_set left = flying; left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        flight *ray = &flights[i];
        const size_t top = --ray->stack.count;
        ray->next = ray->stack.siblings[top][ray->stack.keys[top] % WK_BVH_WIDTH];
        WK_PREFETCH(ray->next);
        WK_PREFETCH(ray->next + WK_CACHE_LINE);
        at_leaf |= (flight_set)(wk_bvh_kind_of(ray->next) == WK_BVH_LEAF) << i;
        landing |= (flight_set)(wk_bvh_kind_of(ray->next) == WK_BVH_NOTHING) << i;
    }
    for (flight_set left = at_leaf; left;) {
        const wk_bvh_child leaf = take_first(flights, &left)->next;
        WK_PREFETCH(leaf + 2 * WK_CACHE_LINE);
        WK_PREFETCH(leaf + 3 * WK_CACHE_LINE);
    }
    return (line_up){flying & ~at_leaf & ~landing, at_leaf, landing};
}

void wk_raycast(const wk_collision_index *index, const wk_ray *rays, size_t count, wk_hit *hits)
{
    flight flights[FLIGHT_COUNT];
    flight_set flying = 0;
    for (size_t started = 0; flying || started < count;) {
        for (; (flight_set)~flying && started < count; started++) {
            take_off(index, &flights[__builtin_ctz(~flying)], &rays[started], &hits[started]);
            flying |= flying + 1; /* its lowest clear bit */
        }
        line_up round = next_steps(flights, flying);
        flying &= ~round.landing;
        while (round.landing)
            land(index, take_first(flights, &round.landing));
        while (round.at_node)
            visit_node(take_first(flights, &round.at_node));
        visit_leaves(index, flights, round.at_leaf);
    }
}
