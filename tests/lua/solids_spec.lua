local graze, expect = require "graze", require "expect"

local up, down = { 0, 1, 0 }, { 0, -1, 0 }
local cube, ball = graze.box(1), graze.sphere(0.5)
local quad = graze.mesh({ -9, 0, -9, 9, 0, -9, 9, 0, 9, -9, 0, 9 }, { 1, 2, 3, 1, 3, 4 })

local function hull_cube(size)
  local points = {}
  for i = 0, 7 do points[i + 1] = graze.vec3((i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5) * size end
  return graze.hull(points)
end

local floors = {
  box = graze.box(20, 2, 20):at(0, -1, 0),
  compound = graze.compound { { shape = hull_cube(20), position = { 0, -10, 0 } } }:at(0, 0, 0),
  cylinder = graze.cylinder(9, 2):at(0, -1, 0),
  hull = hull_cube(20):at(0, -10, 0),
  mesh = quad:at(0, 0, 0),
  plane = graze.plane(up):at(0, 0, 0),
  terrain = graze.terrain { columns = 9, rows = 9, heights = function() return 0 end }:at(0, 0, 0),
}

describe("a ray", function()
  it("starts inside every solid in the same way", function()
    local turned = cube:at({ 0, 0, 0 }, graze.euler(0.3, 0.5, 0.7))
    for _, solid in ipairs { ball, cube, turned, graze.capsule(0.5, 2), graze.cylinder(0.5, 2), hull_cube(1) } do
      local hit = graze.raycast(solid, { 0, 0, 0 }, { 1, 0, 0 })
      assert.same({ 0, true }, { hit.distance, hit.inside })
      assert.near(1, hit.normal:length(), 1e-9)
    end
  end)

  it("hits a face that it runs along", function()
    local sheet = graze.box(1, 0, 1):at(0.5, 1, 0.5)
    for _, target in ipairs { cube:at(0.5, 0.5, 0.5), sheet, hull_cube(1):at(0.5, 0.5, 0.5) } do
      for _, zero in ipairs { 0.0, -0.0 } do
        assert.equal(2, graze.raycast(target, { -2, 1, 0.5 }, { 1, zero, 0 }).distance)
      end
    end
  end)
end)

for name, floor in pairs(floors) do
  describe("on a " .. name, function()
    it("a resting box is stopped only by going down", function()
      for _, gap in ipairs { 0, 0.001 } do
        local box = cube:at(0, 0.5 + gap, 0)
        assert.is_nil(graze.sweep(box, { 1, 0, 0 }, floor))
        assert.is_nil(graze.sweep(box, up, floor))
        assert.near(gap, graze.sweep(box, down, floor).fraction, 1e-9)
      end
    end)

    it("a sunken ball is free after one push", function()
      local contact = graze.contact(ball:at(0, 0.4, 0), floor)
      assert.near(-0.1, contact.distance, 1e-9)
      expect.vector(up, contact.normal)
      assert.is_nil(graze.sweep(ball:at(0, 0.4 - contact.distance, 0), { 2, 0, 0 }, floor))
    end)

    it("a world finds the floor, and a character walks", function()
      local world = graze.world()
      local ground = world:add { shape = floor.shape, position = floor.position, static = true, tags = "ground" }
      assert.equal(ground, world:raycast({ 1, 3, 1 }, down).body)
      assert.near(3, select(2, world:nearest { 1, 3, 1 }), 1e-9)
      assert.near(0.5, world:sweep(ball:at(1, 2.5, 1), { 0, -4, 0 }).fraction, 1e-9)
      assert.equal(1, #world:visible(graze.camera { position = { 0, 3, 3 }, target = { 0, 0, 0 } }))
      assert.equal(0, #world:visible(graze.camera { position = { 0, 3, 3 }, target = { 0, 9, 0 } }))

      local hero = world:add { shape = graze.capsule(0.4, 1.8), position = { -3, 1, 0 }, mover = {} }
      for _ = 1, 60 do
        hero:move(0.1, -0.05, 0)
        world:step(1 / 60)
      end
      assert.equal(ground, hero.ground)
      assert.equal(1, world:pair_count())
      assert.near(3, hero.position.x, 1e-6)
      assert.near(0.9, hero.position.y, 0.005)
    end)
  end)
end

describe("a sweep", function()
  it("does not pass through a thin wall", function()
    local wall, bullet = graze.box(0.02, 4, 4):at(5, 0, 0), graze.sphere(0.05)
    local twins = graze.compound { { shape = bullet }, { shape = bullet, position = { 0, 0, 0.2 } } }
    for _, shape in ipairs { bullet, twins } do
      assert.near(0.494, graze.sweep(shape, { 10, 0, 0 }, wall).fraction, 1e-9)
    end
  end)

  it("that starts inside gives the way out", function()
    for _, case in ipairs {
      { cube, cube:at(0.75, 0, 0), 0.25, { -1, 0, 0 } },
      { ball:at(0.2, 0, 0), hull_cube(4), 2.3, { 1, 0, 0 } },
      { ball, hull_cube(4), 2.5 },
    } do
      local hit = graze.sweep(case[1], { 2, 0, 0 }, case[2])
      assert.same({ 0, true }, { hit.fraction, hit.inside })
      assert.near(case[3], hit.depth, 1e-9)
      if case[4] then expect.vector(case[4], hit.normal) end
    end
  end)
end)

describe("scaling", function()
  it("mirrors a triangle", function()
    local mirrored = graze.triangle({ 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }):scaled { -2, 1, 1 }
    local hit = graze.raycast(mirrored, { -0.5, 5, 0.25 }, down)
    assert.near(4.5, hit.distance, 1e-9)
    expect.vector({ -1 / 3, 2 / 3, 2 / 3 }, hit.normal)
  end)

  it("mirrors a compound", function()
    local mirrored = graze.compound { { shape = cube, position = { 3, 0, 0 } } }:scaled { -1, 1, 1 }
    assert.is_true(graze.overlaps(graze.sphere(0):at(-3, 0, 0), mirrored))
    assert.is_false(graze.overlaps(graze.sphere(0):at(3, 0, 0), mirrored))
  end)

  it("keeps a kind where it can", function()
    assert.same({ "sphere", "stretched" }, { ball:scaled { 2, -2, 2 }.kind, ball:scaled { 1, 2, 1 }.kind })
  end)
end)

describe("a hull", function()
  it("may be a point or a line", function()
    local equal, line = {}, {}
    for i = 1, 50 do equal[i] = { 0, 0, 0 } end
    for i = 1, 10 do line[i] = { i - 5, 0, i - 5 } end
    for _, points in ipairs { equal, line, { 0, 0, 0, 1e-20, 0, 0, 0, 1e-20, 0, 0, 0, 1e-20 } } do
      assert.near(2.5, graze.distance(ball:at(0, 3, 0), graze.hull(points)), 1e-9)
    end
  end)

  it("may be flat", function()
    local flat = graze.hull { -1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1 }
    assert.equal(3, graze.raycast(flat, { 0, 3, 0 }, down).distance)
  end)
end)

it("a compound names the part that was met", function()
  local figure = graze.compound {
    { name = "head", shape = ball, position = { 0, 2, 0 } },
    { name = "몸", shape = cube },
  }
  assert.equal("head", graze.raycast(figure, { 0, 5, 0 }, down).part)
  assert.equal("몸", graze.sweep(ball:at(5, 0, 0), { -9, 0, 0 }, figure).part)
  assert.equal("head", graze.contact(figure, ball:at(0, 4, 0)).part_a)
  assert.equal("몸", graze.contact(ball:at(0, -4, 0), figure).part_b)
  assert.equal("head", graze.sweep(quad:at(0, 5, 0), { 0, -9, 0 }, figure).part)
end)

it("a question with no meaning says so", function()
  local plane = graze.plane(up)
  expect.errors {
    { function() graze.distance(plane, plane) end, "no meaning for a plane and a plane" },
    { function() graze.contact(quad, quad) end, "no meaning for a mesh and a mesh" },
    { function() graze.sweep(quad, up, floors.terrain) end, "no meaning for a mesh and a terrain" },
    { function() graze.compound { { shape = plane } } end, "a plane cannot be a part" },
    { function() plane:bounding_box() end, "plane" },
  }
end)
