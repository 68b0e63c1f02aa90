-- The work of snapshot.c, with fields on the bodies.
local graze = require "graze"

local ROUNDS = 100
local count, restores = string.unpack("I4I4", (...))
local world, ball, spent = graze.world(), graze.sphere(0.5), 0
for i = 0, count - 1 do
  world:add { shape = ball, position = { i % 100 * 1.1, 0, i // 100 * 1.1 }, velocity = { i % 7, 0, i % 5 },
    health = i, heat = 0.5, team = "red" }
end

local function work()
  for _ = 1, ROUNDS do
    world:step(1 / 60)
    local start = os.clock()
    local snapshot = world:snapshot()
    local taking = os.clock() - start
    world:step(1 / 60)
    start = os.clock()
    world:restore(snapshot)
    spent = spent + (restores == 1 and os.clock() - start or taking)
  end
end

return work, function() return spent / ROUNDS end
