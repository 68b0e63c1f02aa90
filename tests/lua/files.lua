-- Writes the files that the specs of graze.assets read.
local files = {}

local written = {}

-- Saves bytes under a name that ends as given, and returns the path.
function files.save(ending, bytes)
  local stem = os.tmpname()
  local file <close> = assert(io.open(stem .. ending, "wb"))
  file:write(bytes)
  table.move({ stem, stem .. ending }, 1, 2, #written + 1, written)
  return stem .. ending
end

function files.remove_all()
  while #written > 0 do os.remove(table.remove(written)) end
end

function files.name_of(path) return path:match "[^/]*$" end

function files.chunk(kind, data)
  local crc = 0xffffffff
  for byte in (kind .. data):gmatch "." do
    crc = crc ~ byte:byte()
    for _ = 1, 8 do crc = crc >> 1 ~ (crc & 1) * 0xedb88320 end
  end
  return (">I4"):pack(#data) .. kind .. data .. (">I4"):pack(crc ~ 0xffffffff)
end

local function zlib(data)
  local a, b = 1, 0
  for byte in data:gmatch "." do
    a = (a + byte:byte()) % 65521
    b = (b + a) % 65521
  end
  return "\x78\1\1" .. ("<I2I2"):pack(#data, #data ~ 0xffff) .. data .. (">I2I2"):pack(b, a)
end

local function scanline(samples, depth)
  local line, bits, count = "\0", 0, 0
  for i, sample in ipairs(samples) do
    bits, count = bits << depth | sample, count + depth
    if count >= 8 or i == #samples then
      line = line .. (">I" .. (count + 7) // 8):pack(bits << -count % 8)
      bits, count = 0, 0
    end
  end
  return line
end

local ADAM7 = { { 0, 0, 8, 8 }, { 4, 0, 8, 8 }, { 0, 4, 4, 8 }, { 2, 0, 4, 4 }, { 0, 2, 2, 4 }, { 1, 0, 2, 2 },
  { 0, 1, 1, 2 } }

-- `pixel(x, y)` gives a pixel's samples. Without it the picture has a header and no data.
function files.png(format, width, height, pixel)
  local data = ""
  for _, pass in ipairs(not pixel and {} or format.interlaced and ADAM7 or { { 0, 0, 1, 1 } }) do
    for y = pass[2], height - 1, pass[4] do
      local samples = {}
      for x = pass[1], width - 1, pass[3] do
        for _, sample in ipairs { pixel(x, y) } do samples[#samples + 1] = sample end
      end
      if #samples > 0 then data = data .. scanline(samples, format.depth) end
    end
  end
  local header = (">I4I4BBxxB"):pack(width, height, format.depth, format.type or 0, format.interlaced and 1 or 0)
  return "\x89PNG\r\n\26\n" .. files.chunk("IHDR", header) .. (format.chunks or "")
    .. files.chunk("IDAT", zlib(data)) .. files.chunk("IEND", "")
end

-- Calls `load(path)`, whose error must name the file and hold `cause`.
function files.refused(load, path, cause)
  local loaded, message = pcall(load, path)
  assert(not loaded, "it loaded")
  assert(message:find(path, 1, true) and message:find(cause, 1, true), message)
end

return files
