/* Every command on a world of retail size and on one ten times as large: no cost may grow faster
 * than its job. */
#include "bench.h"

#define BURNOUTS "paradise burnout3"
#define ALL_GAMES BURNOUTS " sims3"

/* In `words`, IN stands for the world, and a word that starts with OUT for a path of that name. A
 * row can use what the row before it wrote. */
static const struct command {
    const char *job, *games;
    const char *words[10];
    bool has_size_limit; /* which the larger world passes, so retail is set against a tenth */
} commands[] = {
    {"info", ALL_GAMES, .words = {"info", "IN"}},
    {"list", ALL_GAMES, .words = {"list", "IN"}},
    {"check", ALL_GAMES, .words = {"check", "IN"}},
    {"export to glTF", ALL_GAMES, .words = {"export", "IN", "-o", "OUT/model.gltf"}},
    {"export to OBJ", BURNOUTS, .words = {"export", "IN", "-o", "OUT/model.obj"}},
    {"export to PNG", ALL_GAMES, .words = {"export", "IN", "-o", "OUT/map.png"}},
    {"locate", ALL_GAMES, .words = {"locate", "IN", "--at", "100,100"}},
    {"stream", BURNOUTS, .words = {"stream", "IN", "--path", "PATH"}},
    {"raycast", BURNOUTS,
     .words = {"raycast", "IN", "--origin", "9,500,9", "--direction", "0,-1,0"}},
    {"route", "sims3", .words = {"route", "IN", "--from", "0,0", "--to", "8192,8192"}},
    {"export a unit", BURNOUTS,
     .words = {"export", "IN", "--unit", "7", "-o", "OUT.glb", "--layer=render"}},
    {"import a unit", BURNOUTS,
     .words = {"import", "OUT.glb", "--into", "IN", "--unit", "8", "-o", "OUT.mod"}},
    {"diff", BURNOUTS, .words = {"diff", "IN", "IN", "--overlay", "OUT.mod"}},
    {"diff", "sims3", .words = {"diff", "IN", "IN"}},
    {"bake", "paradise", .words = {"bake", "IN", "-o", "OUT/baked"}},
    {"convert", "paradise", .words = {"convert", "IN", "--to", "pc", "-o", "OUT/converted"}},
    {"convert", "burnout3", .words = {"convert", "IN", "--to", "xbox", "-o", "OUT/converted"}},
    {"view", ALL_GAMES, .words = {"view", "IN", "-o", "OUT/page.html"}, .has_size_limit = true},
    {"unpack", ALL_GAMES, .words = {"unpack", "IN", "-o", "OUT.unpacked"}},
    {"pack", ALL_GAMES, .words = {"pack", "OUT.unpacked", "-o", "OUT/packed"}},
};

/* `stem` takes the place of OUT. What is written inside OUT/ is removed, since it can be large. */
static bench_timing time_command(bench *run, const struct command *command, const char *world,
                                 const char *stem)
{
    const char *words[WK_COUNT(command->words) + 3] = {BENCH_COMMAND};
    size_t count = 1;
    for (const char *const *word = command->words; *word; word++) {
        if (strcmp(*word, "IN") == 0)
            words[count++] = world;
        else if (strcmp(*word, "PATH") == 0)
            words[count++] =
                bench_write_queries(run, (const float[]){-9000, -7000, 9000, 7000}, 2, 2);
        else if (strncmp(*word, "OUT", 3) == 0)
            words[count++] = wk_sprintf(run->ctx, "%s%s", stem, *word + 3);
        else
            words[count++] = *word;
    }
    words[count] = "--threads=1";
    const bench_timing timing = bench_process(run, words, NULL);
    bench_remove(stem);
    return timing;
}

static void compare_sizes(bench *run, const char *game)
{
    const char *inputs[] = {wk_sprintf(run->ctx, "%s, 10 x retail", game),
                            wk_sprintf(run->ctx, "%s, retail size", game)};
    bench_row row = {"sample", inputs[0], .peer = "a tenth of it", .is_floor = true};
    row.theirs = bench_time_sample(run, game, 1);
    row.ours = bench_time_sample(run, game, 10);
    bench_report(run, &row);
    const char *small = bench_path(run, "sizes/small"), *large = bench_path(run, "sizes/large");
    for (const struct command *command = commands;
         command < commands + WK_COUNT(commands) && wk_ok(run->ctx); command++) {
        if (!strstr(command->games, game))
            continue;
        const double size = command->has_size_limit ? 1 : 10;
        row.job = command->job;
        row.input = inputs[command->has_size_limit];
        row.theirs = time_command(run, command, bench_sample(run, game, size / 10), small);
        row.ours = time_command(run, command, bench_sample(run, game, size), large);
        bench_report(run, &row);
    }
    if (wk_ok(run->ctx))
        bench_remove(bench_path(run, "sizes"));
}

/* The user's files may lack what a command needs, so a refusal is only noted. */
void bench_own_files(bench *run)
{
    wk_world *world = bench_open(run, run->files);
    const char *stem = bench_path(run, "own");
    wk_info info;
    if (!world || !wk_describe(run->ctx, world, &info))
        return;
    for (size_t i = 0; i < WK_COUNT(commands) && wk_ok(run->ctx); i++) {
        if (!strstr(commands[i].games, info.game))
            continue;
        bench_report(run, &(bench_row){commands[i].job, "your files",
                                       .ours = time_command(run, &commands[i], run->files, stem)});
        const wk_error refusal = *wk_last_error(run->ctx);
        if (refusal.status != WK_OK && wk_forgive(run->ctx, WK_IO_FAILED))
            bench_note(run, "Your files: %s", refusal.message);
    }
}

void bench_sizes(bench *run)
{
    static const char *const games[] = {"paradise", "burnout3", "sims3"};
    for (size_t g = 0; g < WK_COUNT(games); g++)
        compare_sizes(run, games[g]);
}
