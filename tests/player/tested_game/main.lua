-- A game for testing scene tests. It prints its input.
local graze, game = require "graze", require "graze.game"

game.config { size = { 160, 120 } }
game.input.bind { jump = { "space", "pad_a" } }

local state = game.state { bag = { coins = 1 }, list = { 1, 2 } }

local Ball = game.kind("ball", { shape = graze.sphere(1), color = "red" })
function Ball:kick(speed) self.velocity = { speed, 0, 0 } end

game.on("start", function()
  state.ball = game.spawn("ball", { pocket = { "key" } })
  state.roll = math.random(1 << 30)
end)

for _, event in ipairs { "press", "release" } do
  game.on(event, function(name) print(game.frame, event, name, game.input.mouse()) end)
end
for _, event in ipairs { "text", "wheel", "resize", "say" } do game.on(event, print) end

game.on("press", function(name)
  if name == "x" then error "broken" end
  if name == "q" then os.exit(0) end
  if name == "escape" then game.quit(3) end
end)
