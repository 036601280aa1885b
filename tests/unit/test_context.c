/* Memory, errors, findings and threads. */
#include "base/files.h"
#include "base/findings.h"
#include "base/parallel.h"
#include "base/table.h"
#include "base/text.h"
#include "support.h"

static void the_limit_is_shared_and_memory_comes_back(void **state)
{
    (void)state;
    wk_context *ctx = wk_context_new(&(wk_options){.memory_limit = 1 << 20});
    wk_context *child = wk_context_child(ctx);
    assert_non_null(wk_alloc(child, 700, 1000));
    assert_null(wk_alloc(ctx, 700, 1000));
    assert_error(ctx, WK_OVER_LIMIT, "the limit is 1 MiB");
    wk_context_free(child);
    assert_non_null(wk_alloc(ctx, 700, 1000));
    assert_null(wk_alloc(ctx, SIZE_MAX / 2 + 2, 2));
    assert_in_range(wk_peak_memory(ctx), 700000, 710000);
    wk_context_free(ctx);
}

static void arrays_and_tables_keep_all_as_they_grow(void **state)
{
    wk_context *ctx = *state;
    uint64_t *keys = NULL;
    size_t count = 0;
    wk_table table = {0};
    for (size_t i = 0; i < 5000; i++) {
        uint64_t *key = WK_APPEND(ctx, keys, count);
        assert_ok(ctx, key);
        *key = (uint64_t)i << 40;
        assert_int_equal(wk_table_add(ctx, &table, *key, i), i);
    }
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(wk_table_add(ctx, &table, keys[i], 7), i);
        assert_int_equal(wk_table_get(&table, keys[i] + 1), WK_NONE);
    }
}

static void damage_becomes_a_finding_with_its_place(void **state)
{
    wk_context *ctx = *state;
    const wk_context in_file = wk_in_file(ctx, "A.BNDL");
    wk_context at = wk_at(&in_file, "mesh %d", 3);
    at.unit = 12;
    wk_set_error(&at, WK_DAMAGED, "first.");
    wk_set_error(&at, WK_DAMAGED, "second.");
    assert_true(wk_recover(ctx, &wk_damaged));

    size_t count;
    const wk_finding *finding = wk_findings(ctx, &count);
    assert_int_equal(count, 1);
    assert_string_equal(finding->message, "A.BNDL: mesh 3: first.");
    assert_string_equal(finding->file, "A.BNDL");
    assert_int_equal(finding->unit, 12);

    wk_set_error(ctx, WK_IO_FAILED, "not the data's fault.");
    assert_false(wk_recover(ctx, &wk_damaged));
}

static bool report_then_fail_from_700(wk_context *ctx, size_t index, void *shared)
{
    (void)shared;
    ctx->unit = (int64_t)index;
    wk_report(ctx, &wk_damaged, "item");
    return index < 700 || wk_fail(ctx, WK_DAMAGED, "item %zu", index);
}

static void threads_report_as_a_plain_loop_would(void **state)
{
    (void)state;
    for (unsigned threads = 1; threads <= 4; threads++) {
        wk_context *ctx = wk_context_new(&(wk_options){.threads = threads});
        assert_false(wk_parallel(ctx, NULL, 1000, report_then_fail_from_700, NULL));
        assert_error(ctx, WK_DAMAGED, "item 700");
        size_t count;
        const wk_finding *findings = wk_findings(ctx, &count);
        assert_int_equal(count, 701);
        for (size_t i = 0; i < count; i++)
            assert_int_equal(findings[i].unit, i);
        wk_context_free(ctx);
    }
}

static void text_stays_text(void **state)
{
    wk_buffer out = {.ctx = *state};
    const char *const hostile = "<a&\"\x1b\xff\xc3\xa9\xc0\xaf\xc2\x9b";
    wk_put_xml(&out, hostile);
    assert_string_equal(wk_buffer_text(&out),
                        "&#60;a&#38;&#34;\uFFFD\uFFFD\u00E9\uFFFD\uFFFD\uFFFD");
    out.size = 0;
    wk_put_printable(&out, hostile);
    assert_string_equal(wk_buffer_text(&out), "<a&\"\\x1b\uFFFD\u00E9\uFFFD\uFFFD\\x9b");
}

static void an_array_that_was_cut_short_grows_again(void **state)
{
    wk_context *ctx = *state;
    size_t *items = NULL, count = 0;
    for (size_t kept = 4096; kept > 0; kept /= 2) {
        for (size_t i = count; i < 10000; i++) {
            assert_ok(ctx, WK_APPEND(ctx, items, count));
            items[i] = i;
        }
        for (size_t i = 0; i < count; i++)
            assert_int_equal(items[i], i);
        count = kept;
    }
}

static void only_paths_that_stay_inside_on_every_system_are_safe(void **state)
{
    (void)state;
    const char *const safe[] = {"a", "a b/c.d", "Spa\xc3\x9f", "console", "com", ".a", "a..b"};
    const char *const unsafe[] = {"",   "/a",   "a/",  "a//b", "..",       "a/../b", ".",
                                  "a.", "a\\b", "c:a", "NUL",  "a/com1.x", "a\nb",   "a "};
    for (size_t i = 0; i < WK_COUNT(safe); i++)
        assert_true(wk_is_safe_path(safe[i]));
    for (size_t i = 0; i < WK_COUNT(unsafe); i++)
        assert_false(wk_is_safe_path(unsafe[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_limit_is_shared_and_memory_comes_back),
        TEST(arrays_and_tables_keep_all_as_they_grow),
        TEST(an_array_that_was_cut_short_grows_again),
        TEST(damage_becomes_a_finding_with_its_place),
        TEST(threads_report_as_a_plain_loop_would),
        TEST(text_stays_text),
        TEST(only_paths_that_stay_inside_on_every_system_are_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
