/* Wavefront OBJ: its faces, with their objects and materials. Lines, points and curves are passed
 * over. */
#include "import/obj.h"

#include "base/random.h"
#include "base/vector.h"
#include "games/registry.h"
#include "world/colour.h"
#include "world/polygon.h"

enum {
    MOST_CORNERS = 2000 /* of one face; cutting it up takes the square of their number */
};

/* Indices of a position, a UV and a normal. The last two can be WK_NONE. */
typedef struct corner {
    uint32_t of[3];
} corner;

/* An object's faces of one material. */
typedef struct face_group {
    uint32_t material;
    corner *vertices;
    size_t vertex_count;
    wk_table vertex_of_hash;
    uint32_t *indices;
    size_t index_count;
} face_group;

typedef struct obj_vertex {
    wk_vec3 position;
    uint8_t colour[4];
} obj_vertex;

typedef struct obj_reader {
    wk_context *ctx, *scratch;
    wk_obj_materials materials;
    size_t line_number;

    obj_vertex *vertices;
    float (*uvs)[2];
    wk_vec3 *normals;
    size_t counts[3]; /* of those three */
    bool has_colours, has_objects;
    bool is_from_blender; /* which writes no "usemtl" for an object without a material */

    const char *name; /* of the open object */
    uint32_t material;
    face_group *groups;
    size_t group_count;
    wk_table group_of_material;
} obj_reader;

static bool fail_line(obj_reader *r, const char *cause)
{
    return wk_fail(r->ctx, WK_DAMAGED, "line %zu: %s.", r->line_number, cause);
}

static bool read_position(obj_reader *r, wk_text line)
{
    double n[6];
    const size_t count = wk_take_numbers(&line, n, 6);
    if (count < 3)
        return fail_line(r, "expected three finite numbers, with a point for decimals");
    obj_vertex *vertex = WK_APPEND(r->scratch, r->vertices, r->counts[0]);
    if (!vertex)
        return false;
    *vertex = (obj_vertex){{(float)n[0], (float)n[1], (float)n[2]}, {255, 255, 255, 255}};
    for (size_t c = 0; count == 6 && c < 3; c++)
        vertex->colour[c] =
            wk_linear_byte((uint8_t)(wk_clampf((float)n[3 + c], 0, 1) * 255 + 0.5F));
    r->has_colours |= count == 6;
    return true;
}

/* Exporters write "nan" for a UV or a normal that they lack, so what is no number stays 0. */
static bool take_loosely(obj_reader *r, wk_text line, double *numbers, size_t most)
{
    const bool is_whole = wk_take_numbers(&line, numbers, most) == most;
    const wk_text word = wk_take_word(&line);
    return is_whole || !memchr(word.at, ',', (size_t)(word.end - word.at)) ||
           fail_line(r, "expected numbers with a point for decimals");
}

static bool read_uv(obj_reader *r, wk_text line)
{
    double n[2] = {0, 0};
    if (!take_loosely(r, line, n, 2))
        return false;
    float *uv = WK_APPEND(r->scratch, r->uvs, r->counts[1]);
    if (uv) {
        uv[0] = (float)n[0];
        uv[1] = (float)(1 - n[1]); /* V runs up in OBJ */
    }
    return uv != NULL;
}

static bool read_normal(obj_reader *r, wk_text line)
{
    double n[3] = {0, 0, 0};
    if (!take_loosely(r, line, n, 3))
        return false;
    wk_vec3 *normal = WK_APPEND(r->scratch, r->normals, r->counts[2]);
    if (normal)
        *normal = wk_unit_or((wk_vec3){(float)n[0], (float)n[1], (float)n[2]}, (wk_vec3){0, 1, 0});
    return normal != NULL;
}

/* "7", "7/3", "7//2" or "7/3/2". Numbers count from 1, or back from the newest. */
static bool parse_corner(obj_reader *r, wk_text word, corner *c)
{
    for (size_t i = 0; i < 3; i++) {
        const bool is_relative = word.at < word.end && *word.at == '-';
        const char *digits = word.at += is_relative;
        uint64_t n = 0;
        for (; word.at < word.end && *word.at >= '0' && *word.at <= '9' && n < WK_NONE; word.at++)
            n = 10 * n + (uint64_t)(*word.at - '0');
        const bool is_absent = i > 0 && word.at == digits;
        if (!is_absent && (n == 0 || n > r->counts[i]))
            return fail_line(r, "a face names a vertex, UV or normal that does not exist");
        c->of[i] = is_absent ? WK_NONE : (uint32_t)(is_relative ? r->counts[i] - n : n - 1);
        word.at += word.at < word.end && *word.at == '/';
    }
    return word.at == word.end || fail_line(r, "expected corners such as 7, 7/3 or 7/3/2");
}

static uint32_t vertex_for(wk_context *scratch, face_group *group, corner c)
{
    for (uint64_t hash = wk_mix((uint64_t)c.of[0] << 32 | c.of[1]) + c.of[2];; hash++) {
        const uint32_t v = wk_table_add(scratch, &group->vertex_of_hash, hash, group->vertex_count);
        corner *added = v == group->vertex_count
                            ? WK_APPEND(scratch, group->vertices, group->vertex_count)
                            : NULL;
        if (added)
            *added = c;
        if (!wk_ok(scratch) || memcmp(&group->vertices[v], &c, sizeof c) == 0)
            return v;
    }
}

static void add_triangle(obj_reader *r, face_group *group, const corner *corners,
                         const uint32_t picked[3])
{
    for (size_t i = 0; i < 3; i++)
        if (corners[picked[i]].of[0] == corners[picked[(i + 1) % 3]].of[0])
            return;
    for (size_t i = 0; i < 3; i++) {
        uint32_t *index = WK_APPEND(r->scratch, group->indices, group->index_count);
        if (index)
            *index = vertex_for(r->scratch, group, corners[picked[i]]);
    }
}

/* A face may be concave, so it is cut up as seen along the axis that it faces most. */
static const uint32_t *cut_up(wk_context *ctx, const obj_reader *r, const corner *corners,
                              size_t count)
{
    const wk_vec3 first = r->vertices[corners[0].of[0]].position;
    wk_vec3 facing = {0, 0, 0};
    for (size_t i = 2; i < count; i++)
        facing = wk_add(facing, wk_cross(wk_sub(r->vertices[corners[i - 1].of[0]].position, first),
                                         wk_sub(r->vertices[corners[i].of[0]].position, first)));
    unsigned axis = 0;
    for (unsigned other = 1; other < 3; other++)
        axis = fabsf(wk_axis(facing, other)) > fabsf(wk_axis(facing, axis)) ? other : axis;
    wk_point *points = wk_alloc_uninit(ctx, count, sizeof *points);
    for (size_t i = 0; points && i < count; i++) {
        const wk_vec3 p = r->vertices[corners[i].of[0]].position;
        points[i] = (wk_point){wk_axis(p, (axis + 1) % 3), wk_axis(p, (axis + 2) % 3)};
    }
    return points ? wk_triangulate(ctx, points, count) : NULL;
}

static face_group *open_group(obj_reader *r)
{
    const uint32_t g = wk_table_add(r->scratch, &r->group_of_material, r->material, r->group_count);
    if (g == r->group_count && WK_APPEND(r->scratch, r->groups, r->group_count))
        r->groups[g].material = r->material;
    return wk_ok(r->ctx) ? &r->groups[g] : NULL;
}

static bool read_face(obj_reader *r, wk_text line)
{
    corner corners[MOST_CORNERS];
    size_t count = 0;
    for (wk_text word; word = wk_take_word(&line), word.at < word.end; count++) {
        if (count == MOST_CORNERS)
            return fail_line(r, "a face has more than 2000 corners. Export it as triangles");
        if (!parse_corner(r, word, &corners[count]))
            return false;
    }
    face_group *group = count >= 3 ? open_group(r) : NULL;
    if (group && count == 3) {
        add_triangle(r, group, corners, (const uint32_t[]){0, 1, 2});
    } else if (group) {
        wk_arena arena;
        wk_context scratch = wk_scratch(r->ctx, &arena);
        const uint32_t *triangles = cut_up(&scratch, r, corners, count);
        for (size_t t = 0; triangles && t < count - 2; t++)
            add_triangle(r, group, corners, triangles + 3 * t);
        wk_arena_release(&arena);
    }
    return wk_ok(r->ctx);
}

/* It has normals if all its corners do, and UVs if any does. */
static wk_primitive primitive_of(const obj_reader *r, const face_group *group)
{
    const size_t count = group->vertex_count;
    bool has_uvs = false, has_normals = true;
    for (size_t v = 0; v < count; v++) {
        has_uvs |= group->vertices[v].of[1] != WK_NONE;
        has_normals &= group->vertices[v].of[2] != WK_NONE;
    }
    const wk_primitive p = {
        WK_TRIANGLES,
        group->material,
        count,
        wk_alloc_uninit(r->ctx, count, sizeof(wk_vec3)),
        has_normals ? wk_alloc_uninit(r->ctx, count, sizeof(wk_vec3)) : NULL,
        .uvs = has_uvs ? wk_alloc(r->ctx, count, sizeof *r->uvs) : NULL,
        .colours = r->has_colours ? wk_alloc_uninit(r->ctx, count, 4) : NULL,
        .index_count = group->index_count,
        .indices = wk_copy(r->ctx, group->indices, group->index_count, sizeof(uint32_t))};
    for (size_t v = 0; p.positions && v < count; v++) {
        const uint32_t *of = group->vertices[v].of;
        p.positions[v] = r->vertices[of[0]].position;
        if (p.colours)
            memcpy(p.colours + 4 * v, r->vertices[of[0]].colour, 4);
        if (p.uvs && of[1] != WK_NONE)
            memcpy(p.uvs + 2 * v, r->uvs[of[1]], sizeof *r->uvs);
        if (p.normals)
            p.normals[v] = r->normals[of[2]];
    }
    return p;
}

static bool close_object(obj_reader *r)
{
    wk_mesh mesh = {r->name, wk_alloc(r->ctx, r->group_count, sizeof *mesh.primitives), 0};
    for (size_t g = 0; g < r->group_count && wk_ok(r->ctx); g++)
        if (r->groups[g].index_count > 0)
            mesh.primitives[mesh.primitive_count++] = primitive_of(r, &r->groups[g]);
    r->group_count = 0;
    r->group_of_material = (wk_table){0};
    const wk_identity identity = wk_identity_in_any_game(mesh.name);
    return wk_ok(r->ctx) &&
           (mesh.primitive_count == 0 || wk_add_placed_mesh(r->ctx, r->materials.model->scene, mesh,
                                                            identity.layer, identity.unit));
}

static const char *name_in(obj_reader *r, wk_text text)
{
    const wk_text name = wk_take_rest(&text);
    return wk_clean_name(r->ctx, name.at, (size_t)(name.end - name.at), "object");
}

static bool read_statement(obj_reader *r, wk_text line)
{
    const wk_text keyword = wk_take_word(&line);
    if (wk_text_is(keyword, "v"))
        return read_position(r, line);
    if (wk_text_is(keyword, "vt"))
        return read_uv(r, line);
    if (wk_text_is(keyword, "vn"))
        return read_normal(r, line);
    if (wk_text_is(keyword, "f"))
        return read_face(r, line);
    if (wk_text_is(keyword, "mtllib"))
        return wk_read_obj_libraries(&r->materials, wk_take_rest(&line));

    wk_point offset;
    if (wk_text_is(keyword, "usemtl")) {
        r->material = wk_obj_material(&r->materials, wk_take_rest(&line));
    } else if (wk_text_is(keyword, "o") || (wk_text_is(keyword, "g") && !r->has_objects)) {
        r->has_objects |= wk_text_is(keyword, "o");
        close_object(r);
        r->name = name_in(r, line);
        if (r->is_from_blender && r->has_objects)
            r->material = WK_NONE;
    } else if (r->line_number == 1 && line.end - line.at > 9 &&
               memcmp(line.at, "# Blender ", 10) == 0) {
        r->is_from_blender = true;
    } else if (r->counts[0] == 0 && line.end - line.at > 2 && memcmp(line.at, "# r", 3) == 0) {
        const char *name = name_in(r, (wk_text){line.at + 1, line.end});
        r->materials.model->scene->is_excerpt |= wk_is_excerpt_name(name);
        if (wk_offset_of_name(name, &offset))
            r->materials.model->offset = offset;
    }
    return wk_ok(r->ctx);
}

bool wk_read_obj(wk_model_file *model)
{
    wk_arena arena;
    wk_context scratch = wk_scratch(model->ctx, &arena);
    obj_reader r = {model->ctx, &scratch, {.model = model}, .name = "object", .material = WK_NONE};
    const char *start = (const char *)model->bytes.data;
    wk_text text = {start, start + model->bytes.size};
    bool ok = !memchr(start, '\0', model->bytes.size < 256 ? model->bytes.size : 256);
    while (ok && text.at < text.end)
        ok = read_statement(&r, wk_take_line(&text, &r.line_number));
    ok = ok && close_object(&r);
    wk_arena_release(&arena);
    return (ok && r.counts[0] > 0) ||
           wk_fail(model->ctx, WK_UNKNOWN_FORMAT, "%s Expected a model: GLB, glTF or OBJ.",
                   model->bytes.size > 0 ? "it has no vertices, nor does it start with {."
                                         : "it is empty.");
}
