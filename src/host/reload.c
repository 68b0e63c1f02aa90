#include "host/reload.h"

#include "host/lua_color.h"
#include "host/tasks.h"

// What a top level starts from, at a reload too, so that the same code declares the same things.
static void reset_declarations(gz_stage *stage) {
    stage->config = gz_config_default();
    stage->camera = gz_camera_default();
    stage->camera.position = gz_v3(0, 5, 20);
    stage->camera.viewport = stage->window;
    stage->random = gz_random_seeded(stage->def.seed, 0);
    stage->draw_random = gz_random_seeded(stage->def.seed, 1);
}

static void begin_declaring(gz_stage *stage) {
    stage->phase = GZ_DECLARING;
    gz_lua_world_lock(stage->world, "a script's top level only declares: change the world in "
                                    "game.on(\"start\", function() ... end)");
}

static void end_declaring(gz_stage *stage) {
    stage->phase = GZ_PLAYING;
    gz_lua_world_lock(stage->world, NULL);
}

// The scene stays, since its arrays may have moved.
static void put_back(gz_stage *stage, const gz_stage *before) {
    gz_scene scene = stage->scene;
    *stage = *before;
    stage->scene = scene;
}

static gz_package *create(gz_stage *stage, const gz_source *source, gz_report *report) {
    gz_package *package = stage->world ? gz_package_create(stage, source) : NULL;
    if (!package) gz_report_add(report, "cannot load the game: %s", gz_status_text(GZ_NO_MEMORY));
    return package;
}

// Neither the work nor the errors of a torn file count. The watcher will tell when it is whole.
static bool is_torn(const gz_source *source, gz_report *report) {
    if (!source->watcher || !gz_watcher_is_behind(source->watcher)) return false;
    report->length = 0;
    return true;
}

gz_package *gz_launch(gz_stage *stage, const gz_source *source, gz_report *report) {
    gz_stage before = *stage;
    stage->frame = 0;
    stage->step_time = 0;
    reset_declarations(stage);
    gz_lua_world_create(stage->def.allocator, NULL, gz_lua_check_packed_color, &stage->world);
    if (stage->world) begin_declaring(stage);
    gz_package *package = create(stage, source, report);
    bool declared = package && gz_package_run(package, gz_task_declare, NULL, report);
    if (!(before.world && is_torn(source, report)) && declared) {
        end_declaring(stage);
        return package;
    }
    gz_package_destroy(package);
    gz_lua_world_release(stage->world);
    if (!before.world) before.config = stage->config; // The window that shows the error needs one.
    put_back(stage, &before);
    return NULL;
}
