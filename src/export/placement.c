#include "export/placement.h"

#include "base/findings.h"
#include "base/parallel.h"
#include "base/vector.h"
#include "world/rotation.h"
#include "world/scene.h"

/* In metres: how far a pose may misplace a vertex. */
#define TOLERANCE 2e-4

static const wk_rule out_of_reach = {WK_ERROR, "object_out_of_reach",
                                     "No program could show the object, so it is left out.",
                                     "Correct its transform or its vertices."};

/* How far the box reaches from 0 along an axis. */
static double reach(wk_box box, unsigned axis)
{
    return wk_maxf(-wk_axis(box.min, axis), wk_axis(box.max, axis));
}

static wk_vec3 column(const wk_transform *transform, unsigned axis)
{
    return axis == 0 ? transform->x : axis == 1 ? transform->y : transform->z;
}

static double length_of(wk_vec3 v)
{
    return sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

static bool stays_finite(const wk_transform *transform, wk_box box)
{
    double farthest = length_of(transform->origin);
    for (unsigned axis = 0; axis < 3; axis++)
        farthest += length_of(column(transform, axis)) * reach(box, axis);
    return farthest < FLT_MAX / 8;
}

static bool is_turned(const wk_transform *t)
{
    return t->x.y != 0 || t->x.z != 0 || t->y.x != 0 || t->y.z != 0 || t->z.x != 0 || t->z.y != 0;
}

static void add_to_summary(wk_survey *survey, wk_node *node)
{
    wk_export_summary *summary = &survey->summary;
    const wk_mesh *mesh = &survey->scene.meshes[node->mesh];
    summary->layers |= (unsigned)node->layer;
    summary->objects++;
    for (size_t p = 0; p < mesh->primitive_count; p++) {
        const wk_topology topology = mesh->primitives[p].topology;
        uint64_t *total = topology == WK_TRIANGLES ? &summary->triangles
                          : topology == WK_LINES   ? &summary->lines
                                                   : &summary->points;
        *total += mesh->primitives[p].index_count / topology;
    }
    /* The box of a turned mesh is too large. Few can widen the bounds, and only their vertices need
     * placing. */
    wk_box box = wk_placed_bounds(survey->boxes[node->mesh].whole, &node->transform);
    if (is_turned(&node->transform) && !wk_box_holds(summary->bounds, box, 0))
        box = wk_scene_bounds(&(wk_scene){node, 1, .meshes = survey->scene.meshes});
    summary->bounds = wk_box_union(summary->bounds, box);
}

bool wk_measure_mesh(wk_context *ctx, const wk_mesh *mesh, wk_mesh_boxes *boxes)
{
    wk_box *each = wk_alloc_uninit(ctx, mesh->primitive_count, sizeof *each);
    *boxes = (wk_mesh_boxes){WK_EMPTY_BOX, each};
    for (size_t p = 0; each && p < mesh->primitive_count; p++) {
        each[p] = wk_box_of(mesh->primitives[p].positions, mesh->primitives[p].vertex_count);
        boxes->whole = wk_box_union(boxes->whole, each[p]);
    }
    return each != NULL;
}

typedef struct measuring {
    const wk_mesh *meshes;
    wk_mesh_boxes *boxes;
} measuring;

static bool measure_one(wk_context *ctx, size_t index, void *shared)
{
    const measuring *job = shared;
    return wk_measure_mesh(ctx, &job->meshes[index], &job->boxes[index]);
}

bool wk_survey_scene(wk_context *ctx, const wk_scene *scene, wk_survey *survey)
{
    wk_mesh_boxes *boxes = wk_alloc_uninit(ctx, scene->mesh_count, sizeof *boxes);
    wk_node *nodes = wk_alloc_uninit(ctx, scene->node_count, sizeof *nodes);
    if (!boxes || !nodes ||
        !wk_parallel(ctx, NULL, scene->mesh_count, measure_one, &(measuring){scene->meshes, boxes}))
        return false;

    *survey = (wk_survey){*scene, boxes, {.bounds = WK_EMPTY_BOX}};
    survey->scene.nodes = nodes;
    survey->scene.node_count = 0;
    for (size_t n = 0; n < scene->node_count; n++) {
        wk_node node = scene->nodes[n];
        if (scene->meshes[node.mesh].primitive_count == 0)
            continue;
        if (stays_finite(&node.transform, boxes[node.mesh].whole)) {
            nodes[survey->scene.node_count++] = node;
            add_to_summary(survey, &node);
        } else {
            wk_context in_unit = *ctx;
            in_unit.unit = node.unit;
            wk_report(&in_unit, &out_of_reach, "%s reaches beyond all coordinates.", node.name);
        }
    }
    return wk_ok(ctx);
}

static double greatest_error(const wk_transform *transform, wk_box box, const wk_pose *pose)
{
    const float *q = pose->rotation;
    const wk_rotation rotation = wk_rotation_of((const double[]){q[0], q[1], q[2], q[3]});
    double greatest = 0;
    for (unsigned row = 0; row < 3; row++) {
        double error = 0;
        for (unsigned axis = 0; axis < 3; axis++)
            error +=
                reach(box, axis) * fabs(rotation.columns[axis][row] * wk_axis(pose->scale, axis) -
                                        wk_axis(column(transform, axis), row));
        greatest = fmax(greatest, error);
    }
    return greatest;
}

bool wk_find_pose(const wk_transform *transform, wk_box box, wk_pose *pose)
{
    const float determinant = wk_determinant(transform);
    if (!isnormal(determinant))
        return false;
    wk_rotation rotation;
    float scale[3];
    for (unsigned axis = 0; axis < 3; axis++) {
        const wk_vec3 v = column(transform, axis);
        const double length = axis == 0 && determinant < 0 ? -length_of(v) : length_of(v);
        if (fabs(length) > FLT_MAX)
            return false;
        for (unsigned row = 0; row < 3; row++)
            rotation.columns[axis][row] = wk_axis(v, row) / length;
        /* A rotation stored in floats is a hair off unit length, which is no scale to speak of. */
        scale[axis] = fabs(length - 1) < FLT_EPSILON ? 1 : (float)length;
    }
    pose->scale = (wk_vec3){scale[0], scale[1], scale[2]};
    wk_quaternion_of(&rotation, pose->rotation);
    return greatest_error(transform, box, pose) <= TOLERANCE;
}
