// Sorts a list's entries into batches.
#include "draw/list.h"

#include <string.h>

#define BLENDED_BIT 0x80000000U
#define NO_BATCH UINT32_MAX

bool gz_draw_reserve_entry(gz_draw_list *list) {
    size_t total = list->entries.count + 1;
    return GZ_RESERVE(list->allocator, list->entries, total) &&
           GZ_RESERVE(list->allocator, list->ranks, 2 * total) &&
           GZ_RESERVE(list->allocator, list->instances, total) &&
           GZ_RESERVE(list->allocator, list->batches, total);
}

/// Opaque entries come first, near to far; then blended ones, far to near.
static uint32_t key_of(const gz_draw_entry *entry) {
    float depth = entry->depth > 0 ? entry->depth : 0; // Such floats sort as their bits do.
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    bool blended = entry->instance.color.a < 255 || entry->model->mesh.primitive == GZ_LINES;
    return blended ? ~bits : bits;
}

/// A stable radix sort. Its four passes leave the result where it began.
static void sort_ranks(gz_draw_rank *ranks, gz_draw_rank *spare, size_t count) {
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) starts[(ranks[i].key >> shift & 255) + 1]++;
        for (int digit = 1; digit < 256; digit++) starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++) spare[starts[ranks[i].key >> shift & 255]++] = ranks[i];
        gz_draw_rank *sorted = spare;
        spare = ranks;
        ranks = sorted;
    }
}

static gz_draw_entry *ranked_entry(const gz_draw_list *list, size_t rank) {
    return &list->entries.items[list->ranks.items[rank].entry];
}

/// One batch for each mesh, in the order of their nearest instances.
static void batch_opaque(gz_draw_list *list, size_t count) {
    gz_draw_batch *batches = list->batches.items;
    for (size_t i = 0; i < count; i++) {
        gz_model *model = ranked_entry(list, i)->model;
        if (model->batch == NO_BATCH) {
            model->batch = (uint32_t)list->batches.count++;
            batches[model->batch] = (gz_draw_batch){.mesh = &model->mesh};
        }
        batches[model->batch].instance_count++;
    }
    uint32_t first = 0;
    for (size_t i = 0; i < list->batches.count; i++) {
        batches[i].first_instance = first;
        first += batches[i].instance_count;
        batches[i].instance_count = 0;
    }
    for (size_t i = 0; i < count; i++) {
        const gz_draw_entry *entry = ranked_entry(list, i);
        gz_draw_batch *batch = &batches[entry->model->batch];
        list->instances.items[batch->first_instance + batch->instance_count++] = entry->instance;
    }
}

/// Order matters here, so only neighbours share a batch.
static void batch_blended(gz_draw_list *list, size_t first) {
    gz_draw_batch *batch = NULL;
    for (size_t i = first; i < list->entries.count; i++) {
        const gz_draw_entry *entry = ranked_entry(list, i);
        if (!batch || batch->mesh != &entry->model->mesh) {
            batch = &list->batches.items[list->batches.count++];
            *batch = (gz_draw_batch){&entry->model->mesh, (uint32_t)i, 0};
        }
        batch->instance_count++;
        list->instances.items[i] = entry->instance;
    }
}

const gz_draw_frame *gz_draw_finish(gz_draw_list *list) {
    size_t count = list->entries.count, opaque_count = 0;
    for (size_t i = 0; i < count; i++) {
        list->ranks.items[i] = (gz_draw_rank){key_of(&list->entries.items[i]), (uint32_t)i};
        list->entries.items[i].model->batch = NO_BATCH;
        opaque_count += list->ranks.items[i].key < BLENDED_BIT;
    }
    if (count > 0) sort_ranks(list->ranks.items, list->ranks.items + count, count);

    gz_draw_frame *frame = &list->frame;
    list->batches.count = 0;
    batch_opaque(list, opaque_count);
    frame->opaque_batch_count = list->batches.count;
    batch_blended(list, opaque_count);

    frame->instances = list->instances.items;
    frame->instance_count = count;
    frame->batches = list->batches.items;
    frame->batch_count = list->batches.count;
    frame->overlay = list->overlay.items;
    frame->overlay_count = list->overlay.count;
    frame->text = list->text.items;
    return frame;
}
