// Overlap, distance and contact of two placed shapes.
#include "geometry/placed.h"
#include "geometry/surface.h"

/// Two shapes in an order that does not depend on the caller's, so that neither does the answer.
/// The work is done in the frame of `b`.
typedef struct ordered_pair {
    const gz_shape *a, *b;
    gz_pose base;
    gz_frame frame; ///< Of `a`.
    bool swapped;
} ordered_pair;

enum { KEY_LENGTH = 13 };

/// Surfaces come last, and otherwise the later kind or the larger shape.
static void write_key(const gz_placed *placed, double key[KEY_LENGTH]) {
    const gz_shape *shape = placed->shape;
    gz_vec3 half = shape->half, p = placed->pose.position;
    gz_quat q = placed->pose.rotation;
    const double fields[KEY_LENGTH] = {gz_is_surface(shape),
                                       shape->kind,
                                       half.x,
                                       half.y,
                                       half.z,
                                       shape->radius,
                                       p.x,
                                       p.y,
                                       p.z,
                                       q.x,
                                       q.y,
                                       q.z,
                                       q.w};
    for (int i = 0; i < KEY_LENGTH; i++) key[i] = fields[i];
}

static bool comes_after(const gz_placed *a, const gz_placed *b) {
    double key_a[KEY_LENGTH], key_b[KEY_LENGTH];
    write_key(a, key_a);
    write_key(b, key_b);
    for (int i = 0; i < KEY_LENGTH; i++)
        if (key_a[i] != key_b[i]) return key_a[i] > key_b[i];
    return false;
}

static ordered_pair order(const gz_placed *first, const gz_placed *second) {
    bool swapped = comes_after(first, second);
    const gz_placed *a = swapped ? second : first, *b = swapped ? first : second;
    gz_pose base = b->pose;
    if (b->shape->kind == GZ_SPHERE) base.rotation = gz_quat_identity(); // It would only add noise.
    return (ordered_pair){a->shape, b->shape, base, gz_frame_within(base, a->pose), swapped};
}

bool gz_placed_overlap(const gz_placed *a, const gz_placed *b) {
    const ordered_pair pair = order(a, b);
    if (gz_is_surface(pair.a)) return gz_surfaces_gap(pair.a, pair.frame, pair.b, 0) == 0;
    gz_convex moving = gz_convex_of(pair.a, pair.frame);
    return gz_shape_overlap(&moving, pair.b);
}

static bool contact_within(const ordered_pair *pair, double limit, gz_contact *out) {
    gz_convex moving = gz_convex_of(pair->a, pair->frame);
    gz_contact local;
    uint32_t triangle;
    if (!gz_shape_contact(&moving, pair->b, limit, &local, &triangle)) return false;

    gz_vec3 normal = gz_rotate(pair->base.rotation, local.normal);
    gz_vec3 on_a = gz_pose_to_world(pair->base, local.point_a);
    gz_vec3 on_b = gz_pose_to_world(pair->base, local.point_b);
    *out = pair->swapped ? (gz_contact){local.distance, gz_sub(gz_splat(0), normal), on_b, on_a}
                         : (gz_contact){local.distance, normal, on_a, on_b};
    return true;
}

static gz_contact contact_of(const ordered_pair *pair) {
    gz_contact contact = {0};
    contact_within(pair, INFINITY, &contact);
    return contact;
}

bool gz_placed_contact(const gz_placed *a, const gz_placed *b, double limit, gz_contact *out) {
    const ordered_pair pair = order(a, b);
    return contact_within(&pair, limit, out);
}

static gz_status check(const gz_placed *a, const gz_placed *b, gz_placed checked[2]) {
    checked[0] = *a;
    checked[1] = *b;
    gz_status status = gz_pose_check(&checked[0].pose);
    return status == GZ_OK ? gz_pose_check(&checked[1].pose) : status;
}

gz_status gz_overlaps(const gz_placed *a, const gz_placed *b) {
    gz_placed checked[2];
    gz_status status = check(a, b, checked);
    if (status != GZ_OK) return status;
    return gz_placed_overlap(&checked[0], &checked[1]) ? GZ_OK : GZ_MISS;
}

gz_status gz_distance(const gz_placed *a, const gz_placed *b, double *out) {
    gz_placed checked[2];
    gz_status status = check(a, b, checked);
    if (status != GZ_OK) return status;
    const ordered_pair pair = order(&checked[0], &checked[1]);
    *out = gz_is_surface(pair.a) ? gz_surfaces_gap(pair.a, pair.frame, pair.b, INFINITY)
                                 : contact_of(&pair).distance;
    return GZ_OK;
}

gz_status gz_find_contact(const gz_placed *a, const gz_placed *b, gz_contact *out) {
    gz_placed checked[2];
    gz_status status = check(a, b, checked);
    if (status != GZ_OK) return status;
    const ordered_pair pair = order(&checked[0], &checked[1]);
    if (gz_is_surface(pair.a)) return GZ_NO_MEANING;
    *out = contact_of(&pair);
    return GZ_OK;
}
