#include "snapshot.h"

#include <graze/graze.h>
#include <graze/snapshot.h>

#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 100 };

// snapshot.lua reads the same two numbers, and builds the same world.
typedef struct job {
    uint32_t count, restores;
} job;

typedef struct bench_state {
    job asked;
    gz_world *world;
    clock_t spent;
} bench_state;

static workload make(job asked) {
    job *data = allocate(sizeof asked);
    *data = asked;
    return (workload){data, sizeof asked, ROUNDS};
}

workload make_snapshots(uint32_t size) { return make((job){size, false}); }
workload make_restores(uint32_t size) { return make((job){size, true}); }

static void *prepare(const contender *self, workload input) {
    (void)self;
    bench_state *state = allocate(sizeof *state);
    state->asked = *(const job *)input.data;
    gz_shape *ball;
    require(gz_sphere_create(NULL, 0.5, &ball));
    require(gz_world_create(NULL, &state->world));
    for (uint32_t i = 0; i < state->asked.count; i++) {
        uint32_t row = i / 100;
        gz_body_def def = {ball, .pose.position = gz_v3(i % 100 * 1.1, 0, row * 1.1),
                           .velocity = gz_v3(i % 7, 0, i % 5)};
        require(gz_world_add(state->world, &def, &(gz_body){0}));
    }
    gz_shape_release(ball);
    return state;
}

// Each round goes two steps on and one back, and times only the call that is asked about.
static void work(void *data) {
    bench_state *state = data;
    for (int round = 0; round < ROUNDS; round++) {
        gz_snapshot snapshot;
        require(gz_world_step(state->world, 1.0 / 60));
        clock_t start = clock();
        require(gz_world_snapshot(state->world, &snapshot));
        clock_t taking = clock() - start;
        require(gz_world_step(state->world, 1.0 / 60));
        start = clock();
        require(gz_world_restore(state->world, &snapshot, NULL));
        state->spent += state->asked.restores ? clock() - start : taking;
        gz_snapshot_release(&snapshot);
    }
}

static answer finish(void *data) {
    bench_state *state = data;
    answer got = {{(double)state->spent / CLOCKS_PER_SEC / ROUNDS}};
    gz_world_destroy(state->world);
    free(state);
    return got;
}

const contender graze_snapshots = {"C", prepare, work, .finish = finish};
