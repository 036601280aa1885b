/* Reads every resource of every bundle, and checks each with what it imports. */
#include "games/paradise/check/check.h"

#include "base/parallel.h"
#include "base/wording.h"
#include "games/mod.h"

static const wk_rule unresolved_import = {
    WK_WARNING, "unresolved_import",
    "Unless another of the game's files has them, the game gets a null pointer for each.",
    "Check the whole game folder. If they are still missing, add them to this bundle."};
static const wk_rule wrong_import = {
    WK_ERROR, "import_type", "The game takes it for the other type, and is likely to crash.",
    "Import a resource of the right type."};
static const wk_rule lost_alignment = {
    WK_ERROR, "alignment_lost",
    "The game is reported to fail on such files, which some tools write.",
    "Unpack the file, set the \"alignments\" in its manifest to 16 (128 for vertices and pixels on "
    "consoles), and pack it."};
static const wk_rule not_checked = {WK_NOTE, "not_checked", "Its content was not checked.",
                                    "Nothing needs doing."};

enum {
    MOST_LISTED = 10 /* missing imports */
};

typedef struct check_job {
    wk_world *world;
    const wk_table *zone_ids;
    const wk_zone_record *zones;
} check_job;

typedef struct missing_import {
    uint64_t id;
    size_t number; /* among the resource's imports */
} missing_import;

typedef struct missing_imports {
    missing_import *items;
    size_t count;
} missing_imports;

typedef struct bundle_check {
    const check_job *job;
    wk_archive *archive;
    wk_bundle loaded;
    wk_names names;
    missing_imports *missing; /* by entry */
} bundle_check;

typedef struct entry_check {
    wk_context *lasting; /* for `missing` */
    wk_check_scope scope;
    missing_imports *missing;
} entry_check;

static void check_imports(wk_context *at, const entry_check *check, const wk_resource *resource,
                          const uint32_t *types)
{
    for (size_t i = 0; i < resource->import_count; i++) {
        const uint64_t id = resource->imports[i].id;
        const wk_located target = wk_resolve(check->scope.city, check->scope.at.archive, id);
        if (!target.entry) {
            missing_import *added =
                WK_APPEND(check->lasting, check->missing->items, check->missing->count);
            if (added)
                *added = (missing_import){id, i};
        } else if (types && types[i] != WK_ANY_TYPE && types[i] != target.entry->type) {
            wk_report(at, &wrong_import,
                      "import %zu should be a %s, but %08" PRIx64 " in %s has type 0x%" PRIX32 ".",
                      i, wk_resource_type_name(types[i]), target.entry->id,
                      target.archive->bundle.file.name, target.entry->type);
        }
    }
}

static void check_content(wk_context *at, const entry_check *check, const wk_resource *resource)
{
    const wk_import_scope imports = {check->scope.city, check->scope.at.archive};
    const wk_layout_source layouts = wk_city_layouts(&imports);
    const bool has_import_table = check->scope.at.archive->bundle.container != WK_LOOSE;
    uint32_t *types = has_import_table ? wk_alloc(at, resource->import_count, sizeof *types) : NULL;
    wk_record record;
    if (!wk_has_record(resource->type)) {
        check_imports(at, check, resource, NULL);
    } else if (wk_decode_with_types(at, resource, &layouts, &record, types)) {
        check_imports(at, check, resource, types);
        wk_check_record(at, &check->scope, &record);
    }
}

/* One file has the collision of all units. */
static bool is_in_focus(const wk_world *world, const wk_bundle_entry *entry)
{
    const wk_mod *mod = world->focus;
    if (!mod || mod->unit_count == 0 || (entry->type != WK_SOUP_LIST && entry->type != WK_ID_LIST))
        return true;
    for (size_t i = 0; i < mod->unit_count; i++)
        if (entry->id == wk_unit_resource_id((wk_resource_type)entry->type, mod->units[i]))
            return true;
    return false;
}

static bool check_entry(wk_context *ctx, size_t index, void *shared)
{
    const bundle_check *bundle = shared;
    const wk_world *world = bundle->job->world;
    const wk_bundle_entry *entry = &bundle->archive->bundle.entries[index];
    if (!is_in_focus(world, entry))
        return true;
    const entry_check check = {
        ctx,
        {world->state, {bundle->archive, entry}, bundle->job->zone_ids, bundle->job->zones},
        &bundle->missing[index]};
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_context at = wk_at_located(&scratch, check.scope.at);
    wk_resource resource;
    if (wk_check_bundle_entry(&at, &bundle->loaded, entry, wk_name_of(&bundle->names, entry->id),
                              &resource))
        check_content(&at, &check, &resource);
    wk_arena_release(&arena);
    return wk_recover(ctx,
                      wk_last_error(ctx)->status == WK_UNSUPPORTED ? &not_checked : &wk_damaged);
}

/* What is the same for many resources is reported once. */

static bool is_no_repeat(wk_context *lasting, wk_finding *finding, wk_finding *kept,
                         size_t kept_count, void *has_noted)
{
    (void)lasting, (void)kept, (void)kept_count;
    const bool is_note = finding->code == not_checked.code, was_noted = *(bool *)has_noted;
    *(bool *)has_noted |= is_note;
    return !(is_note && was_noted);
}

static void report_missing(wk_context *ctx, const bundle_check *check)
{
    wk_short_list list = wk_new_short_list(ctx, MOST_LISTED);
    wk_table seen = {0};
    for (size_t e = 0; e < check->loaded.entry_count; e++) {
        const wk_bundle_entry *entry = &check->loaded.entries[e];
        for (size_t i = 0; i < check->missing[e].count; i++) {
            const missing_import *import = &check->missing[e].items[i];
            if (wk_table_add(ctx, &seen, import->id, list.count) == list.count)
                wk_mention(&list, "%08" PRIx64 " (%s %zu of %08" PRIx64 ")", import->id,
                           entry->type == WK_INSTANCE_LIST ? "instance" : "import", import->number,
                           entry->id);
        }
    }
    if (list.count > 0)
        wk_report(ctx, &unresolved_import, "%zu imported %s missing: %s.", list.count,
                  list.count == 1 ? "resource is" : "resources are", wk_short_list_text(&list));
}

static void report_unaligned(wk_context *ctx, const bundle_check *check)
{
    const wk_bundle_entry *first = NULL;
    size_t count = 0;
    for (size_t e = 0; e < check->loaded.entry_count; e++) {
        const wk_bundle_entry *entry = &check->loaded.entries[e];
        if (wk_has_record(entry->type) && entry->blocks[0].alignment == 1 &&
            is_in_focus(check->job->world, entry) && count++ == 0)
            first = entry;
    }
    if (first)
        wk_report(ctx, &lost_alignment,
                  "%zu resources have an alignment of 1, first %08" PRIx64 ".", count, first->id);
}

static bool check_bundle(wk_context *ctx, size_t index, void *shared)
{
    const check_job *job = shared;
    const wk_city *city = job->world->state;
    wk_archive *archive = city->archives[index];
    if (!wk_checks_file(job->world, archive->bundle.file.name))
        return true;
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_context in_file = wk_in_file(&scratch, archive->bundle.file.name);
    in_file.unit = archive->unit;
    bundle_check check = {job, archive, .loaded = archive->bundle};

    /* Sound and video bundles can be large, and are read piece by piece. */
    if (archive->unit == WK_NO_UNIT ||
        wk_preload_bundle(&in_file, &archive->bundle, &check.loaded)) {
        wk_check_bundle_index(&in_file, &check.loaded);
        if (!wk_load_names(&in_file, &check.loaded, &check.names))
            wk_recover(&in_file, &wk_damaged);
    }
    const size_t count = archive->bundle.entry_count, first_finding = wk_finding_count(ctx);
    check.missing = wk_alloc(&in_file, count, sizeof *check.missing);
    if (wk_ok(ctx) && wk_parallel(&in_file, NULL, count, check_entry, &check)) {
        wk_sift_findings(ctx, first_finding, is_no_repeat, &(bool){false});
        report_missing(&in_file, &check);
        report_unaligned(&in_file, &check);
    }
    wk_arena_release(&arena);
    return wk_ok(ctx);
}

bool wk_paradise_check(wk_context *ctx, wk_world *world)
{
    const wk_city *city = world->state;
    bool imports_anything = !world->file;
    for (size_t e = 0; e < city->archives[0]->bundle.entry_count; e++)
        imports_anything |= city->archives[0]->bundle.entries[e].import_count > 0;
    if (imports_anything && !wk_prepare_imports(ctx, world))
        return false;

    wk_record record;
    const bool has_zones =
        city->zone_list.entry && wk_read_record(ctx, city, city->zone_list, WK_ZONE_LIST, &record);
    wk_forgive(ctx, WK_DAMAGED); /* it is reported with its bundle */
    wk_table zone_ids = {0};
    for (size_t z = 0; has_zones && z < record.as.zone_list.zone_count; z++)
        wk_table_add(ctx, &zone_ids, record.as.zone_list.zones[z].id, z);

    wk_report_left_out(ctx, city, NULL);
    check_job job = {world, has_zones ? &zone_ids : NULL,
                     has_zones ? record.as.zone_list.zones : NULL};
    if (wk_ok(ctx) && wk_parallel(ctx, "checking", city->own_count, check_bundle, &job) &&
        !world->file)
        wk_check_folder(ctx, world, has_zones ? &record.as.zone_list : NULL, job.zone_ids);
    return wk_ok(ctx);
}
