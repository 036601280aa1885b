#include "base/wording.h"
#include "changes.h"
#include "commands.h"
#include "mod.h"
#include "selection.h"

#include <inttypes.h>

enum {
    MOST_LISTED = 40,
    MOST_RAYS = 1 << 24
};

static bool read_options(cli *app, wk_world *world, wk_bake_options *options)
{
    double distance = 0;
    uint64_t rays = 0;
    if (cli_value(app, "distance") && cli_numbers(app, "distance", &distance, 1) && distance < 1)
        return wk_fail(app->ctx, WK_BAD_REQUEST, "--distance: expected at least 1 metre.");
    if (!wk_ok(app->ctx) || !cli_whole_number(app, "rays", 1, MOST_RAYS, &rays))
        return false;
    *options = (wk_bake_options){(float)distance, (unsigned)rays,
                                 .prune = cli_value(app, "prune") != NULL};
    wk_selection chosen = {0};
    if (!cli_read_units(app, world, "zone", &chosen))
        return false;
    options->zones = (const uint64_t *)chosen.units;
    options->zone_count = chosen.unit_count;
    return true;
}

static void put_peak(wk_json *json, const char *key, const wk_load_peak *peak)
{
    wk_json_object(json, key, WK_JSON_ROW);
    wk_json_uint(json, "zone", peak->zone);
    wk_json_uint(json, "units", peak->unit_count);
    wk_json_uint(json, "bytes", peak->bytes);
    wk_json_end(json);
}

static void print_peak(cli *app, const char *when, const wk_load_peak *peak)
{
    cli_print(app, "Streaming peak %s: %zu unit%s", when, peak->unit_count,
              wk_plural(peak->unit_count));
    if (peak->bytes > 0)
        cli_print(app, ", %s", cli_size(app, peak->bytes));
    cli_print(app, ", in zone %" PRIu64 ".\n", peak->zone);
}

static void print_text(cli *app, const wk_baking *baking)
{
    wk_changes first = baking->changes;
    first.count = first.count < MOST_LISTED ? first.count : MOST_LISTED;
    cli_print_changes(app, &first);
    if (first.count < baking->changes.count)
        cli_print(app, "and %s more, which --json lists\n",
                  cli_grouped(app, baking->changes.count - first.count));
    cli_print(app, "Links: %s added, %s changed, %s dropped.\n",
              cli_grouped(app, cli_count_changes(&baking->changes, "link_added")),
              cli_grouped(app, cli_count_changes(&baking->changes, "link_changed")),
              cli_grouped(app, cli_count_changes(&baking->changes, "link_removed")));
    print_peak(app, "before", &baking->peak_before);
    print_peak(app, "after", &baking->peak_after);
}

static bool run(cli *app)
{
    wk_bake_options options;
    wk_world *world = cli_require_destination(app) ? cli_open_world(app, 0) : NULL;
    wk_baking baking;
    if (!world || !read_options(app, world, &options) ||
        !wk_bake(app->ctx, world, &options, &baking))
        return false;
    if (!app->wants_json) {
        print_text(app, &baking);
        return cli_save_mod(app, world, app->operands[0], &baking.mod);
    }
    wk_json_object(&app->json, NULL, WK_JSON_LINES);
    const bool ok = cli_save_mod(app, world, app->operands[0], &baking.mod);
    put_peak(&app->json, "peak_before", &baking.peak_before);
    put_peak(&app->json, "peak_after", &baking.peak_after);
    cli_print_changes(app, &baking.changes);
    wk_json_end(&app->json);
    return ok;
}

const cli_command cli_bake = {
    .name = "bake",
    .usage = "INPUT -o OUT",
    .summary = "work out the links between Paradise's zones from the geometry",
    .example = "worldkit bake \"/games/Burnout Paradise\" --zone 7 -o mod",
    .operand_count = 1,
    .options =
        (const cli_option[]){
            {.name = "zone",
             .value = "IDS",
             .help = "only the links from and to these, as in 7,12-20",
             .repeatable = true},
            {.name = "distance", .value = "METRES", .help = "how far one sees (default: 600)"},
            {.name = "rays",
             .value = "N",
             .help = "before a unit counts as hidden (default: 4096)"},
            {.name = "prune", .help = "also drop the links that are not needed"},
            {.name = "output", .value = "OUT", .help = CLI_MOD_OUTPUT_HELP, .letter = 'o'},
            {.name = "in-place", .help = CLI_MOD_IN_PLACE_HELP},
            {0},
        },
    .run = run,
};
