/* An open Paradise world: the indexes of its bundles, and where its units are in them. It may be a
 * game folder, one bundle, or one loose resource. */
#ifndef WK_PARADISE_CITY_H
#define WK_PARADISE_CITY_H

#include "base/findings.h"
#include "games/paradise/paradise.h"
#include "games/paradise/records/records.h"

#include <inttypes.h>

typedef struct wk_archive {
    wk_bundle bundle;
    int64_t unit; /* or WK_NO_UNIT */
    wk_names names;
    bool has_names_loaded;
    const char *body_file; /* of a loose resource: the file with its vertices or pixels, or NULL */
} wk_archive;

/* One copy of a resource. `entry` is NULL if there is none. */
typedef struct wk_located {
    wk_archive *archive;
    const wk_bundle_entry *entry;
} wk_located;

/* An instance list or a soup list. */
typedef struct wk_unit_part {
    int64_t unit; /* WK_NO_UNIT if its id is that of no unit's */
    wk_located at;
} wk_unit_part;

typedef struct wk_unit_parts {
    wk_unit_part *parts; /* by ascending unit */
    size_t count;
} wk_unit_parts;

/* A file of the folder that is left out. */
typedef struct wk_left_out {
    const char *file;
    int64_t unit;        /* by its name, or WK_NO_UNIT */
    unsigned layers;     /* that need it, by its name */
    const char *message; /* why it cannot be opened; NULL if it is a copy of `original` */
    const char *original;
} wk_left_out;

typedef struct wk_city {
    /* The world's own, shared files first; then, once imports are needed, a lone file's siblings.
     */
    wk_archive **archives;
    size_t archive_count, own_count;
    wk_left_out *left_out;
    size_t left_out_count;

    wk_located zone_list;
    wk_unit_parts instance_lists, soup_lists;

    bool can_resolve; /* wk_prepare_imports() has run */
    wk_table archive_of_id;
    wk_table repeated_ids; /* those in more than one archive */
} wk_city;

/* open.c */

wk_claim wk_paradise_probe(wk_context *ctx, const wk_file *file, wk_bytes head);
bool wk_paradise_open(wk_context *ctx, wk_world *world);

/* Whether resources of this type are what a world is made of: zones, units and collision. */
bool wk_is_world_type(uint32_t type);

/* Must come before wk_resolve(). */
bool wk_prepare_imports(wk_context *ctx, wk_world *world);

/* loose.c */

/* Tells type and platform from the first bytes of a file of `size` bytes. */
bool wk_is_loose_resource(const char *name, wk_bytes head, uint64_t size);
bool wk_open_loose(wk_context *ctx, wk_world *world, wk_archive *archive);

/* names.c */

/* The unit that a file's name is for, or WK_NO_UNIT. */
int64_t wk_unit_of_file(const char *name);

/* The layers that need a file of this name; 0 if it is not one of the game's world files. */
unsigned wk_layers_of_file(const char *name);

/* The id of a unit's resource of this type. */
uint64_t wk_unit_resource_id(wk_resource_type type, int64_t unit);

/* Finds units by the ids of their resources of one type. Start it with only `type` set. */
typedef struct wk_unit_finder {
    wk_resource_type type;
    wk_table unit_of_id;
    size_t units_hashed;
} wk_unit_finder;

int64_t wk_find_unit(wk_context *ctx, wk_unit_finder *finder, uint64_t id);

/* city.c */

/* The copy of `id` that a resource in `from` gets: its own, or else the first of the others. */
wk_located wk_resolve(const wk_city *city, wk_archive *from, uint64_t id);

/* The first of its type in the archive. */
wk_located wk_first_of_type(wk_archive *archive, wk_resource_type type);

const wk_unit_part *wk_part_of_unit(const wk_unit_parts *parts, int64_t unit);

/* `ctx` at the resource, and at the unit whose file it is in. */
wk_context wk_at_located(const wk_context *ctx, wk_located at);

/* Finds descriptors as wk_resolve() does. It borrows `scope`. */
typedef struct wk_import_scope {
    const wk_city *city;
    wk_archive *from;
} wk_import_scope;

wk_layout_source wk_city_layouts(const wk_import_scope *scope);

/* Fails if the resource is of another type. Safe on several threads. */
bool wk_read_record(wk_context *ctx, const wk_city *city, wk_located at, wk_resource_type type,
                    wk_record *record);

/* Whether two copies of a resource mean the same, whatever their compression and padding. */
bool wk_same_resource(wk_context *ctx, const wk_city *city, wk_located a, wk_located b, bool *same);

/* Loads the archive's debug names on first use, so not for several threads. Damaged ones are none.
 */
const wk_names *wk_archive_names(wk_context *ctx, wk_world *world, wk_archive *archive);

/* Reports, as errors, the files that `selection` needs and that could not be opened. */
void wk_report_left_out(wk_context *ctx, const wk_city *city, const wk_selection *selection);

/* Whether a failure to read one resource may become a finding: not if there is nothing else. */
bool wk_go_on_without(wk_context *ctx, const wk_world *world);

/* The release that the archive is for; if it does not tell, or is NULL, that of the city. */
wk_variant wk_variant_of_archive(wk_context *ctx, const wk_city *city, wk_archive *archive);

/* materials.c */

/* What can be told of a material. What is missing on the way to its shader stays zeroed. */
typedef struct wk_material_traits {
    wk_material_record record;
    wk_material look; /* without a name and images */
    wk_material_state state;
    uint64_t shader;
    const char *shader_name;  /* or "" */
    const wk_sampler *colour; /* of the base colour, if that has a texture; or NULL */
} wk_material_traits;

/* Needs wk_prepare_imports(). Not for several threads. */
bool wk_read_traits(wk_context *ctx, wk_world *world, wk_located at, wk_material_traits *traits);

/* copies.c */

/* Of each entry of `archives`: whether it differs from the first copy of its id among them. */
typedef struct wk_copies {
    wk_archive *const *archives;
    size_t count;
    wk_table first_holder; /* for each repeated id, an index into `archives` */
    bool **differs;        /* NULL for an archive in which none does */
} wk_copies;

bool wk_compare_copies(wk_context *ctx, const wk_city *city, wk_archive *const *archives,
                       size_t count, wk_copies *copies);

/* A warning for each id whose copies differ, up to `most`. */
void wk_report_copies(wk_context *ctx, const wk_copies *copies, size_t most);

/* Seen from above. An empty box is nowhere, and so not outside. The zone must have a polygon. */
bool wk_lies_outside_zone(wk_box box, const wk_zone_record *zone);

/* The rows of wk_paradise. */

bool wk_paradise_describe(wk_context *ctx, wk_world *world, wk_info *info);
bool wk_paradise_list(wk_context *ctx, wk_world *world, wk_entries *entries);
bool wk_paradise_check(wk_context *ctx, wk_world *world);
bool wk_paradise_unpack(wk_context *ctx, wk_world *world, const wk_unpack_options *options,
                        wk_io *manifest, const wk_output *output);
bool wk_paradise_pack(wk_context *ctx, wk_unpacked *folder, const wk_pack_options *options,
                      wk_io *manifest, const wk_output *output);
bool wk_paradise_compare(wk_context *ctx, wk_world *const worlds[2], wk_differences *found);
bool wk_paradise_zones(wk_context *ctx, wk_world *world, wk_zones *zones);
bool wk_paradise_relink(wk_context *ctx, wk_world *world, const wk_zones *zones, wk_mod *mod);
bool wk_paradise_unit_sizes(wk_context *ctx, wk_world *world, const wk_zones *zones,
                            wk_unit_size *sizes);
bool wk_paradise_scene(wk_context *ctx, wk_world *world, const wk_selection *selection,
                       wk_scene *scene);
wk_layer wk_paradise_layer_of_name(const char *name);
bool wk_paradise_textures(wk_context *ctx, wk_world *world, wk_scene *scene);
bool wk_paradise_collision(wk_context *ctx, wk_world *world, const wk_selection *selection,
                           wk_collision *collision);
bool wk_paradise_uses(wk_context *ctx, wk_world *world, const char *file);
bool wk_paradise_inspect(wk_context *ctx, wk_world *world, int64_t unit, const char *name,
                         wk_json *json);

/* describe.c */

/* "pc", "ps3" and so on, as wk_describe() has it. */
const char *wk_platform_name(wk_context *ctx, const wk_world *world);
bool wk_paradise_import(wk_context *ctx, wk_world *world, const wk_unit_model *model, wk_mod *mod);
bool wk_paradise_convert(wk_context *ctx, wk_world *world, const wk_convert_options *options,
                         wk_mod *mod);

/* zones.c */

/* One warning for the zones that have no part in `parts`, which holds their `what`. */
void wk_sum_up_absent_units(wk_context *ctx, wk_world *world, const wk_unit_parts *parts,
                            const char *what);

/* The rule of all such summaries. */
extern const wk_rule wk_partial_dump;

#endif
