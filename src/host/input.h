// What the player's hands are doing, as each update sees it.
//
// Events wait in a queue until an update takes them. An update takes at most one press or release
// of each button and leaves the rest to the next, so none is lost or doubled at any frame rate.
#ifndef GZ_HOST_INPUT_H
#define GZ_HOST_INPUT_H

#include "base/memory.h"

/// A key, a mouse or pad button, or one direction of a stick. Zero is none.
typedef uint8_t gz_button;

enum { GZ_BUTTON_LIMIT = UINT8_MAX + 1, GZ_INPUT_TEXT_SIZE = 32 };

typedef enum gz_input_kind {
    GZ_INPUT_BUTTON, ///< `button` is now pushed as far as `x`, from 0 to 1.
    GZ_INPUT_MOUSE,  ///< The pointer is at `x`, `y`.
    GZ_INPUT_WHEEL,  ///< The wheel turned by `x` to the right and `y` away from the player.
    GZ_INPUT_TEXT,   ///< `text` was typed.
    GZ_INPUT_RESIZE, ///< The window is `x` by `y`.
} gz_input_kind;

typedef struct gz_input_event {
    gz_input_kind kind;
    gz_button button;
    double x, y;
    char text[GZ_INPUT_TEXT_SIZE]; ///< UTF-8, ended by a NUL.
} gz_input_event;

/// Empty when zeroed.
typedef struct gz_input {
    GZ_ARRAY(gz_input_event) queue;
    size_t taken; ///< How many of the queue's events updates have had.
    double values[GZ_BUTTON_LIMIT];
    bool changed[GZ_BUTTON_LIMIT]; ///< Went down or up in this update.
    double mouse_x, mouse_y;
} gz_input;

/// @return 0 if no button has that name.
gz_button gz_button_named(const char *name);

/// @return NULL for 0, and past the last button.
const char *gz_button_name(gz_button button);

/// @return false when out of memory.
bool gz_input_queue(const gz_allocator *allocator, gz_input *input, const gz_input_event *event);

/// Forgets the last update's presses and releases.
void gz_input_begin_update(gz_input *input);

/// Applies queued events up to the next that scripts are told of: a press or release, the wheel,
/// text or a resize. @return false when this update has no more.
bool gz_input_next(gz_input *input, gz_input_event *out);

/// A stick or trigger is down when pushed more than half way.
bool gz_input_down(const gz_input *input, gz_button button);

void gz_input_release(const gz_allocator *allocator, gz_input *input);

#endif
