#include "commands.h"

static bool read_size(cli *app, double *size)
{
    const char *text = cli_value(app, "size");
    if (!text || strcmp(text, "small") == 0)
        return true;
    *size = 1;
    return strcmp(text, "retail") == 0 || cli_numbers(app, "size", size, 1);
}

static bool run(cli *app)
{
    wk_sample_options options = {.game = cli_value(app, "game"),
                                 .platform = cli_value(app, "platform")};
    const char *path = app->operands[0];
    if (!cli_whole_number(app, "seed", 0, UINT64_MAX, &options.seed) ||
        !read_size(app, &options.size) ||
        (!cli_value(app, "force") && !cli_require_empty(app->ctx, path)))
        return false;

    cli_output output;
    cli_output_start(&output, &app->inputs, path);
    if (!cli_output_finish(&output, wk_sample(app->ctx, &options, &output.sink)))
        return false;
    cli_print_written(app, &output);
    return true;
}

const cli_command cli_sample = {
    .name = "sample",
    .usage = "DIR",
    .summary = "write an invented world for each game",
    .example = "worldkit sample demo --game paradise --seed 7",
    .operand_count = 1,
    .options =
        (const cli_option[]){
            {.name = "game", .value = "GAME", .help = "only paradise, burnout3 or sims3"},
            {.name = "platform", .value = "NAME", .help = "of that game, such as ps3 or xbox"},
            {.name = "seed", .value = "N", .help = "each seed gives another world (default: 0)"},
            {.name = "size",
             .value = "SIZE",
             .help = "small (the default), retail, or a multiple of retail such as 0.5"},
            {.name = "force", .help = "write into a folder that is not empty"},
            {0},
        },
    .run = run,
    .reads_no_world = true,
};
