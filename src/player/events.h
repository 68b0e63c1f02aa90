// SDL's events, as the host's input.
#ifndef GZ_PLAYER_EVENTS_H
#define GZ_PLAYER_EVENTS_H

#include "host/host.h"

/// Hands the host all that has happened since the last call.
/// @return false if the player closed the window, or pressed Escape at an error.
bool gz_poll_events(gz_host *host);

/// Suits gz_host_def's `interrupts`: whether the player has closed the window, or pressed F5 or
/// Escape, since the last poll. Escape has then done its work, and the others still wait.
bool gz_events_interrupt(void *unused);

/// Suits gz_host_def's `stuck`: ends the process if the player has closed the window.
void gz_events_exit_if_closed(void *unused);

#endif
