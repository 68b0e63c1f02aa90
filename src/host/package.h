// A folder of scripts, running in a Lua state of its own.
#ifndef GZ_HOST_PACKAGE_H
#define GZ_HOST_PACKAGE_H

#include "host/report.h"
#include "host/source.h"
#include "host/stage.h"

typedef struct gz_package {
    gz_stage *stage;
    const gz_source *source;
    lua_State *state;
    lua_State *thread; ///< Runs calls until one fails: unlike a pcall's, its stack outlasts that.
    size_t memory;     ///< Bytes that the state holds.
    uint64_t births;   ///< Blocks that it has ever asked for.
    size_t refused;    ///< The size that the limit last refused in this call, or 0.
    bool is_unlimited; ///< While its data is carried, which must work in a state that is full.
    gz_report starved; ///< Of that refusal, since Lua calls no message handler for it.
    gz_report traced;  ///< Of the last error in a handler of a world's events.
    gz_camera *camera; ///< That of `game.camera`: the stage's is lent to it for each call.
    GZ_ARRAY(gz_body) updated; ///< Scratch for the kinds' updates.
    /// As the top level left it, with an empty viewport for the whole window.
    gz_camera declared_camera;
    lua_Integer declared_ignores; ///< How many calls of `world:ignore` the top level made.
} gz_package;

/// Work to do in a package. It may raise errors, and need not tidy the stack.
typedef void (*gz_task)(lua_State *L, const void *argument);

/// Makes a package with Lua's libraries and `require`, and none of its scripts run.
/// @return NULL when out of memory.
gz_package *gz_package_create(gz_stage *stage, const gz_source *source);

/// Accepts NULL.
void gz_package_destroy(gz_package *package);

/// The only way into a package.
/// @return false after an error, which it describes in `report`. The package can run again, with
/// its data as the error left it.
bool gz_package_run(gz_package *package, gz_task task, const void *argument, gz_report *report);

/// The package of any of its threads.
gz_package *gz_package_of(lua_State *L);

#endif
