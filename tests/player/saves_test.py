"""Usage: saves_test.py GRAZE. Checks which games share their saves."""

import os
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


run([
    ("a new title keeps the saves", shares, ("a", 'title = "One"'), ("a", 'title = "Two"'), True),
    ("games with one folder name have their own", shares, ("a/game", ""), ("b/game", ""), False),
    ("an identity keeps them through a move", shares, ("a", 'identity = "../x"'), ("b", 'identity = "../x"'), True),
])
