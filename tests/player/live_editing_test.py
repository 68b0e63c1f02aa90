"""Usage: xvfb-run live_editing_test.py GRAZE. Edits a game's files while graze plays it."""

import os
import subprocess
import sys
import time

from desktop import PATIENCE, ask_to_close, pixel_of, wait_for, xdotool
from tap import NO_LEAK_CHECK, expect, run

GRAZE = sys.argv[1]
HEADLESS = ("--headless", "--on-save", "reload")
WINDOW = ("--renderer", "software")
PAUSED, REFUSED = (3, (176, 58, 72)), (298, (38, 28, 44))  # A row of the window, and its colour.

# `show` prints its values when they differ from the last, and once more after each reload.
PRELUDE = """local graze, game, assets = require "graze", require "graze.game", require "graze.assets"; \
game.config { title = "live", size = { 400, 300 } }; local state, world, last = game.state(), game.world; \
local function show(get) game.on("update", function() \
local line = table.concat({ get() }, " "); if line ~= last then print(line) end; last = line end) end; """
COUNTER = """game.on("start", function() print "start" end); state.loads = (state.loads or 0) + 1
show(function() return "v1", state.loads end)"""


class Game:
    def __init__(self, folder, code, options=HEADLESS, **files):
        self.main, self.output, self.errors, self.seen = folder / "main.lua", folder / "output", folder / "errors", 0
        self.main.write_text(PRELUDE + code)
        for name, text in files.items():
            (folder / f"{name}.lua").write_text(text)
        environment = {**os.environ, "SDL_VIDEODRIVER": "x11", **({} if "--headless" in options else NO_LEAK_CHECK)}
        with self.output.open("w") as output, self.errors.open("w") as errors:
            self.process = subprocess.Popen([GRAZE, "run", folder, *options], stdout=output, stderr=errors,
                                            env=environment)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def edited(self, old, new):
        assert old in self.main.read_text(), old
        return self.main.read_text().replace(old, new)

    def edit(self, old, new):
        self.main.write_text(self.edited(old, new))

    def fresh(self):
        return self.output.read_text().split("\n")[self.seen:-1]

    def prints(self, *want):
        wait_for(lambda: len(self.fresh()) >= len(want), lambda: f"{self.fresh()}: {self.errors.read_text()}")
        expect(tuple(self.fresh()[:len(want)]), want)
        self.seen += len(want)

    def reports(self, text):
        wait_for(lambda: text in self.errors.read_text(), self.errors.read_text)

    def stays_quiet(self):
        time.sleep(0.2)
        expect((self.fresh(), self.errors.read_text()), ([], ""))

    def focus(self):
        self.window = xdotool("search", "--sync", "--onlyvisible", "--name", "^live$")
        xdotool("windowfocus", "--sync", self.window)

    def has_banner(self, banner, wanted=True):
        y, color = banner
        wait_for(lambda: (pixel_of(self.window, 3, y) == color) == wanted, lambda: f"banner at {y}: {not wanted}")


def tuning(folder):
    with Game(folder, """game.kind("player", { shape = graze.sphere(1), speed = 5 })
        game.on("start", function()
          state.score, state.player = 7, game.spawn("player", { position = { 3, 0, 4 } }); game.spawn "player"
        end)
        game.on("reload", function() print "reload" end)
        show(function() return state.score, world:count(), state.player.speed, state.player:xyz() end)""",
              WINDOW) as game:
        game.prints("7 2 5 3.0 0.0 4.0")
        game.edit("speed = 5", "speed = 8")
        game.prints("reload", "7 2 8 3.0 0.0 4.0")
        game.stays_quiet()


def modules(folder):
    code = """local f, g, x = require "one", require "user", dofile(game.folder .. "x.lua")
        show(function() return f(), g(), x end)"""
    with Game(folder, code, one="return function() return 1 end", user='return require "one"', x="return 0") as game:
        game.prints("1 1 0")
        (folder / "one.lua").write_text("return function() return 2 end")
        game.prints("2 2 0")
        game.edit('require "user"', 'require "new"')
        game.reports("module 'new' not found")
        (folder / "new.lua").write_text("return return")
        game.reports("new.lua:1:")
        (folder / "new.lua").write_text("return function() return 3 end")
        game.prints("2 3 0")
        (folder / "x.lua").write_text("return 4")
        game.prints("2 3 4")


def changing_defaults(folder):
    with Game(folder, """game.state { a = {} }
        show(function() return type(state.a), state.b and state.b.c or "none" end)""", WINDOW) as game:
        game.prints("table none")
        game.focus()
        game.edit("a = {}", "a = {}, b = { c = 1 }")
        game.prints("table 1")
        game.edit("a = {}", "a = 5")
        game.prints("number 1")
        game.edit("type(state.a)", "type(state.a))")
        game.has_banner(REFUSED)
        expect(game.errors.read_text().count("main.lua:2:"), 1)
        game.edit("type(state.a))", "state.a")
        game.prints("5 1")
        game.has_banner(REFUSED, False)


def nothing_doubles(folder):
    handler = 'game.on_enter("a", "a", function() state.enters = state.enters + 1 end)'
    with Game(folder, f"""game.state {{ enters = 0, ticks = 0, loads = 0 }}; state.loads = state.loads + 1
        {handler}
        game.every(1, "tick"); game.on("tick", function() state.ticks = state.ticks + 1 end)
        game.on("done", function() print(state.enters .. " " .. state.ticks) end)
        game.on("reload", function()
          print(state.loads)
          if state.loads < 11 then return end
          state.enters, state.ticks = 0, 0
          for _ = 1, 2 do world:add {{ shape = graze.box(1), tags = "a", position = {{ 9 * state.loads, 0, 0 }} }} end
          game.after(5, "done")
        end) print "up" """) as game:
        game.prints("up")
        for loads in range(2, 12):
            game.edit("state", "state")
            game.prints("up", str(loads))
        game.prints("1 5")
        game.edit(handler, "")
        game.prints("up", "12", "0 5")


def by_rename(game, text):
    game.main.with_suffix(".tmp").write_text(text)
    game.main.with_suffix(".tmp").replace(game.main)


def with_the_old_time(game, text):
    old = game.main.stat()
    with game.main.open("r+") as file:
        file.write(text)
        file.flush()
        os.utime(game.main, ns=(old.st_atime_ns, old.st_mtime_ns))


def missing_for_a_while(game, text):
    game.main.unlink()
    time.sleep(0.1)
    game.main.write_text(text)


def empty_for_a_while(game, text):
    game.main.write_text("")
    time.sleep(0.1)
    game.main.write_text(text)


def in_two_halves(game, text):
    with game.main.open("w") as file:
        for line in text.splitlines(keepends=True):  # The first is a script by itself.
            file.write(line)
            file.flush()
            time.sleep(0.1)


def saving(folder, save):
    with Game(folder, COUNTER) as game:
        game.prints("start", "v1 1")
        for version in (2, 3, 4):
            save(game, game.edited(f"v{version - 1}", f"v{version}"))
            game.prints(f"v{version} {version}")
        game.stays_quiet()


def twice_in_a_row(folder):
    with Game(folder, COUNTER) as game:
        game.prints("start", "v1 1")
        for version in range(2, 9, 2):
            game.edit(f"v{version - 1}", f"v{version}")
            game.edit(f"v{version}", f"v{version + 1}")
            wait_for(lambda: f"v{version + 1}" in game.output.read_text(), game.output.read_text)
        expect(game.errors.read_text(), "")


def option(folder, what, *want):
    with Game(folder, COUNTER, (*WINDOW, "--on-save", what)) as game:
        game.prints("start", "v1 1")
        game.focus()
        game.edit("v1", "v2")
        game.prints(*want)
        game.stays_quiet()
        xdotool("key", "F5")
        game.prints("start", "v2 1")


def pausing(folder):
    with Game(folder, "launch()" + COUNTER, WINDOW) as game:
        game.reports("'launch'")
        game.edit("launch()", "")
        game.prints("start", "v1 1")
        game.focus()
        game.edit('"v1"', "run_time()")
        game.reports("'run_time')\nstack traceback:")
        game.has_banner(PAUSED)
        game.edit("run_time()", '"v2"')
        game.prints("v2 3")
        game.has_banner(PAUSED, False)


def models(folder):
    def triangle(height):
        (folder / "a.obj").write_text(f"mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 {height} 0\nusemtl m\nf 1 2 3\n")

    triangle(1)
    with Game(folder, """game.on("start", function()
          state.shape = assets.mesh "a.obj"
          state.placed, state.body = state.shape:at(0, 0, 0), world:add { shape = state.shape, spare = state.shape }
        end)
        show(function()
          local same = assets.mesh "a.obj" == state.shape
          if not same then return last end
          return state.body.shape.height, state.body.spare.height, state.placed.shape.height,
            math.min(#assets.report(state.shape).missing, 1)
        end)""") as game:
        game.prints("1.0 1.0 1.0 1")
        game.edit("same", "cached")
        game.prints("1.0 1.0 1.0 1")
        expect(game.errors.read_text().count("a.mtl"), 1)  # Each load warns of it.
        triangle(2)
        game.prints("2.0 2.0 2.0 1")
        (folder / "a.mtl").write_text("newmtl m\nKd 1 0 0\n")
        game.prints("2.0 2.0 2.0 0")


def pictures(folder):
    def paint(name, color):
        subprocess.run(["convert", "-size", "2x2", f"xc:{color}", folder / name], check=True)

    def shows(channel):
        wait_for(lambda: (color := pixel_of(game.window, 200, 150))[channel] > sum(color) * 0.8, lambda: channel)

    paint("skin.png", "red")
    paint("hills.png", "white")
    (folder / "a.mtl").write_text("newmtl m\nKd 1 1 1\nmap_Kd skin.png\n")
    (folder / "a.obj").write_text("mtllib a.mtl\nv -9 -9 0\nv 9 -9 0\nv 0 9 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n")
    with Game(folder, """game.config { grid = false }; game.kind("hills", { shape = assets.terrain "hills.png" })
        game.on("start", function() state.hills = game.spawn("hills", { position = { 9, 0, 0 } }) end)
        game.on("start", function() world:add { shape = assets.mesh "a.obj" } end)
        show(function() return state.hills.shape:height_at(0, 0) end)""", WINDOW) as game:
        game.prints("50.0")
        game.focus()
        shows(0)
        paint("skin.png", "blue")
        shows(2)
        paint("hills.png", "black")
        game.prints("50.0", "0.0")
        (folder / "hills.png").write_text("not a picture")
        game.reports("hills.png")
        shows(2)


LOOPS = {
    "plain": "while true do end",
    "in pcall": "while true do pcall(function() while true do end end) end",
    "in a coroutine": "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
    "in a message handler": "local function f() while true do end end; while true do xpcall(f, f) end",
    "in __close": "local function f() while true do end end; "
                  "coroutine.wrap(function() local _ <close> = setmetatable({}, { __close = f }); f() end)()",
}


def looping(loop):
    return f'print "loop"; {loop};'


def loops_end_at_a_save(folder):
    """All at once, since each takes a second."""
    games = []
    try:
        for number, loop in enumerate([*LOOPS.values(), None]):
            (folder / str(number)).mkdir()
            games.append((Game(folder / str(number), COUNTER + " --"), loop))
        for game, loop in games:
            game.prints("start", "v1 1")
            game.edit(*(("return ", looping(loop) + "return ") if loop else ("--", looping(LOOPS["in pcall"]))))
        for game, loop in games:
            game.prints("loop")
            game.main.write_text(PRELUDE + COUNTER.replace("v1", "v2"))
        for game, loop in games:
            game.prints("v2 3" if loop else "v2 2")
            game.reports("main.lua:2: interrupted by a save")
    finally:
        for game, _ in games:
            game.__exit__()


def loop_ends_at_a_key(folder):
    with Game(folder, COUNTER + f' game.on("text", function() {looping(LOOPS["in pcall"])} end)', WINDOW) as game:
        game.prints("start", "v1 1")
        game.focus()
        xdotool("key", "a")
        game.prints("loop")
        xdotool("key", "F5")
        game.prints("start", "v1 1")
        xdotool("key", "a")
        game.prints("loop")
        xdotool("key", "Escape")
        game.has_banner(PAUSED)
        xdotool("key", "Escape")
        expect(game.process.wait(PATIENCE), 0)


def like_stock_lua(folder):
    """The functions that were replaced to make loops stoppable are Lua's own when nothing is watched."""
    (folder / "main.lua").write_text("""local function two(...) print(coroutine.yield(...)); return 1, nil end
        local co = coroutine.create(two)
        for _ = 1, 3 do print(coroutine.resume(co, "a", nil)) end
        print(coroutine.close(co), coroutine.resume(coroutine.running()))
        local wrapped = coroutine.wrap(function() print(xpcall(two, error, "b")); error "boom" end)
        for _ = 1, 3 do print(pcall(function() return wrapped(7), 0 end)) end
        print(xpcall(error, string.upper, "c"), pcall(xpcall, print))
        print(pcall(coroutine.wrap(function()
          local _ <close> = setmetatable({}, { __close = function(_, cause) error(cause .. "!", 0) end }); error("d", 0)
        end)))
        print(pcall(coroutine.close, coroutine.running()))""")
    stock, ours = (subprocess.run([GRAZE, "run", folder, "--headless", "--frames", "0", "--on-save", what], check=True,
                                  capture_output=True, text=True).stdout for what in ("nothing", "reload"))
    expect(ours, stock)
    assert "d!" in stock, stock


def closing(folder, loop):
    with Game(folder, f'game.on("update", function() {looping(loop)} end)', WINDOW) as game:
        game.prints("loop")
        game.focus()
        ask_to_close(game.window)
        expect(game.process.wait(PATIENCE), 0)


run([
    ("a new speed, with the score and the bodies as they were", tuning),
    ("modules: edited, missing and broken", modules),
    ("new defaults apply, and a syntax error shows until it is mended", changing_defaults),
    ("handlers and timers are replaced, never doubled", nothing_doubles),
    *((f"a save {save.__name__.replace('_', ' ')}", saving, save)
      for save in (by_rename, with_the_old_time, missing_for_a_while, empty_for_a_while, in_two_halves)),
    ("two saves in a row", twice_in_a_row),
    ("--on-save restart", option, "restart", "start", "v2 1"),
    ("--on-save nothing", option, "nothing"),
    ("an error pauses, at launch or later, until a save", pausing),
    ("a model is read again only when it changes", models),
    ("textures and heightmaps", pictures),
    ("a save ends a loop, wherever it hides", loops_end_at_a_save),
    ("F5 and Escape end a loop", loop_ends_at_a_key),
    ("coroutines and xpcall otherwise work as ever", like_stock_lua),
    ("the window closes in a loop", closing, LOOPS["in a coroutine"]),
    ("the window closes in a pattern match", closing, 'local _ = ("a"):rep(1e4):find((".-"):rep(9) .. "b")'),
])
