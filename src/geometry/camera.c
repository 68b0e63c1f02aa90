// Everything here is worked out from the camera's basis in double precision. Inverting a float
// matrix instead would put a ray off by a pixel or more a few kilometres from the origin.
#include <graze/camera.h>

#include "base/memory.h"

#include <cglm/cglm.h>
#include <string.h>

typedef struct basis {
    gz_vec3 right, up, forward;
} basis;

// A point of the image: a slope from the line of sight, or an offset from it if orthographic.
typedef struct image_point {
    double right, up;
} image_point;

static bool is_orthographic(const gz_camera *camera) { return camera->ortho_height > 0; }

static basis basis_of(const gz_camera *camera) {
    const gz_vec3 x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1};
    gz_vec3 forward = gz_normalize_or(gz_sub(camera->target, camera->position), gz_negate(z));
    gz_vec3 right = gz_cross(forward, gz_normalize_or(camera->up, y));
    if (gz_length(right) < 1e-12) right = fabs(forward.x) < 0.9 ? x : z; // Looking along `up`.
    gz_vec3 up = gz_normalize_or(gz_cross(right, forward), y);
    return (basis){gz_cross(forward, up), up, forward};
}

static gz_vec3 combine(const basis *axes, double right, double up, double forward) {
    gz_vec3 across = gz_add_scaled(gz_scale(axes->right, right), axes->up, up);
    return gz_add_scaled(across, axes->forward, forward);
}

// The size in the image of one unit of the window.
static double image_scale(const gz_camera *camera) {
    if (is_orthographic(camera)) return camera->ortho_height / camera->viewport.height;
    double sine, cosine;
    gz_sin_cos(camera->fov / 2, &sine, &cosine);
    return 2 * sine / cosine / camera->viewport.height;
}

static image_point to_image(const gz_camera *camera, double x, double y) {
    gz_rect view = camera->viewport;
    double scale = image_scale(camera);
    return (image_point){(x - view.x - view.width / 2) * scale,
                         (view.height / 2 - (y - view.y)) * scale};
}

gz_camera gz_camera_default(void) {
    return (gz_camera){
        .position = {0, 0, 10},
        .up = {0, 1, 0},
        .fov = GZ_PI / 4,
        .near_distance = 0.1,
        .far_distance = 1000,
        .viewport = {0, 0, 800, 600},
    };
}

gz_status gz_camera_check(const gz_camera *camera, const char **problem) {
    const double least = 1 / GZ_MAX_COORDINATE;
    gz_rect view = camera->viewport;
    const struct {
        bool holds;
        gz_status status;
        const char *problem;
    } rules[] = {
        {gz_in_range(camera->position), GZ_BAD_NUMBER, "position must be finite, within 1e15"},
        {gz_in_range(camera->target), GZ_BAD_NUMBER, "target must be finite, within 1e15"},
        {gz_in_range(camera->up), GZ_BAD_NUMBER, "up must be finite, within 1e15"},
        {!gz_equal(camera->up, gz_splat(0)), GZ_ZERO_DIRECTION, "up must not be zero"},
        {camera->ortho_height >= 0 && camera->ortho_height <= GZ_MAX_COORDINATE, GZ_BAD_SIZE,
         "ortho_height must be finite and not negative"},
        {is_orthographic(camera) || (camera->fov >= least && camera->fov < GZ_PI), GZ_BAD_ARGUMENT,
         "fov must be between 0 and pi, in radians"},
        {camera->near_distance >= (is_orthographic(camera) ? 0 : least), GZ_BAD_SIZE,
         "near must be above 0, or 0 if orthographic"},
        {camera->far_distance <= GZ_MAX_COORDINATE, GZ_BAD_NUMBER,
         "far must be finite, within 1e15"},
        {camera->near_distance < camera->far_distance, GZ_BAD_SIZE, "near must be less than far"},
        {gz_in_range(gz_v3(view.x, view.y, 0)) && gz_in_range(gz_v3(view.width, view.height, 0)),
         GZ_BAD_NUMBER, "viewport must be finite, within 1e15"},
        {view.width >= least && view.height >= least, GZ_BAD_SIZE,
         "viewport must have a width and height above 0"},
        {!gz_equal(camera->position, camera->target), GZ_ZERO_DIRECTION,
         "target must differ from position"},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(rules); i++) {
        if (rules[i].holds) continue;
        if (problem) *problem = rules[i].problem;
        return rules[i].status;
    }
    return GZ_OK;
}

// Shepperd's method. Each candidate is the rotation times one of its own components, and the one
// with the largest such factor is the most exact.
gz_pose gz_camera_pose(const gz_camera *camera) {
    basis axes = basis_of(camera);
    gz_vec3 x = axes.right, y = axes.up, z = gz_negate(axes.forward);
    gz_quat by_x = {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y};
    gz_quat by_y = {by_x.y, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    gz_quat by_z = {by_x.z, by_y.z, 1 - x.x - y.y + z.z, x.y - y.x};
    gz_quat by_w = {by_x.w, by_y.w, by_z.w, 1 + x.x + y.y + z.z};
    gz_quat first = by_x.x > by_y.y ? by_x : by_y, second = by_z.z > by_w.w ? by_z : by_w;
    gz_quat best = gz_max(by_x.x, by_y.y) > gz_max(by_z.z, by_w.w) ? first : second;
    return (gz_pose){camera->position, gz_quat_normalize(best)};
}

gz_ray gz_camera_ray(const gz_camera *camera, double x, double y) {
    basis axes = basis_of(camera);
    image_point at = to_image(camera, x, y);
    if (is_orthographic(camera)) {
        gz_vec3 origin = gz_add(camera->position, combine(&axes, at.right, at.up, 0));
        return (gz_ray){origin, axes.forward, camera->far_distance};
    }
    gz_vec3 through = combine(&axes, at.right, at.up, 1);
    return (gz_ray){camera->position, gz_normalize_or(through, axes.forward),
                    camera->far_distance * gz_length(through)};
}

bool gz_camera_project(const gz_camera *camera, gz_vec3 point, double *x, double *y) {
    basis axes = basis_of(camera);
    gz_vec3 offset = gz_sub(point, camera->position);
    double depth = gz_dot(offset, axes.forward);
    double scale = image_scale(camera) * (is_orthographic(camera) ? 1 : depth);
    if (depth < 0 || scale == 0) return false;
    gz_rect view = camera->viewport;
    *x = view.x + view.width / 2 + gz_dot(offset, axes.right) / scale;
    *y = view.y + view.height / 2 - gz_dot(offset, axes.up) / scale;
    return true;
}

// The side that lies `reach` from the centre of the image, towards `outward`.
static gz_half_space side_plane(const gz_camera *camera, gz_vec3 forward, gz_vec3 outward,
                                double reach) {
    if (is_orthographic(camera)) return (gz_half_space){outward, reach};
    return (gz_half_space){gz_normalize_or(gz_add_scaled(outward, forward, -reach), outward), 0};
}

static gz_frustum frustum_between(const gz_camera *camera, image_point low, image_point high) {
    basis axes = basis_of(camera);
    gz_frustum frustum = {
        .origin = camera->position,
        .planes = {side_plane(camera, axes.forward, gz_negate(axes.right), -low.right),
                   side_plane(camera, axes.forward, axes.right, high.right),
                   side_plane(camera, axes.forward, gz_negate(axes.up), -low.up),
                   side_plane(camera, axes.forward, axes.up, high.up),
                   {gz_negate(axes.forward), -camera->near_distance},
                   {axes.forward, camera->far_distance}},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(frustum.corners); i++) {
        double depth = i & 4 ? camera->far_distance : camera->near_distance;
        double spread = is_orthographic(camera) ? 1 : depth;
        frustum.corners[i] = combine(&axes, (i & 1 ? high : low).right * spread,
                                     (i & 2 ? high : low).up * spread, depth);
    }
    return frustum;
}

gz_frustum gz_camera_frustum(const gz_camera *camera, const gz_rect *area) {
    gz_rect view = camera->viewport, drag = area ? *area : view;
    double left = gz_max(drag.x + gz_min(drag.width, 0), view.x);
    double right = gz_min(drag.x + gz_max(drag.width, 0), view.x + view.width);
    double top = gz_max(drag.y + gz_min(drag.height, 0), view.y);
    double bottom = gz_min(drag.y + gz_max(drag.height, 0), view.y + view.height);
    gz_frustum frustum =
        frustum_between(camera, to_image(camera, left, bottom), to_image(camera, right, top));
    if (left > right || top > bottom) frustum.planes[0].offset = -INFINITY; // Holds no point.
    return frustum;
}

void gz_camera_matrix(const gz_camera *camera, float out[16]) {
    basis axes = basis_of(camera);
    mat4 view = GLM_MAT4_IDENTITY_INIT, projection, both;
    for (int column = 0; column < 3; column++) {
        view[column][0] = (float)gz_component(axes.right, column);
        view[column][1] = (float)gz_component(axes.up, column);
        view[column][2] = (float)-gz_component(axes.forward, column);
    }
    float aspect = (float)(camera->viewport.width / camera->viewport.height);
    float nearest = (float)camera->near_distance, farthest = (float)camera->far_distance;
    float top = (float)(camera->ortho_height / 2);
    if (is_orthographic(camera))
        glm_ortho(-top * aspect, top * aspect, -top, top, nearest, farthest, projection);
    else
        glm_perspective((float)camera->fov, aspect, nearest, farthest, projection);
    glm_mat4_mul(projection, view, both);
    memcpy(out, both, sizeof both);
}
