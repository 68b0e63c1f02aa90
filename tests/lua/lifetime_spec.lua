local graze, expect = require "graze", require "expect"

describe("lifetime", function()
  it("lets the world keep its bodies, and a body its world", function()
    local world = graze.world()
    world:add { shape = graze.box(10, 0, 10), data = { "floor" } }
    expect.collect()
    local hit = world:raycast(0, 5, 0, 0, -1, 0)
    world = nil -- luacheck: ignore
    expect.collect()
    assert.same({ 5, { "floor" }, 1 }, { hit.distance, hit.body.data, hit.body.world:count() })
  end)

  it("frees a world that only its own fields and handlers refer to", function()
    local alive = setmetatable({}, { __mode = "k" })
    do
      local world = graze.world()
      local body = world:add { shape = graze.sphere(1), home = { world } }
      world:on_enter("a", "b", function() return world, body end)
      alive[world], alive[body] = true, true
    end
    expect.collect()
    assert.is_nil(next(alive))
  end)

  it("keeps a removed body for as long as a field names it", function()
    local world, ball = graze.world(), graze.sphere(1)
    local hunter = world:add { shape = ball, prey = world:add { shape = ball, data = { 7 } } }
    hunter.prey:remove()
    hunter:remove()
    expect.collect()
    assert.same({ 7 }, hunter.prey.data)
  end)

  it("keeps shapes safe as weak keys", function()
    local shapes, calls = setmetatable({}, { __mode = "k" }), 0
    collectgarbage "stop"
    for i = 1, 100 do shapes[graze.sphere(i)] = i end
    while next(shapes) do
      for shape, radius in pairs(shapes) do
        local ok, result = pcall(function() return shape.radius end)
        assert(result == radius or not ok and result:find "collected")
        calls = calls + 1
      end
      collectgarbage "step"
    end
    collectgarbage "restart"
    assert(calls >= 100)
  end)

  it("keeps one vector of a million", function()
    local sum, one, kept = graze.vec3(), graze.vec3(1, 0, 0), nil
    for i = 1, 1000000 do
      sum = sum + one
      if i == 10 then kept = sum end
    end
    assert.same({ 10, 1000000 }, { kept.x, sum.x })
  end)

  it("collects big shapes without being asked", function()
    local left, shapes = 0, setmetatable({}, { __mode = "v" })
    local points, indices = { 0, 0, 0, 1, 0, 0, 0, 0, 1 }, {}
    for i = 1, 30000 do indices[i] = i % 3 + 1 end
    for i = 1, 30 do shapes[i] = graze.mesh(points, indices) end
    for _ in pairs(shapes) do left = left + 1 end
    assert(left < 20)
  end)

  it("refuses objects that a finalizer has brought back", function()
    local saved
    do
      local keeper = setmetatable({}, { __gc = function(self) saved = self end })
      keeper.world, keeper.shape = graze.world(), graze.sphere(1)
      keeper.body = keeper.world:add { shape = keeper.shape }
    end
    expect.collect()
    expect.errors {
      { function() saved.world:step(0) end, "collected" },
      { function() saved.body:xyz() end, "collected" },
      { function() saved.shape:at(0, 0, 0) end, "collected" },
    }
  end)
end)
