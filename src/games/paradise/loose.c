/* Resources that a tool has taken out of their bundle: ID.dat, or ID_primary.dat with the vertices
 * or pixels in ID_secondary.dat. Type and platform are told from the bytes. */
#include "base/text.h"
#include "games/paradise/city.h"

#include <stdlib.h>

#define PRIMARY "_primary.dat"
#define SECONDARY "_secondary.dat"

/* Part of the 16-aligned layout, and before `limit`. */
static bool is_offset(uint32_t value, uint64_t limit)
{
    return value > 0 && value % 16 == 0 && value <= limit;
}

static bool is_zone_list(wk_bytes head, wk_byte_order order)
{
    for (unsigned width = 4; width <= 8; width += 4) {
        const unsigned low = order == WK_BIG ? width - 4 : 0;
        const uint32_t points = wk_peek32(head, low, order),
                       zones = wk_peek32(head, width + low, order);
        const uint32_t starts = wk_peek32(head, 2 * width + low, order);
        const uint32_t counts = wk_peek32(head, 3 * width + low, order);
        const unsigned sound = is_offset(points, WK_LARGEST_BLOCK) +
                               is_offset(starts, WK_LARGEST_BLOCK) +
                               (unsigned)is_offset(counts, WK_LARGEST_BLOCK);
        /* One wrong pointer still leaves it a zone list, and a damaged one. */
        if (is_offset(zones, 0x40) && zones > 4 * width && sound >= 2 && points > zones &&
            starts > zones && counts > zones)
            return true;
    }
    return false;
}

static bool is_renderable(wk_bytes head, wk_bundle_platform platform)
{
    const wk_byte_order order = wk_order_of(platform);
    const uint32_t meshes = wk_peek32(head, 0x14, order);
    const uint64_t mesh = wk_peek32(head, meshes, order);
    if (head.size < 0x20 || wk_load16(head.data + 0x10, order) != 11 || !is_offset(meshes, 0x30))
        return false;
    /* Where the PS3 has its pointer to the index buffer, the X360 has counts. */
    return platform == WK_BUNDLE_PC ||
           (platform == WK_BUNDLE_X360) == (wk_peek32(head, mesh + 0x24, order) >> 24 != 0);
}

static bool is_texture(wk_bytes head, wk_bundle_platform platform, uint64_t size)
{
    const uint32_t first = wk_peek32(head, 0, wk_order_of(platform));
    if (platform == WK_BUNDLE_PS3)
        return size >= 0x24 && size <= 0x30 && (first & 0x8000FF00) == 0x80000200;
    if (platform == WK_BUNDLE_X360)
        return size >= 0x34 && size <= 0x40 && first == 3 &&
               wk_peek32(head, 0x14, WK_BIG) == 0xFFFF0000;
    if (size == 0x20)
        return first == 0 && wk_peek32(head, 0x14, WK_LITTLE) != 0 && head.data[0x18] == 1;
    return size >= 0x40 && size <= 0x60 && first == 0 && wk_peek32(head, 8, WK_LITTLE) == 7;
}

static bool is_soup_list(wk_bytes head, wk_byte_order order, uint64_t size)
{
    const uint32_t soups = wk_peek32(head, 0x20, order);
    const uint32_t boxes = wk_peek32(head, soups == 0x40 ? 0x28 : 0x24, order);
    return (soups == 0x30 || soups == 0x40) && boxes > soups && is_offset(boxes, size);
}

static bool looks_like(uint32_t type, wk_bundle_platform platform, wk_bytes head, uint64_t size)
{
    switch (type) {
    case WK_RENDERABLE:
        return is_renderable(head, platform);
    case WK_ZONE_LIST:
        return is_zone_list(head, wk_order_of(platform));
    case WK_SOUP_LIST:
        return is_soup_list(head, wk_order_of(platform), size);
    default:
        return is_texture(head, platform, size);
    }
}

/* The surest signs go first. The two consoles write zone lists and soups alike; those come out as
 * PS3's. */
static bool recognise(wk_bytes head, uint64_t size, wk_bundle_platform *platform, uint32_t *type)
{
    static const uint32_t types[] = {WK_RENDERABLE, WK_ZONE_LIST, WK_SOUP_LIST, WK_TEXTURE};
    static const wk_bundle_platform platforms[] = {WK_BUNDLE_PC, WK_BUNDLE_PS3, WK_BUNDLE_X360};
    for (size_t t = 0; t < WK_COUNT(types) && size <= WK_LARGEST_BLOCK; t++) {
        for (size_t p = 0; p < WK_COUNT(platforms); p++) {
            *type = types[t];
            *platform = platforms[p];
            if (looks_like(*type, *platform, head, size))
                return true;
        }
    }
    return false;
}

bool wk_is_loose_resource(const char *name, wk_bytes head, uint64_t size)
{
    return wk_ends_with_nocase(name, SECONDARY) ||
           recognise(head, size, &(wk_bundle_platform){0}, &(uint32_t){0});
}

/* The sibling whose name has `to` for the `from` at the end of the input's; or NULL. */
static const wk_file *other_half(wk_context *ctx, wk_world *world, const char *from, const char *to)
{
    const char *name = world->name;
    if (!wk_ends_with_nocase(name, from))
        return NULL;
    const wk_listing *siblings = wk_world_files(ctx, world);
    const char *other = wk_sprintf(ctx, "%.*s%s", (int)(strlen(name) - strlen(from)), name, to);
    const wk_file *found = siblings && other ? wk_find_file(siblings, other) : NULL;
    if (!found && other)
        wk_set_error(ctx, WK_BAD_REQUEST, "this is half of a resource. Put %s beside it.", other);
    return found;
}

static bool load_block(wk_context *ctx, const wk_file *file, wk_block *block)
{
    wk_bytes bytes;
    if (file->size > WK_LARGEST_BLOCK)
        return wk_fail(ctx, WK_DAMAGED, "%s is larger than a resource can be.", file->name);
    if (!wk_read_file(ctx, file, &bytes))
        return false;
    *block = (wk_block){(uint32_t)bytes.size, (uint32_t)bytes.size, 16, .stored = bytes.data};
    return true;
}

bool wk_open_loose(wk_context *ctx, wk_world *world, wk_archive *archive)
{
    wk_context in_file = wk_in_file(ctx, world->name);
    const bool is_second_half = wk_ends_with_nocase(world->name, SECONDARY);
    const wk_file *primary =
        is_second_half ? other_half(&in_file, world, SECONDARY, PRIMARY) : world->file;
    const wk_file *secondary = is_second_half ? world->file : NULL;
    wk_bundle_entry *entry = wk_alloc(ctx, 1, sizeof *entry);
    if (!primary || !entry || !load_block(ctx, primary, &entry->blocks[0]))
        return false;

    wk_bundle *bundle = &archive->bundle;
    *bundle =
        (wk_bundle){*primary, WK_LOOSE, .entries = entry, .entry_count = 1, .is_sorted = true};
    const wk_bytes bytes = {entry->blocks[0].stored, entry->blocks[0].size};
    if (!recognise(bytes, bytes.size, &bundle->platform, &entry->type))
        return wk_fail(&in_file, WK_UNSUPPORTED,
                       "on their own, only zone lists, renderables, textures and collision can be "
                       "opened. Open the whole bundle.");
    char *end;
    entry->id = strtoull(primary->name, &end, 16);
    if (end - primary->name != 8)
        entry->id = wk_resource_id(entry->type == WK_ZONE_LIST ? WK_ZONE_LIST_NAME : primary->name);

    const bool has_body = entry->type == WK_RENDERABLE || entry->type == WK_TEXTURE;
    if (secondary && !has_body)
        return wk_fail(&in_file, WK_BAD_REQUEST,
                       "%s is a %s, which has no second half. Open that file alone.", primary->name,
                       wk_resource_type_name(entry->type));
    if (!secondary && has_body) {
        secondary = other_half(&in_file, world, PRIMARY, SECONDARY);
        if (!secondary)
            return wk_fail(&in_file, WK_BAD_REQUEST,
                           "this is the first half of a %s. Name it ID" PRIMARY
                           ", and put its data "
                           "beside it as ID" SECONDARY ".",
                           wk_resource_type_name(entry->type));
    }
    archive->body_file = secondary ? secondary->name : NULL;
    return !secondary || load_block(ctx, secondary, &entry->blocks[1]);
}
