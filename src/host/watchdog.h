// Stops scripts that run too long, at no cost to those that do not. A thread watches the time, and
// signals the one that runs Lua only when a call has overstayed. The signal sets a hook, and the
// hook asks whether to stop.
#ifndef GZ_HOST_WATCHDOG_H
#define GZ_HOST_WATCHDOG_H

#include "host/report.h"

#include <pthread.h>
#include <stdbool.h>

/// Each function is called some 50 times a second about a call that has overstayed, never both at
/// once.
typedef struct gz_watchdog_def {
    double grace; ///< Seconds that any call may take.
    /// Runs in the call's own thread. @return why it must stop, or NULL to let it go on.
    const char *(*judge)(void *context, lua_State *running, double seconds);
    /// Runs in the watchdog's thread, while the call is where no hook can reach it.
    void (*stuck)(void *context);
    void *context;
} gz_watchdog_def;

/// When zeroed, it lets every call run for ever.
typedef struct gz_watchdog {
    gz_watchdog_def def;
    bool is_on;
    pthread_t thread;
    pthread_mutex_t lock; ///< Guards the next five, and the calls of `def`.
    pthread_cond_t wake;
    bool is_ending;
    pthread_t caller;
    double call_start; ///< 0 between calls.
    double last_seen;  ///< When the call began, or was last judged.

    struct gz_watchdog *outer; ///< One host's script may drive another host.
    lua_State *volatile running;
    gz_report stopped; ///< Where and why the last call was stopped, or empty.
} gz_watchdog;

/// It must not move until gz_watchdog_release. @return false if it could have no thread.
bool gz_watchdog_start(gz_watchdog *dog, const gz_watchdog_def *def);

void gz_watchdog_release(gz_watchdog *dog);

/// These go round each call into a script. `thread` is NULL for one that cannot be stopped.
void gz_watchdog_begin(gz_watchdog *dog, lua_State *thread);
void gz_watchdog_end(gz_watchdog *dog);

/// Says that the call under way goes on in another coroutine, or another state.
void gz_watchdog_follow(gz_watchdog *dog, lua_State *thread);

#endif
