#include "host/clock.h"
#include "support.h"

// Plays frames for ten seconds of a pretended time, and returns how many updates they held.
static int play(const char *name, double refresh_rate, double update_cost, double *longest_frame) {
    gz_clock clock = {0};
    int updates = 0;
    *longest_frame = 0;
    for (double now = 0; now < 10;) {
        gz_clock_begin_frame(&clock, now, 60);
        for (; gz_clock_take_update(&clock, now); updates++) now += update_cost;
        EXPECT(name, clock.owed >= 0 && clock.owed < 1);
        if (update_cost == 0) EXPECT_NEAR(name, updates + clock.owed, now * 60, 1e-6);
        now = gz_max(now, clock.frame_start + 1 / refresh_rate);
        *longest_frame = gz_max(*longest_frame, now - clock.frame_start);
    }
    return updates;
}

static void updates_keep_time_at_any_refresh_rate(void) {
    static const struct {
        const char *name;
        double refresh_rate, update_cost, updates, longest_frame;
    } cases[] = {
        {"24 Hz", 24, 0, 600, 0.042},
        {"59.94 Hz", 59.94, 0, 600, 0.017},
        {"144 Hz", 144, 0, 600, 0.007},
        {"updates that just keep up", 60, 0.016, 600, 0.04},
        {"updates that cannot", 60, 0.04, 250, 0.081},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        double longest;
        int updates = play(cases[i].name, cases[i].refresh_rate, cases[i].update_cost, &longest);
        EXPECT_NEAR(cases[i].name, updates, cases[i].updates, 3);
        EXPECT(cases[i].name, longest <= cases[i].longest_frame);
    }
}

static void a_pause_is_not_made_up_for(void) {
    gz_clock clock = {0};
    gz_clock_begin_frame(&clock, 3600, 60);
    int updates = 0;
    while (gz_clock_take_update(&clock, 3600)) updates++;
    EXPECT_EQ("a quarter of a second", updates, 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(updates_keep_time_at_any_refresh_rate),
        TEST(a_pause_is_not_made_up_for),
    };
    return RUN_TESTS(tests);
}
