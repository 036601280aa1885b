#include "query_file.h"

#include "base/number.h"
#include "base/text.h"
#include "system.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

enum {
    TEXT_SIZE = 1 << 20, /* also the longest line */
    LONGEST_WORD = 40,
    LONGEST_QUOTATION = 100
};

/* Lines. Each ends in a line end, so the scans below need no other limit. */

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static bool is_separator(char c)
{
    return c == ',' || c == ';';
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static bool ends_word(char c)
{
    return is_blank(c) || is_separator(c) || is_line_end(c);
}

static const char *skip_blanks(const char *at)
{
    while (is_blank(*at))
        at++;
    return at;
}

/* Also over the empty cells that a spreadsheet adds to a row. */
static const char *skip_gaps(const char *at)
{
    while (is_blank(*at) || is_separator(*at))
        at++;
    return at;
}

static const char *line_end(const char *at)
{
    while (!is_line_end(*at))
        at++;
    return at;
}

/* Where the number at `at` ends, or NULL if the word there is none. */
static const char *parse_word(const char *at, const char *limit, float *number)
{
    const bool quoted = *at == '"';
    double value;
    at = wk_parse_number(at + quoted, limit, &value);
    if (!at || (quoted && *at++ != '"') || !ends_word(*at) || fabs(value) > FLT_MAX)
        return NULL;
    *number = (float)value;
    return at;
}

/* Where the line ends, or NULL unless it holds just one query's numbers. */
static const char *parse_line(const cli_query_file *file, float *numbers)
{
    const char *at = skip_blanks(file->at);
    for (size_t i = 0;;) {
        at = parse_word(at, file->whole, &numbers[i]);
        if (!at)
            return NULL;
        if (++i == file->width)
            break;
        at = skip_blanks(at);
        if (is_separator(*at))
            at = skip_blanks(at + 1);
    }
    at = skip_gaps(at);
    return is_line_end(*at) ? at : NULL;
}

/* The header */

/* Copies the next word, without quotes, and steps over it. False at the end of the line. */
static bool next_word(const char **at, char word[LONGEST_WORD + 1])
{
    const char *start = *at = skip_gaps(*at);
    size_t length = 0;
    for (; !ends_word(**at); ++*at)
        if (**at != '"' && length < LONGEST_WORD)
            word[length++] = (char)(**at ? **at : '\x7F'); /* NUL would end it early */
    word[length] = '\0';
    return *at != start;
}

/* Whether a word can head a column, and so is not a number that has come to harm. */
static bool is_name(const char *word)
{
    static const char *const failed_numbers[] = {"nan",  "-nan", "inf", "-inf", "infinity",
                                                 "null", "none", "na",  "n/a",  "undefined"};
    for (size_t i = 0; i < WK_COUNT(failed_numbers); i++)
        if (wk_compare_nocase(word + (word[0] == '#'), failed_numbers[i]) == 0)
            return false;
    for (const char *at = word; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7F' || *at == '!') /* as in #VALUE! */
            return false;
    const char *digit = strpbrk(word, "0123456789");
    if (!digit)
        return true;
    return digit > word && strchr("abcdefghijklmnopqrstuvwxyz_", wk_lower(digit[-1]));
}

static bool is_header(const cli_query_file *file)
{
    char word[LONGEST_WORD + 1];
    size_t count = 0;
    for (const char *at = file->at; next_word(&at, word); count++)
        if (!is_name(word))
            return false;
    return count >= file->width;
}

/* Whether the header has our own names for the columns in other places. Where it has further words,
 * such as units, only the order of the names can be told. */
static bool is_shuffled(const cli_query_file *file)
{
    char word[LONGEST_WORD + 1];
    unsigned seen = 0, count = 0;
    bool is_out_of_order = false, is_misplaced = false;
    for (const char *at = file->at; next_word(&at, word); count++)
        for (unsigned i = 0; i < file->width; i++)
            if (wk_compare_nocase(word, file->columns->names[i]) == 0) {
                is_out_of_order |= seen >> i > 1;
                is_misplaced |= i != count;
                seen |= 1U << i;
            }
    return count == file->width ? is_misplaced : is_out_of_order && seen == (1U << file->width) - 1;
}

/* Bad lines */

static bool has_comma_between_digits(const char *at)
{
    for (; !is_line_end(*at); at++)
        if (at[0] >= '0' && at[0] <= '9' && at[1] == ',' && at[2] >= '0' && at[2] <= '9')
            return true;
    return false;
}

static const char *remedy(cli_query_file *file)
{
    char word[LONGEST_WORD + 1];
    size_t count = 0;
    for (const char *at = file->at; next_word(&at, word); count++) {
        const char *end = strchr(word, '\0');
        double value;
        if (wk_parse_number(word, end, &value) != end)
            return count >= file->width
                       ? "Remove the other columns."
                       : wk_sprintf(&file->ctx,
                                    "\"%s\" is not a number: correct it, or remove the line.",
                                    word);
        if (fabs(value) > FLT_MAX)
            return wk_sprintf(&file->ctx, "%s is too large: correct it, or remove the line.", word);
    }
    if (count > file->width && has_comma_between_digits(file->at))
        return "Write decimals with a point and thousands without a comma, and remove any other "
               "columns.";
    return count > file->width ? "Remove the other columns."
                               : "Fill in what is missing, or remove the line.";
}

static bool refuse_line(cli_query_file *file, const char *advice)
{
    wk_buffer names = {.ctx = &file->ctx};
    for (size_t i = 0; i < file->width; i++)
        wk_put_format(&names, i ? " %s" : "%s", file->columns->names[i]);
    const char *expected = wk_buffer_text(&names);
    const ptrdiff_t length = line_end(file->at) - file->at;
    const bool cut = length > LONGEST_QUOTATION;
    return advice && expected &&
           wk_fail(&file->ctx, WK_BAD_REQUEST,
                   "line %" PRIu64 ": expected %zu numbers (%s), found \"%.*s%s\". %s", file->line,
                   file->width, expected, cut ? LONGEST_QUOTATION : (int)length, file->at,
                   cut ? "..." : "", advice);
}

/* For a line that has all of its numbers. */
static bool refuse_query(cli_query_file *file, const char *fault)
{
    return wk_fail(&file->ctx, WK_BAD_REQUEST, "line %" PRIu64 ": %s", file->line, fault);
}

/* Whether the line, which is neither a query nor empty, may be passed over. */
static bool accept_words(cli_query_file *file)
{
    const bool is_comment = file->at[0] == '#' && ends_word(file->at[1]); /* unlike #N/A */
    if (!is_comment && (file->past_header || !is_header(file)))
        return refuse_line(file, remedy(file));
    if (!file->past_header && is_shuffled(file))
        return refuse_line(file, "Put the columns in that order.");
    file->past_header |= !is_comment;
    return true;
}

/* The file */

/* Keeps the unfinished line and reads on until there is a whole one. False if none comes. */
static bool refill(cli_query_file *file)
{
    size_t size = (size_t)(file->end - file->at);
    memmove(file->text, file->at, size);
    file->at = file->whole = file->text;
    while (file->whole == file->text && !file->drained) {
        if (size == TEXT_SIZE)
            return wk_fail(&file->ctx, WK_BAD_REQUEST,
                           "line %" PRIu64 " is over %d KiB long. Expected one query a line.",
                           file->line, TEXT_SIZE >> 10);
        size_t got;
        const char *cause =
            system_read_some(file->stream, file->text + size, TEXT_SIZE - size, &got);
        if (cause)
            return wk_fail(&file->ctx, WK_IO_FAILED, "cannot be read: %s.", cause);
        file->drained = got == 0;
        if (file->drained)
            file->text[size + got++] = '\n';
        for (size_t i = size + got; i > size && file->whole == file->text; i--)
            if (is_line_end(file->text[i - 1]))
                file->whole = file->text + i;
        size += got;
    }
    file->end = file->text + size;
    return file->whole > file->at;
}

bool cli_open_queries(wk_context *ctx, const char *path, const cli_columns *columns,
                      cli_query_file *file)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    *file =
        (cli_query_file){wk_in_file(ctx, is_stdin ? "standard input" : path), columns, .line = 1};
    while (columns->names[file->width])
        file->width++;
    file->at = file->whole = file->end = file->text = wk_alloc_uninit(ctx, TEXT_SIZE, 1);
    if (!file->text)
        return false;
    file->stream = stdin;
    const char *cause = is_stdin ? NULL : system_open(path, SYSTEM_READ, &file->stream);
    if (cause)
        return wk_fail(&file->ctx, WK_IO_FAILED, "cannot be opened: %s.", cause);

    if (refill(file)) {
        wk_bytes text = {(const uint8_t *)file->at, (size_t)(file->whole - file->at)};
        if (wk_take_utf8(&file->ctx, &text))
            file->at = (const char *)text.data;
    }
    if (!wk_ok(ctx))
        cli_close_queries(file);
    return wk_ok(ctx);
}

void cli_close_queries(cli_query_file *file)
{
    if (file->stream != stdin)
        fclose(file->stream);
}

size_t cli_read_queries(cli_query_file *file, float *numbers, size_t most)
{
    size_t count = 0;
    while (count < most && (file->at < file->whole || (count == 0 && refill(file)))) {
        if (file->after_cr && *file->at == '\n') {
            file->at++;
            file->after_cr = false;
            continue;
        }
        float *query = numbers + count * file->width;
        const char *end = parse_line(file, query);
        const char *fault = end && file->columns->fault ? file->columns->fault(query) : NULL;
        if (end && !fault) {
            count++;
            file->past_header = true;
        } else if (!is_line_end(*skip_gaps(file->at)) &&
                   (count > 0 || !(fault ? refuse_query(file, fault) : accept_words(file)))) {
            break;
        } else {
            end = line_end(file->at);
        }
        file->after_cr = *end == '\r';
        file->at = end + 1;
        file->line++;
    }
    return count;
}
