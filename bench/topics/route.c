/* Routes through a town against igraph, and the other jobs of a world builder. */
#include "bench.h"
#include "peers/dump.h"
#include "peers/igraph_router.h"

#include <math.h>
#include <stdlib.h>

enum {
    ROUTE_COUNT = 2000
};

#define TOLERANCE 0.002 /* in metres */

typedef struct journeys {
    const char *name, *path;
    wk_graph graph;
    uint32_t ends[2 * ROUTE_COUNT];
    float numbers[4 * ROUTE_COUNT]; /* x and z of each end */
    double ours[ROUTE_COUNT], theirs[ROUTE_COUNT];
} journeys;

static bool route_ours(wk_context *ctx, void *user)
{
    journeys *work = user;
    wk_router *router = wk_new_router(ctx, &work->graph, NULL);
    wk_route_search *search =
        router && wk_prepare_router(ctx, router) ? wk_new_route_search(ctx, router) : NULL;
    for (size_t i = 0; search && i < ROUTE_COUNT; i++) {
        const wk_route route = wk_find_route(search, work->ends[2 * i], work->ends[2 * i + 1]);
        work->ours[i] = route.found ? route.length : INFINITY;
    }
    return search != NULL;
}

static bool route_theirs(wk_context *ctx, void *user)
{
    journeys *work = user;
    igraph_router *router = igraph_router_new(&work->graph);
    for (size_t i = 0; i < ROUTE_COUNT; i++)
        work->theirs[i] = igraph_router_length(router, work->ends[2 * i], work->ends[2 * i + 1]);
    igraph_router_free(router);
    return wk_ok(ctx);
}

static void report_and_compare(bench *run, const bench_row *row, const journeys *work)
{
    size_t differing = 0;
    for (size_t i = 0; i < ROUTE_COUNT; i++)
        differing += fabs(work->ours[i] - work->theirs[i]) > TOLERANCE;
    bench_report(run, row);
    bench_compare(run, row, differing, ROUTE_COUNT, 0);
}

static void read_lengths(bench *run, const char *path, double *lengths)
{
    const char *line = (const char *)bench_read(run, path).data;
    for (size_t i = 0; i < ROUTE_COUNT; i++) {
        line = line ? line + (*line == '\n') : NULL;
        lengths[i] = !line || !*line ? -1 : *line == 'n' ? INFINITY : strtod(line, NULL);
        line = line ? strchr(line, '\n') : NULL;
    }
}

static void measure_batch(bench *run, journeys *work)
{
    const char *queries = bench_write_queries(run, work->numbers, ROUTE_COUNT, 4);
    const char *dump = bench_path(run, "graph");
    const char *ours = bench_path(run, "ours"), *theirs = bench_path(run, "theirs");
    if (!wk_ok(run->ctx))
        return;
    FILE *file = dump_open(dump, "wb");
    dump_write(file, work->graph.vertices, work->graph.vertex_count, sizeof(wk_vertex));
    dump_write(file, work->graph.paths, work->graph.path_count, sizeof(wk_path));
    fclose(file);

    bench_row row = {"route --batch, 2,000 lines", work->name, .peer = "C on igraph", .target = 20};
    row.ours = bench_process(
        run, BENCH_WORDS(BENCH_COMMAND, "route", work->path, "--batch", queries, "--threads=1"),
        ours);
    row.theirs =
        bench_process(run, BENCH_WORDS(BENCH_PROGRAMS "/igraph_route", dump, queries), theirs);
    read_lengths(run, ours, work->ours);
    read_lengths(run, theirs, work->theirs);
    report_and_compare(run, &row, work);
}

static void measure(bench *run, journeys *work)
{
    wk_world *world = bench_open(run, work->path);
    const wk_router *router = world && wk_read_graph(run->ctx, world, &work->graph)
                                  ? wk_new_router(run->ctx, &work->graph, NULL)
                                  : NULL;
    if (!router || wk_nearest_vertex(router, (wk_point){0}) == WK_NONE)
        return;
    for (size_t i = 0; i < WK_COUNT(work->ends); i++) {
        const wk_vertex *any =
            &work->graph
                 .vertices[wk_random_below(&run->random, (uint32_t)work->graph.vertex_count)];
        work->ends[i] = wk_nearest_vertex(router, any->position);
        work->numbers[2 * i] = any->position.x;
        work->numbers[2 * i + 1] = any->position.z;
    }
    bench_row row = {"2,000 routes, with preparation", work->name, .peer = "igraph", .target = 20};
    row.ours = bench_call(run, 1, route_ours, work);
    row.theirs = bench_call(run, 1, route_theirs, work);
    report_and_compare(run, &row, work);
    measure_batch(run, work);
}

void bench_route(bench *run)
{
    journeys *work = wk_alloc(run->ctx, 1, sizeof *work);
    if (!work)
        return;
    work->name = "generated town";
    work->path = bench_corpus(run, "generated/sims3/large/town_large.world");
    measure(run, work);
    work->name = "sample town";
    work->path = bench_sample(run, "sims3", 1);
    measure(run, work);
    work->name = "your files";
    work->path = run->files;
    if (bench_files_have(run, WK_LAYER_ROUTING))
        measure(run, work);
}
