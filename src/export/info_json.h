/* What a world is, as the command and the viewer both tell it. */
#ifndef WK_EXPORT_INFO_JSON_H
#define WK_EXPORT_INFO_JSON_H

#include "base/json.h"
#include "worldkit/world.h"

/* An array of their names. */
void wk_json_layers(wk_json *json, const char *key, unsigned layers);

/* As keys of the object that is open. */
void wk_json_info(wk_json *json, const wk_info *info, unsigned layers);

#endif
