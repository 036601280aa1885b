/* What the commands share: their description, their arguments, and the way to the user. */
#ifndef WK_CLI_H
#define WK_CLI_H

#include "base/json.h"
#include "input.h"
#include "output.h"
#include "worldkit/worldkit.h"

typedef struct cli cli;

/* A list of these ends with a NULL name. */
typedef struct cli_option {
    const char *name;
    const char *value; /* its name in the help, or NULL if the option takes none */
    const char *help;
    char letter;
    bool repeatable;
} cli_option;

typedef struct cli_command {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    const char *example;
    unsigned operand_count;
    const cli_option *options; /* or NULL */
    /* False, with the context's error set, if the job could not be done. */
    bool (*run)(cli *app);
    /* Findings are this command's result, not a report on the side. */
    bool prints_findings;
    bool reads_no_world; /* and so takes no --overlay */
} cli_command;

typedef struct cli_argument {
    const cli_option *option;
    const char *value;
} cli_argument;

struct cli {
    wk_context *ctx;
    const cli_command *command;
    char **operands;
    cli_argument *arguments;
    size_t argument_count;
    cli_inputs inputs;

    bool wants_json;
    wk_buffer out; /* goes to stdout when the command succeeds, or at cli_flush() */
    wk_json json;  /* writes into `out` */
    bool exit_1;   /* for a command whose answer is "yes, there is a fault" */
};

/* arguments.c */

bool cli_parse_arguments(cli *app, int argc, char **argv);

/* The value of an option, "" if it takes none, or NULL if it was not given. */
const char *cli_value(const cli *app, const char *name);
const char *cli_nth_value(const cli *app, const char *name, size_t n);

/* Steps through the comma-separated items of all the values of a repeatable option. */
typedef struct cli_items {
    const char *option;
    size_t given;     /* how many of its values have been begun */
    const char *rest; /* of the last of them, or NULL */
} cli_items;

const char *cli_next_item(cli *app, cli_items *reader);

/* These fail, and name the option, if it is absent or not of that form. */
const char *cli_required(cli *app, const char *name);
bool cli_numbers(cli *app, const char *name, double *numbers, size_t count); /* as in 1.5,-2 */

/* Leaves `value` as it is if the option was not given. */
bool cli_whole_number(cli *app, const char *name, uint64_t least, uint64_t most, uint64_t *value);

/* help.c */

extern const cli_option cli_common_options[];
const cli_option *cli_common_options_of(const cli_command *command);
extern const char cli_purpose[], cli_synopsis[], cli_first_steps[], cli_exit_statuses[];
void cli_print_overview(cli *app, const cli_command *const *commands);
void cli_print_help(cli *app);

/* reference.c */

void cli_print_man_page(cli *app, const cli_command *const *commands);
void cli_print_bash_completion(cli *app, const cli_command *const *commands);

/* terminal.c */

/* Adds text for a person to `out`. Control characters in it are made visible, except a last \n. */
void cli_print(cli *app, const char *format, ...) WK_PRINTF(2, 3);

/* Send `bytes`, or `out`, to stdout. */
bool cli_write(cli *app, wk_bytes bytes);
bool cli_flush(cli *app);

/* "worldkit: label: message" on stderr. */
void cli_complain(const char *label, const char *message);

/* For wk_options.progress; shows nothing unless stderr is a terminal. */
void cli_show_progress(void *user, const char *job, size_t done, size_t total);

/* "12,345" and "1.2 MiB", in the context's memory. */
const char *cli_grouped(cli *app, uint64_t number);
const char *cli_size(cli *app, uint64_t bytes);

/* The result of a command that only writes files: their number and size. */
void cli_print_written(cli *app, const cli_output *output);

/* main.c */

/* The input at `path`, under the mods that --overlay names. */
const wk_input *cli_open_overlaid(cli *app, const char *path);

/* Opens the world that an operand names. Of several, the last gets the overlays. */
wk_world *cli_open_world(cli *app, unsigned operand);

#endif
