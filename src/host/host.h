// Runs a game's scripts. It knows nothing of windows or clocks: its caller feeds it input, says
// when to update, and shows the draw list.
//
// A script's error is not a failed call. It stops the game until a save or F5, and gz_host_error
// tells of it.
#ifndef GZ_HOST_HOST_H
#define GZ_HOST_HOST_H

#include "host/config.h"
#include "host/witness.h"

typedef struct gz_host gz_host;

/// What saving one of the game's files does.
typedef enum gz_on_save { GZ_SAVE_NOTHING, GZ_SAVE_RELOADS, GZ_SAVE_RESTARTS } gz_on_save;

typedef struct gz_host_def {
    const gz_allocator *allocator;
    const char *path; ///< A folder with main.lua, or one script.
    /// A built-in module to run in place of a game, or NULL. It returns a function of `path`.
    const char *tool;
    int64_t seed;       ///< For `math.random`.
    bool deterministic; ///< Whatever `game.config` says.
    /// An existing folder to keep saved games in, or NULL for the user's own. Before one is read,
    /// `witness.saved_game` must be told of it.
    const char *save_folder;
    gz_witness witness;
    /// Takes each line that `print` makes, with its newline.
    void (*print)(void *context, const char *line, size_t length);
    /// Takes the report of each script error, once.
    void (*report)(void *context, const char *report);
    void *context;
    gz_on_save on_save;
    /// Asked some 50 times a second, from inside a script that has run for over a second, whether
    /// to stop it. It must not call the host. May be NULL.
    bool (*interrupts)(void *context);
    /// Called as often, from another thread, while such a script is where it cannot be stopped, as
    /// in a pattern match. The host's own thread does not return until this has. May be NULL.
    void (*stuck)(void *context);
} gz_host_def;

/// Runs the game's top level, after which its config is known.
/// @return GZ_OK, GZ_MISS if there is no game at the path, or GZ_NO_MEMORY.
gz_status gz_host_create(const gz_host_def *def, gz_host **out);

/// Accepts NULL.
void gz_host_destroy(gz_host *host);

const gz_config *gz_host_config(const gz_host *host);

/// The game's own package, until the next restart or reload; or NULL, after an error.
struct gz_package *gz_host_game(const gz_host *host);

/// Emits "start", in a window of this size. Call it once, before any of the functions below.
void gz_host_start(gz_host *host, double width, double height);

/// Queues an event for the updates to come. The camera follows a resize at once.
void gz_host_input(gz_host *host, const gz_input_event *event);

/// Takes up the game's files as they now are, as a save does: all or nothing. If it is nothing, the
/// cause is reported and shown, and the game goes on as it was.
void gz_host_reload(gz_host *host);

/// Does that if a file of the game has been saved. Call it once a frame, before the updates.
void gz_host_poll(gz_host *host);

/// Plays one tick: input, timers, the scripts' updates, the world's step and its events.
void gz_host_update(gz_host *host);

/// Notes where things are, so that frames after the next update can blend from here. Without this
/// call they show that update's end.
void gz_host_remember(gz_host *host);

/// Starts a frame and runs the scripts' draw handlers.
/// @param blend how far the frame is through the last update, from 0 to 1.
void gz_host_draw(gz_host *host, double blend);

/// Completes that frame with the bodies in view, or replaces it with the error. A caller that shows
/// nothing may leave this out. The list lasts until the next frame.
gz_draw_list *gz_host_finish_frame(gz_host *host);

/// The message and traceback of the error that stopped the game, or NULL.
const char *gz_host_error(const gz_host *host);

/// Whether the game has called `game.quit`. `status`, unless NULL, gets its exit status.
bool gz_host_has_quit(const gz_host *host, int *status);

#endif
