/* Output that appears whole or not at all. Files are written under temporary names, and take their
 * own only when the job has succeeded. docs/output.md says what that promises. */
#ifndef WK_CLI_OUTPUT_H
#define WK_CLI_OUTPUT_H

#include "base/table.h"
#include "input.h"

typedef struct cli_staged cli_staged;
typedef struct cli_known_folder cli_known_folder;

typedef struct cli_output {
    wk_output sink;   /* for the library */
    const char *path; /* of the main file */
    /* Where named files go. It starts as `path`, and may be changed between jobs. */
    const char *folder;
    bool keeps_backups;     /* of the files that are replaced */
    bool in_place;          /* the same, and they may be inputs or read-only */
    bool suggests_in_place; /* where an input is in the way */
    size_t file_count;
    uint64_t bytes;

    cli_inputs *inputs;
    const char *run;    /* in temporary names: no other run, living or killed, has the same */
    cli_staged *staged; /* what has yet to take its name */
    size_t staged_count;
    const char *new_folder; /* stands in for `path`, if that is a folder that does not exist yet */
    const char **made;      /* every file and folder that a failure must remove, oldest first */
    size_t made_count;
    cli_known_folder *known; /* the folders that have been written to */
    size_t known_count;
    wk_table known_by_path;
    const char *current; /* the path that is being written, as the user knows it */
    FILE *stream;
} cli_output;

/* Touches nothing yet. */
void cli_output_start(cli_output *output, cli_inputs *inputs, const char *path);

/* Makes the folder for named files now, so that it is there even if none follows. */
bool cli_output_make_folder(cli_output *output);

/* Keeps all files if `succeeded`, and else none. False if they were not kept. */
bool cli_output_finish(cli_output *output, bool succeeded);

/* Fails if `path` is a folder with anything in it. */
bool cli_require_empty(wk_context *ctx, const char *path);

#endif
