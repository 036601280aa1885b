/* glTF's tree of nodes, flattened. Transforms are multiplied in doubles, so that recentring and its
 * undoing cancel exactly. */
#include "base/vector.h"
#include "games/registry.h"
#include "import/gltf.h"
#include "world/rotation.h"

typedef struct matrix {
    double m[16]; /* by columns, as in glTF */
} matrix;

static const matrix unchanged = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

/* A node that is yet to be visited, with what it inherits. */
typedef struct visit {
    size_t node;
    matrix parent;
    wk_identity identity;
} visit;

typedef struct walk {
    wk_gltf_reader *gltf;
    const json_t *nodes;
    visit *queue; /* with room for all nodes, since none is visited twice */
    size_t queue_size;
    bool *is_queued;
} walk;

static matrix product(const matrix *a, const matrix *b)
{
    matrix result = unchanged;
    for (size_t column = 0; column < 4; column++)
        for (size_t row = 0; row < 3; row++)
            result.m[4 * column + row] =
                a->m[row] * b->m[4 * column] + a->m[4 + row] * b->m[4 * column + 1] +
                a->m[8 + row] * b->m[4 * column + 2] + (column == 3 ? a->m[12 + row] : 0);
    return result;
}

static matrix local_matrix(wk_context *ctx, const json_t *node)
{
    double t[3] = {0, 0, 0}, q[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};
    wk_gltf_numbers(ctx, node, "translation", t, 3);
    wk_gltf_numbers(ctx, node, "rotation", q, 4);
    wk_gltf_numbers(ctx, node, "scale", s, 3);
    const wk_rotation rotation = wk_rotation_of(q);
    matrix local = {{[12] = t[0], t[1], t[2], 1}};
    for (size_t column = 0; column < 3; column++)
        for (size_t row = 0; row < 3; row++)
            local.m[4 * column + row] = rotation.columns[column][row] * s[column];
    wk_gltf_numbers(ctx, node, "matrix", local.m, 16);
    return local;
}

/* What moves a recentred export back; nothing if the user has done so, by clearing its location. */
static bool undoing_of(wk_context *ctx, const json_t *root, matrix *undoing)
{
    const char *name = json_string_value(json_object_get(root, "name"));
    wk_point offset;
    if (!name || name[0] != 'r' || !wk_offset_of_name(wk_gltf_name(ctx, root, ""), &offset))
        return false;
    const matrix local = local_matrix(ctx, root);
    *undoing = unchanged;
    if (local.m[12] != 0 || local.m[14] != 0) {
        undoing->m[12] = offset.x;
        undoing->m[14] = offset.z;
    }
    return true;
}

static bool enqueue(wk_context *ctx, walk *w, const json_t *index, visit inherited)
{
    if (!wk_gltf_item(ctx, w->gltf, "nodes", index))
        return false;
    inherited.node = (size_t)json_number_value(index);
    if (w->is_queued[inherited.node])
        return wk_fail(ctx, WK_DAMAGED, "node %zu has two parents, or is its own ancestor.",
                       inherited.node);
    w->is_queued[inherited.node] = true;
    w->queue[w->queue_size++] = inherited;
    return true;
}

/* Without a scene, the roots are the nodes that are nobody's children. */
static bool enqueue_orphans(wk_context *ctx, walk *w, visit top)
{
    const size_t count = json_array_size(w->nodes);
    for (size_t n = 0; n < count; n++) {
        const json_t *children = json_object_get(json_array_get(w->nodes, n), "children");
        for (size_t c = 0; c < json_array_size(children); c++)
            if (!enqueue(ctx, w, json_array_get(children, c), top))
                return false;
    }
    w->queue_size = 0;
    for (top.node = 0; top.node < count; top.node++) {
        w->is_queued[top.node] = !w->is_queued[top.node];
        if (w->is_queued[top.node])
            w->queue[w->queue_size++] = top;
    }
    return true;
}

static bool enqueue_roots(wk_context *ctx, walk *w)
{
    const json_t *chosen = json_object_get(w->gltf->root, "scene");
    const json_t *scene = chosen ? wk_gltf_item(ctx, w->gltf, "scenes", chosen)
                                 : json_array_get(json_object_get(w->gltf->root, "scenes"), 0);
    const json_t *roots = json_object_get(scene, "nodes");
    const visit top = {.parent = unchanged, .identity.unit = WK_NO_UNIT};
    if (!scene && wk_ok(ctx))
        enqueue_orphans(ctx, w, top);
    for (size_t i = 0; i < json_array_size(roots); i++)
        enqueue(ctx, w, json_array_get(roots, i), top);

    /* What the user put beside a recentred export has to move back with it. */
    matrix undoing = unchanged;
    for (size_t i = 0; i < w->queue_size; i++)
        if (undoing_of(ctx, json_array_get(w->nodes, w->queue[i].node), &undoing))
            break;
    for (visit *root = w->queue; root < w->queue + w->queue_size; root++)
        if (!undoing_of(ctx, json_array_get(w->nodes, root->node), &root->parent))
            root->parent = undoing;
    return wk_ok(ctx);
}

static bool place_mesh(wk_context *ctx, wk_scene *scene, wk_node node, const matrix *world)
{
    float rows[16];
    for (size_t i = 0; i < 16; i++) {
        if (!(fabs(world->m[i]) <= FLT_MAX))
            return wk_fail(ctx, WK_DAMAGED, "its transform is not finite.");
        rows[i] = (float)world->m[i];
    }
    node.transform = wk_transform_from_rows(rows);
    const wk_identity by_mesh = wk_identity_in_any_game(scene->meshes[node.mesh].name);
    if (!node.layer || (node.layer == by_mesh.layer && node.unit == WK_NO_UNIT)) {
        node.layer = by_mesh.layer;
        node.unit = by_mesh.unit;
    }
    return wk_add_node(ctx, scene, node) != WK_NONE;
}

/* Whether the mesh's morph targets leave it as it is stored. The node's weights come first. */
static bool is_at_rest(wk_context *ctx, const json_t *node, const json_t *mesh)
{
    const json_t *weights = json_object_get(node, "weights");
    weights = weights ? weights : json_object_get(mesh, "weights");
    for (size_t i = 0; i < json_array_size(weights); i++)
        if (json_number_value(json_array_get(weights, i)) != 0)
            return wk_fail(ctx, WK_UNSUPPORTED,
                           "a morph target, or shape key, changes its mesh. Apply or remove that.");
    return true;
}

static bool visit_node(wk_context *ctx, walk *w, const visit *v)
{
    const json_t *node = json_array_get(w->nodes, v->node);
    const char *name = wk_gltf_name(ctx, node, "object");
    wk_context at = wk_at(ctx, "node %zu (%.60s)", v->node, name);
    const matrix local = local_matrix(&at, node);
    const wk_identity own = wk_identity_in_any_game(name);
    w->gltf->model->scene->is_excerpt |= wk_is_excerpt_name(name);
    const visit below = {0, product(&v->parent, &local), own.layer ? own : v->identity};
    if (json_object_get(json_object_get(node, "extensions"), "EXT_mesh_gpu_instancing"))
        return wk_fail(&at, WK_UNSUPPORTED,
                       "it uses EXT_mesh_gpu_instancing. Export the model without GPU instances.");

    const json_t *mesh = json_object_get(node, "mesh");
    const json_t *item = wk_gltf_item(&at, w->gltf, "meshes", mesh);
    if (item && is_at_rest(&at, node, item))
        place_mesh(&at, w->gltf->model->scene,
                   (wk_node){name, (uint32_t)json_number_value(mesh), .layer = below.identity.layer,
                             .unit = below.identity.unit},
                   &below.parent);
    const json_t *children = json_object_get(node, "children");
    for (size_t c = 0; c < json_array_size(children); c++)
        enqueue(&at, w, json_array_get(children, c), below);
    return wk_ok(ctx);
}

bool wk_gltf_read_nodes(wk_gltf_reader *gltf)
{
    wk_context *ctx = gltf->model->ctx;
    wk_scene *scene = gltf->model->scene;
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    walk w = {gltf, .nodes = json_object_get(gltf->root, "nodes")};
    w.queue = wk_alloc_uninit(&scratch, json_array_size(w.nodes), sizeof *w.queue);
    w.is_queued = wk_alloc(&scratch, json_array_size(w.nodes), sizeof *w.is_queued);
    bool ok = w.queue && w.is_queued && enqueue_roots(ctx, &w);
    for (size_t i = 0; ok && i < w.queue_size; i++)
        ok = visit_node(ctx, &w, &w.queue[i]);
    wk_arena_release(&arena);

    /* A file of meshes alone is a library of them: each stands at the origin. */
    for (uint32_t m = 0; ok && !w.nodes && m < scene->mesh_count; m++)
        ok = place_mesh(ctx, scene, (wk_node){scene->meshes[m].name, m, .unit = WK_NO_UNIT},
                        &unchanged);
    return ok;
}
