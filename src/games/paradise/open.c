/* Opening a world: reading the index of each bundle, and noting which of them hold what. */
#include "base/parallel.h"
#include "games/mod.h"
#include "games/paradise/city.h"

#include <stdlib.h>

/* In one bundle. Reading a unit goes through its bundle's whole index. */
enum {
    MOST_INSTANCE_LISTS = 1000
};

bool wk_is_world_type(uint32_t type)
{
    return type == WK_ZONE_LIST || type == WK_INSTANCE_LIST || type == WK_SOUP_LIST;
}

wk_claim wk_paradise_probe(wk_context *ctx, const wk_file *file, wk_bytes head)
{
    if (!wk_is_bundle(head))
        return wk_is_loose_resource(file->name, head, file->size) ? WK_PLAUSIBLE : WK_NOT_MINE;
    if (wk_layers_of_file(file->name) & (WK_LAYER_ZONES | WK_LAYER_COLLISION) ||
        wk_unit_of_file(file->name) != WK_NO_UNIT)
        return WK_ANCHOR; /* even if it is damaged */
    wk_bundle bundle;
    if (wk_open_bundle(ctx, file, &bundle))
        for (size_t i = 0; i < bundle.entry_count; i++)
            if (wk_is_world_type(bundle.entries[i].type))
                return WK_ANCHOR;
    return WK_MINE;
}

/* The order in which copies of a resource count. */
typedef enum rank {
    SHARED_FILE,
    UNIT_FILE,
    OTHER_FILE
} rank;

static rank rank_of(const char *name)
{
    return wk_unit_of_file(name) != WK_NO_UNIT ? UNIT_FILE
           : wk_layers_of_file(name)           ? SHARED_FILE
                                               : OTHER_FILE;
}

typedef struct candidate {
    const wk_file *file;
    rank rank;
    int64_t unit;
    wk_archive *archive;
    const char *failure;
} candidate;

static int by_rank(const void *a, const void *b)
{
    const candidate *first = a, *second = b;
    if (first->rank != second->rank)
        return WK_ORDER(first->rank, second->rank);
    if (first->unit != second->unit)
        return WK_ORDER(first->unit, second->unit);
    return WK_ORDER(first->file, second->file);
}

/* A file that is no bundle is passed over, unless its name says that it should be one. */
static bool open_candidate(wk_context *ctx, size_t index, void *candidates)
{
    candidate *c = (candidate *)candidates + index;
    wk_bytes magic;
    const bool wanted =
        c->rank != OTHER_FILE || (wk_read_head(ctx, c->file, 4, &magic) && wk_is_bundle(magic));
    wk_archive *archive = wanted ? wk_alloc(ctx, 1, sizeof *archive) : NULL;
    if (archive && wk_open_bundle(ctx, c->file, &archive->bundle)) {
        archive->unit = WK_NO_UNIT;
        c->archive = archive;
    }
    const wk_error *error = wk_last_error(ctx);
    if (error->status != WK_OK && error->status != WK_OVER_LIMIT) {
        const wk_error failure = *error;
        wk_clear_error(ctx);
        c->failure = wanted ? wk_sprintf(ctx, "%s", failure.message) : NULL;
    }
    return wk_ok(ctx);
}

/* Opens the bundles beside or in the world, up to `last` in rank. */
static candidate *open_candidates(wk_context *ctx, wk_world *world, rank last, size_t *count)
{
    const wk_listing *listing = wk_world_files(ctx, world);
    candidate *candidates =
        listing ? wk_alloc(ctx, listing->file_count + 1, sizeof *candidates) : NULL;
    if (!candidates)
        return NULL;
    *count = 0;
    for (size_t i = 0; i < listing->file_count; i++) {
        const wk_file *file = &listing->files[i];
        candidates[*count] =
            (candidate){file, rank_of(file->name), .unit = wk_unit_of_file(file->name)};
        const bool is_the_input = world->file && strcmp(file->name, world->file->name) == 0;
        /* No unit may import from another, so the check of a mod needs only its own. */
        const bool is_needed =
            candidates[*count].rank != UNIT_FILE || wk_checks_unit(world, candidates[*count].unit);
        *count += candidates[*count].rank <= last && !is_the_input && is_needed;
    }
    qsort(candidates, *count, sizeof *candidates, by_rank);
    return wk_parallel(ctx, "indexing", *count, open_candidate, candidates) ? candidates : NULL;
}

static bool add_archive(wk_context *ctx, wk_city *city, wk_archive *archive)
{
    wk_archive **added =
        wk_append(ctx, &city->archives, &city->archive_count, sizeof(wk_archive *));
    if (added)
        *added = archive;
    return added != NULL;
}

static bool leave_out(wk_context *ctx, wk_city *city, const candidate *c, const char *original)
{
    wk_left_out *added = WK_APPEND(ctx, city->left_out, city->left_out_count);
    if (added)
        *added = (wk_left_out){c->file->name, c->unit, wk_layers_of_file(c->file->name), c->failure,
                               original};
    return added != NULL;
}

/* The archive that already has a zone list, a unit or collision that this one has; or NULL. */
static const wk_archive *original_of(const wk_city *city, const wk_table *holders,
                                     const wk_archive *archive)
{
    for (size_t i = 0; i < archive->bundle.entry_count; i++) {
        const wk_bundle_entry *entry = &archive->bundle.entries[i];
        const uint32_t holder =
            wk_is_world_type(entry->type) ? wk_table_get(holders, entry->id) : WK_NONE;
        if (holder != WK_NONE)
            return city->archives[holder];
    }
    return NULL;
}

static bool open_folder(wk_context *ctx, wk_world *world, wk_city *city)
{
    size_t count;
    const candidate *candidates = open_candidates(ctx, world, OTHER_FILE, &count);
    wk_table holders = {0};
    for (size_t i = 0; candidates && i < count && wk_ok(ctx); i++) {
        const candidate *c = &candidates[i];
        const wk_archive *original = c->archive ? original_of(city, &holders, c->archive) : NULL;
        if (c->failure || original)
            leave_out(ctx, city, c, original ? original->bundle.file.name : NULL);
        if (!c->archive || original || !add_archive(ctx, city, c->archive))
            continue;
        for (size_t e = 0; e < c->archive->bundle.entry_count; e++)
            if (wk_is_world_type(c->archive->bundle.entries[e].type))
                wk_table_add(ctx, &holders, c->archive->bundle.entries[e].id,
                             city->archive_count - 1);
    }
    if (city->archive_count > 0 || !wk_ok(ctx))
        return wk_ok(ctx);
    if (city->left_out_count > 0)
        return wk_fail(ctx, WK_DAMAGED, "%s", city->left_out[0].message);
    wk_context in_folder = wk_in_file(ctx, world->name);
    return wk_fail(&in_folder, WK_BAD_REQUEST,
                   "this folder has loose resources and no bundle. Choose one file.");
}

static bool open_file(wk_context *ctx, wk_world *world, wk_city *city)
{
    wk_archive *archive = wk_alloc(ctx, 1, sizeof *archive);
    wk_bytes head;
    if (!archive || !wk_read_head(ctx, world->file, 4, &head))
        return false;
    archive->unit = WK_NO_UNIT;
    return (wk_is_bundle(head) ? wk_open_bundle(ctx, world->file, &archive->bundle)
                               : wk_open_loose(ctx, world, archive)) &&
           add_archive(ctx, city, archive);
}

static int by_unit(const void *a, const void *b)
{
    const wk_unit_part *first = a, *second = b;
    if (first->unit != second->unit)
        return WK_ORDER(first->unit, second->unit);
    return WK_ORDER(first->at.entry->id, second->at.entry->id);
}

static bool find_parts(wk_context *ctx, const wk_city *city, wk_resource_type type,
                       wk_unit_parts *found)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_unit_finder finder = {.type = type};
    for (size_t a = 0; a < city->own_count; a++) {
        wk_archive *archive = city->archives[a];
        const size_t first = found->count;
        for (size_t e = 0; e < archive->bundle.entry_count; e++) {
            const wk_bundle_entry *entry = &archive->bundle.entries[e];
            wk_unit_part *part =
                entry->type == (uint32_t)type ? WK_APPEND(ctx, found->parts, found->count) : NULL;
            if (!part)
                continue;
            *part = (wk_unit_part){wk_unit_of_file(archive->bundle.file.name), {archive, entry}};
            if (wk_unit_resource_id(type, part->unit) != entry->id)
                part->unit = wk_find_unit(&scratch, &finder, entry->id);
            if (type == WK_INSTANCE_LIST && archive->unit == WK_NO_UNIT)
                archive->unit = part->unit;
        }
        wk_context in_file = wk_in_file(ctx, archive->bundle.file.name);
        if (type == WK_INSTANCE_LIST && found->count - first > MOST_INSTANCE_LISTS)
            wk_set_error(&in_file, WK_UNSUPPORTED,
                         "it has %zu instance lists, and at most %d are read from one bundle. The "
                         "game has a file for each unit.",
                         found->count - first, MOST_INSTANCE_LISTS);
    }
    wk_arena_release(&arena);
    if (found->count > 0)
        qsort(found->parts, found->count, sizeof *found->parts, by_unit);
    return wk_ok(ctx);
}

static int ascending(const void *a, const void *b)
{
    return WK_ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

static bool list_units(wk_context *ctx, wk_world *world, const wk_city *city)
{
    const size_t lists = city->instance_lists.count, soups = city->soup_lists.count;
    int64_t *units = wk_alloc(ctx, lists + soups + city->left_out_count, sizeof *units);
    if (!units)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < lists + soups; i++)
        units[count++] =
            (i < lists ? city->instance_lists.parts[i] : city->soup_lists.parts[i - lists]).unit;
    for (size_t i = 0; i < city->left_out_count; i++)
        units[count++] = city->left_out[i].message ? city->left_out[i].unit : WK_NO_UNIT;
    qsort(units, count, sizeof *units, ascending);
    for (size_t i = 0; i < count; i++)
        if (units[i] != WK_NO_UNIT &&
            (world->unit_count == 0 || units[i] != units[world->unit_count - 1]))
            units[world->unit_count++] = units[i];
    world->units = units;
    return true;
}

static void find_layers(wk_world *world, wk_city *city)
{
    unsigned layers = 0;
    for (size_t a = 0; a < city->own_count; a++) {
        if (!city->zone_list.entry)
            city->zone_list = wk_first_of_type(city->archives[a], WK_ZONE_LIST);
        if (wk_first_of_type(city->archives[a], WK_RENDERABLE).entry)
            layers |= WK_LAYER_RENDER | WK_LAYER_LOD;
    }
    layers |= city->zone_list.entry ? WK_LAYER_ZONES : 0;
    layers |= city->soup_lists.count ? WK_LAYER_COLLISION : 0;
    if (city->instance_lists.count > 0)
        layers |= WK_SCENERY;
    /* Asking for a layer whose file is damaged should say so, not that there is none. */
    for (size_t i = 0; i < city->left_out_count; i++) {
        const wk_left_out *file = &city->left_out[i];
        layers |= file->unit != WK_NO_UNIT ? file->layers
                                           : file->layers & (WK_LAYER_ZONES | WK_LAYER_COLLISION);
    }
    const unsigned visible = layers & (WK_LAYER_RENDER | WK_LAYER_PROPS);
    world->default_layers = visible ? visible : layers;
    world->layers = layers;
}

bool wk_paradise_open(wk_context *ctx, wk_world *world)
{
    wk_city *city = world->state = wk_alloc(ctx, 1, sizeof *city);
    if (!city || !(world->file ? open_file : open_folder)(ctx, world, city))
        return false;
    city->own_count = city->archive_count;
    if (!find_parts(ctx, city, WK_INSTANCE_LIST, &city->instance_lists) ||
        !find_parts(ctx, city, WK_SOUP_LIST, &city->soup_lists))
        return false;
    find_layers(world, city);
    return list_units(ctx, world, city);
}

static bool add_siblings(wk_context *ctx, wk_world *world, wk_city *city)
{
    size_t count;
    const candidate *candidates = open_candidates(ctx, world, SHARED_FILE, &count);
    for (size_t i = 0; candidates && i < count; i++)
        if (candidates[i].archive &&
            candidates[i].archive->bundle.platform == city->archives[0]->bundle.platform)
            add_archive(ctx, city, candidates[i].archive);
    return wk_ok(ctx);
}

bool wk_prepare_imports(wk_context *ctx, wk_world *world)
{
    wk_city *city = world->state;
    wk_context lasting = wk_lasting(ctx, world);
    if (city->can_resolve)
        return true;
    if (world->file && city->archive_count == city->own_count &&
        !add_siblings(&lasting, world, city))
        return false;
    for (size_t a = 0; a < city->archive_count && wk_ok(ctx); a++) {
        const wk_bundle *bundle = &city->archives[a]->bundle;
        for (size_t e = 0; e < bundle->entry_count; e++)
            if (wk_table_add(&lasting, &city->archive_of_id, bundle->entries[e].id, a) < a)
                wk_table_add(&lasting, &city->repeated_ids, bundle->entries[e].id, 0);
    }
    return city->can_resolve = wk_ok(ctx);
}
