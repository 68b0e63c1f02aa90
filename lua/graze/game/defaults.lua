-- Merges the defaults of `game.state` into the live state.

local defaults = {}

---The type of each default by its key; for a table, the same again.
---@alias graze.DefaultTypes table<any, any>

---@type graze.DefaultTypes
defaults.declared = {}

---What the code before a reload declared.
---@type graze.DefaultTypes
defaults.former = {}

---@param value any
---@return boolean
local function is_plain_table(value)
  return type(value) == "table" and getmetatable(value) == nil
end

---Only the defaults are compared, since a live value may rightly have another type, as `target = false` does.
---@param former string|graze.DefaultTypes|nil
---@param default any
---@param live any
---@return boolean
local function has_new_type(former, default, live)
  local former_type = type(former) == "table" and "table" or former
  return former ~= nil and former_type ~= type(default) and type(live) ~= type(default)
end

---@param types string|graze.DefaultTypes|nil
---@return graze.DefaultTypes
local function inside(types)
  return type(types) == "table" and types or {}
end

---A list is one value: a live one is never topped up.
---@param live table
---@param values table
---@param twins table<table, table> # the live table for each default one, which keeps sharing and cycles
---@param declared graze.DefaultTypes
---@param former graze.DefaultTypes
local function merge(live, values, twins, declared, former)
  twins[values] = live
  for key, default in pairs(values) do
    local is_new = live[key] == nil or has_new_type(former[key], default, live[key])
    if is_new then live[key] = is_plain_table(default) and (twins[default] or {}) or default end
    local inner = inside(declared[key])
    if type(key) == "string" or type(key) == "number" then
      declared[key] = type(default) == "table" and inner or type(default)
    end
    local descends = is_plain_table(default) and not twins[default] and type(live[key]) == "table"
    if descends and (is_new or default[1] == nil) then
      merge(live[key], default, twins, inner, inside(former[key]))
    end
  end
end

---Gives `state` a copy of each default that it lacks, or whose type a reload has changed.
---@param state table
---@param values table
function defaults.merge(state, values)
  merge(state, values, {}, defaults.declared, defaults.former)
end

return defaults
