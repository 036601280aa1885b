/* All of worldkit's public interface. Start with context.h and world.h. */
#ifndef WORLDKIT_H
#define WORLDKIT_H

#define WK_VERSION "1.0.0"

#include "worldkit/bake.h"
#include "worldkit/burnout3.h"
#include "worldkit/diff.h"
#include "worldkit/edit.h"
#include "worldkit/export.h"
#include "worldkit/inspect.h"
#include "worldkit/locate.h"
#include "worldkit/paradise.h"
#include "worldkit/raycast.h"
#include "worldkit/route.h"
#include "worldkit/sample.h"
#include "worldkit/sims3.h"
#include "worldkit/stream.h"
#include "worldkit/unpack.h"
#include "worldkit/world.h"

#endif
