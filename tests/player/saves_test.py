"""Usage: saves_test.py GRAZE. Checks which games share their saves, and that a save survives a failed one."""

import os
import resource
import signal
import subprocess
import sys

from desktop import PATIENCE
from tap import expect, run

GRAZE = os.path.abspath(sys.argv[1])
GAME = """local game = require "graze.game"
game.config { %s }
game.on("start", function() print(game.has_save "a"); assert(game.save "a") end)"""


def finds_save(folder, place, config):
    game = folder / place
    game.mkdir(parents=True, exist_ok=True)
    (game / "main.lua").write_text(GAME % config)
    return subprocess.check_output([GRAZE, "run", game, "--headless", "--frames=1"], text=True, timeout=PATIENCE,
                                   env={**os.environ, "XDG_DATA_HOME": str(folder / "data")}) == "true\n"


def shares(folder, first, second, want):
    expect((finds_save(folder, *first), finds_save(folder, *second)), (False, want))


GROWING = """local game = require "graze.game"
local state = game.state { text = "" }
game.on("update", function()
  game.load "a"
  print(#state.text)
  state.text = state.text .. ("x"):rep(10000)
  game.save "a"
end)"""


def keeps_the_old_save(folder, on_overflow, status):
    """A limit on file size fails the second save part of the way, with an error or by killing the game."""
    def limit():
        signal.signal(signal.SIGXFSZ, on_overflow)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (15000, 15000))

    def play(before=None):
        return subprocess.run([GRAZE, "run", folder / "main.lua", "--headless", "--frames=1"], text=True,
                              capture_output=True, timeout=PATIENCE, preexec_fn=before, check=False,
                              env={**os.environ, "XDG_DATA_HOME": str(folder / "data")})

    (folder / "main.lua").write_text(GROWING)
    expect(play().stdout, "0\n")
    expect(play(limit).returncode, status)
    expect(play().stdout, "10000\n")
    expect(play().stdout, "20000\n")


run([
    ("a save that runs out of room leaves the old one", keeps_the_old_save, signal.SIG_IGN, 0),
    ("a kill in mid-save leaves the old one", keeps_the_old_save, signal.SIG_DFL, -signal.SIGXFSZ),
    ("a new title keeps the saves", shares, ("a", 'title = "One"'), ("a", 'title = "Two"'), True),
    ("games with one folder name have their own", shares, ("a/game", ""), ("b/game", ""), False),
    ("an identity keeps them through a move", shares, ("a", 'identity = "../x"'), ("b", 'identity = "../x"'), True),
])
