-- Lets one Lua state use another's values, over a wire that carries only plain ones. Both ends run this.
--
-- A message is a flat list, in which each value is a tag and then what that tag needs. The game lends its tables and
-- objects, so a test reads and writes the real ones. A test sends copies of its own, so the game holds only data.

local link = {}

---@class graze.Connection
---@field require fun(module: string): any # as the other end would get it

local PLAIN = {
  ["nil"] = true, boolean = true, number = true, string = true,
  ["graze.vec3"] = true, ["graze.quat"] = true, ["graze.shape"] = true, ["graze.frustum"] = true,
}

-- Lua's stack holds a million values, and a message may be on it three times.
local LONGEST_MESSAGE = 300000

---What each stand-in stands for.
---@type table<any, { connection: graze.Connection, id: integer, type: string }>
local borrowed = setmetatable({}, { __mode = "k" })

local operations = {
  index = function(subject, key) return subject[key] end,
  newindex = function(subject, key, value) subject[key] = value end,
  len = function(subject) return #subject end,
  call = function(subject, ...) return subject(...) end,
  pairs = pairs,
  tostring = tostring,
  require = require,
}

---@param value any
---@return graze.Connection? # nil unless it is a stand-in
function link.connection_of(value)
  return borrowed[value] and borrowed[value].connection
end

---Lua's name for a value's type, or graze's ("graze.body"). A stand-in has that of what it stands for.
---@param value any
---@return string
function link.type_of(value)
  if borrowed[value] then return borrowed[value].type end
  local name = type(value) == "userdata" and getmetatable(value)
  return type(name) == "string" and name or type(value)
end

---@param side table
---@param value any
---@param put fun(...: any)
---@param copied table<any, integer> # the number of each table in the message, and their `count`
local function encode(side, value, put, copied)
  local kind, loan = link.type_of(value), borrowed[value]
  if loan then
    if loan.connection ~= side.connection then error("this value belongs to another scene", 0) end
    put("yours", loan.id)
  elseif PLAIN[kind] or side.is_test and kind == "graze.camera" then
    put("plain", value)
  elseif kind == "graze.placed" then
    put("placed", value.shape, value.position, value.rotation)
  elseif copied[value] then
    put("again", copied[value])
  elseif side.is_test and kind == "table" then
    copied.count, copied[value] = copied.count + 1, copied.count + 1
    put "table"
    for key, item in pairs(value) do
      encode(side, key, put, copied)
      encode(side, item, put, copied)
    end
    put("plain", nil)
  else
    if not side.ids[value] then
      side.last_id = side.last_id + 1
      side.ids[value], side.lent[side.last_id] = side.last_id, value
    end
    put("mine", side.ids[value], kind)
  end
end

---@param side table
---@param id integer
---@param kind string
---@return any
local function stand_in(side, id, kind)
  if side.stand_ins[id] then return side.stand_ins[id] end
  local made
  made = kind == "function" and function(...) return side.ask("call", made, ...) end or setmetatable({}, side.forwarder)
  side.stand_ins[id], borrowed[made] = made, { connection = side.connection, id = id, type = kind }
  return made
end

---@param side table
---@param take fun(): any
---@param copies table[]
---@return any
local function decode(side, take, copies)
  local tag = take()
  if tag == "plain" then return take() end
  if tag == "placed" then return take():at(take(), take()) end
  if tag == "again" then return copies[take()] end
  if tag == "mine" then return stand_in(side, take(), take()) end
  if tag == "yours" then return side.lent[take()] or error("this value is from before the game restarted", 0) end
  local copy = {}
  copies[#copies + 1] = copy
  for key in function() return decode(side, take, copies) end do copy[key] = decode(side, take, copies) end
  return copy
end

---@param side table
---@param ... any
---@return any ...
local function to_message(side, ...)
  local values, message, length, copied = table.pack(...), {}, 0, { count = 0 }
  local function put(...)
    for i = 1, select("#", ...) do message[length + i] = select(i, ...) end
    length = length + select("#", ...)
    if length > LONGEST_MESSAGE then error("this table is too large to copy into the game at once", 0) end
  end
  for i = 1, values.n do encode(side, values[i], put, copied) end
  return table.unpack(message, 1, length)
end

---@param side table
---@param ... any
---@return any ...
local function from_message(side, ...)
  local message, at, values, count, copies = table.pack(...), 0, {}, 0, {}
  local function take()
    at = at + 1
    return message[at]
  end
  while at < message.n do count, values[count + 1] = count + 1, decode(side, take, copies) end
  return table.unpack(values, 1, count)
end

---Opens one end.
---@param send fun(...: any): any # takes a message to the other end, and returns its answer
---@param generation integer # 0 in a test; in a game, a number that none of its earlier states had
---@return fun(operation: string, ...: any): any answer # for the other end's messages
---@return graze.Connection
function link.open(send, generation)
  local side = {
    is_test = generation == 0, last_id = generation << 32, ids = {}, lent = {}, forwarder = {},
    stand_ins = setmetatable({}, { __mode = "v" }),
  }
  function side.ask(operation, ...) return from_message(side, send(operation, to_message(side, ...))) end
  for _, name in ipairs { "index", "newindex", "len", "call", "pairs", "tostring" } do
    side.forwarder["__" .. name] = function(...) return side.ask(name, ...) end
  end
  side.connection = { require = function(module) return (side.ask("require", module)) end }
  return function(operation, ...) return to_message(side, operations[operation](from_message(side, ...))) end,
    side.connection
end

return link
