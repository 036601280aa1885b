#include "mod.h"

#include "base/files.h"
#include "base/findings.h"
#include "base/text.h"
#include "base/wording.h"

enum {
    COMPARED_AT_ONCE = 1 << 19, /* bytes */
    MOST_NAMED_FILES = 3
};

static const wk_rule replaced_edits = {WK_WARNING, "mod_replaced",
                                       "The folder lacks the edits that only those files had.",
                                       "Name the folder with --overlay too."};

static const wk_rule replaced_world = {WK_WARNING, "world_replaced",
                                       "The folder now holds the result in their place.",
                                       "If that was not meant, rename the .bak files back."};
static const wk_rule earlier_files = {WK_WARNING, "mod_mixed",
                                      "They would be installed with this mod.",
                                      "Delete them, unless they are meant."};

bool cli_require_destination(cli *app)
{
    return cli_value(app, "in-place") || cli_required(app, "output");
}

static bool is_same_place(const char *a, const char *b)
{
    system_entry first, second;
    return !system_look_up(a, &first) && !system_look_up(b, &second) &&
           first.volume == second.volume && first.number == second.number;
}

/* Where the world's own files are. */
static const char *home_of(cli *app, const wk_world *world, const char *input_path, bool one_file)
{
    system_entry entry;
    system_look_up(input_path, &entry);
    if (entry.kind == SYSTEM_FOLDER && wk_world_folder(world)[0])
        return cli_join(app->ctx, input_path, wk_world_folder(world));
    if (entry.kind == SYSTEM_FOLDER || one_file)
        return input_path;
    const int length = (int)(cli_base_name(input_path) - input_path);
    return wk_sprintf(app->ctx, "%.*s.", length, input_path);
}

/* A new folder with the extension of a file that goes into it was meant to be that file. */
static bool can_be_folder(cli *app, const char *path, const wk_mod *mod)
{
    const char *name = cli_base_name(path), *extension = strrchr(name, '.');
    system_entry entry;
    system_look_up(path, &entry);
    if (!extension || entry.kind == SYSTEM_FOLDER)
        return true;
    wk_short_list names = wk_new_short_list(app->ctx, MOST_NAMED_FILES);
    bool is_like_a_file = false;
    for (size_t i = 0; i < mod->file_count; i++) {
        wk_mention(&names, "%s", mod->files[i].name);
        is_like_a_file |= wk_ends_with_nocase(mod->files[i].name, extension);
    }
    return !is_like_a_file ||
           wk_fail(app->ctx, WK_BAD_REQUEST,
                   "%s: that names a file, but the result is a folder with %s. Name a folder, as "
                   "in: -o mod",
                   path, wk_short_list_text(&names));
}

static bool holds_something_else(cli *app, const char *path, const wk_file *file)
{
    system_entry entry;
    if (system_look_up(path, &entry))
        return false;
    bool is_same = entry.size == file->size;
    for (uint64_t at = 0; is_same && at < file->size; at += COMPARED_AT_ONCE) {
        wk_arena arena;
        wk_context scratch = wk_scratch(app->ctx, &arena);
        const size_t size =
            (size_t)(file->size - at < COMPARED_AT_ONCE ? file->size - at : COMPARED_AT_ONCE);
        void *old = wk_alloc_uninit(&scratch, size, 1);
        wk_bytes part;
        is_same = old && wk_read_part(&scratch, file, "the file", at, size, &part) &&
                  !system_read(path, at, old, size) && memcmp(old, part.data, size) == 0;
        wk_arena_release(&arena);
    }
    return !is_same;
}

/* Units share files, so a second mod that is made without the first undoes it; and the folder may
 * be a game's own. Returns whether anything would be lost; an input is left for the output to
 * refuse. */
static bool replaces_other_work(cli *app, const char *folder, const wk_mod *mod)
{
    const char *replaced = NULL;
    for (size_t i = 0; i < mod->file_count; i++) {
        const char *path = cli_join(app->ctx, folder, mod->files[i].name);
        system_entry entry;
        if (!path || (!system_look_up(path, &entry) && cli_is_input(&app->inputs, &entry)))
            return false;
        if (!replaced && holds_something_else(app, path, &mod->files[i]))
            replaced = path;
    }
    if (replaced && mod->is_whole)
        wk_report(app->ctx, &replaced_world,
                  "%s was there already. Each file that was replaced is kept as a .bak.", replaced);
    else if (replaced)
        wk_report(app->ctx, &replaced_edits,
                  "%s was there already, and is kept as a .bak. To add to an earlier mod, name it "
                  "with --overlay too, and add --in-place.",
                  replaced);
    return replaced != NULL;
}

typedef struct leftovers {
    wk_context *ctx;
    const cli_inputs *inputs;
    const wk_mod *mod;
    const char *home; /* of the world */
    wk_file *files;
    size_t count;
} leftovers;

static bool note_leftover(void *user, const char *name, const system_entry *entry)
{
    leftovers *left = user;
    for (size_t i = 0; i < left->mod->file_count; i++)
        if (wk_compare_nocase(left->mod->files[i].name, name) == 0)
            return true;
    const char *namesake = cli_join(left->ctx, left->home, name);
    system_entry own;
    wk_file *file = entry->kind == SYSTEM_FILE && namesake && !system_look_up(namesake, &own) &&
                            cli_is_input(left->inputs, &own)
                        ? WK_APPEND(left->ctx, left->files, left->count)
                        : NULL;
    if (file)
        *file = (wk_file){.name = wk_sprintf(left->ctx, "%s", name)};
    return wk_ok(left->ctx);
}

/* An edit that was taken back changes no file, so the file of the earlier run stays in the mod. */
static void warn_of_leftovers(cli *app, const char *folder, const char *home, const wk_mod *mod)
{
    leftovers left = {app->ctx, &app->inputs, mod, .home = home};
    if (!home || is_same_place(folder, home) || system_list(folder, note_leftover, &left) ||
        left.count == 0 || !wk_ok(app->ctx))
        return;
    wk_sort_files(left.files, left.count);
    wk_short_list names = wk_new_short_list(app->ctx, MOST_NAMED_FILES);
    for (size_t i = 0; i < left.count; i++)
        wk_mention(&names, "%s", left.files[i].name);
    wk_report(app->ctx, &earlier_files,
              "%s still holds %s from before. Delete what is no longer meant to be in the mod.",
              folder, wk_short_list_text(&names));
}

static void tell_json(wk_json *json, const cli_output *output, const wk_mod *mod)
{
    wk_json_string(json, "output", output->path);
    wk_json_uint(json, "files", output->file_count);
    wk_json_uint(json, "bytes", output->bytes);
    wk_json_array(json, "changed", WK_JSON_LINES);
    for (size_t i = 0; i < mod->file_count; i++)
        wk_json_string(json, NULL, mod->files[i].name);
    wk_json_end(json);
    wk_json_array(json, "remarks", WK_JSON_LINES);
    for (size_t i = 0; i < mod->remark_count; i++)
        wk_json_string(json, NULL, mod->remarks[i]);
    wk_json_end(json);
}

static void tell(cli *app, const cli_output *output, const wk_mod *mod)
{
    for (size_t i = 0; i < mod->remark_count; i++)
        cli_print(app, "%s\n", mod->remarks[i]);
    if (mod->file_count == 0)
        cli_print(app, "Nothing has changed.\n");
    if (output->file_count > 0)
        cli_print_written(app, output);
}

bool cli_save_mod(cli *app, wk_world *world, const char *input_path, const wk_mod *mod)
{
    const bool one_file = wk_mod_is_one_file(world, mod), in_place = cli_value(app, "in-place");
    const char *path = cli_value(app, "output"), *overlay = cli_value(app, "overlay");
    path = path ? path : home_of(app, world, input_path, one_file);
    if (!path || (!one_file && !can_be_folder(app, path, mod)))
        return false;
    const bool adds_to_overlay =
        overlay && !cli_nth_value(app, "overlay", 1) && is_same_place(path, overlay);

    cli_output output;
    cli_output_start(&output, &app->inputs, path);
    output.in_place = in_place;
    output.suggests_in_place = true;
    output.keeps_backups = !one_file && !in_place && replaces_other_work(app, path, mod);
    if (!one_file && !in_place && !overlay && !mod->is_whole)
        warn_of_leftovers(app, path, home_of(app, world, input_path, false), mod);
    const bool is_done = in_place && mod->file_count == 0 && !overlay &&
                         is_same_place(path, input_path); /* and a backup would be of nothing */
    const bool ok = is_done || ((one_file || cli_output_make_folder(&output)) &&
                                wk_write_mod(app->ctx, world, mod, !adds_to_overlay, &output.sink));
    if (!cli_output_finish(&output, ok))
        return false;
    if (app->wants_json)
        tell_json(&app->json, &output, mod);
    else
        tell(app, &output, mod);
    return true;
}

bool cli_answer_with_mod(cli *app, wk_world *world, const char *input_path, const wk_mod *mod)
{
    if (app->wants_json)
        wk_json_object(&app->json, NULL, WK_JSON_LINES);
    const bool ok = cli_save_mod(app, world, input_path, mod);
    if (app->wants_json)
        wk_json_end(&app->json);
    return ok;
}
