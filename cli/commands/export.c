#include "base/number.h"
#include "base/vector.h"
#include "base/wording.h"
#include "commands.h"
#include "export/info_json.h"
#include "selection.h"

enum {
    BLENDER_CLIP = 1000 /* metres; its view shows nothing farther until that is changed */
};

static bool read_region(cli *app, wk_selection *selection)
{
    double corners[4];
    selection->has_region = cli_value(app, "region") != NULL;
    if (!selection->has_region || !cli_numbers(app, "region", corners, 4))
        return wk_ok(app->ctx);
    selection->region_min =
        (wk_point){(float)fmin(corners[0], corners[2]), (float)fmin(corners[1], corners[3])};
    selection->region_max =
        (wk_point){(float)fmax(corners[0], corners[2]), (float)fmax(corners[1], corners[3])};
    return true;
}

static bool read_options(cli *app, const char *path, wk_export_options *options)
{
    uint64_t lod = 0, width = 0;
    if (!wk_export_format_of(app->ctx, path, &options->format) ||
        !cli_read_layers(app, ~0U, &options->selection.layers) ||
        !read_region(app, &options->selection) || !cli_whole_number(app, "lod", 0, 255, &lod) ||
        !cli_whole_number(app, "width", WK_LEAST_MAP_WIDTH, WK_MOST_MAP_WIDTH, &width))
        return false;
    const char *name = cli_base_name(path);
    options->name = wk_sprintf(app->ctx, "%.*s", (int)(strrchr(name, '.') - name), name);
    options->source = cli_last_name(app->ctx, app->operands[0]);
    options->selection.lod = (unsigned)lod;
    options->width = (uint32_t)width;
    options->recentre = cli_value(app, "recentre") || cli_value(app, "recenter");
    options->per_unit = cli_value(app, "per-unit") != NULL;
    return wk_ok(app->ctx);
}

typedef struct result {
    const char *path, *texture_folder; /* either may be NULL */
    wk_export_options options;
    wk_export_summary summary;
    size_t file_count, texture_count; /* the second is not part of the first */
    uint64_t bytes, texture_bytes;
} result;

static void print_json(cli *app, const result *r)
{
    wk_json *json = &app->json;
    const wk_export_summary *summary = &r->summary;
    wk_json_object(json, NULL, WK_JSON_LINES);
    wk_json_string(json, "output", r->path);
    wk_json_uint(json, "files", r->file_count + r->texture_count);
    wk_json_uint(json, "bytes", r->bytes + r->texture_bytes);
    wk_json_layers(json, "layers", summary->layers);
    wk_json_uint(json, "objects", summary->objects);
    wk_json_uint(json, "triangles", summary->triangles);
    wk_json_uint(json, "lines", summary->lines);
    wk_json_uint(json, "points", summary->points);
    wk_json_uint(json, "images", summary->images);
    if (summary->objects > 0) {
        wk_json_vec3(json, "min", summary->bounds.min);
        wk_json_vec3(json, "max", summary->bounds.max);
    }
    if (r->options.recentre && !r->options.per_unit)
        wk_json_vec3(json, "offset", (wk_vec3){summary->offset.x, 0, summary->offset.z});
    if (r->texture_folder)
        wk_json_uint(json, "textures", r->texture_count);
    wk_json_end(json);
}

static void print_count(cli *app, const char *before, uint64_t count, const char *noun)
{
    if (count > 0)
        cli_print(app, "%s%s %s%s", before, cli_grouped(app, count), noun, wk_plural(count));
}

static void print_bounds(cli *app, const result *r)
{
    const wk_box box = r->summary.bounds;
    cli_print(app, "  bounds    X %.1f to %.1f, Y %.1f to %.1f, Z %.1f to %.1f\n", box.min.x,
              box.max.x, box.min.y, box.max.y, box.min.z, box.max.z);
    const wk_point offset = r->summary.offset;
    if (r->options.recentre && !r->options.per_unit)
        cli_print(app, "  origin    at X %.0f, Z %.0f of the world\n", offset.x, offset.z);
    const float farthest = wk_maxf(wk_maxf(offset.x - box.min.x, box.max.x - offset.x),
                                   wk_maxf(offset.z - box.min.z, box.max.z - offset.z));
    if (r->options.format <= WK_EXPORT_OBJ && !r->options.per_unit && farthest > BLENDER_CLIP)
        cli_print(app, "Blender's view ends at 1 km: raise View > Clip End%s.\n",
                  r->options.recentre ? "" : ", or export a part with --recentre");
}

static void print_export(cli *app, const result *r)
{
    const wk_export_summary *summary = &r->summary;
    if (r->options.per_unit) {
        const char *extension = strrchr(r->path, '.');
        cli_print(app, "Wrote %.*s%s_*%s", (int)(cli_base_name(r->path) - r->path), r->path,
                  r->options.name, extension);
        print_count(app, ", in all ", r->file_count, "file");
    } else {
        cli_print(app, "Wrote %s", r->path);
        print_count(app, " and, beside it, ", r->file_count - 1, "file");
    }
    cli_print(app, ": %s.\n", cli_size(app, r->bytes));
    if (summary->objects == 0)
        return;
    for (unsigned rest = summary->layers; rest; rest &= rest - 1)
        cli_print(app, "%s%s", rest == summary->layers ? "  layers    " : ", ",
                  wk_layer_name((wk_layer)(rest & -rest)));
    cli_print(app, "\n");
    print_count(app, "  content   ", summary->objects, "object");
    print_count(app, ", ", summary->triangles, "triangle");
    print_count(app, ", ", summary->lines, "line");
    print_count(app, ", ", summary->points, "point");
    print_count(app, ", ", summary->images, "texture");
    cli_print(app, "\n");
    print_bounds(app, r);
}

static void print_text(cli *app, const result *r)
{
    if (r->path)
        print_export(app, r);
    if (r->texture_count > 0) {
        print_count(app, "Wrote ", r->texture_count, "texture");
        cli_print(app, " into %s: %s.\n", r->texture_folder, cli_size(app, r->texture_bytes));
    } else if (r->texture_folder) {
        cli_print(app, "There are no textures to write into %s.\n", r->texture_folder);
    }
}

/* One output for both jobs, so that if either fails nothing is left. */
static bool write_files(cli *app, wk_world *world, result *r)
{
    cli_output output;
    cli_output_start(&output, &app->inputs, r->path ? r->path : r->texture_folder);
    bool ok = wk_ok(app->ctx);
    if (ok && r->path) {
        output.folder = cli_folder_of(app->ctx, r->path);
        ok = output.folder && wk_export(app->ctx, world, &r->options, &output.sink, &r->summary);
        r->file_count = output.file_count;
        r->bytes = output.bytes;
    }
    if (ok && r->texture_folder) {
        output.folder = r->texture_folder;
        ok = wk_export_textures(app->ctx, world, &output.sink, &r->texture_count);
        r->texture_bytes = output.bytes - r->bytes;
    }
    return cli_output_finish(&output, ok);
}

/* Without -o, an option that shapes the export would be passed over in silence. */
static bool only_textures(cli *app)
{
    for (const cli_option *option = cli_export.options; option->name; option++)
        if (cli_value(app, option->name) && strcmp(option->name, "textures") != 0)
            return wk_fail(app->ctx, WK_BAD_REQUEST,
                           "--%s needs -o: --textures writes every texture of the world.",
                           option->name);
    return true;
}

static bool run(cli *app)
{
    result r = {.texture_folder = cli_value(app, "textures")};
    r.path = r.texture_folder ? cli_value(app, "output") : cli_required(app, "output");
    if (!wk_ok(app->ctx) || !(r.path ? read_options(app, r.path, &r.options) : only_textures(app)))
        return false;
    wk_world *world = cli_open_world(app, 0);
    if (!world || !cli_read_units(app, world, "unit", &r.options.selection) ||
        !write_files(app, world, &r))
        return false;
    (app->wants_json ? print_json : print_text)(app, &r);
    return true;
}

const cli_command cli_export = {
    .name = "export",
    .usage = "INPUT -o OUT",
    .summary = "write a model, a map or the textures in open formats",
    .example = "worldkit export \"Burnout Paradise\" -o city.glb",
    .operand_count = 1,
    .options =
        (const cli_option[]){
            {.name = "output",
             .value = "OUT",
             .help = "a model (.glb, .gltf, .obj), a map (.png, .svg) or a .graphml",
             .letter = 'o'},
            {.name = "layer",
             .value = "NAME",
             .help = "render, lod, props, backdrop, collision, zones, routing or terrain",
             .repeatable = true},
            {.name = "unit",
             .value = "IDS",
             .help = "only these, as in 7,12-20; on zones, marks what they load",
             .repeatable = true},
            {.name = "region", .value = "X0,Z0,X1,Z1", .help = "only what reaches into this area"},
            {.name = "lod", .value = "N", .help = "the level of detail (default: 0, the finest)"},
            {.name = "recentre", .help = "move the middle of a model to the origin"},
            {.name = "recenter", .help = "the same"},
            {.name = "per-unit", .help = "a model for each unit, named after OUT"},
            {.name = "width", .value = "PIXELS", .help = "of a map (default: 2000)"},
            {.name = "textures",
             .value = "DIR",
             .help = "write every texture as a PNG; needs no -o"},
            {0},
        },
    .run = run,
};
