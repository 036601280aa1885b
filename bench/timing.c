#define _GNU_SOURCE

#include "bench.h"
#include "system.h"

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_WORDS = 32
};

typedef struct series {
    bench_timing best;
    unsigned count;
    double spent;
} series;

/* Takes in a run, and says whether to make another: quick jobs get many, slow ones few. */
static bool add_run(series *runs, bench_timing timing)
{
    if (runs->count++ == 0)
        runs->best = timing;
    runs->best.seconds = fmin(runs->best.seconds, timing.seconds);
    runs->best.cpu_seconds = fmin(runs->best.cpu_seconds, timing.cpu_seconds);
    runs->spent += timing.seconds;
    return runs->count < 3 ? runs->spent < 5 : runs->spent < 0.5 && runs->count < 100;
}

static bench_timing call_once(bench *run, unsigned threads, bench_job *job, void *user)
{
    wk_context *ctx = wk_context_new(&(wk_options){.threads = threads});
    if (!ctx) {
        wk_set_error(run->ctx, WK_OVER_LIMIT, "out of memory.");
        return (bench_timing){0};
    }
    const clock_t cpu_start = clock();
    const double start = system_seconds();
    const bool ok = job(ctx, user);
    const double seconds = system_seconds() - start;
    const double cpu_seconds = (double)(clock() - cpu_start) / CLOCKS_PER_SEC;
    const bench_timing timing = {seconds, cpu_seconds, wk_peak_memory(ctx)};
    if (!ok)
        wk_set_error(run->ctx, WK_BAD_REQUEST, "a job failed: %s", wk_last_error(ctx)->message);
    wk_context_free(ctx);
    return timing;
}

bench_timing bench_call(bench *run, unsigned threads, bench_job *job, void *user)
{
    series runs = {0};
    while (wk_ok(run->ctx) && add_run(&runs, call_once(run, threads, job, user)))
        continue;
    return runs.best;
}

/* The status, or -1. Stderr goes to the file `errors`. */
static int run_program(const char *const *words, const char *errors)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors, O_WRONLY | O_CREAT | O_TRUNC,
                                     0666);
    pid_t child;
    int status;
    const bool ended =
        posix_spawn(&child, words[0], &actions, NULL, (char **)words, environ) == 0 &&
        waitpid(child, &status, 0) == child && WIFEXITED(status);
    posix_spawn_file_actions_destroy(&actions);
    return ended ? WEXITSTATUS(status) : -1;
}

bench_timing bench_process_once(bench *run, const char *const *words, const char *output)
{
    const char *report = bench_path(run, "stopwatch"), *errors = bench_path(run, "errors");
    if (!wk_ok(run->ctx))
        return (bench_timing){0};
    const bool answers_with_1 =
        strcmp(words[0], BENCH_COMMAND) == 0 || strcmp(words[0], "diff") == 0;
    const char *all[MOST_WORDS] = {BENCH_PROGRAMS "/stopwatch", report,
                                   output ? output : "/dev/null"};
    for (size_t i = 0; words[i] && i + 4 < MOST_WORDS; i++) {
        all[i + 3] = words[i];
        if (strcmp(words[i], "-o") == 0)
            bench_remove(words[i + 1]);
    }
    const int status = run_program(all, errors);
    if (status != 0 && !(status == 1 && answers_with_1)) {
        const wk_bytes said = bench_read(run, errors);
        wk_set_error(run->ctx, WK_IO_FAILED, "`%s %s` failed: %.*s", words[0],
                     words[1] ? words[1] : "", said.size ? (int)said.size - 1 : 0,
                     (const char *)said.data);
    }

    double figures[3] = {0};
    const wk_bytes written = bench_read(run, report);
    if (written.size == sizeof figures)
        memcpy(figures, written.data, sizeof figures);
    return (bench_timing){figures[0], figures[1], (uint64_t)figures[2]};
}

bench_timing bench_process(bench *run, const char *const *words, const char *output)
{
    series runs = {0};
    while (wk_ok(run->ctx) && add_run(&runs, bench_process_once(run, words, output)))
        continue;
    return runs.best;
}
