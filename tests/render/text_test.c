#include "stage.h"

#include <string.h>

static gz_picture write_with(gz_renderer *renderer, const char *text, double wrap, int scale) {
    begin_in_black(looking(gz_v3(0, 0, 10), gz_splat(0)));
    gz_text_style style = {.color = named("white"), .wrap_width = wrap};
    ASSERT_OK(gz_draw_text(list, 10, 10, text, strlen(text), style));
    return shoot(renderer, scale);
}

static int ink_in(const gz_picture *picture, gz_rect area) {
    return (int)(area.width * area.height) - count_color(picture, area, 0);
}

static void texts_look_alike_or_not(void) {
    static const struct {
        const char *name, *a, *b;
        double wrap_a;
        bool same;
    } cases[] = {
        {"Korean is not a row of boxes", "충", "돌", 0, false},
        {"a stray byte", "a\xffz", "a\uFFFDz", 0, true},
        {"a cut character", "a\xec", "a\uFFFD", 0, true},
        {"CRLF and a BOM", "\uFEFFa\r\nb", "a\nb", 0, true},
        {"a new line", "a\nb", "ab", 0, false},
        {"wraps at a space", "mmmm mmmm", "mmmm\nmmmm", 110, true},
        {"wraps within a word", "mmm", "m\nm\nm", 1, true},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        gz_picture a = write_with(software, cases[i].a, cases[i].wrap_a, 1);
        gz_picture b = write_with(opengl, cases[i].b, 0, 1);
        EXPECT(cases[i].name, ink_in(&a, (gz_rect){10, 10, 30, 25}) > 20);
        EXPECT_EQ(cases[i].name, count_differences(&a, &b, 2) == 0, cases[i].same);
    }
}

static void text_is_rasterised_at_the_pictures_scale(void) {
    gz_picture picture = write_with(software, "HIH", 0, 2);
    EXPECT_EQ("above", ink_in(&picture, (gz_rect){0, 0, 200, 20}), 0);
    EXPECT("solid strokes", count_color(&picture, (gz_rect){20, 20, 100, 50}, 0xffffff) > 200);
}

static void white_shows_on_white(void) {
    begin_in_black(looking(gz_v3(0, 0, 10), gz_splat(0)));
    gz_rect panel = {0, 0, 100, 50};
    ASSERT_OK(gz_draw_rect(list, panel, named("white")));
    ASSERT_OK(gz_draw_text(list, 10, 10, "Hello", 5, (gz_text_style){.color = named("white")}));
    gz_picture picture = shoot(software, 1);
    EXPECT("outlined", count_color(&picture, panel, 0xffffff) < 100 * 50 - 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(texts_look_alike_or_not),
                                       TEST(text_is_rasterised_at_the_pictures_scale),
                                       TEST(white_shows_on_white)};
    return RUN_ON_STAGE(tests);
}
