/* Paradise's codings. Expected bytes follow the graphics APIs' definitions, worked out by hand. */
#include "base/random.h"
#include "base/vector.h"
#include "games/paradise/records/renderable.h"
#include "games/paradise/records/vertices.h"
#include "support.h"

static void ids_are_the_crc_of_the_name_in_lower_case(void **state)
{
    (void)state;
    assert_int_equal(wk_resource_id("newgrid"), 0x5A4A4CDB);
    assert_int_equal(wk_resource_id("TRK_UNIT0_list"), 0xC2A14E43);
}

static void a_known_box_packs_and_unpacks(void **state)
{
    (void)state;
    uint8_t known[] = {0x41, 0x80, 0x50, 0,    0x0C, 0, 0xE0, 0,
                       0x81, 0x86, 0x67, 0xC6, 0,    0, 0,    0x7F};
    uint8_t packed[16];
    wk_pack_box((wk_vec3[]){{8, 0, -7}, {12, 3, -1}}, 2, 0.1F, (float[]){0, 0, 0, 1}, packed);
    assert_memory_equal(packed, known, sizeof known);

    known[13] = known[15] = 0x5A; /* a quarter turn about Y */
    const float turned[16] = {0,        0, -2.10196F, 0, 0,         1.61569F, 0,         0,
                              3.10588F, 0, 0,         0, 10.00015F, 1.50002F, -3.99957F, 1};
    float box[16];
    wk_unpack_box(known, box);
    for (unsigned i = 0; i < 16; i++)
        assert_float_equal(box[i], turned[i], 1e-5);
}

static void a_packed_box_holds_its_points_and_survives_repacking(void **state)
{
    (void)state;
    wk_random random = {1};
    for (int round = 0; round < 2000; round++) {
        const float far = wk_random_between(&random, -5000, 5000),
                    size = wk_random_between(&random, 0, 300);
        float rotation[4], box[16];
        for (unsigned i = 0; i < 4; i++)
            rotation[i] = wk_random_between(&random, -1, 1);
        const wk_vec3 points[] = {
            {far, 0, 3}, {far + size, size * rotation[0], 0}, {far, 1, size * rotation[1]}};
        uint8_t packed[16], again[16] = {0};
        wk_pack_box(points, 3, 0.1F, rotation, packed);
        wk_unpack_box(packed, box);
        assert_true(wk_box_excess(box, points, 3) == 0);
        wk_repack_box(box, again);
        wk_unpack_box(again, box);
        assert_true(wk_box_excess(box, points, 3) == 0);
    }
}

static const struct coded {
    wk_variant variant;
    wk_coding coding;
    uint32_t components;
    uint8_t bytes[8];
    float value[4];
} coded_values[] = {
    {WK_PS3, WK_CODING_F32, 2, {0x3F, 0x80, 0, 0, 0xC0, 0, 0, 0}, {1, -2, 0, 1}},
    {WK_PC, WK_CODING_F16, 4, {0, 0x3C, 0, 0xC1, 1, 0, 0xFF, 0x7B}, {1, -2.5F, 0x1p-24F, 65504}},
    {WK_PS3, WK_CODING_U8_NORM, 4, {255, 51, 0, 102}, {1, 0.2F, 0, 0.4F}},
    {WK_X360, WK_CODING_U8_NORM, 4, {102, 0, 51, 255}, {1, 0.2F, 0, 0.4F}},
    {WK_REMASTERED, WK_CODING_U8, 4, {1, 2, 3, 250}, {1, 2, 3, 250}},
    {WK_PC, WK_CODING_ARGB, 4, {0, 51, 255, 102}, {1, 0.2F, 0, 0.4F}},
    {WK_X360, WK_CODING_ARGB, 4, {102, 255, 51, 0}, {1, 0.2F, 0, 0.4F}},
    {WK_PS3, WK_CODING_I16_NORM, 2, {0x7F, 0xFF, 0x80, 1}, {1, -1, 0, 1}},
    {WK_PC, WK_CODING_I16, 2, {0xFE, 0xFF, 0, 1}, {-2, 256, 0, 1}},
    {WK_X360, WK_CODING_U16_NORM, 2, {0xFF, 0xFF, 0x33, 0x33}, {1, 0.2F, 0, 1}},
    {WK_PS3, WK_CODING_11_11_10_NORM, 3, {0x80, 0x5F, 0xF8, 0}, {0, 1, -1, 1}},
    {WK_X360, WK_CODING_10_10_10_NORM, 3, {0, 0x07, 0xFE, 1}, {-1, 1, 0, 1}},
    {WK_PC, WK_CODING_10_10_10, 3, {0xFF, 0x07, 0x20, 0}, {1023, 1, 2, 1}},
};

static void every_vertex_coding_reads_and_writes(void **state)
{
    for (const struct coded *c = coded_values; c < coded_values + WK_COUNT(coded_values); c++) {
        /* Through a descriptor, so that the platform's numbers are tried too. */
        wk_record record = {WK_VERTEX_DESCRIPTOR, c->variant,
                            .as.layout = {8,
                                          {{WK_USAGE_UV0 + 1, c->coding, c->components, 0}},
                                          .element_count = 1}};
        wk_resource resource;
        assert_ok(*state, wk_encode_resource(*state, &record, 1, &resource) &&
                              wk_decode_resource(*state, &resource, NULL, &record));
        const wk_vertex_element *element = wk_find_element(&record.as.layout, WK_USAGE_UV0 + 1);
        assert_ok(*state, element);
        assert_int_equal(record.variant, c->variant);

        float value[4];
        uint8_t bytes[8] = {0};
        wk_get_element(element, c->variant, c->bytes, value);
        wk_set_element(element, c->variant, bytes, c->value);
        assert_memory_equal(value, c->value, sizeof value);
        assert_memory_equal(bytes, c->bytes, sizeof bytes);
    }
}

static const uint8_t *decoded_texel(wk_context *ctx, wk_variant variant, wk_texture texture,
                                    size_t x, size_t y)
{
    wk_pixels pixels;
    assert_ok(ctx, wk_texture_to_pixels(
                       ctx, &(wk_record){WK_TEXTURE, variant, .as.texture = texture}, &pixels));
    return pixels.rgba + 4 * (y * pixels.width + x);
}

static void uncompressed_texels_of_every_kind(void **state)
{
    static const struct {
        wk_variant variant;
        uint32_t format;
        uint8_t stored[4], rgba[4];
    } texels[] = {
        {WK_PC, 21, {1, 2, 3, 4}, {3, 2, 1, 4}},
        {WK_PC, 22, {1, 2, 3, 4}, {3, 2, 1, 255}},
        {WK_REMASTERED, 28, {1, 2, 3, 4}, {1, 2, 3, 4}},
        {WK_PS3, 0x85, {1, 2, 3, 4}, {2, 3, 4, 1}},
        {WK_PC, 50, {9}, {9, 9, 9, 255}},
        {WK_REMASTERED, 65, {9}, {255, 255, 255, 9}},
        {WK_PS3, 0x84, {0xF8, 0x1F}, {255, 0, 255, 255}},
        {WK_PC, 25, {0xE0, 0x03}, {0, 255, 0, 0}},
        {WK_REMASTERED, 115, {0x21, 0x43}, {51, 34, 17, 68}},
    };
    for (size_t i = 0; i < WK_COUNT(texels); i++) {
        const wk_texture texture = {texels[i].format, 1, 1, .pixels = {texels[i].stored, 4}};
        assert_memory_equal(decoded_texel(*state, texels[i].variant, texture, 0, 0), texels[i].rgba,
                            4);
    }
}

static void swizzled_and_padded_rows(void **state)
{
    const uint8_t counting[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    wk_texture texture = {0x81, 8, 2, .is_reordered = true, .pixels = {counting, 16}};
    assert_int_equal(*decoded_texel(*state, WK_PS3, texture, 5, 1), 11);
    texture = (wk_texture){0x81, 3, 2, .pitch = 8, .pixels = {counting, 16}};
    assert_int_equal(*decoded_texel(*state, WK_PS3, texture, 2, 1), 10);
}

static void soups_hold_every_triangle_to_half_a_step(void **state)
{
    enum {
        COUNT = 1500
    };
    static wk_vec3 vertices[3 * COUNT];
    static wk_triangle triangles[COUNT];
    wk_random random = {2};
    for (uint32_t t = 0; t < COUNT; t++) {
        const float x = wk_random_between(&random, -4000, 4000),
                    size = wk_random_between(&random, 1, 900);
        triangles[t] = (wk_triangle){{3 * t, 3 * t + 1, 3 * t + 2}, .tag = t};
        memcpy(&vertices[3 * t], (wk_vec3[]){{x, 0, 0}, {x, 1, size}, {x + 1, size, 0}},
               3 * sizeof *vertices);
    }
    wk_collision_part part = {0, vertices, 3 * COUNT, triangles, COUNT};
    wk_record record = {WK_SOUP_LIST, WK_PC, .has_wide_pointers = true};
    wk_resource resource;
    wk_context *ctx = *state;
    assert_ok(ctx, wk_soups_from_part(ctx, &part, 0.015F, &record.as.soup_list) &&
                       wk_encode_resource(ctx, &record, 1, &resource) &&
                       wk_decode_resource(ctx, &resource, NULL, &record) &&
                       wk_soups_to_part(ctx, &record.as.soup_list, &part));
    assert_int_equal(part.triangle_count, COUNT);
    for (size_t i = 0; i < 3 * COUNT; i++) {
        const wk_triangle *found = &part.triangles[i / 3];
        assert_true(wk_length(wk_sub(part.vertices[found->corners[i % 3]],
                                     vertices[3 * found->tag + i % 3])) < 0.014F);
    }
    const wk_soup *soup = record.as.soup_list.soups;
    for (size_t p = 1; p < soup->polygon_count; p++)
        assert_true(soup->polygons[p - 1].tag < soup->polygons[p].tag);
    vertices[0].z = -200;
    vertices[1].z = 800;
    assert_false(wk_soups_from_part(ctx, &(wk_collision_part){0, vertices, 3, triangles, 1}, 0.015F,
                                    &record.as.soup_list));
    assert_error(ctx, WK_DOES_NOT_FIT, "17 m more than a soup can span");
}

/* The 64-bit layouts, at the offsets that their description gives. */
static void wide_models_and_instances(void **state)
{
    uint8_t model[0x30] = {0x20, [8] = 0x28, [0x10] = 0x2C, [0x1C] = 1, 0,
                           1,    2,          [0x2E] = 0x80, 0x3F};
    uint8_t instances[0x80] = {
        0x20, [8] = 1, [0x0C] = 1, [0x10] = 1, [0x28] = 5, [0x72] = 0x80, 0x3F};
    const wk_import import = {0xABC, 0x20};
    wk_resource resource = {
        1, WK_MODEL, WK_BUNDLE_PC, {{model, sizeof model}}, .imports = &import, .import_count = 1};
    wk_record record;
    assert_ok(*state, wk_decode_resource(*state, &resource, NULL, &record));
    assert_true(record.as.model.renderables[0] == 0xABC && record.as.model.distances[0] == 1);

    resource.type = WK_INSTANCE_LIST;
    resource.blocks[0] = (wk_bytes){instances, sizeof instances};
    assert_ok(*state, wk_decode_resource(*state, &resource, NULL, &record));
    const wk_instance *instance = record.as.instance_list.instances;
    assert_true(instance->model == 0xABC && instance->backdrop_zone == 5 &&
                instance->matrix[12] == 1);

    resource.type = WK_RENDERABLE;
    resource.blocks[0] = (wk_bytes){(uint8_t[0x40]){[0x10] = 11, [0x12] = 1, [0x18] = 0x40}, 0x40};
    assert_false(wk_decode_resource(*state, &resource, NULL, &record));
    assert_error(*state, WK_UNSUPPORTED, "64-bit");
}

static void names_with_markup_come_back_from_the_debug_xml(void **state)
{
    static const char *const names[] = {"Bed & Breakfast's <\"sign\">", "&#38;"};
    const wk_resource resources[] = {{.id = 1}, {.id = 2}};
    const wk_bytes xml =
        wk_change_names_xml(*state, (wk_bytes){0}, &(wk_table){0}, resources, names, 2);
    const wk_bundle bundle = {.file = wk_memory_file("names", xml),
                              .container = WK_BND2,
                              .flags = WK_BUNDLE_HAS_NAMES,
                              .entries_offset = xml.size};

    wk_names loaded;
    assert_ok(*state, wk_load_names(*state, &bundle, &loaded));
    assert_string_equal(wk_name_of(&loaded, 1), names[0]);
    assert_string_equal(wk_name_of(&loaded, 2), names[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(ids_are_the_crc_of_the_name_in_lower_case),
        TEST(a_known_box_packs_and_unpacks),
        TEST(a_packed_box_holds_its_points_and_survives_repacking),
        TEST(every_vertex_coding_reads_and_writes),
        TEST(uncompressed_texels_of_every_kind),
        TEST(swizzled_and_padded_rows),
        TEST(soups_hold_every_triangle_to_half_a_step),
        TEST(wide_models_and_instances),
        TEST(names_with_markup_come_back_from_the_debug_xml),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
