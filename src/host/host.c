#include "host/host.h"

#include "host/clock.h"
#include "host/lua_color.h"
#include "host/package.h"
#include "host/tasks.h"

struct gz_host {
    gz_stage stage;
    gz_source source;
    gz_package *game;
    gz_report error; // While it has any text, the game is stopped.
};

const gz_config *gz_host_config(const gz_host *host) { return &host->stage.config; }

const char *gz_host_error(const gz_host *host) {
    return host->error.length ? host->error.text : NULL;
}

bool gz_host_has_quit(const gz_host *host, int *status) {
    if (status) *status = host->stage.exit_status;
    return host->stage.has_quit;
}

static void publish_error(const gz_host *host) {
    host->stage.def.report(host->stage.def.context, host->error.text);
}

// Stops the game for a fault outside its scripts.
static void check(gz_host *host, gz_status status, const char *what) {
    if (status == GZ_OK || gz_host_error(host)) return;
    gz_report_add(&host->error, "cannot %s: %s", what, gz_status_text(status));
    publish_error(host);
}

static void run(gz_host *host, gz_task task, const void *argument) {
    if (gz_host_error(host)) return;
    if (!gz_package_run(host->game, task, argument, &host->error)) publish_error(host);
}

static void unload(gz_host *host) {
    gz_package_destroy(host->game);
    gz_lua_world_release(host->stage.world);
    gz_scene_reset(&host->stage.scene);
    host->game = NULL;
    host->stage.world = NULL;
}

static void reset_stage(gz_stage *stage) {
    stage->config = gz_config_default();
    stage->camera = gz_camera_default();
    stage->camera.position = gz_v3(0, 5, 20);
    stage->camera.viewport = stage->window;
    stage->random = gz_random_seeded(stage->def.seed, 0);
    stage->draw_random = gz_random_seeded(stage->def.seed, 1);
    stage->frame = 0;
    stage->step_time = 0;
}

static void declare(gz_host *host) {
    gz_stage *stage = &host->stage;
    gz_lua_world_lock(stage->world, "a script's top level only declares: change the world in "
                                    "game.on(\"start\", function() ... end)");
    stage->phase = GZ_DECLARING;
    run(host, gz_task_declare, NULL);
    stage->phase = GZ_PLAYING;
    gz_lua_world_lock(stage->world, NULL);
}

static void load(gz_host *host) {
    gz_stage *stage = &host->stage;
    host->error = (gz_report){0};
    reset_stage(stage);
    gz_lua_world_create(stage->def.allocator, NULL, gz_lua_check_packed_color, &stage->world);
    if (stage->world) host->game = gz_package_create(stage, &host->source);
    if (host->game)
        declare(host);
    else
        check(host, GZ_NO_MEMORY, "load the game");
}

gz_status gz_host_create(const gz_host_def *def, gz_host **out) {
    *out = NULL;
    gz_host *host = gz_allocate(def->allocator, sizeof *host);
    if (!host) return GZ_NO_MEMORY;
    host->stage.def = *def;
    host->stage.window = gz_camera_default().viewport;
    gz_status status = gz_scene_init(&host->stage.scene, def->allocator);
    if (status == GZ_OK && !def->tool && !gz_source_locate(def->path, &host->source))
        status = GZ_MISS;
    if (status != GZ_OK) {
        gz_host_destroy(host);
        return status;
    }
    load(host);
    *out = host;
    return GZ_OK;
}

void gz_host_destroy(gz_host *host) {
    if (!host) return;
    const gz_allocator *allocator = host->stage.def.allocator;
    unload(host);
    gz_scene_release(&host->stage.scene);
    gz_input_release(allocator, &host->stage.input);
    gz_free(allocator, host, sizeof *host);
}

static void resize(gz_stage *stage, double width, double height) {
    stage->window = (gz_rect){0, 0, gz_max(width, 1), gz_max(height, 1)};
    stage->camera.viewport = stage->window;
}

void gz_host_start(gz_host *host, double width, double height) {
    resize(&host->stage, width, height);
    if (!host->stage.has_quit) run(host, gz_task_start, NULL);
}

static void restart(gz_host *host) {
    unload(host);
    load(host);
    gz_host_start(host, host->stage.window.width, host->stage.window.height);
}

void gz_host_input(gz_host *host, const gz_input_event *event) {
    gz_stage *stage = &host->stage;
    if (stage->def.witness.input) stage->def.witness.input(stage->def.witness.context, event);
    if (event->kind == GZ_INPUT_RESIZE) {
        if (event->x == stage->window.width && event->y == stage->window.height) return;
        resize(stage, event->x, event->y);
    }
    bool queued = gz_input_queue(stage->def.allocator, &stage->input, event);
    check(host, queued ? GZ_OK : GZ_NO_MEMORY, "take input");
}

// Returns false if the player asked for a restart.
static bool deliver_input(gz_host *host) {
    gz_input *input = &host->stage.input;
    gz_input_begin_update(input);
    for (gz_input_event event; gz_input_next(input, &event);) {
        bool is_f5 = event.kind == GZ_INPUT_BUTTON && event.button == gz_button_named("f5");
        if (!is_f5)
            run(host, gz_task_input, &event);
        else if (gz_input_down(input, event.button))
            return false;
    }
    return true;
}

void gz_host_update(gz_host *host) {
    host->stage.frame++;
    if (!deliver_input(host)) {
        restart(host);
        return;
    }
    run(host, gz_task_update, NULL);
    double step_start = gz_seconds();
    run(host, gz_task_step, NULL);
    host->stage.step_time = gz_seconds() - step_start;
    run(host, gz_task_after_step, NULL);
}

void gz_host_remember(gz_host *host) {
    if (gz_host_error(host)) return;
    gz_stage *stage = &host->stage;
    gz_world *world = gz_lua_world_core(stage->world);
    check(host, gz_motion_record(stage->def.allocator, &stage->scene.motion, world, &stage->camera),
          "follow the bodies");
}

void gz_host_draw(gz_host *host, double blend) {
    gz_stage *stage = &host->stage;
    const char *problem;
    if (!gz_host_error(host) && gz_camera_check(&stage->camera, &problem) != GZ_OK) {
        gz_report_add(&host->error, "cannot draw from game.camera: %s", problem);
        publish_error(host);
    }
    if (gz_host_error(host)) return;
    check(host,
          gz_scene_begin(&stage->scene, &stage->camera, stage->window, &stage->config.backdrop,
                         blend),
          "draw");
    stage->phase = GZ_DRAWING;
    run(host, gz_task_draw, NULL);
    stage->phase = GZ_PLAYING;
}

gz_draw_list *gz_host_finish_frame(gz_host *host) {
    gz_stage *stage = &host->stage;
    if (!gz_host_error(host)) {
        check(host, gz_scene_add_bodies(&stage->scene, gz_lua_world_core(stage->world)), "draw");
    }
    if (gz_host_error(host)) gz_scene_show_error(&stage->scene, stage->window, host->error.text);
    return stage->scene.list;
}
