/* The parts of `check`. In each, `ctx` is already at the resource. */
#ifndef WK_PARADISE_CHECK_H
#define WK_PARADISE_CHECK_H

#include "games/paradise/city.h"

/* What a record's check may look at besides the record. */
typedef struct wk_check_scope {
    const wk_city *city;
    wk_located at;
    const wk_table *zone_ids;    /* NULL if the world has no sound zone list */
    const wk_zone_record *zones; /* which `zone_ids` leads to */
} wk_check_scope;

void wk_check_zone_list(wk_context *ctx, const wk_zone_list *list);

/* Damage that ends the check is left as the context's error. */
void wk_check_record(wk_context *ctx, const wk_check_scope *scope, const wk_record *record);

/* What holds between the files of a folder. `zones` is NULL without a sound zone list. */
void wk_check_folder(wk_context *ctx, wk_world *world, const wk_zone_list *zones,
                     const wk_table *zone_ids);

#endif
