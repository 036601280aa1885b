/* From bundles to a folder of JSON and raw files. */
#include "base/in_order.h"
#include "base/parallel.h"
#include "games/paradise/unpacked/manifest.h"
#include "games/unpacked.h"

/* Resources are decoded on all threads, in batches of about this many bytes, and written in order.
 */
enum {
    BATCH_SIZE = 16 << 20
};

typedef struct decoded {
    wk_resource resource;
    wk_bytes json; /* empty if it stays raw */
} decoded;

typedef struct unpacking {
    wk_context *ctx; /* for the manifest */
    const wk_output *output;
    const char *folder; /* with a slash at its end, or "" */
    bool raw;
    wk_bundle bundle;
    wk_names names;
    wk_manifest_bundle *described;

} unpacking;

static bool decode_one(wk_context *ctx, size_t index, void *shared, void *piece)
{
    const unpacking *job = shared;
    const wk_bundle_entry *entry = &job->bundle.entries[index];
    decoded *result = piece;
    wk_context at = wk_at_resource(ctx, &job->bundle, entry);
    return wk_read_resource(ctx, &job->bundle, entry, &result->resource) &&
           (job->raw || wk_resource_json(&at, &job->bundle, &result->resource, &result->json));
}

/* An id that a damaged bundle repeats must not put two resources into one file. */
static const char *path_for(const unpacking *job, size_t index, const char *ending)
{
    const wk_bundle_entry *entry = &job->bundle.entries[index];
    const char *type = wk_resource_type_name(entry->type);
    const char *repeat =
        wk_find_entry(&job->bundle, entry->id) == entry ? "" : wk_sprintf(job->ctx, "_%zu", index);
    return repeat ? wk_sprintf(job->ctx, "%s%s/%08" PRIx64 "%s%s", job->folder,
                               type ? type : "Unknown", entry->id, repeat, ending)
                  : NULL;
}

static bool write_part(const unpacking *job, size_t index, const char *ending, wk_bytes bytes)
{
    wk_manifest_resource *described = &job->described->resources[index];
    const char *path = described->files[described->file_count++] = path_for(job, index, ending);
    return path && wk_write_file(job->ctx, job->output, path, bytes);
}

static bool write_resource(wk_context *ctx, size_t index, void *shared, const void *piece)
{
    static const char *const endings[WK_BLOCK_COUNT] = {".0.bin", ".1.bin", ".2.bin"};
    const unpacking *job = shared;
    const decoded *content = piece;
    const wk_bundle_entry *entry = &job->bundle.entries[index];
    const char *name = wk_name_of(&job->names, entry->id);
    wk_manifest_resource *described = &job->described->resources[index];
    *described = (wk_manifest_resource){
        *entry, name ? wk_sprintf(ctx, "%s", name) : NULL, content->json.size > 0,
        wk_alloc(ctx, WK_BLOCK_COUNT, sizeof(char *)), .blocks = wk_alloc(ctx, WK_BLOCK_COUNT, 1)};
    if (!described->files || !described->blocks)
        return false;
    if (described->is_json)
        return write_part(job, index, ".json", content->json);

    described->has_import_offset =
        job->bundle.container == WK_BND2 && entry->import_count > 0 &&
        entry->import_offset + WK_IMPORT_SIZE * entry->import_count != entry->blocks[0].size;
    for (unsigned b = 0; b < WK_BLOCK_COUNT; b++) {
        if (content->resource.blocks[b].size == 0)
            continue;
        described->blocks[described->block_count++] = (uint8_t)b;
        if (!write_part(job, index, endings[b], content->resource.blocks[b]))
            return false;
    }
    return true;
}

static uint64_t weigh_resource(size_t index, const void *shared)
{
    const unpacking *job = shared;
    return wk_entry_size(&job->bundle.entries[index]);
}

static bool write_resources(unpacking *job)
{
    const wk_ordered_job resources = {.count = job->bundle.entry_count,
                                      .piece_size = sizeof(decoded),
                                      .make = decode_one,
                                      .take = write_resource,
                                      .shared = job,
                                      .batch_weight = BATCH_SIZE,
                                      .weigh = weigh_resource};
    return wk_run_in_order(job->ctx, &resources);
}

static bool write_extra(const unpacking *job, const char *name, wk_bytes bytes, const char **path)
{
    *path = wk_sprintf(job->ctx, "%s%s", job->folder, name);
    return *path && wk_write_file(job->ctx, job->output, *path, bytes);
}

static bool unpack_archive(wk_context *scratch, unpacking *job, const wk_archive *archive)
{
    wk_manifest_bundle *described = job->described;
    *described = (wk_manifest_bundle){
        archive->bundle, archive->body_file,
        .resources = wk_alloc(job->ctx, archive->bundle.entry_count, sizeof *described->resources),
        .resource_count = archive->bundle.entry_count};
    wk_bytes xml;
    if (!described->resources || !wk_preload_bundle(scratch, &archive->bundle, &job->bundle) ||
        !wk_load_names(scratch, &job->bundle, &job->names) || !write_resources(job))
        return false;
    if (job->bundle.container == WK_BND2 && job->bundle.flags & WK_BUNDLE_HAS_NAMES &&
        !(wk_read_bundle_names(scratch, &job->bundle, &xml) &&
          write_extra(job, "names.xml", xml, &described->names)))
        return false;
    return write_extra(job, WK_ORIGINAL,
                       (wk_bytes){job->bundle.file.data, (size_t)job->bundle.file.size},
                       &described->original);
}

bool wk_paradise_unpack(wk_context *ctx, wk_world *world, const wk_unpack_options *options,
                        wk_io *manifest, const wk_output *output)
{
    const wk_city *city = world->state;
    for (size_t i = 0; i < city->left_out_count; i++)
        if (city->left_out[i].message && city->left_out[i].layers)
            return wk_fail(ctx, WK_DAMAGED, "%s", city->left_out[i].message);

    wk_manifest described = {
        !world->file, wk_alloc(ctx, city->own_count, sizeof *described.bundles), city->own_count};
    for (size_t a = 0; a < city->own_count && wk_ok(ctx); a++) {
        wk_progress(ctx, "unpacking", a, city->own_count);
        const char *folder =
            world->file ? "" : wk_sprintf(ctx, "%s/", city->archives[a]->bundle.file.name);
        unpacking job = {ctx, output, folder, options->raw, .described = &described.bundles[a]};
        wk_arena arena;
        wk_context scratch = wk_scratch(ctx, &arena);
        if (folder)
            unpack_archive(&scratch, &job, city->archives[a]);
        wk_arena_release(&arena);
    }
    wk_progress(ctx, "unpacking", city->own_count, city->own_count);
    if (wk_ok(ctx))
        wk_manifest_io(manifest, &described);
    return wk_ok(ctx);
}
