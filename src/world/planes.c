// The answer lies on one, two or three of the planes. It is the one that the others admit, and that
// each of its own planes pushes towards rather than pulls.
#include "world/planes.h"

// Planes closer to parallel than this sine do not meet anywhere useful.
static const double least_sine = 1e-5;

typedef struct problem {
    const gz_vec3 *normals;
    double needs[GZ_MAX_PLANES]; // How far along each normal the point must move.
    double tolerance;
    int count;
} problem;

static bool satisfies(const problem *p, gz_vec3 push) {
    for (int i = 0; i < p->count; i++)
        if (gz_dot(p->normals[i], push) < p->needs[i] - p->tolerance) return false;
    return true;
}

static bool on_one(const problem *p, int i, gz_vec3 *push) {
    *push = gz_scale(p->normals[i], p->needs[i]);
    return p->needs[i] >= 0 && satisfies(p, *push);
}

static bool on_two(const problem *p, int i, int j, gz_vec3 *push) {
    gz_vec3 a = p->normals[i], b = p->normals[j], crease = gz_cross(a, b);
    double cosine = gz_dot(a, b), sine_squared = gz_length_squared(crease);
    if (sine_squared < least_sine * least_sine) return false;
    if (p->needs[i] < cosine * p->needs[j] - p->tolerance ||
        p->needs[j] < cosine * p->needs[i] - p->tolerance)
        return false;
    *push =
        gz_add_scaled(gz_scale(gz_cross(b, crease), p->needs[i]), gz_cross(crease, a), p->needs[j]);
    *push = gz_scale(*push, 1 / sine_squared);
    return satisfies(p, *push);
}

static bool on_three(const problem *p, const int chosen[3], gz_vec3 *push) {
    gz_vec3 duals[3];
    for (int i = 0; i < 3; i++)
        duals[i] = gz_cross(p->normals[chosen[(i + 1) % 3]], p->normals[chosen[(i + 2) % 3]]);
    double volume = gz_dot(p->normals[chosen[0]], duals[0]);
    if (fabs(volume) < least_sine) return false;
    *push = gz_splat(0);
    for (int i = 0; i < 3; i++)
        *push = gz_add_scaled(*push, duals[i], p->needs[chosen[i]] / volume);
    for (int i = 0; i < 3; i++)
        if (gz_dot(*push, duals[i]) / volume < -p->tolerance) return false;
    return satisfies(p, *push);
}

static bool find_push(const problem *p, gz_vec3 *push) {
    *push = gz_splat(0);
    if (satisfies(p, *push)) return true;
    for (int i = 0; i < p->count; i++)
        if (on_one(p, i, push)) return true;
    for (int i = 0; i < p->count; i++)
        for (int j = 0; j < i; j++)
            if (on_two(p, i, j, push)) return true;
    for (int i = 0; i < p->count; i++)
        for (int j = 0; j < i; j++)
            for (int k = 0; k < j; k++)
                if (on_three(p, (const int[]){i, j, k}, push)) return true;
    return false;
}

bool gz_nearest_admitted(const gz_planes *planes, gz_vec3 point, gz_vec3 *out) {
    problem p = {.normals = planes->normals, .count = planes->count};
    for (int i = 0; i < p.count; i++) {
        p.needs[i] = planes->offsets[i] - gz_dot(planes->normals[i], point);
        p.tolerance = gz_max(p.tolerance, 1e-9 * p.needs[i]);
    }
    gz_vec3 push;
    bool found = find_push(&p, &push);
    *out = found ? gz_add(point, push) : gz_splat(0);
    if (gz_length_squared(*out) <= p.tolerance * p.tolerance) *out = gz_splat(0);
    return found;
}

void gz_leave_planes(gz_planes *planes, gz_vec3 leg, double near) {
    double length = gz_length(leg);
    if (length <= near) return;
    int count = planes->count;
    planes->count = 0;
    for (int i = 0; i < count; i++)
        if (gz_dot(planes->normals[i], leg) <= 1e-6 * length)
            gz_add_plane(planes, planes->normals[i], planes->offsets[i]);
}
