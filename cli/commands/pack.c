#include "base/findings.h"
#include "base/wording.h"
#include "commands.h"

/* Only a warning: what was unpacked with a fault must come back with it. */
static void warn_of_errors(cli *app, const char *path)
{
    static const wk_rule faulty = {WK_WARNING, "result_has_errors", "The game may crash on it.",
                                   "Correct them, and pack again."};
    cli_inputs written = {.ctx = wk_context_child(app->ctx)};
    const wk_input *input = written.ctx ? cli_open_input(&written, path, CLI_SEARCHED) : NULL;
    size_t count = 0, errors = 0;
    const wk_finding *findings =
        input && wk_check(written.ctx, input) ? wk_findings(written.ctx, &count) : NULL;
    const char *first = NULL;
    for (size_t i = 0; i < count; i++)
        if (findings[i].severity == WK_ERROR && errors++ == 0)
            first = findings[i].message;
    if (first)
        wk_report(app->ctx, &faulty, "`worldkit check` finds %zu error%s in the result, first: %s",
                  errors, wk_plural(errors), first);
    wk_context_free(written.ctx);
}

static bool run(cli *app)
{
    const char *path = cli_required(app, "output");
    const wk_input *folder =
        path ? cli_open_input(&app->inputs, app->operands[0], CLI_NAMED) : NULL;
    if (!folder)
        return false;

    const wk_pack_options options = {.recompress = cli_value(app, "recompress") != NULL};
    cli_output output;
    cli_output_start(&output, &app->inputs, path);
    output.in_place = cli_value(app, "in-place") != NULL;
    if (!cli_output_finish(&output, wk_pack(app->ctx, folder, &options, &output.sink)))
        return false;
    warn_of_errors(app, path);
    cli_print_written(app, &output);
    return true;
}

const cli_command cli_pack = {
    .name = "pack",
    .usage = "DIR -o OUT",
    .summary = "make the game's files from an unpacked folder",
    .example = "worldkit pack pvs -o mod/PVS.BNDL",
    .operand_count = 1,
    .options =
        (const cli_option[]){
            {.name = "output",
             .value = "OUT",
             .help = "the file to write; a folder, if several files were unpacked",
             .letter = 'o'},
            {.name = "recompress", .help = "compress everything afresh, not only what was edited"},
            {.name = "in-place", .help = "keep each file that is replaced as NAME.bak"},
            {0},
        },
    .run = run,
    .reads_no_world = true,
};
