/* The games, and which of them a file belongs to. */
#ifndef WK_GAMES_REGISTRY_H
#define WK_GAMES_REGISTRY_H

#include "games/game.h"
#include "world/identity.h"

/* Ends with NULL. */
extern const wk_game *const wk_games[];

/* Fails if there is no game of that name. */
const wk_game *wk_game_named(wk_context *ctx, const char *name);

/* Like wk_identity_of(), and also for the names that any one game gives. Without a layer, it has no
 * unit. */
wk_identity wk_identity_in_any_game(const char *name);

/* The strongest claim on `file`, and whose it is. Sets the error if it cannot be read. */
wk_claim wk_identify(wk_context *ctx, const wk_file *file, const wk_game **game);

/* Sets the error for a file that is nobody's, naming what it is where that can be told. */
void wk_refuse(wk_context *ctx, const wk_file *file);

#endif
