#include "base/files.h"

#include "base/bytes.h"
#include "base/parallel.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    READ_AT_ONCE = 1 << 19 /* bytes. Most of a large read is spent on fresh pages, on one core */
};

typedef struct reading {
    const wk_file *file;
    uint64_t offset;
    uint8_t *to;
    size_t size;
} reading;

static bool read_piece(wk_context *ctx, size_t index, void *shared)
{
    const reading *job = shared;
    const size_t start = index * READ_AT_ONCE, left = job->size - start;
    const char *cause = job->file->read(job->file->user, job->offset + start, job->to + start,
                                        left < READ_AT_ONCE ? left : READ_AT_ONCE);
    return !cause || wk_fail(ctx, WK_IO_FAILED, "cannot be read: %s.", cause);
}

bool wk_read_part(wk_context *ctx, const wk_file *file, const char *what, uint64_t offset,
                  uint64_t size, wk_bytes *bytes)
{
    wk_context in_file = ctx->file ? *ctx : wk_in_file(ctx, file->name);
    if (!wk_fits(offset, size, 1, file->size))
        return wk_fail(&in_file, WK_DAMAGED,
                       "%s: %" PRIu64 " bytes at offset 0x%" PRIX64 " would pass the end of the "
                       "file at 0x%" PRIX64 ". The file is cut short, or a size in it is wrong.",
                       what, size, offset, file->size);
    if (file->data || size == 0) {
        *bytes = (wk_bytes){size ? (const uint8_t *)file->data + offset : (const uint8_t *)"",
                            (size_t)size};
        return true;
    }
    uint8_t *data = wk_alloc_uninit(&in_file, size < SIZE_MAX ? (size_t)size : SIZE_MAX, 1);
    if (!data)
        return false;
    *bytes = (wk_bytes){data, (size_t)size};
    return wk_parallel(&in_file, NULL, (bytes->size - 1) / READ_AT_ONCE + 1, read_piece,
                       &(reading){file, offset, data, bytes->size});
}

bool wk_read_file(wk_context *ctx, const wk_file *file, wk_bytes *bytes)
{
    return wk_read_part(ctx, file, "the content", 0, file->size, bytes);
}

bool wk_read_head(wk_context *ctx, const wk_file *file, size_t most, wk_bytes *head)
{
    return wk_read_part(ctx, file, "the start", 0, file->size < most ? file->size : most, head);
}

wk_file wk_memory_file(const char *name, wk_bytes bytes)
{
    return (wk_file){.name = name, .size = bytes.size, .data = bytes.data};
}

static int compare_names(const char *a, const char *b)
{
    const int order = wk_compare_nocase(a, b);
    return order ? order : strcmp(a, b);
}

static int compare_files(const void *a, const void *b)
{
    return compare_names(((const wk_file *)a)->name, ((const wk_file *)b)->name);
}

static int compare_folders(const void *a, const void *b)
{
    return compare_names(*(const char *const *)a, *(const char *const *)b);
}

void wk_sort_files(wk_file *files, size_t count)
{
    qsort(files, count, sizeof *files, compare_files);
}

bool wk_list_folder(wk_context *ctx, const wk_input *input, const char *folder, wk_listing *listing)
{
    *listing = (wk_listing){0};
    const char *cause = input->list ? input->list(input->user, folder, listing) : NULL;
    if (cause)
        return wk_fail(ctx, WK_IO_FAILED, "the folder \"%s\" cannot be listed: %s.",
                       folder[0] ? folder : input->name, cause);

    wk_file *files = wk_copy(ctx, listing->files, listing->file_count, sizeof *files);
    const char **folders = wk_copy(ctx, listing->folders, listing->folder_count, sizeof *folders);
    if (!files || !folders)
        return false;
    wk_sort_files(files, listing->file_count);
    qsort(folders, listing->folder_count, sizeof *folders, compare_folders);
    listing->files = files;
    listing->folders = folders;
    return true;
}

const wk_file *wk_find_file(const wk_listing *listing, const char *name)
{
    size_t first = 0;
    for (size_t end = listing->file_count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (wk_compare_nocase(listing->files[middle].name, name) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    const wk_file *found = NULL;
    for (size_t i = first;
         i < listing->file_count && wk_compare_nocase(listing->files[i].name, name) == 0; i++)
        if (!found || strcmp(listing->files[i].name, name) == 0)
            found = &listing->files[i];
    return found;
}

const char *wk_join_path(wk_context *ctx, const char *folder, const char *name)
{
    return wk_sprintf(ctx, "%s%s%s", folder, folder[0] ? "/" : "", name);
}

/* Windows takes these for devices, with any extension. */
static bool is_device(const char *name)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    const size_t length = strcspn(name, "./");
    if (length != 3 && !(length == 4 && name[3] >= '0' && name[3] <= '9'))
        return false;
    const char stem[] = {name[0], name[1], name[2], '\0'};
    for (size_t i = length == 3 ? 0 : 4; i < (length == 3 ? 4 : WK_COUNT(devices)); i++)
        if (wk_compare_nocase(stem, devices[i]) == 0)
            return true;
    return false;
}

bool wk_is_safe_path(const char *name)
{
    for (const char *c = name; *c; c++)
        if ((unsigned char)*c < ' ' || strchr("\\:*?\"<>|", *c))
            return false;
    for (;; name++) {
        const size_t length = strcspn(name, "/");
        /* Windows drops a final dot or space; the rule also bars "." and "..". */
        if (length == 0 || name[length - 1] == '.' || name[length - 1] == ' ' || is_device(name))
            return false;
        name += length;
        if (*name == '\0')
            return true;
    }
}

static bool written(wk_context *ctx, const char *cause)
{
    wk_context outside = wk_in_file(ctx, NULL); /* no input is to blame */
    return !cause || wk_fail(&outside, WK_IO_FAILED, "cannot write: %s.", cause);
}

bool wk_begin_file(wk_context *ctx, const wk_output *output, const char *name)
{
    if (name && !wk_is_safe_path(name))
        return wk_fail(ctx, WK_BAD_REQUEST, "\"%s\" cannot be the name of a file on every system.",
                       name);
    return wk_ok(ctx) && written(ctx, output->begin(output->user, name));
}

bool wk_write(wk_context *ctx, const wk_output *output, wk_bytes bytes)
{
    return wk_ok(ctx) &&
           (bytes.size == 0 || written(ctx, output->write(output->user, bytes.data, bytes.size)));
}

bool wk_write_file(wk_context *ctx, const wk_output *output, const char *name, wk_bytes bytes)
{
    return wk_begin_file(ctx, output, name) && wk_write(ctx, output, bytes);
}
