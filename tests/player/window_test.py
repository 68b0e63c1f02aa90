"""Usage: xvfb-run window_test.py GRAZE. Plays echo.lua in a real window, with real keys and clicks."""

import os
import subprocess
import sys
from pathlib import Path

from desktop import PATIENCE, pixel_of, wait_for, xdotool
from tap import NO_LEAK_CHECK, expect, run

os.environ.update(NO_LEAK_CHECK)

GRAZE = sys.argv[1]
ECHO = Path(__file__).with_name("echo.lua")


class Game:
    def __init__(self, folder, *options, **environment):
        self.output, self.errors, self.seen = folder / "output", folder / "errors", 0
        with self.output.open("w") as output, self.errors.open("w") as errors:
            self.process = subprocess.Popen([GRAZE, "run", ECHO, *options], stdout=output, stderr=errors,
                                            env={**os.environ, "SDL_VIDEODRIVER": "x11", **environment})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def focus(self):
        self.prints("start")
        self.window = xdotool("search", "--sync", "--onlyvisible", "--name", "^graze echo$")
        xdotool("windowfocus", "--sync", self.window)
        self.shows(200, 150, is_green)

    def click(self, x, y, button=1):
        xdotool("mousemove", "--window", self.window, x, y, "click", button)

    def prints(self, *want):
        """Waits for the next lines, which must be these."""
        def fresh():
            return self.output.read_text().replace("\t", " ").split("\n")[self.seen:-1]
        wait_for(lambda: len(fresh()) >= len(want), lambda: f"{fresh()}, not {want}: {self.errors.read_text()}")
        expect(tuple(fresh()[:len(want)]), want)
        self.seen += len(want)

    def shows(self, x, y, looks_right):
        def pixel():
            return pixel_of(self.window, x, y)
        wait_for(lambda: looks_right(*pixel()), lambda: f"the pixel at {x}, {y} is {pixel()}")

    def ends_with(self, status):
        expect(self.process.wait(PATIENCE), status)


def is_green(r, g, b):
    return g > 100 and r + b < 60


def is_red(r, g, b):
    return r > 100 and g + b < 60


def is_banner(r, g, b):
    return (r, g, b) == (176, 58, 72)


def keys_and_clicks(folder, renderer):
    with Game(folder, "--renderer", renderer) as game:
        game.focus()
        xdotool("key", "--delay", 0, "a", "Left")
        game.prints("press a", "text a", "release a", "press left", "release left")
        game.click(20, 30, button=4)
        game.prints("wheel 0 1")
        game.click(20, 30)
        game.prints("press mouse_left", "miss 20 30", "release mouse_left")

        xdotool("windowsize", game.window, 600, 400)
        game.prints("resize 600 400")
        game.shows(300, 200, is_green)
        game.click(335, 200)
        game.prints("press mouse_left", "hit 335 200", "release mouse_left")
        game.shows(300, 200, is_red)
        game.shows(397, 200, lambda *color: color == (0, 0, 255))

        xdotool("key", "F5")
        game.prints("start")
        game.shows(300, 200, is_green)
        xdotool("key", "q")
        game.ends_with(7)
        expect(game.errors.read_text(), "")


def error_screen(folder, renderer):
    with Game(folder, "--renderer", renderer) as game:
        game.focus()
        xdotool("key", "e")
        game.shows(3, 3, is_banner)
        assert "echo.lua:27: asked for\nstack traceback:" in game.errors.read_text(), game.errors.read_text()
        xdotool("key", "Escape")
        game.ends_with(0)


def losing_focus(folder):
    with Game(folder, "--renderer", "software") as game:
        game.focus()
        xdotool("keydown", "Up")
        try:
            game.prints("press up")
            xdotool("windowunmap", game.window)
            game.prints("release up")
        finally:
            xdotool("keyup", "Up")


def no_opengl(folder):
    with Game(folder, MESA_GL_VERSION_OVERRIDE="2.1") as game:
        game.focus()
        assert "drawing in software" in game.errors.read_text()


def exact_frames(folder):
    (folder / "main.lua").write_text("""local game = require "graze.game"
        game.config { rate = 1000, size = { 64, 64 } }
        game.on("update", function() print(game.frame) end)""")
    result = subprocess.run([GRAZE, "run", folder, "--frames", "50", "--screenshot", folder / "last.png"],
                            check=True, capture_output=True, text=True, timeout=PATIENCE)
    expect(result.stdout.split(), [str(frame) for frame in range(1, 51)])
    expect((folder / "last.png").read_bytes()[:4], b"\x89PNG")


def replay_of_a_window(folder):
    with Game(folder, "--renderer", "gl", "--record", folder / "run") as game:
        game.focus()
        xdotool("windowsize", game.window, 600, 400)
        game.prints("resize 600 400")
        game.click(335, 200)
        game.prints("press mouse_left", "hit 335 200", "release mouse_left")
        xdotool("key", "e")
        game.shows(3, 3, is_banner)
        xdotool("key", "F5")
        game.shows(300, 200, is_green)
        xdotool("key", "q")
        game.ends_with(7)
    for options in ["--headless"], ["--renderer", "software"]:
        again = subprocess.run([GRAZE, "run", ECHO, "--replay", folder / "run", *options], capture_output=True,
                               text=True, timeout=PATIENCE)
        expect((again.returncode, again.stdout), (7, game.output.read_text()))


def shown_tests(folder):
    (folder / "tests").mkdir()
    (folder / "main.lua").write_text(ECHO.read_text())
    (folder / "tests/a.lua").write_text('require "graze.test"("long", function(t) t:start():step(1e6) end)')
    with subprocess.Popen([GRAZE, "test", folder, "--show"], stdout=subprocess.PIPE, text=True) as process:
        try:
            xdotool("windowfocus", "--sync", xdotool("search", "--sync", "--onlyvisible", "--name", "^graze echo$"))
            xdotool("key", "Escape")
            expect((process.wait(PATIENCE), process.stdout.readlines()[-1][:9]), (1, "Bail out!"))
        finally:
            process.kill()


run([
    ("a run in a window replays without one, and in another", replay_of_a_window),
    ("--show plays a test in a window, until Escape", shown_tests),
    *((f"keys, clicks, a resize and a restart: {name}", keys_and_clicks, name) for name in ("gl", "software")),
    *((f"an error shows until the window is closed: {name}", error_screen, name) for name in ("gl", "software")),
    ("keys are released when the window loses focus", losing_focus),
    ("software stands in for OpenGL", no_opengl),
    ("--frames counts updates, not frames drawn", exact_frames),
])
