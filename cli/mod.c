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

/* Units share files, so a second mod that is made without the first undoes it. Returns whether
 * that is so; an input is left for the output to refuse. */
static bool replaces_a_mod(cli *app, const char *folder, const wk_mod *mod)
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
    if (replaced)
        wk_report(app->ctx, &replaced_edits,
                  "%s was there already, and is kept as a .bak. To add to an earlier mod, name it "
                  "with --overlay too, and add --in-place.",
                  replaced);
    return replaced != NULL;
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
    output.keeps_backups =
        !one_file && !in_place && !mod->is_whole && replaces_a_mod(app, path, mod);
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
