#include "player/playback.h"

#include "player/complain.h"

#include <inttypes.h>

// Seconds of play up to the last frame.
static double time_of(const gz_replay *replay, const gz_host *host) {
    return ((double)replay->updates - 1 + replay->blend) / gz_host_config(host)->rate;
}

static bool conclude(const gz_replay *replay, gz_entry_kind last) {
    if (replay->departure) {
        return gz_complain("the replay departs from the recording at frame %" PRId64 ": %s",
                           replay->updates, replay->departure);
    }
    if (last == GZ_ENTRY_END && replay->is_cut_off)
        gz_complain("the recording was cut off after frame %" PRId64, replay->updates);
    return true;
}

bool gz_play_back(gz_replay *replay, gz_host *host, gz_display *display, const gz_options *options,
                  gz_show *show) {
    bool is_drawn = false;
    double last_time = 0;
    gz_entry_kind done;
    while ((done = gz_replay_advance(replay, host)) != GZ_ENTRY_END) {
        if (done == GZ_ENTRY_HASH && replay->updates == options->frames) break;
        if (done == GZ_ENTRY_UPDATE) is_drawn = false;
        if (done != GZ_ENTRY_DRAW) continue;
        is_drawn = true;
        gz_display_resize(display, replay->width, replay->height);
        double now = time_of(replay, host), seconds = gz_max(now - last_time, 0);
        last_time = now;
        if (!options->headless && !gz_show_frame(show, display, host, seconds)) return show->closed;
    }
    if (!is_drawn && !replay->departure) {
        gz_display_resize(display, replay->width, replay->height);
        gz_host_draw(host, 1);
        show->finished = NULL;
    }
    return conclude(replay, done);
}
