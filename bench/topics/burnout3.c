/* Burnout 3 against the floors that the machine sets: there is no other reader to link or run. */
#include "base/bytes.h"
#include "base/files.h"
#include "bench.h"
#include "export/png.h"

#include <inttypes.h>

enum {
    FILE_COUNT = 2,
    MOST_MEMORY = 4 /* times the input */
};

typedef struct track_work {
    bench *run;
    const char *paths[FILE_COUNT];
    wk_file files[FILE_COUNT];
    wk_input input; /* the files, in memory */
    wk_world *world;
    wk_b3_track track;
    size_t mesh_bytes;
    wk_pixels *images;
    size_t image_count;
    wk_bytes model;
} track_work;

static const char *list_files(void *user, const char *folder, wk_listing *listing)
{
    (void)folder;
    *listing = (wk_listing){((const track_work *)user)->files, .file_count = FILE_COUNT};
    return NULL;
}

/* A high block without its padding: nearly all of that is meshes. */
static wk_bytes meshes_of(const wk_b3_unit *unit)
{
    wk_bytes block = unit->blocks[WK_B3_HIGH].stored;
    for (size_t step = 4096; step > 0; step /= 8)
        while (block.size >= step && wk_all_zero(block.data + block.size - step, step))
            block.size -= step;
    return block;
}

static bool decode_meshes(wk_context *ctx, void *user)
{
    const track_work *work = user;
    wk_scene scene;
    return wk_read_scene(ctx, work->world, &(wk_selection){.layers = WK_LAYER_RENDER}, &scene);
}

static bool copy_meshes(wk_context *ctx, void *user)
{
    const track_work *work = user;
    return wk_copy(ctx, work->files[1].data, work->mesh_bytes, 1) != NULL;
}

/* What any exporter must do: read the files, encode the PNGs and write as many bytes. */
static bool export_floor(wk_context *ctx, void *user)
{
    const track_work *work = user;
    bench own = *work->run;
    own.ctx = ctx;
    for (size_t i = 0; i < FILE_COUNT; i++)
        bench_read(&own, work->paths[i]);
    for (size_t i = 0; i < work->image_count; i++)
        wk_encode_png(ctx, &work->images[i], &(wk_bytes){0});
    bench_write(&own, "floor.glb", work->model);
    return wk_ok(ctx);
}

static bool load(bench *run, const char *folder, track_work *work)
{
    wk_context *ctx = run->ctx;
    wk_world *world = bench_open(run, folder);
    wk_scene scene;
    if (!world || !wk_b3_read_track(ctx, world, &work->track) ||
        !wk_read_scene(ctx, world, NULL, &scene))
        return false;
    const char *names[FILE_COUNT] = {work->track.static_name, work->track.streamed_name};
    for (size_t i = 0; i < FILE_COUNT; i++) {
        work->paths[i] = wk_join_path(ctx, folder, names[i]);
        work->files[i] = wk_memory_file(names[i], bench_read(run, work->paths[i]));
    }
    for (size_t i = 0; i < work->track.unit_count; i++)
        work->mesh_bytes += meshes_of(&work->track.units[i]).size;
    work->images = wk_alloc(ctx, scene.image_count, sizeof *work->images);
    for (; work->image_count < scene.image_count && wk_ok(ctx); work->image_count++) {
        const wk_image *image = &scene.images[work->image_count];
        image->decode(ctx, image->source, &work->images[work->image_count]);
    }
    work->input = (wk_input){folder, .list = list_files, .user = work};
    work->world = wk_ok(ctx) ? wk_open(ctx, &work->input) : NULL;
    return work->world && wk_read_textures(ctx, work->world, &scene);
}

static void time_decoding(bench *run, track_work *work, const char *input)
{
    const double bytes = (double)work->mesh_bytes;
    bench_row row = {"Burnout 3 meshes", input, .peer = "1 GB/s", .target = 1};
    row.ours = bench_call(run, 1, decode_meshes, work);
    row.theirs.cpu_seconds = bytes / 1e9;
    bench_report(run, &row);
    bench_note(run, "%s, %s: memcpy moves the same bytes at %.1f GB/s.", row.job, input,
               bytes / bench_call(run, 1, copy_meshes, work).cpu_seconds / 1e9);
}

static void time_commands(bench *run, track_work *work, const char *folder, const char *input)
{
    const char *model = bench_path(run, "track.glb");
    bench_row row = {"Burnout 3 export (command)", input, .peer = "read+PNG+write", .target = 2,
                     .is_floor = true};
    row.ours = bench_process(
        run, BENCH_WORDS(BENCH_COMMAND, "export", folder, "-o", model, "--threads", "1"), NULL);
    work->model = bench_read(run, model);
    row.theirs = bench_call(run, 1, export_floor, work);
    bench_report(run, &row);
    bench_note(run, "%s, %s: memory is %.2f times the input; the target is below %d.", row.job,
               input,
               (double)row.ours.peak_bytes / (double)(work->files[0].size + work->files[1].size),
               MOST_MEMORY);

    row = (bench_row){row.job, input, .peer = "one thread", row.ours, 1.7, .threads = 2};
    row.ours = bench_process(
        run, BENCH_WORDS(BENCH_COMMAND, "export", folder, "-o", model, "--threads", "2"), NULL);
    bench_report(run, &row);

    row = (bench_row){"Burnout 3 check (command)", .input = input};
    row.ours =
        bench_process(run, BENCH_WORDS(BENCH_COMMAND, "check", folder, "--threads", "1"), NULL);
    bench_report(run, &row);
}

/* What any import must do: read both files, and write them. */
static bool import_floor(wk_context *ctx, void *user)
{
    const track_work *work = user;
    bench own = *work->run;
    own.ctx = ctx;
    for (size_t i = 0; i < FILE_COUNT; i++)
        bench_write(&own, work->files[i].name, bench_read(&own, work->paths[i]));
    return wk_ok(ctx);
}

/* One unit's export goes into the next unit, so that all its meshes and collision are new. */
static void time_editing(bench *run, track_work *work, const char *folder, const char *input)
{
    const char *model = bench_path(run, "unit.glb"), *mod = bench_path(run, "track_mod");
    bench_process_once(run,
                       BENCH_WORDS(BENCH_COMMAND, "export", folder, "-o", model, "--unit", "7",
                                   "--layer", "render", "--layer", "collision"),
                       NULL);
    bench_row row = {"Burnout 3 import (command)", input, .peer = "read+write", .target = 2,
                     .is_floor = true};
    row.ours = bench_process(run,
                             BENCH_WORDS(BENCH_COMMAND, "import", model, "--into", folder, "--unit",
                                         "8", "-o", mod, "--threads", "1"),
                             NULL);
    row.theirs = bench_call(run, 1, import_floor, work);
    bench_report(run, &row);

    const char *other = work->track.platform == WK_B3_PS2 ? "xbox" : "ps2";
    row = (bench_row){"Burnout 3 convert (command)", .input = input};
    row.ours = bench_process(run,
                             BENCH_WORDS(BENCH_COMMAND, "convert", folder, "--to", other, "-o",
                                         bench_path(run, other[0] == 'x' ? "to_xbox" : "to_ps2"),
                                         "--threads", "1"),
                             NULL);
    bench_report(run, &row);
}

static void time_track(bench *run, const char *folder, const char *input)
{
    bench own = *run;
    wk_arena arena;
    wk_context scratch = wk_scratch(run->ctx, &arena);
    own.ctx = &scratch;
    track_work work = {.run = &own};
    if (load(&own, folder, &work)) {
        time_decoding(&own, &work, input);
        time_commands(&own, &work, folder, input);
        time_editing(&own, &work, folder, input);
    }
    wk_arena_release(&arena);
}

void bench_burnout3(bench *run)
{
    time_track(run, bench_sample(run, "burnout3", 1), "160 units, PS2");
    const char *xbox = bench_path(run, "xbox");
    const char *seed = wk_sprintf(run->ctx, "%" PRIu64, run->seed);
    bench_process_once(run,
                       BENCH_WORDS(BENCH_COMMAND, "sample", xbox, "--game", "burnout3",
                                   "--platform", "xbox", "--seed", seed, "--size", "1"),
                       NULL);
    time_track(run, wk_ok(run->ctx) ? wk_join_path(run->ctx, xbox, "burnout3") : NULL,
               "160 units, Xbox");
}
