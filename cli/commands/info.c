#include "commands.h"
#include "export/info_json.h"

static void print_json(cli *app, const wk_info *info, unsigned layers)
{
    wk_json_object(&app->json, NULL, WK_JSON_LINES);
    wk_json_info(&app->json, info, layers);
    wk_json_end(&app->json);
}

static void print_text(cli *app, const wk_info *info, unsigned layers)
{
    cli_print(app, "%s: %s\n", app->operands[0], info->title);
    cli_print(app, "  %-16s %s\n", "platform", info->platform);
    for (size_t i = 0; i < info->figure_count; i++)
        cli_print(app, "  %-16s %s\n", info->figures[i].name,
                  cli_grouped(app, info->figures[i].value));
    cli_print(app, "  %-16s%s", "layers", layers ? "" : " none");
    for (unsigned layer = 1; layer <= layers; layer <<= 1)
        if (layers & layer)
            cli_print(app, " %s", wk_layer_name((wk_layer)layer));
    cli_print(app, "\n");
    if (info->remark)
        cli_print(app, "%s\n", info->remark);
}

static bool run(cli *app)
{
    wk_world *world = cli_open_world(app, 0);
    wk_info info;
    if (!world || !wk_describe(app->ctx, world, &info))
        return false;
    (app->wants_json ? print_json : print_text)(app, &info, wk_layers(world));
    return true;
}

const cli_command cli_info = {
    .name = "info",
    .usage = "INPUT",
    .summary = "say what a file or a folder is",
    .example = "worldkit info PVS.BNDL",
    .operand_count = 1,
    .run = run,
};
