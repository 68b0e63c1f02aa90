// A user's first program, in both C and C++.
#include <graze/graze.h>

#include <stdio.h>

int main(void) {
    gz_shape *ball = NULL;
    if (gz_sphere_create(NULL, 1, &ball) != GZ_OK) return 1;
    const gz_placed placed = {ball, {{8, 0, 0}, {0, 0, 0, 1}}};
    const gz_ray ray = {{0, 0, 0}, {1, 0, 0}, 100};
    gz_hit hit;
    if (gz_raycast(&placed, &ray, &hit) == GZ_OK) printf("%s %g\n", gz_version(), hit.distance);
    gz_shape_release(ball);
    return 0;
}
