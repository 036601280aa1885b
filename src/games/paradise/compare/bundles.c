/* Pairing the bundles of two cities, and the resources in them. Each step looks only at what the
 * one before found to differ: files, stored blocks, decompressed blocks, records. */
#include "base/parallel.h"
#include "base/text.h"
#include "games/paradise/compare/compare.h"

typedef struct archive_pair {
    const wk_city *cities[WK_SIDES];
    wk_archive *archives[WK_SIDES];
    int64_t unit; /* that can show their scenery, or WK_ANY_UNIT */
    wk_pairing entries;
} archive_pair;

/* The layers that a resource of this type can show in. */
static unsigned layers_of_type(uint32_t type)
{
    switch (type) {
    case WK_ZONE_LIST:
        return WK_LAYER_ZONES;
    case WK_SOUP_LIST:
        return WK_LAYER_COLLISION;
    case WK_PROP_GRAPHICS:
    case WK_PROP_INSTANCES:
        return WK_LAYER_PROPS;
    case WK_TEXTURE:
    case WK_ID_LIST:
    case WK_SOUND_MAP:
        return 0;
    default:
        return wk_has_record(type) ? WK_SCENERY : 0;
    }
}

static bool is_part_of_material(uint32_t type)
{
    return type == WK_MATERIAL || type == WK_MATERIAL_TECHNIQUE || type == WK_MATERIAL_STATE ||
           type == WK_TEXTURE_STATE || type == WK_SHADER;
}

/* Each platform has its own, under ids of its own. */
static bool is_platform_bound(uint32_t type)
{
    return is_part_of_material(type) || type == WK_VERTEX_DESCRIPTOR;
}

static int64_t unit_of_archive(const wk_city *city, const wk_archive *archive)
{
    size_t lists = 0;
    for (size_t i = 0; i < city->instance_lists.count; i++)
        lists += city->instance_lists.parts[i].at.archive == archive;
    return lists == 1 && archive->unit != WK_NO_UNIT ? archive->unit : WK_ANY_UNIT;
}

static int64_t unit_of_entry(const archive_pair *pair, unsigned side, const wk_bundle_entry *entry)
{
    const wk_unit_parts *soups = &pair->cities[side]->soup_lists;
    for (size_t i = 0; entry->type == WK_SOUP_LIST && i < soups->count; i++)
        if (soups->parts[i].at.entry == entry)
            return soups->parts[i].unit;
    return entry->type == WK_ZONE_LIST ? WK_NO_UNIT : pair->unit;
}

static int64_t suspect_entry(const archive_pair *pair, unsigned side, const wk_bundle_entry *entry,
                             wk_differences *found)
{
    const int64_t unit = unit_of_entry(pair, side, entry);
    wk_suspect(found, (wk_suspicion){unit, .layers = layers_of_type(entry->type)});
    return unit;
}

static bool is_stored_alike(wk_context *ctx, const wk_located at[WK_SIDES])
{
    const wk_bundle *a = &at[WK_BEFORE].archive->bundle, *b = &at[WK_AFTER].archive->bundle;
    const wk_bundle_entry *first = at[WK_BEFORE].entry, *second = at[WK_AFTER].entry;
    bool same = a->container == WK_BND2 && b->container == WK_BND2 && a->platform == b->platform &&
                !((a->flags ^ b->flags) & WK_BUNDLE_COMPRESSED) &&
                first->import_count == second->import_count &&
                first->import_offset == second->import_offset;
    for (unsigned n = 0; same && n < WK_BLOCK_COUNT; n++) {
        wk_bytes was, is;
        same = first->blocks[n].size == second->blocks[n].size &&
               first->blocks[n].stored_size == second->blocks[n].stored_size &&
               wk_read_stored(ctx, a, &first->blocks[n], &was) &&
               wk_read_stored(ctx, b, &second->blocks[n], &is) && wk_same_bytes(was, is);
    }
    return same;
}

static bool same_content(const wk_resource *a, const wk_resource *b)
{
    bool same = a->import_count == b->import_count;
    for (size_t i = 0; same && i < a->import_count; i++)
        same = a->imports[i].id == b->imports[i].id && a->imports[i].slot == b->imports[i].slot;
    for (unsigned n = 0; same && n < WK_BLOCK_COUNT; n++)
        same = wk_same_bytes(a->blocks[n], b->blocks[n]);
    return same;
}

/* What the index says of a resource, beyond where it is. */
static bool same_settings(const wk_located at[WK_SIDES])
{
    const wk_container was = at[WK_BEFORE].archive->bundle.container;
    const wk_container is = at[WK_AFTER].archive->bundle.container;
    if (was == WK_LOOSE || is == WK_LOOSE)
        return true;
    bool same =
        was != WK_BND2 || is != WK_BND2 ||
        memcmp(at[WK_BEFORE].entry->kept, at[WK_AFTER].entry->kept, sizeof at->entry->kept) == 0;
    for (unsigned n = 0; n < WK_BLOCK_COUNT; n++) {
        const wk_block *a = &at[WK_BEFORE].entry->blocks[n], *b = &at[WK_AFTER].entry->blocks[n];
        same &= a->size == 0 || b->size == 0 || a->alignment == b->alignment;
    }
    return same;
}

/* For a resource of which worldkit understands a part at most. */
static void note_content(wk_context *ctx, const wk_resource resources[WK_SIDES], int64_t unit,
                         wk_differences *found)
{
    const uint32_t type = resources->type;
    const bool same_order =
        wk_order_of(resources[WK_BEFORE].platform) == wk_order_of(resources[WK_AFTER].platform);
    if (found->tolerance.across_platforms &&
        (is_platform_bound(type) || (wk_has_record(type) && !same_order)))
        return;
    wk_note_detail(ctx, found, unit,
                   is_part_of_material(type) ? WK_MATERIALS : layers_of_type(type),
                   same_order ? "its content" : "its byte order or its content");
}

static bool compare_versions(wk_context *ctx, const archive_pair *pair,
                             const wk_located at[WK_SIDES], wk_differences *found)
{
    const wk_bundle_entry *entry = at[WK_AFTER].entry;
    if (!found->tolerance.across_platforms && !same_settings(at))
        wk_note_detail(ctx, found, unit_of_entry(pair, WK_AFTER, entry),
                       layers_of_type(entry->type), "its alignment or its flags in the index");
    if (is_stored_alike(ctx, at))
        return true;
    wk_resource resources[WK_SIDES];
    bool ok = wk_ok(ctx);
    for (unsigned side = 0; ok && side < WK_SIDES; side++)
        ok = wk_read_resource(ctx, &at[side].archive->bundle, at[side].entry, &resources[side]);
    if (!ok || same_content(&resources[WK_BEFORE], &resources[WK_AFTER]))
        return ok;

    suspect_entry(pair, WK_BEFORE, at[WK_BEFORE].entry, found);
    wk_record_pair records = {found, .unit = suspect_entry(pair, WK_AFTER, entry, found)};
    if (!wk_can_compare_records(entry->type)) {
        note_content(ctx, resources, records.unit, found);
        return true;
    }
    for (unsigned side = 0; ok && side < WK_SIDES; side++) {
        const wk_import_scope scope = {pair->cities[side], at[side].archive};
        const wk_layout_source layouts = wk_city_layouts(&scope);
        ok = wk_decode_resource(ctx, &resources[side], &layouts, &records.records[side]);
    }
    return ok && wk_compare_records(ctx, &records);
}

static bool compare_entry(wk_context *ctx, size_t step, const void *shared, wk_differences *found)
{
    const archive_pair *pair = shared;
    uint32_t numbers[WK_SIDES];
    if (!wk_pair_at(&pair->entries, step, numbers))
        return true;
    wk_located at[WK_SIDES] = {0};
    for (unsigned side = 0; side < WK_SIDES; side++)
        if (numbers[side] != WK_NONE)
            at[side] = (wk_located){pair->archives[side],
                                    &pair->archives[side]->bundle.entries[numbers[side]]};
    const unsigned side = numbers[WK_AFTER] != WK_NONE;
    const wk_bundle_entry *entry = &pair->archives[side]->bundle.entries[numbers[side]];
    wk_context there = wk_at_located(ctx, at[side]);
    if (entry->type == WK_SOUP_LIST)
        there.unit = unit_of_entry(pair, side, entry);
    if (at[!side].entry)
        return compare_versions(&there, pair, at, found);

    const int64_t unit = suspect_entry(pair, side, entry, found);
    if (!found->tolerance.across_platforms || !is_platform_bound(entry->type))
        wk_note_alone(&there, found, unit, layers_of_type(entry->type), side);
    return true;
}

static bool compare_names(wk_context *ctx, size_t index, const void *shared, wk_differences *found)
{
    (void)index;
    const archive_pair *pair = shared;
    wk_bytes names[WK_SIDES];
    for (unsigned side = 0; side < WK_SIDES; side++)
        if (!wk_read_bundle_names(ctx, &pair->archives[side]->bundle, &names[side]))
            return false;
    const wk_context in_file = wk_in_file(ctx, pair->archives[WK_AFTER]->bundle.file.name);
    if (!wk_same_bytes(names[WK_BEFORE], names[WK_AFTER]))
        wk_note_detail(&in_file, found, pair->unit, WK_SCENERY | WK_LAYER_COLLISION,
                       "the debug names");
    return true;
}

static bool compare_archives(wk_context *ctx, archive_pair *pair, wk_differences *found)
{
    const wk_bundle *bundles[] = {&pair->archives[0]->bundle, &pair->archives[1]->bundle};
    const int64_t unit = unit_of_archive(pair->cities[WK_BEFORE], pair->archives[WK_BEFORE]);
    pair->unit = unit == unit_of_archive(pair->cities[WK_AFTER], pair->archives[WK_AFTER])
                     ? unit
                     : WK_ANY_UNIT;
    if (!wk_start_pairing(ctx, bundles[0]->entry_count, bundles[1]->entry_count, &pair->entries))
        return false;
    /* The id of a loose resource is only a guess from its file's name. */
    const bool is_loose = bundles[0]->container == WK_LOOSE || bundles[1]->container == WK_LOOSE;
    for (unsigned round = 0; round <= is_loose; round++) {
        for (unsigned side = 0; side < WK_SIDES; side++) {
            for (size_t e = 0; e < bundles[side]->entry_count; e++) {
                const wk_bundle_entry *entry = &bundles[side]->entries[e];
                pair->entries.keys[side][e] = wk_hash_with(entry->type, round ? 0 : entry->id);
            }
        }
        wk_pair_by_keys(ctx, &pair->entries);
    }
    const bool has_names = !is_loose && !found->tolerance.across_platforms;
    return wk_ok(ctx) &&
           wk_compare_pieces(ctx, NULL, wk_pairing_steps(&pair->entries), compare_entry, pair,
                             found) &&
           wk_compare_pieces(ctx, NULL, has_names, compare_names, pair, found);
}

/* A file of a city: a bundle that it reads, or one that it has left out. */
typedef struct city_file {
    const wk_file *file;
    wk_archive *archive;
    const wk_left_out *left_out;
} city_file;

typedef struct city_pair {
    const wk_city *cities[WK_SIDES];
    city_file *files[WK_SIDES];
    wk_pairing pairing;
    bool *is_same; /* of each earlier file */
} city_pair;

static bool list_files(wk_context *ctx, wk_world *world, unsigned side, city_pair *pair)
{
    const wk_city *city = world->state;
    city_file *files = pair->files[side] = wk_alloc(ctx, pair->pairing.counts[side], sizeof *files);
    for (size_t i = 0; files && i < pair->pairing.counts[side]; i++) {
        if (i < city->own_count) {
            files[i] = (city_file){&city->archives[i]->bundle.file, .archive = city->archives[i]};
        } else {
            files[i].left_out = &city->left_out[i - city->own_count];
            files[i].file = wk_find_file(world->listing, files[i].left_out->file);
        }
        for (const char *c = files[i].file->name; *c; c++)
            pair->pairing.keys[side][i] =
                wk_hash_with(pair->pairing.keys[side][i], (uint8_t)wk_lower(*c));
    }
    return files && wk_prepare_imports(ctx, world);
}

static bool compare_bytes(wk_context *ctx, size_t index, const void *shared, wk_differences *found)
{
    (void)found;
    const city_pair *pair = shared;
    const uint32_t partner = pair->pairing.partners[WK_BEFORE][index];
    if (partner == WK_NONE)
        return true;
    const city_file *a = &pair->files[WK_BEFORE][index], *b = &pair->files[WK_AFTER][partner];
    const bool has_second_file = a->archive && a->archive->body_file;
    return has_second_file || !a->archive != !b->archive ||
           wk_same_files(ctx, a->file, b->file, &pair->is_same[index]);
}

/* For a file that cannot be set against another bundle. */
static void suspect_file(const city_pair *cities, unsigned side, const city_file *file,
                         wk_differences *found)
{
    if (!file->archive)
        return;
    archive_pair alone = {.unit = unit_of_archive(cities->cities[side], file->archive)};
    alone.cities[side] = cities->cities[side];
    for (size_t e = 0; e < file->archive->bundle.entry_count; e++)
        suspect_entry(&alone, side, &file->archive->bundle.entries[e], found);
}

static bool compare_files(wk_context *ctx, const city_pair *cities, const uint32_t at[WK_SIDES],
                          wk_differences *found)
{
    const unsigned side = at[WK_AFTER] != WK_NONE;
    const city_file *file = &cities->files[side][at[side]];
    const city_file *other = at[!side] == WK_NONE ? NULL : &cities->files[!side][at[!side]];
    if (other && other->archive && file->archive) {
        archive_pair pair = {{cities->cities[WK_BEFORE], cities->cities[WK_AFTER]},
                             .archives = {other->archive, file->archive}};
        return compare_archives(ctx, &pair, found);
    }
    wk_context in_file = wk_in_file(ctx, file->file->name);
    in_file.unit = wk_unit_of_file(file->file->name);
    if (!other) {
        wk_note_change(&in_file, found, side == WK_BEFORE ? "file_removed" : "file_added", "%s",
                       wk_fate_on(side));
        suspect_file(cities, side, file, found);
        return wk_ok(ctx);
    }
    const wk_left_out *left_out = file->left_out ? file->left_out : other->left_out;
    if (left_out && left_out->message)
        wk_note_change(&in_file, found, "unreadable", "changed, and cannot be compared: %s",
                       left_out->message);
    else
        wk_note_change(&in_file, found, "file_changed", "changed, and repeats what another has");
    return wk_ok(ctx);
}

static bool has_graphics(const wk_city *city)
{
    for (size_t a = 0; a < city->own_count; a++)
        if (wk_first_of_type(city->archives[a], WK_TEXTURE).entry ||
            wk_first_of_type(city->archives[a], WK_RENDERABLE).entry)
            return true;
    return false;
}

/* Only graphics tell the two releases on the PC apart. */
static bool is_across_platforms(wk_context *ctx, wk_world *const worlds[2])
{
    const wk_city *a = worlds[WK_BEFORE]->state, *b = worlds[WK_AFTER]->state;
    if (a->archives[0]->bundle.platform == b->archives[0]->bundle.platform &&
        !(has_graphics(a) && has_graphics(b)))
        return false;
    return strcmp(wk_platform_name(ctx, worlds[WK_BEFORE]),
                  wk_platform_name(ctx, worlds[WK_AFTER])) != 0;
}

bool wk_paradise_compare(wk_context *ctx, wk_world *const worlds[2], wk_differences *found)
{
    const wk_city *a = worlds[WK_BEFORE]->state, *b = worlds[WK_AFTER]->state;
    found->tolerance.across_platforms = is_across_platforms(ctx, worlds);
    wk_forgive(ctx, WK_DAMAGED); /* it is reported below, if it differs */
    city_pair pair = {.cities = {a, b}};
    if (!wk_start_pairing(ctx, a->own_count + a->left_out_count, b->own_count + b->left_out_count,
                          &pair.pairing) ||
        !list_files(ctx, worlds[WK_BEFORE], WK_BEFORE, &pair) ||
        !list_files(ctx, worlds[WK_AFTER], WK_AFTER, &pair))
        return false;
    if (pair.pairing.counts[WK_BEFORE] == 1 && pair.pairing.counts[WK_AFTER] == 1)
        wk_pair(&pair.pairing, 0, 0);
    const size_t count = pair.pairing.counts[WK_BEFORE], steps = wk_pairing_steps(&pair.pairing);
    pair.is_same = wk_alloc(ctx, steps, sizeof *pair.is_same);
    bool ok = pair.is_same && wk_pair_by_keys(ctx, &pair.pairing) &&
              wk_compare_pieces(ctx, "Comparing files", count, compare_bytes, &pair, found);

    uint32_t at[WK_SIDES];
    for (size_t step = 0; ok && step < steps; step++) {
        wk_arena arena;
        wk_context scratch = wk_scratch(ctx, &arena);
        ok = !wk_pair_at(&pair.pairing, step, at) || pair.is_same[step] ||
             compare_files(&scratch, &pair, at, found);
        wk_arena_release(&arena);
        wk_progress(ctx, "comparing resources", step + 1, steps);
    }
    return ok;
}
