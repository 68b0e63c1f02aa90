/// @file
/// Cameras: from window points to rays and back.
///
/// Window points are continuous, from the top left, in the units of the viewport. Give the viewport
/// in the units that the mouse uses, and pixel density drops out.
#ifndef GRAZE_CAMERA_H
#define GRAZE_CAMERA_H

#include <graze/frustum.h>

typedef struct gz_rect {
    double x, y, width, height;
} gz_rect;

/// Plain data: start from gz_camera_default, write any field, and check it before use.
typedef struct gz_camera {
    gz_vec3 position, target;
    gz_vec3 up;          ///< Need not be square to the line of sight, and may even lie along it.
    double fov;          ///< Vertical.
    double ortho_height; ///< Above 0, the camera is orthographic and sees this much vertically.
    double near_distance, far_distance;
    gz_rect viewport;
} gz_camera;

/// At (0, 0, 10) facing the origin, 45 degrees, seeing from 0.1 to 1000, in 800 by 600.
GZ_API gz_camera gz_camera_default(void);

/// Whether the other functions may be given this camera.
/// @param problem if not NULL, gets a phrase that names the field at fault.
GZ_API gz_status gz_camera_check(const gz_camera *camera, const char **problem);

/// The camera's frame: it looks along its own -Z, with +Y up the window.
GZ_API gz_pose gz_camera_pose(const gz_camera *camera);

/// The ray through a window point, from the eye (or its plane, if orthographic) to the far plane.
GZ_API gz_ray gz_camera_ray(const gz_camera *camera, double x, double y);

/// Finds the window point of `point`. @return false if it lies behind the camera.
GZ_API bool gz_camera_project(const gz_camera *camera, gz_vec3 point, double *x, double *y);

/// What is seen through `area` of the window, or through the whole viewport if that is NULL.
/// The area's sizes may be negative or zero, as a drag's are. Only its part within the viewport
/// counts; if there is none, gz_frustum_classify finds every box outside.
GZ_API gz_frustum gz_camera_frustum(const gz_camera *camera, const gz_rect *area);

/// OpenGL's column-major projection times view, for points measured from the camera's position.
GZ_API void gz_camera_matrix(const gz_camera *camera, float out[16]);

#endif
