local test = require "graze.test"

test("just the bodies that touch glow, and all stay in the box", function(t)
  local scene = t:start()
  scene:step(20)
  local bodies, glowing = scene.world:bodies(), 0
  t:equal(#bodies, 10000)
  for _, body in ipairs(bodies) do
    local glows = body.color == "orange"
    t:equal(glows, #body:touching() > 0)
    t:less(math.abs(body.position.y), 15.2)
    glowing = glowing + (glows and 1 or 0)
  end
  t:greater(glowing, 500)
  t:matches(scene:text(), "^Step %d+%.%d%d ms")
end)
