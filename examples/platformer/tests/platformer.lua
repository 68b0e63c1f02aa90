local test = require "graze.test"

test("running ahead climbs the stairs and collects two coins", function(t)
  local scene = t:start()
  scene:hold "forward"
  scene:step_until(function() return scene.state.player.position.z < -3 end, 180)
  t:equal(scene.state.score, 2)
  t:near(scene.state.player.position.y, 2.9, 0.01)
  t:contains(scene:text(), "Score 2")
end)

test("a jump passes up through the one-way platform, and lands on it", function(t)
  local scene = t:start()
  local player = scene.state.player
  player.position = { 0, 3, -4.5 }
  scene:step_until(function() return player.grounded end, 30)
  scene:press "jump"
  scene:step(90)
  t:truthy(player.grounded)
  t:near(player.position.y, 4.35, 0.01)
  t:equal(scene.state.score, 1)
end)

test("the lift carries the player up", function(t)
  local scene = t:start()
  local player = scene.state.player
  player.position = { 14, 2.95, -7.6 }
  scene:step(188) -- Half a period of its sine.
  t:equal(player.ground, scene.world:bodies("lift")[1])
  t:near(player.position, { 14, 5.9, -7.6 }, 0.02)
end)

test("a shot lasts four seconds", function(t)
  local scene = t:start()
  scene:press "fire"
  scene:step()
  t:equal(scene:step_until(function() return scene.world:count "shot" == 0 end), 240)
end)
