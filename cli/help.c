#include "cli.h"

#include <stdio.h>

/* The first is only for the commands that read a world. */
const cli_option cli_common_options[] = {
    {.name = "overlay",
     .value = "DIR",
     .help = "see the world with this mod installed; repeatable",
     .repeatable = true},
    {.name = "json", .help = "answer in JSON"},
    {.name = "threads", .value = "N", .help = "use at most N threads (default: one for each core)"},
    {.name = "memory-limit", .value = "MIB", .help = "stop rather than use more (default: 8192)"},
    {.name = "help", .help = "show this", .letter = 'h'},
    {0},
};

const cli_option *cli_common_options_of(const cli_command *command)
{
    return command->reads_no_world ? cli_common_options + 1 : cli_common_options;
}

const char cli_purpose[] =
    "worldkit reads, checks, exports and writes the worlds of Burnout Paradise,\n"
    "Burnout 3 and The Sims 3.";
const char cli_synopsis[] = "worldkit COMMAND INPUT [OPTIONS]";
const char cli_first_steps[] =
    "INPUT is a game's file or folder. `worldkit COMMAND --help` says more.\n"
    "Without a game, try: worldkit sample demo && worldkit info demo/paradise";
const char cli_exit_statuses[] = "0 done; 1 a fault was found, or a damaged part left out;\n"
                                 "2 the job could not be done.";

void cli_print_overview(cli *app, const cli_command *const *commands)
{
    wk_put_format(&app->out, "%s\n\nUsage: %s\n\nCommands:\n", cli_purpose, cli_synopsis);
    for (; *commands; commands++)
        cli_print(app, "  %-9s %s\n", (*commands)->name, (*commands)->summary);
    wk_put_format(&app->out, "\n%s\n\nExit status: %s\n", cli_first_steps, cli_exit_statuses);
}

static void print_options(cli *app, const cli_option *options)
{
    for (; options && options->name; options++) {
        char form[64];
        snprintf(form, sizeof form, "%s --%s %s",
                 options->letter ? (char[]){'-', options->letter, ',', '\0'} : "   ", options->name,
                 options->value ? options->value : "");
        cli_print(app, "  %-26s %s\n", form, options->help);
    }
}

void cli_print_help(cli *app)
{
    const cli_command *command = app->command;
    wk_put_format(&app->out, "worldkit %s: %s\n\nUsage: worldkit %s %s\n\nOptions:\n",
                  command->name, command->summary, command->name, command->usage);
    print_options(app, command->options);
    print_options(app, cli_common_options_of(command));
    wk_put_format(&app->out, "\nExample:\n  %s\n", command->example);
}
