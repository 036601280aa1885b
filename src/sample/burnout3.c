/* The sample circuit as a whole, and the scenery that it keeps in STATIC.DAT. */
#include "sample/burnout3.h"

#include "base/angle.h"
#include "base/parallel.h"
#include "base/vector.h"
#include "games/burnout3/source.h"
#include "sample/samples.h"

#define UNIT_LENGTH 100.0F
#define WATER_LEVEL (WK_CIRCUIT_GROUND + 0.5F)

enum {
    SMALL_UNITS = 20,
    RETAIL_UNITS = 160,
    MOST_UNITS = 10 * RETAIL_UNITS,
    SMALL_FACADES = 8,
    RETAIL_FACADES = 240,
    HILLS = 3,       /* in each backdrop */
    PLAIN_TILES = 16 /* along each side */
};

/* A group of one object with one mesh, which is returned. */
static wk_b3_mesh *add_group(wk_context *ctx, wk_circuit *circuit, wk_b3_set set,
                             wk_circuit_paint paint)
{
    wk_b3_groups *groups = &circuit->track.statics.groups[set];
    wk_b3_group *group = WK_APPEND(ctx, groups->items, groups->count);
    wk_b3_object *object = group ? WK_APPEND(ctx, group->objects, group->object_count) : NULL;
    wk_b3_mesh *mesh = object ? WK_APPEND(ctx, object->meshes.items, object->meshes.count) : NULL;
    if (mesh)
        *mesh = wk_circuit_mesh(paint);
    return mesh;
}

static void add_plain(wk_context *ctx, wk_b3_mesh *mesh, float reach)
{
    const float side = 2 * reach / PLAIN_TILES;
    for (unsigned row = 0; row < PLAIN_TILES; row++)
        for (unsigned column = 0; column < PLAIN_TILES; column++)
            wk_circuit_panel(ctx, mesh,
                             (wk_vec3){(float)column * side - reach, WK_CIRCUIT_GROUND,
                                       reach - (float)row * side},
                             (wk_vec3){side, 0, 0}, (wk_vec3){0, 0, -side}, 7, 7);
}

/* The plain is the first backdrop, and a ring of hills the others. */
static bool add_groups(wk_context *ctx, wk_circuit *circuit, wk_random *random)
{
    const float radius = circuit->radius;
    wk_b3_mesh *mesh = add_group(ctx, circuit, WK_B3_BACKDROP, WK_PAINT_GRASS);
    if (mesh)
        add_plain(ctx, mesh, 2.4F * radius);
    const unsigned hill_count = HILLS * (WK_CIRCUIT_BACKDROPS - 1);
    for (unsigned hill = 0; mesh && hill < hill_count; hill++) {
        if (hill % HILLS == 0)
            mesh = add_group(ctx, circuit, WK_B3_BACKDROP, WK_PAINT_ROCK);
        wk_vec3 foot = wk_scale(wk_circuit_heading((double)hill / hill_count),
                                radius * wk_random_between(random, 1.85F, 2));
        foot.y = WK_CIRCUIT_GROUND;
        if (mesh)
            wk_circuit_cone(ctx, mesh, foot, 0.38F * radius,
                            radius * wk_random_between(random, 0.15F, 0.35F), 7);
    }
    mesh = add_group(ctx, circuit, WK_B3_WATER, WK_PAINT_WATER);
    if (mesh)
        wk_circuit_cone(ctx, mesh, (wk_vec3){0, WATER_LEVEL, 0}, 0.5F * radius, 0, 32);

    mesh = add_group(ctx, circuit, WK_B3_CHEVRON, WK_PAINT_CHEVRON);
    const wk_transform at = wk_circuit_frame(circuit, 0.25, -8.85F);
    if (mesh)
        wk_circuit_panel(ctx, mesh, at.origin, wk_scale(at.z, 12), (wk_vec3){0, 2, 0}, 6, 1);
    return wk_ok(ctx);
}

static wk_b3_mesh *add_type(wk_context *ctx, wk_b3_types *types, wk_circuit_paint paint)
{
    wk_b3_type *type = WK_APPEND(ctx, types->items, types->count);
    if (!type)
        return NULL;
    *type = (wk_b3_type){
        .models = {wk_circuit_mesh(paint)}, .switch_distance = 100, .draw_distance = 400};
    return type->models;
}

static bool add_types(wk_context *ctx, wk_b3_statics *statics)
{
    wk_b3_mesh *tree = add_type(ctx, &statics->instance_types, WK_PAINT_TREE);
    for (unsigned i = 0; tree && i < 3; i++) {
        const wk_vec3 half = wk_scale(wk_circuit_heading(i / 6.0), 3);
        wk_circuit_panel(ctx, tree, wk_scale(half, -1), wk_scale(half, 2), (wk_vec3){0, 10, 0}, 1,
                         1);
    }
    wk_b3_mesh *lamp = add_type(ctx, &statics->instance_types, WK_PAINT_LAMP);
    const wk_transform post = {{0.025F, 0, 0}, {0, 1, 0}, {0, 0, 0.025F}, {0, 0, 0}};
    const wk_transform arm = {{0.4F, 0, 0}, {0, 0.02F, 0}, {0, 0, 0.04F}, {0.2F, 0.98F, 0}};
    if (lamp) {
        wk_circuit_box(ctx, lamp, lamp, post, 1);
        wk_circuit_box(ctx, lamp, lamp, arm, 1);
    }
    wk_b3_mesh *cone = add_type(ctx, &statics->prop_types, WK_PAINT_CONE);
    if (cone)
        wk_circuit_cone(ctx, cone, (wk_vec3){0, 0, 0}, 0.3F, 0.8F, 8);
    return wk_ok(ctx);
}

/* All units must be there before any gets meshes, which go into the tables of those around. */
static bool add_units(wk_context *ctx, wk_circuit *circuit)
{
    wk_b3_track *track = &circuit->track;
    track->units = wk_alloc(ctx, track->unit_count, sizeof *track->units);
    for (size_t number = 0; track->units && number < track->unit_count; number++) {
        track->units[number] = wk_b3_new_unit(number);
        wk_b3_table *table = &track->units[number].table;
        for (size_t i = 0; i < WK_CIRCUIT_BACKDROPS; i++)
            table->backdrops[i] = (int8_t)i;
        table->chevron = table->water = 0;
        table->water_level = WATER_LEVEL;
    }
    for (size_t number = 0; number < track->unit_count && wk_ok(ctx); number++) {
        wk_circuit_add_unit(ctx, circuit, number);
        wk_progress(ctx, "building units", number + 1, track->unit_count);
    }
    return wk_ok(ctx);
}

bool wk_b3_sample(wk_context *ctx, const wk_sample_options *options, const wk_output *output)
{
    const bool is_xbox = options->platform && strcmp(options->platform, "xbox") == 0;
    if (options->platform && !is_xbox && strcmp(options->platform, "ps2") != 0)
        return wk_fail(ctx, WK_BAD_REQUEST, "Burnout 3 has no platform \"%s\". Choose ps2 or xbox.",
                       options->platform);
    const size_t unit_count =
        (size_t)wk_clampf((float)options->size * RETAIL_UNITS, SMALL_UNITS, MOST_UNITS);
    wk_circuit circuit = {.track = {WK_B3_TAKEDOWN, is_xbox ? WK_B3_XBOX : WK_B3_PS2,
                                    is_xbox ? "burnout3/static.dat" : "burnout3/STATIC.DAT",
                                    is_xbox ? "burnout3/streamed.dat" : "burnout3/STREAMED.DAT",
                                    .unit_count = unit_count},
                          .seed = options->seed,
                          .is_detailed = options->size > 0,
                          .facade_count = (size_t)wk_clampf((float)options->size * RETAIL_FACADES,
                                                            SMALL_FACADES, RETAIL_FACADES),
                          .radius = (float)unit_count * UNIT_LENGTH / (float)WK_TURN};
    wk_random random = {options->seed};
    for (size_t i = 0; i < WK_COUNT(circuit.phases); i++)
        circuit.phases[i] = wk_random_between(&random, 0, 1);
    return wk_circuit_paint_all(ctx, &circuit) && add_groups(ctx, &circuit, &random) &&
           add_types(ctx, &circuit.track.statics) && add_units(ctx, &circuit) &&
           wk_b3_write_track(ctx, &circuit.track, output);
}
