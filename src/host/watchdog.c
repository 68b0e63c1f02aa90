#include "host/watchdog.h"

#include "host/clock.h"

#include <signal.h>
#include <time.h>

// Programs seldom use it, and by default it does nothing.
#define NUDGE SIGURG

enum { PERIOD_NS = 20000000, SECOND_NS = 1000000000 };

// That of the innermost call in this thread: a signal handler can be given nothing.
static _Thread_local gz_watchdog *volatile current;

static void judge(gz_watchdog *dog, lua_State *L) {
    double now = gz_seconds(), seconds = now - dog->call_start;
    if (seconds < dog->def.grace) return; // The hook is left over from an earlier call.
    pthread_mutex_lock(&dog->lock);
    dog->last_seen = now;
    const char *reason = dog->def.judge(dog->def.context, L, seconds);
    pthread_mutex_unlock(&dog->lock);
    if (reason) gz_report_error(&dog->stopped, L, reason);
}

// Once it has begun to stop a call it raises at every instruction, so no `pcall` keeps that alive.
static void hook(lua_State *L, lua_Debug *event) {
    (void)event;
    gz_watchdog *dog = current;
    if (dog && !dog->stopped.length) judge(dog, L);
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
    if (current && current->running) arm(current->running);
}

static void check_call(const gz_watchdog *dog) {
    double now = gz_seconds();
    if (now - dog->call_start >= dog->def.grace) pthread_kill(dog->caller, NUDGE);
    if (now - dog->last_seen >= 2 * dog->def.grace) dog->def.stuck(dog->def.context);
}

static void *patrol(void *argument) {
    gz_watchdog *dog = argument;
    pthread_mutex_lock(&dog->lock);
    while (!dog->is_ending) {
        if (dog->call_start > 0) check_call(dog);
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

bool gz_watchdog_start(gz_watchdog *dog, const gz_watchdog_def *def) {
    *dog = (gz_watchdog){
        .def = *def, .lock = PTHREAD_MUTEX_INITIALIZER, .wake = PTHREAD_COND_INITIALIZER};
    sigaction(NUDGE, &(struct sigaction){.sa_handler = on_nudge, .sa_flags = SA_RESTART}, NULL);
    dog->is_on = pthread_create(&dog->thread, NULL, patrol, dog) == 0;
    return dog->is_on;
}

void gz_watchdog_release(gz_watchdog *dog) {
    if (!dog->is_on) return;
    pthread_mutex_lock(&dog->lock);
    dog->is_ending = true;
    pthread_cond_signal(&dog->wake);
    pthread_mutex_unlock(&dog->lock);
    pthread_join(dog->thread, NULL);
    dog->is_on = false;
}

static void set_call_start(gz_watchdog *dog, double seconds) {
    pthread_mutex_lock(&dog->lock);
    dog->caller = pthread_self();
    dog->call_start = dog->last_seen = seconds;
    pthread_mutex_unlock(&dog->lock);
}

void gz_watchdog_begin(gz_watchdog *dog, lua_State *thread) {
    if (!dog->is_on) return;
    dog->stopped.length = 0;
    dog->running = thread;
    dog->outer = current;
    current = dog;
    set_call_start(dog, gz_seconds());
}

void gz_watchdog_end(gz_watchdog *dog) {
    if (!dog->is_on) return;
    set_call_start(dog, 0);
    current = dog->outer;
}

void gz_watchdog_follow(gz_watchdog *dog, lua_State *thread) {
    dog->running = thread;
    if (dog->stopped.length) arm(thread);
}
