-- Leans on all that could make two runs differ. version1.grazerec is a recording of it, so it must not change.
local graze, game = require "graze", require "graze.game"

game.config { title = "graze recorded", size = { 160, 120 } }
math.randomseed(os.time(), math.random(0))

local state = game.state { sum = 0, draws = 0, set = {} }
local function mix(number) state.sum = (state.sum * 31 + math.floor(number)) % 1000003 end

game.kind("ball", { shape = graze.sphere(0.5), color = "red" })
game.on_enter("ball", "ball", function(a, b) mix(a.id * b.id) end)

game.on("start", function()
  for i = 1, 20 do
    state.set["key" .. i], state.set[{}] = i, -i
    game.spawn("ball", { position = { math.random() * 8, 0, 0 }, velocity = { -i / 2, 0, 0 }, a = 1, b = 2 })
  end
end)

game.on("press", function(name) print("press", name, game.input.mouse()) end)
for _, event in ipairs { "text", "wheel", "resize" } do game.on(event, print) end

game.on("update", function()
  for _, value in pairs(state.set) do mix(value) end
  if game.frame % 20 == 0 then mix(os.clock() * 1e6 + game.step_time * 1e9 + game.drawn) end
  print(game.frame, state.sum, state.draws)
end)

game.on("draw", function()
  state.draws = state.draws + math.random(2)
end)
