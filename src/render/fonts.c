#include "render/fonts.h"

#include <fontconfig/fontconfig.h>

typedef struct gz_font {
    TTF_Font *face;
    int size;
} gz_font;

static bool is_hangul(uint32_t c) {
    return (c >= 0xac00 && c <= 0xd7ff) || (c >= 0x1100 && c <= 0x11ff) ||
           (c >= 0x3130 && c <= 0x318f);
}

/// The nearest font to sans-serif with this character. Fontconfig answers even if none has it.
static FcPattern *match(FcConfig *config, uint32_t character) {
    char name[80];
    // Without the language, a font of last resort wins over the Korean ones.
    SDL_snprintf(name, sizeof name, "sans-serif:outline=true:color=false:charset=%x%s", character,
                 is_hangul(character) ? ":lang=ko" : "");
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
    if (!wanted) return NULL;
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *found = FcFontMatch(config, wanted, &result);
    FcPatternDestroy(wanted);
    return found;
}

static TTF_Font *open_match(const FcPattern *found, uint32_t character, int size) {
    FcChar8 *path;
    FcCharSet *characters;
    int index = 0;
    if (FcPatternGetString(found, FC_FILE, 0, &path) != FcResultMatch ||
        FcPatternGetCharSet(found, FC_CHARSET, 0, &characters) != FcResultMatch ||
        !FcCharSetHasChar(characters, character))
        return NULL;
    FcPatternGetInteger(found, FC_INDEX, 0, &index);
    return TTF_OpenFontIndex((const char *)path, size, index);
}

static gz_font *open_font_with(gz_fonts *fonts, uint32_t character, int size) {
    FcPattern *found = match(fonts->config, character);
    if (!found) return NULL;
    gz_font font = {open_match(found, character, size), size};
    FcPatternDestroy(found);
    if (!font.face) return NULL;
    if (!TTF_GlyphIsProvided32(font.face, character) || !GZ_PUSH(NULL, fonts->opened, font)) {
        TTF_CloseFont(font.face);
        return NULL;
    }
    TTF_SetFontHinting(font.face, TTF_HINTING_LIGHT);
    return &fonts->opened.items[fonts->opened.count - 1];
}

static void start(gz_fonts *fonts, int size) {
    if (TTF_Init() != 0) return;
    fonts->config = FcInitLoadConfigAndFonts();
    if (!fonts->config)
        TTF_Quit();
    else if (!open_font_with(fonts, 'a', size))
        SDL_LogWarn(SDL_LOG_CATEGORY_APPLICATION, "no font is installed, so text is not drawn");
}

TTF_Font *gz_font_for(gz_fonts *fonts, uint32_t character, int size) {
    if (!fonts->config) start(fonts, size);
    if (fonts->opened.count == 0) return NULL;

    gz_font *font = NULL;
    for (size_t i = 0; !font && i < fonts->opened.count; i++)
        if (TTF_GlyphIsProvided32(fonts->opened.items[i].face, character))
            font = &fonts->opened.items[i];
    if (!font) font = open_font_with(fonts, character, size);
    if (!font) font = &fonts->opened.items[0];

    if (font->size != size && TTF_SetFontSize(font->face, size) != 0) return NULL;
    font->size = size;
    return font->face;
}

void gz_fonts_release(gz_fonts *fonts) {
    if (!fonts->config) return;
    for (size_t i = 0; i < fonts->opened.count; i++) TTF_CloseFont(fonts->opened.items[i].face);
    GZ_RELEASE(NULL, fonts->opened);
    FcConfigDestroy(fonts->config);
    fonts->config = NULL;
    TTF_Quit();
}
