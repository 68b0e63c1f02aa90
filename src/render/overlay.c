#include "render/overlay.h"

#include <fontconfig/fontconfig.h>

// In font sizes.
#define LINE_HEIGHT 1.25
#define BASELINE 0.95

enum { REPLACEMENT_CHARACTER = 0xfffd, SPACES_IN_TAB = 4, MAX_PIXEL_SIZE = 4 * GZ_MAX_TEXT_SIZE };

/// One piece of text on its way to becoming stamps. All is in pixels.
typedef struct typesetter {
    gz_overlay *overlay;
    SDL_Rect picture;
    int size;
    double wrap_width;
    bool failed;
} typesetter;

typedef struct span {
    const char *start, *end;
} span;

static int nearest_pixel(double position, int limit) {
    return (int)lround(gz_clamp(position, 0, limit));
}

SDL_Rect gz_pixels_of(gz_rect area, const gz_draw_frame *frame, int width, int height) {
    double across = width / frame->width, down = height / frame->height;
    int left = nearest_pixel(area.x * across, width), top = nearest_pixel(area.y * down, height);
    return (SDL_Rect){left, top, nearest_pixel((area.x + area.width) * across, width) - left,
                      nearest_pixel((area.y + area.height) * down, height) - top};
}

static uint32_t take_character(span *text) {
    FcChar32 character;
    int length = FcUtf8ToUcs4((const FcChar8 *)text->start, &character,
                              (int)SDL_min(text->end - text->start, 4));
    text->start += SDL_max(length, 1);
    bool valid = length > 0 && character <= 0x10ffff && (character < 0xd800 || character > 0xdfff);
    return valid ? character : REPLACEMENT_CHARACTER;
}

/// Control characters and byte-order marks take no room.
static gz_glyph glyph_of(typesetter *setter, uint32_t character) {
    bool is_tab = character == '\t';
    if ((character < ' ' && !is_tab) || character == 0x7f || character == 0xfeff)
        return (gz_glyph){0};
    const gz_glyph *glyph =
        gz_glyph_for(&setter->overlay->glyphs, is_tab ? ' ' : character, setter->size);
    setter->failed |= !glyph;
    if (!glyph) return (gz_glyph){0};
    return is_tab ? (gz_glyph){.advance = SPACES_IN_TAB * glyph->advance} : *glyph;
}

/// Takes as much as fits on a line, and always at least one character.
static span take_line(typesetter *setter, span *text) {
    span line = *text;
    const char *last_space = NULL;
    for (double width = 0; text->start < text->end;) {
        const char *here = text->start;
        uint32_t character = take_character(text);
        if (character == '\n') return (span){line.start, here};
        if (character == ' ') last_space = here;
        if (setter->wrap_width <= 0) continue;

        width += glyph_of(setter, character).advance;
        if (width > setter->wrap_width && here > line.start) {
            text->start = last_space ? last_space + 1 : here;
            return (span){line.start, last_space ? last_space : here};
        }
    }
    return line;
}

static void stamp_line(typesetter *setter, span line, double x, int baseline, gz_color color,
                       bool halo) {
    while (line.start < line.end && x < setter->picture.w + setter->size) {
        gz_glyph glyph = glyph_of(setter, take_character(&line));
        SDL_Rect whole = {(int)gz_max(x + glyph.left, -glyph.width), baseline + glyph.top,
                          glyph.width, glyph.height};
        x += glyph.advance;
        gz_stamp stamp = {.mask_pitch = glyph.width, .color = color};
        if (!SDL_IntersectRect(&whole, &setter->picture, &stamp.area)) continue;
        stamp.mask = (int32_t)(halo ? glyph.halo : glyph.ink) +
                     (stamp.area.y - whole.y) * glyph.width + stamp.area.x - whole.x;
        setter->failed |= !GZ_PUSH(NULL, setter->overlay->stamps, stamp);
    }
}

/// Dark behind all but the darkest text.
static gz_color halo_for(gz_color ink) {
    uint8_t shade = 3 * ink.r + 6 * ink.g + ink.b < 700 ? 255 : 0;
    return (gz_color){shade, shade, shade, (uint8_t)(ink.a * 3 / 5)};
}

static bool lay_out_text(gz_overlay *overlay, const gz_draw_frame *frame,
                         const gz_overlay_item *item, SDL_Rect picture) {
    double across = picture.w / frame->width, down = picture.h / frame->height;
    double size = gz_clamp(item->style.size * down, 1, MAX_PIXEL_SIZE);
    typesetter setter = {overlay, picture, (int)lround(size), item->style.wrap_width * across,
                         false};
    const char *start = frame->text + item->text_start;
    span text = {start, start + item->text_length};

    double left = round(item->area.x * across), top = item->area.y * down;
    while (text.start < text.end && top < picture.h + size) {
        span line = take_line(&setter, &text);
        if (top > -2 * size) {
            int baseline = (int)lround(top + BASELINE * size);
            stamp_line(&setter, line, left, baseline, halo_for(item->style.color), true);
            stamp_line(&setter, line, left, baseline, item->style.color, false);
        }
        top += LINE_HEIGHT * size;
    }
    return !setter.failed;
}

bool gz_overlay_lay_out(gz_overlay *overlay, const gz_draw_frame *frame, int width, int height) {
    overlay->stamps.count = 0;
    gz_glyphs_trim(&overlay->glyphs);
    for (size_t i = 0; i < frame->overlay_count; i++) {
        const gz_overlay_item *item = &frame->overlay[i];
        if (item->is_text) {
            if (!lay_out_text(overlay, frame, item, (SDL_Rect){0, 0, width, height})) return false;
        } else {
            gz_stamp stamp = {gz_pixels_of(item->area, frame, width, height), GZ_NO_MASK, 0,
                              item->style.color};
            if (!GZ_PUSH(NULL, overlay->stamps, stamp)) return false;
        }
    }
    return true;
}

void gz_overlay_release(gz_overlay *overlay) {
    gz_glyphs_release(&overlay->glyphs);
    GZ_RELEASE(NULL, overlay->stamps);
}
