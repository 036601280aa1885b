/* The rules of the graphics and collision records. A kind of fault is reported once for a resource
 * or a mesh, at its first place. */
#include "base/vector.h"
#include "games/paradise/check/check.h"
#include "games/paradise/records/renderable.h"
#include "games/paradise/records/soups.h"
#include "games/paradise/records/texture.h"
#include "games/paradise/records/vertices.h"

#define REPACK "Unpack the bundle, correct the resource's JSON, and pack it."
#define REMAKE "Make the resource again with the tool that wrote it."

static const wk_rule bad_mesh = {
    WK_ERROR, "mesh_invalid", "The game draws it from memory that is not its own, and can crash.",
    REPACK};
static const wk_rule outside_bounds = {
    WK_WARNING, "vertex_outside_bounds",
    "The game culls by these bounds, so the mesh vanishes at the screen's edge.",
    "Unpack the bundle, and edit the resource's JSON: packing refits the bounds."};
static const wk_rule technique_count = {
    WK_WARNING, "descriptor_count", "A pass of drawing may use the wrong layout, or none.",
    "Give the mesh one descriptor for each technique of its material."};
static const wk_rule wrong_mask = {WK_WARNING, "descriptor_mask",
                                   "The game may pick a shader that does not fit.", REMAKE};
static const wk_rule wrong_own_id = {WK_WARNING, "material_id",
                                     "The game may take it for another material.",
                                     "Write the material's id at offset 4 of its data."};
static const wk_rule unknown_format = {WK_WARNING, "texture_format", "It is left out of exports.",
                                       "Save it as DXT1, DXT5 or 32-bit colour."};
static const wk_rule wrong_levels = {WK_WARNING, "texture_levels",
                                     "From afar it shows what follows it in memory.", REMAKE};
static const wk_rule wrong_distances = {WK_WARNING, "lod_distances",
                                        "A level of detail may never be shown.", REPACK};
static const wk_rule bad_matrix = {WK_ERROR, "matrix_not_finite",
                                   "The game's culling can fail on it.", REPACK};
static const wk_rule flat_matrix = {WK_WARNING, "matrix_singular",
                                    "The model is flattened, or invisible.", REPACK};
static const wk_rule no_such_zone = {WK_WARNING, "backdrop_zone",
                                     "The stand-in may never be shown, or never hidden.", REPACK};
static const wk_rule bad_soup = {
    WK_ERROR, "soup_invalid", "Cars collide with nonsense there, and the game can crash.", REPACK};
static const wk_rule odd_polygon = {WK_WARNING, "polygon_form",
                                    "The game may read another shape or surface than was meant.",
                                    REPACK};
static const wk_rule outside_box = {
    WK_WARNING, "collision_outside_box", "Cars fall through the part that is outside.",
    "Unpack the bundle, and edit the resource's JSON: packing refits the boxes."};
/* Only a note, since nobody has measured retail for this. */
static const wk_rule far_from_zone = {
    WK_NOTE, "collision_outside_zone",
    "A unit is loaded by its zone, so it may be absent where cars need it.",
    "If one of the two was moved, move the other as far."};
static const wk_rule repeated_corner = {WK_NOTE, "polygon_degenerate",
                                        "Retail has such polygons too.", "Nothing needs doing."};

static void check_technique_count(wk_context *ctx, const wk_check_scope *scope,
                                  const wk_renderable_mesh *mesh)
{
    const wk_located at = wk_resolve(scope->city, scope->at.archive, mesh->material);
    wk_record material;
    if (!at.entry || !wk_ok(ctx))
        return;
    if (!wk_read_record(ctx, scope->city, at, WK_MATERIAL, &material)) {
        wk_forgive_any(ctx); /* it has its own turn */
    } else if (material.as.material.technique_count != mesh->descriptor_count) {
        wk_report(ctx, &technique_count, "it has %zu descriptors, and its material %zu techniques.",
                  mesh->descriptor_count, material.as.material.technique_count);
    }
}

static void check_renderable(wk_context *ctx, const wk_check_scope *scope, const wk_record *record)
{
    const wk_renderable *renderable = &record->as.renderable;
    for (size_t m = 0; m < renderable->mesh_count && wk_ok(ctx); m++) {
        const wk_renderable_mesh *mesh = &renderable->meshes[m];
        wk_context at = wk_at(ctx, "mesh %zu", m);
        wk_primitive primitive = {0};
        if (mesh->layout.stride > 0 ? !wk_mesh_to_primitive(ctx, record, m, &primitive)
                                    : !wk_verify_mesh(&at, record->variant, mesh)) {
            wk_recover(ctx, &bad_mesh);
            continue;
        }
        const float out_of_box =
            wk_box_excess(mesh->box, primitive.positions, primitive.vertex_count);
        const float out_of_sphere =
            wk_sphere_excess(renderable, primitive.positions, primitive.vertex_count);
        if (out_of_box > 0 || out_of_sphere > 0)
            wk_report(&at, &outside_bounds, "a vertex lies %.0f mm outside the bounding %s.",
                      1000.0 * (out_of_box > 0 ? out_of_box : out_of_sphere),
                      out_of_box > 0 ? "box" : "sphere");
        check_technique_count(&at, scope, mesh);
    }
}

static void check_texture(wk_context *ctx, const wk_record *record)
{
    const wk_texture *texture = &record->as.texture;
    if (!wk_verify_texture(ctx, record)) {
        if (wk_last_error(ctx)->status == WK_UNSUPPORTED)
            wk_recover(ctx, &unknown_format);
        return;
    }
    const unsigned longest = texture->width > texture->height ? texture->width : texture->height;
    if (texture->levels > 16 || (texture->levels > 0 && longest >> (texture->levels - 1) == 0))
        wk_report(ctx, &wrong_levels, "%u by %u pixels cannot have %u mip levels.", texture->width,
                  texture->height, texture->levels);
    else if (wk_texture_size(record, texture->levels) > texture->pixels.size)
        wk_report(ctx, &wrong_levels, "its %u mip levels take %" PRIu64 " bytes, but it has %zu.",
                  texture->levels, wk_texture_size(record, texture->levels), texture->pixels.size);
}

static void check_model(wk_context *ctx, const wk_model_record *model)
{
    for (size_t i = 1; wk_verify_model(ctx, model) && i < model->distance_count; i++) {
        if (!(model->distances[i] >= model->distances[i - 1])) {
            wk_report(ctx, &wrong_distances,
                      "the distance of level %zu is below that of the one before.", i);
            return;
        }
    }
}

static void check_instances(wk_context *ctx, const wk_check_scope *scope,
                            const wk_instance_list *list)
{
    for (size_t i = 0; i < list->scenery_count; i++) {
        const wk_transform transform = wk_transform_from_rows(list->instances[i].matrix);
        if (!wk_transform_is_finite(&transform))
            wk_report(ctx, &bad_matrix, "the matrix of instance %zu is not finite.", i);
        else if (wk_determinant(&transform) == 0)
            wk_report_at(ctx, &flat_matrix, (wk_point){transform.origin.x, transform.origin.z},
                         "the matrix of instance %zu is singular.", i);
    }
    for (size_t i = 0; scope->zone_ids && i < list->count; i++) {
        const int16_t zone = list->instances[i].backdrop_zone;
        if (zone >= 0 && wk_table_get(scope->zone_ids, (uint64_t)zone) == WK_NONE) {
            wk_report(ctx, &no_such_zone,
                      "instance %zu stands in for zone %d, which does not exist.", i, zone);
            return;
        }
    }
}

static void check_props(wk_context *ctx, const wk_prop_instances *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const wk_transform transform = wk_transform_from_rows(list->props[i].matrix);
        if (!wk_transform_is_finite(&transform))
            wk_report(ctx, &bad_matrix, "the matrix of prop %zu is not finite.", i);
    }
}

/* What is odd about a polygon, or NULL. */
static const char *polygon_fault(const wk_soup *soup, size_t p)
{
    const uint32_t always_set = 0x80008000;
    if ((soup->polygons[p].corners[3] == WK_NO_CORNER) != (p >= soup->quad_count))
        return "its fourth corner does not agree with the count of quads";
    return (soup->polygons[p].tag & always_set) != always_set ? "bit 15 or 31 of its tag is clear"
                                                              : NULL;
}

static bool repeats_a_corner(const wk_soup_polygon *polygon)
{
    const uint8_t *c = polygon->corners;
    return c[0] == c[1] || c[0] == c[2] || c[1] == c[2] || c[3] == c[0] || c[3] == c[1] ||
           c[3] == c[2];
}

static void check_soups(wk_context *ctx, const wk_soup_list *list)
{
    size_t odd = 0, outside = 0, degenerate = 0;
    for (size_t s = 0; s < list->count && wk_ok(ctx); s++) {
        const wk_soup *soup = &list->soups[s];
        if (!wk_verify_soup(ctx, soup, s) || soup->vertex_count == 0) {
            wk_recover(ctx, &bad_soup);
            continue;
        }
        const wk_box bounds = wk_soup_bounds(soup);
        const wk_point centre = {wk_box_centre(bounds).x, wk_box_centre(bounds).z};
        const float slack = soup->step + 0.001F;
        if ((!wk_box_holds(soup->box, bounds, slack) ||
             !wk_box_holds(list->box, soup->box, slack)) &&
            outside++ == 0)
            wk_report_at(ctx, &outside_box, centre,
                         "soup %zu reaches outside its own box, or the list's.", s);
        for (size_t p = 0; p < soup->polygon_count; p++) {
            if (polygon_fault(soup, p) && odd++ == 0)
                wk_report_at(ctx, &odd_polygon, centre, "soup %zu, polygon %zu: %s.", s, p,
                             polygon_fault(soup, p));
            degenerate += repeats_a_corner(&soup->polygons[p]);
        }
    }
    if (degenerate > 0)
        wk_report(ctx, &repeated_corner, "%zu polygons name a vertex twice.", degenerate);
}

static void check_soups_are_in_zone(wk_context *ctx, const wk_check_scope *scope,
                                    const wk_soup_list *list)
{
    const uint32_t z = scope->zone_ids && ctx->unit != WK_NO_UNIT && list->count > 0
                           ? wk_table_get(scope->zone_ids, (uint64_t)ctx->unit)
                           : WK_NONE;
    const wk_vec3 centre = wk_box_centre(list->box);
    if (z != WK_NONE && isfinite(wk_length(centre)) && wk_zone_has_polygon(&scope->zones[z]) &&
        wk_lies_outside_zone(list->box, &scope->zones[z]))
        wk_report_at(ctx, &far_from_zone, (wk_point){centre.x, centre.z},
                     "the collision of unit %" PRId64 " lies wholly outside its zone.", ctx->unit);
}

static int64_t unit_of_soups(const wk_city *city, const wk_bundle_entry *entry)
{
    for (size_t i = 0; i < city->soup_lists.count; i++)
        if (city->soup_lists.parts[i].at.entry == entry)
            return city->soup_lists.parts[i].unit;
    return WK_NO_UNIT;
}

void wk_check_record(wk_context *ctx, const wk_check_scope *scope, const wk_record *record)
{
    wk_context in_unit = *ctx;
    switch (record->type) {
    case WK_ZONE_LIST:
        wk_check_zone_list(ctx, &record->as.zone_list);
        break;
    case WK_RENDERABLE:
        check_renderable(ctx, scope, record);
        break;
    case WK_VERTEX_DESCRIPTOR:
        if (wk_verify_layout(ctx, &record->as.layout) && record->as.layout.mask_disagrees)
            wk_report(ctx, &wrong_mask, "its mask of usages is not that of its elements.");
        break;
    case WK_MATERIAL:
        if (record->as.material.own_id != scope->at.entry->id)
            wk_report(ctx, &wrong_own_id, "it gives its own id as %08" PRIx32 ".",
                      record->as.material.own_id);
        break;
    case WK_TEXTURE:
        check_texture(ctx, record);
        break;
    case WK_MODEL:
        check_model(ctx, &record->as.model);
        break;
    case WK_INSTANCE_LIST:
        check_instances(ctx, scope, &record->as.instance_list);
        break;
    case WK_PROP_INSTANCES:
        check_props(ctx, &record->as.prop_instances);
        break;
    case WK_SOUP_LIST:
        in_unit.unit = unit_of_soups(scope->city, scope->at.entry);
        check_soups(&in_unit, &record->as.soup_list);
        check_soups_are_in_zone(&in_unit, scope, &record->as.soup_list);
        break;
    default:
        break;
    }
}
