#include <graze/math.h>

#include <float.h>

// The Taylor series of cos x (from power 0) or of sin x / x (from power 1), for |x| <= pi / 4.
static double series(double x_squared, int first_power) {
    double sum = 1;
    for (int n = first_power + 16; n > 1; n -= 2) sum = 1 - sum * (x_squared / (n * (n - 1)));
    return sum;
}

void gz_sin_cos(double radians, double *sine, double *cosine) {
    // Measuring in GZ_PI, not in true pi, makes a quarter turn exact.
    int quarter_turns = 0;
    double x = remquo(radians, GZ_PI / 2, &quarter_turns);
    double s = x * series(x * x, 1), c = series(x * x, 0);
    const double turned[] = {s, c, 0 - s, -c};
    *sine = turned[quarter_turns & 3];
    *cosine = turned[(quarter_turns + 1) & 3];
}

static double quat_dot(gz_quat a, gz_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static gz_quat quat_scale(gz_quat q, double s) {
    return (gz_quat){q.x * s, q.y * s, q.z * s, q.w * s};
}

gz_quat gz_quat_normalize(gz_quat q) {
    if (fabs(quat_dot(q, q) - 1) <= 8 * DBL_EPSILON) return q;
    if (quat_dot(q, q) < 1e-200) q = quat_scale(q, 1e200); // The squares would underflow.
    double length = sqrt(quat_dot(q, q));
    if (length == 0) return gz_quat_identity();
    return (gz_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

gz_quat gz_quat_axis_angle(gz_vec3 axis, double radians) {
    double sine, cosine;
    gz_sin_cos(radians / 2, &sine, &cosine);
    gz_vec3 v = gz_scale(gz_normalize_or(axis, gz_splat(0)), sine);
    return gz_quat_normalize((gz_quat){v.x, v.y, v.z, cosine});
}

gz_quat gz_quat_euler(double pitch, double yaw, double roll) {
    gz_quat about_x = gz_quat_axis_angle(gz_v3(1, 0, 0), pitch);
    gz_quat about_y = gz_quat_axis_angle(gz_v3(0, 1, 0), yaw);
    gz_quat about_z = gz_quat_axis_angle(gz_v3(0, 0, 1), roll);
    return gz_quat_mul(about_y, gz_quat_mul(about_x, about_z));
}

gz_quat gz_quat_nlerp(gz_quat a, gz_quat b, double t) {
    b = quat_scale(b, quat_dot(a, b) < 0 ? -t : t);
    a = quat_scale(a, 1 - t);
    return gz_quat_normalize((gz_quat){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w});
}

gz_status gz_pose_check(gz_pose *pose) {
    bool finite = quat_dot(pose->rotation, pose->rotation) < INFINITY;
    if (!finite || !gz_in_range(pose->position)) return GZ_BAD_NUMBER;
    pose->rotation = gz_quat_normalize(pose->rotation);
    return GZ_OK;
}

gz_status gz_ray_check(gz_ray *ray) {
    if (!gz_in_range(ray->origin) || !gz_in_range(ray->direction) || isnan(ray->max_distance))
        return GZ_BAD_NUMBER;
    if (ray->max_distance < 0) return GZ_BAD_SIZE;
    if (fabs(gz_length_squared(ray->direction) - 1) <= 8 * DBL_EPSILON) return GZ_OK;
    ray->direction = gz_normalize_or(ray->direction, gz_splat(0));
    return gz_equal(ray->direction, gz_splat(0)) ? GZ_ZERO_DIRECTION : GZ_OK;
}
