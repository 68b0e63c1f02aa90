// `--replay`: the loop that takes the place of a player.
#ifndef GZ_PLAYER_PLAYBACK_H
#define GZ_PLAYER_PLAYBACK_H

#include "host/replay.h"
#include "player/show.h"

/// Starts the game, and plays it until the recording or `--frames` ends or the window is closed.
/// It leaves a frame begun, or in `show` finished.
/// @return false after saying where the game departed from the recording, or why it could not draw.
bool gz_play_back(gz_replay *replay, gz_host *host, gz_display *display, const gz_options *options,
                  gz_show *show);

#endif
