// `graze run`: the frame loop.
#ifndef GZ_PLAYER_RUN_H
#define GZ_PLAYER_RUN_H

#include "player/options.h"

/// Plays a game to its end. @return the exit status.
int gz_run(const gz_options *given);

#endif
