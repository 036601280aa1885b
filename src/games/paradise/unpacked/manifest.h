/* The manifest of an unpacked bundle or game folder. docs/formats/paradise.md describes it. */
#ifndef WK_PARADISE_MANIFEST_H
#define WK_PARADISE_MANIFEST_H

#include "games/paradise/city.h"

typedef struct wk_manifest_resource {
    /* Id, type, alignments and kept bytes. Of a raw resource also its imports: their count and
     * offset in a bnd2, and the imports themselves in a bndl. */
    wk_bundle_entry entry;
    const char *name; /* for people only */
    bool is_json;
    const char **files; /* the JSON, or a file for each block that is not empty */
    size_t file_count;
    uint8_t *blocks; /* raw: the number of the block in each file */
    size_t block_count;
    bool has_import_offset; /* without one, the table ends block 0, so that can change its size */
} wk_manifest_resource;

typedef struct wk_manifest_bundle {
    wk_bundle bundle;      /* its name, container, version, platform, flags and kept bytes */
    const char *body_file; /* of a loose resource, or NULL */
    const char *names;     /* the path of the debug XML, or NULL */
    const char *original;  /* the path of its untouched copy, or NULL */
    wk_manifest_resource *resources;
    size_t resource_count;
} wk_manifest_bundle;

/* One bundle lies at the top level. A game folder has a list of them under "bundles". */
typedef struct wk_manifest {
    bool is_folder;
    wk_manifest_bundle *bundles;
    size_t count;
} wk_manifest;

void wk_manifest_io(wk_io *io, wk_manifest *manifest);

/* The JSON that a resource of `bundle` unpacks to. `text` is empty if it is to stay raw. */
bool wk_resource_json(wk_context *ctx, const wk_bundle *bundle, const wk_resource *resource,
                      wk_bytes *text);

#endif
