// What the render tests share: a list, both renderers, and ways to look at pixels.
#ifndef GZ_TESTS_RENDER_STAGE_H
#define GZ_TESTS_RENDER_STAGE_H

#include "render/render.h"
#include "support.h"

enum { WIDTH = 640, HEIGHT = 360 };

extern gz_draw_list *list;
extern gz_renderer *software, *opengl;

/// cmocka's set-up and tear-down for a group.
int open_stage(void **state);
int close_stage(void **state);

#define RUN_ON_STAGE(tests)                                                                        \
    (cmocka_set_message_output(CM_OUTPUT_TAP),                                                     \
     cmocka_run_group_tests(tests, open_stage, close_stage))

gz_color named(const char *name);
gz_camera looking(gz_vec3 from, gz_vec3 at);

/// Starts a frame with an all-black backdrop.
void begin_in_black(gz_camera camera);

/// These draw a shape and release it.
void put(gz_shape *shape, gz_pose pose, gz_color color, gz_draw_style style);
void put_solid(gz_shape *shape, gz_vec3 position, const char *color);

gz_shape *sphere(double radius);
gz_shape *box(double x, double y, double z);
gz_shape *capsule(double radius, double height);
gz_shape *hills(uint32_t side, double height);

/// Renders the list at WIDTH by HEIGHT times `scale`, which is at most 2.
gz_picture shoot(gz_renderer *renderer, int scale);

uint32_t pixel_at(const gz_picture *picture, int x, int y);

/// How many pixels of `area` have exactly this colour.
int count_color(const gz_picture *picture, gz_rect area, uint32_t color);

/// How many pixels differ by more than `within` in some channel.
int count_differences(const gz_picture *a, const gz_picture *b, int within);

#endif
