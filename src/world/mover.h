// One body in the course of one move. The world hears of its new position only at the end.
#ifndef GZ_WORLD_MOVER_H
#define GZ_WORLD_MOVER_H

#include "world/path.h"
#include "world/planes.h"

enum { GZ_MAX_NEIGHBOURS = 24 };

/// The bodies that a mover heeds within a region, so that its casts need not each search the trees.
typedef struct gz_neighbours {
    gz_aabb region; ///< Inside out if there were too many.
    int count;
    uint32_t slots[GZ_MAX_NEIGHBOURS];
    gz_box boxes[GZ_MAX_NEIGHBOURS];
} gz_neighbours;

typedef struct gz_mover {
    gz_world *world;
    gz_walker *walker;
    const gz_filter *filter;
    uint32_t slot;
    uint32_t
        unseen; ///< A body that blocks nothing just now, as it is the cause of the motion; or 0.
    gz_placed placed;
    gz_aabb bounds; ///< From its position.
    gz_vec3 up;
    /// It stops `skin` short of things, but is stopped only by what would come within `margin`,
    /// which is less. So a surface that it is already gliding over, seams and all, never catches
    /// it.
    double skin, margin;
    double progress;       ///< The fraction of the move that is done.
    bool may_pass_through; ///< False while casts have come near nothing that it would pass through.
    bool out_of_memory;
    gz_neighbours neighbours;
} gz_mover;

typedef struct gz_obstacle {
    uint32_t slot;
    double fraction; ///< Of the motion that leaves a skin between them.
    gz_vec3 point, normal;
    uint32_t piece;
} gz_obstacle;

/// The trees must be settled, and the ignores prepared.
void gz_mover_begin(gz_mover *mover, gz_world *world, gz_walker *walker, const gz_filter *filter);

/// Readies it for many casts, most of which will stay within `reach` of where it is.
void gz_mover_look_round(gz_mover *mover, double reach);

/// Visits the bodies that it heeds along a path, and perhaps some others that it heeds.
void gz_mover_search(const gz_mover *mover, gz_path_search *search);

/// Whether the body could pair with the mover and passes its filter.
bool gz_mover_heeds(const gz_mover *mover, uint32_t slot);

/// The first thing to block a motion from `from`, which need not be where the mover is.
bool gz_mover_cast(gz_mover *mover, gz_vec3 from, gz_vec3 motion, gz_obstacle *out);

/// Goes along a line that a cast found free, and notes what it passes through. `share` is the part
/// of the whole move that this uses up.
void gz_mover_travel(gz_mover *mover, gz_vec3 motion, double share);

/// Notes that it touches an obstacle.
void gz_mover_touch(gz_mover *mover, const gz_obstacle *obstacle);

/// Touches an obstacle that has blocked it, and reports that in its footing.
void gz_mover_bump(gz_mover *mover, const gz_obstacle *obstacle, bool is_ground);

/// Moves as far as it can, sliding as a thing without friction does.
void gz_mover_slide(gz_mover *mover, gz_vec3 motion);

/// Leaves any overlap by the shortest way, and sets `margin` to suit the room that it then has.
/// Where it merely lacks its gap, it is left alone unless `motion` will meet something.
void gz_mover_recover(gz_mover *mover, gz_vec3 motion);

/// Lifts it on to a one-way body that has been put into its feet since its last move.
void gz_mover_mount_one_way(gz_mover *mover);

/// Whether it is part of the way through a one-way body, even one that its filter leaves out.
bool gz_mover_is_within_one_way(const gz_mover *mover);

/// Moves as a character does, or slides if the body is not one; then finds its ground.
void gz_mover_walk(gz_mover *mover, gz_vec3 motion);

/// A sensible bound on the surfaces that one straight move can meet.
enum { GZ_MAX_SLIDES = 16 };

#endif
