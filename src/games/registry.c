#include "games/registry.h"

extern const wk_game wk_burnout3;
extern const wk_game wk_paradise;
extern const wk_game wk_sims3;

/* Between equal claims, the earlier row wins. */
const wk_game *const wk_games[] = {
    &wk_paradise,
    &wk_burnout3,
    &wk_sims3,
    NULL,
};

const wk_game *wk_game_named(wk_context *ctx, const char *name)
{
    wk_buffer names = {.ctx = ctx};
    for (const wk_game *const *game = wk_games; *game; game++) {
        if (strcmp((*game)->name, name) == 0)
            return *game;
        wk_put_format(&names, "%s%s", game == wk_games ? "" : ", ", (*game)->name);
    }
    const char *known = wk_buffer_text(&names);
    if (known)
        wk_set_error(ctx, WK_BAD_REQUEST, "there is no game \"%s\". The games are: %s.", name,
                     known);
    return NULL;
}

wk_identity wk_identity_in_any_game(const char *name)
{
    wk_identity identity = wk_identity_of(name);
    for (const wk_game *const *game = wk_games; *game && !identity.layer; game++)
        identity.layer = (*game)->layer_of_name ? (*game)->layer_of_name(name) : 0;
    identity.unit = identity.layer ? identity.unit : WK_NO_UNIT;
    return identity;
}

/* A probe's failure means "not mine", unless memory or the disk is to blame. */
static bool can_go_on(wk_context *ctx)
{
    return wk_last_error(ctx)->status != WK_IO_FAILED && wk_forgive_any(ctx);
}

wk_claim wk_identify(wk_context *ctx, const wk_file *file, const wk_game **game)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_claim strongest = WK_NOT_MINE;
    wk_bytes head;
    const bool readable = wk_read_head(&scratch, file, WK_HEAD_SIZE, &head);
    for (const wk_game *const *row = wk_games; can_go_on(ctx) && readable && *row; row++) {
        const wk_claim claim = (*row)->probe(&scratch, file, head);
        if (claim > strongest) {
            strongest = claim;
            *game = *row;
        }
    }
    wk_arena_release(&arena);
    return strongest;
}

#define EXTRACT "Extract it, and give worldkit the folder."

/* What people hand to worldkit by mistake. */
static const struct near_miss {
    uint32_t offset;
    const char *magic;
    const char *what, *advice;
} near_misses[] = {
    {0, "PK\3\4", "a zip archive", EXTRACT},
    {0, "PK\5\6", "an empty zip archive", "Give worldkit a game's file or folder."},
    {0, "7z\xBC\xAF\x27\x1C", "a 7-Zip archive", EXTRACT},
    {0, "Rar!\x1A\x07", "a RAR archive", EXTRACT},
    {0, "\x1F\x8B\x08", "a gzip archive", EXTRACT},
    {0, "\x7FPKG", "a PlayStation 3 package", EXTRACT},
    {0, "MComprHD", "a CHD disc image", EXTRACT},
    {0, "CISO", "a CSO disc image", EXTRACT},
    {0x8001, "CD001", "an ISO disc image", EXTRACT},
    {0x10000, "MICROSOFT*XBOX*MEDIA", "an Xbox disc image", EXTRACT},
    {0, "MZ", "a Windows program", "Give worldkit the game's folder."},
    {0, "glTF", "a glTF model", "Give worldkit a game's file or folder."},
    {0, "\x89PNG", "a PNG picture", "Give worldkit a game's file or folder."},
    {0, "{", "JSON", "If it is from an unpacked folder, run `worldkit pack` on that folder."},
};

void wk_refuse(wk_context *ctx, const wk_file *file)
{
    wk_context in_file = wk_in_file(ctx, file->name);
    for (const struct near_miss *miss = near_misses; miss < near_misses + WK_COUNT(near_misses);
         miss++) {
        const size_t size = strlen(miss->magic);
        wk_bytes found;
        if (wk_fits(miss->offset, size, 1, file->size) &&
            wk_read_part(&in_file, file, "the start", miss->offset, size, &found) &&
            wk_starts_with(found, miss->magic, size))
            wk_set_error(&in_file, WK_UNSUPPORTED, "this is %s, not a game's data. %s", miss->what,
                         miss->advice);
    }
    wk_set_error(&in_file, WK_UNKNOWN_FORMAT, "%s",
                 file->size == 0 ? "the file is empty. Copy it from the game again."
                                 : "this is no file of Burnout Paradise, Burnout 3 or The Sims 3 "
                                   "that worldkit knows, or its first bytes are damaged.");
}
