/* From an unpacked folder to bundles. Each resource is compared with the stored original: one that
 * still means the same keeps its bytes, and a bundle in which all do is the original. */
#include "base/parallel.h"
#include "games/paradise/unpacked/manifest.h"
#include "games/unpacked.h"

static const wk_rule no_original = {
    WK_WARNING, "no_original",
    "All is made and compressed afresh, so untouched resources get other bytes.",
    "Keep " WK_ORIGINAL " in the folder."};

typedef struct packed_resource {
    const wk_file *files[WK_BLOCK_COUNT];
    wk_resource resource;
    const wk_bundle_entry *original; /* set if the content is the same as that entry's */
} packed_resource;

typedef struct packing {
    const wk_manifest_bundle *described;
    bool recompress;
    wk_bundle original; /* without entries if there is none to compare with */
    packed_resource *items;
} packing;

static bool read_raw(wk_context *ctx, const packing *job, const wk_manifest_resource *described,
                     packed_resource *item)
{
    wk_bytes blocks[WK_BLOCK_COUNT] = {0};
    for (size_t f = 0; f < described->file_count; f++) {
        wk_context in_file = wk_in_file(ctx, described->files[f]);
        if (!wk_read_file(&in_file, item->files[f], &blocks[described->blocks[f]]))
            return false;
    }
    wk_bundle_entry entry = described->entry;
    const size_t table_size = WK_IMPORT_SIZE * entry.import_count;
    if (!described->has_import_offset && table_size > 0 && table_size <= blocks[0].size)
        entry.import_offset = (uint32_t)(blocks[0].size - table_size);
    wk_context at = wk_in_file(ctx, described->file_count > 0 ? described->files[0] : ctx->file);
    if (entry.import_count > 0 &&
        (entry.imports != NULL) != (job->described->bundle.container == WK_BNDL))
        return wk_fail(&at, WK_DAMAGED,
                       "a bnd2 has \"import_count\" in its manifest, and a bndl \"imports\".");
    return wk_assemble_resource(&at, &job->described->bundle, &entry, blocks, &item->resource);
}

static bool same_content(const wk_resource *a, const wk_resource *b)
{
    bool same = a->import_count == b->import_count && a->import_offset == b->import_offset;
    for (unsigned block = 0; same && block < WK_BLOCK_COUNT; block++)
        same = wk_same_bytes(a->blocks[block], b->blocks[block]);
    for (size_t i = 0; same && i < a->import_count; i++)
        same = a->imports[i].id == b->imports[i].id && a->imports[i].slot == b->imports[i].slot;
    return same;
}

/* Descriptors are resources of their own, so an edit to the layout in a renderable would be lost.
 */
static bool layouts_agree(wk_context *ctx, const packing *job, const wk_renderable *renderable)
{
    const wk_layout_source source = wk_bundle_layouts(&job->original);
    for (size_t m = 0; m < renderable->mesh_count; m++) {
        const wk_renderable_mesh *mesh = &renderable->meshes[m];
        wk_vertex_layout layout = {0};
        if (mesh->descriptor_count == 0 ||
            !source.find(ctx, source.user, mesh->descriptors[0], &layout))
            continue;
        if (layout.stride > 0 && mesh->layout.stride > 0 && layout.stride != mesh->layout.stride)
            return wk_fail(ctx, WK_DOES_NOT_FIT,
                           "meshes[%zu].stride: the mesh's first descriptor has %" PRIu32
                           ". Name a descriptor that fits the vertices.",
                           m, layout.stride);
    }
    return wk_ok(ctx);
}

/* Sets `is_edited`, and if that is true, `record`. `before` is the original resource, or NULL. */
static bool parse_if_edited(wk_context *ctx, const packing *job, size_t index,
                            const wk_resource *before, bool *is_edited, wk_record *record)
{
    wk_bytes text, original_text = {0};
    if (!wk_read_file(ctx, job->items[index].files[0], &text) ||
        (before && !wk_resource_json(ctx, &job->original, before, &original_text)))
        return false;
    *is_edited = original_text.size == 0 || !wk_same_bytes(text, original_text);
    if (!*is_edited)
        return true;

    /* An editor may only have laid it out anew. Written again by us, it shows that. */
    if (!wk_record_from_json(ctx, job->described->resources[index].entry.type,
                             job->described->bundle.platform, text, record) ||
        !wk_record_to_json(ctx, record, &text))
        return false;
    *is_edited = !wk_json_same(text, original_text);
    return !*is_edited || record->type != WK_RENDERABLE ||
           (layouts_agree(ctx, job, &record->as.renderable) && wk_fit_renderable(ctx, record));
}

/* Likewise, but makes the item's resource. The text is many times that size, and is let go. */
static bool read_json(wk_context *ctx, const packing *job, size_t index, const wk_resource *before,
                      bool *is_edited)
{
    const wk_manifest_resource *described = &job->described->resources[index];
    wk_context in_file = wk_in_file(ctx, described->files[0]);
    wk_arena arena;
    wk_context scratch = wk_scratch(&in_file, &arena);
    wk_record record;
    const bool ok = parse_if_edited(&scratch, job, index, before, is_edited, &record) &&
                    (!*is_edited || wk_encode_resource(&in_file, &record, described->entry.id,
                                                       &job->items[index].resource));
    wk_arena_release(&arena);
    return ok;
}

static bool read_item(wk_context *ctx, size_t index, void *shared)
{
    const packing *job = shared;
    const wk_manifest_resource *described = &job->described->resources[index];
    packed_resource *item = &job->items[index];
    const bool in_its_place =
        index < job->original.entry_count && job->original.entries[index].id == described->entry.id;
    const wk_bundle_entry *entry = in_its_place
                                       ? &job->original.entries[index]
                                       : wk_find_entry(&job->original, described->entry.id);
    const bool compare =
        entry && entry->type == described->entry.type && (described->is_json || !job->recompress);
    wk_resource before;
    if (compare && !wk_read_resource(ctx, &job->original, entry, &before))
        return false;

    bool is_edited = true;
    if (!(described->is_json ? read_json(ctx, job, index, compare ? &before : NULL, &is_edited)
                             : read_raw(ctx, job, described, item)))
        return false;
    if (compare && (!is_edited || same_content(&item->resource, &before))) {
        item->resource = before;
        item->original = job->recompress ? NULL : entry;
    }
    for (unsigned b = 0; b < WK_BLOCK_COUNT; b++) {
        const uint32_t given = described->entry.blocks[b].alignment;
        const bool block_is_new =
            given == 1 && entry && entry->blocks[b].size == 0 && item->resource.blocks[b].size > 0;
        if (given != 0 && !block_is_new)
            item->resource.alignments[b] = given;
        else if (item->resource.alignments[b] <= 1)
            item->resource.alignments[b] = b == 0 ? 16 : 128;
    }
    return true;
}

static bool open_original(wk_context *ctx, wk_unpacked *folder, packing *job)
{
    const wk_bundle *wanted = &job->described->bundle;
    const char *path = job->described->original;
    wk_bytes bytes;
    if (!path || !wk_read_unpacked(ctx, folder, path, &bytes))
        return wk_recover(ctx, &no_original);
    const wk_file loaded = wk_memory_file(path, bytes);
    if (wanted->container != WK_LOOSE) {
        if (!wk_open_bundle(ctx, &loaded, &job->original))
            return false;
        return (job->original.platform == wanted->platform &&
                job->original.container == wanted->container) ||
               wk_fail(ctx, WK_DAMAGED,
                       "the platform and the container of %s cannot be changed here: its resources "
                       "would not follow.",
                       wanted->file.name);
    }
    wk_bundle_entry *entry = wk_copy(ctx, &job->described->resources[0].entry, 1, sizeof *entry);
    if (!entry)
        return false;
    entry->blocks[0] = (wk_block){(uint32_t)bytes.size, (uint32_t)bytes.size, .stored = bytes.data};
    job->original = (wk_bundle){loaded, WK_LOOSE, .platform = wanted->platform, .entries = entry,
                                .entry_count = 1};
    return true;
}

static bool find_files(wk_context *ctx, wk_unpacked *folder, const packing *job)
{
    for (size_t i = 0; i < job->described->resource_count; i++) {
        const wk_manifest_resource *described = &job->described->resources[i];
        if (described->file_count > WK_BLOCK_COUNT)
            return wk_fail(ctx, WK_DAMAGED, "resources[%zu].files: a resource has at most three.",
                           i);
        for (size_t f = 0; f < described->file_count && wk_ok(ctx); f++)
            job->items[i].files[f] = wk_unpacked_file(ctx, folder, described->files[f]);
    }
    return wk_ok(ctx);
}

/* Gives `bundle` its entries: the original's where they serve, and fresh ones for the rest. */
static bool make_entries(wk_context *ctx, const packing *job, wk_bundle *bundle)
{
    const size_t count = job->described->resource_count;
    const bool stored_alike = !((bundle->flags ^ job->original.flags) & WK_BUNDLE_COMPRESSED);
    wk_resource *edited = wk_alloc(ctx, count, sizeof *edited);
    wk_bundle_entry *fresh = wk_alloc(ctx, count, sizeof *fresh);
    bundle->entries = wk_alloc(ctx, count, sizeof *bundle->entries);
    if (!edited || !fresh || !bundle->entries)
        return false;
    size_t edited_count = 0;
    for (size_t i = 0; i < count; i++)
        if (!job->items[i].original || !stored_alike)
            edited[edited_count++] = job->items[i].resource;
    if (!wk_store_resources(ctx, bundle, edited, fresh, edited_count))
        return false;

    for (size_t i = 0; i < count; i++) {
        wk_bundle_entry *entry = &bundle->entries[bundle->entry_count++];
        *entry = job->items[i].original && stored_alike ? *job->items[i].original : *fresh++;
        memcpy(entry->kept, job->described->resources[i].entry.kept, sizeof entry->kept);
        for (unsigned b = 0; b < WK_BLOCK_COUNT; b++)
            entry->blocks[b].alignment = job->items[i].resource.alignments[b];
    }
    return true;
}

static bool is_original(wk_context *ctx, const packing *job, const wk_bundle *bundle)
{
    const wk_bundle *original = &job->original;
    wk_bytes names = {0};
    bool same =
        original->file.data && !job->recompress && bundle->entry_count == original->entry_count &&
        bundle->flags == original->flags && bundle->version == original->version &&
        memcmp(bundle->kept, original->kept, sizeof bundle->kept) == 0 &&
        (bundle->container != WK_BND2 ||
         (wk_read_bundle_names(ctx, original, &names) && wk_same_bytes(names, bundle->names)));
    for (size_t i = 0; same && i < bundle->entry_count; i++) {
        const wk_bundle_entry *now = &bundle->entries[i], *before = &original->entries[i];
        same = before && job->items[i].original == before &&
               memcmp(now->kept, before->kept, sizeof now->kept) == 0;
        for (unsigned b = 0; same && b < WK_BLOCK_COUNT; b++)
            same =
                now->blocks[b].size == 0 || now->blocks[b].alignment == before->blocks[b].alignment;
    }
    return same;
}

static bool write_bundle(wk_context *ctx, wk_unpacked *folder, const packing *job,
                         const wk_output *output, const char *name)
{
    wk_bundle bundle = job->described->bundle;
    bundle.file = job->original.file;
    bundle.file.name = job->described->bundle.file.name;
    bundle.tail = wk_bundle_tail(&job->original);
    const char *names = job->described->names;
    if ((names && !wk_read_unpacked(ctx, folder, names, &bundle.names)) ||
        !make_entries(ctx, job, &bundle))
        return false;
    wk_bytes bytes = {job->original.file.data, (size_t)job->original.file.size};
    return (is_original(ctx, job, &bundle) || wk_write_bundle(ctx, &bundle, &bytes)) &&
           wk_write_file(ctx, output, name, bytes);
}

static bool write_loose(wk_context *ctx, const packing *job, const wk_output *output,
                        const char *name)
{
    const wk_manifest_bundle *described = job->described;
    const wk_resource *resource = &job->items[0].resource;
    if (!described->body_file)
        return wk_write_file(ctx, output, name, resource->blocks[0]);
    return wk_write_file(ctx, output, described->bundle.file.name, resource->blocks[0]) &&
           wk_write_file(ctx, output, described->body_file, wk_body_of(resource));
}

static bool pack_bundle(wk_context *ctx, wk_unpacked *folder, packing *job, const wk_output *output,
                        const char *name)
{
    const size_t count = job->described->resource_count;
    const bool is_loose = job->described->bundle.container == WK_LOOSE;
    if (is_loose && count != 1)
        return wk_fail(ctx, WK_DAMAGED, "resources: a loose file holds exactly one.");
    job->items = wk_alloc(ctx, count, sizeof *job->items);
    return job->items && find_files(ctx, folder, job) && open_original(ctx, folder, job) &&
           wk_parallel(ctx, NULL, count, read_item, job) &&
           (is_loose ? write_loose(ctx, job, output, name)
                     : write_bundle(ctx, folder, job, output, name));
}

bool wk_paradise_pack(wk_context *ctx, wk_unpacked *folder, const wk_pack_options *options,
                      wk_io *manifest, const wk_output *output)
{
    wk_manifest described = {0};
    wk_manifest_io(manifest, &described);
    wk_io_verify(manifest);
    for (size_t i = 0; i < described.count && wk_ok(ctx); i++) {
        wk_progress(ctx, "packing", i, described.count);
        wk_arena arena;
        wk_context scratch = wk_scratch(ctx, &arena);
        if (described.is_folder)
            scratch.options.progress = NULL;
        packing job = {&described.bundles[i], .recompress = options->recompress};
        pack_bundle(&scratch, folder, &job, output,
                    described.is_folder ? job.described->bundle.file.name : NULL);
        wk_arena_release(&arena);
    }
    wk_progress(ctx, "packing", described.count, described.count);
    return wk_ok(ctx);
}
