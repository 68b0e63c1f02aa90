-- Hills with thousands of trees and rocks: picking, selection by dragging, the terrain's quadtree and culling.
local graze, game = require "graze", require "graze.game"
local input, camera, world, vec3 = game.input, game.camera, game.world, graze.vec3

game.config { title = "Terrain", grid = false }

local DEEPEST, SPEED = 6, 40
local HELP = "WASD, Q, E: fly    Arrows, right drag: look    Click, drag: select    0-6: depth    F: freeze frustum"

local hills = graze.terrain { columns = 129, rows = 129, spacing = 2, heights = function(x, z)
  return 9 * math.sin(x / 23) * math.cos(z / 29) + 3 * math.sin(x / 9 + z / 13) + math.cos(z / 5 - x / 17)
end }

game.kind("ground", { shape = hills, static = true, color = "#7fa868" })
game.kind("tree", { shape = graze.capsule(0.6, 3.2), tags = "prop", static = true, color = "#2f7d5b" })
game.kind("rock", { shape = graze.box(1.4, 1.1, 1.2), tags = "prop", static = true, color = "#b9b2a6" })

local state = game.state { yaw = 0, pitch = -0.42, depth = 3, selected = {}, mouse = { 0, 0 } }

game.on("start", function()
  camera.position = vec3(0, 48, 125)
  game.spawn "ground"
  for i = 1, 4000 do
    local x, z = math.random() * 250 - 125, math.random() * 250 - 125
    local position = { x, hills:height_at(x, z) + 0.4, z }
    game.spawn(i % 4 == 0 and "rock" or "tree", { position = position, rotation = graze.euler(0, i, 0) })
  end
end)

game.on("update", function(dt)
  local x, y = input.mouse()
  local drag = input.down "mouse_right" and not input.pressed "mouse_right" and 0.004 or 0
  state.yaw = state.yaw + input.axis("right", "left") * dt - (x - state.mouse[1]) * drag
  state.pitch = math.max(-1.5, math.min(state.pitch + input.axis("down", "up") * dt - (y - state.mouse[2]) * drag, 1.5))
  state.mouse = { x, y }
  local facing = graze.euler(state.pitch, state.yaw, 0)
  local heading = vec3(input.axis("a", "d"), input.axis("q", "e"), input.axis("w", "s"))
  camera.position = camera.position + facing * heading * SPEED * dt
  camera.target = camera.position + facing * vec3(0, 0, -10)
end)

game.on("press", function(name)
  local digit = tonumber(name)
  if digit then state.depth = math.min(digit, DEEPEST) end
  if name == "f" then state.frozen = not state.frozen and camera:frustum() or nil end
  if name == "mouse_left" then state.drag = { input.mouse() } end
end)

game.on("release", function(name)
  if name ~= "mouse_left" or not state.drag then return end
  local x0, y0, x1, y1 = state.drag[1], state.drag[2], input.mouse()
  for _, prop in ipairs(state.selected) do prop.color = nil end -- Back to its kind's.
  if math.abs(x1 - x0) + math.abs(y1 - y0) > 4 then
    state.selected = world:visible(camera:frustum(x0, y0, x1, y1), "prop")
  else
    local hit = world:pick(camera, x1, y1)
    state.selected = { hit and hit.body:has_tag "prop" and hit.body or nil }
  end
  for _, prop in ipairs(state.selected) do prop.color = "orange" end
  state.drag = nil
end)

---@param draw graze.Draw
---@param tile integer
local function highlight(draw, tile)
  for triangle = 2 * tile - 1, 2 * tile do
    draw:shape(graze.triangle(hills:triangle(triangle)):at(0, 0.05, 0), "yellow")
  end
  local node = hills:node_at(tile, state.depth)
  draw:box(node.min, node.max, "yellow")
end

game.on("draw", function(draw)
  if state.frozen then
    draw:cull(state.frozen)
    local corners = state.frozen:corners()
    for i = 1, 4 do draw:line(corners[i], corners[i + 4], "hotpink") end
  end
  for node in hills:nodes(state.depth) do
    if node.depth == state.depth then draw:box(node.min, node.max, "#ffffff38") end
  end
  local x, y = input.mouse()
  local hit = world:pick(camera, x, y, "ground")
  if hit then highlight(draw, hit.tile) end
  if state.drag then draw:rect(x, y, state.drag[1] - x, state.drag[2] - y, "#ffa50040") end

  draw:text(10, 10, ("Drawn %d    Culled %d"):format(game.drawn, game.culled), "yellow", 28)
  draw:text(10, 50, ("Terrain nodes drawn %d    culled %d"):format(game.nodes_drawn, game.nodes_culled), "yellow")
  local tile = hit and hit.tile or "none"
  draw:text(10, 80, ("Depth %d    Selected %d    Tile %s"):format(state.depth, #state.selected, tile))
  draw:text(10, 110, HELP, "gainsboro", 16)
end)
