/* A whole city to GLB, against the floor of the work that no exporter can avoid. */
#include "base/files.h"
#include "bench.h"
#include "export/png.h"
#include "input.h"
#include "worldkit/bundle.h"

typedef struct floor_work {
    bench *run;
    const wk_input *input;
    wk_scene scene;
    bool encodes;
    wk_bytes result;
} floor_work;

static bool inflate_bundles(wk_context *ctx, void *user)
{
    const floor_work *work = user;
    wk_listing listing;
    if (!wk_list_folder(ctx, work->input, "", &listing))
        return false;
    for (size_t i = 0; i < listing.file_count && wk_ok(ctx); i++) {
        wk_arena arena;
        wk_context scratch = wk_scratch(ctx, &arena);
        wk_bundle bundle;
        if (strcmp(listing.files[i].name, "WORLDCOL.BIN") != 0 && /* collision is not exported */
            wk_open_bundle(&scratch, &listing.files[i], &bundle))
            wk_read_resources(&scratch, &bundle);
        wk_arena_release(&arena);
    }
    return wk_ok(ctx);
}

static bool convert_images(wk_context *ctx, void *user)
{
    const floor_work *work = user;
    for (size_t i = 0; i < work->scene.image_count && wk_ok(ctx); i++) {
        const wk_image *image = &work->scene.images[i];
        wk_arena arena;
        wk_context scratch = wk_scratch(ctx, &arena);
        wk_pixels pixels;
        wk_bytes png;
        if (image->decode(&scratch, image->source, &pixels) && work->encodes)
            wk_encode_png(&scratch, &pixels, &png);
        wk_arena_release(&arena);
    }
    return wk_ok(ctx);
}

static bool write_result(wk_context *ctx, void *user)
{
    const floor_work *work = user;
    bench_write(work->run, "floor.glb", work->result);
    return wk_ok(ctx);
}

/* The pixels of a city do not fit in memory, so encoding is timed with decoding and without. */
static bench_timing time_floor(bench *run, const char *city, const char *result)
{
    cli_inputs inputs = {.ctx = run->ctx};
    floor_work work = {run, cli_open_input(&inputs, city, CLI_NAMED),
                       .result = bench_read(run, result)};
    wk_world *world = bench_open(run, city);
    if (!world || !wk_read_scene(run->ctx, world, NULL, &work.scene))
        return (bench_timing){0};
    double seconds = bench_call(run, 1, inflate_bundles, &work).cpu_seconds;
    seconds += bench_call(run, 1, write_result, &work).cpu_seconds;
    seconds -= bench_call(run, 1, convert_images, &work).cpu_seconds;
    work.encodes = true;
    seconds += bench_call(run, 1, convert_images, &work).cpu_seconds;
    return (bench_timing){.seconds = seconds, .cpu_seconds = seconds};
}

static bench_timing time_export(bench *run, const char *city, const char *result, unsigned threads)
{
    return bench_process(run,
                         BENCH_WORDS(BENCH_COMMAND, "export", city, "-o", result, "--threads",
                                     wk_sprintf(run->ctx, "%u", threads)),
                         NULL);
}

void bench_export(bench *run)
{
    const char *result = bench_path(run, "city.glb"), *input = "sample city, retail size";
    const char *city = bench_sample(run, "paradise", 1);
    if (!wk_ok(run->ctx))
        return;
    const bench_timing shared = time_export(run, city, result, 2);
    const bench_timing alone = time_export(run, city, result, 1);
    const bench_row rows[] = {
        {"export to GLB", input, alone, "its floor", time_floor(run, city, result), 2,
         .is_floor = true},
        {"export to GLB", input, shared, "one thread", alone, 1.7, .threads = 2},
    };
    for (size_t i = 0; i < WK_COUNT(rows); i++)
        bench_report(run, &rows[i]);
}
