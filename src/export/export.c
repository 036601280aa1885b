/* From a world and the options to the writer that they ask for. */
#include "worldkit/export.h"

#include "base/files.h"
#include "base/findings.h"
#include "base/parallel.h"
#include "base/text.h"
#include "base/vector.h"
#include "export/model.h"
#include "export/png.h"
#include "export/town.h"
#include "export/world_map.h"

#include <inttypes.h>

static const char *const extensions[] = {
    [WK_EXPORT_GLB] = ".glb", [WK_EXPORT_GLTF] = ".gltf", [WK_EXPORT_OBJ] = ".obj",
    [WK_EXPORT_SVG] = ".svg", [WK_EXPORT_PNG] = ".png",   [WK_EXPORT_GRAPHML] = ".graphml",
};

static const wk_rule nothing_selected = {WK_WARNING, "export_empty", "The export shows nothing.",
                                         "Choose other layers, units or another region."};

typedef struct export_job {
    wk_export_options options;
    const wk_output *output;
    wk_context in_source; /* for messages about the input; its memory lasts for the whole job */
    size_t first_finding;
    wk_image_folder images;
    wk_export_summary summary;
} export_job;

bool wk_export_format_of(wk_context *ctx, const char *name, wk_export_format *format)
{
    wk_buffer known = {.ctx = ctx};
    for (size_t i = 0; i < WK_COUNT(extensions); i++) {
        *format = (wk_export_format)i;
        if (wk_ends_with_nocase(name, extensions[i]))
            return true;
        wk_put_format(&known, " %s", extensions[i]);
    }
    const char *list = wk_buffer_text(&known);
    return list &&
           wk_fail(ctx, WK_BAD_REQUEST,
                   "%s: the extension chooses the format, and must be one of%s.", name, list);
}

static bool is_map(wk_export_format format)
{
    return format == WK_EXPORT_SVG || format == WK_EXPORT_PNG;
}

static bool is_model(wk_export_format format)
{
    return format == WK_EXPORT_GLB || format == WK_EXPORT_GLTF || format == WK_EXPORT_OBJ;
}

static bool check_options(wk_context *ctx, const wk_export_options *options)
{
    const uint32_t width = options->width;
    if ((size_t)options->format >= WK_COUNT(extensions))
        return wk_fail(ctx, WK_BAD_REQUEST, "there is no export format %d.", (int)options->format);
    if (!is_model(options->format) && (options->per_unit || options->recentre))
        return wk_fail(ctx, WK_BAD_REQUEST, "%s is for models: .glb, .gltf and .obj.",
                       options->per_unit ? "a file for each unit" : "recentring");
    if (options->route_point_count > 0 && !is_map(options->format))
        return wk_fail(ctx, WK_BAD_REQUEST, "a route is drawn on a map: .png or .svg.");
    if (width && !is_map(options->format))
        return wk_fail(ctx, WK_BAD_REQUEST, "a width is for maps: .png and .svg.");
    if (width && (width < WK_LEAST_MAP_WIDTH || width > WK_MOST_MAP_WIDTH))
        return wk_fail(ctx, WK_BAD_REQUEST, "a map is %d to %d pixels wide, not %" PRIu32 ".",
                       WK_LEAST_MAP_WIDTH, WK_MOST_MAP_WIDTH, width);
    return true;
}

/* The main file may have any name that its system allows; those beside it must suit all systems. */
static const char *portable_stem(wk_context *ctx, const char *name)
{
    const char *sample = wk_sprintf(ctx, "%s.bin", name);
    if (!sample || (wk_is_safe_path(sample) && !strchr(name, '/')))
        return name;
    wk_buffer stem = {.ctx = ctx};
    wk_put_identifier(&stem, name, strlen(name));
    wk_put_text(&stem, "_");
    return wk_buffer_text(&stem);
}

static bool start_job(wk_context *ctx, export_job *job, const wk_export_options *options,
                      const wk_output *output)
{
    *job = (export_job){options ? *options : (wk_export_options){0}, output,
                        .summary.bounds = WK_EMPTY_BOX};
    job->first_finding = wk_finding_count(ctx);
    job->in_source = wk_in_file(ctx, job->options.source);
    const char *stem = portable_stem(ctx, job->options.name ? job->options.name : "world");
    job->options.name = stem;
    job->images = (wk_image_folder){&job->in_source, output,
                                    .name = stem ? wk_sprintf(ctx, "%s_textures", stem) : NULL};
    return wk_ok(ctx) && check_options(ctx, &job->options);
}

/* An empty result is worth a warning; but if damage has left nothing, the job was not done. */
static bool finish_job(wk_context *ctx, export_job *job, wk_export_summary *summary)
{
    job->summary.images += job->images.file_count;
    if (summary)
        *summary = job->summary;
    if (job->summary.objects > 0)
        return true;
    const wk_finding *damage = wk_error_since(ctx, job->first_finding);
    if (damage)
        return wk_fail(ctx, WK_DAMAGED, "%s Nothing is left to export.", damage->message);
    wk_report(&job->in_source, &nothing_selected, "there is nothing to export in this selection.");
    return wk_ok(ctx);
}

/* Models */

static void add_up(wk_export_summary *total, const wk_export_summary *part)
{
    total->layers |= part->layers;
    total->objects += part->objects;
    total->triangles += part->triangles;
    total->lines += part->lines;
    total->points += part->points;
    total->images += part->images;
    total->bounds = wk_box_union(total->bounds, part->bounds);
}

/* `stem` is NULL for the main file. */
static bool write_model(wk_context *ctx, export_job *job, const wk_scene *scene, const char *stem)
{
    const wk_export_options *options = &job->options;
    wk_model model = {.options = options,
                      .output = job->output,
                      .file =
                          stem ? wk_sprintf(ctx, "%s%s", stem, extensions[options->format]) : NULL,
                      .stem = stem ? stem : options->name,
                      .images = &job->images};
    wk_context in_source = wk_in_file(ctx, options->source);
    if (!wk_survey_scene(&in_source, scene, &model.survey))
        return false;
    wk_export_summary *summary = &model.survey.summary;
    if (options->recentre) {
        const wk_vec3 centre = wk_box_centre(summary->bounds);
        summary->offset = (wk_point){roundf(centre.x), roundf(centre.z)};
    }
    const bool ok = (options->format == WK_EXPORT_OBJ ? wk_write_obj : wk_write_gltf)(ctx, &model);
    add_up(&job->summary, summary);
    if (!stem)
        job->summary.offset = summary->offset;
    return ok;
}

static bool write_unit(wk_context *ctx, export_job *job, wk_world *world, int64_t unit)
{
    wk_selection selection = job->options.selection;
    if (unit == WK_NO_UNIT && selection.unit_count > 0) {
        selection.layers &= WK_LAYER_ZONES; /* all else that is common was not asked for */
    } else {
        selection.layers &= unit == WK_NO_UNIT ? ~0U : ~(unsigned)WK_LAYER_ZONES;
        selection.units = &unit;
        selection.unit_count = 1;
    }
    if (selection.layers == 0)
        return true;

    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    scratch.options.progress = NULL;
    const char *name = job->options.name;
    const char *stem = unit == WK_NO_UNIT ? wk_sprintf(&scratch, "%s_common", name)
                                          : wk_sprintf(&scratch, "%s_unit%" PRId64, name, unit);
    wk_scene scene;
    const bool ok = stem && wk_read_scene(&scratch, world, &selection, &scene) &&
                    (scene.node_count == 0 || write_model(&scratch, job, &scene, stem));
    wk_arena_release(&arena);
    return ok;
}

static bool repeats(const wk_finding *finding, const wk_finding *earlier, bool by_code)
{
    if (by_code && finding->severity != WK_ERROR)
        return strcmp(finding->code, earlier->code) == 0;
    return strncmp(finding->message, earlier->message, strlen(finding->message)) == 0;
}

/* Units are read one by one, so each tells again of a damaged part that they share, and has its
 * own warning of what a partial dump lacks. */
static bool is_news(wk_context *lasting, wk_finding *finding, wk_finding *kept, size_t kept_count,
                    void *by_code)
{
    static const char more[] = " The like goes for other units.";
    for (wk_finding *earlier = kept; earlier < kept + kept_count; earlier++) {
        if (!repeats(finding, earlier, *(const bool *)by_code))
            continue;
        if (earlier->severity != WK_ERROR && !wk_ends_with_nocase(earlier->message, more)) {
            const char *message = wk_sprintf(lasting, "%s%s", earlier->message, more);
            earlier->message = message ? message : earlier->message;
        }
        return false;
    }
    return true;
}

static void merge_findings(wk_context *ctx, size_t first, bool by_code)
{
    if (wk_ok(ctx))
        wk_sift_findings(ctx, first, is_news, &by_code);
}

static bool write_units(wk_context *ctx, export_job *job, wk_world *world)
{
    const wk_selection *selection = &job->options.selection;
    size_t count = selection->unit_count;
    const int64_t *units = count ? selection->units : wk_units(world, &count);
    if (count == 0)
        return wk_fail(&job->in_source, WK_BAD_REQUEST,
                       "there are no units here to write a file for.");
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        wk_progress(ctx, "units", i, count);
        ok = write_unit(ctx, job, world, units[i]);
    }
    wk_progress(ctx, "units", count, count);
    merge_findings(ctx, job->first_finding, true);
    ok = ok && write_unit(ctx, job, world, WK_NO_UNIT);
    merge_findings(ctx, job->first_finding, false);
    return ok && wk_ok(ctx);
}

/* Maps */

static bool write_drawing(wk_context *ctx, export_job *job, const wk_drawing *drawing)
{
    wk_pixels pixels;
    wk_bytes file;
    const bool ok = job->options.format == WK_EXPORT_SVG
                        ? wk_drawing_to_svg(ctx, drawing, &file)
                        : wk_drawing_to_pixels(&job->in_source, drawing, &pixels) &&
                              wk_encode_png(ctx, &pixels, &file);
    return ok && wk_write_file(ctx, job->output, NULL, file);
}

static bool write_map(wk_context *ctx, export_job *job, const wk_scene *scene,
                      const wk_zones *zones)
{
    wk_survey survey;
    wk_map map;
    if (!wk_survey_scene(&job->in_source, scene, &survey) ||
        !wk_draw_world(&job->in_source, &survey, zones, &job->options, &map))
        return false;
    job->summary = survey.summary;
    return write_drawing(ctx, job, &map.drawing);
}

/* On a map, zones are polygons with ids rather than meshes. */
static bool map_world(wk_context *ctx, export_job *job, wk_world *world)
{
    wk_selection geometry = job->options.selection;
    const bool has_zones = geometry.layers & WK_LAYER_ZONES;
    geometry.layers &= ~(unsigned)WK_LAYER_ZONES;
    wk_scene scene = {0};
    wk_zones zones;
    return (!has_zones || wk_read_zones(ctx, world, &zones)) &&
           ((has_zones && !geometry.layers) || wk_read_scene(ctx, world, &geometry, &scene)) &&
           write_map(ctx, job, &scene, has_zones ? &zones : NULL);
}

static bool map_town(wk_context *ctx, export_job *job, wk_world *world)
{
    wk_map map;
    return wk_draw_town(ctx, world, &job->options, &map, &job->summary) &&
           write_drawing(ctx, job, &map.drawing);
}

/* Whether the selection is of a town, and has nothing that a town lacks. */
static bool selects_town(const wk_world *world, const wk_selection *selection)
{
    return selection->layers & (WK_LAYER_ROUTING | WK_LAYER_TERRAIN) &&
           (selection->layers & ~wk_layers(world)) == 0 && selection->unit_count == 0;
}

static bool export_world(wk_context *ctx, export_job *job, wk_world *world)
{
    wk_selection *selection = &job->options.selection;
    const wk_selection as_given = *selection;
    if (selection->layers == 0)
        selection->layers = wk_default_layers(world);
    if (job->options.format == WK_EXPORT_GRAPHML)
        return wk_write_graphml(ctx, world, &job->options, job->output, &job->summary);
    if (is_map(job->options.format))
        return (selects_town(world, selection) ? map_town : map_world)(ctx, job, world);
    if (job->options.per_unit)
        return write_units(ctx, job, world);
    wk_scene scene;
    return wk_read_scene(ctx, world, &as_given, &scene) && write_model(ctx, job, &scene, NULL);
}

bool wk_export(wk_context *ctx, wk_world *world, const wk_export_options *options,
               const wk_output *output, wk_export_summary *summary)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    export_job job;
    const bool ok = start_job(&scratch, &job, options, output) &&
                    export_world(&scratch, &job, world) && finish_job(&scratch, &job, summary);
    wk_arena_release(&arena);
    return ok;
}

bool wk_export_scene(wk_context *ctx, const wk_scene *scene, const wk_export_options *options,
                     const wk_output *output, wk_export_summary *summary)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    export_job job;
    bool ok = start_job(&scratch, &job, options, output);
    job.options.selection = (wk_selection){0};
    if (job.options.format == WK_EXPORT_GRAPHML)
        ok = wk_fail(ctx, WK_BAD_REQUEST, "GraphML is made from a world's graph, not a scene.");
    ok = ok &&
         (is_map(job.options.format) ? write_map(&scratch, &job, scene, NULL)
                                     : write_model(&scratch, &job, scene, NULL)) &&
         finish_job(&scratch, &job, summary);
    wk_arena_release(&arena);
    return ok;
}

bool wk_export_textures(wk_context *ctx, wk_world *world, const wk_output *output, size_t *count)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(ctx, &arena);
    wk_image_folder folder = {&scratch, output, .name = ""};
    wk_scene scene;
    const bool ok =
        wk_read_textures(&scratch, world, &scene) && wk_write_images(&scratch, &scene, &folder);
    wk_arena_release(&arena);
    *count = folder.file_count;
    return ok;
}
