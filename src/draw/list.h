// The inside of a draw list.
#ifndef GZ_DRAW_LIST_H
#define GZ_DRAW_LIST_H

#include "base/memory.h"
#include "draw/cache.h"
#include "draw/model.h"

/// An instance as it was added.
typedef struct gz_draw_entry {
    gz_draw_instance instance;
    float depth;
    gz_model *model;
} gz_draw_entry;

typedef struct gz_draw_rank {
    uint32_t key, entry;
} gz_draw_rank;

struct gz_draw_list {
    const gz_allocator *allocator;
    gz_draw_frame frame;
    gz_draw_counts counts;

    gz_camera camera;
    gz_frustum frustum;
    gz_frustum terrain_frustum; ///< The same, unless gz_draw_cull_terrain was called.
    gz_vec3 forward;
    double zoom; ///< The window units that a world unit covers, at a depth of 1.

    GZ_ARRAY(gz_draw_entry) entries;
    GZ_ARRAY(gz_overlay_item) overlay;
    GZ_ARRAY(char) text;

    // These grow with `entries`, so that gz_draw_finish needs no memory.
    GZ_ARRAY(gz_draw_rank) ranks;
    GZ_ARRAY(gz_draw_instance) instances;
    GZ_ARRAY(gz_draw_batch) batches;

    gz_model *units[GZ_UNIT_KINDS][GZ_DETAIL_LEVELS][2]; ///< Solid and wire, made when first used.
    gz_cache pieces;
};

/// Works out all that follows from the camera, the backdrop and the frame's size.
void gz_draw_set_view(gz_draw_list *list, const gz_camera *camera, const gz_backdrop *backdrop);

/// Makes room for one more entry.
bool gz_draw_reserve_entry(gz_draw_list *list);

#endif
