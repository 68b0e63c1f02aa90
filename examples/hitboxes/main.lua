-- A running figure made of attached bodies. Each joint turns in its parent's frame, and a click names the part hit.
local graze, game = require "graze", require "graze.game"
local input, camera, world = game.input, game.camera, game.world
local sphere, capsule = graze.sphere, graze.capsule

game.config { title = "Hitboxes" }

local state = game.state { time = 0, paused = false, damage = 0 }

game.kind("part", { color = "#5b9bd5", damage = 10 })
local Joint = game.kind("joint", { shape = sphere(0.085), color = "#dfe6ee", damage = 5 })

function Joint:update()
  self.local_rotation = graze.euler(self.bend + self.swing * math.sin(4 * state.time + self.phase), 0, 0)
end

-- Hangs a joint from `parent`, and a bone from the joint. Returns the bone.
---@param parent graze.Body
---@param position graze.Vector
---@param joint table
---@param name string
---@param length number
---@return graze.Body
local function limb(parent, position, joint, name, length)
  local pivot = game.spawn("joint", joint):attach(parent, position)
  return game.spawn("part", { name = name, shape = capsule(0.075, length) }):attach(pivot, 0, -length / 2, 0)
end

game.on("start", function()
  camera.position, camera.target = graze.vec3(0, 1.6, 3.3), graze.vec3(0, 1.05, 0)
  state.figure = game.spawn("part", { shape = sphere(0), visible = false })
  local torso = game.spawn("part", { name = "torso", shape = capsule(0.19, 0.72), damage = 25 })
  torso:attach(state.figure, { 0, 1.3, 0 }, graze.euler(0.15, 0, 0))
  game.spawn("part", { name = "head", shape = sphere(0.15), damage = 100 }):attach(torso, 0, 0.52, 0)
  for i, side in ipairs { "left ", "right " } do
    local x, phase = 3 - 2 * i, i * math.pi
    local shoulder = { name = side .. "shoulder", bend = 0, swing = -0.9, phase = phase }
    local elbow = { name = side .. "elbow", bend = -1.3, swing = -0.3, phase = phase }
    local hip = { name = side .. "hip", bend = -0.4, swing = 0.8, phase = phase }
    local knee = { name = side .. "knee", bend = 0.9, swing = 0.7, phase = phase - 1.2 }
    local arm = limb(torso, { 0.27 * x, 0.22, 0 }, shoulder, side .. "arm", 0.34)
    local thigh = limb(torso, { 0.12 * x, -0.34, 0 }, hip, side .. "thigh", 0.48)
    limb(arm, { 0, -0.17, 0 }, elbow, side .. "forearm", 0.36)
    limb(thigh, { 0, -0.24, 0 }, knee, side .. "shin", 0.5)
  end
end)

game.on("update", function(dt)
  if not state.paused then state.time = state.time + dt end
  state.figure.position = { 0, 0.04 * math.cos(8 * state.time), 0 }
  state.figure.rotation = graze.euler(0, 0.8 + 0.3 * state.time, 0)
end)

game.on("press", function(name)
  if name == "space" then state.paused = not state.paused end
  if name ~= "mouse_left" then return end
  if state.struck then state.struck.color = nil end -- Back to its kind's.
  local hit = world:pick(camera, input.mouse())
  state.struck, state.part = hit and hit.body, hit and hit.part
  if hit then hit.body.color, state.damage = "tomato", state.damage + hit.body.damage end
end)

game.on("draw", function(draw)
  local under_mouse = world:pick(camera, input.mouse())
  if under_mouse then draw:wire(under_mouse.body, "yellow") end
  draw:text(10, 10, "Hit: " .. (state.part or "nothing"), "yellow", 28)
  draw:text(10, 50, "Damage " .. state.damage)
  draw:text(10, 80, "Click: shoot    Space: pause", "gainsboro", 16)
end)
