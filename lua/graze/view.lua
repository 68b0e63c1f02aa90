-- `graze view`: a model or heightmap, with its bounding volumes, its tree and the triangle under the mouse.
local graze, game, assets = require "graze", require "graze.game", require "graze.assets"
local input, camera, vec3 = game.input, game.camera, graze.vec3

local MOST_BOXES = 20000
local HELP = {
  "Drag, arrows: orbit   Right drag: pan   Wheel: zoom   F: frame   Escape: close",
  "B: box   S: sphere   O: oriented box   W: wire   T: tree   0-9, [, ]: depth",
}

local state = game.state { shown = { b = true, s = true, o = true }, depth = 1, mouse = { 0, 0 } }

---@class graze.view.Subject
---@field name string
---@field shape graze.Mesh|graze.Terrain
---@field center graze.Vec3
---@field radius number
---@field volumes { key: string, color: string, label: string, placed: graze.Placed }[]
---@field cuts table<integer, { min: graze.Vec3, max: graze.Vec3 }[]> # the tree's boxes, by depth

---@param v graze.Vec3
---@return string
local function sizes(v) return ("%.4g x %.4g x %.4g"):format(v:unpack()) end

---@param path string
---@return graze.view.Subject
local function open(path)
  local shape = path:lower():find "%.png$" and assets.terrain(path) or assets.mesh(path)
  local min, max = shape:bounding_box()
  local center, radius = shape:bounding_sphere()
  local middle, size, rotation = shape:oriented_box()
  local volumes = {
    { key = "b", color = "skyblue", label = "Box " .. sizes(max - min),
      placed = graze.box(max - min):at((min + max) / 2) },
    { key = "s", color = "lightgreen", label = ("Sphere of radius %.4g"):format(radius),
      placed = graze.sphere(radius):at(center) },
    { key = "o", color = "orange", label = "Oriented box " .. sizes(size),
      placed = graze.box(size):at(middle, rotation) },
  }
  radius = radius > 0 and radius or 1
  return { name = path:match "[^/]*$", shape = shape, center = center, radius = radius, volumes = volumes, cuts = {} }
end

---The nodes at a depth, and the leaves above it.
---@param subject graze.view.Subject
---@param depth integer
---@return { min: graze.Vec3, max: graze.Vec3 }[]
local function cut(subject, depth)
  if subject.cuts[depth] then return subject.cuts[depth] end
  local nodes = {}
  for node in subject.shape:nodes(depth) do
    if node.depth == depth or node.leaf then nodes[#nodes + 1] = node end
    if #nodes == MOST_BOXES then break end
  end
  subject.cuts[depth] = nodes
  return nodes
end

---@param subject graze.view.Subject
local function frame(subject) state.target, state.zoom, state.yaw, state.pitch = subject.center, 1, 0.6, -0.45 end

---@param subject graze.view.Subject
local function aim(subject)
  local width, height = table.unpack(camera.viewport, 3)
  local half_angle = math.atan(math.tan(camera.fov / 2) * math.min(width / height, 1))
  local distance = 1.1 * state.zoom * subject.radius / math.sin(half_angle)
  local position = state.target + graze.euler(state.pitch, state.yaw, 0) * vec3(0, 0, distance)
  local far = 8 * (position:distance(subject.center) + subject.radius) -- Keeps the haze off it.
  game.camera = graze.camera { position = position, target = state.target, near = distance / 100, far = far }
end

---@param button string
---@return number dx, number dy
local function drag(button)
  if not input.down(button) or input.pressed(button) then return 0, 0 end
  local x, y = input.mouse()
  return x - state.mouse[1], y - state.mouse[2]
end

---@param dt number
local function steer(dt)
  local dx, dy = drag "mouse_left"
  state.yaw = state.yaw + 2 * input.axis("left", "right") * dt - 0.008 * dx
  state.pitch = math.max(-1.55, math.min(state.pitch + 2 * input.axis("up", "down") * dt - 0.008 * dy, 1.55))
  dx, dy = drag "mouse_right"
  local pixel = 2 * math.tan(camera.fov / 2) * camera.position:distance(camera.target) / camera.viewport[4]
  state.target = state.target + graze.euler(state.pitch, state.yaw, 0) * vec3(-dx, dy, 0) * pixel
  state.mouse = { input.mouse() }
end

---@param subject graze.view.Subject
---@param key string
local function press(subject, key)
  local depth = ({ ["["] = math.max(state.depth - 1, 0), ["]"] = state.depth + 1 })[key] or tonumber(key)
  if depth then
    state.depth, state.shown.t = depth, true
  elseif key == "f" then
    frame(subject)
  elseif key == "escape" then
    game.quit()
  elseif key:find "^[bsotw]$" then
    state.shown[key] = not state.shown[key]
  end
end

---@param subject graze.view.Subject
---@param draw graze.Draw
local function show(subject, draw)
  local shape, y = subject.shape, 10
  local function say(text, color)
    draw:text(10, y, text, color, 18)
    y = y + 24
  end
  say(("%s: %d triangles"):format(subject.name, shape.triangle_count))
  draw:shape(shape, shape.kind == "terrain" and "#8fb878" or "white")
  if state.shown.w then draw:wire(shape, "#20203080") end
  for _, volume in ipairs(subject.volumes) do
    if state.shown[volume.key] then draw:wire(volume.placed, volume.color) end
    say(volume.label, state.shown[volume.key] and volume.color or "gray")
  end
  if state.shown.t then
    local nodes = cut(subject, state.depth)
    for _, node in ipairs(nodes) do draw:box(node.min, node.max, "violet") end
    say(("Depth %d: %s%d nodes"):format(state.depth, #nodes == MOST_BOXES and "the first " or "", #nodes), "violet")
  end
  local hit = graze.raycast(shape, camera:ray(input.mouse()))
  if hit then
    draw:shape(graze.triangle(shape:triangle(hit.triangle)), "yellow")
    say(("Triangle %d    u %.3f    v %.3f"):format(hit.triangle, hit.u, hit.v), "yellow")
  end
  for i, line in ipairs(HELP) do draw:text(10, camera.viewport[4] - 70 + 20 * i, line, "gainsboro", 15) end
end

---Declares the viewer, as a game's top level does.
---@param path string
return function(path)
  local subject = open(path)
  game.config { title = subject.name, grid = false }
  game.on("start", function()
    frame(subject)
    aim(subject)
  end)
  game.on("update", function(dt)
    steer(dt)
    aim(subject)
  end)
  game.on("press", function(key) press(subject, key) end)
  game.on("wheel", function(_, dy) state.zoom = math.max(1e-3, math.min(state.zoom * 0.85 ^ dy, 20)) end)
  game.on("draw", function(draw) show(subject, draw) end)
end
