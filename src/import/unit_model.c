#include "import/unit_model.h"

#include "base/vector.h"
#include "base/wording.h"
#include "world/collision_builder.h"
#include "world/identity.h"
#include "world/scene.h"

#include <inttypes.h>

enum {
    EDITABLE = WK_LAYER_RENDER | WK_LAYER_COLLISION
};

/* In metres. Beyond it a float's steps are decimetres, and no game's world comes near. */
static const float farthest = 1e6F;

/* What the names of a model come to, for the unit `own`. */
typedef struct census {
    int64_t own, other; /* `other` is any other unit that is named, or WK_NO_UNIT */
    bool has_own, has_several_others;
    size_t nameless;  /* nodes that are of no unit, and could be of this one */
    bool has_scenery; /* of the layers that are not imported */
} census;

static bool could_be_imported(const wk_scene *scene, const wk_node *node)
{
    return (!node->layer || node->layer & EDITABLE) &&
           scene->meshes[node->mesh].primitive_count > 0;
}

static census take_census(const wk_scene *scene, int64_t unit)
{
    census c = {unit, .other = WK_NO_UNIT};
    for (size_t n = 0; n < scene->node_count; n++) {
        const wk_node *node = &scene->nodes[n];
        if (!could_be_imported(scene, node)) {
            c.has_scenery |= node->layer && node->layer != WK_LAYER_ZONES && node->unit == unit;
        } else if (node->unit == WK_NO_UNIT) {
            c.nameless++;
        } else if (node->unit == unit) {
            c.has_own = true;
        } else {
            c.has_several_others |= c.other != WK_NO_UNIT && c.other != node->unit;
            c.other = node->unit;
        }
    }
    return c;
}

/* Other units are there to be built against, unless one of them is all that there is. */
static bool choose_units(wk_context *ctx, const wk_scene *scene, wk_unit_model *model, census *c)
{
    *c = take_census(scene, model->unit);
    const bool has_one_other = c->other != WK_NO_UNIT && !c->has_several_others;
    if (model->unit == WK_NO_UNIT && !has_one_other)
        return wk_fail(ctx, WK_BAD_REQUEST, "it names %s. Say which to import, with --unit.",
                       c->has_several_others ? "several units" : "no unit");
    if (model->unit == WK_NO_UNIT || (!c->has_own && c->nameless == 0 && has_one_other)) {
        model->unit = model->unit == WK_NO_UNIT ? c->other : model->unit;
        *c = take_census(scene, c->other);
    }
    if (!c->has_own && c->nameless == 0)
        return wk_fail(ctx, WK_BAD_REQUEST, "it has no meshes or collision for unit %" PRId64 "%s.",
                       model->unit, c->has_several_others ? ", only for others" : "");
    return true;
}

static bool is_picked(const wk_scene *scene, const wk_node *node, const census *c)
{
    return could_be_imported(scene, node) && (node->unit == WK_NO_UNIT || node->unit == c->own);
}

static unsigned layers_held(const wk_scene *scene, const census *c)
{
    unsigned layers = 0;
    for (size_t n = 0; n < scene->node_count; n++)
        if (is_picked(scene, &scene->nodes[n], c))
            layers |= scene->nodes[n].layer;
    return layers ? layers : c->has_scenery ? WK_LAYER_RENDER : EDITABLE;
}

static uint32_t surface_of(const wk_scene *scene, const wk_primitive *primitive)
{
    return primitive->material == WK_NONE
               ? WK_NONE
               : wk_surface_of_name(scene->materials[primitive->material].name);
}

/* An object that was added to an export joins the layers of that. Beside exported collision, one
 * that has only surfaces for materials is not meant to be seen. */
static unsigned layers_of(const wk_scene *scene, const wk_node *node, const census *c,
                          unsigned held)
{
    if (!is_picked(scene, node, c))
        return 0;
    if (node->layer || !c->has_own || held != EDITABLE)
        return node->layer ? node->layer : held;
    const wk_mesh *mesh = &scene->meshes[node->mesh];
    for (size_t p = 0; p < mesh->primitive_count; p++)
        if (surface_of(scene, &mesh->primitives[p]) == WK_NONE)
            return held;
    return WK_LAYER_COLLISION;
}

static bool keep_triangles(wk_context *ctx, wk_scene *scene)
{
    scene->meshes = wk_copy(ctx, scene->meshes, scene->mesh_count, sizeof *scene->meshes);
    for (size_t m = 0; scene->meshes && m < scene->mesh_count; m++) {
        wk_mesh *mesh = &scene->meshes[m];
        const wk_mesh all = *mesh;
        *mesh = (wk_mesh){all.name, wk_alloc(ctx, all.primitive_count, sizeof *all.primitives), 0};
        for (size_t p = 0; mesh->primitives && p < all.primitive_count; p++)
            if (all.primitives[p].topology == WK_TRIANGLES)
                mesh->primitives[mesh->primitive_count++] = all.primitives[p];
    }
    return wk_ok(ctx);
}

static bool is_within_reach(wk_context *ctx, const wk_mesh *mesh, const wk_node *node)
{
    const wk_box own = wk_mesh_bounds(mesh), placed = wk_placed_bounds(own, &node->transform);
    const wk_box all = wk_box_union(own, placed);
    return (!wk_box_is_empty(placed) && wk_length(all.min) < farthest &&
            wk_length(all.max) < farthest && wk_length(node->transform.x) < farthest &&
            wk_length(node->transform.y) < farthest && wk_length(node->transform.z) < farthest) ||
           wk_fail(ctx, WK_DOES_NOT_FIT,
                   "the object %s reaches more than 1000 km from the origin. Is it in metres?",
                   node->name);
}

static bool gather(wk_context *ctx, const wk_scene *scene, const census *c, unsigned held,
                   wk_unit_model *model)
{
    wk_collision_builder solid = {0}, elsewhere = {0};
    model->render = *scene;
    model->render.nodes = NULL;
    model->render.node_count = 0;
    for (size_t n = 0; n < scene->node_count && wk_ok(ctx); n++) {
        const wk_node *node = &scene->nodes[n];
        const wk_mesh *mesh = &scene->meshes[node->mesh];
        const unsigned layers = layers_of(scene, node, c, held) & model->layers;
        const bool is_elsewhere = !layers && node->layer & model->layers & WK_LAYER_COLLISION;
        if (!(layers || is_elsewhere) || mesh->primitive_count == 0 ||
            !is_within_reach(ctx, mesh, node))
            continue;
        if (layers & WK_LAYER_RENDER)
            wk_add_node(ctx, &model->render, *node);
        const bool is_solid = layers & WK_LAYER_COLLISION || is_elsewhere;
        for (size_t p = 0; is_solid && p < mesh->primitive_count; p++)
            wk_add_solid(ctx, is_elsewhere ? &elsewhere : &solid, &mesh->primitives[p],
                         &node->transform, surface_of(scene, &mesh->primitives[p]), 0);
    }
    model->collision = wk_built_part(&solid, model->unit);
    model->elsewhere = wk_built_part(&elsewhere, WK_NO_UNIT);
    return wk_ok(ctx);
}

static void remark_on_the_rest(wk_context *ctx, wk_mod *mod, const wk_scene *scene, const census *c,
                               int64_t unit)
{
    size_t passed_over = 0;
    for (size_t n = 0; n < scene->node_count; n++)
        passed_over += scene->nodes[n].layer && !is_picked(scene, &scene->nodes[n], c);
    if (c->own != unit)
        wk_remark(ctx, mod, "The model is of unit %" PRId64 ", and is taken for unit %" PRId64 ".",
                  c->own, unit);
    if (passed_over > 0)
        wk_remark(
            ctx, mod,
            "Not imported: %zu object%s of other units, or of layers such as props and backdrop.",
            passed_over, wk_plural(passed_over));
}

bool wk_pick_unit_model(wk_context *ctx, const wk_scene *scene, const wk_import_options *options,
                        wk_mod *mod, wk_unit_model *model)
{
    *model =
        (wk_unit_model){options->unit, .source = options->source ? options->source : "the model"};
    wk_context in_model = wk_in_file(ctx, model->source);
    if (options->layers & ~(unsigned)EDITABLE || options->unit < WK_NO_UNIT)
        return wk_fail(ctx, WK_BAD_REQUEST, "only a unit's render and collision can be imported.");
    wk_scene triangles = *scene;
    census c;
    if (!keep_triangles(ctx, &triangles) || !choose_units(&in_model, &triangles, model, &c))
        return false;
    const unsigned held = layers_held(&triangles, &c);
    model->layers = options->layers ? held & options->layers : held;
    if (!model->layers)
        return wk_fail(&in_model, WK_BAD_REQUEST,
                       "it holds the %s layer of its unit, and not the %s layer. Export that with "
                       "--layer, and edit it.",
                       wk_layer_name((wk_layer)held), wk_layer_name((wk_layer)options->layers));
    if (scene->is_excerpt && model->layers & WK_LAYER_RENDER)
        return wk_fail(
            &in_model, WK_BAD_REQUEST,
            "it was exported with --region or --lod, so what it lacks would be deleted. Export "
            "whole units with --unit; or, if that is meant, take \"_excerpt\" off the "
            "names in it.");
    remark_on_the_rest(ctx, mod, &triangles, &c, model->unit);
    return gather(&in_model, &triangles, &c, held, model);
}
