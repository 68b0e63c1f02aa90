local test = require "graze.test"

test("the text says when the small sphere has reached the large", function(t)
  local scene = t:start()
  scene:hold "right"
  scene:step(39) -- At 3 units a second, they touch at x = 2.
  t:matches(scene:text(), "^비충돌 No collision")
  scene:step(2)
  t:matches(scene:text(), "^충돌 Collision")
  scene:release "right"
  scene:hold "up"
  scene:step(20)
  t:matches(scene:text(), "^비충돌 No collision")
end)

test("a stick moves it as far as it is pushed", function(t)
  local scene = t:start()
  scene:hold("pad_left_stick_left", 0.5)
  scene:step(60)
  t:near(scene.world:bodies("small")[1].position, { -1.5, 0, 0 })
end)
