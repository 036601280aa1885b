/* Where Sims get stuck: lots that are cut off, gaps in roads, lone vertices and stranded parts. */
#include "base/wording.h"
#include "games/sims3/check.h"
#include "world/sets.h"

#include <inttypes.h>
#include <stdlib.h>

#define THEN_REBUILD ", then rebuild the routing data in Create a World."

enum {
    MOST_LOTS_NAMED = 4,
    FARTHEST_MEASURED = 500, /* in metres, from a part to the main one */
    WIDEST_ROAD_GAP = 64
};

static const wk_rule lot_cut_off = {
    WK_WARNING, "lot_cut_off",
    "Nobody can walk or drive there, and Sims who are there cannot leave.",
    "Open a way to it: clear paint or objects, or ease the slope" THEN_REBUILD};
static const wk_rule road_broken = {WK_WARNING, "road_broken", "Cars cannot cross the gap.",
                                    "Join the road to its junction or bridge" THEN_REBUILD};
static const wk_rule road_apart = {WK_NOTE, "road_apart",
                                   "No car can get there from the other roads.",
                                   "If that is not meant, lay a road to it" THEN_REBUILD};
static const wk_rule isolated_vertex = {
    WK_WARNING, "isolated_vertex",
    "A Sim who is sent to this spot is stuck, and plans again and again.",
    "Paint the spot non-routable" THEN_REBUILD};
static const wk_rule stranded_part = {
    WK_WARNING, "stranded_part",
    "Sims who appear on this patch cannot leave it, and plan again and again.",
    "Paint the patch non-routable, or open a way to it" THEN_REBUILD};

/* What is worth saying about a part. */
typedef struct survey {
    uint32_t middle; /* the vertex nearest to the middle of its box */
    uint32_t lots[MOST_LOTS_NAMED], lot_count;
    uint32_t rim;    /* the vertex nearest to the main part, if that is within reach */
    uint32_t across; /* and the vertex there that is nearest to it */
    double gap;
    bool has_open_ground, touches_water;
} survey;

static bool is_in_main_part(const wk_graph *graph, uint32_t vertex, const void *user)
{
    (void)user;
    return graph->vertices[vertex].part == 0;
}

static bool is_at_water(const wk_inspection *town, const wk_vertex *vertex)
{
    const wk_terrain *terrain = &town->terrain;
    return vertex->kind == WK_VERTEX_SHORE || vertex->kind == WK_VERTEX_SHORE_BORDER ||
           (terrain->has_water && terrain->columns > 0 &&
            wk_terrain_height(terrain, vertex->position) < terrain->water_level + 0.5F);
}

static void survey_vertex(const wk_inspection *town, const wk_vertex_grid *main_part, uint32_t v,
                          survey *s)
{
    const wk_vertex *vertex = &town->graph.vertices[v];
    const wk_graph_part *part = &town->graph.parts[vertex->part];
    const wk_point middle = wk_midpoint(part->min, part->max);
    if (v == part->first_vertex)
        *s = (survey){v, .rim = WK_NONE, .gap = FARTHEST_MEASURED};
    if (wk_squared_distance(vertex->position, middle) <
        wk_squared_distance(wk_place_of(town, s->middle), middle))
        s->middle = v;
    if (vertex->kind == WK_VERTEX_LOT_CENTRE && s->lot_count < MOST_LOTS_NAMED)
        s->lots[s->lot_count++] = v;
    s->has_open_ground |= wk_count_paths(&town->graph, v, 1 << WK_PATH_GROUND) > 0;
    s->touches_water |= is_at_water(town, vertex);
    const uint32_t across = wk_nearest_in_grid(main_part, vertex->position, s->gap, NULL, NULL);
    if (across != WK_NONE) {
        s->rim = v;
        s->across = across;
        s->gap = wk_distance(vertex->position, wk_place_of(town, across));
    }
}

/* One for each part, but that of the main part stays empty. */
static survey *survey_parts(const wk_inspection *town)
{
    const wk_graph *graph = &town->graph;
    const wk_vertex_grid *main_part = wk_new_vertex_grid(town->ctx, graph, is_in_main_part, NULL);
    survey *surveys = main_part ? wk_alloc(town->ctx, graph->part_count, sizeof *surveys) : NULL;
    for (uint32_t v = 0; surveys && v < graph->vertex_count; v++)
        if (graph->vertices[v].part != 0 && graph->vertices[v].part != WK_NONE)
            survey_vertex(town, main_part, v, &surveys[graph->vertices[v].part]);
    return surveys;
}

static const char *finish_text(const wk_inspection *town, const survey *s, wk_buffer *text)
{
    if (s->rim == WK_NONE)
        wk_put_format(text, " The main part is more than %d m away.", FARTHEST_MEASURED);
    else
        wk_put_format(text, " The gap to the main part is %.0f m, from %s to %s.", ceil(s->gap),
                      wk_point_text(town->ctx, wk_place_of(town, s->rim)),
                      wk_point_text(town->ctx, wk_place_of(town, s->across)));
    if (s->touches_water)
        wk_put_text(text, " It may be reachable by water.");
    return wk_or_empty(wk_buffer_text(text));
}

static void flag_lots(wk_inspection *town, const wk_graph_part *part, const survey *s)
{
    wk_buffer text = {.ctx = town->ctx};
    wk_put_text(&text, part->lot_count == 1 ? "the lot" : "the lots");
    for (uint32_t i = 0; i < s->lot_count; i++)
        wk_put_format(&text, "%s %s",
                      i == 0                     ? ""
                      : i + 1 == part->lot_count ? " and"
                                                 : ",",
                      wk_lot_text(town, s->lots[i]));
    if (part->lot_count > s->lot_count)
        wk_put_format(&text, " and %" PRIu32 " more", part->lot_count - s->lot_count);
    wk_put_format(&text, " %s cut off from the town", part->lot_count == 1 ? "is" : "are");
    if (s->has_open_ground)
        wk_put_format(&text, ", in a part of %" PRIu32 " vertices.", part->vertex_count);
    else
        wk_put_text(&text, ": no path leaves the border.");
    wk_flag(town, &lot_cut_off, wk_place_of(town, s->lots[0]), "%s", finish_text(town, s, &text));
}

static void flag_patch(wk_inspection *town, const wk_graph_part *part, const survey *s)
{
    wk_buffer text = {.ctx = town->ctx};
    wk_put_format(&text, "an island of %" PRIu32 " vertices, %.0f by %.0f m, is stranded.",
                  part->vertex_count, part->max.x - part->min.x, part->max.z - part->min.z);
    wk_flag(town, &stranded_part, wk_place_of(town, s->middle), "%s", finish_text(town, s, &text));
}

/* From the end of a road to the nearest vertex of another network of roads. */
typedef struct gap {
    uint32_t end, across;
    double rank;
} gap;

typedef struct roads {
    uint32_t *sets;
    uint32_t own;    /* the set that a search starts from */
    uint32_t *sizes; /* for each set: its road vertices */
} roads;

static bool is_road(const wk_graph *graph, uint32_t vertex, const void *user)
{
    const roads *others = user;
    return graph->vertices[vertex].kind == WK_VERTEX_ROAD &&
           (!others || wk_set_of(others->sets, vertex) != others->own);
}

static bool is_road_end(const wk_graph *graph, uint32_t vertex)
{
    return is_road(graph, vertex, NULL) && graph->vertices[vertex].path_count > 0 &&
           wk_count_paths(graph, vertex, WK_DRIVING) <= 1;
}

static int compare_gaps(const void *left, const void *right)
{
    const gap *a = left, *b = right;
    if (a->rank != b->rank)
        return WK_ORDER(a->rank, b->rank);
    return WK_ORDER(a->end, b->end);
}

/* The likeliest first. Two ends that face each other are likelier than an end near a road. */
static gap *find_gaps(const wk_inspection *town, roads *network, size_t *count)
{
    const wk_graph *graph = &town->graph;
    const wk_vertex_grid *grid = wk_new_vertex_grid(town->ctx, graph, is_road, NULL);
    gap *gaps = NULL;
    *count = 0;
    for (uint32_t v = 0; grid && v < graph->vertex_count; v++) {
        if (!is_road_end(graph, v))
            continue;
        network->own = wk_set_of(network->sets, v);
        const wk_point at = wk_place_of(town, v);
        const uint32_t across = wk_nearest_in_grid(grid, at, WIDEST_ROAD_GAP, is_road, network);
        gap *added = across != WK_NONE ? WK_APPEND(town->ctx, gaps, *count) : NULL;
        if (added)
            *added = (gap){v, across,
                           wk_distance(at, wk_place_of(town, across)) *
                               (is_road_end(graph, across) ? 1 : 1.5)};
    }
    if (gaps)
        qsort(gaps, *count, sizeof *gaps, compare_gaps);
    return gaps;
}

/* Each gap is taken as mended once it is reported, so n networks give at most n - 1 findings. */
static void flag_gaps(wk_inspection *town, roads *network)
{
    size_t count;
    const gap *gaps = find_gaps(town, network, &count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t a = wk_set_of(network->sets, gaps[i].end),
                       b = wk_set_of(network->sets, gaps[i].across);
        if (!wk_join_sets(network->sets, a, b))
            continue;
        const wk_point end = wk_place_of(town, gaps[i].end),
                       across = wk_place_of(town, gaps[i].across);
        wk_flag(town, &road_broken, wk_midpoint(end, across),
                "a road is broken between %s and %s: a gap of %.0f m parts %" PRIu32
                " road vertices from %" PRIu32 ".",
                wk_point_text(town->ctx, end), wk_point_text(town->ctx, across),
                wk_distance(end, across), network->sizes[a], network->sizes[b]);
        network->sizes[a] = network->sizes[b] = network->sizes[a] + network->sizes[b];
    }
}

static void check_roads(wk_inspection *town)
{
    const wk_graph *graph = &town->graph;
    roads network = {wk_joined_vertices(town->ctx, graph, WK_DRIVING),
                     .sizes = wk_alloc(town->ctx, graph->vertex_count, sizeof *network.sizes)};
    if (!network.sets || !network.sizes)
        return;
    for (uint32_t v = 0; v < graph->vertex_count; v++)
        network.sizes[wk_set_of(network.sets, v)] += is_road(graph, v, NULL);
    flag_gaps(town, &network);

    uint32_t largest = 0;
    for (uint32_t v = 0; v < graph->vertex_count; v++)
        if (network.sets[v] == v && network.sizes[v] > network.sizes[largest])
            largest = v;
    for (uint32_t v = 0; v < graph->vertex_count; v++)
        if (network.sets[v] == v && v != largest && network.sizes[v] > 1)
            wk_flag(town, &road_apart, wk_place_of(town, v),
                    "a road of %" PRIu32 " vertices is not joined to the main roads.",
                    network.sizes[v]);
}

void wk_inspect_parts(wk_inspection *town)
{
    const wk_graph_part *parts = town->graph.parts;
    const size_t count = town->graph.part_count;
    const survey *surveys = survey_parts(town);
    if (!surveys)
        return;
    for (int open = 0; open <= 1; open++) /* lots that are sealed in come first */
        for (size_t p = 1; p < count; p++)
            if (parts[p].lot_count > 0 && surveys[p].has_open_ground == open)
                flag_lots(town, &parts[p], &surveys[p]);
    check_roads(town);
    for (size_t p = 1; p < count; p++)
        if (parts[p].lot_count == 0 && parts[p].vertex_count == 1 &&
            !town->blamed[parts[p].first_vertex])
            wk_flag(town, &isolated_vertex, parts[p].min,
                    "the vertex at %s is isolated: it has no paths.",
                    wk_point_text(town->ctx, parts[p].min));
    for (size_t p = 1; p < count; p++)
        if (parts[p].lot_count == 0 && parts[p].vertex_count > 1)
            flag_patch(town, &parts[p], &surveys[p]);
}
