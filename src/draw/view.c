// What a frame takes from its camera and backdrop: the projection, the light and the sky.
#include "draw/list.h"

/// How much of the horizon's colour a surface has taken on by the far plane.
#define HAZE_AT_FAR_PLANE 0.9

gz_backdrop gz_backdrop_default(void) {
    return (gz_backdrop){.zenith = {0x14, 0x22, 0x46, 0xff},
                         .horizon = {0x6b, 0x80, 0xa6, 0xff},
                         .ground = {0x1f, 0x26, 0x36, 0xff},
                         .grid = true};
}

/// The camera's matrix is onto its viewport. Moving it onto the window lets a back end treat the
/// viewport as a mere scissor, wherever it lies.
static void set_projection(gz_draw_frame *frame, const gz_camera *camera) {
    gz_rect port = camera->viewport;
    double shift_x = (2 * port.x + port.width) / frame->width - 1;
    double shift_y = 1 - (2 * port.y + port.height) / frame->height;
    gz_camera_matrix(camera, frame->view.clip_from_scene);
    for (size_t i = 0; i < 4; i++) {
        float *column = &frame->view.clip_from_scene[4 * i];
        column[0] = (float)(column[0] * port.width / frame->width + column[3] * shift_x);
        column[1] = (float)(column[1] * port.height / frame->height + column[3] * shift_y);
    }
}

static void set_light(gz_draw_frame *frame, const gz_backdrop *backdrop) {
    frame->light = (gz_draw_light){.key = {0.84f, 0.76f, 0.63f},
                                   .above = {0.33f, 0.39f, 0.48f},
                                   .below = {0.31f, 0.29f, 0.31f}};
    gz_to_floats(gz_normalize_or(gz_v3(-0.3, 0.78, 0.55), gz_splat(0)), frame->light.toward_key);
    gz_color_to_floats(backdrop->horizon, frame->light.haze_color);
    if (!frame->view.orthographic)
        frame->light.haze = (float)(HAZE_AT_FAR_PLANE / frame->view.far_distance);
}

/// Where a window point lies on the plane one unit ahead, from the middle of the view, as the
/// columns of a matrix.
static void find_offsets(const gz_draw_list *list, gz_quat rotation, gz_vec3 offsets[3]) {
    gz_vec3 right = gz_rotate(rotation, gz_v3(1 / list->zoom, 0, 0));
    gz_vec3 up = gz_rotate(rotation, gz_v3(0, 1 / list->zoom, 0));
    const gz_draw_frame *frame = &list->frame;
    gz_rect port = frame->viewport;
    offsets[0] = gz_scale(right, frame->width / 2);
    offsets[1] = gz_scale(up, frame->height / 2);
    offsets[2] = gz_add(gz_scale(right, (frame->width - port.width) / 2 - port.x),
                        gz_scale(up, port.y - (frame->height - port.height) / 2));
}

/// A ray from `o` along `d` meets the ground at `(o * d.y - d * o.y) / d.y`. Only one of the two
/// varies over the window, so top and bottom are both linear.
static void set_sky_rays(gz_draw_list *list, gz_quat rotation, bool grid) {
    gz_vec3 offsets[3], eye = list->camera.position, forward = list->forward;
    find_offsets(list, rotation, offsets);
    eye = gz_v3(fmod(eye.x, GZ_GRID_PERIOD), eye.y, fmod(eye.z, GZ_GRID_PERIOD));

    bool parallel = list->frame.view.orthographic;
    double toward_ground = parallel ? forward.y : -eye.y;
    double sign = grid ? (toward_ground > 0) - (toward_ground < 0) : 0;
    for (int i = 0; i < 3; i++) {
        double constant = i == 2;
        gz_vec3 o = parallel ? gz_add_scaled(offsets[i], eye, constant) : eye;
        gz_vec3 d = parallel ? forward : gz_add_scaled(offsets[i], forward, constant);
        double share = parallel ? constant : 1;
        gz_vec3 hit = gz_v3(o.x * d.y - d.x * o.y, o.z * d.y - d.z * o.y, d.y * share);
        gz_to_floats(gz_scale(d, share), list->frame.sky.direction[i]);
        gz_to_floats(gz_scale(hit, sign), list->frame.sky.grid[i]);
    }
}

void gz_draw_set_view(gz_draw_list *list, const gz_camera *camera, const gz_backdrop *backdrop) {
    gz_draw_frame *frame = &list->frame;
    gz_quat rotation = gz_camera_pose(camera).rotation;
    bool parallel = camera->ortho_height > 0;
    double sine, cosine;
    gz_sin_cos(camera->fov / 2, &sine, &cosine);

    list->camera = *camera;
    list->frustum = list->terrain_frustum = gz_camera_frustum(camera, NULL);
    list->forward = gz_rotate(rotation, gz_v3(0, 0, -1));
    list->zoom = camera->viewport.height / (parallel ? camera->ortho_height : 2 * sine / cosine);

    frame->view.orthographic = parallel;
    frame->view.near_distance = (float)camera->near_distance;
    frame->view.far_distance = (float)camera->far_distance;
    gz_to_floats(list->forward, frame->view.forward);
    set_projection(frame, camera);
    set_light(frame, backdrop);

    gz_color_to_floats(backdrop->zenith, frame->sky.zenith);
    gz_color_to_floats(backdrop->horizon, frame->sky.horizon);
    gz_color_to_floats(backdrop->ground, frame->sky.ground);
    set_sky_rays(list, rotation, backdrop->grid);
}
