local test = require "graze.test"

local SIZE = { 800, 600 }

---@param scene graze.Scene
---@param label string
---@return integer # the number that follows it on the screen
local function shown(scene, label)
  return math.tointeger(scene:text():match(label .. " (%d+)")) or -1
end

test("a click selects one object, a drag many, and a click on the sky none", function(t)
  local scene = t:start { size = SIZE }
  scene:step()
  local ground = assert(scene.world:pick(scene.camera, 400, 500))
  local prop = assert(scene.world:nearest(ground.point, "prop"))
  local x, y = scene.camera:project(prop.position)
  scene:click(assert(x), assert(y))
  scene:step(2)
  t:equal(scene.state.selected, { prop })
  t:equal(prop.color, "orange")
  scene:drag(600, 500, 200, 300)
  scene:step(3)
  t:greater(shown(scene, "Selected"), 50)
  scene:click(400, 1)
  scene:step(2)
  t:equal(shown(scene, "Selected"), 0)
  t:not_equal(prop.color, "orange")
end)

test("the tile under the mouse is named, and a digit sets the depth", function(t)
  local scene = t:start { size = SIZE }
  scene:move_mouse(410, 400)
  scene:press "1"
  scene:step()
  t:equal((shown(scene, "Tile") - 1) % 128 + 1, 65, "just right of the middle of 128 columns")
  t:equal(shown(scene, "Depth"), 1)
end)

test("a frozen frustum goes on culling while the camera turns away", function(t)
  local scene = t:start { size = SIZE }
  scene:step()
  local drawn = shown(scene, "Drawn")
  t:near(drawn, 2000, 1500)
  t:equal(drawn + shown(scene, "Culled"), 4001)
  scene:press "f"
  scene:hold "left"
  scene:step(180)
  t:equal(shown(scene, "Drawn"), drawn)
  scene:press "f"
  scene:step()
  t:less(shown(scene, "Drawn"), 10)
end)

test("a frozen frustum culls the terrain's nodes too", function(t)
  local scene = t:start { size = SIZE }
  local function fly(key, updates)
    scene:hold(key)
    scene:step(updates)
    scene:release(key)
    return { shown(scene, "nodes drawn"), shown(scene, "culled") }
  end
  local before = fly("left", 50)
  t:greater(before[1], 0)
  t:greater(before[2], 0)
  scene:press "f"
  fly("right", 50)
  t:equal(fly("s", 240), before)
  scene:press "f"
  t:equal(fly("s", 1), { 16, 0 })
end)
