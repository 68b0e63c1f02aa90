"""Drives and watches windows on the X display."""

import ctypes
import subprocess
import time

PATIENCE = 60  # Seconds. Only a failing test waits so long.


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], check=True, capture_output=True, text=True,
                          timeout=PATIENCE).stdout.strip()


def wait_for(holds, describe):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, describe()
        time.sleep(0.02)


def pixel_of(window, x, y):
    return tuple(subprocess.run(["import", "-silent", "-window", window, "-crop", f"1x1+{x}+{y}",
                                 "-depth", "8", "rgb:-"], check=True, capture_output=True).stdout)


def ask_to_close(window):
    """Sends what a window manager does for the close button."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display, window = ctypes.c_void_p(x11.XOpenDisplay(None)), int(window)
    protocols, delete = (x11.XInternAtom(display, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
    client_message = (ctypes.c_long * 24)(33, 0, 0, 0, window, protocols, 32, delete)
    x11.XSendEvent(display, ctypes.c_ulong(window), 0, ctypes.c_long(0), client_message)
    x11.XCloseDisplay(display)
