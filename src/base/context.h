/* The inside of a context: where memory comes from, where failures go, and the place in the input
 * that messages name. A context is small, and is copied to change one of the three:
 *
 *     wk_arena arena;
 *     wk_context scratch = wk_scratch(ctx, &arena);    memory that is released below
 *     wk_context at = wk_at(&scratch, "mesh %u", n);   messages begin "FILE: ..., mesh 3: "
 *     ...
 *     wk_arena_release(&arena);
 */
#ifndef WK_BASE_CONTEXT_H
#define WK_BASE_CONTEXT_H

#include "base/arena.h"
#include "worldkit/context.h"

#include <stdarg.h>

#define WK_COUNT(array) (sizeof(array) / sizeof *(array))

/* For qsort(): -1, 0 or 1, as `a` is below, at or above `b`. */
#define WK_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#if defined(__MINGW32__)
#define WK_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define WK_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define WK_PRINTF(format_at, first_at)
#endif

/* All that went wrong. It has its own arena, to outlast the scratch memory of whoever reports. */
typedef struct wk_log {
    wk_arena arena;
    wk_error error;
    char error_file[256]; /* where the error arose, for wk_recover(); "" if in no file */
    int64_t error_unit;
    wk_finding *findings;
    size_t finding_count;
} wk_log;

struct wk_context {
    wk_arena *arena;
    wk_log *log;
    wk_options options;
    const char *file; /* or NULL */
    int64_t unit;     /* or WK_NO_UNIT; findings carry it */
    char place[120];
};

/* Places */

wk_context wk_in_file(const wk_context *ctx, const char *file);
wk_context wk_at(const wk_context *ctx, const char *format, ...) WK_PRINTF(2, 3);

/* Writes "FILE: place: text" and cuts it to `size`. */
void wk_place_message(const wk_context *ctx, char *message, size_t size, const char *format,
                      va_list arguments) WK_PRINTF(4, 0);

/* Failures. The first one stays; later ones are dropped. */

void wk_set_error(wk_context *ctx, wk_status status, const char *format, ...) WK_PRINTF(3, 4);

/* Sets the error and is false. A macro, so that static analysis sees the value. */
#define wk_fail(...) (wk_set_error(__VA_ARGS__), wk_false())
static inline bool wk_false(void)
{
    return false;
}

static inline bool wk_ok(const wk_context *ctx)
{
    return ctx->log->error.status == WK_OK;
}

/* For a step that the job can do without: clears the error if it has that status. Like
 * wk_recover(), but without a finding. False if an error remains. */
bool wk_forgive(wk_context *ctx, wk_status status);

/* Likewise for any error but a lack of memory. */
bool wk_forgive_any(wk_context *ctx);

/* Memory. Each returns NULL after setting the error, and never otherwise. */

/* `ctx` with its memory in `arena`, which is set up here and which the caller releases. */
wk_context wk_scratch(const wk_context *ctx, wk_arena *arena);

/* `ctx` with its memory in an arena that is in use already. */
wk_context wk_in_arena(const wk_context *ctx, wk_arena *arena);

void *wk_alloc(wk_context *ctx, size_t count, size_t size); /* zeroed */
void *wk_alloc_uninit(wk_context *ctx, size_t count, size_t size);
void *wk_copy(wk_context *ctx, const void *items, size_t count, size_t size);
void *wk_grow(wk_context *ctx, void *old, size_t old_size, size_t size);
char *wk_sprintf(wk_context *ctx, const char *format, ...) WK_PRINTF(2, 3);

/* For memory that another library is about to take for itself: fails as an allocation would if that
 * much would pass the limit. */
bool wk_has_room(wk_context *ctx, uint64_t size);

/* Adds a zeroed item to an array and returns it. The array must have started as NULL and grown only
 * this way, in one arena: its capacity is not stored but follows from the count. Lowering the count
 * drops the last items. */
#define WK_APPEND(ctx, items, count) wk_append(ctx, &(items), &(count), sizeof *(items))
void *wk_append(wk_context *ctx, void *items_address, size_t *count, size_t size);

#endif
