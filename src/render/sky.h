// The look of the sky and the grid, for both back ends. The numbers also go into shader source.
#ifndef GZ_RENDER_SKY_H
#define GZ_RENDER_SKY_H

// The sine of the elevation at which the horizon's colour has about half gone.
#define GZ_SKY_FALLOFF 0.25f
#define GZ_GROUND_FALLOFF 0.045f

// Lines lighten the ground by their strength, and vanish as a window unit comes to span
// 1 / GZ_GRID_FADE of their cell.
#define GZ_GRID_FINE_STRENGTH 0.13f
#define GZ_GRID_COARSE_STRENGTH 0.22f
#define GZ_GRID_FADE 3.0f

#endif
