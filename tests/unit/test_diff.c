/* The matching under diff, and both diff and bake when memory runs out. */
#include "base/vector.h"
#include "query/diff.h"
#include "support.h"
#include "world/scene.h"

enum {
    ITEMS = 300
};

static void keys_pair_as_a_plain_search_does(void **state)
{
    wk_random random = {1};
    for (uint32_t kinds = 1; kinds < 1000; kinds *= 3) {
        wk_pairing pairing;
        assert_ok(*state, wk_start_pairing(*state, ITEMS, ITEMS - 20, &pairing));
        for (unsigned side = 0; side < WK_SIDES; side++)
            for (size_t i = 0; i < pairing.counts[side]; i++)
                pairing.keys[side][i] = wk_random_below(&random, kinds);
        assert_ok(*state, wk_pair_by_keys(*state, &pairing));
        bool is_taken[ITEMS] = {false};
        for (size_t i = 0; i < ITEMS; i++) {
            size_t j = 0;
            while (j < ITEMS - 20 && (is_taken[j] || pairing.keys[1][j] != pairing.keys[0][i]))
                j++;
            is_taken[j] = true;
            assert_int_equal(pairing.partners[WK_BEFORE][i], j < ITEMS - 20 ? j : WK_NONE);
        }
    }
}

static wk_vec3 random_offset(wk_random *random, float reach)
{
    const float x = wk_random_between(random, -reach, reach);
    const float y = wk_random_between(random, -reach, reach);
    return (wk_vec3){x, y, wk_random_between(random, -reach, reach)};
}

/* The jitter takes many centres across the border of a cell. */
static void triangles_meet_their_fates_in_any_order(void **state)
{
    static const wk_fate fates[] = {WK_KEPT, WK_RESURFACED, WK_FLIPPED, WK_UNMATCHED};
    wk_random random = {2};
    wk_vec3 vertices[WK_SIDES][3 * ITEMS];
    wk_triangle triangles[WK_SIDES][ITEMS];
    for (uint32_t t = 0, v = 0; t < ITEMS; t++, v += 3) {
        const wk_fate fate = fates[t % 4];
        for (uint32_t i = v; i < v + 3; i++) {
            vertices[WK_BEFORE][i] = random_offset(&random, 100);
            vertices[WK_AFTER][i] = wk_add(vertices[WK_BEFORE][i], random_offset(&random, 0.0099F));
        }
        vertices[WK_AFTER][v].y += fate == WK_UNMATCHED ? 0.021F : 0;
        triangles[WK_BEFORE][t] = (wk_triangle){{v, v + 1, v + 2}, .tag = 0};
        triangles[WK_AFTER][t * 7 % ITEMS] =
            (wk_triangle){{v + 1, fate == WK_FLIPPED ? v : v + 2, fate == WK_FLIPPED ? v + 2 : v},
                          .tag = fate == WK_RESURFACED};
    }
    wk_facets sides[WK_SIDES] = {0};
    for (unsigned side = 0; side < WK_SIDES; side++) {
        const wk_collision_part part = {0, vertices[side], 3 * ITEMS, triangles[side], ITEMS};
        assert_ok(*state, wk_add_collision_facets(*state, &sides[side], &part));
    }
    wk_pairing pairing;
    assert_ok(*state, wk_match_facets(*state, sides, (wk_tolerance){.metres = 0.01F}, &pairing));
    for (size_t t = 0; t < ITEMS; t++) {
        assert_int_equal(sides[WK_BEFORE].items[t].fate, fates[t % 4]);
        assert_int_equal(sides[WK_AFTER].items[t * 7 % ITEMS].fate, fates[t % 4]);
    }
}

static void what_lies_beyond_all_floats_has_no_position(void **state)
{
    wk_changes list = {0};
    wk_change_log log = {*state, &list, .unit = WK_NO_UNIT};
    wk_movement movement = {0};
    wk_add_to_tally(&movement.alone[WK_BEFORE], (wk_vec3){1, 2, 3});
    wk_add_to_tally(&movement.alone[WK_AFTER], (wk_vec3){INFINITY, 2, 3});
    wk_log_movement(*state, &log, &movement, WK_LAYER_RENDER, "instances", "instance");
    assert_int_equal(list.count, 2);
    assert_true(list.changes[0].has_position && list.changes[0].position.z == 3);
    assert_false(list.changes[1].has_position);
}

static void a_mirrored_instance_is_the_same_as_its_baked_triangles(void **state)
{
    wk_vec3 positions[WK_SIDES][3] = {{{1, 0, 0}, {1, 0, 1}, {2, 0, 0}},
                                      {{9, 0, 0}, {8, 0, 0}, {9, 0, 1}}};
    uint32_t indices[] = {0, 1, 2};
    wk_primitive primitives[WK_SIDES];
    wk_scene scenes[WK_SIDES] = {0};
    for (unsigned side = 0; side < WK_SIDES; side++) {
        primitives[side] = (wk_primitive){WK_TRIANGLES,    WK_NONE,          3,
                                          positions[side], .index_count = 3, .indices = indices};
        const wk_mesh mesh = {side ? "baked" : "model", &primitives[side], 1};
        assert_ok(*state, wk_add_placed_mesh(*state, &scenes[side], mesh, WK_LAYER_RENDER, 0));
    }
    scenes[WK_BEFORE].nodes->transform.x.x = -1;
    scenes[WK_BEFORE].nodes->transform.origin.x = 10;
    wk_changes changes = {0};
    wk_change_log log = {*state, .changes = &changes};
    assert_ok(*state, wk_diff_scenes(*state, &log, scenes));
    assert_int_equal(changes.count, 0);

    positions[WK_AFTER][0].y = 1;
    assert_ok(*state, wk_diff_scenes(*state, &log, scenes));
    assert_int_equal(changes.count, 1);
    assert_string_equal(changes.changes->message, "unit 0: 1 render triangle moved");
}

static bool compare_and_bake(wk_context *ctx, memory_folder *const folders[WK_SIDES], bool bakes)
{
    wk_world *before = wk_open(ctx, &folders[WK_BEFORE]->input);
    wk_world *after = before ? wk_open(ctx, &folders[WK_AFTER]->input) : NULL;
    wk_changes changes;
    wk_baking baking;
    if (after && bakes)
        return wk_bake(ctx, after, &(wk_bake_options){1, 16, .prune = true}, &baking);
    return after && wk_diff(ctx, before, after, NULL, &changes) && changes.count > 0;
}

static void running_out_of_memory_is_an_error(void **state)
{
    static const char *const games[] = {"paradise", "paradise", "burnout3", "sims3"};
    for (size_t g = 0; g < WK_COUNT(games); g++) {
        memory_folder *folders[WK_SIDES];
        for (unsigned side = 0; side < WK_SIDES; side++) {
            folders[side] = new_memory_folder(*state);
            const wk_sample_options options = {.game = games[g], .seed = side + 1, .size = 0.01};
            assert_ok(*state, wk_sample(*state, &options, &folders[side]->output));
        }
        bool is_done = false;
        for (size_t limit = 1; !is_done; limit += 1 + limit / 2) {
            wk_context *ctx =
                wk_context_new(&(wk_options){.allocation_limit = limit, .threads = 1});
            is_done = ctx && compare_and_bake(ctx, folders, g == 0);
            if (ctx && !is_done)
                assert_int_equal(wk_last_error(ctx)->status, WK_OVER_LIMIT);
            wk_context_free(ctx);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(keys_pair_as_a_plain_search_does),
        TEST(triangles_meet_their_fates_in_any_order),
        TEST(what_lies_beyond_all_floats_has_no_position),
        TEST(a_mirrored_instance_is_the_same_as_its_baked_triangles),
        TEST(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
