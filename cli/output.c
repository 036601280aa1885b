#include "output.h"

#include "base/files.h"
#include "base/hash.h"
#include "cli.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define TEMPORARY_MARK ".worldkit-"

static const char no_memory[] = "out of memory";

/* A file, or a whole new folder. */
struct cli_staged {
    const char *path, *temporary;
    const char *original; /* a name for the file that was at `path`, or NULL */
    bool original_moved;  /* and that it is not merely a second name */
    bool is_installed;
};

/* The names that a folder held before anything was written to it. */
struct cli_known_folder {
    wk_context *ctx;
    const char *path;
    wk_file *files;
    size_t file_count;
};

/* The error is set here, where the path is known. The library's own comes second and is dropped. */
static const char *failure(const cli_output *output, const char *path, const char *cause)
{
    if (cause)
        wk_set_error(output->inputs->ctx, WK_IO_FAILED, "%s: cannot be written: %s.", path, cause);
    return cause;
}

static system_kind kind_of(const char *path)
{
    system_entry entry;
    system_look_up(path, &entry);
    return entry.kind;
}

static bool makes_backups(const cli_output *output)
{
    return output->keeps_backups || output->in_place;
}

static const char *why_not_replace(const cli_output *output, const system_entry *entry)
{
    if (entry->kind == SYSTEM_FOLDER)
        return "it is a folder";
    if (entry->kind == SYSTEM_DEVICE)
        return "it is a pipe or a device, not a file";
    if (entry->kind == SYSTEM_ABSENT || output->in_place)
        return NULL;
    if (cli_is_input(output->inputs, entry))
        return output->suggests_in_place
                   ? "it is an input of this command. Choose another name, or add --in-place, "
                     "which keeps a backup"
                   : "it is an input of this command. Choose another name";
    return entry->is_read_only ? "it is read-only" : NULL;
}

static bool note_file(void *user, const char *name, const system_entry *entry)
{
    cli_known_folder *known = user;
    wk_file *file =
        entry->kind == SYSTEM_FILE ? WK_APPEND(known->ctx, known->files, known->file_count) : NULL;
    if (file)
        *file = (wk_file){.name = wk_sprintf(known->ctx, "%s", name)};
    return wk_ok(known->ctx);
}

/* Each is listed once. One that is absent or cannot be listed counts as empty. */
static const cli_known_folder *know_folder(cli_output *output, const char *path)
{
    wk_context *ctx = output->inputs->ctx;
    const uint64_t key = wk_hash_bytes(0, path, strlen(path));
    const uint32_t index = wk_table_add(ctx, &output->known_by_path, key, output->known_count);
    if (index < output->known_count && strcmp(output->known[index].path, path) == 0)
        return &output->known[index];
    cli_known_folder *known = WK_APPEND(ctx, output->known, output->known_count);
    if (!known)
        return NULL;
    *known = (cli_known_folder){ctx, .path = path};
    system_list(path[0] ? path : ".", note_file, known);
    if (wk_ok(ctx) && known->file_count > 0)
        wk_sort_files(known->files, known->file_count);
    return wk_ok(ctx) ? known : NULL;
}

/* The games ignore letter case, so a file whose name differs only in that is the same file. Gives
 * its path, or else `path`. */
static const char *existing_spelling(cli_output *output, const char *path)
{
    wk_context *ctx = output->inputs->ctx;
    if (kind_of(path) != SYSTEM_ABSENT)
        return path;
    const char *folder = cli_folder_of(ctx, path);
    const cli_known_folder *known = folder ? know_folder(output, folder) : NULL;
    if (!known)
        return NULL;
    const wk_listing listing = {known->files, .file_count = known->file_count};
    const wk_file *file = wk_find_file(&listing, cli_base_name(path));
    return file ? wk_sprintf(ctx, "%s%s", folder, file->name) : path;
}

/* Staging: nothing that exists is touched. */

/* Makes a file and opens it, or makes a folder. It is listed first, since listing can fail. */
static const char *make(cli_output *output, const char *path, system_kind kind)
{
    const char **made = WK_APPEND(output->inputs->ctx, output->made, output->made_count);
    if (!made)
        return no_memory;
    *made = path;
    const char *cause = kind == SYSTEM_FOLDER ? system_make_folder(path)
                                              : system_open(path, SYSTEM_CREATE, &output->stream);
    output->made_count -= cause != NULL;
    return cause;
}

static bool is_dots(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

static const char *make_folders_above(cli_output *output, const char *path)
{
    wk_context *ctx = output->inputs->ctx;
    const char *above = cli_folder_of(ctx, path), *folder = above ? cli_trimmed(ctx, above) : NULL;
    if (!folder)
        return no_memory;
    system_entry entry;
    const char *absence = folder[0] ? system_look_up(folder, &entry) : NULL;
    if (!absence)
        return NULL;
    /* Making "new" would turn "new/../old" into a folder that no check has seen. */
    const char *name = cli_base_name(folder);
    if (name[0] == '\0' || strcmp(name, "..") == 0)
        return absence;
    const char *cause = make_folders_above(output, folder);
    if (!cause)
        cause = make(output, folder, SYSTEM_FOLDER);
    return kind_of(folder) == SYSTEM_FOLDER ? NULL : cause; /* another run may have made it */
}

/* The temporary name is hidden, and short enough to fit wherever the real one does. */
static const char *stage(cli_output *output, const char *path, system_kind kind)
{
    wk_context *ctx = output->inputs->ctx;
    const char *temporary =
        wk_sprintf(ctx, "%.*s" TEMPORARY_MARK "%s-%zu.tmp", (int)(cli_base_name(path) - path), path,
                   output->run, output->staged_count);
    cli_staged *staged = temporary ? WK_APPEND(ctx, output->staged, output->staged_count) : NULL;
    if (!staged)
        return no_memory;
    *staged = (cli_staged){.path = path, .temporary = temporary};
    const char *cause = make_folders_above(output, path);
    return cause ? cause : make(output, temporary, kind);
}

static const char *stage_file(cli_output *output, const char *path)
{
    system_entry entry;
    system_look_up(path, &entry);
    const char *cause = why_not_replace(output, &entry);
    if (!cause)
        cause = stage(output, path, SYSTEM_FILE);
    if (!cause && entry.kind == SYSTEM_FILE)
        system_copy_permissions(&entry, output->stream);
    return cause;
}

/* A folder that is the whole result, and new, can appear in one step with all of its files. */
static const char *stage_folder_if_new(cli_output *output)
{
    if (output->folder != output->path || output->staged_count > 0)
        return NULL;
    const char *path = cli_trimmed(output->inputs->ctx, output->path);
    if (!path || kind_of(path) != SYSTEM_ABSENT || is_dots(cli_base_name(path)))
        return path ? NULL : no_memory;
    const char *cause = stage(output, path, SYSTEM_FOLDER);
    output->new_folder = cause ? NULL : output->staged[0].temporary;
    return cause;
}

/* The user chose this name, so a link is followed and a device is written to. */
static const char *open_main_file(cli_output *output)
{
    if (kind_of(output->path) == SYSTEM_DEVICE)
        return system_open(output->path, SYSTEM_WRITE, &output->stream);
    if (kind_of(output->path) == SYSTEM_FOLDER)
        return "it is a folder, and the result is one file. Add the file's name";
    char target[SYSTEM_PATH_SIZE];
    const char *path = system_follow_link(output->path, target, sizeof target)
                           ? wk_sprintf(output->inputs->ctx, "%s", target)
                           : output->path;
    const char *namesake = path ? existing_spelling(output, path) : NULL;
    if (!namesake)
        return no_memory;
    /* The user's spelling stands, unless it would put a rival beside the file that is edited. */
    system_entry entry;
    const bool is_edited = !system_look_up(namesake, &entry) &&
                           (output->in_place || cli_is_input(output->inputs, &entry));
    return stage_file(output, is_edited ? namesake : path);
}

/* The data chose this name, so a link is replaced: what it leads to lies outside the output. */
static const char *open_named_file(cli_output *output, const char *name)
{
    const char *cause = stage_folder_if_new(output);
    if (cause)
        return cause;
    if (!output->new_folder) {
        const char *namesake = existing_spelling(output, output->current);
        return namesake ? stage_file(output, namesake) : no_memory;
    }
    const char *path = cli_join(output->inputs->ctx, output->new_folder, name);
    cause = path ? make_folders_above(output, path) : no_memory;
    return cause ? cause : make(output, path, SYSTEM_FILE);
}

static const char *close_stream(cli_output *output)
{
    if (!output->stream)
        return NULL;
    const char *cause = makes_backups(output) ? system_sync(output->stream) : NULL;
    if (fclose(output->stream) != 0 && !cause)
        cause = strerror(errno);
    output->stream = NULL;
    return failure(output, output->current, cause);
}

static const char *begin_file(void *user, const char *name)
{
    cli_output *output = user;
    const char *cause = close_stream(output);
    if (cause)
        return cause;
    system_defer_interrupts(true);
    output->file_count++;
    output->current = name ? cli_join(output->inputs->ctx, output->folder, name) : output->path;
    if (!output->current)
        return no_memory;
    cause = name ? open_named_file(output, name) : open_main_file(output);
    return failure(output, output->current, cause);
}

static const char *write_bytes(void *user, const void *data, size_t size)
{
    cli_output *output = user;
    output->bytes += size;
    if (system_interrupted())
        return failure(output, output->current, "interrupted");
    const bool written = fwrite(data, 1, size, output->stream) == size;
    return failure(output, output->current, written ? NULL : strerror(errno));
}

void cli_output_start(cli_output *output, cli_inputs *inputs, const char *path)
{
    *output = (cli_output){{begin_file, write_bytes, output}, path, path, .inputs = inputs};
    /* The process id alone would not do: in a container every run has the same. */
    output->run = wk_sprintf(inputs->ctx, "%lu-%" PRIx32, system_process_id(),
                             (uint32_t)(uint64_t)(system_seconds() * 1e6));
    if (path[0] == '\0')
        wk_set_error(inputs->ctx, WK_BAD_REQUEST, "the output's name is empty.");
}

bool cli_output_make_folder(cli_output *output)
{
    wk_context *ctx = output->inputs->ctx;
    const char *inside = wk_ok(ctx) ? cli_join(ctx, output->folder, "") : NULL;
    if (!inside)
        return false;
    system_defer_interrupts(true);
    const char *cause = stage_folder_if_new(output);
    if (!cause && !output->new_folder)
        cause = make_folders_above(output, inside);
    if (!cause && !output->new_folder && kind_of(output->folder) != SYSTEM_FOLDER)
        cause = "it is a file, and the result is a folder";
    return !failure(output, output->folder, cause);
}

/* Installing: at every moment, each original is whole and has a name. */

/* NAME.bak, or else NAME.2.bak and so on: an earlier backup may be the only original. */
static const char *backup_name(wk_context *ctx, const char *path)
{
    const char *name = wk_sprintf(ctx, "%s.bak", path);
    for (unsigned number = 2; name && kind_of(name) != SYSTEM_ABSENT; number++)
        name = wk_sprintf(ctx, "%s.%u.bak", path, number);
    return name;
}

/* Under a name that its owner can recognise, should this run be killed before it ends. */
static const char *keep_original(cli_output *output, cli_staged *staged, const system_entry *entry)
{
    wk_context *ctx = output->inputs->ctx;
    const char *name = makes_backups(output)
                           ? backup_name(ctx, staged->path)
                           : wk_sprintf(ctx, "%s" TEMPORARY_MARK "%s-%zu.bak", staged->path,
                                        output->run, (size_t)(staged - output->staged));
    if (!name)
        return no_memory;
    /* With a second name, the first is never vacant. But FAT has no such links, and Windows does
     * not rename over a read-only file. */
    staged->original_moved = entry->is_read_only || system_link(staged->path, name) != NULL;
    const char *cause = staged->original_moved ? system_rename(staged->path, name) : NULL;
    staged->original = cause ? NULL : name;
    return cause;
}

static const char *install(cli_output *output, cli_staged *staged)
{
    system_entry entry;
    system_look_up(staged->path, &entry);
    const char *cause = why_not_replace(output, &entry); /* it may have been read since */
    /* One file replaces another in a single step. Several need a way back. */
    if (!cause && entry.kind == SYSTEM_FILE && (makes_backups(output) || output->staged_count > 1))
        cause = keep_original(output, staged, &entry);
    if (!cause)
        cause = system_rename(staged->temporary, staged->path);
    staged->is_installed = !cause;
    return cause;
}

static void uninstall(const cli_staged *staged)
{
    if (!staged->original) {
        if (staged->is_installed)
            system_rename(staged->path, staged->temporary);
    } else if (!staged->is_installed && !staged->original_moved) {
        system_remove(staged->original);
    } else if (system_rename(staged->original, staged->path)) {
        cli_complain("an original could not be put back, and is kept as", staged->original);
    }
}

static void discard(const cli_output *output)
{
    for (size_t i = output->staged_count; i-- > 0;)
        uninstall(&output->staged[i]);
    for (size_t i = output->made_count; i-- > 0;)
        system_remove(output->made[i]);
}

bool cli_output_finish(cli_output *output, bool succeeded)
{
    bool ok = !close_stream(output) && succeeded && wk_ok(output->inputs->ctx) &&
              !failure(output, output->path, system_interrupted() ? "interrupted" : NULL);
    for (size_t i = 0; ok && i < output->staged_count; i++)
        ok = !failure(output, output->staged[i].path, install(output, &output->staged[i]));
    for (size_t i = 0; ok && !makes_backups(output) && i < output->staged_count; i++)
        if (output->staged[i].original)
            system_remove(output->staged[i].original);
    if (!ok)
        discard(output);
    system_defer_interrupts(false);
    return ok;
}

static bool note_entry(void *found, const char *name, const system_entry *entry)
{
    (void)name;
    (void)entry;
    *(bool *)found = true;
    return false;
}

bool cli_require_empty(wk_context *ctx, const char *path)
{
    bool found = false;
    const char *cause =
        kind_of(path) == SYSTEM_FOLDER ? system_list(path, note_entry, &found) : NULL;
    if (cause)
        return wk_fail(ctx, WK_IO_FAILED, "%s: cannot be listed, and may hold edits: %s.", path,
                       cause);
    return !found || wk_fail(ctx, WK_BAD_REQUEST,
                             "%s: the folder is not empty, and may hold edits. Choose another, or "
                             "add --force to write over its files.",
                             path);
}
