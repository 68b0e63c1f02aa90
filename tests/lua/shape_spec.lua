local graze, expect = require "graze", require "expect"

local function slope()
  return graze.terrain { columns = 21, rows = 11, heights = function(x) return 0.1 * (x + 10) end }
end

describe("shapes", function()
  it("tell their sizes", function()
    assert.equal(graze.vec3(2, 2, 2), graze.box(2).size)
    assert.equal(graze.box(1, 2, 3).size, graze.box { 1, 2, 3 }.size)
    local capsule = graze.capsule(0.5, 3)
    assert.same({ "capsule", 0.5, 3 }, { capsule.kind, capsule.radius, capsule.height })
    assert.is_nil(graze.box(1).radius)
  end)

  it("name what is wrong", function()
    local corners = { 0, 0, 0, 1, 0, 0, 0, 0, 1 }
    expect.errors {
      { function() graze.sphere(-1) end, "'radius'" },
      { function() graze.box(1, -1, 1) end, "negative" },
      { function() graze.capsule(1, 1) end, "twice the radius" },
      { function() graze.mesh(corners, {}) end, "no triangles" },
      { function() graze.mesh(corners, { 1, 2, 4 }) end, "item 3 is 4" },
      { function() graze.mesh({ 0, 0, 0 / 0 }, { 1, 1, 1 }) end, "NaN" },
      { function() graze.terrain { colums = 2 } end, "did you mean 'columns'" },
      { function() graze.terrain { columns = 2, rows = 2, heights = { 1 } } end, "4 numbers, got 1" },
      { function() graze.sphere(1):height_at(0, 0) end, "expected a terrain" },
      { function() graze.raycast(graze.box(1), 0, 0, 0, 0, 0, 0) end, "'direction'" },
    }
  end)

  it("have bounds, under any transform", function()
    local turn = graze.euler(0, math.pi / 2, 0)
    local min, max = graze.box(1, 2, 3):bounding_box { position = { 10, 0, 0 }, rotation = turn, scale = { -2, 1, 1 } }
    expect.vector({ 8.5, -1, -1 }, min)
    expect.vector({ 11.5, 1, 1 }, max)
    local center, radius = graze.sphere(2):at(1, 2, 3):bounding_sphere()
    expect.vector({ 1, 2, 3 }, center)
    assert.near(2, radius, 1e-6)
  end)

  it("bound far points as exactly as near ones", function()
    local points = { { 600000.01, 0, 0 }, { 600000.03, 0, 0 } }
    assert.equal(600000.01, graze.bounding_box(points).x)
    local center, radius = graze.bounding_sphere(points)
    assert.near(600000.02, center.x, 1e-8)
    assert.near(0.01, radius, 1e-8)
  end)
end)

describe("questions", function()
  it("count touching, and give the way out", function()
    local ball = graze.sphere(1)
    assert.is_true(graze.overlaps(ball, ball:at(2, 0, 0)))
    assert.is_false(graze.overlaps(ball, ball:at { 2.001, 0, 0 }))
    assert.equal(1, graze.distance(ball, ball:at(3, 0, 0)))
    local contact = graze.contact(ball, ball:at(1.5, 0, 0))
    assert.near(-0.5, contact.distance, 1e-6)
    expect.vector({ -1, 0, 0 }, contact.normal)
    expect.vector({ 1, 0, 0 }, contact.point_a)
    expect.vector({ 0.5, 0, 0 }, contact.point_b)
  end)

  it("cast rays", function()
    local ball = graze.sphere(1):at(8, 0, 0)
    assert.equal(7, graze.raycast(ball, { 0, 0, 0 }, { 25, 0, 0 }).distance)
    assert.is_nil(graze.raycast(ball, 0, 0, 0, 1, 0, 0, 6.9))
    assert.is_nil(graze.raycast(ball, 0, 0, 0, 1, 0, 0).triangle)
    assert.same({ 7, nil, 7, 0, 0, -1, 0, 0 }, { graze.raycast_xyz(ball, 0, 0, 0, 1, 0, 0, math.huge) })
    local inside = graze.raycast(graze.sphere(2), 0.5, 0, 0, 1, 0, 0)
    assert.same({ 0, true }, { inside.distance, inside.inside })
    assert.equal(2, graze.raycast(graze.box(1):at(0.5, 0.5, 0.5), -2, 1, 0.5, 1, -0.0, 0).distance)
  end)

  it("give answers whose fields can be listed", function()
    local names = {}
    for name in pairs(graze.raycast(graze.sphere(1), 0, 5, 0, 0, -1, 0)) do names[#names + 1] = name end
    table.sort(names)
    assert.same({ "distance", "inside", "normal", "point" }, names)
  end)

  it("number triangles from 1", function()
    local mesh = graze.mesh({ { 0, 0, 0 }, { 1, 0, 0 }, { 0, 0, 1 }, { 1, 0, 1 } }, { 4, 3, 2, 1, 2, 3 })
    local hit = graze.raycast(mesh, 0.25, 1, 0.5, 0, -1, 0)
    assert.same({ 2, 0.25, 0.5 }, { hit.triangle, hit.u, hit.v })
    assert.equal(graze.vec3(1, 0, 0), (select(2, mesh:triangle(2))))
  end)
end)

describe("terrain", function()
  it("gives heights and names tiles", function()
    local terrain = slope()
    assert.near(0.5, terrain:height_at(-5, 0), 1e-6)
    assert.is_nil(terrain:height_at(10.01, 0))
    local hit = graze.raycast(terrain, -4.5, 10, -2.5, 0, -1, 0)
    assert.same({ 46, 6, 3 }, { hit.tile, hit.column, hit.row })
    local leaf = terrain:node_at(hit.tile)
    assert.same({ 6, 3, true }, { leaf.column, leaf.row, leaf.leaf })
  end)

  it("lists nodes that own runs of its indices", function()
    local terrain, leaves = slope(), 0
    local vertices, indices = terrain:vertices(), terrain:indices()
    assert.same({ 3 * 21 * 11, 6 * 200 }, { #vertices, #indices })
    for node in terrain:nodes() do
      if node.leaf then leaves = leaves + 1 end
      for i = node.first_index, node.first_index + node.index_count - 1 do
        local x = vertices[3 * indices[i] - 2]
        assert(node.min.x <= x and x <= node.max.x)
      end
    end
    assert.equal(200, leaves)
    for node in terrain:nodes(1) do assert(node.depth <= 1) end
  end)
end)

describe("an oriented box", function()
  local turn, far = graze.euler(0.3, 0.7, 1.1), graze.vec3(600000, 5, 0)
  local corners, points = {}, {}
  for i = 0, 7 do
    corners[i + 1] = turn * graze.vec3((i & 1) - 0.5, (i & 2) - 1, (i & 4) - 2)
    points[i + 1] = far + corners[i + 1]
  end

  for name, case in pairs {
    points = { points, 8 },
    ["a mesh"] = { graze.mesh(corners, { 1, 2, 3, 4, 5, 6, 6, 7, 8 }):at(far, turn), 8 },
    ["a capsule"] = { graze.capsule(1, 5):at(far, turn), 20 },
    ["a body"] = { graze.world():add { shape = graze.box(1, 2, 3), position = far, rotation = turn }, 6 },
  } do
    it("fits " .. name, function()
      local center, size = graze.oriented_box(case[1])
      expect.vector(far, center)
      assert.near(case[2], size.x * size.y * size.z, 1e-5)
    end)
  end

  it("is turned so that it holds the points", function()
    local center, size, rotation = graze.oriented_box(points)
    for _, point in ipairs(points) do
      assert.near(0, graze.distance(graze.box(size):at(center, rotation), graze.sphere(0):at(point)), 1e-5)
    end
  end)
end)
