#include "changes.h"

static void put_change(wk_json *json, const wk_change *change)
{
    wk_json_object(json, NULL, WK_JSON_ROW);
    wk_json_string(json, "kind", change->kind);
    wk_json_string(json, "message", change->message);
    wk_json_uint(json, "count", change->count);
    if (change->file)
        wk_json_string(json, "file", change->file);
    if (change->unit != WK_NO_UNIT)
        wk_json_int(json, "unit", change->unit);
    if (change->layer)
        wk_json_string(json, "layer", wk_layer_name(change->layer));
    if (change->has_position) {
        wk_json_fixed(json, "x", change->position.x, 3);
        wk_json_fixed(json, "z", change->position.z, 3);
    }
    wk_json_end(json);
}

void cli_print_changes(cli *app, const wk_changes *changes)
{
    if (app->wants_json) {
        wk_json_array(&app->json, "changes", WK_JSON_LINES);
        for (size_t i = 0; i < changes->count; i++)
            put_change(&app->json, &changes->changes[i]);
        wk_json_end(&app->json);
        return;
    }
    for (size_t i = 0; i < changes->count; i++) {
        const wk_change *change = &changes->changes[i];
        cli_print(app, "%s", change->message);
        if (change->has_position)
            cli_print(app, ", at %.0f,%.0f", change->position.x, change->position.z);
        cli_print(app, "\n");
    }
}

size_t cli_count_changes(const wk_changes *changes, const char *kind)
{
    size_t count = 0;
    for (size_t i = 0; i < changes->count; i++)
        count += strcmp(changes->changes[i].kind, kind) == 0;
    return count;
}
