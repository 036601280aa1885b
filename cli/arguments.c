#include "base/number.h"
#include "cli.h"

#include <errno.h>
#include <float.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_OPTIONS = 32,
    FIRST_LONG_CODE = 256, /* getopt's codes below this are letters */
    OPERAND_CODE = 1
};

/* A command's options as getopt_long() wants them. */
typedef struct option_table {
    const cli_option *options[MOST_OPTIONS];
    struct option long_options[MOST_OPTIONS + 1];
    char letters[2 * MOST_OPTIONS + 3];
    size_t count;
} option_table;

static void add_options(option_table *table, const cli_option *options)
{
    for (; options && options->name && table->count < MOST_OPTIONS; options++) {
        const int code = options->letter ? options->letter : FIRST_LONG_CODE + (int)table->count;
        table->long_options[table->count] = (struct option){
            options->name, options->value ? required_argument : no_argument, NULL, code};
        table->options[table->count++] = options;
        char *end = strchr(table->letters, '\0');
        end[0] = options->letter;
        end[1] = options->letter && options->value ? ':' : '\0';
    }
}

static const cli_option *option_with_code(const option_table *table, int code)
{
    for (size_t i = 0; i < table->count; i++)
        if (table->long_options[i].val == code)
            return table->options[i];
    return NULL;
}

static bool add_argument(cli *app, const cli_option *option, const char *value)
{
    if (option->value && !option->repeatable && cli_value(app, option->name))
        return wk_fail(app->ctx, WK_BAD_REQUEST, "--%s is given twice.", option->name);
    cli_argument *argument = WK_APPEND(app->ctx, app->arguments, app->argument_count);
    if (argument)
        *argument = (cli_argument){option, value ? value : ""};
    return argument != NULL;
}

bool cli_parse_arguments(cli *app, int argc, char **argv)
{
    const cli_command *command = app->command;
    /* '-' hands operands over in place, whatever POSIXLY_CORRECT says; ':' keeps getopt quiet. */
    option_table table = {.letters = "-:"};
    add_options(&table, command->options);
    add_options(&table, cli_common_options_of(command));
    unsigned operand_count = 0;
    app->operands = wk_alloc(app->ctx, (size_t)argc, sizeof *app->operands);
    if (!app->operands)
        return false;

    for (int code;
         (code = getopt_long(argc, argv, table.letters, table.long_options, NULL)) >= 0;) {
        const cli_option *option = option_with_code(&table, code);
        if (code == OPERAND_CODE)
            app->operands[operand_count++] = optarg;
        else if (!option)
            return wk_fail(app->ctx, WK_BAD_REQUEST, "%s %s. See `worldkit %s --help`.",
                           argv[optind - 1],
                           code == ':' ? "needs a value" : "is not an option here", command->name);
        else if (!add_argument(app, option, optarg))
            return false;
    }
    while (optind < argc)
        app->operands[operand_count++] = argv[optind++];
    if (operand_count == command->operand_count || cli_value(app, "help"))
        return true;
    return wk_fail(app->ctx, WK_BAD_REQUEST, "expected `worldkit %s %s`.%s", command->name,
                   command->usage,
                   operand_count > command->operand_count
                       ? " Put a path with spaces in quotes, and join numbers with commas."
                       : "");
}

const char *cli_nth_value(const cli *app, const char *name, size_t n)
{
    for (size_t i = 0; i < app->argument_count; i++)
        if (strcmp(app->arguments[i].option->name, name) == 0 && n-- == 0)
            return app->arguments[i].value;
    return NULL;
}

const char *cli_value(const cli *app, const char *name)
{
    return cli_nth_value(app, name, 0);
}

const char *cli_next_item(cli *app, cli_items *reader)
{
    const char *text =
        reader->rest ? reader->rest : cli_nth_value(app, reader->option, reader->given++);
    if (!text)
        return NULL;
    const size_t length = strcspn(text, ",");
    reader->rest = text[length] ? text + length + 1 : NULL;
    return wk_sprintf(app->ctx, "%.*s", (int)length, text);
}

const char *cli_required(cli *app, const char *name)
{
    const char *value = cli_value(app, name);
    if (!value)
        wk_set_error(app->ctx, WK_BAD_REQUEST, "--%s is needed, as in: %s", name,
                     app->command->example);
    return value;
}

bool cli_numbers(cli *app, const char *name, double *numbers, size_t count)
{
    const char *const text = cli_required(app, name);
    if (!text)
        return false;
    const char *at = text, *const end = strchr(text, '\0');
    for (size_t i = 0; at && i < count; i++) {
        at += strspn(at, " ");
        at += i > 0 && *at == ',';
        at = wk_parse_number(at + strspn(at, " "), end, &numbers[i]);
        if (at && (fabs(numbers[i]) > FLT_MAX || !strchr(", ", *at)))
            at = NULL;
    }
    if (at && at[strspn(at, " ")] == '\0')
        return true;
    return wk_fail(app->ctx, WK_BAD_REQUEST,
                   "--%s: expected %zu %s, with a point for decimals; found \"%s\".", name, count,
                   count == 1 ? "number" : "numbers with commas between them", text);
}

bool cli_whole_number(cli *app, const char *name, uint64_t least, uint64_t most, uint64_t *value)
{
    const char *text = cli_value(app, name);
    if (!text)
        return true;
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    if (text[0] >= '0' && text[0] <= '9' && *end == '\0' && !errno && *value >= least &&
        *value <= most)
        return true;
    return wk_fail(app->ctx, WK_BAD_REQUEST,
                   "--%s: expected a whole number from %" PRIu64 " to %" PRIu64 ", found \"%s\".",
                   name, least, most, text);
}
