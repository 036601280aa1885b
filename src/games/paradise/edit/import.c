/* Which files an import changes: the unit's own, the collision's and, for a new unit, the zones'.
 */
#include "games/paradise/edit/import.h"

#include "base/vector.h"
#include "world/polygon.h"

static const wk_rule layer_left_out = {WK_WARNING, "layer_left_out", "The mod lacks that layer.",
                                       "Import into the whole game folder."};
static const wk_rule outside_zone = {WK_WARNING, "outside_zone",
                                     "The unit is loaded by its zone, not by where it lies.",
                                     "Move the zone by unpacking PVS.BNDL."};
static const wk_rule half_a_unit = {WK_WARNING, "half_a_unit",
                                    "Cars fall through what is seen, or drive on what is not.",
                                    "Import the other layer too."};

const char *wk_fresh_name(wk_unit_edit *edit, const char *label, const char *ending)
{
    const wk_city *city = edit->world->state;
    for (size_t n = edit->draft.count;; n++) {
        const char *name = wk_sprintf(edit->ctx, "TRK_UNIT%" PRId64 "_%.60s_%zu%s",
                                      edit->model->unit, label, n, ending);
        const uint64_t id = name ? wk_resource_id(name) : 0;
        if (!name ||
            (!wk_draft_has(&edit->draft, id) && wk_table_get(&city->archive_of_id, id) == WK_NONE))
            return name;
    }
}

static bool add_draft(wk_draft *draft, const char *name, wk_mod *mod)
{
    wk_bytes bytes;
    return name && wk_finish_draft(draft, name, &bytes) &&
           wk_mod_add_file(draft->ctx, mod, name, bytes);
}

static wk_draft draft_of(wk_context *ctx, const wk_city *city, wk_archive *archive)
{
    return (wk_draft){ctx, wk_variant_of_archive(ctx, city, archive),
                      .original = archive ? &archive->bundle : NULL};
}

/* Writes a record back under the id that it was read from. */
static bool replace_record(wk_draft *draft, wk_located at, const wk_record *record)
{
    wk_context there = wk_at_located(draft->ctx, at);
    wk_resource resource;
    return wk_encode_resource(&there, record, at.entry->id, &resource) &&
           wk_draft_resource(draft, &resource, NULL);
}

static bool import_render(wk_context *ctx, wk_world *world, const wk_unit_model *model, wk_mod *mod)
{
    const wk_city *city = world->state;
    const wk_unit_part *part = wk_part_of_unit(&city->instance_lists, model->unit);
    wk_archive *archive = part ? part->at.archive : NULL;
    wk_unit_edit edit = {ctx,
                         world,
                         model,
                         mod,
                         archive,
                         draft_of(ctx, city, archive),
                         {ctx, world, .home = archive},
                         .dresses =
                             wk_alloc(ctx, model->render.material_count + 1, sizeof(wk_dress))};
    if (!edit.dresses || !wk_prepare_imports(ctx, world) || !wk_import_instances(&edit))
        return false;
    if (!archive)
        wk_draft_unit_extras(&edit.draft, model->unit, (wk_prop_instances){0},
                             (wk_prop_graphics){0});
    return edit.draft.count == 0 || add_draft(&edit.draft,
                                              archive ? archive->bundle.file.name
                                                      : wk_sprintf(ctx, WK_UNIT_FILE, model->unit),
                                              mod);
}

static bool import_collision(wk_context *ctx, const wk_city *city, const wk_unit_model *model,
                             wk_mod *mod)
{
    const wk_unit_part *part = wk_part_of_unit(&city->soup_lists, model->unit);
    wk_archive *archive = (part ? part : city->soup_lists.parts)->at.archive;
    wk_record record = {.type = WK_SOUP_LIST};
    wk_context in_model = wk_in_file(ctx, model->source);
    bool changed;
    if ((part && !wk_read_record(ctx, city, part->at, WK_SOUP_LIST, &record)) ||
        !wk_import_soups(&in_model, model, &record.as.soup_list, mod, &changed))
        return false;
    if (part && !changed)
        return true;
    wk_draft draft = draft_of(ctx, city, archive);
    if (part)
        replace_record(&draft, part->at, &record);
    else
        wk_draft_unit_collision(&draft, model->unit, record.as.soup_list);
    return add_draft(&draft, archive->bundle.file.name, mod);
}

/* Says whether the unit had none, and so is new. */
static bool give_zone(wk_context *ctx, const wk_city *city, const wk_unit_model *model, wk_mod *mod,
                      bool *is_new)
{
    wk_record record;
    if (!wk_read_record(ctx, city, city->zone_list, WK_ZONE_LIST, &record))
        return false;
    for (size_t z = 0; z < record.as.zone_list.zone_count; z++)
        if (record.as.zone_list.zones[z].id == (uint64_t)model->unit)
            return true;
    *is_new = true;
    const wk_box bounds =
        wk_box_union(wk_scene_bounds(&model->render),
                     wk_box_of(model->collision.vertices, model->collision.vertex_count));
    wk_context in_model = wk_in_file(ctx, model->source);
    wk_draft draft = draft_of(ctx, city, city->zone_list.archive);
    return wk_add_zone(&in_model, &record.as.zone_list, model->unit, bounds, mod) &&
           replace_record(&draft, city->zone_list, &record) &&
           add_draft(&draft, draft.original->file.name, mod);
}

/* The zones may lie beside a lone file. The import does not need them, so damage is passed over. */
static const wk_zone_record *zone_of(wk_context *ctx, const wk_city *city, int64_t unit)
{
    wk_located at = city->zone_list;
    for (size_t a = city->own_count; !at.entry && a < city->archive_count; a++)
        at = wk_first_of_type(city->archives[a], WK_ZONE_LIST);
    wk_record record;
    if (!at.entry || !wk_read_record(ctx, city, at, WK_ZONE_LIST, &record)) {
        wk_forgive_any(ctx);
        return NULL;
    }
    const wk_zone_list *list = &record.as.zone_list;
    for (size_t z = 0; z < list->zone_count; z++)
        if (list->zones[z].id == (uint64_t)unit && wk_zone_has_polygon(&list->zones[z]))
            return &list->zones[z];
    return NULL;
}

static void warn_if_outside(wk_context *ctx, const wk_city *city, const wk_unit_model *model,
                            unsigned layers)
{
    const wk_zone_record *zone = zone_of(ctx, city, model->unit);
    if (!zone)
        return;
    const wk_box solid = wk_box_of(model->collision.vertices, model->collision.vertex_count);
    const bool meshes =
        layers & WK_LAYER_RENDER && wk_lies_outside_zone(wk_scene_bounds(&model->render), zone);
    const bool collision = layers & WK_LAYER_COLLISION && wk_lies_outside_zone(solid, zone);
    const char *both_or_one = collision ? "meshes and collision lie" : "meshes lie";
    const wk_point centre = wk_polygon_centre(zone->points, zone->point_count);
    wk_context in_model = wk_in_file(ctx, model->source);
    if (meshes || collision)
        wk_report(&in_model, &outside_zone,
                  "its %s wholly outside the zone of unit %" PRId64
                  ", which is around X %.0f, Z %.0f. "
                  "Check --unit, or move the zone by unpacking PVS.BNDL.",
                  meshes ? both_or_one : "collision lies", model->unit, centre.x, centre.z);
}

static void warn_if_half(wk_context *ctx, const wk_city *city, const wk_unit_model *model)
{
    const bool lacks_meshes = !(model->layers & WK_LAYER_RENDER);
    const bool lacks_collision =
        !(model->layers & WK_LAYER_COLLISION) && !wk_part_of_unit(&city->soup_lists, model->unit);
    wk_context in_model = wk_in_file(ctx, model->source);
    if (lacks_meshes || lacks_collision)
        wk_report(&in_model, &half_a_unit,
                  "the new unit %" PRId64 " has no %s. If that is not meant, import a model with "
                  "--layer %s too, and name this mod with --overlay.",
                  model->unit,
                  lacks_meshes ? "meshes, so it is invisible"
                               : "collision, so cars fall through it",
                  wk_layer_name(lacks_meshes ? WK_LAYER_RENDER : WK_LAYER_COLLISION));
}

static bool needs_nothing_damaged(wk_context *ctx, const wk_city *city, int64_t unit,
                                  unsigned layers)
{
    for (size_t i = 0; i < city->left_out_count; i++) {
        const wk_left_out *file = &city->left_out[i];
        const unsigned own = file->unit == unit ? ~0U : WK_LAYER_ZONES | WK_LAYER_COLLISION;
        if (file->message && file->layers & own & layers)
            return wk_fail(ctx, WK_DAMAGED, "%s", file->message);
    }
    return true;
}

/* The layers that the world has a place for. A lone file has one at most. */
static unsigned layers_with_a_place(wk_context *ctx, const wk_world *world,
                                    const wk_unit_model *model)
{
    const wk_city *city = world->state;
    const bool has_file = !world->file || wk_part_of_unit(&city->instance_lists, model->unit);
    const unsigned layers = model->layers & ((has_file ? WK_LAYER_RENDER : 0U) |
                                             (city->soup_lists.count ? WK_LAYER_COLLISION : 0U));
    const char *lack = (model->layers & ~layers) & WK_LAYER_RENDER ? "meshes" : "collision";
    wk_context in_world = wk_in_file(ctx, world->name);
    if (!layers)
        wk_set_error(&in_world, WK_BAD_REQUEST,
                     "it has no place for the %s of unit %" PRId64
                     ". Import into the whole game folder.",
                     lack, model->unit);
    else if (layers != model->layers)
        wk_report(&in_world, &layer_left_out,
                  "it has no place for the model's %s. Import into the whole game folder for that.",
                  lack);
    return layers;
}

bool wk_paradise_import(wk_context *ctx, wk_world *world, const wk_unit_model *model, wk_mod *mod)
{
    const wk_city *city = world->state;
    const bool has_file = wk_part_of_unit(&city->instance_lists, model->unit) != NULL;
    if (model->unit > INT16_MAX && !has_file)
        return wk_fail(ctx, WK_DOES_NOT_FIT, "a unit's number is at most %d.", INT16_MAX);
    if (!needs_nothing_damaged(ctx, city, model->unit, has_file ? model->layers : ~0U))
        return false;
    const unsigned layers = layers_with_a_place(ctx, world, model);
    bool is_new = false;
    if (!layers || (!has_file && !world->file && city->zone_list.entry &&
                    !give_zone(ctx, city, model, mod, &is_new)))
        return false;

    /* The game expects both parts of every zone, even if one is empty. */
    const bool lacks_soups =
        is_new && city->soup_lists.count > 0 && !wk_part_of_unit(&city->soup_lists, model->unit);
    if (((layers & WK_LAYER_RENDER || is_new) && !import_render(ctx, world, model, mod)) ||
        ((layers & WK_LAYER_COLLISION || lacks_soups) && !import_collision(ctx, city, model, mod)))
        return false;
    if (!has_file && (is_new || layers & WK_LAYER_RENDER))
        warn_if_half(ctx, city, model);
    if (!is_new && mod->file_count > 0 && wk_ok(ctx))
        warn_if_outside(ctx, city, model, layers);
    return wk_ok(ctx) && wk_mod_add_unit(ctx, mod, model->unit);
}
