/* What unpacked folders of all games share: the manifest's head, and finding files by path. */
#include "games/unpacked.h"

#include "base/hash.h"
#include "base/table.h"
#include "games/registry.h"

#include <inttypes.h>

#define MANIFEST "manifest.json"

enum {
    FORMAT_VERSION = 1
};

typedef struct listed_folder {
    const char *path;
    wk_listing listing;
} listed_folder;

struct wk_unpacked {
    wk_context *ctx; /* holds the listings */
    const wk_input *input;
    listed_folder *folders;
    size_t folder_count;
    wk_table by_path; /* a city has thousands of folders */
};

static const wk_listing *listing_of(wk_unpacked *folder, const char *path, size_t length)
{
    const uint64_t key = wk_hash_bytes(length, path, length);
    const uint32_t index = wk_table_get(&folder->by_path, key);
    const listed_folder *known = index != WK_NONE ? &folder->folders[index] : NULL;
    if (known && strncmp(known->path, path, length) == 0 && known->path[length] == '\0')
        return &known->listing;
    listed_folder *fresh = WK_APPEND(folder->ctx, folder->folders, folder->folder_count);
    if (!fresh)
        return NULL;
    fresh->path = wk_sprintf(folder->ctx, "%.*s", (int)length, path);
    if (fresh->path && wk_list_folder(folder->ctx, folder->input, fresh->path, &fresh->listing) &&
        wk_table_add(folder->ctx, &folder->by_path, key, folder->folder_count - 1) != WK_NONE)
        return &fresh->listing;
    folder->folder_count--;
    return NULL;
}

const wk_file *wk_unpacked_file(wk_context *ctx, wk_unpacked *folder, const char *path)
{
    if (!wk_is_safe_path(path)) {
        wk_set_error(ctx, WK_DAMAGED,
                     "\"%s\" is not a path inside the folder. Write it with / and without \"..\".",
                     path);
        return NULL;
    }
    const char *slash = strrchr(path, '/');
    const wk_listing *listing = listing_of(folder, path, slash ? (size_t)(slash - path) : 0);
    const wk_file *file = listing ? wk_find_file(listing, slash ? slash + 1 : path) : NULL;
    if (!file)
        wk_set_error(ctx, WK_DAMAGED, "the file \"%s\" is missing from the folder.", path);
    return file;
}

bool wk_read_unpacked(wk_context *ctx, wk_unpacked *folder, const char *path, wk_bytes *bytes)
{
    const wk_file *file = wk_unpacked_file(ctx, folder, path);
    wk_context in_file = wk_in_file(ctx, path);
    return file && wk_read_file(&in_file, file, bytes);
}

static void path_io(wk_io *io, void *path)
{
    wk_io_string(io, WK_ITEM, path);
}

const char **wk_io_paths(wk_io *io, const char *key, const char **paths, size_t *count)
{
    static const wk_io_items kind = {path_io, sizeof *paths, .style = WK_JSON_ROW};
    return wk_io_array(io, key, NULL, paths, count, &kind);
}

static void head_io(wk_io *io, const char **game)
{
    uint32_t version = FORMAT_VERSION;
    wk_io_u32(io, "format_version", &version);
    if (version > FORMAT_VERSION)
        wk_set_error(io->ctx, WK_UNSUPPORTED,
                     "format_version is %" PRIu32 ", and this worldkit knows up to %d. Upgrade it.",
                     version, FORMAT_VERSION);
    wk_io_string(io, "game", game);
    if (version == 0 || **game == '\0')
        wk_set_error(io->ctx, WK_DAMAGED,
                     "expected \"format_version\" and \"game\", as `worldkit unpack` writes them.");
}

bool wk_unpack(wk_context *ctx, wk_world *world, const wk_unpack_options *options,
               const wk_output *output)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_io manifest;
    wk_io_to_json(&manifest, &scratch);
    const char *game = world->game->name;
    head_io(&manifest, &game);

    wk_bytes text;
    const bool ok =
        world->game->unpack(&scratch, world, options ? options : &(wk_unpack_options){0}, &manifest,
                            output) &&
        wk_io_finish(&manifest, &text) && wk_write_file(ctx, output, MANIFEST, text);
    wk_arena_release(&arena);
    return ok;
}

bool wk_is_unpacked_folder(wk_context *ctx, const wk_listing *listing)
{
    const wk_file *file = wk_find_file(listing, MANIFEST);
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_buffer copy = {.ctx = &scratch};
    wk_bytes bytes;
    if (file && wk_read_file(&scratch, file, &bytes))
        wk_put(&copy, bytes.data, bytes.size);
    const char *text = file ? wk_buffer_text(&copy) : NULL;
    const bool is_ours = text && strstr(text, "\"format_version\"") && strstr(text, "\"game\"");
    wk_arena_release(&arena);
    return is_ours;
}

static bool read_manifest(wk_context *ctx, wk_unpacked *folder, wk_bytes *text)
{
    const wk_listing *listing = folder->input->file ? NULL : listing_of(folder, "", 0);
    const wk_file *file = listing ? wk_find_file(listing, MANIFEST) : NULL;
    wk_context in_folder = wk_in_file(ctx, folder->input->name);
    if (!file)
        return wk_fail(&in_folder, WK_UNKNOWN_FORMAT,
                       "expected a folder with a " MANIFEST ", as `worldkit unpack` writes it.");
    return wk_read_file(ctx, file, text);
}

bool wk_pack(wk_context *ctx, const wk_input *folder, const wk_pack_options *options,
             const wk_output *output)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_context in_manifest = wk_in_file(&scratch, MANIFEST);
    wk_unpacked unpacked = {.ctx = &in_manifest, .input = folder};
    wk_bytes text;
    if (read_manifest(&scratch, &unpacked, &text)) {
        wk_io manifest;
        wk_io_from_json(&manifest, &in_manifest, text);
        const char *name = "";
        head_io(&manifest, &name);
        const wk_game *game = wk_ok(ctx) ? wk_game_named(&in_manifest, name) : NULL;
        if (game)
            game->pack(&in_manifest, &unpacked, options ? options : &(wk_pack_options){0},
                       &manifest, output);
        wk_io_finish(&manifest, NULL);
    }
    wk_arena_release(&arena);
    return wk_ok(ctx);
}
