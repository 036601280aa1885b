#include "base/files.h"
#include "base/findings.h"
#include "base/text.h"
#include "changes.h"
#include "commands.h"

/* A file with only those companions that the other side's file has too. What lies beside just one
 * of them was not asked about, and would show as changes in both. */
typedef struct paired_file {
    wk_input input;
    wk_context *ctx;
    const wk_input *own, *other;
} paired_file;

static const char *list_shared(void *user, const char *folder, wk_listing *listing)
{
    const paired_file *pair = user;
    wk_listing others;
    const char *cause = pair->own->list(pair->own->user, folder, listing);
    if (!cause)
        cause = pair->other->list(pair->other->user, folder, &others);
    if (cause)
        return cause;
    wk_file *sorted = wk_copy(pair->ctx, others.files, others.file_count, sizeof *sorted);
    wk_file *shared = wk_alloc(pair->ctx, listing->file_count, sizeof *shared);
    if (!sorted || !shared)
        return "out of memory";
    wk_sort_files(sorted, others.file_count);
    others.files = sorted;
    size_t count = 0;
    for (size_t i = 0; i < listing->file_count; i++) {
        const char *name = listing->files[i].name;
        if (wk_find_file(&others, name) || wk_compare_nocase(name, pair->own->file->name) == 0)
            shared[count++] = listing->files[i];
    }
    listing->files = shared;
    listing->file_count = count;
    return NULL;
}

static wk_world *open_side(wk_context *ctx, const wk_input *own, const wk_input *other)
{
    if (!own->file || !other->file)
        return wk_open(ctx, own);
    paired_file *pair = wk_alloc(ctx, 1, sizeof *pair);
    if (!pair)
        return NULL;
    *pair = (paired_file){*own, ctx, own, other};
    pair->input.list = list_shared;
    pair->input.user = pair;
    return wk_open(ctx, &pair->input);
}

/* A mod lacks at least as many of the game's files as it has. */
static void hint_if_mod(cli *app, wk_world *after, const wk_changes *changes)
{
    static const wk_rule looks_like_mod = {WK_WARNING, "looks_like_mod",
                                           "All the other files count as removed.",
                                           "Name the mod with --overlay."};
    const size_t removed = cli_count_changes(changes, "file_removed");
    wk_world_sources sources;
    if (removed == 0 || cli_value(app, "overlay") || !wk_read_sources(app->ctx, after, &sources) ||
        removed < sources.count)
        return;
    const char *game = app->operands[0], *mod = app->operands[1];
    wk_report(app->ctx, &looks_like_mod,
              "%s lacks %zu of the world's files. If it is a mod, see what it does with: worldkit "
              "diff \"%s\" \"%s\" --overlay \"%s\"",
              mod, removed, game, game, mod);
}

static bool run(cli *app)
{
    double tolerance = 0;
    if (cli_value(app, "tolerance") && !cli_numbers(app, "tolerance", &tolerance, 1))
        return false;
    if (tolerance < 0)
        return wk_fail(app->ctx, WK_BAD_REQUEST, "--tolerance: a length cannot be negative.");
    const wk_input *first = cli_open_input(&app->inputs, app->operands[0], CLI_SEARCHED);
    const wk_input *second = first ? cli_open_overlaid(app, app->operands[1]) : NULL;
    wk_world *before = second ? open_side(app->ctx, first, second) : NULL;
    wk_world *after = before ? open_side(app->ctx, second, first) : NULL;
    wk_changes changes;
    if (!after || !wk_diff(app->ctx, before, after, &(wk_diff_options){(float)tolerance}, &changes))
        return false;
    app->exit_1 = changes.count > 0;
    hint_if_mod(app, after, &changes);
    if (!wk_ok(app->ctx))
        return false;

    if (app->wants_json) {
        wk_json_object(&app->json, NULL, WK_JSON_LINES);
        wk_json_bool(&app->json, "across_platforms", changes.across_platforms);
        cli_print_changes(app, &changes);
        wk_json_end(&app->json);
        return true;
    }
    cli_print_changes(app, &changes);
    cli_print(app, "%s change%s.%s\n", changes.count ? cli_grouped(app, changes.count) : "No",
              changes.count > 1 ? "s" : "",
              changes.across_platforms
                  ? " The platforms differ, so what only one of them can read was not compared."
                  : "");
    return true;
}

const cli_command cli_diff = {
    .name = "diff",
    .usage = "BEFORE AFTER",
    .summary = "what changed between two worlds, in the game's terms",
    .example = "worldkit diff \"Burnout Paradise\" \"Burnout Paradise, modded\"",
    .operand_count = 2,
    .options =
        (const cli_option[]){
            {.name = "tolerance", .value = "METRES", .help = "smaller moves are none; 0.001"},
            {0},
        },
    .run = run,
};
