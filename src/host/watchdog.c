#include "host/watchdog.h"

#include "host/clock.h"

#include <signal.h>
#include <time.h>

// Programs seldom use it, and by default it does nothing.
#define NUDGE SIGURG

enum { PERIOD_NS = 20000000, SECOND_NS = 1000000000 };

// That of the innermost call in this thread: a signal handler can be given nothing.
static _Thread_local gz_watchdog *volatile current;

// Once it has begun to stop a call it raises at every instruction, so no `pcall` can keep that
// alive.
static void hook(lua_State *L, lua_Debug *event) {
    (void)event;
    gz_watchdog *dog = current;
    if (dog && !dog->stopped.length) {
        double seconds = gz_seconds() - dog->call_start;
        const char *reason = seconds < dog->grace ? NULL : dog->ask(dog->context, L, seconds);
        if (reason) gz_report_error(&dog->stopped, L, reason);
    }
    if (dog && dog->stopped.length) {
        lua_pushliteral(L, "interrupted");
        lua_error(L);
    }
    lua_sethook(L, NULL, 0, 0);
}

// A debugger's hook stays: it may be why the call is slow.
static void arm(lua_State *L) {
    if (!lua_gethook(L)) lua_sethook(L, hook, LUA_MASKCOUNT, 1);
}

static void on_nudge(int signal) {
    (void)signal;
    if (current) arm(current->running);
}

static void *patrol(void *argument) {
    gz_watchdog *dog = argument;
    pthread_mutex_lock(&dog->lock);
    while (!dog->is_ending) {
        if (dog->call_start > 0 && gz_seconds() - dog->call_start >= dog->grace)
            pthread_kill(dog->caller, NUDGE);
        struct timespec now;
        timespec_get(&now, TIME_UTC);
        long later = now.tv_nsec + PERIOD_NS;
        pthread_cond_timedwait(
            &dog->wake, &dog->lock,
            &(struct timespec){now.tv_sec + later / SECOND_NS, later % SECOND_NS});
    }
    pthread_mutex_unlock(&dog->lock);
    return NULL;
}

bool gz_watchdog_start(gz_watchdog *dog, double grace, gz_overstay ask, void *context) {
    *dog = (gz_watchdog){.context = context,
                         .grace = grace,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .wake = PTHREAD_COND_INITIALIZER};
    sigaction(NUDGE, &(struct sigaction){.sa_handler = on_nudge, .sa_flags = SA_RESTART}, NULL);
    if (pthread_create(&dog->thread, NULL, patrol, dog) == 0) dog->ask = ask;
    return dog->ask;
}

void gz_watchdog_release(gz_watchdog *dog) {
    if (!dog->ask) return;
    pthread_mutex_lock(&dog->lock);
    dog->is_ending = true;
    pthread_cond_signal(&dog->wake);
    pthread_mutex_unlock(&dog->lock);
    pthread_join(dog->thread, NULL);
    dog->ask = NULL;
}

static void set_call_start(gz_watchdog *dog, double seconds) {
    pthread_mutex_lock(&dog->lock);
    dog->caller = pthread_self();
    dog->call_start = seconds;
    pthread_mutex_unlock(&dog->lock);
}

void gz_watchdog_begin(gz_watchdog *dog, lua_State *thread) {
    if (!dog->ask) return;
    dog->stopped.length = 0;
    dog->running = thread;
    dog->outer = current;
    current = dog;
    set_call_start(dog, gz_seconds());
}

void gz_watchdog_end(gz_watchdog *dog) {
    if (!dog->ask) return;
    set_call_start(dog, 0);
    current = dog->outer;
}

void gz_watchdog_follow(gz_watchdog *dog, lua_State *thread) {
    dog->running = thread;
    if (dog->stopped.length) arm(thread);
}
