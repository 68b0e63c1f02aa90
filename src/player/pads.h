// Game controllers. All that are plugged in act as one: each control counts as far as any of them
// pushes it.
#ifndef GZ_PLAYER_PADS_H
#define GZ_PLAYER_PADS_H

#include "host/host.h"

#include <SDL.h>

/// Follows an event if it is about a controller, and tells the host what changed.
void gz_pads_handle(gz_host *host, const SDL_Event *event);

#endif
