-- Two cubes. The arrow keys move the large one and Space turns it. Once it has turned, the axis-aligned box
-- round it reaches the small cube before the cube itself does.
local graze, game = require "graze", require "graze.game"

game.config { title = "Boxes" }
game.input.bind {
  left = { "left", "pad_left_stick_left" },
  right = { "right", "pad_left_stick_right" },
  up = { "up", "pad_left_stick_up" },
  down = { "down", "pad_left_stick_down" },
  turn = { "space", "pad_a" },
}

local state = game.state { touching = false }

game.kind("small", { shape = graze.box(1, 1, 1), static = true, wireframe = true, color = "lightsalmon" })
local Large = game.kind("large", { shape = graze.box(2, 2, 2), wireframe = true, color = "skyblue", speed = 3 })

function Large:update(dt)
  self.velocity = graze.vec3(game.input.axis("left", "right"), game.input.axis("down", "up"), 0) * self.speed
  if game.input.down "turn" then
    self.rotation = graze.axis_angle({ 0, 1, 1 }, math.rad(60) * dt) * self.rotation
  end
end

game.on_enter("large", "small", function() state.touching = true end)
game.on_exit("large", "small", function() state.touching = false end)

game.on("start", function()
  game.camera = graze.camera { position = { 0, 5, 20 }, target = { 0, 0, 0 }, fov = math.rad(45) }
  state.small = game.spawn("small", { position = { 0, 0, 0 } })
  state.large = game.spawn("large", { position = { 5, 0, 0 } })
end)

game.on("draw", function(draw)
  local min, max = state.large:bounding_box()
  local bounds_touch = graze.overlaps(graze.box(max - min):at(min:lerp(max, 0.5)), state.small)
  local color = bounds_touch and "hotpink" or "palegreen"
  if state.large.rotation ~= graze.quat(0, 0, 0, 1) then draw:box(min, max, color) end

  draw:text(10, 10, state.touching and "충돌 Collision" or "비충돌 No collision", "yellow", 28)
  draw:text(10, 50, bounds_touch and "Axis-aligned box: touching" or "Axis-aligned box: apart", color)
  draw:text(10, 80, "Arrow keys: move    Space: turn", "gainsboro", 16)
end)
