/* Reading and recompressing bundles against zlib, used as its manual shows. */
#include "base/files.h"
#include "bench.h"
#include "path.h"

#include <zlib.h>

typedef struct workload {
    wk_bundle bundle;
    const wk_resource *resources;
    uint64_t zlib_bytes;
} workload;

static bool read_ours(wk_context *ctx, void *user)
{
    const workload *work = user;
    wk_bundle bundle;
    return wk_open_bundle(ctx, &work->bundle.file, &bundle) && wk_read_resources(ctx, &bundle);
}

/* With `differing`, also counts the blocks that are not as we read them. */
static bool inflate_all(wk_context *ctx, const workload *work, size_t *differing)
{
    for (size_t i = 0; i < work->bundle.entry_count * WK_BLOCK_COUNT; i++) {
        const wk_block *block =
            &work->bundle.entries[i / WK_BLOCK_COUNT].blocks[i % WK_BLOCK_COUNT];
        uLongf size = block->size;
        uint8_t *data = size > 0 ? wk_alloc_uninit(ctx, size, 1) : NULL;
        if (data && uncompress(data, &size, (const uint8_t *)work->bundle.file.data + block->offset,
                               block->stored_size) != Z_OK)
            return wk_fail(ctx, WK_DAMAGED, "zlib refuses a block.");
        if (data && differing)
            *differing +=
                memcmp(data, work->resources[i / WK_BLOCK_COUNT].blocks[i % WK_BLOCK_COUNT].data,
                       size) != 0;
    }
    return wk_ok(ctx);
}

static bool read_theirs(wk_context *ctx, void *user)
{
    return inflate_all(ctx, user, NULL);
}

static bool compress_theirs(wk_context *ctx, void *user)
{
    workload *work = user;
    work->zlib_bytes = work->bundle.file.size;
    for (size_t i = 0; i < work->bundle.entry_count * WK_BLOCK_COUNT; i++) {
        const wk_bytes block = work->resources[i / WK_BLOCK_COUNT].blocks[i % WK_BLOCK_COUNT];
        uLongf size = compressBound(block.size);
        uint8_t *stream = block.size > 0 ? wk_alloc_uninit(ctx, size, 1) : NULL;
        if (stream && compress2(stream, &size, block.data, block.size, Z_BEST_COMPRESSION) == Z_OK)
            work->zlib_bytes +=
                size -
                work->bundle.entries[i / WK_BLOCK_COUNT].blocks[i % WK_BLOCK_COUNT].stored_size;
    }
    return wk_ok(ctx);
}

/* Ours is the whole command, from the unpacked folder to the file; zlib's is the compression alone.
 */
static void time_packing(bench *run, workload *work, const char *path, bench_row row)
{
    const char *folder = bench_path(run, row.input), *packed = bench_path(run, "packed.bndl");
    bench_process_once(run, BENCH_WORDS(BENCH_COMMAND, "unpack", path, "-o", folder), NULL);
    row.ours = bench_process(
        run, BENCH_WORDS(BENCH_COMMAND, "pack", folder, "--recompress", "-o", packed), NULL);
    row.theirs = bench_call(run, 1, compress_theirs, work);
    bench_report(run, &row);
    bench_note(run, "%s, %s: our file takes %.4f of the size with zlib's streams.", row.job,
               row.input, (double)bench_read(run, packed).size / (double)work->zlib_bytes);
}

static void measure(bench *run, const char *path, bool has_targets)
{
    const char *name = path ? cli_base_name(path) : NULL;
    const wk_file file = wk_memory_file(name, path ? bench_read(run, path) : (wk_bytes){0});
    workload work = {0};
    if (!path || !wk_ok(run->ctx) || !wk_open_bundle(run->ctx, &file, &work.bundle) ||
        !(work.bundle.flags & WK_BUNDLE_COMPRESSED))
        return;
    work.resources = wk_read_resources(run->ctx, &work.bundle);
    size_t differing = 0;
    if (!work.resources || !inflate_all(run->ctx, &work, &differing))
        return;

    const unsigned threads = work.bundle.entry_count > 1 ? run->cores : 1;
    bench_row row = {"reading a bundle", name, .peer = "zlib", .target = has_targets ? 3 : 0,
                     .threads = threads};
    row.ours = bench_call(run, threads, read_ours, &work);
    row.theirs = bench_call(run, 1, read_theirs, &work);
    bench_report(run, &row);
    if (differing > 0 || has_targets)
        bench_compare(run, &row, differing, work.bundle.entry_count, 0);
    time_packing(run, &work, path,
                 (bench_row){"pack --recompress", name, .peer = "zlib level 9",
                             .target = has_targets ? 10 : 0, .threads = threads});
}

static const char *path_in(bench *run, const char *folder, const char *name)
{
    return folder ? wk_join_path(run->ctx, folder, name) : NULL;
}

void bench_bundle(bench *run)
{
    static const char *const others[] = {"AI.DAT",
                                         "AI_PS3.DAT",
                                         "PVS.BNDL",
                                         "PVS_X360_PROTOTYPE.BNDL",
                                         "VEH_CARBRWDS_AT.BIN",
                                         "ONLINECHALLENGES.BNDL",
                                         "BTTSTREETDATA.DAT"};
    const char *real = bench_corpus(run, "real/paradise");
    measure(run, path_in(run, real, "WHE_00218650_GR.BNDL"), true);
    for (size_t i = 0; i < WK_COUNT(others); i++)
        measure(run, path_in(run, real, others[i]), false);
    measure(run, path_in(run, bench_sample(run, "paradise", 0.1), "TRK_UNIT7_GR.BNDL"), false);
    if (bench_file_is_of(run, "paradise"))
        measure(run, run->files, false);
}
