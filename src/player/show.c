#include "player/show.h"

#include "host/clock.h"

// Seconds. A show that is further behind than this does not hurry to catch up.
#define MOST_LATENESS 0.1

void gz_wait_until(double deadline) {
    double left = deadline - gz_seconds();
    if (left > 0) SDL_Delay((Uint32)(left * 1000));
}

bool gz_show_poll(gz_show *show) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool escape = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE;
        if (event.type == SDL_QUIT || escape) show->closed = true;
    }
    return !show->closed;
}

bool gz_show_frame(gz_show *show, gz_display *display, gz_host *host, double seconds) {
    show->finished = NULL;
    show->due = gz_max(show->due + seconds, gz_seconds() - MOST_LATENESS);
    gz_wait_until(show->due);
    if (!gz_show_poll(show)) return false;
    bool is_late = gz_seconds() > show->due + seconds;
    if (is_late && gz_seconds() < show->shown_at + gz_display_period(display)) return true;
    gz_display_entitle(display, gz_host_config(host)->title);
    show->finished = gz_host_finish_frame(host);
    bool shown = gz_display_show(display, show->finished);
    show->shown_at = gz_seconds();
    return shown;
}
