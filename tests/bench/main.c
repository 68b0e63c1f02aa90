// Times each row's contenders side by side, and prints a Markdown table.
#define _XOPEN_SOURCE 700

#include "hulls.h"
#include "level.h"
#include "pairs.h"
#include "reload.h"
#include "snapshot.h"

#include "base/memory.h"

#include <err.h>
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { RUNS = 3 };
enum column { C, LUA, PEER, COLUMNS };

typedef struct unit {
    const char *name;
    double per_second;
} unit;

typedef struct row {
    const char *name;
    workload (*make)(uint32_t size); ///< Draws its numbers from drand48.
    size_t size;
    const unit *unit;
    const contender *contenders[COLUMNS]; ///< Either C or LUA may be NULL.
    double target; ///< How many times as fast as its peer the first must be. 0 beside a mere floor.
    bool other_work; ///< The peer is only a yardstick, and its answer is not compared.
} row;

// A row with no peer is a deadline. Its contender answers with a time, which must not pass
// `target`.
static bool is_deadline(const row *r) { return !r->contenders[PEER]; }

static const unit frame = {"ms/frame", 1e3}, call = {"ns/call", 1e9};
static const unit waiting = {"real ms, median", 1e3};

#define PAIRS                                                                                      \
    &frame, { &graze_pairs, FROM_LUA("pairs.lua"), &bullet_pairs }

#define HULL_RUNNERS                                                                               \
    { &graze_hulls, FROM_LUA("hulls.lua"), &bullet_hulls }
#define IN_LEVEL(task, peer)                                                                       \
    { &graze_##task, FROM_LUA_TASK("level.lua", #task), &(peer) }

static const unit rollback = {"ms/call", 1e3};
#define SNAPSHOTS_FROM_LUA                                                                         \
    { NULL, FROM_LUA("snapshot.lua") }

static const row rows[] = {
    {"swarm-1k", make_swarm, 1000, PAIRS, 7.2, false},
    {"swarm-10k", make_swarm, 10000, PAIRS, 7, false},
    {"swarm-10k:scripted", make_scripted_swarm, 10000, PAIRS, 4.9, false},
    {"swarm-100k", make_swarm, 100000, PAIRS, 8.6, false},
    {"town", make_town, 100000, PAIRS, 22, false},
    {"hull-pairs", make_hull_pairs, HULL_PAIRS, &call, HULL_RUNNERS, 2, false},
    {"sweeps", make_level, MOVES, &call, IN_LEVEL(sweeps, bullet_sweeps), 76, false},
    {"movers", make_level, MOVES, &call, IN_LEVEL(movers, bullet_sweeps), 18, true},
    {"bullets", make_level_steps, MOVES, &frame, IN_LEVEL(bullets, graze_movers), 1, true},
    {"snapshot-10k", make_snapshots, 10000, &rollback, {&graze_snapshots}, 1, false},
    {"snapshot-10k:lua", make_snapshots, 10000, &rollback, SNAPSHOTS_FROM_LUA, 1, false},
    {"restore-10k", make_restores, 10000, &rollback, {&graze_snapshots}, 1, false},
    {"restore-10k:lua", make_restores, 10000, &rollback, SNAPSHOTS_FROM_LUA, 1, false},
    {"save-to-effect", make_live_game, 100, &waiting, {NULL, &save_to_effect}, 50, false},
    {"reload-10k", make_live_game, 10000, &waiting, {NULL, &reload_alone}, 100, false},
};

typedef struct result {
    double time; ///< For one unit, at best.
    answer answer;
} result;

void *allocate(size_t size) {
    void *block = gz_allocate(NULL, size);
    if (!block) require(GZ_NO_MEMORY);
    return block;
}

void require(gz_status status) {
    if (status != GZ_OK) errx(1, "%s", gz_status_text(status));
}

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// The contenders take turns, so that a slow spell of the machine falls on them alike.
static void measure(const row *r, long seed, result results[COLUMNS]) {
    srand48(seed);
    workload input = r->make((uint32_t)r->size);
    fprintf(stderr, "%s:", r->name);
    for (int turn = 0; turn < RUNS * COLUMNS; turn++) {
        const contender *runner = r->contenders[turn % COLUMNS];
        if (!runner) continue;
        fprintf(stderr, " %s", runner->name);
        void *state = runner->prepare(runner, input);
        double start = cpu_seconds();
        runner->work(state);
        double time = (cpu_seconds() - start) * r->unit->per_second / input.units;
        result *best = &results[turn % COLUMNS];
        best->answer = runner->finish(state);
        if (is_deadline(r)) time = best->answer.sums[0] * r->unit->per_second;
        best->time = turn < COLUMNS ? time : fmin(best->time, time);
    }
    fputc('\n', stderr);
    free(input.data);
}

static enum column first_of(const row *r) { return r->contenders[C] ? C : LUA; }

// C and Lua must agree exactly. A peer's contact margins cost it a few answers in a thousand.
static bool answers_agree(const row *r, const result results[COLUMNS]) {
    const double *ours = results[first_of(r)].answer.sums;
    for (int column = LUA; column < (r->target > 0 && !r->other_work ? COLUMNS : PEER); column++) {
        for (size_t i = 0; r->contenders[column] && i < GZ_COUNT_OF(results->answer.sums); i++) {
            double theirs = results[column].answer.sums[i];
            if (fabs(theirs - ours[i]) <= (column == PEER ? 2 + 0.002 * fabs(theirs) : 0)) continue;
            warnx("%s: %s answers %g, not %g", r->name, r->contenders[column]->name, theirs,
                  ours[i]);
            return false;
        }
    }
    return true;
}

static void print_row(const row *r, const result results[COLUMNS], bool agree) {
    printf("| %s | %s |", r->name, r->unit->name);
    for (int column = C; column < PEER; column++)
        r->contenders[column] ? printf(" %.3g |", results[column].time) : printf(" |");
    if (is_deadline(r)) {
        printf(" | | %g | %s |\n", r->target,
               results[first_of(r)].time <= r->target ? "ok" : "short");
        return;
    }
    double ratio = results[PEER].time / results[first_of(r)].time;
    printf(" %.3g (%s) | %.1fx |", results[PEER].time, r->contenders[PEER]->name, ratio);
    r->target > 0 ? printf(" %gx |", r->target) : printf(" |");
    const char *verdict = ratio >= r->target ? "ok" : "short";
    printf(" %s |\n", agree ? verdict : "ANSWERS DIFFER");
}

static _Noreturn void usage(void) {
    fputs("usage: bench [--seed N] [ROW...]\nrows:", stderr);
    for (size_t i = 0; i < GZ_COUNT_OF(rows); i++) fprintf(stderr, " %s", rows[i].name);
    fputc('\n', stderr);
    exit(2);
}

// Returns the seed.
static long read_arguments(int argc, char **argv, bool chosen[]) {
    static const struct option options[] = {{"seed", required_argument, NULL, 's'}, {0}};
    long seed = 1;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option != 's') usage();
        char *end;
        seed = strtol(optarg, &end, 10);
        if (end == optarg || *end) usage();
    }
    for (size_t i = 0; i < GZ_COUNT_OF(rows); i++) chosen[i] = optind == argc;
    for (int arg = optind; arg < argc; arg++) {
        size_t i = 0;
        while (strcmp(rows[i].name, argv[arg]) != 0)
            if (++i == GZ_COUNT_OF(rows)) usage();
        chosen[i] = true;
    }
    return seed;
}

int main(int argc, char **argv) {
    bool chosen[GZ_COUNT_OF(rows)], all_agree = true;
    result results[GZ_COUNT_OF(rows)][COLUMNS] = {0};
    long seed = read_arguments(argc, argv, chosen);
    for (size_t i = 0; i < GZ_COUNT_OF(rows); i++)
        if (chosen[i]) measure(&rows[i], seed, results[i]);

    printf("graze %s, %s kernels, seed %ld, CPU time on one thread, best of %d.\n\n", gz_version(),
           gz_cpu_path(), seed, RUNS);
    puts("| Workload | Unit | From C | From Lua | Peer | Ratio | Target | Result |");
    puts("|---|---|--:|--:|--:|--:|--:|---|");
    for (size_t i = 0; i < GZ_COUNT_OF(rows); i++) {
        if (!chosen[i]) continue;
        bool agree = answers_agree(&rows[i], results[i]);
        print_row(&rows[i], results[i], agree);
        all_agree &= agree;
    }
    return all_agree ? 0 : 1;
}
