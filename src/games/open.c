/* From an input to a world: recognising a file, or finding the world in a folder. */
#include "games/open.h"

#include "base/findings.h"
#include "base/text.h"
#include "base/wording.h"
#include "games/registry.h"
#include "games/unpacked.h"

enum {
    DEEPEST_SEARCH = 6, /* folders below the input */
    MOST_SEARCHED = 20000,
    MOST_LISTED = 8
};

static const wk_rule unread_mod = {WK_WARNING, "mod_not_read", "The answer is not about that file.",
                                   "Give it the name of the file that it is to replace."};

static bool is_clutter(const char *name)
{
    static const char *const backup_endings[] = {".bak", ".backup", ".old", ".orig", ".tmp", "~"};
    for (size_t i = 0; i < WK_COUNT(backup_endings); i++)
        if (wk_ends_with_nocase(name, backup_endings[i]))
            return true;
    return name[0] == '.' || strcmp(name, "__MACOSX") == 0;
}

static const wk_listing *list_without_clutter(wk_context *ctx, const wk_input *input,
                                              const char *folder)
{
    wk_listing *listing = wk_alloc(ctx, 1, sizeof *listing);
    if (!listing || !wk_list_folder(ctx, input, folder, listing))
        return NULL;
    wk_file *kept = wk_alloc(ctx, listing->file_count, sizeof *kept);
    if (!kept)
        return NULL;
    size_t count = 0;
    for (size_t i = 0; i < listing->file_count; i++)
        if (!is_clutter(listing->files[i].name))
            kept[count++] = listing->files[i];
    listing->files = kept;
    listing->file_count = count;
    return listing;
}

wk_context wk_lasting(const wk_context *ctx, const wk_world *world)
{
    return wk_in_arena(ctx, world->arena);
}

const wk_listing *wk_lay_over(wk_context *ctx, const wk_listing *below, const wk_listing *above)
{
    wk_listing *merged = wk_copy(ctx, below, 1, sizeof *below);
    wk_file *files = wk_alloc(ctx, below->file_count + above->file_count, sizeof *files);
    if (!merged || !files)
        return NULL;
    for (size_t i = 0; i < below->file_count; i++)
        files[i] = below->files[i];
    for (size_t i = 0; i < above->file_count; i++) {
        const wk_file *hidden = wk_find_file(below, above->files[i].name);
        wk_file *file = hidden ? &files[hidden - below->files] : &files[merged->file_count++];
        *file = above->files[i];
        file->name = hidden ? hidden->name : file->name;
    }
    if (merged->file_count > below->file_count)
        wk_sort_files(files, merged->file_count);
    merged->files = files;
    return merged;
}

/* A mod has its files at its top, or in folders like the game's. */
static const wk_listing *list_overlay(wk_context *ctx, const wk_input *overlay, const char *folder)
{
    if (overlay->file)
        return wk_copy(ctx, &(wk_listing){.files = overlay->file, .file_count = 1}, 1,
                       sizeof(wk_listing));
    const wk_listing *listing = list_without_clutter(ctx, overlay, folder);
    if (listing || !folder[0] || !wk_forgive(ctx, WK_IO_FAILED))
        return listing;
    return list_without_clutter(ctx, overlay, "");
}

static bool refuse_unpacked(wk_context *ctx, const wk_input *folder)
{
    wk_context in_folder = wk_in_file(ctx, folder->name);
    return wk_fail(&in_folder, WK_BAD_REQUEST,
                   "this is an unpacked folder. Run `worldkit pack` on it, and open the result.");
}

/* An overlay that adds nothing would let a mod pass a check that never read it. An empty one is
 * what an import without changes leaves. */
static bool is_for_this_game(wk_context *ctx, const wk_world *world, const wk_input *mod,
                             const wk_listing *listing)
{
    for (size_t i = 0; i < listing->file_count; i++)
        if (wk_find_file(world->listing, listing->files[i].name))
            return true;
    if (!mod->file && wk_is_unpacked_folder(ctx, listing))
        return refuse_unpacked(ctx, mod);
    for (size_t i = 0; i < listing->file_count; i++) {
        const wk_game *game = NULL;
        if (wk_identify(ctx, &listing->files[i], &game) != WK_NOT_MINE && game == world->game)
            return true;
    }
    wk_context in_mod = wk_in_file(ctx, mod->name);
    return listing->file_count + listing->folder_count == 0 ||
           wk_fail(&in_mod, WK_BAD_REQUEST,
                   "this mod has no files of %s. Name the folder that holds them%s%s.",
                   world->game->title, listing->folder_count ? ", perhaps " : "",
                   listing->folder_count ? listing->folders[0] : "");
}

const wk_listing *wk_overlay_files(wk_context *ctx, const wk_world *world)
{
    static const wk_listing none = {0};
    const wk_listing *all = &none;
    for (const wk_input *mod = world->input.overlay; mod && all; mod = mod->overlay) {
        const wk_listing *own = list_overlay(ctx, mod, world->folder);
        all = own && is_for_this_game(ctx, world, mod, own) ? wk_lay_over(ctx, all, own) : NULL;
    }
    return all;
}

static bool apply_overlays(wk_context *ctx, wk_world *world)
{
    const wk_listing *own = wk_world_files(ctx, world);
    const wk_listing *mods = own ? wk_overlay_files(ctx, world) : NULL;
    world->listing = mods ? wk_lay_over(ctx, own, mods) : NULL;
    const wk_file *changed = mods && world->file ? wk_find_file(mods, world->file->name) : NULL;
    if (changed)
        world->file = changed;
    return world->listing != NULL;
}

const wk_listing *wk_world_files(wk_context *ctx, wk_world *world)
{
    if (!world->listing) {
        wk_context lasting = wk_lasting(ctx, world);
        world->listing = list_without_clutter(&lasting, &world->input, world->folder);
    }
    return world->listing;
}

typedef struct search {
    const wk_input *input;
    wk_world *worlds;
    size_t world_count;
    wk_world fallback;   /* the input's own files, for when there is no world anywhere */
    wk_error unreadable; /* of a file that was passed over, and might have been the world */
    size_t folders_searched;
} search;

static bool add_world(wk_context *ctx, search *s, wk_world world)
{
    wk_world *added = WK_APPEND(ctx, s->worlds, s->world_count);
    if (!added)
        return false;
    *added = world;
    added->name = world.file ? wk_join_path(ctx, world.folder, world.file->name) : world.folder;
    return added->name != NULL;
}

/* Adds the worlds that are in the folder itself. */
static bool look_in(wk_context *ctx, search *s, const char *folder, const wk_listing *listing)
{
    wk_claim strongest = WK_NOT_MINE;
    for (size_t i = 0; i < listing->file_count && wk_ok(ctx); i++) {
        wk_world world = {.folder = folder, .listing = listing};
        const wk_claim claim = wk_identify(ctx, &listing->files[i], &world.game);
        if (wk_last_error(ctx)->status == WK_IO_FAILED) {
            s->unreadable = *wk_last_error(ctx);
            wk_clear_error(ctx);
        }
        if (claim == WK_ANCHOR)
            return add_world(ctx, s, world);
        world.file = &listing->files[i];
        if (claim == WK_WHOLE && !add_world(ctx, s, world))
            return false;
        if (folder[0] || claim == WK_NOT_MINE)
            continue;
        if (claim > strongest)
            s->fallback = world;
        else if (world.game == s->fallback.game)
            s->fallback.file = NULL; /* there are several, so the folder is opened */
        strongest = claim > strongest ? claim : strongest;
    }
    return wk_ok(ctx);
}

static bool search_folder(wk_context *ctx, search *s, const char *folder, unsigned depth)
{
    const wk_listing *listing = list_without_clutter(ctx, s->input, folder);
    if (!listing && depth > 0 && wk_forgive(ctx, WK_IO_FAILED))
        return true; /* a drive's root has folders that nobody may list */
    if (listing && wk_is_unpacked_folder(ctx, listing)) /* its stored copies lack the edits */
        return depth > 0 || refuse_unpacked(ctx, s->input);
    const size_t before = s->world_count;
    if (!listing || !look_in(ctx, s, folder, listing))
        return false;
    if (s->world_count > before || depth == DEEPEST_SEARCH)
        return true;
    for (size_t i = 0; i < listing->folder_count && s->folders_searched < MOST_SEARCHED; i++) {
        if (is_clutter(listing->folders[i]))
            continue;
        s->folders_searched++;
        const char *below = wk_join_path(ctx, folder, listing->folders[i]);
        if (!below || !search_folder(ctx, s, below, depth + 1))
            return false;
    }
    return true;
}

static bool refuse_several(wk_context *ctx, const search *s)
{
    wk_short_list names = wk_new_short_list(ctx, MOST_LISTED);
    for (size_t i = 0; i < s->world_count; i++)
        wk_mention(&names, "%s", s->worlds[i].name[0] ? s->worlds[i].name : ".");
    return wk_fail(ctx, WK_BAD_REQUEST, "this folder holds %zu worlds. Choose one: %s.",
                   names.count, wk_short_list_text(&names));
}

static bool find_in_folder(wk_context *ctx, const wk_input *input, wk_world *world)
{
    wk_context in_folder = wk_in_file(ctx, input->name);
    search s = {.input = input};
    if (!search_folder(ctx, &s, "", 0))
        return false;
    if (s.world_count > 1)
        return refuse_several(&in_folder, &s);
    *world = s.world_count == 1 ? s.worlds[0] : s.fallback;
    if (s.world_count == 0 && s.unreadable.status != WK_OK)
        return wk_fail(ctx, WK_IO_FAILED, "%s", s.unreadable.message);
    if (!world->game)
        return wk_fail(&in_folder, WK_UNKNOWN_FORMAT,
                       "there is no world of Burnout Paradise, Burnout 3 or The Sims 3 in this "
                       "folder or up to %d levels below it.",
                       DEEPEST_SEARCH);
    return true;
}

bool wk_find_worlds(wk_context *ctx, const wk_input *folder, const char ***paths, size_t *count)
{
    search s = {.input = folder};
    *paths = search_folder(ctx, &s, "", 0) ? wk_alloc(ctx, s.world_count, sizeof **paths) : NULL;
    for (*count = 0; *paths && *count < s.world_count; ++*count)
        (*paths)[*count] = s.worlds[*count].name;
    return *paths != NULL;
}

static bool recognise_file(wk_context *ctx, const wk_file *file, wk_world *world)
{
    *world = (wk_world){.file = wk_copy(ctx, file, 1, sizeof *file), .folder = ""};
    if (world->file && wk_identify(ctx, file, &world->game) == WK_NOT_MINE)
        wk_refuse(ctx, file);
    return world->game && wk_ok(ctx);
}

static wk_world *recognise(wk_context *ctx, const wk_input *input)
{
    wk_world *world = wk_alloc(ctx, 1, sizeof *world);
    if (!world || !(input->file ? recognise_file(ctx, input->file, world)
                                : find_in_folder(ctx, input, world)))
        return NULL;
    world->arena = ctx->arena;
    world->input = *input;
    world->name = world->file ? world->file->name : input->name;
    return !input->overlay || apply_overlays(ctx, world) ? world : NULL;
}

/* A mod's files replace those of their names. One that was saved under another has no effect. */
static bool warn_of_unread_mods(wk_context *ctx, wk_world *world)
{
    if (!world->input.overlay)
        return wk_ok(ctx);
    const wk_listing *own = list_without_clutter(ctx, &world->input, world->folder);
    const wk_listing *mods = own ? wk_overlay_files(ctx, world) : NULL;
    if (!mods || (world->file && wk_find_file(mods, world->file->name)))
        return wk_ok(ctx);
    for (size_t i = 0; i < mods->file_count && wk_ok(ctx); i++) {
        const wk_file *file = &mods->files[i];
        const wk_game *game = NULL;
        const bool is_read = world->game->uses && (wk_find_file(own, file->name) ||
                                                   world->game->uses(ctx, world, file->name));
        wk_context in_file = wk_in_file(ctx, file->name);
        if (!is_read && wk_identify(ctx, file, &game) >= WK_WHOLE && game == world->game)
            wk_report(&in_file, &unread_mod,
                      "this file of the mod is not read. To replace %s, it must have that name.",
                      world->file ? world->file->name : "a file of the world");
    }
    return wk_ok(ctx);
}

static bool open_world(wk_context *ctx, wk_world *world)
{
    return world->game->open(ctx, world) && (world->focus || warn_of_unread_mods(ctx, world));
}

wk_world *wk_open(wk_context *ctx, const wk_input *input)
{
    wk_world *world = recognise(ctx, input);
    return world && open_world(ctx, world) && wk_ok(ctx) ? world : NULL;
}

bool wk_check_world(wk_context *ctx, wk_world *world)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    world->game->check(&scratch, world);
    if (wk_last_error(ctx)->status == WK_DAMAGED)
        wk_recover(ctx, &wk_damaged);
    wk_arena_release(&arena);
    return wk_ok(ctx);
}

void wk_open_and_check(wk_context *ctx, wk_world *world)
{
    if (open_world(ctx, world))
        wk_check_world(ctx, world);
    else if (wk_last_error(ctx)->status == WK_DAMAGED)
        wk_recover(ctx, &wk_damaged);
}

bool wk_check(wk_context *ctx, const wk_input *input)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_world *world = recognise(&scratch, input);
    if (world)
        wk_open_and_check(&scratch, world);
    wk_arena_release(&arena);
    return wk_ok(ctx);
}
