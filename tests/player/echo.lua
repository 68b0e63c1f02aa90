-- Prints all the input that it gets. A green ball in the middle turns red when it is clicked.
local graze, game = require "graze", require "graze.game"

game.config { title = "graze echo", size = { 400, 300 }, grid = false }
local state = game.state { axis = 0 }

for _, event in ipairs { "press", "release", "text", "wheel", "resize" } do
  game.on(event, function(...) print(event, ...) end)
end

game.on("start", function()
  game.camera = graze.camera { position = { 0, 0, 10 }, fov = math.rad(90) }
  game.world:add { shape = graze.sphere(2), color = "lime" }
  print "start"
end)

game.on("update", function()
  local axis = game.input.axis("pad_left_stick_left", "pad_left_stick_right")
  if axis ~= state.axis then print("axis", ("%.2f"):format(axis)) end
  state.axis = axis
  if game.input.pressed "mouse_left" then
    local hit = game.world:pick(game.camera, game.input.mouse())
    if hit then hit.body.color = "red" end
    print(hit and "hit" or "miss", game.input.mouse())
  end
  if game.input.pressed "q" then game.quit(7) end
  if game.input.pressed "e" then error "asked for" end
end)

game.on("draw", function(draw)
  local x, y = game.input.mouse()
  draw:rect(x + 60, y - 2, 4, 4, "blue")
end)
