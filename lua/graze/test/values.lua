-- Compares values, and writes them out for a person to read.

local link = require "graze.test.link"

local values = {}

local DEEPEST_SHOWN, MOST_SHOWN, LONGEST_SHOWN = 3, 12, 800
local COMPONENTS = { ["graze.vec3"] = { "x", "y", "z" }, ["graze.quat"] = { "x", "y", "z", "w" } }

---The keys that any of the tables has, numbers first.
---@param ... table
---@return any[]
local function keys_of(...)
  local keys, seen = {}, {}
  for _, subject in ipairs { ... } do
    for key in pairs(subject) do
      if not seen[key] then keys[#keys + 1], seen[key] = key, true end
    end
  end
  table.sort(keys, function(a, b)
    if math.type(a) and math.type(b) then return a < b end
    return type(a) .. tostring(a) < type(b) .. tostring(b)
  end)
  return keys
end

---@param key any
---@return string # ".name" or "[1]"
local function step_to(key)
  if type(key) == "string" and key:find "^[%a_][%w_]*$" then return "." .. key end
  return "[" .. values.show(key, DEEPEST_SHOWN) .. "]"
end

---@param subject table
---@param depth integer
---@return string
local function show_table(subject, depth)
  if depth >= DEEPEST_SHOWN then return "{...}" end
  local items = {}
  for i, key in ipairs(keys_of(subject)) do
    if i > MOST_SHOWN then return "{ " .. table.concat(items, ", ") .. ", ... }" end
    items[i] = (key == i and "" or step_to(key):gsub("^%.", "") .. " = ") .. values.show(subject[key], depth + 1)
  end
  return items[1] and "{ " .. table.concat(items, ", ") .. " }" or "{}"
end

---Numbers that differ never look the same.
---@param value any
---@param depth integer?
---@return string
function values.show(value, depth)
  local kind, text = link.type_of(value), tostring(value)
  if kind == "table" then text = show_table(value, depth or 0) end
  if kind == "string" then text = ("%q"):format(value):gsub("\\\n", "\\n") end
  if kind == "number" and tonumber(text) ~= value then text = ("%.17g"):format(value) end
  return #text > LONGEST_SHOWN and text:sub(1, utf8.offset(text, 0, LONGEST_SHOWN) - 1) .. "..." or text
end

---A vector or rotation as a table, keyed as `model` is. Anything else is left as it is.
---@param value any
---@param model any
---@return any
local function spelled_out(value, model)
  local names = COMPONENTS[link.type_of(value)]
  if not names then return value end
  local parts, by_place = {}, link.type_of(model) == "table" and model[1] ~= nil
  for i, name in ipairs(names) do parts[by_place and i or name] = value[name] end
  return parts
end

---Finds the first place where two values differ. Tables compare by their contents, and bodies by identity.
---@param got any
---@param expected any
---@param tolerance number? # for each number in them
---@param seen table<table, table<table, true>>? # pairs of tables that are being compared already
---@return string? path # nil if they are equal, and "" if they differ as wholes
---@return any got_there
---@return any expected_there
function values.difference(got, expected, tolerance, seen)
  if got == expected then return end
  local are_numbers = math.type(got) and math.type(expected)
  if tolerance and are_numbers and math.abs(got + 0.0 - expected) <= tolerance then return end
  local a, b = spelled_out(got, expected), spelled_out(expected, got)
  if link.type_of(a) ~= "table" or link.type_of(b) ~= "table" then return "", got, expected end
  seen = seen or {}
  seen[a] = seen[a] or {}
  if seen[a][b] then return end
  seen[a][b] = true
  for _, key in ipairs(keys_of(a, b)) do
    local path, got_there, expected_there = values.difference(a[key], b[key], tolerance, seen)
    if path then return step_to(key) .. path, got_there, expected_there end
  end
end

return values
