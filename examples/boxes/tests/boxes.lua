local graze, test = require "graze", require "graze.test"

test("the cubes collide face to face", function(t)
  local scene = t:start()
  scene:hold "left"
  scene:step_until(function() return scene.state.touching end)
  t:near(scene.state.large.position, { 1.5, 0, 0 }, 0.051)
  t:matches(scene:text(), "^충돌 Collision\n.*touching")
end)

test("the bounds of the turned cube touch before it does", function(t)
  local scene = t:start()
  scene:hold "turn"
  scene:step(45)
  scene:release "turn"
  scene.state.large.position = { 2.05, 1.75, 0 }
  scene:step()
  t:greater(graze.distance(scene.state.large, scene.state.small), 0)
  t:matches(scene:text(), "^비충돌 No collision\n.*touching")
  scene:hold "left"
  scene:step(30)
  t:matches(scene:text(), "^충돌 Collision")
end)
