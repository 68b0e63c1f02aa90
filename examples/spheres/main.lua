-- Two spheres. The arrow keys move the small one, and the text says whether they touch.
local graze, game = require "graze", require "graze.game"

game.config { title = "Spheres" }
game.input.bind {
  left = { "left", "pad_left_stick_left" },
  right = { "right", "pad_left_stick_right" },
  up = { "up", "pad_left_stick_up" },
  down = { "down", "pad_left_stick_down" },
}

local state = game.state { touching = false }

game.kind("large", { shape = graze.sphere(2), static = true, wireframe = true, color = "lightsalmon" })
local Small = game.kind("small", { shape = graze.sphere(1), wireframe = true, color = "skyblue", speed = 3 })

function Small:update()
  self.velocity = graze.vec3(game.input.axis("left", "right"), game.input.axis("down", "up"), 0) * self.speed
end

game.on_enter("small", "large", function() state.touching = true end)
game.on_exit("small", "large", function() state.touching = false end)

game.on("start", function()
  game.camera = graze.camera { position = { 0, 5, 20 }, target = { 0, 0, 0 }, fov = math.rad(45) }
  game.spawn("small", { position = { 0, 0, 0 } })
  game.spawn("large", { position = { 5, 0, 0 } })
end)

game.on("draw", function(draw)
  draw:text(10, 10, state.touching and "충돌 Collision" or "비충돌 No collision", "yellow", 28)
  draw:text(10, 50, "Arrow keys: move", "gainsboro", 16)
end)
