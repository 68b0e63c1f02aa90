// A tight oriented box round a set of points.
#ifndef GZ_GEOMETRY_FIT_H
#define GZ_GEOMETRY_FIT_H

#include "geometry/enclose.h"

gz_oriented_box gz_fit_box(gz_points points);

#endif
