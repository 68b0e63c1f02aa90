// A draw list's life, and its overlay.
#include "draw/list.h"

#include <string.h>

gz_status gz_draw_list_create(const gz_allocator *allocator, gz_draw_list **out) {
    gz_draw_list *list = *out = gz_allocate(allocator, sizeof *list);
    if (!list) return GZ_NO_MEMORY;
    list->allocator = allocator;
    list->pieces = (gz_cache){.allocator = allocator, .destroy = gz_model_destroy};
    gz_camera camera = gz_camera_default();
    gz_backdrop backdrop = gz_backdrop_default();
    return gz_draw_begin(list, &camera, camera.viewport.width, camera.viewport.height, &backdrop);
}

void gz_draw_list_destroy(gz_draw_list *list) {
    if (!list) return;
    for (int kind = 0; kind < GZ_UNIT_KINDS; kind++)
        for (int detail = 0; detail < GZ_DETAIL_LEVELS; detail++)
            for (int wire = 0; wire < 2; wire++) gz_model_destroy(list->units[kind][detail][wire]);
    gz_cache_clear(&list->pieces);
    GZ_RELEASE(list->allocator, list->entries);
    GZ_RELEASE(list->allocator, list->overlay);
    GZ_RELEASE(list->allocator, list->text);
    GZ_RELEASE(list->allocator, list->ranks);
    GZ_RELEASE(list->allocator, list->instances);
    GZ_RELEASE(list->allocator, list->batches);
    gz_free(list->allocator, list, sizeof *list);
}

gz_status gz_draw_begin(gz_draw_list *list, const gz_camera *camera, double width, double height,
                        const gz_backdrop *backdrop) {
    if (!gz_in_range(gz_v3(width, height, 0))) return GZ_BAD_NUMBER;
    if (width < 1 || height < 1) return GZ_BAD_SIZE;
    gz_status status = gz_camera_check(camera, NULL);
    if (status != GZ_OK) return status;

    list->entries.count = list->overlay.count = list->text.count = 0;
    list->counts = (gz_draw_counts){0};
    list->frame = (gz_draw_frame){.width = width, .height = height, .viewport = camera->viewport};
    gz_draw_set_view(list, camera, backdrop);
    gz_cache_tick(&list->pieces);
    return GZ_OK;
}

gz_status gz_draw_rect(gz_draw_list *list, gz_rect area, gz_color color) {
    if (!gz_in_range(gz_v3(area.x, area.y, 0)) || !gz_in_range(gz_v3(area.width, area.height, 0)))
        return GZ_BAD_NUMBER;
    gz_overlay_item item = {
        .area = {area.x + gz_min(area.width, 0), area.y + gz_min(area.height, 0), fabs(area.width),
                 fabs(area.height)},
        .style.color = color,
    };
    return GZ_PUSH(list->allocator, list->overlay, item) ? GZ_OK : GZ_NO_MEMORY;
}

gz_status gz_draw_text(gz_draw_list *list, double x, double y, const char *text, size_t length,
                       gz_text_style style) {
    if (!gz_in_range(gz_v3(x, y, style.size)) || isnan(style.wrap_width)) return GZ_BAD_NUMBER;
    if (style.size < 0 || style.size > GZ_MAX_TEXT_SIZE) return GZ_BAD_SIZE;
    if (length == 0) return GZ_OK;
    if (style.size == 0) style.size = GZ_DEFAULT_TEXT_SIZE;

    gz_overlay_item item = {true, {x, y, 0, 0}, style, list->text.count, length};
    if (!GZ_RESERVE(list->allocator, list->text, list->text.count + length) ||
        !GZ_PUSH(list->allocator, list->overlay, item))
        return GZ_NO_MEMORY;
    memcpy(list->text.items + list->text.count, text, length);
    list->text.count += length;
    return GZ_OK;
}

gz_draw_counts gz_draw_list_counts(const gz_draw_list *list) { return list->counts; }
