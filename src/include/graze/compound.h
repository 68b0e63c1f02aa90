/// @file
/// Compounds: one shape made of several, whose hits and contacts say which was met.
#ifndef GRAZE_COMPOUND_H
#define GRAZE_COMPOUND_H

#include <graze/shape.h>

#define GZ_MAX_PIECES 65536
#define GZ_MAX_NESTING 16    ///< A compound that holds no other counts as 1.
#define GZ_MAX_PART_NAME 255 ///< In bytes.

typedef struct gz_part {
    const char *name; ///< Or NULL.
    const gz_shape *shape;
    gz_pose pose;
} gz_part;

/// A part that is not a compound, or a piece of one that is.
typedef struct gz_piece {
    gz_placed placed; ///< In the frame of the outermost compound.
    const char *name; ///< The innermost that there is, or NULL.
    uint32_t part;    ///< Which part of the outermost compound it is, or is in.
} gz_piece;

/// Copies the names, and takes a reference to each shape.
/// @return GZ_OK; GZ_EMPTY; GZ_TOO_MANY past GZ_MAX_PIECES or GZ_MAX_NESTING; GZ_NO_MEANING for a
///         plane; GZ_BAD_ARGUMENT for a null shape or a long name; GZ_BAD_NUMBER; or GZ_NO_MEMORY.
GZ_API gz_status gz_compound_create(const gz_allocator *allocator, const gz_part *parts,
                                    size_t count, gz_shape **out);

/// Each points `*out` at an array that lasts as long as the shape, and returns its length, which is
/// 0 for any other kind.
GZ_API size_t gz_compound_parts(const gz_shape *shape, const gz_part **out);
GZ_API size_t gz_compound_pieces(const gz_shape *shape, const gz_piece **out);

#endif
