#include "bind/camera.h"

#include "bind/module.h"

enum field { POSITION, TARGET, UP, FOV, ORTHO_HEIGHT, NEAR, FAR, VIEWPORT };
static const char *const fields[] = {"position", "target", "up",       "fov", "ortho_height",
                                     "near",     "far",    "viewport", NULL};

static void require_valid(lua_State *L, const gz_camera *camera, const char *name) {
    const char *problem;
    if (gz_camera_check(camera, &problem) != GZ_OK) gz_lua_bad(L, name, "%s", problem);
}

gz_camera *gz_lua_push_camera(lua_State *L, gz_camera camera) {
    gz_camera *held = gz_lua_new(L, &gz_lua_camera_type);
    *held = camera;
    return held;
}

gz_camera gz_lua_check_camera(lua_State *L, int index, const char *name) {
    const gz_camera *camera = gz_lua_test(L, index, &gz_lua_camera_type);
    if (!camera) gz_lua_expected(L, index, name, "a camera");
    require_valid(L, camera, name);
    return *camera;
}

gz_frustum gz_lua_check_frustum(lua_State *L, int index, const char *name) {
    const gz_frustum *frustum = gz_lua_test(L, index, &gz_lua_frustum_type);
    if (frustum) return *frustum;
    if (!gz_lua_test(L, index, &gz_lua_camera_type))
        gz_lua_expected(L, index, name, "a camera or a frustum");
    gz_camera camera = gz_lua_check_camera(L, index, name);
    return gz_camera_frustum(&camera, NULL);
}

static gz_rect check_viewport(lua_State *L, int index) {
    if (!lua_istable(L, index) || lua_rawlen(L, index) != 4)
        gz_lua_expected(L, index, "viewport", "{x, y, width, height}");
    double c[4];
    gz_lua_read_components(L, index, "viewport", 4, c);
    return (gz_rect){c[0], c[1], c[2], c[3]};
}

static void push_viewport(lua_State *L, gz_rect view) {
    const double numbers[] = {view.x, view.y, view.width, view.height};
    lua_createtable(L, 4, 0);
    for (int i = 0; i < 4; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

static void read_field(lua_State *L, int index, enum field field, gz_camera *camera) {
    const char *name = fields[field];
    switch (field) {
    case POSITION: camera->position = gz_lua_check_vec3(L, index, name); break;
    case TARGET: camera->target = gz_lua_check_vec3(L, index, name); break;
    case UP: camera->up = gz_lua_check_vec3(L, index, name); break;
    case FOV: camera->fov = gz_lua_check_size(L, index, name); break;
    case NEAR: camera->near_distance = gz_lua_check_size(L, index, name); break;
    case FAR: camera->far_distance = gz_lua_check_size(L, index, name); break;
    case VIEWPORT: camera->viewport = check_viewport(L, index); break;
    case ORTHO_HEIGHT:
        camera->ortho_height = lua_isnil(L, index) ? 0 : gz_lua_check_size(L, index, name);
        break;
    }
}

static void get(lua_State *L, void *object, int field) {
    const gz_camera *camera = object;
    switch ((enum field)field) {
    case POSITION: gz_lua_push_vec3(L, camera->position); break;
    case TARGET: gz_lua_push_vec3(L, camera->target); break;
    case UP: gz_lua_push_vec3(L, camera->up); break;
    case FOV: lua_pushnumber(L, camera->fov); break;
    case NEAR: lua_pushnumber(L, camera->near_distance); break;
    case FAR: lua_pushnumber(L, camera->far_distance); break;
    case VIEWPORT: push_viewport(L, camera->viewport); break;
    case ORTHO_HEIGHT:
        camera->ortho_height > 0 ? lua_pushnumber(L, camera->ortho_height) : lua_pushnil(L);
        break;
    }
}

static void set(lua_State *L, void *object, int field) {
    gz_camera changed = *(gz_camera *)object;
    read_field(L, 3, (enum field)field, &changed);
    // Position and target are written one at a time, so they need differ only once they are used.
    gz_camera aimed = changed;
    aimed.position = gz_splat(0);
    aimed.target = gz_splat(1);
    require_valid(L, &aimed, fields[field]);
    *(gz_camera *)object = changed;
}

int gz_lua_camera(lua_State *L) {
    gz_camera camera = gz_camera_default();
    if (!lua_isnoneornil(L, 1)) {
        gz_lua_check_options(L, 1, fields);
        for (int field = 0; fields[field]; field++)
            if (gz_lua_option(L, 1, fields[field]))
                read_field(L, lua_gettop(L), (enum field)field, &camera);
    }
    require_valid(L, &camera, "options");
    gz_lua_push_camera(L, camera);
    return 1;
}

static gz_camera self(lua_State *L) { return gz_lua_check_camera(L, 1, "self"); }

static gz_ray ray_of_arguments(lua_State *L) {
    gz_camera camera = self(L);
    double x = gz_lua_check_number(L, 2, "x");
    return gz_camera_ray(&camera, x, gz_lua_check_number(L, 3, "y"));
}

static int l_ray(lua_State *L) {
    gz_ray ray = ray_of_arguments(L);
    gz_lua_push_vec3(L, ray.origin);
    gz_lua_push_vec3(L, ray.direction);
    return 2;
}

static int l_ray_xyz(lua_State *L) {
    gz_ray ray = ray_of_arguments(L);
    gz_lua_push_xyz(L, ray.origin);
    gz_lua_push_xyz(L, ray.direction);
    return 6;
}

static int l_project(lua_State *L) {
    gz_camera camera = self(L);
    int arg = 2;
    double x, y;
    if (!gz_camera_project(&camera, gz_lua_take_vec3(L, &arg, "point"), &x, &y)) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushnumber(L, x);
    lua_pushnumber(L, y);
    return 2;
}

static int l_frustum(lua_State *L) {
    gz_camera camera = self(L);
    gz_rect area = camera.viewport;
    if (lua_gettop(L) > 1) {
        area.x = gz_lua_check_number(L, 2, "x0");
        area.y = gz_lua_check_number(L, 3, "y0");
        area.width = gz_lua_check_number(L, 4, "x1") - area.x;
        area.height = gz_lua_check_number(L, 5, "y1") - area.y;
    }
    *(gz_frustum *)gz_lua_new(L, &gz_lua_frustum_type) = gz_camera_frustum(&camera, &area);
    return 1;
}

static int l_rotation(lua_State *L) {
    gz_camera camera = self(L);
    return gz_lua_push_quat(L, gz_camera_pose(&camera).rotation);
}

static const luaL_Reg methods[] = {
    {"ray", l_ray},         {"ray_xyz", l_ray_xyz},   {"project", l_project},
    {"frustum", l_frustum}, {"rotation", l_rotation}, {0},
};

const gz_lua_type gz_lua_camera_type = {
    .name = "camera",
    .size = sizeof(gz_camera),
    .methods = methods,
    .fields = fields,
    .get = get,
    .set = set,
};
