"""Drives and watches windows on the X display."""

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
