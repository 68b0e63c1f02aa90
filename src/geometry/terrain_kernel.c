// Rays and searches down the terrain's pyramid, a patch of sixteen squares at a time.
#include "geometry/terrain.h"

#include "geometry/search_probe.h"
#include "geometry/triangle_ray.h"

/// A patch of `level`, named by the square that it makes up in the level above.
typedef struct place {
    int level;
    uint32_t i, k;
} place;

/// Each half of a patch is two rows of four squares.
typedef struct half_patch {
    gz_wide low, high;
} half_patch;

static const gz_wide column_of_lane = {0, 1, 2, 3, 0, 1, 2, 3};
static const gz_wide row_of_lane = {0, 0, 0, 0, 1, 1, 1, 1};

/// Level -1 is that of a single cell.
GZ_INLINE place child_of(place patch, unsigned square) {
    return (place){patch.level - 1, patch.i * GZ_PATCH_SIDE + square % GZ_PATCH_SIDE,
                   patch.k * GZ_PATCH_SIDE + square / GZ_PATCH_SIDE};
}

GZ_INLINE uint32_t at_most(uint32_t count, uint32_t limit) { return count < limit ? count : limit; }

/// A bit for each square that is not past the edge of the grid.
GZ_INLINE unsigned real_squares(const gz_terrain *terrain, place patch) {
    const gz_terrain_level *level = &terrain->levels[patch.level];
    uint32_t columns = at_most(level->columns - patch.i * GZ_PATCH_SIDE, GZ_PATCH_SIDE);
    uint32_t rows = at_most(level->rows - patch.k * GZ_PATCH_SIDE, GZ_PATCH_SIDE);
    return ((1U << columns) - 1) * 0x1111U & ((1U << rows * GZ_PATCH_SIDE) - 1);
}

GZ_INLINE gz_wide load_two_rows(const float *first, const float *second) {
    gz_quad low, high;
    memcpy(&low, first, sizeof low);
    memcpy(&high, second, sizeof high);
    return gz_wide_join(low, high);
}

GZ_INLINE void load_cells(const gz_terrain_def *def, place patch, half_patch halves[2]) {
    const float *rows[GZ_PATCH_SIDE + 1];
    for (uint32_t row = 0; row <= GZ_PATCH_SIDE; row++) {
        size_t k = at_most(patch.k * GZ_PATCH_SIDE + row, def->rows - 1);
        rows[row] = &def->heights[k * def->columns + (size_t)patch.i * GZ_PATCH_SIDE];
    }
    for (size_t half = 0; half < 2; half++) {
        const float *const *row = &rows[2 * half];
        gz_wide a = load_two_rows(row[0], row[1]), b = load_two_rows(row[0] + 1, row[1] + 1);
        gz_wide c = load_two_rows(row[1], row[2]), d = load_two_rows(row[1] + 1, row[2] + 1);
        halves[half].low = gz_wide_min(gz_wide_min(a, b), gz_wide_min(c, d));
        halves[half].high = gz_wide_max(gz_wide_max(a, b), gz_wide_max(c, d));
    }
}

GZ_INLINE void load_patch(const gz_terrain *terrain, place patch, half_patch halves[2]) {
    if (patch.level == 0) {
        load_cells(&terrain->def, patch, halves);
        return;
    }
    const gz_patch *stored = gz_terrain_patch(terrain, patch.level, patch.i, patch.k);
    for (size_t half = 0; half < 2; half++)
        halves[half] = (half_patch){gz_wide_load(&stored->low[half * GZ_LANES]),
                                    gz_wide_load(&stored->high[half * GZ_LANES])};
}

/// A patch that is being walked.
typedef struct open_patch {
    place at;
    unsigned squares; ///< Those still to visit.
    float distances[GZ_PATCH_SQUARES];
} open_patch;

/// The coarse ray, with x and z measured from the terrain's first corner.
typedef struct patch_ray {
    struct slab {
        float entry, exit; ///< Where the ray starts, moved so as to widen each square by its error.
        float reciprocal;
    } x, y, z;
    float spacing;
    bool falls;
    unsigned flip; ///< A square's number, xor this, counts from the corner that the ray enters by.
} patch_ray;

GZ_INLINE struct slab slab_of(double origin, double speed, double error) {
    // A finite reciprocal keeps NaN away. No coordinate is large enough to overflow with it.
    double reciprocal = copysign(1 / gz_max(fabs(speed), 1e-20), speed);
    double widening = copysign(error, speed);
    return (struct slab){(float)(origin + widening), (float)(origin - widening), (float)reciprocal};
}

GZ_INLINE patch_ray patch_ray_of(const gz_terrain *terrain, const gz_coarse_ray *coarse,
                                 gz_vec3 direction) {
    gz_vec3 corner = terrain->base.bounds.min;
    double error = 2 * coarse->error;
    return (patch_ray){slab_of(coarse->origin.x - corner.x, direction.x, error),
                       slab_of(coarse->origin.y, direction.y, error),
                       slab_of(coarse->origin.z - corner.z, direction.z, error),
                       (float)terrain->def.spacing,
                       signbit(direction.y),
                       (signbit(direction.x) ? 3U : 0) | (signbit(direction.z) ? 12U : 0)};
}

/// Moves bit i to bit (i xor flip).
GZ_INLINE unsigned flip_squares(unsigned squares, unsigned flip) {
    squares = (squares & 0x5555) << (flip & 1) | (squares & 0xaaaa) >> (flip & 1);
    squares = (squares & 0x3333) << (flip & 2) | (squares & 0xcccc) >> (flip & 2);
    squares = (squares & 0x0f0f) << (flip & 4) | (squares & 0xf0f0) >> (flip & 4);
    return (squares & 0x00ff) << (flip & 8) | (squares & 0xff00) >> (flip & 8);
}

typedef struct span {
    gz_wide in, out;
} span;

GZ_INLINE span cross_slab(struct slab slab, gz_wide near, gz_wide far) {
    return (span){(near - slab.entry) * slab.reciprocal, (far - slab.exit) * slab.reciprocal};
}

GZ_INLINE span cross_squares(struct slab slab, gz_wide indices, float side, unsigned backward) {
    return cross_slab(slab, (indices + (float)backward) * side,
                      (indices + (float)(1 - backward)) * side);
}

/// Finds the squares that the ray enters. Their bits are flipped, which puts them in its order.
GZ_INLINE void open_for_ray(const gz_terrain *terrain, const patch_ray *ray, place at, float limit,
                            open_patch *out) {
    half_patch halves[2];
    load_patch(terrain, at, halves);
    float side = ray->spacing * (float)(1 << 2 * at.level);
    gz_wide columns = column_of_lane + (float)(int)(at.i * GZ_PATCH_SIDE);
    gz_wide rows = row_of_lane + (float)(int)(at.k * GZ_PATCH_SIDE);
    span x = cross_squares(ray->x, columns, side, ray->flip & 1);
    x = (span){gz_wide_max(x.in, gz_wide_splat(0)), gz_wide_min(x.out, gz_wide_splat(limit))};

    unsigned squares = 0;
    for (size_t half = 0; half < 2; half++, rows += 2) {
        gz_wide low = halves[half].low, high = halves[half].high;
        span y = cross_slab(ray->y, ray->falls ? high : low, ray->falls ? low : high);
        span z = cross_squares(ray->z, rows, side, ray->flip >> 3);
        gz_wide in = gz_wide_max(gz_wide_max(x.in, z.in), y.in);
        gz_wide end = gz_wide_min(gz_wide_min(x.out, z.out), y.out);
        gz_wide_store(&out->distances[half * GZ_LANES], in);
        squares |= gz_mask_bits(gz_wide_le(in, end)) << half * GZ_LANES;
    }
    out->at = at;
    out->squares = flip_squares(squares & real_squares(terrain, at), ray->flip);
}

GZ_INLINE void cast_at_cell(const gz_terrain *terrain, place cell, gz_triangle_ray *cast) {
    gz_vec3 triangles[2][3];
    uint32_t first = gz_cell_triangles(&terrain->def, cell.i, cell.k, triangles);
    gz_triangle_ray_test(cast, triangles[0], first);
    gz_triangle_ray_test(cast, triangles[1], first + 1);
}

bool GZ_KERNEL(gz_terrain_raycast)(const gz_terrain *terrain, const gz_local_ray *ray,
                                   gz_hit *out) {
    gz_triangle_ray cast;
    gz_triangle_ray_begin(&cast, &terrain->base.shape, ray);
    const gz_coarse_ray coarse = gz_coarse_ray_of(&cast, &terrain->base.shape, ray);
    const patch_ray wide = patch_ray_of(terrain, &coarse, ray->direction);
    float limit = gz_coarse_limit(&coarse, &cast);

    open_patch path[GZ_TERRAIN_LEVELS];
    open_for_ray(terrain, &wide, (place){terrain->top, 0, 0}, limit, &path[0]);
    for (int depth = 0; depth >= 0;) {
        open_patch *patch = &path[depth];
        if (!patch->squares) {
            depth--;
            continue;
        }
        unsigned square = (unsigned)gz_take_lane(&patch->squares) ^ wide.flip;
        if (patch->distances[square] > limit) continue;
        place child = child_of(patch->at, square);
        if (child.level >= 0) {
            open_for_ray(terrain, &wide, child, limit, &path[++depth]);
        } else {
            cast_at_cell(terrain, child, &cast);
            limit = gz_coarse_limit(&coarse, &cast);
        }
    }
    return gz_triangle_ray_end(&cast, ray, out);
}

/// Sets the boxes' ends along one axis of the grid, rounded outward.
GZ_INLINE void set_sides(gz_bvh_node *boxes, int axis, gz_wide indices, float side, double corner) {
    float error = 0x1p-20F * (side - (float)corner);
    gz_wide_store(boxes->bounds[0][axis], indices * side + ((float)corner - error));
    gz_wide_store(boxes->bounds[1][axis], (indices + 1) * side + ((float)corner + error));
}

static void open_for_search(const gz_terrain *terrain, const gz_search_probe *probe, place at,
                            open_patch *out) {
    half_patch halves[2];
    load_patch(terrain, at, halves);
    float side = (float)terrain->def.spacing * (float)(1 << 2 * at.level);
    gz_vec3 corner = terrain->base.bounds.min;
    gz_wide rows = row_of_lane + (float)(at.k * GZ_PATCH_SIDE);
    gz_bvh_node boxes;
    set_sides(&boxes, 0, column_of_lane + (float)(at.i * GZ_PATCH_SIDE), side, corner.x);

    unsigned squares = 0;
    for (size_t half = 0; half < 2; half++, rows += 2) {
        gz_wide_store(boxes.bounds[0][1], halves[half].low);
        gz_wide_store(boxes.bounds[1][1], halves[half].high);
        set_sides(&boxes, 2, rows, side, corner.z);
        gz_wide gaps;
        squares |= gz_probe_search(probe, &boxes, gz_search_limit(probe->search), &gaps)
                   << half * GZ_LANES;
        gz_wide_store(&out->distances[half * GZ_LANES], gaps);
    }
    out->at = at;
    out->squares = squares & real_squares(terrain, at);
}

static bool search_cell(const gz_terrain *terrain, place cell, gz_search *search) {
    gz_vec3 triangles[2][3];
    uint32_t first = gz_cell_triangles(&terrain->def, cell.i, cell.k, triangles);
    return search->visit(search, triangles[0], first) ||
           search->visit(search, triangles[1], first + 1);
}

bool GZ_KERNEL(gz_terrain_search)(const gz_terrain *terrain, gz_search *search) {
    const gz_search_probe probe = gz_search_probe_of(&terrain->base.shape, search);
    open_patch path[GZ_TERRAIN_LEVELS];
    open_for_search(terrain, &probe, (place){terrain->top, 0, 0}, &path[0]);
    for (int depth = 0; depth >= 0;) {
        open_patch *patch = &path[depth];
        int square = patch->squares ? gz_take_nearest(&patch->squares, patch->distances) : -1;
        if (square < 0 || patch->distances[square] > gz_search_limit(search)) {
            depth--;
            continue;
        }
        place child = child_of(patch->at, (unsigned)square);
        if (child.level >= 0)
            open_for_search(terrain, &probe, child, &path[++depth]);
        else if (search_cell(terrain, child, search))
            return true;
    }
    return false;
}
