/* The container of the development builds. It has more kinds of memory than bnd2's three blocks;
 * the others are empty in all known files. */
#include "containers/bundle.h"

#include <inttypes.h>

enum {
    MOST_MEMORIES = 6,
    MAIN_ALIGNMENT = 16,
    GRAPHICS_ALIGNMENT = 128,
    KEPT_ALIGNMENTS_AT = 24 /* in wk_bundle.kept, after the leftover addresses */
};

static const struct platform_layout {
    unsigned memory_count;
    unsigned memory_of_block[WK_BLOCK_COUNT];
} layouts[] = {
    [WK_BUNDLE_PC] = {4, {0, 1, 2}},
    [WK_BUNDLE_X360] = {5, {0, 2, 3}},
    [WK_BUNDLE_PS3] = {6, {0, 4, 5}},
};

/* A size or an offset, and an alignment. */
typedef struct pair {
    uint32_t value, alignment;
} pair;

typedef struct header {
    wk_bundle *bundle;
    const struct platform_layout *layout;
    pair sections[MOST_MEMORIES];
    uint32_t ids_at, entries_at, imports_at, data_at, sizes_at;
    uint32_t compressed_count;
} header;

static size_t platform_offset(const struct platform_layout *layout)
{
    return 0x1C + 12 * layout->memory_count;
}

static size_t entry_size(const struct platform_layout *layout)
{
    return 12 + 20 * layout->memory_count;
}

static void pair_io(wk_io *io, pair *p)
{
    wk_io_u32(io, NULL, &p->value);
    wk_io_u32(io, NULL, &p->alignment);
}

/* A pair for each memory, of which `pairs` has those of the three blocks. */
static void block_pairs_io(wk_io *io, const struct platform_layout *layout, pair *pairs,
                           bool are_sizes)
{
    for (unsigned memory = 0, b = 0; memory < layout->memory_count; memory++) {
        pair unused = {0, 1};
        const bool is_block = b < WK_BLOCK_COUNT && layout->memory_of_block[b] == memory;
        pair_io(io, is_block ? &pairs[b++] : &unused);
        if (unused.value != 0 && are_sizes)
            wk_set_error(io->ctx, WK_UNSUPPORTED,
                         "offset 0x%zX: a resource uses memory %u, which no known bundle does.",
                         io->at - 8, memory);
    }
}

static void header_io(wk_io *io, header *h)
{
    wk_bundle *bundle = h->bundle;
    wk_io_padding(io, NULL, (uint8_t[]){'b', 'n', 'd', 'l'}, 4);
    wk_io_u32(io, NULL, &bundle->version);
    if (bundle->version < 3 || bundle->version > 5)
        wk_io_fail(io, 4, NULL, "expected a bndl version from 3 to 5, found %" PRIu32 ".",
                   bundle->version);
    wk_io_count(io, "resources", &bundle->entry_count, 4, UINT32_MAX / entry_size(h->layout));
    for (unsigned memory = 0; memory < h->layout->memory_count; memory++)
        pair_io(io, &h->sections[memory]);
    wk_io_padding(io, NULL, bundle->kept, 4 * h->layout->memory_count);
    wk_io_u32(io, NULL, &h->ids_at);
    wk_io_u32(io, NULL, &h->entries_at);
    wk_io_u32(io, NULL, &h->imports_at);
    wk_io_u32(io, NULL, &h->data_at);
    wk_io_u32(io, NULL, &(uint32_t){bundle->platform});
    if (bundle->version >= 4) {
        wk_io_u32(io, NULL, &bundle->flags);
        wk_io_u32(io, NULL, &h->compressed_count);
        wk_io_u32(io, NULL, &h->sizes_at);
    } else if (bundle->flags != 0) {
        wk_io_fail(io, 4, NULL, "a bndl of version 3 has no flags, and no compression.");
    }
    if (bundle->version >= 5)
        wk_io_padding(io, NULL, bundle->kept + KEPT_ALIGNMENTS_AT, 8);
}

/* Resource `i` has a part in each of the three tables. */
static void entry_io(wk_io *io, const header *h, size_t i, uint32_t *imports_at)
{
    const wk_bundle *bundle = h->bundle;
    wk_bundle_entry *entry = &bundle->entries[i];
    pair stored[WK_BLOCK_COUNT], offsets[WK_BLOCK_COUNT], sizes[WK_BLOCK_COUNT];
    for (unsigned b = 0; b < WK_BLOCK_COUNT; b++) {
        const wk_block *block = &entry->blocks[b];
        const uint32_t alignment = block->size ? block->alignment : 1;
        stored[b] = (pair){block->stored_size, alignment};
        offsets[b] = (pair){(uint32_t)(block->offset - bundle->sections[b]), 1};
        sizes[b] = (pair){block->size, alignment};
    }
    io->at = h->ids_at + 8 * i;
    wk_io_u64(io, NULL, &entry->id);

    io->at = h->entries_at + entry_size(h->layout) * i;
    wk_io_padding(io, NULL, entry->kept, 4);
    wk_io_u32(io, NULL, imports_at);
    wk_io_u32(io, NULL, &entry->type);
    block_pairs_io(io, h->layout, stored, true);
    block_pairs_io(io, h->layout, offsets, false);
    wk_io_padding(io, NULL, entry->kept + 4, 4 * h->layout->memory_count);

    const bool compressed = bundle->flags & WK_BUNDLE_COMPRESSED;
    io->at = h->sizes_at + 8 * h->layout->memory_count * i;
    if (compressed)
        block_pairs_io(io, h->layout, sizes, true);
    for (unsigned b = 0; b < WK_BLOCK_COUNT; b++) {
        const pair plain = compressed ? sizes[b] : stored[b];
        const bool is_aligned = plain.value > 0 && plain.alignment > 0;
        entry->blocks[b] =
            (wk_block){plain.value, stored[b].value, is_aligned ? plain.alignment : 1,
                       .offset = bundle->sections[b] + offsets[b].value};
        if (!wk_is_alignment(entry->blocks[b].alignment))
            wk_io_fail(io, h->entries_at + entry_size(h->layout) * i, NULL,
                       "block %u: expected a power of two up to %d as its alignment, found %" PRIu32
                       ".",
                       b, WK_WIDEST_ALIGNMENT, plain.alignment);
    }
}

static void import_list_io(wk_io *io, wk_bundle_entry *entry)
{
    wk_io_count(io, "imports in a resource", &entry->import_count, 4, UINT16_MAX);
    wk_io_skip(io, 4);
    entry->imports = wk_io_imports(io, "imports", entry->imports, &entry->import_count);
}

static wk_bundle_platform find_platform(wk_bytes bytes)
{
    for (wk_bundle_platform platform = WK_BUNDLE_PC; platform <= WK_BUNDLE_PS3; platform++) {
        const size_t at = platform_offset(&layouts[platform]);
        if (wk_fits(at, 4, 1, bytes.size) &&
            wk_load32(bytes.data + at, wk_order_of(platform)) == (uint32_t)platform)
            return platform;
    }
    return 0;
}

static bool find_sections(wk_context *ctx, const header *h)
{
    uint64_t start = 0; /* section 0 includes the header */
    for (unsigned memory = 0; memory < h->layout->memory_count; memory++) {
        for (unsigned b = 0; b < WK_BLOCK_COUNT; b++)
            if (h->layout->memory_of_block[b] == memory)
                h->bundle->sections[b] = start;
        start += h->sections[memory].value;
    }
    const uint64_t size = h->bundle->file.size;
    if (start > size ||
        !wk_fits(h->entries_at, h->bundle->entry_count, entry_size(h->layout), size))
        return wk_fail(ctx, WK_DAMAGED,
                       "%zu resources in %" PRIu64 " bytes pass the end of the file at 0x%" PRIX64
                       ". The file is cut short, or its header is wrong.",
                       h->bundle->entry_count, start, size);
    return true;
}

static bool read_index(wk_context *ctx, wk_bundle *bundle, wk_bytes bytes)
{
    bundle->platform = find_platform(bytes);
    if (!bundle->platform)
        return wk_fail(ctx, WK_DAMAGED,
                       "no platform at offset 0x4C, 0x58 or 0x64: the header is cut or damaged.");
    header h = {.bundle = bundle, .layout = &layouts[bundle->platform]};
    wk_io io;
    wk_io_read(&io, ctx, bytes, wk_order_of(bundle->platform));
    header_io(&io, &h);
    if (!wk_ok(ctx) || !find_sections(ctx, &h))
        return false;
    bundle->entries_offset = h.entries_at;
    bundle->entries = wk_alloc(ctx, bundle->entry_count, sizeof *bundle->entries);
    for (size_t i = 0; bundle->entries && i < bundle->entry_count && wk_ok(ctx); i++) {
        uint32_t imports_at = 0;
        entry_io(&io, &h, i, &imports_at);
        io.at = imports_at;
        if (imports_at != 0)
            import_list_io(&io, &bundle->entries[i]);
    }
    return wk_ok(ctx);
}

bool wk_open_bndl(wk_context *ctx, wk_bundle *bundle)
{
    /* Its tables can lie anywhere, so the whole file is read, and let go again. */
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_bytes bytes;
    const bool ok = wk_read_file(&scratch, &bundle->file, &bytes) && read_index(ctx, bundle, bytes);
    wk_arena_release(&arena);
    return ok;
}

static uint32_t reserve(wk_buffer *out, size_t size)
{
    wk_put_padding(out, MAIN_ALIGNMENT);
    const size_t at = out->size;
    wk_put_zeros(out, size);
    return (uint32_t)at;
}

static void put_section(wk_buffer *out, header *h, unsigned number)
{
    wk_bundle *bundle = h->bundle;
    const uint64_t start = bundle->sections[number] = number == 0 ? 0 : out->size;
    wk_put_section(out, bundle, number);
    h->sections[h->layout->memory_of_block[number]].value = (uint32_t)(out->size - start);
}

bool wk_write_bndl(wk_context *ctx, const wk_bundle *bundle, wk_bytes *bytes)
{
    const size_t count = bundle->entry_count;
    wk_bundle laid = *bundle;
    laid.entries = wk_copy(ctx, bundle->entries, count, sizeof *laid.entries);
    uint32_t *imports_at = wk_alloc(ctx, count, sizeof *imports_at);
    if (!laid.entries || !imports_at)
        return false;
    header h = {.bundle = &laid, .layout = &layouts[laid.platform]};
    for (unsigned memory = 0; memory < MOST_MEMORIES; memory++)
        h.sections[memory].alignment = MAIN_ALIGNMENT;

    wk_io io;
    wk_io_write(&io, ctx, wk_order_of(laid.platform));
    header_io(&io, &h); /* for its size; the offsets come below */
    h.ids_at = reserve(&io.out, 8 * count);
    h.entries_at = reserve(&io.out, entry_size(h.layout) * count);
    if (laid.flags & WK_BUNDLE_COMPRESSED) {
        h.compressed_count = (uint32_t)count;
        h.sizes_at = reserve(&io.out, 8 * h.layout->memory_count * count);
    }
    for (size_t i = 0; i < count; i++) {
        if (laid.entries[i].import_count == 0)
            continue;
        io.at = imports_at[i] = (uint32_t)io.out.size;
        h.imports_at = h.imports_at ? h.imports_at : imports_at[i];
        import_list_io(&io, &laid.entries[i]);
    }
    h.data_at = reserve(&io.out, 0);
    for (unsigned b = 0; b < WK_BLOCK_COUNT; b++)
        put_section(&io.out, &h, b);
    wk_put(&io.out, laid.tail.data, laid.tail.size);
    wk_put_padding(&io.out, GRAPHICS_ALIGNMENT);

    io.at = 0;
    header_io(&io, &h);
    for (size_t i = 0; i < count; i++)
        entry_io(&io, &h, i, &imports_at[i]);
    return wk_io_finish(&io, bytes);
}
