/* `make bench`: worldkit against its peers, in one table from one run. */
#define _GNU_SOURCE

#include "base/parallel.h"
#include "bench.h"
#include "system.h"

#include <regex.h>
#include <stdlib.h>

static const struct topic {
    const char *name;
    void (*run)(bench *run);
} topics[] = {
    {"start", bench_start},       {"bundle", bench_bundle},   {"locate", bench_locate},
    {"raycast", bench_raycast},   {"route", bench_route},     {"refpack", bench_refpack},
    {"pixels", bench_pixels},     {"export", bench_export},   {"import", bench_import},
    {"burnout3", bench_burnout3}, {"diff", bench_diff},       {"bake", bench_bake},
    {"viewer", bench_viewer},     {"files", bench_own_files}, {"sizes", bench_sizes},
};

static bool run_topic(bench run, const struct topic *topic)
{
    run.ctx = wk_context_new(&(wk_options){.threads = 1});
    if (!run.ctx)
        return false;
    run.random = (wk_random){run.seed};
    topic->run(&run);
    const bool ok = wk_ok(run.ctx);
    if (!ok)
        wk_put_format(run.notes, "FAILED: %s: %s\n", topic->name, wk_last_error(run.ctx)->message);
    wk_context_free(run.ctx);
    return ok;
}

int main(int argc, char **argv)
{
    regex_t only;
    if (argc != 4 || regcomp(&only, argv[2], REG_EXTENDED | REG_NOSUB) != 0) {
        fputs("usage: make bench [SEED=number] [ONLY=regular expression] [FILES=path]\n", stderr);
        return 2;
    }
    system_start();
    char folder[] = BENCH_PROGRAMS "/run-XXXXXX";
    wk_context *ctx = mkdtemp(folder) ? wk_context_new(NULL) : NULL;
    if (!ctx) {
        perror(folder);
        return 2;
    }
    wk_buffer notes = {.ctx = ctx};
    const bench run = {.seed = strtoull(argv[1], NULL, 10),
                       .cores = wk_thread_count(ctx),
                       .files = argv[3][0] ? argv[3] : NULL,
                       .folder = folder,
                       .notes = &notes};
    bench_print_heading();
    bool ok = true;
    for (const struct topic *topic = topics; topic < topics + WK_COUNT(topics); topic++)
        if (regexec(&only, topic->name, 0, NULL, 0) == 0)
            ok &= run_topic(run, topic);
    printf("\nA ratio is the peer's time over ours; against a floor (<=), ours over the floor's.\n"
           "Times are the best of several runs: processor time on one thread, else elapsed.\n%s",
           wk_buffer_text(&notes) ? (const char *)notes.data : "");
    bench_remove(folder);
    regfree(&only);
    wk_context_free(ctx);
    return ok ? 0 : 1;
}
