/* The lines and words of OBJ and MTL. */
#include "base/number.h"
#include "base/text.h"
#include "import/obj.h"

#include <float.h>
#include <math.h>

enum {
    STRIDE = 128
};

static bool is_blank(const wk_text *text, const char *c)
{
    const bool joins_lines = *c == '\\' && c + 1 < text->end && (c[1] == '\n' || c[1] == '\r');
    return (unsigned char)*c <= ' ' || joins_lines;
}

static void skip_blanks(wk_text *text)
{
    while (text->at < text->end && is_blank(text, text->at))
        text->at++;
}

/* The first CR or LF, or the end. It looks a little way at a time, since a file may lack either. */
static const char *line_end(wk_text text)
{
    for (size_t size; text.at < text.end; text.at += size) {
        size = text.end - text.at < STRIDE ? (size_t)(text.end - text.at) : STRIDE;
        const char *lf = memchr(text.at, '\n', size);
        const char *cr = memchr(text.at, '\r', lf ? (size_t)(lf - text.at) : size);
        if (cr || lf)
            return cr ? cr : lf;
    }
    return text.end;
}

wk_text wk_take_line(wk_text *text, size_t *number)
{
    wk_text line = {text->at, text->at};
    do {
        text->at = line.end = line_end(*text);
        text->at += text->at < text->end && *text->at == '\r';
        text->at += text->at < text->end && *text->at == '\n';
        ++*number;
    } while (line.end > line.at && line.end[-1] == '\\' && *line.at != '#' && text->at < text->end);
    return line;
}

wk_text wk_take_word(wk_text *text)
{
    skip_blanks(text);
    const char *start = text->at;
    while (text->at < text->end && *start != '#' && !is_blank(text, text->at))
        text->at++;
    return (wk_text){start, text->at};
}

wk_text wk_take_rest(wk_text *text)
{
    skip_blanks(text);
    wk_text rest = *text;
    while (rest.end > rest.at && is_blank(text, rest.end - 1))
        rest.end--;
    text->at = text->end;
    return rest;
}

size_t wk_take_numbers(wk_text *text, double *numbers, size_t most)
{
    for (size_t count = 0; count < most; count++) {
        skip_blanks(text);
        double value;
        const char *end = wk_parse_number(text->at, text->end, &value);
        if (!end || (end < text->end && !is_blank(text, end)) || fabs(value) > FLT_MAX / 2)
            return count;
        numbers[count] = value;
        text->at = end;
    }
    return most;
}

bool wk_text_is(wk_text text, const char *word)
{
    for (; text.at < text.end; text.at++, word++)
        if (*word == '\0' || wk_lower(*text.at) != *word)
            return false;
    return *word == '\0';
}
