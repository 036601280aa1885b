/* Comparing a city with a copy in which one unit is another, against comparing only their bytes. */
#include "bench.h"

static void measure(bench *run, const char *input, double size)
{
    const char *city = bench_sample(run, "paradise", size), *copy = bench_path(run, input);
    const char *small = bench_sample(run, "paradise", 0);
    const char *unit = small ? wk_sprintf(run->ctx, "%s/TRK_UNIT7_GR.BNDL", small) : NULL;
    if (!city || !unit || !copy)
        return;
    bench_process_once(run, BENCH_WORDS("cp", "-r", city, copy), NULL);
    bench_process_once(run, BENCH_WORDS("cp", unit, copy), NULL);
    bench_row row = {"diff, one unit changed", input,
                     .peer = "diff -rq",       .target = 2,
                     .is_floor = true,         .threads = run->cores};
    row.ours = bench_process(run, BENCH_WORDS(BENCH_COMMAND, "diff", city, copy), NULL);
    row.theirs = bench_process(run, BENCH_WORDS("diff", "-rq", city, copy), NULL);
    bench_report(run, &row);
}

void bench_diff(bench *run)
{
    measure(run, "city, 0.1 of retail", 0.1);
    measure(run, "city, retail size", 1);
}
