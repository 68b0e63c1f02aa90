#include "player/pads.h"

// A stick at rest is never quite centred.
#define DEAD_ZONE 0.2

static const struct control {
    const char *name;
    int index;     // An SDL_GameControllerButton, or with a direction an SDL_GameControllerAxis.
    int direction; // Which half of the axis: -1 or 1.
} controls[] = {
    {"pad_a", SDL_CONTROLLER_BUTTON_A, 0},
    {"pad_b", SDL_CONTROLLER_BUTTON_B, 0},
    {"pad_x", SDL_CONTROLLER_BUTTON_X, 0},
    {"pad_y", SDL_CONTROLLER_BUTTON_Y, 0},
    {"pad_back", SDL_CONTROLLER_BUTTON_BACK, 0},
    {"pad_guide", SDL_CONTROLLER_BUTTON_GUIDE, 0},
    {"pad_start", SDL_CONTROLLER_BUTTON_START, 0},
    {"pad_left", SDL_CONTROLLER_BUTTON_DPAD_LEFT, 0},
    {"pad_right", SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 0},
    {"pad_up", SDL_CONTROLLER_BUTTON_DPAD_UP, 0},
    {"pad_down", SDL_CONTROLLER_BUTTON_DPAD_DOWN, 0},
    {"pad_left_shoulder", SDL_CONTROLLER_BUTTON_LEFTSHOULDER, 0},
    {"pad_right_shoulder", SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, 0},
    {"pad_left_stick", SDL_CONTROLLER_BUTTON_LEFTSTICK, 0},
    {"pad_right_stick", SDL_CONTROLLER_BUTTON_RIGHTSTICK, 0},
    {"pad_left_trigger", SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1},
    {"pad_right_trigger", SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1},
    {"pad_left_stick_left", SDL_CONTROLLER_AXIS_LEFTX, -1},
    {"pad_left_stick_right", SDL_CONTROLLER_AXIS_LEFTX, 1},
    {"pad_left_stick_up", SDL_CONTROLLER_AXIS_LEFTY, -1},
    {"pad_left_stick_down", SDL_CONTROLLER_AXIS_LEFTY, 1},
    {"pad_right_stick_left", SDL_CONTROLLER_AXIS_RIGHTX, -1},
    {"pad_right_stick_right", SDL_CONTROLLER_AXIS_RIGHTX, 1},
    {"pad_right_stick_up", SDL_CONTROLLER_AXIS_RIGHTY, -1},
    {"pad_right_stick_down", SDL_CONTROLLER_AXIS_RIGHTY, 1},
};

static double axis_value(const struct control *control, int position) {
    double push = (double)(position * control->direction) / SDL_JOYSTICK_AXIS_MAX;
    return gz_clamp((push - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1);
}

static double current_value(const struct control *control, SDL_GameController *pad) {
    if (!control->direction) return SDL_GameControllerGetButton(pad, control->index);
    return axis_value(control, SDL_GameControllerGetAxis(pad, control->index));
}

// The source's own value comes from its event, since a quick tap is over before we could ask.
static void send(gz_host *host, const struct control *control, SDL_JoystickID source,
                 double value) {
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(i);
        SDL_GameController *pad = SDL_GameControllerFromInstanceID(id);
        if (pad && id != source) value = gz_max(value, current_value(control, pad));
    }
    gz_button button = gz_button_named(control->name);
    gz_host_input(host, &(gz_input_event){.kind = GZ_INPUT_BUTTON, .button = button, .x = value});
}

static void update_control(gz_host *host, const struct control *control, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (control->direction || control->index != event->cbutton.button) break;
        send(host, control, event->cbutton.which, event->cbutton.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (!control->direction || control->index != event->caxis.axis) break;
        send(host, control, event->caxis.which, axis_value(control, event->caxis.value));
        break;
    case SDL_CONTROLLERDEVICEREMOVED: send(host, control, event->cdevice.which, 0); break;
    default: break;
    }
}

void gz_pads_handle(gz_host *host, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) SDL_GameControllerOpen(event->cdevice.which);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
    }
    for (size_t i = 0; i < GZ_COUNT_OF(controls); i++) update_control(host, &controls[i], event);
}
