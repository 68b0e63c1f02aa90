local graze = require "graze"

local function strip(count)
  local points, indices = {}, {}
  for i = 1, count + 2 do points[i] = { i // 2, math.sin(i), i % 2 } end
  for i = 0, 3 * count - 1 do indices[i + 1] = i // 3 + i % 3 + 1 end
  return graze.mesh(points, indices)
end

describe("a mesh's nodes", function()
  it("nest, and hold every triangle once", function()
    for _, count in ipairs { 1, 8, 9, 3000 } do
      local path, total = {}, 0
      for node in strip(count):nodes() do
        local parent = path[node.depth - 1] or node
        for _, axis in ipairs { "x", "y", "z" } do
          assert(parent.min[axis] <= node.min[axis] and node.max[axis] <= parent.max[axis])
        end
        assert.equal(node.leaf, node.triangle_count > 0)
        path[node.depth], total = node, total + node.triangle_count
      end
      assert.equal(count, total)
    end
  end)

  it("stop at a depth", function()
    local deepest = 0
    for node in strip(3000):nodes(2) do deepest = math.max(deepest, node.depth) end
    assert.equal(2, deepest)
    assert.error_matches(function() strip(1):nodes(-1) end, "'depth'")
  end)
end)
