// `graze test`: finds a game's scene tests and runs them, once or at each save.
#ifndef GZ_PLAYER_TEST_COMMAND_H
#define GZ_PLAYER_TEST_COMMAND_H

#include "player/options.h"

/// @return the exit status.
int gz_test(const gz_options *options);

#endif
