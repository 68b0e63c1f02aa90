local graze, expect = require "graze", require "expect"
local vec3 = graze.vec3

-- A soup is a list of corners, three for each triangle, so no two triangles share a vertex.
local function mesh_of(...)
  local points, indices = {}, {}
  for _, soup in ipairs { ... } do table.move(soup, 1, #soup, #points + 1, points) end
  for i = 1, #points do indices[i] = i end
  return graze.mesh(points, indices), #points // 3
end

local function sheet(columns, rows, at, soup)
  soup = soup or {}
  for i = 0, columns - 1 do
    for k = 0, rows - 1 do
      for _, step in ipairs { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 0 }, { 1, 1 }, { 0, 1 } } do
        soup[#soup + 1] = at((i + step[1]) / columns, (k + step[2]) / rows)
      end
    end
  end
  return soup
end

local function round(u, radius, y)
  return vec3(math.cos(2 * math.pi * u) * radius, y, math.sin(2 * math.pi * u) * radius)
end

local function sphere(steps, radius)
  return sheet(steps, steps, function(u, v) return round(u, math.sin(math.pi * v), math.cos(math.pi * v)) * radius end)
end

-- Half of its faces wind each way.
local function box(center, size, turn)
  local soup = {}
  for face = 0, 5 do
    sheet(1, 1, function(u, v)
      local p = { u - 0.5, v - 0.5, face // 3 - 0.5 }
      local corner = vec3(p[face % 3 + 1] * size[1], p[(face + 1) % 3 + 1] * size[2], p[(face + 2) % 3 + 1] * size[3])
      return vec3(center) + (turn or graze.quat()) * corner
    end, soup)
  end
  return soup
end

local function cube(x, size) return box({ x, 0, 0 }, { size, size, size }) end
local function random_point(reach)
  return vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) * 2 * reach
end

local function area(corners)
  local twice = vec3(0, 0, 0)
  for i = 3, #corners do twice = twice + (corners[i - 1] - corners[1]):cross(corners[i] - corners[1]) end
  return twice:length() / 2
end

local function depth_of(bsp)
  local deepest = 0
  for node in bsp:nodes() do deepest = math.max(deepest, node.depth) end
  return deepest
end

math.randomseed(1)
local tangle, degenerate = {}, { { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, 0 }, { 0.25, 0, 0 }, { 0.5, 0, 0 } }
for i = 1, 150 do tangle[i] = random_point(1) end
local turned = graze.axis_angle({ 1, 2, 3 }, math.rad(37))

for name, soups in pairs {
  ["a warped quad"] = { { { 0, 0, 0 }, { 1, 0, 0 }, { 1, 0.001, 1 }, { 0, 0, 0 }, { 1, 0.001, 1 }, { 0, 0, 1 } } },
  ["a turned cube far away"] = { box({ 900, 500, 0 }, { 1, 1, 1 }, turned) },
  ["triangles that cross"] = { tangle },
  ["a tiny sphere"] = { sphere(12, 1e-6) },
  ["repeated and degenerate triangles"] = { cube(0, 1), cube(0, 1), cube(0.5, 1), degenerate },
} do
  describe("a BSP of " .. name, function()
    local mesh, count = mesh_of(table.unpack(soups))
    local bsp, center, radius = graze.bsp(mesh), mesh:bounding_sphere()
    before_each(function() math.randomseed(2) end)

    it("has pieces that add up to each triangle, each in one node's plane and bounds", function()
      local areas, piece = {}, 0
      for node in bsp:nodes() do
        for _, item in ipairs(node.items) do
          piece = piece + 1
          local corners, triangle = bsp:piece(piece)
          assert.equal(item, triangle)
          areas[triangle] = (areas[triangle] or 0) + area(corners)
          for _, p in ipairs(corners) do
            assert(math.abs(node.plane.normal:dot(p) - node.plane.offset) < 1e-8 * radius)
            assert(p.x >= node.min.x and p.y <= node.max.y)
          end
        end
      end
      assert.equal(bsp.piece_count, piece)
      for i = 1, count do assert.near(area { mesh:triangle(i) }, areas[i], 1e-9 * radius ^ 2) end
    end)

    it("sees the triangles that a world of them does", function()
      local world = graze.world()
      for i = 1, count do world:add { shape = graze.triangle(mesh:triangle(i)) } end
      for _ = 1, 30 do
        local camera = graze.camera { position = center + random_point(2 * radius), fov = 0.1 + math.random(),
          target = center + random_point(radius), near = radius / 10, far = 3 * radius }
        local want, got = world:visible_into({}, camera), bsp:visible(camera)
        for i, body in ipairs(want) do want[i] = body.id end
        table.sort(got)
        assert.same(want, got)
      end
    end)

    it("paints last what a ray hits first", function()
      local hits = 0
      for _ = 1, 8 do
        local eye, faces = center + random_point(2 * radius), {}
        local triangles = bsp:back_to_front(eye)
        for i, piece in ipairs(bsp:pieces(eye)) do
          local corners, triangle = bsp:piece(piece)
          assert(triangles[i] == triangle)
          for k = 3, #corners do
            local a = corners[1]
            faces[#faces + 1] = graze.triangle(a - a, corners[k - 1] - a, corners[k] - a):at(a)
          end
        end
        for _ = 1, 25 do
          local direction, painted = center + random_point(radius / 2) - eye, nil
          for _, face in ipairs(faces) do
            local distance = graze.raycast_xyz(face, eye, direction)
            assert(not (distance and painted) or distance < painted + 1e-4 * radius)
            painted = distance or painted
          end
          local want, got = graze.raycast(mesh, eye, direction) or {}, bsp:raycast(eye, direction) or {}
          assert.same({ want.distance, want.triangle, want.u }, { got.distance, got.triangle, got.u })
          assert.near(want.distance or 0, painted or 0, 1e-4 * radius)
          hits = hits + (painted and 1 or 0)
        end
      end
      assert(hits > 20)
    end)
  end)
end

describe("a BSP contains", function()
  local function within(p, x, size) return math.max(math.abs(p.x - x), math.abs(p.y), math.abs(p.z)) <= size / 2 end
  local function in_wall(p) return math.max(math.abs(p.x), math.abs(p.y), math.abs(p.z)) >= 1 end
  for name, case in pairs {
    ["a cube with stray degenerate triangles"] = { function(p) return within(p, 0, 2) end, cube(0, 2), degenerate },
    ["a cube given twice"] = { function(p) return within(p, 0, 2) end, cube(0, 2), cube(0, 2) },
    ["face-to-face cubes"] = {
      function(p) return within(p, -1, 2) or within(p, 1, 2) end, cube(-1, 2), cube(1, 2),
    },
    ["cubes that overlap"] = { function(p) return within(p, 0, 3) or within(p, 1, 2) end, cube(0, 3), cube(1, 2) },
    ["an island in a cavity"] = {
      function(p) return within(p, 0, 3) and in_wall(p) or within(p, 0, 1) end, cube(0, 2), cube(0, 1), cube(0, 3),
    },
    ["overlapping bars that share an edge"] = {
      function(p) return math.abs(p.z) <= 1 and math.min(p.x, p.y) >= -2 and math.min(p.x, p.y) <= 0 end,
      box({ 0, -1, 0 }, { 4, 2, 2 }), box({ -1, 0, 0 }, { 2, 4, 2 }),
    },
  } do
    it(name .. ", with its surface", function()
      local bsp = graze.bsp((mesh_of(table.unpack(case, 2))))
      for i = 0, 9 ^ 3 - 1 do
        for _, p in ipairs { vec3(i % 9 - 4, i // 9 % 9 - 4, i // 81 - 4) / 2, random_point(2) } do
          assert(bsp:contains(p) == case[1](p), tostring(p))
        end
      end
    end)
  end
end)

describe("a BSP", function()
  it("of a sphere of 20,000 triangles is shallow, and closed in spite of its seam", function()
    local bsp = graze.bsp((mesh_of(sphere(100, 1))))
    assert.same({ true, false }, { bsp:contains(0, 0, 0), bsp:contains(2, 0, 0) })
    assert(depth_of(bsp) < 32 and bsp.piece_count < 50000)
    for _ = 1, 2000 do
      local p = random_point(1)
      assert(math.abs(p:length() - 1) < 1e-3 or bsp:contains(p) == (p:length() < 1))
    end
  end)

  it("of a turned cone of long, thin triangles is not twice as deep at ten times the size", function()
    local function on_cone(u, v) return turned * round(u, v == 0.5 and 1 or 0, v // 1) end
    local small, large = graze.bsp((mesh_of(sheet(250, 2, on_cone)))), graze.bsp((mesh_of(sheet(2500, 2, on_cone))))
    assert(depth_of(large) < 2 * depth_of(small) and large.piece_count < 20 * small.piece_count)
  end)

  it("lists its nodes to a depth, and refills arrays", function()
    local bsp, shallow, listed = graze.bsp((mesh_of(tangle))), 0, 0
    for node in bsp:nodes() do shallow = shallow + (node.depth <= 3 and 1 or 0) end
    for _ in bsp:nodes(3) do listed = listed + 1 end
    assert.equal(shallow, listed)
    assert.same(bsp:back_to_front(1, 2, 3), bsp:back_to_front_into({ 7 }, 1, 2, 3))
    assert.same({}, bsp:visible_into({ 7 }, graze.camera { position = { 0, 0, 9 }, target = { 0, 0, 10 } }))
  end)

  it("says what is wrong", function()
    local open = graze.bsp((mesh_of { table.unpack(cube(0, 1), 4) }))
    assert.is_false(open.closed or graze.bsp(graze.triangle({ 0, 0, 0 }, { 0, 0, 0 }, { 1, 0, 0 })).closed)
    expect.errors {
      { function() open:contains(0, 0, 0) end, "needs a closed mesh" },
      { function() graze.bsp(graze.sphere(1)) end, "expected a mesh, got a sphere" },
      { function() open:back_to_front(0, 0 / 0, 0) end, "eye" },
      { function() open:piece(0) end, "piece" },
    }
  end)
end)
