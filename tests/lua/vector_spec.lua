local graze, expect = require "graze", require "expect"
local vec3 = graze.vec3

describe("vec3", function()
  it("is made from every form of vector", function()
    for _, v in ipairs { vec3(1, 2, 3), vec3 { 1, 2, 3 }, vec3 { x = 1, y = 2, z = 3 }, vec3(vec3(1, 2, 3)) } do
      assert.same({ 1, 2, 3, 1, 2, 3 }, { v.x, v.y, v.z, v:unpack() })
    end
  end)

  it("does arithmetic", function()
    local v = vec3(1, 2, 2)
    assert.equal(vec3(2, 3, 3), v + { 1, 1, 1 })
    assert.equal(vec3(), v - v)
    assert.equal(vec3(2, 4, 4), 2 * v)
    assert.equal(vec3(1, 4, 4), v * v)
    assert.equal(vec3(0.5, 1, 1), v / 2)
    assert.equal(vec3(-1, -2, -2), -v)
    assert.equal(vec3(0, 2, -2), v:cross(1, 0, 0))
    assert.equal(vec3(2, 2, 2), v:lerp({ 3, 2, 2 }, 0.5))
    assert.same({ 3, 9, 5 }, { v:length(), v:length_squared(), v:dot(1, 1, 1) })
    assert.equal(vec3(0, 1, 0), vec3(0, 1e-200, 0):normalized())
    assert.equal(vec3(), vec3():normalized())
    assert.not_equal(v, graze.quat())
  end)

  it("names what is wrong", function()
    expect.errors {
      { function() vec3(1, 2) end, "expected a number, got nothing" },
      { function() vec3 { 1, 2, 3, 4 } end, "expected 3 numbers, got 4" },
      { function() vec3 { x = 1, z = 2 } end, "a number for y" },
      { function() vec3(0 / 0, 0, 0) end, "NaN" },
      { function() vec3().x = 1 end, "cannot be changed" },
      { function() return vec3() + 1 end, "expected a vector, got number" },
    }
  end)
end)

describe("quat", function()
  it("rotates and composes", function()
    local quarter = graze.axis_angle({ 0, 2, 0 }, math.pi / 2)
    expect.vector({ 0, 0, -1 }, quarter * vec3(1, 0, 0))
    expect.vector({ -1, 0, 0 }, quarter * quarter * { 1, 0, 0 })
    expect.vector({ 0, 0, 1 }, quarter:inverse() * { 1, 0, 0 })
    expect.vector({ 0, 0, -1 }, graze.quat():lerp(quarter, 1) * { 1, 0, 0 })
    assert.equal(quarter, graze.euler(0, math.pi / 2, 0))
    assert.equal(quarter, quarter * { 0, 0, 0, 1 })
  end)

  it("is normalised, and never zero", function()
    assert.same({ 0, 0, 0, 1 }, { graze.quat(0, 0, 0, 5):unpack() })
    expect.errors {
      { function() graze.quat(0, 0, 0, 0) end, "all zeros" },
      { function() graze.axis_angle(0, 0, 0, 1) end, "'axis'" },
    }
  end)
end)
