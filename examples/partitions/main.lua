-- One town under a quadtree, an octree and a BSP. A lookout turns in its square, and what each tree says that it can
-- see is lit.
local graze, game = require "graze", require "graze.game"
local vec3 = graze.vec3

game.config { title = "Partitions", grid = false }

local TREES = { "Quadtree", "Octree", "BSP" }
local HELP = "Tab: next tree    0-9: depth    Left, right: orbit    Space: pause"
local BOX = { -- The corners of its twelve triangles.
  1, 2, 4, 1, 4, 3, 5, 8, 6, 5, 7, 8, 1, 6, 2, 1, 5, 6, 3, 4, 8, 3, 8, 7, 1, 3, 7, 1, 7, 5, 2, 8, 4, 2, 6, 8,
}
local GROUND = graze.box(68, 0.2, 68):at(0, -0.15, 0)

local state = game.state { tree = 1, depth = 3, heading = 2, orbit = 0.5, paused = false }

-- The town and its trees never change, so they need not be state.
local bounds = { min = { -32, 0, -32 }, max = { 32, 24, 32 }, capacity = 3 }
local trees = { Quadtree = graze.quadtree(bounds), Octree = graze.octree(bounds) }
local blocks, points, indices = {}, {}, {}

---@param center graze.Vec3
---@param size graze.Vec3
local function add_block(center, size)
  local min, max = center - size / 2, center + size / 2
  blocks[#blocks + 1] = graze.box(size):at(center)
  trees.Quadtree:insert(#blocks, min, max)
  trees.Octree:insert(#blocks, min, max)
  for _, corner in ipairs(BOX) do indices[#indices + 1] = #points + corner end
  for i = 0, 7 do points[#points + 1] = min + vec3(size.x * (i & 1), size.y * (i >> 1 & 1), size.z * (i >> 2)) end
end

for x = -30, 30, 4 do
  for z = -30, 30, 4 do
    local density = math.sin(x / 9 + 1) * math.cos(z / 11) + math.sin(x * z) / 2
    if density > 0 and x * x + z * z > 60 then
      local height = 1 + 4 * density
      add_block(vec3(x, height / 2, z), vec3(2.4, height, 2.4))
      if density > 0.9 then add_block(vec3(x, 15 + 2 * math.sin(x + z), z), vec3(1.2, 1.2, 1.2)) end
    end
  end
end
local town, faces = graze.mesh(points, indices), {}
trees.BSP = graze.bsp(town)
for i = 1, #indices // 3 do faces[i] = graze.triangle(town:triangle(i)) end

game.on("update", function(dt)
  if not state.paused then state.heading = state.heading + 0.4 * dt end
  state.orbit = state.orbit + game.input.axis("left", "right") * dt
  game.camera.position, game.camera.target = graze.euler(-0.65, state.orbit, 0) * vec3(0, 0, 100), vec3(0, 0, 0)
end)

game.on("press", function(name)
  state.depth = tonumber(name) or state.depth
  if name == "tab" then state.tree = state.tree % #TREES + 1 end
  if name == "space" then state.paused = not state.paused end
end)

---@param draw graze.Draw
---@param frustum graze.Frustum
local function outline(draw, frustum)
  local corners = frustum:corners()
  for i = 0, 7 do
    for _, bit in ipairs { 1, 2, 4 } do
      if i & bit == 0 then draw:line(corners[i + 1], corners[i + bit + 1], "hotpink") end
    end
  end
end

game.on("draw", function(draw)
  local name, eye = TREES[state.tree], vec3(0, 4, 0)
  local target = eye + graze.euler(0.25, state.heading, 0) * vec3(0, 0, -1)
  local view = graze.camera { position = eye, target = target, fov = 0.7, near = 1, far = 32 }:frustum()
  local shapes, seen = name == "BSP" and faces or blocks, trees[name]:visible(view)
  local lit = {}
  for _, item in ipairs(seen) do lit[item] = true end

  draw:shape(GROUND, "#2c3542")
  for item, shape in ipairs(shapes) do draw:shape(shape, lit[item] and "gold" or "#66758a") end
  for node in trees[name]:nodes(state.depth) do
    if node.leaf or node.depth == state.depth then draw:box(node.min, node.max, "#7fffd450") end
  end
  outline(draw, view)

  local unit = name == "BSP" and "triangles" or "blocks"
  draw:text(10, 10, ("%s to depth %d"):format(name, state.depth), "yellow", 28)
  draw:text(10, 50, ("Visible %d of %d %s"):format(#seen, #shapes, unit))
  draw:text(10, 80, HELP, "gainsboro", 16)
end)
