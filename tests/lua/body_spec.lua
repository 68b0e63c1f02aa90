local graze, expect = require "graze", require "expect"
local ball = graze.sphere(0.5)

describe("a body", function()
  local world
  before_each(function() world = graze.world() end)

  it("reads back its properties", function()
    local body = world:add { shape = ball }
    local values = {
      position = graze.vec3(1, 2, 3), rotation = graze.euler(1, 2, 3), velocity = graze.vec3(4, 5, 6),
      shape = graze.box(1), tags = "enemy flying", static = true, trigger = true, enabled = false,
    }
    local given = world:add(values)
    for name, value in pairs(values) do
      body[name] = value
      assert.equal(value, body[name])
      assert.equal(value, given[name])
    end
    assert.same({ 1, 2, true }, { body.id, given.id, body.alive })
    assert.equal(world, body.world)
    assert.is_true(body:has_tag "flying")
    body:set_position(7, 8, 9)
    body:set_velocity { 1, 0, 0 }
    assert.same({ 7, 8, 9 }, { body:xyz() })
    assert.same({ 1, 0, 0 }, { body:velocity_xyz() })
  end)

  it("keeps any value in a field", function()
    local body = world:add { shape = ball }
    local values = {
      false, 3, 3.0, math.mininteger, "a\0b", graze.vec3(1, 2, 3), graze.quat(), ball, body, {}, print,
      graze.world():add { shape = ball }, coroutine.create(print),
    }
    for _, value in ipairs(values) do
      body.field = value
      expect.collect()
      assert.equal(value, body.field)
      assert.equal(tostring(value), tostring(body.field))
    end
    body.field, body["a\0b"] = nil, 1
    assert.is_nil(body.field)
    assert.is_nil(body.a)
    local listed = {}
    for name, value in pairs(body) do listed[name] = value end
    assert.same({ ["a\0b"] = 1 }, listed)
  end)

  it("is one value wherever it turns up", function()
    local names = { [world:add { shape = ball }] = "it" }
    assert.equal("it", names[world:bodies()[1]])
    assert.equal("it", names[world:raycast(0, 5, 0, 0, -1, 0).body])
  end)

  it("can be read after it is removed", function()
    local body = world:add { shape = ball, position = { 1, 2, 3 }, tags = "coin", worth = 5, notes = { "x" } }
    body:remove()
    body:remove()
    for _ = 1, 3 do world:step(0) end
    world:add { shape = ball, worth = 9 }
    expect.collect()
    assert.same({ false, 1, "coin", 5, { "x" }, 1, 2, 3 },
      { body.alive, body.id, body.tags, body.worth, body.notes, body:xyz() })
    assert.equal(0, #body:touching())
    expect.errors { { function() body:set_position(0, 0, 0) end, "has been removed" } }
  end)

  it("refuses what is wrong, and changes nothing", function()
    local body = world:add { shape = ball, position = { 1, 2, 3 } }
    local strict = graze.world { tags = { "enemy" } }
    expect.errors {
      { function() world:add { health = 1 } end, "'shape'" },
      { function() world:add { shape = ball, triger = true } end, "did you mean 'trigger'" },
      { function() world:add { shape = ball, id = 4 } end, "reserves" },
      { function() world:add { ball } end, "named by strings" },
      { function() world:add { shape = ball, static = 1 } end, "true or false" },
      { function() world:add { shape = ball, tags = "a\0b" } end, "NUL" },
      { function() strict:add { shape = ball, tags = "enemy enmy" } end, "unknown tag 'enmy'" },
      { function() body.position = { 0, math.huge, 0 } end, "'position'" },
      { function() body.remove = 1 end, "reserves" },
      { function() body.tags = "a | b" end, "only filters" },
      { function() body.xyz() end, "expected a body" },
    }
    assert.same({ 1, 1, 2, 3 }, { world:count(), body:xyz() })
    assert.equal(2, world:add { shape = ball }.id)
  end)

  it("can have one of thousands of tags", function()
    for i = 1, 2000 do world:add { shape = ball, tags = "tag" .. i } end
    assert.equal(1999, world:bodies("tag1999")[1].id)
  end)
end)
