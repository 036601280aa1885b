/* What the benchmarks share. A topic is a file in topics/ and a row in main.c. A peer that is timed
 * as a whole process is a file in programs/, and what it shares with a topic goes in peers/.
 *
 * A failure sets the context's error, and the calls after it do nothing. */
#ifndef WK_BENCH_H
#define WK_BENCH_H

#include "base/buffer.h"
#include "base/random.h"
#include "worldkit/worldkit.h"

typedef struct bench {
    wk_context *ctx; /* the topic's own; it has one thread */
    uint64_t seed;
    wk_random random;
    unsigned cores;
    const char *files;  /* the user's own file or folder, or NULL */
    const char *folder; /* removed when the run ends */
    wk_buffer *notes;   /* shown below the table */
} bench;

void bench_bake(bench *run);
void bench_burnout3(bench *run);
void bench_diff(bench *run);
void bench_export(bench *run);
void bench_bundle(bench *run);
void bench_import(bench *run);
void bench_locate(bench *run);
void bench_own_files(bench *run);
void bench_pixels(bench *run);
void bench_raycast(bench *run);
void bench_refpack(bench *run);
void bench_route(bench *run);
void bench_sizes(bench *run);
void bench_start(bench *run);
void bench_viewer(bench *run);

/* timing.c. Each figure is the best of several runs. */

typedef struct bench_timing {
    double seconds, cpu_seconds;
    uint64_t peak_bytes; /* of a call, what it took from its context; of a process, resident */
} bench_timing;

/* `ctx` is fresh for each run and freed after it. Returns false, with its error set, on failure. */
typedef bool bench_job(wk_context *ctx, void *user);

bench_timing bench_call(bench *run, unsigned threads, bench_job *job, void *user);

/* The words of a command, as in BENCH_WORDS(BENCH_COMMAND, "info", path). BENCH_COMMAND is
 * worldkit, BENCH_PROGRAMS the folder of the built programs/, and BENCH_SOURCES this folder. */
#define BENCH_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Stdout goes to the file `output`, or nowhere if that is NULL. What -o names is removed before
 * each run, since replacing a file costs what the file system chooses. */
bench_timing bench_process(bench *run, const char *const *words, const char *output);
bench_timing bench_process_once(bench *run, const char *const *words, const char *output);

/* table.c */

typedef struct bench_row {
    const char *job, *input;
    bench_timing ours;
    const char *peer; /* its name, or NULL if there is none */
    bench_timing theirs;
    /* For a peer, the least that its time may be over ours. For a floor, the most that ours may be
     * over its. 0 if there is no target. */
    double target;
    bool is_floor;
    unsigned threads; /* ours; 0 means 1 */
} bench_row;

void bench_print_heading(void);
void bench_report(bench *run, const bench_row *row);

/* A line below the table: what was skipped, or how the answers compared. */
void bench_note(bench *run, const char *format, ...) WK_PRINTF(2, 3);

/* Notes how many answers differ from the peer's, and fails if that is more than `allowed`. */
void bench_compare(bench *run, const bench_row *row, size_t differing, size_t count,
                   size_t allowed);

/* inputs.c */

/* A path in the run's folder. */
const char *bench_path(bench *run, const char *name);

/* A file, or a folder with all that it holds. */
void bench_remove(const char *path);

/* The folder of a sample world, which is written once for all topics. `size` is a multiple of the
 * retail game's, or 0 for a small one. */
const char *bench_sample(bench *run, const char *game, double size);

/* Writes that sample afresh, on one thread. */
bench_timing bench_time_sample(bench *run, const char *game, double size);

/* A path under WORLDKIT_CORPUS; or NULL, with a note, if that is not set. */
const char *bench_corpus(bench *run, const char *path);

/* NULL if `path` is. */
wk_world *bench_open(bench *run, const char *path);

/* Whether the user has named files, and they have one of these wk_layer bits. */
bool bench_files_have(bench *run, unsigned layers);

/* Whether the user has named one file, and it is of this game. */
bool bench_file_is_of(bench *run, const char *game);

/* The content is followed by a terminator. */
wk_bytes bench_read(bench *run, const char *path);

/* Writes a file in the run's folder and returns its path. */
const char *bench_write(bench *run, const char *name, wk_bytes content);

/* Writes a file for --batch: `count` lines of `width` numbers. */
const char *bench_write_queries(bench *run, const float *numbers, size_t count, size_t width);

#endif
