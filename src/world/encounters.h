// Pairs that touch by way of movement: a body and what blocked it, carried it or lay on its path.
// One counts at the next step, and from then on for as long as the two stay close.
#ifndef GZ_WORLD_ENCOUNTERS_H
#define GZ_WORLD_ENCOUNTERS_H

#include "base/memory.h"

#include <graze/events.h>

typedef enum gz_encounter_state {
    GZ_CLOSE,     ///< They were close at the last step.
    GZ_SUSPECTED, ///< A sweep could not tell whether they overlap.
    GZ_LATELY_MET,
    GZ_MET, ///< Since the last step.
} gz_encounter_state;

typedef struct gz_encounter {
    gz_body bodies[2]; ///< The lower id first.
    uint32_t next[2];  ///< Links the encounters of each body: an index plus 1, or 0.
    gz_impact impact;  ///< The first since the last step,
    uint64_t order;    ///< and its place among all others.
    double reach;      ///< The widest gap that is close.
    gz_encounter_state state;
    bool counts;  ///< They touch, and no candidate pair says so.
    bool counted; ///< It is in the count of pairs.
} gz_encounter;

/// Empty when zeroed.
typedef struct gz_encounters {
    GZ_ARRAY(gz_encounter) list;
    GZ_ARRAY(uint32_t) first; ///< By slot, linked as `next` is.
    uint64_t last_order;
} gz_encounters;

/// The same impact, from the other body's side.
static inline gz_impact gz_impact_reversed(gz_impact impact) {
    return (gz_impact){impact.point,
                       gz_negate(impact.normal),
                       impact.fraction,
                       {impact.pieces[1], impact.pieces[0]}};
}

/// Notes that two bodies met or, with no `impact`, that they may touch. False when out of memory.
bool gz_note_encounter(gz_world *world, uint32_t mover, uint32_t other, const gz_impact *impact,
                       double reach);

/// Makes room for `count` in all, among slots below `slot_count`. False when out of memory.
bool gz_encounters_reserve(const gz_allocator *allocator, gz_encounters *encounters, size_t count,
                           size_t slot_count);

/// Adds one for which there is room.
void gz_append_encounter(gz_encounters *encounters, const gz_encounter *encounter);

void gz_encounters_clear(gz_encounters *encounters);

/// NULL if the two have none.
gz_encounter *gz_find_encounter(const gz_encounters *encounters, gz_body a, gz_body b);

/// A body's first encounter if `last` is NULL, or else the one after it; NULL at the end.
gz_encounter *gz_next_encounter(const gz_encounters *encounters, uint32_t slot,
                                const gz_encounter *last);

/// Whether the two count as touching between steps: they met since the last, or in it, or are
/// close. The ignores must have been prepared.
bool gz_encounter_is_current(gz_world *world, const gz_encounter *encounter);

/// A step logs each as ended before it tests its candidates, and those that hold as begun after. So
/// a pair that passes from one keeping to the other never seems to part. False when out of memory.
bool gz_end_encounters(gz_world *world);
bool gz_begin_encounters(gz_world *world);

/// The last thing that a step does.
void gz_age_encounters(gz_encounters *encounters);

void gz_encounters_release(const gz_allocator *allocator, gz_encounters *encounters);

#endif
