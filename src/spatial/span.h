// A box in one wide float: the minima, then the negated maxima, so that one gz_wide_min unites two.
// Each half has a fourth lane to spare.
#ifndef GZ_SPATIAL_SPAN_H
#define GZ_SPATIAL_SPAN_H

#include "spatial/bvh.h"

typedef gz_wide gz_span;

GZ_INLINE gz_span gz_span_empty(void) { return gz_wide_splat(INFINITY); }

GZ_INLINE gz_span gz_span_of(const gz_box *box, float fourth) {
    return gz_wide_join((gz_quad){box->min[0], box->min[1], box->min[2], fourth},
                        -(gz_quad){box->max[0], box->max[1], box->max[2], fourth});
}

GZ_INLINE gz_box gz_span_box(gz_span s) {
    return (gz_box){{s[0], s[1], s[2]}, {-s[4], -s[5], -s[6]}};
}

GZ_INLINE gz_quad gz_span_twice_centre(gz_span s) { return gz_wide_low(s) - gz_wide_high(s); }

GZ_INLINE gz_quad gz_span_size(gz_span s) { return -(gz_wide_low(s) + gz_wide_high(s)); }

/// Half the surface, which is as good as the whole for comparing.
GZ_INLINE float gz_span_area(gz_span s) {
    gz_quad size = gz_span_size(s);
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

#endif
