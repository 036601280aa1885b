#define _GNU_SOURCE

#include "base/number.h"
#include "bench.h"
#include "input.h"

#include <errno.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdlib.h>

const char *bench_path(bench *run, const char *name)
{
    return wk_sprintf(run->ctx, "%s/%s", run->folder, name);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void bench_remove(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static const char *sample_folder(bench *run, const char *game, double size)
{
    return wk_sprintf(run->ctx, "%s/%s-%g", run->folder, game, size);
}

static bench_timing write_sample(bench *run, const char *game, double size, const char *threads)
{
    const char *seed = wk_sprintf(run->ctx, "%" PRIu64, run->seed);
    const char *multiple = size > 0 ? wk_sprintf(run->ctx, "%g", size) : "small";
    return bench_process_once(run,
                              BENCH_WORDS(BENCH_COMMAND, "sample", sample_folder(run, game, size),
                                          "--force", "--game", game, "--seed", seed, "--size",
                                          multiple, "--threads", threads),
                              NULL);
}

bench_timing bench_time_sample(bench *run, const char *game, double size)
{
    return write_sample(run, game, size, "1");
}

const char *bench_sample(bench *run, const char *game, double size)
{
    const char *folder = sample_folder(run, game, size);
    system_entry entry;
    if (folder && system_look_up(folder, &entry))
        write_sample(run, game, size, "0");
    return wk_ok(run->ctx) ? wk_sprintf(run->ctx, "%s/%s", folder, game) : NULL;
}

const char *bench_corpus(bench *run, const char *path)
{
    const char *corpus = getenv("WORLDKIT_CORPUS");
    if (!corpus)
        bench_note(run, "Skipped %s: WORLDKIT_CORPUS is not set.", path);
    return corpus ? wk_sprintf(run->ctx, "%s/%s", corpus, path) : NULL;
}

wk_world *bench_open(bench *run, const char *path)
{
    cli_inputs *inputs = path && wk_ok(run->ctx) ? wk_alloc(run->ctx, 1, sizeof *inputs) : NULL;
    if (!inputs)
        return NULL;
    inputs->ctx = run->ctx;
    const wk_input *input = cli_open_input(inputs, path, CLI_SEARCHED);
    return input ? wk_open(run->ctx, input) : NULL;
}

bool bench_files_have(bench *run, unsigned layers)
{
    const wk_world *world = bench_open(run, run->files);
    return world && wk_layers(world) & layers;
}

bool bench_file_is_of(bench *run, const char *game)
{
    wk_world *world = bench_open(run, run->files);
    system_entry entry;
    wk_info info;
    return world && !system_look_up(run->files, &entry) && entry.kind == SYSTEM_FILE &&
           wk_describe(run->ctx, world, &info) && strcmp(info.game, game) == 0;
}

wk_bytes bench_read(bench *run, const char *path)
{
    if (!wk_ok(run->ctx))
        return (wk_bytes){0};
    system_entry entry;
    const char *cause = system_look_up(path, &entry);
    uint8_t *data = wk_alloc(run->ctx, (size_t)entry.size + 1, 1);
    if (data && !cause)
        cause = system_read(path, 0, data, (size_t)entry.size);
    if (cause)
        wk_set_error(run->ctx, WK_IO_FAILED, "%s: %s.", path, cause);
    return wk_ok(run->ctx) ? (wk_bytes){data, (size_t)entry.size} : (wk_bytes){0};
}

const char *bench_write(bench *run, const char *name, wk_bytes content)
{
    const char *path = bench_path(run, name);
    if (!wk_ok(run->ctx))
        return NULL;
    bench_remove(path);
    FILE *file;
    system_open(path, SYSTEM_WRITE, &file);
    const bool written = file && fwrite(content.data, 1, content.size, file) == content.size;
    if (!file || fclose(file) != 0 || !written)
        wk_set_error(run->ctx, WK_IO_FAILED, "%s: %s.", path, strerror(errno));
    return path;
}

const char *bench_write_queries(bench *run, const float *numbers, size_t count, size_t width)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(run->ctx, &arena);
    wk_buffer text = {.ctx = &scratch};
    for (size_t i = 0; i < count * width; i++) {
        wk_put_float(&text, numbers[i]);
        wk_put_text(&text, (i + 1) % width ? " " : "\n");
    }
    const char *path = bench_write(run, "queries.txt", wk_buffer_bytes(&text));
    wk_arena_release(&arena);
    return path;
}
