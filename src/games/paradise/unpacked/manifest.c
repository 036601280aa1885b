#include "games/paradise/unpacked/manifest.h"

#include "games/unpacked.h"

static const wk_io_name containers[] = {
    {"bnd2", WK_BND2}, {"bndl", WK_BNDL}, {"loose", WK_LOOSE}, {0}};
static const wk_io_name platforms[] = {
    {"pc", WK_BUNDLE_PC}, {"x360", WK_BUNDLE_X360}, {"ps3", WK_BUNDLE_PS3}, {0}};

/* One of `names`, and no other number. */
static uint32_t choice_io(wk_io *io, const char *key, uint32_t value, const wk_io_name *names)
{
    const bool is_present = wk_io_optional(io, key, true);
    wk_io_enum(io, key, &value, 1, names);
    if (is_present && !wk_io_name_of(names, value))
        wk_io_fail(io, 0, key, "expected a name, such as \"%s\".", names[0].name);
    return value;
}

static void optional_string_io(wk_io *io, const char *key, const char **text)
{
    if (wk_io_optional(io, key, *text != NULL))
        wk_io_string(io, key, text);
}

static void block_number_io(wk_io *io, void *item)
{
    uint8_t *number = item;
    wk_io_u8(io, WK_ITEM, number);
    if (*number >= WK_BLOCK_COUNT)
        wk_io_fail(io, 0, WK_ITEM, "a block's number is 0, 1 or 2.");
}

static void alignments_io(wk_io *io, wk_bundle_entry *entry)
{
    wk_io_tuple(io, "alignments");
    for (unsigned b = 0; b < WK_BLOCK_COUNT; b++) {
        uint32_t *alignment = &entry->blocks[b].alignment;
        wk_io_u32(io, WK_ITEM, alignment);
        if (io->mode == WK_FROM_JSON && !wk_is_alignment(*alignment))
            wk_io_fail(io, 0, WK_ITEM, "expected a power of two, up to %d.", WK_WIDEST_ALIGNMENT);
    }
    wk_io_end(io);
}

static void raw_io(wk_io *io, wk_manifest_resource *resource)
{
    static const wk_io_items numbers = {block_number_io, 1, .style = WK_JSON_ROW};
    wk_bundle_entry *entry = &resource->entry;
    resource->blocks =
        wk_io_array(io, "blocks", NULL, resource->blocks, &resource->block_count, &numbers);
    if (wk_io_optional(io, "imports", entry->imports && entry->import_count > 0))
        entry->imports = wk_io_imports(io, "imports", entry->imports, &entry->import_count);
    uint16_t count = (uint16_t)entry->import_count;
    if (wk_io_optional(io, "import_count", !entry->imports && count > 0)) {
        wk_io_u16(io, "import_count", &count);
        entry->import_count = count;
    }
    resource->has_import_offset = wk_io_optional(io, "import_offset", resource->has_import_offset);
    if (resource->has_import_offset)
        wk_io_u32(io, "import_offset", &entry->import_offset);
}

static void resource_io(wk_io *io, void *item)
{
    wk_manifest_resource *resource = item;
    wk_bundle_entry *entry = &resource->entry;
    wk_io_object(io, WK_ITEM, WK_JSON_LINES);
    wk_io_hex64(io, "id", &entry->id);
    wk_io_enum(io, "type", &entry->type, 4, wk_resource_types);
    optional_string_io(io, "name", &resource->name);
    resource->files = wk_io_paths(io, "files", resource->files, &resource->file_count);
    resource->is_json = !wk_io_optional(io, "blocks", !resource->is_json);
    if (!resource->is_json)
        raw_io(io, resource);
    if (wk_io_optional(io, "alignments", true))
        alignments_io(io, entry);
    wk_io_padding(io, "kept", entry->kept, sizeof entry->kept);
    if (wk_io_verify(io) && resource->file_count != (resource->is_json ? 1 : resource->block_count))
        wk_io_fail(io, 0, "files", "expected one JSON file, or a raw file for each of \"blocks\".");
    wk_io_end(io);
}

static void bundle_fields_io(wk_io *io, wk_manifest_bundle *described)
{
    static const wk_io_items resources = {resource_io, sizeof(wk_manifest_resource),
                                          .style = WK_JSON_LINES};
    wk_bundle *bundle = &described->bundle;
    wk_io_string(io, "file", &bundle->file.name);
    optional_string_io(io, "body_file", &described->body_file);
    bundle->container = (wk_container)choice_io(io, "container", bundle->container, containers);
    bundle->platform = (wk_bundle_platform)choice_io(io, "platform", bundle->platform, platforms);
    wk_io_u32(io, "version", &bundle->version);
    wk_io_u32(io, "flags", &bundle->flags);
    wk_io_padding(io, "kept", bundle->kept, sizeof bundle->kept);
    optional_string_io(io, "names", &described->names);
    optional_string_io(io, "original", &described->original);
    described->resources = wk_io_array(io, "resources", NULL, described->resources,
                                       &described->resource_count, &resources);
}

static void bundle_io(wk_io *io, void *item)
{
    wk_io_object(io, WK_ITEM, WK_JSON_LINES);
    bundle_fields_io(io, item);
    wk_io_end(io);
}

void wk_manifest_io(wk_io *io, wk_manifest *manifest)
{
    static const wk_io_items bundles = {bundle_io, sizeof(wk_manifest_bundle),
                                        .style = WK_JSON_LINES};
    manifest->is_folder = wk_io_optional(io, "bundles", manifest->is_folder);
    if (manifest->is_folder) {
        manifest->bundles =
            wk_io_array(io, "bundles", NULL, manifest->bundles, &manifest->count, &bundles);
        return;
    }
    if (io->mode == WK_FROM_JSON) {
        manifest->bundles = wk_alloc(io->ctx, 1, sizeof *manifest->bundles);
        manifest->count = manifest->bundles != NULL;
    }
    if (manifest->bundles)
        bundle_fields_io(io, manifest->bundles);
}

static bool json_is_complete(const wk_record *record)
{
    if (record->type != WK_RENDERABLE)
        return true;
    const wk_renderable *renderable = &record->as.renderable;
    for (size_t m = 0; m < renderable->mesh_count; m++) {
        const wk_renderable_mesh *mesh = &renderable->meshes[m];
        /* On PC, only its stride tells a mesh's vertices from the others'. */
        if (mesh->layout.stride > UINT8_MAX ||
            (!wk_is_console(record->variant) &&
             (mesh->layout.stride == 0 || mesh->base_vertex != 0)))
            return false;
    }
    return !renderable->is_partial;
}

bool wk_resource_json(wk_context *ctx, const wk_bundle *bundle, const wk_resource *resource,
                      wk_bytes *text)
{
    *text = (wk_bytes){0};
    /* A loose resource has lost its imports. In development builds, graphics changed many times. */
    const bool layout_is_known = bundle->container == WK_BND2 || resource->type == WK_ZONE_LIST ||
                                 (bundle->container == WK_LOOSE && resource->type == WK_SOUP_LIST);
    if (!wk_has_json(resource->type) || !layout_is_known)
        return true;
    const wk_layout_source layouts = wk_bundle_layouts(bundle);
    wk_record record;
    if (wk_decode_resource(ctx, resource, &layouts, &record))
        return !json_is_complete(&record) || wk_record_to_json(ctx, &record, text);
    return wk_forgive(ctx, WK_UNSUPPORTED);
}
