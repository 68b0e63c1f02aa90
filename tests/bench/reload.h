// Live editing: a game of some number of bodies with fields, whose script is saved again and again.
#ifndef GZ_TESTS_BENCH_RELOAD_H
#define GZ_TESTS_BENCH_RELOAD_H

#include "bench.h"

workload make_live_game(uint32_t bodies);

/// Each answers with its median, in real seconds. The first is from a save to the end of the first
/// update that runs the new code, at 60 frames a second. The second is for the reload alone.
extern const contender save_to_effect, reload_alone;

#endif
