/* Printing changes, for the commands that find or make them. */
#ifndef WK_CLI_CHANGES_H
#define WK_CLI_CHANGES_H

#include "cli.h"

/* A line for each, or the key "changes" of the JSON object that is open. */
void cli_print_changes(cli *app, const wk_changes *changes);

size_t cli_count_changes(const wk_changes *changes, const char *kind);

#endif
