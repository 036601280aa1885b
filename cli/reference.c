/* The man page and the shell's completion, from the tables that give the help. */
#include "cli.h"

static void put_roff(wk_buffer *out, const char *text)
{
    for (const char *c = text; *c; c++) {
        if (c == text || c[-1] == '\n')
            wk_put_text(out, "\\&"); /* so that a dot or an apostrophe starts no request */
        if (*c == '-' || *c == '\\')
            wk_put_text(out, *c == '-' ? "\\-" : "\\e");
        else if (*c != '`')
            wk_put(out, c, 1);
    }
}

static void put_between(wk_buffer *out, const char *before, const char *text, const char *after)
{
    wk_put_text(out, before);
    put_roff(out, text);
    wk_put_text(out, after);
}

static void put_man_options(wk_buffer *out, const cli_option *options)
{
    for (; options && options->name; options++) {
        wk_put_text(out, ".TP\n");
        if (options->letter)
            wk_put_format(out, "\\fB\\-%c\\fR, ", options->letter);
        put_between(out, "\\fB\\-\\-", options->name, "\\fR");
        if (options->value)
            put_between(out, " \\fI", options->value, "\\fR");
        put_between(out, "\n", options->help, "\n");
    }
}

void cli_print_man_page(cli *app, const cli_command *const *commands)
{
    wk_buffer *out = &app->out;
    wk_put_text(out, ".TH WORLDKIT 1 \"\" \"worldkit " WK_VERSION "\"\n.nh\n.ad l\n"
                     ".SH NAME\nworldkit \\- work with the worlds of three games\n");
    put_between(out, ".SH SYNOPSIS\n", cli_synopsis, "\n");
    put_between(out, ".SH DESCRIPTION\n", cli_purpose, "\n");
    put_between(out, ".PP\n", cli_first_steps, "\n.SH COMMANDS\n");
    for (; *commands; commands++) {
        const cli_command *command = *commands;
        put_between(out, ".SS ", command->name, "\n");
        put_between(out, "", command->summary, "\n");
        put_between(out, ".PP\n\\fBworldkit ", command->name, "\\fR ");
        put_between(out, "", command->usage, "\n");
        put_man_options(out, command->options);
        put_between(out, ".PP\nExample:\n.RS\n", command->example, "\n.RE\n");
    }
    wk_put_text(out,
                ".SH OPTIONS\nEvery command takes these; the first, only if it reads a world.\n");
    put_man_options(out, cli_common_options);
    put_between(out, ".SH EXIT STATUS\n", cli_exit_statuses, "\n");
    wk_put_text(out, ".SH SEE ALSO\nThe manual, in \\fIshare/doc/worldkit\\fR.\n");
}

static void put_option_names(wk_buffer *out, const cli_option *options)
{
    for (; options && options->name; options++)
        wk_put_format(out, " --%s", options->name);
}

/* Where it offers no words, bash completes a path. */
void cli_print_bash_completion(cli *app, const cli_command *const *commands)
{
    wk_buffer *out = &app->out;
    wk_put_text(out, "# Completion for bash, from `worldkit --bash-completion`.\n"
                     "_worldkit() {\n    local words=\n"
                     "    if ((COMP_CWORD == 1)) || [[ $3 == help ]]; then\n"
                     "        words='--help --version");
    for (const cli_command *const *command = commands; *command; command++)
        wk_put_format(out, " %s", (*command)->name);
    wk_put_text(out, "'\n    elif [[ $2 == -* ]]; then\n        case ${COMP_WORDS[1]} in\n");
    for (const cli_command *const *command = commands; *command; command++) {
        wk_put_format(out, "        %s) words='", (*command)->name);
        put_option_names(out, (*command)->options);
        put_option_names(out, cli_common_options_of(*command));
        wk_put_text(out, "' ;;\n");
    }
    wk_put_text(out, "        esac\n    fi\n"
                     "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
                     "complete -o default -F _worldkit worldkit\n");
}
