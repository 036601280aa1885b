#include "games/paradise/edit/convert.h"

#include "base/parallel.h"
#include "base/text.h"
#include "base/wording.h"
#include "games/paradise/records/texture.h"

static const wk_rule only_for_viewers = {
    WK_WARNING, "not_for_the_game", "The game cannot draw with it.",
    "Name your copy of the game for that platform with --like."};
static const wk_rule not_carried_over = {WK_WARNING, "not_converted", "The result lacks it.",
                                         "Name your copy of the game with --like, if it has it."};

static bool is_remade(uint32_t type)
{
    return type == WK_VERTEX_DESCRIPTOR || type == WK_MATERIAL_STATE ||
           type == WK_MATERIAL_TECHNIQUE;
}

static bool is_graphics(uint32_t type)
{
    return is_remade(type) || type == WK_TEXTURE || type == WK_TEXTURE_STATE ||
           type == WK_MATERIAL || type == WK_RENDERABLE || type == WK_SHADER;
}

/* Takes the resource of the same id from the other game, if that has it. */
static bool borrow(wk_conversion *c, const wk_bundle_entry *entry)
{
    const wk_city *city = c->like ? c->like->world->state : NULL;
    const wk_located at = city ? wk_resolve(city, city->archives[0], entry->id) : (wk_located){0};
    wk_resource resource;
    return at.entry && at.entry->type == entry->type &&
           at.archive->bundle.platform == wk_platform_of(c->draft.variant) &&
           wk_read_resource(c->ctx, &at.archive->bundle, at.entry, &resource) &&
           wk_draft_resource(&c->draft, &resource, NULL);
}

/* The layout of sounds is not known, so only a map without any can be written. */
static bool has_sounds(const wk_resource *resource)
{
    enum {
        COUNT_AT = 0x34
    };
    return resource->type == WK_SOUND_MAP &&
           wk_peek32(resource->blocks[0], COUNT_AT, WK_LITTLE) != 0;
}

static bool convert_record(wk_conversion *c, const wk_bundle *loaded, wk_located at)
{
    wk_context there = wk_at_located(c->ctx, at);
    const wk_import_scope scope = {c->world->state, c->archive};
    const wk_layout_source layouts = wk_city_layouts(&scope);
    wk_resource resource;
    wk_record record;
    if (!wk_read_resource(c->ctx, loaded, at.entry, &resource) ||
        !wk_decode_resource(&there, &resource, &layouts, &record))
        return false;
    if (record.type == WK_PROP_INSTANCES || record.type == WK_PROP_GRAPHICS)
        return wk_turn_props(&there, &resource, wk_platform_of(c->draft.variant)) &&
               wk_draft_resource(&c->draft, &resource, NULL);
    if (record.type == WK_TEXTURE_STATE && c->like)
        return wk_convert_texture_state(c, at, &record);
    if (has_sounds(&resource) && borrow(c, at.entry))
        return true;
    c->losses->sound_maps += has_sounds(&resource);

    if ((record.type == WK_TEXTURE && !wk_convert_texture(&there, &record, c->draft.variant)) ||
        (record.type == WK_RENDERABLE && !wk_convert_renderable(&there, c, at.entry->id, &record)))
        return false;
    record.variant = c->draft.variant;
    record.has_wide_pointers = false;
    return wk_encode_resource(&there, &record, at.entry->id, &resource) &&
           wk_draft_resource(&c->draft, &resource, NULL);
}

static bool convert_entry(wk_conversion *c, const wk_bundle *loaded, const wk_bundle_entry *entry)
{
    const wk_located at = {c->archive, entry};
    if (is_remade(entry->type) ||
        (!is_graphics(entry->type) && loaded->platform == wk_platform_of(c->draft.variant)))
        return true;
    if (entry->type == WK_MATERIAL)
        return wk_convert_material(c, at);
    if (wk_has_record(entry->type))
        return convert_record(c, loaded, at);
    if (!borrow(c, entry)) {
        c->losses->unknown += loaded->container == WK_BND2; /* a bndl's names are a resource */
        wk_draft_drop(&c->draft, entry->id);
    }
    return wk_ok(c->ctx);
}

static bool convert_bundle(wk_conversion *c, wk_bytes *bytes)
{
    wk_bundle loaded;
    if (!wk_preload_bundle(c->ctx, &c->archive->bundle, &loaded))
        return false;
    if (wk_variant_of_archive(c->ctx, c->world->state, c->archive) == c->draft.variant) {
        *bytes = (wk_bytes){loaded.file.data, (size_t)loaded.file.size};
        return wk_ok(c->ctx);
    }
    c->draft.original = &loaded;
    for (size_t e = 0; e < loaded.entry_count; e++)
        if (is_remade(loaded.entries[e].type))
            wk_draft_drop(&c->draft, loaded.entries[e].id);
    for (size_t e = 0; e < loaded.entry_count && wk_ok(c->ctx); e++)
        convert_entry(c, &loaded, &loaded.entries[e]);
    const bool ok = wk_finish_draft(&c->draft, loaded.file.name, bytes);
    c->draft.original = NULL;
    return ok;
}

static bool has_world_data(const wk_archive *archive, bool or_graphics)
{
    for (size_t e = 0; e < archive->bundle.entry_count; e++) {
        const uint32_t type = archive->bundle.entries[e].type;
        if (wk_is_world_type(type) || (or_graphics && wk_has_record(type)))
            return true;
    }
    return false;
}

/* The shaders are programs for one graphics system: with `like`, its file takes their file's place.
 */
static bool takes_shaders(wk_context *ctx, const wk_patterns *like, wk_archive *archive,
                          wk_bytes *bytes)
{
    const wk_city *city = like ? like->world->state : NULL;
    for (size_t a = 0;
         city && wk_first_of_type(archive, WK_SHADER).entry && a < city->archive_count; a++)
        if (wk_compare_nocase(city->archives[a]->bundle.file.name, archive->bundle.file.name) == 0)
            return wk_read_file(ctx, &city->archives[a]->bundle.file, bytes);
    return false;
}

typedef struct converter {
    wk_world *world;
    wk_variant variant;
    wk_patterns *like;
    wk_archive **archives;
    wk_bytes *results;
    wk_losses *losses; /* for each */
} converter;

static bool convert_file(wk_context *ctx, size_t index, void *shared)
{
    const converter *job = shared;
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    scratch.options.progress = NULL;
    wk_conversion c = {&scratch,
                       job->world,
                       job->archives[index],
                       {&scratch, .variant = job->variant},
                       job->like,
                       .losses = &job->losses[index]};
    wk_bytes bytes;
    if (takes_shaders(&scratch, job->like, c.archive, &bytes) ||
        (wk_ok(ctx) && convert_bundle(&c, &bytes)))
        job->results[index] = (wk_bytes){wk_copy(ctx, bytes.data, bytes.size, 1), bytes.size};
    wk_arena_release(&arena);
    return wk_ok(ctx);
}

/* Patterns are looked for as they are needed, by one thread; the others then share the compressing.
 */
static bool convert_files(wk_context *ctx, converter *job, size_t count)
{
    const wk_city *city = job->world->state;
    for (size_t a = 0; a < city->archive_count; a++)
        wk_archive_names(ctx, job->world, city->archives[a]);
    if (!job->like && count > 1)
        return wk_ok(ctx) && wk_parallel(ctx, "converting", count, convert_file, job);
    for (size_t i = 0; i < count && wk_ok(ctx); i++) {
        convert_file(ctx, i, job);
        wk_progress(ctx, "converting", i + 1, count);
    }
    return wk_ok(ctx);
}

static void warn(wk_context *ctx, const converter *job, size_t count)
{
    wk_losses all = {0};
    bool has_materials = false;
    for (size_t i = 0; i < count; i++) {
        all.unknown += job->losses[i].unknown;
        all.sound_maps += job->losses[i].sound_maps;
        all.stand_ins += job->losses[i].stand_ins;
        all.elements += job->losses[i].elements;
        has_materials |=
            wk_first_of_type(job->archives[i], WK_MATERIAL).entry &&
            wk_variant_of_archive(ctx, job->world->state, job->archives[i]) != job->variant;
    }
    if (has_materials && !job->like)
        wk_report(
            ctx, &only_for_viewers,
            "shaders and material states cannot be invented, so the result serves viewers and "
            "tools, not the game. --like GAME takes them from your copy for that platform.");
    if (job->like && all.stand_ins > 0)
        wk_report(ctx, &not_carried_over,
                  "%zu material%s got another shader: %s lacks the right one.", all.stand_ins,
                  wk_plural(all.stand_ins), job->like->world->name);
    if (all.unknown > 0)
        wk_report(ctx, &not_carried_over, "%zu resource%s of unknown layout %s left out.",
                  all.unknown, wk_plural(all.unknown), all.unknown == 1 ? "was" : "were");
    if (all.sound_maps > 0)
        wk_report(ctx, &not_carried_over,
                  "%zu sound %s emptied, since the layout of sounds is not known.", all.sound_maps,
                  all.sound_maps == 1 ? "map was" : "maps were");
    if (all.elements > 0)
        wk_report(ctx, &not_carried_over, "%zu %s lost a vertex element of unknown meaning.",
                  all.elements, all.elements == 1 ? "mesh" : "meshes");
}

/* Zones and collision import nothing and have one block, so they need no bundle. */
static bool convert_loose(wk_context *ctx, const wk_city *city, wk_variant variant, wk_mod *mod)
{
    const wk_located at = {city->archives[0], city->archives[0]->bundle.entries};
    if (!wk_is_world_type(at.entry->type))
        return wk_fail(ctx, WK_UNSUPPORTED,
                       "of loose resources, only zone lists and collision can be converted. "
                       "Convert the bundle that it came from.");
    wk_record record;
    if (!wk_read_record(ctx, city, at, at.entry->type, &record))
        return false;
    record.variant = variant;
    record.has_wide_pointers = false;
    wk_resource resource;
    return wk_encode_resource(ctx, &record, at.entry->id, &resource) &&
           wk_mod_add_file(ctx, mod, at.archive->bundle.file.name, resource.blocks[0]);
}

bool wk_paradise_convert(wk_context *ctx, wk_world *world, const wk_convert_options *options,
                         wk_mod *mod)
{
    const wk_city *city = world->state;
    wk_context in_world = wk_in_file(ctx, world->name);
    wk_patterns like = {ctx, .world = options->like};
    converter job = {world, .like = options->like ? &like : NULL,
                     .archives = wk_alloc(ctx, city->own_count, sizeof(wk_archive *)),
                     .results = wk_alloc(ctx, city->own_count, sizeof *job.results),
                     .losses = wk_alloc(ctx, city->own_count, sizeof *job.losses)};
    if (!job.archives || !job.results || !job.losses ||
        !wk_writable_variant(ctx, options->platform, &job.variant) ||
        !wk_prepare_imports(ctx, world) || (options->like && !wk_prepare_imports(ctx, like.world)))
        return false;
    if (city->archives[0]->bundle.container == WK_LOOSE)
        return convert_loose(&in_world, city, job.variant, mod);
    size_t count = 0;
    for (size_t a = 0; a < city->own_count; a++)
        if (has_world_data(city->archives[a], world->file != NULL) ||
            wk_layers_of_file(city->archives[a]->bundle.file.name))
            job.archives[count++] = city->archives[a];
    if (count == 0)
        return wk_fail(&in_world, WK_UNSUPPORTED,
                       "it is no bundle of the world's, and only those can be converted.");

    if (!convert_files(ctx, &job, count))
        return false;
    for (size_t i = 0; i < count; i++)
        wk_mod_add_file(ctx, mod, job.archives[i]->bundle.file.name, job.results[i]);
    if (count < city->own_count)
        wk_remark(ctx, mod, "Not converted: %zu bundles that are not the world's, such as cars.",
                  city->own_count - count);
    wk_report_left_out(ctx, city, &(wk_selection){.layers = ~0U});
    warn(&in_world, &job, count);
    return wk_ok(ctx);
}
