/* How the commands that change a world hand over their result. Each has the options "output" and
 * "in-place". */
#ifndef WK_CLI_MOD_H
#define WK_CLI_MOD_H

#include "cli.h"

#define CLI_MOD_OUTPUT_HELP "a folder for the changed files; a file, if only the input changes"
#define CLI_MOD_IN_PLACE_HELP "write into the input, or OUT, and keep what is replaced as NAME.bak"

/* Fails unless the arguments say where the mod goes. For before the work. */
bool cli_require_destination(cli *app);

/* Checks the mod, writes it, and tells of it: as text, or as keys of the open JSON object. */
bool cli_save_mod(cli *app, wk_world *world, const char *input_path, const wk_mod *mod);

/* The same, where that is all that the command has to say. */
bool cli_answer_with_mod(cli *app, wk_world *world, const char *input_path, const wk_mod *mod);

#endif
