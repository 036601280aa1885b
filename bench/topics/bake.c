/* Baking a city's links. No other tool does it, so the figure to watch is CPU time over time. */
#include "bench.h"

static void measure(bench *run, const char *input, const char *city)
{
    const char *mod = bench_path(run, "baked");
    if (!city || !mod)
        return;
    bench_row row = {"bake", input, .threads = run->cores};
    row.ours = bench_process_once(run, BENCH_WORDS(BENCH_COMMAND, "bake", city, "-o", mod), NULL);
    bench_report(run, &row);
    if (wk_ok(run->ctx))
        bench_note(run, "bake, %s: it kept %.1f of %u cores busy.", input,
                   row.ours.cpu_seconds / row.ours.seconds, run->cores);
}

void bench_bake(bench *run)
{
    measure(run, "city, retail size", bench_sample(run, "paradise", 1));
}
