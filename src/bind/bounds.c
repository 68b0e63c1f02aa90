// Bounding volumes of points, shapes, placed shapes and bodies.
#include "bind/bind.h"
#include "bind/module.h"
#include "bind/shape.h"

#include <graze/bounds.h>

static gz_transform check_transform(lua_State *L, int index) {
    static const char *const names[] = {"position", "rotation", "scale", NULL};
    gz_transform transform = {.scale = gz_splat(1)};
    gz_lua_check_options(L, index, names);
    if (gz_lua_option(L, index, "position"))
        transform.pose.position = gz_lua_check_vec3(L, -1, "position");
    if (gz_lua_option(L, index, "rotation"))
        transform.pose.rotation = gz_lua_check_quat(L, -1, "rotation");
    if (gz_lua_option(L, index, "scale"))
        transform.scale = lua_isnumber(L, -1) ? gz_splat(gz_lua_check_number(L, -1, "scale"))
                                              : gz_lua_check_vec3(L, -1, "scale");
    return transform;
}

static const gz_shape *check_bounded(lua_State *L, const gz_shape *shape) {
    if (gz_shape_kind_of(shape) == GZ_PLANE) gz_lua_bad(L, "shape", "a plane has no bounds");
    return shape;
}

// Reads (shape, transform), or else anything that has a place of its own.
static const gz_shape *check_subject(lua_State *L, gz_transform *transform) {
    if (!lua_isnoneornil(L, 2)) {
        *transform = check_transform(L, 2);
        return check_bounded(L, gz_lua_check_shape(L, 1, "shape"));
    }
    gz_placed placed = gz_lua_check_placed(L, 1, "shape");
    *transform = (gz_transform){placed.pose, gz_splat(1)};
    return check_bounded(L, placed.shape);
}

static bool given_points(lua_State *L) { return lua_istable(L, 1) && lua_isnoneornil(L, 2); }

static gz_aabb box_of_points(gz_lua_points points) {
    gz_aabb box = {points.items[0], points.items[0]};
    for (size_t i = 1; i < points.count; i++)
        box = gz_aabb_union(box, (gz_aabb){points.items[i], points.items[i]});
    return box;
}

// The core works on floats, so it is given offsets, and the radius is then made to hold the
// doubles.
static gz_sphere sphere_of_points(lua_State *L, gz_lua_points points) {
    gz_aabb box = box_of_points(points);
    gz_vec3 middle = gz_lerp(box.min, box.max, 0.5);
    gz_sphere sphere;
    gz_vertices offsets = gz_lua_to_vertices(L, points, middle);
    gz_lua_check_status(L, gz_vertices_bounding_sphere(offsets, &sphere), "points");
    sphere = (gz_sphere){.center = gz_add(sphere.center, middle)};
    for (size_t i = 0; i < points.count; i++)
        sphere.radius = gz_max(sphere.radius, gz_length(gz_sub(points.items[i], sphere.center)));
    return sphere;
}

// Likewise, only the rotation is kept.
static gz_oriented_box oriented_box_of_points(lua_State *L, gz_lua_points points) {
    gz_vec3 origin = points.items[0];
    gz_oriented_box box;
    gz_vertices offsets = gz_lua_to_vertices(L, points, origin);
    gz_lua_check_status(L, gz_vertices_oriented_box(offsets, &box), "points");
    gz_pose frame = {origin, box.rotation};
    for (size_t i = 0; i < points.count; i++)
        points.items[i] = gz_pose_to_local(frame, points.items[i]);
    gz_aabb local = box_of_points(points);
    return (gz_oriented_box){gz_pose_to_world(frame, gz_lerp(local.min, local.max, 0.5)),
                             gz_sub(local.max, local.min), box.rotation};
}

int gz_lua_bounding_box(lua_State *L) {
    gz_aabb box;
    if (given_points(L)) {
        box = box_of_points(gz_lua_check_points(L, 1));
    } else {
        gz_transform transform;
        const gz_shape *shape = check_subject(L, &transform);
        gz_lua_check_status(L, gz_shape_bounding_box(shape, &transform, &box), "transform");
    }
    gz_lua_push_vec3(L, box.min);
    gz_lua_push_vec3(L, box.max);
    return 2;
}

int gz_lua_bounding_sphere(lua_State *L) {
    gz_sphere sphere;
    if (given_points(L)) {
        sphere = sphere_of_points(L, gz_lua_check_points(L, 1));
    } else {
        gz_transform transform;
        const gz_shape *shape = check_subject(L, &transform);
        gz_lua_check_status(L, gz_shape_bounding_sphere(shape, &transform, &sphere), "transform");
    }
    gz_lua_push_vec3(L, sphere.center);
    lua_pushnumber(L, sphere.radius);
    return 2;
}

int gz_lua_oriented_box(lua_State *L) {
    gz_oriented_box box;
    if (given_points(L)) {
        box = oriented_box_of_points(L, gz_lua_check_points(L, 1));
    } else {
        gz_transform transform;
        const gz_shape *shape = check_subject(L, &transform);
        gz_lua_check_status(L, gz_shape_oriented_box(shape, &transform, &box), "transform");
    }
    gz_lua_push_vec3(L, box.center);
    gz_lua_push_vec3(L, box.size);
    gz_lua_push_quat(L, box.rotation);
    return 3;
}
