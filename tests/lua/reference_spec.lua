-- Answers that were solved by other means. Each file in cases/ describes its own format.
local graze = require "graze"

local function floats(text)
  local list = {}
  for word in text:gmatch "%f[%S][-%d]%S*" do
    list[#list + 1] = tonumber(word) and string.unpack("f", string.pack("f", tonumber(word)))
  end
  return list
end

local function vector_at(list, first) return graze.vec3(table.unpack(list, first, first + 2)) end

local make = {
  sphere = function(n) return graze.sphere(n[1]) end,
  box = function(n) return graze.box(n) end,
  capsule = function(n) return graze.capsule(n[1], 2 * n[1] + n[2]) end,
  hull = function(n) return graze.hull { table.unpack(n, 2) } end,
  triangle = function(n) return graze.triangle(vector_at(n, 1), vector_at(n, 4), vector_at(n, 7)) end,
}

local function read_shape(description, pose)
  local shape, n = make[description:match "%a+"](floats(description)), floats(pose)
  local position = vector_at(n, 1)
  local _, radius = shape:bounding_sphere()
  return { placed = shape:at(position, { table.unpack(n, 4) }), position = position, radius = radius }
end

local function tolerance(a, b) return 1e-5 * (math.max(a.radius, b.radius) + a.position:distance(b.position)) end

local function expect_normal(text, got)
  local want = floats(text)
  if #want == 3 then assert.near(0, got:distance(want), math.rad(2)) end
end

local function expect_hit(hit, distance, normal, within)
  if not distance then return assert.is_nil(hit) end
  assert.near(distance, hit.distance, within)
  expect_normal(normal, hit.normal)
end

local check = {}

function check.pairs(field)
  local a, b, want = read_shape(field[2], field[3]), read_shape(field[4], field[5]), tonumber(field[6])
  local contact = graze.contact(a.placed, b.placed)
  assert.near(want, contact.distance, tolerance(a, b))
  assert.near(want, graze.distance(b.placed, a.placed), tolerance(a, b))
  if math.abs(want) > tolerance(a, b) then
    assert.equal(want < 0, graze.overlaps(a.placed, b.placed))
    expect_normal(field[7], contact.normal)
  end
end

function check.rays(field)
  local target, eye = read_shape(field[2], field[3]), { position = graze.vec3(floats(field[4])), radius = 0 }
  local hit = graze.raycast(target.placed, eye.position, floats(field[5]))
  expect_hit(hit, tonumber(field[6]), field[7], tolerance(target, eye))
end

function check.sweeps(field)
  local a, b = read_shape(field[2], field[3]), read_shape(field[5], field[6])
  local motion, fraction = graze.vec3(floats(field[4])), tonumber(field[7])
  local hit = graze.sweep(a.placed, motion, b.placed)
  expect_hit(hit, fraction and fraction * motion:length(), field[8], tolerance(a, b))
end

for _, question in ipairs { "pairs", "rays", "sweeps" } do
  local number = 0
  for line in io.lines(("tests/lua/cases/%s.txt"):format(question)) do
    number = number + 1
    if line:sub(1, 1) ~= "#" then
      local field = {}
      for text in line:gmatch "[^|]+" do field[#field + 1] = text end
      it(("%s.txt:%d %s"):format(question, number, field[1]), function() check[question](field) end)
    end
  end
end
