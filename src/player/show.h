// Shows a game that plays by itself, at the speed of real play.
#ifndef GZ_PLAYER_SHOW_H
#define GZ_PLAYER_SHOW_H

#include "player/display.h"

/// Ready when zeroed.
typedef struct gz_show {
    double due, shown_at;
    gz_draw_list *finished; ///< The last frame, or NULL if that was left out.
    bool closed;            ///< By the person watching.
} gz_show;

/// Sleeps until a time as from gz_seconds, which may have passed.
void gz_wait_until(double deadline);

/// Drops all that has happened to the window. @return false once it is closed, or Escape is
/// pressed.
bool gz_show_poll(gz_show *show);

/// Shows the frame that the host has begun, `seconds` after the one before. It leaves out those
/// that come faster than the screen's.
/// @return false if the window was closed, or after saying why it could not draw.
bool gz_show_frame(gz_show *show, gz_display *display, gz_host *host, double seconds);

#endif
