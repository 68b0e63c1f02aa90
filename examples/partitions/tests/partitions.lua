local test = require "graze.test"

test("each tree sees the same blocks", function(t)
  local scene = t:start()
  scene:press "space"
  scene:step(2)
  scene:press "2"
  local seen = {}
  for _, name in ipairs { "Quadtree", "Octree", "BSP" } do
    scene:step(2)
    seen[name] = tonumber(scene:text():match("^" .. name .. " to depth 2\nVisible (%d+)"))
    scene:press "tab"
  end
  t:greater(seen.Quadtree, 5)
  t:equal(seen.Octree, seen.Quadtree)
  t:greater(seen.BSP, seen.Quadtree, "the BSP counts triangles")
  t:less(seen.BSP, 12 * seen.Quadtree + 1, "a block has twelve")
end)
