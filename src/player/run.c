#include "player/run.h"

#include "host/clock.h"
#include "player/complain.h"
#include "player/display.h"
#include "player/events.h"
#include "player/show.h"

#include <stdio.h>

typedef struct player {
    const gz_options *options;
    gz_host *host;
    gz_display display;
    gz_draw_list *shown; // The last frame in the window.
    int64_t updates;
    bool closed; // By the person playing.
} player;

static void print_line(void *context, const char *line, size_t length) {
    (void)context;
    fwrite(line, 1, length, stdout);
    fflush(stdout);
}

static void print_report(void *context, const char *report) {
    (void)context;
    gz_complain("%s", report);
}

static bool is_over(const player *p) {
    return p->closed || p->updates == p->options->frames || gz_host_has_quit(p->host, NULL) ||
           (p->options->headless && !p->options->on_save && gz_host_error(p->host));
}

static void update(player *p) {
    gz_host_update(p->host);
    p->updates++;
}

static void play_headless(player *p) {
    do {
        gz_host_poll(p->host);
        if (gz_host_error(p->host)) SDL_Delay(1); // It may be waiting for a save.
        if (!is_over(p)) update(p);
        gz_host_draw(p->host, 1);
    } while (!is_over(p));
}

static bool play_in_window(player *p) {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // The keyboard still works if this fails.
    gz_clock clock = {.frame_start = gz_seconds()};
    do {
        p->closed = !gz_poll_events(p->host);
        if (!p->closed) gz_host_poll(p->host);
        gz_display_follow(&p->display, p->options, gz_host_config(p->host));
        gz_clock_begin_frame(&clock, gz_seconds(), gz_host_config(p->host)->rate);
        while (!is_over(p) && gz_clock_take_update(&clock, gz_seconds())) {
            gz_host_remember(p->host);
            update(p);
        }
        gz_host_draw(p->host, is_over(p) ? 1 : clock.owed);
        p->shown = gz_host_finish_frame(p->host);
        if (!gz_display_show(&p->display, p->shown)) return false;
        gz_wait_until(clock.frame_start + gz_display_period(&p->display));
    } while (!is_over(p));
    return true;
}

static bool play(player *p) {
    if (p->options->tool && gz_host_error(p->host)) return false; // It could not read its file.
    if (!gz_display_open(&p->display, p->options, gz_host_config(p->host))) return false;
    gz_host_start(p->host, p->display.width, p->display.height);
    if (p->options->headless)
        play_headless(p);
    else if (!play_in_window(p))
        return false;
    if (!p->options->screenshot) return true;
    gz_draw_list *last = p->shown ? p->shown : gz_host_finish_frame(p->host);
    return gz_display_save(&p->display, last, p->options->screenshot);
}

static int exit_status(const player *p) {
    if (gz_host_error(p->host) && !p->closed) return GZ_EXIT_FAILED;
    int status;
    return gz_host_has_quit(p->host, &status) ? status : GZ_EXIT_OK;
}

int gz_run(const gz_options *options) {
    player p = {.options = options};
    gz_host_def def = {.path = options->path,
                       .tool = options->tool,
                       .seed = options->seed,
                       .print = print_line,
                       .report = print_report,
                       .on_save = options->on_save,
                       .interrupts = options->headless ? NULL : gz_events_interrupt};
    gz_status created = gz_host_create(&def, &p.host);
    if (created == GZ_MISS) {
        gz_complain("no game at '%s': give a folder with main.lua, or a .lua file", options->path);
        return GZ_EXIT_USAGE;
    }
    if (created != GZ_OK) {
        gz_complain("%s", gz_status_text(created));
        return GZ_EXIT_FAILED;
    }
    int status = play(&p) ? exit_status(&p) : GZ_EXIT_FAILED;
    gz_display_close(&p.display);
    gz_host_destroy(p.host);
    return status;
}
