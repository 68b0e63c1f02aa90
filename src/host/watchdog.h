// Stops scripts that run too long, at no cost to those that do not. A thread watches the time, and
// signals the one that runs Lua only when a call has overstayed. The signal sets a hook, and the
// hook asks whether to stop.
#ifndef GZ_HOST_WATCHDOG_H
#define GZ_HOST_WATCHDOG_H

#include "host/report.h"

#include <pthread.h>
#include <stdbool.h>

/// Asked some 50 times a second about a call that has overstayed, in the thread that makes it.
/// @return why it must stop, or NULL to let it go on.
typedef const char *(*gz_overstay)(void *context, lua_State *running, double seconds);

/// When zeroed, it lets every call run for ever.
typedef struct gz_watchdog {
    gz_overstay ask; ///< NULL unless it has been started.
    void *context;
    double grace; ///< Seconds that any call may take.
    pthread_t thread;
    pthread_mutex_t lock; ///< Guards the next four.
    pthread_cond_t wake;
    bool is_ending;
    pthread_t caller;
    double call_start; ///< 0 between calls.

    struct gz_watchdog *outer; ///< One host's script may drive another host.
    lua_State *volatile running;
    gz_report stopped; ///< Where and why the last call was stopped, or empty.
} gz_watchdog;

/// It must not move until gz_watchdog_release. @return false if it could have no thread.
bool gz_watchdog_start(gz_watchdog *dog, double grace, gz_overstay ask, void *context);

void gz_watchdog_release(gz_watchdog *dog);

/// These go round each call into a script.
void gz_watchdog_begin(gz_watchdog *dog, lua_State *thread);
void gz_watchdog_end(gz_watchdog *dog);

/// Says that the call under way goes on in another coroutine, or another state.
void gz_watchdog_follow(gz_watchdog *dog, lua_State *thread);

#endif
