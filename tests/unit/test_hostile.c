/* What the fuzzer and the sweeps have found, each as the smallest case that shows it. */
#include "support.h"

#include "base/bytes.h"
#include "base/json.h"
#include "base/zlib.h"
#include "specimens/specimens.h"

static const specimen *specimen_named(wk_context *ctx, void (*add)(wk_context *, specimens *),
                                      const char *name)
{
    specimens all = {0};
    add(ctx, &all);
    while (strcmp(all.items->name, name) != 0)
        all.items++;
    return all.items;
}

static uint8_t *bytes_of(const folder *files, const char *path)
{
    return (uint8_t *)find_file(files, path)->bytes.data;
}

static wk_world *open_folder(wk_context *ctx, folder *files)
{
    const wk_input input = folder_input(files);
    wk_world *world = wk_open(ctx, &input);
    assert_ok(ctx, world);
    return world;
}

/* Of those that have this code and hold this text. */
static size_t count_findings(const wk_context *ctx, const char *code, const char *text)
{
    size_t count, matches = 0;
    const wk_finding *findings = wk_findings(ctx, &count);
    for (size_t i = 0; i < count; i++)
        matches += strcmp(findings[i].code, code) == 0 && strstr(findings[i].message, text);
    return matches;
}

static void a_file_that_cannot_be_read_is_not_called_unknown(void **state)
{
    wk_context *ctx = *state;
    for (size_t is_folder = 0; is_folder < 2; is_folder++) {
        folder files = {ctx, .disk = &(disk){.failing_call = 1 + is_folder}};
        add_file(&files, "Town.world", (wk_bytes){(const uint8_t *)"DBPF", 4});
        const wk_input input = is_folder ? folder_input(&files) : file_input(&files, 0);
        assert_null(wk_open(ctx, &input));
        assert_error(ctx, WK_IO_FAILED, "Town.world: cannot be read: " DISK_FAILURE);
    }
}

static void a_city_whose_only_unit_is_damaged_says_so(void **state)
{
    wk_context *ctx = *state;
    folder files = city_files(ctx, WK_PC, 0);
    bytes_of(&files, "TRK_UNIT0_GR.BNDL")[0] = 0;
    wk_world *world = open_folder(ctx, &files);
    wk_scene scene;
    assert_ok(ctx, wk_read_scene(ctx, world, NULL, &scene));
    assert_int_equal(scene.node_count, 0);
    assert_int_equal(count_findings(ctx, "damaged", "TRK_UNIT0_GR.BNDL"), 1);
    assert_ok(ctx, wk_read_textures(ctx, world, &scene));
    assert_int_equal(count_findings(ctx, "damaged", "TRK_UNIT0_GR.BNDL"), 2);
}

/* In a manifest, pack refuses 24, and takes 0 for a wish for the usual alignment. */
static void a_bndl_alignment_is_a_power_of_two(void **state)
{
    enum {
        ENTRIES_AT = 0x40,
        ALIGNMENT_AT = 16
    };
    wk_context *ctx = *state;
    const wk_bytes bytes = specimen_named(ctx, add_bundles, "bndl 3")->parts.files[0].bytes;
    uint8_t *alignment =
        (uint8_t *)bytes.data + wk_load32(bytes.data + ENTRIES_AT, WK_LITTLE) + ALIGNMENT_AT;
    const wk_file file = wk_memory_file("PVS.BNDL", bytes);
    wk_bundle bundle;
    *alignment = 0;
    assert_ok(ctx, wk_open_bundle(ctx, &file, &bundle));
    assert_int_equal(bundle.entries[0].blocks[0].alignment, 1);
    *alignment = 24;
    assert_false(wk_open_bundle(ctx, &file, &bundle));
    assert_error(ctx, WK_DAMAGED, "as its alignment, found 24");
}

static void a_bundle_without_resources_is_checked(void **state)
{
    wk_context *ctx = *state;
    wk_bytes bytes;
    assert_ok(ctx, wk_write_bundle(ctx, &(wk_bundle){.platform = WK_BUNDLE_PC}, &bytes));
    const wk_file file = wk_memory_file("EMPTY.BNDL", bytes);
    assert_ok(ctx, wk_check(ctx, &(wk_input){file.name, .file = &file}));
    assert_int_equal(count_findings(ctx, "damaged", ""), 0);
}

/* 300 kB of text, for which jansson would take over 20 MB. */
static void the_tree_of_json_counts_against_the_memory_limit(void **state)
{
    wk_buffer text = {.ctx = *state};
    for (size_t i = 0; i < 100000; i++)
        wk_put_text(&text, i ? ",{}" : "[{}");
    wk_put_text(&text, "]");
    wk_context *small = wk_context_new(&(wk_options){.memory_limit = 16 << 20});
    assert_null(wk_json_parse(small, wk_buffer_bytes(&text)));
    assert_error(small, WK_OVER_LIMIT, "the limit is 16 MiB");
    wk_context_free(small);
}

static void a_picture_is_no_larger_than_its_bytes_allow(void **state)
{
    enum {
        WIDTH_AT = 16,
        HEIGHT_AT = 20
    };
    wk_context *ctx = *state;
    folder files = specimen_named(ctx, add_obj_models, "other.obj")->parts;
    wk_store(bytes_of(&files, "my glass.png") + WIDTH_AT, 16000, 4, WK_BIG);
    wk_store(bytes_of(&files, "my glass.png") + HEIGHT_AT, 15000, 4, WK_BIG);
    const wk_input input = file_input(&files, 0);
    wk_scene scene;
    assert_ok(ctx, wk_read_model(ctx, &input, &scene));
    assert_false(scene.images[0].decode(ctx, scene.images[0].source, &(wk_pixels){0}));
    assert_error(ctx, WK_DAMAGED, "too short for 16000 by 15000 pixels");
    assert_true(wk_peak_memory(ctx) < 64 << 20);
}

/* stb inflated all of it, up to 2 GiB and outside the limit, and then took the first rows. */
static void a_picture_inflates_no_further_than_its_size_needs(void **state)
{
    enum {
        HEADER_SIZE = 33,
        INFLATED_SIZE = 8 << 20
    };
    wk_context *ctx = *state;
    folder files = specimen_named(ctx, add_obj_models, "other.obj")->parts;
    wk_bytes stream;
    assert_ok(ctx, wk_deflate(ctx, (wk_bytes){wk_alloc(ctx, INFLATED_SIZE, 1), INFLATED_SIZE}, 1,
                              &stream));
    uint8_t chunk[] = {0, 0, 0, 0, 'I', 'D', 'A', 'T'};
    wk_store(chunk, stream.size, 4, WK_BIG);
    wk_buffer png = {.ctx = ctx};
    wk_put(&png, bytes_of(&files, "my glass.png"), HEADER_SIZE);
    wk_put(&png, chunk, sizeof chunk);
    wk_put(&png, stream.data, stream.size);
    wk_put(&png, "crc!\0\0\0\0IENDcrc!", 16);
    ((folder_file *)find_file(&files, "my glass.png"))->bytes = wk_buffer_bytes(&png);

    const wk_input input = file_input(&files, 0);
    wk_scene scene;
    assert_ok(ctx, wk_read_model(ctx, &input, &scene));
    assert_false(scene.images[0].decode(ctx, scene.images[0].source, &(wk_pixels){0}));
    assert_error(ctx, WK_DAMAGED, "its pixels are damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_file_that_cannot_be_read_is_not_called_unknown),
        TEST(a_city_whose_only_unit_is_damaged_says_so),
        TEST(a_bndl_alignment_is_a_power_of_two),
        TEST(a_bundle_without_resources_is_checked),
        TEST(the_tree_of_json_counts_against_the_memory_limit),
        TEST(a_picture_is_no_larger_than_its_bytes_allow),
        TEST(a_picture_inflates_no_further_than_its_size_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
