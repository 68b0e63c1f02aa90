#include "draw/color.h"
#include "support.h"

#include <string.h>

static void colors_parse(void) {
    enum { REFUSED = 0x01020304 };
    static const struct {
        const char *text;
        uint32_t want;
    } cases[] = {
        {"aliceblue", 0xf0f8ffff},
        {"yellowgreen", 0x9acd32ff},
        {"SkyBlue", 0x87ceebff},
        {"grey", 0x808080ff},
        {"lightgoldenrodyellow", 0xfafad2ff},
        {"transparent", 0},
        {"#f80", 0xff8800ff},
        {"#f808", 0xff880088},
        {"#12AbCd", 0x12abcdff},
        {"#12abcd34", 0x12abcd34},
        {"", REFUSED},
        {"#", REFUSED},
        {"#12345", REFUSED},
        {"#0x1", REFUSED},
        {"redd", REFUSED},
        {"lightgoldenrodyellowish", REFUSED},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        gz_color c = {1, 2, 3, 4};
        const char *text = cases[i].text;
        EXPECT_EQ(text, gz_color_parse(text, strlen(text), &c), cases[i].want != REFUSED);
        EXPECT_EQ(text, (uint32_t)c.r << 24 | c.g << 16 | c.b << 8 | c.a, cases[i].want);
    }
}

static void components_are_clamped(void) {
    gz_color c = gz_color_from_unit(NAN, 2, -1, 0.2);
    EXPECT("clamped", c.r == 0 && c.g == 255 && c.b == 0 && c.a == 51);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(colors_parse), TEST(components_are_clamped)};
    return RUN_TESTS(tests);
}
