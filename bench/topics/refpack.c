/* RefPack both ways against npm's qfs-compression, resource by resource. Node times itself, warm,
 * so neither its start nor its files count. */
#include "base/bytes.h"
#include "base/files.h"
#include "bench.h"
#include "games/sims3/source.h"

#include <stdlib.h>

typedef struct resource {
    wk_bytes stream, data;
} resource;

typedef struct workload {
    const char *name;
    resource *resources;
    size_t count;
    uint64_t encoded_bytes;
} workload;

static void add_package(bench *run, workload *work, const wk_dbpf *package)
{
    for (uint32_t i = 0; i < package->entry_count; i++) {
        wk_dbpf_resource kept;
        wk_bytes data;
        /* The peer takes no other header than 10 FB. */
        if (package->entries[i].compression != WK_DBPF_REFPACK ||
            wk_dbpf_is_deleted(&package->entries[i]) ||
            !wk_keep_dbpf_resource(run->ctx, package, i, &kept) ||
            !wk_starts_with(kept.stored, "\x10\xFB", 2) ||
            !wk_refpack_decode(run->ctx, kept.stored, kept.size, &data))
            continue;
        resource *added = WK_APPEND(run->ctx, work->resources, work->count);
        if (added)
            *added = (resource){kept.stored, data};
    }
}

static void add_file(bench *run, workload *work, const char *path)
{
    wk_sims3_source source;
    const wk_file file = wk_memory_file(path, path ? bench_read(run, path) : (wk_bytes){0});
    if (path && wk_ok(run->ctx) && wk_sims3_open_source(run->ctx, &file, &source))
        for (size_t m = 0; m < source.member_count; m++)
            add_package(run, work, &source.members[m].package);
}

static bool decode_all(wk_context *ctx, void *user)
{
    const workload *work = user;
    for (size_t i = 0; i < work->count; i++) {
        wk_bytes data;
        wk_refpack_decode(ctx, work->resources[i].stream, work->resources[i].data.size, &data);
    }
    return wk_ok(ctx);
}

static bool encode_all(wk_context *ctx, void *user)
{
    workload *work = user;
    work->encoded_bytes = 0;
    for (size_t i = 0; i < work->count; i++) {
        wk_bytes stream;
        if (wk_refpack_encode(ctx, work->resources[i].data, &stream))
            work->encoded_bytes += stream.size;
    }
    return wk_ok(ctx);
}

static bench_timing time_peer(bench *run, const workload *work, bool encodes,
                              uint64_t *output_bytes)
{
    wk_buffer blobs = {.ctx = run->ctx};
    for (size_t i = 0; i < work->count; i++) {
        const wk_bytes blob = encodes ? work->resources[i].data : work->resources[i].stream;
        uint8_t size[4];
        wk_store(size, blob.size, sizeof size, WK_LITTLE);
        wk_put(&blobs, size, sizeof size);
        wk_put(&blobs, blob.data, blob.size);
    }
    const char *input = bench_write(run, "blobs", wk_buffer_bytes(&blobs));
    const char *output = bench_path(run, "theirs"), *report = bench_path(run, "seconds");
    const char *script = BENCH_SOURCES "/../tests/outside/qfs.js";
    bench_timing timing = bench_process_once(run,
                                             BENCH_WORDS("/usr/bin/env", "node", script,
                                                         encodes ? "compress" : "decompress", input,
                                                         output, encodes ? "3" : "20"),
                                             report);
    const wk_bytes seconds = bench_read(run, report);
    timing.seconds = timing.cpu_seconds =
        seconds.data ? strtod((const char *)seconds.data, NULL) : 0;
    *output_bytes = bench_read(run, output).size - 4 * work->count;
    return timing;
}

static void measure(bench *run, workload *work, bool has_targets)
{
    if (work->count == 0)
        return;
    uint64_t their_bytes;
    bench_row row = {"RefPack decoding", work->name, .peer = "qfs-compression",
                     .target = has_targets ? 6 : 0};
    row.ours = bench_call(run, 1, decode_all, work);
    row.theirs = time_peer(run, work, false, &their_bytes);
    bench_report(run, &row);

    row = (bench_row){"RefPack encoding", work->name, .peer = "qfs-compression",
                      .target = has_targets ? 8 : 0};
    row.ours = bench_call(run, 1, encode_all, work);
    row.theirs = time_peer(run, work, true, &their_bytes);
    bench_report(run, &row);
    bench_note(run, "RefPack encoding, %s: our streams take %.3f of the peer's bytes.", work->name,
               (double)work->encoded_bytes / (double)their_bytes);
}

void bench_refpack(bench *run)
{
    static const char *const names[] = {
        "shoppingcenter.sims3pack",      "shirt.sims3pack",
        "flags0-objects.package",        "flags1-wall-floor-hider.package",
        "flags2-attraction.package",     "flags2-hidden-skills.package",
        "flags4-sloped-terrain.package", "flags7-eyes.package",
        "sims4-refpack.package"};
    workload real = {.name = "real packages"}, sample = {.name = "sample town"};
    const char *folder = bench_corpus(run, "real/sims3");
    for (size_t i = 0; folder && i < WK_COUNT(names); i++)
        add_file(run, &real, wk_join_path(run->ctx, folder, names[i]));
    measure(run, &real, true);
    folder = bench_sample(run, "sims3", 1);
    if (folder)
        add_file(run, &sample, wk_join_path(run->ctx, folder, "Town.world"));
    measure(run, &sample, false);
    workload own = {.name = "your files"};
    if (bench_file_is_of(run, "sims3"))
        add_file(run, &own, run->files);
    measure(run, &own, false);
}
