local test = require "graze.test"

---@param scene graze.Scene
---@param part string
local function shoot(scene, part)
  for _, body in ipairs(scene.world:bodies()) do
    local x, y = scene.camera:project(body.position)
    if body.name == part and x and y then scene:click(x, y) end
  end
  scene:step(2)
end

test("a click names the part under it, wherever the animation has taken that", function(t)
  local scene = t:start()
  scene:step(20)
  shoot(scene, "head")
  t:matches(scene:text(), "^Hit: head\nDamage 100")
  scene:step(20)
  shoot(scene, "right shin")
  t:matches(scene:text(), "^Hit: right shin\nDamage 110")
  scene:click(5, 5)
  scene:step(2)
  t:matches(scene:text(), "^Hit: nothing\nDamage 110")
end)
