local graze = require "graze"

local function assert_near(want, got)
  assert.near(0, (got - graze.vec3(want)):length(), 1e-9)
end

describe("a camera", function()
  it("has defaults", function()
    local camera = graze.camera()
    assert.same({ math.rad(45), 0.1, 1000 }, { camera.fov, camera.near, camera.far })
    assert.same({ 0, 0, 800, 600 }, camera.viewport)
    assert.is_nil(camera.ortho_height)
  end)

  it("casts rays that follow a resize at once", function()
    local camera = graze.camera { position = { 0, 0, 10 }, target = { 0, 0, 0 }, fov = math.rad(90) }
    local function on_the_wall(x, y)
      local origin, direction = camera:ray(x, y)
      return origin + direction * (-origin.z / direction.z)
    end
    assert_near({ 20 / 3, 0, 0 }, on_the_wall(600, 300))
    camera.viewport = { 0, 0, 1200, 600 }
    assert_near({ 10, 0, 0 }, on_the_wall(900, 300))
    assert.same({ 0, 0, 10, 0, 0, -1 }, { camera:ray_xyz(600, 300) })
  end)

  it("projects what is in front of it", function()
    local camera = graze.camera { ortho_height = 6 }
    assert.same({ 500, 100 }, { camera:project(1, 2, 0) })
    assert.is_nil(camera:project { 0, 0, 11 })
    camera.ortho_height = nil
    assert.near(400 + 30 / math.tan(math.pi / 8), camera:project(1, 0, 0), 1e-9)
  end)

  it("may pass through its target between two writes", function()
    local camera = graze.camera()
    camera.position = { 0, 0, 0 }
    assert.error_matches(function() camera:ray(0, 0) end, "target must differ from position")
    camera.target = { 5, 0, 0 }
    assert_near({ 1, 0, 0 }, camera:rotation() * graze.vec3(0, 0, -1))
  end)

  it("gives the frustum of a drag in any direction", function()
    local camera = graze.camera { ortho_height = 6 }
    for _, frustum in ipairs { camera:frustum(400, 0, 800, 300), camera:frustum(800, 300, 400, 0) } do
      assert.is_true(frustum:contains(1, 1, 0))
      assert.is_false(frustum:contains(-1, 1, 0))
      assert_near({ 4, 3, -990 }, frustum:corners()[8])
    end
    assert.is_true(camera:frustum():contains(-1, 1, 0))
  end)

  for _, case in ipairs {
    { "fov", 45, "radians" },
    { "near", 0, "near must be above 0" },
    { "far", 0.01, "near must be less than far" },
    { "up", { 0, 0, 0 }, "up must not be zero" },
    { "position", { 0 / 0, 0, 0 }, "position" },
    { "viewport", { 800, 600 }, "x, y, width, height" },
    { "viewport", { 0, 0, 800, 0 }, "above 0" },
    { "postion", { 1, 2, 3 }, "did you mean 'position'" },
  } do
    local field, value, message = table.unpack(case)
    it(("refuses a bad %s (%s)"):format(field, message), function()
      local camera = graze.camera()
      assert.error_matches(function() graze.camera { [field] = value } end, message)
      assert.error_matches(function() camera[field] = value end, message)
      assert.same(graze.camera()[field], camera[field])
    end)
  end
end)
