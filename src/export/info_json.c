#include "export/info_json.h"

void wk_json_layers(wk_json *json, const char *key, unsigned layers)
{
    wk_json_array(json, key, WK_JSON_ROW);
    for (unsigned rest = layers; rest; rest &= rest - 1)
        wk_json_string(json, NULL, wk_layer_name((wk_layer)(rest & -rest)));
    wk_json_end(json);
}

void wk_json_info(wk_json *json, const wk_info *info, unsigned layers)
{
    wk_json_string(json, "game", info->game);
    wk_json_string(json, "platform", info->platform);
    wk_json_string(json, "title", info->title);
    wk_json_string(json, "remark", info->remark);
    wk_json_object(json, "summary", WK_JSON_LINES);
    for (size_t i = 0; i < info->figure_count; i++)
        wk_json_uint(json, info->figures[i].name, info->figures[i].value);
    wk_json_end(json);
    wk_json_layers(json, "layers", layers);
}
