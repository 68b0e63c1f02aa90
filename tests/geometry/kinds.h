// Random shapes of every kind.
#ifndef GZ_TESTS_GEOMETRY_KINDS_H
#define GZ_TESTS_GEOMETRY_KINDS_H

#include "fixtures.h"

static inline gz_vec3 random_factors(void) {
    double factors[3];
    for (int i = 0; i < 3; i++) {
        factors[i] = random_below(2) ? 1 : random_between(0.3, 2);
        if (random_below(3) == 0) factors[i] = -factors[i];
    }
    return gz_v3(factors[0], factors[1], factors[2]);
}

static inline gz_shape *random_hull(void) {
    float xyz[3 * 16];
    const uint32_t count = 1 + random_below(16), on_grid = random_below(2), thin = !random_below(5);
    for (uint32_t i = 0; i < 3 * count; i++) {
        double x = thin && i % 3 == 1 ? 0 : random_between(-1, 1);
        xyz[i] = (float)(on_grid ? round(2 * x) / 2 : x);
    }
    ASSERT_OK(gz_hull_create(&test_allocator, (gz_vertices){xyz, count, 0}, next_shape()));
    return last_shape();
}

static inline gz_shape *any_convex(void) {
    const double radius = random_size() / 2, height = random_size();
    switch (random_below(7)) {
    case 0:
    case 1: return cylinder(radius, height);
    case 2: return random_hull();
    case 3: return scaled(cylinder(radius, height), random_factors());
    case 4: return scaled(capsule(radius, 2 * radius + height), random_factors());
    default: return random_convex(1);
    }
}

static inline gz_shape *compound_of(const gz_part *parts, size_t count) {
    ASSERT_OK(gz_compound_create(&test_allocator, parts, count, next_shape()));
    return last_shape();
}

static inline gz_shape *random_compound(int nesting) {
    gz_part parts[4] = {0};
    const size_t count = 1 + random_below(4);
    for (size_t i = 0; i < count; i++) {
        parts[i].shape = nesting > 1 && i == 0 ? random_compound(nesting - 1) : any_convex();
        parts[i].pose = awkward_place(NULL, 1).pose;
    }
    gz_shape *whole = compound_of(parts, count);
    return random_below(3) ? whole : scaled(whole, random_factors());
}

static inline gz_shape *any_bounded(void) {
    switch (random_below(8)) {
    case 0: return random_compound(1);
    case 1: return random_compound(2);
    case 2: return random_below(2) ? random_soup(6, 1) : terrain(4, 3, 0.7, rough);
    default: return any_convex();
    }
}

static inline gz_shape *any_shape(void) {
    if (random_below(10)) return any_bounded();
    return plane(random_below(2) ? random_direction() : gz_v3(0, 1, 0));
}

static inline gz_placed moved(gz_placed placed, gz_vec3 direction, double distance) {
    placed.pose.position = gz_add_scaled(placed.pose.position, direction, distance);
    return placed;
}

#endif
