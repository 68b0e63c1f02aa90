#include "scene.h"

static double random_size(double scale) {
    static const double factors[] = {0, 0.01, 1, 1, 1, 1, 2, 2, 2, 8};
    double size = scale * factors[random_below(GZ_COUNT_OF(factors))];
    return random_below(2) ? size : size * random_between(0.3, 1);
}

static gz_shape *hull_within(double reach) {
    float xyz[3 * 6];
    for (size_t i = 0; i < GZ_COUNT_OF(xyz); i++) xyz[i] = (float)random_between(-reach, reach);
    gz_shape *hull;
    ASSERT_OK(gz_hull_create(NULL, (gz_vertices){xyz, 1 + random_below(6), 0}, &hull));
    return hull;
}

/// These two take over the references that they are given.
static gz_shape *stretch(gz_shape *shape) {
    gz_shape *stretched;
    ASSERT_OK(gz_shape_scaled(NULL, shape, gz_v3(-0.5, 1, 1.5), &stretched));
    gz_shape_release(shape);
    return stretched;
}

static gz_shape *join(gz_shape *first, gz_shape *second, gz_vec3 offset) {
    const gz_part parts[] = {{.shape = first}, {NULL, second, {offset, often_square_rotation()}}};
    gz_shape *compound;
    ASSERT_OK(gz_compound_create(NULL, parts, 2, &compound));
    gz_shape_release(first);
    gz_shape_release(second);
    return compound;
}

static gz_shape *random_piece(double scale) {
    gz_vec3 size, corners[3];
    size.x = random_size(scale), size.y = random_size(scale), size.z = random_size(scale);
    for (int i = 0; i < 3; i++) corners[i] = random_point(2 * scale);
    gz_shape *shape = NULL;
    switch (random_below(9)) {
    case 0:
    case 1: ASSERT_OK(gz_sphere_create(NULL, size.x / 2, &shape)); break;
    case 2:
    case 3: ASSERT_OK(gz_capsule_create(NULL, size.x / 4, size.x / 2 + size.y, &shape)); break;
    case 4:
    case 5: ASSERT_OK(gz_box_create(NULL, size, &shape)); break;
    case 6: ASSERT_OK(gz_cylinder_create(NULL, size.x / 2, size.y, &shape)); break;
    case 7: ASSERT_OK(gz_triangle_create(NULL, corners, &shape)); break;
    default: shape = hull_within(scale);
    }
    return random_below(10) ? shape : stretch(shape);
}

gz_shape *random_shape(double scale) {
    gz_shape *first = random_piece(scale);
    if (random_below(10)) return first;
    gz_shape *second = random_piece(scale);
    return join(first, second, random_point(scale));
}

gz_quat often_square_rotation(void) {
    if (random_below(2)) return random_rotation();
    double pitch = random_below(4) * GZ_PI / 2;
    return gz_quat_euler(pitch, random_below(2) ? GZ_PI / 2 : random_between(0, 0.002), 0);
}

gz_vec3 scene_point(const scene *s) {
    gz_vec3 p = random_point(6);
    if (random_below(2)) p = gz_v3(round(p.x), round(p.y), round(p.z));
    return gz_add_scaled(s->centre, p, s->scale);
}

static void add_at(scene *s, gz_body *place) {
    gz_shape *shape = random_shape(s->scale);
    gz_body_def def = {.shape = shape, .tags = s->tags[random_below(SCENE_TAG_LISTS)]};
    def.pose.position = scene_point(s);
    def.pose.rotation = often_square_rotation();
    def.velocity = random_point(random_below(2) ? 5 * s->scale : 0);
    def.is_static = random_below(4) == 0;
    gz_world_add(s->world, &def, place);
    gz_shape_release(shape);
}

void scene_open(scene *s, gz_vec3 centre, double scale) {
    static const char *const lists[SCENE_TAG_LISTS] = {"", "red", "blue", "red blue"};
    *s = (scene){.centre = centre, .scale = scale};
    ASSERT_OK(gz_world_create(&(gz_world_def){.allocator = &test_allocator}, &s->world));
    for (int i = 0; i < SCENE_TAG_LISTS; i++)
        ASSERT_OK(gz_world_tags(s->world, lists[i], &s->tags[i], NULL));
    for (int i = 0; i < SCENE_SIZE; i++) add_at(s, &s->bodies[i]);
}

void scene_edit(scene *s) {
    gz_world *world = s->world;
    gz_body *place = &s->bodies[random_below(SCENE_SIZE)], body = *place;
    gz_body_def now;
    if (gz_body_get(world, body, &now) != GZ_OK) {
        add_at(s, place);
        return;
    }
    gz_shape *shape = random_shape(s->scale);
    gz_vec3 nearby = gz_add(now.pose.position, random_point(0.1 * s->scale));
    switch (random_below(9)) {
    case 0: ASSERT_OK(gz_body_remove(world, body)); break;
    case 1: ASSERT_OK(gz_body_set_position(world, body, scene_point(s))); break;
    case 2: ASSERT_OK(gz_body_set_position(world, body, nearby)); break;
    case 3: ASSERT_OK(gz_body_set_rotation(world, body, often_square_rotation())); break;
    case 4: ASSERT_OK(gz_body_set_velocity(world, body, gz_sub(s->centre, nearby))); break;
    case 5: ASSERT_OK(gz_body_set_shape(world, body, shape)); break;
    case 6: ASSERT_OK(gz_body_set_tags(world, body, s->tags[random_below(SCENE_TAG_LISTS)])); break;
    case 7: ASSERT_OK(gz_body_set_enabled(world, body, random_below(3) > 0)); break;
    default: ASSERT_OK(gz_body_set_static(world, body, random_below(4) == 0));
    }
    gz_shape_release(shape);
}

gz_tag_filter filter_of(gz_world *world, const char *text) {
    gz_tag_filter filter;
    ASSERT_OK(gz_world_tag_filter(world, text, &filter, NULL));
    return filter;
}

gz_body add_ball(gz_world *world, double radius, gz_vec3 position, const char *tags) {
    gz_shape *shape;
    ASSERT_OK(gz_sphere_create(NULL, radius, &shape));
    gz_body_def def = {.shape = shape, .pose.position = position};
    gz_body body;
    ASSERT_OK(gz_world_tags(world, tags, &def.tags, NULL));
    ASSERT_OK(gz_world_add(world, &def, &body));
    gz_shape_release(shape);
    return body;
}
