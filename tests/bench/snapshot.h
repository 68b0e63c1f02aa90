// Snapshots of a world of `size` drifting spheres. From Lua, each has three plain fields too.
#ifndef GZ_TESTS_BENCH_SNAPSHOT_H
#define GZ_TESTS_BENCH_SNAPSHOT_H

#include "bench.h"

workload make_snapshots(uint32_t size);
workload make_restores(uint32_t size);

extern const contender graze_snapshots;

#endif
