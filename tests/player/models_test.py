"""Usage: xvfb-run models_test.py GRAZE. Draws model files on both back ends, in games and in the viewer."""

import os
import subprocess
import sys

from desktop import PATIENCE, pixel_of, wait_for, xdotool
from tap import NO_LEAK_CHECK, expect, run

GRAZE = os.path.abspath(sys.argv[1])
SIDE = 200

WALL = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
UVS = "mtllib a.mtl\nusemtl a\nvt 0 0\nvt {0} 0\nvt {0} {0}\nvt 0 {0}\nf 1/1 2/2 3/3 4/4\n"
TEXTURED_WALL = WALL + UVS.format(1)
TEXTURED_FLOOR = "v -30 -1 30\nv 30 -1 30\nv 30 -1 -30\nv -30 -1 -30\n" + UVS.format(90)
QUARTERS = b"P6 2 2 255 " + bytes([255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 0])
GAME = """local game, assets = require "graze.game", require "graze.assets"
game.config { grid = false }
local model = assets.mesh "models/a.obj"
game.on("start", function()
  game.camera.position = { 0, 0, 2.5 }
  game.world:add { shape = model, %s }
end)"""


def graze(folder, *arguments, **environment):
    if "gl" in arguments:
        environment.update(NO_LEAK_CHECK)
    return subprocess.run([GRAZE, *arguments, "--headless"], cwd=folder, env={**os.environ, **environment},
                          capture_output=True, text=True, timeout=PATIENCE)


def shoot(folder, *arguments, **environment):
    result = graze(folder, *arguments, "--frames=0", f"--size={SIDE}x{SIDE}", "--screenshot=shot.png", **environment)
    expect((result.returncode, result.stderr), (0, ""))
    data = subprocess.check_output(["convert", folder / "shot.png", "-depth", "8", "rgb:-"])
    return list(zip(data[0::3], data[1::3], data[2::3]))


def draw(folder, model, material, fields=""):
    """Returns the picture, once both back ends and both CPU paths have agreed on it."""
    models = folder / "game" / "models"
    models.mkdir(parents=True)
    (models / "a.obj").write_text(model)
    (models / "a.mtl").write_text(f"newmtl a\n{material}\n")
    for name in ("a.png", "a.jpg"):
        subprocess.run(["convert", "ppm:-", "-scale", "62x50!", models / name], input=QUARTERS, check=True)
    (folder / "game" / "main.lua").write_text(GAME % fields)
    ours, theirs = (shoot(folder, "run", "game", "--renderer", name) for name in ("software", "gl"))
    differing = sum(max(abs(a - b) for a, b in zip(*pair)) > 6 for pair in zip(ours, theirs))
    assert differing <= SIDE * SIDE * 0.001, f"{differing} pixels differ"
    assert shoot(folder, "run", "game", GRAZE_CPU="baseline") == ours
    return ours


def channels(pixel):
    return "".join(name for name, level in zip("rgb", pixel) if level > 70)


def corners(folder, want, *scene):
    picture = draw(folder, *scene)
    expect(" ".join(channels(picture[y * SIDE + x]) for y in (20, 180) for x in (20, 180)), want)


def saved_look(folder):
    copies = """rotation = { 0, 0, 0.2, 1 } }
  game.world:add { shape = model:scaled { -0.3, 0.4, 2 }, position = { 0, 0, 1 }"""
    picture = draw(folder, TEXTURED_WALL, "map_Kd a.png\nKd 1 0.5 1", copies)
    home, script = {"XDG_DATA_HOME": str(folder / "data")}, folder / "game" / "main.lua"
    script.write_text(GAME % copies + ' game.on("start", function() assert(game.save "a") end)')
    shoot(folder, "run", "game", **home)
    script.write_text("""local game = require "graze.game"
game.config { grid = false, title = "Renamed" }
game.on("start", function() assert(game.load "a") end)""")
    assert shoot(folder, "run", "game", **home) == picture


def distant_texture(folder):
    picture = draw(folder, TEXTURED_FLOOR, "map_Kd a.png")
    def spread(y):
        reds = [pixel[0] for pixel in picture[y * SIDE:(y + 1) * SIDE]]
        return max(reds) - min(reds)
    assert spread(SIDE - 1) > 150 and spread(SIDE // 2 + 10) < 10, (spread(SIDE - 1), spread(SIDE // 2 + 10))


def smooth_normals(folder):
    picture = draw(folder, WALL + "vn 0 -1 1\nvn 0 1 1\nf 1//1 2//1 3//2 4//2\n", "", 'color = "white"')
    column = [picture[y * SIDE + SIDE // 2][0] for y in range(20, 181, 40)]
    assert all(above > below + 5 for above, below in zip(column, column[1:])), column


def viewer_frames(folder, size):
    (folder / "a.obj").write_text(f"v 0 0 0 1 0 0\nv {size} 0 0 1 0 0\nv 0 {size} 0 1 0 0\nf 1 2 3\n")
    share = sum(channels(pixel) == "r" for pixel in shoot(folder, "view", "a.obj")) / SIDE**2
    assert 0.03 < share < 0.3, share


def viewer_shows_heightmap(folder):
    subprocess.run(["convert", "-size", "65x65", "gradient:black-gray10", folder / "a.PNG"], check=True)
    share = sum(g > r + 10 and g > b + 10 for r, g, b in shoot(folder, "view", "a.PNG")) / SIDE**2
    assert share > 0.1, share


def viewer_refuses(folder, arguments, status, complaint):
    (folder / "a.obj").write_text(WALL + "l 1 2\n")
    result = graze(folder, "view", *arguments)
    expect(result.returncode, status)
    assert complaint in result.stderr, result.stderr


def viewer_in_a_window(folder):
    (folder / "wall.obj").write_text(WALL.replace(" 0\n", " 0 1 0 0\n") + "f 1 2 3 4\n")
    with subprocess.Popen([GRAZE, "view", folder / "wall.obj", "--size=800x600"],
                          env={**os.environ, **NO_LEAK_CHECK, "SDL_VIDEODRIVER": "x11"}) as viewer:
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--name", "^wall.obj$")
            def shows(x, y, want):
                wait_for(lambda: channels(pixel_of(window, x, y)) == want, lambda: pixel_of(window, x, y))
            xdotool("windowfocus", "--sync", window, "mousemove", "--window", window, 5, 300, "key", "b", "s", "o")
            shows(340, 230, "r")
            xdotool("mousemove", "--window", window, 340, 230)
            shows(340, 230, "rg")  # The triangle under the mouse.
            shows(460, 370, "r")
            xdotool("click", "--repeat", 12, "--delay", 1, 5)
            shows(460, 370, "")
            xdotool("key", "f")
            shows(460, 370, "r")
            xdotool("key", "Escape")
            expect(viewer.wait(PATIENCE), 0)
        finally:
            viewer.kill()


run([
    ("a PNG texture is the right way up", corners, "r g b rg", TEXTURED_WALL, "Kd 0 0 0\nmap_Kd a.png"),
    ("a JPEG texture is too", corners, "r g b rg", TEXTURED_WALL, "map_Kd a.jpg"),
    ("a body's colour tints", corners, " g  g", TEXTURED_WALL, "map_Kd a.png", 'color = "#00ff00e0"'),
    ("a mirrored copy keeps it", corners, "g r rg b", TEXTURED_WALL, "map_Kd a.png", "shape = model:scaled(-1, 1, 2)"),
    ("a material's colour", corners, "rb rb rb rb", TEXTURED_WALL, "Kd 1 0 1"),
    ("vertex colours", corners, "b b r r", "v -1 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 1 1 0 0 0 1\nv -1 1 0 0 0 1\n"
     "f 1 2 3 4\n", ""),
    ("a clipped, repeating texture blurs in the distance", distant_texture),
    ("normals are smooth", smooth_normals),
    *((f"the viewer frames a model {size} across", viewer_frames, size) for size in (0.001, 50000)),
    ("the viewer shows a heightmap", viewer_shows_heightmap),
    ("the viewer needs a file", viewer_refuses, [], 2, "one FILE"),
    ("a loaded game looks as it did", saved_look),
    ("the viewer needs one that is there", viewer_refuses, ["b.obj"], 2, "'b.obj': No such file"),
    ("the viewer says why it cannot load one", viewer_refuses, ["a.obj"], 1, "'a.obj': it has no triangles"),
    ("the viewer picks, zooms, frames and closes", viewer_in_a_window),
])
