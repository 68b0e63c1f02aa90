#define _XOPEN_SOURCE 700

#include "bench.h"

#include <stdlib.h>

float between(double lo, double hi) { return (float)(lo + (hi - lo) * drand48()); }

void random_vector(float *out, int dimensions, double length) {
    double squared;
    do {
        squared = 0;
        for (int i = 0; i < dimensions; i++) {
            out[i] = between(-1, 1);
            squared += out[i] * out[i];
        }
    } while (squared > 1 || squared < 1e-6);
    for (int i = 0; i < dimensions; i++) out[i] = (float)(out[i] * length / sqrt(squared));
}
