local assets, graze = require "graze.assets", require "graze"
local expect, files = require "expect", require "files"

local function terrain(options, ...) return assets.terrain(files.save(".png", files.png(...)), options) end
local function always(value) return function() return value end end

describe("assets.terrain", function()
  after_each(files.remove_all)

  it("tells neighbouring 16-bit levels apart", function()
    local ground = terrain({ height = 655.35 }, { depth = 16 }, 2, 2, function(x) return 32768 + x end)
    assert.near(327.68, ground:height_at(-0.5, 0), 1e-4)
    assert.near(327.69, ground:height_at(0.5, 0), 1e-4)
  end)

  it("gives the same height at either depth, whatever the gamma", function()
    for depth, level in pairs { [8] = 128, [16] = 32896 } do
      for _, chunks in ipairs { "", files.chunk("gAMA", (">I4"):pack(45455)), files.chunk("sRGB", "\0") } do
        assert.equal(128, terrain({ height = 255 }, { depth = depth, chunks = chunks }, 2, 2, always(level))
          :height_at(0, 0))
      end
    end
  end)

  it("spans its samples exactly", function()
    local ground = terrain({ spacing = 2 }, { depth = 8 }, 5, 9, always(0))
    expect.vector({ 8, 0, 16 }, ground.size)
    for _, corner in ipairs { { 4, 0, 8 }, { -4, 0, 8 }, { 4, 0, -8 }, { -4, 0, -8 } } do
      assert(graze.overlaps(graze.box(1):at(corner), ground))
    end
    assert(graze.raycast(ground, { 3.99, 1, 0 }, { 0, -1, 0 }))
    assert.is_nil(graze.raycast(ground, { 4.01, 1, 0 }, { 0, -1, 0 }))
  end)

  local backward_greys = files.chunk("PLTE", "\255\255\255\170\170\170\85\85\85\0\0\0")
  for name, format in pairs {
    ["1 bit"] = { depth = 1 },
    ["2 bits"] = { depth = 2 },
    ["4 bits, interlaced"] = { depth = 4, interlaced = true },
    ["16 bits, interlaced"] = { depth = 16, interlaced = true },
    ["a transparent level"] = { depth = 8, chunks = files.chunk("tRNS", "\0\0") },
    ["grey and alpha"] = { depth = 16, type = 4, samples = function(v) return v, 9 end },
    ["RGB"] = { depth = 8, type = 2, samples = function(v) return v, v, v end },
    ["RGBA"] = { depth = 16, type = 6, samples = function(v) return v, v, v, 0 end },
    ["a palette"] = { depth = 2, type = 3, chunks = backward_greys, samples = function(v) return 3 - v end },
  } do
    it("reads every sample of " .. name, function()
      local white = (1 << format.depth) - 1
      local function level(x, y) return (x * 7919 + y * y * 104729) % (white + 1) end
      for _, size in ipairs { { 11, 10 }, { 2, 3 } } do
        local columns, rows = table.unpack(size)
        local ground = terrain({ height = white }, format, columns, rows, function(x, y)
          return (format.samples or tonumber)(level(x, y))
        end)
        local vertices = ground:vertices()
        for i = 0, columns * rows - 1 do assert.equal(level(i % columns, i // columns), vertices[3 * i + 2]) end
      end
    end)
  end

  local sound = files.png({ depth = 8 }, 9, 9, always(1))
  for cause, bytes in pairs {
    ["pixel (1, 0) has colour"] = files.png({ depth = 8, type = 2 }, 2, 2, function(x) return 0, 0, x end),
    ["16386 by 2, and the limit is 16385"] = files.png({ depth = 8 }, 16386, 2),
    ["2000000000 by 2000000000"] = files.png({ depth = 1 }, 2000000000, 2000000000),
    ["needs 2 samples a side"] = files.png({ depth = 8 }, 1, 5, always(0)),
    ["ends too soon"] = sound:sub(1, 80),
    ["damaged PNG"] = sound:sub(1, 60) .. "\2" .. sound:sub(62),
    ["not a PNG"] = "",
  } do
    it("refuses a file: " .. cause, function() files.refused(assets.terrain, files.save(".png", bytes), cause) end)
  end

  it("refuses bad arguments", function()
    expect.errors {
      { function() assets.terrain() end, "'path'" },
      { function() assets.terrain("a.png", { heigth = 1 }) end, "heigth" },
      { function() assets.terrain("a.png", { spacing = 0 }) end, "'spacing'" },
      { function() assets.terrain("a.png", { height = 0 / 0 }) end, "'height'" },
      { function() assets.terrain "no such %s.png" end, "'no such %s.png': No such file" },
      { function() assets.terrain "." end, "Is a directory" },
      { function() assets.report(graze.vec3(0, 0, 0)) end, "expected a shape" },
    }
  end)
end)
