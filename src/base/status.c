#include <graze/base.h>

const char *gz_status_text(gz_status status) {
    switch (status) {
    case GZ_OK: return "ok";
    case GZ_MISS: return "nothing found";
    case GZ_NO_MEMORY: return "not enough memory";
    case GZ_BAD_ARGUMENT: return "a value is out of range";
    case GZ_BAD_NUMBER: return "a number is NaN, infinite or beyond 1e15";
    case GZ_BAD_SIZE: return "a size is negative or too small";
    case GZ_ZERO_DIRECTION: return "a direction has zero length";
    case GZ_BAD_INDEX: return "an index is out of range";
    case GZ_EMPTY: return "there are no points or triangles";
    case GZ_TOO_MANY: return "a count is past its limit";
    case GZ_NO_MEANING: return "the question has no meaning for these shapes";
    case GZ_STALE_HANDLE: return "it has been removed";
    case GZ_BAD_TAGS: return "tags are words with spaces between; only filters use | and ~";
    case GZ_UNKNOWN_TAG: return "the world did not declare this tag";
    case GZ_DAMAGED: return "the data is damaged";
    case GZ_TOO_NEW: return "the data comes from a newer version of graze";
    }
    return "unknown status";
}

const char *gz_version(void) { return GZ_VERSION; }
