/* From units to placed meshes. */
#include "games/paradise/scene.h"

#include "base/parallel.h"
#include "base/vector.h"
#include "world/identity.h"

enum {
    LOD_STATES = 16 /* a model's later states are the game's own, such as damage */
};

/* A model that stands somewhere. */
typedef struct placement {
    uint64_t model_id;
    wk_transform transform;
    wk_layer layer;
    size_t number;  /* in its list */
    uint32_t model; /* among the wanted ones */
} placement;

typedef struct placed_unit {
    wk_unit_part list; /* of a bundle without instances: only the archive */
    placement *placements;
    size_t count;
} placed_unit;

typedef struct scene_job {
    wk_scene_builder builder;
    const wk_selection *selection;
    placed_unit *units;
    size_t unit_count;
    wk_model_record *models; /* one for each wanted model; without states if it is damaged */
    uint64_t **material_ids; /* of each mesh's primitives */
} scene_job;

static bool place(wk_context *ctx, placed_unit *unit, placement p)
{
    if (!wk_transform_is_finite(&p.transform)) {
        wk_report(ctx, &wk_damaged, "the matrix of number %zu is not finite.", p.number);
        return wk_ok(ctx);
    }
    placement *added = WK_APPEND(ctx, unit->placements, unit->count);
    if (added)
        *added = p;
    return added != NULL;
}

static bool place_instances(wk_context *ctx, wk_context *scratch, const scene_job *job,
                            placed_unit *unit)
{
    wk_record record;
    if (!wk_read_record(scratch, job->builder.city, unit->list.at, WK_INSTANCE_LIST, &record))
        return false;
    const wk_instance_list *list = &record.as.instance_list;
    wk_context at = wk_at_located(ctx, unit->list.at);
    for (unsigned layer = 1; layer <= WK_LAYER_BACKDROP; layer <<= 1) {
        const bool is_backdrop = layer == WK_LAYER_BACKDROP;
        if (!(job->selection->layers & layer) || layer == WK_LAYER_PROPS)
            continue;
        for (size_t i = is_backdrop ? list->scenery_count : 0;
             i < (is_backdrop ? list->count : list->scenery_count); i++) {
            const placement p = {list->instances[i].model,
                                 wk_transform_from_rows(list->instances[i].matrix), (wk_layer)layer,
                                 .number = i};
            /* The matrices of retail's backdrops are reported to hold junk at times. */
            if ((!is_backdrop || wk_transform_is_finite(&p.transform)) && !place(&at, unit, p))
                return false;
        }
    }
    return true;
}

static bool place_props(wk_context *ctx, wk_context *scratch, const wk_city *city,
                        placed_unit *unit)
{
    const wk_located props_at = wk_first_of_type(unit->list.at.archive, WK_PROP_INSTANCES);
    const wk_located types_at = wk_first_of_type(unit->list.at.archive, WK_PROP_GRAPHICS);
    wk_record props, types;
    if (!props_at.entry || !types_at.entry)
        return true;
    if (!wk_read_record(scratch, city, props_at, WK_PROP_INSTANCES, &props) ||
        !wk_read_record(scratch, city, types_at, WK_PROP_GRAPHICS, &types))
        return false;
    wk_table by_type = {0};
    for (size_t t = 0; t < types.as.prop_graphics.count; t++)
        wk_table_add(scratch, &by_type, types.as.prop_graphics.types[t].type, t);

    wk_context at = wk_at_located(ctx, props_at);
    for (size_t i = 0; i < props.as.prop_instances.count && wk_ok(ctx); i++) {
        const wk_prop *prop = &props.as.prop_instances.props[i];
        const uint32_t type = wk_table_get(&by_type, prop->type);
        if (type != WK_NONE)
            place(&at, unit,
                  (placement){types.as.prop_graphics.types[type].model,
                              wk_transform_from_rows(prop->matrix), WK_LAYER_PROPS, .number = i});
    }
    return wk_ok(ctx);
}

static bool read_unit(wk_context *ctx, size_t index, void *shared)
{
    const scene_job *job = shared;
    placed_unit *unit = &job->units[index];
    const unsigned layers = job->selection->layers;
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    if (layers & ~(unsigned)WK_LAYER_PROPS && !place_instances(ctx, &scratch, job, unit))
        wk_go_on_without(ctx, job->builder.world);
    if (layers & WK_LAYER_PROPS && wk_ok(ctx) &&
        !place_props(ctx, &scratch, job->builder.city, unit))
        wk_go_on_without(ctx, job->builder.world);
    wk_arena_release(&arena);
    return wk_ok(ctx);
}

/* Without instances, each model stands once at the origin. */
static void place_models(wk_context *ctx, const wk_selection *selection, placed_unit *unit)
{
    const wk_bundle *bundle = &unit->list.at.archive->bundle;
    for (unsigned layer = WK_LAYER_RENDER; layer <= WK_LAYER_LOD; layer <<= 1)
        for (size_t e = 0; selection->layers & layer && e < bundle->entry_count; e++)
            if (bundle->entries[e].type == WK_MODEL)
                place(
                    ctx, unit,
                    (placement){bundle->entries[e].id, WK_IDENTITY, (wk_layer)layer, .number = e});
}

static bool select_units(scene_job *job)
{
    wk_scene_builder *builder = &job->builder;
    const wk_city *city = builder->world->state;
    const wk_unit_parts *lists = &city->instance_lists;
    const size_t most = lists->count > 0 ? lists->count : city->own_count;
    wk_archive **archives = wk_alloc(builder->scratch, most, sizeof(wk_archive *));
    job->units = wk_alloc(builder->scratch, most, sizeof *job->units);
    wk_table seen = {0};
    size_t count = 0;
    for (size_t i = 0; archives && job->units && i < most; i++) {
        const wk_unit_part list = lists->count > 0
                                      ? lists->parts[i]
                                      : (wk_unit_part){WK_NO_UNIT, {city->archives[i], NULL}};
        if (!wk_selects_unit(job->selection, list.unit))
            continue;
        if (wk_table_add(builder->scratch, &seen, (uintptr_t)list.at.archive, count) == count)
            archives[count++] = list.at.archive;
        job->units[job->unit_count++].list = list;
    }
    if (!wk_start_scene(builder, archives, count))
        return false;
    if (lists->count > 0)
        return wk_parallel(builder->scratch, "reading units", job->unit_count, read_unit, job);
    for (size_t u = 0; u < job->unit_count; u++)
        place_models(builder->scratch, job->selection, &job->units[u]);
    return wk_ok(builder->ctx);
}

static bool read_model(wk_context *ctx, size_t index, void *shared)
{
    const scene_job *job = shared;
    const wk_located at = job->builder.models.items[index];
    wk_context there = wk_at_located(ctx, at);
    wk_record record;
    if (wk_read_record(ctx, job->builder.city, at, WK_MODEL, &record) &&
        wk_verify_model(&there, &record.as.model))
        job->models[index] = record.as.model;
    return wk_ok(ctx) || wk_go_on_without(ctx, job->builder.world);
}

static bool read_models(scene_job *job)
{
    wk_scene_builder *builder = &job->builder;
    for (placed_unit *unit = job->units; unit < job->units + job->unit_count; unit++)
        for (size_t i = 0; i < unit->count; i++)
            unit->placements[i].model = wk_want(builder, &builder->models, unit->list.at.archive,
                                                unit->placements[i].model_id);
    job->models = wk_alloc(builder->scratch, builder->models.count, sizeof *job->models);
    return wk_ok(builder->ctx) &&
           wk_parallel(builder->scratch, "reading models", builder->models.count, read_model, job);
}

/* The renderable of the coarsest level up to `lod` that the model has. */
static uint64_t renderable_at(const wk_model_record *model, size_t lod)
{
    size_t state = lod < LOD_STATES ? lod : LOD_STATES - 1;
    while (state >= model->state_count || model->states[state] >= model->renderable_count)
        state--;
    return model->renderables[model->states[state]];
}

static const char *node_name(wk_context *ctx, const placed_unit *unit, const placement *p)
{
    const char *layer = wk_layer_name(p->layer);
    if (!unit->list.at.entry)
        return wk_sprintf(ctx, "%s_model_%08" PRIx64, layer, p->model_id);
    if (unit->list.unit == WK_NO_UNIT)
        return wk_sprintf(ctx, "list%08" PRIx64 "_%s_%zu", unit->list.at.entry->id, layer,
                          p->number);
    return wk_sprintf(ctx, "unit%" PRId64 "_%s_%zu", unit->list.unit, layer, p->number);
}

wk_layer wk_paradise_layer_of_name(const char *name)
{
    uint64_t id;
    for (unsigned layer = WK_LAYER_RENDER; layer <= WK_LAYER_LOD; layer <<= 1)
        if (wk_after_number(wk_after(wk_after(name, wk_layer_name((wk_layer)layer)), "_model_"), 16,
                            &id))
            return (wk_layer)layer;
    return 0;
}

static void add_unit_nodes(scene_job *job, const placed_unit *unit)
{
    wk_scene_builder *builder = &job->builder;
    for (size_t i = 0; i < unit->count && wk_ok(builder->ctx); i++) {
        const placement *p = &unit->placements[i];
        if (p->model == WK_NONE || job->models[p->model].state_count == 0)
            continue;
        const wk_located model_at = builder->models.items[p->model];
        /* Of a model that several bundles without instances repeat, one stands for all. */
        if (!unit->list.at.entry && (model_at.archive != unit->list.at.archive ||
                                     wk_table_get(&builder->models.by_id, p->model_id) != p->model))
            continue;
        const size_t lod = p->layer == WK_LAYER_LOD        ? SIZE_MAX
                           : p->layer == WK_LAYER_BACKDROP ? 0
                                                           : job->selection->lod;
        const uint32_t mesh = wk_want(builder, &builder->renderables, model_at.archive,
                                      renderable_at(&job->models[p->model], lod));
        if (mesh != WK_NONE)
            wk_add_node(builder->ctx, builder->scene,
                        (wk_node){node_name(builder->ctx, unit, p), mesh, p->transform, p->layer,
                                  unit->list.unit});
    }
}

/* Without models either, each renderable stands once. */
static void add_bare_renderables(scene_job *job, wk_archive *archive)
{
    wk_scene_builder *builder = &job->builder;
    const wk_layer layer =
        job->selection->layers & WK_LAYER_RENDER ? WK_LAYER_RENDER : WK_LAYER_LOD;
    for (size_t e = 0; e < archive->bundle.entry_count && wk_ok(builder->ctx); e++) {
        const uint64_t id = archive->bundle.entries[e].id;
        if (archive->bundle.entries[e].type != WK_RENDERABLE ||
            wk_table_get(&builder->renderables.by_id, id) != WK_NONE)
            continue;
        const uint32_t mesh = wk_want(builder, &builder->renderables, archive, id);
        if (mesh != WK_NONE)
            wk_add_node(builder->ctx, builder->scene,
                        (wk_node){wk_wanted_name(builder, &builder->renderables, mesh, "mesh"),
                                  mesh, WK_IDENTITY, layer, WK_NO_UNIT});
    }
}

static bool decode_renderable(wk_context *ctx, const scene_job *job, const wk_record *record,
                              size_t index)
{
    const wk_renderable *renderable = &record->as.renderable;
    wk_mesh *mesh = &job->builder.scene->meshes[index];
    mesh->primitives = wk_alloc(ctx, renderable->mesh_count, sizeof *mesh->primitives);
    uint64_t *material_ids = job->material_ids[index] =
        wk_alloc(ctx, renderable->mesh_count, sizeof *material_ids);
    for (size_t m = 0; mesh->primitives && material_ids && m < renderable->mesh_count; m++) {
        wk_primitive *primitive = &mesh->primitives[mesh->primitive_count];
        if (wk_mesh_to_primitive(ctx, record, m, primitive) && primitive->index_count > 0)
            material_ids[mesh->primitive_count++] = renderable->meshes[m].material;
        if (!wk_ok(ctx) && !wk_go_on_without(ctx, job->builder.world))
            return false;
    }
    return wk_ok(ctx);
}

static bool read_renderable(wk_context *ctx, size_t index, void *shared)
{
    const scene_job *job = shared;
    const wk_located at = job->builder.renderables.items[index];
    wk_context there = wk_at_located(ctx, at);
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_record record;
    const bool ok = wk_read_record(&scratch, job->builder.city, at, WK_RENDERABLE, &record) &&
                    wk_guess_layouts(&scratch, &record) &&
                    decode_renderable(&there, job, &record, index);
    wk_arena_release(&arena);
    return ok || wk_go_on_without(ctx, job->builder.world);
}

/* The scene starts empty, so its meshes and materials are numbered as the wanted ones are. */
static bool read_meshes(scene_job *job)
{
    wk_scene_builder *builder = &job->builder;
    const wk_wanted *wanted = &builder->renderables;
    job->material_ids = wk_alloc(builder->scratch, wanted->count, sizeof(uint64_t *));
    for (size_t i = 0; i < wanted->count; i++)
        wk_add_mesh(builder->ctx, builder->scene,
                    (wk_mesh){.name = wk_wanted_name(builder, wanted, i, "mesh")});
    if (!wk_ok(builder->ctx) ||
        !wk_parallel(builder->ctx, "reading meshes", wanted->count, read_renderable, job))
        return false;
    for (size_t i = 0; i < wanted->count; i++) {
        const wk_mesh *mesh = &builder->scene->meshes[i];
        for (size_t p = 0; p < mesh->primitive_count; p++)
            mesh->primitives[p].material = wk_want(
                builder, &builder->materials, wanted->items[i].archive, job->material_ids[i][p]);
    }
    return wk_ok(builder->ctx);
}

static bool build(scene_job *job)
{
    wk_scene_builder *builder = &job->builder;
    if (!select_units(job) || !read_models(job))
        return false;
    const bool has_only_renderables =
        builder->models.count == 0 && builder->city->instance_lists.count == 0;
    for (size_t u = 0; u < job->unit_count; u++) {
        if (has_only_renderables)
            add_bare_renderables(job, job->units[u].list.at.archive);
        else
            add_unit_nodes(job, &job->units[u]);
    }
    if (!wk_ok(builder->ctx) || !read_meshes(job) || !wk_add_materials(builder))
        return false;

    wk_report_left_out(builder->ctx, builder->city, job->selection);
    if (wk_selects_unit(job->selection, WK_NO_UNIT))
        wk_sum_up_absent_units(builder->ctx, builder->world, &builder->city->instance_lists,
                               "unit's file");
    wk_sum_up_missing(builder);
    wk_report_copies(builder->scratch, &builder->copies, 1);
    return wk_ok(builder->ctx);
}

bool wk_paradise_scene(wk_context *ctx, wk_world *world, const wk_selection *selection,
                       wk_scene *scene)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    scene_job job = {{ctx, &scratch, world, .scene = scene}, .selection = selection};
    const bool ok = build(&job);
    wk_arena_release(&arena);
    return ok;
}
