/* glTF's typed arrays, in all their codings, strides and sparse forms. */
#include "base/bytes.h"
#include "base/vector.h"
#include "import/gltf.h"

#include <inttypes.h>

/* OpenGL's numbers. */
enum {
    BYTE = 5120,
    UNSIGNED_BYTE,
    SHORT,
    UNSIGNED_SHORT,
    UNSIGNED_INT = 5125,
    FLOAT
};

/* Elements in memory, known to lie within their view. */
typedef struct array {
    const uint8_t *data;
    size_t count, stride;
    uint64_t type;
    size_t components;
    bool is_normalised;
} array;

static size_t size_of(uint64_t type)
{
    return type == BYTE || type == UNSIGNED_BYTE     ? 1
           : type == SHORT || type == UNSIGNED_SHORT ? 2
           : type == UNSIGNED_INT || type == FLOAT   ? 4
                                                     : 0;
}

/* `holder` has the view and the offset. `a` has all else. */
static bool locate(wk_context *ctx, wk_gltf_reader *gltf, const json_t *holder, uint64_t count,
                   array *a)
{
    const size_t element = a->components * size_of(a->type);
    const uint64_t offset = wk_gltf_count(ctx, holder, "byteOffset", 0);
    wk_bytes view;
    if (element == 0)
        return wk_fail(ctx, WK_DAMAGED, "its \"type\" or \"componentType\" does not suit its use.");
    if (!wk_gltf_view(ctx, gltf, json_object_get(holder, "bufferView"), &view, &a->stride))
        return false;
    a->stride = a->stride > element ? a->stride : element;
    if (count > 0 && !(wk_fits(offset, element, 1, view.size) &&
                       wk_fits(offset + element, count - 1, a->stride, view.size)))
        return wk_fail(ctx, WK_DAMAGED,
                       "%" PRIu64 " elements at offset %" PRIu64
                       " pass the end of its view, which has %zu bytes.",
                       count, offset, view.size);
    a->data = view.data + (count > 0 ? offset : 0);
    a->count = (size_t)count;
    return true;
}

static uint32_t unsigned_at(const uint8_t *at, size_t size)
{
    return size == 4 ? wk_load32(at, WK_LITTLE) : size == 2 ? wk_load16(at, WK_LITTLE) : *at;
}

static bool is_index_type(wk_context *ctx, const array *a)
{
    return (a->components == 1 && a->type != BYTE && a->type != SHORT && a->type != FLOAT) ||
           wk_fail(ctx, WK_DAMAGED, "indices must be single unsigned integers.");
}

/* Copies `sparse`'s values over the elements that it numbers. */
static bool substitute(wk_context *ctx, wk_gltf_reader *gltf, const json_t *sparse, const array *a,
                       uint8_t *dense)
{
    const uint64_t count = wk_gltf_count(ctx, sparse, "count", 0);
    const json_t *holder = json_object_get(sparse, "indices");
    array places = {.type = wk_gltf_count(ctx, holder, "componentType", 0), .components = 1};
    array values = *a;
    if (!locate(ctx, gltf, holder, count, &places) || !is_index_type(ctx, &places) ||
        !locate(ctx, gltf, json_object_get(sparse, "values"), count, &values))
        return false;
    for (size_t i = 0; i < places.count; i++) {
        const uint32_t place = unsigned_at(places.data + i * places.stride, size_of(places.type));
        if (place >= a->count)
            return wk_fail(ctx, WK_DAMAGED, "a sparse index is %" PRIu32 ", of %zu elements.",
                           place, a->count);
        memcpy(dense + place * a->stride, values.data + i * values.stride, a->stride);
    }
    return true;
}

/* Without a view, all elements start as zeros. */
static bool make_dense(wk_context *ctx, wk_gltf_reader *gltf, const json_t *accessor,
                       uint64_t count, array *a)
{
    const json_t *sparse = json_object_get(accessor, "sparse");
    const size_t element = a->components * size_of(a->type);
    if (!sparse)
        return a->data || wk_fail(ctx, WK_DAMAGED, "it has no data, as when that is compressed.");
    if (!a->data && count > gltf->model->bytes.size)
        return wk_fail(ctx, WK_DAMAGED, "it claims %" PRIu64 " elements, and has no view.", count);
    uint8_t *dense = wk_alloc(ctx, (size_t)count, element);
    for (size_t i = 0; dense && a->data && i < count; i++)
        memcpy(dense + i * element, a->data + i * a->stride, element);
    a->data = dense;
    a->count = (size_t)count;
    a->stride = element;
    return dense && substitute(ctx, gltf, sparse, a, dense);
}

static bool open_array(wk_context *ctx, wk_gltf_reader *gltf, const json_t *index, array *a)
{
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    const json_t *accessor = wk_gltf_item(ctx, gltf, "accessors", index);
    if (!accessor)
        return false;
    const char *shape = json_string_value(json_object_get(accessor, "type"));
    const uint64_t count = wk_gltf_count(ctx, accessor, "count", 0);
    *a = (array){.type = wk_gltf_count(ctx, accessor, "componentType", 0),
                 .is_normalised = json_is_true(json_object_get(accessor, "normalized"))};
    for (size_t i = 0; shape && i < WK_COUNT(shapes); i++)
        a->components = strcmp(shape, shapes[i]) == 0 ? i + 1 : a->components;
    return (!json_object_get(accessor, "bufferView") || locate(ctx, gltf, accessor, count, a)) &&
           make_dense(ctx, gltf, accessor, count, a);
}

/* One component at a time, so that the choices are made outside the loop. */
static void read_component(const array *a, size_t component, size_t width, float *to)
{
    const size_t size = size_of(a->type);
    const uint8_t *from = a->data + component * size;
    if (a->type == FLOAT) {
        for (size_t i = 0; i < a->count; i++)
            to[i * width] = wk_load_float(from + i * a->stride, WK_LITTLE);
        return;
    }
    const int64_t span = INT64_C(1) << 8 * size;
    const int64_t most = (a->type == BYTE || a->type == SHORT ? span / 2 : span) - 1;
    const float divisor = a->is_normalised ? (float)most : 1;
    const float least = a->is_normalised ? -1 : -FLT_MAX;
    for (size_t i = 0; i < a->count; i++) {
        const int64_t bits = unsigned_at(from + i * a->stride, size);
        to[i * width] = wk_maxf((float)(bits > most ? bits - span : bits) / divisor, least);
    }
}

/* Whether the bytes are an array of floats as this machine has them. */
static bool is_native(const array *a, size_t width)
{
    const uint32_t one = 1;
    return a->type == FLOAT && a->components == width && a->stride == width * sizeof(float) &&
           (uintptr_t)a->data % sizeof(float) == 0 &&
           wk_load32((const uint8_t *)&one, WK_LITTLE) == 1;
}

float *wk_gltf_floats(wk_context *ctx, wk_gltf_reader *gltf, const json_t *index, size_t width,
                      size_t *count)
{
    array a;
    if (!open_array(ctx, gltf, index, &a))
        return NULL;
    if (a.components < (width < 3 ? width : 3))
        wk_set_error(ctx, WK_DAMAGED, "its elements have too few components.");
    *count = a.count;
    if (wk_ok(ctx) && gltf->owns_buffers && is_native(&a, width))
        return (float *)a.data;
    float *values = wk_ok(ctx) ? wk_alloc_uninit(ctx, a.count, width * sizeof *values) : NULL;
    for (size_t c = 0; values && c < width; c++) {
        if (c < a.components)
            read_component(&a, c, width, values + c);
        for (size_t i = 0; c >= a.components && i < a.count; i++)
            values[i * width + c] = 1;
    }
    return values;
}

uint32_t *wk_gltf_indices(wk_context *ctx, wk_gltf_reader *gltf, const json_t *index, size_t *count)
{
    array a;
    if (!open_array(ctx, gltf, index, &a) || !is_index_type(ctx, &a))
        return NULL;
    uint32_t *indices = wk_alloc_uninit(ctx, a.count, sizeof *indices);
    const size_t size = size_of(a.type);
    if (indices && size == 2 && a.stride == 2) /* the usual form, which compilers vectorise */
        for (size_t i = 0; i < a.count; i++)
            indices[i] = unsigned_at(a.data + 2 * i, 2);
    else
        for (size_t i = 0; indices && i < a.count; i++)
            indices[i] = unsigned_at(a.data + i * a.stride, size);
    *count = a.count;
    return indices;
}
